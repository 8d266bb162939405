//! What a cell may do without looking at the result, and whose failure must [show](unread) all the same.

use super::item::asked_for;
use super::{kernel, unread};
use crate::checks::{Answer, Check, Feedback, IntoAnswer};
use crate::figure::Plot;
use crate::files::{Csv, Features};
use crate::input::{Column, Number};
use crate::objective::regression::{Dataset, Model, Predictor};
use crate::objective::{Cost, Curve, Definition, Surface, Terrain};
use crate::run::{Run, Runs};
use crate::{Result, files};
use std::path::Path;

/// Chooses the language of figures, numbers, feedback and errors, French unless set: `language("en")`.
///
/// The choice is kept in the environment variable `DESCENTE_LANGUAGE`, so a program should make it
/// before it starts threads that read the environment from C.
pub fn language(code: &str) -> Result<()> {
    crate::text::language::choose(code).map_err(unread::error)
}

/// Writing a figure to a file.
pub trait Save: Plot {
    /// Writes the figure to a `.svg` file: `figure.save_svg("figure.svg")?`.
    fn save_svg(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), "svg", self.svg())
    }

    /// Writes the plotted numbers to a `.json` file: `figure.save_json("figure.json")?`.
    fn save_json(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), "json", self.json())
    }
}

impl<T: Plot> Save for T {}

impl Run {
    /// The cost at each step, which for a regression is J, half the MSE: `walk.costs()`.
    ///
    /// With batches it is the cost on all the rows. Where that takes long, `.sampled_costs()` does not.
    pub fn costs(&self) -> Vec<f64> {
        unread::unwrap_or_show(self.compute_costs(), Vec::new)
    }
}

impl<T: Clone> Runs<T> {
    /// The rate that ends on the lowest cost without diverging: `runs.best_rate()`.
    ///
    /// If all diverge, it shows an error and gives NaN.
    pub fn best_rate(&self) -> f64 {
        unread::unwrap_or_show(self.find_best().map(|(rate, _)| *rate), || f64::NAN)
    }

    /// The run that ends on the lowest cost without diverging: `runs.best().plot()`.
    ///
    /// If all diverge, it shows an error and gives the first.
    pub fn best(&self) -> T {
        unread::unwrap_or_show(self.find_best(), || &self.runs[0]).1.clone()
    }
}

impl Dataset {
    /// The model of least cost, worked out without a descent: `penguins.best()?`.
    ///
    /// If some columns are linearly dependent it says so, and has the least coefficients on standardised columns.
    pub fn best(&self) -> Result<Predictor> {
        self.find_best_model().map(unread::model)
    }
}

impl Model {
    /// ŷ for this x: `line.predict(0.5)`.
    ///
    /// The model of a diverged descent shows an error, and gives NaN.
    pub fn predict(&self, x: impl Number) -> f64 {
        unread::unwrap_or_show(self.status().verify().map(|()| self.evaluate(x.to_f64())), || f64::NAN)
    }

    /// Writes the model to a `.json` file, with every digit: `line.save("line.json")?`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), "json", self.to_json())
    }
}

impl Predictor {
    /// Writes the model to a `.json` file, with every digit: `fitted.save("fitted.json")?`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), "json", self.to_json())
    }
}

fn save(path: &Path, extension: &str, text: Result<String>) -> Result<()> {
    let write = |text: String| if kernel::is_restoring() { Ok(()) } else { files::write(path, extension, &text) };
    text.and_then(write).map_err(unread::error)
}

impl Csv {
    /// Reads x, which is one column or a list, and y, each by name or from 1: `file.columns("km", "price")?`.
    ///
    /// A column of two words counts as 0 and 1, and `"species = Gentoo"` is 1 where that holds. Dates count in days.
    pub fn columns<X: Features>(&self, x: X, y: impl Into<Column>) -> Result<X::Data> {
        let (data, notice) = self.read(&[x.listed(), vec![y.into()]].concat())?;
        notice.as_deref().map(unread::notice);
        Ok(data)
    }
}

impl Check {
    /// Judges a text as on paper, numbers, a function or a rule: `check("00a").answer("1/2")`.
    ///
    /// ```
    /// use descente::prelude::*;
    ///
    /// assert_eq!(check("00a").answer("5 − 6/4")?.state(), State::Right);
    /// # Ok::<(), descente::Error>(())
    /// ```
    pub fn answer<'a, Kind>(&self, answer: impl IntoAnswer<'a, Kind>) -> Result<Feedback> {
        self.reply(&answer.into_answer())
    }

    fn reply(&self, answer: &Answer) -> Result<Feedback> {
        let feedback = match (asked_for("handout"), asked_for("notebook")) {
            (true, true) => self.handed_out().and_then(|check| check.judge(answer)),
            (true, false) => self.handed_out().and_then(|check| check.asked_on_a_page()),
            (false, _) => self.judge(answer),
        };
        feedback.map(unread::feedback).map_err(unread::error)
    }
}

impl Curve {
    /// A curve from a formula as on paper: `Curve::of("θ² − 4θ + 7")`.
    ///
    /// In a notebook, `Curve::new("…")` does the same.
    ///
    /// ```
    /// use descente::prelude::*;
    ///
    /// assert_eq!(Curve::of("θ² − 4θ + 7").slope(5), 6.0);
    /// ```
    pub fn of(formula: impl Definition<Self>) -> Self {
        let mut curve = formula.define();
        insist(&mut curve.cost);
        curve
    }
}

impl Surface {
    /// A surface from a formula as on paper: `Surface::of("x² + 2y²")`.
    ///
    /// In a notebook, `Surface::new("…")` does the same. Its variables go in alphabetical order, unless it starts like
    /// `f(w, b) = …`.
    ///
    /// ```
    /// use descente::prelude::*;
    ///
    /// assert_eq!(Surface::of("(1 - x)^2 + 100 (y - x^2)^2").gradient(0, 1), (-2.0, 200.0));
    /// ```
    pub fn of(formula: impl Definition<Self>) -> Self {
        let mut surface = formula.define();
        insist(&mut surface.cost);
        surface
    }
}

impl Terrain {
    /// A cost in many variables from a formula as on paper: `Terrain::of("x² + 2y² + 3z²")`.
    ///
    /// In a notebook, `Terrain::new("…")` does the same. The variables go in alphabetical order, unless it
    /// starts like `f(w, b, c) = …`.
    pub fn of(formula: impl Definition<Self>) -> Self {
        let mut terrain = formula.define();
        insist(&mut terrain.cost);
        terrain
    }
}

/// `.at` and `.slope` can only answer NaN for a formula that could not be read.
fn insist(cost: &mut Cost) {
    cost.fault = cost.fault.take().map(unread::error);
}
