//! Reading columns of a CSV file or of a workbook, as people really save them.
//!
//! [`layout`] is inferred from a [`sample`] of the text. [`table`] scans the records into columns, [`rows`] removes or
//! rejects the rows that are not data, and [`conversion`] turns dates and words into numbers.

mod cells;
mod conversion;
mod dates;
mod field;
mod header;
mod labels;
mod layout;
mod missing;
mod rows;
mod sample;
mod selection;
mod source;
mod statistics;
mod summaries;
mod table;
mod totals;
mod values;

pub(super) use cells::is_same_text;
pub use selection::{Features, Fitted};

use super::{data_file, sheet};
use crate::input::{self, Column};
use crate::objective::regression::Data;
use crate::text::error::bail;
use crate::text::language::tr;
use crate::{Error, Result, files, limits};
use cells::Pattern;
use layout::Layout;
use missing::MissingValues;
use std::path::{Path, PathBuf};
use table::ScannedTable;

/// A CSV file, or an `.xlsx`, `.xls` or `.ods` workbook, to take columns from.
///
/// The separator, the encoding, the decimal mark, the header and what stands around the table are worked out
/// from the file. Anything ambiguous is an error that names the line and the column, and a message names every row
/// that is left out.
///
/// ```
/// use descente::prelude::*;
///
/// let cars = Csv::new(data_file("cars.csv")).columns("km", "price")?;
/// assert_eq!(cars.points()[0], (240_000.0, 3650.0));
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Csv {
    path: PathBuf,
    sheet: Option<String>,
    decimal: Option<char>,
    day_first: Option<bool>,
    has_header: Option<bool>,
    has_numeric_dates: Option<bool>,
    missing_values: MissingValues,
    skips_incomplete: bool,
}

impl Csv {
    /// The file or the workbook at this path, from the notebook's folder: `Csv::new(data_file("cars.csv"))`.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), ..Self::default() }
    }

    /// Leaves out the rows that lack a value in the chosen columns, and names them: `file.skip_incomplete()`.
    pub fn skip_incomplete(&self) -> Self {
        Self { skips_incomplete: true, ..self.clone() }
    }

    /// Adds codes that mean a missing value, such as −200: `file.missing_values(["-200", "mq"]).skip_incomplete()`.
    ///
    /// Letter case does not matter, and a numeric code matches any spelling of its number, such as `-200,0`.
    pub fn missing_values(&self, codes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut csv = self.clone();
        csv.missing_values.codes.extend(codes.into_iter().map(|code| Pattern::new(code.as_ref())));
        csv
    }

    /// States the decimal mark, for a file in which 1,234 could mean either: `file.decimal('.')`.
    pub fn decimal(&self, mark: char) -> Self {
        Self { decimal: Some(mark), ..self.clone() }
    }

    /// States whether 03/04/2020 is in April, for a file whose dates do not settle it: `file.day_first(true)`.
    pub fn day_first(&self, is_so: bool) -> Self {
        Self { day_first: Some(is_so), ..self.clone() }
    }

    /// States whether a column of cells such as 202003 or 3.2020 holds dates: `file.numeric_dates(true)`.
    pub fn numeric_dates(&self, are_dates: bool) -> Self {
        Self { has_numeric_dates: Some(are_dates), ..self.clone() }
    }

    /// States whether the first row names the columns, for a file that leaves a doubt: `file.header(true)`.
    pub fn header(&self, has_one: bool) -> Self {
        Self { has_header: Some(has_one), ..self.clone() }
    }

    /// Chooses a workbook's sheet, which is otherwise the first visible one: `Csv::new("sales.xlsx").sheet("2024")`.
    pub fn sheet(&self, name: &str) -> Self {
        Self { sheet: Some(name.to_owned()), ..self.clone() }
    }

    /// Reads `columns`, of which y is the last. Also returns the notices on ignored rows and converted cells, if any.
    #[doc(hidden)]
    pub fn read<T: Fitted>(&self, columns: &[Column]) -> Result<(T, Option<String>)> {
        let mut notices = Vec::new();
        let (values, names) = self.read_columns(columns, &mut notices)?;
        match T::assemble(values, names) {
            Ok(data) => Ok((data, (!notices.is_empty()).then(|| self.format_message(&notices)))),
            // The rows that were left out may be why too few remain.
            Err(error) => Err(Error::new(self.format_message(&[vec![error.to_string()], notices].concat()))),
        }
    }

    fn format_message(&self, messages: &[String]) -> String {
        format!("{:?} — {}", self.path.file_name().unwrap_or_default(), messages.join(" "))
    }

    /// The values and the name of each of `columns`.
    fn read_columns(&self, columns: &[Column], notices: &mut Vec<String>) -> Result<(Vec<Vec<f64>>, Vec<String>)> {
        input::length(&tr!("colonnes", "columns"), columns.len() as f64 - 1.0, limits::CURVED - 1)?;
        if let Some(other) = self.decimal.filter(|mark| !",.".contains(*mark)) {
            bail!(
                "{other:?} n'est pas un séparateur décimal : choisissez ',' ou '.'.",
                "{other:?} is not a decimal mark: choose ',' or '.'."
            );
        }
        let mut parse_text = |text: &str| -> Result<_> {
            let layout = Layout::infer(text, columns, self, notices)?;
            let mut table = ScannedTable::scan(&layout, &self.missing_values)?;
            rows::select_rows(&mut table, self, notices)?;
            let convert = |column| conversion::convert_column(column, &layout.source, &table.offsets, notices);
            table.columns.into_iter().map(convert).collect()
        };
        let (result, sheets) = if sheet::is_workbook(&self.path) {
            sheet::read_sheet(&self.path, self.sheet.as_deref()).map(|(text, sheets)| (parse_text(&text), sheets))?
        } else {
            (files::read_text(&self.path, parse_text)?, Vec::new())
        };
        result.map_err(|error| {
            let mut messages = vec![error.to_string()];
            if sheets.len() > 1 && self.sheet.is_none() {
                messages.push(tr!(
                    ".sheet(…) choisit une feuille parmi {sheets:?}.",
                    ".sheet(…) chooses a sheet from {sheets:?}."
                ));
            }
            Error::new(self.format_message(&messages))
        })
    }
}

impl Data {
    /// The lecture's 24 cars, with their mileage in km and their price: `Data::cars()?`.
    pub fn cars() -> Result<Self> {
        let (mut cars, _) = Csv::new(data_file("cars.csv")).read::<Self>(&["km".into(), "price".into()])?;
        cars.0.names = vec![tr!("kilométrage", "mileage"), tr!("prix", "price")];
        Ok(cars)
    }
}
