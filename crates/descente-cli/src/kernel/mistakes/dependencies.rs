//! The flags with which rustc finds the crates that cells depend on, according to Cargo.

use super::rustc::run_with_timeout;
use crate::artifacts::parse_artifacts;
use crate::kernel::engine::process::Introduction;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Metadata, NodeDep};
use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The flags for each package directory and each content of its manifest, which `:dep` and `:opt` rewrite.
#[derive(Default)]
pub struct DependencyCache(HashMap<(PathBuf, String), Vec<String>>);

impl DependencyCache {
    pub fn get_flags(&mut self, engine: &Introduction) -> Result<Vec<String>> {
        let key = (engine.package.clone(), fs::read_to_string(engine.package.join("Cargo.toml"))?);
        if !self.0.contains_key(&key) {
            self.0.insert(key.clone(), query_flags(engine)?);
        }
        Ok(self.0[&key].clone())
    }
}

/// `--extern` for each file of a direct dependency, and `-L` for the directories of all dependencies.
///
/// Since Rust 1.103 an rlib holds only a stub of its metadata, so its `.rmeta` is passed too.
fn query_flags(engine: &Introduction) -> Result<Vec<String>> {
    let metadata = run_cargo(engine, &["metadata", "--format-version=1", "--filter-platform", &engine.target])?;
    let resolve = serde_json::from_slice::<Metadata>(&metadata)?.resolve.context("cargo resolved no dependency")?;
    let root = resolve.root.as_ref().context("cargo found no root package")?;

    // These are evcxr's own arguments, so every dependency is already built. The root package may fail to compile.
    let output = run_cargo(engine, &["build", "--message-format=json", "--target", &engine.target])?;
    let (root_artifacts, artifacts): (Vec<_>, Vec<_>) =
        parse_artifacts(&output).into_iter().partition(|artifact| artifact.package_id == *root);
    // evcxr relies on a missing output to rebuild a cell where modification times are coarse.
    for file in root_artifacts.iter().flat_map(|artifact| &artifact.filenames) {
        fs::remove_file(file).ok();
    }

    let mut flags = Vec::new();
    for NodeDep { name, pkg, .. } in &resolve[root].deps {
        // A crate that a macro also uses is built twice, and only the build for `--target` has that directory.
        let is_for_target =
            |artifact: &&Artifact| artifact.filenames.iter().any(|file| file.iter().any(|part| part == engine.target));
        let builds = artifacts.iter().filter(|artifact| artifact.package_id == *pkg);
        let artifact = builds.max_by_key(is_for_target).with_context(|| format!("cargo did not build `{name}`"))?;
        flags.extend(artifact.filenames.iter().map(|file| format!("--extern={name}={file}")));
    }
    let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    let directories: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
    flags.extend(directories.iter().map(|directory| format!("-Ldependency={directory}")));
    Ok(flags)
}

/// The standard output of Cargo, run in the engine's package and environment, whatever its exit status.
fn run_cargo(engine: &Introduction, arguments: &[&str]) -> Result<Vec<u8>> {
    let (mut cargo, mut stdout) = (Command::new("cargo"), tempfile::tempfile_in(&engine.package)?);
    cargo.args(arguments).arg("--offline").current_dir(&engine.package).envs(engine.cargo_environment.clone());
    run_with_timeout(cargo.stdout(stdout.try_clone()?).stderr(Stdio::null()))?;
    let mut output = Vec::new();
    stdout.rewind()?;
    stdout.read_to_end(&mut output)?;
    Ok(output)
}
