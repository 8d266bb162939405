//! Finding the course on disk.

use crate::bundle;
use crate::init::init;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub const INDEX: &str = "index.md";
/// The checksums of the notebooks and of their checks, as they were published.
pub const SUMS: &str = "SHA256SUMS";
/// The folder that `lab` creates when there is no course at hand.
const DEFAULT_COPY: &str = "descente-course";

/// The notebooks that the binary carries, each as it was published.
pub fn published() -> Vec<bundle::File> {
    bundle::under("notebooks/").into_iter().filter(|(name, _)| name.ends_with(".ipynb")).collect()
}

/// The copy of the course that the working folder holds or lies in, or else the checkout's.
pub fn find() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let nearby = here.ancestors().flat_map(|folder| [folder.to_owned(), folder.join("notebooks")]);
    let inside = fs::read_dir(&here).into_iter().flatten().flatten().map(|entry| entry.path());
    let beside_executable =
        std::env::current_exe().ok().and_then(|executable| Some(executable.ancestors().nth(3)?.join("notebooks")));
    let under_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(|package| Path::new(&package).join("../../notebooks"));
    let is_course = |folder: &PathBuf| folder.join(INDEX).is_file() && folder.join("data/cars.csv").is_file();
    let mut inside: Vec<PathBuf> = inside.filter(is_course).collect();
    inside.sort();
    nearby.chain(inside).chain(under_cargo).chain(beside_executable).find(is_course)
}

pub fn find_or_create() -> Result<PathBuf> {
    find().map_or_else(|| init(Path::new(DEFAULT_COPY)).map(|()| DEFAULT_COPY.into()), Ok)
}
