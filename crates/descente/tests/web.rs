//! The playground, and what a page asks of the crate.

mod common;

use common::assert_says;
use descente::checks::marking;
use descente::display::web;
use descente::prelude::*;
use serde_json::{Value, json};

fn ask(request: Value) -> Value {
    serde_json::from_str(&web::reply(&request.to_string())).unwrap()
}

fn play(fields: Value, gestures: Value) -> Value {
    ask(json!({ "ask": "game", "fields": fields, "gestures": gestures }))
}

fn words(reply: &Value, key: &str) -> String {
    reply[key].as_str().unwrap_or_else(|| panic!("no {key} in {reply}")).to_owned()
}

#[test]
fn a_playground_runs_the_descents_of_the_crate() {
    // 3 × (1 − 2 × 0.25)⁴ = 0.1875
    assert_says(playground("θ²").from(3).rate(0.25).steps(4).plain(), "θ ≈ 0,188");
    let valley = Surface::of("x² + 20y²").descend().from(-4, 1).rate(0.02);
    let game = playground("x² + 20y²").from((-4, 1)).rate(0.02).steps(30);
    let end = |verdict: String| verdict[verdict.find('(').unwrap()..=verdict.find(')').unwrap()].to_owned();
    for (game, descent) in [
        (game.clone(), valley.clone()),
        (game.momentum(0.5), valley.momentum(0.5)),
        (game.rule("v ← 0.5v + g ; θ ← θ − ηv"), valley.momentum(0.5)),
        (game.nesterov(0.5), valley.nesterov(0.5)),
        (game.rmsprop(), valley.rmsprop()),
        (game.against().adam().rate(0.02), valley.adam()),
        (game.newton(), valley.newton()),
    ] {
        assert!(game.plain().contains(&end(descent.steps(30).unwrap().verdict())), "{game:?}");
    }
}

#[test]
fn gestures_write_round_numbers_in_the_fields() {
    let bowl = json!({ "cost": "x² + y²", "over": "-2 ; 2 ; 0 ; 10", "from": "1 ; 1" });
    let changed = |gesture: Value| play(bowl.clone(), json!([gesture]))["changed"].clone();
    assert_eq!(changed(json!(["drag", 0.2501, 0.1])), json!({ "from": "−1 ; 9" }));
    assert_eq!(changed(json!(["drag", 7, -3])), json!({ "from": "2 ; 10" }));
    assert_eq!(changed(json!(["nudge", -1, 0])), json!({ "from": "0,92 ; 1" }));
    assert_eq!(changed(json!(["slide", "beta", 85])), json!({ "beta": "0,85" }));
    for notch in 0..=175 {
        assert_eq!(play(json!({ "cost": "θ" }), json!([["slide", "eta", notch]]))["fields"]["eta"]["notch"], notch);
    }
}

#[test]
fn a_new_cost_gets_a_start_and_a_frame_that_suit_it() {
    let retyped =
        |cost: &str| play(json!({ "cost": cost, "from": "−1", "over": "−2 ; 2", "eta": "1/4" }), json!([["retype"]]));
    assert_eq!(retyped("3θ²")["changed"], json!({}));
    for (cost, place) in [("(x − 100)²", "x ≈ 100"), ("θ − ln θ", "θ ≈ 1"), ("(a − 1)² + (b + 40)²", "(1 ; −40)")]
    {
        let verdict = words(&retyped(cost), "verdict");
        assert_says(&verdict, place);
        assert!(!verdict.contains("cadre"), "{verdict}");
    }
}

#[test]
fn a_figure_does_not_depend_on_those_before_it() {
    let svg = |cost: &str, over: &str| words(&play(json!({ "cost": cost, "over": over }), json!([])), "svg");
    let asked =
        [("x² + 2y²", ""), ("x² + 2y²", "-4;4;-4;4"), ("x² + 3y²", "-4;4;-4;4"), ("f(y, x) = x² + 3y²", "-4;4;-4;4")];
    for (cost, over) in asked {
        let afresh = std::thread::spawn(move || svg(cost, over)).join().unwrap();
        assert!(svg(cost, over) == afresh && svg(cost, over) == afresh, "{cost} {over}");
    }
}

#[test]
fn the_start_and_the_frame_are_matched_by_name() {
    let reply = play(json!({ "cost": "w² + b²", "from": "w=3, b=0", "over": "w = (-4, 4), b = (-1, 1)" }), json!([]));
    assert_eq!([&reply["fields"]["from"]["value"], &reply["fields"]["over"]["value"]], ["0 ; 3", "−1 ; 1 ; −4 ; 4"]);
    let reply = play(json!({ "cost": "θ²", "from": "theta0 = 2", "eta": "eta = 0.1" }), json!([]));
    assert_eq!(reply["fields"]["from"]["value"], "2");
    assert_says(words(&play(json!({ "cost": "w² + b²", "from": "x=3, y=0" }), json!([])), "fault"), "utilisez b, w");
}

