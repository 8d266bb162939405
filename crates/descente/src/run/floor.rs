//! Following a level floor of minima, to learn which ends lie on the same one.

use super::diagnosis::settle;
use crate::objective::Cost;
use crate::plane::{Point, along, difference, dot, nearest_on, norm};

/// The most strides each way, and the sharpest turn in one of them, as its cosine.
const STRIDES: usize = 1_500;
const STRAIGHT: f64 = 0.995;

/// A line of minima in two variables.
#[derive(Clone)]
pub(crate) struct Floor {
    pub line: Vec<Point>,
    /// Whether it closes on itself.
    pub is_ring: bool,
}

impl Floor {
    /// The floor through `start`, as far as `reach` from it.
    pub fn through(cost: &Cost, start: Point, reach: f64) -> Self {
        let (forwards, is_ring) = follow(cost, start, 1.0, reach);
        let backwards = if is_ring { Vec::new() } else { follow(cost, start, -1.0, reach).0 };
        Self { line: backwards.into_iter().rev().chain(forwards).collect(), is_ring }
    }

    pub fn holds(&self, point: Point) -> bool {
        self.line.windows(2).any(|pair| passes([pair[0], pair[1]], point))
    }
}

/// Whether a point is on a stride, which as a chord lies a little inside the true line.
fn passes(stride: [Point; 2], point: Point) -> bool {
    norm(difference(nearest_on(stride, point), point)) <= 0.03 * norm(difference(stride[1], stride[0]))
}

/// The point of zero slope near `guess`, and the direction in which the ground is level there.
fn footing(cost: &Cost, guess: Point, reach: f64) -> Option<(Point, Point)> {
    let ground = settle(cost, &guess, reach)?;
    let level = ground.axes().pop()?.direction;
    Some(([ground.θ[0], ground.θ[1]], [level[0], level[1]]))
}

/// Walks along the floor one way, with shorter strides where it bends. Says whether it came back.
fn follow(cost: &Cost, start: Point, way: f64, reach: f64) -> (Vec<Point>, bool) {
    let (mut line, longest) = (vec![start], reach / 200.0);
    let Some((mut here, level)) = footing(cost, start, longest) else { return (line, false) };
    let (mut heading, mut stride) = (along([0.0; 2], level, way), longest);
    for _ in 0..STRIDES {
        match footing(cost, along(here, heading, stride), 0.1 * stride)
            .filter(|(_, level)| dot(*level, heading).abs() > STRAIGHT)
        {
            Some((next, _)) if line.len() > 8 && passes([here, next], start) => {
                return ([line, vec![start]].concat(), true);
            }
            Some((next, level)) => {
                line.push(next);
                (here, heading) = (next, along([0.0; 2], level, dot(level, heading).signum()));
                stride = longest.min(1.5 * stride);
            }
            None => stride /= 2.0,
        }
        if norm(difference(here, start)) > reach || stride < 1e-6 * longest {
            break;
        }
    }
    (line, false)
}
