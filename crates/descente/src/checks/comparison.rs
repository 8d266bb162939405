//! Whether two answers mean the same, and what is off when they do not.

use super::behaviour;
use super::closeness::Closeness;
use super::interval::Interval;
use super::question::{Meaning, Question, Shape};
use crate::text::language::tr;
use crate::text::notation::about;
use std::mem::discriminant;

/// Within this, a wrong number is told that it is close.
const NEARLY: Closeness = Closeness { tolerance: Some(0.025) };

/// Where two answers of the same shape first differ: at which number, bound or trial.
fn first_difference(question: &Question, expected: &Meaning, given: &Meaning, closeness: Closeness) -> Option<usize> {
    if let (Meaning::Function(expected), Meaning::Function(given)) = (expected, given) {
        if question.shape == Shape::Rule {
            let mut trials = question.trials.iter().zip(expected).zip(given);
            return trials.position(|((trial, expected), given)| {
                behaviour::find_wrong_move(trial, expected, given, closeness).is_some()
            });
        }
        let scale = |rank: usize| {
            let mut sizes: Vec<f64> = expected.iter().filter_map(|row| Some(row.get(rank)?.abs())).collect();
            sizes.sort_by(f64::total_cmp);
            sizes[sizes.len() / 2]
        };
        let scales: Vec<f64> = (0..expected.iter().map(Vec::len).max()?).map(scale).collect();
        return expected.iter().zip(given).position(|(expected, given)| {
            let is_close = |rank: usize| closeness.accepts_computed(expected[rank], given[rank], scales[rank]);
            expected.len() != given.len() || !(0..given.len()).all(is_close)
        });
    }
    let (expected, given) = (expected.numbers(), given.numbers());
    let is_close =
        |rank: usize| expected.get(rank).zip(given.get(rank)).is_some_and(|(a, b)| closeness.accepts(*a, *b));
    (0..expected.len().max(given.len())).find(|&rank| !is_close(rank))
}

pub(super) fn agree(question: &Question, expected: &Meaning, given: &Meaning, closeness: Closeness) -> bool {
    let ends = |intervals: &[Interval]| intervals.iter().map(|interval| interval.closed).collect::<Vec<_>>();
    let same_ends = !matches!((expected, given), (Meaning::Intervals(a), Meaning::Intervals(b)) if ends(a) != ends(b));
    discriminant(expected) == discriminant(given)
        && same_ends
        && first_difference(question, expected, given, closeness).is_none()
}

/// Says what is off in a wrong answer, without giving the right one.
pub(super) fn explain(question: &Question, accepted: &[Meaning], given: &Meaning, closeness: Closeness) -> String {
    let furthest =
        accepted.iter().map(|right| first_difference(question, right, given, closeness).unwrap_or(usize::MAX)).max();
    // No rounding makes a count right, and "close" would give it away.
    let is_rounded = |right: &Meaning| {
        let exact_counts =
            right.numbers().iter().zip(given.numbers()).all(|(a, b)| a.fract() != 0.0 || closeness.accepts(*a, b));
        exact_counts && agree(question, right, given, NEARLY)
    };
    match (given, furthest.unwrap_or_default()) {
        (_, usize::MAX) => tr!(
            "Les bornes sont les bonnes : regardez ce qui se passe exactement sur chacune.",
            "The bounds are right: look at what happens exactly on each."
        ),
        (Meaning::Function(rows), trial) if question.shape == Shape::Rule => {
            let (inputs, moves) = (&question.trials[trial], &rows[trial]);
            let indices = accepted.iter().filter_map(|right| match right {
                Meaning::Function(expected) => behaviour::find_wrong_move(inputs, &expected[trial], moves, closeness),
                _ => None,
            });
            behaviour::explain(inputs, moves, indices.max().unwrap_or_default())
        }
        _ if accepted.iter().any(is_rounded) => tr!(
            "C'est proche : revoyez vos chiffres, gardez-en au moins trois, ou écrivez le calcul lui-même.",
            "That is close: look again at your digits, keep at least three, or write the calculation itself."
        ),
        (Meaning::Intervals(intervals), _) if intervals.is_empty() => {
            tr!("Aucune valeur ne remplit votre condition.", "No value meets your condition.")
        }
        (Meaning::Intervals(_), 0) => {
            tr!("La borne de gauche n'est pas la bonne.", "The left bound is not the right one.")
        }
        (Meaning::Intervals(intervals), _) if intervals.len() == 1 => {
            tr!("La borne de droite n'est pas la bonne.", "The right-hand bound is not the right one.")
        }
        (Meaning::Intervals(_), _) => {
            tr!("Ce ne sont pas les valeurs attendues.", "Those are not the expected values.")
        }
        (Meaning::Numbers(numbers), _) if numbers.len() == 1 => {
            tr!("Ce n'est pas la valeur attendue.", "That is not the expected value.")
        }
        (Meaning::Numbers(_), rank) => {
            tr!("La première valeur à revoir est la n° {}.", "The first value to look at again is no. {}.", rank + 1)
        }
        (Meaning::Function(rows), trial) => {
            let (inputs, output) = (inputs(question, trial), list(&rows[trial]));
            tr!(
                "Pour {inputs}, votre réponse donne {output}, ce qui n'est pas la valeur attendue.",
                "For {inputs}, your answer gives {output}, which is not the expected value."
            )
        }
    }
}

/// What a function is given in one trial.
pub(super) fn inputs(question: &Question, trial: usize) -> String {
    let inputs = question.variables.iter().zip(&question.trials[trial]).map(|(variable, values)| {
        if variable.name.is_empty() { list(values) } else { format!("{} = {}", variable.name, list(values)) }
    });
    inputs.collect::<Vec<_>>().join(&tr!(" ; ", ", "))
}

pub(super) fn list(values: &[f64]) -> String {
    let written = values.iter().take(8).map(|&value| about(value)).collect::<Vec<_>>().join(&tr!(" ; ", ", "));
    if values.len() == 1 { written } else { format!("({written})") }
}
