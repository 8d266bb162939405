//! A rule that a student writes.

use super::{About, Optimiser, Step};
use crate::objective::Real;

/// An optimiser of your own, to give to `.rule(…)`.
///
/// ```
/// use descente::prelude::*;
///
/// let heavy = Rule::new("heavy", |θ, g, η, t, [v]| {
///     let v = 0.5 * v + g;
///     (θ - η * v, [v])
/// });
/// let walk = Curve::new(|θ| θ * θ).descend().from(4).rate(0.25).rule(heavy).steps(2)?;
/// assert_eq!(walk.positions(), [4.0, 2.0, 0.0]);
/// # Ok::<(), descente::Error>(())
/// ```
// It is `Copy`, so that using it in one cell does not take it from the next. Its few bytes are never freed.
#[derive(Clone, Copy)]
pub struct Rule {
    precise: &'static dyn Optimiser<f64>,
    quick: &'static dyn Optimiser<f32>,
}

impl Rule {
    /// An optimiser, from its step on one parameter: `Rule::new("mine", |θ, g, η, t, [v]| (θ - η * (v + g), [g]))`.
    ///
    /// It is given the parameter θ, its slope g, the rate η, the number t of the step (1 for the first) and its
    /// memory, which starts at 0: `[]`, `[v]`, `[m, s]` and so on. It returns the next θ and the next memory.
    pub fn new<const N: usize>(
        name: &str,
        step: impl Fn(f64, f64, f64, f64, [f64; N]) -> (f64, [f64; N]) + Send + Sync + 'static,
    ) -> Self {
        let own = Box::leak(Box::new(Own::<_, N> { name: name.to_owned(), step }));
        Self { precise: own, quick: own }
    }
}

struct Own<F, const N: usize> {
    name: String,
    step: F,
}

impl<R: Real, F, const N: usize> Optimiser<R> for Own<F, N>
where
    F: Fn(f64, f64, f64, f64, [f64; N]) -> (f64, [f64; N]) + Send + Sync,
{
    fn step(&self, step: Step<R>, next: &mut [R]) {
        let (η, t, own) = (step.η.into(), step.t as f64, &self.step);
        step.each(
            next,
            #[inline(always)]
            move |θ, g, memory: [R; N]| {
                let (θ, memory) = own(θ.into(), g.into(), η, t, memory.map(R::into));
                (R::of(θ), memory.map(R::of))
            },
        );
    }

    fn about(&self) -> About {
        About { name: Some(self.name.clone()), memory: N, ..About::default() }
    }
}

macro_rules! precisions {
    ($($float:ty: $field:ident),*) => {$(
        impl Optimiser<$float> for Rule {
            fn step(&self, step: Step<$float>, next: &mut [$float]) {
                self.$field.step(step, next);
            }

            fn about(&self) -> About {
                self.$field.about()
            }
        }
    )*};
}
precisions!(f64: precise, f32: quick);
