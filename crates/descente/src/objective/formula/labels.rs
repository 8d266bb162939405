//! What stands before `=`, and the matching of named values to the positions that a question expects.

use super::Reading;
use super::misreading::Parsed;
use super::names::{canonicalise_name, is_letter, subscript};
use super::tokens::{Text, spaces};
use super::tree::{Formula, Phrase};
use crate::Result;
use crate::text::error::bail;
use crate::text::language::tr;
use std::ops::Range;
use winnow::Parser;
use winnow::combinator::{alt, delimited, not, opt, repeat, separated, terminated};
use winnow::token::{one_of, take_while};

/// What stands before `=`: the `λ` of `λ = 1 − 2η`, or the `f(x, y)` of `f(x, y) = xy`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Label {
    pub name: String,
    pub parameters: Vec<String>,
}

/// A name that a text gives to some of its formulas.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ValueName {
    pub(super) name: String,
    /// The indices of those formulas, in reading order.
    pub(super) indices: Range<usize>,
}

pub(super) fn parse_label(text: &mut Text) -> Parsed<Label> {
    let words = repeat::<_, _, (), _, _>(0.., (one_of([' ', '/']), parse_identifier));
    let star = alt(("*", "∗", "⋆", "^*", "^{*}"));
    let name = (parse_identifier, words, opt(star)).take().verify(|name: &str| {
        name.split_once('/').is_none_or(|(left, right)| [left, right].iter().all(|side| side.starts_with(['∂', 'd'])))
    });
    let equals = (spaces, alt(("=", "≈", "≃")), not(one_of(['=', '<', '>'])));
    let named = terminated((opt(name), opt(parse_parameters)), equals).map(|(name, parameters)| Label {
        name: name.unwrap_or_default().to_owned(),
        parameters: parameters.unwrap_or_default(),
    });
    let parameters = alt((parse_parameters, parse_identifier.map(|name| vec![canonicalise_name(name)])));
    let mapped = terminated(parameters, (spaces, alt(("↦", "→", "->"))))
        .map(|parameters| Label { name: String::new(), parameters });
    alt((named, mapped)).parse_next(text)
}

fn parse_identifier<'a>(text: &mut Text<'a>) -> Parsed<&'a str> {
    let is_inner = |c: char| is_letter(c) || matches!(c, '0'..='9' | '₀'..='ₜ' | '_' | '\'' | '’' | '′' | '\u{302}');
    let first = one_of(|c| is_letter(c) || matches!(c, '∂' | '∇' | 'Ā'..='ſ'));
    let index = ("_{", take_while(1.., |c| is_inner(c) || matches!(c, '+' | '-')), '}');
    let rest = repeat::<_, _, (), _, _>(0.., alt((index.void(), subscript.void(), one_of(is_inner).void())));
    (first, rest).take().parse_next(text)
}

/// `(x, y)`, with no name twice.
fn parse_parameters(text: &mut Text) -> Parsed<Vec<String>> {
    let parameter = delimited(spaces, parse_identifier.map(canonicalise_name), spaces);
    delimited((spaces, '('), separated(1.., parameter, one_of([',', ';'])), ')')
        .verify(|names: &Vec<String>| (1..names.len()).all(|index| !names[..index].contains(&names[index])))
        .parse_next(text)
}

/// The form in which names are compared: `The Slope` as `slope`, and `dJ/dtheta0` as `∂J/∂θ₀`.
fn compute_name_key(name: &str) -> Vec<String> {
    let name = name.replace('’', "'");
    let word_key = |word: &str| match word.strip_prefix(['∂', 'd']).filter(|_| name.contains('/')) {
        Some(variable) => format!("∂{}", canonicalise_name(variable)),
        None if word.chars().take_while(|c| c.is_alphabetic()).count() > 1 => {
            canonicalise_name(word.to_lowercase().trim_start_matches("l'"))
        }
        None => canonicalise_name(word.strip_prefix("l'").filter(|rest| !rest.is_empty()).unwrap_or(word)),
    };
    let words = name.split(|c: char| c.is_whitespace() || c == '/').map(word_key);
    words.filter(|word| !["", "the", "le", "la"].contains(&word.as_str())).collect()
}

