//! The crate's layers: each folder may use only those below it.

use std::path::Path;

/// From the bottom up. Each stands on those before it, but for those that it must not know of.
const LAYERS: [(&str, &[&str]); 20] = [
    ("threads", &[]),
    ("simd", &[]),
    ("limits", &[]),
    ("plane", &[]),
    ("vector", &[]),
    ("symmetric", &[]),
    ("sampling", &[]),
    ("text", &[]),
    ("input", &[]),
    ("random", &[]),
    ("look", &[]),
    ("objective", &[]),
    ("optimiser", &["look"]),
    ("run", &[]),
    ("files", &["run", "optimiser"]),
    ("figure", &["objective", "optimiser", "run", "files", "look"]),
    ("plots", &["files"]),
    ("playground", &["files"]),
    ("checks", &["playground"]),
    ("display", &[]),
];

/// The code of a file or of a folder, without its comments.
fn code(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension != "rs") => String::new(),
        Err(_) => {
            let text = std::fs::read_to_string(path.with_extension("rs")).unwrap();
            text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
        }
    }
}

fn source() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))
}

/// The first name of every path that starts at the crate's root.
fn imports(code: &str) -> Vec<&str> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric()).next()).collect()
}

#[test]
fn imports_go_one_way() {
    assert_eq!(imports("use crate::{Result, run::Run};\ncrate::plots::x()"), ["Result", "run", "plots"]);
    for (rank, (layer, unknown)) in LAYERS.into_iter().enumerate() {
        let code = code(&source().join(layer));
        let above = LAYERS[rank + 1..].iter().map(|(name, _)| *name).chain(["prelude"]);
        for forbidden in above.chain(unknown.iter().copied()) {
            let climbs_out = code.contains(&format!("super::{forbidden}::"))
                && !source().join(layer).join(format!("{forbidden}.rs")).exists();
            assert!(!imports(&code).contains(&forbidden) && !climbs_out, "{layer} uses {forbidden}");
        }
    }
}

#[test]
fn every_module_has_its_layer() {
    for entry in std::fs::read_dir(source()).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        assert!(["lib", "prelude"].contains(&&*name) || LAYERS.iter().any(|(layer, _)| *layer == name), "{name}");
    }
}

#[test]
fn only_files_reads_and_only_display_prints() {
    for (layer, _) in LAYERS {
        let code = code(&source().join(layer));
        let uses = |words: &[&str]| words.iter().any(|word| code.contains(word));
        assert_eq!(uses(&["fs::", "File::"]), layer == "files", "{layer}");
        assert_eq!(uses(&["print!", "println!", "stdout", "stderr", "EVCXR"]), layer == "display", "{layer}");
    }
}
