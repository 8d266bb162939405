//! Figures that move. Every frame is computed here; the browser only shows the one asked for.

mod film;
mod telling;

use crate::figure::Entry;
use crate::figure::scene::Scene;
use crate::figure::{Figure, Plot};
use crate::input::{self, Numbers};
use crate::text::error::bail;
use crate::text::language::tr;
use crate::text::notation::significant;
use crate::{Result, limits};
pub(crate) use film::Film;

/// A figure with sliders or a time bar, or the error that kept it from being made.
///
/// Where scripts cannot run, as in an untrusted notebook, it shows one still frame. A PDF shows a few.
#[derive(Clone)]
#[must_use = "a player shows only at the end of a cell, or through .show()"]
pub struct Player(pub(crate) Result<Reel>);

/// The frames of a player, and how they are picked.
#[derive(Clone)]
pub(crate) struct Reel {
    /// With two controls, the second varies fastest.
    pub frames: Vec<Figure>,
    pub controls: Vec<Control>,
    pub mode: Mode,
    /// The frame shown first.
    pub opening: usize,
    /// The frame shown where nothing can move.
    pub still: usize,
}

#[derive(Clone)]
pub(crate) struct Control {
    pub name: String,
    pub values: Vec<f64>,
    pub labels: Vec<String>,
    /// Whether it counts the seconds of playing, which say nothing of the figure.
    pub is_clock: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Sliders,
    /// Plays through in this many seconds.
    Animation(f64),
    Stepper,
}

impl Control {
    pub fn new(name: &str, values: impl Numbers) -> Result<Self> {
        values.list(&frames(), limits::FRAMES).map(|values| Self::of(name, values))
    }

    fn of(name: &str, values: Vec<f64>) -> Self {
        let labels = values.iter().map(|&value| significant(value, 9)).collect();
        Self { name: name.to_owned(), values, labels, is_clock: false }
    }
}

fn frames() -> String {
    tr!("images de l'animation", "frames")
}

/// Turns a figure into one with a slider: `slider("η", grid(0, 1, 0.1), |η| bowl.descend().rate(η).steps(5))`.
///
/// The axes are stretched to suit every frame, so they stay still. A frame of another kind or of a
/// very different size, such as a descent that blows up, brings its own.
///
/// ```
/// use descente::prelude::*;
///
/// let square = Curve::new(|θ| θ * θ).over(-4, 4);
/// let player = slider("η", [0.25, 0.5, 1.1], |η| square.descend().from(3).rate(η).steps(8).plot());
/// assert_eq!(player.frames()?.len(), 3);
/// # Ok::<(), descente::Error>(())
/// ```
pub fn slider<F: Plot>(name: &str, values: impl Numbers, mut figure: impl FnMut(f64) -> F) -> Player {
    Player::new(&[Control::new(name, values)], Mode::Sliders, &mut |values| figure(values[0]).plot())
}

/// Two sliders: `sliders(("η", [0.1, 0.2]), ("β", [0.0, 0.5]), |η, β| bowl.descend().rate(η).momentum(β).steps(5))`.
pub fn sliders<F: Plot>(
    first: (&str, impl Numbers),
    second: (&str, impl Numbers),
    mut figure: impl FnMut(f64, f64) -> F,
) -> Player {
    Player::new(&[Control::new(first.0, first.1), Control::new(second.0, second.1)], Mode::Sliders, &mut |values| {
        figure(values[0], values[1]).plot()
    })
}

/// A slider with play and pause, which lasts 6 s: `animation("t", 0..=5, |t| bowl.descend().steps(t))`.
pub fn animation<F: Plot>(name: &str, values: impl Numbers, mut figure: impl FnMut(f64) -> F) -> Player {
    Player::new(&[Control::new(name, values)], Mode::Animation(6.0), &mut |values| figure(values[0]).plot())
}

impl Player {
    pub(crate) fn new(controls: &[Result<Control>], mode: Mode, figure: &mut dyn FnMut(&[f64]) -> Figure) -> Self {
        Self(Reel::new(controls, mode, figure))
    }

    pub(crate) fn change(&self, change: impl FnOnce(&mut Reel) -> Result<()>) -> Self {
        Self(self.0.clone().and_then(|mut reel| change(&mut reel).map(|()| reel)))
    }

