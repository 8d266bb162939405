//! Turning a column of complete rows into the numbers that are fitted, with a notice for each conversion.

use super::cells::{self, Cell};
use super::dates::{self, SECONDS_PER_DAY};
use super::missing;
use super::rows::propose_missing_values;
use super::sample::Kind;
use super::source::{Offset, Source};
use super::values::ColumnValues;
use crate::Result;
use crate::text::language::tr;
use crate::text::notation::number;

/// The values of `column`, and a name that says what they measure. `offsets` has one entry per value.
pub(super) fn convert_column(
    mut column: ColumnValues,
    source: &Source,
    offsets: &[Offset],
    notices: &mut Vec<String>,
) -> Result<(Vec<f64>, String)> {
    let (field, unit) = (column.field, find_shared_unit(&column, source, offsets)?);
    let name = match (&field.category, field.kind) {
        (Some(category), _) => format!("{} = {}", field.name, category.text),
        (None, Kind::Date) => convert_dates(&mut column, unit.map(|(_, unit)| unit), source, offsets, notices)?,
        (None, Kind::Word) => convert_words(&mut column, source, offsets, notices)?,
        (None, _) => {
            let name = &field.name;
            if let Some((row_index, '%')) = unit {
                let (cell, value) = (field.quote_cell(source, offsets[row_index]), number(column.values[row_index]));
                notices.push(tr!(
                    "Dans {name:?}, on lit {cell} comme {value}.",
                    "In {name:?}, {cell} is read as {value}."
                ));
            }
            notices.extend(describe_sentinel(&column, source, offsets));
            name.clone()
        }
    };
    Ok((column.values, name))
}

/// The unit of the column's cells, and the index of the first row that has it. Fails on a cell of a rarer unit.
fn find_shared_unit(column: &ColumnValues, source: &Source, offsets: &[Offset]) -> Result<Option<(usize, char)>> {
    if column.units.is_empty() {
        return Ok(None);
    }
    // An amount may omit the currency of its column, and 0 needs no unit.
    let is_optional = |unit: char| column.field.kind == Kind::Number && unit != '%';
    let accepts_bare_values = column.units.iter().all(|&(_, unit)| is_optional(unit));
    let mut units = column.units.iter().peekable();
    let mut tallies = Vec::<(Option<char>, usize, usize)>::new();
    for (row_index, offset) in offsets.iter().enumerate() {
        while units.next_if(|(other, _)| other < offset).is_some() {}
        let unit = units.next_if(|(other, _)| other == offset).map(|&(_, unit)| unit);
        match tallies.iter_mut().find(|(other, ..)| *other == unit) {
            _ if unit == Some(dates::UTC) => {}
            _ if unit.is_none() && (accepts_bare_values || column.values[row_index] == 0.0) => {}
            Some((_, _, row_count)) => *row_count += 1,
            None => tallies.push((unit, row_index, 1)),
        }
    }
    tallies.sort_by_key(|&(_, _, row_count)| std::cmp::Reverse(row_count));
    let [(usual_unit, usual_index, _), (other_unit, other_index, _), ..] = tallies[..] else {
        return Ok(tallies.first().and_then(|&(unit, row_index, _)| Some((row_index, unit?))));
    };
    let (cell, line) = (column.field.quote_cell(source, offsets[usual_index]), source.get_line(offsets[usual_index]));
    let mixture = match column.field.kind {
        Kind::Date => tr!("des dates et des heures de formes différentes", "dates and times of different forms"),
        _ if [usual_unit, other_unit].contains(&Some('%')) => {
            tr!("des pourcentages et d'autres nombres", "percentages with other numbers")
        }
        _ => tr!("des monnaies", "currencies"),
    };
    Err(column.field.create_cell_error(source, offsets[other_index], tr!(
        "diffère de {cell} (ligne {line}) : cette colonne mêle {mixture}. Dans le fichier, convertissez toutes ses cases de la même façon.",
        "differs from {cell} (line {line}): this column mixes {mixture}. In the file, convert all its cells to one form."
    )))
}

fn describe_sentinel(column: &ColumnValues, source: &Source, offsets: &[Offset]) -> Option<String> {
    let code = missing::find_sentinel(&column.values)?;
    let rows: Vec<Offset> =
        offsets.iter().zip(&column.values).filter(|(_, value)| **value == code).map(|(offset, _)| *offset).collect();
    let (name, lines, advice) =
        (&column.field.name, source.format_lines(&rows), propose_missing_values([code.to_string()]));
    Some(tr!(
        "Dans {name:?}, {code} ({lines}) est pris pour une mesure, mais ressemble à un code de valeur manquante.{advice}",
        "In {name:?}, {code} ({lines}) is taken as a measurement, but resembles a code for a missing value.{advice}"
    ))
}

