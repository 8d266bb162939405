//! The files that the binary carries: the helper crate and its WebAssembly module, the course, and Jupyter's settings.

use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

pub type File = (&'static str, &'static [u8]);

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/bundle.rs"));

/// The files whose path starts with `prefix`, named by the rest of it.
pub fn under(prefix: &str) -> Vec<File> {
    FILES.iter().filter_map(|&(name, content)| Some((name.strip_prefix(prefix)?, content))).collect()
}

pub fn bytes(path: &str) -> &'static [u8] {
    FILES.iter().find(|(name, _)| *name == path).map_or(&[], |(_, content)| content)
}

pub fn text(path: &str) -> &'static str {
    str::from_utf8(bytes(path)).unwrap_or_default()
}

pub fn unpack(files: &[File], folder: &Path) -> Result<()> {
    files.iter().try_for_each(|(name, content)| write(&folder.join(name), content))
}

/// Writes a file, and the folders above it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent)
        .and_then(|()| fs::write(path, content))
        .with_context(|| format!("cannot write {}", path.display()))
}
