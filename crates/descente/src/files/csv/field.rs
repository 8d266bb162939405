//! Resolving the requested columns against the header, and inferring what each one holds.

use super::Csv;
use super::cells::{Pattern, is_same_text, truncate_text};
use super::dates::NumericFormat;
use super::sample::{Kind, Row};
use super::source::{Offset, Source};
use crate::input::{self, Column};
use crate::text::error::{bail, error};
use crate::text::language::tr;
use crate::{Error, Result};

/// A column to read.
pub(super) struct Field {
    /// The index of its cell in a record.
    pub index: usize,
    /// Its number in the header, from 1.
    pub number: usize,
    pub name: String,
    /// A name that selects this column and no other.
    pub unique_name: String,
    pub kind: Kind,
    /// For dates that are written as numbers.
    pub date_format: Option<NumericFormat>,
    /// For `species = Gentoo`: the value that counts as 1, all others counting as 0.
    pub category: Option<Pattern>,
}

impl Field {
    /// Sets `kind` and `date_format` from the sampled `rows`.
    pub fn infer_kind(&mut self, rows: &[&Row], options: &Csv, source: &Source) -> Result<()> {
        let get_cells = |kind: Kind| -> Vec<&str> {
            rows.iter().filter(|row| row.get_kind(self.index) == kind).map(|row| &*row.cells[self.index]).collect()
        };
        let [numbers, dates, words] = [Kind::Number, Kind::Date, Kind::Word].map(get_cells);
        let (kind, values) = if dates.len() > numbers.len() { (Kind::Date, &dates) } else { (Kind::Number, &numbers) };
        // However many words surround them, two different values make a column of values.
        let has_values = values.len() >= words.len() || values.iter().any(|value| *value != values[0]);
        self.kind = if has_values && self.category.is_none() { kind } else { Kind::Word };

        let Some((format, is_certain)) = NumericFormat::detect(&numbers).filter(|_| self.kind == Kind::Number) else {
            return Ok(());
        };
        match options.has_numeric_dates.or(is_certain.then_some(true)) {
            Some(true) => (self.kind, self.date_format) = (Kind::Date, Some(format)),
            Some(false) => {}
            None => {
                let is_date =
                    |row: &&&Row| row.cells.get(self.index).is_some_and(|cell| format.parse(cell).value().is_some());
                return Err(self.create_cell_error(source, rows.iter().find(is_date).map_or(0, |row| row.offset), tr!(
                    "est ambigu (une date ou un nombre ?) ; ajoutez .numeric_dates(true) ou .numeric_dates(false) avant .columns.",
                    "is ambiguous (a date or a number?); add .numeric_dates(true) or .numeric_dates(false) before .columns."
                )));
            }
        }
        Ok(())
    }

    /// An error that names the line at `offset` and this column, followed by `cause`.
    pub fn create_error(&self, source: &Source, offset: Offset, cause: &str) -> Error {
        let (line, Self { number, name, .. }) = (source.get_line(offset), self);
        error!(
            "Ligne {line}, colonne {number} ({name:?}) : {cause}",
            "Line {line}, column {number} ({name:?}): {cause}"
        )
    }

    /// As [`Self::create_error`], with the cell's text as the subject of `predicate`.
    pub fn create_cell_error(&self, source: &Source, offset: Offset, predicate: String) -> Error {
        self.create_error(source, offset, &format!("{} {predicate}", self.quote_cell(source, offset)))
    }

    pub fn quote_cell(&self, source: &Source, offset: Offset) -> String {
        format!("{:?}", truncate_text(&source.read_cell(offset, self.index)))
    }
}

