//! Named values, lines, ellipses and pasted text in the answers to checks.

mod common;

use State::{NotAttempted, Right, Unreadable, Wrong};
use common::{assert_all, assert_says};
use descente::checks::marking;
use descente::prelude::*;

fn get_state(check: &Check, answer: &str) -> State {
    check.answer(answer).unwrap().state()
}

#[test]
fn named_values_are_matched_by_name() {
    let [intercept, slope] = ["θ0 − θ1 μ/σ", "θ1/σ"];
    for [first, second] in [["slope", "intercept"], ["Pente", "ordonnée à l’origine"], ["theta_1", "θ₀"]] {
        assert_all(Right, "03c", &[&format!("{first} = {slope} ; {second} = {intercept}")]);
        assert_all(Wrong, "03c", &[&format!("{first} = {intercept} ; {second} = {slope}")]);
    }
    let right = [
        "θ0 = -4 ; θ1 = -10",
        "θ1 = -10 ; θ0 = -4",
        "θ[1] = -10, θ[0] = -4",
        "θ1 = -10 ; -4",
        "(θ1, θ0) = (-10, -4)",
        "[θ1 = -10, θ0 = -4]",
        "dJ/dtheta1 = -10\ndJ/dtheta0 = -4",
        r"\frac{\partial J}{\partial \theta_1} = -10, \frac{\partial J}{\partial \theta_0} = -4",
        "∇J = (-4, -10)",
    ];
    assert_all(Right, "02b", &right);
    assert_all(Wrong, "02b", &["θ1 = -4 ; θ0 = -10", "(θ1 ; θ0) = (-4 ; -10)", "-4 ; θ0 = -10"]);
    assert_says(check("02b").answer(right[1]).plain(), "Lu ainsi : −4 ; −10");
    assert_all(Right, "06a", &["θ3 = 6, θ1 = 2, θ2 = 1", "2, 1, and 6"]);
    assert_all(Right, "26b", &["η = 0,25 ; (3 ; 1,5 ; 0,75 ; 0,375) ; (3 ; −3,6 ; 4,32 ; −5,184)"]);
    assert_all(Right, "05a", &["v = βv + g ; θ = θ − η(βv + g)", "v = βv + g ; θ = θ − ηv"]);
    assert_all(Wrong, "05a", &["v ← βv + g ; θ ← θ − η(βv + g)", "v = θ − η(βv + g) ; θ = βv + g"]);
}

#[test]
fn an_unknown_or_repeated_name_is_not_judged() {
    assert_all(Unreadable, "02b", &["a = -4 ; b = -10", "θ0 = -4 ; θ0 = -10", "θ1 = -4 ; θ2 = -10", "θ0 = (-4, -10)"]);
    assert_says(check("02b").answer("a = -4 ; b = -10").plain(), "« a » est inconnu ici : utilisez ∂J/∂θ₀, ∂J/∂θ₁");
    assert_all(Unreadable, "05a", &["a = θ − η(βv + g) ; b = βv + g"]);
    assert_eq!(get_state(&Check::new("q", (1, 2)), "b = 1 ; a = 2"), Unreadable);

    let named = Check::new("q", "a = 1 ; b = 2");
    let states = ["b = 2 ; a = 1", "b = 1 ; a = 2", "1 ; 2", "a = 1 ; c = 2"].map(|answer| get_state(&named, answer));
    assert_eq!(states, [Right, Wrong, Right, Unreadable]);
}

#[test]
fn a_single_value_may_have_any_name() {
    let optimal_rate = Check::new("q", "2/(μ + L)").inputs(1, 5);
    for answer in ["η* = 2/(mu + L)", "eta^* = 2/(L + mu)", r"\eta^\star = \frac{2}{\mu + L}", "η_opt = 2/(μ+L)"] {
        assert_eq!(get_state(&optimal_rate, answer), Right, "{answer}");
    }
}

#[test]
fn a_handout_keeps_the_names_and_one_without_them_is_judged_soundly() {
    let load = |id: &str, has_names: bool| {
        let mut saved = marking::hand_out(&check(id)).unwrap();
        saved.as_object_mut().unwrap().retain(|key, _| has_names || key != "names");
        marking::load(&saved).unwrap()
    };
    assert_eq!(get_state(&load("02b", true), "θ1 = -10 ; θ0 = -4"), Right);
    assert_eq!(get_state(&load("02b", false), "θ1 = -4 ; θ0 = -10"), Unreadable);
    assert_eq!(get_state(&load("02b", false), "∂J/∂θ₁ = -10 ; ∂J/∂θ₀ = -4"), Right);
    assert_eq!(
        get_state(&load("26b", false), "(3 ; 1,5 ; 0,75 ; 0,375) ; (3 ; −3,6 ; 4,32 ; −5,184) ; η = 0,25"),
        Right
    );
}

