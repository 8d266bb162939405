//! Inferring the separator, the header and the extent of the rows from a sample.

use super::Csv;
use super::cells::{self, Cell, Convention};
use super::field::{self, Field};
use super::header;
use super::sample::{Kind, Row, SEPARATORS, Sample};
use super::source::{Offset, Source};
use crate::Result;
use crate::files::sheet;
use crate::input::Column;
use crate::text::error::bail;
use crate::text::language::tr;

pub(super) struct Layout<'a> {
    pub source: Source<'a>,
    /// Where the rows of data start.
    pub data_offset: Offset,
    pub has_header: bool,
    /// The fewest cells that a row must have.
    pub min_width: usize,
    /// The most cells that a row may fill.
    pub max_width: usize,
    pub fields: Vec<Field>,
    /// The first column of words, if most rows fill it.
    pub label_index: Option<usize>,
    pub has_hash_labels: bool,
    pub is_workbook: bool,
    /// Whether `1.234` is a decimal number when nothing else decides.
    pub defaults_to_decimal_point: bool,
}

impl<'a> Layout<'a> {
    /// Adds a notice for each row above the data that is not read.
    pub fn infer(text: &'a str, columns: &[Column], options: &Csv, notices: &mut Vec<String>) -> Result<Self> {
        let is_workbook = sheet::is_workbook(&options.path);
        let separators = if is_workbook { &[sheet::SEPARATOR][..] } else { &SEPARATORS };
        let (sample, named_header) = choose_sample(text, separators, columns, options)?;
        let (source, rows) = (Source::new(text, sample.separator), &sample.rows);
        let get_line = |row: &Row| source.get_line(row.offset);
        let (header_index, body_index) = match named_header {
            Some(index) => (Some(index), index + 1),
            None => header::find_header(rows, options.has_header, get_line)?,
        };
        let (header, body) = (header_index.map(|index| &rows[index]), &rows[body_index..]);
        let Some(first_row) = header.or(body.first()) else {
            bail!("Le fichier ne contient aucun nombre.", "The file holds no numbers.");
        };

        let kinds = header::infer_kinds(body);
        let row_name_count = usize::from(header.is_some_and(|header| has_row_names(header, body, &kinds, &source)));
        let filled_width = first_row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1).max(2);
        let (column_count, max_width) = match header {
            Some(header) => (filled_width, header.cells.len()),
            None => {
                let used_width = kinds.iter().rposition(|kind| *kind != Kind::Missing).map_or(0, |last| last + 1);
                (filled_width.max(used_width), filled_width.max(used_width))
            }
        };
        let names = header.map(|header| &header.cells[..]);
        let mut fields = field::select_fields(columns, names, column_count, row_name_count)?;
        let selected: Vec<usize> = fields.iter().map(|field| field.index).collect();
        let is_units_row = |row: &&Row| header.is_some() && header::is_units_row(row, &kinds, &selected);
        let (units, body) = body.split_at(body.iter().take(2).take_while(is_units_row).count());
        let data: Vec<&Row> = body.iter().filter(|row| !row.is_comment).collect();
        fields.iter_mut().try_for_each(|field| field.infer_kind(&data, options, &source))?;

        let format_rows = |rows: &[Row]| source.format_rows(&rows.iter().map(|row| row.offset).collect::<Vec<_>>());
        let titles = &rows[..header_index.unwrap_or(body_index)];
        if !titles.is_empty() {
            let titles = format_rows(titles);
            notices.push(tr!("On ignore ce qui précède le tableau : {titles}.", "Ignored above the table: {titles}."));
        }
        let has_numeric_name = fields.iter().any(|field| cells::starts_with_number(&field.name));
        match header.map(get_line) {
            Some(line) if named_header.is_none() && (has_numeric_name || !titles.is_empty()) => {
                notices.push(tr!("L'en-tête est à la ligne {line}.", "The header is on line {line}."));
            }
            None if options.has_header.is_none() => {
                notices.extend(header::describe_possible_header(first_row, get_line(first_row)))
            }
            _ => {}
        }
        if row_name_count > 0 {
            notices.push(tr!(
                "La première case de chaque ligne est lue comme son nom.",
                "The first cell of each row is read as its name."
            ));
        }
        if !units.is_empty() {
            let units = format_rows(units);
            notices.push(tr!("On ignore les unités : {units}.", "Ignored as units: {units}."));
        }

