//! Costs in many variables, regressions on several columns, classifiers and batches.

mod common;

use common::*;
use descente::Result;
use descente::prelude::*;

fn masses() -> Result<Dataset> {
    penguins().columns(["flipper_length_mm", "bill_length_mm"], "body_mass_g")
}

fn sexes() -> Result<Dataset> {
    Ok(penguins().columns(["bill_depth_mm", "body_mass_g"], "sex")?.standardised().logistic())
}

#[track_caller]
fn assert_weights(model: &Predictor, expected: &[f64], relative: f64) {
    let weights = [vec![model.intercept()], model.coefficients()].concat();
    assert_eq!(weights.len(), expected.len());
    weights
        .iter()
        .zip(expected)
        .for_each(|(found, expected)| assert_close(*found, *expected, relative * expected.abs()));
}

#[test]
fn each_variable_of_a_bowl_shrinks_by_its_own_factor() -> Result<()> {
    for size in [3, 12, 400] {
        let bowl =
            Terrain::sized(size, |θ| θ.iter().zip(0..).map(|(&θ, i)| f64::from(1 + i % 3) * (θ - 1.0).powi(2)).sum());
        let end = bowl.descend().rate(0.1).steps(4)?.end();
        (0..size).for_each(|i| assert_close(end[i], 1.0 - [0.8_f64, 0.6, 0.4][i % 3].powi(4), 1e-14));
        let nature = if size > 300 { Nature::Unknown } else { Nature::Hollow };
        assert_eq!(bowl.descend().rate(0.25).steps(200)?.stop(), Stop::Converged(nature));
        assert_eq!(bowl.descend().rate(0.9).steps(300)?.stop(), Stop::Diverged);
    }
    let pass = Terrain::sized(8, |θ| θ[1..].iter().map(|θ| θ.powi(2)).sum::<Dual>() - θ[0] * θ[0]);
    assert_eq!(pass.descend().from([1; 8]).newton().steps(3)?.stop(), Stop::Converged(Nature::Saddle));
    Ok(())
}

#[test]
fn a_terrain_is_typed_as_on_paper_and_mapped_along_any_two_variables() -> Result<()> {
    let terrain = Terrain::of("x² + 2y² + 3z² + xz");
    assert_eq!(terrain.gradient([1, 2, 3])?, [5.0, 8.0, 19.0]);
    assert_eq!(terrain.section("z", 1, [0, 2, 0])?.gradient(3, 1), (19.0, 5.0));
    let walk = terrain.descend().from([1, 2, 3]).steps(9)?;
    assert_says(
        walk.along("z", "y").contours().description()?,
        "y en ordonnée, z en abscisse, autres variables fixées",
    );
    assert_says(walk.along(1, 4).unwrap_err(), "un entier de 1 à 3");
    assert_says(walk.along(1, "x").unwrap_err(), "deux variables différentes");
    assert_says(terrain.descend().from([1, 2]).steps(1).unwrap_err(), "3 nombres par point, et non 2");
    assert_says(Terrain::sized(1e9, |θ| θ[0]).at([1]).unwrap_err(), "un entier de 2 à 1 000");
    assert_eq!(Terrain::of("θ₁ + 2θ₂ + 3θ₁₀").gradient([0; 3])?, [1.0, 2.0, 3.0]);
    Ok(())
}

#[test]
fn several_columns_give_the_coefficients_that_statsmodels_does() -> Result<()> {
    let (data, expected) = (masses()?, [-5736.897160838569, 48.144859118211, 6.047487528852]);
    assert_weights(&data.best()?, &expected, 1e-11);
    assert_weights(&data.descend().newton().steps(2)?.model(), &expected, 1e-9);
    for scaled in [data.standardised(), data.min_max()] {
        let fit = scaled.descend().rate(0.5).steps(5000)?;
        assert_eq!(fit.stop(), Stop::Converged(Nature::Hollow));
        assert_weights(&fit.model(), &expected, 1e-6);
        assert_close(fit.model().r_squared(&data)?, 0.7599576961162315, 1e-12);
    }
    assert_close(data.best()?.predict([200, 45])?, -5736.897160838569 + 9628.9718236422 + 272.13693879834, 1e-7);
    let rate = data.max_rate();
    assert_says(data.descend().rate(0.9 * rate).steps(500)?.verdict(), "n'a pas encore convergé");
    assert_eq!(data.descend().rate(1.01 * rate).steps(500)?.stop(), Stop::Diverged);
    Ok(())
}

