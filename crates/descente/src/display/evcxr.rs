//! The output protocol of a stock evcxr kernel.

use super::{Page, kernel};
use std::io::Write;
use std::sync::{Mutex, PoisonError};

/// That kernel keeps only a cell's last output of each type. There each cell has its own copy of
/// this static, so each output repeats what the cell has shown so far.
static SHOWN: Mutex<[String; 3]> = Mutex::new([const { String::new() }; 3]);

pub(super) fn send(page: &Page) {
    if page.0.is_empty() {
        return;
    }
    let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut message = String::new();
    for ((mime_type, content), shown) in kernel::forms(&page.0).into_iter().zip(shown.iter_mut()) {
        // A line of the user's must not be taken for one of the protocol's markers.
        shown.extend([&content.replace("EVCXR_", "EVCXR\u{2060}_"), "\n"]);
        message.extend(["EVCXR_BEGIN_CONTENT ", mime_type, "\n", shown, "EVCXR_END_CONTENT\n"]);
    }
    // Nobody is left to tell if the kernel has closed its end.
    std::io::stdout().write_all(message.as_bytes()).ok();
}

/// Whether this process runs that kernel's cells.
pub(super) fn is_kernel() -> bool {
    std::env::var_os("EVCXR_IS_RUNTIME").is_some()
}
