//! From an answer to its feedback.

use super::answer::{Answer, Form};
use super::comparison::{agree, explain, inputs, list};
use super::key::Key;
use super::question::{Meaning, Question, Shape, Understood, Wording, has_todo};
use super::{Check, Feedback, State};
use crate::Result;
use crate::objective::formula::{Formula, Phrase, Reading};
use crate::text::language::tr;

/// What stands for a part of a text that is not filled in yet.
const BLANKS: [&str; 3] = ["…", "...", "TODO"];

impl Check {
    pub(crate) fn judge(&self, answer: &Answer) -> Result<Feedback> {
        let key @ Key { question, accepted, mistakes } = self.key()?;
        let (understood, closeness) = (key.understand_leniently(answer, self.closeness), self.closeness);
        let blank = match (&answer.0, &understood) {
            (Form::Text(text), _) if text.trim().is_empty() => Some(BLANKS[0]),
            (Form::Text(_), Ok(_)) => None,
            (Form::Text(text), Err(_)) => find_blank(text),
            (Form::Numbers(numbers), _) => has_todo(numbers).then_some("TODO"),
            (Form::Function(..) | Form::Rule(_) | Form::Known(_), understood) => {
                understood.iter().any(|(given, _)| has_todo(&given.numbers())).then_some("TODO")
            }
        };
        let unless_misshapen = |given: &Meaning, verdict: &dyn Fn() -> (State, String)| {
            question.verify_shape(given).map_or_else(|fault| (State::Unreadable, fault.to_string()), |()| verdict())
        };
        let mut mistake = None;
        let (state, message) = match (blank, &understood) {
            (Some(blank), _) => (State::NotAttempted, self.invitation(question, answer, blank)),
            (None, Err(fault)) => (State::Unreadable, fault.to_string()),
            (None, Ok((given, _))) if accepted.is_empty() => unless_misshapen(given, &|| {
                let keep = match question.is_typed {
                    true => tr!("télécharger vos réponses", "download your answers"),
                    false => tr!("enregistrer le notebook", "save the notebook"),
                };
                let advice = tr!(
                    "Elle sera notée après la remise : pensez à {keep}.",
                    "It will be marked once handed in: remember to {keep}."
                );
                (State::Awaiting, advice)
            }),
            (None, Ok((given, _))) if accepted.iter().any(|right| agree(question, right, given, closeness)) => {
                let proof = tr!(
                    "Aucune machine ne juge ici votre preuve : comparez-la à celle de la solution.",
                    "No machine judges your proof here: compare it with the one in the solution."
                );
                (State::Right, if self.proof { proof } else { String::new() })
            }
            (None, Ok((given, _))) => {
                mistake = mistakes.iter().position(|wrong| agree(question, wrong, given, closeness));
                match mistake {
                    Some(rank) => (State::Wrong, self.mistakes[rank].1.clone()),
                    None => unless_misshapen(given, &|| (State::Wrong, explain(question, accepted, given, closeness))),
                }
            }
        };
        let reading = understood.ok().and_then(|understood| match state {
            State::Awaiting => as_read(&understood).or_else(|| Some(as_worked_out(question, &understood.0))),
            _ => as_read(&understood),
        });
        let Self { id, hints, solution, proof, points, is_from_file, .. } = self.clone();
        let (is_typed, form, reminder) = (question.is_typed, None, None);
        Ok(Feedback {
            id,
            state,
            message,
            mistake,
            reading,
            hints,
            solution,
            proof,
            points,
            is_from_file,
            is_typed,
            form,
            reminder,
        })
    }

    fn invitation(&self, question: &Question, answer: &Answer, blank: &str) -> String {
        // A function will do for a formula, and is what this cell has started on.
        let is_code = question.shape == Shape::Formula && matches!(answer.0, Form::Function(..));
        let expected = question.described_as(if is_code { Shape::Code } else { question.shape });
        let expected = self.asks.as_ref().map_or(expected.clone(), |asks| format!("{expected} ({asks})"));
        if question.is_typed {
            return tr!("On attend {expected}.", "The question asks for {expected}.");
        }
        tr!(
            "On attend {expected}. Remplacez chaque « {blank} », puis relancez la cellule.",
            "The question asks for {expected}. Replace each “{blank}”, then run the cell again."
        )
    }
}

/// The first placeholder in `text`. An ellipsis that touches a digit, as in `0.666…`, is not one.
fn find_blank(text: &str) -> Option<&'static str> {
    let is_placeholder = |(index, _): (usize, &str)| !text[..index].ends_with(|c: char| c.is_ascii_digit());
    BLANKS.into_iter().find(|blank| text.match_indices(blank).any(is_placeholder))
}

/// A text as it was read, and what it comes to if that is not plain.
fn as_read((meaning, reading): &Understood) -> Option<String> {
    let Some(Wording::Phrases(reading)) = reading else { return reading.as_ref().map(Wording::to_string) };
    let is_plain = reading.formulas().iter().all(|formula| **formula == Formula::number(formula.value()));
    let outcome = match meaning {
        Meaning::Numbers(numbers) if !is_plain => rounded(numbers),
        Meaning::Intervals(intervals) if !is_plain && (1..=3).contains(&intervals.len()) => {
            intervals.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ∪ ")
        }
        _ => return Some(reading.to_string()),
    };
    Some(tr!("{reading}, soit {outcome}", "{reading}, that is {outcome}"))
}

/// What an answer in Rust comes to.
fn as_worked_out(question: &Question, meaning: &Meaning) -> String {
    match meaning {
        Meaning::Function(rows) if question.shape == Shape::Rule => {
            let trial = &question.trials[0];
            let (η, slope, step) = (list(&trial[1]), list(&trial[2][..1]), list(&rows[0][..1]));
            tr!(
                "une règle dont le premier pas vaut {step} pour η = {η} et une pente de {slope}",
                "a rule whose first step is {step} for η = {η} and a slope of {slope}"
            )
        }
        Meaning::Function(rows) => {
            let (inputs, output) = (inputs(question, 0), list(&rows[0]));
            tr!("une fonction qui donne {output} pour {inputs}", "a function that gives {output} for {inputs}")
        }
        _ => rounded(&meaning.numbers()),
    }
}

fn rounded(numbers: &[f64]) -> String {
    let phrases = numbers.iter().map(|&number| Phrase::Value(Formula::rounded(number))).collect();
    Reading::new(phrases).to_string()
}
