//! The rule with the wrong sign.

use super::{About, Optimiser, Step};
use crate::text::language::tr;
use std::sync::Arc;

/// Another rule with a plus for its minus: θ ← θ + η C′(θ).
pub struct Uphill(pub Arc<dyn Optimiser>);

impl Optimiser for Uphill {
    fn step(&self, step: Step, next: &mut [f64]) {
        self.0.step(Step { η: -step.η, ..step }, next);
    }

    fn about(&self) -> About {
        self.0.about().with(tr!("signe plus", "plus sign"))
    }
}
