//! A check's answer key: its question, and what its right answers and its usual mistakes mean.

use super::question::{Author, Meaning, Question, Shape, Wording};
use super::{Answer, Check};
use crate::Result;
use crate::text::error::{bail, error};

pub(super) struct Key {
    pub question: Question,
    pub accepted: Vec<Meaning>,
    /// In the order of the check's own.
    pub mistakes: Vec<Meaning>,
}

impl Key {
    pub fn new(question: Question) -> Self {
        Self { question, accepted: Vec::new(), mistakes: Vec::new() }
    }

    /// Adds a right answer, which must always have a value, and tells how its text was read.
    pub fn accept(&mut self, right: &Answer) -> Result<Option<Wording>> {
        let (meaning, reading) = self.question.understand(right, Author::Instructor)?;
        let is_defined = match &meaning {
            // A rule may overflow on extreme slopes, and is then compared up to that step.
            Meaning::Function(rows) if self.question.shape == Shape::Rule => {
                rows[0].iter().all(|step| step.is_finite())
            }
            _ => !meaning.numbers().is_empty() && !meaning.numbers().iter().any(|value| value.is_nan()),
        };
        if !is_defined {
            bail!(
                "La bonne réponse n'a pas toujours de valeur : revoyez-la, ou l'intervalle de ses variables.",
                "The right answer does not always have a value: look again at it, or at the range of its variables."
            );
        }
        self.accepted.push(meaning);
        Ok(reading)
    }

    pub fn foresee(&mut self, wrong: &Answer) -> Result<()> {
        self.mistakes.push(self.question.understand(wrong, Author::Instructor)?.0);
        Ok(())
    }
}

impl Check {
    /// The check as students get it. A graded one keeps only what it takes to read an answer.
    pub(crate) fn handed_out(&self) -> Result<Self> {
        let question = Some(self.key()?.question.clone());
        Ok(self.with(|check| {
            if check.is_graded {
                (check.question, check.solution) = (question, None);
                (check.accepted, check.mistakes, check.hints) = Default::default();
            }
        }))
    }

    /// Its key, worked out once, unless the check is faulty.
    pub(super) fn key(&self) -> Result<&Key> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let work_out = || {
            let asked = || Question::new(&self.accepted[0], self.shape, &self.variables, &self.inputs);
            let mut key = Key::new(self.question.clone().map_or_else(asked, Ok)?);
            self.accepted.iter().try_for_each(|right| key.accept(right).map(drop))?;
            self.mistakes.iter().try_for_each(|(wrong, _)| key.foresee(wrong))?;
            Ok(key)
        };
        self.key.get_or_init(work_out).as_ref().map_err(|fault| {
            error!("La vérification {:?} est mal écrite. {fault}", "Check {:?} is faulty. {fault}", self.id)
        })
    }
}
