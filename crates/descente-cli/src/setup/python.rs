//! The Python that runs Jupyter, and the files that teach Jupyter about the course.

use super::{Component, home};
use crate::bundle;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

const KERNEL_SPEC: &str = "share/jupyter/kernels/descente/kernel.json";
/// Takes the place of an optional module of jsonschema, which spends a second building parsers in
/// every Jupyter process, for a format that no notebook uses.
const SLOW_IMPORT: (&str, &str) = ("lib/rfc3987_syntax.py", "raise ImportError\n");
/// Settings that apply on a French system. JupyterLab by itself would follow that of France only.
pub const FRENCH_SETTINGS: &str = "etc/french";
const FRENCH_MENUS: (&str, &str) = (
    "labconfig/default_setting_overrides.d/french.json",
    r#"{ "@jupyterlab/translation-extension:plugin": { "locale": "fr_FR" } }"#,
);
const SUITABLE: &str = "import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))";

fn interpreter(environment: &Path) -> PathBuf {
    environment.join(if cfg!(windows) { "Scripts" } else { "bin" }).join(format!("python{EXE_SUFFIX}"))
}

/// The Python of the environment that the wheel was installed in, or else a private, pinned one.
pub fn python() -> Result<(PathBuf, Option<Component>)> {
    let executable = std::env::current_exe()?;
    if let Some(prefix) =
        executable.ancestors().nth(2).filter(|prefix| prefix.join(KERNEL_SPEC).exists() && interpreter(prefix).exists())
    {
        return Ok((interpreter(prefix), None));
    }
    let mut private = private_environment()?;
    // Upgrading the system's Python can take away the one that the environment was made from.
    if !interpreter(&private.folder).exists() {
        private.discard()?;
        private = private_environment()?;
    }
    Ok((interpreter(&private.folder), Some(private)))
}

fn private_environment() -> Result<Component> {
    let requirements = bundle::text("python/requirements.txt");
    Component::ensure(&home()?, "python", requirements, |site| {
        let mut venv = Command::new(find_python()?);
        eprintln!("Installing JupyterLab in a private environment (once, about a minute)");
        venv.args(["-I", "-m", "venv"]).arg(site.folder);
        site.run(venv)?;
        let list = site.folder.join("requirements.txt");
        bundle::write(&list, requirements)?;
        let mut pip = Command::new(interpreter(site.folder));
        pip.args([
            "-I",
            "-m",
            "pip",
            "install",
            "--no-input",
            "--no-user",
            "--disable-pip-version-check",
            "--requirement",
        ])
        .arg(list);
        site.run(pip).map(drop).context("cannot install JupyterLab (the first set-up needs the network)")
    })
}

fn find_python() -> Result<String> {
    let remedy = match std::env::consts::OS {
        "windows" => "`winget install Python.Python.3.13`",
        "macos" => "`brew install python`",
        _ => "`sudo apt install python3 python3-venv` (Fedora: `sudo dnf install python3`)",
    };
    let suits = |name: &String| {
        Command::new(name).args(["-I", "-c", SUITABLE]).output().is_ok_and(|answer| answer.status.success())
    };
    // Beside an old `python3`, a newer one goes by its number.
    let numbered = (11..=20).map(|minor| format!("python3.{minor}"));
    let found = ["python3", "python", "py"].map(String::from).into_iter().chain(numbered).find(suits);
    found.with_context(|| format!("Python 3.11 or later, with its venv module, is missing: install it with {remedy}"))
}

/// The kernel's description, nbconvert's templates, the settings, and their Python package.
pub fn jupyter_files() -> Result<Component> {
    let (data, package) = (bundle::under("python/wheel/data/"), bundle::under("python/descente_jupyter/"));
    let executable = std::env::current_exe()?;
    Component::ensure(&home()?, "jupyter", (&data, &package, &executable, SLOW_IMPORT, FRENCH_MENUS), |site| {
        bundle::unpack(&data, site.folder)?;
        bundle::unpack(&package, &site.folder.join("lib/descente_jupyter"))?;
        bundle::write(&site.folder.join(SLOW_IMPORT.0), SLOW_IMPORT.1)?;
        bundle::write(&site.folder.join(FRENCH_SETTINGS).join(FRENCH_MENUS.0), FRENCH_MENUS.1)?;
        let mut spec: Value = serde_json::from_slice(&std::fs::read(site.folder.join(KERNEL_SPEC))?)?;
        spec["argv"] = json!([executable.to_string_lossy(), "--control_file", "{connection_file}"]);
        bundle::write(&site.folder.join(KERNEL_SPEC), format!("{spec:#}"))
    })
}
