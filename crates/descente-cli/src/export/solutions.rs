//! A master with every answer in it.

use crate::handout::{HIDE, regions};
use crate::kernel::source::{Source, deeply};
use crate::notebook::{Notebook, has_tag, records, source};
use crate::run::{Input, Runner};
use crate::script::Script;
use anyhow::Result;
use descente::checks::State;

pub fn run(runner: &Runner, input: &Input) -> Result<Notebook> {
    let mut notebook = runner.run(input, &regions::unmarked(&Notebook::read(&input.path)?))?;
    if deeply(|| fill_in(&mut notebook))? {
        notebook = runner.run(input, &notebook)?;
    }
    notebook.retain_cells(|_, cell| !has_tag(cell, HIDE));
    Ok(notebook)
}

/// Writes a check's own solution in place of each answer that was not right. Says whether there were any.
fn fill_in(notebook: &mut Notebook) -> Result<bool> {
    let (script, mut any) = (Script::read(notebook)?, false);
    for (rank, cell) in notebook.cells_mut().iter_mut().enumerate() {
        let (mut replies, mut edits) = (records(cell, "check"), Vec::new());
        for (at, call) in script.calls().filter(|(at, _)| script.0[*at].cell == rank) {
            let is_its_own = |reply: &serde_json::Value| {
                script
                    .check_name(&call.check, at)
                    .ok()
                    .zip(reply["id"].as_str())
                    .is_none_or(|(name, id)| name.eq_ignore_ascii_case(id))
            };
            let Some(reply) = replies.iter().position(is_its_own).map(|found| replies.remove(found)) else { continue };
            let solution = reply["solution"].as_str().filter(|_| reply["state"] != State::Right.name());
            edits.extend(solution.map(|solution| (script.answer_place(call, at), solution.to_owned())));
        }
        if !edits.is_empty() {
            cell["source"] = Source::new(&source(cell)).with(edits).into();
            any = true;
        }
    }
    Ok(any)
}
