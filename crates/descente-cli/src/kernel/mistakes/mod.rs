//! Telling a beginner what is wrong with a cell, and what to type instead.
//!
//! Each rule recognises one slip and proposes corrected cells. rustc judges those, and the rules go
//! over the best of them again, so that the correction which is shown is one that compiles.

mod costs;
mod dependencies;
mod division;
mod explanation;
mod names;
mod notation;
mod numbers;
mod ownership;
mod powers;
mod python;
mod rustc;
mod shapes;
mod syntax;

pub use dependencies::DependencyCache;
pub use explanation::{Explanation, explain_panic};
pub use names::run_above;
pub use rustc::{CELL, Rustc};

use super::source::{Place, Source};
use rustc::Diagnostic;
use std::cell::LazyCell;
use std::time::{Duration, Instant};

/// The time after which the search for a correction gives up.
const PATIENCE: Duration = Duration::from_secs(4);
const MAX_ROUNDS: usize = 30;

/// Slips that rustc accepts, or that only evcxr refuses.
const TRAPS: &[fn(&Source) -> Option<Slip>] =
    &[powers::caret, numbers::whole_division, notation::rate_with_comma, ownership::bare_closure];

/// Slips that a cell's text shows, tried when it does not compile. Those that can hide others are first.
const MISREADINGS: &[fn(&Case) -> Option<Slip>] = &[
    python::comment,
    notation::quotes,
    notation::backslash,
    notation::unquoted_maths,
    notation::signs,
    notation::interval,
    python::block,
    python::words,
    python::print,
    python::assignment,
    notation::spaced_digits,
    notation::decimal_comma,
    notation::list_with_semicolons,
    notation::bare_function,
    notation::implied_product,
    powers::other_spellings,
];

/// Slips that the errors of the first faulty line show.
const ERRORS: &[fn(&Case) -> Option<Slip>] = &[
    syntax::bracket,
    syntax::semicolon,
    syntax::needless_question_mark,
    syntax::missing_question_mark,
    shapes::rule_without_name,
    shapes::rule,
    shapes::variables_without_brackets,
    shapes::batch_without_rows,
    shapes::playground_in_rust,
    syntax::call,
    syntax::arguments,
    syntax::list,
    numbers::whole_expected,
    numbers::integer_among_floats,
    numbers::unknown_kind,
    numbers::untyped_parameter,
    costs::float_parameter,
    costs::constant_in_cost,
    costs::cost_without_value,
    ownership::missing_mut,
    ownership::missing_move,
    ownership::moved,
    ownership::missing_borrow,
    names::repeated_impl,
    names::method,
    names::other_spelling,
    names::undefined,
    syntax::as_rustc_suggests,
];

/// What a cell stands among.
pub struct Surroundings<'a> {
    pub rustc: Rustc,
    /// The cells of the notebook as it was last saved, read only if a name is unknown.
    pub cells: LazyCell<Vec<String>>,
    /// Those that have run.
    pub ran: Vec<&'a str>,
}

/// A cell that does not compile, with one of its errors.
struct Case<'a> {
    source: &'a Source,
    error: &'a Diagnostic,
    around: &'a Surroundings<'a>,
}

struct Slip {
    sentence: String,
    place: Place,
    /// Whole cells, the likeliest first.
    corrections: Vec<String>,
}

impl Slip {
    fn new(place: Place, sentence: String, corrections: impl IntoIterator<Item = String>) -> Option<Self> {
        Some(Self { sentence, place, corrections: corrections.into_iter().collect() })
    }
}

/// A version of the cell, with what is left wrong in it.
struct Draft {
    source: Source,
    errors: Vec<Diagnostic>,
    trap: Option<Slip>,
}

impl Draft {
    /// `None` if rustc cannot judge it.
    fn new(code: &str, around: &Surroundings) -> Option<Self> {
        let source = Source::new(code);
        let errors = around.rustc.check(&source)?;
        let trap = trap(&source).or_else(|| errors.is_empty().then(|| division::diagnose_division(&source, around))?);
        Some(Self { errors, trap, source })
    }

    fn faults(&self) -> impl Iterator<Item = &Place> {
        self.errors.iter().map(|error| &error.place).chain(self.trap.iter().map(|trap| &trap.place))
    }

    /// How far from right it is: the faults in what it has changed of `before`, then all of them.
    fn distance(&self, before: &str) -> (usize, usize) {
        let (old, new) = (before.as_bytes(), self.source.text.as_bytes());
        let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let end = new.len() - old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        (self.faults().filter(|fault| (start..end).contains(&fault.start)).count(), self.faults().count())
    }

    fn slip(&mut self, around: &Surroundings) -> Option<Slip> {
        // rustc gives the errors of one line in no useful order.
        let line = self.errors.first().map(|error| self.source.lines_around(&error.place)).unwrap_or_default();
        let errors = self.errors.iter().filter(|error| (line.start..=line.end).contains(&error.place.start));
        let cases: Vec<Case> = errors.map(|error| Case { source: &self.source, error, around }).collect();
        let first_of = |rules: &[fn(&Case) -> Option<Slip>]| rules.iter().find_map(|rule| cases.iter().find_map(rule));
        first_of(MISREADINGS).or(self.trap.take()).or_else(|| first_of(ERRORS))
    }
}

