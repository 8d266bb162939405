//! Verdicts on costs whose truth is known in closed form, wherever they are put and whatever their units.

mod common;

use common::*;
use descente::prelude::*;
use fastrand::Rng;
use std::f64::consts::{PI, TAU};

fn cases() -> u64 {
    std::env::var("DESCENTE_CASES").map_or(3000, |cases| cases.parse().unwrap())
}

/// A change of origin and of units: the cost becomes `offset + height × C((θ − origin) / length)`.
#[derive(Clone, Copy, Debug)]
struct Units {
    origin: [f64; 2],
    length: f64,
    height: f64,
    offset: f64,
    /// In two variables, the plane is also turned by this angle.
    turn: f64,
}

impl Units {
    fn drawn(random: &mut Rng) -> Self {
        let mut size = |least: f64, most: f64| 10_f64.powf(least + (most - least) * random.f64());
        let (length, height, far) = (size(-9.0, 9.0), size(-12.0, 12.0), [size(-3.0, 7.0), -size(-3.0, 7.0)]);
        let offset = height * size(-3.0, 20.0) * f64::from(random.i8(-1..=1));
        let origin = far.map(|far| if random.u8(..3) == 0 { 0.0 } else { far * length });
        Self { origin, length, height, offset, turn: if random.bool() { 0.0 } else { TAU * random.f64() } }
    }

    fn curve(self, cost: impl Fn(Dual) -> Dual + Send + Sync + 'static) -> Curve {
        Curve::new(move |θ| self.offset + self.height * cost((θ - self.origin[0]) / self.length))
    }

    fn surface(self, cost: impl Fn(Dual, Dual) -> Dual + Send + Sync + 'static) -> Surface {
        let (sin, cos) = self.turn.sin_cos();
        Surface::new(move |a, b| {
            let (a, b) = ((a - self.origin[0]) / self.length, (b - self.origin[1]) / self.length);
            self.offset + self.height * cost(cos * a + sin * b, cos * b - sin * a)
        })
    }

    fn θ(self, x: f64) -> f64 {
        self.origin[0] + self.length * x
    }

    fn point(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sin, cos) = self.turn.sin_cos();
        [self.θ(cos * x - sin * y), self.origin[1] + self.length * (sin * x + cos * y)]
    }

    fn rate(self, η: f64) -> f64 {
        η * self.length * self.length / self.height
    }
}

/// Runs `check` on each seed, and names the first that fail.
fn for_each_case(share: u64, check: impl Fn(&mut Rng, Units) + std::panic::RefUnwindSafe) {
    let units = |seed: u64| Units::drawn(&mut Rng::with_seed(seed));
    let fails = |&seed: &u64| std::panic::catch_unwind(|| check(&mut Rng::with_seed(!seed), units(seed))).is_err();
    let failures: Vec<_> = (0..cases() / share).filter(fails).take(8).map(|seed| (seed, units(seed))).collect();
    assert!(failures.is_empty(), "{failures:?}");
}

type OneVariable = fn(Dual) -> Dual;
type TwoVariables = fn(Dual, Dual) -> Dual;

#[test]
fn a_point_of_zero_slope_on_a_curve_is_named_for_what_it_is() {
    use Nature::*;
    let grounds: [(OneVariable, Nature); 13] = [
        (|x| x * x, Hollow),
        (|x| x.cos(), Hilltop),
        (|x| x.powi(3), Saddle),
        (|x| x.powi(4), Hollow),
        (|x| -x.powi(8), Hilltop),
        (|x| x.powi(4) - 0.05 * x.powi(3), Saddle),
        (|x| x.powi(6) - 1e-6 * x.powi(4), Hilltop),
        (|x| x.powi(4) - 1e-8 * x * x, Hilltop),
        (|x| x.exp() - x, Hollow),
        (|x| x - x.sin(), Saddle),
        (|x| x.abs().powf(1.5), Hollow),
        (|x| x.max(0.0).powi(2), Plateau),
        (|x| (x.abs() - 1.0).max(0.0).powi(2), Plateau),
    ];
    for_each_case(1, |random, units| {
        let kind = random.usize(..grounds.len());
        let walk = units.curve(grounds[kind].0).descend().from(units.θ(0.0)).rate(units.rate(0.1)).steps(5).unwrap();
        assert_eq!(walk.stop(), Stop::Converged(grounds[kind].1), "ground {kind}");
    });
}

