//! The variables of a question, and the values that a formula or a function is tried on.

use super::answer::{Kind, Trial};
use crate::objective::Dual;
use crate::objective::formula::Formula;
use crate::text::error::bail;
use crate::{Result, input};
use fastrand::Rng;

const TRIALS: usize = 200;

#[derive(Clone)]
pub(super) struct Variable {
    /// Empty for an argument that was given no name.
    pub name: String,
    pub other_spellings: Vec<String>,
    pub kind: Kind,
    pub values: Values,
}

#[derive(Clone)]
pub(super) enum Values {
    /// From −3 to 3, or from 1 to 10 for a whole number.
    Usual,
    /// Each bound may use the variables before this one.
    Between([Formula; 2]),
    Among(Vec<f64>),
}

impl Values {
    pub fn between(from: f64, to: f64) -> Result<Self> {
        Ok(Self::Between(input::interval([from, to])?.map(Formula::number)))
    }
}

impl Variable {
    pub fn new(name: &str, values: Values) -> Self {
        Self { name: name.to_owned(), other_spellings: Vec::new(), kind: Kind::Real, values }
    }

    /// Appends its value to each trial. The variables before it have these `names`.
    fn draw(&self, names: &[String], trials: &mut [Trial], random: &mut Rng) -> Result<()> {
        // Latin hypercube sampling: each of TRIALS equal parts of the range gets one value.
        let mut strata = Vec::from_iter(0..TRIALS);
        random.shuffle(&mut strata);
        let bounds = match &self.values {
            Values::Usual if self.kind == Kind::Whole => [1.0, 10.0].map(Formula::number),
            Values::Usual => [-3.0, 3.0].map(Formula::number),
            Values::Between(bounds) => bounds.clone(),
            Values::Among(values) => [0.0, values.len() as f64].map(Formula::number),
        };
        let bounds = bounds.map(|bound| bound.program(names));
        for (index, (trial, stratum)) in trials.iter_mut().zip(strata).enumerate() {
            let earlier = duals(trial);
            let range = input::interval(bounds.each_ref().map(|bound| bound(&earlier).value))?;
            // The lists of one trial have the same length, from 2 to 8.
            let length = if self.kind == Kind::List { 2 + (index + 2) % 7 } else { 1 };
            let first = (stratum as f64 + random.f64()) / TRIALS as f64;
            let fractions = std::iter::once(first).chain(std::iter::repeat_with(|| random.f64()));
            trial
                .push(fractions.take(length).map(|fraction| self.interpolate(range, fraction)).collect::<Result<_>>()?);
        }
        Ok(())
    }

    /// The value at this `fraction`, below 1, of its range.
    fn interpolate(&self, [from, to]: [f64; 2], fraction: f64) -> Result<f64> {
        match (&self.values, self.kind) {
            (Values::Among(values), _) => Ok(values[(to * fraction) as usize]),
            (_, Kind::Real | Kind::List) => Ok(from + (to - from) * fraction),
            (_, Kind::Whole) if from.ceil() > to => bail!(
                "L'intervalle d'une variable entière ne contient aucun entier.",
                "The range of a whole variable holds no whole number."
            ),
            (_, Kind::Whole) => Ok((from.ceil() + (to.floor() - from.ceil() + 1.0) * fraction).floor()),
        }
    }
}

/// The same values each time.
pub(super) fn trials(variables: &[Variable]) -> Result<Vec<Trial>> {
    let names: Vec<String> = variables.iter().map(|variable| variable.name.clone()).collect();
    let (mut trials, mut random) = (vec![Trial::new(); TRIALS], Rng::with_seed(7));
    for (rank, variable) in variables.iter().enumerate() {
        variable.draw(&names[..rank], &mut trials, &mut random)?;
    }
    Ok(trials)
}

/// A trial as a formula takes it.
pub(super) fn duals(trial: &[Vec<f64>]) -> Vec<Dual> {
    trial.iter().map(|values| values[0].into()).collect()
}
