//! Saying what would otherwise go unsaid, as when a line ends in `;`.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Goes with a value, and reports it when its last copy is dropped, unless somebody has read it.
pub(crate) struct Reminder {
    is_read: AtomicBool,
    report: Box<dyn Fn() + Send + Sync>,
}

impl Reminder {
    pub fn new(report: impl Fn() + Send + Sync + 'static) -> Self {
        Self { is_read: AtomicBool::new(false), report: Box::new(report) }
    }

    pub fn mark_as_read(&self) {
        self.is_read.store(true, Relaxed);
    }

    pub fn report_if_unread(&self) {
        if !self.is_read.swap(true, Relaxed) {
            (self.report)();
        }
    }
}

impl Drop for Reminder {
    fn drop(&mut self) {
        self.report_if_unread();
    }
}

impl fmt::Debug for Reminder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Reminder")
    }
}
