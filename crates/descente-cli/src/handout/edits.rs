//! Changes to the text of a notebook's cells.

use crate::kernel::source::Place;
use crate::notebook::{Notebook, source};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// By cell. A change within the place of another does not count.
#[derive(Clone, Default)]
pub struct Edits(BTreeMap<usize, Vec<(Place, String)>>);

impl Edits {
    pub fn replace(&mut self, cell: usize, place: Place, text: impl Into<String>) {
        self.0.entry(cell).or_default().push((place, text.into()));
    }

    /// Removes a place of `code`, with its line if nothing else is on it.
    pub fn remove(&mut self, cell: usize, code: &str, place: Place) {
        let start = code[..place.start].trim_end_matches([' ', '\t']).len();
        let rest = &code[place.end..];
        let line = rest.split_inclusive('\n').next().unwrap_or_default();
        // A comment at the end of the line speaks of what goes.
        let is_last = line.trim().is_empty() || line.trim_start().starts_with("//");
        let is_first = start == 0 || code[..start].ends_with('\n');
        let whole = match (is_first, is_last) {
            (true, true) => start..place.end + line.len(),
            (false, true) => start..place.end + line.trim_end().len(),
            (_, false) => place,
        };
        self.replace(cell, whole, "");
    }

    /// Removes all of `place` but some places within it, which are in order. What is left starts with `opening`.
    pub fn keep_only(&mut self, cell: usize, place: Place, kept: &[Place], opening: &str, between: &str) {
        let starts = [place.start].into_iter().chain(kept.iter().map(|kept| kept.end));
        let ends = kept.iter().map(|kept| kept.start).chain([place.end]);
        for (rank, (start, end)) in starts.zip(ends).enumerate() {
            let separator = if rank == kept.len() || (rank == 0 && opening.is_empty()) { "" } else { between };
            self.replace(cell, start..end, [if rank == 0 { opening } else { "" }, separator].concat());
        }
    }

    pub fn and(&self, others: &Self) -> Self {
        let mut all = others.clone();
        self.0.iter().for_each(|(cell, edits)| all.0.entry(*cell).or_default().extend(edits.iter().cloned()));
        all
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn touch_cell(&self, cell: usize) -> bool {
        self.0.contains_key(&cell)
    }

    pub fn touch(&self, cell: usize, place: &Place) -> bool {
        self.0.get(&cell).into_iter().flatten().any(|(edited, _)| edited.start < place.end && place.start < edited.end)
    }

    pub fn applied_to(&self, notebook: &Notebook) -> Notebook {
        let mut notebook = notebook.clone();
        for (cell, edits) in &self.0 {
            let (cell, mut edits) = (&mut notebook.cells_mut()[*cell], edits.clone());
            edits.sort_by_key(|(place, _)| (place.start, !place.is_empty(), Reverse(place.end)));
            let (code, mut edited, mut done) = (source(cell), String::new(), 0);
            for (place, text) in edits {
                if place.start >= done {
                    edited.extend([&code[done..place.start], &text]);
                }
                // What only overlaps goes too.
                done = done.max(place.end);
            }
            cell["source"] = (edited + &code[done..]).trim_matches('\n').into();
        }
        notebook
    }
}
