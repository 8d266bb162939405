//! The parts of a master that are marked as a solution: between two marker lines, or a whole cell by its tag.

use crate::kernel::mistakes::pattern;
use crate::kernel::source::Place;
use crate::notebook::{Notebook, has_tag, source};
use anyhow::{Result, bail};
use regex::Regex;
use std::collections::BTreeMap;

/// The tag of a cell that is all solution.
pub const SOLUTION: &str = "solution";

/// By cell, each from its first marker to the end of its second.
pub type Regions = BTreeMap<usize, Vec<Place>>;

/// A comment of Rust or of Markdown, or a line as nbgrader writes it. Group 1 is the marker, and 2 tells an opening.
fn marker() -> &'static Regex {
    pattern!(
        r"(?im)((?://|/\*|<!--|^[ \t]*[#=]+)[ \t/#=*-]*(?:(begin|start|d[ée]but)|end|fin)[ _-]+(?:of |de )?(?:the |la )?solution\b(?:[^\n]*?(?:\*/|-->)|[^\n]*))"
    )
}

pub fn all(notebook: &Notebook) -> Result<Regions> {
    let mut regions = Regions::new();
    for (rank, cell) in notebook.cells().iter().enumerate() {
        let (text, mut found, mut open) = (source(cell), Vec::new(), None);
        for marker in marker().captures_iter(&text) {
            match (open.take(), marker.get(2), marker.get_match()) {
                (None, Some(_), opening) => open = Some(opening.start()),
                (Some(start), None, closing) => found.push(start..closing.end()),
                (.., stray) => bail!(
                    "cell {}: `{}` is out of turn: BEGIN and END SOLUTION go in pairs",
                    rank + 1,
                    stray.as_str().trim()
                ),
            }
        }
        if open.is_some() {
            bail!("cell {}: its BEGIN SOLUTION has no END SOLUTION in the same cell", rank + 1);
        }
        if has_tag(cell, SOLUTION) {
            found = Vec::from_iter(Some(0..text.len()));
        }
        regions.extend((!found.is_empty()).then_some((rank, found)));
    }
    Ok(regions)
}

/// The notebook with its solutions, and without their markers.
pub fn unmarked(notebook: &Notebook) -> Notebook {
    let mut edits = super::Edits::default();
    for (rank, cell) in notebook.cells().iter().enumerate() {
        let text = source(cell);
        marker().find_iter(&text).for_each(|marker| edits.remove(rank, &text, marker.range()));
    }
    edits.applied_to(notebook)
}
