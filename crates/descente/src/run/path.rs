//! A path that a student's own loop has worked out, read as any other run.

use super::diagnosis::ConvergenceMonitor;
use super::{Method, Run, State, Trajectory, descend};
use crate::input::{self, Coordinates};
use crate::objective::regression::{Data, Dataset};
use crate::objective::{Cost, Curve, Landscape, Surface, Terrain};
use crate::optimiser::Replay;
use crate::text::language::tr;
use crate::{Result, limits};

macro_rules! paths {
    ($($(#[$doc:meta])* $name:ident: $landscape:ty;)*) => {$(
        impl $landscape {
            $(#[$doc])*
            pub fn $name(&self, points: impl IntoIterator<Item: Coordinates>) -> Result<Trajectory<Self>> {
                Ok(Trajectory::new(self, follow(self, &mut points.into_iter().map(|point| point.coordinates()))?))
            }
        }
    )*};
}
paths! {
    /// The run through the values of θ that your own loop gave: `bowl.trace([5.0, 3.5, 2.75])?.plot()`.
    trace: Curve;
    /// The run through the points that your own loop gave: `valley.trace([(-4.0, 1.0), (-3.0, 0.5)])?.plot()`.
    trace: Surface;
    /// The run through the pairs (θ₀, θ₁) that your own loop gave: `cars.trace([(0, 0), (600, 0)])?.plot()`.
    trace: Data;
    /// The run through the points that your own loop gave: `terrain.trace([[1, 2, 3], [0, 1, 1]])?.plot()`.
    trace: Terrain;
    /// The run through the parameters that your own loop gave: `penguins.trace([[0, 0, 0], [900, 80, 0]])?.plot()`.
    trace: Dataset;
}

fn follow(landscape: &dyn Landscape, points: &mut dyn Iterator<Item = Vec<f64>>) -> Result<Run> {
    let (cost, mut path) = (landscape.to_cost(), Vec::new());
    cost.verify()?;
    // On a regression, the verdict can then tell that the costs run away.
    let cost = landscape.examples().filter(|_| cost.examples().is_none()).map_or(cost, Cost::mean_over);
    let size = cost.variables();
    let most = cost.budget().min(limits::TRACE / size) + 1;
    for point in points.take(most + 1) {
        input::dimensions(point.len(), size)?;
        path.extend(point);
    }
    let steps = input::length(&tr!("points", "points"), (path.len() / size) as f64, most)? - 1;
    cost.at_chosen(&path[..size], &landscape.names())?;
    let start = State::start(&path[..size], &Replay(Vec::new()));
    let mut monitor = ConvergenceMonitor::default();
    let trace = descend(&mut cost.clone(), &Replay(path), 0.0, start, &mut |trace| {
        monitor.update(&cost, trace);
        trace.steps() == steps
    });
    Ok(Run { convergence: monitor.convergence, ..Run::new(cost, Method::Path, trace) })
}
