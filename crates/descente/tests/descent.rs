//! Slopes, descents and the ball, against closed forms and published values.

mod common;

use common::*;
use descente::prelude::*;

#[test]
fn slopes_match_their_closed_forms() {
    let x = 0.7_f64;
    let cases = [
        (Curve::new(|θ| 4.0 * θ - θ * 3.0 + 1.0 / θ), 1.0 - 1.0 / (x * x)),
        (Curve::new(|θ| θ.powi(3) - θ.powf(1.5)), 3.0 * x * x - 1.5 * x.sqrt()),
        (Curve::new(|θ| θ.powf(θ)), x.powf(x) * (x.ln() + 1.0)),
        (Curve::new(|θ| (2.0 * θ).exp() + θ.ln()), 2.0 * (2.0 * x).exp() + 1.0 / x),
        (Curve::new(|θ| θ.sin() * θ.cos() + θ.sqrt()), (2.0 * x).cos() + 0.5 / x.sqrt()),
        (Curve::new(|θ| (-θ).abs() + θ.tanh() + θ.min(0.0)), 2.0 - x.tanh().powi(2)),
        (Curve::new(|_| 3.0), 0.0),
    ];
    for (curve, slope) in cases {
        assert_close(curve.slope(x), slope, 1e-13);
    }
}

#[test]
fn slopes_of_random_formulas_match_finite_differences() {
    let (mut random, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let (curve, θ) = (random_curve(&mut random), random.f64() * 4.0 - 2.0);
        let difference = |h: f64| (curve.at(θ + h) - curve.at(θ - h)) / (2.0 * h);
        if (difference(1e-5) - difference(1e-6)).abs() < 1e-6 && curve.slope(θ).is_finite() {
            assert_close(curve.slope(θ), difference(1e-6), 1e-5);
            compared += 1;
        }
    }
    assert!(compared > 1000);
}

#[test]
fn a_corner_has_no_slope_unless_it_is_smoothed_away() {
    assert!(Curve::new(|θ| θ.abs()).slope(0).is_nan());
    assert!(Curve::new(|θ| θ.max(0.0)).slope(0).is_nan());
    assert!(Surface::new(|x, y| (x * x + y * y).sqrt()).gradient(0, 0).0.is_nan());
    assert_eq!(Curve::new(|θ| θ.abs() * θ.abs()).slope(0), 0.0);
}

#[test]
fn quick_check_26_has_the_lectures_terms() {
    let walk = |η: f64| square().descend().from(3).rate(η).steps(4).unwrap();
    assert_eq!(walk(0.25).positions(), [3.0, 1.5, 0.75, 0.375, 0.1875]);
    for (found, expected) in walk(1.1).positions().into_iter().zip([3.0, -3.6, 4.32, -5.184, 6.2208]) {
        assert_close(found, expected, 1e-12);
    }
}

#[test]
fn the_square_is_given_its_true_regime_at_every_rate() {
    for hundredths in 1..=150 {
        for steps in [1, 4, 12, 10_000] {
            let stop = square().descend().from(3).rate(f64::from(hundredths) / 100.0).steps(steps).unwrap().stop();
            let right = match hundredths {
                ..100 if steps == 10_000 || hundredths == 50 => stop == Stop::Converged(Nature::Hollow),
                ..100 => matches!(stop, Stop::OutOfSteps | Stop::Converged(Nature::Hollow)),
                100 => stop == Stop::Bouncing,
                _ => stop == Stop::Diverged,
            };
            assert!(right, "η = {hundredths}/100, {steps} steps: {stop:?}");
        }
    }
}

#[test]
fn descents_match_the_values_published_in_d2l() {
    for (η, end) in [(0.2, 0.060466), (0.05, 3.486784), (1.1, 61.917364)] {
        assert_close(square().descend().from(10).rate(η).steps(10).unwrap().end(), end, 1e-6);
    }
    let (x, y) = Surface::new(|x, y| x * x + 2.0 * y * y).descend().from(-5, -2).rate(0.1).steps(20).unwrap().end();
    assert_close(x, -0.057646, 1e-6);
    assert_close(y, -0.000073, 1e-6);
}

#[test]
fn momentum_follows_the_convention_of_pytorch() {
    let walk = square().descend().from(1).rate(0.25).momentum(0.5).steps(3).unwrap();
    // It passes through the bottom at speed, which is not converging.
    assert_eq!(walk.positions(), [1.0, 0.5, 0.0, -0.25]);
    assert_eq!(walk.stop(), Stop::OutOfSteps);
}

