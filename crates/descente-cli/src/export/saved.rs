//! `descente convert`, for JupyterLab's export menu: a notebook as it was saved, with its answers and its outputs.

use super::browser::Browser;
use super::render::render;
use crate::jupyter::Jupyter;
use crate::notebook::Notebook;
use anyhow::Result;
use serde_json::json;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Html,
    Pdf,
}

#[derive(clap::Args)]
pub struct Options {
    /// Where the notebook is kept. Without it, only checks that this machine can make the format
    path: Option<PathBuf>,
    #[arg(long)]
    to: Format,
    /// Keep the scripts of its outputs
    #[arg(long)]
    trusted: bool,
}

pub fn convert(options: &Options) -> Result<()> {
    let browser = (options.to == Format::Pdf).then(Browser::find).transpose()?;
    let Some(path) = &options.path else { return Ok(()) };
    let mut notebook = Notebook::parse(io::read_to_string(io::stdin())?.as_bytes())?;
    let title = notebook.title().unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    notebook.0["metadata"]["descente"] = json!({
        "title": title,
        "language": notebook.language(),
        "as_saved": true,
        "untrusted": !options.trusted,
    });
    let folder = path.parent().filter(|folder| folder.is_dir());
    Ok(io::stdout().write_all(&render(&Jupyter::prepare()?, notebook, folder, browser.as_ref())?)?)
}
