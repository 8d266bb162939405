//! What settings accept: integers or floats, lists of them, and evenly spaced grids.

use crate::text::error::bail;
use crate::text::notation::{count, number};
use crate::{Result, limits};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// An integer or a float, so that `.from(5)` and `.from(5.0)` both work.
pub trait Number: Copy {
    /// The number as a float.
    fn to_f64(self) -> f64;
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl Number for $kind {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}
numbers!(i32, i64, u8, u32, u64, usize, f32, f64);

impl<T: Number> Number for &T {
    fn to_f64(self) -> f64 {
        (*self).to_f64()
    }
}

/// A list of numbers: an array, a vector, a range of integers, an iterator or a [`grid`].
pub trait Numbers {
    /// The list, if it holds from 1 to `limit` items. `what` names it in the error.
    #[doc(hidden)]
    fn list(self, what: &str, limit: usize) -> Result<Vec<f64>>;
}

impl<I: IntoIterator<Item: Number>> Numbers for I {
    fn list(self, what: &str, limit: usize) -> Result<Vec<f64>> {
        collect(&mut self.into_iter().map(Number::to_f64), what, limit)
    }
}

fn collect(numbers: &mut dyn Iterator<Item = f64>, what: &str, limit: usize) -> Result<Vec<f64>> {
    // A list that knows itself too long is refused before it is built.
    length(what, numbers.size_hint().0.max(1) as f64, limit)?;
    let list: Vec<f64> = (&mut *numbers).take(limit).collect();
    if numbers.next().is_some() {
        bail!(
            "La liste ({what}) dépasse la limite de {} éléments.",
            "The list ({what}) is over the limit of {} items.",
            count(limit)
        );
    }
    length(what, list.len() as f64, limit).map(|_| list)
}

/// A column or a variable, by its name or by its number.
#[derive(Clone, Debug)]
pub enum Column {
    /// In a file, letter case and surrounding spaces do not matter.
    Name(String),
    /// The first is 1.
    Place(i32),
}

macro_rules! names {
    ($($text:ty),*) => {$(
        impl From<$text> for Column {
            fn from(name: $text) -> Self {
                Self::Name(name.to_string())
            }
        }
    )*};
}
names!(&str, &&str, String, &String);

impl From<i32> for Column {
    fn from(place: i32) -> Self {
        Self::Place(place)
    }
}

/// A point: a number, a pair, a triple, an array or a vector.
pub trait Coordinates {
    #[doc(hidden)]
    fn coordinates(&self) -> Vec<f64>;
}

macro_rules! points {
    ($([$($generics:tt)*] $kind:ty => |$point:ident| $coordinates:expr;)*) => {$(
        impl<$($generics)*> Coordinates for $kind {
            fn coordinates(&self) -> Vec<f64> {
                let $point = self;
                $coordinates
            }
        }
    )*};
}
points! {
    [] f64 => |θ| vec![*θ];
    [] i32 => |θ| vec![θ.to_f64()];
    [A: Number, B: Number] (A, B) => |θ| vec![θ.0.to_f64(), θ.1.to_f64()];
    [A: Number, B: Number, C: Number] (A, B, C) => |θ| vec![θ.0.to_f64(), θ.1.to_f64(), θ.2.to_f64()];
    [T: Number, const N: usize] [T; N] => |θ| θ.iter().map(Number::to_f64).collect();
    [T: Number] Vec<T> => |θ| θ.iter().map(Number::to_f64).collect();
    [T: Coordinates] &T => |θ| T::coordinates(θ);
}

/// Checks that a point has as many coordinates as it should.
pub(crate) fn dimensions(given: usize, expected: usize) -> Result<()> {
    if given != expected {
        bail!(
            "Il faut ici {expected} nombres par point, et non {given}.",
            "Each point takes {expected} numbers here, not {given}."
        );
    }
    Ok(())
}

/// Evenly spaced numbers, made by [`grid`].
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    from: f64,
    to: f64,
    step: f64,
}

/// The numbers from `from` to `to`, `step` apart, landing exactly on round decimals: `bowl.tangents(grid(0, 3, 1.5))`.
pub fn grid(from: impl Number, to: impl Number, step: impl Number) -> Grid {
    Grid { from: from.to_f64(), to: to.to_f64(), step: step.to_f64() }
}

