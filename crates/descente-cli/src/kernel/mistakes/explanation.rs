//! How a mistake is shown: a sentence, the line pointed at, the correction, and rustc's report.
//!
//! Nothing has a colour of its own, so it reads on any theme.

use super::pattern;
use crate::kernel::language::tr;
use crate::kernel::outputs::Outputs;
use crate::kernel::source::{Place, Source};
use serde_json::{Value, json};
use std::ops::Range;

/// The characters of a long line that are shown on each side of the place.
const MARGIN: usize = 50;
const MAX_REPORT: usize = 50_000;

pub struct Explanation {
    sentence: String,
    lines: Vec<String>,
    /// What is shown folded.
    report: String,
}

impl Explanation {
    pub(super) fn new(
        source: &Source,
        sentence: String,
        place: &Place,
        corrected: Option<&str>,
        report: String,
    ) -> Self {
        let mut lines = vec![String::new()];
        lines.extend(pointing(source, place));
        if let Some(corrected) = corrected {
            let [old, new] = changed_lines(&source.text, corrected);
            let (first, last) = (old.start + 1, old.end);
            lines.push(match old.len() {
                1 => tr!("À la place de la ligne {first}, écrivez :", "In place of line {first}, write:"),
                _ => tr!(
                    "À la place des lignes {first} à {last}, écrivez :",
                    "In place of lines {first} to {last}, write:"
                ),
            });
            lines.extend(
                corrected.split('\n').take(new.end).skip(new.start).map(|line| format!("\u{1b}[1m{line}\u{1b}[0m")),
            );
        }
        Self { sentence, lines, report }
    }

    /// An error that has no sentence shows all that rustc says.
    pub(super) fn untranslated(message: &str, report: String) -> Self {
        let sentence = refusal(message);
        let report = &report[..report.floor_char_boundary(MAX_REPORT)];
        Self {
            sentence,
            lines: [""].into_iter().chain(report.trim_end().lines()).map(str::to_owned).collect(),
            report: String::new(),
        }
    }

    /// An error that only the engine finds. `json` holds those of the last cell that had any.
    pub fn from_engine(message: &str, json: &str) -> Self {
        let errors = json.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let rendered = errors
            .filter(|error| error["message"] == message)
            .find_map(|error| Some(error["rendered"].as_str()?.to_owned()));
        // evcxr gives the second message for the first as soon as one variable is a `&str`.
        let sentence = if pattern!("^(Couldn't automatically determine type|borrowed data escapes)").is_match(message) {
            let name =
                pattern!("variable `([^`]+)`").captures(message).map_or("x".to_owned(), |found| found[1].to_owned());
            tr!(
                "Pour garder une variable de cette cellule, il faut écrire son type, comme dans `let {name}: Vec<f64> = …`.",
                "To keep a variable of this cell, its type must be written, as in `let {name}: Vec<f64> = …`."
            )
        } else if message.contains("be persisted") || message.ends_with("does not live long enough") {
            tr!(
                "Une variable qui emprunte à une autre ou qui contient une fonction ne survit pas à sa cellule : faites-en une copie (`.clone()`, `.collect()`), ou mettez la cellule entre accolades.",
                "A variable that borrows from another or holds a function cannot outlive its cell: make it a copy (`.clone()`, `.collect()`), or put the cell between braces."
            )
        } else if message.ends_with("doesn't implement `Debug`") {
            tr!(
                "Rust ne sait pas afficher cette valeur : si son type est à vous, écrivez `#[derive(Debug)]` au-dessus de lui.",
                "Rust cannot show this value: if its type is yours, write `#[derive(Debug)]` above it."
            )
        } else {
            return Self::untranslated(message, rendered.unwrap_or_default());
        };
        Self { sentence, lines: Vec::new(), report: rendered.unwrap_or_else(|| message.to_owned()) }
    }

    pub fn show(&self, outputs: &mut Outputs) {
        outputs.fail(&self.sentence, &self.lines);
        let report = self.report[..self.report.floor_char_boundary(MAX_REPORT)].trim_end();
        if !report.is_empty() {
            let summary = tr!("Le rapport complet de Rust, en anglais", "Rust's full report");
            let html = include_str!("report.html")
                .replace("SUMMARY", &summary)
                .replace("REPORT", &html_escape::encode_text(report));
            outputs.annex(json!({ "text/html": html, "text/plain": report }));
        }
    }
}

pub(super) fn refusal(message: &str) -> String {
    tr!("Rust refuse cette cellule, en anglais : {message}", "Rust refuses this cell: {message}")
}

/// A place's first line, and carets under it.
fn pointing(source: &Source, place: &Place) -> [String; 2] {
    let line = source.lines_around(&(place.start..place.start));
    let end = place.end.min(line.end);
    let [before, at, after] =
        [line.start..place.start, place.start..end, end..line.end].map(|part| source.text[part].replace('\t', " "));
    let cut = |text: &str| {
        if text.chars().count() > MARGIN { text.chars().take(MARGIN).chain(['…']).collect() } else { text.to_owned() }
    };
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    let (before, at, after) = (reversed(&cut(&reversed(&before))), cut(&at), cut(&after));
    let number = (line_of(&source.text, place.start) + 1).to_string();
    let (margin, carets) = (" ".repeat(before.chars().count()), "^".repeat(at.chars().count().max(1)));
    [format!("{number} │ {before}{at}{after}"), format!("{} │ {margin}{carets}", " ".repeat(number.len()))]
}

/// The line of a byte, from 0.
pub(super) fn line_of(text: &str, byte: usize) -> usize {
    text[..byte].matches('\n').count()
}

/// The lines of `old` that change, at least one, and those that take their place in `new`.
pub(super) fn changed_lines(old: &str, new: &str) -> [Range<usize>; 2] {
    let [old, new] = [old, new].map(|text| text.split('\n').collect::<Vec<_>>());
    let most = old.len().min(new.len()) - 1;
    let head = old.iter().zip(&new).take(most).take_while(|(old, new)| old == new).count();
    let tail = old.iter().rev().zip(new.iter().rev()).take(most - head).take_while(|(old, new)| old == new).count();
    [head..old.len() - tail, head..new.len() - tail]
}

/// The sentence for a panic.
pub fn explain_panic(message: &str) -> String {
    if let Some(found) = pattern!(r"^index out of bounds: the len is (\d+) but the index is (\d+)").captures(message) {
        let (length, index) = (&found[1], &found[2]);
        tr!(
            "Une liste de longueur {length} n’a pas d’élément numéro {index} : on les compte à partir de 0.",
            "A list of length {length} has no item number {index}: they are counted from 0."
        )
    } else if pattern!("^attempt to .* with overflow").is_match(message) {
        tr!(
            "Un calcul sur des entiers sort de leurs limites : écrivez-le avec des nombres à virgule, comme `2.0`.",
            "A calculation on integers has gone past their limits: write it with floats, such as `2.0`."
        )
    } else if pattern!("^attempt to .* zero").is_match(message) {
        tr!("Un entier a été divisé par zéro.", "An integer has been divided by zero.")
    } else if message == "not yet implemented" {
        tr!(
            "Il reste un `todo!()` à remplacer par votre code.",
            "There is still a `todo!()` to replace with your code."
        )
    } else {
        tr!("La cellule s’est arrêtée sur cette erreur : {message}", "The cell stopped on this error: {message}")
    }
}
