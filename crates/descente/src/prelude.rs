//! Everything that a notebook needs: `use descente::prelude::*;`.

pub use crate::checks::{Check, Feedback, State, TODO, check};
pub use crate::display::{Save, Show, language};
pub use crate::figure::player::{Player, animation, slider, sliders};
pub use crate::figure::{Figure, Plot};
pub use crate::files::{Csv, data_file};
pub use crate::input::grid;
pub use crate::objective::functions::{
    abs, acos, asin, atan, cos, cosh, exp, ln, pow, relu, sign, sin, sinh, sqrt, tan, tanh,
};
pub use crate::objective::network::{Digits, Network, Score, Sweep};
pub use crate::objective::regression::{Data, Dataset, Model, Predictor};
pub use crate::objective::{Curve, Dual, FormulaText, Surface, Terrain};
pub use crate::optimiser::Rule;
pub use crate::playground::{Playground, playground};
pub use crate::plots::{PlotMap, Table, compare, race, regime};
pub use crate::random::Random;
pub use crate::run::{Basins, Nature, Runs, Stop, Training, Trajectory, Tuning};
pub use std::f64::consts::PI;
