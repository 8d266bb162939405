//! How a cost is presented: its letters, and the part of it to draw. No calculation depends on them.

use crate::plane::Point;
use crate::text::language::tr;
use crate::{Result, input};
use std::sync::Arc;

/// The letters and the window of a curve, a surface or a regression.
#[derive(Clone)]
pub struct Look {
    pub(crate) variables: [Arc<str>; 2],
    pub(crate) cost: Arc<str>,
    /// How a typed formula was read.
    pub(crate) formula: Option<Arc<str>>,
    pub(crate) rate: &'static str,
    /// The part of each axis that the student chose to draw.
    pub(crate) chosen: [Option<[f64; 2]>; 2],
    /// The part to draw when nothing else settles it.
    pub(crate) usual: [[f64; 2]; 2],
    /// A minimum that is known beforehand, to mark on maps.
    pub(crate) minimum: Option<Point>,
}

impl Look {
    /// The letters of the first lecture.
    pub(crate) fn new(variables: [&str; 2]) -> Self {
        Self {
            variables: variables.map(Arc::from),
            cost: "C".into(),
            formula: None,
            rate: "η",
            chosen: [None; 2],
            usual: [[-3.0, 3.0]; 2],
            minimum: None,
        }
    }

    /// A caption, after the formula if it was typed.
    pub(crate) fn introduced(&self, caption: String) -> String {
        match &self.formula {
            Some(formula) => tr!("Formule lue : {formula}. {caption}", "Formula as read: {formula}. {caption}"),
            None => caption,
        }
    }

    /// The range that the student chose along `axis`, checked.
    pub(crate) fn chosen(&self, axis: usize) -> Result<Option<[f64; 2]>> {
        self.chosen[axis].map(input::interval).transpose()
    }

    /// The range to draw along `axis`, when there is no run to show.
    pub(crate) fn range(&self, axis: usize) -> Result<[f64; 2]> {
        Ok(self.chosen(axis)?.unwrap_or(self.usual[axis]))
    }
}
