//! The rules beyond plain descent and momentum, and those that students write.

mod common;

use common::*;
use descente::Result;
use descente::prelude::*;

#[test]
fn rules_end_on_rosenbrock_where_pytorchs_do() -> Result<()> {
    let start = banana().descend().from(-1.2, 1);
    for (descent, x, y) in [
        (start.rate(0.0005).nesterov(0.9), -0.507345234288, 0.264531845073),
        (start.rate(0.001).rmsprop(), -1.074079441432, 1.125567206975),
        (start.rate(0.02).adam(), -1.010187793925, 1.028866955276),
        (start.rate(0.02).rule(own_adam()), -1.010187793925, 1.028866955276),
    ] {
        let end = descent.steps(100)?.end();
        assert_close(end.0, x, 1e-11);
        assert_close(end.1, y, 1e-11);
    }
    Ok(())
}

#[test]
fn newton_solves_a_quadratic_in_one_step_whatever_its_units() -> Result<()> {
    let cars = Data::cars()?;
    let fit = cars.descend().newton().steps(1)?.end();
    assert_close(fit.0, 8499.599649933216, 1e-7);
    assert_close(fit.1, -0.021448963591702303, 1e-12);
    let walk = banana().descend().from(-1.2, 1).newton().steps(50)?;
    assert!(walk.stop() == Stop::Converged(Nature::Hollow) && walk.steps_taken() < 9);
    // On θ⁴ each step leaves two thirds.
    assert_close(Curve::new(|θ| θ.powi(4)).descend().from(27).newton().steps(3)?.end(), 8.0, 1e-12);
    Ok(())
}

#[test]
fn newton_is_drawn_to_a_saddle_and_stopped_by_a_straight_line() -> Result<()> {
    let saddle = Surface::new(|x, y| x * y).descend().from(2, 3).newton().steps(5)?;
    assert_eq!(saddle.stop(), Stop::Converged(Nature::Saddle));
    let floor = Surface::new(|x, y| (x + y - 1.0).powi(2)).descend().from(2, 3).newton().steps(5)?;
    assert_eq!(floor.stop(), Stop::Converged(Nature::Floor));
    let line = Curve::new(|θ| 3.0 * θ).descend().newton().steps(5)?;
    assert_eq!(line.stop(), Stop::NoStep);
    assert_says(line.verdict(), "la courbure y est nulle");
    Ok(())
}

#[test]
fn backtracking_halves_until_the_cost_falls() -> Result<()> {
    assert_eq!(square().descend().from(3).rate(8).backtracking().steps(5)?.positions(), [3.0, 0.0]);
    // Alone, Newton's step on √(1 + θ²) leads from θ to −θ³.
    let newton = Curve::new(|θ| (1.0 + θ * θ).sqrt()).descend().from(2).newton();
    assert_close(newton.steps(1)?.end(), -8.0, 1e-12);
    assert_eq!(newton.backtracking().steps(50)?.stop(), Stop::Converged(Nature::Hollow));
    let raised = Curve::new(|θ| 1e6 + 0.7 * (θ - 2.0).powi(2) - θ.ln()).descend().from(9).rate(50);
    assert_eq!(raised.backtracking().steps(900)?.stop(), Stop::Converged(Nature::Hollow));
    Ok(())
}

#[test]
fn backtracking_never_raises_a_cost() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let descent = random_curve(&mut random).descend().from(4.0 * random.f64()).rate(30.0 * random.f64());
        let costs = descent.backtracking().steps(20).map_or(Vec::new(), |walk| walk.costs());
        assert!(costs.windows(2).all(|pair| pair[1] <= pair[0] + 1e-14 * pair[0].abs()), "{costs:?}");
    }
}

