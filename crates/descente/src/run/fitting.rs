//! Descents on data: their batches, and the model that they end on.

use super::plan::{Plan, Twist};
use super::{Descent, Diagnosis, Run, Stop, Trajectory};
use crate::input::{self, Number, Numbers};
use crate::objective::Landscape;
use crate::objective::regression::{Data, Dataset, Model, Predictor, Status};
use crate::text::language::tr;
use crate::{Result, limits};

/// What a descent can take a few rows of at a time: a [`Data`] or a [`Dataset`].
pub trait Tabular: Landscape + Clone {}
impl Tabular for Data {}
impl Tabular for Dataset {}

impl<L: Tabular> Descent<L> {
    /// Measures each slope on that many rows, shuffled anew each epoch: `cars.descend().batch(8).steps(100)`.
    pub fn batch(&self, rows: impl Number) -> Self {
        self.with(Plan { batch: Some(rows.to_f64()), ..self.plan.clone() })
    }

    /// Draws another order for the batches; it is 1 unless set: `cars.descend().batch(8).seed(2).steps(100)`.
    pub fn seed(&self, seed: impl Number) -> Self {
        self.with(Plan { seed: seed.to_f64(), ..self.plan.clone() })
    }

    /// Takes the steps that go through all the rows that many times: `cars.descend().batch(8).epochs(10)`.
    pub fn epochs(&self, epochs: impl Number) -> Result<Trajectory<L>> {
        self.steps(steps_in(epochs.to_f64(), &self.landscape, &self.plan)?)
    }
}

fn steps_in(epochs: f64, landscape: &dyn Landscape, plan: &Plan) -> Result<usize> {
    let rows = landscape.examples().map_or(1, |examples| examples.size());
    let batches = plan.batch_among(rows)?.map_or(1, |size| rows.div_ceil(size));
    let most = (limits::STEPS / batches).max(1);
    Ok(batches * input::whole(&tr!("Le nombre d'époques", "The number of epochs"), epochs, 0..=most)?)
}

impl Data {
    /// Prepares a descent from (0, 0): `cars.descend().rate(0.1).steps(100)`.
    pub fn descend(&self) -> Descent<Self> {
        Descent::on(self)
    }
}

impl Descent<Data> {
    /// The starting line, θ₀ + θ₁x: `cars.descend().from(5000, 0).steps(100)`.
    pub fn from(&self, θ0: impl Number, θ1: impl Number) -> Self {
        self.with(self.plan.starting(&[θ0.to_f64(), θ1.to_f64()]))
    }

    /// The classic mistake, measuring θ₁'s slope after θ₀ has moved: `cars.descend().one_after_the_other().steps(5)`.
    pub fn one_after_the_other(&self) -> Self {
        self.with(self.plan.making(Twist::InTurn))
    }
}

impl Dataset {
    /// Prepares a descent from θ = 0: `penguins.descend().rate(0.5).steps(100)`.
    pub fn descend(&self) -> Descent<Self> {
        Descent::on(self)
    }
}

impl Descent<Dataset> {
    /// The starting point, θ₀ and then one number for each column: `penguins.descend().from([4000, 0, 0]).steps(9)`.
    pub fn from(&self, θ: impl Numbers) -> Self {
        self.with(Plan { start: θ.list("θ", limits::VARIABLES), ..self.plan.clone() })
    }
}

impl Run {
    /// The model that it ends on, with its status.
    fn build_model(&self, data: &Dataset) -> Predictor {
        // Looking for a noise floor takes longer than an epoch, and would change nothing here.
        let stop = match self.batch {
            Some(_) => Diagnosis::without_forecast(self).map_or(Stop::OutOfSteps, |diagnosis| diagnosis.stop),
            None => self.stop(),
        };
        let model = data.model_of(self.trace.end());
        match stop {
            Stop::Converged(_) => data.compare_with_minimum(model),
            Stop::Diverged | Stop::Overflow => Predictor { status: Status::Diverged, ..model },
            _ => Predictor { status: Status::Unconverged, ..model },
        }
    }
}

impl Trajectory<Data> {
    /// The last line, back in the data's own units, which says so if it has not converged: `fit.model()`.
    pub fn model(&self) -> Model {
        self.build_model(&self.landscape.0).to_line()
    }

    /// The MSE of the last line: `fit.mse()`.
    pub fn mse(&self) -> f64 {
        2.0 * self.final_cost()
    }
}

impl Trajectory<Dataset> {
    /// The last model, back in the data's own units: `penguins.descend().rate(0.5).steps(100)?.model()`.
    pub fn model(&self) -> Predictor {
        self.build_model(&self.landscape)
    }
}
