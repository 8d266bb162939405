//! The rules that take a step, one to a file. They keep no state: the loop holds their memory.

mod adam;
mod backtracking;
mod in_turn;
mod momentum;
mod nesterov;
mod newton;
mod own;
mod plain;
mod replay;
mod rmsprop;
mod schedule;
mod step;
mod uphill;
mod written;

pub use adam::Adam;
pub use backtracking::Backtracking;
pub use in_turn::InTurn;
pub use momentum::Momentum;
pub use nesterov::Nesterov;
pub use newton::Newton;
pub use own::Rule;
pub use plain::Plain;
pub use replay::Replay;
pub use rmsprop::RmsProp;
pub use schedule::{Schedule, Scheduled};
pub use step::Step;
pub use uphill::Uphill;
pub(crate) use written::Written;

use crate::Result;

/// One step of a descent.
pub trait Optimiser<R = f64>: Send + Sync {
    /// Writes where the step lands into `next`.
    fn step(&self, step: Step<R>, next: &mut [R]);

    /// What the rest of the course needs to know of it.
    fn about(&self) -> About;

    /// Says what is wrong with its settings.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// All about a rule but its step.
#[derive(Default)]
pub struct About {
    /// Its name on a figure, unless its settings say it all.
    pub name: Option<String>,
    /// What follows the rate on a figure, such as `β = 0,9`.
    pub settings: Vec<String>,
    /// How many numbers it remembers for each parameter.
    pub memory: usize,
    /// Its rate when none is given, if it has one of its own.
    pub usual_rate: Option<f64>,
    /// Whether every step is the same linear function of the position, the slope and the memory, so that
    /// its future can be worked out.
    pub is_linear: bool,
    /// How many more times a step may measure the cost.
    pub looks: usize,
    /// Whether it needs the second derivatives.
    pub needs_curvature: bool,
    /// Whether it was typed as on paper, and not in Rust.
    pub is_typed: bool,
}

impl About {
    fn with(mut self, setting: String) -> Self {
        self.settings.push(setting);
        self
    }
}