#[test]
fn a_point_of_zero_slope_on_a_surface_is_named_for_what_it_is() {
    use Nature::*;
    let grounds: [(TwoVariables, &[Nature]); 17] = [
        (|a, b| a * a + b * b, &[Hollow]),
        (|a, b| a * a + 1e-9 * b * b, &[Hollow]),
        (|a, b| a * a - 1e-9 * b * b, &[Saddle]),
        (|a, b| -a * a - 3.0 * b * b, &[Hilltop]),
        (|a, b| a * b, &[Saddle]),
        (|a, b| (a + 2.0 * b).powi(2), &[Floor]),
        (|a, b| -(b - a * a).powi(2), &[Ridge]),
        (|a, b| ((a - 1.0).powi(2) + b * b - 1.0).powi(2), &[Floor]),
        (|a, b| (b - a * a) * (b - 2.0 * a * a), &[Saddle]),
        (|a, b| (b - a * a).powi(2) + a.powi(4), &[Hollow]),
        (|a, b| a.powi(3) + b * b, &[Saddle]),
        (|a, b| a.powi(4) + b.powi(4), &[Hollow]),
        (|a, b| a.powi(3) - 3.0 * a * b * b, &[Saddle]),
        (|a, b| a.powi(4) + b.powi(6), &[Hollow, Unknown]),
        (|a, b| (a * b).powi(2), &[Floor, Plateau, Unknown]),
        (|a, b| (b * b - a.powi(4)) * (b * b - 4.0 * a.powi(4)), &[Saddle, Unknown]),
        (|a, b| (a * a - b * b).powi(2) - 1e-4 * a.powi(4), &[Saddle, Unknown]),
    ];
    for_each_case(1, |random, units| {
        let (kind, [a, b]) = (random.usize(..grounds.len()), units.origin);
        let stop = units.surface(grounds[kind].0).descend().from(a, b).rate(units.rate(0.1)).steps(5).unwrap().stop();
        assert!(grounds[kind].1.iter().any(|&nature| stop == Stop::Converged(nature)), "ground {kind}: {stop:?}");
    });
}

#[test]
fn a_run_that_comes_from_afar_finds_the_same_ground() {
    use Nature::*;
    let runs: [(TwoVariables, [f64; 2], f64, Nature); 6] = [
        (|a, b| (a + 2.0 * b - 1.0).powi(2), [2.0, 3.0], 0.05, Floor),
        (|a, b| a * a + 4.0 * a * b + 4.0 * b * b - 2.0 * a - 4.0 * b, [2.0, 3.0], 0.05, Floor),
        (|a, b| 0.01 * (a * a + b * b - 4.0).powi(2), [1.0, 0.4], 1.0, Floor),
        (|a, b| (a * b - 1.0).powi(2), [2.0, 0.1], 0.05, Floor),
        (|a, b| (1.0 - a).powi(2) + 2.0 * (b - a * a).powi(2), [-1.0, 1.0], 0.04, Hollow),
        (|a, b| a.sin() * b.cos(), [-1.0, 0.3], 0.5, Hollow),
    ];
    for_each_case(3, |random, units| {
        let kind = random.usize(..runs.len());
        let (cost, start, η, nature) = runs[kind];
        let ([a, b], β) = (units.point(start), [0.0, 0.5][random.usize(..2)]);
        let walk = units.surface(cost).descend().from(a, b).rate(units.rate(η)).momentum(β).steps(9000).unwrap();
        assert_eq!(walk.stop(), Stop::Converged(nature), "run {kind}");
    });
}

