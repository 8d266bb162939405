//! The `descente` command: the course's launcher, its Jupyter kernel, and the instructor's tools.

mod artifacts;
mod bundle;
mod check;
mod course;
mod export;
mod figures;
mod handout;
mod init;
mod jupyter;
mod kernel;
mod ledger;
mod markdown;
mod master;
mod notebook;
mod output;
mod picture;
mod program;
mod progress;
mod refresh;
mod run;
mod script;
mod setup;
mod web;

use anyhow::Result;
use clap::{Parser, Subcommand};
use jupyter::Jupyter;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// A course on gradient descent, as Rust notebooks. With no command, opens it in JupyterLab.
#[derive(Parser)]
#[command(name = "descente", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the course in JupyterLab
    Lab {
        /// Passed on to JupyterLab
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Install what the course needs. Safe to interrupt and to repeat
    Setup,
    /// Run the course's own Jupyter, which knows the kernel `descente`
    #[command(disable_help_flag = true)]
    Jupyter {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Write a copy of the course, or update one. Never overwrites an edit
    Init { folder: PathBuf },
    /// Run notebooks and export them as HTML, slides, PDF or the students' copy
    Export(export::Options),
    /// Run notebooks and write each figure as SVG, PDF and PNG, with its numbers as JSON
    Figures(figures::Options),
    /// Mark notebooks by a master's checks, or else by the course's
    Check(check::Options),
    /// Run the course in a folder and store its outputs in place. Changes no source
    Refresh { folder: PathBuf },
    /// Convert SVG on standard input to PDF on standard output, for nbconvert
    #[command(hide = true)]
    SvgToPdf,
    /// Print the script of playgrounds, for Jupyter's server
    #[command(hide = true)]
    WebScript,
    /// Convert a notebook on standard input, as it is, to HTML or PDF on standard output, for JupyterLab
    #[command(hide = true)]
    Convert(export::saved::Options),
}

fn main() -> ExitCode {
    let outcome = match kernel::serve_if_asked() {
        Some(served) => served.map(|()| ExitCode::SUCCESS),
        None => run(Arguments::parse()),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(arguments: Arguments) -> Result<ExitCode> {
    match arguments.command.unwrap_or(Command::Lab { arguments: Vec::new() }) {
        Command::Lab { arguments } => return Jupyter::prepare()?.lab(&arguments),
        Command::Jupyter { arguments } => return Jupyter::prepare()?.run(&arguments),
        Command::Check(options) => return check::check(&options),
        Command::Setup => Jupyter::prepare().map(|_| eprintln!("Descente is ready."))?,
        Command::Init { folder } => init::init(&folder)?,
        Command::Export(options) => export::export(&options)?,
        Command::Figures(options) => figures::figures(&options)?,
        Command::Refresh { folder } => refresh::refresh(&folder)?,
        Command::WebScript => print!("{}", web::script()),
        Command::SvgToPdf => picture::pipe_to_pdf()?,
        Command::Convert(options) => export::saved::convert(&options)?,
    }
    Ok(ExitCode::SUCCESS)
}
