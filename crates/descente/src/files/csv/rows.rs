//! Deciding which scanned rows are data. Every other row is named, in a notice or in an error.

use super::Csv;
use super::cells::{self, Convention, is_same_text, starts_with_number};
use super::missing::MissingValues;
use super::sample::Kind;
use super::source::Offset;
use super::table::ScannedTable;
use super::{summaries, totals};
use crate::Result;
use crate::text::error::bail;
use crate::text::language::tr;
use crate::text::notation::{count, counted};

/// The most codes that a message proposes for `.missing_values`.
const MAX_PROPOSED_CODES: usize = 10;

/// Leaves in `table` only complete rows of data.
pub(super) fn select_rows(table: &mut ScannedTable, options: &Csv, notices: &mut Vec<String>) -> Result<()> {
    let source = &table.layout.source;
    if !table.comments.is_empty() {
        let comments = source.format_rows(&table.comments);
        notices.push(tr!("On ignore les commentaires : {comments}.", "Ignored as comments: {comments}."));
    }
    // An invalid cell is reported before an ambiguous one, which correcting it may resolve.
    let resolution = resolve_ambiguous_cells(table, options, notices);
    let notes = table.remove_rows(&find_notes(table));
    if !notes.is_empty() {
        let notes = source.format_rows(&notes);
        notices.push(tr!("On ignore ce qui suit le tableau : {notes}.", "Ignored under the table: {notes}."));
    }
    if table.offsets.is_empty() {
        bail!("Il n'y a aucune ligne de données sous l'en-tête.", "There is no row of data under the header.");
    }
    let (mut summaries, summary_error) = summaries::remove_summaries(table, notices);
    check_widths(table)?;
    check_cells(table)?;
    resolution?;
    summary_error.map_or(Ok(()), Err)?;
    summaries.extend(totals::remove_totals(table, notices));
    if !summaries.is_empty() {
        summaries.sort_unstable();
        let summaries = source.format_rows(&summaries);
        notices.push(tr!(
            "On écarte ce qui résume d'autres lignes : {summaries}.",
            "Left out as summarising other rows: {summaries}."
        ));
    }
    remove_incomplete_rows(table, options.skips_incomplete, notices)
}

fn resolve_ambiguous_cells(table: &mut ScannedTable, options: &Csv, notices: &mut Vec<String>) -> Result<()> {
    let layout = table.layout;
    let to_convention = |is_french: bool| if is_french { Convention::French } else { Convention::American };
    let numeric_columns = table.columns.iter().filter(|column| column.field.kind == Kind::Number);
    let required: Vec<Convention> = numeric_columns.flat_map(|column| column.list_conventions()).collect();
    let shared = required.first().copied().filter(|first| required.iter().all(|convention| convention == first));
    for column in &mut table.columns {
        let is_date = column.field.kind == Kind::Date;
        let stated = if is_date { options.day_first } else { options.decimal.map(|mark| mark == ',') };
        let fallback = |has_points: bool| {
            shared
                .or((has_points && layout.defaults_to_decimal_point).then_some(Convention::American))
                .filter(|_| !is_date)
        };
        notices.extend(column.resolve_ambiguous_cells(
            stated.map(to_convention),
            fallback,
            &layout.source,
            &table.offsets,
        )?);
    }
    Ok(())
}

/// The indices of the notes that end the table, such as `Source: the town hall`.
fn find_notes(table: &ScannedTable) -> Vec<usize> {
    let is_note = |(row_index, cells): &(usize, Vec<String>)| {
        let mut filled = cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let Some((first_index, first)) = filled.next() else { return true };
        let (is_alone, is_label) = (filled.next().is_none(), table.layout.label_index == Some(first_index));
        let mut measured = table.columns.iter().filter(|column| column.field.kind.is_value());
        let has_value =
            cells.len() >= table.layout.min_width && measured.any(|column| !column.values[*row_index].is_nan());
        if Kind::from_text(first, &MissingValues::default()) != Kind::Word
            || (is_label && has_value && !first.ends_with(':'))
        {
            return false;
        }
        let is_prose = first.split_whitespace().count() > 2;
        let is_caption =
            first.contains(':') || ["source", "sources", "note", "notes"].iter().any(|word| is_same_text(first, word));
        let has_number = cells.iter().any(|cell| starts_with_number(cell));
        (is_caption && !starts_with_number(first))
            || (is_prose && (is_alone || !has_number))
            || (!has_number && (table.follows_blank(*row_index) || (is_alone && !is_label)))
    };
    let is_irregular = |&row_index: &usize| {
        table.columns.iter().any(|column| column.values[row_index].is_nan())
            || table.malformed_rows.binary_search(&table.offsets[row_index]).is_ok()
    };
    let row_indices = (0..table.offsets.len()).rev().take_while(is_irregular);
    let rows = table.layout.source.read_rows(row_indices.clone().map(|index| table.offsets[index]));
    let note_count = row_indices.zip(rows).take_while(is_note).count();
    (table.offsets.len() - note_count..table.offsets.len()).collect()
}

