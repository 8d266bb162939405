//! What kind of place a point of zero slope is, judged from the ground around it.

use super::arrival::Spot;
use super::slopes::{Side, is_as_curved, side};
use crate::objective::{Axis, Cost, Survey};
use crate::vector::{along, scaled};
use std::f64::consts::TAU;

/// The kind of place where a run came to a halt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    /// The cost rises all around: a local minimum.
    Hollow,
    /// The cost is level along a line and rises on either side of it: every point of it is a minimum.
    Floor,
    /// The cost falls all around: a local maximum.
    Hilltop,
    /// The cost is level along a line and falls on either side of it.
    Ridge,
    /// The cost rises one way and falls another: a saddle, or a shelf as on θ³.
    Saddle,
    /// The ground is level, so nothing can be concluded.
    Plateau,
    /// The slope has faded below what a float can hold, as far out on a sigmoid.
    Tail,
    /// The ground around it does not settle what it is.
    Unknown,
}

/// Directions looked in around a point where the Hessian says nothing.
const SPOKES: usize = 64;

/// Judges a point of zero slope.
///
/// Where the Hessian is curved in every direction but one at most, those are walls that decide by
/// their curvature alone, and all that is left is a question in one variable, along the valley.
pub(super) fn judge(cost: &Cost, centre: Survey) -> Spot {
    let axes = centre.axes();
    let (mut sides, mut blur, mut firm) = (Vec::new(), vec![0.0; axes.len()], Vec::new());
    for (rank, axis) in axes.iter().enumerate() {
        let walls = if rank + 1 == axes.len() && !firm.contains(&false) { &axes[..rank] } else { &[] };
        let both = [-1.0, 1.0].map(|way| side(cost, &centre, &scaled(&axis.direction, way), walls));
        let reach = both[0].1.max(both[1].1);
        blur = along(&blur, &axis.direction.iter().map(|share| share.abs()).collect::<Vec<_>>(), reach);
        firm.push(both[0].0 == both[1].0 && reach > 0.0 && is_firm(cost, &centre, axis, reach));
        sides.extend(both.map(|(side, _)| side));
    }
    let has_walls = !firm[..axes.len() - 1].contains(&false);
    let nature = match (summed_up(&sides, centre.is_faded), has_walls) {
        (nature, true) | (nature @ Nature::Saddle, _) => nature,
        _ if axes.len() == 2 => all_around(cost, &centre),
        _ => Nature::Unknown,
    };
    let is_sharp = has_walls && (firm[axes.len() - 1] || matches!(nature, Nature::Floor | Nature::Ridge));
    let place = centre.θ.iter().zip(&blur).map(|(&θ, &blur)| if θ.abs() <= blur { 0.0 } else { θ }).collect();
    Spot { place, blur, nature, is_sharp }
}

/// Whether the curvature along an axis is its own, rather than a trace of being a little off centre.
fn is_firm(cost: &Cost, centre: &Survey, axis: &Axis, reach: f64) -> bool {
    let there = |way: f64| cost.survey(&along(&centre.θ, &axis.direction, way * reach));
    [-4.0, 4.0].into_iter().all(|way| there(way).is_some_and(|there| is_as_curved(&there, axis)))
}

fn summed_up(sides: &[Side], is_faded: bool) -> Nature {
    let has = |side: Side| sides.contains(&side);
    match (has(Side::Rises), has(Side::Falls), has(Side::Level)) {
        (true, true, _) => Nature::Saddle,
        _ if has(Side::Unknown) => Nature::Unknown,
        (true, _, false) => Nature::Hollow,
        (_, true, false) => Nature::Hilltop,
        _ if is_faded => Nature::Tail,
        (true, ..) if sides.len() > 2 => Nature::Floor,
        (_, true, _) if sides.len() > 2 => Nature::Ridge,
        _ => Nature::Plateau,
    }
}

/// Looks along many spokes in two variables. A way down may slip between two of them, so a hollow or
/// a hilltop is believed only if no direction is far gentler than the others.
fn all_around(cost: &Cost, centre: &Survey) -> Nature {
    let spoke = |angle: f64| [angle.cos(), angle.sin()];
    let gap = TAU / SPOKES as f64;
    let angles = || (0..SPOKES).map(|index| gap * (index as f64 + 0.3));
    let (sides, reaches): (Vec<Side>, Vec<f64>) = angles().map(|angle| side(cost, centre, &spoke(angle), &[])).unzip();
    let nature = match summed_up(&sides, centre.is_faded) {
        Nature::Floor | Nature::Ridge => return Nature::Plateau,
        nature @ (Nature::Hollow | Nature::Hilltop) => nature,
        nature => return nature,
    };

    let (radius, sign) =
        (64.0 * reaches.into_iter().fold(0.0, f64::max), if nature == Nature::Hollow { 1.0 } else { -1.0 });
    let outward = |angle: f64| {
        cost.survey(&along(&centre.θ, &spoke(angle), radius)).map_or(0.0, |there| sign * there.slope(&spoke(angle)))
    };
    let gentlest_near = |angle: f64| {
        let closer = |best: f64, width: f64| {
            [best - width, best, best + width]
                .into_iter()
                .min_by(|&a, &b| outward(a).total_cmp(&outward(b)))
                .unwrap_or(best)
        };
        outward((1..16).map(|halvings| gap / 2_f64.powi(halvings)).fold(angle, closer))
    };
    let steepest = angles().map(outward).fold(0.0, f64::max);
    let dips = angles().filter(|&angle| outward(angle) <= outward(angle - gap).min(outward(angle + gap)));
    if dips.map(gentlest_near).all(|slope| slope > 1e-5 * steepest) { nature } else { Nature::Unknown }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_is_judged_in_three_variables_too() {
        for (last, nature) in [(1e-6, Nature::Hollow), (0.0, Nature::Floor), (-1e-6, Nature::Saddle)] {
            let cost = Cost::new(3, move |θ| {
                (θ(0) + θ(1) - 3.0).powi(2) + (θ(1) - 2.0 * θ(2) + 4.0).powi(2) + last * (θ(0) + θ(2) - 4.0).powi(2)
            });
            let spot = Spot::near(&cost, &[1.001, 2.0, 2.999], 1.0).unwrap();
            assert_eq!(spot.nature, nature);
            assert!(crate::vector::distance(&spot.place, &[1.0, 2.0, 3.0]) < if last == 0.0 { 0.01 } else { 1e-6 });
        }
    }
}