/// Converts dates to days from the midnight before the earliest.
fn convert_dates(
    column: &mut ColumnValues,
    unit: Option<char>,
    source: &Source,
    offsets: &[Offset],
    notices: &mut Vec<String>,
) -> Result<String> {
    let (field, values) = (column.field, &mut column.values);
    if let Some(row_index) = values.iter().position(|&seconds| dates::lacks_century(seconds)) {
        let text = source.read_cell(offsets[row_index], field.index);
        let is_like_iso = text.contains('-') && !text.contains(char::is_alphabetic);
        if (is_like_iso && dates::is_shorter_when_swapped(values)) || !dates::assign_centuries(values) {
            return Err(field.create_cell_error(
                source,
                offsets[row_index],
                tr!(
                    "est ambigu (quelle année ?) ; dans le fichier, écrivez les années avec quatre chiffres.",
                    "is ambiguous (which year?); in the file, write the years with four digits."
                ),
            ));
        }
    }
    let origin = (values.iter().copied().fold(f64::MAX, f64::min) / SECONDS_PER_DAY).floor() * SECONDS_PER_DAY;
    values.iter_mut().for_each(|value| *value = (*value - origin) / SECONDS_PER_DAY);
    let origin = match unit {
        Some(dates::TIME_ONLY) => tr!("minuit", "midnight"),
        Some(_) => tr!("le {} UTC", "{} UTC", dates::format_date(origin)),
        None => tr!("le {}", "{}", dates::format_date(origin)),
    };
    let name = tr!("{}, en jours depuis {origin}", "{}, in days since {origin}", field.name);
    notices.push(tr!("On compte {name}.", "We count {name}."));
    Ok(name)
}

/// Converts two words to 0 and 1. The later in the alphabet is 1: yes, true, oui.
fn convert_words(
    column: &mut ColumnValues,
    source: &Source,
    offsets: &[Offset],
    notices: &mut Vec<String>,
) -> Result<String> {
    let (field, words) = (column.field, &column.words);
    let mut row_counts = vec![0; words.len()];
    column.values.iter().for_each(|&index| row_counts[index as usize] += 1);
    let mut used: Vec<usize> = (0..words.len()).filter(|&index| row_counts[index] > 0).collect();
    if used.len() <= 2 {
        let positive = used.into_iter().max_by_key(|&index| words[index].to_lowercase()).unwrap_or(0);
        column.values.iter_mut().for_each(|value| *value = f64::from(*value as usize == positive));
        let name = format!("{} = {}", field.name, words[positive]);
        notices.push(tr!("On compte 1 si {name}, et 0 sinon.", "We count 1 if {name}, and 0 otherwise."));
        return Ok(name);
    }

    let create_error = |word_index: usize, predicate: String| {
        let row_index = column.values.iter().position(|&value| value as usize == word_index).unwrap_or(0);
        field.create_cell_error(source, offsets[row_index], predicate)
    };
    // The sample may have held only codes, before the first number.
    let (numbers, others): (Vec<usize>, Vec<usize>) =
        used.iter().partition(|&&index| cells::parse_number(&words[index]) != Cell::Invalid);
    if let [first, ..] = others[..]
        && numbers.len() > 1
    {
        let advice = propose_missing_values(others.iter().map(|&index| words[index].clone()));
        return Err(create_error(first, tr!("n'est pas un nombre.{advice}", "is not a number.{advice}")));
    }
    let first = others.first().copied().unwrap_or(used[0]);
    used.sort_by_key(|&index| std::cmp::Reverse(row_counts[index]));
    let category = format!("{} = {}", field.unique_name, words[used[0]]);
    if used.iter().all(|&index| words[index].contains(|character: char| character.is_ascii_digit())) {
        return Err(create_error(
            first,
            tr!(
                "n'est ni un nombre ni une date. Dans le fichier, écrivez chaque case de cette colonne comme un nombre seul, ou comme 2020-03-01.",
                "is neither a number nor a date. In the file, write each cell of this column as a number alone, or like 2020-03-01."
            ),
        ));
    }
    let advice = if used.len() == 3 && row_counts[used[2]] < row_counts[used[1]] {
        propose_missing_values([words[used[2]].clone()])
    } else {
        String::new()
    };
    let [first_word, second_word] = [used[0], used[1]].map(|index| cells::truncate_text(&words[index]));
    Err(create_error(
        used[2],
        tr!(
            "est un troisième mot, après {first_word:?} et {second_word:?}, et seuls deux mots peuvent valoir 0 et 1.{advice} Pour opposer un mot aux autres, demandez la colonne {category:?}.",
            "is a third word, after {first_word:?} and {second_word:?}, and only two words can count as 0 and 1.{advice} To set one word against the others, ask for the column {category:?}."
        ),
    ))
}
