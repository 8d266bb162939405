//! Where a descent that ran out of steps was heading. It is first run on, unrecorded; what that
//! leaves open is told from the shape of the cost, or not at all.

use super::arrival::{self, Spot};
use super::stability::{NOTICEABLE, Quadratic, push};
use super::{Diagnosis, Nature, Stop, blocked, vast};
use crate::limits::{LOOK_AHEAD, MAGNITUDE};
use crate::objective::Cost;
use crate::run::{Trace, Tuned};
use crate::vector::{along, cosine, difference, distance, norm, scaled};

/// The longest cycle that is looked for.
const CYCLE: usize = 48;

/// What more steps would do.
#[derive(Clone)]
pub(crate) enum Outlook {
    Converges,
    /// It converges too, but not within the steps that were tried.
    ConvergesSlowly(Spot),
    Diverges,
    Bounces,
    /// The slope ahead fades without ever turning.
    Tail,
    /// It is already far out on such a tail, whichever way it faces.
    Stranded,
}

pub(super) fn foresee(cost: &Cost, rule: &Tuned, trace: &Trace) -> Diagnosis {
    let (future, convergence) =
        rule.run(cost, trace.next.clone(), LOOK_AHEAD.min(rule.budget(cost) / if cost.is_vast() { 50 } else { 1 }));
    let outlook = match blocked(&future) {
        Some(Stop::Diverged) => Some(Outlook::Diverges),
        Some(_) => None,
        None => match convergence.map(|convergence| convergence.spot) {
            Some(spot) if spot.nature == Nature::Tail => Some(Outlook::Tail),
            Some(_) => Some(Outlook::Converges),
            None if !rule.optimiser.about().is_linear && is_diverging(cost, trace, &future) => Some(Outlook::Diverges),
            None => beyond(cost, rule, &future),
        },
    };
    let outlook = match outlook {
        None | Some(Outlook::Tail) if is_stranded(cost, trace) => Some(Outlook::Stranded),
        outlook => outlook,
    };
    // A forecast becomes a verdict once the recorded steps show it too.
    let last = trace.steps();
    let is_speeding_up = || {
        let ahead = (0..future.costs().len()).map(|t| future.stride(t));
        last > 0 && ahead.chain([trace.stride(last)]).all(|stride| stride >= (1.0 - 1e-6) * trace.stride(last - 1))
    };
    match outlook {
        Some(Outlook::Diverges) if is_speeding_up() => Stop::Diverged.into(),
        Some(Outlook::Bounces) if trace.has_just_turned() => Stop::Bouncing.into(),
        None if is_at_fixed_point(rule, trace, &future) => Stop::FixedPoint.into(),
        outlook => Diagnosis { outlook, ..Stop::OutOfSteps.into() },
    }
}

/// Whether a rule whose stability cannot be worked out is seen to diverge: its steps keep growing as the cost rises, or
/// it keeps its pace down a slope that never ends.
fn is_diverging(cost: &Cost, trace: &Trace, future: &Trace) -> bool {
    let end = future.steps();
    let (earlier, later) = (future.max_stride(end / 2..3 * end / 4), future.max_stride(3 * end / 4..end));
    if future.costs()[end] > trace.costs()[0] {
        return later > 1.01 * earlier && later > 1e3 * trace.max_stride(0..trace.steps() / 10 + 1);
    }
    let step = difference(future.position(end + 1), future.end());
    !cost.is_vast()
        && later > 0.9 * earlier
        && cosine(&step, future.slope(end)) < -0.99
        && falls_for_ever(cost, future.end())
}

/// Whether no further step moves θ, to within the tolerance of a convergence.
fn is_at_fixed_point(rule: &Tuned, trace: &Trace, future: &Trace) -> bool {
    let travelled = distance(trace.position(0), trace.end());
    // A linear rule that has never moved has too small a rate.
    (travelled > 0.0 || !rule.optimiser.about().is_linear)
        && future.obstacle().is_none()
        && future.positions().all(|position| distance(position, trace.end()) <= Stop::TOLERANCE * travelled)
}

fn is_stranded(cost: &Cost, trace: &Trace) -> bool {
    let slope = trace.slope(trace.steps());
    let fades = |way: f64| matches!(ahead(cost, trace.end(), &scaled(slope, way)), Some(Outlook::Tail));
    !cost.is_vast() && arrival::has_faded(trace) && (fades(-1.0) || fades(1.0))
}

