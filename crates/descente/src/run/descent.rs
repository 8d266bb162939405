//! A descent being set up: on what, from where, and by which rule.

use super::plan::{Plan, Twist};
use super::{Recipe, Trajectory, Tuning};
use crate::input::{Number, Numbers};
use crate::objective::{Curve, Landscape, Surface, Terrain};
use crate::optimiser::{Newton, Optimiser};
use crate::{Result, limits};
use std::sync::Arc;

/// A descent being set up. [`steps`](Self::steps) runs it.
///
/// It starts from 0 by the plain rule with a rate of 0.05, unless told otherwise.
#[derive(Clone)]
pub struct Descent<L> {
    pub(super) landscape: L,
    pub(super) plan: Plan,
}

impl<L: Clone> Tuning for Descent<L> {
    fn recipe(&mut self) -> &mut Recipe {
        &mut self.plan.recipe
    }
}

impl<L: Landscape + Clone> Descent<L> {
    pub(super) fn on(landscape: &L) -> Self {
        Self { landscape: landscape.clone(), plan: Plan::new(landscape) }
    }

    pub(crate) fn starting(landscape: &L, start: &[f64]) -> Self {
        Self { landscape: landscape.clone(), plan: Plan::new(landscape).starting(start) }
    }

    /// Steps by a rule that cannot train the network.
    pub(crate) fn by(&self, rule: impl Optimiser + 'static) -> Self {
        self.with(self.plan.by(Arc::new(rule)))
    }

    pub(super) fn with(&self, plan: Plan) -> Self {
        Self { landscape: self.landscape.clone(), plan }
    }

    /// Divides the slope by the curvature; η is 1 unless set: `valley.descend().from(-4, 1).newton().steps(5)`.
    pub fn newton(&self) -> Self {
        self.by(Newton)
    }

    /// Halves each step until it lowers the cost; η is 1 unless set: `bowl.descend().backtracking().steps(9)`.
    pub fn backtracking(&self) -> Self {
        self.with(self.plan.making(Twist::Backtracking))
    }

    /// Swaps the rule's minus sign for a plus: `bowl.descend().uphill().steps(5)?`.
    pub fn uphill(&self) -> Self {
        self.with(self.plan.making(Twist::Uphill))
    }

    /// Takes at most `steps` steps: `bowl.descend().steps(8)?`.
    ///
    /// It ends sooner if it converges, blows up, meets a corner or leaves the cost's domain; none of these is an error.
    pub fn steps(&self, steps: impl Number) -> Result<Trajectory<L>> {
        let run = self.plan.run(&self.landscape, steps.to_f64(), 1)?;
        Ok(Trajectory::new(&self.landscape, run))
    }
}

impl Curve {
    /// Prepares a descent, from 0 with a rate of 0.05 unless set: `bowl.descend().steps(8)?`.
    pub fn descend(&self) -> Descent<Self> {
        Descent::on(self)
    }
}

impl Descent<Curve> {
    /// The starting point θ₀: `bowl.descend().from(5).steps(8)?`.
    pub fn from(&self, θ: impl Number) -> Self {
        self.with(self.plan.starting(&[θ.to_f64()]))
    }
}

impl Surface {
    /// Prepares a descent on a surface: `valley.descend().from(-4, 1).steps(20)?`.
    pub fn descend(&self) -> Descent<Self> {
        Descent::on(self)
    }
}

impl Descent<Surface> {
    /// The starting point: `valley.descend().from(-4, 1).steps(20)?`.
    pub fn from(&self, θ1: impl Number, θ2: impl Number) -> Self {
        self.with(self.plan.starting(&[θ1.to_f64(), θ2.to_f64()]))
    }
}

impl Terrain {
    /// Prepares a descent: `terrain.descend().from([1, 2, 3]).rate(0.1).steps(20)`.
    pub fn descend(&self) -> Descent<Self> {
        Descent::on(self)
    }
}

impl Descent<Terrain> {
    /// The starting point, one number for each variable: `terrain.descend().from([1.0, 2.5, 3.0]).steps(20)`.
    pub fn from(&self, θ: impl Numbers) -> Self {
        self.with(Plan { start: θ.list("θ", limits::VARIABLES), ..self.plan.clone() })
    }
}
