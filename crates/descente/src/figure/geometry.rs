//! Geometry on the page, in pixels: rectangles, and clipping lines to them.

use crate::plane::{Point, along, difference};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn around([x, y]: Point, width: f64, height: f64) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, right: x + width / 2.0, bottom: y + height / 2.0 }
    }

    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(&self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        self.left <= x && x <= self.right && self.top <= y && y <= self.bottom
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.contains([other.left, other.top]) && self.contains([other.right, other.bottom])
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    /// The part of a segment that lies inside (Liang and Barsky's method).
    pub fn clip(&self, a: Point, b: Point) -> Option<[Point; 2]> {
        if self.contains(a) && self.contains(b) {
            return Some([a, b]);
        }
        if !a.iter().chain(&b).all(|coordinate| coordinate.is_finite()) {
            return None;
        }
        // Measured from the nearer end, a segment to a far point keeps its true slope.
        let size = |[x, y]: Point| x.abs().max(y.abs());
        if size(a) > size(b) {
            return self.clip(b, a).map(|[b, a]| [a, b]);
        }
        let direction = difference(b, a);
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (axis, low, high) in [(0, self.left, self.right), (1, self.top, self.bottom)] {
            let (at_low, at_high) = ((low - a[axis]) / direction[axis], (high - a[axis]) / direction[axis]);
            enter = enter.max(at_low.min(at_high));
            leave = leave.min(at_low.max(at_high));
        }
        let ends = [along(a, direction, enter), if leave == 1.0 { b } else { along(a, direction, leave) }];
        (enter < leave && ends.iter().all(|&end| self.grown(0.01).contains(end))).then_some(ends)
    }

    /// The runs of a line that lie inside. A point that is not finite breaks the line.
    pub fn clip_line(&self, mut points: impl Iterator<Item = Point>) -> Vec<Vec<Point>> {
        let mut runs: Vec<Vec<Point>> = Vec::new();
        let Some(mut previous) = points.next() else { return runs };
        for point in points {
            if let Some([from, to]) = self.clip(previous, point) {
                match runs.last_mut() {
                    Some(run) if run.last() == Some(&from) => run.push(to),
                    _ => runs.push(vec![from, to]),
                }
            }
            previous = point;
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Rect = Rect { left: 0.0, top: 0.0, right: 100.0, bottom: 100.0 };

    #[test]
    fn a_segment_to_a_far_point_keeps_its_slope() {
        assert_eq!(FRAME.clip([2e200, 1e200], [0.0, 0.0]), Some([[100.0, 50.0], [0.0, 0.0]]));
    }

    #[test]
    fn a_line_that_leaves_is_cut_rather_than_flattened() {
        let runs = FRAME.clip_line([[0.0, 50.0], [20.0, 150.0], [40.0, 150.0], [60.0, 50.0]].into_iter());
        assert_eq!(runs, [[[0.0, 50.0], [10.0, 100.0]], [[50.0, 100.0], [60.0, 50.0]]]);
    }
}
