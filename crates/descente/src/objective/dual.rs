//! Automatic differentiation: numbers that carry their slopes through a calculation.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

const ROUNDING: f64 = f64::EPSILON;

/// The number that a cost computes with: a value, and how fast it changes in one direction.
///
/// The slope is one-sided. Where the slopes forwards and backwards disagree, as they do for |θ| at
/// 0, the cost has a corner.
///
/// It mixes with floats but not with integers, and has no `^`, since `1/2 * θ` and `θ^2 + 1` would
/// compile to the wrong maths.
#[derive(Clone, Copy, Debug)]
pub struct Dual {
    pub(crate) value: f64,
    pub(crate) slope: f64,
    /// The second derivative.
    pub(crate) bend: f64,
    /// How far rounding may have taken the value and the slope from the true ones.
    pub(crate) value_error: f64,
    pub(crate) slope_error: f64,
    /// What the calculation met on its way.
    marks: u8,
}

/// A forbidden operation, such as ln(−1).
const UNDEFINED: u8 = 1;
/// A point where the slope may depend on the direction, such as 0 for |θ| or √θ.
pub(crate) const EDGE: u8 = 2;
/// A term too small to be held in a float, such as e⁻⁸⁰⁰.
pub(crate) const FADED: u8 = 4;
/// The sine of an angle so large that floats step over its waves, such as 10¹⁷.
pub(crate) const COARSE: u8 = 8;

/// What a cost can be built from: θ, and floats such as `2.0`.
#[diagnostic::on_unimplemented(
    message = "dans un coût, écrivez 2.0 et non 2 / in a cost, write 2.0, not 2",
    label = "`{Self}`"
)]
pub trait Operand {
    /// The operand with its slope, which is 0 for a constant.
    fn dual(self) -> Dual;
}

impl Operand for Dual {
    fn dual(self) -> Dual {
        self
    }
}

impl Operand for f64 {
    fn dual(self) -> Dual {
        Dual::moving(self, 0.0)
    }
}

/// A constant that can stand where θ does: `let mut sum = Dual::from(0.0);`.
impl From<f64> for Dual {
    fn from(constant: f64) -> Self {
        constant.dual()
    }
}

impl Dual {
    /// An exact value that changes at a steady `slope`.
    pub(crate) fn moving(value: f64, slope: f64) -> Self {
        Self { value, slope, bend: 0.0, value_error: 0.0, slope_error: 0.0, marks: 0 }
    }

    /// The chain rule, for a function of `self` with this value and these two derivatives.
    #[inline]
    pub(crate) fn chain(self, value: f64, first: f64, second: f64) -> Self {
        // 1/x and tanh x have gone flat long before x overflows, and must not come out as 0 × ∞.
        let response = (first * self.value).abs();
        if self.value.abs() > 1e150 && value.is_finite() && (response < 1e-100 || response.is_nan()) {
            return value.dual().marked(self.marks | FADED, true);
        }
        let slope = self.slope * first;
        Self {
            value,
            slope,
            bend: second * self.slope * self.slope + first * self.bend,
            value_error: first.abs() * self.value_error + ROUNDING * value.abs(),
            slope_error: first.abs() * self.slope_error
                + (second * self.slope).abs() * self.value_error
                + 2.0 * ROUNDING * slope.abs(),
            marks: self.marks,
        }
    }

    pub(crate) fn marked(self, mark: u8, applies: bool) -> Self {
        Self { marks: self.marks | if applies { mark } else { 0 }, ..self }
    }

    pub(crate) fn met(self, mark: u8) -> bool {
        self.marks & mark != 0
    }

    pub(crate) fn is_undefined(self) -> bool {
        self.met(UNDEFINED)
    }

    pub(super) fn undefined_if(self, forbidden: bool) -> Self {
        if forbidden { Self::moving(f64::NAN, f64::NAN).marked(UNDEFINED, true) } else { self }
    }

    /// The plain value, without its slope: `Dual::from(2.0).value()`.
    pub fn value(self) -> f64 {
        self.value
    }

    /// A whole power: `Curve::new(|θ| θ.powi(2))`.
    pub fn powi(self, n: i32) -> Self {
        let (x, p) = (self.value, f64::from(n));
        match n {
            0 => 1.0.dual().undefined_if(self.is_undefined()),
            1 => self,
            2.. => {
                let lower = if n == 2 { 1.0 } else { x.powi(n - 2) };
                self.chain(lower * x * x, p * lower * x, p * (p - 1.0) * lower)
            }
            ..0 => {
                let value = x.powi(n);
                self.chain(value, p * value / x, p * (p - 1.0) * value / x / x).undefined_if(x == 0.0)
            }
        }
    }

    /// Any power: `Curve::new(|θ| θ.powf(1.5))`.
    pub fn powf(self, exponent: impl Operand) -> Self {
        self.power(exponent.dual())
    }

