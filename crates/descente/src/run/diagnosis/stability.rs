//! What a rule does on a quadratic cost, where it multiplies its state by a matrix at each step.

use crate::objective::{Objective, Obstacle, Survey};
use crate::optimiser::Step;
use crate::run::Tuned;
use crate::vector::{along, distance, dot, growth_rate, norm, scaled};

/// A growth per step that rounding could not produce.
pub(super) const NOTICEABLE: f64 = 1e-13;

/// A cost whose slope at x is `slope + hessian × x`.
#[derive(Clone)]
pub(super) struct Quadratic {
    slope: Vec<f64>,
    hessian: Vec<Vec<f64>>,
}

impl Objective for Quadratic {
    fn measure(&mut self, x: &[f64], slope: &mut [f64]) -> Result<f64, Obstacle> {
        slope.copy_from_slice(&self.slope_at(x));
        Ok((dot(&self.slope, x) + dot(slope, x)) / 2.0)
    }
}

impl Quadratic {
    /// The ground around a point of zero slope, with that point as the origin.
    pub fn around(centre: &Survey) -> Self {
        Self { slope: vec![0.0; centre.θ.len()], hessian: centre.hessian.clone() }
    }

    pub fn parabola(curvature: f64) -> Self {
        Self { slope: vec![0.0], hessian: vec![vec![curvature]] }
    }

    /// The ground around a point, with a level valley's floor as curved as its walls. No rule moves along that floor,
    /// which would otherwise hide whether it settles across it.
    pub fn across(centre: &Survey) -> Self {
        let (mut model, axes) = (Self::around(centre), centre.axes());
        let floor = &axes[axes.len() - 1].direction;
        for (row, share) in model.hessian.iter_mut().zip(floor) {
            *row = along(row, floor, share * axes[0].curvature);
        }
        model
    }

    fn slope_at(&self, x: &[f64]) -> Vec<f64> {
        self.hessian.iter().zip(&self.slope).map(|(row, slope)| slope + dot(row, x)).collect()
    }

    /// How far a true `slope` at x is from this cost's, and the size of the latter.
    pub fn miss(&self, x: &[f64], slope: &[f64]) -> [f64; 2] {
        let expected = self.slope_at(x);
        [distance(&expected, slope), norm(&expected)]
    }

    /// The state that `rule` reaches in one step from `state`: the position, then the memory.
    fn step(&self, rule: &Tuned, mut state: Vec<f64>) -> Vec<f64> {
        let (next, memory) = state.split_at_mut(self.slope.len());
        let θ = &next.to_vec();
        rule.optimiser.step(
            Step { t: 1, θ, cost: 0.0, slope: &self.slope_at(θ), η: rule.η, memory, objective: &mut self.clone() },
            next,
        );
        state
    }

    /// The logarithm of what each step multiplies the distance by, were the cost `stiffer` times as curved.
    pub fn growth(&self, rule: &Tuned, stiffer: f64) -> f64 {
        let model =
            Self { slope: self.slope.clone(), hessian: self.hessian.iter().map(|row| scaled(row, stiffer)).collect() };
        let size = self.slope.len() * (1 + rule.optimiser.about().memory);
        growth_rate((0..size).map(|i| model.step(rule, (0..size).map(|j| f64::from(i == j)).collect())).collect())
    }
}

/// The move that `rule` makes on a steady `slope`, from rest.
pub(super) fn push(rule: &Tuned, slope: &[f64]) -> Vec<f64> {
    let size = slope.len();
    let plane = Quadratic { slope: slope.to_vec(), hessian: vec![vec![0.0; size]; size] };
    plane.step(rule, vec![0.0; size * (1 + rule.optimiser.about().memory)])[..size].to_vec()
}
