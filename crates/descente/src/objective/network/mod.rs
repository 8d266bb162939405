//! The first lecture's network: 784 pixels, 128 hidden neurons, 10 digits.

mod digits;
mod inputs;
mod line;
mod matrix;
mod model;
mod parameter;
mod passes;
mod staircase;
mod sweep;
mod sweep_cost;
mod weights;

pub use digits::Digits;
pub use model::{Network, Score};
pub(crate) use parameter::Parameter;
pub use parameter::ParameterName;
pub(crate) use passes::Tally;
pub(crate) use sweep::Flatness;
pub use sweep::{Sweep, SweepSettings};

pub(crate) const SIDE: usize = 28;
pub(crate) const PIXELS: usize = SIDE * SIDE;
pub(crate) const HIDDEN: usize = 128;
pub(crate) const CLASSES: usize = 10;
/// How many weights and biases the network has: 101 770.
pub const PARAMETERS: usize = (PIXELS + 1) * HIDDEN + (HIDDEN + 1) * CLASSES;

/// Images per piece of parallel work.
const CHUNK: usize = 512;

/// The images of piece `chunk`, out of `size`.
fn chunk_range(chunk: usize, size: usize) -> std::ops::Range<usize> {
    chunk * CHUNK..size.min((chunk + 1) * CHUNK)
}
