//! `descente refresh`: stores today's outputs in the course's notebooks.

use crate::jupyter::Jupyter;
use crate::notebook::{Notebook, PREDICT, WITHHOLD, has_tag, is_code};
use crate::run::{Runner, Selection, side_by_side};
use crate::{course, ledger, output};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::path::Path;
use walkdir::WalkDir;

pub fn refresh(folder: &Path) -> Result<()> {
    // Only a checkout has this file, so a student's copy cannot be rewritten by mistake.
    ensure!(folder.join(course::SUMS).is_file(), "{} is not the notebooks folder of a checkout", folder.display());
    let selection = Selection { notebooks: vec![folder.to_owned()], timeout: 600 };
    let inputs = selection.inputs()?;
    let jupyter = Jupyter::prepare()?;
    let runner = Runner { jupyter: &jupyter, timeout: selection.timeout, environment: Vec::new() };
    let refreshed = side_by_side(&inputs, |input| {
        let original = Notebook::read(&input.path)?;
        let executed = runner.run(input, &original)?;
        Ok((with_outputs(original.clone(), &executed).serialised()?, original))
    })?;

    for (input, (_, original)) in inputs.iter().zip(&refreshed) {
        ensure!(
            Notebook::read(&input.path)?.0 == original.0,
            "{} was saved meanwhile: nothing was written",
            input.name.display()
        );
    }
    let mut sums = String::new();
    for (input, (content, _)) in inputs.iter().zip(&refreshed) {
        output::replace(&input.path, content)?;
        sums += &ledger::line(&input.name.to_string_lossy().replace('\\', "/"), &ledger::checksum(content));
    }
    for entry in WalkDir::new(folder.join("checks")).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_str().filter(|name| name.ends_with(".checks.toml")) {
            sums += &ledger::line(&format!("checks/{name}"), &ledger::checksum(&std::fs::read(entry.path())?));
        }
    }
    output::replace(&folder.join(course::SUMS), sums.as_bytes())
}

fn with_outputs(mut notebook: Notebook, executed: &Notebook) -> Notebook {
    for (cell, ran) in notebook.cells_mut().iter_mut().zip(executed.cells()).filter(|(cell, _)| is_code(cell)) {
        let (outputs, count) = if has_tag(cell, PREDICT) || has_tag(cell, WITHHOLD) {
            (json!([]), Value::Null)
        } else {
            (ran["outputs"].clone(), ran["execution_count"].clone())
        };
        (cell["outputs"], cell["execution_count"]) = (outputs, count);
    }
    notebook
}
