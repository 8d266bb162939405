//! Naming one of the 101 770 parameters.

use super::{CLASSES, HIDDEN, PARAMETERS, PIXELS};
use crate::Result;
use crate::input::{self, Number};
use crate::text::error::bail;
use crate::text::language::tr;
use std::fmt;

/// One weight or bias. Indices count from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    W1 { neuron: usize, pixel: usize },
    B1 { neuron: usize },
    W2 { digit: usize, neuron: usize },
    B2 { digit: usize },
}

/// A parameter's name, such as `"W1[12, 406]"`, `"b1[12]"`, `"W2[3, 12]"` or `"b2[3]"`, or its
/// number from 0 to 101 769 (W1 row by row, then b1, W2 and b2).
pub trait ParameterName {
    #[doc(hidden)]
    fn resolve(&self) -> Result<Parameter>;
}

impl<T: Number> ParameterName for T {
    fn resolve(&self) -> Result<Parameter> {
        Parameter::numbered(self.to_f64())
    }
}

impl ParameterName for &str {
    fn resolve(&self) -> Result<Parameter> {
        Parameter::named(self)
    }
}

impl ParameterName for String {
    fn resolve(&self) -> Result<Parameter> {
        Parameter::named(self)
    }
}

const B1_START: usize = PIXELS * HIDDEN;
const W2_START: usize = B1_START + HIDDEN;
const B2_START: usize = W2_START + CLASSES * HIDDEN;

impl Parameter {
    fn numbered(number: f64) -> Result<Self> {
        let what = tr!("Le numéro du paramètre", "The parameter's number");
        Ok(match input::whole(&what, number, 0..=PARAMETERS - 1)? {
            n @ ..B1_START => Self::W1 { neuron: n / PIXELS, pixel: n % PIXELS },
            n @ ..W2_START => Self::B1 { neuron: n - B1_START },
            n @ ..B2_START => Self::W2 { digit: (n - W2_START) / HIDDEN, neuron: n % HIDDEN },
            n => Self::B2 { digit: n - B2_START },
        })
    }

    fn named(name: &str) -> Result<Self> {
        let lower = name.to_lowercase().replace('₁', "1").replace('₂', "2");
        let mut words =
            lower.split(|c: char| "[](),;".contains(c) || c.is_whitespace()).filter(|word| !word.is_empty());
        let block = words.next().unwrap_or_default();
        let indices: Option<Vec<f64>> = words.map(|word| word.parse().ok()).collect();
        let neuron = |index| input::whole(&tr!("Le numéro du neurone", "The neuron's number"), index, 0..=HIDDEN - 1);
        let pixel = |index| input::whole(&tr!("Le numéro du pixel", "The pixel's number"), index, 0..=PIXELS - 1);
        let digit = |index| input::whole(&tr!("Le chiffre", "The digit"), index, 0..=CLASSES - 1);
        Ok(match (block, indices.as_deref()) {
            ("w1", Some(&[j, i])) => Self::W1 { neuron: neuron(j)?, pixel: pixel(i)? },
            ("b1", Some(&[j])) => Self::B1 { neuron: neuron(j)? },
            ("w2", Some(&[k, j])) => Self::W2 { digit: digit(k)?, neuron: neuron(j)? },
            ("b2", Some(&[k])) => Self::B2 { digit: digit(k)? },
            _ => bail!(
                "{name:?} ne désigne aucun paramètre : écrivez W1[neurone, pixel], b1[neurone], W2[chiffre, neurone] ou b2[chiffre].",
                "{name:?} names no parameter: write W1[neuron, pixel], b1[neuron], W2[digit, neuron] or b2[digit]."
            ),
        })
    }

    /// Its place in the flat list, where W₁ is kept pixel by pixel.
    pub(super) fn offset(self) -> usize {
        match self {
            Self::W1 { neuron, pixel } => pixel * HIDDEN + neuron,
            Self::B1 { neuron } => B1_START + neuron,
            Self::W2 { digit, neuron } => W2_START + digit * HIDDEN + neuron,
            Self::B2 { digit } => B2_START + digit,
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::W1 { neuron, pixel } => write!(f, "W1[{neuron}, {pixel}]"),
            Self::B1 { neuron } => write!(f, "b1[{neuron}]"),
            Self::W2 { digit, neuron } => write!(f, "W2[{digit}, {neuron}]"),
            Self::B2 { digit } => write!(f, "b2[{digit}]"),
        }
    }
}
