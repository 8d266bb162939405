//! A cost in any number of variables.

use super::dual::EDGE;
use super::regression::{Examples, Rows};
use super::{Dual, Objective, Obstacle};
use crate::look::Look;
use crate::text::error::error;
use crate::text::notation::{number, point};
use crate::{Error, Result, input, limits};
use std::sync::Arc;

/// Something to descend on: a [`Curve`](super::Curve), a [`Surface`](super::Surface) or a
/// regression's [`Data`](super::regression::Data).
pub trait Landscape {
    /// The cost that a descent lowers.
    fn to_cost(&self) -> Cost;
    /// How that cost is presented.
    fn look(&self) -> Look;
    /// Its rows, if its cost is a mean over them.
    #[doc(hidden)]
    fn examples(&self) -> Option<Examples> {
        None
    }
    /// The name of each variable.
    fn names(&self) -> Vec<Arc<str>> {
        self.look().variables[..self.to_cost().variables()].to_vec()
    }
}

/// Gives variable number i, counted from 0.
type Variables<'a> = &'a dyn Fn(usize) -> Dual;

/// In more variables than this, looking around a point in every direction takes too long.
const FEW_VARIABLES: usize = 6;

#[derive(Clone)]
enum Source {
    Formula(Arc<dyn Fn(Variables) -> Dual + Send + Sync>),
    /// Its whole gradient comes from one pass over the rows.
    Mean(Arc<Examples>),
}

/// A formula in some variables, or a mean over examples, whose exact slopes come with it.
#[derive(Clone)]
pub struct Cost {
    source: Source,
    variables: usize,
    /// Rows, images or operations in one evaluation.
    work: usize,
    /// Why its text could not be read.
    pub(crate) fault: Option<Error>,
}

impl Source {
    fn at(&self, θ: Variables) -> Dual {
        match self {
            Self::Formula(formula) => formula(θ),
            Self::Mean(examples) => examples.by_definition(θ),
        }
    }
}

impl Cost {
    /// The cost that `formula` computes from its variables: `Cost::new(3, |θ| θ(0) * θ(1) + θ(2))`.
    pub fn new(variables: usize, formula: impl Fn(Variables) -> Dual + Send + Sync + 'static) -> Self {
        Self { source: Source::Formula(Arc::new(formula)), variables, work: 1, fault: None }
    }

    pub(crate) fn mean_over(examples: Examples) -> Self {
        let (variables, work) = (examples.width() + 1, examples.work());
        Self { source: Source::Mean(Arc::new(examples)), variables, work, fault: None }
    }

    pub(crate) fn examples(&self) -> Option<&Examples> {
        if let Source::Mean(examples) = &self.source { Some(examples) } else { None }
    }

    /// Whether a point must be judged by its second derivatives alone.
    pub(crate) fn is_vast(&self) -> bool {
        self.variables > FEW_VARIABLES || self.examples().is_some()
    }

    /// The cost along two of its variables, with the others held at `base`.
    pub(crate) fn section(&self, axes: [usize; 2], base: &[f64]) -> Self {
        let (whole, base) = (self.source.clone(), base.to_vec());
        let section =
            Self::new(2, move |θ| whole.at(&|i| axes.iter().position(|&axis| axis == i).map_or(base[i].into(), θ)));
        Self { work: self.work.div_ceil(self.variables), fault: self.fault.clone(), ..section }
    }

    /// A cost with no value anywhere.
    pub(super) fn faulty(variables: usize, fault: Error) -> Self {
        Self { fault: Some(fault), ..Self::new(variables, |_| f64::NAN.into()) }
    }