    /// Opens on the nearest values, one per slider, which is also the still frame: `player.start_at([0.25])`.
    pub fn start_at(&self, values: impl Numbers) -> Self {
        let sliders = self.0.as_ref().map_or(1, |reel| reel.controls.len());
        self.opening_on(values.list(&tr!("valeurs de départ", "starting values"), sliders))
    }

    fn opening_on(&self, wanted: Result<Vec<f64>>) -> Self {
        self.change(|reel| {
            let wanted = wanted?;
            reel.opening = reel.controls.iter().enumerate().fold(0, |frame, (order, control)| {
                let gap =
                    |index: &usize| wanted.get(order).map_or(0.0, |wanted| (control.values[*index] - wanted).abs());
                frame * control.values.len()
                    + (0..control.values.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
            });
            reel.still = reel.opening;
            Ok(())
        })
    }

    /// Makes a one-slider player an animation that lasts this long: `player.seconds(3)`.
    pub fn seconds(&self, seconds: impl input::Number) -> Self {
        let seconds = seconds.to_f64();
        self.change(|reel| {
            input::length(&tr!("curseurs d'une animation", "sliders of an animation"), reel.controls.len() as f64, 1)?;
            reel.mode = Mode::Animation(input::within(tr!("La durée", "The duration"), seconds, 0.1..=600.0)?);
            Ok(())
        })
    }

    /// The name of its still frame's files in `descente figures`: `player.name("rates")`.
    pub fn name(&self, name: &str) -> Self {
        self.change(|reel| {
            reel.frames = reel.frames.iter().map(|frame| frame.name(name)).collect();
            reel.frames[0].scene().map(drop)
        })
    }

    /// Every frame, in order: `player.frames()?.len()`.
    pub fn frames(&self) -> Result<Vec<Figure>> {
        self.0.clone().map(|reel| reel.frames)
    }
}

impl Reel {
    fn new(controls: &[Result<Control>], mode: Mode, figure: &mut dyn FnMut(&[f64]) -> Figure) -> Result<Self> {
        let controls = controls.iter().cloned().collect::<Result<Vec<_>>>()?;
        let total = controls.iter().map(|control| control.values.len() as f64).product();
        let total = input::length(&frames(), total, limits::FRAMES)?;
        let (opening, still) = if matches!(mode, Mode::Sliders) { (0, 0) } else { (0, total - 1) };
        let mut reel = Self { frames: Vec::with_capacity(total), controls, mode, opening, still };
        let (mut points, mut seen) = (0, std::collections::HashSet::new());
        for frame in 0..total {
            let values: Vec<f64> =
                reel.picks(frame).into_iter().zip(&reel.controls).map(|(pick, control)| control.values[pick]).collect();
            let drawn = figure(&values);
            let scene =
                drawn.scene().map_err(|error| crate::Error::new(format!("{} — {error}", reel.setting(frame))))?;
            let layers = scene.panels.iter().flat_map(|panel| &panel.layers);
            points += layers
                .filter(|layer| seen.insert(std::sync::Arc::as_ptr(layer)))
                .map(|layer| layer.mark.points().len())
                .sum::<usize>();
            if points > limits::PLAYER_POINTS {
                bail!(
                    "Ces images comptent ensemble plus de {} points : prenez moins de valeurs ou moins de pas.",
                    "Together these frames hold more than {} points: take fewer values or fewer steps.",
                    limits::PLAYER_POINTS.text()
                );
            }
            reel.frames.push(drawn);
        }
        Ok(reel)
    }

    fn scenes(&self) -> Result<Vec<&Scene>> {
        let scenes = self.frames.iter().map(Figure::scene).collect::<Result<Vec<_>>>()?;
        let grid = |scene: &Scene| (scene.panels.len(), scene.columns);
        if scenes.iter().any(|scene| grid(scene) != grid(scenes[0])) {
            bail!(
                "Les images d'une animation doivent toutes avoir les mêmes panneaux.",
                "The frames of a player must all have the same panels."
            );
        }
        Ok(scenes)
    }

    /// The position of each control in a frame.
    pub fn picks(&self, frame: usize) -> Vec<usize> {
        match &self.controls[..] {
            [_, second] => vec![frame / second.values.len(), frame % second.values.len()],
            _ => vec![frame],
        }
    }

    /// `η = 0,25`
    pub fn setting(&self, frame: usize) -> String {
        let settings = self.picks(frame).into_iter().zip(&self.controls);
        settings
            .map(|(pick, control)| format!("{} = {}", control.name, control.labels[pick]))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
