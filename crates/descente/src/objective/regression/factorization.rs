//! The QR factorization of a regression's rows (1, x − x̄). Unlike the normal equations, it does not square the
//! condition number.

use super::column::Spread;
use super::sums::Grid;
use crate::threads::in_parallel;
use nalgebra::{DMatrix, DVector};
use std::ops::Range;

/// A combination of columns that is this small beside their values is zero, up to the rounding of the data.
const RANK_TOLERANCE: f64 = 1e-14;
/// The cells of one block, which fits in the processor's cache.
const BLOCK_CELLS: usize = 1 << 14;

pub(crate) struct Factorization {
    /// Upper triangular, for the rows (1, x − x̄, y): RᵀR is the mean of their outer products.
    augmented: DMatrix<f64>,
    /// One orthonormal row, in standardised parameters, for each direction that changes no prediction.
    null_space: DMatrix<f64>,
    /// The standard deviation of each column, after 1 for the intercept.
    deviations: DVector<f64>,
}

/// A triangular system whose only solution is the minimum that has the least standardised norm.
pub(super) struct Solver {
    r: DMatrix<f64>,
    /// Qᵀy.
    pub target: DVector<f64>,
}

/// The R of these rows, each multiplied by its weight. Merging halves keeps rounding from growing with their number.
fn triangularize(grid: &Grid, rows: Range<usize>, get_weight: &(dyn Fn(usize) -> f64 + Sync)) -> DMatrix<f64> {
    let width = grid.means.len() + 2;
    if rows.len() > (BLOCK_CELLS / width).max(8 * width) {
        let middle = rows.start.midpoint(rows.end);
        let factor = |half| triangularize(grid, half, get_weight);
        let (first, second) = in_parallel(|| rayon::join(|| factor(rows.start..middle), || factor(middle..rows.end)));
        return merge(&first, &second);
    }
    let (mut block, scale) = (DMatrix::zeros(rows.len().max(width), width), (grid.y.len() as f64).sqrt().recip());
    for (row, index) in rows.enumerate() {
        let weight = scale * get_weight(index);
        (block[(row, 0)], block[(row, width - 1)]) = (weight, weight * grid.y[index]);
        for (column, (x, mean)) in (1..).zip(grid.row(index).iter().zip(&grid.means)) {
            block[(row, column)] = weight * (x - mean);
        }
    }
    block.qr().r()
}

/// The R of `top` stacked on `bottom`, which is padded with zeros on the right.
fn merge(top: &DMatrix<f64>, bottom: &DMatrix<f64>) -> DMatrix<f64> {
    let mut stack = top.clone().resize_vertically(top.nrows() + bottom.nrows(), 0.0);
    stack.view_mut((top.nrows(), 0), bottom.shape()).copy_from(bottom);
    stack.qr().r()
}

impl Factorization {
    /// `spreads` describes each column of x.
    pub(super) fn new(grid: &Grid, spreads: &[Spread]) -> Self {
        let (augmented, size) = (triangularize(grid, 0..grid.y.len(), &|_| 1.0), spreads.len() + 1);
        let collect = |get_unit: fn(&Spread) -> f64| {
            DVector::from_iterator(size, [1.0].into_iter().chain(spreads.iter().map(get_unit)))
        };
        // A value is rounded in proportion to its size, and not to its distance from the mean. The cap keeps a column
        // that is not constant from counting as zero on its own.
        let magnitudes = collect(|spread| spread.root_mean_square().min(1e12 * spread.deviation()));
        let deviations = collect(Spread::deviation);
        let svd = DMatrix::from_fn(size, size, |i, j| augmented[(i, j)] / magnitudes[j]).svd(false, true);
        let rank = svd.rank(RANK_TOLERANCE * svd.singular_values.max());
        let v_t = svd.v_t.expect("it was asked for");
        let directions = DMatrix::from_fn(size, size - rank, |j, k| v_t[(rank + k, j)] * deviations[j] / magnitudes[j]);
        let null_space = if rank == size { directions } else { directions.qr().q() }.transpose();
        Self { augmented, null_space, deviations }
    }

    /// The triangular R for which RᵀR is the Hessian of least squares.
    pub fn r(&self) -> nalgebra::DMatrixView<'_, f64> {
        self.augmented.view((0, 0), (self.deviations.len(), self.deviations.len()))
    }

    /// The indices, from 0, of the columns of x that are linear combinations of one another and of a constant.
    pub fn dependent_columns(&self) -> Vec<usize> {
        (0..self.deviations.len() - 1).filter(|index| self.null_space.column(index + 1).norm() > 1e-4).collect()
    }

    /// The part of a change of φ that changes no prediction.
    pub fn project_on_null_space(&self, change: &[f64]) -> Vec<f64> {
        let standardised = DVector::from_column_slice(change).component_mul(&self.deviations);
        self.null_space.tr_mul(&(&self.null_space * standardised)).component_div(&self.deviations).data.into()
    }

    pub(super) fn solver(&self) -> Solver {
        self.constrain(&self.augmented)
    }

    /// The same for the rows multiplied by weights, as Newton's method needs on a logistic cost.
    pub(super) fn weighted_solver(&self, grid: &Grid, get_weight: &(dyn Fn(usize) -> f64 + Sync)) -> Solver {
        self.constrain(&triangularize(grid, 0..grid.y.len(), get_weight))
    }

    fn constrain(&self, augmented: &DMatrix<f64>) -> Solver {
        let (count, size) = self.null_space.shape();
        let constraints = DMatrix::from_fn(count, size, |k, j| self.null_space[(k, j)] * self.deviations[j]);
        let merged = merge(augmented, &constraints);
        Solver { r: merged.view((0, 0), (size, size)).into(), target: merged.column(size).rows(0, size).into() }
    }
}

impl Solver {
    /// R⁻¹v, which is not finite if weights have underflowed.
    pub fn solve(&self, vector: &DVector<f64>) -> DVector<f64> {
        self.r.solve_upper_triangular_unchecked(vector)
    }

    /// H⁻¹g, for the Hessian H = RᵀR.
    pub fn compute_newton_step(&self, gradient: &[f64]) -> DVector<f64> {
        self.solve(&self.r.tr_solve_upper_triangular_unchecked(&DVector::from_column_slice(gradient)))
    }

    /// R⁻¹.
    pub fn invert(&self) -> DMatrix<f64> {
        self.r.solve_upper_triangular_unchecked(&DMatrix::identity(self.r.nrows(), self.r.nrows()))
    }
}
