//! From a student's code to a mark for each question. Only an answer that is code is run, and it is judged here.

use super::Work;
use super::bench::{Bench, Outcome};
use super::exam::{Exam, Question};
use crate::kernel::source::Source;
use crate::program::Failure;
use crate::script::{self, Call, Kind, Script, Value};
use anyhow::Result;
use descente::checks::{IntoAnswer, State, marking};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many of a question's cells are looked at, from the last, for one that is not blank.
const ATTEMPTS: usize = 10;

pub struct Sheet {
    /// In the order of the questions.
    pub marks: Vec<Mark>,
    /// What the instructor should look into.
    pub problems: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Mark {
    /// Without one, the answer was not run.
    pub state: Option<State>,
    /// As the student wrote it.
    pub answer: String,
    pub diagnosis: String,
    pub reading: Option<String>,
    pub mistake: Option<usize>,
    problem: Option<String>,
}

/// What is judged. Students who wrote the same share the work.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Attempt {
    Text(String),
    Numbers(Vec<u64>),
    Program(String),
}

type Pending = Arc<OnceLock<Result<Mark, String>>>;

pub struct Marker<'a> {
    exam: &'a Exam<'a>,
    bench: &'a Bench,
    judged: Mutex<HashMap<(String, Attempt), Pending>>,
}

impl Sheet {
    /// There is no mark while an answer that counts is not run.
    pub fn points(&self, exam: &Exam) -> Option<f64> {
        exam.questions.iter().zip(&self.marks).map(|(question, mark)| mark.points(question)).sum()
    }
}

impl Mark {
    fn of(state: State) -> Self {
        Self { state: Some(state), ..Self::default() }
    }

    fn is_attempted(&self) -> bool {
        self.state != Some(State::NotAttempted)
    }

    pub fn points(&self, question: &Question) -> Option<f64> {
        let is_known = self.state.is_some() || question.worth == 0.0;
        is_known.then_some(if self.state == Some(State::Right) { question.worth } else { 0.0 })
    }
}

impl<'a> Marker<'a> {
    pub fn new(exam: &'a Exam, bench: &'a Bench) -> Self {
        Self { exam, bench, judged: Mutex::default() }
    }

    pub fn sheet(&self, work: &Work) -> Result<Sheet> {
        let mut problems: Vec<String> =
            work.scripts.iter().filter_map(|script| script.as_ref().err().cloned()).collect();
        let otherwise = if problems.is_empty() { Mark::of(State::NotAttempted) } else { Mark::default() };
        let mut marks = Vec::new();
        for question in &self.exam.questions {
            let found = work.scripts.iter().flatten().map(|script| self.last_attempt(script, question));
            let mut found: Vec<Mark> = found.filter_map(Result::transpose).collect::<Result<_>>()?;
            if found.iter().any(|mark| mark.state != found[0].state) {
                problems.push(format!("{}: its notebooks disagree, and the last by name counts", question.id));
            }
            let mark = found.pop().unwrap_or_else(|| otherwise.clone());
            problems.extend(mark.problem.clone().filter(|problem| !problems.contains(problem)));
            marks.push(mark);
        }
        let calls = || {
            work.scripts
                .iter()
                .flatten()
                .flat_map(|script| script.calls().map(move |(at, call)| script.check_name(&call.check, at)))
        };
        let is_asked = |check| self.exam.questions.iter().any(|question| question.is_answered_by(check));
        if calls().next().is_some() && !calls().any(is_asked) {
            problems.push("it answers none of these questions: name its own master with --against".to_owned());
        }
        Ok(Sheet { marks, problems })
    }

    /// A blank copy of a cell does not undo an answer.
    fn last_attempt(&self, script: &Script, question: &Question) -> Result<Option<Mark>> {
        let calls =
            script.calls().rev().filter(|(at, call)| question.is_answered_by(script.check_name(&call.check, *at)));
        for (at, call) in calls.take(ATTEMPTS) {
            let (attempt, answer) = match script.written(&call.value, at) {
                Value::Text(text) => (Attempt::Text(text.clone()), text.clone()),
                Value::Numbers(numbers) => {
                    let written = numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ; ");
                    (Attempt::Numbers(numbers.iter().copied().map(f64::to_bits).collect()), written)
                }
                _ => program(script, at, call, &question.paper.given),
            };
            let pending = self
                .judged
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry((question.id.clone(), attempt.clone()))
                .or_default()
                .clone();
            let mark = pending.get_or_init(|| self.judge(question, &attempt).map_err(|error| format!("{error:#}")));
            let mark = mark.clone().map_err(anyhow::Error::msg)?;
            if mark.is_attempted() {
                return Ok(Some(Mark { answer, ..mark }));
            }
        }
        Ok(None)
    }

    fn judge(&self, question: &Question, attempt: &Attempt) -> Result<Mark> {
        let answer = match attempt {
            Attempt::Text(text) => text.into_answer(),
            Attempt::Numbers(bits) => Vec::from_iter(bits.iter().copied().map(f64::from_bits)).into_answer(),
            Attempt::Program(code) => match self.bench.run(question, code)? {
                Outcome::Answer(answer) => answer,
                _ if script::has_blank(&Source::new(code).bare) => return Ok(Mark::of(State::NotAttempted)),
                Outcome::NotRun(reason) => return Ok(Mark { problem: Some(reason), ..Mark::default() }),
                Outcome::Failed(failure) => {
                    let diagnosis = failure.sentence().to_owned();
                    let problem =
                        matches!(failure, Failure::Stopped(_)).then(|| format!("{}: {diagnosis}", question.id));
                    return Ok(Mark { diagnosis, problem, ..Mark::of(State::Wrong) });
                }
            },
        };
        let marking::Judgement { state, diagnosis, reading, mistake } = marking::judge(&question.check()?, &answer)?;
        Ok(Mark { diagnosis, reading, mistake, ..Mark::of(state) })
    }
}

/// The program that gives one answer, and the statements of it that the student wrote or was given.
fn program(script: &Script, at: usize, call: &Call, given: &Script) -> (Attempt, String) {
    let (statement, mut whole) = (&script.0[at], script.followed_by(given));
    // The statement's other answers go to a check that is there.
    whole.0[at] = statement.edited(statement.calls.iter().map(|other| {
        let stand_in =
            if other.inside == call.inside { "descente::display::probe::Probe" } else { "Check::new(\"\", 0)" };
        (other.receiver.clone(), stand_in.to_owned())
    }));
    let slice = whole.slice([at]).into_iter().filter(|rank| whole.0[*rank].kind != Kind::Import);
    let texts: Vec<&str> = slice.map(|rank| if rank == at { &*statement.text } else { &whole.0[rank].text }).collect();
    (Attempt::Program(whole.program(&[at])), texts.join("\n"))
}
