//! The Rust side of the benchmark. `bench/run` runs it as a program, and again as a cell.

use descente::objective::network::PARAMETERS;
use descente::prelude::*;
use std::hint::black_box;
use std::path::Path;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Prints one line of JSON: the best time of `work`, and the numbers that it answers.
fn time(name: &str, mut work: impl FnMut() -> descente::Result<Vec<f64>>) -> Outcome {
    let (mut seconds, mut answer) = (Vec::new(), Vec::new());
    while seconds.len() < 3 || (seconds.len() < 25 && seconds.iter().sum::<f64>() < 0.6) {
        let start = std::time::Instant::now();
        answer = work()?;
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    println!(r#"{{"name": "{name}", "seconds": {}, "answer": {answer:?}}}"#, seconds[0]);
    Ok(())
}

fn computing(folder: &Path, own: Rule) -> Outcome {
    let (images, unseen) = (Digits::train()?, Digits::test()?);
    let trainer = Network::new(1).train(&images).rate(0.1).batch(64).quiet();
    let network = trainer.epochs(5)?.network();
    let weights = (0..PARAMETERS).map(|index| network.parameter(index)).collect::<descente::Result<Vec<_>>>()?;
    std::fs::write(folder.join("weights.json"), format!("{weights:?}"))?;

    let test_error = network.score(&unseen).error;
    time("epoch", || trainer.epochs(1).map(|_| vec![test_error]))?;
    let adam_error = trainer.rate(0.001).adam().epochs(3)?.network().score(&unseen).error;
    time("adam epoch", || trainer.rate(0.001).adam().epochs(1).map(|_| vec![adam_error]))?;
    time("own adam epoch", || trainer.rate(0.001).rule(own).epochs(1).map(|_| vec![adam_error]))?;
    time("own rule", || {
        let (x, y) = banana().descend().from(-1.2, 1).rate(1e-5).rule(own).steps(100_000)?.end();
        Ok(vec![x, y])
    })?;
    for (rows, columns) in [(100_000, 20), (1_000_000, 20), (100_000, 200)] {
        let data = {
            let (x, y) = generate_classes(rows, columns);
            Dataset::new(&x, y)?.logistic()
        };
        let descent = data.descend().rate(0.01).batch(32);
        let cost = descent.epochs(1)?.final_cost();
        time(&format!("logistic {rows} {columns}"), || {
            descent.epochs(1).map(|fit| vec![cost, fit.model().intercept().round()])
        })?;
    }
    for (rows, columns) in [(300, 3), (1_000_000, 20), (100_000, 200)] {
        let (x, y) = generate_classes(rows, columns);
        time(&format!("least squares {rows} {columns}"), || Ok(vec![Dataset::new(&x, &y)?.best()?.intercept()]))?;
    }
    time("score", || {
        let score = network.score(&images);
        Ok(vec![score.cost, score.error])
    })?;
    for name in ["W1[12, 406]", "b1[12]", "W2[3, 12]", "b2[3]"] {
        time(name, || {
            let sweep = network.sweep(name).over(-15, 25).on(&images, 60_000)?;
            let (costs, errors) = (sweep.costs(), sweep.error_curve());
            Ok([0, 150, 399].into_iter().flat_map(|point| [costs[point].1, errors.at(costs[point].0)]).collect())
        })?;
    }

    let file = Csv::new(folder.join("million.csv"));
    time("csv", || Ok(vec![file.columns("km", "price")?.least_squares().slope]))?;
    let (x, y): (Vec<f64>, Vec<f64>) = file.columns("km", "price")?.points().into_iter().unzip();
    let mut copies = vec![(x, y); 25];
    time("regression", || {
        let (x, y) = copies.pop().unwrap_or_default();
        let data = Data::from_columns(x, y)?;
        let model = data.standardised().descend().rate(0.01).steps(1000)?.model();
        // Freeing the rows is no part of the job.
        std::mem::forget(data);
        Ok(vec![model.intercept, model.slope])
    })?;

    time("loop", || {
        let (mut θ, η) = (3.0, black_box(1e-8));
        for _ in 0..10_000_000 {
            θ -= η * 2.0 * θ;
        }
        Ok(vec![θ])
    })?;
    time("typed cost", || {
        let (x, y) =
            Surface::of("(1 - x)^2 + 100 (y - x^2)^2").descend().from(-1.2, 1).rate(1e-4).steps(100_000)?.end();
        Ok(vec![x, y])
    })?;
    for (id, answer) in [("03c", "θ0 - θ1 μ/σ ; θ1/σ"), ("26c", "|1 - 2η| < 1")] {
        time(id, || Ok(vec![check(id).answer(answer)?.points()]))?;
    }
    let square = Curve::new(|θ| θ * θ);
    time("loop with slope", || {
        let mut θ = 3.0;
        for _ in 0..10_000_000 {
            θ -= 1e-8 * square.slope(θ);
        }
        Ok(vec![θ])
    })
}

fn own_adam() -> Rule {
    Rule::new("Adam", |θ, g, η, t, [m, s]| {
        let m = 0.9 * m + 0.1 * g;
        let s = 0.999 * s + 0.001 * g * g;
        let m_hat = m / (1.0 - pow(0.9, t));
        let s_hat = s / (1.0 - pow(0.999, t));
        (θ - η * m_hat / (sqrt(s_hat) + 1e-8), [m, s])
    })
}

/// Normal columns, and a class that follows the first of them through as much noise.
fn generate_classes(rows: usize, columns: usize) -> (Vec<Vec<f64>>, Vec<f64>) {
    let random = Random::new(1);
    let x: Vec<Vec<f64>> = (0..columns).map(|_| (0..rows).map(|_| random.normal(0, 1)).collect()).collect();
    let y = x[0].iter().map(|x| f64::from(random.normal(x, 1) > 0.0)).collect();
    (x, y)
}

fn valleys() -> Curve {
    Curve::new(|θ| θ.powi(4) / 4.0 - θ * θ - 0.35 * θ + 2.0).over(-2.5, 2.6)
}

fn banana() -> Surface {
    Surface::new(|x, y| (1.0 - x).powi(2) + 100.0 * (y - x * x).powi(2)).over((-1.8, 1.8), (-0.6, 2.4))
}

/// One figure of each kind, from its results to its SVG. Its numbers are left for matplotlib.
fn drawing(folder: &Path) -> Outcome {
    let (images, cars) = (Digits::train()?, Data::cars()?);
    let training = Network::new(1).train(&images).quiet().epochs(8)?;
    let [few, all] = [40, 60_000].map(|size| training.network().sweep("b2[3]").on(&images, size));
    let (ball, walk) = (valleys().ball().from(-2.3).seconds(36)?, valleys().descend().from(-2.3).steps(200)?);
    let short = valleys().descend().from(-0.1).rate(0.1).steps(25)?;
    let glide = banana().descend().from(-1.2, 1).rate(0.001).momentum(0.9).steps(1500)?;
    let fit = cars.min_max().descend().rate(0.1).steps(2000)?;
    let figures: [(&str, &dyn Fn() -> Figure); 15] = [
        ("tangents", &|| valleys().tangents([-2, 1])),
        ("chord", &|| valleys().chord(-1.5, 1.8)),
        ("change in cost", &|| valleys().cost_change(-1.6)),
        ("thresholds", &|| short.thresholds()),
        ("descent", &|| short.plot()),
        ("rates", &|| Curve::new(|θ| θ * θ).descend().from(3).rates([0.25, 1.1]).steps(4).plot()),
        ("ball and descent", &|| compare([&ball, &walk])),
        ("staircase, 40", &|| few.plot()),
        ("staircase, 60000", &|| all.plot()),
        ("contours", &|| glide.contours()),
        ("relief", &|| glide.relief()),
        ("fit", &|| fit.plot()),
        ("residuals", &|| fit.model().residuals(&cars)),
        ("training", &|| training.plot()),
        ("digits", &|| images.plot()),
    ];
    for (name, figure) in figures {
        figure().save_json(folder.join(format!("figure {name}.json")))?;
        time(&format!("figure {name}"), || Ok(vec![figure().svg()?.len() as f64]))?;
    }
    Ok(())
}

fn main() -> Outcome {
    let folder = std::env::args().nth(1).ok_or("give the folder that holds million.csv")?;
    computing(Path::new(&folder), own_adam())?;
    drawing(Path::new(&folder))
}