    fn power(self, exponent: Self) -> Self {
        let (x, p) = (self.value, exponent.value);
        let derivative = |factor: f64, order: f64| if factor == 0.0 { 0.0 } else { factor * x.powf(p - order) };
        // A constant exponent must not bring in ln(x), which a negative base lacks.
        let power = if exponent.slope == 0.0 && exponent.bend == 0.0 {
            self.chain(x.powf(p), derivative(p, 1.0), derivative(p * (p - 1.0), 2.0))
        } else {
            Self { value: x.powf(p), ..exponent.times(self.chain(x.ln(), 1.0 / x, -1.0 / (x * x))).exp() }
        };
        power
            .marked(exponent.marks, true)
            .marked(EDGE, x <= 0.0)
            .undefined_if((x < 0.0 && p.fract().abs() > 0.0) || (x == 0.0 && p < 0.0))
    }

    /// The exponential: `Curve::new(|θ| θ.exp())`.
    pub fn exp(self) -> Self {
        let value = self.value.exp();
        self.chain(value, value, value).marked(FADED, self.value < -500.0)
    }

    /// The natural logarithm: `Curve::new(|θ| θ.ln())`.
    pub fn ln(self) -> Self {
        let first = 1.0 / self.value;
        self.chain(self.value.ln(), first, -first * first).undefined_if(self.value <= 0.0)
    }

    /// The square root: `Curve::new(|θ| θ.sqrt())`.
    pub fn sqrt(self) -> Self {
        let value = self.value.sqrt();
        self.chain(value, 0.5 / value, -0.25 / (value * self.value))
            .marked(EDGE, value == 0.0)
            .undefined_if(self.value < 0.0)
    }

    /// The sine, in radians: `Curve::new(|θ| θ.sin())`.
    pub fn sin(self) -> Self {
        let (sin, cos) = self.value.sin_cos();
        self.periodic(sin, cos, -sin)
    }

    /// The cosine, in radians: `Curve::new(|θ| θ.cos())`.
    pub fn cos(self) -> Self {
        let (sin, cos) = self.value.sin_cos();
        self.periodic(cos, -sin, -cos)
    }

    /// The tangent, in radians: `Curve::new(|θ| θ.tan())`.
    pub fn tan(self) -> Self {
        let value = self.value.tan();
        let first = 1.0 + value * value;
        self.periodic(value, first, 2.0 * value * first)
    }

    fn periodic(self, value: f64, first: f64, second: f64) -> Self {
        self.chain(value, first, second).marked(COARSE, self.value_error + ROUNDING * self.value.abs() > 1e-3)
    }

    /// The arcsine, in radians, defined from −1 to 1: `Curve::new(|θ| θ.asin())`.
    pub fn asin(self) -> Self {
        self.apply_inverse_trigonometric(self.value.asin(), 1.0)
    }

    /// The arccosine, in radians, defined from −1 to 1: `Curve::new(|θ| θ.acos())`.
    pub fn acos(self) -> Self {
        self.apply_inverse_trigonometric(self.value.acos(), -1.0)
    }

    /// The chain rule for a function with this `value`, whose derivative is `numerator`/√(1 − x²).
    fn apply_inverse_trigonometric(self, value: f64, numerator: f64) -> Self {
        let x = self.value;
        let first = numerator / ((1.0 - x) * (1.0 + x)).sqrt();
        self.chain(value, first, x * first.powi(3)).marked(EDGE, x.abs() == 1.0).undefined_if(x.abs() > 1.0)
    }

    /// The angle, in radians, that has this tangent: `Curve::new(|θ| θ.atan())`.
    pub fn atan(self) -> Self {
        let first = 1.0 / (1.0 + self.value * self.value);
        self.chain(self.value.atan(), first, -2.0 * self.value * first * first)
    }

    /// The hyperbolic sine: `Curve::new(|θ| θ.sinh())`.
    pub fn sinh(self) -> Self {
        let value = self.value.sinh();
        self.chain(value, self.value.cosh(), value)
    }

    /// The hyperbolic cosine: `Curve::new(|θ| θ.cosh())`.
    pub fn cosh(self) -> Self {
        let value = self.value.cosh();
        self.chain(value, self.value.sinh(), value)
    }

    /// The hyperbolic tangent: `Curve::new(|θ| θ.tanh())`.
    pub fn tanh(self) -> Self {
        let (value, first) = (self.value.tanh(), self.value.cosh().powi(-2));
        self.chain(value, first, -2.0 * value * first).marked(FADED, self.value.abs() > 250.0)
    }

    /// The absolute value, with its corner at 0: `Curve::new(|θ| θ.abs())`.
    pub fn abs(self) -> Self {
        self.larger(-self)
    }

