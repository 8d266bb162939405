//! What the student's hand does to a playground's fields.

use super::fields::{Fields, Slider, written};
use super::game::{Game, round};

/// How far an arrow key moves the start, as a share of the frame.
const NUDGE: f64 = 0.02;

pub(crate) enum Gesture {
    /// Puts a field's slider on this notch.
    Slide(String, usize),
    /// Puts the start at these shares of the frame, from its top left.
    Drag([f64; 2]),
    /// Moves the start by so many arrow keys, rightwards and upwards.
    Nudge([f64; 2]),
    /// The cost has been changed.
    Retype,
}

impl Gesture {
    /// Does nothing if the fields that it relies on cannot be read.
    pub fn apply(&self, fields: &mut Fields) {
        match self {
            Self::Slide(name, notch) => {
                if let Some(value) = Slider::of(name).and_then(|slider| slider.0.get(*notch).copied()) {
                    fields.set(name, &written(&[value]));
                }
            }
            Self::Drag([x, y]) => move_start(fields, |axis, _| [*x, 1.0 - y][axis]),
            Self::Nudge(way) => move_start(fields, |axis, share| share + NUDGE * way[axis]),
            Self::Retype => forget_what_does_not_suit(fields),
        }
    }
}

/// `to` gives the start's next share of an axis, from its present one. The frame stays as it is shown.
fn move_start(fields: &mut Fields, to: impl Fn(usize, f64) -> f64) {
    let Ok(game) = Game::new(fields) else { return };
    let moved = |(axis, (&[low, high], θ)): (usize, (&[f64; 2], &f64))| {
        round(low + to(axis, (θ - low) / (high - low)) * (high - low), [low, high]).clamp(low, high)
    };
    fields.set("from", &written(&game.window.iter().zip(&game.start).enumerate().map(moved).collect::<Vec<_>>()));
    if game.is_widened {
        fields.set("over", &written(&game.window.concat()));
    }
}

/// The start and the frame stay through a change of coefficient, but not for quite another cost.
fn forget_what_does_not_suit(fields: &mut Fields) {
    let suits = |game: Game| game.can_start() && game.bottom().is_none_or(|bottom| game.shows(&bottom));
    if Game::unframed(fields).is_ok() && !Game::new(fields).is_ok_and(suits) {
        fields.set("from", "");
        fields.set("over", "");
    }
}
