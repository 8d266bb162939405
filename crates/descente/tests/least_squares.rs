//! The minimum of a regression, on ill-conditioned and rank-deficient columns, and the status of a model.

mod common;

use common::*;
use descente::Result;
use descente::prelude::*;

fn get_weights(model: &Predictor) -> Vec<f64> {
    [vec![model.intercept()], model.coefficients()].concat()
}

#[track_caller]
fn assert_relative_error(model: &Predictor, expected: &[f64], bound: f64) {
    assert_eq!(get_weights(model).len(), expected.len());
    let errors = get_weights(model).into_iter().zip(expected).map(|(found, expected)| (found / expected - 1.0).abs());
    let error = errors.max_by(f64::total_cmp).unwrap();
    println!("largest relative error: {error:.1e}");
    assert!(error <= bound, "{error:e} in {:?}", get_weights(model));
}

fn build_polynomial(points: &[(f64, f64)], degree: i32) -> Result<Dataset> {
    let columns = (1..=degree).map(|power| Vec::from_iter(points.iter().map(|(x, _)| x.powf(power.into()))));
    Dataset::new(columns, points.iter().map(|(_, y)| *y))
}

// Each bound is under the error of NumPy's `lstsq`, whether or not its columns are scaled first.
#[test]
fn nists_certified_values_are_found() -> Result<()> {
    let filip = [
        -1467.48961422980,
        -2772.17959193342,
        -2316.37108160893,
        -1127.97394098372,
        -354.478233703349,
        -75.1242017393757,
        -10.8753180355343,
        -1.06221498588947,
        -0.670191154593408e-1,
        -0.246781078275479e-2,
        -0.402962525080404e-4,
    ];
    let data = build_polynomial(&test_file("../nist/filip.csv").columns("x", "y")?.points(), 10)?;
    assert_relative_error(&data.best()?, &filip, 3e-8);
    assert_close(data.best()?.r_squared(&data)?, 0.996727416185620, 1e-9);

    for target in ["y1", "y2", "y3", "y4", "y5"] {
        let data = build_polynomial(&test_file("../nist/wampler.csv").columns("x", target)?.points(), 5)?;
        let (certified, bound) =
            if target == "y2" { ([1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5], 1e-13) } else { ([1.0; 6], 1e-15) };
        assert_relative_error(&data.best()?, &certified, bound);
    }

    let longley = [
        -3482258.63459582,
        15.0618722713733,
        -0.0358191792925910,
        -2.02022980381683,
        -1.03322686717359,
        -0.0511041056535807,
        1829.15146461355,
    ];
    assert_relative_error(&test_file("longley.csv").columns(2..=7, 1)?.best()?, &longley, 1e-14);
    Ok(())
}

#[test]
fn a_quartic_in_the_year_has_its_binomial_coefficients() -> Result<()> {
    let data = test_file("quartic.csv").columns([2, 3, 4, 5], 1)?.standardised();
    let year = 2005_f64;
    assert_relative_error(
        &data.best()?,
        &[year.powi(4), -4.0 * year.powi(3), 6.0 * year * year, -4.0 * year, 1.0],
        1e-12,
    );
    assert_close(data.best()?.r_squared(&data)?, 1.0, 1e-12);
    // The slope vanishes long before the minimum is reached, and the verdict is not taken in.
    let fit = data.descend().rate(0.4).steps(200)?;
    assert_eq!(fit.stop(), Stop::OutOfSteps);
    assert_says(fit.verdict(), "232 555 877, soit 232 555 877 de plus que son minimum");
    Ok(())
}

#[test]
fn one_more_power_never_raises_the_least_mse() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..10 {
        let points = Vec::from_iter((0..12).map(|index| (f64::from(index) / 11.0, random.f64())));
        let mut previous = f64::INFINITY;
        for degree in 1..=11 {
            let data = build_polynomial(&points, degree)?;
            let mse = data.best()?.mse(&data)?;
            assert!(mse <= previous, "degree {degree}: {mse} after {previous}");
            previous = mse;
        }
        assert!(previous < 1e-14, "{previous}");
    }
    Ok(())
}

