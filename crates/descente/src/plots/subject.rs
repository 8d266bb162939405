//! What a run is about. A regression speaks of its MSE and of its line, and the others of their cost.

use super::overlay::Overlay;
use super::{Table, rates};
use crate::figure::{Entry, Figure};
use crate::look::Look;
use crate::objective::{Curve, Landscape, Surface};
use crate::plane::Point;
use crate::run::{Run, Trajectory};
use crate::text::language::tr;
use std::ops::Deref;

/// A landscape, with its way of telling of the runs on it.
pub trait Subject: Landscape {
    /// The name of what a run is judged by, and how many times the cost that is.
    #[doc(hidden)]
    fn measure(&self) -> (String, f64) {
        (self.look().cost.to_string(), 1.0)
    }

    /// The least that it can be, if that is known beforehand.
    #[doc(hidden)]
    fn least(&self) -> Option<f64> {
        None
    }

    /// The variables that a map shows, unless others are chosen.
    #[doc(hidden)]
    fn usual_axes(&self) -> [usize; 2] {
        [0, 1]
    }

    /// How a map along these variables is presented.
    #[doc(hidden)]
    fn look_along(&self, _: [usize; 2]) -> Look {
        self.look()
    }

    /// The header of a run's table.
    #[doc(hidden)]
    fn columns(&self, time: String) -> Vec<String>;

    /// What follows the time in row t.
    #[doc(hidden)]
    fn row(&self, walk: &Walk, t: usize) -> Vec<String>;

    /// Where a descent stands that has not converged, given the words that say so.
    #[doc(hidden)]
    fn unfinished(&self, walk: &Walk, not_converged: &str) -> String {
        walk.unfinished(not_converged)
    }

    /// The figure of a few runs that differ by their rate.
    #[doc(hidden)]
    fn few_rates(&self, walks: &[Walk]) -> Figure {
        rates::figure(walks, Overlay::new(walks).map(|overlay| overlay.panels(usize::MAX)))
    }
}

/// A run, with what it is about.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Walk<'a> {
    run: &'a Run,
    pub(super) subject: &'a dyn Subject,
    pub(super) name: Option<&'a str>,
    /// The variables that its maps show.
    pub(super) axes: [usize; 2],
}

impl Deref for Walk<'_> {
    type Target = Run;
    fn deref(&self) -> &Run {
        self.run
    }
}

impl<L: Subject> Trajectory<L> {
    pub(crate) fn walk(&self) -> Walk<'_> {
        let axes = self.axes.unwrap_or_else(|| self.landscape.usual_axes());
        Walk { axes, run: &self.run, subject: &self.landscape, name: self.name.as_deref() }
    }

    /// How it ended, in a sentence: `walk.verdict()`.
    pub fn verdict(&self) -> String {
        self.walk().verdict()
    }
}

impl Walk<'_> {
    pub(super) fn look(&self) -> Look {
        self.subject.look_along(self.axes)
    }

    pub(super) fn is_on_curve(&self) -> bool {
        self.cost.variables() == 1
    }

    /// The position at step t, along its axes. On a curve, its second coordinate is 0.
    pub(super) fn point(&self, t: usize) -> Point {
        let θ = self.trace.position(t);
        self.axes.map(|axis| θ.get(axis).copied().unwrap_or(0.0))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> + Clone {
        (0..=self.steps_taken()).map(|t| self.point(t))
    }

    /// The step reached `progress` (from 0 to 1) of the way through.
    pub(super) fn index_at(&self, progress: f64) -> usize {
        (progress * self.steps_taken() as f64).round() as usize
    }

    pub(super) fn time_label(&self) -> String {
        if self.is_ball() { tr!("temps (s)", "time (s)") } else { tr!("pas t", "step t") }
    }

    /// One row per step. The sentence on it all is left to the figure, which often follows.
    pub(crate) fn table(&self) -> Table {
        let row = |t: usize| std::iter::once(self.time(t).text()).chain(self.subject.row(self, t)).collect();
        let note = self.look().introduced(tr!("Bilan : {}.", "Outcome: {}.", self.summary()));
        Table::abridged(self.subject.columns(self.time_label()), self.steps_taken() + 1, row, note)
    }
}

// θ₀ and θ₁ are iterates in one lecture and coordinates in the other, so the headers say which.
impl Subject for Curve {
    fn columns(&self, time: String) -> Vec<String> {
        let ([x, _], cost) = (&self.look.variables, &self.look.cost);
        vec![
            time,
            format!("position {x}ₜ"),
            tr!("coût {cost}({x}ₜ)", "cost {cost}({x}ₜ)"),
            tr!("pente {cost}′({x}ₜ)", "slope {cost}′({x}ₜ)"),
        ]
    }

    fn row(&self, walk: &Walk, t: usize) -> Vec<String> {
        let slope = walk.trace.slope(t)[0];
        vec![
            walk.point(t)[0].text(),
            walk.trace.costs()[t].text(),
            if slope.is_nan() { tr!("coin", "corner") } else { slope.text() },
        ]
    }

    fn few_rates(&self, walks: &[Walk]) -> Figure {
        rates::figure(walks, rates::row_by_row(walks))
    }
}

impl Subject for Surface {
    fn columns(&self, time: String) -> Vec<String> {
        let ([x, y], cost) = (&self.look.variables, &self.look.cost);
        vec![
            time,
            tr!("coordonnée {x}", "coordinate {x}"),
            tr!("coordonnée {y}", "coordinate {y}"),
            tr!("coût {cost}", "cost {cost}"),
        ]
    }

    fn row(&self, walk: &Walk, t: usize) -> Vec<String> {
        let [x, y] = walk.point(t);
        [x, y, walk.cost_at(t)].iter().map(Entry::text).collect()
    }
}
