//! The cost of a regression on any number of columns: a mean over its rows, or over a few of them.

use super::column::Spread;
use super::factorization::Factorization;
use super::optimum::{Minimum, Optimum};
use super::sums::Grid;
use super::{Loss, Rows};
use crate::objective::{Dual, Obstacle};
use crate::plane::Point;
use crate::vector::{along, difference};
use nalgebra::{DMatrix, DVector};
use std::sync::{Arc, OnceLock};

/// The most rows that a map of a logistic cost is worked out on.
pub(crate) const MAPPED_ROWS: usize = 2_000;

/// The descent sees a column as (x − offset) / scale.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Scaling {
    pub offset: f64,
    pub scale: f64,
}

impl Scaling {
    pub fn apply(&self, x: f64) -> f64 {
        (x - self.offset) / self.scale
    }
}

/// Rows, and what a mistake on them costs. θ₀ is the intercept, and θⱼ goes with the scaled column j.
#[doc(hidden)]
#[derive(Clone)]
pub struct Examples {
    pub(crate) grid: Grid,
    /// Those of x, then that of y.
    pub(crate) spreads: Arc<[Spread]>,
    pub(crate) scalings: Vec<Scaling>,
    pub(crate) loss: Loss,
    /// Worked out when first needed, and the same under every scaling.
    factorization: Arc<OnceLock<Factorization>>,
    optimum: Arc<OnceLock<Optimum>>,
}

impl Examples {
    pub(super) fn new(grid: Grid, spreads: Vec<Spread>, scalings: Vec<Scaling>, loss: Loss) -> Self {
        Self { grid, spreads: spreads.into(), scalings, loss, factorization: Arc::default(), optimum: Arc::default() }
    }

    pub(crate) fn size(&self) -> usize {
        self.grid.y.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.scalings.len()
    }

    /// What measuring the cost on every row takes, in the units of [`WORK`](crate::limits::WORK).
    pub(crate) fn work(&self) -> usize {
        if self.loss == Loss::Squares { self.width().pow(2).div_ceil(200) } else { self.work_on(self.size()) }
    }

    pub(crate) fn work_on(&self, rows: usize) -> usize {
        (rows * (self.width() + 20)).div_ceil(1_000)
    }

    /// For each column: the scaled value of its mean, and its scale.
    fn frames(&self) -> impl Iterator<Item = (f64, f64)> {
        let frame = |(mean, scaling): (&f64, &Scaling)| (scaling.apply(*mean), scaling.scale);
        self.grid.means.iter().zip(&self.scalings).map(frame)
    }

    /// The parameters that give the same scores on the centred columns.
    pub(crate) fn centred(&self, θ: &[f64]) -> Vec<f64> {
        let mut φ = θ.to_vec();
        for (j, (mean, scale)) in (1..).zip(self.frames()) {
            (φ[0], φ[j]) = (φ[0] + θ[j] * mean, θ[j] / scale);
        }
        φ
    }

    fn uncentred(&self, φ: &[f64]) -> Vec<f64> {
        let mut θ = φ.to_vec();
        for (j, (mean, scale)) in (1..).zip(self.frames()) {
            (θ[0], θ[j]) = (θ[0] - φ[j] * scale * mean, φ[j] * scale);
        }
        θ
    }

    /// Turns slopes along φ into slopes along θ.
    fn carry_back(&self, slope: &mut [f64]) {
        for (j, (mean, scale)) in (1..).zip(self.frames()) {
            slope[j] = slope[j] / scale + slope[0] * mean;
        }
    }

    pub(crate) fn factorization(&self) -> &Factorization {
        self.factorization.get_or_init(|| Factorization::new(&self.grid, &self.spreads[..self.width()]))
    }

    pub(crate) fn optimum(&self) -> &Optimum {
        self.optimum.get_or_init(|| Optimum::find(self))
    }

    pub(crate) fn minimum(&self) -> Option<&Minimum> {
        if let Optimum::Found(minimum) = self.optimum() { Some(minimum) } else { None }
    }

    /// The best θ and its cost, if there is one.
    pub(crate) fn best(&self) -> Option<(Vec<f64>, f64)> {
        self.minimum().map(|minimum| (self.uncentred(&minimum.φ), minimum.cost))
    }

    /// The minimum that is nearest to θ. There are many if some columns are linearly dependent.
    pub(crate) fn find_nearest_minimum(&self, θ: &[f64]) -> Option<Vec<f64>> {
        let best = &self.minimum()?.φ;
        let shift = self.factorization().project_on_null_space(&difference(&self.centred(θ), best));
        Some(self.uncentred(&along(best, &shift, 1.0)))
    }

    /// R(φ − φ*): least squares exceeds its minimum by half the squared norm of this vector.
    fn compute_gap(&self, φ: &[f64], minimum: &Minimum) -> DVector<f64> {
        self.factorization().r() * DVector::from_vec(difference(φ, &minimum.φ))
    }

    /// How far the cost at θ is above its minimum, if it has one.
    pub(crate) fn compute_excess(&self, θ: &[f64]) -> Option<f64> {
        let minimum = self.minimum()?;
        Some(match self.loss {
            Loss::Squares => self.compute_gap(&self.centred(θ), minimum).norm_squared() / 2.0,
            Loss::Logistic => (self.measure(θ, Rows::All, None) - minimum.cost).max(0.0),
        })
    }

    /// The largest eigenvalue of the Hessian at θ = 0, where a logistic cost curves most.
    pub(crate) fn compute_largest_curvature(&self) -> f64 {
        let root = map_columns(self.factorization().r().transpose(), |column| self.carry_back(column));
        self.loss.curvature(0.0) * root.singular_values().max().powi(2)
    }

