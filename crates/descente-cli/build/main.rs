//! Lists the files that the binary carries, so that it works without the checkout.

#[path = "../src/artifacts.rs"]
mod artifacts;
mod web;

use sha2::{Digest, Sha256};
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

const CARRIED: [&str; 11] = [
    "Cargo.toml",
    "Cargo.lock",
    "crates/descente/Cargo.toml",
    "crates/descente/src",
    "crates/descente-web/page",
    "notebooks/SHA256SUMS",
    "notebooks/data/README.md",
    "notebooks/data/mnist",
    "notebooks/data/cars.csv",
    "notebooks/data/norris.csv",
    "notebooks/data/penguins.csv",
];
const CARRIED_FOR_JUPYTER: [&str; 3] = ["python/requirements.txt", "python/descente_jupyter", "python/wheel/data"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let out = env::var("OUT_DIR")?;
    let mut names = vec!["notebooks/index.md".to_owned()];
    for carried in CARRIED.into_iter().chain(CARRIED_FOR_JUPYTER) {
        // Relative, so that a build folder shared by two checkouts watches the one being built.
        println!("cargo::rerun-if-changed=../../{carried}");
        let hidden = |entry: &walkdir::DirEntry| {
            entry.file_name() == "__pycache__" || entry.file_name().as_encoded_bytes()[0] == b'.'
        };
        for entry in walkdir::WalkDir::new(root.join(carried))
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| !hidden(entry))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                names.push(entry.path().strip_prefix(&root)?.to_string_lossy().replace('\\', "/"));
            }
        }
    }
    println!("cargo::rerun-if-changed=../../notebooks/index.md");
    let mut files =
        names.into_iter().map(|name| Ok((fs::read(root.join(&name))?, name))).collect::<io::Result<Vec<_>>>()?;

    println!("cargo::rerun-if-changed=../descente-web");
    // Clippy and the build each have their own `out`, and share this folder.
    let build_folder = Path::new(&out).ancestors().nth(2).ok_or("OUT_DIR is too short")?.join("web");
    files.push((web::module(&root, &build_folder)?, "descente.wasm.gz".to_owned()));

    // The notebooks and their checks are watched through their checksums alone: saving one must not start a build.
    for (sum, name) in
        fs::read_to_string(root.join("notebooks/SHA256SUMS"))?.lines().filter_map(|line| line.split_once("  "))
    {
        let name = format!("notebooks/{name}");
        match published(&root, &name, sum) {
            Some(content) => files.push((content, name)),
            None => {
                println!("cargo::warning={name} is left out: it was edited, and git does not hold the published one");
                println!("cargo::rerun-if-changed=../../{name}");
            }
        }
    }

    let mut list = String::from("&[\n");
    for (index, (content, name)) in files.iter().enumerate() {
        let copy = Path::new(&out).join(index.to_string());
        fs::write(&copy, content)?;
        writeln!(list, "({name:?}, include_bytes!({copy:?})),")?;
    }
    Ok(fs::write(Path::new(&out).join("bundle.rs"), list + "]")?)
}

/// The version of a file that has this checksum. The checkout's may hold somebody's answers.
fn published(root: &Path, name: &str, sum: &str) -> Option<Vec<u8>> {
    let is_published = |content: &Vec<u8>| hex::encode(Sha256::digest(content)) == sum;
    let git = |arguments: &[&str]| Some(Command::new("git").current_dir(root).args(arguments).output().ok()?.stdout);
    fs::read(root.join(name)).ok().filter(is_published).or_else(|| {
        let commits = String::from_utf8(git(&["log", "--format=%H", "--", name])?).ok()?;
        commits.lines().filter_map(|commit| git(&["show", &format!("{commit}:./{name}")])).find(is_published)
    })
}
