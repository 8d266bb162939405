//! The step at which a run converges, fixed points, and the best of several rates.

mod common;

use common::*;
use descente::Result;
use descente::prelude::*;

#[test]
fn the_square_converges_at_the_step_of_its_closed_form() -> Result<()> {
    // The slope is multiplied by 0.8 at each step, and must fall to 10⁻⁸ of the first.
    let expected = (1e-8_f64.ln() / 0.8_f64.ln()).ceil() as usize;
    let descent = square().descend().from(3).rate(0.1);
    assert_eq!(descent.steps(expected - 1)?.stop(), Stop::OutOfSteps);
    for limit in [expected, 85, 200, 100_000] {
        assert_eq!(descent.steps(limit)?.steps_taken(), expected);
        assert_says(descent.steps(limit)?.verdict(), &format!("converge en {expected} pas"));
        let path = (0..=limit.min(300)).map(|t| 3.0 * 0.8_f64.powi(t as i32));
        assert_says(square().trace(path)?.verdict(), &format!("converge en {expected} pas"));
    }
    Ok(())
}

#[test]
fn the_step_of_convergence_does_not_depend_on_the_limit() -> Result<()> {
    let (mut random, mut converged_count) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..300 {
        let descent = random_curve(&mut random).descend().from(4.0 * random.f64() - 2.0).rate(0.3 * random.f64());
        let descent = [descent.momentum(0.8), descent.adam(), descent.newton(), descent][random.usize(..4)].clone();
        let Ok(long) = descent.steps(600) else { continue };
        let (Stop::Converged(_), step) = (long.stop(), long.steps_taken()) else { continue };
        for limit in [step, step + 1, step + random.usize(2..50)] {
            assert_eq!(descent.steps(limit)?.verdict(), long.verdict());
        }
        for limit in [step.saturating_sub(1), random.usize(..=step)].into_iter().filter(|limit| *limit < step) {
            assert!(!matches!(descent.steps(limit)?.stop(), Stop::Converged(_)), "{}", long.verdict());
        }
        converged_count += 1;
    }
    assert!(converged_count > 50, "{converged_count}");

    let exact = Dataset::new([[30, 50, 70, 90], [1, 3, 2, 4]], [110, 190, 240, 320])?.standardised();
    let on_batches = exact.descend().rate(0.5).batch(2);
    assert_eq!(on_batches.steps(900)?.verdict(), on_batches.steps(2_000)?.verdict());
    Ok(())
}

#[test]
fn momentum_that_crosses_a_flat_minimum_has_not_converged() -> Result<()> {
    let descent = Curve::new(|θ| θ.powi(8)).descend().from(1).rate(1e-5).momentum(0.999);
    let positions = descent.steps(3_000)?.positions();
    assert!(positions.iter().any(|θ| *θ < -0.3), "it stops at {:?}", positions.last());
    Ok(())
}

#[test]
fn a_clipped_rule_reaches_a_fixed_point() -> Result<()> {
    let clipped = Rule::new("clip", |θ, g, η, _, []| ((θ - η * g).clamp(-1.0, 1.0), []));
    let descent = Curve::new(|θ| (θ - 3.0).powi(2)).descend().rate(0.1).rule(clipped);
    assert_eq!(descent.steps(1)?.stop(), Stop::OutOfSteps);
    for run in [descent.steps(2)?, descent.steps(100)?, descent.from(1).steps(10)?] {
        assert_eq!((run.stop(), run.end()), (Stop::FixedPoint, 1.0));
        assert_says(run.verdict(), "ne bouge plus");
    }
    // One coordinate is held at its bound, while the other tends to 0.
    let surface = Surface::new(|x, y| (x - 3.0).powi(2) + y * y).descend().from(0, 0.5).rate(0.1).rule(clipped);
    assert_eq!([surface.steps(20)?.stop(), surface.steps(200)?.stop()], [Stop::OutOfSteps, Stop::FixedPoint]);
    Ok(())
}

#[test]
fn a_diverged_run_is_never_the_best() -> Result<()> {
    let descent = Curve::new(|θ| θ.powi(3) - 3.0 * θ).descend().from(2);
    for step_count in [1, 5, 500] {
        let runs = descent.rates([0.5, 0.05]).steps(step_count)?;
        assert!(runs.final_costs()[0] < runs.final_costs()[1]);
        assert_eq!((runs.best_rate(), runs.best().end()), (0.05, runs.ends()[1]));
    }
    let many = descent.rates([0.01, 0.02, 0.03, 0.04, 0.05, 0.5, 0.6]).steps(5)?;
    assert_says(many.plot().description()?, "vient de η = 0,05");
    assert!(descent.rates([0.5, 0.6]).steps(5)?.best_rate().is_nan());
    Ok(())
}

#[test]
fn divergence_is_seen_under_any_rule() -> Result<()> {
    let cubic = Curve::new(|θ| θ.powi(3) - 3.0 * θ).descend().from(2);
    assert_eq!(cubic.adam().rates([5.0, 0.05]).steps(500)?.best_rate(), 0.05);
    assert_eq!(cubic.rmsprop().rates([5.0, 0.001]).steps(500)?.best_rate(), 0.001);

    // On standardised data, plain descent diverges exactly when α > 2.
    let own = Rule::new("", |θ, g, η, _, []| (θ - η * g, []));
    let descent = Data::cars()?.standardised().descend().rule(own);
    for step_count in [20, 2_000] {
        assert_eq!(descent.rate(2.01).steps(step_count)?.stop(), Stop::Diverged);
        assert_eq!(descent.rate(2).steps(step_count)?.stop(), Stop::Bouncing);
        assert_eq!(descent.rate(1.9999).steps(step_count)?.stop(), Stop::OutOfSteps);
    }
    // A long way down to a minimum is no divergence.
    let distant = Curve::new(|θ| (θ - 1e9).powi(2)).descend().rate(0.1).adam().steps(100)?;
    assert!(!distant.verdict().contains("diverg"), "{}", distant.verdict());
    Ok(())
}

#[test]
fn a_run_on_batches_has_a_cost_at_each_step() -> Result<()> {
    let random = Random::new(1);
    let x = Vec::from_iter((0..5_000).map(|_| random.normal(0, 1)));
    let data = Dataset::new([&x], x.iter().map(|x| f64::from(random.normal(x, 1) > 0.0)))?.logistic();
    let fit = data.descend().rate(0.1).batch(10).steps(300)?;
    for (cost, θ) in fit.costs().into_iter().zip(fit.positions()).step_by(37) {
        assert_eq!(cost, data.at(θ)?);
    }
    assert_eq!(fit.costs().len(), 301);

    let long = data.descend().rate(0.1).batch(10).steps(10_001)?;
    let samples = long.sampled_costs();
    assert!(samples.len() < 10_002 && samples.last() == Some(&(10_001.0, long.final_cost())));
    assert_eq!(samples[7].1, data.at(&long.positions()[samples[7].0 as usize])?);
    Ok(())
}
