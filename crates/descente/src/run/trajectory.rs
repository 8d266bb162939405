//! A finished descent or ball, as a cell reads it.

use super::diagnosis::Convergence;
use super::{Diagnosis, Stop, Trace, Tuned};
use crate::input::Column;
use crate::objective::regression::{Data, Dataset};
use crate::objective::{Cost, Curve, Surface, Terrain};
use crate::text::error::bail;
use crate::text::notation::count;
use crate::threads::in_parallel;
use crate::{Result, limits};
use rayon::prelude::*;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// Every step of a run, from step 0, and why it stopped.
///
/// In a notebook it shows as a table, and `.plot()` draws it.
#[derive(Clone)]
pub struct Trajectory<L> {
    pub(crate) landscape: L,
    pub(crate) run: Run,
    /// What figures call it, in place of its settings.
    pub(crate) name: Option<String>,
    /// The variables that its maps show, if they were chosen.
    pub(crate) axes: Option<[usize; 2]>,
}

/// What all trajectories share, whatever they descend on.
#[derive(Clone)]
pub struct Run {
    pub(crate) cost: Cost,
    pub(crate) method: Method,
    /// Never empty.
    pub(crate) trace: Arc<Trace>,
    /// How many rows each slope was measured on, if not on all. The trace then holds the batches' costs.
    pub(crate) batch: Option<usize>,
    pub(crate) convergence: Option<Convergence>,
    /// Made when first asked for, as are the sampled costs.
    pub(super) diagnosis: Arc<OnceLock<Diagnosis>>,
    pub(super) sampled_costs: Arc<OnceLock<Vec<(f64, f64)>>>,
}

#[derive(Clone)]
pub(crate) enum Method {
    Descent(Tuned),
    /// Its points were handed in.
    Path,
    /// With the seconds between two steps, and the last and the greatest speed.
    Ball {
        friction: f64,
        interval: f64,
        speeds: [f64; 2],
    },
}

impl<L: Clone> Trajectory<L> {
    pub(super) fn new(landscape: &L, run: Run) -> Self {
        Self { landscape: landscape.clone(), run, name: None, axes: None }
    }

    /// The same run, under a name of your choice on figures: `walk.named("slow").plot()`.
    pub fn named(&self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self.clone() }
    }
}

impl<L> Deref for Trajectory<L> {
    type Target = Run;
    fn deref(&self) -> &Run {
        &self.run
    }
}

impl Run {
    pub(super) fn new(cost: Cost, method: Method, trace: Trace) -> Self {
        Self {
            cost,
            method,
            trace: Arc::new(trace),
            batch: None,
            diagnosis: Arc::default(),
            convergence: None,
            sampled_costs: Arc::default(),
        }
    }

    pub(crate) fn diagnosis(&self) -> &Diagnosis {
        self.diagnosis.get_or_init(|| Diagnosis::of(self))
    }

    /// Why the run ended: `walk.stop()`.
    pub fn stop(&self) -> Stop {
        self.diagnosis().stop
    }

    /// How many steps were taken: `walk.steps_taken()`.
    pub fn steps_taken(&self) -> usize {
        self.trace.steps()
    }

    /// The cost at each step. With batches, each takes a pass over all the rows.
    pub(crate) fn compute_costs(&self) -> Result<Vec<f64>> {
        if self.batch.is_none() {
            return Ok(self.trace.costs().to_vec());
        }
        let limit = limits::COST_PASSES * self.cost.budget();
        if self.steps_taken() > limit {
            let limit = count(limit);
            bail!(
                "Sur autant de lignes, .costs() est limité à {limit} pas : .sampled_costs() donne le coût à intervalles réguliers.",
                "On this many rows, .costs() is limited to {limit} steps: .sampled_costs() gives the cost at regular intervals."
            );
        }
        Ok(in_parallel(|| (0..=self.steps_taken()).into_par_iter().map(|t| self.cost_at(t)).collect()))
    }

    /// Pairs (step, cost), at every step unless that takes long, as with batches on many rows: `walk.sampled_costs()`.
    ///
    /// The steps are evenly spaced, and the last one is always there.
    pub fn sampled_costs(&self) -> Vec<(f64, f64)> {
        self.cached_costs().to_vec()
    }

    pub(crate) fn cached_costs(&self) -> &[(f64, f64)] {
        let last = self.steps_taken();
        let stride = if self.batch.is_some() { last.div_ceil(self.cost.glance()).max(1) } else { 1 };
        let steps = (0..last).step_by(stride).chain([last]);
        self.sampled_costs.get_or_init(|| steps.map(|t| (t as f64, self.cost_at(t))).collect())
    }

    /// The cost at the last step: `walk.final_cost()`.
    pub fn final_cost(&self) -> f64 {
        self.cost_at(self.steps_taken())
    }

    pub(crate) fn cost_at(&self, t: usize) -> f64 {
        if self.batch.is_some() { self.cost.at(self.trace.position(t)) } else { self.trace.costs()[t] }
    }

    /// Whether it ran away, or would have with more steps.
    pub(crate) fn blows_up(&self) -> bool {
        matches!(self.stop(), Stop::Diverged | Stop::Overflow)
            || matches!(self.diagnosis().outlook, Some(super::Outlook::Diverges))
    }

    pub(crate) fn is_ball(&self) -> bool {
        matches!(self.method, Method::Ball { .. })
    }

    /// The step number, or the ball's time in seconds.
    pub(crate) fn time(&self, index: usize) -> f64 {
        match self.method {
            Method::Descent(_) | Method::Path => index as f64,
            Method::Ball { interval, .. } => index as f64 * interval,
        }
    }
}

impl Trajectory<Curve> {
    /// θ at each step, θ₀ first: `walk.positions()`.
    pub fn positions(&self) -> Vec<f64> {
        self.trace.positions().map(|θ| θ[0]).collect()
    }

    /// The last θ: `walk.end()`.
    pub fn end(&self) -> f64 {
        self.trace.end()[0]
    }
}

macro_rules! two_variables {
    ($($landscape:ty),*) => {$(
        impl Trajectory<$landscape> {
            /// Both parameters at each step, the start first: `fit.positions()`.
            pub fn positions(&self) -> Vec<(f64, f64)> {
                self.trace.positions().map(|θ| (θ[0], θ[1])).collect()
            }

            /// The last pair of parameters: `fit.end()`.
            pub fn end(&self) -> (f64, f64) {
                (self.trace.end()[0], self.trace.end()[1])
            }
        }
    )*};
}
two_variables!(Surface, Data);

macro_rules! many_variables {
    ($($landscape:ty),*) => {$(
        impl Trajectory<$landscape> {
            /// All the parameters at each step, the start first: `hike.positions()`.
            pub fn positions(&self) -> Vec<Vec<f64>> {
                self.trace.positions().map(<[f64]>::to_vec).collect()
            }

            /// The last value of each parameter: `hike.end()`.
            pub fn end(&self) -> Vec<f64> {
                self.trace.end().to_vec()
            }

            /// The same run, mapped along two variables given by name or by number: `hike.along(1, 3)?.contours()`.
            ///
            /// The other variables are held where the run ends.
            pub fn along(&self, first: impl Into<Column>, second: impl Into<Column>) -> Result<Self> {
                Ok(Self { axes: Some(self.landscape.axes([first.into(), second.into()])?), ..self.clone() })
            }
        }
    )*};
}
many_variables!(Terrain, Dataset);
