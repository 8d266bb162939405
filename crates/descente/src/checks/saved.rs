//! A check as JSON, with its answers already worked out, so that it needs neither its file nor its code.
//!
//! Numbers are kept as their bits: JSON has no infinity, and no NaN that could stand for `TODO`.

use super::answer::{Answer, Form, Kind, Trial};
use super::closeness::Closeness;
use super::interval::Interval;
use super::key::Key;
use super::question::{Author, Length, Meaning, Question, SHAPES, Shape};
use super::variable::{Values, Variable};
use super::{Check, Solution};
use crate::text::error::{bail, error};
use crate::{Result, files};
use serde_json::{Map, Value, json};
use std::path::PathBuf;

const FORMAT: &str = "descente-questions";
const VERSION: u32 = 1;
const KINDS: [(&str, Kind); 3] = [("real", Kind::Real), ("whole", Kind::Whole), ("list", Kind::List)];
const LENGTHS: [(&str, Length); 2] = [("input", Length::SameAsInput), ("variable", Length::Variable)];

/// A handout's file, which holds each check under the name that its notebook calls it by.
pub fn file(checks: Map<String, Value>) -> String {
    json!({ "format": FORMAT, "version": VERSION, "checks": checks }).to_string()
}

/// The check of that name in some handouts' files. Two of them may hold it, if they agree.
pub(super) fn find(name: &str, paths: &[PathBuf]) -> Result<Option<Check>> {
    let mut found: Option<(Value, Check)> = None;
    for path in paths {
        let damaged = || {
            error!(
                "Le fichier {path:?} est abîmé, ou vient d'une version plus récente : reprenez celui qui a été distribué.",
                "The file {path:?} is damaged, or from a later version: take the one that was handed out again."
            )
        };
        let file = files::read_text(path, |text| serde_json::from_str::<Value>(text).unwrap_or_default())?;
        let is_known = file["format"] == FORMAT && file["version"] == VERSION;
        let checks = file["checks"].as_object().filter(|_| is_known).ok_or_else(damaged)?;
        let Some((_, saved)) = checks.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else { continue };
        if found.as_ref().is_some_and(|(earlier, _)| earlier != saved) {
            bail!(
                "Deux sujets de ce dossier ont une question {name:?} : mettez chacun dans son dossier.",
                "Two handouts in this folder have a question {name:?}: put each in a folder of its own."
            );
        }
        let check = load(saved).ok_or_else(damaged)?;
        found = Some((saved.clone(), Check { is_from_file: check.id.eq_ignore_ascii_case(name), ..check }));
    }
    Ok(found.map(|(_, check)| check))
}

/// All of a check.
pub fn save(check: &Check) -> Result<Value> {
    let Key { question, accepted, mistakes } = check.key()?;
    let variable = |variable: &Variable| json!({ "name": variable.name, "also": variable.other_spellings, "kind": name_of(&KINDS, variable.kind) });
    // A typed rule is a hundred times shorter than the list of its moves.
    let save_known = |(meaning, answer): (&Meaning, &Answer)| match (question.shape, &answer.0) {
        (Shape::Rule, Form::Text(_)) => save_answer(question, answer),
        _ => save_meaning(meaning),
    };
    let mistake =
        |(meaning, (wrong, diagnosis)): (&Meaning, &(Answer, String))| json!([save_known((meaning, wrong)), diagnosis]);
    Ok(json!({
        "id": check.id, "asks": check.asks, "points": check.points, "graded": check.is_graded, "proof": check.proof,
        "shape": name_of(&SHAPES, question.shape), "size": question.size, "length": name_of(&LENGTHS, question.length),
        "names": question.value_names,
        "variables": Value::from_iter(question.variables.iter().map(variable)),
        "trials": Value::from_iter(question.trials.iter().map(|trial| save_rows(trial))),
        "right": Value::from_iter(accepted.iter().zip(&check.accepted).map(save_known)),
        "mistakes": Value::from_iter(mistakes.iter().zip(&check.mistakes).map(mistake)),
        "tolerance": check.closeness.tolerance.filter(|_| !accepted.is_empty()), "hints": check.hints,
        "solution": check.solution.as_ref().map(|solution| [&solution.code, &solution.explanation]),
        "typed": check.solution.as_ref().and_then(|solution| solution.typed.as_ref()),
    }))
}