#[test]
fn each_way_of_stopping_is_named() {
    let stop = |curve: Curve, start: f64, η: f64| curve.descend().from(start).rate(η).steps(5000).unwrap().stop();
    assert_eq!(stop(Curve::new(|θ| θ.abs()), 1.1, 0.25), Stop::Bouncing);
    assert_eq!(stop(Curve::new(|θ| θ.abs()), 1.0, 0.25), Stop::Corner);
    for partial in [Curve::new(|θ| θ.ln()), Curve::new(|θ| θ.sqrt()), Curve::new(|θ| θ.powf(0.3).exp().abs())] {
        assert_eq!(stop(partial, 1.0, 0.1), Stop::LeftDomain);
    }
    assert_eq!(stop(Curve::new(|θ| -θ.exp()), 1.0, 1.0), Stop::Diverged);
    assert_eq!(stop(Curve::new(|θ| θ), 1.0, 0.1), Stop::Diverged);
    assert_eq!(stop(square(), 3.0, 0.0), Stop::OutOfSteps);
    assert_eq!(stop(square(), 3.0, 1e99), Stop::Diverged);
    assert_eq!(stop(Curve::new(|θ| 1e-12 * θ * θ), 3.0, 0.1), Stop::OutOfSteps);
}

#[test]
fn only_a_hollow_is_called_a_minimum() {
    let nature = |curve: Curve, start: f64| match curve.descend().from(start).rate(0.1).steps(500_000).unwrap().stop() {
        Stop::Converged(nature) => nature,
        other => panic!("{other:?}"),
    };
    assert_eq!(nature(Curve::new(|θ| θ.cos()), 0.0), Nature::Hilltop);
    assert_eq!(nature(Curve::new(|θ| θ.powi(3)), 0.0), Nature::Saddle);
    assert_eq!(nature(Curve::new(|θ| θ.powi(3)), 1.0), Nature::Saddle);
    assert_eq!(nature(Curve::new(|θ| θ.powi(4)), 0.0), Nature::Hollow);
    assert_eq!(nature(Curve::new(|_| 3.0), 1.0), Nature::Plateau);
    assert_eq!(nature(Curve::new(|θ| θ.max(0.0)), 1.05), Nature::Plateau);
    assert_eq!(nature(Curve::new(|θ| (-θ * θ).exp()), 30.0), Nature::Tail);
    let narrow_saddle = Surface::new(|x, y| (x + 0.3 * y).powi(2) - 0.001 * y * y + y.powi(4));
    assert_eq!(narrow_saddle.descend().steps(1).unwrap().stop(), Stop::Converged(Nature::Saddle));
}

#[test]
fn converged_is_said_only_of_stationary_points_and_hollow_only_of_minima() {
    let (mut random, mut hollows) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..1500 {
        let curve = random_curve(&mut random);
        let descent = curve.descend().from(wild(&mut random)).rate(wild(&mut random).abs() / 8.0);
        let Ok(walk) = descent.momentum(if random.bool() { 0.0 } else { 0.9 * random.f64() }).steps(600) else {
            continue;
        };
        assert!(walk.costs().iter().chain(&walk.positions()).all(|value| value.is_finite()));
        if let Stop::Converged(nature) = walk.stop() {
            let (θ, scale) = (walk.end(), walk.end().abs().max(1.0));
            let steepest = walk.positions().into_iter().map(|θ| curve.slope(θ).abs()).fold(1.0, f64::max);
            let changes_sign = curve.slope(θ * (1.0 - 1e-12)) * curve.slope(θ * (1.0 + 1e-12)) < 0.0;
            assert!(curve.slope(θ).abs() <= Stop::TOLERANCE * steepest || changes_sign, "{}", walk.verdict());
            if nature == Nature::Hollow {
                let rises = |h: f64| curve.at(θ - h) > walk.final_cost() && curve.at(θ + h) > walk.final_cost();
                assert!((1..=12).any(|power| rises(scale / 10_f64.powi(power))));
                hollows += 1;
            }
        }
    }
    assert!(hollows > 100, "{hollows}");
}

#[test]
fn bad_settings_are_refused_with_their_value() {
    let descent = square().descend().from(3);
    assert_says(descent.rate(-1).steps(3).unwrap_err(), "η vaut −1");
    assert_says(descent.rate(f64::NAN).steps(3).unwrap_err(), "η vaut NaN");
    assert_says(descent.steps(1_000_000_000).unwrap_err(), "de 0 à 1 000 000");
    assert_says(descent.steps(2.5).unwrap_err(), "vaut 2,5");
    assert_says(descent.momentum(1).steps(3).unwrap_err(), "β vaut 1");
    assert_says(descent.from(f64::INFINITY).steps(3).unwrap_err(), "θ vaut ∞");
    assert_says(Curve::new(|θ| θ.ln()).descend().from(-1).steps(3).unwrap_err(), "pas de valeur finie en −1");
}

