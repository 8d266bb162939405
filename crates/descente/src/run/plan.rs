//! The settings of a descent, whatever it is on, and running it.

use super::batches::RowBatches;
use super::shuffle::Shuffle;
use super::{Method, Recipe, Run, State, Tuned};
use crate::objective::{Cost, Landscape};
use crate::optimiser::{Backtracking, InTurn, Optimiser, Uphill};
use crate::text::error::bail;
use crate::text::language::tr;
use crate::{Result, input, limits};
use std::collections::BTreeSet;
use std::sync::Arc;

const USUAL_RATE: f64 = 0.05;

#[derive(Clone)]
pub(super) struct Plan {
    pub start: Result<Vec<f64>>,
    pub recipe: Recipe,
    pub twists: BTreeSet<Twist>,
    /// How many rows each slope is measured on, if not on all, and the seed of their order.
    pub batch: Option<f64>,
    pub seed: f64,
}

/// What is added to whichever rule is chosen. The innermost comes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Twist {
    InTurn,
    Uphill,
    Backtracking,
}

impl Plan {
    pub fn new(landscape: &dyn Landscape) -> Self {
        let start = Ok(vec![0.0; landscape.to_cost().variables()]);
        Self { start, recipe: Recipe::default(), twists: BTreeSet::new(), batch: None, seed: 1.0 }
    }

    pub fn starting(&self, start: &[f64]) -> Self {
        Self { start: Ok(start.to_vec()), ..self.clone() }
    }

    pub fn by(&self, rule: Arc<dyn Optimiser>) -> Self {
        let mut plan = self.clone();
        plan.recipe.precise = rule;
        plan
    }

    pub fn making(&self, twist: Twist) -> Self {
        Self { twists: &self.twists | &[twist].into(), ..self.clone() }
    }

    /// The checked rule, and the checked number of steps for one of `runs` runs that share the limit.
    pub fn checked(&self, landscape: &dyn Landscape, cost: &Cost, steps: f64, runs: usize) -> Result<(Tuned, usize)> {
        self.recipe.precise.check()?;
        let optimiser = self.twists.iter().fold(self.recipe.precise.clone(), |inner, twist| match twist {
            Twist::InTurn => Arc::new(InTurn(inner)),
            Twist::Uphill => Arc::new(Uphill(inner)),
            Twist::Backtracking => Arc::new(Backtracking(inner)),
        });
        let rate = (landscape.look().rate, USUAL_RATE);
        let rule = self.recipe.tune(optimiser, rate, (steps as usize).min(limits::STEPS))?;
        if rule.optimiser.about().needs_curvature && cost.variables() > limits::CURVED {
            let limit = limits::CURVED;
            bail!("Newton est limité à {limit} variables.", "Newton is limited to {limit} variables.");
        }
        let most = rule.budget(cost) / runs;
        Ok((rule, input::whole(&tr!("Le nombre de pas", "The number of steps"), steps, 0..=most)?))
    }

    /// The rows in each batch, if they are fewer than all the `rows`.
    pub fn batch_among(&self, rows: usize) -> Result<Option<usize>> {
        let checked = |size| input::whole(&tr!("La taille du lot", "The batch size"), size, 1..=limits::ROWS);
        Ok(self.batch.map(checked).transpose()?.filter(|&size| size < rows))
    }

    pub fn run(&self, landscape: &dyn Landscape, steps: f64, runs: usize) -> Result<Run> {
        let (cost, start) = (landscape.to_cost(), self.start.as_ref().map_err(Clone::clone)?);
        cost.verify_point(start, &landscape.names())?;
        let batches = match landscape.examples() {
            Some(examples) => self.batch_among(examples.size())?.map(|size| (examples, size)),
            None => None,
        };
        let run = if let Some((examples, size)) = batches {
            let cost = if cost.examples().is_some() { cost } else { Cost::mean_over(examples.clone()) };
            let (rule, steps) = self.checked(landscape, &cost.clone().visiting(examples.work_on(size)), steps, runs)?;
            let shuffle = Shuffle::new(examples.size(), size, self.seed.to_bits());
            let (mut batches, start) =
                (RowBatches { examples: &examples, shuffle }, State::start(start, &*rule.optimiser));
            let (trace, convergence) = rule.run_on(&mut batches, &cost, start, steps);
            Run { batch: Some(size), convergence, ..Run::new(cost, Method::Descent(rule), trace) }
        } else {
            let (rule, steps) = self.checked(landscape, &cost, steps, runs)?;
            let (trace, convergence) = rule.run(&cost, State::start(start, &*rule.optimiser), steps);
            Run { convergence, ..Run::new(cost, Method::Descent(rule), trace) }
        };
        match run.trace.obstacle() {
            Some(obstacle) if run.trace.costs().is_empty() => Err(obstacle.at_chosen(start)),
            _ => Ok(run),
        }
    }
}
