//! The files that a master names, which its students need too.

use super::Handout;
use crate::bundle;
use crate::kernel::mistakes::pattern;
use crate::kernel::source::Source;
use crate::markdown::{References, parse_local_path};
use crate::notebook::{Notebook, is_code, source};
use anyhow::{Context, Result, ensure};
use descente::files::{Place, QUESTIONS};
use ra_ap_syntax::ast::{self, AstToken};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// What holds answers is never data.
const NEVER: [&str; 3] = [".ipynb", ".checks.toml", QUESTIONS];

/// Each file by its path from the students' notebook, with where it is now.
#[derive(Default)]
pub struct Data(pub BTreeMap<PathBuf, PathBuf>);

impl Data {
    /// Finds the files, and has `copy` name in its `data` folder those that lie outside the master's.
    pub fn of(handout: &Handout, copy: &mut Notebook) -> Result<Self> {
        let (mut data, folder) = (Self::default(), &handout.master.folder);
        let in_code = in_code(handout).into_iter().flat_map(|name| matching(folder, name));
        let names: BTreeMap<String, String> =
            in_code.map(|name| (name.clone(), name)).chain(find_files_in_prose(copy)).collect();
        for (spelling, name) in names.iter().filter(|(_, name)| folder.join(name).is_file()) {
            let path = Path::new(name);
            if is_within(path) {
                data.add(path.components().filter(|part| *part != Component::CurDir).collect(), folder.join(path))?;
            } else {
                let new = format!("data/{}", path.file_name().unwrap_or_default().display());
                let new_spelling = format!("data/{}", Path::new(spelling).file_name().unwrap_or_default().display());
                for cell in copy.cells_mut().iter_mut().filter(|cell| source(cell).contains(spelling)) {
                    cell["source"] = source(cell).replace(spelling, &new_spelling).into();
                }
                data.add(new.into(), folder.join(path))?;
            }
        }
        // What `data_file` finds in the instructor's copy of the course, and would not find in a student's.
        if let Some(own) = (Place { folder: folder.clone(), published: PathBuf::new() }).own_data() {
            let published = BTreeMap::from_iter(bundle::under("notebooks/data/"));
            let asked = names.values().map(String::as_str).filter(|name| is_within(Path::new(name)));
            for name in asked.chain(published.keys().copied().filter(|name| !name.ends_with(".md"))) {
                if fs::read(own.join(name)).is_ok_and(|content| published.get(name) != Some(&&content[..])) {
                    data.add(Path::new("data").join(name), own.join(name))?;
                }
            }
        }
        Ok(data)
    }

    fn add(&mut self, name: PathBuf, path: PathBuf) -> Result<()> {
        if !NEVER.iter().any(|ending| name.to_string_lossy().to_lowercase().ends_with(ending)) {
            let path = dunce::canonicalize(path)?;
            let known = self.0.entry(name.clone()).or_insert(path.clone());
            ensure!(
                *known == path,
                "{} and {} would both be {}: rename one",
                known.display(),
                path.display(),
                name.display()
            );
        }
        Ok(())
    }

    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        self.0.iter().try_for_each(|(name, path)| {
            bundle::write(
                &folder.join(name),
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
            )
        })
    }
}

fn is_within(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// The texts in the code that students run or have to write, but for the names of what that code saves.
fn in_code(handout: &Handout) -> Vec<String> {
    let (mut read, mut saved) = (Vec::new(), Vec::new());
    for (at, statement) in handout.master.script.0.iter().enumerate() {
        let is_public = !handout.private.contains(&statement.cell) && !handout.for_checks.contains(&at);
        let source = Source::new(&statement.text);
        for text in source.tokens().filter_map(ast::String::cast) {
            let before = &source.bare[..source.place(text.syntax().clone()).start];
            let value = text.value().ok().map(|value| value.into_owned());
            if pattern!(r"\b(save\w*|write|create)\s*\(\s*&?$").is_match(before) {
                saved.extend(value);
            } else if is_public {
                read.extend(value);
            }
        }
    }
    read.retain(|name| !saved.contains(name));
    read
}

/// A name itself or, for one like `runs/day-{n}.csv`, those of the files that fit it.
fn matching(folder: &Path, name: String) -> Vec<String> {
    let Some(found) = pattern!(r"^((?:[^{}]*/)?)([^{}/]*)\{[^/]*\}([^{}/]*\.\w+)$").captures(&name) else {
        return vec![name];
    };
    let (_, [inside, start, end]) = found.extract();
    let entries = fs::read_dir(folder.join(inside)).into_iter().flatten().flatten();
    // Any file at all would fit `{name}.csv`, the class's marks included.
    let is_telling = !name.starts_with('{') && is_within(Path::new(inside));
    let fits = |file: &String| is_telling && file.starts_with(start) && file.ends_with(end);
    entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(fits)
        .map(|file| format!("{inside}{file}"))
        .collect()
}

/// The files that the prose embeds, and those within the master's directory that it links to or quotes. Each comes as
/// it is written, then as a path.
fn find_files_in_prose(notebook: &Notebook) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for cell in notebook.cells().iter().filter(|cell| !is_code(cell)) {
        let References { links, embedded_urls, code_spans, .. } = References::parse(&source(cell));
        let decode_url = |url: String| parse_local_path(&url).map(|path| (url, path));
        let linked = links.into_iter().filter_map(|link| decode_url(link.url));
        let quoted = code_spans.iter().map(|code| code.trim_matches('"')).map(|path| (path.into(), path.into()));
        files.extend(linked.chain(quoted).filter(|(_, path)| is_within(Path::new(path))));
        files.extend(embedded_urls.into_iter().filter_map(decode_url));
    }
    files
}
