//! Two columns of numbers: a [`Dataset`] with one x, whose parameters come as pairs and whose cost is a surface.

use super::optimum::Minimum;
use super::{Dataset, Examples, Model, Scaling};
use crate::input::{Number, Numbers};
use crate::look::Look;
use crate::objective::{Cost, Landscape, Surface};
use crate::{Result, limits};

/// Points (x, y) to fit with a line ŷ = θ₀ + θ₁x.
///
/// A descent lowers J = MSE / 2, while tables and figures report the MSE.
///
/// ```
/// use descente::prelude::*;
///
/// let cars = Data::cars()?;
/// let fit = cars.standardised().descend().rate(0.1).steps(1000)?;
/// assert!((fit.model().intercept - 8499.5996).abs() < 1e-3);
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone)]
pub struct Data(pub(crate) Dataset);

impl Data {
    /// Points typed in: `Data::new([1, 2, 3], [2.1, 3.9, 6.2])?`.
    pub fn new(x: impl Numbers, y: impl Numbers) -> Result<Self> {
        Self::from_columns(x.list("x", limits::ROWS)?, y.list("y", limits::ROWS)?)
    }

    /// Points from two vectors, which it takes over instead of copying them:
    /// `Data::from_columns(vec![1.0, 2.0], vec![3.0, 5.0])?`.
    pub fn from_columns(x: Vec<f64>, y: Vec<f64>) -> Result<Self> {
        Self::named(x, y, ["x".to_owned(), "y".to_owned()])
    }

    pub(crate) fn named(x: Vec<f64>, y: Vec<f64>, names: [String; 2]) -> Result<Self> {
        Dataset::named(vec![x], y, names.into()).map(Self)
    }

    /// The same data with x brought between 0 and 1: `cars.min_max()`.
    pub fn min_max(&self) -> Self {
        Self(self.0.min_max())
    }

    /// The same data with x centred and divided by its standard deviation (over m, not m − 1): `cars.standardised()`.
    pub fn standardised(&self) -> Self {
        Self(self.0.standardised())
    }

    /// The rows (x, y), with x as the descent sees it: `cars.points()`.
    pub fn points(&self) -> Vec<(f64, f64)> {
        self.rows().map(|[x, y]| (self.scaled(x), y)).collect()
    }

    /// The rows as they were read.
    pub(crate) fn rows(&self) -> impl Iterator<Item = [f64; 2]> {
        self.0.examples.grid.x.iter().zip(self.0.examples.grid.y.iter()).map(|(&x, &y)| [x, y])
    }

    /// The mean squared error of the line θ₀ + θ₁x: `cars.mse(6000, 0)`.
    pub fn mse(&self, θ0: impl Number, θ1: impl Number) -> f64 {
        2.0 * self.cost().at(θ0, θ1)
    }

    /// The two partial derivatives of J = MSE / 2: `cars.gradient(6000, 0)`.
    pub fn gradient(&self, θ0: impl Number, θ1: impl Number) -> (f64, f64) {
        self.cost().gradient(θ0, θ1)
    }

    /// J(θ₀, θ₁), as a surface to draw: `cars.cost()`.
    pub fn cost(&self) -> Surface {
        Surface { cost: self.to_cost(), look: self.look() }
    }

    /// The α from which the descent no longer converges, which is 2 over J's largest curvature: `cars.max_rate()`.
    pub fn max_rate(&self) -> f64 {
        self.0.max_rate()
    }

    /// How many times more J curves across its valley than along it: `cars.condition_number()`.
    pub fn condition_number(&self) -> f64 {
        self.0.condition_number()
    }

    /// The exact best line, in the data's own units: `cars.least_squares()`.
    pub fn least_squares(&self) -> Model {
        self.0.compare_with_minimum(self.0.model_of_weights(self.minimum().weights.clone())).to_line()
    }

    /// Predicts which of its two values y takes: `Data::new([1, 2, 3, 4], [0, 1, 0, 1])?.logistic()`.
    pub fn logistic(&self) -> Dataset {
        self.0.logistic()
    }

    fn minimum(&self) -> &Minimum {
        self.0.examples.minimum().expect("least squares always has one")
    }

    pub(crate) fn x_range(&self) -> [f64; 2] {
        self.0.examples.spreads[0].range
    }

    /// x as a descent sees it.
    pub(crate) fn scaled(&self, x: f64) -> f64 {
        self.0.examples.scalings[0].apply(x)
    }

    /// The mean and the variance of the scaled x, and the best θ₁.
    fn compute_scaled_moments(&self) -> [f64; 3] {
        let (x, Scaling { scale, .. }) = (self.0.examples.spreads[0], self.0.examples.scalings[0]);
        [self.scaled(x.mean), x.variance / (scale * scale), self.minimum().weights[1] * scale]
    }
}

impl Landscape for Data {
    /// A formula, so that it is drawn and diagnosed as any surface is.
    fn to_cost(&self) -> Cost {
        let ([mean_x, variance_x, best_slope], least) = (self.compute_scaled_moments(), self.minimum().cost);
        let mean_y = self.0.examples.spreads[1].mean;
        Cost::new(2, move |θ| {
            let (mean_error, slope_error) = (θ(0) + θ(1) * mean_x - mean_y, θ(1) - best_slope);
            0.5 * (mean_error * mean_error + variance_x * slope_error * slope_error) + least
        })
    }

    fn examples(&self) -> Option<Examples> {
        self.0.examples()
    }

    fn look(&self) -> Look {
        let ([mean_x, variance_x, best_slope], y) = (self.compute_scaled_moments(), self.0.examples.spreads[1]);
        let minimum = [y.mean - best_slope * mean_x, best_slope];
        let slope_spread = (y.variance / variance_x).sqrt();
        let spreads = [y.deviation() + slope_spread * mean_x.abs(), slope_spread];
        let around = |axis: usize| {
            [-1.0, 1.0].map(|side| minimum[axis] + side * (1.2 * minimum[axis].abs()).max(4.0 * spreads[axis]))
        };
        Look { usual: [around(0), around(1)], minimum: Some(minimum), ..self.0.look() }
    }
}
