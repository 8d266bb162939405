//! Costs as a descent meets them on batches: the network's on a few images, a regression's on a few rows.

use super::shuffle::Shuffle;
use crate::objective::network::{Digits, Tally};
use crate::objective::regression::{Examples, Rows};
use crate::objective::{Objective, Obstacle};

/// Past this cost the weights are close to overflowing on some other image.
const LARGEST_COST: f64 = 1e12;

pub(super) struct Batches<'a> {
    images: &'a Digits,
    shuffle: Shuffle,
    /// How the network did on each batch so far.
    pub tallies: Vec<Tally>,
    /// Is given those tallies after each step.
    on_step: &'a mut dyn FnMut(&[Tally]),
}

impl<'a> Batches<'a> {
    pub fn new(images: &'a Digits, size: usize, seed: u64, on_step: &'a mut dyn FnMut(&[Tally])) -> Self {
        Self { images, shuffle: Shuffle::new(images.size(), size, seed), tallies: Vec::new(), on_step }
    }
}

impl Objective<f32> for Batches<'_> {
    fn measure(&mut self, θ: &[f32], slope: &mut [f32]) -> Result<f64, Obstacle> {
        if !self.tallies.is_empty() {
            (self.on_step)(&self.tallies);
        }
        let tally = self.images.backpropagate(θ, self.shuffle.batch(), slope);
        self.tallies.push(tally);
        Some(tally.cost / tally.images as f64).filter(|cost| *cost < LARGEST_COST).ok_or(Obstacle::Overflow)
    }

    fn next_batch(&mut self) {
        self.shuffle.advance();
    }
}

pub(super) struct RowBatches<'a> {
    pub examples: &'a Examples,
    pub shuffle: Shuffle,
}

impl Objective for RowBatches<'_> {
    fn measure(&mut self, θ: &[f64], slope: &mut [f64]) -> Result<f64, Obstacle> {
        Obstacle::if_too_far(θ)?;
        self.examples.grid.prefetch(self.shuffle.upcoming());
        self.examples.checked(θ, Rows::Batch(self.shuffle.batch()), slope)
    }

    fn hessian(&self, θ: &[f64]) -> Option<Vec<Vec<f64>>> {
        Some(self.examples.hessian(θ, Rows::Batch(self.shuffle.batch())))
    }

    fn next_batch(&mut self) {
        self.shuffle.advance();
    }
}
