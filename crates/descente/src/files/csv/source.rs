//! The text of a table. A row is identified by its byte offset, from which messages recover its line and its cells.

use super::cells::truncate_text;
use crate::text::language::tr;
use crate::text::notation::count;
use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

/// The offset of a record in [`Source::text`]. It may point at the line terminators before the record.
pub(super) type Offset = u32;

/// The most line ranges that one message lists.
const MAX_LISTED_RANGES: usize = 20;

pub(super) struct Source<'a> {
    pub text: Cow<'a, str>,
    pub separator: u8,
}

impl<'a> Source<'a> {
    /// With a space as `separator`, each run of blanks is reduced to one space.
    pub fn new(text: &'a str, separator: u8) -> Self {
        if separator != b' ' {
            return Self { text: text.into(), separator };
        }
        let squeeze = |line: &str| {
            let terminator = &line[line.trim_end_matches(['\n', '\r']).len()..];
            line.split_ascii_whitespace().collect::<Vec<_>>().join(" ") + terminator
        };
        Self { text: text.split_inclusive(['\n', '\r']).map(squeeze).collect::<String>().into(), separator }
    }

    pub fn create_reader<'b>(&self, bytes: &'b [u8]) -> csv::Reader<Cursor<&'b [u8]>> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.separator).has_headers(false).flexible(true).from_reader(Cursor::new(bytes))
    }

    /// The trimmed cells of the record at each of `offsets`.
    pub fn read_rows(&self, offsets: impl IntoIterator<Item = Offset>) -> impl Iterator<Item = Vec<String>> {
        let mut reader = self.create_reader(self.text.as_bytes());
        offsets.into_iter().map(move |offset| {
            let is_found = reader.seek_raw(SeekFrom::Start(offset.into()), csv::Position::new()).is_ok();
            let record = is_found.then(|| reader.records().next()?.ok()).flatten().unwrap_or_default();
            record.iter().map(|cell| trim_cell(cell).to_owned()).collect()
        })
    }

    pub fn read_row(&self, offset: Offset) -> Vec<String> {
        self.read_rows([offset]).next().unwrap_or_default()
    }

    pub fn read_cell(&self, offset: Offset, column_index: usize) -> String {
        self.read_row(offset).into_iter().nth(column_index).unwrap_or_default()
    }

    /// The text from the first character of the record at `offset`.
    pub fn get_remainder(&self, offset: Offset) -> &str {
        self.text.get(offset as usize..).unwrap_or_default().trim_start_matches(['\r', '\n'])
    }

    /// The number of line terminators from the record at `start`, or from the top, to the record at `end`.
    pub fn count_lines(&self, start: Option<Offset>, end: Offset) -> usize {
        let get_start = |offset| self.text.len() - self.get_remainder(offset).len();
        let text = &self.text[start.map_or(0, get_start)..get_start(end)];
        let count_bytes = |terminator: u8| text.bytes().filter(|&byte| byte == terminator).count();
        count_bytes(b'\n').max(count_bytes(b'\r'))
    }

    /// The line number that an editor shows.
    pub fn get_line(&self, offset: Offset) -> usize {
        1 + self.count_lines(None, offset)
    }

    /// `line 5` or `lines 5, 7 to 9`, for ascending `offsets`.
    pub fn format_lines(&self, offsets: &[Offset]) -> String {
        let (mut ranges, mut line, mut previous) = (Vec::<(usize, usize)>::new(), 1, None);
        for &offset in offsets {
            line += self.count_lines(previous.replace(offset), offset);
            match ranges.last_mut() {
                Some((_, last)) if *last + 1 == line => *last = line,
                _ => ranges.push((line, line)),
            }
            if ranges.len() > MAX_LISTED_RANGES {
                ranges.pop();
                break;
            }
        }
        let format_range = |&(first, last): &(usize, usize)| match last - first {
            0 => first.to_string(),
            1 => format!("{first}, {last}"),
            _ => tr!("{first} à {last}", "{first} to {last}"),
        };
        let list = ranges.iter().map(format_range).collect::<Vec<_>>().join(", ");
        match offsets.len() - ranges.iter().map(|(first, last)| last - first + 1).sum::<usize>() {
            _ if offsets.len() == 1 => tr!("ligne {list}", "line {list}"),
            0 => tr!("lignes {list}", "lines {list}"),
            unlisted => tr!("lignes {list}, et {} de plus", "lines {list}, and {} more", count(unlisted)),
        }
    }

    /// As [`Self::format_lines`], with the text of the first three rows: `lines 5, 6 ("Mean", "Std dev")`.
    pub fn format_rows(&self, offsets: &[Offset]) -> String {
        let quote_row = |cells: Vec<String>| {
            let filled: Vec<String> = cells.into_iter().filter(|cell| !cell.is_empty()).collect();
            format!("{:?}", truncate_text(&filled.join(" ")))
        };
        let quoted = self.read_rows(offsets.iter().copied().take(3)).map(quote_row);
        let quoted: Vec<String> = quoted.chain(offsets.get(3).map(|_| "…".to_owned())).collect();
        format!("{} ({})", self.format_lines(offsets), quoted.join(", "))
    }
}

/// Removes a cell's padding, the BOM of a concatenated file, and the quotes that these hid from the parser.
pub(super) fn trim_cell(cell: &str) -> &str {
    let cell = cell.trim_start_matches('\u{feff}').trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
