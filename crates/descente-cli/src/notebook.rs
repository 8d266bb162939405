//! A notebook's JSON: its cells, what they showed, and what went wrong in them.

use crate::kernel::{RECORDS, TRUNCATED};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::Path;

/// The tag of a cell whose output gives an answer away.
pub const WITHHOLD: &str = "withhold";
/// The tag of a cell whose result the student is asked to predict.
pub const PREDICT: &str = "predict";

#[derive(Clone)]
pub struct Notebook(pub Value);

impl Notebook {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&std::fs::read(path).context("cannot read the file")?)
    }

    pub fn of(cells: Vec<Value>) -> Self {
        Self(json!({ "nbformat": 4, "nbformat_minor": 4, "cells": cells, "metadata": {} }))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let json: Value =
            serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).context("not a notebook: its JSON is broken")?;
        let is_cell = |cell: &Value| cell["cell_type"].is_string() && cell["metadata"].is_object();
        let is_notebook =
            json["metadata"].is_object() && json["cells"].as_array().is_some_and(|cells| cells.iter().all(is_cell));
        ensure!(is_notebook, "not a notebook in format 4");
        Ok(Self(json))
    }

    /// As Jupyter writes it, so that opening and saving it changes little.
    pub fn serialised(&self) -> Result<Vec<u8>> {
        let mut writer =
            serde_json::Serializer::with_formatter(Vec::new(), serde_json::ser::PrettyFormatter::with_indent(b" "));
        self.0.serialize(&mut writer)?;
        Ok([writer.into_inner(), b"\n".to_vec()].concat())
    }

    pub fn cells(&self) -> &[Value] {
        self.0["cells"].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn cells_mut(&mut self) -> &mut [Value] {
        self.0["cells"].as_array_mut().map_or(&mut [], Vec::as_mut_slice)
    }

    pub fn retain_cells(&mut self, keep: impl Fn(usize, &Value) -> bool) {
        self.0["cells"] = self
            .cells()
            .iter()
            .enumerate()
            .filter(|(rank, cell)| keep(*rank, cell))
            .map(|(_, cell)| cell.clone())
            .collect();
    }

    /// The source of each code cell.
    pub fn code(&self) -> impl Iterator<Item = String> {
        self.cells().iter().filter(|cell| is_code(cell)).map(source)
    }

    /// The language that its code chooses.
    pub fn language(&self) -> &'static str {
        if self.code().any(|code| chooses_english(&code)) { "en" } else { "fr" }
    }

    /// Its first top-level heading.
    pub fn title(&self) -> Option<String> {
        let heading =
            |cell: &Value| source(cell).lines().find_map(|line| Some(line.strip_prefix("# ")?.trim().to_owned()));
        self.cells().iter().filter(|cell| !is_code(cell)).find_map(heading)
    }

    /// The rank of the cell that failed, as the runner noted it, and its number (from 1), first line and message.
    pub fn failure(&self) -> Option<(usize, String)> {
        let describe = |(index, cell): (usize, &Value)| {
            let message = cell["metadata"]["descente_failure"].as_str()?;
            let opening: String = source(cell)
                .lines()
                .find(|line| !line.trim().is_empty())
                .unwrap_or_default()
                .chars()
                .take(50)
                .collect();
            Some((index, format!("cell {} (`{opening}`): {message}", index + 1)))
        };
        self.cells().iter().enumerate().find_map(describe)
    }
}

pub fn chooses_english(code: &str) -> bool {
    code.lines().any(|line| line.split("//").next().is_some_and(|line| line.contains(r#"language("en")"#)))
}

pub fn prose(markdown: &str) -> Value {
    json!({ "cell_type": "markdown", "metadata": {}, "source": markdown })
}

pub fn is_code(cell: &Value) -> bool {
    cell["cell_type"] == "code"
}

pub fn has_tag(cell: &Value, tag: &str) -> bool {
    cell["metadata"]["tags"].as_array().is_some_and(|tags| tags.iter().any(|found| found == tag))
}

/// Notebooks store a text whole, or as a list of its lines.
pub fn text(value: &Value) -> String {
    match value {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        other => other.as_str().unwrap_or_default().to_owned(),
    }
}

pub fn source(cell: &Value) -> String {
    text(&cell["source"])
}

fn outputs(cell: &Value) -> impl Iterator<Item = &Value> {
    cell["outputs"].as_array().into_iter().flatten()
}

/// Whether the kernel dropped some of what a cell showed, other than printed text.
pub fn is_truncated(cell: &Value) -> bool {
    outputs(cell).any(|output| output["metadata"][TRUNCATED] == true)
}

/// The helper crate's record of each thing of this kind that a cell showed.
pub fn records(cell: &Value, kind: &str) -> Vec<Value> {
    let lines: Vec<String> = outputs(cell).map(|output| text(&output["data"][RECORDS])).collect();
    let records =
        lines.iter().flat_map(|lines| lines.lines()).filter_map(|line| serde_json::from_str::<Value>(line).ok());
    records.filter(|record| record["kind"] == kind).collect()
}
