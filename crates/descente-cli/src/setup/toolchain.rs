//! The Rust toolchain that compiles the cells, and what it may lack.

use anyhow::{Context, Result, bail, ensure};
use std::path::PathBuf;
use std::process::Command;

#[derive(Hash)]
pub struct Toolchain {
    version: String,
    pub sysroot: PathBuf,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let ask = |question: &str| {
            let answer = Command::new("rustc").arg(question).output().ok().filter(|answer| answer.status.success());
            let advice = "Rust is missing: install it from https://rustup.rs, or run `rustup default stable`, then open a new terminal";
            Ok::<_, anyhow::Error>(String::from_utf8(answer.context(advice)?.stdout)?.trim().to_owned())
        };
        let toolchain = Self { version: ask("-vV")?, sysroot: ask("--print=sysroot")?.into() };
        let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
        let oldest = env!("CARGO_PKG_RUST_VERSION");
        ensure!(minor(&toolchain.version) >= minor(oldest), "Rust {oldest} or later is needed: run `rustup update`");
        toolchain.check_linker()?;
        Ok(toolchain)
    }

    /// On Windows, rustc finds the linker by itself and says what to install.
    fn check_linker(&self) -> Result<()> {
        if cfg!(unix) && which::which("cc").is_err() {
            let remedy = if cfg!(target_os = "macos") {
                "`xcode-select --install`"
            } else {
                "`sudo apt install build-essential` (Fedora: `sudo dnf install gcc`)"
            };
            bail!("the linker `cc` is missing: install it with {remedy}");
        }
        Ok(())
    }

    pub fn rustc(&self) -> PathBuf {
        self.sysroot.join("bin/rustc").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Has cargo and evcxr use this very toolchain. evcxr asks rustup before it looks at PATH.
    pub fn variables(&self) -> [(&'static str, PathBuf); 2] {
        [("RUSTC", self.rustc()), ("RUSTUP_TOOLCHAIN", self.sysroot.clone())]
    }

    /// The host's target triple.
    pub fn host(&self) -> &str {
        self.version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default()
    }

    /// The folder of the standard library that cells are linked to.
    pub fn std_binaries(&self) -> PathBuf {
        self.sysroot.join("lib/rustlib").join(self.host()).join("lib")
    }

    /// The standard library's source, from which evcxr works out the types of variables.
    pub fn std_source(&self) -> Result<PathBuf> {
        let source = std::env::var_os("RUST_SRC_PATH")
            .map_or_else(|| self.sysroot.join("lib/rustlib/src/rust/library"), PathBuf::from);
        let present = || source.join("core/src/lib.rs").exists();
        if !present() && std::env::var_os("RUST_SRC_PATH").is_none() && which::which("rustup").is_ok() {
            eprintln!("Adding rust-src to the Rust toolchain");
            let mut rustup = Command::new("rustup");
            rustup.args(["component", "add", "rust-src"]);
            crate::progress::follow(rustup).ok();
        }
        ensure!(
            present(),
            "rust-src is missing from {}: install it with `rustup component add rust-src`, or point RUST_SRC_PATH at its `library` folder",
            source.display()
        );
        Ok(source)
    }
}
