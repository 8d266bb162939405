//! How answers are judged.

mod common;

use State::{NotAttempted, Right, Unreadable, Wrong};
use common::{assert_all, assert_says, own_adam};
use descente::prelude::*;

#[test]
fn a_formula_is_judged_by_what_it_does() {
    let state = |answer: fn(f64) -> f64| check("26a").answer(answer).unwrap().state();
    assert_eq!(state(|η| (1.0 - η) - η), Right);
    assert_eq!(state(|η| (1.0 - 2.0 * η).abs()), Wrong);
    assert_eq!(state(|η| (η - 9.0).sqrt()), Wrong);
    assert_eq!(state(|η| 1.0 - TODO * η), NotAttempted);
    assert_all(Right, "26a", &["1 − 2η", "λ = 1-2*eta", "(3 - 6η)/3", "-2η+1", "2(0,5 - η)", "$1-2\\eta$"]);
    assert_all(Wrong, "26a", &["|1 - 2η|", "1 - η²", "0,5", "1 - 2.001η"]);
    assert_all(Unreadable, "26a", &["1 - 2n", "(1 - 2η)θ", "1 - 2η ; 3", "1 -", "1 - 2η < 1", "|η| 1 - 2η"]);
    assert_all(Right, "05b", &["1/(1-β)", "(1 - beta)^-1", "v = 1 + β/(1 − β)"]);
    assert_all(Wrong, "05b", &["1/1-β"]);
}

#[test]
fn each_variable_has_its_own_range() {
    let units = |slope: fn(f64) -> f64| {
        check("03c").answer(|θ0: f64, θ1: f64, μ: f64, σ: f64| (θ0 - θ1 * μ / σ, slope(θ1) / σ)).unwrap().state()
    };
    assert_eq!([units(|θ1| θ1), units(f64::abs)], [Right, Wrong]);
    assert_all(Right, "03c", &["θ₀ − θ₁μ/σ ; θ₁/σ", "(theta0 - theta1*mu/|sigma|, theta_1/sigma)"]);
    assert_all(Wrong, "03c", &["θ0 - θ1|μ|/σ ; θ1/σ", "|θ0| - θ1 μ/σ ; θ1/σ"]);

    let scaled = check("03a").answer(|x: f64, min: f64, max: f64| (x - min) / (max - min).abs());
    assert_eq!(scaled.unwrap().state(), Right);
    assert_all(Right, "03a", &["|x - min|/(max - min)", "(x-xmin)/(x_max-x_min)", "(x - min(x))/(max(x) - min(x))"]);
    assert_all(Wrong, "03a", &["(x + |min|)/(max + |min|)", "(x - min)/(|max| - min)", "(|x| - min)/(max - min)"]);
}

#[test]
fn an_argument_may_be_whole_or_a_list() {
    let power = Check::new("power", |λ: f64, t: i32| λ.powi(t)).input("λ", -2, 2).input("t", 0, 12);
    assert_eq!(power.answer("λ^t").unwrap().state(), Right);
    assert_eq!(power.answer("|λ|^t").unwrap().state(), Wrong);
    assert_eq!(power.answer(|λ: f64, t: usize| (0..t).map(|_| λ).product::<f64>()).unwrap().state(), Right);
    assert_eq!(power.answer(|λ: f64, t: f64| λ.powf(t)).unwrap().state(), Right);
    assert_says(power.answer(|λ: i32, t: i32| λ * t).plain(), "On attend une formule en λ, t");

    let steps = Check::new("steps", |n: usize| 60_000_000 / n).input_among("n", [8, 32, 64]);
    assert_eq!(steps.answer("6e7/n").unwrap().state(), Right);
    assert_eq!(steps.answer("6e7/n + 1").unwrap().state(), Wrong);

    let centred = |xs: Vec<f64>| xs.iter().map(|x| x - xs.iter().sum::<f64>() / xs.len() as f64).collect::<Vec<_>>();
    let centre = Check::new("centre", centred);
    assert_eq!(centre.answer(|xs: Vec<f64>| centred(centred(xs))).unwrap().state(), Right);
    assert_eq!(centre.answer(|xs: Vec<f64>| xs).unwrap().state(), Wrong);
    assert_says(centre.answer("x").plain(), "une fonction |a: Vec<f64>|");
}