fn check_widths(table: &ScannedTable) -> Result<()> {
    let (layout, source) = (table.layout, &table.layout.source);
    let Some(&offset) = table.malformed_rows.iter().find(|&&offset| table.find_row(offset).is_some()) else {
        return Ok(());
    };
    let (line, width, expected) = (source.get_line(offset), source.read_row(offset).len(), layout.min_width);
    let separator = char::from(source.separator);
    let advice = if layout.has_header && table.malformed_rows.len() >= table.offsets.len() {
        tr!(
            "l'en-tête doit avoir un nom par case, et une case qui contient {separator:?} doit être entre guillemets",
            "the header must have one name per cell, and a cell that contains {separator:?} must be in quotes"
        )
    } else {
        tr!("cherchez un {separator:?} en trop ou en moins", "look for one {separator:?} too many or too few")
    };
    bail!(
        "Ligne {line} : il y a {width} cases au lieu de {expected} ; {advice}.",
        "Line {line}: there are {width} cells instead of {expected}; {advice}."
    )
}

/// Fails on the first cell that is neither a value of its column's kind nor missing.
fn check_cells(table: &ScannedTable) -> Result<()> {
    let source = &table.layout.source;
    let cells =
        table.columns.iter().flat_map(|column| column.invalid_cells.iter().map(move |&offset| (offset, column)));
    let mut invalid_cells: Vec<_> = cells.filter(|(offset, _)| table.find_row(*offset).is_some()).collect();
    invalid_cells.sort_by_key(|(offset, column)| (*offset, column.field.index));
    let Some(&(offset, column)) = invalid_cells.first() else { return Ok(()) };
    let field = column.field;

    let valid_row = column.values.iter().position(|value| !value.is_nan());
    let example = valid_row.map(|row_index| field.quote_cell(source, table.offsets[row_index]));
    let mut message = if field.kind == Kind::Date {
        let example = example.unwrap_or("2020-03-01".to_owned());
        tr!(
            "n'est pas une date. Dans le fichier, écrivez-la comme {example}.",
            "is not a date. In the file, write it like {example}."
        )
    } else {
        let example = example.unwrap_or("12".to_owned());
        tr!(
            "n'est pas un nombre. Dans le fichier, écrivez le nombre seul, comme {example}.",
            "is not a number. In the file, write the number alone, like {example}."
        )
    };
    if !table.layout.has_header && offset == table.offsets[0] {
        message += &tr!(
            " Si cette ligne est l'en-tête, ajoutez .header(true) avant .columns.",
            " If this row is the header, add .header(true) before .columns."
        );
    }
    let is_complete = |&row_index: &usize| table.columns.iter().all(|column| !column.values[row_index].is_nan());
    if (0..table.offsets.len()).filter(is_complete).nth(1).is_some() {
        let rows = source.read_rows(invalid_cells.iter().map(|(offset, _)| *offset));
        message += &propose_missing_values(
            rows.zip(&invalid_cells).map(|(mut row, (_, column))| row.swap_remove(column.field.index)),
        );
    }
    Err(field.create_cell_error(source, offset, message))
}

/// The sentence that proposes `texts` as codes for missing values, with a leading space. It is empty if they are too many.
pub(super) fn propose_missing_values(texts: impl IntoIterator<Item = String>) -> String {
    let mut codes = Vec::<String>::new();
    for text in texts {
        if !codes.iter().any(|code| cells::is_same_text(code, &text)) {
            codes.push(text);
        }
        if codes.len() > MAX_PROPOSED_CODES || codes.last().is_some_and(|code| code.len() > 200) {
            return String::new();
        }
    }
    tr!(
        " Pour écarter ces lignes, ajoutez .missing_values({codes:?}).skip_incomplete() avant .columns.",
        " To leave such rows out, add .missing_values({codes:?}).skip_incomplete() before .columns."
    )
}

fn remove_incomplete_rows(table: &mut ScannedTable, is_allowed: bool, notices: &mut Vec<String>) -> Result<()> {
    let (source, row_count) = (&table.layout.source, table.offsets.len());
    let incomplete_columns: Vec<_> =
        table.columns.iter().filter(|column| column.values.iter().any(|value| value.is_nan())).collect();
    let find_missing = |row_index: usize| incomplete_columns.iter().find(|column| column.values[row_index].is_nan());
    let Some((first_index, first_column)) = (0..row_count)
        .take_while(|_| !incomplete_columns.is_empty())
        .find_map(|index| Some((index, find_missing(index)?)))
    else {
        return Ok(());
    };
    let incomplete: Vec<usize> = (first_index..row_count).filter(|&index| find_missing(index).is_some()).collect();
    let rows = counted(
        incomplete.len(),
        tr!("ligne incomplète", "incomplete row"),
        tr!("lignes incomplètes", "incomplete rows"),
    );
    let rows = tr!("{rows} sur {}", "{rows} out of {}", count(row_count));
    let has_enough_rows = row_count - incomplete.len() > 1;
    if !is_allowed || !has_enough_rows {
        let advice = if has_enough_rows {
            tr!(
                "ajoutez .skip_incomplete() avant .columns pour les écarter",
                "add .skip_incomplete() before .columns to leave them out"
            )
        } else {
            tr!("choisissez d'autres colonnes", "choose other columns")
        };
        let cause =
            tr!("la valeur manque. Il y a {rows} ; {advice}.", "the value is missing. The file has {rows}; {advice}.");
        return Err(first_column.field.create_error(source, table.offsets[first_index], &cause));
    }
    let offsets: Vec<Offset> = table.remove_rows(&incomplete);
    notices.push(tr!("On écarte {rows} : {}.", "Left out {rows}: {}.", source.format_lines(&offsets)));
    Ok(())
}
