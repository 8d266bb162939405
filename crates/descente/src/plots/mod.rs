//! From results to figures, tables and captions.

mod basins;
mod comparison;
mod curve;
mod dataset;
mod digits;
mod many_rates;
mod noise;
mod overlay;
mod players;
mod playground;
mod predictor;
mod rates;
mod regression;
mod relief;
mod staircase;
mod story;
mod subject;
mod surface;
mod table;
mod terrain;
mod training;
mod walk;

pub use comparison::{Comparable, compare};
pub use players::race;
pub(crate) use playground::played;
pub use rates::regime;
pub use subject::{Subject, Walk};
pub use table::Table;

use crate::Result;
use crate::figure::panel::Field;
use crate::figure::{Figure, Plot};
use crate::objective::Cost;
use std::sync::Arc;

/// Something in two variables, which can be seen from above or in relief.
pub trait PlotMap {
    /// The level lines of a surface, with the run on them if there is one: `valley.contours()`.
    fn contours(&self) -> Figure;
    /// A surface in perspective, beside its level lines: `valley.relief()`.
    fn relief(&self) -> Figure;
}

impl<T: PlotMap> PlotMap for Result<T> {
    fn contours(&self) -> Figure {
        Figure::of(self, T::contours)
    }
    fn relief(&self) -> Figure {
        Figure::of(self, T::relief)
    }
}

/// A cost in one or two variables, as heights to draw.
fn field(cost: &Cost) -> Field {
    let (identity, budget, cost) = (cost.identity(), cost.budget(), cost.clone());
    Field {
        height: Arc::new(move |point| cost.at(&point[..cost.variables()])),
        identity,
        budget,
        traced: Arc::default(),
    }
}
