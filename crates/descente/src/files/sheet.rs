//! One sheet of a workbook, as tab-separated text with the same rows and columns.
//!
//! A text cell is written with a leading space. That distinguishes the text `1.234`, whose point may separate thousands,
//! from the stored number 1.234.

use super::csv::is_same_text;
use crate::text::error::{bail, error};
use crate::{Error, Result};
use calamine::{Data, DataType, Reader, SheetVisible};
use std::path::Path;

pub(super) const SEPARATOR: u8 = b'\t';
const EXTENSIONS: [&str; 4] = ["xlsx", "xlsm", "xls", "ods"];

pub(super) fn is_workbook(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// The text of the sheet `sheet_name`, or of the first visible sheet that is not empty, and the visible sheets' names.
pub(super) fn read_sheet(path: &Path, sheet_name: Option<&str>) -> Result<(String, Vec<String>)> {
    let to_error = |cause: calamine::Error| {
        error!("Le classeur {path:?} est illisible ({cause}).", "The workbook {path:?} cannot be read ({cause}).")
    };
    let bytes = super::read(path)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(std::io::Cursor::new(&bytes[..])).map_err(to_error)?;
    let visible_sheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let (visible_names, all_names): (Vec<String>, _) =
        (visible_sheets.map(|sheet| sheet.name.clone()).collect(), workbook.sheet_names());
    let is_selected = |name: &&String| match sheet_name {
        Some(requested) => is_same_text(name, requested),
        None => visible_names.contains(name),
    };
    for name in all_names.iter().filter(is_selected) {
        let range = workbook.worksheet_range(name).map_err(to_error)?;
        if let Some((top, left)) = range.start() {
            let mut writer = csv::WriterBuilder::new().delimiter(SEPARATOR).from_writer(vec![b'\n'; top as usize]);
            let margin = std::iter::repeat_n(String::new(), left as usize);
            let written =
                range.rows().try_for_each(|row| writer.write_record(margin.clone().chain(row.iter().map(format_cell))));
            written.and_then(|()| Ok(writer.flush()?)).map_err(|cause| Error::new(cause.to_string()))?;
            return Ok((String::from_utf8_lossy(writer.get_ref()).into_owned(), visible_names));
        }
    }
    bail!(
        "Dans {path:?}, la feuille est vide ou introuvable : donnez à .sheet(…) un nom parmi {all_names:?}.",
        "In {path:?}, the sheet is empty or cannot be found: give .sheet(…) a name from {all_names:?}."
    )
}

/// Whether an untrimmed cell of the text from [`read_sheet`] was stored as text.
pub(super) fn is_text_cell(cell: &[u8]) -> bool {
    cell.starts_with(b" ")
}

fn format_cell(cell: &Data) -> String {
    match cell {
        Data::String(text) => format!(" {}", text.replace(['\n', '\r'], " ")),
        Data::DateTime(time) if time.is_datetime() => match cell.as_datetime() {
            Some(datetime) if time.as_f64() < 1.0 => datetime.time().to_string(),
            Some(datetime) => datetime.to_string(),
            None => String::new(),
        },
        Data::DurationIso(text) => cell.as_time().map_or_else(|| text.clone(), |time| time.to_string()),
        Data::Error(_) => "#N/A".to_owned(),
        _ => cell.to_string(),
    }
}
