//! What evcxr takes for the process that runs its cells.
//!
//! It runs nothing. It hands each compiled cell to the front, as if it were a question on standard
//! input, and repeats the answer to evcxr. So the variables outlive the engine.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::PathBuf;

const COMPLETE: &str = "EVCXR_EXECUTION_COMPLETE";
pub const PANICKED: &str = "EVCXR_PANIC_NOTIFICATION";
pub const FAILED: &str = "EVCXR_ERROR_OCCURRED";
pub const RETYPED: &str = "EVCXR_VARIABLE_CHANGED_TYPE:";

/// A cell as a shared library.
#[derive(Clone, Serialize, Deserialize)]
pub struct Compiled {
    pub library: PathBuf,
    pub function: String,
}

impl Compiled {
    pub fn from_prompt(prompt: &str) -> Option<Self> {
        let order = String::from_utf8(hex::decode(prompt).ok()?).ok()?;
        let (library, function) = order.strip_prefix("LOAD_AND_RUN ")?.rsplit_once(' ')?;
        Some(Self { library: library.into(), function: function.to_owned() })
    }
}

/// How a cell's run went.
#[derive(Clone, Serialize, Deserialize)]
pub enum Report {
    /// With the markers above that evcxr's code in the cell printed.
    Ran(Vec<String>),
    /// It is as if it had never begun.
    Undone,
}

pub fn serve() -> Result<()> {
    let (mut lines, mut evcxr) = (io::stdin().lines(), io::stdout());
    while let Some(order) = lines.next() {
        writeln!(evcxr, "EVCXR_INPUT_REQUEST:{}", hex::encode(order?))?;
        let answer = lines.next().context("the engine has ended")??;
        // Nobody answers while the engine warms up. After a panic it keeps no new variable.
        match serde_json::from_str(&answer).unwrap_or_else(|_| Report::Ran(vec![PANICKED.to_owned()])) {
            Report::Ran(markers) => {
                markers.iter().map(String::as_str).chain([COMPLETE]).try_for_each(|line| writeln!(evcxr, "{line}"))?
            }
            // A line that evcxr cannot read is the one failure after which it keeps all that it
            // knew, and nothing of this cell.
            Report::Undone => evcxr.write_all(b"\xff\n")?,
        }
    }
    Ok(())
}
