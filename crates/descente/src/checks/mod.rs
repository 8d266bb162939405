//! Quick checks that answer back.

mod answer;
mod behaviour;
mod closeness;
mod comparison;
mod expected;
mod feedback;
mod file;
mod form;
mod interval;
mod judging;
mod key;
mod leniency;
#[doc(hidden)]
pub mod marking;
#[cfg(test)]
mod mutation_tests;
mod question;
#[cfg(test)]
mod round_trip_tests;
mod saved;
mod variable;

pub use answer::{Answer, Argument, IntoAnswer, Kind, Part, TODO};
pub use feedback::{Feedback, Solution, State};
pub use file::check;
pub(crate) use form::Form;

use crate::input::{self, Number, Numbers};
use crate::text::error::bail;
use crate::text::language::tr;
use crate::{Error, Result, limits};
use closeness::Closeness;
use key::Key;
use question::{Question, Shape};
use std::cell::OnceCell;
use std::rc::Rc;
use variable::{Values, Variable};

/// A question with its right answer, its usual mistakes, its hints and its worked solution.
///
/// [`check`] reads one from a file. One that needs code is written in a cell:
///
/// ```
/// use descente::prelude::*;
///
/// let question = Check::new("mean", |xs: Vec<f64>| xs.iter().sum::<f64>() / xs.len() as f64)
///     .mistake(|xs: Vec<f64>| xs.iter().sum::<f64>(), "C'est la somme.")
///     .with_hint("Combien y a-t-il de valeurs ?");
/// assert_eq!(question.answer(|xs: Vec<f64>| xs[0])?.state(), State::Wrong);
/// assert_eq!(question.answer(TODO)?.state(), State::NotAttempted);
/// assert_eq!(Check::new("cube", "3θ²").answer("3 theta^2")?.state(), State::Right);
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone)]
pub struct Check {
    id: String,
    /// Unless it is that of the first right answer.
    shape: Option<Shape>,
    /// What the parts of an answer are, in a few words.
    asks: Option<String>,
    variables: Vec<Variable>,
    /// The values of the variables that are not declared.
    inputs: Values,
    /// Unless it follows from the fields above and the first right answer.
    question: Option<Question>,
    /// None in the students' copy of a graded check.
    accepted: Vec<Answer<'static>>,
    mistakes: Vec<(Answer<'static>, String)>,
    closeness: Closeness,
    hints: Vec<String>,
    solution: Option<Solution>,
    proof: bool,
    points: f64,
    is_graded: bool,
    /// Whether `check(id)` finds it.
    is_from_file: bool,
    fault: Option<Error>,
    key: Rc<OnceCell<Result<Key>>>,
}

impl Check {
    /// A check, from its right answer: `Check::new("cube", "3θ²")`.
    ///
    /// That is a number, a list, a formula or an interval in quotes, a rule, or a function of up to five arguments,
    /// each a float, an integer or a `Vec<f64>`.
    pub fn new<Kind>(id: &str, right: impl IntoAnswer<'static, Kind>) -> Self {
        Self {
            id: id.to_owned(),
            shape: None,
            asks: None,
            variables: Vec::new(),
            inputs: Values::Usual,
            question: None,
            accepted: vec![right.into_answer()],
            mistakes: Vec::new(),
            closeness: Closeness::default(),
            hints: Vec::new(),
            solution: None,
            proof: false,
            points: 1.0,
            is_graded: false,
            is_from_file: false,
            fault: None,
            key: Rc::default(),
        }
    }

    fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut check = Self { key: Rc::default(), ..self.clone() };
        change(&mut check);
        check
    }

    /// The check with a setting, or else with the reason why that setting is refused.
    fn with_valid<T>(&self, setting: Result<T>, change: impl FnOnce(&mut Self, T)) -> Self {
        self.with(|check| match setting {
            Ok(setting) => change(check, setting),
            Err(fault) => check.fault = check.fault.take().or(Some(fault)),
        })
    }

