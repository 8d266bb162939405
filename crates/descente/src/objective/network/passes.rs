//! The forward and the backward pass, on a batch of images. Each matrix has one row per image.

use super::CLASSES;
use super::inputs::Inputs;
use super::matrix::{Rows, dots, mixes, sum_of, weighted_sums};
use super::weights::{blocks, blocks_mut};

pub(super) type Logits = [f32; CLASSES];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activation {
    Relu,
    /// 1 above zero and 0 otherwise.
    Binary,
}

/// What the network computes, layer by layer.
pub(super) struct Forward {
    pub sums: Rows,
    pub hidden: Rows,
    pub logits: Vec<Logits>,
}

pub(super) fn forward(θ: &[f32], activation: Activation, x: &Inputs) -> Forward {
    let θ = blocks(θ);
    // z = W₁x + b₁
    let sums = x.times(θ.w1, θ.b1);
    // h = max(z, 0)
    let mut hidden = sums.clone();
    for h in hidden.as_flattened_mut() {
        let active = if activation == Activation::Relu { *h } else { 1.0 };
        *h = if *h > 0.0 { active } else { 0.0 };
    }
    // logits = W₂h + b₂
    let logits = dots(&hidden, θ.w2, θ.b2);
    Forward { sums, hidden, logits }
}

/// Writes the gradient of the mean cost over a batch, and returns how the network did on it.
pub(super) fn backward(θ: &[f32], x: &Inputs, labels: &[u8], gradient: &mut [f32]) -> Tally {
    let Forward { sums, hidden, logits } = forward(θ, Activation::Relu, x);
    let (θ, gradient, mut tally) = (blocks(θ), blocks_mut(gradient), Tally::default());

    // e = ∂C/∂logits = (softmax − label) / number of images
    let error = |(logits, &label): (&Logits, &u8)| {
        let mut error = tally.count(logits, label.into());
        error[usize::from(label)] -= 1.0;
        error.map(|error| error / labels.len() as f32)
    };
    let errors: Vec<Logits> = logits.iter().zip(labels).map(error).collect();
    // ∂C/∂W₂ = Σ e hᵀ and ∂C/∂b₂ = Σ e
    weighted_sums(&errors, &hidden, gradient.w2);
    gradient.b2.copy_from_slice(&sum_of(&errors));

    // δ = ∂C/∂z = W₂ᵀe where the neuron is on, and 0 elsewhere
    let mut deltas = mixes(&errors, θ.w2);
    for (δ, &z) in deltas.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *δ = if z > 0.0 { *δ } else { 0.0 };
    }
    // ∂C/∂W₁ = Σ δ xᵀ and ∂C/∂b₁ = Σ δ
    x.weighted_sums(&deltas, gradient.w1);
    *gradient.b1 = sum_of(&deltas);
    tally
}

/// The digit with the largest logit.
#[inline]
pub(super) fn decision(logits: &Logits) -> usize {
    (1..CLASSES).fold(0, |best, digit| if logits[digit] > logits[best] { digit } else { best })
}

/// Running totals of the cross-entropy and of the mistakes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub cost: f64,
    pub mistakes: usize,
    pub images: usize,
}

impl Tally {
    /// Counts one image, and returns the softmax of its logits.
    pub(super) fn count(&mut self, logits: &Logits, label: usize) -> Logits {
        let best = decision(logits);
        // The floor keeps out subnormal floats, which some processors take a hundred times longer on.
        let weights = logits.map(|logit| (logit - logits[best]).max(-40.0).exp());
        let total: f32 = weights.iter().sum();
        self.cost += f64::from(total.ln() + (logits[best] - logits[label]));
        self.mistakes += usize::from(best != label);
        self.images += 1;
        weights.map(|weight| weight / total)
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            cost: self.cost + other.cost,
            mistakes: self.mistakes + other.mistakes,
            images: self.images + other.images,
        }
    }
}
