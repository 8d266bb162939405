//! Prose that holds only where cells can be run, and what is said in its place.

use super::Format;
use crate::kernel::mistakes::pattern;
use crate::notebook::{Notebook, has_tag, is_code, source};
use regex::Captures;
use std::borrow::Cow;

/// The tag of a cell, and the class of a `span`.
const NOTEBOOK_ONLY: &str = "notebook-only";
const SOLUTIONS: &str = "solutions";

/// Brings out the comments that are meant for this export, as `<!-- html slides: … -->` or `<!-- solutions: … -->`
/// are. Takes out the others, and what is for notebooks only.
pub fn adapt(notebook: &mut Notebook, format: Format) {
    rewrite(notebook, |audience, words| {
        let is_meant =
            audience.is_some_and(|audience| audience.contains(format.name()) || audience.contains(SOLUTIONS));
        Some(if is_meant { words } else { "" })
    });
    notebook
        .retain_cells(|_, cell| !has_tag(cell, NOTEBOOK_ONLY) && (is_code(cell) || !source(cell).trim().is_empty()));
}

/// Takes out the comments that are for the solutions, before anything is made of a master for students.
pub fn cut_solutions(notebook: &mut Notebook) {
    rewrite(notebook, |audience, _| audience?.contains(SOLUTIONS).then_some(""));
}

/// `change` gets the formats that a comment names, or none for a `span`, and its words. It may leave it as it is.
fn rewrite(notebook: &mut Notebook, change: impl for<'a> Fn(Option<&str>, &'a str) -> Option<&'a str>) {
    let passages = pattern!(
        r#"(?s)```.*?```|`[^`\n]*`|<span class="notebook-only">(?<only>.*?)</span>|<!-- *(?<audience>(?:(?:html|slides|pdf|solutions) *)+): ?(?<words>.*?) ?-->"#
    );
    let changed = |found: &Captures| {
        let part = |name: &str| found.name(name).map(|part| part.as_str());
        let words = part("only").or(part("words"));
        words.and_then(|words| change(part("audience"), words)).unwrap_or(&found[0]).to_owned()
    };
    for cell in notebook.cells_mut().iter_mut().filter(|cell| !is_code(cell)) {
        let prose = source(cell);
        if let Cow::Owned(prose) = passages.replace_all(&prose, changed) {
            cell["source"] = prose.into();
        }
    }
}
