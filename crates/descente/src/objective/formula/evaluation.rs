//! A formula's value, on the same dual numbers as a closure.

use super::tree::{Constant, Formula, Function, Operator};
use crate::objective::Dual;
use std::f64::consts::{E, PI};

/// A formula that is ready to be given the values of its variables.
pub(crate) type Program = Box<dyn Fn(&[Dual]) -> Dual + Send + Sync>;

impl Formula {
    /// The program that takes these variables, in this order. Any other has no value.
    pub fn program(&self, variables: &[String]) -> Program {
        let apply = |inner: &Self, function: fn(Dual) -> Dual| unary(inner.program(variables), function);
        match self {
            Self::Number(value) | Self::Truncated(value, _) => constant(*value),
            Self::Constant(Constant::E) => constant(E),
            Self::Constant(Constant::Pi) => constant(PI),
            Self::Constant(Constant::Infinity) => constant(f64::INFINITY),
            Self::Variable(name) => match variables.iter().position(|variable| variable == name) {
                Some(rank) => Box::new(move |values| values[rank]),
                None => constant(f64::NAN),
            },
            Self::Opposite(inner) => unary(inner.program(variables), |x| -x),
            Self::Factorial(inner) => apply(inner, factorial),
            Self::Operation(operator, operands) => {
                let [left, right] = &**operands;
                let both = || [left, right].map(|operand| operand.program(variables));
                match (operator, right.small_whole()) {
                    (Operator::Plus, _) => binary(both(), |x, y| x + y),
                    (Operator::Minus, _) => binary(both(), |x, y| x - y),
                    (Operator::Times, _) => binary(both(), |x, y| x * y),
                    (Operator::Over, _) => binary(both(), |x, y| x / y),
                    (Operator::Power, _) if *left == Self::Constant(Constant::E) => apply(right, Dual::exp),
                    (Operator::Power, Some(n)) => unary(left.program(variables), move |x| x.powi(n)),
                    (Operator::Power, None) => binary(both(), Dual::powf),
                }
            }
            Self::Call(function, arguments) => {
                let among = |choose: fn(Dual, Dual) -> Dual| {
                    let first = arguments[0].program(variables);
                    arguments[1..].iter().fold(first, |chosen, next| binary([chosen, next.program(variables)], choose))
                };
                match function {
                    Function::Sin => apply(&arguments[0], Dual::sin),
                    Function::Cos => apply(&arguments[0], Dual::cos),
                    Function::Tan => apply(&arguments[0], Dual::tan),
                    Function::Asin => apply(&arguments[0], Dual::asin),
                    Function::Acos => apply(&arguments[0], Dual::acos),
                    Function::Atan => apply(&arguments[0], Dual::atan),
                    Function::Sinh => apply(&arguments[0], Dual::sinh),
                    Function::Cosh => apply(&arguments[0], Dual::cosh),
                    Function::Tanh => apply(&arguments[0], Dual::tanh),
                    Function::Exp => apply(&arguments[0], Dual::exp),
                    Function::Ln => apply(&arguments[0], Dual::ln),
                    Function::Sqrt => apply(&arguments[0], Dual::sqrt),
                    Function::Abs => apply(&arguments[0], Dual::abs),
                    Function::Sign => apply(&arguments[0], Dual::sign),
                    Function::Relu => apply(&arguments[0], Dual::relu),
                    Function::Root => among(compute_root),
                    Function::Pow => Operator::Power.of(arguments[0].clone(), arguments[1].clone()).program(variables),
                    Function::Clamp => {
                        let [value, lower, upper] = [0, 1, 2].map(|index| arguments[index].program(variables));
                        binary([binary([value, lower], Dual::max), upper], Dual::min)
                    }
                    Function::Min => among(Dual::min),
                    Function::Max => among(Dual::max),
                }
            }
        }
    }

    /// Its value, if it has no variable.
    pub fn value(&self) -> f64 {
        self.program(&[])(&[]).value
    }

    /// The number, if it is written as a whole one that can be an exponent.
    pub(super) fn small_whole(&self) -> Option<i32> {
        match self {
            Self::Number(value) if value.fract() == 0.0 && *value <= 1e6 => Some(*value as i32),
            Self::Opposite(inner) if matches!(**inner, Self::Number(1.0..)) => inner.small_whole().map(|n| -n),
            _ => None,
        }
    }
}

fn constant(value: f64) -> Program {
    Box::new(move |_| value.into())
}

fn unary(inner: Program, function: impl Fn(Dual) -> Dual + Send + Sync + 'static) -> Program {
    Box::new(move |values| function(inner(values)))
}

fn binary([left, right]: [Program; 2], function: impl Fn(Dual, Dual) -> Dual + Send + Sync + 'static) -> Program {
    Box::new(move |values| function(left(values), right(values)))
}

/// The real root of this `degree`. A negative `radicand` has one if `degree` is odd.
fn compute_root(radicand: Dual, degree: Dual) -> Dual {
    if radicand.value < 0.0 && degree.value.abs() % 2.0 == 1.0 {
        return -compute_root(-radicand, degree);
    }
    let mut root = radicand.powf(1.0 / degree);
    // 1/3 is inexact, so 1000^(1/3) is slightly below 10.
    if root.value.round().powf(degree.value) == radicand.value {
        root.value = root.value.round();
    }
    root
}

/// Defined on whole numbers alone, so it has no slope.
fn factorial(n: Dual) -> Dual {
    // 171! is already infinite.
    let product = (1..=n.value.min(171.0) as u8).map(f64::from).product::<f64>();
    Dual::from(product).undefined_if(n.value < 0.0 || n.value.fract() != 0.0 || n.slope != 0.0)
}
