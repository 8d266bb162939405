//! What the command has written in a folder, so that it can tell its own files from people's work.

use crate::output;
use anyhow::Result;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const FILE: &str = ".descente-files";

pub fn checksum(content: &[u8]) -> String {
    hex::encode(Sha256::digest(content))
}

/// One line of a list of checksums, as `sha256sum` writes it.
pub fn line(name: &str, checksum: &str) -> String {
    format!("{checksum}  {name}\n")
}

/// The checksum and the name on each line of such a list.
pub fn lines(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.lines().filter_map(|line| line.split_once("  "))
}

pub struct Ledger {
    folder: PathBuf,
    /// The checksum of each file as it was last written.
    written: BTreeMap<String, String>,
}

impl Ledger {
    pub fn of(folder: &Path) -> Self {
        let list = fs::read_to_string(folder.join(FILE)).unwrap_or_default();
        Self {
            folder: folder.to_owned(),
            written: lines(&list).map(|(sum, name)| (name.to_owned(), sum.to_owned())).collect(),
        }
    }

    /// The checksum of what has this name now, if anything does. That of a folder or of a broken link matches none.
    pub fn found(&self, name: &str) -> Option<String> {
        let path = self.folder.join(name);
        path.symlink_metadata().ok().map(|_| fs::read(path).map(|content| checksum(&content)).unwrap_or_default())
    }

    pub fn has(&self, name: &str, checksum: &str) -> bool {
        self.written.get(name).is_some_and(|written| written == checksum)
    }

    /// Whether writing `content` under this name would lose nothing.
    pub fn is_free(&self, name: &str, content: &[u8]) -> bool {
        self.found(name).is_none_or(|found| self.has(name, &found) || found == checksum(content))
    }

    pub fn note(&mut self, name: &str, content: &[u8]) {
        self.written.insert(name.to_owned(), checksum(content));
    }

    pub fn save(&self) -> Result<()> {
        let list: String = self.written.iter().map(|(name, sum)| line(name, sum)).collect();
        if fs::read_to_string(self.folder.join(FILE)).unwrap_or_default() == list {
            return Ok(());
        }
        output::replace(&self.folder.join(FILE), list.as_bytes())
    }
}
