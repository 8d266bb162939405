//! The best parameters of a regression, to judge a descent against.

use super::column::Spread;
use super::factorization::Solver;
use super::{Examples, Loss, Rows, residuals};
use crate::vector::{along, dot};
use nalgebra::DVector;

/// A logistic regression that has a minimum takes about ten.
const NEWTON_ITERATIONS: usize = 25;
/// The first brings the weights to within rounding, so the second measures the cost at the minimum.
const REFINEMENTS: usize = 2;

pub(crate) enum Optimum {
    Found(Minimum),
    /// A boundary parts the two classes without a mistake, so the cost falls for ever towards 0.
    Separated,
    Unknown,
}

pub(crate) struct Minimum {
    /// The parameters of the centred columns.
    pub φ: Vec<f64>,
    /// The intercept and the coefficients, in the data's own units.
    pub weights: Vec<f64>,
    /// How much the rounding of the data may change each weight.
    pub errors: Vec<f64>,
    pub cost: f64,
}

impl Optimum {
    pub fn find(examples: &Examples) -> Self {
        match examples.loss {
            Loss::Squares => Self::Found(solve_least_squares(examples)),
            Loss::Logistic => run_newton(examples),
        }
    }
}

/// The weights that give the same scores on the raw columns as φ on the centred ones.
fn convert_to_weights(examples: &Examples, φ: &[f64]) -> Vec<f64> {
    [&[φ[0] - dot(&φ[1..], &examples.grid.means)], &φ[1..]].concat()
}

fn estimate_errors(examples: &Examples, solver: &Solver, weights: &[f64]) -> Vec<f64> {
    let factors = weights[1..].iter().chain(&[1.0]);
    let magnitude: f64 = factors.zip(&*examples.spreads).map(|(w, spread)| w.abs() * spread.root_mean_square()).sum();
    let mut sensitivity = solver.invert();
    for mut column in sensitivity.column_iter_mut() {
        column[0] = convert_to_weights(examples, column.as_slice())[0];
    }
    // This worst case can exceed a weight that the fit needs, which must not then be shown as 0.
    let y_deviation = examples.spreads[examples.width()].deviation();
    let units = [1.0].into_iter().chain(examples.spreads.iter().map(Spread::deviation));
    let caps = weights.iter().zip(units).map(|(weight, unit)| 1e-6 * weight.abs().max(y_deviation / unit));
    sensitivity.row_iter().zip(caps).map(|(row, cap)| cap.min(2.0 * f64::EPSILON * magnitude * row.norm())).collect()
}

fn solve_least_squares(examples: &Examples) -> Minimum {
    let solver = examples.factorization().solver();
    let estimate = solver.solve(&solver.target);
    let (mut weights, mut cost) = (convert_to_weights(examples, estimate.as_slice()), 0.0);
    for _ in 0..REFINEMENTS {
        let (current, gradient) = residuals::compute_cost_and_gradient(&examples.grid, &weights);
        let step = solver.compute_newton_step(&gradient);
        cost = (current - dot(&gradient, step.as_slice()) / 2.0).max(0.0);
        weights = along(&weights, &convert_to_weights(examples, step.as_slice()), -1.0);
    }
    let errors = estimate_errors(examples, &solver, &weights);
    // Refinement brings a weight of 0 ever nearer to it, but never there.
    for (weight, error) in weights.iter_mut().zip(&errors) {
        *weight = if weight.abs() < 1e-9 * error { 0.0 } else { *weight };
    }
    Minimum { φ: [&[estimate[0]], &weights[1..]].concat(), weights, errors, cost }
}

fn run_newton(examples: &Examples) -> Optimum {
    let (grid, loss, factorization) = (&examples.grid, examples.loss, examples.factorization());
    let mut φ = vec![0.0; examples.width() + 1];
    let mut here = grid.cost_and_gradient(loss, &φ, Rows::All);
    for _ in 0..NEWTON_ITERATIONS {
        let solver = factorization.weighted_solver(grid, &|index| loss.curvature(grid.score(&φ, index)).sqrt());
        let step: DVector<f64> = solver.compute_newton_step(&here[1..]);
        // The root mean square of what the step changes in the scores, and of their own rounding errors.
        let change = (factorization.r() * &step).norm();
        let terms = φ[1..].iter().zip(&*examples.spreads).map(|(φ, spread)| φ.abs() * spread.deviation());
        let rounding = 4.0 * f64::EPSILON * terms.sum::<f64>();
        let candidates = (0..30).map(|halvings| along(&φ, step.as_slice(), -(0.5_f64.powi(halvings))));
        let mut candidates = candidates.map(|next| (grid.cost_and_gradient(loss, &next, Rows::All), next));
        let Some(next) = candidates.find(|(there, _)| there[0] <= here[0] * (1.0 + 1e-12) + rounding) else { break };
        (here, φ) = next;
        // One mistake alone would cost ln 2.
        if here[0] * (grid.y.len() as f64) < std::f64::consts::LN_2 {
            return Optimum::Separated;
        }
        if change < 1e-7 + rounding {
            let weights = convert_to_weights(examples, &φ);
            let errors = estimate_errors(examples, &solver, &weights);
            return Optimum::Found(Minimum { φ, weights, errors, cost: here[0] });
        }
    }
    Optimum::Unknown
}
