//! Where one slide ends and the next begins.

use crate::notebook::{Notebook, is_code, source};
use serde_json::Value;

/// Prose up to this many characters shares a slide with the cell that it introduces.
const INTRODUCTION: usize = 400;

/// The cells of each slide. A slide type set in JupyterLab has the last word.
pub fn deck(notebook: &Notebook) -> Vec<Vec<usize>> {
    let cells = notebook.cells();
    let mut deck: Vec<Vec<usize>> = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let introduces = |slide: &Vec<usize>| matches!(slide[..], [only] if is_short_prose(&cells[only]));
        let joins = match cell["metadata"]["slideshow"]["slide_type"].as_str() {
            Some("skip" | "notes") => continue,
            Some("slide" | "subslide") => false,
            Some("-" | "fragment") => true,
            _ if is_code(cell) => cell["outputs"][0].is_null() || deck.last().is_some_and(introduces),
            _ => is_remark(cells, index),
        };
        match deck.last_mut() {
            Some(slide) if joins => slide.push(index),
            _ => deck.push(vec![index]),
        }
    }
    deck
}

fn is_short_prose(cell: &Value) -> bool {
    !is_code(cell) && source(cell).chars().count() <= INTRODUCTION
}

/// Whether a cell is a few words on the result above it, which lead to no code of their own.
fn is_remark(cells: &[Value], index: usize) -> bool {
    is_short_prose(&cells[index])
        && !source(&cells[index]).starts_with('#')
        && cells[..index].last().is_some_and(is_code)
        && !cells.get(index + 1).is_some_and(is_code)
}
