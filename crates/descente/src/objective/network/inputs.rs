//! The pixels of a batch, and the two products with them that are nearly all of the network's work.
//!
//! Four pixels in five are blank, and cost no time. The rest go in pairs of neighbours, which are
//! mostly inked together, and in blocks of images small enough to stay in the fastest cache.

use super::digits::Image;
use super::matrix::{Rows, add_scaled, rows};
use super::weights::Row;
use super::{HIDDEN, PIXELS};
use crate::simd::vectorised;

const PAIRS: usize = PIXELS / 2;
const BLOCK: usize = 64;

/// The network's input, from 0 to 1, for each amount of ink.
static INPUTS: std::sync::LazyLock<[f32; 256]> =
    std::sync::LazyLock::new(|| std::array::from_fn(|ink| ink as f32 / 255.0));

pub(super) struct Inputs<'a> {
    images: &'a [Image],
    /// For each block and each pair of pixels: one bit for each image that inks it.
    inked: Vec<[u64; PAIRS]>,
}

impl<'a> Inputs<'a> {
    pub fn new(images: &'a [Image]) -> Self {
        let mut inked = vec![[0; PAIRS]; images.len().div_ceil(BLOCK)];
        vectorised!(for (index, image) in images.iter().enumerate() {
            for (bits, &pair) in inked[index / BLOCK].iter_mut().zip(image.as_chunks().0) {
                *bits |= u64::from(u16::from_ne_bytes(pair) != 0) << (index % BLOCK);
            }
        });
        Self { images, inked }
    }

    /// For each image: the rows of `weights`, each times its pixel, added to `biases`.
    pub fn times(&self, weights: &[Row], biases: &Row) -> Rows {
        let mut sums = rows(self.images.len(), biases);
        vectorised!(for ((images, inked), sums) in
            self.images.chunks(BLOCK).zip(&self.inked).zip(sums.chunks_mut(BLOCK))
        {
            for (pair, &[left, right]) in weights.as_chunks().0.iter().enumerate() {
                for (slot, [x_left, x_right]) in strokes(images, inked[pair], pair) {
                    for (neuron, sum) in sums[slot].iter_mut().enumerate() {
                        *sum += x_left * left[neuron] + x_right * right[neuron];
                    }
                }
            }
        });
        sums
    }

    /// Into the row of each pixel: the images' `rows`, each times that pixel, added up.
    pub fn weighted_sums(&self, rows: &[Row], sums: &mut [Row]) {
        vectorised!(for (block, (images, rows)) in self.images.chunks(BLOCK).zip(rows.chunks(BLOCK)).enumerate() {
            for (pair, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
                let [mut left, mut right] = if block == 0 { [[0.0; HIDDEN]; 2] } else { *sums };
                for (slot, [x_left, x_right]) in strokes(images, self.inked[block][pair], pair) {
                    add_scaled(&mut left, x_left, &rows[slot]);
                    add_scaled(&mut right, x_right, &rows[slot]);
                }
                *sums = [left, right];
            }
        });
    }
}

/// Each image of a block that inks a pair of pixels, with its two inputs there.
#[inline(always)]
fn strokes(images: &[Image], mut inked: u64, pair: usize) -> impl Iterator<Item = (usize, [f32; 2])> {
    let inputs = &*INPUTS;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let slot = std::num::NonZero::new(inked)?.trailing_zeros() as usize;
            inked &= inked - 1;
            Some((slot, [inputs[usize::from(images[slot][2 * pair])], inputs[usize::from(images[slot][2 * pair + 1])]]))
        },
    )
}
