//! Reading a finished trace: where the run ended, on what ground, and where it was heading.
//!
//! A slope counts only where it is larger than its own rounding error, and a distance only beside
//! another distance, so a verdict does not depend on the origin or on the units.

mod arrival;
mod monitor;
mod nature;
mod noise;
mod outlook;
mod slopes;
mod stability;
mod vast;

pub(crate) use arrival::{Spot, settle};
pub(crate) use monitor::{Convergence, ConvergenceMonitor};
pub use nature::Nature;
pub(crate) use outlook::{Outlook, falls_for_ever};

use super::{Method, Run, Trace};
use crate::objective::{Cost, Obstacle};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has reached a point of zero slope. That alone does not make it a minimum.
    Converged(Nature),
    /// The steps (or the ball's seconds) ran out on the way.
    OutOfSteps,
    /// It goes back and forth, with no sign of settling.
    Bouncing,
    /// θ no longer moves although its slope is not zero, as under a rule that clips θ.
    FixedPoint,
    /// It circles the minimum, and comes no nearer because its slopes come from batches.
    NoiseFloor,
    /// It moves ever further away.
    Diverged,
    /// The next step lands where the cost is undefined.
    LeftDomain,
    /// The next step lands where the numbers are too large to work the cost out.
    Overflow,
    /// It stands on a point without a slope, so the rule cannot go on.
    Corner,
    /// The rule gives NaN: it divides 0 by 0, say, or it is Newton's and the cost has no curvature.
    NoStep,
    /// The ball has all but stopped, at a point of zero slope.
    AtRest(Nature),
}

impl Stop {
    /// The share of its steepest slope under which a descent may be said to have converged.
    pub const TOLERANCE: f64 = 1e-8;
}

#[derive(Clone)]
pub(crate) struct Diagnosis {
    pub stop: Stop,
    /// The point of zero slope that the run has reached.
    pub spot: Option<Spot>,
    /// What more steps would do, if the steps ran out and that can be told.
    pub outlook: Option<Outlook>,
}

impl From<Stop> for Diagnosis {
    fn from(stop: Stop) -> Self {
        Self { stop, spot: None, outlook: None }
    }
}

impl Diagnosis {
    pub fn of(run: &Run) -> Self {
        let (cost, trace) = (&run.cost, &run.trace);
        match &run.method {
            Method::Ball { speeds, .. } => Self::of_ball(cost, trace, *speeds),
            _ if let Some(diagnosis) = Self::without_forecast(run) => diagnosis,
            Method::Descent(rule) if run.batch.is_none() => outlook::foresee(cost, rule, trace),
            Method::Descent(_) if noise::is_on_the_floor(cost, trace) == Some(true) => Stop::NoiseFloor.into(),
            Method::Descent(_) | Method::Path => Stop::OutOfSteps.into(),
        }
    }

    /// The verdict that the recorded steps of a descent or a path settle on their own.
    pub fn without_forecast(run: &Run) -> Option<Self> {
        let stop = if noise::runs_away(run) { Some(Stop::Diverged) } else { blocked(&run.trace) };
        let spot = || run.convergence.as_ref().map(|convergence| convergence.spot.clone());
        stop.map(Self::from)
            .or_else(|| spot().map(|spot| Self { stop: Stop::Converged(spot.nature), spot: Some(spot), outlook: None }))
    }

    /// `speeds` are the ball's last speed and its greatest.
    fn of_ball(cost: &Cost, trace: &Trace, speeds: [f64; 2]) -> Self {
        if let Some(stop) = blocked(trace) {
            return stop.into();
        }
        match arrival::of_ball(cost, trace, speeds) {
            Some(spot) => Self { stop: Stop::AtRest(spot.nature), spot: Some(spot), outlook: None },
            None => Stop::OutOfSteps.into(),
        }
    }
}

/// The verdict on a run that met an obstacle.
fn blocked(trace: &Trace) -> Option<Stop> {
    let last = trace.steps();
    let was_swelling = || {
        last > 0
            && trace.stride(last) > trace.stride(last - 1)
            && trace.costs()[last].abs() > trace.costs()[last - 1].abs()
    };
    Some(match trace.obstacle()? {
        Obstacle::Corner(_) => Stop::Corner,
        Obstacle::NoStep => Stop::NoStep,
        Obstacle::Undefined => Stop::LeftDomain,
        Obstacle::Overflow if !was_swelling() => Stop::Overflow,
        Obstacle::Overflow | Obstacle::TooFar => Stop::Diverged,
    })
}
