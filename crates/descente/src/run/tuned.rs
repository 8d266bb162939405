//! An optimiser with its rate, checked and ready to run.

use super::diagnosis::{Convergence, ConvergenceMonitor};
use super::{State, Trace, descend};
use crate::limits;
use crate::objective::{Cost, Objective};
use crate::optimiser::Optimiser;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Tuned<R = f64> {
    pub optimiser: Arc<dyn Optimiser<R>>,
    /// The rate of the first step.
    pub η: f64,
    /// That of the last step, if it follows a schedule.
    pub last_rate: Option<f64>,
}

impl Tuned {
    /// Takes `steps` steps, or fewer if it converges or cannot go on.
    pub fn run(&self, cost: &Cost, start: State, steps: usize) -> (Trace, Option<Convergence>) {
        self.run_on(&mut cost.clone(), cost, start, steps)
    }

    /// The same, with slopes from an `objective` that estimates `cost`.
    pub fn run_on(
        &self,
        objective: &mut dyn Objective,
        cost: &Cost,
        start: State,
        steps: usize,
    ) -> (Trace, Option<Convergence>) {
        let mut monitor = ConvergenceMonitor::default();
        let mut is_done = |trace: &Trace| monitor.update(cost, trace) || trace.steps() == steps;
        let trace = descend(objective, &*self.optimiser, self.η, start, &mut is_done);
        (trace, monitor.convergence)
    }

    /// The most steps that one request may ask of it on this cost.
    pub fn budget(&self, cost: &Cost) -> usize {
        let about = self.optimiser.about();
        let evaluations = 1 + about.looks + if about.needs_curvature { 4 * cost.variables() } else { 0 };
        cost.budget_in_lots(evaluations).min(limits::TRACE / cost.variables())
    }
}
