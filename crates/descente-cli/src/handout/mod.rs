//! The students' copy of a master: what is taken out of its cells, and the files that go with it.

mod answers;
pub mod data;
mod edits;
mod marked;
pub mod regions;
mod secrets;
mod stubs;

use crate::kernel::source::{Source, words};
use crate::master::Master;
use crate::notebook::{Notebook, has_tag, is_code, source};
use anyhow::{Result, ensure};
use edits::Edits;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub use secrets::HIDE;

pub struct Handout<'a> {
    pub master: &'a Master,
    /// These take out answers and solutions.
    blanks: Edits,
    /// These take out what only the instructor's checks and hidden cells hold.
    secrets: Edits,
    /// The cells that are the instructor's, of which little or nothing is left.
    pub private: BTreeSet<usize>,
    /// The statements of other cells that are left out because only checks and answers use them.
    pub unused: BTreeSet<usize>,
    /// Those of them that no answer uses.
    for_checks: BTreeSet<usize>,
}

/// Each code cell by its rank.
type Sources = BTreeMap<usize, Source>;

impl<'a> Handout<'a> {
    pub fn of(master: &'a Master) -> Result<Self> {
        let code = master.notebook.cells().iter().enumerate().filter(|(_, cell)| is_code(cell));
        let sources: Sources = code.map(|(rank, cell)| (rank, Source::new(&source(cell)))).collect();
        for (cell, source) in &sources {
            // An answer or a check in a cell that cannot be parsed could reach students uncut.
            let is_deliberate = has_tag(&master.notebook.cells()[*cell], "raises-exception")
                && !words(&source.bare).any(|word| ["answer", "solution", "Check"].contains(&word));
            ensure!(source.is_well_formed() || is_deliberate, "cell {} is not valid Rust: run it to see why", cell + 1);
        }
        let regions = regions::all(&master.notebook)?;
        let answers::Blanks { edits: blanks, stubs, erased } = answers::blank(master, &sources, &regions)?;
        let unanswered = blanks.applied_to(&master.notebook);
        let prose: String =
            unanswered.cells().iter().filter(|cell| !is_code(cell) && !has_tag(cell, HIDE)).map(source).collect();
        let private = secrets::private_cells(master);
        let [unused, for_checks] =
            [erased, BTreeSet::new()].map(|erased| secrets::unused(master, &private, &erased, &prose));
        let secrets = secrets::remove(master, &sources, &private, &unused, &stubs);
        Ok(Self { master, blanks, secrets, private, unused, for_checks })
    }

    /// The master with no answer and no solution, whose checks and hidden cells still run.
    pub fn unanswered(&self) -> Notebook {
        self.blanks.applied_to(&self.master.notebook)
    }

    /// The cells as students get them, each at its rank in the master, with no output. Some are left empty.
    pub fn cells(&self) -> Notebook {
        let mut notebook = self.blanks.and(&self.secrets).applied_to(&self.master.notebook);
        for cell in notebook.cells_mut() {
            let text = source(cell);
            if let Some(pictures) = cell.get_mut("attachments").and_then(|pictures| pictures.as_object_mut()) {
                pictures
                    .retain(|name, _| [name.clone(), name.replace(' ', "%20")].iter().any(|name| text.contains(name)));
            }
            if is_code(cell) {
                (cell["outputs"], cell["execution_count"]) = (json!([]), json!(null));
            }
        }
        // Widgets and extensions keep what cells showed there.
        if let Some(about) = notebook.0["metadata"].as_object_mut() {
            about.retain(|key, _| ["kernelspec", "language_info", "title", "authors"].contains(&key.as_str()));
        }
        notebook
    }

    /// Whether a cell holds a blank or an answer, and so may fail until a student has done their work.
    pub fn may_fail(&self, cell: usize) -> bool {
        let script = &self.master.script;
        self.blanks.touch_cell(cell)
            || script.calls().any(|(at, _)| script.0[at].cell == cell && !self.blanks.is_empty())
    }

    /// The cells that cannot run before a student has done their work, given some that were seen to fail.
    pub fn waiting(&self, failed: &BTreeSet<usize>) -> BTreeSet<usize> {
        let (script, mut cells) = (&self.master.script, failed.clone());
        let is_blanked = |at: usize| self.blanks.touch(script.0[at].cell, &script.0[at].place);
        for (at, statement) in script.0.iter().enumerate() {
            // An answer runs on its blanks, to say what is expected.
            let lacks = |needed: usize| {
                cells.contains(&script.0[needed].cell) || (is_blanked(needed) && statement.calls.is_empty())
            };
            if !is_blanked(at) && script.needs(at).any(lacks) {
                cells.insert(statement.cell);
            }
        }
        cells
    }
}

#[cfg(test)]
mod tests;
