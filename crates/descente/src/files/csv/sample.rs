//! The first rows of a text, split at one candidate separator, with the kind of each cell.

use super::cells::{self, Cell};
use super::dates;
use super::missing::{self, MissingValues};
use super::source::{Offset, Source, trim_cell};

/// In order of preference. A comma may be a decimal mark, and a space may separate thousands.
pub(super) const SEPARATORS: [u8; 5] = *b"\t;|, ";
const SAMPLE_ROWS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Number,
    Date,
    Word,
    Missing,
}

impl Kind {
    pub fn from_text(text: &str, missing_values: &MissingValues) -> Self {
        match text {
            _ if missing_values.matches(text) => Self::Missing,
            _ if !text.bytes().any(|byte| byte.is_ascii_digit()) => Self::Word,
            _ if cells::parse_number(text) != Cell::Invalid => Self::Number,
            _ if dates::parse_date(text) != Cell::Invalid => Self::Date,
            _ => Self::Word,
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Date)
    }
}

/// A row that is not blank.
pub(super) struct Row {
    pub cells: Vec<String>,
    pub kinds: Vec<Kind>,
    pub offset: Offset,
    /// The offset of the next record.
    pub end: Offset,
    pub is_comment: bool,
    pub follows_blank: bool,
}

impl Row {
    pub fn count_filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn get_kind(&self, column_index: usize) -> Kind {
        self.kinds.get(column_index).copied().unwrap_or(Kind::Missing)
    }

    pub fn has_value(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_value())
    }

    /// Whether a cell is a value or starts with a number.
    pub fn has_number(&self) -> bool {
        self.has_value() || self.cells.iter().any(|cell| cells::starts_with_number(cell))
    }
}

pub(super) struct Sample {
    pub separator: u8,
    pub rows: Vec<Row>,
    /// Whether every row of values starts with `#`, which is then part of a label, as in `#1` or `#ff0000`.
    pub has_hash_labels: bool,
}

impl Sample {
    pub fn new(text: &str, separator: u8, missing_values: &MissingValues) -> Self {
        let prefix_length = text.split_inclusive(['\n', '\r']).take(5 * SAMPLE_ROWS).map(str::len).sum();
        let source = Source::new(&text[..prefix_length], separator);
        let mut reader = source.create_reader(source.text.as_bytes());
        let (mut rows, mut record) = (Vec::<Row>::new(), csv::StringRecord::new());
        while rows.len() < SAMPLE_ROWS && reader.read_record(&mut record).unwrap_or(false) {
            let mut cells: Vec<String> = record.iter().map(|cell| trim_cell(cell).to_owned()).collect();
            let is_comment = has_comment_marker(&cells[0]);
            if separator == b' ' && matches!(&*cells[0], "#" | "//") && cells.len() > 1 {
                cells.remove(0);
            }
            if cells.iter().any(|cell| !cell.is_empty()) {
                let offset = record.position().map_or(0, |position| position.byte() as Offset);
                let kinds = cells.iter().map(|cell| Kind::from_text(cell, missing_values)).collect();
                let follows_blank = rows.last().is_some_and(|last| source.count_lines(Some(last.offset), offset) > 1);
                rows.push(Row {
                    cells,
                    kinds,
                    offset,
                    end: reader.position().byte() as Offset,
                    is_comment,
                    follows_blank,
                });
            }
        }
        let value_rows: Vec<&Row> = rows.iter().filter(|row| row.has_value()).collect();
        let has_hash_labels = separator != b' ' && value_rows.len() > 1 && value_rows.iter().all(|row| row.is_comment);
        rows.iter_mut().for_each(|row| row.is_comment &= !(has_hash_labels && row.has_value()));
        Self { separator, rows, has_hash_labels }
    }

    /// Whether most rows have several cells, other than by `240 000` being split in two.
    pub fn has_columns(&self) -> bool {
        let is_one_number =
            |row: &Row| self.separator == b' ' && cells::parse_number(&row.cells.join(" ")) != Cell::Invalid;
        let rows = self.rows.iter().filter(|row| !row.is_comment);
        let mut split_rows = rows.clone().filter(|row| row.cells.len() > 1);
        2 * split_rows.clone().count() > rows.count() && !split_rows.all(is_one_number)
    }

    /// Whether most rows have a cell that still holds several numbers.
    pub fn has_unsplit_numbers(&self) -> bool {
        let is_unsplit = |(cell, kind): (&String, &Kind)| {
            let mut parts = cell.split_whitespace().take(2);
            cell.contains(' ') && *kind == Kind::Word && parts.all(|part| cells::parse_number(part) != Cell::Invalid)
        };
        2 * self.rows.iter().filter(|row| row.cells.iter().zip(&row.kinds).any(is_unsplit)).count() > self.rows.len()
    }
}

/// Whether a row's first cell starts with `//`, or with a `#` that is not that of a spreadsheet error.
pub(super) fn has_comment_marker(first_cell: &str) -> bool {
    first_cell.starts_with("//") || (first_cell.starts_with('#') && !missing::is_standard_marker(first_cell))
}
