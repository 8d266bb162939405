//! Running the students' copy of a master. It holds no answer, so no output can show one.

use super::{forms, wording};
use crate::handout::{Handout, data::Data};
use crate::kernel::language;
use crate::kernel::source::deeply;
use crate::master::{self, Master};
use crate::notebook::{Notebook, PREDICT, WITHHOLD, has_tag, is_code, records, source};
use crate::output::Staging;
use crate::run::{Input, Runner, printable};
use crate::script::Script;
use anyhow::{Context, Result, bail};
use descente::checks::marking;
use descente::files::QUESTIONS;
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The copy as a page shows it. Its checks and its hidden cells run where the master is, and are then left out.
pub fn page(runner: &Runner, input: &Input) -> Result<Notebook> {
    deeply(|| {
        let master = read_master(input)?;
        let handout = Handout::of(&master)?;
        let (mut copy, ran) = (handout.cells(), run(runner, &master.folder, &handout, &handout.unanswered())?);
        let is_answered = |rank: usize| master.script.calls().any(|(at, _)| master.script.0[at].cell == rank);
        // What is left out has run all the same, and may have printed.
        let unused = handout.unused.iter().map(|at| master.script.0[*at].cell);
        let silenced: BTreeSet<usize> = unused.chain(handout.private.iter().copied()).collect();
        take_outputs(&mut copy, &ran, |rank, cell| !silenced.contains(&rank) && !has_tag(cell, WITHHOLD));
        // A cell of the instructor's may still ask its check.
        for &rank in &silenced {
            let is_check = |output: &&Value| !records(&json!({ "outputs": [output] }), "check").is_empty();
            let outputs = ran.cells()[rank]["outputs"].as_array().into_iter().flatten();
            if is_answered(rank) {
                copy.cells_mut()[rank]["outputs"] = outputs.filter(is_check).cloned().collect();
            }
        }
        copy.retain_cells(|rank, cell| {
            let is_public = !handout.private.contains(&rank) || is_answered(rank);
            is_public && !is_emptied(&master, rank, cell) && records(&ran.cells()[rank], "solution").is_empty()
        });
        tell_of_unused(&handout, input);
        forms::drop_code(&mut copy)?;
        Ok(copy)
    })
}

/// A master's copy as a notebook, and the files that go beside it.
pub struct Folder {
    master: Master,
    copy: Notebook,
    data: Data,
    questions: Option<String>,
}

impl Folder {
    /// One at a time, since the checks' language is the whole process's.
    pub fn prepare(input: &Input) -> Result<Self> {
        deeply(|| {
            let master = read_master(input)?;
            let handout = Handout::of(&master)?;
            let mut copy = handout.cells();
            let data = Data::of(&handout, &mut copy)?;
            tell_of_unused(&handout, input);
            Ok(Self { questions: questions(&master, &copy, input)?, master, copy, data })
        })
    }

    /// Runs the copy with nothing but what students get, which shows that it is all they need.
    pub fn write(&self, runner: &Runner, input: &Input, staging: &Staging) -> Result<()> {
        let (trial, mut copy) = (tempfile::tempdir()?, self.copy.clone());
        self.write_files(trial.path())?;
        let ran = deeply(|| run(runner, trial.path(), &Handout::of(&self.master)?, &copy));
        let ran = ran.context(
            "the students' copy fails, which has neither the hidden cells nor the rest of those that write a check",
        )?;
        take_outputs(&mut copy, &ran, |_, cell| !has_tag(cell, WITHHOLD) && !has_tag(cell, PREDICT));
        copy.retain_cells(|rank, cell| !is_emptied(&self.master, rank, cell));
        staging.write(&input.name, copy.serialised()?)?;
        self.write_files(&staging.path(&input.name).parent().map(PathBuf::from).unwrap_or_default())
    }

    fn write_files(&self, folder: &Path) -> Result<()> {
        self.data.copy_to(folder)?;
        let file = folder.join(format!("{}{QUESTIONS}", self.master.name));
        self.questions.iter().try_for_each(|questions| crate::bundle::write(&file, questions))
    }
}

fn read_master(input: &Input) -> Result<Master> {
    let mut notebook = Notebook::read(&input.path)?;
    wording::cut_solutions(&mut notebook);
    Master::new(&input.path, notebook)
}

/// The file of the checks that the copy calls. The instructor is told whose answers it holds.
fn questions(master: &Master, copy: &Notebook, input: &Input) -> Result<Option<String>> {
    language::choose_everywhere(master.notebook.language())?;
    let (script, mut file, mut practice) = (Script::read(copy)?, Map::new(), Vec::new());
    for (id, saved) in master.checks(master::published_checks()?.path())? {
        let check = marking::load(&saved).with_context(|| format!("cannot read the check {id:?}"))?;
        let names = [master.qualified(&id), id.clone()].into_iter();
        for name in names.filter(|name| script.mentions().any(|(_, called, _)| called.eq_ignore_ascii_case(name))) {
            file.insert(name, marking::hand_out(&check)?);
        }
        practice.extend((!marking::is_graded(&check)).then_some(id));
    }
    tell_of_practice(&practice, input);
    Ok((!file.is_empty()).then(|| marking::file(file)))
}

/// Runs the cells, but for those that wait for a student's work.
fn run(runner: &Runner, folder: &Path, handout: &Handout, copy: &Notebook) -> Result<Notebook> {
    let mut failed = BTreeSet::new();
    loop {
        let mut ready = copy.clone();
        for rank in handout.waiting(&failed) {
            ready.cells_mut()[rank]["source"] = "".into();
        }
        let ran = runner.attempt(folder, &ready)?;
        match ran.failure() {
            None => return Ok(ran),
            Some((rank, _)) if handout.may_fail(rank) && failed.insert(rank) => {}
            Some((_, failure)) => bail!(failure),
        }
    }
}

fn take_outputs(copy: &mut Notebook, ran: &Notebook, is_shown: impl Fn(usize, &Value) -> bool) {
    for (rank, (cell, ran)) in copy.cells_mut().iter_mut().zip(ran.cells()).enumerate() {
        if is_code(cell) && is_shown(rank, cell) && !source(ran).is_empty() {
            (cell["outputs"], cell["execution_count"]) = (json!(ran["outputs"]), json!(ran["execution_count"]));
        }
    }
}

fn is_emptied(master: &Master, rank: usize, cell: &Value) -> bool {
    source(cell).trim().is_empty() && !source(&master.notebook.cells()[rank]).trim().is_empty()
}

pub fn tell_of_practice(ids: &[String], input: &Input) {
    if !ids.is_empty() {
        let (name, ids) = (input.name.display(), ids.join(" "));
        eprintln!(
            "{}",
            printable(&format!("{name}: these checks are not graded, so the handout has their answers: {ids}"))
        );
    }
}

fn tell_of_unused(handout: &Handout, input: &Input) {
    for statement in handout.unused.iter().map(|at| &handout.master.script.0[*at]) {
        let (name, cell, names) = (input.name.display(), statement.cell + 1, statement.names.defined.join(", "));
        if !names.is_empty() {
            eprintln!(
                "{}",
                printable(&format!(
                    "{name}: cell {cell}: `{names}` is left out, since only checks and answers use it: to give it, quote its name in the prose"
                ))
            );
        }
    }
}
