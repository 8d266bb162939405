//! Running a student's answer, with the master's data and the question without its answers.

use super::exam::Question;
use crate::kernel::language::tr;
use crate::program::{Confinement, Failure, Limits, Setting, Workshop};
use anyhow::{Result, anyhow};
use descente::checks::{Answer, marking};
use descente::display::probe::ASKED;
use descente::files::QUESTIONS;
use std::path::PathBuf;
use std::sync::OnceLock;

/// Where answers in code run. It is set up for the first of them.
pub struct Bench {
    secrets: Vec<PathBuf>,
    limits: Limits,
    may_go_unconfined: bool,
    tools: OnceLock<Result<(Workshop, Option<Confinement>), String>>,
}

pub enum Outcome {
    Answer(Answer<'static>),
    Failed(Failure),
    /// For this reason, which is none of the student's doing.
    NotRun(String),
}

impl Bench {
    pub fn new(secrets: Vec<PathBuf>, limits: Limits, may_go_unconfined: bool) -> Self {
        Self { secrets, limits, may_go_unconfined, tools: OnceLock::new() }
    }

    fn set_up(&self) -> Result<(Workshop, Option<Confinement>)> {
        let workshop = Workshop::prepare()?;
        // A compiler that cannot work there would otherwise make every answer wrong.
        let tried = |confinement: Option<Confinement>| {
            let folder = tempfile::tempdir()?;
            let setting = Setting { folder: folder.path(), limits: self.limits, confinement: confinement.as_ref() };
            let outcome = workshop.run("Data::cars()?;", &setting)?;
            outcome.map_err(|failure| anyhow!("a trial program fails ({})", failure.sentence())).map(|_| confinement)
        };
        let confinement = match Confinement::new(workshop.tools(), &self.secrets).map(Some).and_then(tried) {
            Err(_) if self.may_go_unconfined => tried(None)?,
            outcome => outcome.map_err(|reason| {
                anyhow!("students' code cannot be confined here: {reason}. --allow-unconfined runs it with your rights")
            })?,
        };
        Ok((workshop, confinement))
    }

    pub fn run(&self, question: &Question, code: &str) -> Result<Outcome> {
        let (workshop, confinement) =
            match self.tools.get_or_init(|| self.set_up().map_err(|error| format!("{error:#}"))) {
                Ok(tools) => tools,
                Err(reason) => return Ok(Outcome::NotRun(reason.clone())),
            };
        let scratch = tempfile::tempdir()?;
        question.paper.data.copy_to(scratch.path())?;
        let asked = [(ASKED.to_owned(), marking::hand_out(&question.check()?.graded())?)];
        std::fs::write(scratch.path().join(format!("{ASKED}{QUESTIONS}")), marking::file(asked.into_iter().collect()))?;

        let setting = Setting { folder: scratch.path(), limits: self.limits, confinement: confinement.as_ref() };
        let answer = workshop.run(code, &setting)?.and_then(|reports| {
            let silence =
                || tr!("Ce code s’arrête sans avoir donné sa réponse.", "This code ends without giving its answer.");
            reports
                .last()
                .and_then(|report| marking::load_answer(&report["answer"]))
                .ok_or_else(|| Failure::Mistake(silence()))
        });
        Ok(answer.map_or_else(Outcome::Failed, Outcome::Answer))
    }
}
