//! From a notebook with its outputs to one HTML or PDF file, through nbconvert.

use super::browser::Browser;
use crate::jupyter::Jupyter;
use crate::notebook::Notebook;
use crate::run::filter;
use anyhow::Result;
use std::path::Path;

/// The page, with the pictures that its prose takes from `folder` written in. With a `printer`, its PDF.
pub fn render(
    jupyter: &Jupyter,
    mut notebook: Notebook,
    folder: Option<&Path>,
    printer: Option<&Browser>,
) -> Result<Vec<u8>> {
    let script = if printer.is_some() { None } else { crate::web::script_for(&notebook) };
    let about = &mut notebook.0["metadata"]["descente"];
    (about["print"], about["script"]) = (printer.is_some().into(), script.into());
    let mut nbconvert = jupyter.module("nbconvert");
    nbconvert
        .args(["--stdin", "--stdout", "--to=descente_jupyter.page.PageExporter"])
        .current_dir(folder.unwrap_or(Path::new(".")));
    let page = filter(nbconvert, &notebook)?;
    if let Some(printer) = printer { printer.print(&page) } else { Ok(page) }
}
