//! The course's own Jupyter. It neither reads nor writes the user's.

use crate::setup::{self, Component, Rust, Toolchain};
use crate::{bundle, course};
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

pub struct Jupyter {
    python: PathBuf,
    executable: PathBuf,
    files: Component,
    /// This user's settings, workspaces and trusted notebooks.
    state: PathBuf,
    /// The other pieces that it uses.
    pieces: Vec<Component>,
}

impl Jupyter {
    /// Sets up whatever is not set up yet.
    pub fn prepare() -> Result<Self> {
        let toolchain = Toolchain::find()?;
        // What may be missing is looked for before any long step.
        setup::std_source(&toolchain)?;
        let (python, environment) = setup::python()?;
        let (files, Rust { library, std_source }) = (setup::jupyter_files()?, Rust::prepare(&toolchain)?);
        let jupyter = Self {
            python,
            executable: std::env::current_exe()?,
            files,
            state: dirs::data_local_dir().context("there is no home folder")?.join("descente"),
            pieces: [library.0, std_source].into_iter().chain(environment).collect(),
        };
        jupyter.trust_course()?;
        Ok(jupyter)
    }

    /// Signs the published notebooks, so that their players are live before any cell is run.
    /// A signature is of the content: it holds for an exact copy anywhere, and for nothing else.
    fn trust_course(&self) -> Result<()> {
        let notebooks = course::published();
        if notebooks.is_empty() {
            return Ok(());
        }
        let sign = |site: &setup::Site| {
            let copies = tempfile::tempdir()?;
            bundle::unpack(&notebooks, copies.path())?;
            let mut trust = self.module("nbformat.sign");
            trust.args(notebooks.iter().map(|(name, _)| copies.path().join(name)));
            site.run(trust).map(drop)
        };
        Component::ensure(&self.state, "trusted", &notebooks, sign).map(drop)
    }

    /// `python -m module`, with the course's settings.
    pub fn module(&self, module: &str) -> Command {
        let mut python = Command::new(&self.python);
        // `python -m` would import from the working folder, which may hold students' files.
        python.args(["-s", "-c", "import sys, runpy; del sys.path[0]; runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)", module]);
        let path = std::env::var_os("PATH").unwrap_or_default();
        let scripts = self.python.parent().map(Path::to_owned);
        python
            .env("PATH", std::env::join_paths(scripts.into_iter().chain(std::env::split_paths(&path))).unwrap_or(path));
        for inherited in [
            "PYTHONHOME",
            "JUPYTERLAB_DIR",
            "JUPYTERLAB_SETTINGS_DIR",
            "JUPYTERLAB_WORKSPACES_DIR",
            "JUPYTER_NO_CONFIG",
        ] {
            python.env_remove(inherited);
        }
        let is_french = sys_locale::get_locale().is_some_and(|locale| locale.split('-').next() == Some("fr"));
        let settings = ["etc/jupyter"].into_iter().chain(is_french.then_some(setup::FRENCH_SETTINGS));
        let settings = std::env::join_paths(settings.map(|folder| self.files.folder.join(folder)));
        python.env("JUPYTER_CONFIG_PATH", settings.unwrap_or_default()).envs([
            ("DESCENTE_EXECUTABLE", self.executable.clone()),
            ("PYTHONPATH", self.files.folder.join("lib")),
            ("PYTHONUTF8", "1".into()),
            ("JUPYTER_PATH", self.files.folder.join("share/jupyter")),
            ("JUPYTER_CONFIG_DIR", self.state.join("config")),
            ("JUPYTER_DATA_DIR", self.state.join("data")),
            ("JUPYTER_RUNTIME_DIR", self.runtime_folder()),
            ("IPYTHONDIR", self.state.join("ipython")),
        ]);
        python
    }

    /// Holds the private page through which the browser is given Jupyter's token. Ubuntu's browsers
    /// are snaps, which cannot read a hidden folder.
    fn runtime_folder(&self) -> PathBuf {
        let mut browsers = ["chromium", "firefox"].into_iter().flat_map(which::which_all).flatten();
        let has_snap = browsers.any(|browser| browser.parent().is_some_and(|folder| folder.ends_with("snap/bin")));
        dirs::home_dir()
            .filter(|_| has_snap)
            .map_or_else(|| self.state.join("runtime"), |home| home.join("descente-runtime"))
    }

    pub fn run(&self, arguments: &[OsString]) -> Result<ExitCode> {
        self.hand_over(self.module("jupyter").args(arguments))
    }

    /// Opens JupyterLab on the course's first page, unless `arguments` name something else to open.
    pub fn lab(&self, arguments: &[OsString]) -> Result<ExitCode> {
        let mut lab = self.module("jupyterlab");
        let sets = |settings: &[&str]| {
            arguments.iter().any(|argument| settings.iter().any(|setting| argument.to_string_lossy().contains(setting)))
        };
        if !arguments.iter().any(|argument| Path::new(argument).exists()) && !sets(&["notebook-dir", "root_dir"]) {
            let folder = course::find_or_create()?;
            if folder.join(course::INDEX).exists() && !sets(&["default_url"]) {
                lab.arg(format!("--LabApp.default_url=/lab/tree/{}", course::INDEX));
            }
            lab.current_dir(folder);
        }
        #[cfg(unix)]
        crate::kernel::spare::provide(&mut lab)?;
        self.hand_over(lab.args(arguments))
    }

    /// Lets Jupyter take this process's place, so that Ctrl-C and signals reach it as usual.
    fn hand_over(&self, command: &mut Command) -> Result<ExitCode> {
        #[cfg(unix)]
        let status: std::io::Result<std::process::ExitStatus> = {
            self.pieces.iter().chain([&self.files]).for_each(Component::hold_across_exec);
            Err(std::os::unix::process::CommandExt::exec(command))
        };
        #[cfg(not(unix))]
        let status = command.status();
        Ok(if status.context("cannot start Jupyter")?.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
