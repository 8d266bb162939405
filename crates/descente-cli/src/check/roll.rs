//! Who has handed in what, from the names of files and folders.

use super::archive::{self, Entry};
use crate::kernel::mistakes::pattern;
use crate::notebook::Notebook;
use crate::run::Input;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

const MEGABYTE: u64 = 1_000_000;
/// For a notebook, and for a student's own zip within the class's.
const FILE_MEGABYTES: u64 = 100;
const ZIP_MEGABYTES: u64 = 2_000;
/// What the notebooks and zips in a zip may come to: in the class's, and in one within it.
const UNPACKED_MEGABYTES: [u64; 2] = [8_000, 200];

pub struct Student {
    pub name: String,
    pub identifier: String,
    /// At least one.
    pub files: Vec<File>,
}

pub struct File {
    /// Its path from the folder that holds all the submissions, through any zip.
    pub name: String,
    content: Content,
}

enum Content {
    OnDisk(PathBuf),
    Zipped(Entry),
    Unreadable(String),
}

pub fn call(inputs: &[Input]) -> Result<Vec<Student>> {
    let mut files = Vec::new();
    for input in inputs {
        let name = input.name.to_string_lossy().replace('\\', "/");
        File { name, content: Content::OnDisk(input.path.clone()) }.gather(0, input.is_named, &mut files);
    }
    let mut within = HashMap::<String, usize>::new();
    for folder in files.iter().filter(|(_, is_work)| *is_work).flat_map(|(file, _)| folders_of(&file.name)) {
        *within.entry(folder.to_owned()).or_default() += 1;
    }
    let class_zip = if let [only] = inputs { format!("{}/", only.name.display()) } else { String::new() };

    let (mut students, mut known, mut others) = (Vec::<Student>::new(), HashMap::new(), Vec::new());
    for (file, is_work) in files {
        match from_moodle(&file.name) {
            Some((name, identifier)) => {
                let rank = *known.entry(identifier.clone()).or_insert(students.len());
                if rank == students.len() {
                    students.push(Student { name, identifier, files: Vec::new() });
                }
                if is_work { students[rank].files.push(file) } else { others.push((rank, file.name)) }
            }
            None if is_work => {
                let path = folders_of(&file.name).find(|folder| within[*folder] == 1).unwrap_or(&file.name);
                let path = path.strip_prefix(&class_zip).unwrap_or(path);
                let name = pattern!(r"(?i)\.zip\b|\.ipynb[^/]*$").replace_all(path, "").into_owned();
                students.push(Student { identifier: name.clone(), name, files: vec![file] });
            }
            None => {}
        }
    }
    for (rank, name) in others {
        if students[rank].files.is_empty() {
            students[rank].files.push(File { name, content: Content::Unreadable("no notebook was handed in".into()) });
        }
    }
    ensure!(!students.is_empty(), "there is no notebook there");
    Ok(students)
}

/// From the outermost.
fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('/').map(|(end, _)| &name[..end])
}

/// The name and the number that Moodle puts on a student's folder or files. The outermost counts, since students choose
/// what comes after it.
fn from_moodle(path: &str) -> Option<(String, String)> {
    let (_, [name, number]) = pattern!(r"([^/]+?)_(\d+)_assignsubmission_").captures(path)?.extract();
    Some((name.to_owned(), number.to_owned()))
}

impl File {
    fn is_zip(&self) -> bool {
        self.name.to_lowercase().ends_with(".zip")
    }

    /// A browser or a mail program may have added an extension.
    fn is_notebook(&self) -> bool {
        pattern!(r"(?i)\.ipynb(\.(json|txt))?$").is_match(&self.name)
    }

    /// Adds this file, or those that it holds, each with whether it is to be marked.
    fn gather(self, depth: usize, is_named: bool, files: &mut Vec<(File, bool)>) {
        if self.name.split('/').any(|part| (part.starts_with('.') && !part.ends_with('.')) || part == "__MACOSX")
            && !is_named
        {
            return;
        }
        if !self.is_zip() {
            let is_work = is_named || self.is_notebook();
            return files.push((self, is_work));
        }
        match self.unzipped(depth) {
            Ok(inside) => {
                inside.into_iter().for_each(|file| file.gather(depth + 1, false, files));
                files.push((self, false));
            }
            Err(error) => files.push((Self { content: Content::Unreadable(format!("{error:#}")), ..self }, true)),
        }
    }

    fn unzipped(&self, depth: usize) -> Result<Vec<Self>> {
        let most = UNPACKED_MEGABYTES.get(depth).context("a zip in a zip in a zip is not opened")?;
        let entries = archive::entries(self.bytes(if depth == 0 { ZIP_MEGABYTES } else { FILE_MEGABYTES })?)?;
        let file = |entry: Entry| {
            (entry.size, Self { name: format!("{}/{}", self.name, entry.name), content: Content::Zipped(entry) })
        };
        let files: Vec<(u64, Self)> = entries.into_iter().map(file).collect();
        let read = files
            .iter()
            .filter(|(size, file)| *size <= FILE_MEGABYTES * MEGABYTE && (file.is_zip() || file.is_notebook()));
        ensure!(read.map(|(size, _)| size).sum::<u64>() <= most * MEGABYTE, "this zip unpacks to more than {most} MB");
        Ok(files.into_iter().map(|(_, file)| file).collect())
    }

    fn bytes(&self, megabytes: u64) -> Result<Vec<u8>> {
        let fits = |size: u64| {
            ensure!(size <= megabytes * MEGABYTE, "the file is over the limit of {megabytes} MB");
            Ok(())
        };
        match &self.content {
            Content::Unreadable(reason) => bail!("{reason}"),
            Content::Zipped(entry) => fits(entry.size).and_then(|()| entry.read()),
            Content::OnDisk(path) => {
                let about = fs::symlink_metadata(path).context("cannot read the file")?;
                // It could lead to the master, or to another student's notebook.
                ensure!(!about.is_symlink(), "a link is not followed");
                fits(about.len()).and_then(|()| fs::read(path).context("cannot read the file"))
            }
        }
    }

    pub fn read(&self) -> Result<Notebook> {
        Notebook::parse(&self.bytes(FILE_MEGABYTES)?)
    }
}