#[test]
fn the_threshold_of_a_parabola_is_two_over_its_curvature() {
    for θ in [-5.0, 0.01, 3.0] {
        assert_close(Curve::new(|θ| 3.0 * θ * θ + 1.0).threshold(θ), 1.0 / 3.0, 1e-9);
    }
    assert!(square().threshold(0).is_nan());
    // No float is small enough to be a rate for so steep a cost.
    assert!(Curve::new(|θ| 1e293 * θ + 1e307 * θ * θ).threshold(0).is_nan());
    assert_eq!(Curve::new(|θ| θ).threshold(0), f64::INFINITY);
}

#[test]
fn descent_stays_left_until_its_rate_jumps_the_hump() {
    let end = |η: f64| valleys().descend().from(-2.3).rate(η).steps(2000).unwrap().end();
    for (η, hollow) in [(0.05, -1.31690), (0.267, -1.31690), (0.27, 1.49471), (0.4, 1.49471)] {
        assert_close(end(η), hollow, 1e-5);
    }
}

#[test]
fn the_ball_ends_where_its_friction_leaves_it() {
    for (friction, hollow) in [(0.4, 1.49471), (0.2, -1.31690)] {
        let ball = valleys().ball().from(-2.3).friction(friction).seconds(150).unwrap();
        assert_close(ball.end(), hollow, 1e-4);
        assert_eq!(ball.stop(), Stop::AtRest(Nature::Hollow));
    }
}

#[test]
fn the_ball_matches_the_damped_oscillator_however_stiff() {
    for stiffness in [1.0, 40_000.0] {
        let ball = Curve::new(move |θ| 0.5 * stiffness * θ * θ).ball().from(1).friction(0.4).seconds(3).unwrap();
        let ω = f64::sqrt(stiffness - 0.04);
        assert_close(ball.end(), (-0.6_f64).exp() * ((3.0 * ω).cos() + 0.2 / ω * (3.0 * ω).sin()), 1e-5);
    }
}

#[test]
fn a_ball_on_a_bottomless_or_partial_cost_says_so() {
    let stop = |curve: Curve| curve.ball().from(1).seconds(60).unwrap().stop();
    assert_eq!(stop(Curve::new(|θ| -θ.powi(4))), Stop::Diverged);
    assert_eq!(stop(Curve::new(|θ| θ.sqrt())), Stop::LeftDomain);
    assert_close(Curve::new(|θ| θ.abs()).ball().from(1).seconds(30).unwrap().end(), 0.0, 0.01);
}

#[test]
fn each_of_several_rates_can_be_read() {
    let runs = square().descend().from(3).rates([0.25, 1.0, 0.5]).steps(2).unwrap();
    assert_eq!(
        (runs.ends(), runs.final_costs(), runs.best_rate()),
        (vec![0.75, 3.0, 0.0], vec![0.5625, 9.0, 0.0], 0.5)
    );
    assert_eq!(runs.stops(), [Stop::OutOfSteps, Stop::Bouncing, Stop::Converged(Nature::Hollow)]);
    assert_eq!(runs.with_rate(1).unwrap().positions(), [3.0, -3.0, 3.0]);
    assert_says(runs.table().plain(), "1 | 2 | 9 | elle rebondit sans se poser");
    assert_says(runs.with_rate(0.3).unwrap_err(), "Le pas 0,3 n'a pas été essayé");
}

#[test]
fn the_loop_serves_any_number_of_parameters_and_any_rule() {
    use descente::optimiser::{About, Optimiser, Plain, Step};
    use descente::run::{State, descend};

    struct Fading;
    impl Optimiser for Fading {
        fn step(&self, step: Step, next: &mut [f64]) {
            Plain.step(Step { η: step.η / (step.t + 1) as f64, ..step }, next);
        }
        fn about(&self) -> About {
            About::default()
        }
    }
    for size in [1, 3, 40] {
        let mut cost = descente::objective::Cost::new(size, move |θ| (0..size).map(|i| θ(i) * θ(i) / 2.0).sum());
        let trace =
            descend(&mut cost, &Fading, 1.0, State::start(&vec![6.0; size], &Fading), &mut |trace| trace.steps() == 5);
        // The factors 1/2, 2/3, 3/4, 4/5 and 5/6 leave a sixth.
        trace.end().iter().for_each(|&θ| assert_close(θ, 1.0, 1e-15));
        assert_eq!((trace.costs().len(), trace.costs()[0]), (6, 18.0 * size as f64));
    }
}
