//! A cost in one variable.

use super::{Cost, Dual, Landscape, Operand};
use crate::input::Number;
use crate::look::Look;
use crate::sampling::{bisect, uneven};

/// A cost C(θ), written as ordinary arithmetic. Its exact slope comes with it.
///
/// ```
/// use descente::prelude::*;
///
/// let bowl = Curve::new(|θ| θ * θ - 4.0 * θ + 7.0);
/// assert_eq!((bowl.at(5), bowl.slope(5)), (12.0, 6.0));
/// ```
#[derive(Clone)]
pub struct Curve {
    pub(crate) cost: Cost,
    pub(crate) look: Look,
}

impl Curve {
    /// A cost in one variable, in Rust or in quotes: `Curve::new(|θ| θ * θ + 1.0)`.
    ///
    /// Write `move |θ| …` if the function uses a variable of yours.
    ///
    /// Outside the course's kernel, a formula in quotes goes to [`Curve::of`].
    // Rust works out the type of θ only for a parameter that is known to be a function.
    pub fn new<R: Operand>(formula: impl Fn(Dual) -> R + Send + Sync + 'static) -> Self {
        Self::from_formula(Box::new(move |θ| formula(θ).dual()))
    }

    // Not generic, so that a cell has nothing to compile but its own formula.
    fn from_formula(formula: Box<dyn Fn(Dual) -> Dual + Send + Sync>) -> Self {
        Self { cost: Cost::new(1, move |θ| formula(θ(0))), look: Look::new(["θ", ""]) }
    }

    /// The same curve, drawn from `from` to `to`: `bowl.over(-1, 5)`.
    ///
    /// A descent may still leave that range.
    pub fn over(&self, from: impl Number, to: impl Number) -> Self {
        let mut curve = self.clone();
        curve.look.chosen[0] = Some([from.to_f64(), to.to_f64()]);
        curve
    }

    /// The same curve, with other letters than θ and C on its figures: `bowl.letters("x", "f")`.
    pub fn letters(&self, variable: &str, cost: &str) -> Self {
        let mut curve = self.clone();
        curve.look.variables[0] = variable.into();
        curve.look.cost = cost.into();
        curve
    }

    /// C(θ), or NaN where the cost is undefined: `bowl.at(5)`.
    pub fn at(&self, θ: impl Number) -> f64 {
        self.cost.at(&[θ.to_f64()])
    }

    /// C′(θ), or NaN where there is no slope, as at a corner: `bowl.slope(5)`.
    pub fn slope(&self, θ: impl Number) -> f64 {
        self.cost.slope(&[θ.to_f64()], 0)
    }

    /// The first η at which one step from θ stops lowering the cost, which is the best η₀ of proposition 2:
    /// `bowl.threshold(5)`.
    ///
    /// It is infinite if no step up to 10¹² long does, and NaN where the slope is zero or missing.
    pub fn threshold(&self, θ: impl Number) -> f64 {
        self.first_useless_rate(θ.to_f64())
    }

    fn first_useless_rate(&self, θ: f64) -> f64 {
        let (cost, slope) = (self.at(θ), self.slope(θ));
        // Below this η the promised drop, η C′², would drown in the rounding of the cost.
        let smallest =
            (1e3 * self.cost.still(&[θ]).value_error / slope.abs()).max(1e-14 * θ.abs()).max(1e-30) / slope.abs();
        let lowers = |η: f64| self.at(θ - η * slope) < cost;
        if !smallest.is_normal() || !lowers(smallest) {
            return f64::NAN;
        }
        let (mut η, mut is_straight) = (smallest, true);
        while (η * slope).abs() < 1e12 * θ.abs().max(1.0) {
            // Nothing can happen while the cost still follows its tangent.
            is_straight = is_straight
                && (0.99..1.01).contains(&((cost - self.at(θ - 2.0 * η * slope)) / (2.0 * η * slope * slope)));
            let next = η * if is_straight { 2.0 } else { 1.02 };
            if !lowers(next) {
                return bisect(η, next, lowers);
            }
            η = next;
        }
        f64::INFINITY
    }

    /// The hilltops within `range`, from left to right.
    pub(crate) fn humps(&self, range: [f64; 2]) -> Vec<f64> {
        let sloped = uneven(range, 401).map(|θ| (θ, self.slope(θ))).filter(|(_, slope)| slope.abs() > 0.0);
        let samples: Vec<_> = sloped.collect();
        let tops = samples.windows(2).filter(|pair| pair[0].1 > 0.0 && pair[1].1 < 0.0);
        tops.map(|pair| bisect(pair[0].0, pair[1].0, |θ| self.slope(θ) > 0.0)).collect()
    }
}

impl Landscape for Curve {
    fn to_cost(&self) -> Cost {
        self.cost.clone()
    }

    fn look(&self) -> Look {
        self.look.clone()
    }
}
