//! A step to where the slope would be zero, were the cost a parabola.

use super::{About, Optimiser, Plain, Step};
use crate::symmetric::Symmetric;

/// θ ← θ − η H⁻¹ ∇C(θ), where H holds the second derivatives. It is as drawn to a hilltop as to a hollow.
pub struct Newton;

impl Optimiser for Newton {
    fn step(&self, step: Step, next: &mut [f64]) {
        match step.objective.hessian(step.θ).and_then(|hessian| Symmetric::new(&hessian)?.solve(step.slope)) {
            Some(way) => Plain.step(Step { slope: &way, objective: step.objective, ..step }, next),
            None => next.fill(f64::NAN),
        }
    }

    fn about(&self) -> About {
        About { name: Some("Newton".into()), usual_rate: Some(1.0), needs_curvature: true, ..About::default() }
    }
}
