//! Tables of numbers and words.

use crate::figure::Entry;
use crate::figure::text::clean;
use crate::input::Numbers;
use crate::text::language::tr;
use crate::{Result, input, limits};

/// A long table shows this many first rows, and this many last ones.
const HEAD: usize = 9;
const TAIL: usize = 3;
/// Up to this many rows, a table shows them all.
const WHOLE: usize = 25;

/// A table whose rows each have a heading and some numbers.
///
/// ```
/// use descente::prelude::*;
///
/// let table = Table::new(&["η", "λ"]).row(0.25, [0.5]).row(1.1, [-1.2]);
/// assert_eq!(table.plain(), "η | λ\n0,25 | 0,5\n1,1 | −1,2");
/// ```
#[derive(Clone)]
pub struct Table {
    columns: Vec<String>,
    pub(crate) rows: Result<Vec<Vec<String>>>,
    note: String,
}

impl Table {
    /// An empty table with these column names: `Table::new(&["η", "θ"])`.
    pub fn new(columns: &[&str]) -> Self {
        Self {
            columns: columns.iter().map(|&name| name.to_owned()).collect(),
            rows: Ok(Vec::new()),
            note: String::new(),
        }
    }

    /// This table with one more row: `Table::new(&["η", "θ"]).row(0.25, [walk.end()])`.
    pub fn row(&self, heading: impl Entry, values: impl Numbers) -> Self {
        self.with_row(heading.text(), values.list(&tr!("cases", "cells"), self.columns.len().saturating_sub(1)))
    }

    fn with_row(&self, heading: String, values: Result<Vec<f64>>) -> Self {
        let rows = self.rows.clone().and_then(|mut rows| {
            input::length(&tr!("lignes", "rows"), rows.len() as f64 + 1.0, limits::TABLE_ROWS)?;
            rows.push(std::iter::once(heading).chain(values?.iter().map(Entry::text)).collect());
            Ok(rows)
        });
        Self { columns: self.columns.clone(), rows, note: self.note.clone() }
    }

    pub(super) fn of(columns: Vec<String>, rows: Vec<Vec<String>>, note: String) -> Self {
        Self { columns, rows: Ok(rows), note }
    }

    /// A table of `size` rows, of which only the first and the last are made if there are many.
    pub(crate) fn abridged(
        columns: Vec<String>,
        size: usize,
        row: impl Fn(usize) -> Vec<String>,
        note: String,
    ) -> Self {
        let rows = if size <= WHOLE {
            (0..size).map(row).collect()
        } else {
            let gap = vec!["…".to_owned(); columns.len()];
            (0..HEAD).map(&row).chain([gap]).chain((size - TAIL..size).map(&row)).collect()
        };
        Self { columns, rows: Ok(rows), note }
    }

    /// The header, then each row, all of the same width.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Vec<String>> {
        let full = |row: &Vec<String>| {
            (0..self.columns.len()).map(|place| row.get(place).map(|cell| clean(cell)).unwrap_or_default()).collect()
        };
        std::iter::once(&self.columns).chain(self.rows.iter().flatten()).map(full)
    }

    pub(crate) fn footnote(&self) -> Option<String> {
        (!self.note.is_empty()).then(|| clean(&self.note))
    }
}
