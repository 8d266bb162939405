use super::Handout;
use crate::kernel::source::Source;
use crate::master::Master;
use crate::notebook::source;
use crate::script::tests::notebook;
use std::collections::BTreeSet;
use std::path::Path;

fn master(cells: &[&str]) -> Master {
    Master::new(Path::new("lab.ipynb"), notebook(cells)).unwrap()
}

fn copy(cells: &[&str]) -> Vec<String> {
    let copy = Handout::of(&master(cells)).unwrap().cells();
    copy.code().for_each(|code| assert!(Source::new(&code).is_well_formed(), "{code}"));
    copy.cells().iter().map(source).collect()
}

#[test]
fn an_answer_becomes_a_stub_of_its_shape() {
    for (answer, stub) in [
        ("q.answer (60001)", "q.answer (TODO)"),
        ("let c = '\"'; q.answer(\"4 ; 2\")?;", "let c = '\"'; q.answer(\"… ; …\")?;"),
        ("q.answer(\"]0 ; 42[\")", "q.answer(\"…\")"),
        ("q.answer(((4, 2.0), vec![4, 2]))", "q.answer(((TODO, TODO), [TODO, TODO]))"),
        (
            "q.answer(|a, b: f64, c: i32, d: Vec<f64>| (a * 42.0, b))",
            "q.answer(|a, b: f64, c: i32, d: Vec<f64>| (TODO, TODO))",
        ),
        ("q.answer(|x: f64| {\n    // replace TODO\n    42.0 * x\n})", "q.answer(|x: f64| {\n    TODO\n})"),
        (
            "q.answer(Rule::new(\"r\", |θ, g, η, t, [v]| (θ - 42.0, [g])))",
            "q.answer(Rule::new(\"r\", |θ, g, η, t, [v]| (TODO, [v])))",
        ),
        ("let mine = 424242; // 2 × 212121\nq.answer(mine)", "let mine = TODO;\nq.answer(mine)"),
        ("let a: usize = 42;\nlet mine = a;\nq.answer(&mine)", "let mine = TODO;\nq.answer(&mine)"),
        ("let a = 41;\nq.answer(a + 1)", "q.answer(TODO)"),
        (
            "fn f(x: f64) -> (f64, f64) { (42.0, x) }\nq.answer(f)",
            "fn f(x: f64) -> (f64, f64) {\n    (TODO, TODO)\n}\nq.answer(f)",
        ),
        ("const N: usize = 42;\nq.answer(N)", "const N: usize = TODO as usize;\nq.answer(N)"),
        ("{ let f = |x: f64| 42.0 * x; q.answer(f) }", "{ let f = |x: f64| TODO; q.answer(f) }"),
        ("// q.answer(42)\nq.answer(TODO)", "q.answer(TODO)"),
    ] {
        assert_eq!(copy(&[answer]), [stub]);
    }
    for scaffold in
        ["let k = 2.0;\nq.answer(|x: f64| k * TODO)", "q.answer(\"x = … ; y = …\")", "let a = TODO;\nq.answer(a)"]
    {
        assert_eq!(copy(&[scaffold]), [scaffold]);
    }
}

#[test]
fn a_name_is_followed_to_earlier_cells_and_only_what_is_given_there_stays() {
    let cells = [
        "let data = load();\nlet a = 41;\nlet shown = 2;\nlet mut θ = 3.0;\nfor _ in 0..42 { θ /= 2.0 }\nshown",
        "md:Use `data.len()`, and a pencil.",
        "q.answer(θ)",
        "r.answer(data.len() + a + shown) // 42",
    ];
    let given = "let data = load();\nlet shown = 2;\nlet mut θ = TODO;\nshown";
    assert_eq!(copy(&cells), [given, &cells[1][3..], "q.answer(θ)", "r.answer(TODO)"]);
}

#[test]
fn a_marked_region_leaves_only_what_the_rest_needs() {
    for (marked, left) in [
        (
            "let a = 1;\n// BEGIN SOLUTION\nlet b = 42;\nlet c = b;\n// END SOLUTION\nc + a",
            "let a = 1;\n// À vous.\nlet c = TODO;\nc + a",
        ),
        (
            "// Début de la solution\nfn f() -> i32 { 42 }\n// Fin de la solution\nf()",
            "// À vous.\nfn f() -> i32 {\n    todo!()\n}\nf()",
        ),
        (
            "for i in 0..3 {\n    // BEGIN SOLUTION\n    g(42);\n    // END SOLUTION\n}",
            "for i in 0..3 {\n    // À vous.\n    todo!();\n}",
        ),
        (
            "q.answer(|x: f64| {\n    // BEGIN SOLUTION\n    let y = 42.0;\n    // END SOLUTION\n    x * y\n})",
            "q.answer(|x: f64| {\n    // À vous.\n    let y = TODO;\n    x * y\n})",
        ),
        ("// BEGIN SOLUTION\nq.answer(42)\n// END SOLUTION", "// À vous.\nq.answer(TODO)"),
        (
            "walk\n    // BEGIN SOLUTION\n    .rate(42)\n    // END SOLUTION\n    .steps(3)",
            "walk\n    // À vous.\n    .steps(3)",
        ),
        ("f(/* BEGIN SOLUTION */ 42 /* END SOLUTION */)", "f(/* À vous. */ TODO)"),
        ("md:Why?\n\n<!-- BEGIN SOLUTION -->\n42\n<!-- END SOLUTION -->\nNext", "Why?\n\n*À vous.*\nNext"),
        ("md:### BEGIN SOLUTION\n42\n### END SOLUTION", "*À vous.*"),
        ("tag:solution md:42", ""),
        ("tag:solution let a = 42;\na", ""),
    ] {
        assert_eq!(copy(&[marked]), [left]);
    }
    for unpaired in
        ["// BEGIN SOLUTION\n42", "42\n// END SOLUTION", "md:<!-- BEGIN SOLUTION -->\n<!-- BEGIN SOLUTION -->"]
    {
        assert!(Handout::of(&master(&["1", unpaired])).err().unwrap().to_string().starts_with("cell 2"));
    }
}

#[test]
fn checks_and_hidden_cells_leave_only_their_names() {
    let cells = [
        "let data = load();\nfn reference(x: f64) -> f64 { 42.0 * x }\ndata.plot()",
        "use std::fmt;\n// It is 42.\nlet k = 42;\nlet q = Check::new(\"q1\", |x| reference(x) + data.len()).mistake(k, \"\");",
        "let q = q.with_hint(\"42\");",
        "q.answer(|x| reference(x))",
        "Check::new(\"q2\", 42).answer(42)",
        "q.solution()",
        "tag:hide language(\"fr\")?;\nlet secret = 42;",
    ];
    let wanted = [
        "let data = load();\ndata.plot()",
        "use std::fmt;\nlet q = check(\"lab/q1\");",
        "let q = check(\"lab/q1\");",
        "q.answer(|x| TODO)",
        "check(\"lab/q2\").answer(TODO)",
        "",
        "language(\"fr\")?;",
    ];
    assert_eq!(copy(&cells), wanted);
}

#[test]
fn cells_that_build_on_a_blank_wait_for_the_student() {
    let master =
        master(&["let η = 0.42;\nq.answer(η)", "let walk = descend(η);", "walk.plot()", "let η = 1;\ndescend(η)"]);
    assert_eq!(Handout::of(&master).unwrap().waiting(&BTreeSet::new()), [1, 2].into());
}
