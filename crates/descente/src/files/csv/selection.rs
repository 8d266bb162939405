//! What `.columns` takes for x: one column, which gives a [`Data`], or a list, which gives a [`Dataset`].

use crate::input::Column;
use crate::objective::regression::{Data, Dataset};
use crate::{Result, limits};
use std::ops::{Range, RangeInclusive};

/// A column's name or number, or a list or a range of them.
#[diagnostic::on_unimplemented(
    message = "donnez un nom, un numéro ou une liste, comme [\"a\", \"b\"] / give a name, a number or a list, such as [\"a\", \"b\"]"
)]
pub trait Features {
    /// What reading them gives.
    type Data: Fitted;
    #[doc(hidden)]
    fn listed(self) -> Vec<Column>;
}

macro_rules! single {
    ($($kind:ty),*) => {$(
        impl Features for $kind {
            type Data = Data;
            fn listed(self) -> Vec<Column> {
                vec![self.into()]
            }
        }
    )*};
}
single!(&str, &&str, String, &String, i32, Column);

macro_rules! several {
    ($([$($generics:tt)*] $kind:ty;)*) => {$(
        impl<$($generics)*> Features for $kind {
            type Data = Dataset;
            fn listed(self) -> Vec<Column> {
                self.to_owned().into_iter().take(limits::CURVED).map(Into::into).collect()
            }
        }
    )*};
}
several! {
    [T: Into<Column> + Clone, const N: usize] [T; N];
    [T: Into<Column> + Clone, const N: usize] &[T; N];
    [T: Into<Column> + Clone] Vec<T>;
    [T: Into<Column> + Clone] &Vec<T>;
    [] Range<i32>;
    [] RangeInclusive<i32>;
}

/// Data that a file can give.
#[doc(hidden)]
pub trait Fitted: Sized {
    /// From two columns or more, of which the last is y.
    fn assemble(columns: Vec<Vec<f64>>, names: Vec<String>) -> Result<Self>;
}

impl Fitted for Data {
    fn assemble(mut columns: Vec<Vec<f64>>, names: Vec<String>) -> Result<Self> {
        Self::named(columns.remove(0), columns.remove(0), [names[0].clone(), names[1].clone()])
    }
}

impl Fitted for Dataset {
    fn assemble(mut columns: Vec<Vec<f64>>, names: Vec<String>) -> Result<Self> {
        let y = columns.pop().unwrap_or_default();
        Self::named(columns, y, names)
    }
}
