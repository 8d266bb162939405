//! A tree written out in the reader's convention, so that reading it back gives the same tree.

use super::Reading;
use super::names::{CONSTANTS, FUNCTIONS};
use super::numbers::is_language_independent;
use super::tree::{Comparison, Formula, Function, Operator, Phrase};
use crate::text::language::is_french;
use crate::text::notation::{grouped, superscript};
use std::fmt;

/// How tightly a formula holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Sum,
    Opposite,
    Product,
    Power,
    Atom,
}

impl Reading {
    /// With decimal points, which can go in any text.
    pub fn plain(&self) -> String {
        list(&self.phrases, phrase)
    }
}

impl Formula {
    /// With decimal points, which can go in any text.
    pub fn plain(&self) -> String {
        written(self)
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&localised(self.plain()))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&localised(written(self)))
    }
}

/// French has decimal commas, unless English would read one as a thousands separator, as in `1,234`.
fn localised(text: String) -> String {
    let french = text.replace('.', ",");
    if is_french() && is_language_independent(&french) { french } else { text }
}

fn list<T>(items: &[T], write: fn(&T) -> String) -> String {
    items.iter().map(write).collect::<Vec<_>>().join(if is_french() { " ; " } else { ", " })
}

fn phrase(item: &Phrase) -> String {
    match item {
        Phrase::Value(formula) => written(formula),
        Phrase::Chain(first, links) => {
            links.iter().fold(written(first), |text, (Comparison { is_less, or_equal }, next)| {
                let sign = [['>', '≥'], ['<', '≤']][usize::from(*is_less)][usize::from(*or_equal)];
                format!("{text} {sign} {}", written(next))
            })
        }
        Phrase::Group([opening, closing], items) => {
            let round = |bracket: char, outwards: char, round: char| {
                if bracket == outwards && !is_french() { round } else { bracket }
            };
            format!("{}{}{}", round(*opening, ']', '('), list(items, phrase), round(*closing, '[', ')'))
        }
    }
}

fn written(formula: &Formula) -> String {
    match formula {
        Formula::Number(value) if *value == 0.0 || (1e-6..1e16).contains(value) => {
            if *value < 1e4 {
                value.to_string()
            } else {
                grouped(&value.to_string(), '\u{202f}', '.')
            }
        }
        Formula::Number(value) => format!("{value:e}"),
        Formula::Truncated(value, decimals) => format!("{value:.0$}…", decimals.max(&1)),
        Formula::Constant(constant) => spelling(&CONSTANTS, constant).to_owned(),
        Formula::Variable(name) => name.clone(),
        Formula::Opposite(inner) => format!("−{}", held(inner, Grip::Product)),
        Formula::Factorial(inner) => format!("{}!", held(inner, Grip::Atom)),
        Formula::Call(Function::Abs, arguments) => format!("|{}|", written(&arguments[0])),
        Formula::Call(function, arguments) => {
            format!("{}({})", spelling(&FUNCTIONS, function), list(arguments, written))
        }
        Formula::Operation(operator, operands) => {
            let [left, right] = &**operands;
            let join = |grip, sign, right_grip| format!("{}{sign}{}", held(left, grip), held(right, right_grip));
            match (operator, right.small_whole()) {
                (Operator::Plus, _) => join(Grip::Sum, " + ", Grip::Product),
                (Operator::Minus, _) => join(Grip::Sum, " − ", Grip::Product),
                (Operator::Times, _) if needs_no_sign(left, right) => join(Grip::Product, "", Grip::Power),
                (Operator::Times, _) => join(Grip::Product, " × ", Grip::Power),
                (Operator::Over, _) => join(Grip::Product, "/", Grip::Power),
                (Operator::Power, Some(n)) => held(left, Grip::Atom) + &superscript(&n.to_string()),
                (Operator::Power, None) => join(Grip::Atom, "^", Grip::Atom),
            }
        }
    }
}

/// In brackets, unless it holds together this tightly.
fn held(formula: &Formula, needed: Grip) -> String {
    if grip(formula) < needed { format!("({})", written(formula)) } else { written(formula) }
}

fn grip(formula: &Formula) -> Grip {
    match formula {
        Formula::Operation(Operator::Plus | Operator::Minus, _) => Grip::Sum,
        Formula::Opposite(_) => Grip::Opposite,
        Formula::Operation(Operator::Times | Operator::Over, _) => Grip::Product,
        Formula::Operation(Operator::Power, _) | Formula::Factorial(_) => Grip::Power,
        _ => Grip::Atom,
    }
}

/// `4θ`, `20θ₂²`, `3(θ − 1)`.
fn needs_no_sign(left: &Formula, right: &Formula) -> bool {
    let base = if let Formula::Operation(Operator::Power, operands) = right { &operands[0] } else { right };
    matches!(left, Formula::Number(_)) && (matches!(base, Formula::Variable(_)) || grip(base) < Grip::Power)
}

fn spelling<T: PartialEq>(table: &[(T, &[&'static str])], meaning: &T) -> &'static str {
    table.iter().find(|(known, _)| known == meaning).map_or("", |(_, spellings)| spellings[0])
}