#[test]
fn exact_weights_are_recovered_at_any_scale_and_offset() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(12);
    for case in 0..60 {
        let (row_count, width) = (if case == 0 { 40_000 } else { random.usize(12..60) }, random.usize(1..7));
        let mut weights = vec![f64::from(random.i32(1..99))];
        let (mut columns, mut y) = (Vec::new(), vec![weights[0]; row_count]);
        for _ in 0..width {
            let (offset, unit) = (10_f64.powi(random.i32(0..10)), 2_f64.powi(random.i32(-100..100)));
            let (factor, values) =
                (f64::from(random.i32(1..99)), (0..row_count).map(|_| offset + f64::from(random.u8(..))));
            let values = Vec::from_iter(values);
            y.iter_mut().zip(&values).for_each(|(y, x)| *y += factor * x);
            weights.push(factor / unit);
            columns.push(Vec::from_iter(values.iter().map(|x| x * unit)));
        }
        let model = Dataset::new(columns, y)?.best()?;
        assert_relative_error(&model, &weights, 1e-12);
        assert!(!model.plain().contains("dépendantes"));
    }
    let line = Data::new([1e15, 1e15 + 1.0, 1e15 + 2.0], [0, 2, 4])?.least_squares();
    assert_eq!((line.intercept, line.slope), (-2e15, 2.0));
    assert_says(line.plain(), "ŷ = −2×10¹⁵ + 2 x");
    let line = Data::new([1, 2, 4], [3, 6, 12])?.least_squares();
    assert_eq!((line.intercept, line.slope, line.plain()), (0.0, 3.0, "ŷ = 0 + 3 x".to_owned()));
    Ok(())
}

#[test]
fn a_rank_deficient_fit_names_its_columns() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(13);
    for row_count in [8, 300, 30_000] {
        let [celsius, other, noise] = [(); 3].map(|()| Vec::from_iter((0..row_count).map(|_| 30.0 * random.f64())));
        let kelvin = Vec::from_iter(celsius.iter().map(|degrees| degrees + 273.15));
        let sum = Vec::from_iter(celsius.iter().zip(&other).map(|(a, b)| 0.1 * a + 7.0 * b));
        let reference = Dataset::new([&celsius, &other], &noise)?;
        for (third, names) in [(kelvin, r#"["x₁", "x₃"]"#), (sum, r#"["x₁", "x₂", "x₃"]"#)] {
            let data = Dataset::new([&celsius, &other, &third], &noise)?;
            let model = data.best()?;
            assert_says(model.plain(), &format!("Les colonnes {names} sont linéairement dépendantes"));
            assert_close(model.mse(&data)?, reference.best()?.mse(&reference)?, 1e-10);
            assert_eq!(data.condition_number(), f64::INFINITY);
        }
    }
    let twins = Dataset::new([[1, 2, 3, 5], [2, 4, 6, 10]], [3, 5, 7, 11])?;
    assert_relative_error(&twins.best()?, &[1.0, 1.0, 0.5], 1e-14);
    let fit = twins.standardised().descend().from([0, 5, 0]).rate(0.5).steps(500)?;
    assert_says(fit.model().plain(), "y ≈ 1 + 2,690309 × x₁ − 0,345154");
    assert_says(fit.model().plain(), "dépendantes");

    let wide = Dataset::new([[1, 2, 4], [3, 1, 2], [0, 5, 1], [2, 2, 7]], [1, 0, 3])?;
    assert_says(wide.best()?.plain(), "dépendantes");
    assert_close(wide.best()?.mse(&wide)?, 0.0, 1e-28);
    Ok(())
}

#[test]
fn a_logistic_minimum_does_not_depend_on_the_origin_of_a_polynomial() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(14);
    let draw = |row: i32| {
        let x = f64::from(row % 31 - 15);
        (x, f64::from(random.f64() < 0.2 + 0.6 * ((x / 15.0).powi(2) * 2.0 - 1.0).powi(2)))
    };
    let centred = Vec::from_iter((0..620).map(draw));
    let shifted = Vec::from_iter(centred.iter().map(|(x, y)| (x + 2005.0, *y)));
    let [centred, shifted] = [build_polynomial(&centred, 4)?.logistic(), build_polynomial(&shifted, 4)?.logistic()];
    let pairs = centred.best()?.predictions(&centred)?.into_iter().zip(shifted.best()?.predictions(&shifted)?);
    pairs.for_each(|(expected, found)| assert_close(found, expected, 1e-4));
    Ok(())
}

