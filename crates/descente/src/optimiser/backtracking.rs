//! A line search: a step that does not lower the cost enough is halved, and tried again.

use super::{About, Optimiser, Step};
use crate::objective::Obstacle;
use crate::text::language::tr;
use crate::vector::{along, difference, dot, scaled};
use std::sync::Arc;

/// The share of the drop promised by the slope that a step must deliver.
const ENOUGH: f64 = 1e-4;
const HALVINGS: usize = 100;

/// Another rule, whose move d is halved until C(θ + d) ≤ C(θ) + 10⁻⁴ ∇C(θ)·d: Armijo's condition (1966).
pub struct Backtracking(pub Arc<dyn Optimiser>);

impl Optimiser for Backtracking {
    fn step(&self, step: Step, next: &mut [f64]) {
        let Step { θ, cost, slope, objective, .. } = step;
        self.0.step(Step { objective, ..step }, next);
        let (mut way, mut there) = (difference(next, θ), slope.to_vec());
        for _ in 0..HALVINGS {
            let promised = dot(slope, &way);
            let is_enough = match objective.measure(next, &mut there) {
                // Close to a minimum the drop is lost in rounding, and only the slope can tell.
                Ok(new) if (new - cost).abs() <= 8.0 * f64::EPSILON * cost.abs() => {
                    dot(&there, &way) <= (1.0 - 2.0 * ENOUGH) * promised.abs()
                }
                Ok(new) | Err(Obstacle::Corner(new)) => new <= cost + ENOUGH * promised.min(0.0),
                Err(_) => false,
            };
            if is_enough {
                return;
            }
            way = scaled(&way, 0.5);
            next.copy_from_slice(&along(θ, &way, 1.0));
        }
        next.copy_from_slice(θ);
    }

    fn about(&self) -> About {
        About { usual_rate: Some(1.0), is_linear: false, looks: HALVINGS / 2, ..self.0.about() }
            .with(tr!("recherche linéaire", "line search"))
    }
}
