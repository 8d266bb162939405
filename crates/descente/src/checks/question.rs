//! What a check asks for, and what an answer to it means.

use super::TODO;
use super::answer::{Answer, Form, Kind, Trial};
use super::behaviour;
use super::interval::Interval;
use super::variable::{self, Values, Variable};
use crate::objective::Dual;
use crate::objective::formula::{self, Formula, Phrase, Reading, Updates, Vocabulary};
use crate::optimiser::Written;
use crate::text::error::{bail, error};
use crate::text::language::tr;
use crate::text::notation::counted;
use crate::{Error, Result};

/// The letters that a right answer may bring without declaring them.
const MOST_VARIABLES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Numbers,
    Interval,
    Formula,
    /// A function to write in Rust.
    Code,
    /// An optimiser. Its variables are the parts of its memory.
    Rule,
}

/// Each shape by its name in a file.
pub(super) const SHAPES: [(&str, Shape); 5] = [
    ("numbers", Shape::Numbers),
    ("interval", Shape::Interval),
    ("formula", Shape::Formula),
    ("code", Shape::Code),
    ("rule", Shape::Rule),
];

/// How many numbers a function returns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Fixed,
    /// As many as there are items in each list that it takes.
    SameAsInput,
    Variable,
}

#[derive(Clone)]
pub(super) struct Question {
    pub shape: Shape,
    /// How many numbers or formulas make an answer.
    pub size: usize,
    /// For a function: whether `size` holds on every trial, or on the first only.
    pub length: Length,
    /// For each value of an answer, the names that a text may give it. Empty if there are none.
    pub value_names: Vec<Vec<String>>,
    pub variables: Vec<Variable>,
    pub vocabulary: Vocabulary,
    pub trials: Vec<Trial>,
    /// Whether it is answered in a field of a page, and not in a cell.
    pub is_typed: bool,
}

/// Who wrote an answer. An instructor's values count in their written order if their names are unknown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Instructor,
    Student,
}

#[derive(Clone)]
pub(super) enum Meaning {
    Numbers(Vec<f64>),
    Intervals(Vec<Interval>),
    /// What it gives on each trial.
    Function(Vec<Vec<f64>>),
}

/// What an answer means, and for a text, how it was read.
pub(super) type Understood = (Meaning, Option<Wording>);

pub(super) enum Wording {
    Phrases(Reading),
    Updates(Updates),
}

impl std::fmt::Display for Wording {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Phrases(reading) => reading.fmt(f),
            Self::Updates(updates) => updates.fmt(f),
        }
    }
}

impl Meaning {
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Numbers(numbers) => numbers.clone(),
            Self::Intervals(intervals) => intervals.iter().flat_map(|interval| interval.bounds).collect(),
            Self::Function(rows) => rows.concat(),
        }
    }
}

pub(super) fn has_todo(numbers: &[f64]) -> bool {
    numbers.iter().any(|value| value.abs().to_bits() == TODO.to_bits())
}

impl Question {
    /// The question that has this right answer. What is not declared is taken from that answer.
    pub fn new(right: &Answer, shape: Option<Shape>, declared: &[Variable], others: &Values) -> Result<Self> {
        let is_rule = shape == Some(Shape::Rule) || matches!(right.0, Form::Rule(_));
        let declared = &[if is_rule { behaviour::inputs() } else { Vec::new() }, declared.to_vec()].concat();
        let (mut variables, mut vocabulary) = (declared.to_vec(), Vocabulary::default());
        for variable in &mut variables {
            variable.name = vocabulary.add(&variable.name, &variable.other_spellings);
        }
        let mut value_names = Vec::new();
        let (shape, size) = match &right.0 {
            Form::Rule(_) => (Shape::Rule, 0),
            Form::Text(_) if is_rule => (Shape::Rule, 0),
            Form::Numbers(numbers) => (Shape::Numbers, numbers.len()),
            Form::Known(_) => unreachable!("a known answer comes with its question"),
            Form::Function(kinds, _) => {
                if !declared.is_empty() && declared.len() != kinds.len() {
                    bail!(
                        "La fonction a {} arguments, et {} sont déclarés : déclarez chacun, dans l'ordre.",
                        "The function has {} arguments, and {} are declared: declare each of them, in order.",
                        kinds.len(),
                        declared.len()
                    );
                }
                variables.resize(kinds.len(), Variable::new("", others.clone()));
                variables.iter_mut().zip(kinds).for_each(|(variable, kind)| variable.kind = *kind);
                (if declared.is_empty() || kinds.contains(&Kind::List) { Shape::Code } else { Shape::Formula }, 0)
            }
            Form::Text(text) => {
                let letters = if declared.is_empty() { &Vocabulary::free(MOST_VARIABLES) } else { &vocabulary };
                // Nobody puts a lone 0,1 in brackets, so `(0,1)` is two numbers.
                let as_interval = |reading: Reading| match Interval::described_by(&reading.phrases) {
                    Some(_) => Ok((reading, true)),
                    None => Err(Error::new(String::new())),
                };
                let (reading, is_interval) = formula::read(text, letters, as_interval)
                    .or_else(|_| formula::read(text, letters, |reading| Ok((reading, false))))?;
                value_names = reading.list_value_names();
                let formulas = reading.formulas();
                if declared.is_empty() {
                    let names = Formula::variables(formulas.iter().copied());
                    variables
                        .extend(names.iter().map(|name| Variable::new(&vocabulary.add(name, &[]), others.clone())));
                }
                let apparent = match (is_interval, variables.is_empty()) {
                    (true, _) => Shape::Interval,
                    (false, true) => Shape::Numbers,
                    (false, false) => Shape::Formula,
                };
                (shape.unwrap_or(apparent), formulas.len())
            }
        };
        if is_rule {
            let size = 1 + variables.len() - behaviour::inputs().len();
            return Ok(Self::of(shape, size, variables, behaviour::generate_trials()));
        }
        let trials = variable::trials(&variables)?;
        let Form::Function(_, function) = &right.0 else {
            let mut question = Self::of(shape, size, variables, trials);
            question.add_names(value_names);
            return Ok(question);
        };
        let sizes: Vec<usize> = trials.iter().map(|trial| function(trial).len()).collect();
        let length = if sizes.iter().all(|size| *size == sizes[0]) {
            Length::Fixed
        } else if sizes.iter().copied().eq(trials.iter().filter_map(|trial| trial.iter().map(Vec::len).max())) {
            Length::SameAsInput
        } else {
            Length::Variable
        };
        Ok(Self { length, ..Self::of(shape, sizes[0], variables, trials) })
    }

