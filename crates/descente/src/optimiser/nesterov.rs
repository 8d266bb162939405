//! Momentum that looks one step ahead.

use super::{About, Momentum, Optimiser, Step};
use crate::Result;
use crate::objective::Real;

/// v ← βv + g, then θ ← θ − η(g + βv), where g is the slope: Nesterov's rule as PyTorch writes it.
pub struct Nesterov(pub Momentum);

impl<R: Real> Optimiser<R> for Nesterov {
    fn step(&self, step: Step<R>, next: &mut [R]) {
        let (η, β) = (step.η, R::of(self.0.β));
        step.each(next, move |θ, g, [v]| {
            let v = β * v + g;
            (θ - η * (g + β * v), [v])
        });
    }

    fn about(&self) -> About {
        About { name: Some("Nesterov".into()), ..Optimiser::<R>::about(&self.0) }
    }

    fn check(&self) -> Result<()> {
        Optimiser::<R>::check(&self.0)
    }
}
