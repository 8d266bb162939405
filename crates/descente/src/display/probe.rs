//! What the programs that `descente` makes of a notebook's statements call, and how they report. Not for cells.
//!
//! Each report is one line of standard error, since cells print to standard output.

use super::kernel::MARKER;
use crate::Result;
use crate::checks::{Answer, Check, Feedback, IntoAnswer, check, marking};
use serde_json::{Value, json};

/// The name of the question that is being answered, in the file beside the program.
pub const ASKED: &str = "asked";

const STACK: usize = 16 << 20;

type Outcome = std::result::Result<(), Box<dyn std::error::Error>>;

fn report(content: Value) {
    eprintln!("\n{MARKER}{content}");
}

/// Runs the statements, and reports a panic or an error.
pub fn run(statements: fn() -> Outcome) {
    std::panic::set_hook(Box::new(|panic| report(json!({ "panic": panic.payload_as_str().unwrap_or_default() }))));
    let work = move || report(json!({ "end": statements().err().map(|error| error.to_string()) }));
    // On the main thread, an overflow is only named where /proc can be read.
    std::thread::Builder::new().stack_size(STACK).spawn(work).expect("a thread can start").join().ok();
}

/// Reports one of a master's checks.
pub fn noted(id: &str, check: &Check) -> Check {
    report(match marking::save(check) {
        Ok(saved) => json!({ "id": id, "check": saved }),
        Err(fault) => json!({ "id": id, "fault": fault.to_string() }),
    });
    check.clone()
}

/// Stands in for the check that a student answers.
pub struct Probe;

impl Probe {
    /// Reports the answer and ends the program, which never learns what the right one is.
    pub fn answer<'a, Kind>(&self, answer: impl IntoAnswer<'a, Kind>) -> Result<Feedback> {
        observe(&answer.into_answer())
    }
}

fn observe(answer: &Answer) -> Result<Feedback> {
    report(json!({ "answer": marking::observe(&check(ASKED), answer)? }));
    std::process::exit(0)
}