/// Resolves `columns` among `column_count` columns, which follow `row_name_count` unnamed cells in each record.
pub(super) fn select_fields(
    columns: &[Column],
    header: Option<&[String]>,
    column_count: usize,
    row_name_count: usize,
) -> Result<Vec<Field>> {
    let default_names: Vec<String> =
        (1..=column_count).map(|number| tr!("colonne {number}", "column {number}")).collect();
    let names = header.map_or(&default_names[..], |header| &header[..column_count.min(header.len())]);
    let resolve_name = |position: usize, name: &str| {
        let matches = [names, &default_names].map(|names| find_name(names, name));
        match matches.into_iter().find(|(indices, _)| !indices.is_empty()) {
            Some((indices, category)) if indices.len() == 1 => Ok((indices[0], category)),
            Some((indices, _)) => bail!(
                "Plusieurs colonnes s'appellent {name:?} : donnez le numéro {} ou {} à la place du nom.",
                "Several columns are called {name:?}: give the number {} or {} in place of the name.",
                indices[0] + 1,
                indices[1] + 1
            ),
            None if header.is_some() => bail!(
                "Il n'y a pas de colonne {name:?} : choisissez parmi {:?}.",
                "There is no column {name:?}: choose from {:?}.",
                &names[..names.len().min(20)]
            ),
            None if column_count == 2 && columns.len() == 2 && !name.contains('=') => Ok((position, None)),
            None => bail!(
                "Sans en-tête, la colonne {name:?} est introuvable : donnez des numéros, comme .columns(1, 2).",
                "With no header, the column {name:?} cannot be found: give numbers, as in .columns(1, 2)."
            ),
        }
    };
    let select_field = |(position, column): (usize, &Column)| {
        let (index, category) = match column {
            Column::Name(name) => resolve_name(position, name)?,
            // A year is a name, even without its quotes.
            Column::Place(year)
                if let [index] = find_indices(names, &year.to_string())[..]
                    && *year as usize > column_count =>
            {
                (index, None)
            }
            Column::Place(number) => {
                let parameter = tr!("Le numéro de colonne", "The column number");
                (input::whole(&parameter, f64::from(*number), 1..=column_count)? - 1, None)
            }
        };
        let name = names.get(index).map(|name| strip_comment_marker(name)).filter(|name| !name.is_empty());
        let unique_name = name.filter(|name| find_indices(names, name) == [index]);
        let [name, unique_name] = [name, unique_name].map(|name| name.unwrap_or(&default_names[index]).to_owned());
        Ok(Field {
            index: index + row_name_count,
            number: index + 1,
            name,
            unique_name,
            kind: Kind::Number,
            date_format: None,
            category,
        })
    };
    columns.iter().enumerate().map(select_field).collect()
}

/// The indices of the `cells` called `name`, and the category that it selects if it is like `species = Gentoo`.
pub(super) fn find_name(cells: &[String], name: &str) -> (Vec<usize>, Option<Pattern>) {
    let splits = name.match_indices('=').map(|(index, _)| (&name[..index], Some(Pattern::new(&name[index + 1..]))));
    let mut matches =
        [(name, None)].into_iter().chain(splits).map(|(name, category)| (find_indices(cells, name), category));
    matches.find(|(indices, _)| !indices.is_empty()).unwrap_or_default()
}

/// An exact match takes precedence over one in another letter case.
fn find_indices(cells: &[String], name: &str) -> Vec<usize> {
    let filter_indices =
        |is_match: &dyn Fn(&str) -> bool| (0..cells.len()).filter(|&index| is_match(&cells[index])).collect::<Vec<_>>();
    let exact = filter_indices(&|cell| cell == name);
    if exact.is_empty() {
        filter_indices(&|cell| is_same_text(cell, name) || is_same_text(cell.trim_start_matches('#'), name))
    } else {
        exact
    }
}

/// Plotting programs write their header as a comment: `# x`. The `#` of `# of rooms` belongs to the name.
fn strip_comment_marker(name: &str) -> &str {
    name.strip_prefix('#').map(str::trim).filter(|rest| rest.chars().all(char::is_alphabetic)).unwrap_or(name)
}
