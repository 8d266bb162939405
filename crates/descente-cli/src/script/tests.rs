use super::{Script, Value};
use crate::notebook::Notebook;
use serde_json::json;

/// A cell that starts with `md:` is prose, and one that starts with `tag:NAME ` has that tag.
pub fn notebook(cells: &[&str]) -> Notebook {
    let cell = |text: &&str| {
        let (tag, text) = text.strip_prefix("tag:").and_then(|rest| rest.split_once(' ')).unwrap_or(("", text));
        let (kind, text) = text.strip_prefix("md:").map_or(("code", text), |prose| ("markdown", prose));
        json!({ "cell_type": kind, "source": text, "metadata": { "tags": [tag] } })
    };
    Notebook(json!({ "metadata": {}, "cells": cells.iter().map(cell).collect::<Vec<_>>() }))
}

fn answers(cells: &[&str]) -> Vec<(String, Value)> {
    let script = Script::read(&notebook(cells)).unwrap();
    let name =
        |at, call: &super::Call| script.check_name(&call.check, at).unwrap_or_else(|variable| variable).to_owned();
    script.calls().map(|(at, call)| (name(at, call), script.written(&call.value, at).clone())).collect()
}

/// What the last answer runs, itself aside.
fn needed(cells: &[&str]) -> Vec<String> {
    let script = Script::read(&notebook(cells)).unwrap();
    let (at, _) = script.calls().next_back().unwrap();
    script.program(&[at]).lines().filter(|line| !line.contains(".answer(")).map(str::to_owned).collect()
}

#[test]
fn what_is_typed_is_read_without_running() {
    let text = |text: &str| Value::Text(text.to_owned());
    for (code, value) in [
        (r#"q.answer("1/2 ; \u{3b8}")"#, text("1/2 ; θ")),
        (r##"q . answer (r#"a"b"#,)?.state();"##, text("a\"b")),
        ("let c = '\"'; q.answer(/* no */ 60_001) // q.answer(3)", Value::Numbers(vec![60_001.0])),
        ("q.answer([(-0.02, 1e3), (2f64, (4))])", Value::Numbers(vec![-0.02, 1e3, 2.0, 4.0])),
        ("let (a, b) = (1, \"2\"); let c = b; q.answer(&c)", text("2")),
        ("q.answer()", text("")),
        ("let mut a = 1; a += 1; q.answer(a)", Value::Code),
        ("let a = 1; { let a = 2; q.answer(a) }", Value::Code),
        ("q.answer(format!(\"{a}\"))", Value::Code),
        ("q.answer(60 001)", Value::Code),
        ("q.answer((1 2))", Value::Code),
        ("q.answer(0,5)", Value::Code),
        ("q.answer(4 +)", Value::Code),
        ("q.answer(\"3\"", Value::Code),
        ("q.answer(\"\\eta\")", Value::Code),
    ] {
        assert_eq!(answers(&[code]), [("q".to_owned(), value)], "{code}");
    }
}

#[test]
fn an_answer_belongs_to_the_check_that_its_receiver_leads_to() {
    let cells = [
        "let a = Check::new(\"one\", 1).points(2); let (b, c) = (check(\"two\"), a.or(3));",
        "a.answer(1); b.clone().answer(1); c.answer(1); descente::prelude::check(\" four \").proof().answer(1);",
        "{ let a = check(\"five\"); a.answer(1) }",
    ];
    let ids: Vec<String> = answers(&cells).into_iter().map(|(id, _)| id).collect();
    assert_eq!(ids, ["one", "two", "one", "four", "five"]);
}

#[test]
fn cells_that_were_merged_or_broken_keep_their_answers() {
    let merged = "check(\"a\").answer(\"1\")\n\nL'écran dit \"non } (voir $\\frac{1}{2}$\n\nlet n = 2\ncheck(\"b\").answer(n)\n\
                  /*\ncheck(\"no\").answer(0)\n*/\ncheck(\"c\").answer((3\ncheck(\"d\").answer(\"\n    4\nη\")";
    let (ids, values): (Vec<_>, Vec<_>) = answers(&[merged, "md:check(\"no\").answer(0)"]).into_iter().unzip();
    assert_eq!(ids, ["a", "b", "c", "d"]);
    assert_eq!(
        values,
        [Value::Text("1".into()), Value::Numbers(vec![2.0]), Value::Code, Value::Text("\n    4\nη".into())]
    );
}

#[test]
fn an_answer_runs_only_what_it_needs() {
    let cells = [
        "let mut θ = 3.0;\nloop { θ -= 0.1 }",
        "let k = 1.0;\nlet k = 2.0;\nfn f(θ: f64) -> f64 { g(θ) }\nfn g(x: f64) -> f64 { x }\nfn broken() { f() }",
        "let mut v = vec![k];\nprintln!(\"{v:?}\");\nv.push(1.0);\nfor i in 0..2 { v[i] += 1.0 }\nlet exp = 1;",
        "fn g(x: f64) -> f64 { 2.0 * x }",
        "q.answer(|θ: f64| f(θ) * v[0] + sin(θ))",
        "v.clear();\nlet sin = 0;",
    ];
    let wanted = [
        "fn f(θ: f64) -> f64 { g(θ) }",
        "fn g(x: f64) -> f64 { 2.0 * x }",
        "let k = 2.0;",
        "let mut v = vec![k];",
        "v.push(1.0);",
        "for i in 0..2 { v[i] += 1.0 };",
    ];
    let mut found = needed(&cells);
    found[..2].sort();
    assert_eq!(found, wanted);

    let draws = ["let r = Random::new(1);\nr.normal(0, 1);\nlet b = r.normal(0, 1);", "q.answer(format!(\"{b}\"))"];
    assert_eq!(needed(&draws).len(), 3);
    let moved = ["q.answer(2.0 * b)", "let mut b = a;\nb += 1.0;", "let a = 1.0;"];
    assert_eq!(needed(&moved), ["let a = 1.0;", "let mut b = a;", "b += 1.0;"]);
}

#[test]
fn no_mixture_of_pieces_makes_reading_panic() {
    const PIECES: &str = "q|θ|.answer|(|)|[|]|{|}|\"|'|;|,|\n|\nlet |let |mut | = |1|check(\"a\")|Check::new(|.or(|//|/*|*/|vec!|fn f|use |&|…| ";
    let (pieces, mut random) = (Vec::from_iter(PIECES.split('|').chain(["|"])), fastrand::Rng::with_seed(1));
    for _ in 0..std::env::var("DESCENTE_CASES").map_or(3_000, |cases| cases.parse().unwrap()) {
        let code: String = (0..random.usize(1..25)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let read = || {
            let mut script = Script::read(&notebook(&[&code])).unwrap();
            for (at, call) in script.clone().calls() {
                let _ = (script.check_name(&call.check, at), script.written(&call.value, at));
                script.0[at] = script.0[at].edited([(call.receiver.clone(), "probe".to_owned())]).clone();
                script.program(&[at]);
                script = Script::read(&notebook(&[&code])).unwrap();
            }
        };
        assert!(std::panic::catch_unwind(read).is_ok(), "{code:?}");
    }
}
