//! Distinguishing the header from the titles above it, and from the units and the data under it.

use super::cells::{self, starts_with_number};
use super::sample::{Kind, Row};
use crate::Result;
use crate::text::error::bail;
use crate::text::language::tr;

/// The most frequent kind in each column, over the rows that hold a number. `12 km` counts as a number here.
pub(super) fn infer_kinds(rows: &[Row]) -> Vec<Kind> {
    let mut rows: Vec<&Row> = rows.iter().filter(|row| !row.is_comment).collect();
    if rows.iter().any(|row| row.has_number()) {
        rows.retain(|row| row.has_number());
    }
    let count_rows_of_width = |width: &usize| rows.iter().filter(|row| row.cells.len() == *width).count();
    let width = rows.iter().map(|row| row.cells.len()).max_by_key(count_rows_of_width).unwrap_or(0);
    let infer_kind = |index: usize| {
        let get_kind = |row: &Row| match row.get_kind(index) {
            Kind::Word if starts_with_number(&row.cells[index]) => Kind::Number,
            kind => kind,
        };
        let count_kind = |kind: &Kind| rows.iter().filter(|row| get_kind(row) == *kind).count();
        let kinds = [Kind::Word, Kind::Date, Kind::Number].into_iter().filter(|kind| count_kind(kind) > 0);
        kinds.max_by_key(count_kind).unwrap_or(Kind::Missing)
    };
    (0..width).map(infer_kind).collect()
}

/// The index of the header, if there is one, and the index of the first row under it or under the titles.
pub(super) fn find_header(
    rows: &[Row],
    has_header: Option<bool>,
    get_line: impl Fn(&Row) -> usize,
) -> Result<(Option<usize>, usize)> {
    let kinds = infer_kinds(rows);
    let width = kinds.iter().filter(|kind| **kind != Kind::Missing).count();
    // A title leaves most of its row empty. A comment can be the header only if it names every column.
    let is_candidate = |row: &Row| {
        if row.is_comment {
            row.count_filled() == width && !row.has_value()
        } else {
            2 * row.count_filled() > width.max(2)
        }
    };
    let mut header = None::<usize>;
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| is_candidate(row)) {
        let is_header = is_header(row, &rows[index + 1..], &kinds);
        match (header.map(|index| &rows[index]).filter(|previous| !previous.is_comment), is_header, has_header) {
            (Some(_), ..) if row.is_comment => {}
            (Some(previous), Some(true), _) if supersedes(row, previous, &kinds, width) => header = Some(index),
            (Some(_), ..) => break,
            (None, Some(true), None | Some(true)) => header = Some(index),
            (None, Some(true), Some(false)) if !row.has_number() => {}
            (None, _, Some(true)) if header.is_none() => return Ok((Some(index), index + 1)),
            (None, None, None) if header.is_none() => bail!(
                "La ligne {} ({}) peut être un en-tête ou des données : ajoutez .header(true) ou .header(false) avant .columns.",
                "Line {} ({}) may be a header or data: add .header(true) or .header(false) before .columns.",
                get_line(row),
                format_args!("{:?}", cells::truncate_text(&row.cells.join(" ")))
            ),
            _ => break,
        }
    }
    let is_data = |row: &Row| {
        !row.is_comment
            && (row.has_value()
                || (is_candidate(row) && (row.has_number() || !kinds.iter().any(|kind| kind.is_value()))))
    };
    Ok((header, header.map_or_else(|| rows.iter().position(is_data).unwrap_or(rows.len()), |index| index + 1)))
}

/// Whether `previous` is a title or a row of group names, and `row` the actual header.
fn supersedes(row: &Row, previous: &Row, kinds: &[Kind], width: usize) -> bool {
    let names = || previous.cells.iter().filter(|name| !name.is_empty());
    let has_duplicates = names().enumerate().any(|(index, name)| names().take(index).any(|other| other == name));
    let is_incomplete = previous.count_filled() != width && row.count_filled() >= width;
    let is_all_names =
        !kinds.contains(&Kind::Word) && !row.has_value() && !row.cells.iter().all(|cell| contains_number(cell));
    let is_units = row.cells.iter().all(|cell| cell.chars().count() <= 8) && row.cells.iter().any(|cell| is_unit(cell));
    (row.follows_blank && !previous.follows_blank) || (!is_units && (is_incomplete || has_duplicates || is_all_names))
}

/// Whether a word of `text` is a number, as in `about 12` but not in `m2` or `1/s`.
fn contains_number(text: &str) -> bool {
    text.split_whitespace().any(|word| starts_with_number(word) && !is_unit(word))
}

fn is_unit(text: &str) -> bool {
    text.contains(['/', '(', '[', '%', '°']) || text.to_lowercase().starts_with("unit")
}

