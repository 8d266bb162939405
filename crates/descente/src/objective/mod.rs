//! What a descent lowers: curves, surfaces, terrains, regressions and the network.

mod cost;
mod curve;
mod definition;
mod dual;
pub(crate) mod formula;
pub mod functions;
pub mod network;
pub mod regression;
mod surface;
mod survey;
mod terrain;

pub use cost::{Cost, Landscape};
pub use curve::Curve;
pub use definition::{Definition, FormulaText};
pub use dual::{Dual, Operand};
pub use surface::Surface;
pub(crate) use survey::{Axis, Survey};
pub use terrain::Terrain;

use std::ops::{Add, Div, Mul, Neg, Sub};

/// A float: `f64` for curves and surfaces, `f32` for the network.
pub trait Real:
    Copy
    + Default
    + PartialOrd
    + Into<f64>
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// A size close to that of subnormal floats, which some processors take a hundred times longer on.
    const NEGLIGIBLE: Self;
    /// The nearest float of this kind.
    fn of(value: f64) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
}

macro_rules! reals {
    ($($float:ty: $negligible:literal),*) => {$(
        impl Real for $float {
            const NEGLIGIBLE: Self = $negligible;
            #[inline(always)]
            fn of(value: f64) -> Self {
                value as Self
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                self.sqrt()
            }
        }
    )*};
}
reals!(f32: 1e-30, f64: 1e-300);

/// A cost and its gradient, over any number of parameters.
pub trait Objective<R = f64> {
    /// Returns the cost at θ, and writes its slope along each parameter into `slope`.
    fn measure(&mut self, θ: &[R], slope: &mut [R]) -> Result<f64, Obstacle>;

    /// The second derivatives at θ, if it has them.
    fn hessian(&self, _θ: &[R]) -> Option<Vec<Vec<f64>>> {
        None
    }

    /// Moves on to the next few examples, if it is measured on a few at a time.
    fn next_batch(&mut self) {}
}

/// Why a descent cannot go on from a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// The cost has this value there, but no slope. The slopes that it lacks are NaN.
    Corner(f64),
    /// The cost takes a forbidden operation there, such as ln(−1).
    Undefined,
    /// Its calculation meets a number too large for a float.
    Overflow,
    /// The point itself is further than any descent may go.
    TooFar,
    /// The rule gave NaN instead of a point.
    NoStep,
}