#[test]
fn on_a_quadratic_every_word_agrees_with_the_rate_limit() {
    for_each_case(1, |random, units| {
        let (β, gentle) = ([0.0, 0.0, 0.5, 0.9, 0.9999][random.usize(..5)], 10_f64.powi(-random.i32(0..4)));
        let share = [1e-4, 0.01, 0.3, 0.9, 0.99999, 1.00001, 1.01, 1.5, 30.0][random.usize(..9)];
        // The steeper curvature is 2, so the limit is 1 + β.
        let (η, steps, [a, b]) =
            (units.rate(share * (1.0 + β)), [1, 4, 50, 700, 20_000][random.usize(..5)], units.point([1.0, 2.0]));
        let bowl = units.surface(move |a, b| a * a + gentle * b * b);
        let walk = bowl.descend().from(a, b).rate(η).momentum(β).steps(steps).unwrap();
        let (verdict, (a, b)) = (walk.verdict(), walk.end());
        let context = format!("{share} of the limit, β = {β}, {gentle}: {verdict}");
        match walk.stop() {
            Stop::Converged(nature) => {
                assert!(share < 1.0 && nature == Nature::Hollow, "{context}");
                assert!((a - units.origin[0]).hypot(b - units.origin[1]) < 1e-2 * units.length, "{context}");
            }
            Stop::Diverged => assert!(share > 1.0, "{context}"),
            Stop::OutOfSteps => {
                assert_eq!(verdict.contains("pas encore"), share < 1.0, "{context}");
                assert!(share > 1.0 || !verdict.contains("diverge"), "{context}");
            }
            _ => panic!("{context}"),
        }
    });
}

#[test]
fn what_lies_ahead_of_a_run_is_told_truly() {
    let runs: [(OneVariable, f64, f64, Stop, &str); 16] = [
        (|x| -x * x, 0.2, 0.05, Stop::Diverged, "diverge"),
        (|x| -x * x, 0.2, 1e-4, Stop::Diverged, "diverge"),
        (|x| x, 0.0, 0.1, Stop::Diverged, "diverge"),
        (|x| x.powi(3), -0.1, 1e-4, Stop::Diverged, "diverge"),
        (|x| x.powi(3), 1.0, 1e-4, Stop::OutOfSteps, "n'a pas convergé : la pente"),
        (|x| x.powi(4) - x * x, 1e-3, 1e-4, Stop::OutOfSteps, "n'a pas convergé : la pente"),
        (|x| (1.0 + x * x).sqrt(), 1e4, 0.1, Stop::OutOfSteps, "n'a pas convergé : la pente"),
        (|x| x.abs().sqrt(), -7.8, 0.05, Stop::OutOfSteps, "n'a pas convergé : la pente"),
        (|x| x.exp(), 0.0, 0.5, Stop::OutOfSteps, "traîne plate"),
        (|x| 1.0 / (1.0 + (-x).exp()), 0.0, 3000.0, Stop::Converged(Nature::Tail), "traîne plate"),
        (|x| 1.0 / (1.0 + (-x).exp()), 0.0, 100.0, Stop::OutOfSteps, "est sur une traîne plate"),
        (|x| (1.0 / (1.0 + (-x).exp()) - 0.8).powi(2), 0.0, 3000.0, Stop::OutOfSteps, "est sur une traîne plate"),
        (|x| x.max(0.0), 1000.05, 0.1, Stop::OutOfSteps, "n'a pas convergé : la pente"),
        (|x| x - 5.0 * (-(x + 1000.0).powi(2)).exp(), 0.0, 0.1, Stop::OutOfSteps, "n'a pas convergé : la pente"),
        (|x| x.abs(), 1.1, 0.25, Stop::Bouncing, "rebondit"),
        (|x| x.powi(4) - 2.0 * x * x, 0.9, 0.4, Stop::Bouncing, "rebondit"),
    ];
    for_each_case(3, |random, units| {
        let kind = random.usize(..runs.len());
        let (cost, start, η, stop, words) = runs[kind];
        let walk = units.curve(cost).descend().from(units.θ(start)).rate(units.rate(η)).steps(100).unwrap();
        assert_eq!(walk.stop(), stop, "run {kind}: {}", walk.verdict());
        assert_says(walk.verdict(), words);
        assert!(stop == Stop::Diverged || !walk.verdict().contains("diverg"), "run {kind}");
    });
}

