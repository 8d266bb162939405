//! The network along one parameter, θ = origin + s, image by image.

use super::model::Activations;
use super::passes::{Activation, Tally, decision};
use super::staircase::{Piece, Staircase};
use super::sweep_cost::CostSum;
use super::weights::blocks;
use super::{CHUNK, CLASSES, Digits, Network, Parameter, chunk_range};
use crate::objective::{Dual, Operand};
use crate::simd::vectorised;
use crate::threads::in_parallel;
use rayon::prelude::*;
use std::sync::Arc;

pub(super) struct Line {
    pub network: Network,
    pub images: Digits,
    pub activations: Vec<Arc<Activations>>,
    pub parameter: Parameter,
    pub origin: f64,
}

impl Line {
    /// Hands over the pieces of each image of a chunk, from left to right. The images that the
    /// parameter does not act on are only tallied.
    #[inline(always)]
    pub fn each_piece(&self, chunk: usize, mut visit: impl FnMut(&Piece)) -> Tally {
        let (w2, activation) = (blocks(&self.network.weights).w2, self.network.activation);
        let activate = |sum: f64| {
            if sum <= 0.0 {
                0.0
            } else if activation == Activation::Relu {
                sum
            } else {
                1.0
            }
        };
        // How each logit responds to what the parameter drives: a hidden neuron, or one logit.
        let response: [f64; CLASSES] = std::array::from_fn(|k| match self.parameter {
            Parameter::W1 { neuron, .. } | Parameter::B1 { neuron } => w2[k][neuron].into(),
            Parameter::W2 { digit, .. } | Parameter::B2 { digit } => f64::from(k == digit),
        });
        let (Activations { sums, logits, costs }, mut unmoved) = (&*self.activations[chunk], Tally::default());
        let (images, labels) = (chunk_range(chunk, self.images.size()), &self.images.store.labels);
        // Gathered first, so that the waits on memory overlap.
        let inputs = images.clone().zip(sums.iter()).map(|(index, sums)| match self.parameter {
            Parameter::W1 { neuron, pixel } => (self.images.input(index, pixel), Some(sums[neuron])),
            Parameter::B1 { neuron } => (1.0, Some(sums[neuron])),
            Parameter::W2 { neuron, .. } => (activate(sums[neuron].into()), None),
            Parameter::B2 { .. } => (1.0, None),
        });

        for (slot, (input, hidden_sum)) in inputs.collect::<Vec<_>>().into_iter().enumerate() {
            let label = usize::from(labels[images.start + slot]);
            if input == 0.0 {
                let mistakes = usize::from(decision(&logits[slot]) != label);
                unmoved = unmoved.plus(Tally { cost: costs[slot], mistakes, images: 1 });
                continue;
            }
            let leads = Piece::level(&logits[slot], label).leads;
            // The driven quantity differs from its present value by `shift + rate × s`.
            let piece = |from: f64, to: f64, shift: f64, rate: f64| Piece {
                from,
                to,
                leads: std::array::from_fn(|k| leads[k] + shift * (response[k] - response[label])),
                rates: std::array::from_fn(|k| rate * (response[k] - response[label])),
                label,
            };
            let Some(sum) = hidden_sum.map(f64::from) else {
                visit(&piece(f64::NEG_INFINITY, f64::INFINITY, 0.0, input));
                continue;
            };
            let (present, switch) = (activate(sum), -sum / input);
            let (output, rate) = if activation == Activation::Relu { (sum, input) } else { (1.0, 0.0) };
            visit(&piece(f64::NEG_INFINITY, switch, -present, 0.0));
            visit(&piece(switch, f64::INFINITY, output - present, rate));
        }
        unmoved
    }

    fn by_chunk<T: Send>(&self, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
        in_parallel(|| (0..self.activations.len()).into_par_iter().map(work).collect())
    }

    pub fn staircase(&self) -> Staircase {
        let chunks = self.by_chunk(|chunk| {
            let mut intervals: Vec<[f64; 2]> = Vec::with_capacity(CHUNK);
            let unmoved = self.each_piece(chunk, |piece| {
                let Some([from, to]) = piece.correct().map(|ends| ends.map(|s| self.origin + s)) else { return };
                match intervals.last_mut() {
                    Some(last) if last[1] == from => last[1] = to,
                    _ => intervals.push([from, to]),
                }
            });
            (unmoved.images - unmoved.mistakes, intervals)
        });
        let always = chunks.iter().map(|(always, _)| always).sum();
        Staircase::new(always, chunks.iter().flat_map(|(_, intervals)| intervals).copied())
    }

    pub fn costs(&self, [from, to]: [f64; 2], points: usize) -> Vec<f64> {
        let chunks = self.by_chunk(|chunk| {
            let mut sum = CostSum::new(from - self.origin, (to - from) / (points - 1) as f64, points);
            let unmoved = vectorised!(self.each_piece(
                chunk,
                #[inline(always)]
                |piece| sum.add(piece)
            ));
            sum.totals(unmoved.cost)
        });
        (0..points)
            .map(|point| chunks.iter().map(|totals| totals[point]).sum::<f64>() / self.images.size() as f64)
            .collect()
    }

    /// The cost at θ, with its derivatives.
    pub fn cost(&self, θ: Dual) -> Dual {
        let s = θ.value - self.origin;
        let chunks = self.by_chunk(|chunk| {
            let mut total = 0.0.dual();
            let unmoved = self.each_piece(chunk, |piece| {
                if piece.from <= s && s < piece.to {
                    let [cost, slope, bend] = piece.cost(s);
                    total += θ.chain(cost, slope, bend);
                }
            });
            total + unmoved.cost
        });
        chunks.into_iter().sum::<Dual>() / self.images.size() as f64
    }
}