    pub fn of(shape: Shape, size: usize, mut variables: Vec<Variable>, trials: Vec<Trial>) -> Self {
        let mut vocabulary = Vocabulary::default();
        for variable in &mut variables {
            variable.name = vocabulary.add(&variable.name, &variable.other_spellings);
        }
        // With a single variable that has no name, any letter will do.
        if vocabulary.is_empty() && (shape == Shape::Interval || variables.len() == 1) {
            vocabulary = Vocabulary::free(1);
        } else if shape == Shape::Numbers {
            vocabulary = Vocabulary::default();
        }
        // A rule or a step of code returns new values of its own variables.
        let outputs: Vec<&Variable> = match shape {
            Shape::Rule => variables.iter().take(1).chain(variables.iter().skip(Written::INPUTS.len())).collect(),
            Shape::Code if (2..=variables.len()).contains(&size) => variables[..size].iter().collect(),
            _ => Vec::new(),
        };
        let value_names = outputs.iter().map(|output| vec![output.name.clone()]).collect();
        Self { shape, size, length: Length::Fixed, value_names, variables, vocabulary, trials, is_typed: false }
    }

    /// Adds `names[i]` to the names of value i, ahead of those that it has.
    pub fn add_names(&mut self, names: Vec<Vec<String>>) {
        self.value_names.resize(self.value_names.len().max(names.len()), Vec::new());
        self.value_names.iter_mut().zip(names).for_each(|(known, added)| _ = known.splice(..0, added));
    }

    /// Names each value after its part of a prompt such as `the intercept; the slope`.
    pub fn add_names_from_prompt(&mut self, prompt: Option<&str>) {
        let parts: Vec<_> = prompt.unwrap_or_default().split(';').map(|part| vec![part.trim().to_owned()]).collect();
        if self.size > 1 && parts.len() == self.size {
            self.add_names(parts);
        }
    }

    /// Fails on a text that cannot be read as an answer to it, and on a function that it cannot call.
    pub fn understand(&self, answer: &Answer, author: Author) -> Result<Understood> {
        let meaning = match (&answer.0, self.shape) {
            (Form::Text(text), _) if self.takes_text() => {
                let as_phrases = || self.understand_phrases(text, author);
                return match self.as_updates(text) {
                    Some(understood) => understood.or_else(|fault| as_phrases().or(Err(fault))),
                    None => as_phrases(),
                };
            }
            (Form::Numbers(numbers), _) => Meaning::Numbers(numbers.clone()),
            (Form::Function(kinds, function), Shape::Formula | Shape::Code) if self.takes(kinds) => {
                Meaning::Function(self.trials.iter().map(|trial| function(trial)).collect())
            }
            (Form::Known(known), _) if self.is_complete(known) => known.clone(),
            (Form::Rule(rule), Shape::Rule) => {
                Meaning::Function(self.trials.iter().map(|trial| behaviour::run_rule(rule, trial)).collect())
            }
            _ => return Err(self.mismatch()),
        };
        Ok((meaning, None))
    }

    /// What `text` means as a list of values or as an interval.
    pub fn understand_phrases(&self, text: &str, author: Author) -> Result<Understood> {
        formula::read(text, &self.vocabulary, |mut reading| {
            if self.shape != Shape::Interval {
                if !reading.phrases.iter().all(Phrase::is_list) {
                    return Err(self.mismatch());
                }
                self.verify_size(reading.formulas().len())?;
                reading = match reading.clone().sort_by_name(&self.value_names) {
                    Err(_) if author == Author::Instructor => reading,
                    sorted => sorted?,
                };
            }
            Ok((self.meaning_of(&reading)?, Some(Wording::Phrases(reading))))
        })
    }

