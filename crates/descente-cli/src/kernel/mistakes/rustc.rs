//! Asking rustc about a cell, among the variables and the items of the earlier ones.
//!
//! evcxr's own errors will not do: it rearranges a cell, and drops parts of rustc's JSON.

use super::pattern;
use crate::kernel::engine::process::Introduction;
use crate::kernel::source::{Place, Source};
use crate::kernel::{impls, inference};
use anyhow::{Context, Result, bail};
use ra_ap_syntax::ast::{self, AstNode, HasModuleItem, HasName};
use ra_ap_syntax::{Edition, SourceFile};
use serde_json::Value;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

pub const CELL: &str = "cell";
const COMMAND_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Rustc {
    program: PathBuf,
    /// The engine's own, and the crates that cells depend on.
    flags: Vec<String>,
    folder: PathBuf,
    /// Each item of the earlier cells, with its name if it has one.
    pub items: Vec<(Option<String>, String)>,
    /// Each of their variables: its name, and its declaration as a parameter.
    variables: Vec<(String, String)>,
}

pub struct Diagnostic {
    pub code: String,
    pub message: String,
    /// The message with all its labels and notes.
    pub words: String,
    pub place: Place,
    /// Each place in the cell that it mentions, and what it says of it.
    pub labels: Vec<(Place, String)>,
    pub suggestions: Vec<Suggestion>,
    pub rendered: String,
}

pub struct Suggestion {
    pub words: String,
    pub edits: Vec<(Place, String)>,
}

impl Rustc {
    /// Reads the file that the engine has just written for rust-analyzer.
    pub fn new(engine: &Introduction, dependency_flags: Vec<String>) -> Result<Self> {
        let code = fs::read_to_string(engine.package.join("src/lib.rs")).context("cannot read the engine's file")?;
        let (mut items, mut variables) = (Vec::new(), Vec::new());
        for item in SourceFile::parse(&code, Edition::Edition2024).tree().items() {
            let name = ast::AnyHasName::cast(item.syntax().clone()).and_then(|named| Some(named.name()?.to_string()));
            match item {
                ast::Item::Fn(wrapper) if name.as_deref() == Some("evcxr_analysis_wrapper") => {
                    let name = |parameter: &ast::Param| {
                        Some(ast::IdentPat::cast(parameter.pat()?.syntax().clone())?.name()?.to_string())
                    };
                    let parameters = wrapper.param_list().into_iter().flat_map(|list| list.params());
                    variables
                        .extend(parameters.filter_map(|parameter| Some((name(&parameter)?, declaration(&parameter)))));
                }
                item => items.push((name, item.to_string())),
            }
        }
        let flags = [engine.flags.clone(), dependency_flags].concat();
        Ok(Self { program: engine.rustc.clone(), flags, folder: engine.package.clone(), items, variables })
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.iter().any(|(known, _)| known == name)
    }

    /// The cell's errors. `None` if rustc cannot be run, or trips on what is around the cell.
    pub fn check(&self, source: &Source) -> Option<Vec<Diagnostic>> {
        let parameters: Vec<&str> = self.variables.iter().map(|(_, declaration)| declaration.as_str()).collect();
        let result = "std::result::Result<(), EvcxrUserCodeError>";
        let value = source.statements().last().and_then(ast::Expr::cast).map(|value| source.place_of(&value));
        // A stray bracket would pair with one of those that are put around the cell.
        let (opening, closing) = if source.open_brackets().is_ok_and(|open| open.is_empty()) {
            let opening =
                format!("{}async fn cell({}) -> {result} {{\n", self.items_kept_by(source), parameters.join(", "));
            // A last value needs no `;`, but a last `let` does.
            let ends_on_let = source.statements().last().is_some_and(|last| ast::LetStmt::can_cast(last.kind()));
            (opening, if ends_on_let { "\nOk(()) }\n" } else { "\n;Ok(()) }\n" })
        } else {
            Default::default()
        };
        let mut cell = source.rust.clone();
        for (place, name) in inference::formulas(source, self.items.iter().map(|(_, item)| item.as_str())) {
            cell.replace_range(place, name);
        }
        let said = self.run(&[&opening, &cell, closing].concat()).ok()?;
        let errors = errors(&said).filter(|json| json["spans"][0].is_object());
        let (found, stray): (Vec<_>, Vec<_>) =
            errors.map(|json| Diagnostic::read(&json, &opening, source)).partition(Option::is_some);
        // A last value is only looked at, not moved.
        let is_real = |error: &Diagnostic| {
            !["E0507", "E0508"].contains(&error.code.as_str()) || Some(&error.place) != value.as_ref()
        };
        stray.is_empty().then(|| found.into_iter().flatten().filter(is_real).collect())
    }

    /// The earlier items, but for the `impl` blocks that a cell replaces. Its other items hide theirs.
    fn items_kept_by(&self, source: &Source) -> String {
        let (replaced, mut items, mut kept) = (impls::anchors(source), self.items.iter(), String::new());
        while let Some((name, item)) = items.next() {
            if name.as_ref().is_some_and(|name| replaced.contains(name)) {
                items.next();
            } else {
                kept.extend([item, "\n"]);
            }
        }
        kept
    }