#[test]
fn a_ball_is_at_rest_only_once_it_has_slowed_whatever_the_units() {
    for_each_case(30, |_, units| {
        // With this height the ball keeps its period, and its swings shrink like exp(−t/2).
        let bowl = Units { height: units.length.powi(2), ..units }.curve(|x| x * x);
        let stop = |seconds: i32| bowl.ball().from(units.θ(1.0)).friction(1).seconds(seconds).unwrap().stop();
        assert_eq!([stop(4), stop(70)], [Stop::OutOfSteps, Stop::AtRest(Nature::Hollow)]);
    });
}

#[test]
fn basins_count_the_minima_of_the_picture() {
    for_each_case(100, |_, units| {
        let waves = units.curve(|x| x.cos()).over(units.θ(0.0), units.θ(3.0 * TAU));
        assert_eq!(waves.descend().rate(units.rate(0.5)).basins(500).unwrap().count(), 3);
        let [across, down] = units.origin.map(|origin| (origin - 3.0 * units.length, origin + 3.0 * units.length));
        let minima: [(TwoVariables, f64, usize); 3] = [
            (|a, b| 0.01 * (a * a + b * b - 4.0).powi(2), 0.5, 1),
            (|a, b| (a * a - 1.0).powi(2) + 0.0 * b, 0.01, 2),
            (|a, b| (a * a - 1.0).powi(2) + (b * b - 1.0).powi(2), 0.01, 4),
        ];
        for (cost, η, count) in minima {
            assert_eq!(
                units.surface(cost).over(across, down).descend().rate(units.rate(η)).basins(2000).unwrap().count(),
                count
            );
        }
    });
}

#[test]
fn a_fit_converges_and_prints_only_right_digits_whatever_the_units() {
    for_each_case(3, |random, _| {
        let [intercept, slope] = [0; 2].map(|_| f64::from(random.i32(1..99) * [-1, 1][random.usize(..2)]));
        let [across, up] = [0; 2].map(|_| 10_f64.powi(random.i32(-8..=8)));
        let x = [1.0, 2.0, 3.0, 4.0].map(|x| x * across);
        // The gaps cancel, so least squares gives back the line.
        let y = [(1.0, 1.0), (2.0, -1.0), (3.0, -1.0), (4.0, 1.0)].map(|(x, gap)| (intercept + slope * x + gap) * up);
        let fit = Data::new(x, y).unwrap().standardised().descend().rate(0.1 + random.f64()).steps(400).unwrap();
        assert_eq!(fit.stop(), Stop::Converged(Nature::Hollow));
        assert_eq!(fit.model().plain(), Model::new(intercept * up, slope * up / across).plain());
    });
}