/// Whether `row`, just under the header, gives units: it has words above values, no value and no label of its own.
pub(super) fn is_units_row(row: &Row, kinds: &[Kind], selected: &[usize]) -> bool {
    let words = || (0..row.cells.len().min(kinds.len())).filter(|&index| row.kinds[index] == Kind::Word);
    let is_unit_cell = |index: usize| match kinds[index] {
        Kind::Word => is_unit(&row.cells[index]),
        _ => !selected.contains(&index) || !contains_number(&row.cells[index]),
    };
    !row.is_comment && !row.has_value() && words().any(|index| kinds[index].is_value()) && words().all(is_unit_cell)
}

/// A notice for a first row that is read as data although it could name the columns, as `Dose,5,10` or `0,1,2` could.
pub(super) fn describe_possible_header(row: &Row, line: usize) -> Option<String> {
    let has_corner = !row.kinds[0].is_value();
    let numbers: Vec<f64> = row.cells.iter().filter_map(|cell| cells::parse_number(cell).value()).collect();
    let is_index = numbers.len() > 2 && numbers.iter().enumerate().all(|(index, &number)| number == index as f64);
    (numbers.len() > 1 && ((has_corner && are_column_numbers(&numbers)) || is_index)).then(|| {
        tr!(
            "La ligne {line} est lue comme des données ; si c'est l'en-tête, ajoutez .header(true) avant .columns.",
            "Line {line} is read as data; if it is the header, add .header(true) before .columns."
        )
    })
}

fn is_year(number: &f64) -> bool {
    number.fract() == 0.0 && (1900.0..=2100.0).contains(number)
}

/// Numbers that name columns are integers in ascending order, or years in either order.
fn are_column_numbers(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.fract() == 0.0)
        && (numbers.is_sorted_by(|left, right| left < right)
            || (numbers.iter().all(is_year) && numbers.is_sorted_by(|left, right| left > right)))
}

/// Whether `row` names the columns of the rows `below`, or `None` if it is ambiguous.
fn is_header(row: &Row, below: &[Row], kinds: &[Kind]) -> Option<bool> {
    if !kinds.iter().any(|kind| kind.is_value()) {
        return below.is_empty().then_some(true);
    }
    let (matching, differing): (Vec<usize>, Vec<usize>) = (0..kinds.len())
        .filter(|&index| kinds[index].is_value() && row.get_kind(index) != Kind::Missing)
        .partition(|&index| row.kinds[index] == kinds[index]);
    // `12 km` is more probably a malformed value than a name, unlike `1961 [YR1961]`.
    let is_name = |&index: &usize| {
        let cell = &row.cells[index];
        let starts_with_year = cell.get(..4).and_then(|prefix| prefix.parse().ok()).is_some_and(|year| is_year(&year));
        !starts_with_number(cell) || (matching.is_empty() && (starts_with_year || row.kinds[index] == Kind::Date))
    };
    let has_name = differing.iter().any(is_name);
    if matching.is_empty() {
        return (has_name || differing.is_empty()).then_some(has_name);
    }

    let get_number = |row: &Row, index: usize| cells::parse_number(row.cells.get(index)?).value();
    let numbers = matching.iter().map(|&index| get_number(row, index)).collect::<Option<Vec<f64>>>();
    let Some(numbers) = numbers.filter(|numbers| are_column_numbers(numbers)) else { return Some(false) };
    let are_years = numbers.iter().all(is_year);
    if has_name {
        return if are_years { Some(true) } else { (numbers.len() == 1).then_some(false) };
    }
    let values: Vec<f64> =
        below.iter().flat_map(|row| matching.iter().filter_map(|&index| get_number(row, index))).collect();
    let is_mostly = |test: fn(&f64) -> bool| 2 * values.iter().filter(|value| test(value)).count() > values.len();
    if numbers.len() < 2 || is_mostly(is_year) {
        return Some(false);
    }
    let has_corner = matching[0] > 0 && row.kinds[0] != Kind::Number;
    let are_far_from_years = values.iter().all(|&value| value < 1000.0) || values.iter().all(|&value| value > 4000.0);
    let are_evenly_spaced = numbers.len() > 2
        && numbers.is_sorted_by(|left, right| (left - right).abs() == (numbers[0] - numbers[1]).abs());
    match (are_years, has_corner) {
        (true, _) if are_evenly_spaced => Some(true),
        (true, true) => (is_mostly(|value| value.fract() != 0.0) || are_far_from_years).then_some(true),
        (true, false) if numbers.len() > 2 => are_far_from_years.then_some(true),
        (true, false) => (!are_far_from_years).then_some(false),
        (false, true) => (values.len() < 6 || values.iter().any(|value| value.fract() == 0.0)).then_some(false),
        (false, false) => Some(false),
    }
}
