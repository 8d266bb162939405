//! `descente export`: notebooks as the students' copy, or as HTML, slides or PDF through nbconvert.

mod browser;
mod forms;
mod links;
mod playground;
mod predictions;
mod render;
pub mod saved;
mod site;
mod slides;
mod solutions;
mod students;
mod wording;

use crate::jupyter::Jupyter;
use crate::notebook::Notebook;
use crate::output::Staging;
use crate::run::{Input, Runner, Selection, side_by_side};
use anyhow::{Context, Result, ensure};
use browser::Browser;
use rayon::prelude::*;
use render::render;
use serde_json::{Value, json};
use site::Site;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use students::Folder;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Html,
    Slides,
    Pdf,
    /// The students' copy, with its questions and its data
    Notebook,
}

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The format. PDF needs Chromium, Chrome or Edge
    #[arg(long, default_value = "html")]
    to: Format,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Fill in and run every answer, and show the worked solutions
    #[arg(long)]
    solutions: bool,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Slides => "slides",
            Self::Pdf => "pdf",
            Self::Notebook => "notebook",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Slides => "slides.html",
            Self::Pdf => "pdf",
            Self::Notebook => "ipynb",
        }
    }
}

pub fn export(options: &Options) -> Result<()> {
    ensure!(
        options.to != Format::Notebook || !options.solutions,
        "the notebook with the solutions is the master itself: choose another format"
    );
    let (inputs, staging) = (options.selection.inputs()?, Staging::new(&options.out)?);
    let browser = (options.to == Format::Pdf).then(Browser::find).transpose()?;
    let jupyter = Jupyter::prepare()?;
    let content = if options.solutions { "solutions" } else { "handout" };
    let environment = vec![("DESCENTE_EXPORT", format!("{content} {}", options.to.name()))];
    let runner = Runner { jupyter: &jupyter, timeout: options.selection.timeout, environment };
    match options.to {
        Format::Notebook => notebooks(&inputs, &runner, &staging)?,
        _ => pages(options, &inputs, &runner, &staging, browser)?,
    }
    eprintln!("Wrote {} files to {}", staging.commit()?, options.out.display());
    Ok(())
}

fn notebooks(inputs: &[Input], runner: &Runner, staging: &Staging) -> Result<()> {
    let prepare = |input: &Input| {
        Ok((input.path.clone(), Folder::prepare(input).with_context(|| input.name.display().to_string())?))
    };
    let folders = inputs.iter().map(prepare).collect::<Result<HashMap<_, _>>>()?;
    side_by_side(inputs, |input| folders[&input.path].write(runner, input, staging)).map(drop)
}

fn pages(
    options: &Options,
    inputs: &[Input],
    runner: &Runner,
    staging: &Staging,
    browser: Option<Browser>,
) -> Result<()> {
    let (format, site) = (options.to, Site::plan(inputs, options.to)?);
    let write = |file: &Path, mut notebook: Notebook, mut about: Value, folder: Option<&Path>| {
        about["slides"] = json!((format == Format::Slides).then(|| slides::deck(&notebook)));
        notebook.0["metadata"]["descente"] = about;
        staging.write(file, render(runner.jupyter, notebook, folder, browser.as_ref())?)
    };

    let ids = side_by_side(inputs, |input| {
        let page = site.page_of(&input.path).context("it has no page")?;
        let mut notebook =
            if options.solutions { solutions::run(runner, input) } else { students::page(runner, input) }?;
        wording::adapt(&mut notebook, format);
        links::relink(&mut notebook, page, &site);
        if !options.solutions {
            predictions::hide(&mut notebook, format);
        }
        let asked = |graded_too: bool| {
            forms::ids(&notebook, |form| format != Format::Pdf && (graded_too || form["is_graded"] == false))
        };
        if !page.is_lesson() {
            students::tell_of_practice(&asked(false), input);
        }
        let ids = asked(true);
        write(&page.file, notebook, site.about(page, &ids), input.path.parent()).map(|()| ids)
    })?;

    let playgrounds = site.pages.iter().filter(|page| page.source.is_none());
    let playgrounds = playgrounds.map(|page| (&page.file, playground::notebook(page), site.about(page, &[])));
    let front = site.index.iter().map(|index| (index, Notebook::of(Vec::new()), site.front(&ids)));
    let own_pages: Vec<_> = playgrounds.chain(front).collect();
    own_pages.into_par_iter().try_for_each(|(file, notebook, about)| write(file, notebook, about, None))
}
