//! The forms in which an answer can be given: a text, numbers, a function or a rule.

use super::question::Meaning;
use crate::input::Number;
use crate::optimiser::Rule;
use std::borrow::Borrow;
use std::rc::Rc;

/// Stands for an answer not given yet. Whatever is computed from it counts as not given either.
// A NaN with a mark of its own, which arithmetic passes on and 0.0 / 0.0 does not have.
pub const TODO: f64 = f64::from_bits(0x7ff8_0000_0000_70d0);

/// The value of each argument: one number, or a list.
pub(super) type Trial = Vec<Vec<f64>>;

type Function<'a> = Rc<dyn Fn(&Trial) -> Vec<f64> + 'a>;

/// A text, numbers, a function or a rule.
#[derive(Clone)]
pub struct Answer<'a>(pub(super) Form<'a>);

#[derive(Clone)]
pub(super) enum Form<'a> {
    Text(String),
    Numbers(Vec<f64>),
    Function(Vec<Kind>, Function<'a>),
    Rule(Rule),
    /// What was worked out in another process.
    Known(Meaning),
}

/// What an argument of a function is.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Real,
    Whole,
    List,
}

/// A number, or numbers in any nesting of lists and tuples.
pub trait Part {
    /// The numbers, in reading order.
    fn numbers(&self) -> Vec<f64>;
}

impl<T: Number> Part for T {
    fn numbers(&self) -> Vec<f64> {
        vec![self.to_f64()]
    }
}

impl<T: Part, const N: usize> Part for [T; N] {
    fn numbers(&self) -> Vec<f64> {
        self.iter().flat_map(Part::numbers).collect()
    }
}

impl<T: Part> Part for Vec<T> {
    fn numbers(&self) -> Vec<f64> {
        self.iter().flat_map(Part::numbers).collect()
    }
}

// Unlike a list, a tuple may mix integers and floats, as in (3, 1.5).
macro_rules! tuples {
    ($($($part:ident $index:tt),*;)*) => {$(
        impl<$($part: Part),*> Part for ($($part),*) {
            fn numbers(&self) -> Vec<f64> {
                [$(self.$index.numbers()),*].concat()
            }
        }
    )*};
}
tuples! {
    A 0, B 1;
    A 0, B 1, C 2;
    A 0, B 1, C 2, D 3;
    A 0, B 1, C 2, D 3, E 4;
}

/// What a function that is judged may take: `f64`, an integer, or `Vec<f64>`.
pub trait Argument {
    #[doc(hidden)]
    const KIND: Kind;
    #[doc(hidden)]
    fn from_values(values: &[f64]) -> Self;
}

macro_rules! arguments {
    ($($number:ty: $kind:ident),*) => {$(
        impl Argument for $number {
            const KIND: Kind = Kind::$kind;
            fn from_values(values: &[f64]) -> Self {
                values[0] as Self
            }
        }
    )*};
}
arguments!(f64: Real, i32: Whole, i64: Whole, u32: Whole, u64: Whole, usize: Whole);

impl Argument for Vec<f64> {
    const KIND: Kind = Kind::List;
    fn from_values(values: &[f64]) -> Self {
        values.to_vec()
    }
}

/// What `.answer(…)` accepts. `Kind` only tells the forms apart, and is never written.
#[diagnostic::on_unimplemented(
    message = "donnez toute la réponse dans un seul texte, comme \"1/2 ; 3\" / give the whole answer as one text, such as \"1/2 ; 3\""
)]
pub trait IntoAnswer<'a, Kind> {
    /// The answer in the form that checks compare.
    fn into_answer(self) -> Answer<'a>;
}

impl<'a, T: Part> IntoAnswer<'a, ()> for T {
    fn into_answer(self) -> Answer<'a> {
        Answer(Form::Numbers(self.numbers()))
    }
}

impl<'a, T: AsRef<str>> IntoAnswer<'a, char> for T {
    fn into_answer(self) -> Answer<'a> {
        Answer(Form::Text(self.as_ref().to_owned()))
    }
}

impl<'a, T: Borrow<Rule>> IntoAnswer<'a, Rule> for T {
    fn into_answer(self) -> Answer<'a> {
        Answer(Form::Rule(*self.borrow()))
    }
}

macro_rules! functions {
    ($($($argument:ident $index:literal),*;)*) => {$(
        impl<'a, $($argument: Argument,)* R: Part, F: Fn($($argument),*) -> R + 'a> IntoAnswer<'a, fn($($argument),*)> for F {
            fn into_answer(self) -> Answer<'a> {
                let call = move |trial: &Trial| self($($argument::from_values(&trial[$index])),*).numbers();
                Answer(Form::Function(vec![$($argument::KIND),*], Rc::new(call)))
            }
        }
    )*};
}
functions! {
    A 0;
    A 0, B 1;
    A 0, B 1, C 2;
    A 0, B 1, C 2, D 3;
    A 0, B 1, C 2, D 3, E 4;
}