#[test]
fn a_schedule_counts_steps_from_one_and_names_a_bad_rate() -> Result<()> {
    let start = square().descend().from(6);
    // The factors 1/2, 2/3, 3/4, 4/5 and 5/6 leave a sixth.
    let walk = start.schedule(|t| 0.5 / (t + 1.0)).steps(5)?;
    assert_close(walk.end(), 1.0, 1e-15);
    assert_says(walk.description()?, "η de 0,25 à 0,0833");
    assert_says(start.schedule(|t| 1.0 - t / 4.0).steps(9).unwrap_err(), "η(5) vaut −0,25");
    assert_says(start.schedule(|t| 1.0 / (t - 1.0)).steps(9).unwrap_err(), "η(1) vaut ∞");
    assert_eq!(start.schedule(|t| t).rate(0.25).steps(1)?.end(), 3.0);
    Ok(())
}

#[test]
fn forecasts_do_not_take_every_rule_for_plain_descent() -> Result<()> {
    let start = square().descend().from(3);
    // Plain descent diverges at this rate.
    assert_ne!(start.rate(1.5).adam().steps(5)?.stop(), Stop::Diverged);
    assert_eq!(start.schedule(|t| 3.3 / t).steps(3)?.stop(), Stop::OutOfSteps);
    assert_eq!(start.rate(0.1).rmsprop().steps(3000)?.stop(), Stop::Converged(Nature::Hollow));
    let signs = Rule::new("signe", |θ, g, η, _, []| (θ - η * g.signum(), []));
    assert_eq!(start.rate(0.4).rule(signs).steps(20)?.stop(), Stop::Bouncing);
    Ok(())
}

#[test]
fn a_rule_that_gives_nan_is_told_so_and_keeps_its_last_point() -> Result<()> {
    let careless = Rule::new("sans ε", |θ, g, η, _, []| (θ - η * g / sqrt(g * g), []));
    let walk = square().descend().from(1).rate(0.5).rule(careless).steps(9)?;
    assert_eq!((walk.stop(), walk.end()), (Stop::NoStep, 0.0));
    assert_says(walk.verdict(), "division de 0 par 0");
    let images = Digits::test()?.first(200)?;
    let training = Network::new(1).train(&images).rule(careless).quiet().epochs(1)?;
    assert_says(training.verdict(), "la règle donne NaN après le pas 0");
    assert_eq!(training.network().score(&images), Network::new(1).score(&images));
    Ok(())
}

#[test]
fn every_rule_but_the_searching_ones_trains_the_network() -> Result<()> {
    let images = Digits::test()?.first(2000)?;
    let trainer = Network::new(1).train(&images).quiet();
    let score = |trainer: descente::run::Trainer| Ok(trainer.epochs(2)?.network().score(&images));
    let others = [trainer.momentum(0.9), trainer.nesterov(0.9), trainer.rmsprop().rate(0.002), trainer.adam()];
    for trainer in others.into_iter().chain([trainer.schedule(|t| 0.5 / sqrt(t))]) {
        assert!(score(trainer)?.error < 0.2);
    }
    assert_close(score(trainer.rate(0.001).rule(own_adam()))?.cost, score(trainer.adam())?.cost, 1e-3);
    Ok(())
}

#[test]
fn a_path_from_a_plain_loop_is_read_as_a_descent_is() -> Result<()> {
    let halving = |points: i32| (0..points).map(|t| 3.0 * 0.5_f64.powi(t)).collect::<Vec<_>>();
    let (path, walk) = (halving(5), square().descend().from(3).rate(0.25).steps(4)?);
    assert_eq!(square().trace(&path)?.costs(), walk.costs());
    assert_eq!(square().trace(halving(12))?.stop(), Stop::OutOfSteps);
    assert_eq!(square().trace(halving(40))?.stop(), Stop::Converged(Nature::Hollow));
    assert_says(banana().trace([(0, 0.5), (1, 1.0)])?.named("saut").description()?, "saut");
    assert_eq!(square().trace([1.0, f64::NAN])?.stop(), Stop::NoStep);
    assert_says(banana().trace(&path).unwrap_err(), "2 nombres par point, et non 1");
    assert_says(square().trace(halving(0)).unwrap_err(), "compte 0 éléments");
    assert_says(square().trace(0..).unwrap_err(), "il en faut de 1 à 1 000 001");
    Ok(())
}