#[test]
fn the_condition_number_keeps_its_digits_in_any_units() -> Result<()> {
    // The columns are centred and orthogonal, so the Hessian is diag(1, a², b²).
    let (a, b) = (1e20, 1e-15);
    let data = Dataset::new([[a, a, -a, -a], [b, -b, b, -b]], [1, 2, 3, 5])?;
    assert_close(data.condition_number() / 1e70, 1.0, 1e-12);
    assert_close(data.max_rate() / 2e-40, 1.0, 1e-12);
    Ok(())
}

#[test]
fn a_diverged_model_predicts_nothing() -> Result<()> {
    let cars = Data::cars()?;
    let (mut θ, mut path) = ((0.0, 0.0), Vec::new());
    for _ in 0..5 {
        path.push(θ);
        let (g0, g1) = cars.gradient(θ.0, θ.1);
        θ = (θ.0 - 0.1 * g0, θ.1 - 0.1 * g1);
    }
    let (descent, own) = (cars.descend().rate(0.1), Rule::new("", |θ, g, η, _, []| (θ - η * g, [])));
    let on_batches = descent.rate(1e-9).batch(8).rule(own);
    for fit in
        [descent.steps(100)?, descent.steps(1)?, descent.batch(8).steps(4)?, on_batches.steps(30)?, cars.trace(path)?]
    {
        assert_eq!(fit.stop(), Stop::Diverged);
        assert!(fit.model().predict(100_000).is_nan());
        assert_says(Predictor::from(fit.model()).predict([100_000]).unwrap_err(), "a divergé");
    }
    let masses = penguins().columns(["flipper_length_mm", "bill_length_mm"], "body_mass_g")?;
    assert_says(masses.descend().steps(50)?.model().predictions(&masses).unwrap_err(), "a divergé");
    Ok(())
}

#[test]
fn a_saved_model_keeps_its_status() -> Result<()> {
    let directory = tempfile::tempdir().unwrap();
    let (path, cars) = (directory.path().join("model.json"), Data::cars()?.standardised());
    for (rate, step_count, is_unconverged) in [(0.1, 3, true), (2.0, 50, true), (0.5, 500, false)] {
        let model = cars.descend().rate(rate).steps(step_count)?.model();
        model.save(&path)?;
        assert_eq!(Model::load(&path)?.plain(), model.plain());
        assert_eq!(Predictor::load(&path)?.plain().contains("pas convergé"), is_unconverged);
    }
    let twins = Dataset::new([[1, 2, 3, 5], [2, 4, 6, 10]], [3, 5, 7, 11])?;
    for (model, warning) in
        [(twins.best()?, "dépendantes"), (twins.descend().rate(0.01).steps(2)?.model(), "pas convergé")]
    {
        model.save(&path)?;
        assert_eq!(Predictor::load(&path)?.plain(), model.plain());
        assert_says(model.plain(), warning);
    }
    for key in [r#""status": "fine""#, r#""decimals": [1]"#, r#""decimals": [1, 999]"#, r#""dependent_columns": [0]"#] {
        let text = format!(r#"{{"format": "descente-model", "version": 1, "intercept": 1, "slope": 2, {key}}}"#);
        std::fs::write(&path, text).unwrap();
        assert_says(Model::load(&path).unwrap_err(), "retirez cette clé");
    }
    Ok(())
}

#[test]
fn a_logistic_map_samples_both_classes_of_an_alternating_table() -> Result<()> {
    let get_levels = |is_alternating: bool| -> Result<f64> {
        let y = (0..4_000).map(|row| if is_alternating { row % 2 } else { row / 2_000 });
        let data = Data::new((0..4_000).map(|row| row / 2 % 5), y)?.logistic();
        let figure: serde_json::Value =
            serde_json::from_str(&data.descend().from([2, 1]).steps(9)?.contours().json()?).unwrap();
        let series = figure["panels"][0]["series"].as_array().unwrap();
        let levels = series.iter().find_map(|series| series["levels"].as_array()).unwrap();
        Ok(levels.iter().map(|level| level["value"].as_f64().unwrap()).fold(f64::MAX, f64::min))
    };
    // With balanced classes and no relation, the cost is never much under ln 2.
    assert!(get_levels(true)? > 0.68 && get_levels(false)? > 0.68);
    Ok(())
}
