//! Rule (7.1). The same line moves one parameter, two, or 101 770.

use super::{About, Optimiser, Step};
use crate::objective::Real;

/// θ ← θ − η C′(θ), on every parameter at once.
pub struct Plain;

impl<R: Real> Optimiser<R> for Plain {
    fn step(&self, Step { θ, η, slope, .. }: Step<R>, next: &mut [R]) {
        for ((next, &θ), &slope) in next.iter_mut().zip(θ).zip(slope) {
            *next = θ - η * slope;
        }
    }

    fn about(&self) -> About {
        About { is_linear: true, ..About::default() }
    }
}
