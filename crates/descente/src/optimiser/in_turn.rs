//! The classic mistake of the second lecture: an update that is not simultaneous.

use super::{About, Optimiser, Step};
use crate::text::language::tr;
use std::sync::Arc;

/// Another rule, with each parameter's slope measured after those before it have moved.
pub struct InTurn(pub Arc<dyn Optimiser>);

impl Optimiser for InTurn {
    fn step(&self, step: Step, next: &mut [f64]) {
        let (mut moved, mut late, mut there) = (step.θ.to_vec(), step.slope.to_vec(), step.slope.to_vec());
        for i in 1..late.len() {
            moved[i - 1] -= step.η * late[i - 1];
            late[i] = step.objective.measure(&moved, &mut there).map_or(f64::NAN, |_| there[i]);
        }
        self.0.step(Step { slope: &late, objective: step.objective, ..step }, next);
    }

    fn about(&self) -> About {
        self.0.about().with(tr!("l'un après l'autre", "one after the other"))
    }
}