#[test]
fn the_first_terms_may_start_at_either_index() {
    for answer in [
        ([3.0, 1.5, 0.75, 0.375], [3.0, -3.6, 4.32, -5.184]),
        ([1.5, 0.75, 0.375, 0.1875], [-3.6, 4.32, -5.184, 6.2208]),
    ] {
        assert_eq!(check("26b").answer((answer.0, answer.1, 0.25)).unwrap().state(), Right);
    }
    let right = [
        "(3 ; 3/2 ; 3/4 ; 3/8) ; (3 ; −3,6 ; 4,32 ; −5,184) ; 1/4",
        "3, 1.5, 0.75, 0.375; -3.6, 4.32, -5.18, 6.22; η = 0.25",
        "[1.5,0.75,0.375,0.188],[3,-3.6,4.32,-5.184],0.25",
    ];
    assert_all(Right, "26b", &right);
    assert_all(Wrong, "26b", &[&right[0].replace("5,184", "5,194"), &right[1].replace("5.18", "5.19")]);
}

#[test]
fn counts_are_exact_and_other_numbers_may_be_rounded_to_three_digits() {
    assert_all(Right, "25a", &["60 001", "60001", "6×10⁴ + 1", "60 000+1", "6e4+1", "60_001"]);
    assert_all(Wrong, "25a", &["60 000", "6,00e4", "60 002", "60 001,01"]);
    assert_all(Right, "25b", &["1/60 000 ; 0", "1,667×10⁻⁵ ; 0", "1.667e-5, 0", "0,0000167 et 0", "(1/60000,0)"]);
    assert_all(Wrong, "25b", &["1/60000 ; 1/60000", "1,7e-5 ; 0", "1,666e-5 ; 0", "0 ; 0", "1/60000 ; 1e-20"]);
    assert_all(Right, "25c", &["10⁹ + 1 ; 0", "10^9+1, 0", "1,000,000,001; 0", "1 000 000 001 ; 0,1 + 0,2 - 0,3"]);
    assert_all(Wrong, "25c", &["10^9 ; 0", "1 000 000 002 ; 0"]);
    assert_all(Right, "04b", &["ln 10", "-ln(1/10)", "2,30", "2.303", "2,3026"]);
    assert_all(Wrong, "04b", &["2.31", "2.302", "2"]);
    assert_all(Right, "04d", &["5!", "5 x 4 x 3 x 2"]);
    assert_all(Right, "03d", &["396 271", "8500/0,02145", "3,96×10⁵"]);

    let state = |right: f64, given: f64| Check::new("q", right).answer(given).unwrap().state();
    assert_eq!(Check::new("q", 1_234_567).answer(1_234_568).unwrap().state(), Wrong);
    assert_eq!([state(1e-15, 0.0), state(0.0, 1e-15), state(1e14, 1e14 + 1.0), state(1e-20, 2e-20)], [Wrong; 4]);
    assert_eq!([state(0.1875, 0.188), state(6.02214e23, 6.02e23), state(2.0, 2.0 + 1e-9 / 3.0)], [Right; 3]);
    assert_eq!(Check::new("tiny", |x: f64| 1e-15 * x).answer(|_: f64| 0).unwrap().state(), Wrong);
    assert_eq!(Check::new("q", 100).tolerance(0.1).answer(109).unwrap().state(), Right);
}

