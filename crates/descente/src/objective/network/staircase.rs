//! The error rate along one parameter, with its jumps solved for rather than sampled.
//!
//! Along one parameter, an image's ten logits are affine on at most two pieces: the swept neuron is
//! off on one and on on the other. On each piece the label leads on one interval, whose ends are
//! where two straight lines cross.

use super::CLASSES;
use super::passes::Logits;

/// A stretch of the axis on which one image's logits are affine in s, the parameter's change.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub from: f64,
    pub to: f64,
    /// Each logit minus the label's, at s = 0.
    pub leads: [f64; CLASSES],
    /// How fast each of these grows with s.
    pub rates: [f64; CLASSES],
    pub label: usize,
}

impl Piece {
    /// The whole axis, with logits that stay as they are.
    #[inline(always)]
    pub fn level(logits: &Logits, label: usize) -> Self {
        let leads = logits.map(|logit| f64::from(logit) - f64::from(logits[label]));
        Self { from: f64::NEG_INFINITY, to: f64::INFINITY, leads, rates: [0.0; CLASSES], label }
    }

    /// Where the image is read correctly.
    pub fn correct(&self) -> Option<[f64; 2]> {
        let (mut from, mut to) = (self.from, self.to);
        for (digit, (&lead, &rate)) in self.leads.iter().zip(&self.rates).enumerate() {
            if rate > 0.0 {
                to = to.min(-lead / rate);
            } else if rate < 0.0 {
                from = from.max(-lead / rate);
            } else if lead > 0.0 || (lead == 0.0 && digit < self.label) {
                return None;
            }
        }
        (from < to).then_some([from, to])
    }
}

/// The number of images read correctly, as a function of the parameter.
#[derive(Clone, Default)]
pub(super) struct Staircase {
    /// Where the count changes, in increasing order.
    pub jumps: Vec<f64>,
    /// The count before the first jump, then after each.
    pub correct: Vec<usize>,
}

impl Staircase {
    /// From the images that are always read correctly, and the intervals of θ on which another is.
    pub fn new(always: usize, intervals: impl Iterator<Item = [f64; 2]> + Clone) -> Self {
        let sorted = |end: usize| {
            let mut ends: Vec<f64> =
                intervals.clone().map(|interval| interval[end]).filter(|θ| θ.is_finite()).collect();
            ends.sort_unstable_by(f64::total_cmp);
            ends.into_iter().peekable()
        };
        let (mut gains, mut losses) = (sorted(0), sorted(1));
        let mut count = always + intervals.clone().filter(|[from, _]| *from == f64::NEG_INFINITY).count();
        let mut stairs = Self { jumps: Vec::new(), correct: vec![count] };
        while let Some(next) = gains.peek().into_iter().chain(losses.peek()).copied().reduce(f64::min) {
            let before = count;
            count += std::iter::from_fn(|| gains.next_if_eq(&next)).count();
            count -= std::iter::from_fn(|| losses.next_if_eq(&next)).count();
            // An image that stays correct across its two pieces makes no jump.
            if count != before {
                stairs.jumps.push(next);
                stairs.correct.push(count);
            }
        }
        stairs
    }

    /// The index in `correct` of the tread under θ.
    pub fn tread(&self, θ: f64) -> usize {
        self.jumps.partition_point(|&jump| jump <= θ)
    }
}
