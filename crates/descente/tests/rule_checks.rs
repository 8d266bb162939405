//! Checks on rules and on lists, and how they are handed out.

mod common;

use State::{Awaiting, Right, Unreadable, Wrong};
use common::{assert_says, own_adam};
use descente::checks::marking;
use descente::prelude::*;
use serde_json::{Value, json};

const AMSGRAD: &str = "m ← 0.9m + 0.1g ; v ← 0.999v + 0.001g² ; w ← max(w ; v) ; θ ← θ − η m/(√w + 1e-8)";

/// A check of the rule `expected`, built through a handout so that it may be a text.
fn create_rule_check(expected: &str) -> Check {
    let mut saved = marking::save(&check("07a")).unwrap();
    (saved["right"], saved["mistakes"]) = (json!([{ "text": expected }]), json!([]));
    marking::load(&saved).unwrap()
}

fn judge_rule(expected: &str, given: &str) -> State {
    create_rule_check(expected).answer(given).unwrap().state()
}

#[test]
fn thresholds_schedules_and_epsilon_are_seen() {
    for (expected, given) in [
        ("θ − η max(−5 ; min(g ; 5))", "θ − ηg"),
        ("θ − η max(−50 ; min(g ; 50))", "θ − ηg"),
        ("θ − η max(−1000 ; min(g ; 1000))", "θ − η max(−1001 ; min(g ; 1000))"),
        ("θ − η max(−1 ; min(g ; 1))", "θ − ηg/(|g| + 1e-300)"),
        ("θ − η g min(1 ; 10/t)", "θ − ηg"),
        ("θ − η g min(1 ; 400/t)", "θ − η g min(1 ; 401/t)"),
        ("θ − η g min(1 ; t/10)", "θ − η g t/10"),
        ("θ − η(g + 0.000001θ)", "θ − ηg"),
        ("θ − ηg/(|g| + 1e-8)", "θ − ηg/(|g| + 1e-7)"),
        ("θ − ηg/(|g| + 1e-12)", "θ − ηg/(|g| + 1e-13)"),
        (AMSGRAD, &AMSGRAD.replace("max(w ; v)", "v")),
    ] {
        assert_eq!(
            [judge_rule(expected, expected), judge_rule(expected, given)],
            [Right, Wrong],
            "{expected}: {given}"
        );
    }
}

#[test]
fn epsilon_under_the_root_gets_its_diagnosis() {
    let adam =
        "m ← 0.9m + 0.1g ; s ← 0.999s + 0.001g² ; a ← m/(1 − 0.9^t) ; b ← s/(1 − 0.999^t) ; θ ← θ − ηa/√(b + 1e-8)";
    for (id, answer) in [("07c", "s ← 0.99s + 0.01g² ; θ ← θ − ηg/√(s + 1e-8)"), ("07d", adam)] {
        let feedback = check(id).answer(answer).unwrap();
        assert_eq!(feedback.state(), Wrong);
        assert_says(feedback, "après la racine");
    }
}

#[test]
fn rounding_does_not_make_an_equivalent_rule_wrong() {
    let adam = Rule::new("", |θ, g, η, t, [m, s]| {
        let (m, s) = (m + (1.0 - 0.9) * (g - m), s + (1.0 - 0.999) * (g * g - s));
        let correction = sqrt(1.0 - pow(0.999, t));
        (θ - η * correction / (1.0 - pow(0.9, t)) * m / (sqrt(s) + 1e-8 * correction), [m, s])
    });
    assert_eq!(check("07d").answer(adam).unwrap().state(), Right);
    let heavy_ball =
        Rule::new("", |θ, g, η, t, [previous]| (θ - η * g + if t > 1.0 { 0.9 * (θ - previous) } else { 0.0 }, [θ]));
    assert_eq!(check("07b").answer(heavy_ball).unwrap().state(), Right);

    let mut random = fastrand::Rng::with_seed(23);
    for _ in 0..10 {
        let (β, decay) = (f64::from(random.u8(1..100)) / 100.0, 10_f64.powi(random.i32(-6..0)));
        let velocity = format!("v ← {β} v + g + {decay} θ ; θ ← θ − ηv");
        let displacement = format!("u ← {β} u − ηg − {decay} η θ ; θ ← θ + u");
        assert_eq!(judge_rule(&velocity, &displacement), Right, "{velocity}");
    }
}

