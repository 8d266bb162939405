//! Maths typed as on paper: `θ² − 4θ + 7`, `1/60 000 ; 0`, `0 < η < 1`.
//!
//! A text is normalised ([`unicode`], [`latex`]) and cut into [`tokens`], which [`grammar`] builds into a [`tree`].
//! That is evaluated on dual numbers, or written out again to show how it was read.

mod ambiguity;
mod bindings;
mod evaluation;
mod grammar;
mod labels;
mod latex;
mod misreading;
mod names;
mod numbers;
mod tokens;
mod tree;
mod unicode;
mod updates;
mod vocabulary;
mod writing;

pub(crate) use bindings::read_cost;
pub(crate) use evaluation::Program;
pub(crate) use labels::Label;
pub(crate) use names::typed;
pub(crate) use tree::{Comparison, Formula, Phrase};
pub(crate) use updates::Updates;
pub(crate) use vocabulary::Vocabulary;

use crate::text::error::bail;
use crate::text::notation::count;
use crate::{Result, limits};
use labels::ValueName;
use misreading::{Fault, Misreading};
use numbers::Comma;
use tokens::Rules;

/// A text, as it was read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reading {
    /// What it starts by naming: the `f(x)` of `f(x) = x²`.
    pub label: Option<Label>,
    pub phrases: Vec<Phrase>,
    value_names: Vec<ValueName>,
}

impl Reading {
    pub fn new(phrases: Vec<Phrase>) -> Self {
        Self { label: None, phrases, value_names: Vec::new() }
    }
}

/// Reads a text, and gives what `understand` makes of it.
///
/// The comma of `(0,1)` is a decimal mark, and a line that starts with `−` continues the previous one, unless
/// `understand` accepts the text only with a separator there.
pub(crate) fn read<T>(text: &str, vocabulary: &Vocabulary, understand: impl Fn(Reading) -> Result<T>) -> Result<T> {
    let text = &normalise_text(text)?;
    let parse = |comma, minus_starts_item| {
        grammar::reading(&tokens::scan(text, Rules { vocabulary, comma, minus_starts_item })?)
    };
    let finish = |parsed: std::result::Result<_, Misreading>| understand(parsed.map_err(|fault| fault.explain(text))?);
    let decimal = parse(Comma::Decimal, false);
    let may_separate = text.contains(['(', '[', ']']) || matches!(decimal, Err(Misreading { fault: Fault::Marks, .. }));
    finish(decimal).or_else(|error| {
        let alternatives = [(Comma::Decimal, true), (Comma::Separator, false), (Comma::Separator, true)];
        alternatives
            .into_iter()
            .filter(|&(comma, splits)| (comma == Comma::Decimal || may_separate) && (!splits || text.contains('\n')))
            .find_map(|(comma, minus_starts_item)| finish(parse(comma, minus_starts_item)).ok())
            .ok_or(error)
    })
}

/// The text in the notation that [`tokens`] reads.
fn normalise_text(text: &str) -> Result<String> {
    verify_length(text)?;
    let text = latex::translate_latex(&unicode::normalise_unicode(text))?;
    verify_length(&text).map(|()| text)
}

fn verify_length(text: &str) -> Result<()> {
    if text.chars().nth(limits::FORMULA_LENGTH).is_some() {
        let limit = count(limits::FORMULA_LENGTH);
        bail!("Une formule est limitée à {limit} caractères.", "A formula is limited to {limit} characters.");
    }
    Ok(())
}

/// Reads a text that must be one calculation.
pub(crate) fn read_one(text: &str, vocabulary: &Vocabulary) -> Result<(Option<Label>, Formula)> {
    read(text, vocabulary, |reading| match &reading.phrases[..] {
        [Phrase::Value(formula)] => Ok((reading.label, formula.clone())),
        _ => bail!(
            "On attend un seul calcul, et non une liste ou une inégalité : « {reading} ».",
            "One calculation is expected, not a list or an inequality: “{reading}”."
        ),
    })
}

#[cfg(test)]
mod notation_tests;
#[cfg(test)]
mod tests;
