//! The usual functions, called as on paper: `sin(θ)` is `θ.sin()`.

use super::Dual;
use super::dual::compute_sign;
use crate::input::Number;

/// What the usual functions take: θ in a cost, a float, or an integer, which gives a float.
pub trait Argument {
    /// θ gives a value with its slope, and a plain number gives a plain one.
    type Output;
    #[doc(hidden)]
    fn apply(self, with_slope: fn(Dual) -> Dual, plain: fn(f64) -> f64) -> Self::Output;
}

impl Argument for Dual {
    type Output = Dual;
    fn apply(self, with_slope: fn(Dual) -> Dual, _: fn(f64) -> f64) -> Dual {
        with_slope(self)
    }
}

impl Argument for f64 {
    type Output = f64;
    #[inline]
    fn apply(self, _: fn(Dual) -> Dual, plain: fn(f64) -> f64) -> f64 {
        plain(self)
    }
}

impl Argument for i32 {
    type Output = f64;
    fn apply(self, _: fn(Dual) -> Dual, plain: fn(f64) -> f64) -> f64 {
        plain(self.into())
    }
}

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name<T: Argument>(x: T) -> T::Output {
            x.apply(Dual::$name, f64::$name)
        }
    )*};
}

functions! {
    /// The sine, in radians: `Curve::new(|θ| sin(2.0 * θ))`.
    sin;
    /// The cosine, in radians: `cos(PI)`.
    cos;
    /// The tangent, in radians: `tan(PI / 4.0)`.
    tan;
    /// The arcsine, from −π/2 to π/2: `asin(0.5)`.
    asin;
    /// The arccosine, from 0 to π: `acos(0.5)`.
    acos;
    /// The angle that has this tangent, from −π/2 to π/2: `atan(1)`.
    atan;
    /// The exponential: `Curve::new(|θ| exp(-θ * θ))`.
    exp;
    /// The natural logarithm: `ln(10)`.
    ln;
    /// The square root: `sqrt(2)`.
    sqrt;
    /// The hyperbolic sine: `sinh(1)`.
    sinh;
    /// The hyperbolic cosine: `Curve::new(|θ| cosh(θ))`.
    cosh;
    /// The hyperbolic tangent, from −1 to 1: `tanh(1)`.
    tanh;
    /// The absolute value: `Curve::new(|θ| abs(θ - 1.0))`.
    abs;
}

/// The sign, which is −1, 0 or 1: `sign(-2.5)`.
#[inline]
pub fn sign<T: Argument>(x: T) -> T::Output {
    x.apply(Dual::sign, compute_sign)
}

/// The larger of its argument and 0: `Curve::new(|θ| relu(θ - 1.0))`.
#[inline]
pub fn relu<T: Argument>(x: T) -> T::Output {
    x.apply(Dual::relu, |x| if x < 0.0 { 0.0 } else { x })
}

/// What [`pow`] raises to the power `E`.
pub trait Power<E> {
    /// With θ on either side, a value with its slope, and otherwise a plain number.
    type Output;
    #[doc(hidden)]
    fn raised_to(self, exponent: E) -> Self::Output;
}

impl<B: Number, E: Number> Power<E> for B {
    type Output = f64;
    #[inline]
    fn raised_to(self, exponent: E) -> f64 {
        self.to_f64().powf(exponent.to_f64())
    }
}

impl<E: Number> Power<E> for Dual {
    type Output = Dual;
    fn raised_to(self, exponent: E) -> Dual {
        self.powf(exponent.to_f64())
    }
}

impl<B: Number> Power<Dual> for B {
    type Output = Dual;
    fn raised_to(self, exponent: Dual) -> Dual {
        Dual::from(self.to_f64()).powf(exponent)
    }
}

impl Power<Dual> for Dual {
    type Output = Dual;
    fn raised_to(self, exponent: Dual) -> Dual {
        self.powf(exponent)
    }
}

/// A power, of θ or of a plain number, which needs no type: `1.0 - pow(0.9, 3)`.
#[inline]
pub fn pow<B: Power<E>, E>(base: B, exponent: E) -> B::Output {
    base.raised_to(exponent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::objective::Curve;
    use std::f64::consts::PI;

    #[test]
    fn functions_take_θ_floats_and_integers() {
        let curve = Curve::new(|θ| sin(PI * θ) + exp(θ) * ln(θ) + sqrt(2) * abs(θ) + cos(0.0) * tanh(θ));
        let slope = -PI + 1.0_f64.exp() + 2.0_f64.sqrt() + 1.0_f64.cosh().powi(-2);
        assert!(abs(curve.slope(1) - slope) < 1e-14);
        assert!(abs(Curve::new(|θ| Dual::from(2.0).powf(θ)).slope(3) - 8.0 * ln(2)) < 1e-14);
    }

    #[test]
    fn a_power_takes_θ_on_either_side() {
        assert_eq!((pow(2, 10), pow(0.25, 0.5), 1.0 - pow(0.5, 2)), (1024.0, 0.5, 0.75));
        let square = Curve::new(|θ| pow(θ + 1.0, 2));
        assert_eq!([-4, -1, 3].map(|θ| square.slope(θ)), [-6.0, 0.0, 8.0]);
        assert!(abs(Curve::new(|θ| pow(2, θ)).slope(3) - 8.0 * ln(2)) < 1e-14);
        assert!(abs(Curve::new(|θ| pow(θ, θ)).slope(2) - 4.0 * (1.0 + ln(2))) < 1e-14);
    }

    #[test]
    fn tangents_and_hyperbolic_functions_have_their_two_derivatives() {
        let x = Dual::moving(0.5, 1.0);
        let (sin, cos, up, down) = (sin(0.5), cos(0.5), exp(0.5) / 2.0, exp(-0.5) / 2.0);
        for (found, slope, bend) in [
            (tan(x), cos.powi(-2), 2.0 * sin / cos.powi(3)),
            (atan(x), 0.8, -0.64),
            (sinh(x), up + down, up - down),
            (cosh(x), up - down, up + down),
        ] {
            assert!(abs(found.slope - slope) + abs(found.bend - bend) < 1e-14, "{found:?}");
        }
    }
}