#[test]
fn an_inequality_is_solved() {
    let right = [
        "]0 ; 1[",
        "(0, 1)",
        "]0,1[",
        "(0,1)",
        "0 < η < 1",
        "η ∈ (0, 1)",
        "1 > η > 0",
        "η > 0 et η < 1",
        "eta in ]0;1[",
    ];
    assert_all(Right, "26c", &right);
    assert_all(
        Right,
        "26c",
        &["0 < 2η < 2", "|1-2η| < 1", "-1 < 1 - 2η < 1", "(1 - 2η)² < 1", "η(1 - η) > 0", "1/η > 1"],
    );
    assert_all(
        Wrong,
        "26c",
        &[
            "0 < 1-2η < 1",
            "0 < 2η < 1",
            "|1-2η| ≤ 1",
            "0 < |1-2η| < 1",
            "0 < η < 1 et |1-3η| > 0",
            "η < 1",
            "1 < η < 0",
            "[0 ; 1[",
            "η² < 1",
        ],
    );
    assert_all(Unreadable, "26c", &["entre 0 et 1", "0 ; 1", "1", "0 < λ < 1", "0 < 1 < 2", "]0 ; 1", "]0 ; η["]);
    assert_all(Unreadable, "26c", &["sin(πη) > 0"]);
    assert_all(Right, "26c", &["1 - 4η + 4η² < 1", "(η + 1)² - η² - 1 > 0 et η < 1", "(η - 1)η/(1 + η²) < 0"]);
    assert_all(Right, "05c", &["]0 ; 1/20[", "(0,0.05)", "]0, 0,05[", "|1 - 40η| < 1 et |1 - 2η| < 1", "0<eta<.05"]);
    assert_says(check("26c").answer("0 < 1-2η < 1").plain(), "Lu ainsi : 0 < 1 − 2η < 1, soit ]0 ; 0,5[");

    for (right, given) in [
        ("(0,1)", "]0 ; 1["),
        ("[0 ; 1/3]", "0 ≤ 3x ≤ 1"),
        ("]0 ; 1/3[", "0 < t < 0,333"),
        ("]1000 ; 1001[", "2000 < 2x < 2002"),
        ("]1000 ; 1001[", "|x - 1000,5| < 0,5"),
        ("]0 ; 1,55e-10[", "|1 - x/7,75e-11| < 1"),
        ("[2 ; ∞[", "x ≥ 2"),
        ("]0 ; 2000[", "(1 - x/1000)² < 1"),
        ("[0 ; 1[", "√x < 1"),
    ] {
        assert_eq!(Check::new("q", right).answer(given).unwrap().state(), Right, "{given}");
    }
}

#[test]
fn the_solutions_of_a_random_inequality_are_its_closed_form() {
    let mut random = fastrand::Rng::with_seed(26);
    for _ in 0..40 {
        let (a, b) = (f64::from(random.i32(-99..99)), f64::from(random.i32(1..999)) * 10_f64.powi(random.i32(-6..6)));
        let [sign, opening, closing] = [["<", "]", "["], ["≤", "[", "]"]][random.usize(..2)];
        let question = Check::new("q", format!("{opening}({a} - 1)/{b:e} ; ({a} + 1)/{b:e}{closing}"));
        let feedback = question.answer(format!("|{a} - {b:e}η| {sign} 1")).unwrap();
        assert_eq!(feedback.state(), Right, "{feedback}");
    }
}

#[test]
fn what_cannot_be_read_is_pointed_at_and_never_called_wrong() {
    assert_all(Unreadable, "25a", &["0.5 + 1,234", "N + 1", "60 000 + ", "60001 valeurs", "1 ; 2"]);
    assert_all(Unreadable, "02a", &["-0,02", "(-0,02)", "-0,02 -1 ;;"]);
    assert_says(check("26a").answer("1 - 1/2η").plain(), "réponse à reformuler. Dans « 1 - ►1/2η◄ »");
    assert_says(check("26a").answer("1 - 2n").plain(), "utilisez η (eta)");
    assert_all(NotAttempted, "25b", &["… ; …", "1/60000 ; ...", "TODO", " "]);
    assert_says(check("25b").answer("… ; …").plain(), "On attend 2 nombres, séparés par « ; » (l'écart ; la pente)");
    assert!(!check("26a").answer("<img src=x>").html().contains("<img"));
}

