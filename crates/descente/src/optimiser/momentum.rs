//! A descent with inertia.

use super::{About, Optimiser, Step};
use crate::Result;
use crate::objective::Real;
use crate::text::error::bail;
use crate::text::notation::number;

/// v ← βv + C′(θ), then θ ← θ − ηv: the convention of d2l, PyTorch and optax.
pub struct Momentum {
    /// The share of the velocity that each step keeps, from 0 (included) to 1 (excluded).
    pub β: f64,
}

impl<R: Real> Optimiser<R> for Momentum {
    fn step(&self, step: Step<R>, next: &mut [R]) {
        let (η, β) = (step.η, R::of(self.β));
        step.each(next, move |θ, g, [v]| {
            let v = β * v + g;
            (θ - η * v, [v])
        });
    }

    fn about(&self) -> About {
        About { memory: 1, is_linear: true, ..About::default() }.with(format!("β = {}", number(self.β)))
    }

    fn check(&self) -> Result<()> {
        if !(0.0..1.0).contains(&self.β) {
            bail!(
                "β vaut {} : choisissez un moment de 0 (inclus) à 1 (exclu).",
                "β is {}: choose a momentum from 0 (included) to 1 (excluded).",
                number(self.β)
            );
        }
        Ok(())
    }
}