    /// The sign, −1, 0 or 1, which has no slope at 0: `Curve::new(|θ| θ.sign())`.
    pub fn sign(self) -> Self {
        let is_zero = self.value == 0.0;
        let jumps = is_zero && (self.slope != 0.0 || self.bend != 0.0);
        let slope = if jumps { f64::INFINITY.copysign(self.slope) } else { 0.0 };
        Self::moving(compute_sign(self.value), slope).marked(self.marks, true).marked(EDGE, is_zero)
    }

    /// The larger of this value and 0, with its corner at 0: `Curve::new(|θ| θ.relu())`.
    pub fn relu(self) -> Self {
        self.max(0.0)
    }

    /// The larger of two values: `Curve::new(|θ| θ.max(0.0))`.
    pub fn max(self, other: impl Operand) -> Self {
        self.larger(other.dual())
    }

    /// The smaller of two values: `Curve::new(|θ| θ.min(1.0))`.
    pub fn min(self, other: impl Operand) -> Self {
        -(-self).larger(-other.dual())
    }

    fn larger(self, other: Self) -> Self {
        match self.value.partial_cmp(&other.value) {
            Some(Ordering::Greater) => self,
            Some(Ordering::Less) => other,
            Some(Ordering::Equal) => {
                if (self.slope, self.bend) < (other.slope, other.bend) { other } else { self }.marked(EDGE, true)
            }
            None => self.plus(other),
        }
    }

    fn plus(self, other: Self) -> Self {
        let (value, slope) = (self.value + other.value, self.slope + other.slope);
        Self {
            value,
            slope,
            bend: self.bend + other.bend,
            value_error: self.value_error + other.value_error + ROUNDING * value.abs(),
            slope_error: self.slope_error + other.slope_error + ROUNDING * slope.abs(),
            marks: self.marks | other.marks,
        }
    }

    fn minus(self, other: Self) -> Self {
        self.plus(-other)
    }

    fn times(self, other: Self) -> Self {
        let value = self.value * other.value;
        let error_of = |a: Self, b: Self| {
            a.slope_error * b.value.abs() + a.slope.abs() * (b.value_error + ROUNDING * b.value.abs())
        };
        Self {
            value,
            slope: self.slope * other.value + self.value * other.slope,
            bend: self.bend * other.value + 2.0 * self.slope * other.slope + self.value * other.bend,
            value_error: self.value_error * other.value.abs()
                + other.value_error * self.value.abs()
                + ROUNDING * value.abs(),
            slope_error: error_of(self, other) + error_of(other, self),
            marks: self.marks | other.marks,
        }
    }

    fn divided_by(self, other: Self) -> Self {
        let inverse = 1.0 / other.value;
        // The divisor is first brought to 1, since the powers of its inverse could overflow.
        let quotient = match other.value.abs() {
            1e150.. if (self.value * inverse).abs() < 1e-100 => {
                0.0.dual().marked(self.marks | other.marks | FADED, true)
            }
            _ => self.times(inverse.dual()).times(other.times(inverse.dual()).chain(1.0, -1.0, 2.0)),
        };
        Self { value: self.value / other.value, ..quotient }.undefined_if(other.value == 0.0)
    }
}

/// Unlike `f64::signum`, returns 0 for 0, and preserves the payload of a NaN.
pub(super) fn compute_sign(x: f64) -> f64 {
    x.partial_cmp(&0.0).map_or(x, |ordering| f64::from(ordering as i8))
}

macro_rules! operators {
    ($($trait:ident $method:ident $rule:ident $(, $assign_trait:ident $assign:ident)?;)*) => {$(
        impl<T: Operand> $trait<T> for Dual {
            type Output = Dual;
            fn $method(self, other: T) -> Dual {
                self.$rule(other.dual())
            }
        }
        impl $trait<Dual> for f64 {
            type Output = Dual;
            fn $method(self, other: Dual) -> Dual {
                self.dual().$rule(other)
            }
        }
        $(impl<T: Operand> $assign_trait<T> for Dual {
            fn $assign(&mut self, other: T) {
                *self = self.$rule(other.dual());
            }
        })?
    )*};
}
operators! {
    Add add plus, AddAssign add_assign;
    Sub sub minus, SubAssign sub_assign;
    Mul mul times, MulAssign mul_assign;
    Div div divided_by;
}

impl Neg for Dual {
    type Output = Dual;
    fn neg(self) -> Dual {
        Dual { value: -self.value, slope: -self.slope, bend: -self.bend, ..self }
    }
}

impl Sum for Dual {
    fn sum<I: Iterator<Item = Dual>>(terms: I) -> Dual {
        terms.fold(0.0.dual(), Dual::plus)
    }
}

impl<T: Operand + Copy> PartialEq<T> for Dual {
    fn eq(&self, other: &T) -> bool {
        self.value == other.dual().value
    }
}

impl<T: Operand + Copy> PartialOrd<T> for Dual {
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        self.value.partial_cmp(&other.dual().value)
    }
}
