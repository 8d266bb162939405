//! Gradient descent for the Descente notebooks: costs, descents, figures and quick checks.
//!
//! ```
//! use descente::prelude::*;
//!
//! let bowl = Curve::new(|θ| θ * θ - 4.0 * θ + 7.0);
//! let walk = bowl.descend().from(5).rate(0.25).steps(3)?;
//! assert_eq!(walk.positions(), [5.0, 3.5, 2.75, 2.375]);
//! assert!(walk.plot().svg()?.starts_with("<svg"));
//! # Ok::<(), descente::Error>(())
//! ```
//!
//! An [`objective`] and an [`optimiser`] give a trace ([`run`]), [`plots`] turns that into a
//! [`figure`], and [`display`] alone knows of Jupyter.

#![warn(missing_docs)]

pub mod checks;
pub mod display;
pub mod figure;
pub mod files;
pub mod input;
pub mod limits;
pub mod look;
pub mod objective;
pub mod optimiser;
mod plane;
pub mod playground;
pub mod plots;
pub mod prelude;
pub mod random;
pub mod run;
mod sampling;
mod simd;
mod symmetric;
mod text;
mod threads;
mod vector;

pub use text::error::{Error, Result};
