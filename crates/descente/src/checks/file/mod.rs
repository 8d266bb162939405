//! Checks as data: finding one in the files near the notebook, and building it from its table.

mod entry;
mod given;

use super::answer::{IntoAnswer, Kind};
use super::key::Key;
use super::question::{Question, SHAPES, Shape};
use super::variable::{Values, Variable, trials};
use super::{Answer, Check, Solution, saved};
use crate::Result;
use crate::files::Place;
use crate::objective::formula::{self, Vocabulary};
use crate::text::error::{bail, error};
use entry::{Document, Entry};
use given::Givens;
use std::collections::BTreeSet;
use std::rc::Rc;

const FORMAT: &str = "1";
/// The keys at the top of a file that are not checks.
const RESERVED: [&str; 2] = ["format", "given"];
const KEYS: [&str; 13] = [
    "shape",
    "asks",
    "names",
    "variables",
    "right",
    "tolerance",
    "points",
    "graded",
    "proof",
    "mistakes",
    "hints",
    "solution",
    "code",
];

/// A quick check, from the nearest file that has it: `check("00a").answer("…")`.
pub fn check(id: &str) -> Check {
    let place = Place::here();
    let handed_out = saved::find(id.trim(), &place.handouts()).transpose();
    handed_out
        .unwrap_or_else(|| find(id.trim(), &place))
        .unwrap_or_else(|fault| Check { fault: Some(fault), ..Check::new(id, 0) })
}

pub(super) fn find(id: &str, place: &Place) -> Result<Check> {
    for paths in place.check_files() {
        let (mut found, mut unreadable) = (None, None);
        for path in &paths {
            let mut visit = |root: Entry| {
                for entry in checks_of(&root)?.iter().filter(|entry| entry.key.eq_ignore_ascii_case(id)) {
                    let twice = || {
                        entry.fault(error!("Cette vérification est déjà définie.", "This check is already defined."))
                    };
                    found = Some(if found.is_some() { Err(twice()) } else { build(&root, entry) });
                }
                Ok(())
            };
            unreadable = unreadable.or(Document::visit(path, id, &mut visit).err());
        }
        // A file that cannot be read may hold this check, so a further one must not stand in for it.
        if let Some(outcome) = found.or(unreadable.map(Err)) {
            return outcome;
        }
    }
    let known = Vec::from_iter(every_id(place)?).join(", ");
    bail!(
        "La vérification {id:?} n'existe pas : choisissez parmi {known}, ou remettez à côté du notebook le fichier .questions.json reçu avec lui.",
        "There is no check {id:?}: choose from {known}, or put the .questions.json file that came with the notebook back beside it."
    )
}

pub(super) fn every_id(place: &Place) -> Result<BTreeSet<String>> {
    let mut ids = BTreeSet::new();
    let note =
        &mut |root: Entry| checks_of(&root).map(|checks| ids.extend(checks.iter().map(|entry| entry.key.to_owned())));
    place.check_files().flatten().try_for_each(|path| Document::visit(&path, "", note))?;
    Ok(ids)
}

fn checks_of<'a>(root: &Entry<'a>) -> Result<Vec<Entry<'a>>> {
    if let Some(format) = root.get("format")
        && format.text()? != FORMAT
    {
        return Err(format.fault(error!(
            "Cette version de Descente ne lit que le format {FORMAT}.",
            "This version of Descente reads only format {FORMAT}."
        )));
    }
    let checks = root.fields()?.into_iter().filter(|entry| !RESERVED.contains(&entry.key));
    checks.map(|entry| entry.fields().map(|_| entry)).collect()
}

