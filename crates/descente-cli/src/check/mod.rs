//! `descente check`: a class's notebooks, marked by a master's checks or by the course's.

mod archive;
mod bench;
mod exam;
mod marker;
mod pages;
mod report;
mod roll;

use crate::kernel::{language, source};
use crate::master::{self, Master};
use crate::notebook::Notebook;
use crate::output::{self, Staging};
use crate::program::Limits;
use crate::script::Script;
use crate::{progress, run};
use anyhow::{Context, Result, ensure};
use bench::Bench;
use exam::{Exam, Paper};
use marker::{Marker, Sheet};
use rayon::prelude::*;
use roll::Student;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

/// For parsing one notebook, which takes milliseconds unless its code nests without end.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub struct Options {
    /// Notebooks, folders of them, or zip files such as Moodle's [default: the course]
    submissions: Vec<PathBuf>,
    /// The notebook that sets the questions, or a folder of them [default: the published course]
    #[arg(long, value_name = "MASTER")]
    against: Option<PathBuf>,
    /// Write the marks to this file, one row per student
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a feedback page per student, and index.html for the class, to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The time that one answer in code may run
    #[arg(long, value_name = "SECONDS", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// The memory that one answer in code may take
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(128..))]
    memory: u32,
    /// Where students' code cannot be confined, run it all the same, with your rights
    #[arg(long)]
    allow_unconfined: bool,
}

/// A student's notebooks, each as its code or as the reason why it cannot be read.
pub struct Work {
    pub student: Student,
    pub scripts: Vec<Result<Script, String>>,
    language: &'static str,
}

/// Fails if any submission has a problem. A wrong answer is not one.
pub fn check(options: &Options) -> Result<ExitCode> {
    let is_csv = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    ensure!(options.csv.as_ref().is_none_or(is_csv), "the report's name must end in .csv");
    let workers = rayon::ThreadPoolBuilder::new().num_threads(run::workers()).stack_size(source::STACK).build()?;
    workers.install(|| mark_class(options))
}

fn mark_class(options: &Options) -> Result<ExitCode> {
    let (staging, published) = (options.out.as_deref().map(Staging::new).transpose()?, master::published_checks()?);
    let papers = options.against.as_deref().map(papers).transpose()?;
    let inputs = run::files(&options.submissions)?;
    let class: Vec<Work> =
        roll::call(&inputs)?.into_par_iter().map(|student| Work::read(student, papers.as_deref())).collect();
    let papers = papers.map_or_else(|| lessons_of(&class, published.path()), Ok)?;

    let secrets =
        inputs.iter().map(|input| input.path.clone()).chain(papers.iter().map(|paper| paper.master.folder.clone()));
    let limits = Limits { seconds: options.timeout, megabytes: options.memory };
    let bench = Bench::new(secrets.collect(), limits, options.allow_unconfined);
    let speakers = |language: &'static str| class.iter().enumerate().filter(move |(_, work)| work.language == language);
    // The class's page is in the commonest language, which comes last.
    let mut languages: Vec<&str> = ["en", "fr"].into_iter().filter(|language| speakers(language).count() > 0).collect();
    languages.sort_by_key(|language| speakers(language).count());

    let (bar, names) = (progress::bar(class.len()), pages::names(&class));
    let (mut sheets, mut exam) = (Vec::new(), Exam::default());
    for code in languages {
        language::choose_everywhere(code)?;
        exam = Exam::set(&papers, published.path())?;
        let marker = Marker::new(&exam, &bench);
        let mark = |(rank, work): (usize, &Work)| {
            let sheet = marker.sheet(work)?;
            staging
                .iter()
                .try_for_each(|staging| staging.write(&names[rank], pages::student(&exam, &work.student, &sheet)))?;
            bar.inc(1);
            Ok((rank, sheet))
        };
        let group: Vec<_> = speakers(code).collect();
        sheets.extend(group.into_par_iter().with_max_len(1).map(mark).collect::<Result<Vec<_>>>()?);
    }
    bar.finish_and_clear();
    sheets.sort_by_key(|(rank, _)| *rank);
    let rows: Vec<(&Student, Sheet)> = sheets.into_iter().map(|(rank, sheet)| (&class[rank].student, sheet)).collect();

    if let Some(path) = &options.csv {
        output::replace(path, &report::csv(&exam, &rows)?)?;
    }
    report::print(&exam, &rows);
    if let Some(staging) = staging {
        staging.write(Path::new("index.html"), pages::class(&exam, &rows, &names))?;
        staging.commit()?;
    }
    Ok(if rows.iter().all(|(_, sheet)| sheet.problems.is_empty()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn papers(against: &Path) -> Result<Vec<Paper>> {
    let read = |input: &run::Input| {
        Master::read(&input.path).and_then(Paper::of).with_context(|| input.name.display().to_string())
    };
    let papers = run::notebooks(&[against.to_owned()])?.iter().map(read).collect::<Result<Vec<_>>>()?;
    ensure!(papers.iter().any(|paper| !paper.master.ids().is_empty()), "{} has no check", against.display());
    Ok(papers)
}

/// The lessons that somebody in the class has a question of.
fn lessons_of(class: &[Work], folder: &Path) -> Result<Vec<Paper>> {
    let scripts = || class.iter().flat_map(|work| work.scripts.iter().flatten());
    let is_met = |lesson: &Master| {
        let ids = lesson.ids();
        scripts().flat_map(Script::mentions).any(|(_, name, _)| ids.iter().any(|id| exam::names(name, id)))
    };
    Ok(Master::lessons(folder)?.into_iter().filter(is_met).map(Paper::of_lesson).collect())
}

impl Work {
    /// The student's language settles how `2,303` is read, so the master's counts only if no notebook can be read.
    fn read(student: Student, papers: Option<&[Paper]>) -> Self {
        let mut language = None;
        let read = |file: &roll::File| {
            let notebook = file.read()?;
            language = language.or(Some(notebook.language()));
            read_in_time(notebook)
        };
        let scripts =
            student.files.iter().map(read).map(|script| script.map_err(|error| format!("{error:#}"))).collect();
        let language = language.or_else(|| Some(papers?.first()?.master.notebook.language()));
        Self { student, scripts, language: language.unwrap_or("fr") }
    }
}

/// The parser cannot be stopped, so it works on a thread that can be left behind.
fn read_in_time(notebook: Notebook) -> Result<Script> {
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::Builder::new().stack_size(source::STACK).spawn(move || sender.send(Script::read(&notebook)).ok())?;
    receiver
        .recv_timeout(PATIENCE)
        .ok()
        .with_context(|| format!("its code cannot be parsed in {} s", PATIENCE.as_secs()))?
}
