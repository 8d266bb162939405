//! `descente figures`: every figure of some notebooks, as files.

mod animation;
mod theme;

use crate::jupyter::Jupyter;
use crate::notebook::{Notebook, is_truncated, records};
use crate::output::{Staging, unique_name};
use crate::picture::Picture;
use crate::run::{Runner, Selection, side_by_side};
use anyhow::{Result, bail};
use serde_json::Value;
use std::collections::HashSet;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The folder to write to. Each notebook gets a folder in it
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    look: theme::Options,
    /// Also write each player as an animated GIF
    #[arg(long)]
    gif: bool,
}

pub fn figures(options: &Options) -> Result<()> {
    let (inputs, staging, theme) = (options.selection.inputs()?, Staging::new(&options.out)?, options.look.theme()?);
    let jupyter = Jupyter::prepare()?;
    let wanted = if options.gif { "numbers films" } else { "numbers" };
    let environment = vec![("DESCENTE_EXPORT", wanted.to_owned()), theme.variable()];
    let runner = Runner { jupyter: &jupyter, timeout: options.selection.timeout, environment };
    let counts = side_by_side(&inputs, |input| {
        let notebook = runner.run(input, &Notebook::read(&input.path)?)?;
        if let Some(index) = notebook.cells().iter().position(is_truncated) {
            bail!("cell {} shows more than 2,000 things or 400 MB, so its later figures are lost: split it", index + 1);
        }
        let figures = named_figures(&notebook);
        for (name, figure) in &figures {
            let file = |extension: &str| input.name.with_extension("").join(format!("{name}.{extension}"));
            let svg = figure["svg"].as_str().unwrap_or_default();
            let picture = Picture::parse(svg)?;
            let mut numbers = figure["numbers"].clone();
            numbers["name"] = name.as_str().into();
            staging.write(&file("svg"), svg)?;
            staging.write(&file("pdf"), picture.pdf()?)?;
            staging.write(&file("png"), picture.png()?)?;
            staging.write(&file("json"), numbers.to_string())?;
            if let Some(film) = figure["film"].as_str() {
                staging.write(&file("gif"), animation::Film::unpack(film)?.gif()?)?;
            }
        }
        Ok(figures.len())
    })?;
    staging.commit()?;
    eprintln!("Wrote {} figures to {}", counts.iter().sum::<usize>(), options.out.display());
    Ok(())
}

/// A figure goes by the name set in its code, else by its cell's name, else by its kind. A name that
/// is already taken gets a number.
fn named_figures(notebook: &Notebook) -> Vec<(String, Value)> {
    let mut taken = HashSet::new();
    let mut named = Vec::new();
    for cell in notebook.cells() {
        for figure in records(cell, "figure") {
            let from_cell = cell["metadata"]["name"].as_str().filter(|_| figure["renamed"] != true);
            let wanted = from_cell.or(figure["name"].as_str()).unwrap_or("figure");
            named.push((unique_name(wanted, &mut taken), figure));
        }
    }
    named
}
