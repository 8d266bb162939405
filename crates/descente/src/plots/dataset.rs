//! Several columns: their table, their clouds, and the runs on them.

use super::surface::cost_curves;
use super::terrain::abridged;
use super::{Plot, Subject, Table, Walk};
use crate::Result;
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, INK, Marker};
use crate::figure::{Entry, Figure};
use crate::look::Look;
use crate::objective::Landscape;
use crate::objective::regression::{Dataset, Loss, Optimum};
use crate::plane::Point;
use crate::run::Trajectory;
use crate::text::language::tr;
use crate::text::notation::{about, count, number};

/// The most columns that get a cloud.
const CLOUDS: usize = 6;

impl Dataset {
    /// The first and the last rows, as they were read.
    pub(crate) fn table(&self) -> Result<Table> {
        self.cost.verify()?;
        let grid = &self.examples.grid;
        let columns = abridged(self.names[..grid.means.len()].iter().cloned(), self.target().to_owned());
        let row = |index: usize| abridged(grid.row(index).iter().map(Entry::text), grid.y[index].text());
        let scaled =
            self.is_scaled().then(|| tr!(" La descente les voit mises à l'échelle.", " The descent sees them scaled."));
        let note = tr!("{} lignes.{}", "{} rows.{}", count(self.size()), scaled.unwrap_or_default());
        Ok(Table::abridged(columns, self.size(), row, note))
    }

    /// Each row at its `place`, marked by its class.
    pub(super) fn classes(&self, panel: Panel, place: impl Fn(usize) -> Point) -> Panel {
        let names = [self.target().to_owned(), self.target().replacen('=', "≠", 1)];
        names.into_iter().enumerate().fold(panel, |panel, (rank, name)| {
            let rows = (0..self.size()).filter(|&index| self.examples.grid.y[index] == 1.0 - rank as f64);
            let (pen, marker) = (style::series(rank).0, [Marker::Disc, Marker::Cross][rank]);
            panel.with(Mark::Dots(rows.map(&place).collect(), pen.ink, marker, 2.6).labelled(name))
        })
    }

    /// The classes in the plane of the first two columns, or along the only one.
    pub(super) fn class_cloud(&self) -> Panel {
        let grid = &self.examples.grid;
        let place = |index: usize| [grid.row(index)[0], grid.row(index).get(1).copied().unwrap_or(grid.y[index])];
        self.classes(Panel::new(&self.names[0], &self.names[1]), place)
    }
}

impl Plot for Dataset {
    fn plot(&self) -> Figure {
        Figure::build(|| {
            self.cost.verify()?;
            let (grid, width) = (&self.examples.grid, self.examples.width());
            let cloud = |column: usize| {
                let points = (0..self.size()).map(|index| [grid.row(index)[column], grid.y[index]]).collect();
                let dots = Mark::Dots(points, INK, Marker::Disc, 2.2).named(tr!("données", "data"));
                Panel::new(&self.names[column], self.target()).with(dots)
            };
            let (panels, shown) = match self.examples.loss {
                Loss::Logistic => (vec![self.class_cloud()], width.min(2)),
                Loss::Squares => ((0..width.min(CLOUDS)).map(cloud).collect(), width.min(CLOUDS)),
            };
            let rest = (shown < width).then(|| {
                tr!(
                    " Seules {shown} des {width} colonnes sont montrées.",
                    " Only {shown} of the {width} columns are shown."
                )
            });
            let caption = tr!("{} lignes.{}", "{} rows.{}", count(self.size()), rest.unwrap_or_default());
            Ok(Scene::new("data", panels, caption))
        })
    }
}

/// Where a descent on data stands, whose measure is that much in `excess` of its least.
fn above_the_minimum(walk: &Walk, state: &str, excess: f64) -> String {
    let (name, factor) = walk.subject.measure();
    let (steps, value, excess) = (count(walk.steps_taken()), number(factor * walk.final_cost()), about(excess));
    let name = if name == "MSE" { tr!("la MSE", "the MSE") } else { name };
    tr!(
        "À l'itération {steps}, la descente {state} : {name} vaut {value}, soit {excess} de plus que son minimum.",
        "At iteration {steps}, the descent {state}: {name} is {value}, which is {excess} above its minimum."
    )
}

impl Subject for Dataset {
    fn measure(&self) -> (String, f64) {
        if self.examples.loss == Loss::Squares { ("MSE".to_owned(), 2.0) } else { ("J".to_owned(), 1.0) }
    }

    fn least(&self) -> Option<f64> {
        self.examples.best().map(|(_, cost)| self.measure().1 * cost)
    }

    fn usual_axes(&self) -> [usize; 2] {
        if self.examples.width() == 1 { [0, 1] } else { [1, 2] }
    }

    fn look_along(&self, axes: [usize; 2]) -> Look {
        let (names, best) = (self.names(), self.examples.best());
        let minimum = best.map(|(θ, _)| axes.map(|axis| θ[axis]));
        Look { variables: axes.map(|axis| names[axis].clone()), minimum, ..self.look() }
    }

    fn columns(&self, _: String) -> Vec<String> {
        [vec![tr!("itération", "iteration")], abridged(self.names().iter().map(ToString::to_string), self.measure().0)]
            .concat()
    }

    fn row(&self, walk: &Walk, t: usize) -> Vec<String> {
        abridged(walk.trace.position(t).iter().map(Entry::text), (self.measure().1 * walk.cost_at(t)).text())
    }

    fn unfinished(&self, walk: &Walk, state: &str) -> String {
        match (self.examples.compute_excess(walk.trace.end()), self.examples.optimum()) {
            (Some(excess), _) => above_the_minimum(walk, state, self.measure().1 * excess),
            (_, Optimum::Separated) => tr!(
                "{} Une frontière sépare les deux classes sans erreur : le coût n'a pas de minimum, et les coefficients grandiraient sans fin.",
                "{} A boundary parts the two classes without a mistake: the cost has no minimum, and the coefficients would grow for ever.",
                walk.unfinished(state)
            ),
            _ => walk.unfinished(state),
        }
    }
}

impl Plot for Trajectory<Dataset> {
    fn plot(&self) -> Figure {
        Figure::build(|| {
            let progress = cost_curves(&[self.walk()]).title(self.walk().label());
            Ok(Scene::new("fit", vec![self.model().fit_panel(&self.landscape)?, progress], self.verdict()))
        })
    }
}
