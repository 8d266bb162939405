//! Zip files, read in memory. Nothing is unpacked, so no name in one can lead to a write.

use anyhow::{Context, Result, ensure};
use std::io::{Cursor, Read};
use std::sync::Arc;
use zip::ZipArchive;

const MAX_ENTRIES: usize = 20_000;

#[derive(Clone)]
pub struct Entry {
    archive: ZipArchive<Cursor<Arc<[u8]>>>,
    index: usize,
    pub name: String,
    /// As the archive declares it. No more is ever read.
    pub size: u64,
}

/// The files of an archive.
pub fn entries(bytes: Vec<u8>) -> Result<Vec<Entry>> {
    let mut archive =
        ZipArchive::new(Cursor::new(Arc::from(bytes))).context("not a zip file, or one that was cut short")?;
    ensure!(archive.len() <= MAX_ENTRIES, "this zip has more than {MAX_ENTRIES} entries");
    let (mut entries, shared) = (Vec::new(), archive.clone());
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        // macOS writes UTF-8 without saying so.
        let name = str::from_utf8(file.name_raw())
            .map(str::to_owned)
            .or_else(|_| file.name().map(|name| name.into_owned()))?;
        if !file.is_dir() {
            entries.push(Entry { archive: shared.clone(), index, name: name.replace('\\', "/"), size: file.size() });
        }
    }
    entries.sort_by(|first, second| first.name.cmp(&second.name));
    Ok(entries)
}

impl Entry {
    pub fn read(&self) -> Result<Vec<u8>> {
        let (mut archive, mut bytes) = (self.archive.clone(), Vec::new());
        archive.by_index(self.index)?.take(self.size + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= self.size, "it is larger than the zip says");
        Ok(bytes)
    }
}
