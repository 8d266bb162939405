//! What the `descente` command needs of a check, to hand it out and to mark answers to it. Not for cells.

pub use super::saved::{file, load, load_answer, save};

use super::{Answer, Check, Feedback, State};
use crate::Result;
use crate::files::Place;
use serde_json::Value;

/// What a check makes of an answer.
#[derive(Clone)]
pub struct Judgement {
    pub state: State,
    pub diagnosis: String,
    pub reading: Option<String>,
    /// Which of the check's usual mistakes it is.
    pub mistake: Option<usize>,
}

pub fn find(id: &str, place: &Place) -> Result<Check> {
    super::file::find(id, place)
}

pub fn judge(check: &Check, answer: &Answer) -> Result<Judgement> {
    let Feedback { state, message, reading, mistake, .. } = check.judge(answer)?;
    Ok(Judgement { state, diagnosis: message, reading, mistake })
}

/// The check as a handout holds it.
pub fn hand_out(check: &Check) -> Result<Value> {
    save(&check.handed_out()?)
}

pub fn worth(check: &Check) -> f64 {
    check.points
}

pub fn is_graded(check: &Check) -> bool {
    check.is_graded
}

/// What a student who makes one of its usual mistakes is told.
pub fn diagnosis(check: &Check, mistake: usize) -> Option<&str> {
    check.mistakes.get(mistake).map(|(_, diagnosis)| diagnosis.as_str())
}

/// An answer as data, which another process can judge.
pub(crate) fn observe(check: &Check, answer: &Answer) -> Result<Value> {
    Ok(super::saved::save_answer(&check.key()?.question, answer))
}
