//! A cost to play with: its settings are texts, which a cell, a form or an address may give.

mod fields;
mod game;
mod gesture;

pub(crate) use fields::{Fields, RACERS, RULES, Slider, written};
pub(crate) use game::Game;
pub(crate) use gesture::Gesture;

use crate::figure::scene::Scene;
use crate::figure::{Figure, Plot};
use crate::input::{Coordinates, Number};

/// A cost in one or two variables, with a start to drag, a rule to pick and sliders for η and β.
///
/// Where scripts cannot run, as in an untrusted notebook or a PDF, it shows a still figure.
#[derive(Clone)]
#[must_use = "a playground shows only at the end of a cell, or through .show()"]
pub struct Playground {
    pub(crate) fields: Fields,
    /// What the fields of the rule being set end with.
    racer: &'static str,
}

/// A cost to play with, in one or two variables: `playground("θ^4/4 − θ² − 0.35θ + 2")`.
///
/// ```
/// use descente::prelude::*;
///
/// let race = playground("x² + 20y²").from((-4, 1)).rate(0.04).against().adam().rate(0.3);
/// assert!(race.plain().contains("Adam"));
/// ```
pub fn playground(cost: impl AsRef<str>) -> Playground {
    Playground { fields: Fields::default(), racer: RACERS[0] }.with("cost", cost.as_ref())
}

impl Playground {
    fn with(&self, name: &str, text: &str) -> Self {
        let mut playground = self.clone();
        playground.fields.set(name, text);
        playground
    }

    fn with_numbers(&self, name: &str, numbers: &[f64]) -> Self {
        self.with(name, &written(numbers))
    }

    fn own(&self, name: &str) -> String {
        format!("{name}{}", self.racer)
    }

    fn by(&self, rule: &str) -> Self {
        self.with(&self.own("rule"), rule)
    }

    /// The start, which is a number or a pair: `playground("x² + y²").from((2, -1))`.
    pub fn from(&self, start: impl Coordinates) -> Self {
        self.with_numbers("from", &start.coordinates())
    }

    /// The frame, as two bounds or two pairs: `playground("θ²").over(-5, 5)`.
    pub fn over(&self, first: impl Coordinates, second: impl Coordinates) -> Self {
        self.with_numbers("over", &[first.coordinates(), second.coordinates()].concat())
    }

    /// The most steps, which is 100 unless set: `playground("θ²").steps(12)`.
    pub fn steps(&self, steps: impl Number) -> Self {
        self.with_numbers("steps", &[steps.to_f64()])
    }

    /// The rate, which is 0.05 unless set, or 1 for Newton: `playground("θ²").rate(0.25)`.
    pub fn rate(&self, η: impl Number) -> Self {
        self.with_numbers(&self.own("eta"), &[η.to_f64()])
    }

    /// Opens on momentum: `playground("θ²").momentum(0.9)`.
    pub fn momentum(&self, β: impl Number) -> Self {
        self.by("momentum").with_numbers(&self.own("beta"), &[β.to_f64()])
    }

    /// Opens on Nesterov's momentum: `playground("θ²").nesterov(0.9)`.
    pub fn nesterov(&self, β: impl Number) -> Self {
        self.momentum(β).by("nesterov")
    }

    /// Opens on RMSProp: `playground("θ²").rmsprop()`.
    pub fn rmsprop(&self) -> Self {
        self.by("rmsprop")
    }

    /// Opens on Adam: `playground("θ²").adam()`.
    pub fn adam(&self) -> Self {
        self.by("adam")
    }

    /// Opens on Newton's method: `playground("θ⁴").newton()`.
    pub fn newton(&self) -> Self {
        self.by("newton")
    }

    /// Opens on a rule that is written as on paper: `playground("θ²").rule("v ← 0.5v + g ; θ ← θ − ηv")`.
    pub fn rule(&self, updates: &str) -> Self {
        self.by("own").with(&self.own("own"), updates)
    }

    /// Adds a second rule, which the rules and rates after it set: `playground("θ²").against().adam().rate(0.1)`.
    pub fn against(&self) -> Self {
        Self { racer: RACERS[1], ..self.clone() }.by("plain")
    }
}

impl Plot for Playground {
    fn plot(&self) -> Figure {
        Figure::build(|| {
            let game = Game::new(&self.fields)?;
            let scene = game.scene(&self.fields, true)?;
            Ok(Scene { caption: game.reading() + &scene.caption, ..scene })
        })
    }
}
