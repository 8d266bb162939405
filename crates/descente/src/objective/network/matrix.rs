//! Products of matrices whose rows have one value per hidden neuron, as loops that vectorise.

use super::passes::Logits;
use super::weights::Row;
use super::{CLASSES, HIDDEN};
use crate::simd::vectorised;
use aligned_vec::AVec;

pub(super) type Rows = AVec<Row>;

pub(super) fn rows(count: usize, row: &Row) -> Rows {
    AVec::from_iter(0, std::iter::repeat_n(*row, count))
}

/// sum ← sum + factor × row
#[inline(always)]
pub(super) fn add_scaled(sum: &mut Row, factor: f32, row: &Row) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += factor * value;
    }
}

/// For each of `rows`: its dot product with each row of `weights`, plus that row's bias.
pub(super) fn dots(rows: &[Row], weights: &[Row], biases: &[f32]) -> Vec<Logits> {
    // Each product is first added up in sixteen lanes, and only then across them.
    let mut lanes = vec![[[0.0; 16]; CLASSES]; rows.len()];
    vectorised!(for (lanes, row) in lanes.iter_mut().zip(rows) {
        for (lanes, weights) in lanes.iter_mut().zip(weights) {
            let mut sums = [0.0; 16];
            for (a, b) in weights.as_chunks::<16>().0.iter().zip(row.as_chunks::<16>().0) {
                for lane in 0..16 {
                    sums[lane] += a[lane] * b[lane];
                }
            }
            *lanes = sums;
        }
    });
    lanes.iter().map(|lanes| std::array::from_fn(|k| total(&lanes[k]) + biases[k])).collect()
}

fn total(lanes: &[f32; 16]) -> f32 {
    let quarters: [f32; 4] = std::array::from_fn(|i| (lanes[i] + lanes[i + 8]) + (lanes[i + 4] + lanes[i + 12]));
    (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
}

/// For each of `factors`: the rows of `weights`, each times its factor, added up.
pub(super) fn mixes(factors: &[Logits], weights: &[Row]) -> Rows {
    let mut mixes = AVec::with_capacity(0, factors.len());
    vectorised!(for factors in factors {
        let mut mix = [0.0; HIDDEN];
        for (&factor, row) in factors.iter().zip(weights) {
            add_scaled(&mut mix, factor, row);
        }
        mixes.push(mix);
    });
    mixes
}

/// Into row k of `sums`: the `rows`, each times its k-th factor, added up.
pub(super) fn weighted_sums(factors: &[Logits], rows: &[Row], sums: &mut [Row]) {
    vectorised!(for (k, result) in sums.iter_mut().enumerate() {
        let mut sum = [0.0; HIDDEN];
        for (factors, row) in factors.iter().zip(rows) {
            add_scaled(&mut sum, factors[k], row);
        }
        *result = sum;
    });
}

pub(super) fn sum_of<const N: usize>(rows: &[[f32; N]]) -> [f32; N] {
    rows.iter().fold([0.0; N], |sum, row| std::array::from_fn(|i| sum[i] + row[i]))
}
