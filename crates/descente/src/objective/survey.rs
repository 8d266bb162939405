//! The ground at one point: its gradient, its Hessian, and how far rounding lets either be trusted.

use super::Cost;
use super::dual::{COARSE, FADED};
use crate::symmetric::principal_axes;
use crate::vector::dot;

/// Positions closer than this are the same, even around 0 where floats could tell them apart.
const FINEST: f64 = 1e-40;
/// Smaller slopes have lost their digits to underflow.
const FAINTEST: f64 = 1e-300;

pub(crate) struct Survey {
    pub θ: Vec<f64>,
    pub gradient: Vec<f64>,
    pub hessian: Vec<Vec<f64>>,
    /// Whether a term of the cost is too small to be held in a float.
    pub is_faded: bool,
    /// How much of each slope may be due to rounding, in the formula or in θ itself.
    doubts: Vec<f64>,
}

/// A direction of length 1, and the cost's second derivative along it.
pub(crate) struct Axis {
    pub direction: Vec<f64>,
    pub curvature: f64,
}

impl Cost {
    /// The ground at θ, if it has a slope there that floats can follow.
    pub(crate) fn survey(&self, θ: &[f64]) -> Option<Survey> {
        let size = θ.len();
        let partials = (0..size)
            .map(|variable| self.partial(θ, variable).ok().filter(|partial| !partial.met(COARSE)))
            .collect::<Option<Vec<_>>>()?;
        let finite = |number: f64| if number.is_finite() { number } else { 0.0 };
        // Each variable is moved in its own unit, or the steeper would drown the other's share.
        let unit =
            |i: usize| Some(finite(partials[i].bend.abs().sqrt().recip())).filter(|&unit| unit > 0.0).unwrap_or(1.0);
        let mixed = |i: usize, j: usize| {
            let bend = |way: f64| {
                self.along(θ, |k| {
                    if k == i {
                        unit(i)
                    } else if k == j {
                        way * unit(j)
                    } else {
                        0.0
                    }
                })
                .bend
            };
            (bend(1.0) - bend(-1.0)) / 4.0 / unit(i) / unit(j)
        };
        let mut hessian = vec![vec![0.0; size]; size];
        for (i, j) in (0..size).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            hessian[i][j] = finite(if i == j { partials[i].bend } else { mixed(i, j) });
            hessian[j][i] = hessian[i][j];
        }
        let doubt = |i: usize| {
            let from_position: f64 = hessian[i].iter().zip(θ).map(|(bend, &θ)| bend.abs() * grain(θ)).sum();
            finite(partials[i].slope_error + from_position) + FAINTEST
        };
        Some(Survey {
            θ: θ.to_vec(),
            gradient: partials.iter().map(|partial| partial.slope).collect(),
            doubts: (0..size).map(doubt).collect(),
            is_faded: partials.iter().any(|partial| partial.met(FADED)),
            hessian,
        })
    }
}

/// The distance from a coordinate to the next that can be told from it.
fn grain(coordinate: f64) -> f64 {
    f64::EPSILON * coordinate.abs() + FINEST
}

impl Survey {
    pub fn slope(&self, direction: &[f64]) -> f64 {
        dot(&self.gradient, direction)
    }

    /// How much of that slope may be due to rounding.
    pub fn doubt(&self, direction: &[f64]) -> f64 {
        self.doubts.iter().zip(direction).map(|(doubt, share)| doubt * share.abs()).sum()
    }

    /// How much of the slope along a valley may be due to standing a little way up its `wall`.
    pub fn doubt_across(&self, direction: &[f64], wall: &[f64]) -> f64 {
        self.doubt(wall) * (self.bend(direction, wall) / self.curvature(wall)).abs()
    }

    pub fn is_level(&self, direction: &[f64]) -> bool {
        self.slope(direction).abs() <= self.doubt(direction)
    }

    pub fn curvature(&self, direction: &[f64]) -> f64 {
        self.bend(direction, direction)
    }

    /// How fast the slope in one direction changes on moving in another.
    fn bend(&self, first: &[f64], second: &[f64]) -> f64 {
        self.hessian.iter().zip(first).map(|(row, share)| share * dot(row, second)).sum()
    }

    /// The shortest move in a direction that changes θ.
    pub fn grain(&self, direction: &[f64]) -> f64 {
        self.θ.iter().zip(direction).map(|(&θ, share)| grain(θ) * share.abs()).sum()
    }

    /// The Hessian's own directions, the most curved first.
    pub fn axes(&self) -> Vec<Axis> {
        let mut axes: Vec<Axis> =
            principal_axes(self.hessian.clone()).map(|(curvature, direction)| Axis { direction, curvature }).collect();
        axes.sort_by(|a, b| b.curvature.abs().total_cmp(&a.curvature.abs()));
        axes
    }
}
