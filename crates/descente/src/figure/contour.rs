//! Level lines, by marching squares.

use super::axis::round_step;
use super::extent::Window;
use super::panel::Field;
use crate::plane::{Point, along, difference};
use crate::sampling::{spaced, uneven};
use crate::text::notation::{scientific, significant};
use crate::threads::in_parallel;
use rayon::prelude::*;
use std::sync::PoisonError;

/// Nodes along each side of the grid.
const NODES: usize = 100;
const LEVELS: usize = 11;
/// The most points in a line that goes round just a node or two.
const SPECK: usize = 9;

/// The lines of one level.
#[derive(Clone)]
pub(crate) struct Level {
    pub value: f64,
    pub label: String,
    pub lines: Vec<Vec<Point>>,
}

/// The level lines of `field`, lowest first. Their heights are spaced so that the lines spread evenly.
pub(crate) fn levels(field: &Field, window: Window) -> Vec<Level> {
    let traced = || field.traced.lock().unwrap_or_else(PoisonError::into_inner);
    let known = traced().clone().filter(|(known, _)| *known == window);
    known.map(|(_, levels)| levels).unwrap_or_else(|| {
        let levels = trace(field, window);
        *traced() = Some((window, levels.clone()));
        levels
    })
}

fn trace(field: &Field, [x, y]: Window) -> Vec<Level> {
    let nodes: Vec<Point> = spaced(y, NODES).flat_map(|y| spaced(x, NODES).map(move |x| [x, y])).collect();
    let heights: Vec<f64> =
        in_parallel(|| nodes.par_iter().with_min_len(10 * NODES).map(|&node| field.at(node)).collect());
    let (values, labels): (Vec<f64>, Vec<String>) = round_levels(&even_levels(&heights)).into_iter().unzip();
    let bands: Vec<usize> = heights.iter().map(|&height| values.partition_point(|&value| value <= height)).collect();

    let mut crossings: Vec<Vec<[usize; 2]>> = vec![Vec::new(); values.len()];
    for n in (0..NODES * (NODES - 1)).filter(|n| n % NODES != NODES - 1) {
        let corners = [n, n + 1, n + 1 + NODES, n + NODES];
        let band = corners.map(|corner| bands[corner]);
        if band == [band[0]; 4] || corners.iter().any(|&corner| !heights[corner].is_finite()) {
            continue;
        }
        // Edge 2n is to the right of node n, and edge 2n + 1 above it.
        let edges = [2 * n, 2 * (n + 1) + 1, 2 * (n + NODES), 2 * n + 1];
        let (lowest, highest) = (band.into_iter().fold(LEVELS, usize::min), band.into_iter().fold(0, usize::max));
        for (level, crossings) in crossings.iter_mut().enumerate().take(highest).skip(lowest) {
            // Going round the cell, a line joins each edge that climbs to the next that comes down.
            let above = |side: usize| band[side % 4] > level;
            for side in (0..4).filter(|&side| !above(side) && above(side + 1)) {
                let exit = (side + 1..side + 4).find(|&exit| !above(exit + 1)).unwrap_or(side);
                crossings.push([edges[side], edges[exit % 4]]);
            }
        }
    }

    let locate = |edge: usize, value: f64| {
        let (a, b) = (edge / 2, edge / 2 + if edge.is_multiple_of(2) { 1 } else { NODES });
        let direction = difference(nodes[b], nodes[a]);
        let (at_a, at_b) = (heights[a] - value, heights[b] - value);
        // The middle's height gives a parabola, whose root keeps lines smooth in a narrow valley.
        let bend = 2.0 * (at_a + at_b) - 4.0 * (field.at(along(nodes[a], direction, 0.5)) - value);
        let rise = at_b - at_a - bend;
        let root = (rise * rise - 4.0 * bend * at_a).sqrt().copysign(at_b - at_a);
        let share = -2.0 * at_a / (rise + root);
        along(nodes[a], direction, if (0.0..=1.0).contains(&share) { share } else { at_a / (at_a - at_b) })
    };
    let level = |((value, label), crossings): ((f64, String), Vec<[usize; 2]>)| {
        let mut chains = chains(&crossings);
        // A valley narrower than the grid breaks into a string of specks, which are not real.
        if chains.iter().filter(|chain| chain.len() <= SPECK).count() > 2 {
            chains.retain(|chain| chain.len() > SPECK);
        }
        let lines = chains.into_iter().map(|chain| chain.into_iter().map(|edge| locate(edge, value)).collect());
        Level { value, label, lines: lines.collect() }
    };
    in_parallel(|| values.into_par_iter().zip(labels).zip(crossings).map(level).collect())
}

