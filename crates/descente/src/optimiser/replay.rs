//! Steps that were worked out elsewhere.

use super::{About, Optimiser, Step};

/// Goes through given points, stored end to end. There must be at least one.
pub struct Replay(pub Vec<f64>);

impl Optimiser for Replay {
    fn step(&self, Step { t, θ, .. }: Step, next: &mut [f64]) {
        let point = |t: usize| self.0.chunks(θ.len()).nth(t);
        // Past the last point it keeps its stride, so that a path which ends is not taken to have stopped.
        let before = point(t.saturating_sub(2)).unwrap_or(θ);
        for (i, next) in next.iter_mut().enumerate() {
            *next = point(t).map_or(2.0 * θ[i] - before[i], |point| point[i]);
        }
    }

    fn about(&self) -> About {
        About::default()
    }
}
