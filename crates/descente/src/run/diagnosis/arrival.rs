//! Whether a run has reached a point of zero slope. A small slope is only a reason to look for one.

use super::nature::judge;
use super::{Nature, Stop, vast};
use crate::objective::{Cost, Survey};
use crate::run::Trace;
use crate::vector::{along, distance, norm};

/// How near a run must be, as a share of its way there: where the cost is curved, and where it is
/// as flat as θ⁴, which no descent gets very near.
const NEAR: f64 = 1e-6;
const FAIRLY_NEAR: f64 = 1e-2;

/// A point of zero slope.
#[derive(Clone)]
pub(crate) struct Spot {
    pub place: Vec<f64>,
    /// How well rounding lets each coordinate be known.
    pub blur: Vec<f64>,
    pub nature: Nature,
    /// Whether the Hessian describes the ground around it.
    pub is_sharp: bool,
}

impl Spot {
    /// The point of zero slope within `reach` of θ, if Newton's method leads to one.
    pub fn near(cost: &Cost, θ: &[f64], reach: f64) -> Option<Self> {
        settle(cost, θ, reach).map(|centre| judge(cost, centre))
    }

    /// Whether `θ` is within `share` of the way that a run came, along every variable. A long way
    /// does not excuse missing the first digits.
    fn holds(&self, θ: &[f64], trace: &Trace, share: f64) -> bool {
        (0..θ.len()).all(|i| {
            let way = trace.positions().map(|position| (position[i] - self.place[i]).abs()).fold(0.0, f64::max);
            (θ[i] - self.place[i]).abs() <= share * way.min(self.place[i].abs().max(1.0)) + 2.0 * self.blur[i]
        })
    }
}

/// Newton's method, one of the Hessian's directions at a time, until only rounding is left of the slope.
pub(crate) fn settle(cost: &Cost, θ: &[f64], reach: f64) -> Option<Survey> {
    let mut here = cost.survey(θ)?;
    for _ in 0..cost.budget().min(2_000) {
        let Some(axis) = here.axes().into_iter().find(|axis| !here.is_level(&axis.direction)) else {
            return Some(here);
        };
        let next = along(&here.θ, &axis.direction, -here.slope(&axis.direction) / axis.curvature);
        here = cost.survey(Some(&next).filter(|next| distance(next, θ) <= reach)?)?;
    }
    None
}

/// How far from the end of a run its point of zero slope is looked for.
fn reach(trace: &Trace) -> f64 {
    let way = trace.positions().map(|position| distance(position, trace.end())).fold(0.0, f64::max);
    2.0 * FAIRLY_NEAR * way + 1e-12 * norm(trace.end())
}

/// Whether the last slope is nothing beside the steepest that the run has met.
pub(super) fn has_faded(trace: &Trace) -> bool {
    let steepest = (0..=trace.steps()).map(|t| norm(trace.slope(t))).fold(0.0, f64::max);
    norm(trace.slope(trace.steps())) <= Stop::TOLERANCE * steepest
}

/// Whether the next step is lost in the rounding of θ.
pub(super) fn is_stuck(trace: &Trace) -> bool {
    trace.stride(trace.steps()) <= 16.0 * f64::EPSILON * norm(trace.end())
}

/// The point that a descent has converged to, if it has. `has_faded` is what [`has_faded`] gives on this trace.
pub(super) fn of_descent(cost: &Cost, trace: &Trace, has_faded: bool) -> Option<Spot> {
    let last = trace.steps();
    let is_held = |spot: &Spot, share: f64| {
        // A run with inertia may only be passing through.
        spot.holds(trace.end(), trace, share) && spot.holds(trace.position(last + 1), trace, share)
    };
    if cost.is_vast() {
        let is_worth_a_look = has_faded || (is_stuck(trace) && cost.examples().is_some());
        return is_worth_a_look.then(|| vast::spot_near(cost, trace.end()))?.filter(|spot| is_held(spot, NEAR));
    }
    let here = cost.survey(trace.end())?;
    if !(has_faded || is_stuck(trace) || here.axes().iter().all(|axis| here.is_level(&axis.direction))) {
        return None;
    }
    // A slope lost in rounding may be any size, so it passes for zero only if steeper ones surround it.
    let is_credible = |spot: &Spot| has_faded || !matches!(spot.nature, Nature::Plateau | Nature::Unknown);
    let spot = Spot::near(cost, trace.end(), reach(trace)).filter(is_credible)?;
    let share = if spot.is_sharp && trace.stride(last) > 0.0 { NEAR } else { FAIRLY_NEAR };
    is_held(&spot, share).then_some(spot)
}

/// The point where a ball has come to rest, if it has.
pub(super) fn of_ball(cost: &Cost, trace: &Trace, [speed, top_speed]: [f64; 2]) -> Option<Spot> {
    let spot = Spot::near(cost, trace.end(), reach(trace))?;
    // Wherever the cost falls on some side, a slow ball may be about to go on.
    let share =
        if matches!(spot.nature, Nature::Hollow | Nature::Floor | Nature::Plateau) { FAIRLY_NEAR } else { NEAR };
    let way = distance(trace.position(0), trace.end()).max(f64::MIN_POSITIVE);
    let is_slow = speed <= share * top_speed * (norm(&spot.place).max(1.0) / way).min(1.0);
    (is_slow && spot.holds(trace.end(), trace, share)).then_some(spot)
}
