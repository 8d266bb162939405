//! Scanning the records under the header into columns. Rows that need a decision are only listed here.

use super::cells;
use super::labels::{self, Label};
use super::layout::Layout;
use super::missing::MissingValues;
use super::sample::{self, Kind};
use super::source::{Offset, trim_cell};
use super::values::ColumnValues;
use crate::text::error::bail;
use crate::text::notation::count;
use crate::threads::in_parallel;
use crate::{Error, Result, limits};
use csv::ByteRecord;
use rayon::prelude::*;

/// A text shorter than this is scanned on the calling thread.
const MIN_PARALLEL_BYTES: usize = 1 << 18;

pub(super) struct ScannedTable<'a> {
    pub layout: &'a Layout<'a>,
    /// One per row, ascending.
    pub offsets: Vec<Offset>,
    pub columns: Vec<ColumnValues<'a>>,
    /// These records are not among the rows.
    pub comments: Vec<Offset>,
    /// The rows that have too few or too many cells.
    pub malformed_rows: Vec<Offset>,
    /// The rows whose label suggests a summary.
    pub labels: Vec<(Offset, Label)>,
}

impl<'a> ScannedTable<'a> {
    pub fn scan(layout: &'a Layout, missing_values: &'a MissingValues) -> Result<Self> {
        let (bytes, start) = (layout.source.text.as_bytes(), layout.data_offset as usize);
        // A line terminator inside quotes does not end a record, so a text with quotes is not split.
        let has_quotes = bytes[start..].contains(&b'"');
        let has_words = layout.fields.iter().any(|field| field.kind == Kind::Word && field.category.is_none());
        let scan_chunk = |bounds: &[usize]| Self::scan_chunk(layout, missing_values, bounds[0], bounds[1], has_quotes);
        if has_quotes || has_words || bytes.len() - start < MIN_PARALLEL_BYTES {
            return scan_chunk(&[start, bytes.len()]);
        }
        let chunks: Vec<Result<Self>> = in_parallel(|| {
            let chunk_count = rayon::current_num_threads();
            let find_boundary = |index: usize| {
                let target = start + (bytes.len() - start) / chunk_count * index;
                bytes[target..]
                    .iter()
                    .position(|byte| b"\r\n".contains(byte))
                    .map_or(bytes.len(), |length| target + length)
            };
            let bounds: Vec<usize> =
                [start].into_iter().chain((1..chunk_count).map(find_boundary)).chain([bytes.len()]).collect();
            bounds.par_windows(2).map(scan_chunk).collect()
        });
        chunks.into_iter().reduce(|table, next| table?.append(next?)).expect("there is at least one thread")
    }

    fn scan_chunk(
        layout: &'a Layout,
        missing_values: &'a MissingValues,
        start: usize,
        end: usize,
        has_quotes: bool,
    ) -> Result<Self> {
        let columns =
            layout.fields.iter().map(|field| ColumnValues::new(field, missing_values, layout.is_workbook)).collect();
        let (offsets, comments, malformed_rows, labels) = Default::default();
        let mut table = Self { layout, offsets, columns, comments, malformed_rows, labels };
        let max_rows = table.get_max_rows();
        let (mut reader, mut record) =
            (layout.source.create_reader(&layout.source.text.as_bytes()[start..end]), ByteRecord::new());
        while table.offsets.len() <= max_rows {
            let offset = (start + reader.position().byte() as usize) as Offset;
            if !reader.read_byte_record(&mut record).map_err(|cause| Error::new(cause.to_string()))? {
                break;
            }
            if has_quotes {
                table.check_quotes(&record, offset)?;
            }
            table.push_record(&record, offset)?;
        }
        table.check_row_count()
    }

    #[inline]
    fn push_record(&mut self, record: &ByteRecord, offset: Offset) -> Result<()> {
        let layout = self.layout;
        match record.as_slice().iter().find(|byte| !byte.is_ascii_whitespace()) {
            None => return Ok(()),
            Some(b'#' | b'/') if self.is_comment(record, offset)? => {
                self.comments.push(offset);
                return Ok(());
            }
            Some(_) => self.offsets.push(offset),
        }
        // A short row that lacks a selected cell is reported as incomplete instead.
        let is_short = record.len() < layout.min_width && layout.fields.iter().all(|field| field.index < record.len());
        if is_short
            || (record.len() > layout.max_width
                && record.iter().skip(layout.max_width).any(|cell| !get_text(cell).is_empty()))
        {
            self.malformed_rows.push(offset);
        }
        for column in &mut self.columns {
            column.push(record.get(column.field.index).unwrap_or_default(), offset);
        }
        if layout.label_index.is_some() || labels::has_letters(record.as_slice()) {
            self.labels.extend(labels::find_label(record, layout).map(|label| (offset, label)));
        }
        Ok(())
    }

