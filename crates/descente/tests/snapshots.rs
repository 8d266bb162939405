//! The course's figures, against the pictures kept in `snapshots/`.
//!
//! After a change that is meant, run with `DESCENTE_SNAPSHOTS=update` and look at what git shows.

mod common;

use common::*;
use descente::Result;
use descente::prelude::*;
use std::path::Path;

type Gallery = Vec<(&'static str, Figure)>;

fn last_frame(player: Player) -> Result<Figure> {
    Ok(player.frames()?.pop().unwrap())
}

fn one_dimension() -> Result<Gallery> {
    let bowl = Curve::new(|θ| θ * θ - 4.0 * θ + 7.0).over(-1, 5.5);
    let ball = valleys().ball().from(-2.3).friction(0.4).seconds(36)?;
    let from_the_left = |η: f64, steps: i32| valleys().descend().from(-2.3).rate(η).steps(steps);
    let landscape = Surface::new(|a, b| (a * a - 1.0).powi(2) + 0.3 * a + b * b).over((-1.6, 1.6), (-1.5, 1.5));
    Ok(vec![
        ("00-curve", Curve::new(|θ| θ.powi(2) + 1.0).plot()),
        ("01-tangents", square().over(-3, 3).tangents([-2.0, 1.5])),
        ("01-chords", bowl.chord(0, 5).beside(&valleys().chord(-1.5, 1.8))),
        ("01-walk", bowl.descend().from(5).rate(0.2).steps(5).plot()),
        ("01-plus-sign", bowl.descend().uphill().from(2.2).rate(0.2).steps(8).plot()),
        ("01-cost-change", valleys().cost_change(-1.6)),
        ("01-thresholds", valleys().descend().from(-0.1).rate(0.1).steps(25)?.thresholds()),
        ("01-rates", square().descend().from(3).rates([0.25, 1.1]).steps(4).plot()),
        ("01-ball-and-descent", compare([&ball, &from_the_left(0.05, 200)?])),
        ("01-race", race([&ball, &from_the_left(0.005, 900)?]).frames()?.swap_remove(120)),
        ("01-jump", from_the_left(0.3, 20).plot()),
        ("01-relief", landscape.descend().from(0.25, 1.35).rate(0.08).steps(30).relief()),
    ])
}

fn regression() -> Result<Gallery> {
    let (cars, vee) = (Data::cars()?, Curve::new(|x| x.abs()).letters("x", "f").over(-1.5, 1.5));
    let (scaled, standard) = (cars.min_max(), cars.standardised());
    let bold = scaled.descend().rate(1.4);
    let map = |data: &Data, α: f64| data.descend().rate(α).steps(30).contours();
    Ok(vec![
        ("02-cars", cars.plot()),
        ("02-corner", vee.tangents([-1, 0, 1])),
        ("02-chatter", vee.descend().from(1.3).rate(0.35).steps(14).plot()),
        ("02-bowl", scaled.cost().over((0, 16_000), (-13_000, 3_000)).relief()),
        ("02-in-turn", compare([&bold.steps(12)?, &bold.one_after_the_other().steps(12)?])),
        ("02-stepper", last_frame(scaled.descend().rate(0.1).steps(300)?.stepper())?),
        ("02-fit", scaled.descend().rate(0.1).steps(2000).plot()),
        ("03-rates", scaled.descend().rates([0.01, 1.0, 1.8]).steps(100).plot()),
        ("03-raw-diverges", cars.descend().rate(0.1).steps(5).plot()),
        ("03-raw-stalls", cars.descend().rate(1e-10).steps(20_000).plot()),
        ("03-scalings", map(&cars, 1e-10).beside(&map(&scaled, 0.5)).beside(&map(&standard, 0.5))),
        ("03-residuals", standard.descend().rate(0.5).steps(100)?.model().residuals(&cars)),
    ])
}

/// A long training magnifies the last bits, in which processors differ, so this one is short.
fn network() -> Result<Gallery> {
    let images = Digits::test()?.first(640)?;
    let trainer = Network::new(1).train(&images).quiet();
    let training = trainer.epochs(2)?;
    let network = training.network();
    Ok(vec![
        ("01-staircase", network.sweep("b2[3]").on(&images, 40).plot()),
        ("01-binary", network.binary().sweep("b1[12]").over(-3, 3).on(&images, 40).plot()),
        ("04-digits", images.plot()),
        ("04-rate-search", trainer.rates([0.001, 0.01, 0.1, 1e9]).epochs(1).plot()),
        ("04-training", training.plot()),
        ("04-mistakes", network.mistakes(&images)),
        ("04-segment", network.segment(&network.permuted(7), &images)),
    ])
}

fn momentum() -> Result<Gallery> {
    let (plain, ball) = (valleys().descend().rate(0.01), valleys().ball().from(-2.3));
    let heavy = plain.momentum(0.96);
    let narrow = Surface::new(|a, b| a * a + 20.0 * b * b).over((-5, 1.5), (-2, 2));
    let zigzag = narrow.descend().from(-4.5, 1.2).rate(0.047);
    let saddle = Surface::new(|a, b| a.powi(4) / 2.0 - a * a + b * b).over((-1.6, 1.6), (-1.4, 1.4));
    let direct = saddle.descend().from(0.3, 1.2).rate(0.01);
    let rolling = saddle.ball().from(0.3, 1.2).friction(0.8).seconds(30)?;
    let banana = Surface::new(|a, b| (1.0 - a).powi(2) + 100.0 * (b - a * a).powi(2)).over((-1.8, 1.8), (-0.6, 2.4));
    let crawling = banana.descend().from(-1.2, 1).rate(0.001);
    let hills = Surface::new(|a, b| a.sin() * b.cos() + 0.05 * (a * a + b * b)).over((-5, 5), (-5, 5));
    Ok(vec![
        ("05-mimic", compare([&plain.from(-2.3).steps(1000)?, &heavy.from(-2.3).steps(1000)?, &ball.seconds(36)?])),
        ("05-less-friction", ball.friction(0.2).seconds(70).plot()),
        ("05-basins", plain.basins(3000).beside(&heavy.basins(3000))),
        ("05-narrow", compare([&zigzag.steps(20)?, &zigzag.momentum(0.45).steps(20)?])),
        ("05-saddle", saddle.descend().from(0, 1.2).rate(0.1).steps(300).relief()),
        ("05-rolling", compare([&direct.steps(1200)?, &direct.momentum(0.92).steps(1200)?, &rolling])),
        ("05-banana", compare([&crawling.steps(1500)?, &crawling.momentum(0.9).steps(1500)?])),
        ("05-hills", hills.descend().rate(0.2).basins(2000).plot()),
    ])
}

fn many_variables() -> Result<Gallery> {
    let bowl = Terrain::new(|[a, b, c]| a * a + 2.0 * b * b + 4.0 * c * c + a * c);
    let raw = penguins().columns(["flipper_length_mm", "bill_length_mm"], "body_mass_g")?;
    let sexes = penguins().columns(["bill_depth_mm", "body_mass_g"], "sex")?.standardised().logistic();
    let (fit, noisy) = (sexes.descend().rate(3).steps(3000)?, raw.standardised().descend().batch(8));
    let [large, small, falling] = [noisy.rate(0.2), noisy.rate(0.005), noisy.schedule(|t| 3.0 / (t + 10.0))];
    Ok(vec![
        ("06-shadow", bowl.descend().from([4, 3, 2]).rate(0.2).steps(15)?.along(1, 3).plot()),
        ("06-penguins", raw.plot()),
        ("06-residuals", raw.best()?.residuals(&raw)),
        ("06-estimates", raw.standardised().estimates(8, [4200, 0, 0]).plot()),
        ("06-schedule", compare([&large.steps(600)?, &small.steps(600)?, &falling.steps(600)?])),
        ("06-classifier", fit.plot()),
        ("06-probabilities", fit.model().residuals(&sexes)),
    ])
}

fn optimisers() -> Result<Gallery> {
    let start = banana().over((-1.8, 1.8), (-0.6, 2.4)).descend().from(-1.2, 1);
    let (adam, searching) = (start.rate(0.1).adam(), start.backtracking());
    let trainer = Network::new(1).train(&Digits::test()?.first(640)?).quiet();
    Ok(vec![
        ("07-twins", compare([&adam.steps(900)?, &adam.rule(own_adam()).steps(900)?, &start.rate(0.01).steps(9)?])),
        ("07-newton", compare([&searching.steps(40)?, &searching.newton().steps(40)?])),
        ("07-trainings", compare([&trainer.epochs(2)?, &trainer.adam().epochs(2)?])),
    ])
}

/// The same markup and words, with coordinates that differ by no more than their rounding.
fn looks_the_same(kept: &str, drawn: &str) -> bool {
    let [kept, drawn] = [kept, drawn].map(|svg| svg.split(['"', ' ', ',']).collect::<Vec<_>>());
    let near =
        |a: &str, b: &str| matches!((a.parse::<i32>(), b.parse::<i32>()), (Ok(a @ 500..), Ok(b)) if (a - b).abs() <= 1);
    kept.len() == drawn.len() && kept.iter().zip(drawn).all(|(&a, b)| a == b || near(a, b))
}

#[test]
fn the_courses_figures_are_those_that_were_last_looked_at() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    let mut changed = Vec::new();
    for (name, figure) in [one_dimension, regression, network, momentum, many_variables, optimisers]
        .into_iter()
        .flat_map(|part| part().unwrap())
    {
        let (file, svg) = (folder.join(format!("{name}.svg")), figure.svg().unwrap());
        assert_no_words_collide(&roxmltree::Document::parse(&svg).unwrap());
        if std::env::var("DESCENTE_SNAPSHOTS").is_ok_and(|asked| asked == "update") {
            std::fs::write(&file, &svg).unwrap();
        }
        if !std::fs::read_to_string(&file).is_ok_and(|kept| looks_the_same(&kept, &svg)) {
            changed.push(name);
        }
    }
    assert!(changed.is_empty(), "these figures have changed: {changed:?}");
}
