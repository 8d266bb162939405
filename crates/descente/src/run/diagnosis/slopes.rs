//! What the ground does on leaving a point of zero slope in one direction.

use crate::objective::{Axis, Cost, Survey};
use crate::vector::{along, norm};

/// A slope is believed once it is this many times its doubt.
const CLEAR: f64 = 4.0;
/// When the distance doubles, a power of θ grows by less than this. A slope that grows by more has
/// come out of nothing, at the edge of level ground.
const LEAP: f64 = 2e6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Rises,
    Falls,
    Level,
    /// The cost is undefined there.
    Unknown,
}

/// Goes out from `centre`, twice as far each time, to the first slope that rounding cannot explain,
/// and returns it with its distance. All the way it keeps to the bottom, or the top, of each of
/// `walls`, so that it follows a valley that bends.
pub(super) fn side(cost: &Cost, centre: &Survey, direction: &[f64], walls: &[Axis]) -> (Side, f64) {
    let (mut distance, furthest) = (centre.grain(direction), 1e6 * norm(&centre.θ).max(1.0));
    let (mut bound, mut seen) = (f64::INFINITY, None);
    while distance < furthest {
        distance *= 2.0;
        let θ = along(&centre.θ, direction, distance);
        let Some(here) = between_walls(cost, &θ, walls) else {
            if cost.still(&θ).is_undefined() {
                return (Side::Unknown, 0.0);
            }
            // Where the valley turns away, it has been level for as long as it could be followed.
            if walls.is_empty() { continue } else { break }
        };
        let doubt =
            here.doubt(direction) + walls.iter().map(|wall| here.doubt_across(direction, &wall.direction)).sum::<f64>();
        let (slope, least) = (here.slope(direction), (CLEAR * doubt).max(2.0 * centre.slope(direction).abs()));
        if slope.abs() > least.max(LEAP * bound) {
            break;
        }
        let found = (slope.abs() > least).then_some(if slope > 0.0 { Side::Rises } else { Side::Falls });
        if let Some(side) = found.filter(|_| found == seen) {
            return (side, distance);
        }
        (bound, seen) = (slope.abs().max(least), found);
    }
    (Side::Level, 0.0)
}

/// The ground near θ where the slope up each wall is zero, if the walls are as steep there.
fn between_walls(cost: &Cost, θ: &[f64], walls: &[Axis]) -> Option<Survey> {
    let mut here = cost.survey(θ)?;
    for _ in 0..8 * (walls.len() + 1) {
        if !walls.iter().all(|wall| is_as_curved(&here, wall)) {
            return None;
        }
        let Some(Axis { direction, .. }) = walls.iter().find(|wall| !here.is_level(&wall.direction)) else {
            return Some(here);
        };
        here = cost.survey(&along(&here.θ, direction, -here.slope(direction) / here.curvature(direction)))?;
    }
    None
}

/// Whether the curvature along `axis` is still about what it was.
pub(super) fn is_as_curved(here: &Survey, axis: &Axis) -> bool {
    (0.6..1.6).contains(&(here.curvature(&axis.direction) / axis.curvature))
}