/// Whether the field rises and falls between one node and the next, over most of the window.
pub(crate) fn is_too_fine(field: &Field, [x, y]: Window) -> bool {
    let cell = [x, y].map(|[from, to]| (to - from) / (NODES - 1) as f64);
    let turns = |corner: &Point| {
        [[cell[0], 0.0], [0.0, cell[1]]].into_iter().any(|side| {
            let heights = [0.0, 0.29, 0.63, 1.0, 1.43].map(|share| field.at(along(*corner, side, share)));
            let rounding = 1e-9 * heights[0].abs();
            let rises = |pair: &[f64]| pair[1] - pair[0] > rounding;
            let falls = |pair: &[f64]| pair[0] - pair[1] > rounding;
            heights.windows(2).any(rises) && heights.windows(2).any(falls)
        })
    };
    let corners = uneven(x, 24).zip(uneven(y, 24).cycle().step_by(7)).map(Into::into);
    corners.filter(turns).count() > 16
}

fn even_levels(heights: &[f64]) -> Vec<f64> {
    let mut sample: Vec<f64> = heights.iter().step_by(7).copied().filter(|height| height.is_finite()).collect();
    sample.sort_unstable_by(f64::total_cmp);
    let share = |level: usize| ((level as f64 + 1.0) / (LEVELS as f64 + 0.3)).powf(1.8);
    let mut values: Vec<f64> =
        (0..LEVELS).filter_map(|level| sample.get((share(level) * sample.len() as f64) as usize).copied()).collect();
    values.dedup();
    values
}

/// Moves each level to the roundest number that keeps it apart from its neighbours, and writes it.
fn round_levels(levels: &[f64]) -> Vec<(f64, String)> {
    let rounded = |(index, &level): (usize, &f64)| {
        let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|other| levels.get(other));
        let gap = neighbours.map(|other| (other - level).abs()).reduce(f64::min).unwrap_or(level.abs());
        let step = round_step(gap / 4.0);
        let value = (level / step).round() * step;
        let digits = (value.abs().log10().floor() - (step.log10() + 1e-9).floor()).clamp(0.0, 16.0) as usize + 1;
        let label =
            if value.abs() >= 1e6 && digits <= 3 { scientific(value, digits) } else { significant(value, digits) };
        value.is_finite().then_some((value, label))
    };
    levels.iter().enumerate().filter_map(rounded).collect()
}

/// Joins crossings end to end: open lines first, then loops.
fn chains(crossings: &[[usize; 2]]) -> Vec<Vec<usize>> {
    const NONE: u16 = u16::MAX;
    let (mut next, mut entered) = (vec![NONE; 2 * NODES * NODES], vec![false; 2 * NODES * NODES]);
    for &[from, to] in crossings {
        (next[from], entered[to]) = (to as u16, true);
    }
    let starts = crossings.iter().map(|&[from, _]| from);
    let follow = |start: usize| {
        let step =
            |&edge: &usize| Some(std::mem::replace(&mut next[edge], NONE)).filter(|&to| to != NONE).map(usize::from);
        std::iter::successors(Some(start), step).collect::<Vec<_>>()
    };
    starts.clone().filter(|&from| !entered[from]).chain(starts).map(follow).filter(|chain| chain.len() > 1).collect()
}