        let is_measured = |index: usize| fields.iter().any(|field| field.index == index && field.kind.is_value());
        let is_filled =
            |&index: &usize| 2 * data.iter().filter(|row| row.get_kind(index) == Kind::Word).count() > data.len();
        let is_french = |cell: &String| {
            cell.contains(',') && matches!(cells::parse_number(cell), Cell::Exact(_, Some(Convention::French)))
        };
        Ok(Self {
            data_offset: units.last().or(header).map_or(first_row.offset, |row| row.end),
            has_header: header.is_some(),
            min_width: column_count + row_name_count,
            max_width: max_width + row_name_count,
            label_index: (0..kinds.len())
                .find(|&index| kinds[index] == Kind::Word && !is_measured(index))
                .filter(is_filled),
            has_hash_labels: sample.has_hash_labels,
            is_workbook,
            defaults_to_decimal_point: b", ".contains(&sample.separator)
                && !data.iter().flat_map(|row| &row.cells).any(is_french),
            fields,
            source,
        })
    }
}

/// The sample of the most probable separator, and the index of the row that has all the names in `columns`, if any.
fn choose_sample(text: &str, separators: &[u8], columns: &[Column], options: &Csv) -> Result<(Sample, Option<usize>)> {
    if text.trim().is_empty() {
        bail!("Le fichier est vide.", "The file is empty.");
    }
    if text.chars().take(4096).any(|character| character == '\0') {
        bail!(
            "Ce n'est pas un fichier texte : donnez un CSV, ou un classeur dont le nom finit par .xlsx, .xls ou .ods.",
            "This is not a text file: give a CSV file, or a workbook whose name ends in .xlsx, .xls or .ods."
        );
    }
    let names: Vec<&str> = columns
        .iter()
        .filter_map(|column| if let Column::Name(name) = column { Some(&**name) } else { None })
        .collect();
    let has_names = |row: &Row| {
        !names.is_empty()
            && row.cells.len() > 1
            && names.iter().all(|name| !field::find_name(&row.cells, name).0.is_empty())
    };
    let mut samples = Vec::new();
    for &separator in separators {
        let sample = Sample::new(text, separator, &options.missing_values);
        if let Some(first) =
            sample.rows.iter().position(has_names).filter(|_| separator != b' ' || sample.has_columns())
        {
            // A title or a comment may contain the names too, so the last match above the values wins.
            let text_row_count =
                sample.rows[first + 1..].iter().take_while(|row| row.is_comment || !row.has_value()).count();
            let is_header = |&index: &usize| {
                has_names(&sample.rows[index]) && (!sample.rows[index].is_comment || sample.rows[first].is_comment)
            };
            let header_index = (first..=first + text_row_count).rfind(is_header);
            return Ok((sample, header_index));
        }
        samples.push(sample);
    }
    let Some(sample) = samples.into_iter().filter(Sample::has_columns).min_by_key(Sample::has_unsplit_numbers) else {
        bail!(
            "Le fichier n'a qu'une colonne : séparez les valeurs par des virgules, des points-virgules ou des tabulations.",
            "The file has only one column: separate the values with commas, semicolons or tabs."
        );
    };
    Ok((sample, None))
}

/// Whether each row starts with a name that the header has no cell for, as R's `write.table` saves it. An unquoted
/// number is no such name: the extra cell may come from a decimal comma.
fn has_row_names(header: &Row, body: &[Row], kinds: &[Kind], source: &Source) -> bool {
    let is_name = |row: &Row| row.kinds[0] != Kind::Number || source.get_remainder(row.offset).starts_with('"');
    let rows: Vec<&Row> = body.iter().filter(|row| !row.is_comment && row.has_value()).collect();
    let is_quoted = source.get_remainder(header.offset).starts_with('"');
    kinds.len() == header.cells.len() + 1
        && kinds.last() != Some(&Kind::Missing)
        && (is_quoted || source.separator != b',')
        && !header.cells[0].is_empty()
        && rows.iter().all(|row| row.cells.len() == kinds.len() && is_name(row))
}
