//! Momentum and RMSProp together.

use super::{About, Optimiser, Step};
use crate::objective::Real;

const BETA_1: f64 = 0.9;
const BETA_2: f64 = 0.999;

/// m ← β₁m + (1 − β₁)g and s ← β₂s + (1 − β₂)g², then θ ← θ − η m̂ / (√ŝ + 10⁻⁸), where m̂ = m / (1 − β₁ᵗ) and
/// ŝ = s / (1 − β₂ᵗ): Kingma and Ba's rule (2015), with their defaults.
pub struct Adam;

impl<R: Real> Optimiser<R> for Adam {
    fn step(&self, step: Step<R>, next: &mut [R]) {
        let (η, [one, β1, β2, ε]) = (step.η, [1.0, BETA_1, BETA_2, 1e-8].map(R::of));
        // Both means start from 0, and these factors make up for that.
        let [boost_m, boost_s] = [BETA_1, BETA_2].map(|β| R::of(1.0 / (1.0 - β.powf(step.t as f64))));
        step.each(next, move |θ, g, [m, s]| {
            let m = β1 * m + (one - β1) * g;
            let s = β2 * s + (one - β2) * g * g;
            (θ - η * boost_m * m / ((boost_s * s).sqrt() + ε), [m, s])
        });
    }

    fn about(&self) -> About {
        About { name: Some("Adam".into()), memory: 2, usual_rate: Some(0.001), ..About::default() }
    }
}