#[test]
fn a_column_that_repeats_another_makes_a_floor() -> Result<()> {
    let data = Dataset::new([[1, 2, 3, 5], [2, 4, 6, 10]], [3, 5, 7, 11])?;
    let fit = data.standardised().descend().rate(0.5).steps(500)?;
    assert_eq!(fit.stop(), Stop::Converged(Nature::Floor));
    assert_weights(&fit.model(), &[1.0, 1.0, 0.5], 1e-6);
    Ok(())
}

#[test]
fn logistic_regression_gives_the_coefficients_that_statsmodels_does() -> Result<()> {
    let (data, expected) = (sexes()?, [-56.77936546786, 2.025661903106, 0.005276154221634]);
    assert_weights(&data.best()?, &expected, 1e-10);
    let fit = data.descend().rate(1).steps(5000)?;
    assert_weights(&fit.model(), &expected, 1e-6);
    assert_close(fit.final_cost(), 0.24675345326157502, 1e-13);
    assert_eq!(fit.model().accuracy(&data)?, 297.0 / 333.0);
    assert_says(fit.model().plain(), "P(sex = male) = σ(−56,779");
    Ok(())
}

#[test]
fn with_one_two_valued_column_the_probabilities_are_the_frequencies() -> Result<()> {
    let data = Data::new([0, 0, 0, 0, 5, 5, 5, 5], [1, 2, 1, 1, 2, 2, 1, 2])?.standardised().logistic();
    let model = data.descend().rate(2).steps(500)?.model();
    assert_close(model.predict([0])?, 0.25, 1e-7);
    assert_close(model.predict([5])?, 0.75, 1e-7);
    assert_says(masses()?.logistic().standardised().descend().steps(1).unwrap_err(), "plus de deux valeurs");
    Ok(())
}

#[test]
fn classes_that_a_boundary_separates_never_converge() -> Result<()> {
    let descent = Data::new([1, 2, 3, 4], [0, 0, 1, 1])?.standardised().logistic().descend();
    for fit in [descent.rate(1).steps(5000)?, descent.newton().steps(100)?] {
        assert_says(fit.verdict(), "le coût n'a pas de minimum");
    }
    Ok(())
}

#[test]
fn the_quick_gradient_is_the_slope_of_the_cost() -> Result<()> {
    let random = Random::new(3);
    for width in 1..12 {
        let column = |_| (0..150).map(|_| random.normal(4, 2)).collect::<Vec<_>>();
        let data = Dataset::new((0..width).map(column), (0..150).map(|_| random.integer(0, 1)))?;
        for data in [data.clone(), data.min_max().logistic()] {
            let θ: Vec<f64> = (0..=width).map(|_| random.uniform(-1, 1)).collect();
            for (j, slope) in data.gradient(&θ)?.into_iter().enumerate() {
                let at = |shift: f64| data.at(θ.iter().enumerate().map(|(i, θ)| θ + shift * f64::from(i == j)));
                assert_close(slope, (at(1e-5)? - at(-1e-5)?) / 2e-5, 1e-7);
            }
        }
    }
    Ok(())
}