#[test]
fn feedback_shows_how_a_text_was_read() {
    assert_says(check("26a").answer("1-2*eta").plain(), "c'est juste. Lu ainsi : 1 − 2η");
    assert_says(check("25b").answer("1/60000 ; 1/60000").plain(), "la hauteur d'une marche");
    assert_says(
        check("02b").answer("-13/3 ; -31/3").plain(),
        "à revoir est la n° 1. Lu ainsi : −13/3 ; −31/3, soit −4,33333 ; −10,3333",
    );
}

#[test]
fn a_proof_is_never_said_to_be_right() {
    assert_says(check("25a").answer(60_001).plain(), "le calcul est juste. Aucune machine ne juge ici votre preuve");
}

#[test]
fn feedback_does_not_give_the_answer_away() {
    for wrong in [60_000, 12] {
        let shown = check("25a").answer(wrong).html().replace(['\u{a0}', '\u{202f}', ' ', '_'], "");
        assert!(shown.contains("Indice2") && !shown.contains("60001") && !shown.contains("60000+1"));
    }
}

#[test]
fn an_unusual_mistake_gets_a_useful_word() {
    assert_says(check("25b").answer((1.7e-5, 0)).plain(), "C'est proche");
    assert_says(check("02b").answer((-4, 1)).plain(), "à revoir est la n° 2");
    assert_says(check("02b").answer(-4).plain(), "Vous donnez 1 valeur, et l'on attend 2 nombres");
    assert_says(check("26a").answer(0.5).plain(), "On attend une formule en η");
    assert_says(check("26a").answer("1 - 3η").plain(), "Pour η = ");
    assert_says(check("27").answer(1).plain(), "n'existe pas");
    assert_says(Check::new("log", |x: f64| x.ln()).answer(1).plain(), "l'intervalle de ses variables");
    assert_says(Check::new("pair", (1, 2)).mistake(1, "Il en faut deux.").answer(1).plain(), "Il en faut deux.");
}

#[test]
fn a_right_answer_earns_the_points() {
    let question = Check::new("q", "3θ²").points(2.5);
    assert_eq!(["3 theta^2", "θ²", "…"].map(|answer| question.answer(answer).unwrap().points()), [2.5, 0.0, 0.0]);
}

#[test]
fn a_check_that_has_judged_can_still_be_changed() {
    let original = check("26a");
    assert_eq!(original.answer("η").unwrap().state(), State::Wrong);
    assert_eq!(original.or("η").answer("η").unwrap().state(), State::Right);
    assert_says(original.mistake("η", "Prévu.").answer("η").plain(), "Prévu.");
    assert_eq!(original.answer("η").unwrap().state(), State::Wrong);
}

#[test]
fn a_rule_is_judged_by_its_moves_however_it_keeps_its_memory() -> descente::Result<()> {
    let scaled = Rule::new("", |θ, g, η, _, [u, unused]| (θ + 0.9 * u - η * g, [0.9 * u - η * g, unused]));
    assert_eq!(check("07b").answer(scaled)?.state(), State::Right);
    assert_eq!(check("07d").answer(own_adam())?.state(), State::Right);
    assert_eq!(Check::new("q", scaled).answer(own_adam())?.state(), State::Wrong);
    assert_eq!(check("07b").answer(Rule::new("", |_, _, _, _, [_]| (TODO, [TODO])))?.state(), State::NotAttempted);
    assert_eq!(check("07b").answer(|θ: f64| θ)?.state(), State::Unreadable);

    let forgetful = Rule::new("", |θ, g, η, _, [v]| (θ - η * (0.9 * v + g), [0.3 * g]));
    assert_says(check("07b").answer(forgetful)?, "garde en mémoire");
    let rms = |ε: f64, inside: f64| {
        Rule::new("", move |θ, g, η, _, [s]| {
            let s = 0.99 * s + 0.01 * g * g;
            (θ - η * g / (sqrt(s + inside) + ε), [s])
        })
    };
    assert_eq!(check("07c").answer(rms(1e-8, 0.0))?.state(), State::Right);
    assert_says(check("07c").answer(rms(0.0, 1e-8))?, "après la racine");
    assert_says(check("07c").answer(rms(0.0, 0.0))?, "cherchez une division par 0");
    Ok(())
}