/// What follows a `future` that has neither converged nor blown up.
fn beyond(cost: &Cost, rule: &Tuned, future: &Trace) -> Option<Outlook> {
    let end = future.steps();
    let late = end / 2 + 1..end;
    let middle = late.start.midpoint(end);
    let (earlier, later) = (future.max_stride(late.start..middle), future.max_stride(middle..end));
    // Swings of a few units in the last place are rounding, not bouncing.
    let swings = late.clone().filter(|&t| future.turns_back(t)).count() * CYCLE >= late.len()
        && later > 1e-12 * norm(future.end());
    let is_linear = rule.optimiser.about().is_linear;
    if is_linear
        && !cost.is_vast()
        && !swings
        && let Some(outlook) = straight_on(cost, rule, future)
    {
        return Some(outlook);
    }
    let repeats = |period: usize| {
        (late.start + period..=end).all(|t| {
            distance(future.position(t), future.position(late.start + (t - late.start) % period)) <= 1e-11 * later
        })
    };
    if swings && (2..=CYCLE.min(late.len() / 2)).any(repeats) {
        return Some(Outlook::Bounces);
    }
    let keeps_swinging = swings && (0.9 * earlier..1.1 * earlier).contains(&later);
    if !is_linear || cost.is_vast() {
        let bounces = (swings && (later - earlier).abs() <= 1e-4 * later).then_some(Outlook::Bounces);
        return is_linear.then(|| vast::outlook(cost, rule)).flatten().or(bounces);
    }

    // A run that swings may yet settle in the lowest hollow that it visits.
    let lowest = late.clone().min_by(|&a, &b| future.costs()[a].total_cmp(&future.costs()[b]))?;
    let (from, reach) = if swings { (lowest, CYCLE as f64 * later) } else { (end, MAGNITUDE) };
    let Some(spot) = Spot::near(cost, future.position(from), reach) else {
        return keeps_swinging.then_some(Outlook::Bounces);
    };
    let centre = cost.survey(&spot.place).filter(|_| spot.is_sharp)?;
    let ground = Quadratic::around(&centre);
    let misses = late.map(|t| ground.miss(&difference(future.position(t), &spot.place), future.slope(t)));
    let [miss, size] = misses.fold([0.0; 2], |most, next| [next[0].max(most[0]), next[1].max(most[1])]);
    let (miss, model) = (
        miss / size,
        if matches!(spot.nature, Nature::Floor | Nature::Ridge) { Quadratic::across(&centre) } else { ground.clone() },
    );

    let growth = model.growth(rule, 1.0);
    if growth < -NOTICEABLE {
        let is_sure = miss < 0.05
            && [1.0 - 2.0 * miss, 1.0 + 2.0 * miss].into_iter().all(|stiffer| model.growth(rule, stiffer) < 0.0);
        is_sure.then_some(Outlook::ConvergesSlowly(spot))
    } else if growth <= NOTICEABLE {
        (keeps_swinging && miss < 1e-11).then_some(Outlook::Bounces)
    } else if later > earlier && stays_quadratic(cost, &ground, &spot.place, future.end()) {
        Some(Outlook::Diverges)
    } else {
        keeps_swinging.then_some(Outlook::Bounces)
    }
}

/// Whether `ground` holds however far one goes from `centre`, towards θ or away from it.
fn stays_quadratic(cost: &Cost, ground: &Quadratic, centre: &[f64], θ: &[f64]) -> bool {
    (10..100).all(|doublings| {
        let offset = scaled(&difference(θ, centre), (-2_f64).powi(doublings));
        cost.survey(&along(centre, &offset, 1.0)).is_some_and(|there| {
            let [miss, size] = ground.miss(&offset, &there.gradient);
            miss <= 1e-3 * size && !there.is_faded
        })
    })
}

/// The outlook of a run that nothing ahead would turn or stop.
fn straight_on(cost: &Cost, rule: &Tuned, future: &Trace) -> Option<Outlook> {
    let end = future.steps();
    let (heading, stride) = (push(rule, future.slope(end)), difference(future.position(end + 1), future.end()));
    if cosine(&heading, &stride) < 0.99 {
        return None;
    }
    ahead(cost, future.end(), &heading)
}

/// Whether the cost falls without end from θ, straight down its slope.
pub(crate) fn falls_for_ever(cost: &Cost, θ: &[f64]) -> bool {
    cost.survey(θ).is_some_and(|here| matches!(ahead(cost, θ, &scaled(&here.gradient, -1.0)), Some(Outlook::Diverges)))
}

/// Looks along a ray, ever further. The slope must keep its direction, and only grow or only fade:
/// any other change may hide a hollow between two looks.
fn ahead(cost: &Cost, θ: &[f64], heading: &[f64]) -> Option<Outlook> {
    let (start, direction) = (cost.survey(θ)?, scaled(heading, norm(heading).recip()));
    let first = start.slope(&direction);
    let distances =
        std::iter::successors(Some(start.grain(&direction).max(1e-3 * norm(heading))), |distance| Some(1.5 * distance));
    let (mut previous, mut has_grown, mut has_shrunk, mut hides_a_term) = (1.0, false, false, false);
    for (looks, distance) in distances.take_while(|&distance| distance < MAGNITUDE).enumerate() {
        let there = along(θ, &direction, distance);
        let Some(ground) = cost.survey(&there) else {
            // Past an overflow, all is as it was just before.
            let cost = cost.along(&there, |i| direction[i]);
            if has_grown && !cost.is_undefined() && !(cost.value + cost.slope).is_finite() {
                break;
            } else {
                return None;
            }
        };
        let (share, doubt) =
            (ground.slope(&direction) / first, 1e-9 * previous + ground.doubt(&direction) / first.abs());
        has_grown |= share > previous + doubt;
        has_shrunk |= share < previous - doubt;
        hides_a_term |= ground.is_faded;
        let is_aligned = ground.is_level(&direction) || first.signum() * cosine(&ground.gradient, &direction) > 0.99;
        let meets_a_plateau = share == 0.0 && previous > 1e-3 && !ground.is_faded;
        if !is_aligned || meets_a_plateau || (has_grown && has_shrunk) || looks > cost.budget() {
            return None;
        }
        previous = share;
    }
    if previous < 1e-6 && has_shrunk {
        Some(Outlook::Tail)
    } else {
        (!start.is_level(&direction) && previous >= 1e-6 && !hides_a_term).then_some(Outlook::Diverges)
    }
}
