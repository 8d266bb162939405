//! The one loop, for a curve, a surface, a regression and the network.

use super::Trace;
use crate::objective::{Objective, Obstacle, Real};
use crate::optimiser::{Optimiser, Step};
use crate::simd::vectorised;
use aligned_vec::AVec;

/// All that a descent carries from one step to the next.
#[derive(Clone)]
pub struct State<R = f64> {
    pub(crate) t: usize,
    pub(crate) θ: AVec<R>,
    pub(crate) memory: AVec<R>,
}

impl<R: Real> State<R> {
    /// Step 0 of `optimiser`, at θ.
    pub fn start(θ: &[R], optimiser: &dyn Optimiser<R>) -> Self {
        let memory = AVec::from_iter(0, std::iter::repeat_n(R::default(), optimiser.about().memory * θ.len()));
        Self { t: 0, θ: AVec::from_slice(0, θ), memory }
    }
}

/// Measures the slope, records the point, proposes the next one, and starts again until `is_done`.
///
/// A point is recorded only once it has been measured, so the last sound one always survives.
///
/// ```
/// use descente::objective::Cost;
/// use descente::optimiser::Plain;
/// use descente::run::{State, descend};
///
/// let mut cost = Cost::new(3, |θ| θ(0) * θ(0) + 2.0 * θ(1) * θ(1) + θ(2));
/// let start = State::start(&[4.0, 4.0, 4.0], &Plain);
/// let trace = descend(&mut cost, &Plain, 0.25, start, &mut |trace| trace.steps() == 2);
/// assert_eq!(trace.end(), [1.0, 0.0, 3.5]);
/// ```
pub fn descend<R: Real>(
    objective: &mut dyn Objective<R>,
    optimiser: &dyn Optimiser<R>,
    η: R,
    start: State<R>,
    is_done: &mut dyn FnMut(&Trace<R>) -> bool,
) -> Trace<R> {
    let (mut slope, may_fail) = (start.θ.clone(), !optimiser.about().is_linear);
    let mut trace = Trace::new(start);
    loop {
        objective.next_batch();
        let cost = match objective.measure(&trace.next.θ, &mut slope) {
            Ok(cost) => cost,
            Err(obstacle) => {
                if let Obstacle::Corner(cost) = obstacle {
                    trace.advance(cost, &slope);
                }
                return Trace { obstacle: Some(obstacle), ..trace };
            }
        };
        trace.advance(cost, &slope);
        let State { t, θ: next, memory } = &mut trace.next;
        *t += 1;
        optimiser.step(Step { t: *t, θ: &trace.end, cost, slope: &slope, η, memory, objective }, next);
        if t.is_multiple_of(64) {
            forget_traces(memory);
        }
        if is_done(&trace) {
            return trace;
        }
        if may_fail && has_nan(&trace.next.θ) {
            return Trace { obstacle: Some(Obstacle::NoStep), ..trace };
        }
    }
}

/// Where the slope stays zero, a memory fades for ever, down into floats that are slow to work with.
fn forget_traces<R: Real>(memory: &mut [R]) {
    for value in memory {
        *value = if -R::NEGLIGIBLE < *value && *value < R::NEGLIGIBLE { R::default() } else { *value };
    }
}

fn has_nan<R: Real>(θ: &[R]) -> bool {
    vectorised!(θ.iter().fold(false, |found, θ| found | θ.partial_cmp(θ).is_none()))
}