fn build(root: &Entry, table: &Entry) -> Result<Check> {
    table.allow(&KEYS)?;
    let givens = Givens::read(root.get("given"))?;
    let (shape, right) = (table.need("shape")?.choice(&SHAPES)?, table.need("right")?);
    let declared = table.list("variables")?;
    let variables = variables(&declared, &givens)?;
    if variables.is_empty() && matches!(shape, Shape::Formula | Shape::Code) {
        table.need("variables")?;
    }

    let answers = |entry: &Entry| -> Result<Vec<Answer<'static>>> {
        Ok(givens.formulas(entry)?.into_iter().map(IntoAnswer::into_answer).collect())
    };
    let first = right.items()?[0];
    let model = answers(&first)?.remove(0);
    let mut question = Question::new(&model, Some(shape), &variables, &Values::Usual).map_err(|fault| {
        let is_faulty = |(_, rank): &(&Entry, usize)| trials(&variables[..=*rank]).is_err();
        declared.iter().zip(0..).find(is_faulty).map_or(&first, |(entry, _)| entry).fault(fault)
    })?;
    let words = |entry: &Entry| entry.allow(&["fr", "en"]).and_then(|()| givens.prose(entry));
    let asks = table.get("asks").as_ref().map(words).transpose()?;
    question.add_names_from_prompt(asks.as_deref());
    if let Some(names) = table.get("names") {
        question.add_names(read_value_names(&names, question.size)?);
    }
    // The file's answers serve both languages, whereas a student's are read in the notebook's.
    question.vocabulary.is_bilingual = true;
    let (mut key, mut reading) = (Key::new(question), None);
    let mut check = Check { shape: Some(shape), asks, variables, is_from_file: true, ..Check::new(table.key, 0) };
    check.accepted.clear();
    for entry in right.items()? {
        for answer in answers(&entry)? {
            reading = reading.or(entry.blame(key.accept(&answer))?);
            check.accepted.push(answer);
        }
    }
    for mistake in table.list("mistakes")? {
        mistake.allow(&["wrong", "fr", "en"])?;
        let diagnosis = givens.prose(&mistake)?;
        for entry in mistake.need("wrong")?.items()? {
            for answer in answers(&entry)? {
                entry.blame(key.foresee(&answer))?;
                check.mistakes.push((answer, diagnosis.clone()));
            }
        }
    }
    key.question.vocabulary.is_bilingual = false;
    check.question = Some(key.question.clone());

    check.hints = table.list("hints")?.iter().map(words).collect::<Result<_>>()?;
    (check.proof, check.is_graded) = (table.flag("proof")?, table.flag("graded")?);
    let typed = reading.map(|reading| reading.to_string()).unwrap_or_default().replace('\u{202f}', " ");
    let (code, typed) = match table.get("code") {
        Some(code) => (code.text()?.trim().to_owned(), Some(typed)),
        None => (format!("\"{typed}\""), None),
    };
    let explanation = table.get("solution").as_ref().map(words).transpose()?.unwrap_or_default();
    check.solution = Some(Solution { id: check.id.clone(), code, typed, explanation });
    for (name, set) in [("tolerance", Check::tolerance as fn(&Check, f64) -> Check), ("points", Check::points)] {
        if let Some(entry) = table.get(name) {
            check = set(&check, givens.number(&entry)?);
            entry.blame(check.fault.clone().map_or(Ok(()), Err))?;
        }
    }
    Ok(Check { key: Rc::new(Ok(key).into()), ..check })
}

/// For each of `value_count` values, a name or a list of names. An empty text stands for none.
fn read_value_names(entry: &Entry, value_count: usize) -> Result<Vec<Vec<String>>> {
    let items = entry.items()?;
    if items.len() != value_count {
        return Err(entry.fault(error!(
            "`names` doit avoir un élément par valeur, soit {value_count}.",
            "`names` must have one item for each value, that is {value_count}."
        )));
    }
    let read_names = |item: &Entry| {
        item.items()?.iter().map(Entry::text).filter(|name| !name.as_ref().is_ok_and(String::is_empty)).collect()
    };
    items.iter().map(read_names).collect()
}

fn variables(declared: &[Entry], givens: &Givens) -> Result<Vec<Variable>> {
    let (mut variables, mut earlier) = (Vec::new(), Vocabulary::bilingual(0));
    for entry in declared {
        entry.allow(&["name", "also", "from", "to", "among", "whole"])?;
        let bound = |key: &str| {
            let entry = entry.need(key)?;
            Ok(entry.blame(formula::read_one(&givens.formulas(&entry)?[0], &earlier))?.1)
        };
        let values = match (entry.get("among"), entry.get("from").or(entry.get("to"))) {
            (Some(among), _) => {
                Values::Among(among.items()?.iter().map(|value| givens.number(value)).collect::<Result<_>>()?)
            }
            (None, Some(_)) => Values::Between([bound("from")?, bound("to")?]),
            (None, None) => Values::Usual,
        };
        variables.push(Variable {
            name: earlier.add(&entry.need("name")?.text()?, &[]),
            other_spellings: entry.list("also")?.iter().map(Entry::text).collect::<Result<_>>()?,
            kind: if entry.flag("whole")? { Kind::Whole } else { Kind::Real },
            values,
        });
    }
    Ok(variables)
}

#[cfg(test)]
mod tests {
    use super::super::State;
    use super::*;

    #[test]
    fn every_check_of_the_course_has_hints_a_solution_and_mistakes_that_it_tells_apart() {
        let ids = every_id(&Place::here()).unwrap();
        assert!(ids.len() >= 21);
        for id in ids {
            let check = check(&id);
            assert!(check.hints.len() >= 2 && check.mistakes.len() >= 3, "{id}: {:?}", check.fault);
            assert!(!check.solution().unwrap().explanation.is_empty(), "{id}");
            for (wrong, diagnosis) in &check.mistakes {
                let feedback = check.judge(wrong).unwrap();
                assert_eq!((feedback.state(), &feedback.message), (State::Wrong, diagnosis), "{id}");
            }
        }
    }
}