#[test]
fn a_bad_field_is_named() {
    for (name, text, fault) in [
        ("cost", "x + y + z", "Coût — "),
        ("cost", " ", "Tapez un coût"),
        ("cost", "1/2θ", "►1/2θ◄"),
        ("from", "1 ; 2", "Départ — On attend un seul nombre"),
        ("eta", "β = 0,9", "« β » est inconnu"),
        ("over", "3 > -3", "2 nombres"),
        ("over", "3 ; 3", "Cadre — "),
        ("eta", "-0,1", "le signe moins"),
        ("steps", "1e9", "2 000"),
        ("rule", "sgd", "choisissez parmi plain"),
    ] {
        let mut fields = json!({ "cost": "θ²" });
        fields[name] = text.into();
        assert_says(words(&play(fields, json!([])), "fault"), fault);
    }
}

#[test]
fn any_fields_give_a_figure_or_a_sentence() {
    let costs = [
        "θ²",
        "1/θ",
        "tan θ",
        "√θ",
        "|x| + |y|",
        "e^(x y)",
        "5",
        "0",
        "θ!",
        "ln(−1 − x²)",
        "1e300 θ⁹",
        "sin(1e9 x) y",
        "∞",
        "",
        "<b>",
    ];
    let numbers = [
        "",
        "",
        "",
        "0",
        "1",
        "−2,5",
        "1e-300",
        "1e99",
        "1e300",
        "0/0",
        "1 ; 2",
        "0 ; 1e-12",
        "-1e90 ; 1e90",
        "0;1;0;1e9",
        "0,5",
    ];
    let rules = ["", "plain", "momentum", "nesterov", "rmsprop", "adam", "newton", "own"];
    let (mut random, mut figures) = (fastrand::Rng::with_seed(15), 0);
    for _ in 0..800 {
        let mut pick = |among: &[&'static str]| among[random.usize(..among.len())];
        let mut fields = json!({ "cost": pick(&costs), "rule": pick(&rules), "rule2": pick(&rules) });
        fields["own"] = pick(&["", "θ ← θ/g", "a ← a + 1 ; θ ← a^t", "g"]).into();
        for _ in 0..2 {
            fields[pick(&["from", "over", "eta", "beta", "steps", "eta2"])] = pick(&numbers).into();
        }
        let gestures =
            json!([["drag", random.f64(), random.f64()], ["retype"], ["nudge", 1, 0], ["slide", "eta", 900]]);
        let reply = ask(
            json!({ "ask": "game", "fields": fields, "gestures": [gestures[random.usize(..5)]], "width": random.u32(..1300) }),
        );
        match reply["svg"].as_str() {
            Some(svg) => figures += roxmltree::Document::parse(svg).map(|_| 1).unwrap(),
            None => assert!(words(&reply, "fault").len() > 10),
        }
    }
    assert!(figures > 150, "{figures}");
}

#[test]
fn a_page_judges_as_a_notebook_does_and_speaks_of_no_cell() {
    let answer = |check: &Check, text: &str| {
        ask(json!({ "ask": "answer", "check": marking::hand_out(check).unwrap(), "text": text }))
    };
    for (id, text) in [
        ("25a", "60 000"),
        ("25a", "60 001"),
        ("26a", "1-2n"),
        ("26c", "2"),
        ("07b", "g ;"),
        ("02c", "1"),
        ("26a", "…"),
    ] {
        let reply = answer(&check(id), text);
        assert_eq!(reply["state"], check(id).answer(text).unwrap().state().name());
        let html = words(&reply, "html");
        assert!(
            html.contains("Solution de")
                && !["cellule", "guillemets", "Rule::", "f64"].iter().any(|word| html.contains(word)),
            "{html}"
        );
    }
    assert_says(words(&answer(&check("25a"), "60 000"), "html"), "Il en manque une");

    let secret = Check::new("q", 4321).with_hint("4321").mistake(1, "4321").with_solution("4321", "").graded();
    assert_eq!(
        [answer(&secret, "4 × 1000 + 321")["state"].clone(), answer(&secret, "1")["state"].clone()],
        ["awaiting"; 2]
    );
    assert!(!words(&answer(&secret, "1"), "html").contains("4321"));
}