#[test]
fn a_line_break_separates_two_values_unless_a_calculation_continues() {
    assert_all(Right, "02c", &["θ0 - α(θ0 + 2θ1 - 4)\nθ1 - α(2θ0 + 14θ1/3 - 10)"]);
    assert_all(Right, "05a", &["θ − η(βv + g)\r\nβv + g\r\n", "θ\n − η(βv + g)\nβv\n + g", "θ −\nη(βv + g) ;\nβv + g"]);
    assert_all(Right, "02b", &["-4\n-10", "(-4\n-10)"]);
    assert_all(Right, "26a", &["1\n- 2η"]);
    assert_all(Unreadable, "26a", &["(1 - 2η)\n(1 + η)", "2\nη"]);
}

#[test]
fn an_ellipsis_after_digits_or_after_a_sequence_is_not_a_blank() {
    let two_thirds = Check::new("q", "2/3");
    for (answer, expected) in
        [("0.6667...", Right), ("0,666…", Right), ("0.6666 ...", Wrong), ("0.665...", Wrong), ("0.66...", Wrong)]
    {
        assert_eq!(get_state(&two_thirds, answer), expected, "{answer}");
    }
    assert_eq!(get_state(&Check::new("q", "1/3"), "0.332..."), Wrong);
    assert_eq!(get_state(&Check::new("q", "]−2/3 ; 0["), "]-0,666... ; 0["), Right);
    assert_all(Right, "04b", &["2.3025...", r"2{,}302\ldots"]);

    let sequence = Check::new("q", (3, 1.5, 0.75));
    for (answer, expected) in [
        ("3 ; 1,5 ; 0,75 ; ...", Right),
        ("(3, 1.5, 0.75, …)", Right),
        ("3 ; 1,5 ; 1...", Wrong),
        ("3 ; 1,5 ; ...", NotAttempted),
        ("… ; 1,5 ; 0,75", NotAttempted),
    ] {
        assert_eq!(get_state(&sequence, answer), expected, "{answer}");
    }
    assert_all(Right, "26b", &["3, 1.5, 0.75, 0.375, ...\n-3.6, 4.32, -5.184, 6.22, ...\n0.25"]);
    assert_all(Right, "26b", &["(3 ; 1,5 ; 0,75 ; 0,375 ; …) ; (3 ; −3,6 ; 4,32 ; −5,184 ; …) ; η = 0,25"]);
}

#[test]
fn a_word_is_not_a_product_of_new_variables() {
    assert_says(Check::new("q", "ridge").answer("dirge").unwrap_err(), "« ridge » n'est pas une fonction connue");
    assert_eq!(get_state(&Check::new("q", "a² + ab + b²"), "b² + ba + a²"), Right);
    assert_all(Unreadable, "07a", &["θ ← θ − η grad", "θ ← θ − η g(θ)", "θ ← θ(t-1) − ηg"]);
}

#[test]
fn an_update_may_be_written_in_rust_or_in_latex() {
    assert_all(Right, "07a", &["θ -= ηg", "θ += -eta * g;", r"$\theta \leftarrow \theta - \eta\,g$"]);
    assert_all(Right, "07b", &["v *= 0.9; v += g; θ -= ηv", "v ← 0.9v + g\nθ −= ηv"]);
    assert_all(Wrong, "07b", &["v *= 0.9 + g; θ -= ηv"]);
    let adam = r"m \gets 0.9\,m + 0.1\,g \\ s \gets 0.999\,s + 0.001\,g^2 \\
        \hat m = \frac{m}{1 - 0.9^t}, \qquad \hat s = \frac{s}{1 - 0.999^t}, \qquad
        \theta \leftarrow \theta - \eta\,\frac{\hat m}{\sqrt{\hat s} + 10^{-8}}.";
    assert_all(Right, "07d", &[adam]);
    let clipped = Check::new("q", Rule::new("", |θ, g, η, _, []| (θ - η * g.clamp(-2.0, 2.0), [])));
    for answer in
        ["θ ← θ − η g.min(2.0).max(-2.0)", "let g = g.clamp(-2.0, 2.0); θ -= η * g", "θ − η sign(g) min(|g|, 2)"]
    {
        assert_eq!(get_state(&clipped, answer), Right, "{answer}");
    }
}
