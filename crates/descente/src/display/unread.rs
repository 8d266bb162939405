//! A line that ends in `;` throws its result away, and a `let` keeps it unseen. A failure or a check's
//! feedback that nobody has read shows all the same.

use super::{Show, evcxr, kernel};
use crate::Error;
use crate::checks::Feedback;
use crate::objective::regression::Predictor;
use crate::text::reminder::Reminder;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// The reminders of the running cell, on the course's kernel.
static MADE: Mutex<Vec<Weak<Reminder>>> = Mutex::new(Vec::new());

fn is_in_notebook() -> bool {
    kernel::is_ours() || evcxr::is_kernel()
}

fn remind(report: impl Fn() + Send + Sync + 'static) -> Option<Arc<Reminder>> {
    let reminder = Arc::new(Reminder::new(report));
    if kernel::is_ours() {
        MADE.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::downgrade(&reminder));
    }
    Some(reminder)
}

/// The same error, which shows if it is not read. A program prints it.
pub(super) fn error(error: Error) -> Error {
    let (mut kept, shown) = (Error::new(error.to_string()), error);
    kept.reminder = remind(move || if is_in_notebook() { shown.show() } else { eprintln!("{shown}") });
    kept
}

/// The value of `outcome`. For a call that cannot return a `Result`: an error shows at once, and gives `fallback`.
pub(super) fn unwrap_or_show<T>(outcome: crate::Result<T>, fallback: impl FnOnce() -> T) -> T {
    outcome.map_err(|failure| drop(error(failure))).unwrap_or_else(|()| fallback())
}

/// The same model, whose warning shows if it is not read.
pub(super) fn model(model: Predictor) -> Predictor {
    Predictor { reminder: model.warning().and_then(|warning| remind(move || notice(&warning))), ..model }
}

/// Tells of something that was done on the way to a result.
pub(super) fn notice(sentence: &str) {
    if is_in_notebook() { sentence.show() } else { eprintln!("{sentence}") }
}

/// The same feedback, which a notebook shows if it is not read.
pub(super) fn feedback(mut feedback: Feedback) -> Feedback {
    if is_in_notebook() {
        let shown = feedback.clone();
        feedback.reminder = remind(move || shown.show());
    }
    feedback
}

/// Shows what the cell that ends has left unread in its variables.
pub(super) fn report() {
    let made = std::mem::take(&mut *MADE.lock().unwrap_or_else(PoisonError::into_inner));
    made.iter().filter_map(Weak::upgrade).for_each(|reminder| reminder.report_if_unread());
}
