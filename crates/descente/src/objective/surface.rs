//! A cost in two variables.

use super::{Cost, Dual, Landscape, Operand};
use crate::input::Number;
use crate::look::Look;

/// A cost C(θ₁, θ₂), written as ordinary arithmetic. Its exact gradient comes with it.
///
/// ```
/// use descente::prelude::*;
///
/// let bowl = Surface::new(|θ1, θ2| θ1 * θ1 + 2.0 * θ2 * θ2);
/// assert_eq!(bowl.gradient(-5, -2), (-10.0, -8.0));
/// ```
#[derive(Clone)]
pub struct Surface {
    pub(crate) cost: Cost,
    pub(crate) look: Look,
}

impl Surface {
    /// A cost in two variables, in Rust or in quotes: `Surface::new(|x, y| x * x + 2.0 * y * y)`.
    ///
    /// Write `move |x, y| …` if the function uses a variable of yours.
    ///
    /// Outside the course's kernel, a formula in quotes goes to [`Surface::of`].
    pub fn new<R: Operand>(formula: impl Fn(Dual, Dual) -> R + Send + Sync + 'static) -> Self {
        Self::from_formula(Box::new(move |x, y| formula(x, y).dual()))
    }

    // Not generic, so that a cell has nothing to compile but its own formula.
    fn from_formula(formula: Box<dyn Fn(Dual, Dual) -> Dual + Send + Sync>) -> Self {
        Self { cost: Cost::new(2, move |θ| formula(θ(0), θ(1))), look: Look::new(["θ₁", "θ₂"]) }
    }

    /// The same surface, drawn over a rectangle: `valley.over((-3, 3), (-2, 2))`.
    pub fn over(&self, first: (impl Number, impl Number), second: (impl Number, impl Number)) -> Self {
        let mut surface = self.clone();
        surface.look.chosen =
            [Some([first.0.to_f64(), first.1.to_f64()]), Some([second.0.to_f64(), second.1.to_f64()])];
        surface
    }

    /// The cost at a point, or NaN where it is undefined: `valley.at(1, 2)`.
    pub fn at(&self, θ1: impl Number, θ2: impl Number) -> f64 {
        self.cost.at(&[θ1.to_f64(), θ2.to_f64()])
    }

    /// The two partial derivatives, or NaN where there are none: `valley.gradient(1, 2)`.
    pub fn gradient(&self, θ1: impl Number, θ2: impl Number) -> (f64, f64) {
        self.gradient_at([θ1.to_f64(), θ2.to_f64()])
    }

    fn gradient_at(&self, θ: [f64; 2]) -> (f64, f64) {
        let slopes = [0, 1].map(|variable| self.cost.slope(&θ, variable));
        if slopes.iter().any(|slope| slope.is_nan()) { (f64::NAN, f64::NAN) } else { slopes.into() }
    }
}

impl Landscape for Surface {
    fn to_cost(&self) -> Cost {
        self.cost.clone()
    }

    fn look(&self) -> Look {
        self.look.clone()
    }
}
