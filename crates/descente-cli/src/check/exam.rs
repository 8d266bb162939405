//! The questions that a class is marked on, and what their answers may rely on.

use crate::handout::{Handout, data::Data};
use crate::master::Master;
use crate::script::Script;
use anyhow::{Context, Result, ensure};
use descente::checks::{Check, marking};
use serde_json::Value;
use std::path::Path;

/// A master, with what its students were given.
pub struct Paper {
    pub master: Master,
    /// The handout's code, which stands in for the cells that a student has deleted.
    pub given: Script,
    pub data: Data,
}

impl Paper {
    pub fn of(master: Master) -> Result<Self> {
        let handout = Handout::of(&master)?;
        let mut copy = handout.cells();
        let data = Data::of(&handout, &mut copy)?;
        Ok(Self { given: Script::read(&copy)?, data, master })
    }

    /// A published lesson is its own handout.
    pub fn of_lesson(master: Master) -> Self {
        Self { given: master.script.clone(), data: Data::default(), master }
    }
}

pub struct Question<'a> {
    pub id: String,
    pub paper: &'a Paper,
    saved: Value,
    /// What it adds to the mark.
    pub worth: f64,
}

#[derive(Default)]
pub struct Exam<'a> {
    pub title: String,
    pub questions: Vec<Question<'a>>,
}

impl<'a> Exam<'a> {
    /// The questions in the language that was chosen last. Where some are graded, the others are worth nothing.
    pub fn set(papers: &'a [Paper], published: &Path) -> Result<Self> {
        let mut questions: Vec<Question> = Vec::new();
        for paper in papers {
            for (id, saved) in paper.master.checks(published).with_context(|| paper.master.name.clone())? {
                match questions.iter().find(|known| known.id.eq_ignore_ascii_case(&id)) {
                    Some(known) => ensure!(
                        known.saved == saved,
                        "{} and {} each have their own check {id:?}: mark against one at a time",
                        known.paper.master.name,
                        paper.master.name
                    ),
                    None => questions.push(Question { id, paper, saved, worth: 0.0 }),
                }
            }
        }
        let checks = questions.iter().map(Question::check).collect::<Result<Vec<_>>>()?;
        let has_graded = checks.iter().any(marking::is_graded);
        for (question, check) in questions.iter_mut().zip(&checks) {
            question.worth = if has_graded && !marking::is_graded(check) { 0.0 } else { marking::worth(check) };
        }
        let title = match papers {
            [only] if only.master.notebook.language() == crate::kernel::language::code() => {
                only.master.notebook.title()
            }
            _ => None,
        };
        Ok(Self { title: title.unwrap_or("Descente".to_owned()), questions })
    }

    pub fn total(&self) -> f64 {
        self.questions.iter().map(|question| question.worth).sum()
    }
}

impl Question<'_> {
    pub fn check(&self) -> Result<Check> {
        marking::load(&self.saved).with_context(|| format!("cannot read the check {:?}", self.id))
    }

    /// Whether an answer is to this question, given the name of its check or else the variable that holds it.
    pub fn is_answered_by(&self, check: Result<&str, &str>) -> bool {
        let given = &self.paper.given;
        // The cell that gives the variable its check may have been deleted.
        let variable = check.err().map(|name| crate::script::Root::Variable(name.to_owned()));
        let name = check.ok().or_else(|| given.check_name(variable.as_ref()?, given.0.len()).ok());
        name.is_some_and(|name| names(name, &self.id))
    }
}

/// Whether a notebook means this check. A handout may put its own name before the id.
pub fn names(name: &str, id: &str) -> bool {
    name.eq_ignore_ascii_case(id) || name.split_once('/').is_some_and(|(_, own)| own.eq_ignore_ascii_case(id))
}
