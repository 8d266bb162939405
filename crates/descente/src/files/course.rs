//! Finding the course's files: in the copy or the handout that a notebook lies in, or else those that came with the crate.

use std::fs;
use std::path::{Path, PathBuf};

const CHECKS: &str = ".checks.toml";
/// How the name of a handout's file of questions ends.
pub const QUESTIONS: &str = ".questions.json";

/// Where a notebook looks for checks and for data.
pub struct Place {
    /// The notebook's own.
    pub folder: PathBuf,
    /// The course as it was published.
    pub published: PathBuf,
}

/// Where one of the course's data files is: `data_file("cars.csv")`.
///
/// That is in the `data` folder of your copy of the course or of your handout, unless the notebook is outside it or
/// only the published course has the file.
pub fn data_file(name: &str) -> PathBuf {
    let place = Place::here();
    let published = place.published.join("data").join(name);
    place.own_data().map(|data| data.join(name)).filter(|own| own.exists() || !published.exists()).unwrap_or(published)
}

impl Place {
    pub(crate) fn here() -> Self {
        let published = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../notebooks");
        Self { folder: std::env::current_dir().unwrap_or_default(), published }
    }

    /// The `data` folder of the handout or of the copy of the course that the notebook lies in.
    pub fn own_data(&self) -> Option<PathBuf> {
        let is_copy = |folder: &&Path| folder.join("index.md").is_file() && folder.join("data/README.md").is_file();
        let handout =
            Some(self.folder.as_path()).filter(|folder| folder.join("data").is_dir() && !self.handouts().is_empty());
        handout.or_else(|| self.folder.ancestors().find(is_copy)).map(|folder| folder.join("data"))
    }

    /// The files of questions that were handed out, which lie beside the notebook.
    pub(crate) fn handouts(&self) -> Vec<PathBuf> {
        ending_in(QUESTIONS, &self.folder)
    }

    /// The files of checks, folder by folder from the nearest: beside the notebook, in a `checks` folder
    /// there or above, and the published ones.
    pub(crate) fn check_files(&self) -> impl Iterator<Item = Vec<PathBuf>> {
        let further = self.folder.ancestors().chain([&*self.published]).map(|folder| folder.join("checks"));
        [self.folder.clone()].into_iter().chain(further).map(|folder| ending_in(CHECKS, &folder))
    }
}

fn ending_in(ending: &str, folder: &Path) -> Vec<PathBuf> {
    let is_wanted = |name: &str| name.to_lowercase().ends_with(ending) && !name.starts_with('.');
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> =
        entries.filter(|entry| is_wanted(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect();
    files.sort();
    files
}
