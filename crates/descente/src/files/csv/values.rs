//! Accumulating the cells of one column, and resolving those that have two readings.

use super::cells::{self, Cell, Convention, Pattern};
use super::dates;
use super::field::Field;
use super::missing::MissingValues;
use super::sample::Kind;
use super::source::{Offset, Source, trim_cell};
use crate::Result;
use crate::files::sheet;
use crate::text::language::tr;

/// The most distinct words that are recorded for a column. More than two is already an error.
const MAX_WORDS: usize = 32;

pub(super) struct ColumnValues<'a> {
    pub field: &'a Field,
    missing_values: &'a MissingValues,
    is_workbook: bool,
    /// One per row: NaN for a missing or invalid cell, an index into `words` for a word, and the American reading of
    /// an ambiguous cell.
    pub values: Vec<f64>,
    pub words: Vec<String>,
    pub invalid_cells: Vec<Offset>,
    /// The cells that have a unit, such as `%` or `€`.
    pub units: Vec<(Offset, char)>,
    /// The French reading of each ambiguous cell.
    ambiguous_cells: Vec<(Offset, f64)>,
    /// For each [`Convention`], the first cell that requires it.
    evidence: [Option<Offset>; 2],
}

impl<'a> ColumnValues<'a> {
    pub fn new(field: &'a Field, missing_values: &'a MissingValues, is_workbook: bool) -> Self {
        let (values, words, invalid_cells, units, ambiguous_cells, evidence) = Default::default();
        Self { field, missing_values, is_workbook, values, words, invalid_cells, units, ambiguous_cells, evidence }
    }

    /// Adds the untrimmed cell `bytes` of the row at `offset`.
    #[inline]
    pub fn push(&mut self, bytes: &[u8], offset: Offset) {
        let plain_number = match self.field.kind {
            Kind::Number if self.is_workbook && !sheet::is_text_cell(bytes) => {
                cells::parse_finite(bytes).map(|value| Cell::Exact(value, None))
            }
            Kind::Number => cells::parse_plain_number(bytes),
            _ => None,
        };
        let value = match plain_number {
            Some(Cell::Exact(value, _)) if self.missing_values.contains_number(value) => f64::NAN,
            Some(cell @ Cell::Exact(..)) => self.record_cell(cell, offset),
            Some(cell) if self.missing_values.codes.is_empty() => self.record_cell(cell, offset),
            _ => self.parse_text(trim_cell(str::from_utf8(bytes).unwrap_or_default()), offset),
        };
        self.values.push(value);
    }

    fn parse_text(&mut self, text: &str, offset: Offset) -> f64 {
        let (cell, unit) = match (self.field.kind, self.field.date_format) {
            _ if self.missing_values.matches_text(text) => return f64::NAN,
            (Kind::Number, _) => (cells::parse_number(text), cells::find_unit(text)),
            _ if self.missing_values.matches(text) => return f64::NAN,
            (Kind::Date, Some(format)) => (format.parse(text), None),
            (Kind::Date, None) => (dates::parse_date(text), dates::find_unit(text)),
            _ => return self.encode_word(text),
        };
        if self.field.kind == Kind::Number
            && matches!(cell, Cell::Exact(value, _) if self.missing_values.contains_number(value))
        {
            return f64::NAN;
        }
        self.units.extend(unit.map(|unit| (offset, unit)));
        self.record_cell(cell, offset)
    }

    #[inline]
    fn record_cell(&mut self, cell: Cell, offset: Offset) -> f64 {
        match cell {
            Cell::Exact(_, None) => {}
            Cell::Exact(_, Some(convention)) => _ = self.evidence[convention as usize].get_or_insert(offset),
            Cell::Ambiguous { french, .. } => self.ambiguous_cells.push((offset, french)),
            Cell::Invalid => self.invalid_cells.push(offset),
        }
        cell.value().unwrap_or(f64::NAN)
    }

    fn encode_word(&mut self, text: &str) -> f64 {
        if let Some(category) = &self.field.category {
            return category.matches(text).into();
        }
        let index = self.words.iter().position(|word| word == text);
        let index = index.or_else(|| self.words.iter().position(|word| Pattern::new(word).matches(text)));
        if index.is_none() && self.words.len() < MAX_WORDS {
            self.words.push(text.to_owned());
        }
        index.unwrap_or(self.words.len() - 1) as f64
    }

