//! Training: a descent on all the parameters, with the slope measured on a few images at a time.

use super::batches::Batches;
use super::{Recipe, State, Tuned, Tuning, descend};
use crate::input::{self, Number};
use crate::objective::network::{Digits, Network, Score, Tally};
use crate::objective::{Obstacle, Real};
use crate::text::language::tr;
use crate::{Result, limits};

/// Points of the history per pass over the images.
const REPORTS_PER_EPOCH: usize = 20;

/// A training being set up. [`epochs`](Self::epochs) runs it.
///
/// It uses η = 0.1 and batches of 64 images, unless told otherwise.
#[derive(Clone)]
pub struct Trainer {
    network: Network,
    pub(crate) images: Digits,
    recipe: Recipe,
    batch: f64,
    seed: u64,
    pub(crate) quiet: bool,
}

/// A finished training: the network, and how the cost and the error rate went.
#[derive(Clone)]
pub struct Training {
    network: Network,
    pub(crate) rule: Tuned<f32>,
    /// Epochs done, and the score of the batches met since the previous point.
    pub(crate) history: Vec<(f64, Score)>,
    pub(crate) steps: usize,
    pub(crate) obstacle: Option<Obstacle>,
}

impl Network {
    /// Prepares a training, with η = 0.1 and batches of 64 unless set: `Network::new(1).train(&images).epochs(1)?`.
    pub fn train(&self, images: &Digits) -> Trainer {
        Trainer {
            network: self.clone(),
            images: images.clone(),
            recipe: Recipe::default(),
            batch: 64.0,
            seed: !self.seed,
            quiet: false,
        }
    }
}

impl Training {
    /// The trained network: `training.network()`.
    ///
    /// After a divergence, the last one whose weights were sound.
    pub fn network(&self) -> Network {
        self.network.clone()
    }

    /// Whether the weights blew up, or the rule gave NaN: `training.diverged()`.
    pub fn diverged(&self) -> bool {
        self.obstacle.is_some()
    }
}

impl Tuning for Trainer {
    fn recipe(&mut self) -> &mut Recipe {
        &mut self.recipe
    }
}

impl Trainer {
    /// How many images each step measures its slope on: `trainer.batch(32).epochs(1)?`.
    pub fn batch(&self, images: impl Number) -> Self {
        Self { batch: images.to_f64(), ..self.clone() }
    }

    /// Draws another order for the images, which otherwise comes from the network's seed: `trainer.seed(2)`.
    pub fn seed(&self, seed: impl Number) -> Self {
        Self { seed: seed.to_f64().to_bits(), ..self.clone() }
    }

    /// Shows no progress: `trainer.quiet().epochs(1)?`.
    pub fn quiet(&self) -> Self {
        Self { quiet: true, ..self.clone() }
    }

    /// Trains as one of `runs` trainings, which share the limits.
    pub(crate) fn run(&self, epochs: f64, runs: usize, report: &mut dyn FnMut(&Progress)) -> Result<Training> {
        self.network.check_differentiable()?;
        self.recipe.quick.check()?;
        let size = self.images.size();
        let batch = input::whole(&tr!("La taille du lot", "The batch size"), self.batch, 1..=limits::IMAGES)?;
        let batches = size.div_ceil(batch);
        let most = (limits::EPOCHS.min(limits::STEPS / batches) / runs).max(1);
        let epochs = input::whole(&tr!("Le nombre d'époques", "The number of epochs"), epochs, 1..=most)?;
        let rule = self.recipe.tune(self.recipe.quick.clone(), ("η", 0.1), epochs * batches)?;

        let mut on_step = |tallies: &[Tally]| report(&Progress { tallies, batches, epochs });
        let mut objective = Batches::new(&self.images, batch, self.seed, &mut on_step);
        let start = State::start(&self.network.weights, &*rule.optimiser);
        let trace = descend(&mut objective, &*rule.optimiser, Real::of(rule.η), start, &mut |trace| {
            trace.steps() == epochs * batches
        });
        Ok(Training {
            rule,
            history: history(&objective.tallies[..trace.costs().len().min(epochs * batches)], batches),
            steps: trace.steps(),
            obstacle: trace.obstacle(),
            network: self.network.with_weights(trace.end),
        })
    }
}

/// A training under way.
pub(crate) struct Progress<'a> {
    tallies: &'a [Tally],
    /// In one epoch.
    batches: usize,
    pub epochs: usize,
}

impl Progress<'_> {
    /// The epoch that the last step ended, if it ended one, and how its batches went.
    pub fn finished_epoch(&self) -> Option<(usize, Score)> {
        let steps = self.tallies.len();
        steps
            .is_multiple_of(self.batches)
            .then(|| (steps / self.batches, Score::of(&self.tallies[steps - self.batches..])))
    }

    pub fn history(&self) -> Vec<(f64, Score)> {
        history(self.tallies, self.batches)
    }
}

/// Sums up the batches in a few points per epoch. Early on the cost falls fast, so the first steps
/// get a point each, and then one at each doubling.
fn history(tallies: &[Tally], batches: usize) -> Vec<(f64, Score)> {
    let stride = batches.div_ceil(REPORTS_PER_EPOCH);
    let is_due =
        |&t: &usize| t == tallies.len() || (t % batches).is_multiple_of(stride) || (t < stride && t.is_power_of_two());
    let mut previous = 0;
    let point = |t: usize| (t as f64 / batches as f64, Score::of(&tallies[std::mem::replace(&mut previous, t)..t]));
    (1..=tallies.len()).filter(is_due).map(point).collect()
}
