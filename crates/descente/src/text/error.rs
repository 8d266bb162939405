//! The crate's one error type: a sentence for the student.

use super::reminder::Reminder;
use std::fmt;
use std::sync::Arc;

/// What went wrong and what to do about it, in the notebook's language.
#[derive(Clone)]
pub struct Error {
    sentence: String,
    pub(crate) reminder: Option<Arc<Reminder>>,
}

/// A value, or the sentence that says why there is none.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(sentence: String) -> Self {
        Self { sentence, reminder: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(reminder) = &self.reminder {
            reminder.mark_as_read();
        }
        f.write_str(&self.sentence)
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.sentence == other.sentence
    }
}

impl Eq for Error {}

// Cells and `main` print errors with `{:?}`, which must read as the same sentence.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`] from a French sentence and its English twin.
macro_rules! error {
    ($($phrases:tt)*) => { $crate::Error::new($crate::text::language::tr!($($phrases)*)) };
}

/// Returns early with an [`error!`].
macro_rules! bail {
    ($($phrases:tt)*) => { return Err($crate::text::error::error!($($phrases)*)) };
}

pub(crate) use {bail, error};
