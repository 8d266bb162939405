//! Verdicts on a regression's many columns, or in many variables, where the second derivatives must say it all.

use super::arrival::Spot;
use super::stability::{NOTICEABLE, Quadratic};
use super::{Nature, Outlook};
use crate::objective::regression::Loss;
use crate::objective::{Cost, Objective};
use crate::run::Tuned;
use crate::symmetric::Symmetric;
use crate::vector::{difference, norm};

/// The point of zero slope near θ, whose slope has all but vanished: a regression's minimum, or else where one step of
/// Newton's method leads.
pub(super) fn spot_near(cost: &Cost, θ: &[f64]) -> Option<Spot> {
    if let Some(examples) = cost.examples() {
        let is_unique = examples.factorization().dependent_columns().is_empty();
        return Some(spot(examples.find_nearest_minimum(θ)?, if is_unique { Nature::Hollow } else { Nature::Floor }));
    }
    let mut slope = θ.to_vec();
    cost.clone().measure(θ, &mut slope).ok()?;
    let Some(hessian) = cost.hessian(θ).and_then(|hessian| Symmetric::new(&hessian)) else {
        return Some(spot(θ.to_vec(), Nature::Unknown));
    };
    let nature = match hessian.signs() {
        [true, _, true] => Nature::Saddle,
        [false, false, true] => Nature::Hollow,
        [true, false, false] => Nature::Hilltop,
        _ => Nature::Unknown,
    };
    Some(spot(difference(θ, &hessian.nearest(&slope).0), nature))
}

fn spot(place: Vec<f64>, nature: Nature) -> Spot {
    let blur = 1e-13 * norm(&place);
    let place: Vec<f64> = place.into_iter().map(|θ| if θ.abs() <= blur { 0.0 } else { θ }).collect();
    Spot { blur: vec![blur; place.len()], place, nature, is_sharp: true }
}

/// The future of a linear rule on least squares, which its steepest direction settles.
pub(super) fn outlook(cost: &Cost, rule: &Tuned) -> Option<Outlook> {
    let examples = cost.examples().filter(|examples| examples.loss == Loss::Squares)?;
    let (best, _) = examples.best()?;
    match Quadratic::parabola(examples.compute_largest_curvature()).growth(rule, 1.0) {
        growth if growth > NOTICEABLE => Some(Outlook::Diverges),
        growth if growth < -NOTICEABLE => spot_near(cost, &best).map(Outlook::ConvergesSlowly),
        _ => None,
    }
}
