//! Leaving out what the eye cannot tell apart, so that a million points weigh no more than a few thousand.

use super::geometry::Rect;
use crate::plane::{Point, difference, dot, nearest_on};
use std::borrow::Cow;
use std::collections::HashSet;

/// The most segments that one line keeps, and the most rows of dots that one cloud does.
const SEGMENTS: usize = 5_000;
const ROWS: usize = 2_000;

/// Drops the points of a line that stray less than `tolerance` from it, and bounds what is left.
pub(crate) fn thin_line(runs: Vec<Vec<Point>>, tolerance: f64) -> Vec<Vec<Point>> {
    // Starting a run weighs as much as eight of its points.
    let segments = |runs: &[Vec<Point>]| runs.iter().map(|run| run.len() + 8).sum::<usize>();
    let mut runs = runs;
    let mut cell = 0.5;
    while segments(&runs) > SEGMENTS {
        runs = distinct_segments(&runs, cell);
        cell *= 1.5;
    }
    runs.iter().map(|run| simplify(run, tolerance)).collect()
}

/// Of a long line that goes from left to right: its ends and extremes in each column of pixels.
pub(crate) fn envelope(line: &[Point], pixel: impl Fn(f64) -> f64) -> Cow<'_, [Point]> {
    if line.len() <= SEGMENTS || !line.is_sorted_by_key(|point| point[0]) {
        return line.into();
    }
    // All that lies off the page on one side counts as one column.
    let column_of = |point: &Point| pixel(point[0]).clamp(-1.0, 10_000.0).floor();
    let (mut kept, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.first().map(column_of) {
        let column;
        (column, rest) = rest.split_at(rest.partition_point(|point| column_of(point) <= first).max(1));
        let mut picks = [0, 0, 0, column.len() - 1];
        for (index, point) in column.iter().enumerate() {
            picks[1] = if point[1] < column[picks[1]][1] { index } else { picks[1] };
            picks[2] = if point[1] > column[picks[2]][1] { index } else { picks[2] };
        }
        picks.sort_unstable();
        kept.extend(picks.map(|index| column[index]));
    }
    kept.dedup();
    kept.into()
}

/// Keeps a segment only the first time that the line goes between two cells of this size.
fn distinct_segments(runs: &[Vec<Point>], cell: f64) -> Vec<Vec<Point>> {
    let key = |point: Point| point.map(|coordinate| (coordinate / cell) as i16);
    let mut seen = HashSet::new();
    let mut kept: Vec<Vec<Point>> = Vec::new();
    for run in runs {
        let mut from = run[0];
        for &to in &run[1..] {
            if key(from) == key(to) {
                continue;
            }
            if seen.insert((key(from).min(key(to)), key(from).max(key(to)))) {
                match kept.last_mut() {
                    Some(last) if last.last() == Some(&from) => last.push(to),
                    _ => kept.push(vec![from, to]),
                }
            }
            from = to;
        }
    }
    kept
}

/// Ramer, Douglas and Peucker's simplification, on stretches short enough to keep it linear.
fn simplify(run: &[Point], tolerance: f64) -> Vec<Point> {
    let mut kept = vec![run[0]];
    let mut pending: Vec<_> =
        (0..run.len() - 1).step_by(256).rev().map(|from| (from, (from + 256).min(run.len() - 1))).collect();
    while let Some((from, to)) = pending.pop() {
        let stray = |index: usize| {
            let aside = difference(run[index], nearest_on([run[from], run[to]], run[index]));
            dot(aside, aside)
        };
        let farthest = (from + 1..to)
            .map(|index| (stray(index), index))
            .fold((0.0, from), |best, next| if next.0 > best.0 { next } else { best });
        if farthest.0 > tolerance * tolerance {
            pending.extend([(farthest.1, to), (from, farthest.1)]);
        } else {
            kept.push(run[to]);
        }
    }
    kept
}

/// A cloud as rows of dots that touch, each given by its two ends, and the size under which dots touch.
pub(crate) fn thin_dots(dots: &[Point], frame: &Rect) -> (Vec<[Point; 2]>, f64) {
    if dots.len() <= ROWS {
        return (dots.iter().map(|&dot| [dot; 2]).collect(), 1.0);
    }
    let (mut dots, mut cell) = (Cow::from(dots), 1.0);
    loop {
        // The spare columns keep a row from running on into the next.
        let columns = (frame.width() / cell) as usize + 3;
        let mut cells = vec![None; columns * ((frame.height() / cell) as usize + 3)];
        for &[x, y] in dots.iter() {
            cells[((y - frame.top) / cell) as usize * columns + ((x - frame.left) / cell) as usize] = Some([x, y]);
        }
        let ends = |row: &[Option<Point>]| {
            let (first, last) = ((*row.first()?)?, (*row.last()?)?);
            let middle = frame.top + (((first[1] - frame.top) / cell).floor() + 0.5) * cell;
            Some(if row.len() == 1 { [first; 2] } else { [[first[0], middle], [last[0], middle]] })
        };
        let rows: Vec<[Point; 2]> = cells.split(Option::is_none).filter_map(ends).collect();
        if rows.len() <= ROWS {
            return (rows, cell);
        }
        (dots, cell) = (cells.into_iter().flatten().collect(), 1.4 * cell);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_lone_spike() {
        let line: Vec<_> =
            (0..1_000_000).map(|i| [f64::from(i) / 1e4, if i == 654_321 { 90.0 } else { 10.0 }]).collect();
        let thinned = thin_line(vec![envelope(&line, |x| x).into()], 0.05).concat();
        assert!(thinned.len() < 20 && thinned.iter().any(|point| point[1] == 90.0));
    }
}
