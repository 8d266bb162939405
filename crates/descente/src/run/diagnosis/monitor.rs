//! Finds the step at which a run converges, from the steps so far, so that it does not depend on the step limit.

use super::Stop;
use super::arrival::{self, Spot};
use crate::objective::Cost;
use crate::run::Trace;
use crate::vector::{distance, norm};

/// A longer step than this fraction of the distance travelled may be passing through a flat point.
const STEP_TOLERANCE: f64 = 2e-6;

#[derive(Clone)]
pub(crate) struct Convergence {
    pub step: usize,
    pub spot: Spot,
}

#[derive(Default)]
pub(crate) struct ConvergenceMonitor {
    pub convergence: Option<Convergence>,
    max_slope: f64,
    max_distance: f64,
    /// The next step at which to run the full test: if the slope or the step has vanished, and if not. That test is
    /// slow, so both back off geometrically.
    next_likely_test: usize,
    next_routine_test: usize,
}

impl ConvergenceMonitor {
    /// Takes in the last step of `trace`, and tells whether the run has converged.
    pub fn update(&mut self, cost: &Cost, trace: &Trace) -> bool {
        let (t, slope) = (trace.steps(), norm(trace.slope(trace.steps())));
        self.max_slope = self.max_slope.max(slope);
        self.max_distance = self.max_distance.max(distance(trace.position(0), trace.end()));
        let (has_faded, is_stuck) = (slope <= Stop::TOLERANCE * self.max_slope, arrival::is_stuck(trace));
        if !is_stuck && trace.stride(t) > STEP_TOLERANCE * self.max_distance {
            self.convergence = None;
        } else if self.convergence.is_none() {
            // A routine test finds a slope that is lost in its own rounding error, which may be of any size.
            let is_likely = has_faded || is_stuck;
            let (next_test, period) =
                if is_likely { (&mut self.next_likely_test, t / 16) } else { (&mut self.next_routine_test, t / 4) };
            if t >= *next_test {
                *next_test = t + 1 + period;
                self.convergence =
                    arrival::of_descent(cost, trace, has_faded).map(|spot| Convergence { step: t, spot });
            }
        }
        self.convergence.is_some()
    }
}
