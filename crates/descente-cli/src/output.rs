//! Writing results whole or not at all.

use crate::bundle;
use crate::ledger::Ledger;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::{NamedTempFile, TempDir};
use walkdir::WalkDir;

/// A finished file that only waits to be given the name `path`.
pub fn draft(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let write = || {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        // Created as any other file is, rather than readable by its owner alone.
        let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        draft.write_all(content).map(|()| draft)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    draft(path, content)?.persist(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// A name that is safe for a file, and that is not `taken` in any letter case.
pub fn unique_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let safe = wanted.chars().take(80).map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' });
    let mut stem: String = safe.collect();
    stem.truncate(stem.floor_char_boundary(200));
    let mut candidates = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    candidates.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// Files that reach their folder only once all of them are made, and never in place of somebody's work.
pub struct Staging {
    destination: PathBuf,
    folder: TempDir,
}

impl Staging {
    /// Fails at once if the destination cannot be written, before any notebook is run.
    pub fn new(destination: &Path) -> Result<Self> {
        let destination = std::path::absolute(destination)?;
        let existing = destination.ancestors().find(|folder| folder.exists()).unwrap_or(&destination);
        ensure!(existing.is_dir(), "{} is not a folder", existing.display());
        tempfile::tempfile_in(existing).with_context(|| format!("cannot write in {}", existing.display()))?;
        Ok(Self { destination, folder: tempfile::tempdir()? })
    }

    /// Where a file waits.
    pub fn path(&self, name: &Path) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        bundle::write(&self.path(name), content)
    }

    /// Copies every file beside its place, then gives them all their names. Returns how many.
    pub fn commit(self) -> Result<usize> {
        let (mut ledger, mut files) = (Ledger::of(&self.destination), Vec::new());
        for entry in WalkDir::new(self.folder.path()).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(self.folder.path())?.to_string_lossy().replace('\\', "/");
                ensure!(
                    ledger.is_free(&name, &fs::read(entry.path())?),
                    "{} is not this command's, or was edited since: move it or choose another --out. Nothing was written",
                    self.destination.join(name).display()
                );
                files.push((name, entry.into_path()));
            }
        }
        let draft = |(name, path): &(String, PathBuf)| {
            let content = fs::read(path)?;
            ledger.note(name, &content);
            Ok(draft(&self.destination.join(name), &content)?.into_temp_path())
        };
        let drafts = files.iter().map(draft).collect::<Result<Vec<_>>>()?;
        for (draft, (name, _)) in drafts.into_iter().zip(&files) {
            let path = self.destination.join(name);
            draft.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        ledger.save().map(|()| files.len())
    }
}