#[test]
fn an_epoch_takes_each_row_once_in_an_order_that_the_seed_sets() -> Result<()> {
    // Steps this small barely change the slopes, so six batches add up to six times the true gradient.
    let cars = Data::cars()?;
    let slow = cars.standardised().descend().rate(1e-9);
    let (by_rows, at_once) = (slow.batch(4).epochs(1)?, slow.rate(6e-9).steps(1)?);
    assert_eq!(by_rows.steps_taken(), 6);
    assert_close(by_rows.end().1 / at_once.end().1, 1.0, 1e-7);
    let noisy = cars.standardised().descend().rate(0.1).batch(5);
    assert_eq!(noisy.steps(9)?.end(), noisy.seed(1).steps(9)?.end());
    assert_ne!(noisy.steps(9)?.end(), noisy.seed(2).steps(9)?.end());
    assert_eq!(noisy.batch(100).steps(9)?.end(), cars.standardised().descend().rate(0.1).steps(9)?.end());
    let (walk, (θ0, θ1)) = (noisy.steps(9)?, noisy.steps(9)?.end());
    assert_close(2.0 * walk.costs()[9], cars.standardised().mse(θ0, θ1), 1e-6);
    assert_says(noisy.batch(0).steps(1).unwrap_err(), "La taille du lot vaut 0");
    Ok(())
}

#[test]
fn noise_is_a_floor_and_never_bouncing() -> Result<()> {
    let (masses, sexes, cars) = (masses()?, sexes()?, Data::cars()?);
    for seed in 0..30 {
        let stop =
            |data: &Dataset, α: f64, steps: i32| Ok(data.descend().rate(α).batch(8).seed(seed).steps(steps)?.stop());
        assert_eq!(stop(&masses.standardised(), 0.1, 500)?, Stop::NoiseFloor);
        assert_eq!(stop(&sexes, 2.0, 2000)?, Stop::NoiseFloor);
        assert_eq!(stop(&masses.standardised(), 0.001, 500)?, Stop::OutOfSteps);
        assert_eq!(stop(&masses, 1e-5, 500)?, Stop::OutOfSteps);
        assert_eq!(stop(&masses.standardised(), 3.0, 60)?, Stop::Diverged);
        assert_eq!(cars.standardised().descend().rate(0.5).batch(1).seed(seed).steps(300)?.stop(), Stop::NoiseFloor);
    }
    let exact = Dataset::new([[30, 50, 70, 90], [1, 3, 2, 4]], [110, 190, 240, 320])?.standardised();
    assert_eq!(exact.descend().rate(0.5).batch(2).steps(900)?.stop(), Stop::Converged(Nature::Hollow));
    Ok(())
}

#[test]
fn a_batch_four_times_as_large_halves_the_noise() -> Result<()> {
    let noise = |rows: i32| masses()?.standardised().estimates(rows, [0; 3]).map(|estimates| estimates.noise());
    assert_close(noise(4)? / noise(16)?, 2.0, 0.3);
    assert_close(noise(342)?, 0.0, 1e-9);
    Ok(())
}

#[test]
fn models_of_both_formats_are_read_back_whole() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let (path, model) = (folder.path().join("model.json"), sexes()?.best()?);
    model.save(&path)?;
    assert_eq!((Predictor::load(&path)?, Predictor::load(&path)?.plain()), (model.clone(), model.plain()));
    assert_says(Model::load(&path).unwrap_err(), "Predictor::load");
    std::fs::write(&path, r#"{ "format": "descente-model", "version": 1, "intercept": 8.5, "slope": -2 }"#).unwrap();
    assert_eq!((Model::load(&path)?.predict(2), Predictor::load(&path)?.predict([2])?), (4.5, 4.5));
    assert_says(masses()?.descend().steps(50)?.model().save(&path).unwrap_err(), "a divergé");
    Ok(())
}

#[test]
fn random_numbers_follow_their_laws() {
    let random = Random::new(5);
    let moments = |draw: &dyn Fn() -> f64| {
        let draws: Vec<f64> = (0..100_000).map(|_| draw()).collect();
        let mean = draws.iter().sum::<f64>() / 1e5;
        (mean, draws.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / 1e5)
    };
    for ((mean, variance), expected) in [
        (moments(&|| random.normal(3, 2)), (3.0, 4.0)),
        (moments(&|| random.uniform(-1, 5)), (2.0, 3.0)),
        (moments(&|| random.integer(6, 1).into()), (3.5, 35.0 / 12.0)),
    ] {
        assert_close(mean, expected.0, 0.02);
        assert_close(variance, expected.1, 0.05);
    }
}
