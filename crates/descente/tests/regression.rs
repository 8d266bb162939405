//! The regression, against the lecture's figures and NIST's certified ones.

mod common;

use common::*;
use descente::prelude::*;

fn cars() -> Data {
    Data::cars().unwrap()
}

#[test]
fn least_squares_on_the_cars_has_the_reference_values() {
    let best = cars().least_squares();
    assert_close(cars().mse(0, 0), 41_761_038.583_3, 1e-4);
    assert_close(best.intercept, 8_499.599_649_933_216, 1e-9);
    assert_close(best.slope, -0.021_448_963_591_702_303, 1e-15);
    assert_close(best.mse(&cars()), 445_645.245_1, 1e-4);
    assert_close(best.r_squared(&cars().min_max()), 0.732_974_707_8, 1e-10);
}

#[test]
fn each_scaling_has_the_reference_limit_conditioning_and_first_step() {
    let cases = [
        (cars(), 1.553_596e-10, 6.23e10, 4.37e25),
        (cars().min_max(), 1.759_932, 22.89, 33_429_354.98),
        (cars().standardised(), 2.0, 1.0, 33_911_113.85),
    ];
    for (data, limit, condition, mse) in cases {
        assert_close(data.max_rate() / limit, 1.0, 1e-6);
        assert_close(data.condition_number() / condition, 1.0, 1e-3);
        assert_close(data.descend().rate(0.1).steps(1).unwrap().mse() / mse, 1.0, if mse > 1e20 { 1e-3 } else { 1e-9 });
        assert_eq!(data.descend().rate(1.01 * limit).steps(300).unwrap().stop(), Stop::Diverged);
    }
}

#[test]
fn raw_mileage_that_looks_settled_has_not_converged() {
    let fit = cars().descend().rate(1e-10).steps(20_000).unwrap();
    assert_close(fit.model().slope, 0.0453, 1e-4);
    assert_eq!(fit.stop(), Stop::OutOfSteps);
}

#[test]
fn the_wrong_update_differs_on_min_max_and_not_on_standardised_mileage() {
    let θ1 = |data: Data| {
        [data.descend(), data.descend().one_after_the_other()].map(|way| way.rate(0.1).steps(1).unwrap().end().1)
    };
    let ([right, wrong], [a, b]) = (θ1(cars().min_max()), θ1(cars().standardised()));
    assert_close(right, 201.7079, 1e-4);
    assert_close(wrong, 178.9101, 1e-4);
    assert_close(a, b, 1e-9);
}

#[test]
fn descent_reaches_the_certified_values_of_norris() {
    let norris = Csv::new(data_file("norris.csv")).columns("x", "y").unwrap();
    let fit = norris.standardised().descend().rate(0.5).steps(100).unwrap();
    assert_eq!(fit.stop(), Stop::Converged(Nature::Hollow));
    for (model, tolerance) in [(fit.model(), 1e-7), (norris.least_squares(), 1e-11)] {
        assert_close(model.intercept, -0.262_323_073_774_029, tolerance);
        assert_close(model.slope, 1.002_116_818_020_45, tolerance);
        assert_close(model.r_squared(&norris), 0.999_993_745_883_712, 1e-14);
    }
}

#[test]
fn cost_and_gradient_are_the_lectures_sums_on_any_data() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let size = random.usize(2..200);
        let [x, y] = [0, 1].map(|_| (0..size).map(|_| 20.0 * random.f64() - 5.0).collect::<Vec<_>>());
        let data = Data::new(x, y).unwrap();
        let data = if random.bool() { data.min_max() } else { data };
        let (θ0, θ1) = (random.f64(), random.f64());
        let mean = |term: fn(f64, f64) -> f64| {
            data.points().iter().map(|(x, y)| term(θ0 + θ1 * x - y, *x)).sum::<f64>() / size as f64
        };
        assert_close(data.mse(θ0, θ1), mean(|error, _| error * error), 1e-10);
        assert_close(data.gradient(θ0, θ1).0, mean(|error, _| error), 1e-10);
        assert_close(data.gradient(θ0, θ1).1, mean(|error, x| error * x), 1e-10);
    }
}

#[test]
fn a_saved_model_comes_back_to_the_last_bit() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(4));
    let file = folder.path().join("modèle.json");
    for _ in 0..300 {
        let [intercept, slope] = [0, 1].map(|_| f64::from_bits(random.u64(..) & !(1 << 52)));
        Model::new(intercept, slope).save(&file).unwrap();
        assert_eq!(Model::load(&file).unwrap(), Model::new(intercept, slope));
    }
}

#[test]
fn a_model_file_of_format_1_opens_and_others_are_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let load = |text: &str| std::fs::write(&file, text).map(|()| Model::load(&file)).unwrap();
    let stored = r#"{"format": "descente-model", "version": 1, "intercept": 8499.5, "slope": -0.25}"#;
    assert_eq!(load(&format!("\u{feff}{stored}\r\n")).unwrap(), Model::new(8499.5, -0.25));
    assert_says(load(&stored.replace(": 1,", ": 3,")).unwrap_err(), "au format 3");
    assert_says(load(&stored.replace(": 1,", ": 2,")).unwrap_err(), "il faut \"kind\"");
    assert_says(load(&stored.replace("-0.25", "null")).unwrap_err(), "\"slope\" doit être un nombre");
    assert_says(load(&stored[..30]).unwrap_err(), "pas du JSON valide");
}

#[test]
fn saving_cannot_hit_a_notebook() {
    let folder = tempfile::tempdir().unwrap();
    let notebook = folder.path().join("work.ipynb");
    std::fs::write(&notebook, "mine").unwrap();
    assert!(cars().least_squares().save(&notebook).is_err() && square().plot().save_svg(&notebook).is_err());
    assert_eq!(std::fs::read_to_string(&notebook).unwrap(), "mine");
}

#[test]
fn unusable_data_is_named() {
    assert_says(Data::new([1, 2], [1, 2, 3]).unwrap_err(), "2 valeurs de x et 3 de y");
    assert_says(Data::new([1.0, f64::NAN], [1, 2]).unwrap_err(), "x vaut NaN");
    assert_says(Data::new([1, 2], [1.0, 1e200]).unwrap_err(), "y vaut 10²⁰⁰");
    assert_says(Data::new(0..2_000_000_000, [1]).unwrap_err(), "de 1 à 20 000 000");
}

#[test]
fn a_long_sorted_data_set_far_from_zero_has_its_closed_form() {
    // Each x holds for 5 000 rows, on which y is as often 0.5 above the line as below it.
    let x: Vec<f64> = (0..300_000).map(|row| 1e6 + f64::from(row / 5_000)).collect();
    let y = x.iter().zip([0.5, -0.5].iter().cycle()).map(|(x, gap)| 3.0 * x - 7.0 + gap).collect();
    let data = Data::from_columns(x, y).unwrap();
    assert_close(data.least_squares().slope, 3.0, 1e-9);
    assert_close(data.mse(-7, 3), 0.25, 1e-9);
    assert_close(data.mse(-7, 4), 0.25 + (1e6 + 29.5_f64).powi(2) + (60.0 * 60.0 - 1.0) / 12.0, 0.1);
}

#[test]
fn a_model_whose_coefficients_were_changed_shows_them() {
    let diverged = cars().descend().rate(0.1).steps(50).unwrap().model();
    assert_says(diverged.plain(), "a divergé");
    for mut model in [cars().least_squares(), diverged] {
        (model.intercept, model.slope) = (8000.0, -0.5);
        assert_eq!(model.plain(), Model::new(8000, -0.5).plain());
    }
}