    /// What a text means as updates made in order, if it is written so and they can answer this question.
    fn as_updates(&self, text: &str) -> Option<Result<Understood>> {
        let understood = |rows, updates| (Meaning::Function(rows), Some(Wording::Updates(updates)));
        if self.shape == Shape::Rule {
            let moves = |rule: &Written| self.trials.iter().map(|trial| behaviour::run_rule(rule, trial)).collect();
            return Some(Written::read(text)?.map(|rule| understood(moves(&rule), rule.0)));
        }
        // The results are then the first variables.
        let names = Some(self.names()).filter(|names| self.shape == Shape::Code && self.size <= names.len())?;
        let updates = match Updates::read(text, &names, &self.vocabulary)? {
            Ok(updates) => updates,
            Err(fault) => return Some(Err(fault)),
        };
        // With `=` and nothing but the results in their order, the names are mere labels.
        if !updates.has_arrow && (updates.targets().eq(0..self.size) || updates.verify_sets(self.size).is_err()) {
            return None;
        }
        let row = |trial: &Trial| {
            let mut values = variable::duals(trial);
            values.resize(updates.names.len(), Dual::from(f64::NAN));
            updates.apply(&mut values);
            values[..self.size].iter().map(|value| value.value).collect()
        };
        let rows = self.trials.iter().map(row).collect();
        Some(updates.verify_sets(self.size).map(|()| understood(rows, updates)))
    }

    /// Fails on an answer of another shape than the question's.
    pub fn verify_shape(&self, given: &Meaning) -> Result<()> {
        match given {
            Meaning::Numbers(numbers) if self.shape == Shape::Numbers => self.verify_size(numbers.len()),
            Meaning::Numbers(_) => Err(self.mismatch()),
            Meaning::Function(rows) if self.shape != Shape::Rule && self.length != Length::Variable => {
                self.verify_size(rows[0].len())
            }
            Meaning::Function(_) | Meaning::Intervals(_) => Ok(()),
        }
    }

    fn meaning_of(&self, reading: &Reading) -> Result<Meaning> {
        let (phrases, formulas) = (&reading.phrases, reading.formulas());
        Ok(match self.shape {
            Shape::Numbers => Meaning::Numbers(formulas.into_iter().map(Formula::value).collect()),
            Shape::Interval => Meaning::Intervals(Interval::described_by(phrases).ok_or_else(|| self.mismatch())?),
            Shape::Formula | Shape::Code | Shape::Rule => {
                let names =
                    if self.names().is_empty() { Formula::variables(formulas.iter().copied()) } else { self.names() };
                let programs: Vec<_> = formulas.iter().map(|formula| formula.program(&names)).collect();
                let row = |trial: &Trial| {
                    if self.shape == Shape::Rule {
                        return behaviour::run_formulas(&programs, trial);
                    }
                    let values = variable::duals(trial);
                    programs.iter().map(|program| program(&values).value).collect()
                };
                Meaning::Function(self.trials.iter().map(row).collect())
            }
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.variables.iter().map(|variable| variable.name.clone()).filter(|name| !name.is_empty()).collect()
    }

    /// Whether a function has a result for every trial. What has none would differ from no right answer.
    fn is_complete(&self, meaning: &Meaning) -> bool {
        let Meaning::Function(rows) = meaning else { return true };
        rows.len() == self.trials.len()
            && match self.shape {
                Shape::Numbers | Shape::Interval => false,
                Shape::Formula | Shape::Code => true,
                Shape::Rule => rows.iter().zip(&self.trials).all(|(moves, trial)| moves.len() == trial[2].len()),
            }
    }

    pub fn takes_text(&self) -> bool {
        let has_list = self.variables.iter().any(|variable| variable.kind == Kind::List);
        self.shape != Shape::Code || !(has_list || self.vocabulary.is_empty())
    }

    /// A whole number may be taken as a float, but not the other way round.
    fn takes(&self, kinds: &[Kind]) -> bool {
        let fits = |(kind, variable): (&Kind, &Variable)| {
            *kind == variable.kind || (*kind, variable.kind) == (Kind::Real, Kind::Whole)
        };
        kinds.len() == self.variables.len() && kinds.iter().zip(&self.variables).all(fits)
    }

    fn verify_size(&self, size: usize) -> Result<()> {
        if size != self.size {
            let (expected, given) = (self.expected(), counted(size, tr!("valeur", "value"), tr!("valeurs", "values")));
            bail!(
                "Vous donnez {given}, et l'on attend {expected}.",
                "You give {given}, and the question asks for {expected}."
            );
        }
        Ok(())
    }

    fn mismatch(&self) -> Error {
        error!("On attend {}.", "The question asks for {}.", self.expected())
    }
}
