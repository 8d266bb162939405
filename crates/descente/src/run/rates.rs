//! The same descent, or the same training, with several rates.

use super::{Descent, Recipe, Stop, Trainer, Training, Trajectory, Tuning};
use crate::input::{self, Number, Numbers};
use crate::objective::Landscape;
use crate::objective::regression::{Data, Dataset};
use crate::objective::{Curve, Obstacle, Surface, Terrain};
use crate::text::error::error;
use crate::text::notation::number;
use crate::threads::in_parallel;
use crate::{Result, limits};
use rayon::prelude::*;

/// This many rates may each take the greatest number of steps. More share as many steps between them.
const RATES_PER_LIMIT: usize = 6;

/// One run per rate. It shows as a figure, and each run can be read.
///
/// ```
/// use descente::prelude::*;
///
/// let runs = Curve::new(|θ| θ * θ).descend().from(3).rates([0.25, 0.5, 1.1]).steps(2)?;
/// assert_eq!(runs.with_rate(0.25)?.positions(), [3.0, 1.5, 0.75]);
/// assert_eq!(runs.best_rate(), 0.5);
/// for (η, walk) in &runs {
///     println!("{η}: {}", walk.end());
/// }
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone)]
pub struct Runs<T> {
    /// Never empty.
    pub(crate) runs: Vec<(f64, T)>,
    final_costs: Vec<f64>,
    has_diverged: fn(&T) -> bool,
}

impl<T: Clone> Runs<T> {
    /// The rates, in the order given: `runs.rates()`.
    pub fn rates(&self) -> Vec<f64> {
        self.runs.iter().map(|(rate, _)| *rate).collect()
    }

    /// The cost that each run ends on: `runs.final_costs()`.
    ///
    /// For a training it is the cost on all its images, and infinite if it diverged.
    pub fn final_costs(&self) -> Vec<f64> {
        self.final_costs.clone()
    }

    /// The rate and the run that end on the lowest cost, among those that neither diverge nor are forecast to.
    pub(crate) fn find_best(&self) -> Result<&(f64, T)> {
        let mut indices = Vec::from_iter(0..self.runs.len());
        indices.sort_by(|&a, &b| self.final_costs[a].total_cmp(&self.final_costs[b]));
        indices.into_iter().map(|index| &self.runs[index]).find(|(_, run)| !(self.has_diverged)(run)).ok_or_else(|| {
            let smallest = number(self.rates().into_iter().fold(f64::INFINITY, f64::min));
            error!(
                "Aucun pas n'est le meilleur, car tous divergent : essayez-en de plus petits que {smallest}, et vérifiez que le coût a un minimum.",
                "No rate is the best, since they all diverge: try some under {smallest}, and check that the cost has a minimum."
            )
        })
    }

    /// The run at one of the rates: `runs.with_rate(0.25)?.plot()`.
    pub fn with_rate(&self, η: impl Number) -> Result<T> {
        Ok(self.runs[place_of(η.to_f64(), &self.rates())?].1.clone())
    }
}

fn place_of(η: f64, rates: &[f64]) -> Result<usize> {
    rates.iter().position(|rate| (rate - η).abs() <= 1e-9 * rate).ok_or_else(|| {
        let (η, rates) = (number(η), rates.iter().map(|&rate| number(rate)).collect::<Vec<_>>().join(" ; "));
        error!(
            "Le pas {η} n'a pas été essayé : choisissez parmi {rates}.",
            "The rate {η} was not tried: choose from {rates}."
        )
    })
}

