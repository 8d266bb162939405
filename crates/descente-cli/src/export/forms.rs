//! The checks of a page, whose fields take the place of the code that answers them.

use crate::kernel::source::Source;
use crate::notebook::{Notebook, records, source};
use crate::script::{Script, Value as Answer};
use anyhow::Result;
use serde_json::Value;

fn has_field(check: &Value) -> bool {
    check["form"]["has_field"] == true
}

/// The id of each check that has a field, once, in the notebook's order.
pub fn ids(notebook: &Notebook, is_wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    let mut ids: Vec<String> = Vec::new();
    for record in notebook
        .cells()
        .iter()
        .flat_map(|cell| records(cell, "check"))
        .filter(|record| has_field(record) && is_wanted(&record["form"]))
    {
        let id = record["id"].as_str().unwrap_or_default().to_owned();
        ids.extend((!ids.contains(&id)).then_some(id));
    }
    ids
}

/// Takes out each statement that answers, with the `let` that holds its answer. A cell keeps its code if some of
/// its checks have no field.
pub fn drop_code(notebook: &mut Notebook) -> Result<()> {
    let script = Script::read(notebook)?;
    for (rank, cell) in notebook.cells_mut().iter_mut().enumerate() {
        let checks = records(cell, "check");
        if checks.is_empty() || !checks.iter().all(has_field) {
            continue;
        }
        let mut answering = std::collections::BTreeSet::new();
        for (at, call) in script.calls().filter(|(at, _)| script.0[*at].cell == rank) {
            let named = if let Answer::Variable(name) = &call.value { script.definition(name, at) } else { None };
            answering.extend([at].into_iter().chain(named.filter(|defined| script.0[*defined].cell == rank)));
        }
        let edits = answering.into_iter().map(|at| (script.0[at].place.clone(), String::new()));
        cell["source"] = Source::new(&source(cell)).with(edits).trim().into();
        cell["metadata"]["descente"]["asks"] = true.into();
    }
    Ok(())
}
