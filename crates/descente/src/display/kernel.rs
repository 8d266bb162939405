//! What the crate tells the course's kernel, and what that kernel calls in it. Not for cells.
//!
//! Each event is one line of standard output, so that all that a cell shows stays in order.

use super::{Item, Page, html, plain, unread};
use serde_json::{Value, json};
use std::io::{self, Write};

/// One JSON record per line, for the exporters. JupyterLab ignores it.
pub const RECORDS: &str = "application/vnd.descente.items";
/// What the line of an event starts with.
pub const MARKER: &str = "\u{1e}descente ";
/// Set by the course's kernel: to `restoring` while it runs cells again to get their variables back.
const VARIABLE: &str = "DESCENTE_KERNEL";

pub(super) fn is_ours() -> bool {
    std::env::var_os(VARIABLE).is_some()
}

pub(super) fn is_restoring() -> bool {
    std::env::var_os(VARIABLE).is_some_and(|state| state == "restoring")
}

/// Some items in each form that a notebook keeps, by MIME type.
pub(super) fn forms(items: &[Item]) -> [(&'static str, String); 3] {
    let records: Vec<String> = items.iter().map(|item| item.record().to_string()).collect();
    [("text/html", html::page(items)), (RECORDS, records.join("\n")), ("text/plain", plain(items))]
}

fn bundle(item: &Item) -> Value {
    forms(std::slice::from_ref(item)).into_iter().collect()
}

fn tell(event: &str, content: Value) {
    let line = format!("{MARKER}{}\n", json!({ event: content }));
    // Nobody is left to tell if the kernel has closed its end.
    io::stdout().write_all(line.as_bytes()).ok();
}

/// Gives each item an output of its own. The last is the cell's result if the page is its last value.
pub(super) fn send(page: &Page, is_result: bool) {
    for (rank, item) in (1..).zip(&page.0) {
        match item {
            Item::Error(_) => tell("error", item.plain().into()),
            _ => tell(if is_result && rank == page.0.len() { "result" } else { "show" }, bundle(item)),
        }
    }
}

/// Shows how some work is going, in place of what was shown of it before.
pub(super) fn show_progress(page: &Page) {
    page.0.iter().for_each(|item| tell("progress", bundle(item)));
}

/// `eprint!` in a cell.
pub fn complain(text: std::fmt::Arguments) {
    tell("stderr", text.to_string().into());
}

/// Has panics told as events, without a place in a file that the student never sees.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| tell("panic", panic.payload_as_str().unwrap_or_default().into())));
}

/// Sends what has been printed since the last line break.
pub fn flush() {
    io::stdout().flush().ok();
}

/// Sends what a cell that has run still has to say.
pub fn end_cell() {
    unread::report();
    flush();
}

/// Returns once nothing is reading standard input.
pub fn wait_for_readers() {
    drop(io::stdin().lock());
}
