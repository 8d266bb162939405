//! Passes over the rows of a data set. Their parameters φ go with centred columns, so that no large terms cancel.

use super::Loss;
use crate::simd::vectorised;
use crate::threads::in_parallel;
use nalgebra::DMatrix;
use prefetch_index::prefetch_index;
use rayon::prelude::*;
use std::sync::Arc;

/// Rows whose scores are worked out together.
const BLOCK: usize = 64;
/// The fewest cells that are worth a thread.
const PIECE: usize = 1 << 16;

/// The rows that a cost is measured on.
#[derive(Clone, Copy)]
pub(crate) enum Rows<'a> {
    All,
    Batch(&'a [usize]),
}

#[derive(Clone)]
pub(crate) struct Grid {
    /// Row after row, as they were read.
    pub x: Arc<Vec<f64>>,
    pub y: Arc<Vec<f64>>,
    /// Of each column of x.
    pub means: Vec<f64>,
}

impl Grid {
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f64] {
        &self.x[index * self.means.len()..][..self.means.len()]
    }

    /// Has these rows brought from memory meanwhile, since waiting for shuffled rows takes longer than summing them.
    pub fn prefetch(&self, rows: &[usize]) {
        for &index in rows {
            let row = self.row(index);
            (0..row.len()).step_by(8).chain([row.len() - 1]).for_each(|column| prefetch_index(row, column));
            prefetch_index(&*self.y, index);
        }
    }

    /// φ₀ + φ₁(x₁ − x̄₁) + …, added up in four lanes.
    #[inline(always)]
    pub fn score(&self, φ: &[f64], index: usize) -> f64 {
        let [(x, x_rest), (means, means_rest), (weights, weights_rest)] =
            [self.row(index).as_chunks::<4>(), self.means.as_chunks(), φ[1..].as_chunks()];
        let mut lanes = [0.0; 4];
        for ((x, mean), weight) in x.iter().zip(means).zip(weights) {
            for lane in 0..4 {
                lanes[lane] += weight[lane] * (x[lane] - mean[lane]);
            }
        }
        let mut score = φ[0] + ((lanes[0] + lanes[2]) + (lanes[1] + lanes[3]));
        for ((x, mean), weight) in x_rest.iter().zip(means_rest).zip(weights_rest) {
            score += weight * (x - mean);
        }
        score
    }

    /// The mean cost, followed by its gradient.
    pub fn cost_and_gradient(&self, loss: Loss, φ: &[f64], rows: Rows) -> Vec<f64> {
        self.mean_of(rows, 1 + φ.len(), &|block, sums| {
            vectorised!({
                let mut errors = [0.0; BLOCK];
                for (score, &index) in errors.iter_mut().zip(block) {
                    *score = self.score(φ, index);
                }
                sums[0] += loss.total(&mut errors, block.iter().map(|&index| self.y[index]));
                let (intercept, weights) = sums[1..].split_at_mut(1);
                // ∂J/∂φⱼ = Σ (ŷ − y) xⱼ
                for (&error, &index) in errors.iter().zip(block) {
                    intercept[0] += error;
                    for ((sum, x), mean) in weights.iter_mut().zip(self.row(index)).zip(&self.means) {
                        *sum += error * (x - mean);
                    }
                }
            })
        })
    }

    pub fn hessian(&self, loss: Loss, φ: &[f64], rows: Rows) -> DMatrix<f64> {
        let size = φ.len();
        let lower = self.mean_of(rows, size * size, &|block, sums| {
            // Each row, centred and times the root of its curvature, goes down one column of `inputs`.
            let mut inputs = vec![[0.0; BLOCK]; size];
            for (slot, &index) in block.iter().enumerate() {
                let root = loss.curvature(self.score(φ, index)).sqrt();
                inputs[0][slot] = root;
                for ((input, x), mean) in inputs[1..].iter_mut().zip(self.row(index)).zip(&self.means) {
                    input[slot] = root * (x - mean);
                }
            }
            vectorised!(for (i, first) in inputs.iter().enumerate() {
                for (sum, second) in sums[i * size..].iter_mut().zip(&inputs[..=i]) {
                    let mut lanes = [0.0; 8];
                    for (a, b) in first.as_chunks::<8>().0.iter().zip(second.as_chunks::<8>().0) {
                        for lane in 0..8 {
                            lanes[lane] += a[lane] * b[lane];
                        }
                    }
                    *sum += lanes.iter().sum::<f64>();
                }
            });
        });
        DMatrix::from_fn(size, size, |i, j| lower[i.max(j) * size + i.min(j)])
    }

    /// The means of the `size` sums that `add` builds up, a block of rows at a time.
    pub(super) fn mean_of(&self, rows: Rows, size: usize, add: &(dyn Fn(&[usize], &mut [f64]) + Sync)) -> Vec<f64> {
        let count = if let Rows::Batch(batch) = rows { batch.len() } else { self.y.len() };
        let pieces = (count * (self.means.len() + 8) / PIECE).clamp(1, 16);
        let sum_piece = |piece: usize| {
            let (mut sums, end) = (vec![0.0; size], (piece + 1) * count / pieces);
            for start in (piece * count / pieces..end).step_by(BLOCK) {
                let length = BLOCK.min(end - start);
                match rows {
                    Rows::Batch(batch) => add(&batch[start..][..length], &mut sums),
                    Rows::All => add(&std::array::from_fn::<_, BLOCK, _>(|slot| start + slot)[..length], &mut sums),
                }
            }
            sums
        };
        let mut sums = if pieces == 1 {
            sum_piece(0)
        } else {
            let parts: Vec<Vec<f64>> = in_parallel(|| (0..pieces).into_par_iter().map(sum_piece).collect());
            (0..size).map(|i| parts.iter().map(|part| part[i]).sum()).collect()
        };
        sums.iter_mut().for_each(|sum| *sum /= count as f64);
        sums
    }
}
