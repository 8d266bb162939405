//! Running notebooks side by side, in memory: their files are only read.

use crate::jupyter::Jupyter;
use crate::notebook::Notebook;
use crate::{course, progress};
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use walkdir::WalkDir;

/// The arguments of every command that runs notebooks.
#[derive(clap::Args)]
pub struct Selection {
    /// Notebooks, or folders of them [default: the course]
    pub notebooks: Vec<PathBuf>,
    /// The time that one notebook may run
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: u32,
}

pub struct Input {
    pub path: PathBuf,
    /// Its path from the folder that holds all the inputs.
    pub name: PathBuf,
    /// Whether it was named itself, and not found in a folder.
    pub is_named: bool,
}

impl Selection {
    pub fn inputs(&self) -> Result<Vec<Input>> {
        notebooks(&self.notebooks)
    }
}

pub fn notebooks(named: &[PathBuf]) -> Result<Vec<Input>> {
    let is_notebook = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipynb"));
    let mut inputs = files(named)?;
    inputs.retain(|input| input.is_named || is_notebook(&input.path));
    ensure!(!inputs.is_empty(), "there is no notebook there");
    Ok(inputs)
}

/// The files that are named and the visible ones in the folders that are, or else those of the course.
pub fn files(named: &[PathBuf]) -> Result<Vec<Input>> {
    let roots = match named {
        [] => vec![course::find().context("there is no course here: name some notebooks, or run `descente init DIR`")?],
        named => named.to_vec(),
    };
    let (mut paths, mut seen, mut base) = (Vec::new(), HashSet::new(), None::<PathBuf>);
    for root in roots {
        let root = dunce::canonicalize(&root).with_context(|| format!("cannot find {}", root.display()))?;
        let visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(&root).sort_by_file_name().into_iter().filter_entry(visible) {
            let path = entry?.into_path();
            if path.is_file() && seen.insert(path.clone()) {
                paths.push((path == root, path));
            }
        }
        let folder = if root.is_dir() { &root } else { root.parent().unwrap_or(&root) };
        base = folder
            .ancestors()
            .find(|folder| base.as_ref().is_none_or(|base| base.starts_with(folder)))
            .map(Path::to_owned);
    }
    let base = base.context("the notebooks must be on one drive")?;
    paths
        .into_iter()
        .map(|(is_named, path)| Ok(Input { name: path.strip_prefix(&base)?.to_owned(), path, is_named }))
        .collect()
}

/// Runs notebooks with the same settings.
pub struct Runner<'a> {
    pub jupyter: &'a Jupyter,
    pub timeout: u32,
    /// Variables for the kernel.
    pub environment: Vec<(&'static str, String)>,
}

impl Runner<'_> {
    /// Runs the cells, and fails at the first that does.
    pub fn run(&self, input: &Input, notebook: &Notebook) -> Result<Notebook> {
        let executed = self.attempt(input.path.parent().unwrap_or(&input.path), notebook)?;
        match executed.failure() {
            Some((_, failure)) => bail!(failure),
            None => Ok(executed),
        }
    }

    /// Runs the cells in a folder up to the first that fails, and notes on it why it did.
    pub fn attempt(&self, folder: &Path, notebook: &Notebook) -> Result<Notebook> {
        let mut python = self.jupyter.module("descente_jupyter.run");
        python.arg(folder).arg(self.timeout.to_string());
        python.env_remove("DESCENTE_EXPORT").envs(self.environment.iter().cloned());
        Notebook::parse(&filter(python, notebook)?)
    }
}

/// Gives a notebook to a command, and returns what it prints. Its `warning:` lines go to standard error.
pub fn filter(mut command: Command, notebook: &Notebook) -> Result<Vec<u8>> {
    let mut input = tempfile::tempfile()?;
    input.write_all(notebook.0.to_string().as_bytes())?;
    input.rewind()?;
    let output = command.stdin(input).output().context("cannot start Jupyter")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{}",
        complaint.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("Jupyter was stopped")
    );
    complaint.lines().filter(|line| line.starts_with("warning: ")).for_each(|line| eprintln!("{}", printable(line)));
    Ok(output.stdout)
}

pub fn workers() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8))
}

/// Does `work` on every input, one per core, and returns the results in order. The first failure
/// keeps further inputs from starting, and is returned with its notebook's name.
pub fn side_by_side<T: Send>(inputs: &[Input], work: impl Fn(&Input) -> Result<T> + Sync) -> Result<Vec<T>> {
    let (next, failed, results) = (AtomicUsize::new(0), AtomicBool::new(false), Mutex::new(Vec::new()));
    let bar = progress::bar(inputs.len());
    let worker = || {
        while let index = next.fetch_add(1, Relaxed)
            && let Some(input) = inputs.get(index).filter(|_| !failed.load(Relaxed))
        {
            let name = printable(&input.name.to_string_lossy());
            bar.set_message(name.clone());
            let result = work(input).with_context(|| name.clone());
            failed.fetch_or(result.is_err(), Relaxed);
            bar.inc(1);
            bar.suspend(|| eprintln!("{} {name}", if result.is_ok() { "   ran" } else { "failed" }));
            results.lock().unwrap_or_else(std::sync::PoisonError::into_inner).push((index, result));
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..workers() {
            scope.spawn(worker);
        }
    });
    bar.finish_and_clear();
    let mut results = results.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Text from a student's file, without what a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
