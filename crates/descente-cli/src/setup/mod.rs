//! What the course installs for itself, each piece once.

mod component;
mod library;
mod outline;
mod python;
mod std_source;
mod toolchain;

pub use component::{Component, Site};
pub use library::Library;
pub use python::{FRENCH_SETTINGS, jupyter_files, python};
pub use std_source::std_source;
pub use toolchain::Toolchain;

use anyhow::{Context, Result};
use std::path::PathBuf;

/// Where the pieces go. Several users may share it, read-only, once it is set up.
fn home() -> Result<PathBuf> {
    let chosen = std::env::var_os("DESCENTE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let home = chosen
        .or_else(|| Some(dirs::cache_dir()?.join("descente")))
        .context("there is no cache folder: set DESCENTE_HOME")?;
    Ok(std::path::absolute(home)?)
}

/// What a kernel needs.
pub struct Rust {
    pub library: Library,
    pub std_source: Component,
}

impl Rust {
    pub fn prepare(toolchain: &Toolchain) -> Result<Self> {
        Ok(Self { std_source: std_source(toolchain)?, library: Library::prepare(toolchain)? })
    }
}