#[test]
fn the_sentences_give_the_right_place() {
    let from_afar = Curve::new(|θ| (θ - 3.0).powi(2)).descend().from(1e8).rate(0.25).steps(200).unwrap();
    assert_says(from_afar.verdict(), "vers θ ≈ 3 ; le coût remonte");
    assert_says(
        Curve::new(|θ| (θ - 1e-12).powi(2)).descend().from(3).rate(0.25).steps(200).unwrap().verdict(),
        "θ ≈ 10⁻¹²",
    );
    let root = Curve::new(|θ| θ.abs().sqrt()).descend().from(-7.8).rate(0.05).steps(200).unwrap();
    assert_says(root.verdict(), "en est à θ ≈ −5,89 et n'a pas convergé");
    let heavy = square().descend().from(3).rate(0.25).momentum(0.9999).steps(200).unwrap();
    assert_says(heavy.verdict(), "elle convergerait, lentement, vers θ ≈ 0.");
    let climb = Curve::new(|θ| θ * θ - 4.0 * θ + 7.0).descend().uphill().from(2.2).rate(0.05).steps(100).unwrap();
    assert_says(climb.verdict(), "θ ≈ 2 758 et s'éloigne toujours plus : elle diverge");
    assert_says(Curve::new(|θ| θ.cos()).descend().from(PI).steps(9).unwrap().verdict(), "au départ, en θ ≈ 3,14");

    let waves = Curve::new(|θ| θ.cos()).over(1000, 1020).descend().rate(0.5).basins(500).description().unwrap();
    assert_eq!(waves.matches("Vers le creux").count(), 3, "{waves}");
    let ring = Surface::new(|a, b| 0.01 * (a * a + b * b - 4.0).powi(2)).descend().basins(5000).description().unwrap();
    assert_says(&ring, "Vers l'anneau de minima");
    assert_says(&ring, ": 144 départs.");
}

#[test]
fn an_overflow_is_not_a_corner_nor_a_coarse_float_a_zero_slope() {
    let sigmoids: [OneVariable; 4] =
        [|θ| 1.0 / (1.0 + (-θ).exp()), |θ| (1.0 + (-2.0 * θ).exp()).powi(-1), |θ| (-(-θ).exp()).exp(), |θ| θ.tanh()];
    for (sigmoid, η) in sigmoids.into_iter().flat_map(|sigmoid| [2838.0, 3000.0, 1e9].map(|η| (sigmoid, η))) {
        assert_eq!(
            Curve::new(sigmoid).descend().rate(η).steps(50).unwrap().stop(),
            Stop::Converged(Nature::Tail),
            "{η}"
        );
    }
    let softplus = Curve::new(|θ| (1.0 + θ.exp()).ln() - θ / 2.0);
    assert_eq!(softplus.descend().from(-5).rate(3000).steps(50).unwrap().stop(), Stop::Overflow);
    assert_eq!(Curve::new(|θ| θ.sin()).descend().from(1e17).steps(5).unwrap().stop(), Stop::OutOfSteps);
    assert_eq!(
        Surface::new(|a, b| (a * a + b * b).sqrt().powi(2)).descend().steps(5).unwrap().stop(),
        Stop::Converged(Nature::Hollow)
    );
}

#[test]
fn a_model_says_what_became_of_its_descent() {
    let cars = Data::cars().unwrap();
    let diverged = cars.descend().rate(0.1).steps(100).unwrap().model();
    assert_says(diverged.plain(), "La descente a divergé");
    assert_says(diverged.residuals(&cars).plain(), "La descente a divergé");
    assert_says(diverged.save(tempfile::tempdir().unwrap().path().join("m.json")).unwrap_err(), "a divergé");
    assert_says(cars.descend().rate(1e-10).steps(100).unwrap().model().plain(), "n'a pas convergé");

    let fitted = |x: &[f64], y: &[f64]| Data::new(x, y).unwrap().standardised().descend().rate(0.5).steps(100).unwrap();
    assert_says(fitted(&[100_000.0, 50_000.0], &[5000.0, 8000.0]).model().plain(), "ŷ = 11 000 − 0,06 x");
    assert_says(fitted(&[0.1, 0.2, 0.7], &[0.3, 0.6, 2.1]).model().plain(), "ŷ = 0 + 3 x");
    assert_eq!(fitted(&[1.0, 2.0, 3.0], &[1.1e7, 2.3e7, 2.9e7]).stop(), Stop::Converged(Nature::Hollow));
}