impl<'a, T> IntoIterator for &'a Runs<T> {
    type Item = (f64, &'a T);
    type IntoIter = std::vec::IntoIter<Self::Item>;
    fn into_iter(self) -> Self::IntoIter {
        self.runs.iter().map(|(rate, run)| (*rate, run)).collect::<Vec<_>>().into_iter()
    }
}

/// A comparison of rates being set up. [`steps`](Self::steps) runs it.
#[derive(Clone)]
pub struct Rates<L> {
    descent: Descent<L>,
    rates: Result<Vec<f64>>,
}

impl<L: Clone> Tuning for Rates<L> {
    fn recipe(&mut self) -> &mut Recipe {
        self.descent.recipe()
    }
}

impl<L: Landscape + Clone> Descent<L> {
    /// Tries several rates from the same start: `bowl.descend().rates([0.25, 1.1]).steps(4)?`.
    pub fn rates(&self, rates: impl Numbers) -> Rates<L> {
        Rates { descent: self.clone(), rates: rates.list("η", limits::SERIES) }
    }
}

macro_rules! descents {
    ($($landscape:ty => $end:ty),*) => {$(
        impl Rates<$landscape> {
            /// Runs each descent for at most `steps` steps: `bowl.descend().rates([0.25, 1.1]).steps(4)?`.
            pub fn steps(&self, steps: impl Number) -> Result<Runs<Trajectory<$landscape>>> {
                self.run(steps.to_f64())
            }

            fn run(&self, steps: f64) -> Result<Runs<Trajectory<$landscape>>> {
                let rates = self.rates.clone()?;
                let shares = rates.len().div_ceil(RATES_PER_LIMIT);
                let run = |&η: &f64| {
                    let Descent { landscape, plan } = self.descent.rate(η);
                    Ok((η, Trajectory::new(&landscape, plan.run(&landscape, steps, shares)?)))
                };
                let runs = rates.iter().map(run).collect::<Result<Vec<_>>>()?;
                let final_costs = runs.iter().map(|(_, run)| run.final_cost()).collect();
                Ok(Runs { runs, final_costs, has_diverged: |run| run.blows_up() })
            }
        }

        impl Runs<Trajectory<$landscape>> {
            /// Where each run ends: `runs.ends()`.
            pub fn ends(&self) -> Vec<$end> {
                self.runs.iter().map(|(_, run)| run.end()).collect()
            }

            /// Why each run ended: `runs.stops()`.
            pub fn stops(&self) -> Vec<Stop> {
                self.runs.iter().map(|(_, run)| run.stop()).collect()
            }
        }
    )*};
}
descents!(Curve => f64, Surface => (f64, f64), Data => (f64, f64), Terrain => Vec<f64>, Dataset => Vec<f64>);

/// A search for η being set up. [`epochs`](Self::epochs) runs it.
#[derive(Clone)]
pub struct RateSearch {
    trainer: Trainer,
    rates: Result<Vec<f64>>,
}

impl Tuning for RateSearch {
    fn recipe(&mut self) -> &mut Recipe {
        self.trainer.recipe()
    }
}

impl Trainer {
    /// Trains once per rate, from the same weights: `trainer.rates([0.01, 0.1]).epochs(1)?`.
    pub fn rates(&self, rates: impl Numbers) -> RateSearch {
        RateSearch { trainer: self.clone(), rates: rates.list("η", limits::SERIES) }
    }
}

impl RateSearch {
    /// Runs each training for that many epochs: `trainer.rates([0.01, 0.1]).epochs(1)?`.
    pub fn epochs(&self, epochs: impl Number) -> Result<Runs<Training>> {
        self.run(epochs.to_f64())
    }

    fn run(&self, epochs: f64) -> Result<Runs<Training>> {
        let rates = self.rates.clone()?;
        rates.iter().try_for_each(|&η| input::within("η", η, 1e-30..=limits::MAGNITUDE).map(drop))?;
        let train = |&η: &f64| {
            let training = self.trainer.rate(η).run(epochs, rates.len(), &mut |_| {})?;
            let cost =
                if training.diverged() { f64::INFINITY } else { training.network().score(&self.trainer.images).cost };
            Ok(((η, training), cost))
        };
        let (runs, final_costs) =
            in_parallel(|| rates.par_iter().map(train).collect::<Vec<_>>()).into_iter().collect::<Result<_>>()?;
        Ok(Runs { runs, final_costs, has_diverged: |training| training.obstacle == Some(Obstacle::Overflow) })
    }
}