fn trap(source: &Source) -> Option<Slip> {
    TRAPS.iter().find_map(|rule| rule(source))
}

/// Whether a cell must be looked at before the engine gets it, given the cells that `ran`.
pub fn is_suspect(source: &Source, ran: &[&str]) -> bool {
    !source.is_well_formed() || trap(source).is_some() || division::has_candidates(source, ran)
}

/// What is wrong with a cell, unless nothing is.
pub fn explain(source: &Source, around: &Surroundings) -> Option<Explanation> {
    let Some(mut draft) = Draft::new(&source.text, around) else {
        return trap(source).map(|slip| Explanation::new(source, slip.sentence, &slip.place, None, String::new()));
    };
    let report: Vec<String> = draft.errors.iter().map(|error| error.rendered.clone()).collect();
    let Some(slip) = draft.slip(around) else {
        return (!report.is_empty()).then(|| Explanation::untranslated(&draft.errors[0].message, report.concat()));
    };
    let corrected = correct(source, slip.corrections, around);
    Some(Explanation::new(source, slip.sentence, &slip.place, corrected.as_deref(), report.concat()))
}

/// The sentence for some code that rustc has refused, which comes after `opening` in a file named [`CELL`].
pub fn sentence(source: Source, opening: &str, said: &str) -> String {
    let around = Surroundings { rustc: Rustc::default(), cells: LazyCell::new(Vec::new), ran: Vec::new() };
    let errors = rustc::errors(said).filter_map(|json| Diagnostic::read(&json, opening, &source)).collect();
    match (Draft { source, errors, trap: None }).slip(&around) {
        Some(slip) => slip.sentence,
        None => explanation::refusal(rustc::errors(said).next().unwrap_or_default()["message"].as_str().unwrap_or("?")),
    }
}

/// The furthest that corrections take the cell, with no fault left in the lines that they change.
fn correct(source: &Source, mut corrections: Vec<String>, around: &Surroundings) -> Option<String> {
    let (began, mut sound, mut tried) = (Instant::now(), None, vec![source.text.clone()]);
    let mut latest = source.text.clone();
    for _ in 0..MAX_ROUNDS {
        let mut best: Option<Draft> = None;
        for code in corrections {
            if tried.contains(&code) || began.elapsed() > PATIENCE {
                continue;
            }
            let Some(draft) = Draft::new(&code, around) else { continue };
            if draft.faults().next().is_none() {
                return Some(code);
            }
            best = best.into_iter().chain([draft]).min_by_key(|draft| draft.distance(&latest));
            tried.push(code);
        }
        let Some(mut draft) = best else { break };
        let [_, changed] = explanation::changed_lines(&source.text, &draft.source.text);
        // rustc says nothing of types until the syntax is right.
        let is_clear = |fault: &Place| !changed.contains(&explanation::line_of(&draft.source.text, fault.start));
        if draft.source.is_well_formed() && draft.faults().all(is_clear) {
            sound = Some(draft.source.text.clone());
        }
        corrections = draft.slip(around).map(|slip| slip.corrections).unwrap_or_default();
        latest = draft.source.text;
    }
    sound
}

/// A regular expression, compiled on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is a constant"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

impl Case<'_> {
    /// The slip of writing what `pattern` matches outside comments and strings, corrected everywhere
    /// by `replacement`. That is given the text of each group.
    fn rewriting(
        &self,
        pattern: &regex::Regex,
        sentence: String,
        replacement: impl Fn(&[&str]) -> Option<String>,
    ) -> Option<Slip> {
        let edit = |found: regex::Captures| {
            // A match may end among the blanks that stand for one character.
            let text =
                |group: Option<regex::Match>| group.map_or(Some(""), |group| self.source.text.get(group.range()));
            Some((found.get(0)?.range(), replacement(&found.iter().map(text).collect::<Option<Vec<_>>>()?)?))
        };
        let edits: Vec<(Place, String)> = pattern.captures_iter(&self.source.bare).filter_map(edit).collect();
        Slip::new(edits.first()?.0.clone(), sentence, [self.source.with(edits)])
    }

    /// The slip at the place of the error.
    fn slip(&self, sentence: String, corrections: impl IntoIterator<Item = String>) -> Option<Slip> {
        Slip::new(self.error.place.clone(), sentence, corrections)
    }

    /// The text that the error points at.
    fn culprit(&self) -> &str {
        &self.source.text[self.error.place.clone()]
    }

    fn replacing(&self, place: Place, text: impl AsRef<str>) -> String {
        self.source.with([(place, text)])
    }

    /// The cell after each of rustc's own suggestions whose words match `words`.
    fn suggested(&self, words: &str) -> Vec<String> {
        let matching = self.error.suggestions.iter().filter(|suggestion| suggestion.words.contains(words));
        matching.map(|suggestion| self.source.with(suggestion.edits.clone())).collect()
    }

    fn is(&self, codes: &[&str]) -> Option<()> {
        codes.contains(&self.error.code.as_str()).then_some(())
    }

    fn says(&self, pattern: &regex::Regex) -> Option<()> {
        pattern.is_match(&self.error.words).then_some(())
    }
}

#[cfg(test)]
mod tests;
