//! Which start ends in which valley.

use super::diagnosis::Spot;
use super::floor::Floor;
use super::plan::Plan;
use super::{Descent, Nature, State};
use crate::Result;
use crate::input::Number;
use crate::look::Look;
use crate::objective::{Cost, Landscape};
use crate::sampling::spaced;
use crate::text::error::bail;
use crate::threads::in_parallel;
use crate::vector::distance;
use rayon::prelude::*;

/// Starting points spread over a picture, grouped by the minimum that their descent reaches.
#[derive(Clone)]
pub struct Basins {
    pub(crate) cost: Cost,
    pub(crate) look: Look,
    /// The minima inside the picture, from left to right.
    pub(crate) valleys: Vec<Valley>,
    /// The starts that reach a minimum outside the picture.
    pub(crate) leavers: Vec<Vec<f64>>,
    /// The starts that reach none within the steps allowed.
    pub(crate) strays: Vec<Vec<f64>>,
}

#[derive(Clone)]
pub(crate) struct Valley {
    pub bottom: Bottom,
    pub starts: Vec<Vec<f64>>,
}

#[derive(Clone)]
pub(crate) enum Bottom {
    Hollow(Spot),
    /// With the first of its points that was reached.
    Floor(Spot, Floor),
}

impl Bottom {
    pub fn spot(&self) -> &Spot {
        let (Self::Hollow(spot) | Self::Floor(spot, _)) = self;
        spot
    }

    fn holds(&self, end: &Spot) -> bool {
        match self {
            Self::Hollow(spot) => {
                (0..end.place.len()).all(|i| (spot.place[i] - end.place[i]).abs() <= 2.0 * (spot.blur[i] + end.blur[i]))
            }
            Self::Floor(spot, floor) => spot.place == end.place || floor.holds([end.place[0], end.place[1]]),
        }
    }
}

impl<L: Landscape> Descent<L> {
    /// Descends from starts spread over the picture, and marks each by the hollow that it reaches:
    /// `bowl.descend().basins(1000)?`.
    pub fn basins(&self, steps: impl Number) -> Result<Basins> {
        Basins::find(&self.landscape, &self.plan, steps.to_f64())
    }
}

impl Basins {
    fn find(landscape: &dyn Landscape, plan: &Plan, steps: f64) -> Result<Self> {
        let (cost, look) = (landscape.to_cost(), landscape.look());
        cost.verify()?;
        if cost.variables() > 2 || cost.is_vast() || plan.batch.is_some() {
            bail!(
                "Les bassins se dessinent sur une courbe ou sur une surface, sans lots.",
                "Basins are drawn on a curve or on a surface, with no batches."
            );
        }
        let (rule, steps) = plan.checked(landscape, &cost, steps, 100)?;
        let window = (0..cost.variables()).map(|axis| look.range(axis)).collect::<Result<Vec<_>>>()?;
        let starts: Vec<Vec<f64>> = spread(&window).into_iter().filter(|start| cost.at(start).is_finite()).collect();
        let end = |start: &Vec<f64>| {
            let (_, convergence) = rule.run(&cost, State::start(start, &*rule.optimiser), steps);
            convergence
                .map(|convergence| convergence.spot)
                .filter(|spot| matches!(spot.nature, Nature::Hollow | Nature::Floor))
        };
        let ends: Vec<Option<Spot>> = in_parallel(|| starts.par_iter().map(end).collect());

        let corners = [0, 1].map(|side| window.iter().map(|range| range[side]).collect::<Vec<_>>());
        let is_shown = |place: &[f64]| place.iter().zip(&window).all(|(θ, [from, to])| (from..=to).contains(&θ));
        let (mut valleys, mut strays) = (Vec::<Valley>::new(), Vec::new());
        for (start, end) in starts.into_iter().zip(ends) {
            let Some(end) = end else {
                strays.push(start);
                continue;
            };
            if let Some(valley) = valleys.iter_mut().find(|valley| valley.bottom.holds(&end)) {
                valley.starts.push(start);
            } else if end.nature == Nature::Floor {
                let floor =
                    Floor::through(&cost, [end.place[0], end.place[1]], 3.0 * distance(&corners[0], &corners[1]));
                valleys.push(Valley { bottom: Bottom::Floor(end, floor), starts: vec![start] });
            } else {
                valleys.push(Valley { bottom: Bottom::Hollow(end), starts: vec![start] });
            }
        }
        let (mut valleys, outside): (Vec<_>, Vec<_>) = valleys.into_iter().partition(|valley| match &valley.bottom {
            Bottom::Hollow(spot) => is_shown(&spot.place),
            Bottom::Floor(_, floor) => floor.line.iter().any(|point| is_shown(point)),
        });
        valleys.sort_by(|a, b| a.bottom.spot().place[0].total_cmp(&b.bottom.spot().place[0]));
        Ok(Self {
            cost,
            look,
            valleys,
            leavers: outside.into_iter().flat_map(|valley| valley.starts).collect(),
            strays,
        })
    }

    /// How many separate minima were reached inside the picture: `bowl.descend().basins(1000)?.count()`.
    ///
    /// A level floor counts as one.
    pub fn count(&self) -> usize {
        self.valleys.len()
    }
}

/// The middles of 48 stretches of a range, or of 12 × 12 cells of a rectangle.
fn spread(window: &[[f64; 2]]) -> Vec<Vec<f64>> {
    let size = if window.len() == 1 { 48 } else { 12 };
    window.iter().fold(vec![Vec::new()], |starts, &[from, to]| {
        let margin = (to - from) / size as f64 / 2.0;
        let middles = spaced([from + margin, to - margin], size);
        starts.iter().flat_map(|start| middles.clone().map(move |θ| [&start[..], &[θ]].concat())).collect()
    })
}
