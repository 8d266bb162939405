//! A model fitted on several columns: predicting with it, and judging it.

use super::{Dataset, Loss, Status, sigmoid, status};
use crate::input::{self, Column, Numbers};
use crate::objective::terrain::rank_of;
use crate::text::error::bail;
use crate::text::reminder::Reminder;
use crate::vector::dot;
use crate::{Result, limits};
use std::sync::Arc;

/// The sum intercept + coefficient₁ × x₁ + coefficient₂ × x₂ + …, in the data's own units. If it is logistic, it
/// predicts σ of that sum.
#[derive(Clone)]
pub struct Predictor {
    /// The intercept, then the coefficients.
    pub(crate) weights: Vec<f64>,
    /// Those of x, then that of y.
    pub(crate) names: Vec<String>,
    pub(crate) loss: Loss,
    pub(crate) status: Status,
    /// If it has converged: how many decimals of each weight are right.
    pub(crate) decimals: Option<Vec<i32>>,
    /// If it has converged: the columns, from 0, whose coefficients the data does not determine.
    pub(crate) dependent_columns: Vec<usize>,
    /// Shows its warning if nobody reads it.
    pub(crate) reminder: Option<Arc<Reminder>>,
}

impl PartialEq for Predictor {
    fn eq(&self, other: &Self) -> bool {
        (&self.weights, self.loss) == (&other.weights, other.loss)
    }
}

impl Predictor {
    pub(crate) fn new(weights: Vec<f64>, names: Vec<String>, loss: Loss) -> Self {
        Self {
            weights,
            names,
            loss,
            status: Status::Given,
            decimals: None,
            dependent_columns: Vec::new(),
            reminder: None,
        }
    }

    /// Its weights, with no digit that is known to be wrong.
    pub(crate) fn round_weights(&self) -> Vec<f64> {
        let Some(decimals) = &self.decimals else { return self.weights.clone() };
        self.weights.iter().zip(decimals).map(|(&weight, &decimals)| status::round(weight, decimals)).collect()
    }

    /// The sum when every x is 0: `fitted.intercept()`.
    pub fn intercept(&self) -> f64 {
        self.weights[0]
    }

    /// What one more unit of each column adds to the sum: `fitted.coefficients()`.
    pub fn coefficients(&self) -> Vec<f64> {
        self.weights[1..].to_vec()
    }

    /// The coefficient of one column, by its name or from 1: `fitted.coefficient(2)?`.
    pub fn coefficient(&self, column: impl Into<Column>) -> Result<f64> {
        let names: Vec<Arc<str>> = self.names[..self.names.len() - 1].iter().map(|name| name.as_str().into()).collect();
        Ok(self.weights[1 + rank_of(&names, 1, &column.into())?])
    }

    /// ŷ for one row in its own units, or the probability of the class if it is logistic: `fitted.predict([200, 45])?`.
    pub fn predict(&self, x: impl Numbers) -> Result<f64> {
        self.predict_row(&x.list("x", limits::VARIABLES)?)
    }

    fn predict_row(&self, x: &[f64]) -> Result<f64> {
        self.status.verify()?;
        input::dimensions(x.len(), self.weights.len() - 1)?;
        Ok(self.output(self.score(x)))
    }

    pub(crate) fn score(&self, x: &[f64]) -> f64 {
        self.weights[0] + dot(&self.weights[1..], x)
    }

    fn output(&self, score: f64) -> f64 {
        if self.loss == Loss::Logistic { sigmoid(score) } else { score }
    }

    /// The data with y as this model predicts it: 0 or 1 if it is logistic.
    fn adapt(&self, data: &Dataset) -> Dataset {
        if self.loss == Loss::Logistic { data.logistic() } else { data.clone() }
    }

    /// The score of each row, with its y.
    pub(crate) fn scores(&self, data: &Dataset) -> Result<Vec<[f64; 2]>> {
        let data = &self.adapt(data);
        data.cost.verify()?;
        let (grid, width) = (&data.examples.grid, data.examples.width());
        input::dimensions(width, self.weights.len() - 1)?;
        let (own, given) = (&self.names[..width], &data.names[..width]);
        if own != given && given.iter().all(|name| own.contains(name)) {
            bail!(
                "Le modèle attend ses colonnes dans cet ordre : {own:?}.",
                "The model takes its columns in this order: {own:?}."
            );
        }
        Ok(grid.y.iter().enumerate().map(|(index, &y)| [self.score(grid.row(index)), y]).collect())
    }

    /// ŷ for each row: `fitted.predictions(&penguins)?`.
    pub fn predictions(&self, data: &Dataset) -> Result<Vec<f64>> {
        self.status.verify()?;
        Ok(self.scores(data)?.iter().map(|[score, _]| self.output(*score)).collect())
    }

    /// The mean squared error on some data: `fitted.mse(&penguins)?`.
    pub fn mse(&self, data: &Dataset) -> Result<f64> {
        let scores = self.scores(data)?;
        Ok(scores.iter().map(|[score, y]| (self.output(*score) - y).powi(2)).sum::<f64>() / scores.len() as f64)
    }

    /// R², the share of y's variance that it accounts for: `fitted.r_squared(&penguins)?`.
    pub fn r_squared(&self, data: &Dataset) -> Result<f64> {
        Ok(1.0 - self.mse(data)? / self.adapt(data).examples.spreads[data.examples.width()].variance)
    }

    /// The share of rows that a logistic model puts in the right class: `classifier.accuracy(&sexes)?`.
    pub fn accuracy(&self, data: &Dataset) -> Result<f64> {
        if self.loss != Loss::Logistic {
            bail!(
                "Ce modèle prédit un nombre et non une classe : voyez .r_squared(…), ou ajustez-le avec .logistic().",
                "This model predicts a number, not a class: see .r_squared(…), or fit it with .logistic()."
            );
        }
        let scores = self.scores(data)?;
        Ok(scores.iter().filter(|[score, y]| (*score > 0.0) == (*y == 1.0)).count() as f64 / scores.len() as f64)
    }
}
