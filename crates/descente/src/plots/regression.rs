//! The data, the line, its residuals and the MSE.

use super::surface::cost_curves;
use super::{Plot, Subject, Table, Walk, rates};
use crate::figure::panel::{Layer, Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BLUE, INK, Marker, Pen};
use crate::figure::{Entry, Figure};
use crate::objective::regression::{Data, Model, Predictor, Status};
use crate::run::Trajectory;
use crate::text::language::tr;
use crate::text::notation::{about, count, fixed, number, significant};

/// The points, in their own units.
pub(super) fn scatter(data: &Data) -> Panel {
    cloud(data, &data.0.names[0], |x| x)
}

/// The points as a descent sees them.
pub(super) fn scaled_scatter(data: &Data) -> Panel {
    let name = &data.0.names[0];
    cloud(
        data,
        &if data.0.is_scaled() {
            tr!("{name}, après mise à l'échelle", "{name}, after scaling")
        } else {
            name.clone()
        },
        |x| data.scaled(x),
    )
}

fn cloud(data: &Data, x_label: &str, place: impl Fn(f64) -> f64) -> Panel {
    let points = data.rows().map(|[x, y]| [place(x), y]).collect();
    Panel::new(x_label, &data.0.names[1]).with(Mark::Dots(points, INK, Marker::Disc, 3.0).named(tr!("données", "data")))
}

/// A line across `range`.
pub(super) fn line(model: Model, range: [f64; 2], pen: Pen) -> Mark {
    let margin = range[1] - range[0];
    Mark::Line([range[0] - margin, range[1] + margin].map(|x| [x, model.evaluate(x)]).to_vec(), pen)
}

fn best_line(data: &Data) -> Layer {
    line(data.least_squares(), data.x_range(), Pen::dashed(BLUE, 1.3))
        .labelled(tr!("moindres carrés", "least squares"))
        .loose()
}

impl Subject for Data {
    fn measure(&self) -> (String, f64) {
        self.0.measure()
    }

    fn least(&self) -> Option<f64> {
        self.0.least()
    }

    fn columns(&self, _: String) -> Vec<String> {
        vec![
            tr!("itération", "iteration"),
            tr!("θ₀ (ordonnée à l'origine)", "θ₀ (intercept)"),
            tr!("θ₁ (pente)", "θ₁ (slope)"),
            "MSE".to_owned(),
        ]
    }

    fn row(&self, walk: &Walk, t: usize) -> Vec<String> {
        let ([θ0, θ1], mse) = (walk.point(t), 2.0 * walk.cost_at(t));
        vec![θ0.text(), θ1.text(), if mse < 1.0 { number(mse) } else { fixed(mse, 4) }]
    }

    fn unfinished(&self, walk: &Walk, not_converged: &str) -> String {
        self.0.unfinished(walk, not_converged)
    }

    fn few_rates(&self, walks: &[Walk]) -> Figure {
        rates::figure(walks, Ok(vec![cost_curves(walks)]))
    }
}

impl Data {
    /// The first and the last rows.
    pub(crate) fn table(&self) -> Table {
        let (scaled, grid) = (self.0.is_scaled(), &self.0.examples.grid);
        let columns =
            self.0.names.iter().cloned().chain(scaled.then(|| tr!("x mis à l'échelle", "scaled x"))).collect();
        let row = |index: usize| {
            let x = grid.x[index];
            [x, grid.y[index]].into_iter().chain(scaled.then(|| self.scaled(x))).map(|value| value.text()).collect()
        };
        Table::abridged(columns, self.0.size(), row, tr!("{} lignes.", "{} rows.", count(self.0.size())))
    }
}

impl Model {
    /// With at most that many digits, and none that is known to be wrong.
    pub(super) fn equation(&self, digits: usize) -> String {
        let weights = Predictor::from(*self).round_weights();
        let (intercept, slope) = (weights[0], weights[1]);
        let sign = if slope < 0.0 { '−' } else { '+' };
        format!("ŷ = {} {sign} {} x", significant(intercept, digits), significant(slope.abs(), digits))
    }

    fn warning(&self) -> Option<String> {
        Predictor::from(*self).warning()
    }

    /// Its equation, and what to make of it.
    pub(crate) fn sentence(&self) -> String {
        let equation = self.equation(if self.status() == Status::Converged { 12 } else { 7 });
        self.warning().map_or(equation.clone(), |warning| format!("{equation}. {warning}"))
    }

    /// The line on the data, beside what it gets wrong on each row: `line.residuals(&cars)`.
    pub fn residuals(&self, data: &Data) -> Figure {
        let mut fit = scatter(data).with(line(*self, data.x_range(), style::ACCENT).named(self.equation(6)).loose());
        let rows = || data.rows().map(|[x, y]| (x, y, self.evaluate(x)));
        let mut gaps = Panel::new(&data.0.names[0], "y − ŷ").with(Mark::Guide(1, 0.0).layer()).including(1, 0.0);
        if data.0.size() <= 150 {
            let sticks = |shift: f64| {
                rows()
                    .flat_map(|(x, y, fitted)| [[x, y - shift * fitted], [x, fitted - shift * fitted], [f64::NAN; 2]])
                    .collect()
            };
            fit.layers.insert(0, Mark::Line(sticks(0.0), Pen::solid(style::PALE, 1.0)).layer().into());
            gaps.add(Mark::Line(sticks(1.0), Pen::solid(style::PALE, 1.0)).layer());
        }
        gaps.add(
            Mark::Dots(rows().map(|(x, y, fitted)| [x, y - fitted]).collect(), INK, Marker::Disc, 3.0).named("y − ŷ"),
        );
        let caption = goodness(self.r_squared(data), self.mse(data));
        let caption = self.warning().into_iter().chain([caption]).collect::<Vec<_>>().join(" ");
        Figure(Ok(Scene::new(
            "residuals",
            vec![fit.title(self.equation(4)), gaps.title(tr!("les résidus", "the residuals"))],
            caption,
        )))
    }
}

pub(super) fn goodness(r_squared: f64, mse: f64) -> String {
    // A very good fit must not be rounded to a perfect one.
    let (r_squared, typical) = (significant(r_squared, if r_squared > 0.999 { 9 } else { 4 }), about(mse.sqrt()));
    tr!(
        "R² = {r_squared} ; l'écart typique, √MSE, vaut {typical}.",
        "R² = {r_squared}; the typical gap, √MSE, is {typical}."
    )
}

impl Plot for Data {
    fn plot(&self) -> Figure {
        let (rows, [from, to], name) = (count(self.0.size()), self.x_range().map(number), &self.0.names[0]);
        let caption = tr!("{rows} points ; {name} de {from} à {to}.", "{rows} points; {name} from {from} to {to}.");
        Figure(Ok(Scene::new("data", vec![scatter(self)], caption)))
    }
}

impl Plot for Trajectory<Data> {
    fn plot(&self) -> Figure {
        let (data, model) = (&self.landscape, self.model());
        let mut fit = scatter(data).title(model.equation(4)).with(best_line(data));
        fit.add(line(model, data.x_range(), style::ACCENT).labelled(tr!("descente", "descent")).loose());
        if model.status() == Status::Diverged {
            fit.title = tr!("la droite s'échappe", "the line runs away");
        } else {
            fit = data.x_range().into_iter().fold(fit, |fit, x| fit.including(1, model.evaluate(x)));
        }
        Figure(Ok(Scene::new("fit", vec![fit, cost_curves(&[self.walk()]).title(self.walk().label())], self.verdict())))
    }
}