#[test]
fn a_rule_that_overflows_on_steep_slopes_is_judged_until_then() {
    assert_eq!(judge_rule("θ exp(−ηg)", "θ/exp(ηg)"), Right);
    assert_eq!(judge_rule("θ exp(−ηg)", "θ(1 − ηg)"), Wrong);
    assert_says(create_rule_check("θ − η√g").answer("θ").plain(), "n'a pas toujours de valeur");
}

#[test]
fn feedback_on_a_late_step_quotes_one_slope() {
    let feedback = create_rule_check("θ − η g min(1 ; 300/t)").answer("θ − ηg").unwrap().to_string();
    assert_says(&feedback, "pas n° 301");
    assert!(!feedback.contains(", puis"), "{feedback}");
}

#[test]
fn a_handout_with_six_steps_per_trial_still_judges() {
    let handout: Value = serde_json::from_str(include_str!("files/released.questions.json")).unwrap();
    let [practice, graded] = ["07b", "adam"].map(|id| marking::load(&handout["checks"][id]).unwrap());
    assert_eq!(handout["checks"]["07b"]["trials"][0][2].as_array().unwrap().len(), 6);
    assert_eq!(practice.answer("u ← 0.9u − ηg ; θ ← θ + u").unwrap().state(), Right);
    assert_says(practice.answer("θ ← θ − ηv ; v ← 0.9v + g").plain(), "ancienne vitesse");
    assert_says(practice.answer("v ← 0.8v + g ; θ ← θ − ηv").plain(), "pas n° 2");
    assert_eq!(graded.answer(own_adam()).unwrap().state(), Awaiting);
}

#[test]
fn the_lists_of_a_trial_have_one_length() {
    let dot = |a: Vec<f64>, b: Vec<f64>| (0..a.len()).map(|index| a[index] * b[index]).sum::<f64>();
    let question = Check::new("dot", dot);
    assert_eq!(question.answer(|a: Vec<f64>, b: Vec<f64>| dot(b, a)).unwrap().state(), Right);
    assert_eq!(question.answer(|a: Vec<f64>, _: Vec<f64>| dot(a.clone(), a)).unwrap().state(), Wrong);
}

#[test]
fn a_handout_states_the_shape_of_a_returned_list() {
    let hand_out = |check: Check| marking::load(&marking::hand_out(&check.graded()).unwrap()).unwrap();
    let doubled = hand_out(Check::new("q", |xs: Vec<f64>| Vec::from_iter(xs.iter().map(|x| 2.0 * x))));
    assert_says(doubled.answer(|_: Vec<f64>| TODO).plain(), "qui rend une liste de même longueur");
    assert_eq!(doubled.answer(|xs: Vec<f64>| xs).unwrap().state(), Awaiting);
    assert_eq!(doubled.answer(|xs: Vec<f64>| xs[0]).unwrap().state(), Unreadable);

    let positive = Check::new("q", |xs: Vec<f64>| Vec::from_iter(xs.into_iter().filter(|x| *x > 0.0)));
    assert_eq!(positive.answer(|xs: Vec<f64>| xs.repeat(2)).unwrap().state(), Wrong);
    assert_says(hand_out(positive).answer(|_: Vec<f64>| TODO).plain(), "qui rend une liste.");
    assert_says(Check::new("q", |xs: Vec<f64>| (xs[0], xs[1])).answer(1).plain(), "qui rend 2 nombres");
}

#[test]
fn a_difference_on_a_hundredth_of_the_range_is_always_seen() {
    let question = Check::new("q", |x: f64| x).input("x", 0, 100);
    for start in (0..198).map(|half| f64::from(half) / 2.0 + 0.3) {
        let answer = move |x: f64| if (start..start + 1.0).contains(&x) { -1.0 } else { x };
        assert_eq!(question.answer(answer).unwrap().state(), Wrong, "{start}");
    }
}
