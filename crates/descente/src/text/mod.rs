//! What the reader is told: the language, numbers in its convention, and errors.

pub(crate) mod error;
pub(crate) mod language;
pub(crate) mod notation;
pub(crate) mod reminder;
