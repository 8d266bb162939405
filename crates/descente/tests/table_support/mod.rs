//! Reading tables together with their notices, and saving them as workbooks.
#![allow(dead_code)]

use descente::Result;
use descente::input::Column;
use descente::prelude::*;
use std::io::{Cursor, Write};

pub type Points = Vec<(f64, f64)>;

/// The points of columns `x` and `y`, and the notice that `.columns` would show, which is empty if there is none.
pub fn read_points(csv: &Csv, x: impl Into<Column>, y: impl Into<Column>) -> Result<(Points, String)> {
    let (data, notice) = csv.read::<Data>(&[x.into(), y.into()])?;
    Ok((data.points(), notice.unwrap_or_default()))
}

pub fn create_points(x: &[f64], y: &[f64]) -> Points {
    assert_eq!(x.len(), y.len());
    x.iter().copied().zip(y.iter().copied()).collect()
}

/// The line numbers that a French `message` names, as in `Ligne 3`, `ligne 5` or `lignes 5, 7 à 9`.
pub fn list_named_lines(message: &str) -> Vec<usize> {
    let mut lines = Vec::new();
    for mention in message.to_lowercase().split("ligne").skip(1) {
        let mut is_range = false;
        for word in
            mention.trim_start_matches('s').split([' ', '\u{a0}', ',', '.', ')']).filter(|word| !word.is_empty())
        {
            match (word.parse::<usize>(), lines.last()) {
                (Ok(last), Some(&first)) if std::mem::take(&mut is_range) => lines.extend(first + 1..=last),
                (Ok(line), _) => lines.push(line),
                _ if word == "à" => is_range = true,
                _ => break,
            }
        }
    }
    lines
}

/// A cell of a workbook.
#[derive(Clone, Debug)]
pub enum SheetCell {
    Number(f64),
    /// Days since 1899-12-30, formatted as a date and a time.
    Date(f64),
    Text(String),
}

/// Calls `read` on a temporary `.xlsx` file that holds `rows`.
pub fn with_workbook<T>(rows: &[Vec<SheetCell>], read: impl FnOnce(Csv) -> T) -> T {
    let format_cell = |cell: &SheetCell| match cell {
        SheetCell::Number(value) => format!("<c><v>{value}</v></c>"),
        SheetCell::Date(days) => format!(r#"<c s="1"><v>{days}</v></c>"#),
        SheetCell::Text(text) if text.is_empty() => "<c/>".to_owned(),
        SheetCell::Text(text) => format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, html_escape::encode_text(text)),
    };
    let format_row = |row: &Vec<SheetCell>| format!("<row>{}</row>", row.iter().map(format_cell).collect::<String>());
    let sheet =
        format!("<worksheet><sheetData>{}</sheetData></worksheet>", rows.iter().map(format_row).collect::<String>());
    let namespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let format_relationship = |kind: &str, target: &str| {
        format!(r#"<Relationships><Relationship Id="r1" Type="{namespace}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let parts = [
        ("_rels/.rels", format_relationship("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", format_relationship("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{namespace}"><sheets><sheet name="Sheet" r:id="r1"/></sheets></workbook>"#),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#.to_owned(),
        ),
        ("xl/worksheets/sheet1.xml", sheet),
    ];
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(name, options).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    let file = tempfile::Builder::new().suffix(".xlsx").tempfile().unwrap();
    std::fs::write(&file, archive.finish().unwrap().into_inner()).unwrap();
    read(Csv::new(&file))
}
