//! The residuals of least squares in twice the working precision, for iterative refinement.

use super::Rows;
use super::sums::Grid;
use crate::simd::vectorised;

/// a + b, and the rounding error of that sum.
#[inline(always)]
fn two_sum(a: f64, b: f64) -> [f64; 2] {
    let sum = a + b;
    let b_part = sum - a;
    [sum, (a - (sum - b_part)) + (b - b_part)]
}

/// sum + a × b, and the rounding error of both operations.
#[inline(always)]
fn add_product(sum: f64, a: f64, b: f64) -> [f64; 2] {
    let product = a * b;
    let [sum, error] = two_sum(sum, product);
    [sum, error + a.mul_add(b, -product)]
}

/// The cost of `weights`, which are in the data's own units, and its gradient along φ.
pub(super) fn compute_cost_and_gradient(grid: &Grid, weights: &[f64]) -> (f64, Vec<f64>) {
    let size = weights.len();
    let means = grid.mean_of(Rows::All, 1 + 2 * size, &|block, sums| {
        let (cost, gradient) = sums.split_at_mut(1);
        let (highs, lows) = gradient.split_at_mut(size);
        vectorised!(for &index in block {
            let [mut high, mut low] = two_sum(weights[0], -grid.y[index]);
            for (&weight, &x) in weights[1..].iter().zip(grid.row(index)) {
                let [sum, error] = add_product(high, weight, x);
                (high, low) = (sum, low + error);
            }
            let [residual, residual_error] = two_sum(high, low);
            cost[0] += 0.5 * residual * residual;
            let [sum, error] = two_sum(highs[0], residual);
            (highs[0], lows[0]) = (sum, lows[0] + error + residual_error);
            let sums = highs[1..].iter_mut().zip(&mut lows[1..]);
            for ((high, low), (&x, &mean)) in sums.zip(grid.row(index).iter().zip(&grid.means)) {
                let [input, input_error] = two_sum(x, -mean);
                let [sum, error] = add_product(*high, residual, input);
                (*high, *low) = (sum, *low + error + residual_error * input + residual * input_error);
            }
        })
    });
    (means[0], (1..=size).map(|j| means[j] + means[j + size]).collect())
}