/// The check that was saved, unless the JSON is something else.
pub fn load(saved: &Value) -> Option<Check> {
    let variable = |saved: &Value| {
        let (kind, other_spellings) = (named(&KINDS, &saved["kind"])?, each(&saved["also"], text)?);
        Some(Variable { kind, other_spellings, ..Variable::new(&text(&saved["name"])?, Values::Usual) })
    };
    let (shape, variables) = (named(&SHAPES, &saved["shape"])?, each(&saved["variables"], variable)?);
    let is_whole = |trial: &Trial| match (shape, &trial[..]) {
        (Shape::Rule, [start, rate, slopes]) => (start.len(), rate.len()) == (1, 1) && !slopes.is_empty(),
        _ => shape != Shape::Rule && trial.len() == variables.len() && trial.iter().all(|values| !values.is_empty()),
    };
    let trials =
        each(&saved["trials"], load_rows).filter(|trials| !trials.is_empty() && trials.iter().all(is_whole))?;
    let id = text(&saved["id"])?;
    let solution = each(&saved["solution"], text).and_then(|parts| <[String; 2]>::try_from(parts).ok());
    let (typed, length) = (text(&saved["typed"]), named(&LENGTHS, &saved["length"]).unwrap_or(Length::Fixed));
    let mut question = Question { length, ..Question::of(shape, saved["size"].as_u64()? as usize, variables, trials) };
    let asks = text(&saved["asks"]);
    match each(&saved["names"], |names| each(names, text)) {
        Some(names) => question.value_names = names,
        None => question.add_names_from_prompt(asks.as_deref()),
    }
    Some(Check {
        solution: solution.map(|[code, explanation]| Solution { id: id.clone(), code, typed, explanation }),
        question: Some(question),
        asks,
        accepted: each(&saved["right"], load_answer)?,
        mistakes: each(&saved["mistakes"], |mistake| Some((load_answer(&mistake[0])?, text(&mistake[1])?)))?,
        closeness: Closeness { tolerance: saved["tolerance"].as_f64() },
        hints: each(&saved["hints"], text)?,
        proof: saved["proof"].as_bool()?,
        points: saved["points"].as_f64()?,
        is_graded: saved["graded"].as_bool()?,
        ..Check::new(&id, 0)
    })
}

/// An answer as data: a text as it is, and anything else as what it gives on the question's trials.
pub(super) fn save_answer(question: &Question, answer: &Answer) -> Value {
    match &answer.0 {
        Form::Text(text) => json!({ "text": text }),
        // One that cannot be called gives nothing.
        _ => save_meaning(
            &question.understand(answer, Author::Student).map_or(Meaning::Function(Vec::new()), |(meaning, _)| meaning),
        ),
    }
}

/// The answer that was saved, unless the JSON is something else.
pub fn load_answer(saved: &Value) -> Option<Answer<'static>> {
    let interval = |saved: &Value| {
        let (bounds, closed) = (load_numbers(&saved["bounds"])?, each(&saved["closed"], Value::as_bool)?);
        Some(Interval { bounds: bounds.try_into().ok()?, closed: closed.try_into().ok()? })
    };
    let (form, content) = saved.as_object()?.iter().next()?;
    Some(Answer(match form.as_str() {
        "text" => Form::Text(text(content)?),
        "numbers" => Form::Numbers(load_numbers(content)?),
        "intervals" => Form::Known(Meaning::Intervals(each(content, interval)?)),
        "rows" => Form::Known(Meaning::Function(load_rows(content)?)),
        _ => return None,
    }))
}

fn save_meaning(meaning: &Meaning) -> Value {
    let interval = |interval: &Interval| json!({ "bounds": save_numbers(&interval.bounds), "closed": interval.closed });
    match meaning {
        Meaning::Numbers(numbers) => json!({ "numbers": save_numbers(numbers) }),
        Meaning::Intervals(intervals) => json!({ "intervals": Value::from_iter(intervals.iter().map(interval)) }),
        Meaning::Function(rows) => json!({ "rows": save_rows(rows) }),
    }
}

fn save_numbers(numbers: &[f64]) -> Value {
    numbers.iter().map(|number| format!("{:x}", number.to_bits())).collect()
}

fn load_numbers(saved: &Value) -> Option<Vec<f64>> {
    each(saved, |bits| u64::from_str_radix(bits.as_str()?, 16).ok().map(f64::from_bits))
}

fn save_rows(rows: &[Vec<f64>]) -> Value {
    rows.iter().map(|row| save_numbers(row)).collect()
}

fn load_rows(saved: &Value) -> Option<Vec<Vec<f64>>> {
    each(saved, load_numbers)
}

fn each<T>(list: &Value, load: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    list.as_array()?.iter().map(load).collect()
}

fn text(saved: &Value) -> Option<String> {
    saved.as_str().map(str::to_owned)
}

fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> Option<&'static str> {
    names.iter().find(|(_, known)| *known == value).map(|(name, _)| *name)
}

fn named<T: Copy>(names: &[(&str, T)], saved: &Value) -> Option<T> {
    names.iter().find(|(name, _)| saved == name).map(|(_, value)| *value)
}
