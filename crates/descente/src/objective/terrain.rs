//! A cost in any number of variables, as a cell writes it.

use super::{Cost, Dual, Landscape, Operand, Surface, formula};
use crate::input::{self, Column, Number, Numbers};
use crate::look::Look;
use crate::text::error::{bail, error};
use crate::text::language::tr;
use crate::text::notation::theta;
use crate::{Result, limits};
use std::sync::Arc;

/// A cost in two variables or more. Its exact gradient comes with it.
///
/// ```
/// use descente::prelude::*;
///
/// let bowl = Terrain::new(|[x, y, z]| x * x + 2.0 * y * y + 3.0 * z * z);
/// assert_eq!(bowl.gradient([1, 1, 1])?, [2.0, 4.0, 6.0]);
/// assert_eq!(bowl.descend().from([4, 4, 4]).rate(0.25).steps(1)?.end(), [2.0, 0.0, -2.0]);
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    pub(crate) cost: Cost,
    pub(super) look: Look,
    pub(super) names: Vec<Arc<str>>,
}

impl Terrain {
    /// A cost from its formula, in Rust or in quotes: `Terrain::new(|[x, y, z]| x * x + y * y + x * z)`.
    ///
    /// Outside the course's kernel, a formula in quotes goes to [`Terrain::of`].
    pub fn new<const N: usize, R: Operand>(formula: impl Fn([Dual; N]) -> R + Send + Sync + 'static) -> Self {
        Self::numbered(N as f64, Box::new(move |θ| formula(std::array::from_fn(|i| θ[i])).dual()))
    }

    /// A cost in that many variables, from `θ[0]` on: `Terrain::sized(50, |θ| θ[0] * θ[0] + θ[49] * θ[49])`.
    pub fn sized(variables: impl Number, formula: impl Fn(&[Dual]) -> Dual + Send + Sync + 'static) -> Self {
        Self::numbered(variables.to_f64(), Box::new(formula))
    }

    fn numbered(size: f64, formula: formula::Program) -> Self {
        let names = (1..=size.min(limits::VARIABLES as f64) as usize).map(theta).collect();
        Self::named(size, names, size as usize, formula)
    }

    /// `parts` is about how many operations the formula takes.
    pub(super) fn named(size: f64, names: Vec<String>, parts: usize, formula: formula::Program) -> Self {
        match input::whole(&tr!("Le nombre de variables", "The number of variables"), size, 2..=limits::VARIABLES) {
            Ok(size) => Self {
                // A gradient takes one evaluation for each variable.
                cost: Cost::new(size, move |θ| formula(&(0..size).map(θ).collect::<Vec<_>>()))
                    .visiting((size * parts).div_ceil(4)),
                look: Look::new([&names[0], &names[1]]),
                names: names.into_iter().map(Arc::from).collect(),
            },
            Err(fault) => Self::faulty(fault),
        }
    }

    pub(super) fn faulty(fault: crate::Error) -> Self {
        let look = Look::new(["θ₁", "θ₂"]);
        Self { cost: Cost::faulty(2, fault), names: look.variables.to_vec(), look }
    }

    /// The same cost, with every variable drawn over this range: `terrain.over(-5, 5)`.
    pub fn over(&self, from: impl Number, to: impl Number) -> Self {
        let mut terrain = self.clone();
        terrain.look.chosen = [Some([from.to_f64(), to.to_f64()]); 2];
        terrain
    }

    /// The cost at a point: `terrain.at([1, 2, 3])?`.
    pub fn at(&self, θ: impl Numbers) -> Result<f64> {
        self.cost.at_chosen(&θ.list("θ", limits::VARIABLES)?, &self.names)
    }

    /// The slope along each variable: `terrain.gradient([1, 2, 3])?`.
    pub fn gradient(&self, θ: impl Numbers) -> Result<Vec<f64>> {
        self.cost.gradient_at_chosen(&θ.list("θ", limits::VARIABLES)?, &self.names)
    }

    /// The surface along two variables, by name or from 1, through a point: `terrain.section(1, 3, [0, 2, 0])?`.
    pub fn section(&self, first: impl Into<Column>, second: impl Into<Column>, θ: impl Numbers) -> Result<Surface> {
        self.cut([first.into(), second.into()], &θ.list("θ", limits::VARIABLES)?)
    }

    pub(crate) fn cut(&self, chosen: [Column; 2], θ: &[f64]) -> Result<Surface> {
        self.cost.verify_point(θ, &self.names)?;
        let axes = self.axes(chosen)?;
        let look = Look { variables: axes.map(|axis| self.names[axis].clone()), ..self.look.clone() };
        Ok(Surface { cost: self.cost.section(axes, θ), look })
    }

    pub(crate) fn axes(&self, chosen: [Column; 2]) -> Result<[usize; 2]> {
        two_of(&self.names, 1, chosen)
    }
}

/// The ranks of two different variables among `names`, which are numbered from `first`.
pub(super) fn two_of(names: &[Arc<str>], first: usize, chosen: [Column; 2]) -> Result<[usize; 2]> {
    let [a, b] = chosen.map(|chosen| rank_of(names, first, &chosen));
    let axes = [a?, b?];
    if axes[0] == axes[1] {
        bail!("Une carte demande deux variables différentes.", "A map takes two different variables.");
    }
    Ok(axes)
}

pub(super) fn rank_of(names: &[Arc<str>], first: usize, chosen: &Column) -> Result<usize> {
    match chosen {
        Column::Place(place) => {
            let what = tr!("Le numéro de la variable", "The variable's number");
            Ok(input::whole(&what, f64::from(*place), first..=first + names.len() - 1)? - first)
        }
        Column::Name(name) => {
            let typed = |name: &str| formula::typed(name.trim()).replace("theta", "θ");
            names.iter().position(|known| typed(known) == typed(name)).ok_or_else(|| {
                let known = &names[..names.len().min(20)];
                error!(
                    "{name:?} est inconnu : choisissez parmi {known:?}.",
                    "{name:?} is unknown: choose from {known:?}."
                )
            })
        }
    }
}

impl Landscape for Terrain {
    fn to_cost(&self) -> Cost {
        self.cost.clone()
    }

    fn look(&self) -> Look {
        self.look.clone()
    }

    fn names(&self) -> Vec<Arc<str>> {
        self.names.clone()
    }
}
