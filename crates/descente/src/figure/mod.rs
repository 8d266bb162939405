//! Figures: what they hold, how they are laid out, and their SVG. Nothing here knows of Jupyter.

pub(crate) mod axis;
mod canvas;
mod contour;
mod draw;
mod entry;
pub(crate) mod extent;
mod geometry;
mod graph;
mod labels;
pub(crate) mod layout;
mod lettering;
pub(crate) mod medium;
pub(crate) mod panel;
pub mod player;
mod remarks;
pub(crate) mod scene;
mod settings;
mod shape;
mod sharing;
pub(crate) mod style;
pub(crate) mod text;
mod theme;
mod thinning;

pub use entry::Entry;
pub use settings::Plot;
pub use theme::Theme;

use crate::Result;
use scene::Scene;

/// A figure, or the error that kept it from being made.
///
/// In a notebook it shows when it ends a cell, or through `.show()`. Every setting returns a new
/// figure, and a bad setting gives one that shows its error.
///
/// ```
/// use descente::prelude::*;
///
/// let figure = Curve::new(|θ| θ * θ).plot().title("Une cuvette").x_range(-1, 4).size(640, 360);
/// assert!(figure.svg()?.contains("Une cuvette"));
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone)]
#[must_use = "a figure shows only at the end of a cell, or through .show()"]
pub struct Figure(pub(crate) Result<Scene>);

impl Figure {
    /// A figure from a recipe that may fail.
    pub(crate) fn build(recipe: impl FnOnce() -> Result<Scene>) -> Self {
        Self(recipe())
    }

    /// The figure of what a cell has worked out, or the error that it met.
    pub(crate) fn of<T>(result: &Result<T>, draw: fn(&T) -> Self) -> Self {
        result.as_ref().map_or_else(|error| Self(Err(error.clone())), draw)
    }

    pub(crate) fn scene(&self) -> Result<&Scene> {
        self.0.as_ref().map_err(Clone::clone)
    }
}
