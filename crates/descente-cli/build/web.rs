//! Compiles the helper crate to WebAssembly, for pages to carry.

use crate::artifacts::parse_artifacts;
use flate2::{Compression, write::GzEncoder};
use std::env;
use std::error::Error;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";
const EXPORTS: [&str; 3] = ["memory", "message", "reply"];

/// The module, gzipped. `build_folder` is not the running cargo's own, which it has locked.
pub fn module(root: &Path, build_folder: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    add_target()?;
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["build", "--quiet", "--locked", "--package=descente-web", "--profile=web", "--target", TARGET]);
    cargo.current_dir(root).env("CARGO_TARGET_DIR", build_folder).env("CARGO_BUILD_BUILD_DIR", build_folder);
    // The flags of the command's own build are for another machine. Pages must not name the builder's home.
    let unnamed = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", unnamed.unwrap_or_default()).env_remove("RUSTC_WORKSPACE_WRAPPER");
    let output = cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err("cannot compile the WebAssembly module".into());
    }
    let mut files = parse_artifacts(&output.stdout).into_iter().flat_map(|artifact| artifact.filenames);
    let file = files.find(|file| file.extension() == Some("wasm")).ok_or("cargo reported no .wasm artifact")?;

    // Plotters brings thousands of exports that describe the browser to wasm-bindgen, which is not used.
    let mut module = walrus::Module::from_file(file)?;
    let exports = module.exports.iter().filter(|export| !EXPORTS.contains(&&*export.name));
    exports.map(walrus::Export::id).collect::<Vec<_>>().into_iter().for_each(|id| module.exports.delete(id));
    module.customs = Default::default();
    walrus::passes::gc::run(&mut module);

    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&module.emit_wasm())?;
    Ok(packer.finish()?)
}

fn add_target() -> Result<(), Box<dyn Error>> {
    let folder = Command::new(env::var("RUSTC")?).args(["--print=target-libdir", "--target", TARGET]).output()?.stdout;
    let is_there = || Path::new(String::from_utf8_lossy(&folder).trim()).exists();
    if !is_there() {
        Command::new("rustup").args(["target", "add", TARGET]).status().ok();
    }
    let advice = format!(
        "Rust's WebAssembly target is missing: install it with `rustup target add {TARGET}`, or from the packages that gave you Rust"
    );
    if is_there() { Ok(()) } else { Err(advice.into()) }
}