    fn run(&self, file: &str) -> Result<String> {
        let folder = tempfile::tempdir_in(&self.folder)?;
        fs::write(folder.path().join(CELL), file)?;

        let (mut rustc, said) = (Command::new(&self.program), folder.path().join("said"));
        rustc
            .args([CELL, "--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=json"])
            .args(&self.flags);
        run_with_timeout(rustc.current_dir(folder.path()).stderr(File::create(&said)?))?;
        Ok(fs::read_to_string(said)?)
    }
}

/// Runs `command` to its end, whatever its exit status, or kills it after [`COMMAND_TIMEOUT`].
pub fn run_with_timeout(command: &mut Command) -> Result<()> {
    let mut child = command.stdin(Stdio::null()).spawn()?;
    if child.wait_timeout(COMMAND_TIMEOUT)?.is_none() {
        child.kill()?;
        child.wait()?;
        bail!("{} timed out after {COMMAND_TIMEOUT:?}", command.get_program().display());
    }
    Ok(())
}

/// The errors among what rustc has said.
pub fn errors(said: &str) -> impl Iterator<Item = Value> {
    said.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()).filter(|json| json["level"] == "error")
}

/// A variable's references outlive its cell, which the engine's file does not say.
fn declaration(parameter: &ast::Param) -> String {
    pattern!(r"&([^'])").replace_all(&parameter.to_string().replace('\n', " "), "&'static $1").into_owned()
}

impl Diagnostic {
    /// An error that points into the cell, which comes after `opening` in its file.
    pub fn read(json: &Value, opening: &str, source: &Source) -> Option<Self> {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let place = |span: &Value| place(span, opening.len(), source.rust.len());
        let (spans, children) = (list(&json["spans"]), list(&json["children"]));

        let mut suggestions = Vec::new();
        for child in &children {
            let edit = |span: &Value| Some((place(span)?, span["suggested_replacement"].as_str()?.to_owned()));
            let Some(edits) = list(&child["spans"]).iter().map(edit).collect::<Option<Vec<_>>>() else { continue };
            // Edits of one place are alternatives.
            let size = if edits.iter().all(|(place, _)| *place == edits[0].0) { 1 } else { edits.len() };
            suggestions.extend(
                edits.chunks(size).map(|edits| Suggestion { words: text(&child["message"]), edits: edits.to_vec() }),
            );
        }
        let labels: Vec<_> = spans.iter().filter_map(|span| Some((place(span)?, text(&span["label"])))).collect();
        let primary = spans.iter().filter(|span| span["is_primary"] == true).find_map(place);
        // What is wrong with a cell's end may be found after it.
        let end = source.bare.trim_end().len();
        let is_after = spans
            .iter()
            .any(|span| span["file_name"] == CELL && span["byte_start"].as_u64() > Some(opening.len() as u64))
            && json["code"].is_null();
        let words = [&json["message"]]
            .into_iter()
            .chain(spans.iter().map(|span| &span["label"]))
            .chain(children.iter().map(|child| &child["message"]));
        Some(Self {
            code: text(&json["code"]["code"]),
            message: text(&json["message"]),
            words: words.map(text).collect::<Vec<_>>().join("\n"),
            place: primary.or_else(|| Some(labels.first()?.0.clone())).or(is_after.then_some(end..end))?,
            labels,
            suggestions,
            rendered: renumbered(&text(&json["rendered"]), opening.lines().count()),
        })
    }
}

/// Where a span is in the cell, or else where the macro that it lies in is called.
fn place(span: &Value, offset: usize, length: usize) -> Option<Place> {
    if span["file_name"] != CELL {
        return place(span["expansion"].get("span")?, offset, length);
    }
    let [start, end] = ["byte_start", "byte_end"].map(|bound| (span[bound].as_u64()? as usize).checked_sub(offset));
    Some(start.filter(|start| *start <= length)?..end?.min(length))
}

/// rustc's report with the cell's own line numbers, none for earlier cells, and without the lines
/// that are put around it.
fn renumbered(report: &str, lines_before: usize) -> String {
    let report = pattern!(r"(?m)^.*(async fn cell\(|Ok\(\(\)\) \}$).*\n( *\|.*\n)*").replace_all(report, "");
    let mut is_cell = true;
    let renumber = |line: &str| {
        if let Some(found) = pattern!(r"^ *(?:-->|:::) (.*):\d+:\d+").captures(line) {
            is_cell = &found[1] == CELL;
        }
        // A suggestion does not name its file.
        is_cell |= line.starts_with("help:");
        let lower = |found: &regex::Captures| {
            let number = found[2].parse::<usize>().ok().filter(|number| *number > lines_before);
            let number = number.map(|number| (number - lines_before).to_string()).unwrap_or_default();
            format!(
                "{}{number:>width$}{}",
                &found[1],
                &found[3],
                width = if &found[3] == ":" { 0 } else { found[2].len() }
            )
        };
        let numbered = pattern!(r"^( *|.* cell:)(\d+)( [|+~-]|:)");
        if is_cell { numbered.replace(line, lower).into_owned() } else { line.to_owned() }
    };
    report.split_inclusive('\n').map(renumber).collect()
}