    /// Another answer that is right too: `question.or(-2)`.
    pub fn or<Kind>(&self, right: impl IntoAnswer<'static, Kind>) -> Self {
        self.with(|check| check.accepted.push(right.into_answer()))
    }

    /// A usual mistake, and what to tell the student who makes it: `question.mistake(4, "That is its square.")`.
    pub fn mistake<Kind>(&self, wrong: impl IntoAnswer<'static, Kind>, diagnosis: impl Into<String>) -> Self {
        self.with(|check| check.mistakes.push((wrong.into_answer(), diagnosis.into())))
    }

    /// One more hint: `question.with_hint("Start from the slope.")`.
    ///
    /// Give the gentlest first.
    pub fn with_hint(&self, hint: impl Into<String>) -> Self {
        self.with(|check| check.hints.push(hint.into()))
    }

    /// The worked solution, as what goes into `.answer(…)` and why: `question.with_solution("2", "Its square is 4.")`.
    pub fn with_solution(&self, code: &str, explanation: impl Into<String>) -> Self {
        let solution =
            Solution { id: self.id.clone(), code: code.to_owned(), typed: None, explanation: explanation.into() };
        self.with(|check| check.solution = Some(solution))
    }

    /// The relative error allowed on each number: `question.tolerance(0.01)`.
    ///
    /// Unless it is set, a whole number must be exact, and any other may be correctly rounded to three digits or more.
    pub fn tolerance(&self, relative: impl Number) -> Self {
        let relative = input::within(tr!("La tolérance", "The tolerance"), relative.to_f64(), 0.0..=0.5);
        self.with_valid(relative, |check, relative| check.closeness.tolerance = Some(relative))
    }

    /// The range that all of a function's arguments are drawn from:
    /// `Check::new("double", |x: f64| 2.0 * x).inputs(0, 10)`.
    ///
    /// Unless it is set, that is −3 to 3, or 1 to 10 for an integer.
    pub fn inputs(&self, from: impl Number, to: impl Number) -> Self {
        self.with_valid(Values::between(from.to_f64(), to.to_f64()), |check, values| check.inputs = values)
    }

    /// The name and the range of the next argument: `Check::new("double", |x: f64| 2.0 * x).input("x", -5, 5)`.
    ///
    /// A list's items are drawn from that range. Named arguments let students answer with a formula.
    pub fn input(&self, name: &str, from: impl Number, to: impl Number) -> Self {
        let values = Values::between(from.to_f64(), to.to_f64());
        self.with_valid(values, |check, values| check.variables.push(Variable::new(name, values)))
    }

    /// The name of the next argument, and the only values that it takes:
    /// `Check::new("half", |n: f64| n / 2.0).input_among("n", [8, 32])`.
    pub fn input_among(&self, name: &str, values: impl Numbers) -> Self {
        let values = values.list(name, limits::TABLE_ROWS).map(Values::Among);
        self.with_valid(values, |check, values| check.variables.push(Variable::new(name, values)))
    }

    /// Says that the question also asks for a proof, which the machine does not judge: `question.proof()`.
    pub fn proof(&self) -> Self {
        self.with(|check| check.proof = true)
    }

    /// What a right answer is worth: `question.points(3)`.
    ///
    /// It is 1 unless set.
    pub fn points(&self, points: impl Number) -> Self {
        let points = input::within(tr!("Le nombre de points", "The number of points"), points.to_f64(), 0.0..=1000.0);
        self.with_valid(points, |check, points| check.points = points)
    }

    /// Keeps its answer out of handouts, where it only tells how an answer was read: `question.graded()`.
    pub fn graded(&self) -> Self {
        self.with(|check| check.is_graded = true)
    }

    /// The worked solution, folded: `check("00a").solution()`.
    pub fn solution(&self) -> Result<Solution> {
        self.key()?;
        match &self.solution {
            Some(solution) => Ok(solution.clone()),
            None => bail!(
                "La vérification {:?} n'a pas de solution rédigée.",
                "Check {:?} has no worked solution.",
                self.id
            ),
        }
    }
}
