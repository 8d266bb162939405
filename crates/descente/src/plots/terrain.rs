//! Runs in more than two variables: their table, and their shadow on a map along two of them.

use super::surface::journey;
use super::{Plot, Subject, Walk, field};
use crate::figure::panel::Field;
use crate::figure::{Entry, Figure};
use crate::look::Look;
use crate::objective::regression::{Loss, MAPPED_ROWS};
use crate::objective::{Landscape, Terrain};
use crate::run::Trajectory;
use crate::text::language::tr;
use crate::text::notation::count;
use std::sync::Arc;

/// The most coordinates in a row of a table.
const SHOWN: usize = 6;

/// The heights that `runs` are mapped on. Variables off the map are held where the best of the runs ends.
pub(super) fn ground(runs: &[Walk]) -> Field {
    let last = |run: &Walk| if run.blows_up() { 0 } else { run.steps_taken() };
    let best = runs.iter().min_by(|a, b| a.cost_at(last(a)).total_cmp(&b.cost_at(last(b)))).unwrap_or(&runs[0]);
    let base = best.trace.position(last(best));
    match best.cost.examples() {
        Some(examples) => {
            let height = examples.heights(best.axes, base);
            Field { identity: Arc::as_ptr(&height).addr(), height, budget: best.cost.budget(), traced: Arc::default() }
        }
        None if best.cost.variables() == 2 && best.axes == [0, 1] => field(&best.cost),
        None => field(&best.cost.section(best.axes, base)),
    }
}

/// What a map of this run leaves out.
pub(super) fn held(run: &Walk) -> String {
    let others = (run.cost.variables() > 2).then(|| {
        if run.blows_up() {
            tr!("autres variables fixées au départ", "other variables held at the start")
        } else {
            tr!("autres variables fixées à l'arrivée", "other variables held at the end")
        }
    });
    let is_sampled = run.cost.examples().is_some_and(|rows| rows.loss == Loss::Logistic && rows.size() > MAPPED_ROWS);
    let sample = is_sampled.then(|| tr!("carte sur {} lignes au plus", "map from at most {} rows", count(MAPPED_ROWS)));
    others.into_iter().chain(sample).collect::<Vec<_>>().join(", ")
}

/// The first few of a point's cells, and the last cell of its row.
pub(super) fn abridged(cells: impl ExactSizeIterator<Item = String>, last: String) -> Vec<String> {
    let gap = (cells.len() > SHOWN).then(|| "…".to_owned());
    cells.take(SHOWN).chain(gap).chain([last]).collect()
}

impl Subject for Terrain {
    fn look_along(&self, axes: [usize; 2]) -> Look {
        let names = self.names();
        Look { variables: axes.map(|axis| names[axis].clone()), ..self.look() }
    }

    fn columns(&self, time: String) -> Vec<String> {
        [vec![time], abridged(self.names().iter().map(ToString::to_string), tr!("coût C", "cost C"))].concat()
    }

    fn row(&self, walk: &Walk, t: usize) -> Vec<String> {
        abridged(walk.trace.position(t).iter().map(Entry::text), walk.cost_at(t).text())
    }
}

impl Plot for Terrain {
    fn plot(&self) -> Figure {
        let names = self.names();
        let (size, [first, second]) = (count(names.len()), &self.look().variables);
        let note = tr!(
            "{size} variables ; coupe selon {first} et {second}, les autres à 0",
            "{size} variables; section along {first} and {second}, the others at 0"
        );
        Figure::of(&self.cut([1.into(), 2.into()], &vec![0.0; names.len()]), super::PlotMap::contours).note(&note)
    }
}

impl Plot for Trajectory<Terrain> {
    fn plot(&self) -> Figure {
        journey(self.walk())
    }
}
