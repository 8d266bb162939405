//! Regressions: the second lecture's line ŷ = θ₀ + θ₁x, then several columns, then two classes.

mod column;
mod data;
mod dataset;
mod examples;
mod factorization;
mod loss;
mod model;
mod optimum;
mod predictor;
mod residuals;
mod status;
mod sums;

pub use data::Data;
pub use dataset::Dataset;
pub use examples::Examples;
pub(crate) use examples::{MAPPED_ROWS, Scaling};
pub(crate) use loss::{Loss, sigmoid};
pub use model::Model;
pub(crate) use optimum::Optimum;
pub use predictor::Predictor;
pub(crate) use status::Status;
pub(crate) use sums::Rows;
