//! A rate that depends on the step.

use super::{About, Optimiser, Step};
use crate::objective::Real;
use std::sync::Arc;

/// The rate of step t, counted from 1.
pub type Schedule = Arc<dyn Fn(f64) -> f64 + Send + Sync>;

/// Another rule, with η(t) for η.
pub struct Scheduled<R>(pub Arc<dyn Optimiser<R>>, pub Schedule);

impl<R: Real> Optimiser<R> for Scheduled<R> {
    fn step(&self, step: Step<R>, next: &mut [R]) {
        // A forecast looks past the last step, where a falling line may have crossed zero.
        let η = R::of((self.1)(step.t as f64).max(0.0));
        self.0.step(Step { η, ..step }, next);
    }

    fn about(&self) -> About {
        About { is_linear: false, ..self.0.about() }
    }
}
