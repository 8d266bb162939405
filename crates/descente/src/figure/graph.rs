//! The graph of a function at the resolution of the page.

use super::draw::View;
use super::panel::Field;
use crate::plane::Point;
use crate::sampling::{GOLDEN, bisect, uneven};

/// How far, in pixels, the graph may stray from a chord before the chord is split.
const STRAY: f64 = 0.1;
/// How many times a chord may be split. What still wiggles then is drawn as the band that it fills.
const DEPTH: usize = 7;
/// A rise of this many pixels within a split chord may be a jump or a pole.
const LEAP: f64 = 12.0;

/// The points of the graph from left to right, with a NaN at each pole and each jump.
pub(crate) fn sample(field: &Field, view: &View) -> Vec<Point> {
    let size = ((view.frame.width() / 3.0) as usize).min(field.budget / 4) | 1;
    let mut sampler = Sampler {
        field,
        view,
        points: Vec::new(),
        budget: field.budget.saturating_sub(size),
        checks: field.budget / 1000,
    };
    for place in uneven(view.window[0], size) {
        let next = sampler.point(view.axes[0].value(place));
        match sampler.points.last() {
            Some(&last) => sampler.join(last, next, DEPTH),
            None => sampler.points.push(next),
        }
    }
    sampler.points
}

struct Sampler<'a> {
    field: &'a Field,
    view: &'a View<'a>,
    points: Vec<Point>,
    /// The heights that splitting may still ask for, and the leaps that may still be looked into.
    budget: usize,
    checks: usize,
}

impl Sampler<'_> {
    fn point(&self, x: f64) -> Point {
        [x, self.field.at([x, 0.0])]
    }

    /// Adds the points after `from`, up to `to`.
    fn join(&mut self, from: Point, to: Point, depth: usize) {
        let [start, end] = [from, to].map(|point| self.view.on_page(point)[1]);
        if depth > 0 && self.budget > 0 {
            self.budget = self.budget.saturating_sub(2);
            // Twice and off the middle, since an odd or a periodic function may meet its chord by chance.
            let [inner, other] = [GOLDEN, 0.73].map(|share| (self.point(from[0] + share * (to[0] - from[0])), share));
            let stray =
                |(point, share): (Point, f64)| (self.view.on_page(point)[1] - start - share * (end - start)).abs();
            let is_straight = stray(inner) <= STRAY && stray(other) <= STRAY;
            let (inner, _) = inner;
            if !is_straight && [start, self.view.on_page(inner)[1], end].iter().any(|height| height.is_finite()) {
                self.join(from, inner, depth - 1);
                return self.join(inner, to, depth - 1);
            }
        } else if (end - start).abs() > LEAP && self.checks > 0 {
            self.checks -= 1;
            if !self.is_continuous(from, to) {
                self.points.push([f64::NAN; 2]);
            }
        }
        self.points.push(to);
    }

    /// A steep stretch passes through its middle height; a jump or a pole never does.
    fn is_continuous(&self, from: Point, to: Point) -> bool {
        let middle = from[1].midpoint(to[1]);
        let crossing = bisect(from[0], to[0], |x| (self.point(x)[1] < middle) == (from[1] < middle));
        (self.point(crossing)[1] - middle).abs() < 0.1 * (to[1] - from[1]).abs()
    }
}
