//! Compiling and running some of a notebook's statements as a program of their own, with no kernel.

#[cfg(target_os = "linux")]
mod confinement;
#[cfg(not(target_os = "linux"))]
#[path = "unconfined.rs"]
mod confinement;
mod process;

pub use confinement::Confinement;
pub use process::Limits;

use crate::kernel::language::{self, tr};
use crate::kernel::mistakes::{self, CELL, explain_panic};
use crate::kernel::{inference, source::Source};
use crate::setup::{Library, Toolchain};
use anyhow::Result;
use descente::display::kernel::MARKER;
use process::Ending;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

const OPENING: &str = "use descente::prelude::*;\nfn main() { descente::display::probe::run(|| {\n";
const CLOSING: &str = "\n;Ok(()) }) }\n";
const COMPILING: Limits = Limits { seconds: 60, megabytes: 4096 };

pub struct Workshop {
    toolchain: Toolchain,
    library: Library,
}

/// Why a program did not get to its end, in the notebook's language.
#[derive(Clone)]
pub enum Failure {
    /// It does not compile, it panics, or it meets an error.
    Mistake(String),
    /// It ran out of time or of memory, or crashed.
    Stopped(String),
}

impl Failure {
    pub fn sentence(&self) -> &str {
        let (Self::Mistake(sentence) | Self::Stopped(sentence)) = self;
        sentence
    }
}

/// Where and how a program runs.
pub struct Setting<'a> {
    pub folder: &'a Path,
    pub limits: Limits,
    /// With it, `folder` is the only place where the program may write.
    pub confinement: Option<&'a Confinement>,
}

impl Workshop {
    pub fn prepare() -> Result<Self> {
        let toolchain = Toolchain::find()?;
        Ok(Self { library: Library::prepare(&toolchain)?, toolchain })
    }

    /// All that a program has to read, to be compiled and to run. The course's checks are not among it.
    pub fn tools(&self) -> Vec<PathBuf> {
        let toolchain = ["bin", "lib"].map(|part| self.toolchain.sysroot.join(part));
        toolchain.into_iter().chain(self.library.shared_folders(&self.toolchain)).chain([self.library.data()]).collect()
    }

    /// What the statements report through [`descente::display::probe`]. The outer error is none of their doing.
    pub fn run(&self, statements: &str, setting: &Setting) -> Result<Result<Vec<Value>, Failure>> {
        let source = Source::new(statements);
        let source = inference::spelt_out(&source, std::iter::empty()).unwrap_or(source);
        let build = tempfile::tempdir()?;
        let program = build.path().join("program").with_extension(std::env::consts::EXE_EXTENSION);
        std::fs::write(build.path().join(CELL), [OPENING, &source.text, CLOSING].concat())?;

        // The compiler is confined too, since `include_str!` reads any file.
        let mut rustc = Command::new(self.toolchain.rustc());
        rustc.args([CELL, "--edition=2024", "--error-format=json", "-Awarnings", "-o"]).arg(&program);
        rustc.args(self.library.compiler_flags("descente", &self.toolchain)).current_dir(build.path());
        process::limit(&mut rustc, COMPILING);
        setting.confinement.map(|confinement| confinement.compiler(&mut rustc, build.path())).transpose()?;
        match process::run(rustc, COMPILING)? {
            Ending::Exited(_) => {}
            Ending::Failed(said) => return Ok(Err(Failure::Mistake(mistakes::sentence(source, OPENING, &said)))),
            Ending::TimedOut => return Ok(Err(too_long(COMPILING))),
        }

        let mut command = Command::new(&program);
        command.current_dir(setting.folder);
        if cfg!(windows) {
            command.env("PATH", std::env::join_paths(self.library.shared_folders(&self.toolchain))?);
        }
        process::limit(&mut command, setting.limits);
        setting
            .confinement
            .map(|confinement| confinement.program(&mut command, &program, setting.folder))
            .transpose()?;
        command.env(language::VARIABLE, language::code());
        // Each further arena would reserve 64 MB of the limit.
        command.env("MALLOC_ARENA_MAX", "1");
        Ok(outcome(process::run(command, setting.limits)?, setting.limits))
    }
}

fn outcome(ending: Ending, limits: Limits) -> Result<Vec<Value>, Failure> {
    let (Ending::Exited(said) | Ending::Failed(said)) = &ending else { return Err(too_long(limits)) };
    let reports = said.lines().filter_map(|line| serde_json::from_str::<Value>(line.strip_prefix(MARKER)?).ok());
    let reports: Vec<Value> = reports.collect();
    let last = reports.last().unwrap_or(&Value::Null);
    let megabytes = limits.megabytes;
    match (last["panic"].as_str(), last["end"].as_str(), &ending) {
        (Some(panic), ..) => Err(Failure::Mistake(explain_panic(panic))),
        (_, Some(error), _) => Err(Failure::Mistake(error.to_owned())),
        (.., Ending::Exited(_)) => Ok(reports),
        _ if said.contains("memory allocation of") => Err(Failure::Stopped(tr!(
            "Ce code demande plus de {megabytes} Mo de mémoire.",
            "This code needs more than {megabytes} MB of memory."
        ))),
        _ if said.contains("overflowed its stack") => Err(Failure::Stopped(tr!(
            "La pile a débordé, sans doute parce qu’une fonction s’appelle sans fin.",
            "The stack overflowed, probably because a function calls itself without end."
        ))),
        _ => Err(Failure::Stopped(tr!("Ce code s’est arrêté brutalement.", "This code crashed."))),
    }
}

fn too_long(Limits { seconds, .. }: Limits) -> Failure {
    Failure::Stopped(tr!("Ce code tourne encore après {seconds} s.", "This code is still running after {seconds} s."))
}
