//! Several columns, and a number or a class to predict from them.

use super::column::Spread;
use super::status::count_correct_decimals;
use super::sums::Grid;
use super::{Examples, Loss, Optimum, Predictor, Scaling, Status};
use crate::input::{self, Column, Numbers};
use crate::look::Look;
use crate::objective::terrain::two_of;
use crate::objective::{Cost, Landscape};
use crate::text::error::{bail, error};
use crate::text::language::tr;
use crate::text::notation::{number, theta};
use crate::vector::{difference, dot};
use crate::{Result, limits};
use std::sync::Arc;

const UNSCALED: Scaling = Scaling { offset: 0.0, scale: 1.0 };

/// Columns x₁, x₂, … and a column y to predict, by ŷ = θ₀ + θ₁x₁ + θ₂x₂ + … or, once it is
/// [`logistic`](Self::logistic), by σ of that sum.
///
/// ```
/// use descente::prelude::*;
///
/// let rooms = Dataset::new([[30, 50, 70, 90], [1, 3, 2, 4]], [110, 190, 240, 320])?;
/// let model = rooms.standardised().descend().rate(0.5).steps(500)?.model();
/// assert!((model.predict([60, 2])? - 210.0).abs() < 1e-3);
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone)]
pub struct Dataset {
    pub(crate) examples: Examples,
    /// Those of x, then that of y.
    pub(crate) names: Vec<String>,
    /// The mean over `examples`.
    pub(crate) cost: Cost,
}

impl Dataset {
    /// Data typed in, column by column: `Dataset::new([[30, 50, 70, 90], [1, 3, 2, 4]], [110, 190, 240, 320])?`.
    pub fn new(columns: impl IntoIterator<Item: Numbers>, y: impl Numbers) -> Result<Self> {
        Self::listed(&mut columns.into_iter().map(|x| x.list("x", limits::ROWS)), y.list("y", limits::ROWS)?)
    }

    fn listed(columns: &mut dyn Iterator<Item = Result<Vec<f64>>>, y: Vec<f64>) -> Result<Self> {
        let columns = columns.take(limits::CURVED.min(limits::CELLS / y.len() + 1)).collect::<Result<Vec<_>>>()?;
        let names = (1..=columns.len()).map(|j| theta(j).replace('θ', "x")).chain(["y".to_owned()]).collect();
        Self::named(columns, y, names)
    }

    pub(crate) fn named(mut columns: Vec<Vec<f64>>, y: Vec<f64>, names: Vec<String>) -> Result<Self> {
        input::length(&tr!("colonnes", "columns"), columns.len() as f64, limits::CURVED - 1)?;
        input::length(&tr!("cases", "cells"), (columns.len() * y.len()) as f64, limits::CELLS)?;
        columns.iter().try_for_each(|x| input::same_length(x.len(), y.len()))?;
        let spreads = names.iter().zip(columns.iter().chain([&y])).map(|(name, values)| Spread::of(name, values));
        let (spreads, width) = (spreads.collect::<Result<Vec<_>>>()?, columns.len());
        // A single column is already in row order.
        let x = columns.pop_if(|_| width == 1).unwrap_or_else(|| {
            let mut x = Vec::with_capacity(width * y.len());
            (0..y.len()).for_each(|row| x.extend(columns.iter().map(|column| column[row])));
            x
        });
        let means = spreads[..width].iter().map(|spread| spread.mean).collect();
        let grid = Grid { x: Arc::new(x), y: Arc::new(y), means };
        Ok(Self::of(Examples::new(grid, spreads, vec![UNSCALED; width], Loss::Squares), names))
    }

    fn of(examples: Examples, names: Vec<String>) -> Self {
        Self { cost: Cost::mean_over(examples.clone()), examples, names }
    }

    fn scaled(&self, scaling: fn(&Spread) -> Scaling) -> Self {
        let mut examples = self.examples.clone();
        examples.scalings = examples.spreads[..examples.width()].iter().map(scaling).collect();
        let mut scaled = Self::of(examples, self.names.clone());
        scaled.cost.fault.clone_from(&self.cost.fault);
        scaled
    }

    /// The same data with each x centred and divided by its standard deviation: `penguins.standardised()`.
    pub fn standardised(&self) -> Self {
        self.scaled(|spread| Scaling { offset: spread.mean, scale: spread.deviation() })
    }

    /// The same data with each x brought between 0 and 1: `penguins.min_max()`.
    pub fn min_max(&self) -> Self {
        self.scaled(|&Spread { range: [least, most], .. }| Scaling { offset: least, scale: most - least })
    }

    /// Predicts which of its two values y takes, as the probability of the greater: `sexes.logistic()`.
    ///
    /// The cost is then the mean cross-entropy.
    pub fn logistic(&self) -> Self {
        let (mut names, Examples { grid, scalings, spreads, .. }) = (self.names.clone(), &self.examples);
        let (target, [low, high]) = (self.target(), spreads[scalings.len()].range);
        if let Some(&third) = grid.y.iter().find(|&&y| y != low && y != high) {
            let [low, third, high] = [low, third, high].map(number);
            let mut faulty = self.clone();
            faulty.cost.fault = Some(error!(
                "Une régression logistique sépare deux classes, et {target:?} prend plus de deux valeurs ({low} ; {third} ; {high}) : pour en opposer une aux autres, demandez la colonne \"{target} = {high}\".",
                "A logistic regression parts two classes, and {target:?} takes more than two values ({low}, {third}, {high}): to set one against the others, ask for the column \"{target} = {high}\"."
            ));
            return faulty;
        }
        if self.examples.loss == Loss::Squares && !target.contains('=') {
            names[scalings.len()] = format!("{target} = {}", number(high));
        }
        let y = grid.y.iter().map(|&y| f64::from(y > low)).collect::<Vec<_>>();
        let mut spreads = spreads.to_vec();
        spreads[scalings.len()] = Spread::of(target, &y).unwrap_or(spreads[scalings.len()]);
        let grid = Grid { y: Arc::new(y), ..grid.clone() };
        Self::of(Examples::new(grid, spreads, scalings.clone(), Loss::Logistic), names)
    }

