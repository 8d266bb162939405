//! Updates that are made in order, as in an algorithm on paper: `v ← 0.9v + g ; θ ← θ − ηv`.

use super::tree::Operator;
use super::{Formula, Program, Vocabulary, normalise_text, read_one};
use crate::Result;
use crate::objective::Dual;
use crate::text::error::{bail, error};
use std::fmt;

/// Each assignment operator, with the operation of a compound one.
const ARROWS: [(&str, Option<Operator>); 10] = [
    ("←", None),
    ("⟵", None),
    ("<-", None),
    (":=", None),
    ("=", None),
    ("+=", Some(Operator::Plus)),
    ("-=", Some(Operator::Minus)),
    ("−=", Some(Operator::Minus)),
    ("*=", Some(Operator::Times)),
    ("/=", Some(Operator::Over)),
];
/// What may stand before an assignment, beside a line break.
const LINKS: [&str; 11] = [";", ",", " then", " puis", " and", " et", " let", " where", " with", " avec", " où"];

pub(crate) struct Updates {
    /// The variables that were given, then those that the text brings.
    pub names: Vec<String>,
    /// The rank of each variable that is set, and what it is set to.
    lines: Vec<(usize, Formula, Program)>,
    /// Whether there is an arrow, and not only `=`.
    pub has_arrow: bool,
}

impl Updates {
    /// Reads a text that starts with a name and an arrow. It may use the `given` variables, spelt as `known` has them.
    pub fn read(text: &str, given: &[String], known: &Vocabulary) -> Option<Result<Self>> {
        let text = match normalise_text(text) {
            Ok(text) => text.replace('$', " "),
            Err(error) => return Some(Err(error)),
        };
        let (mut vocabulary, mut names) = (known.clone(), given.to_vec());
        let mut targets = Vec::new();
        let pieces = pieces(&text)?;
        for (name, ..) in &pieces {
            let name = vocabulary.variable(name);
            if !names.contains(&name) {
                names.push(name.clone());
            }
            targets.extend(names.iter().position(|known| *known == name));
        }
        let line = |(target, (name, arrow, formula)): (usize, &(&str, &str, &str))| {
            let blame = |fault| error!("Pour {name} : {fault}", "For {name}: {fault}");
            let mut formula = read_one(formula, &vocabulary).map_err(blame)?.1;
            if let Some((_, Some(operator))) = ARROWS.iter().find(|(known, _)| known == arrow) {
                formula = operator.of(Formula::Variable(String::clone(&names[target])), formula);
            }
            let program = formula.program(&names);
            Ok((target, formula, program))
        };
        let lines = targets.into_iter().zip(&pieces).map(line).collect::<Result<_>>();
        let has_arrow = pieces.iter().any(|(_, arrow, _)| *arrow != "=");
        Some(lines.map(|lines| Self { names, lines, has_arrow }))
    }

    /// The rank of the variable that each update sets.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().map(|(target, ..)| *target)
    }

    /// Fails unless each of the first variables is set.
    pub fn verify_sets(&self, first: usize) -> Result<()> {
        match (0..first).find(|rank| self.targets().all(|target| target != *rank)) {
            Some(rank) => bail!(
                "Rien ne met {0} à jour : ajoutez une ligne qui commence par {0} ←.",
                "Nothing updates {0}: add a line that starts with {0} ←.",
                self.names[rank]
            ),
            None => Ok(()),
        }
    }

    /// Makes the updates, on a value for each of the names.
    pub fn apply(&self, values: &mut [Dual]) {
        for (target, _, program) in &self.lines {
            values[*target] = program(values).value.into();
        }
    }
}

impl fmt::Display for Updates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.lines.iter().map(|(target, formula, _)| format!("{} ← {formula}", self.names[*target]));
        f.write_str(&lines.collect::<Vec<_>>().join(" ; "))
    }
}

/// The name, the arrow and the formula of each update.
fn pieces(text: &str) -> Option<Vec<(&str, &str, &str)>> {
    let (mut pieces, mut rest): (Vec<(&str, &str, &str)>, _) = (Vec::new(), text);
    while let Some((place, arrow)) = ARROWS.iter().filter_map(|(arrow, _)| Some((rest.find(arrow)?, *arrow))).min() {
        let (before, name) = split_last_name(&rest[..place])?;
        match pieces.last_mut() {
            Some(last) => last.2 = trim_separators(before),
            None if ["", "let"].contains(&before.trim()) => {}
            None => return None,
        }
        pieces.push((name, arrow, ""));
        rest = &rest[place + arrow.len()..];
    }
    pieces.last_mut()?.2 = trim_separators(rest);
    Some(pieces)
}

/// Splits `text` before the name that it ends with, which may have an index: `θ_{0}`, `θ[0]`.
pub(super) fn split_last_name(text: &str) -> Option<(&str, &str)> {
    let is_in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '\'' | '′' | '\u{302}');
    let text = text.trim_end();
    let index = text.strip_suffix(['}', ']']).map(|rest| rest.trim_end_matches(|c: char| c.is_ascii_digit()));
    let stem = index.and_then(|rest| rest.strip_suffix(['{', '['])).unwrap_or(text);
    let (before, name) = text.split_at(stem.trim_end_matches(is_in_name).len());
    name.starts_with(char::is_alphabetic).then_some((before, name))
}

pub(super) fn trim_separators(text: &str) -> &str {
    let text = text.trim();
    let shorter = LINKS.iter().find_map(|link| {
        let rest = text.strip_suffix(link.trim_start())?;
        (!link.starts_with(' ') || rest.ends_with([' ', '\n', ';', ','])).then_some(rest)
    });
    shorter.map_or(text, trim_separators)
}