    /// The smallest. It comes from the inverse, since only the largest singular value keeps all its digits.
    pub(crate) fn compute_smallest_curvature(&self) -> f64 {
        if !self.factorization().dependent_columns().is_empty() {
            return 0.0;
        }
        let inverse = self.factorization().solver().invert();
        let inverse = map_columns(inverse, |column| column.copy_from_slice(&self.uncentred(column)));
        self.loss.curvature(0.0) / inverse.singular_values().max().powi(2)
    }

    /// The minimum, if these rows' cost is least squares on all of them, which is then known without reading them.
    fn get_quadratic_minimum(&self, rows: Rows) -> Option<&Minimum> {
        matches!((self.loss, rows), (Loss::Squares, Rows::All)).then(|| self.minimum())?
    }

    /// The mean cost of some rows, with its gradient if there is a `slope` to write it into.
    pub(crate) fn measure(&self, θ: &[f64], rows: Rows, slope: Option<&mut [f64]>) -> f64 {
        let φ = self.centred(θ);
        let sums = match self.get_quadratic_minimum(rows) {
            Some(minimum) => {
                let gap = self.compute_gap(&φ, minimum);
                [&[minimum.cost + gap.norm_squared() / 2.0], self.factorization().r().tr_mul(&gap).as_slice()].concat()
            }
            None => self.grid.cost_and_gradient(self.loss, &φ, rows),
        };
        if let Some(slope) = slope {
            slope.copy_from_slice(&sums[1..]);
            self.carry_back(slope);
        }
        sums[0]
    }

    /// The same, unless it overflows.
    pub(crate) fn checked(&self, θ: &[f64], rows: Rows, slope: &mut [f64]) -> Result<f64, Obstacle> {
        let cost = self.measure(θ, rows, Some(slope));
        Some(cost).filter(|cost| (cost + slope.iter().sum::<f64>()).is_finite()).ok_or(Obstacle::Overflow)
    }

    pub(crate) fn hessian(&self, θ: &[f64], rows: Rows) -> Vec<Vec<f64>> {
        let hessian = match self.get_quadratic_minimum(rows) {
            Some(_) => self.factorization().r().tr_mul(&self.factorization().r()),
            None => self.grid.hessian(self.loss, &self.centred(θ), rows),
        };
        let carry_back = |matrix| map_columns(matrix, |column| self.carry_back(column));
        carry_back(carry_back(hessian).transpose()).column_iter().map(|column| column.as_slice().to_vec()).collect()
    }

    /// 1, then a row as the descent sees it.
    pub(crate) fn inputs(&self, index: usize) -> impl Iterator<Item = f64> {
        let row = self.grid.row(index).iter().zip(&self.scalings);
        std::iter::once(1.0).chain(row.map(|(x, scaling)| scaling.apply(*x)))
    }

    /// The mean cost as the textbook writes it, slowly.
    pub(crate) fn by_definition(&self, θ: &dyn Fn(usize) -> Dual) -> Dual {
        let score = |index: usize| self.inputs(index).enumerate().map(|(j, x)| θ(j) * x).sum();
        let costs = self.grid.y.iter().enumerate().map(|(index, &y)| self.loss.by_definition(score(index), y));
        costs.sum::<Dual>() / self.size() as f64
    }

    /// The cost along two parameters, with the others held at `base`, quickly enough for a map.
    pub(crate) fn heights(&self, [a, b]: [usize; 2], base: &[f64]) -> Arc<dyn Fn(Point) -> f64 + Send + Sync> {
        let (origin, loss) = ([base[a], base[b]], self.loss);
        if let Some(minimum) = self.get_quadratic_minimum(Rows::All) {
            let [first, second] = [a, b].map(|axis| {
                let unit = Vec::from_iter((0..base.len()).map(|j| f64::from(j == axis)));
                self.factorization().r() * DVector::from_vec(self.centred(&unit))
            });
            let gap = self.compute_gap(&self.centred(base), minimum);
            // Three numbers have the same norm as any combination of these three vectors.
            let (r, least) = (DMatrix::from_columns(&[first, second, gap]).qr().r(), minimum.cost);
            return Arc::new(move |point| {
                let [u, v] = crate::plane::difference(point, origin);
                least + r.row_iter().map(|row| (row[0] * u + row[1] * v + row[2]).powi(2)).sum::<f64>() / 2.0
            });
        }
        // One row is drawn from each stretch, since a fixed stride could fall on one class of an alternating table.
        let (stride, mut random) = (self.size().div_ceil(MAPPED_ROWS), fastrand::Rng::with_seed(1));
        let draw = |start: usize| random.usize(start..self.size().min(start + stride));
        let rows = Vec::from_iter((0..self.size()).step_by(stride).map(draw));
        let (rows, φ) = (rows.iter().copied(), self.centred(base));
        let column = |j: usize| rows.clone().filter_map(|index| self.inputs(index).nth(j)).collect::<Vec<_>>();
        let (scores, y): (Vec<f64>, Vec<f64>) =
            rows.clone().map(|index| (self.grid.score(&φ, index), self.grid.y[index])).unzip();
        let (first, second) = (column(a), column(b));
        Arc::new(move |point| {
            let mut scores = along(&along(&scores, &first, point[0] - origin[0]), &second, point[1] - origin[1]);
            let totals = scores.chunks_mut(1_000).zip(y.chunks(1_000));
            totals.map(|(scores, y)| loss.total(scores, y.iter().copied())).sum::<f64>() / y.len() as f64
        })
    }
}

fn map_columns(mut matrix: DMatrix<f64>, change: impl Fn(&mut [f64])) -> DMatrix<f64> {
    matrix.column_iter_mut().for_each(|mut column| change(column.as_mut_slice()));
    matrix
}