    /// How many rows there are: `penguins.size()`.
    pub fn size(&self) -> usize {
        self.examples.size()
    }

    /// J at θ₀, θ₁, …, which is half the MSE or the mean cross-entropy: `penguins.at([0, 0, 0])?`.
    pub fn at(&self, θ: impl Numbers) -> Result<f64> {
        self.cost.at_chosen(&θ.list("θ", limits::VARIABLES)?, &self.names())
    }

    /// The slope of J along each of θ₀, θ₁, …: `penguins.gradient([0, 0, 0])?`.
    pub fn gradient(&self, θ: impl Numbers) -> Result<Vec<f64>> {
        self.cost.gradient_at_chosen(&θ.list("θ", limits::VARIABLES)?, &self.names())
    }

    /// The α under which plain descent on all the rows is sure to go down: `penguins.max_rate()`.
    pub fn max_rate(&self) -> f64 {
        2.0 / self.examples.compute_largest_curvature()
    }

    /// At θ = 0, how many times more J curves one way than another: `penguins.condition_number()`.
    pub fn condition_number(&self) -> f64 {
        self.examples.compute_largest_curvature() / self.examples.compute_smallest_curvature()
    }

    pub(crate) fn find_best_model(&self) -> Result<Predictor> {
        self.cost.verify()?;
        match self.examples.optimum() {
            Optimum::Found(minimum) => Ok(self.compare_with_minimum(self.model_of_weights(minimum.weights.clone()))),
            Optimum::Separated => bail!(
                "Une frontière sépare les deux classes sans erreur : le coût n'a pas de minimum.",
                "A boundary parts the two classes without a mistake: the cost has no minimum."
            ),
            Optimum::Unknown => bail!(
                "Aucun minimum n'a été trouvé : les deux classes sont sans doute presque séparées.",
                "No minimum was found: the two classes are probably all but separated."
            ),
        }
    }

    pub(crate) fn target(&self) -> &str {
        &self.names[self.examples.width()]
    }

    pub(crate) fn is_scaled(&self) -> bool {
        self.examples.scalings.iter().any(|scaling| *scaling != UNSCALED)
    }

    /// The model with these parameters, back in the data's own units.
    pub(crate) fn model_of(&self, θ: &[f64]) -> Predictor {
        let scalings = θ[1..].iter().zip(&self.examples.scalings);
        let shift: f64 = scalings.clone().map(|(θ, scaling)| θ * scaling.offset / scaling.scale).sum();
        self.model_of_weights(
            [θ[0] - shift].into_iter().chain(scalings.map(|(θ, scaling)| θ / scaling.scale)).collect(),
        )
    }

    pub(super) fn model_of_weights(&self, weights: Vec<f64>) -> Predictor {
        Predictor::new(weights, self.names.clone(), self.examples.loss)
    }

    /// Marks `model` as converged, with the decimals in which it agrees with the nearest minimum.
    pub(crate) fn compare_with_minimum(&self, model: Predictor) -> Predictor {
        let Some(minimum) = self.examples.minimum() else { return model };
        let (factorization, means) = (self.examples.factorization(), &self.examples.grid.means);
        // Only the coefficients decide which minimum is nearest, since they fix its intercept.
        let mut shift = factorization.project_on_null_space(&difference(&model.weights, &minimum.weights));
        shift[0] -= dot(&shift[1..], means);
        let count =
            |j: usize| count_correct_decimals(model.weights[j], minimum.weights[j] + shift[j], minimum.errors[j]);
        let decimals = Some((0..shift.len()).map(count).collect());
        Predictor { status: Status::Converged, decimals, dependent_columns: factorization.dependent_columns(), ..model }
    }

    pub(crate) fn axes(&self, chosen: [Column; 2]) -> Result<[usize; 2]> {
        let columns = self.names[..self.examples.width()].iter().map(|name| name.as_str().into());
        two_of(&["θ₀".into()].into_iter().chain(columns).collect::<Vec<_>>(), 0, chosen)
    }
}

impl Landscape for Dataset {
    fn to_cost(&self) -> Cost {
        self.cost.clone()
    }

    fn look(&self) -> Look {
        Look { cost: "J".into(), rate: "α", ..Look::new(["θ₀", "θ₁"]) }
    }

    fn examples(&self) -> Option<Examples> {
        Some(self.examples.clone())
    }

    fn names(&self) -> Vec<Arc<str>> {
        let columns = (1..).zip(&self.names[..self.examples.width()]);
        [theta(0)].into_iter().chain(columns.map(|(j, name)| format!("{} ({name})", theta(j)))).map(Arc::from).collect()
    }
}
