//! A folder that one process of a kernel has to itself.
//!
//! Each starts empty, so nothing that happens to a kernel can affect the next.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Beside each folder, a file with this extension is locked for as long as its process lives.
const LOCK: &str = "lock";

pub struct Workspace {
    pub folder: PathBuf,
    _alive: File,
}

impl Workspace {
    pub fn new() -> Result<Self> {
        // Not in the temporary folder: cargo reads the settings of every folder above its own, and
        // anybody may write in that one.
        let root = dirs::cache_dir().context("there is no home folder")?.join("descente/kernels");
        let folder = root.join(&uuid::Uuid::new_v4().simple().to_string()[..12]);
        let create = || {
            fs::create_dir_all(&root)?;
            clear_abandoned(&root);
            // Locked before it gets its name, or a kernel starting now could take it for abandoned.
            let alive = tempfile::NamedTempFile::new_in(&root)?;
            // Some network drives have no locks. There nothing is taken for abandoned.
            alive.as_file().lock().ok();
            let alive = alive.persist(folder.with_extension(LOCK))?;
            let mut builder = fs::DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.create(&folder).map(|()| alive)
        };
        Ok(Self { _alive: create().with_context(|| format!("cannot create a folder in {}", root.display()))?, folder })
    }

    pub fn remove(&self) {
        remove(&self.folder);
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.remove();
    }
}

fn remove(folder: &Path) {
    fs::remove_dir_all(folder).ok();
    if !folder.exists() {
        fs::remove_file(folder.with_extension(LOCK)).ok();
    }
}

/// Removes the folders of processes that were killed.
fn clear_abandoned(root: &Path) {
    for path in fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_free = || File::options().write(true).open(&path).is_ok_and(|alive| alive.try_lock().is_ok());
        if path.extension().is_some_and(|extension| extension == LOCK) && is_free() {
            remove(&path.with_extension(""));
        }
    }
}