    /// Appends the rows of the next chunk. Word indices are local to a chunk, so `next` must have no words.
    pub fn append(&mut self, next: Self) {
        self.values.extend(next.values);
        self.invalid_cells.extend(next.invalid_cells);
        self.units.extend(next.units);
        self.ambiguous_cells.extend(next.ambiguous_cells);
        self.evidence = [0, 1].map(|index| self.evidence[index].or(next.evidence[index]));
    }

    /// The conventions that some cell of this column requires.
    pub fn list_conventions(&self) -> impl Iterator<Item = Convention> {
        [Convention::American, Convention::French]
            .into_iter()
            .filter(|&convention| self.evidence[convention as usize].is_some())
    }

    /// Reads the ambiguous cells by the `stated` convention, else by the one that the column's other cells require,
    /// else by `fallback`, which is told whether all of them have a point rather than a comma.
    ///
    /// `offsets` has one entry per value. Returns a notice if a point or a comma was inferred to separate thousands.
    pub fn resolve_ambiguous_cells(
        &mut self,
        stated: Option<Convention>,
        fallback: impl Fn(bool) -> Option<Convention>,
        source: &Source,
        offsets: &[Offset],
    ) -> Result<Option<String>> {
        let (field, is_date) = (self.field, self.field.kind == Kind::Date);
        let Some(&(first_offset, _)) = self.ambiguous_cells.first() else { return Ok(None) };
        let convention = match (stated, &self.list_conventions().collect::<Vec<_>>()[..]) {
            (Some(stated), &[required]) if stated != required => {
                let option = if is_date { ".day_first" } else { ".decimal" };
                return Err(field.create_cell_error(
                    source,
                    self.evidence[required as usize].unwrap_or(first_offset),
                    tr!(
                        "contredit {option}(…) ; corrigez cette case dans le fichier, ou retirez l'option.",
                        "contradicts {option}(…); correct this cell in the file, or remove the option."
                    ),
                ));
            }
            (Some(convention), _) | (None, &[convention]) => Some(convention),
            (None, []) => {
                let mut cells = self.locate_ambiguous_cells(offsets);
                fallback(cells.all(|(index, (_, french))| french.abs() > self.values[index].abs()))
            }
            (None, _) => None,
        };
        let Some(convention) = convention else {
            return Err(field.create_cell_error(source, first_offset, if is_date {
                tr!(
                    "est ambigu (le jour ou le mois d'abord ?) ; ajoutez .day_first(true) ou .day_first(false) avant .columns.",
                    "is ambiguous (day or month first?); add .day_first(true) or .day_first(false) before .columns."
                )
            } else {
                tr!(
                    "est ambigu (décimales ou milliers ?) ; ajoutez .decimal(',') ou .decimal('.') avant .columns.",
                    "is ambiguous (decimals or thousands?); add .decimal(',') or .decimal('.') before .columns."
                )
            }));
        };

        let (mut values, mut first_grouped) = (std::mem::take(&mut self.values), None);
        for (index, (offset, french)) in self.locate_ambiguous_cells(offsets) {
            let (value, other) =
                if convention == Convention::French { (french, values[index]) } else { (values[index], french) };
            if !is_date && self.missing_values.contains_number(value) {
                values[index] = f64::NAN;
                continue;
            }
            values[index] = value;
            first_grouped = first_grouped.or((value.abs() > other.abs()).then_some((offset, value)));
        }
        self.values = values;
        Ok(first_grouped.filter(|_| !is_date && stated.is_none()).map(|(offset, value)| {
            let (name, cell, line) = (&field.name, field.quote_cell(source, offset), source.get_line(offset));
            tr!(
                "Dans {name:?}, on lit {cell} (ligne {line}) comme {value}.",
                "In {name:?}, {cell} (line {line}) is read as {value}."
            )
        }))
    }

    /// Pairs each ambiguous cell with the index of its row in `offsets`.
    fn locate_ambiguous_cells(&self, offsets: &[Offset]) -> impl Iterator<Item = (usize, (Offset, f64))> {
        let mut rows = offsets.iter().enumerate();
        self.ambiguous_cells
            .iter()
            .filter_map(move |&cell| Some((rows.find(|(_, offset)| **offset == cell.0)?.0, cell)))
    }
}
