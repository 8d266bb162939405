//! The helper crate, compiled once into a shared library that every cell links to.
//!
//! Cells depend on a facade with no dependency of its own, so cargo has nothing to resolve, fetch or
//! check for them. To rustc the facade re-exports the library; to rust-analyzer it is the outline.

use super::component::Site;
use super::outline::{self, outline};
use super::{Component, Toolchain, home};
use crate::artifacts::parse_artifacts;
use crate::bundle;
use anyhow::{Context, Result};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const FACADE: [bundle::File; 3] = [
    ("Cargo.toml", include_bytes!("facade/manifest.toml")),
    ("lib.rs", include_bytes!("facade/lib.rs")),
    ("printing.rs", include_bytes!("facade/printing.rs")),
];

pub struct Library(pub Component);

impl Library {
    pub fn prepare(toolchain: &Toolchain) -> Result<Self> {
        let (source, mut data) = (bundle::under("crates/descente/"), bundle::under("notebooks/"));
        data.retain(|(name, _)| name.starts_with("data/") || name.starts_with("checks/"));
        let workspace = bundle::text("Cargo.toml").replace(r#", "crates/descente-cli", "crates/descente-web""#, "");
        let inputs = (toolchain, &source, &data, &workspace, bundle::text("Cargo.lock"), FACADE, outline::SOURCE);
        let component = Component::ensure(&home()?, "library", inputs, |site| {
            eprintln!("Compiling the course's library (once, about a minute)");
            bundle::unpack(&source, &site.folder.join("crates/descente"))?;
            bundle::unpack(&data, &site.folder.join("notebooks"))?;
            bundle::write(&site.folder.join("Cargo.toml"), &workspace)?;
            bundle::write(&site.folder.join("Cargo.lock"), bundle::text("Cargo.lock"))?;
            compile(site, toolchain)?;
            for (name, code) in source.iter().filter(|(name, _)| name.ends_with(".rs")) {
                bundle::write(&site.folder.join("crates/descente").join(name), outline(str::from_utf8(code)?, true))?;
            }
            // The facade takes the crate's place, so that rust-analyzer finds the source under it.
            bundle::unpack(&FACADE, &site.folder.join("crates/descente"))?;
            Ok(fs::remove_file(site.folder.join("Cargo.toml"))?)
        })?;
        Ok(Self(component))
    }

    /// The folder to give to `:dep`.
    pub fn facade(&self) -> PathBuf {
        self.0.folder.join("crates/descente")
    }

    /// The shared library, with the metadata of what it was built from.
    fn binaries(&self) -> PathBuf {
        self.0.folder.join("lib")
    }

    /// The course's data, where the library looks for it.
    pub fn data(&self) -> PathBuf {
        self.0.folder.join("notebooks/data")
    }

    /// The folders of the shared libraries that cells need.
    pub fn shared_folders(&self, toolchain: &Toolchain) -> [PathBuf; 2] {
        [toolchain.std_binaries(), self.binaries()]
    }

    /// What rustc needs to compile a cell that knows the library by this name.
    pub fn compiler_flags(&self, name: &str, toolchain: &Toolchain) -> Vec<String> {
        let mut flags = vec![
            format!("--extern={name}={}", self.binaries().join(format!("{DLL_PREFIX}descente{DLL_SUFFIX}")).display()),
            format!("-Ldependency={}", self.binaries().display()),
            "-Cprefer-dynamic".into(),
            "-Ccodegen-units=1".into(),
            // Greek names are the point of the course, and an error must not open on a lint about them.
            "-Amixed_script_confusables".into(),
            "-Aconfusable_idents".into(),
            "-Aunused".into(),
        ];
        // Newer releases of Cargo leave a dylib's metadata in a file of its own.
        let metadata = self.binaries().join("libdescente.rmeta");
        flags.extend(metadata.is_file().then(|| format!("--extern={name}={}", metadata.display())));
        // evcxr's own search paths are relative, and a cell's library is moved once they are written.
        for folder in self.shared_folders(toolchain).iter().filter(|_| cfg!(unix)) {
            flags.extend(
                ["-Xlinker", "-rpath", "-Xlinker", &folder.to_string_lossy()].map(|flag| format!("-Clink-arg={flag}")),
            );
        }
        flags
    }
}

fn compile(site: &Site, toolchain: &Toolchain) -> Result<()> {
    // The dependencies' build is kept from one version of the crate to the next.
    let build_folder = home()?.join("build");
    let cargo = |offline: bool| {
        let mut cargo = Command::new("cargo");
        cargo.args(["rustc", "--release", "--lib", "--crate-type=dylib", "--message-format=json-render-diagnostics"]);
        cargo
            .arg("--manifest-path")
            .arg(site.folder.join("crates/descente/Cargo.toml"))
            .args(offline.then_some("--offline"));
        // On macOS, only `-Crpath` names the library so that it can be found once it is copied.
        cargo.args(["--", "-Cprefer-dynamic", "-Crpath"]).envs(toolchain.variables());
        cargo.env("CARGO_TARGET_DIR", &build_folder).env("CARGO_BUILD_BUILD_DIR", &build_folder);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3");
        site.run(cargo)
    };
    // Offline first: a rebuild after a change of toolchain must not need the network.
    let messages = cargo(true).or_else(|_| cargo(false)).context("cannot compile the course's library")?;

    let binaries = site.folder.join("lib");
    fs::create_dir(&binaries)?;
    for file in parse_artifacts(messages.join("\n").as_bytes()).iter().flat_map(|artifact| &artifact.filenames) {
        // On macOS, a `.dSYM` artifact is a directory.
        if file.is_file() {
            fs::copy(file, binaries.join(file.file_name().unwrap_or_default()))?;
        }
    }
    Ok(())
}
