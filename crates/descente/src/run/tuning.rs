//! The settings that every descent and every training has: its rule and its rate.

use super::Tuned;
use crate::input::{self, Number};
use crate::objective::Real;
use crate::optimiser::{Adam, Momentum, Nesterov, Optimiser, Plain, RmsProp, Rule, Schedule, Scheduled};
use crate::text::error::bail;
use crate::text::notation::{count, number};
use crate::{Result, limits};
use std::borrow::Borrow;
use std::fmt::{self, Display};
use std::sync::Arc;

/// A descent or a training being set up. Of two rules, or of two rates, the last one given counts.
pub trait Tuning: Clone {
    #[doc(hidden)]
    fn recipe(&mut self) -> &mut Recipe;

    /// The step size, η in rule (7.1) and α in a regression: `bowl.descend().from(5).rate(0.25).steps(8)`.
    fn rate(&self, η: impl Number) -> Self {
        changed(self, &|recipe| (recipe.η, recipe.schedule) = (Some(η.to_f64()), None))
    }

    /// A rate that depends on the step t, 1 for the first: `bowl.descend().schedule(|t| 0.4 / sqrt(t)).steps(8)`.
    fn schedule(&self, η: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        let schedule: Schedule = Arc::new(η);
        changed(self, &|recipe| recipe.schedule = Some(schedule.clone()))
    }

    /// Adds inertia, v ← βv + g then θ ← θ − ηv, with 0 ≤ β < 1: `bowl.descend().momentum(0.9).steps(50)`.
    fn momentum(&self, β: impl Number) -> Self {
        changed(self, &|recipe| recipe.momentum(β.to_f64()))
    }

    /// Momentum that looks ahead, θ ← θ − η(g + βv): `bowl.descend().nesterov(0.9).steps(50)`.
    fn nesterov(&self, β: impl Number) -> Self {
        changed(self, &|recipe| recipe.nesterov(β.to_f64()))
    }

    /// Divides each slope by its usual size; η is 0.01 unless set: `bowl.descend().rmsprop().steps(300)`.
    fn rmsprop(&self) -> Self {
        changed(self, &Recipe::rmsprop)
    }

    /// Momentum and RMSProp together; η is 0.001 unless set: `bowl.descend().rate(0.1).adam().steps(100)`.
    fn adam(&self) -> Self {
        changed(self, &Recipe::adam)
    }

    /// Steps by a rule of your own: `bowl.descend().rate(0.1).rule(mine).steps(20)`.
    fn rule(&self, rule: impl Borrow<Rule>) -> Self {
        changed(self, &|recipe| recipe.own(*rule.borrow()))
    }
}

fn changed<T: Tuning>(settings: &T, change: &dyn Fn(&mut Recipe)) -> T {
    let mut settings = settings.clone();
    change(settings.recipe());
    settings
}

/// A rule and a rate, as they were asked for.
#[doc(hidden)]
#[derive(Clone)]
pub struct Recipe {
    pub(super) precise: Arc<dyn Optimiser<f64>>,
    /// The same rule, for the network.
    pub(super) quick: Arc<dyn Optimiser<f32>>,
    η: Option<f64>,
    schedule: Option<Schedule>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { precise: Arc::new(Plain), quick: Arc::new(Plain), η: None, schedule: None }
    }
}

// None of these is generic, so that the rules are compiled with the crate and not with a cell.
impl Recipe {
    fn choose(&mut self, optimiser: impl Optimiser<f64> + Optimiser<f32> + 'static) {
        let optimiser = Arc::new(optimiser);
        (self.precise, self.quick) = (optimiser.clone(), optimiser);
    }

    fn momentum(&mut self, β: f64) {
        if β == 0.0 { self.choose(Plain) } else { self.choose(Momentum { β }) }
    }

    fn nesterov(&mut self, β: f64) {
        self.choose(Nesterov(Momentum { β }));
    }

    fn rmsprop(&mut self) {
        self.choose(RmsProp);
    }

    fn adam(&mut self) {
        self.choose(Adam);
    }

    fn own(&mut self, rule: Rule) {
        self.choose(rule);
    }

    /// `optimiser` at this recipe's rate, checked for that many steps. The rate goes by `name`, and is
    /// `usual` if nothing else sets it.
    pub(super) fn tune<R: Real>(
        &self,
        optimiser: Arc<dyn Optimiser<R>>,
        (name, usual): (&str, f64),
        steps: usize,
    ) -> Result<Tuned<R>> {
        let Some(schedule) = &self.schedule else {
            let η = check_rate(name, self.η.or(optimiser.about().usual_rate).unwrap_or(usual))?;
            return Ok(Tuned { optimiser, η, last_rate: None });
        };
        let rate = |t: usize| check_rate(fmt::from_fn(|f| write!(f, "{name}({})", count(t))), schedule(t as f64));
        let (η, last) = (rate(1)?, (1..=steps.max(1)).try_fold(0.0, |_, t| rate(t))?);
        Ok(Tuned { optimiser: Arc::new(Scheduled(optimiser, schedule.clone())), η, last_rate: Some(last) })
    }
}

fn check_rate(name: impl Display, rate: f64) -> Result<f64> {
    if rate < 0.0 {
        bail!(
            "{name} vaut {} : le pas doit être positif, le signe moins est déjà dans la règle.",
            "{name} is {}: the rate must be positive, the minus sign is already in the rule.",
            number(rate)
        );
    }
    input::within(name, rate, 0.0..=limits::MAGNITUDE)
}
