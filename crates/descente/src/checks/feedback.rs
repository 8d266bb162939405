//! What a check answers.

use super::Form;
use crate::text::language::tr;
use crate::text::reminder::Reminder;
use std::fmt;
use std::sync::Arc;

/// Where a student stands on a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The answer still holds a `…` or a [`TODO`](super::TODO).
    NotAttempted,
    /// The calculation is right.
    Right,
    /// It is not, and the feedback says what may have gone wrong.
    Wrong,
    /// The answer is malformed, ambiguous or not of the expected shape, so it was not judged.
    Unreadable,
    /// It can be read, and will be judged once it is handed in.
    Awaiting,
}

impl State {
    /// Its name in records and reports.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::NotAttempted => "not attempted",
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unreadable => "unreadable",
            Self::Awaiting => "awaiting",
        }
    }
}

/// A check's reply to an answer. It shows with the hints folded under it.
#[derive(Clone, Debug)]
pub struct Feedback {
    pub(crate) id: String,
    pub(super) state: State,
    pub(crate) message: String,
    /// Which of the check's usual mistakes this is.
    pub(super) mistake: Option<usize>,
    /// How the answer was read.
    pub(crate) reading: Option<String>,
    pub(crate) hints: Vec<String>,
    pub(crate) solution: Option<Solution>,
    pub(super) proof: bool,
    pub(super) points: f64,
    pub(super) is_from_file: bool,
    /// Whether the answer comes from a field of a page.
    pub(crate) is_typed: bool,
    /// That field, for the page that is being written.
    pub(crate) form: Option<Form>,
    pub(crate) reminder: Option<Arc<Reminder>>,
}

/// A worked solution. It shows folded.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) id: String,
    pub(crate) code: String,
    /// What to type in a field, if that is not the code without its quotes.
    pub(super) typed: Option<String>,
    pub(super) explanation: String,
}

impl Feedback {
    /// Not attempted, right, wrong, unreadable, or awaiting its mark: `question.answer(2)?.state()`.
    pub fn state(&self) -> State {
        if let Some(reminder) = &self.reminder {
            reminder.mark_as_read();
        }
        self.state
    }

    /// The check's points if the answer is right, and otherwise 0: `question.answer(2)?.points()`.
    pub fn points(&self) -> f64 {
        if self.state() == State::Right { self.points } else { 0.0 }
    }

    pub(crate) fn reading_label() -> String {
        tr!("Lu ainsi :", "Read as:")
    }

    pub(crate) fn heading(&self) -> String {
        let id = &self.id;
        match self.state() {
            State::NotAttempted => tr!("○ {id} : à faire.", "○ {id}: not attempted."),
            State::Right if self.proof => tr!("✓ {id} : le calcul est juste.", "✓ {id}: the calculation is right."),
            State::Right => tr!("✓ {id} : c'est juste.", "✓ {id}: that is right."),
            State::Wrong => tr!("✗ {id} : pas encore.", "✗ {id}: not yet."),
            State::Unreadable => tr!("? {id} : réponse à reformuler.", "? {id}: please rewrite your answer."),
            State::Awaiting => tr!("✎ {id} : réponse lue.", "✎ {id}: answer read."),
        }
    }

    pub(crate) fn pointer_to_solution(&self) -> Option<String> {
        let call =
            if self.is_from_file { format!("check({:?}).solution()", self.id) } else { ".solution()".to_owned() };
        self.solution.as_ref().map(|_| {
            tr!(
                "Pour lire la solution rédigée, lancez {call} dans une cellule.",
                "To read the worked solution, run {call} in a cell."
            )
        })
    }

    pub(crate) fn is_proof(&self) -> bool {
        self.proof
    }
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.heading(), self.message).trim_end())?;
        self.reading.iter().try_for_each(|reading| write!(f, " {} {reading}", Self::reading_label()))
    }
}

impl Solution {
    pub(crate) fn heading(&self) -> String {
        tr!("Solution de {}", "Solution to {}", self.id)
    }

    /// The same, for a field of a page.
    pub(crate) fn as_typed(&self) -> Self {
        Self { code: self.typed.clone().unwrap_or_else(|| self.code.trim_matches('"').to_owned()), ..self.clone() }
    }

    pub(crate) fn paragraphs(&self) -> std::str::Lines<'_> {
        self.explanation.lines()
    }
}