impl Numbers for Grid {
    fn list(self, what: &str, limit: usize) -> Result<Vec<f64>> {
        let intervals = (self.to - self.from) / self.step;
        if intervals.is_nan() || intervals < 0.0 || self.step == 0.0 || !self.step.is_finite() {
            let [from, to, step] = [self.from, self.to, self.step].map(number);
            bail!(
                "On ne va pas de {from} à {to} par pas de {step} : vérifiez les bornes et le pas.",
                "There is no way from {from} to {to} in steps of {step}: check the bounds and the step."
            );
        }
        let size = length(what, (intervals + 1e-9).floor() + 1.0, limit)?;
        Ok((0..size).map(|index| self.item(index)).collect())
    }
}

impl Numbers for &Grid {
    fn list(self, what: &str, limit: usize) -> Result<Vec<f64>> {
        (*self).list(what, limit)
    }
}

impl Grid {
    fn item(&self, index: usize) -> f64 {
        let value = self.from + index as f64 * self.step;
        if value.fract() == 0.0 {
            return value;
        }
        let decimals = (10.0 - self.step.abs().log10()).clamp(0.0, 300.0) as usize;
        format!("{value:.decimals$}").parse().unwrap_or(value)
    }
}

pub(crate) fn same_length(x: usize, y: usize) -> Result<()> {
    if x != y {
        bail!(
            "Il y a {x} valeurs de x et {y} de y : il en faut autant.",
            "There are {x} values of x and {y} of y: they must be as many."
        );
    }
    Ok(())
}

/// Checks that a list holds between 1 and `limit` items.
pub(crate) fn length(what: &str, size: f64, limit: usize) -> Result<usize> {
    if size < 1.0 || size > limit as f64 {
        let (size, limit) = (number(size), count(limit));
        bail!(
            "La liste ({what}) compte {size} éléments : il en faut de 1 à {limit}.",
            "The list ({what}) has {size} items: it takes from 1 to {limit}."
        );
    }
    Ok(size as usize)
}

/// Checks a whole number within `bounds`.
pub(crate) fn whole(what: &str, value: f64, bounds: RangeInclusive<usize>) -> Result<usize> {
    let (least, most) = bounds.into_inner();
    if value.fract() != 0.0 || value < least as f64 || value > most as f64 {
        let (value, least, most) = (number(value), count(least), count(most));
        bail!(
            "{what} vaut {value} : choisissez un entier de {least} à {most}.",
            "{what} is {value}: choose a whole number from {least} to {most}."
        );
    }
    Ok(value as usize)
}

/// Checks a number within `bounds`.
pub(crate) fn within(what: impl Display, value: f64, bounds: RangeInclusive<f64>) -> Result<f64> {
    if !bounds.contains(&value) {
        let [value, least, most] = [value, *bounds.start(), *bounds.end()].map(number);
        bail!(
            "{what} vaut {value} : choisissez un nombre de {least} à {most}.",
            "{what} is {value}: choose a number from {least} to {most}."
        );
    }
    Ok(value)
}

/// Checks a position on an axis.
pub(crate) fn position(what: impl Display, value: f64) -> Result<f64> {
    within(what, value, -limits::MAGNITUDE..=limits::MAGNITUDE)
}

/// Checks an interval to sweep or to draw.
pub(crate) fn interval([from, to]: [f64; 2]) -> Result<[f64; 2]> {
    let bound = fmt::from_fn(|f| f.write_str(&crate::text::language::tr!("Une borne", "A bound")));
    position(&bound, from)?;
    position(&bound, to)?;
    if from < to && !too_narrow([from, to]) {
        return Ok([from, to]);
    }
    let (shown_from, shown_to) = (number(from), number(to));
    if from >= to {
        bail!(
            "L'intervalle de {shown_from} à {shown_to} est vide : la première borne doit être la plus petite.",
            "The range from {shown_from} to {shown_to} is empty: the first bound must be the smaller one."
        );
    }
    bail!(
        "L'intervalle de {shown_from} à {shown_to} est trop étroit pour la précision des calculs : élargissez-le.",
        "The range from {shown_from} to {shown_to} is too narrow for the precision of the arithmetic: widen it."
    )
}

/// Whether floats are too coarse to tell the points of an interval apart.
pub(crate) fn too_narrow([from, to]: [f64; 2]) -> bool {
    to - from < (1e-11 * from.abs().max(to.abs())).max(1.0 / limits::MAGNITUDE)
}