impl Reading {
    /// Its formulas, in reading order.
    pub fn formulas(&self) -> Vec<&Formula> {
        self.phrases.iter().flat_map(Phrase::formulas).collect()
    }

    /// For each formula, the names that are given to it or to its group. A name for the whole text is left out.
    pub fn list_value_names(&self) -> Vec<Vec<String>> {
        let formula_count = self.formulas().len();
        let partial_names = || self.value_names.iter().filter(|name| name.indices.len() < formula_count);
        let names_at = |index| partial_names().filter(move |name| name.indices.contains(&index));
        (0..formula_count).map(|index| names_at(index).map(|name| name.name.clone()).collect()).collect()
    }

    /// Puts each named formula at the position that has its name, and the others in the remaining positions.
    ///
    /// `accepted_names` lists the names of each position. An unknown name is an error, unless it cannot affect the
    /// order: it names the whole list, or no position has a name and it names the only value outside brackets.
    pub fn sort_by_name(self, accepted_names: &[Vec<String>]) -> Result<Self> {
        let formulas = self.formulas();
        let has_no_names = accepted_names.iter().flatten().all(String::is_empty);
        let scalar_count = self.phrases.iter().filter(|phrase| matches!(phrase, Phrase::Value(_))).count();
        let mut targets: Vec<Option<usize>> = vec![None; formulas.len()];
        for ValueName { name, indices } in &self.value_names {
            let key = compute_name_key(name);
            let has_name =
                |position: &usize| accepted_names[*position].iter().any(|name| compute_name_key(name) == key);
            let positions: Vec<usize> = (0..accepted_names.len().min(formulas.len())).filter(has_name).collect();
            let is_harmless = match indices.len() {
                1 => has_no_names && scalar_count == 1 && self.value_names.len() == 1,
                length => length == formulas.len(),
            };
            if positions.is_empty() && is_harmless {
                continue;
            } else if positions.is_empty() {
                let advice = describe_names(accepted_names);
                bail!("Le nom « {name} » est inconnu ici : {advice}.", "The name “{name}” is unknown here: {advice}.");
            } else if positions.len() != indices.len() {
                bail!(
                    "« {name} » désigne {} valeur(s), et non {}.",
                    "“{name}” names {} value(s), not {}.",
                    positions.len(),
                    indices.len()
                );
            }
            for (index, position) in indices.clone().zip(positions) {
                if targets[index].is_some() || targets.contains(&Some(position)) {
                    bail!("La valeur « {name} » est donnée deux fois.", "The value “{name}” is given twice.");
                }
                targets[index] = Some(position);
            }
        }
        let mut remaining = (0..formulas.len()).filter(|position| !targets.contains(&Some(*position)));
        let positions: Vec<usize> = targets.iter().filter_map(|target| target.or_else(|| remaining.next())).collect();
        if positions.is_sorted() {
            return Ok(self);
        }
        let mut phrases = vec![Phrase::Value(Formula::Number(0.0)); formulas.len()];
        for (position, formula) in positions.into_iter().zip(formulas) {
            phrases[position] = Phrase::Value(formula.clone());
        }
        Ok(Self::new(phrases))
    }
}

fn describe_names(accepted_names: &[Vec<String>]) -> String {
    let mut names: Vec<&str> = accepted_names.iter().filter_map(|names| Some(names.first()?.as_str())).collect();
    names.dedup();
    match names.join(", ") {
        names if names.is_empty() => {
            tr!("donnez les valeurs dans l'ordre, sans nom", "give the values in order, without names")
        }
        names => tr!(
            "utilisez {names}, ou donnez les valeurs dans l'ordre, sans nom",
            "use {names}, or give the values in order, without names"
        ),
    }
}