    /// `# B,2,20` is a comment. `#B,2,20` is an error, since `#B` may be the label of a row of data.
    fn is_comment(&self, record: &ByteRecord, offset: Offset) -> Result<bool> {
        let (layout, first_cell) = (self.layout, get_text(&record[0]));
        if !sample::has_comment_marker(first_cell) {
            return Ok(false);
        }
        let is_value = |index: usize| {
            Kind::from_text(get_text(record.get(index).unwrap_or_default()), &MissingValues::default()).is_value()
        };
        let has_values = record.len() >= layout.min_width && (1..record.len()).any(is_value);
        if layout.has_hash_labels {
            return Ok(!has_values);
        }
        if has_values && layout.label_index == Some(0) && first_cell[1..].starts_with(char::is_alphanumeric) {
            bail!(
                "Ligne {} : {:?} peut être un commentaire ou un nom ; dans le fichier, mettez un espace après le # pour écarter la ligne, ou retirez le # pour la garder.",
                "Line {}: {:?} may be a comment or a name; in the file, put a space after the # to leave the row out, or remove the # to keep it.",
                layout.source.get_line(offset),
                cells::truncate_text(first_cell)
            );
        }
        Ok(true)
    }

    /// Fails if a quoted cell contains lines that look like rows of data.
    fn check_quotes(&self, record: &ByteRecord, offset: Offset) -> Result<()> {
        let source = &self.layout.source;
        let is_row = |line: &str| {
            let mut cells = line.split(char::from(source.separator));
            cells.clone().count() >= self.layout.min_width && cells.any(cells::starts_with_number)
        };
        let has_terminator = record.as_slice().iter().any(|byte| b"\r\n".contains(byte));
        if has_terminator && record.iter().any(|cell| get_text(cell).split(['\r', '\n']).skip(1).any(is_row)) {
            bail!(
                "Ligne {} : un guillemet ouvert englobe les lignes suivantes ; refermez-le.",
                "Line {}: an open quote encloses the next lines; close it.",
                source.get_line(offset)
            );
        }
        Ok(())
    }

    fn append(mut self, next: Self) -> Result<Self> {
        self.offsets.extend(next.offsets);
        self.columns.iter_mut().zip(next.columns).for_each(|(column, next)| column.append(next));
        self.comments.extend(next.comments);
        self.malformed_rows.extend(next.malformed_rows);
        self.labels.extend(next.labels);
        self.check_row_count()
    }

    fn get_max_rows(&self) -> usize {
        limits::ROWS.min(limits::CELLS / self.columns.len())
    }

    fn check_row_count(self) -> Result<Self> {
        if self.offsets.len() > self.get_max_rows() {
            let limit = count(self.get_max_rows());
            bail!("Le fichier dépasse la limite de {limit} lignes.", "The file is over the limit of {limit} rows.");
        }
        Ok(self)
    }

    /// The index of the row at `offset`, unless it was removed.
    pub fn find_row(&self, offset: Offset) -> Option<usize> {
        self.offsets.binary_search(&offset).ok()
    }

    /// The values of the columns of numbers, which excludes dates and words.
    pub fn get_numeric_columns(&self) -> Vec<&[f64]> {
        self.columns
            .iter()
            .filter(|column| column.field.kind == Kind::Number)
            .map(|column| &column.values[..])
            .collect()
    }

    /// Whether a blank line precedes the row at `row_index`.
    pub fn follows_blank(&self, row_index: usize) -> bool {
        row_index > 0 && self.layout.source.count_lines(Some(self.offsets[row_index - 1]), self.offsets[row_index]) > 1
    }

    pub fn get_offsets(&self, row_indices: &[usize]) -> Vec<Offset> {
        row_indices.iter().map(|&index| self.offsets[index]).collect()
    }

    /// Removes the rows at the ascending `row_indices`, and returns their offsets, which the caller must report.
    #[must_use]
    pub fn remove_rows(&mut self, row_indices: &[usize]) -> Vec<Offset> {
        fn remove<T>(items: &mut Vec<T>, indices: &[usize]) {
            let (mut indices, mut counter) = (indices.iter().copied().peekable(), 0..);
            items.retain(|_| counter.next().is_some_and(|index| indices.next_if_eq(&index).is_none()));
        }
        let removed = self.get_offsets(row_indices);
        if !removed.is_empty() {
            remove(&mut self.offsets, row_indices);
            self.columns.iter_mut().for_each(|column| remove(&mut column.values, row_indices));
        }
        removed
    }
}

/// A cell of a valid UTF-8 text, split at ASCII delimiters, is valid UTF-8.
fn get_text(cell: &[u8]) -> &str {
    trim_cell(str::from_utf8(cell).unwrap_or_default())
}