    /// Fails if its text could not be read.
    pub(crate) fn verify(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// The same cost, known to take this many rows, images or operations each time.
    pub(crate) fn visiting(self, work: usize) -> Self {
        Self { work, ..self }
    }

    pub(crate) fn variables(&self) -> usize {
        self.variables
    }

    /// Equal for a cost and its copies.
    pub(crate) fn identity(&self) -> usize {
        match &self.source {
            Source::Formula(formula) => Arc::as_ptr(formula).addr(),
            Source::Mean(examples) => Arc::as_ptr(examples).addr(),
        }
    }

    /// The most evaluations that one request may ask of this cost.
    pub(crate) fn budget(&self) -> usize {
        self.budget_in_lots(1)
    }

    /// How many times one request may ask for that many evaluations.
    pub(crate) fn budget_in_lots(&self, evaluations: usize) -> usize {
        (limits::WORK / self.work / evaluations).clamp(1, limits::STEPS)
    }

    /// How many evaluations take a fraction of a second.
    pub(crate) fn glance(&self) -> usize {
        (limits::WORK / 50 / self.work).max(50)
    }

    /// The cost at θ, with its derivatives in the direction whose i-th coordinate is `direction(i)`.
    pub(crate) fn along(&self, θ: &[f64], direction: impl Fn(usize) -> f64) -> Dual {
        self.source.at(&|i| Dual::moving(θ[i], direction(i)))
    }

    /// The same along one variable: forwards if `way` is 1, backwards if it is −1.
    pub(crate) fn along_axis(&self, θ: &[f64], variable: usize, way: f64) -> Dual {
        self.along(θ, |i| if i == variable { way } else { 0.0 })
    }

    /// The cost, with how far rounding may have moved it.
    pub(crate) fn still(&self, θ: &[f64]) -> Dual {
        self.along(θ, |_| 0.0)
    }

    /// The cost, or NaN where it is undefined.
    pub(crate) fn at(&self, θ: &[f64]) -> f64 {
        self.examples().map_or_else(|| self.still(θ).value, |examples| examples.measure(θ, Rows::All, None))
    }

    /// The cost with its derivatives along one variable.
    pub(super) fn partial(&self, θ: &[f64], variable: usize) -> std::result::Result<Dual, Obstacle> {
        let towards = |θ: &[f64], way: f64| self.along_axis(θ, variable, way);
        let forwards = towards(θ, 1.0);
        if !forwards.value.is_finite() {
            return Err(if forwards.is_undefined() { Obstacle::Undefined } else { Obstacle::Overflow });
        }
        if !forwards.met(EDGE) {
            return if forwards.slope.is_finite() { Ok(forwards) } else { Err(Obstacle::Overflow) };
        }
        if forwards.slope.is_finite() && forwards.slope == -towards(θ, -1.0).slope {
            return Ok(forwards);
        }
        // The rules give 0 × ∞ for (√|θ|)⁴ as they do for √(θ²). Only on the first do the slopes on
        // either side close in on each other.
        let beside = |distance: f64| {
            [-distance, distance].map(|shift| {
                let mut near = θ.to_vec();
                near[variable] += shift * (1e-12 * θ[variable].abs()).max(1e-30);
                towards(&near, 1.0).slope
            })
        };
        let ([left, right], [far_left, far_right]) = (beside(1.0), beside(1e3));
        if forwards.slope.is_nan() && (right - left).abs() < 0.5 * (far_right - far_left).abs() {
            let mut smooth = Dual::moving(forwards.value, left.midpoint(right));
            smooth.slope_error = (right - left).abs();
            return Ok(smooth);
        }
        Err(Obstacle::Corner(forwards.value))
    }

    /// The slope along one variable, or NaN where there is none.
    pub(crate) fn slope(&self, θ: &[f64], variable: usize) -> f64 {
        self.partial(θ, variable).map_or(f64::NAN, |partial| partial.slope)
    }

    /// Checks a point that the student chose, whose coordinates go by these `names`.
    pub(crate) fn verify_point(&self, θ: &[f64], names: &[Arc<str>]) -> Result<()> {
        self.verify()?;
        input::dimensions(θ.len(), self.variables)?;
        names.iter().zip(θ).try_for_each(|(name, &coordinate)| input::position(name, coordinate).map(drop))
    }

    /// The cost at such a point.
    pub(crate) fn at_chosen(&self, θ: &[f64], names: &[Arc<str>]) -> Result<f64> {
        self.verify_point(θ, names)?;
        match self.clone().measure(θ, &mut θ.to_vec()) {
            Ok(cost) | Err(Obstacle::Corner(cost)) => Ok(cost),
            Err(obstacle) => Err(obstacle.at_chosen(θ)),
        }
    }

    /// The slope along each variable at such a point, or NaN where there is none.
    pub(crate) fn gradient_at_chosen(&self, θ: &[f64], names: &[Arc<str>]) -> Result<Vec<f64>> {
        self.at_chosen(θ, names)?;
        let mut slope = θ.to_vec();
        self.clone().measure(θ, &mut slope).ok();
        Ok(slope)
    }
}

impl Obstacle {
    pub(crate) fn if_too_far(θ: &[f64]) -> std::result::Result<(), Self> {
        θ.iter().all(|coordinate| coordinate.abs() <= limits::MAGNITUDE).then_some(()).ok_or(Self::TooFar)
    }

    /// What to tell a student who chose the point where it is met.
    pub(crate) fn at_chosen(self, θ: &[f64]) -> Error {
        let place = if let [θ] = θ { number(*θ) } else { point(θ, 6) };
        match self {
            Self::Undefined => error!(
                "Le coût n'a pas de valeur finie en {place} : choisissez un autre point.",
                "The cost has no finite value at {place}: choose another point."
            ),
            _ => error!(
                "En {place}, le calcul du coût ou de sa pente dépasse les plus grands nombres : choisissez un autre point.",
                "At {place}, working out the cost or its slope overflows: choose another point."
            ),
        }
    }
}

impl Objective for Cost {
    fn measure(&mut self, θ: &[f64], slope: &mut [f64]) -> std::result::Result<f64, Obstacle> {
        Obstacle::if_too_far(θ)?;
        if let Some(examples) = self.examples() {
            return examples.checked(θ, Rows::All, slope);
        }
        let (mut cost, mut is_corner) = (0.0, false);
        for (variable, slope) in slope.iter_mut().enumerate() {
            (cost, *slope) = match self.partial(θ, variable) {
                Ok(partial) => (partial.value, partial.slope),
                Err(Obstacle::Corner(cost)) => (cost, f64::NAN),
                Err(obstacle) => return Err(obstacle),
            };
            is_corner |= slope.is_nan();
        }
        if is_corner { Err(Obstacle::Corner(cost)) } else { Ok(cost) }
    }

    fn hessian(&self, θ: &[f64]) -> Option<Vec<Vec<f64>>> {
        match self.examples() {
            Some(examples) => Some(examples.hessian(θ, Rows::All)),
            None if self.variables > limits::CURVED => None,
            None => self.survey(θ).map(|survey| survey.hessian),
        }
    }
}
