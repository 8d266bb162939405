//! A rule is judged by its moves on scripted slopes, whatever the layout of its memory.

use super::answer::Trial;
use super::closeness::Closeness;
use super::variable::{Values, Variable};
use crate::limits::MAGNITUDE;
use crate::objective::formula::Program;
use crate::objective::{Dual, Objective, Obstacle};
use crate::optimiser::{Optimiser, Written};
use crate::run::{State, descend};
use crate::text::language::tr;
use crate::text::notation::about;
use fastrand::Rng;

const SHORT_STEP_COUNT: usize = 6;
const LONG_STEP_COUNT: usize = 500;
/// Slopes range from 10^MIN_EXPONENT to 10^(MAX_EXPONENT + 1) in absolute value.
const MIN_EXPONENT: i32 = -9;
const MAX_EXPONENT: i32 = 3;

/// What the formulas of a rule may use, before its memory.
pub(super) fn inputs() -> Vec<Variable> {
    Written::INPUTS.map(|name| Variable::new(name, Values::Usual)).into()
}

/// Each trial holds a start, a rate and the slopes. Feedback quotes the first that fails, so the simplest come first.
pub(super) fn generate_trials() -> Vec<Trial> {
    let mut random = Rng::with_seed(7);
    let mut generate = |start: f64, step_count: usize, get_exponent: &dyn Fn(usize) -> i32| {
        let mut draw_tenths = |from: i32, to: i32| f64::from(random.i32(from..=to)) / 10.0;
        let draw_slope = |step| draw_tenths(11, 99).copysign(draw_tenths(-3, 6)) * 10_f64.powi(get_exponent(step));
        let slopes = (0..step_count).map(draw_slope).collect();
        vec![vec![start], vec![draw_tenths(1, 9)], slopes]
    };
    // Two slopes of 0 expose a missing ε, before and after the memory is filled.
    let mut trials = Vec::from([2.0, -1.5, 0.4, 1.0].map(|start| generate(start, SHORT_STEP_COUNT, &|_| 0)));
    (trials[3][2][0], trials[3][2][3]) = (0.0, 0.0);
    // Rounding hides a tiny move unless θ starts at 0, while weight decay shows only if it does not.
    for exponent in (MIN_EXPONENT..=MAX_EXPONENT).rev() {
        trials.extend([0.0, -3.0].map(|start| generate(start, SHORT_STEP_COUNT, &|_| exponent)));
    }
    let get_decade = |step: usize| step as i32 * (MAX_EXPONENT - MIN_EXPONENT + 1) / LONG_STEP_COUNT as i32;
    trials.push(generate(1.0, LONG_STEP_COUNT, &|_| 0));
    trials.push(generate(0.0, LONG_STEP_COUNT, &|step| MAX_EXPONENT - get_decade(step)));
    trials.push(generate(0.0, LONG_STEP_COUNT, &|step| MIN_EXPONENT + get_decade(step)));
    trials
}

/// An objective that returns the given slopes in order, at any position.
struct Script<'a>(std::slice::Iter<'a, f64>);

impl Objective for Script<'_> {
    fn measure(&mut self, _: &[f64], slope: &mut [f64]) -> Result<f64, Obstacle> {
        slope[0] = self.0.next().copied().unwrap_or_default();
        Ok(0.0)
    }
}

/// The move that `rule` makes on each slope of `trial`.
pub(super) fn run_rule(rule: &dyn Optimiser, trial: &Trial) -> Vec<f64> {
    let (start, step_count) = (State::start(&trial[0], rule), trial[2].len());
    let trace =
        descend(&mut Script(trial[2].iter()), rule, trial[1][0], start, &mut |trace| trace.steps() == step_count);
    (0..step_count).map(|t| trace.position(t + 1)[0] - trace.position(t)[0]).collect()
}

/// The same for formulas that give the next θ, then each part of the next memory.
pub(super) fn run_formulas(programs: &[Program], trial: &Trial) -> Vec<f64> {
    let mut state = [&trial[0][..], &vec![0.0; programs.len() - 1]].concat();
    let step = |(&g, t): (&f64, i32)| {
        let given = [state[0], g, trial[1][0], t.into()].into_iter().chain(state[1..].iter().copied());
        let given: Vec<Dual> = given.map(Dual::from).collect();
        state = programs.iter().map(|program| program(&given).value).collect();
        state[0] - given[0].value
    };
    trial[2].iter().zip(1..).map(step).collect()
}

/// The index of the first `given` move that is not the `expected` one. The trial ends where `expected` overflows.
pub(super) fn find_wrong_move(trial: &Trial, expected: &[f64], given: &[f64], closeness: Closeness) -> Option<usize> {
    // A move is a difference of positions, so its rounding error grows with the largest |θ| so far.
    let (mut θ, mut scale) = (trial[0][0], trial[0][0].abs());
    expected.iter().take_while(|step| step.abs() < MAGNITUDE).zip(given).position(|(&expected, &given)| {
        θ += expected;
        scale = scale.max(θ.abs());
        !closeness.accepts_move(expected, given, scale)
    })
}

/// Describes the wrong move at `index` among a trial's `moves`.
pub(super) fn explain(trial: &Trial, moves: &[f64], index: usize) -> String {
    let first_shown = if index < SHORT_STEP_COUNT { 0 } else { index };
    let slopes = Vec::from_iter(trial[2][first_shown..=index].iter().map(|&slope| about(slope)));
    let slopes = slopes.join(&tr!(", puis ", ", then "));
    let (start, η, t, found) = (about(trial[0][0]), about(trial[1][0]), index + 1, about(moves[index]));
    let remark = match index {
        _ if !moves[index].is_finite() => tr!("cherchez une division par 0", "look for a division by 0"),
        0 => tr!("ce n'est pas le déplacement attendu", "that is not the expected move"),
        _ => tr!(
            "les pas précédents sont justes, regardez donc ce qui a changé depuis (t, la pente, ou ce que la règle garde en mémoire)",
            "the earlier steps are right, so look at what has changed since (t, the slope, or anything that the rule remembers)"
        ),
    };
    tr!(
        "En partant de θ = {start}, avec η = {η} et une pente de {slopes}, votre pas n° {t} déplace θ de {found} : {remark}.",
        "Starting from θ = {start}, with η = {η} and a slope of {slopes}, your step no. {t} moves θ by {found}: {remark}."
    )
}
