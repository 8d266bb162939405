//! Verdicts on a descent whose slopes come from batches. It turns back all the time, which is not bouncing.

use crate::objective::Cost;
use crate::objective::regression::Loss;
use crate::run::{Method, Run, Trace};
use crate::vector::along;
use std::ops::RangeInclusive;

/// Fewer steps than this cannot tell noise from a trend.
const FEWEST_STEPS: usize = 16;

/// Whether the costs grow as only an unstable rule on least squares makes them.
pub(super) fn runs_away(run: &Run) -> bool {
    let (trace, costs) = (&run.trace, run.trace.costs());
    let highest = |share: usize| costs[..=trace.steps() / share].iter().copied().fold(0.0, f64::max);
    // One long step of another rule, such as Adam's first, is no sign of instability.
    let is_sustained = || match &run.method {
        Method::Descent(rule) if rule.optimiser.about().is_linear => true,
        _ => {
            trace.steps() >= FEWEST_STEPS
                || (trace.steps() > 1 && costs.windows(2).all(|pair| pair[1] > 30.0 * pair[0]))
        }
    };
    run.cost.examples().is_some_and(|examples| examples.loss == Loss::Squares)
        && highest(1) > (1e3 * highest(10)).max(30.0 * highest(2))
        && is_sustained()
}

/// Whether the second half of a run no longer gains, and circles the minimum: its mean position is then much
/// nearer to it than its points are.
pub(super) fn is_on_the_floor(cost: &Cost, trace: &Trace) -> Option<bool> {
    let last = Some(trace.steps()).filter(|&steps| steps >= FEWEST_STEPS)?;
    let (_, least) = cost.examples()?.best()?;
    let mean_excess = |steps: RangeInclusive<usize>| {
        let samples = steps.step_by(last.div_ceil(cost.glance().min(2_000)));
        samples.clone().map(|t| cost.at(trace.position(t)) - least).sum::<f64>() / samples.count() as f64
    };
    let (earlier, later) = (mean_excess(last / 2..=3 * last / 4), mean_excess(3 * last / 4..=last));
    let share = 1.0 / (last - last / 2 + 1) as f64;
    let centre = (last / 2..=last).fold(vec![0.0; cost.variables()], |sum, t| along(&sum, trace.position(t), share));
    Some((earlier / 4.0..4.0 * earlier).contains(&later) && cost.at(&centre) - least < 0.25 * (earlier + later))
}
