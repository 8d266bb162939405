//! What a rule is given, and how one that is written for a single parameter moves them all.

use crate::objective::{Objective, Real};
use crate::simd::vectorised;

/// What a rule knows when it takes a step.
pub struct Step<'a, R = f64> {
    /// The number of the step: 1 for the first.
    pub t: usize,
    /// Where the descent stands.
    pub θ: &'a [R],
    /// The cost there.
    pub cost: f64,
    /// The slope there, along each parameter.
    pub slope: &'a [R],
    /// The rate.
    pub η: R,
    /// What the rule wrote down at the previous step. It starts as zeros.
    pub memory: &'a mut [R],
    /// The cost, for a rule that looks elsewhere before it moves.
    pub objective: &'a mut dyn Objective<R>,
}

impl<R: Real> Step<'_, R> {
    /// Moves each parameter on its own. From its value, its slope and its memory, `rule` gives its next
    /// value and its next memory.
    #[inline(always)]
    pub fn each<const N: usize>(self, next: &mut [R], rule: impl Fn(R, R, [R; N]) -> (R, [R; N])) {
        let Self { θ, slope, memory, .. } = self;
        vectorised!(apply(θ, slope, memory, next, rule));
    }
}

/// As arguments, the lists are known not to overlap, which lets the loop take many parameters at once.
#[inline(always)]
fn apply<R: Real, const N: usize>(
    θ: &[R],
    slope: &[R],
    memory: &mut [R],
    next: &mut [R],
    rule: impl Fn(R, R, [R; N]) -> (R, [R; N]),
) {
    let size = θ.len();
    let (slope, next, mut lists) = (&slope[..size], &mut next[..size], memory.chunks_mut(size));
    let lists: [&mut [R]; N] = std::array::from_fn(|_| &mut lists.next().unwrap_or_default()[..size]);
    for i in 0..size {
        let mut kept = [θ[i]; N];
        for k in 0..N {
            kept[k] = lists[k][i];
        }
        (next[i], kept) = rule(θ[i], slope[i], kept);
        for k in 0..N {
            lists[k][i] = kept[k];
        }
    }
}
