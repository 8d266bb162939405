//! Costs typed as on paper.

mod common;

use common::{assert_close, assert_says};
use descente::prelude::*;

#[test]
fn a_formula_has_the_values_and_slopes_of_its_closure() {
    let curves = [
        ("θ² − 4θ + 7", Curve::new(|θ| θ.powi(2) - 4.0 * θ + 7.0)),
        ("θ^4/4 − θ² − 0.35θ + 2", Curve::new(|θ| θ.powi(4) / 4.0 - θ.powi(2) - 0.35 * θ + 2.0)),
        ("0,1x² + sin 2x", Curve::new(|x| 0.1 * x.powi(2) + sin(2.0 * x))),
        ("ln(1 + e^(-\theta))", Curve::new(|θ| ln(1.0 + exp(-θ)))),
        ("√|θ| + max(θ ; 0)", Curve::new(|θ| sqrt(abs(θ)) + θ.max(0.0))),
        ("tan θ + atan θ + sinh θ cosh θ", Curve::new(|θ| tan(θ) + atan(θ) + sinh(θ) * cosh(θ))),
        ("2^θ/π", Curve::new(|θ| Dual::from(2.0).powf(θ) / PI)),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (text, closure) in curves {
        let typed = Curve::of(text);
        for θ in (0..100).map(|_| 8.0 * random.f64() - 4.0) {
            assert_eq!((typed.at(θ), typed.slope(θ)), (closure.at(θ), closure.slope(θ)), "{text}");
        }
    }
    assert!(Curve::of("|θ|").slope(0).is_nan());
}

#[test]
fn a_descent_on_a_formula_ends_where_d2l_says() {
    let (x, y) = Surface::of("x1² + 2 x2²").descend().from(-5, -2).rate(0.1).steps(20).unwrap().end();
    assert!((x + 0.057646).abs() < 1e-6 && (y + 0.000073).abs() < 1e-6);
}

#[test]
fn variables_go_in_alphabetical_order_unless_they_are_declared() {
    for (text, gradient) in [
        ("2y + x", (1.0, 2.0)),
        ("f(y, x) = 2y + x", (2.0, 1.0)),
        ("3θ₂", (0.0, 3.0)),
        ("3y", (0.0, 3.0)),
        ("3w", (3.0, 0.0)),
        ("θ1 + 2θ0", (2.0, 1.0)),
    ] {
        assert_eq!(Surface::of(text).gradient(1, 1), gradient, "{text}");
    }
}

#[test]
fn figures_take_the_formulas_letters_and_show_how_it_was_read() {
    assert_says(Curve::of("f(x) = x^2/2").plain(), "f(x) en ordonnée, x en abscisse. Formule lue : x²/2.");
    assert_says(Surface::of("a*b").plain(), "b en ordonnée, a en abscisse");
}

#[test]
fn a_formula_that_cannot_be_read_says_so_whatever_is_asked_of_it() {
    let (curve, surface) = (Curve::of("1/2θ"), Surface::of("x + y + z"));
    for said in [
        curve.plain(),
        curve.tangents([1]).plain(),
        curve.chord(0, 1).plain(),
        curve.cost_change(1).plain(),
        curve.over(0, 1).descend().steps(3).plain(),
        curve.descend().rates([0.1, 0.2]).steps(3).plain(),
        curve.descend().basins(10).plain(),
        curve.ball().seconds(1).plain(),
    ] {
        assert_says(said, "►1/2θ◄");
    }
    for said in [surface.plain(), surface.relief().plain(), surface.descend().steps(3).plain()] {
        assert_says(said, "►z◄");
    }
    assert_says(Curve::of("θ ; 2").plain(), "un seul calcul");
    assert_says(Curve::of("θ+".repeat(499) + "θ").descend().steps(1_000_000).plain(), "Le nombre de pas");
}

#[test]
fn inverse_trigonometric_functions_have_their_derivatives_and_domain() {
    for curve in [Curve::of("asin θ"), Curve::new(asin), Curve::of("π/2 − acos θ")] {
        assert_close(curve.at(0.5), PI / 6.0, 1e-15);
        assert_close(curve.slope(0.6), 1.25, 1e-15);
        assert_close(curve.at(-1), -PI / 2.0, 1e-15);
        assert!(curve.slope(1).is_nan() && curve.at(1.001).is_nan());
        // Newton's step is f′/f″ = (1 − θ²)/θ.
        assert_close(curve.descend().from(0.8).newton().steps(1).unwrap().end(), 0.8 - 0.36 / 0.8, 1e-14);
        assert_eq!(curve.descend().from(0).rate(0.4).steps(9).unwrap().stop(), Stop::LeftDomain);
    }
}

#[test]
fn sign_and_relu_have_no_slope_at_zero() {
    for (curve, values, slopes) in [
        (Curve::of("sign(θ)"), [-1.0, 0.0, 1.0], [0.0, 0.0]),
        (Curve::new(|θ| θ * sign(θ)), [2.0, 0.0, 3.0], [-1.0, 1.0]),
        (Curve::of("relu θ"), [0.0, 0.0, 3.0], [0.0, 1.0]),
    ] {
        assert_eq!(([-2, 0, 3].map(|θ| curve.at(θ)), [-2, 3].map(|θ| curve.slope(θ))), (values, slopes));
        assert!(curve.slope(0).is_nan());
    }
    assert_eq!([Curve::of("θ³ sign θ").slope(0), Curve::of("relu(θ)²").slope(0)], [0.0; 2]);
    assert_eq!([sign(-0.0), sign(-3), relu(-3), relu(2.5)], [0.0, -1.0, 0.0, 2.5]);
    assert_eq!([sign(TODO), relu(TODO)].map(f64::to_bits), [TODO.to_bits(); 2]);
    assert!(Curve::of("sign(ln θ)").at(-1).is_nan());
}

#[test]
fn a_notebook_may_shadow_the_functions_of_the_prelude() {
    fn relu(x: i32) -> i32 {
        x.max(1)
    }
    let sign = -1;
    assert_eq!(sign * relu(0), -1);
}

#[test]
fn a_name_in_a_cost_can_be_given_a_value() {
    assert_eq!([1.0, -2.0, 1e-9, 1.234].map(|k| Curve::of("2kθ^2".with("k", k)).at(1)), [2.0, -4.0, 2e-9, 2.468]);
    assert_eq!(Curve::of("k^2 θ".with("k", -3)).slope(0), 9.0);
    assert_eq!(Surface::of("ax² + steepness y²".with("a", 3).with("steepness", 20)).gradient(1, 1), (6.0, 40.0));
    assert_eq!(Terrain::of("f(w, b) = w + λb, lambda = 1/4").gradient([0, 0]).unwrap(), [1.0, 0.25]);
    assert_eq!([Curve::of("kθ where k = 2").slope(0), Curve::of("kθ\nk = 2").slope(0)], [2.0; 2]);
    assert_says(playground("(θ − a)²".with("a", 2)).plain(), "Formule lue : (θ − 2)²");
    assert_says(Curve::of("θ²".with("k", 1)).plain(), "n'utilise pas « k »");
    assert_says(Curve::of("kθ".with("k", 1).with("k", 2)).plain(), "deux fois");
    assert_says(Curve::of("kθ".with("k", f64::NAN)).plain(), "Pour k");
}

#[test]
fn the_table_of_a_run_shows_how_its_cost_was_read() {
    assert_says(Curve::of("x^2/2").descend().steps(2).plain(), "Formule lue : x²/2. Bilan");
    assert_says(Surface::of("(x[0] - 1)^2 + x[1]^2").descend().steps(2).plain(), "Formule lue : (x₀ − 1)² + x₁².");
    assert_says(Terrain::of("x^2 + y^2 + xz").descend().from([1, 1, 1]).steps(2).plain(), "x² + y² + x × z.");
    assert!(!Curve::new(|θ| θ * θ).descend().steps(2).plain().contains("Formule"));
}

#[test]
fn the_figure_of_a_run_shows_how_its_cost_was_read() {
    let (curve, surface) = (Curve::of("x^2/2").descend().from(1), Surface::of("x^2/2 + y").descend());
    let runs = curve.rates([0.1, 0.5]).steps(2).unwrap();
    for figure in [curve.steps(2).plot(), surface.steps(2).plot(), runs.plot()] {
        assert_says(figure.plain(), "Formule lue : x²/2");
    }
    assert_says(runs.table().plain(), "Formule lue : x²/2");
}
