//! A step of the same length along each parameter, however steep it is.

use super::{About, Optimiser, Step};
use crate::objective::Real;

/// s ← 0.99 s + 0.01 g², then θ ← θ − η g / (√s + 10⁻⁸): Tieleman and Hinton's rule (2012), with PyTorch's
/// defaults.
pub struct RmsProp;

impl<R: Real> Optimiser<R> for RmsProp {
    fn step(&self, step: Step<R>, next: &mut [R]) {
        let (η, [kept, fresh, ε]) = (step.η, [0.99, 0.01, 1e-8].map(R::of));
        step.each(next, move |θ, g, [s]| {
            let s = kept * s + fresh * g * g;
            (θ - η * g / (s.sqrt() + ε), [s])
        });
    }

    fn about(&self) -> About {
        About { name: Some("RMSProp".into()), memory: 1, usual_rate: Some(0.01), ..About::default() }
    }
}
