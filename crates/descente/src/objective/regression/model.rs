//! A fitted line: a [`Predictor`] on one column, with its two weights as fields.

use super::{Data, Loss, Predictor, Status};
use crate::input::Number;

/// The line ŷ = intercept + slope × x, in the data's own units.
#[derive(Clone, Copy)]
pub struct Model {
    /// θ₀: the prediction at x = 0.
    pub intercept: f64,
    /// θ₁: what one more unit of x adds.
    pub slope: f64,
    /// The weights that `status` and `decimals` describe: a cell may change the fields above.
    fitted: [f64; 2],
    status: Status,
    decimals: Option<[i32; 2]>,
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        (self.intercept, self.slope) == (other.intercept, other.slope)
    }
}

impl From<Model> for Predictor {
    fn from(line: Model) -> Self {
        let predictor = Self::new(vec![line.intercept, line.slope], vec!["x".into(), "y".into()], Loss::Squares);
        let decimals = line.decimals.filter(|_| line.status() == Status::Converged).map(Vec::from);
        Self { status: line.status(), decimals, ..predictor }
    }
}

impl Predictor {
    /// The same model, which must have one column, as a line.
    pub(crate) fn to_line(&self) -> Model {
        let decimals = self.decimals.as_ref().map(|decimals| [decimals[0], decimals[1]]);
        Model { status: self.status, decimals, ..Model::new(self.weights[0], self.weights[1]) }
    }
}

impl Model {
    /// The line with these coefficients: `Model::new(8500, -0.02)`.
    pub fn new(intercept: impl Number, slope: impl Number) -> Self {
        let (intercept, slope) = (intercept.to_f64(), slope.to_f64());
        Self { intercept, slope, fitted: [intercept, slope], status: Status::Given, decimals: None }
    }

    pub(crate) fn status(&self) -> Status {
        if self.fitted == [self.intercept, self.slope] { self.status } else { Status::Given }
    }

    /// The height of the line at x, whatever its status.
    pub(crate) fn evaluate(&self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }

    /// The mean squared error on `data`: `line.mse(&cars)`.
    pub fn mse(&self, data: &Data) -> f64 {
        Predictor::from(*self).mse(&data.0).unwrap_or(f64::NAN)
    }

    /// R², the share of y's variance that the line accounts for: `line.r_squared(&cars)`.
    pub fn r_squared(&self, data: &Data) -> f64 {
        Predictor::from(*self).r_squared(&data.0).unwrap_or(f64::NAN)
    }
}
