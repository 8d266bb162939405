//! The manual's reference page is made from the doc comments, which are also what Shift-Tab shows.
//!
//! After a change that is meant, run with `DESCENTE_SNAPSHOTS=update`. The kernel's tests run each cell of the page.

use std::path::{Path, PathBuf};

/// Each section, with the types and the traits whose methods it lists, or the files whose functions it lists.
const SECTIONS: [(&str, &[&str]); 15] = [
    ("Costs", &["Curve", "Surface", "Terrain", "FormulaText"]),
    ("Functions in a cost or a rule", &["functions.rs", "Dual"]),
    ("Rules and rates, for a descent or a training", &["Tuning", "Rule"]),
    ("Setting up a descent or a ball", &["Descent", "Rates", "Ball"]),
    ("Reading a run", &["Run", "Trajectory", "path.rs", "Runs", "Basins", "comparison.rs", "players.rs", "rates.rs"]),
    ("Files", &["Csv", "course.rs"]),
    ("A line through points", &["Data", "Model"]),
    ("Several columns, and classes", &["Dataset", "Estimates", "Predictor"]),
    ("The network", &["Digits", "Network", "Trainer", "RateSearch", "Training", "SweepSettings", "Sweep"]),
    ("Figures", &["Plot", "PlotMap", "Figure", "Save"]),
    ("Sliders", &["player/mod.rs", "Player", "input.rs"]),
    ("The playground", &["playground/mod.rs", "Playground"]),
    ("Showing, tables and language", &["Show", "Table", "actions.rs"]),
    ("Random numbers", &["Random"]),
    ("Checks", &["file/mod.rs", "Check", "Feedback"]),
];
/// What the prelude offers that has no methods.
const PLAIN: [&str; 6] = ["State", "TODO", "Score", "Nature", "Stop", "PI"];

struct Call {
    /// Its type or its trait, or else its file.
    owner: String,
    name: String,
    /// The first paragraph of its doc comment.
    summary: String,
}

fn sources(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut paths: Vec<PathBuf> = entries.flat_map(|entry| sources(&entry.unwrap().path())).collect();
    paths.sort();
    paths
}

fn word(text: &str) -> String {
    text.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect()
}

fn calls(path: &Path) -> Vec<Call> {
    let file = path.to_string_lossy().replace('\\', "/");
    let (mut calls, mut doc, mut owner, mut is_trait) = (Vec::new(), Vec::new(), file.clone(), false);
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let code = line.trim_start();
        if let Some(words) = code.strip_prefix("///") {
            doc.push(words.trim());
            continue;
        } else if code.starts_with("//") || (code.starts_with("#[") && !code.contains("hidden")) {
            continue;
        } else if let Some(name) = code.strip_prefix("pub trait ") {
            (owner, is_trait) = (word(name), true);
        } else if code.starts_with("impl") {
            (owner, is_trait) = (word(code.trim_end_matches(" {").rsplit(' ').next().unwrap()), false);
        } else if line == "}" {
            (owner, is_trait) = (file.clone(), false);
        }
        // What a macro is given, such as `sin;`, becomes a function.
        let in_macro = (owner == file && code.ends_with(';') && line.starts_with(' ')).then_some(code);
        let name = code.strip_prefix(if is_trait { "fn " } else { "pub fn " }).or(in_macro);
        if let Some(name) = name.filter(|_| !doc.is_empty()) {
            let summary = doc.split(|words| words.is_empty()).next().unwrap().join(" ");
            calls.push(Call { owner: owner.clone(), name: word(name), summary });
        }
        doc.clear();
    }
    calls
}

#[test]
fn the_reference_lists_all_that_a_cell_can_call_with_a_sentence_and_a_cell() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let calls: Vec<Call> = sources(&root.join("src")).iter().flat_map(|path| calls(path)).collect();
    let (mut tables, mut listed) = (String::new(), Vec::from(PLAIN));
    for (title, owners) in SECTIONS {
        tables += &format!("\n## {title}\n\n| Call | Does | Cell |\n|---|---|---|\n");
        for owner in owners {
            let is_own = |call: &&Call| call.owner == *owner || call.owner.ends_with(&format!("/{owner}"));
            for Call { name, summary, .. } in calls.iter().filter(is_own) {
                let parts = summary.strip_suffix("`.").and_then(|summary| summary.rsplit_once(": `"));
                let (sentence, cell) = parts.unwrap_or_else(|| panic!("{owner}: {name} lacks \"Sentence: `cell`.\""));
                assert!(cell.contains(&format!("{name}(")), "the cell of {name} does not call it");
                tables += &format!("| `{name}` | {sentence} | `{}` |\n", cell.replace('|', "\\|"));
                listed.extend([owner, name.as_str()]);
            }
        }
    }
    let prelude = std::fs::read_to_string(root.join("src/prelude.rs")).unwrap();
    let offered =
        prelude.split("pub use ").skip(1).flat_map(|path| path.rsplit("::").next().unwrap().split([',', '{']));
    for name in offered.map(|name| word(name.trim())).filter(|name| !name.is_empty()) {
        assert!(listed.contains(&&*name), "{name} is not in the reference");
    }

    let path = root.join("../../docs/reference.md");
    let kept = std::fs::read_to_string(&path).unwrap();
    let page = kept.split("\n## ").next().unwrap().to_owned() + &tables;
    if std::env::var("DESCENTE_SNAPSHOTS").is_ok_and(|asked| asked == "update") {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == page, "docs/reference.md is out of date");
}
