//! The slopes that many batches give at one point, beside the true one.

use super::shuffle::Shuffle;
use crate::input::{self, Number, Numbers};
use crate::objective::Landscape;
use crate::objective::regression::{Dataset, Rows};
use crate::text::language::tr;
use crate::vector::distance;
use crate::{Result, limits};

const BATCHES: usize = 150;

/// The gradients of 150 batches at one point. It shows as a figure.
#[derive(Clone)]
pub struct Estimates {
    pub(crate) data: Dataset,
    pub(crate) rows: usize,
    pub(crate) truth: Vec<f64>,
    pub(crate) gradients: Vec<Vec<f64>>,
}

impl Dataset {
    /// The gradients that batches of that many rows give at θ: `penguins.estimates(8, [4000, 0, 0])?`.
    pub fn estimates(&self, rows: impl Number, θ: impl Numbers) -> Result<Estimates> {
        self.estimate(rows.to_f64(), &θ.list("θ", limits::VARIABLES)?)
    }

    fn estimate(&self, rows: f64, θ: &[f64]) -> Result<Estimates> {
        let truth = self.cost.gradient_at_chosen(θ, &self.names())?;
        let rows = input::whole(&tr!("La taille du lot", "The batch size"), rows, 1..=self.size())?;
        let mut shuffle = Shuffle::new(self.size(), rows, 1);
        let full_batch = || {
            shuffle.advance();
            let mut slope = θ.to_vec();
            self.examples.measure(θ, Rows::Batch(shuffle.batch()), Some(&mut slope));
            (shuffle.batch().len() == rows).then_some(slope)
        };
        let gradients = std::iter::repeat_with(full_batch).flatten().take(BATCHES).collect();
        Ok(Estimates { data: self.clone(), rows, truth, gradients })
    }
}

impl Estimates {
    /// Their typical distance from the true gradient: `penguins.estimates(8, [4000, 0, 0])?.noise()`.
    pub fn noise(&self) -> f64 {
        let squares = self.gradients.iter().map(|gradient| distance(gradient, &self.truth).powi(2));
        (squares.sum::<f64>() / BATCHES as f64).sqrt()
    }
}
