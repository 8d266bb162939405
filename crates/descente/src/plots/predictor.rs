//! A model on several columns: its equation, and how it fits the data.

use crate::Result;
use crate::figure::Figure;
use crate::figure::extent::hull;
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, INK, Marker, Pen};
use crate::objective::regression::{Dataset, Loss, Predictor, Status, sigmoid};
use crate::plane::Point;
use crate::sampling::spaced;
use crate::text::language::tr;
use crate::text::notation::{about, percent, significant};

impl Predictor {
    /// Its equation, with no digit that is known to be wrong, and what to make of it.
    pub(crate) fn sentence(&self) -> String {
        let weights = self.round_weights();
        let term = |(weight, name): (&f64, &String)| {
            let name = if name.contains(' ') { format!("[{name}]") } else { name.clone() };
            format!(" {} {} × {name}", if *weight < 0.0 { '−' } else { '+' }, significant(weight.abs(), 7))
        };
        let sum = significant(weights[0], 7) + &weights[1..].iter().zip(&self.names).map(term).collect::<String>();
        let target = &self.names[self.names.len() - 1];
        let equation = if self.loss == Loss::Logistic {
            format!("P({target}) = σ({sum})")
        } else {
            format!("{target} ≈ {sum}")
        };
        self.warning().map_or(equation.clone(), |warning| format!("{equation}. {warning}"))
    }

    /// Why its coefficients should not be taken as they stand.
    pub(crate) fn warning(&self) -> Option<String> {
        self.reminder.iter().for_each(|reminder| reminder.mark_as_read());
        let columns = Vec::from_iter(self.dependent_columns.iter().map(|&index| &self.names[index]));
        match self.status {
            Status::Unconverged => Some(tr!(
                "La descente n'a pas convergé : ce n'est pas le meilleur modèle.",
                "The descent has not converged: this is not the best model."
            )),
            _ if !columns.is_empty() => Some(tr!(
                "Les colonnes {columns:?} sont linéairement dépendantes : d'autres coefficients donnent les mêmes prédictions. Retirez-en une, ou ajoutez des lignes.",
                "The columns {columns:?} are linearly dependent: other coefficients give the same predictions. Remove one of them, or add rows."
            )),
            status => status.verify().err().map(|error| error.to_string()),
        }
    }

    /// The model on some data, beside what it gets wrong or how sure it is: `fitted.residuals(&penguins)`.
    pub fn residuals(&self, data: &Dataset) -> Figure {
        Figure::build(|| {
            let (mut panels, scores) = (vec![self.fit_panel(data)?], self.scores(data)?);
            let caption = if self.loss == Loss::Logistic {
                panels.extend((self.weights.len() == 3).then(|| probabilities(&data.logistic(), &scores)));
                tr!("Lignes bien classées : {}.", "Rows in the right class: {}.", percent(self.accuracy(data)?))
            } else {
                let gaps = Mark::Dots(scores.iter().map(|&[ŷ, y]| [ŷ, y - ŷ]).collect(), INK, Marker::Disc, 2.2);
                let panel = Panel::new("ŷ", "y − ŷ").title(tr!("les résidus", "the residuals"));
                panels.push(panel.with(Mark::Guide(1, 0.0).layer()).with(gaps.named("y − ŷ")));
                super::regression::goodness(self.r_squared(data)?, self.mse(data)?)
            };
            Ok(Scene::new(
                "residuals",
                panels,
                self.warning().into_iter().chain([caption]).collect::<Vec<_>>().join(" "),
            ))
        })
    }

    pub(super) fn fit_panel(&self, data: &Dataset) -> Result<Panel> {
        let scores = self.scores(data)?;
        if self.loss == Loss::Squares {
            let ends = data.examples.spreads[data.examples.width()].range.map(|y| [y, y]).to_vec();
            return Ok(Panel::new(tr!("ŷ, la prédiction", "ŷ, the prediction"), data.target())
                .title(format!("√MSE = {}", about(self.mse(data)?.sqrt())))
                .with(Mark::Dots(scores, INK, Marker::Disc, 2.2).named(tr!("données", "data")))
                .with(Mark::Line(ends, style::ACCENT).labelled("y = ŷ")));
        }
        let (data, [left, right]) = (data.logistic(), data.examples.spreads[0].range);
        let panel = match self.weights[..] {
            [_, _] => {
                let curve = spaced([left, right], 300).map(|x| [x, sigmoid(self.score(&[x]))]).collect();
                data.class_cloud().with(Mark::Line(curve, style::CURVE).labelled(tr!("probabilité", "probability")))
            }
            [_, a, b] if [a, b] != [0.0; 2] => {
                let boundary = Mark::Line(
                    self.boundary([data.examples.spreads[0].range, data.examples.spreads[1].range]),
                    Pen::solid(INK, 1.6),
                );
                data.class_cloud().with(boundary.labelled(tr!("frontière", "boundary")).loose())
            }
            _ => probabilities(&data, &scores),
        };
        Ok(panel.title(tr!("{} bien classés", "{} in the right class", percent(self.accuracy(&data)?))))
    }

    /// The line on which the probability is one half, across a window.
    fn boundary(&self, window: [[f64; 2]; 2]) -> Vec<Point> {
        let sway = |axis: usize| (self.weights[1 + axis] * (window[axis][1] - window[axis][0])).abs();
        // It is followed along the axis that it is closer to.
        let (free, tied) = if sway(0) < sway(1) { (0, 1) } else { (1, 0) };
        let point = |share: f64| {
            let mut point = [window[free][0] + share * (window[free][1] - window[free][0]); 2];
            point[tied] = -(self.weights[0] + self.weights[1 + free] * point[free]) / self.weights[1 + tied];
            point
        };
        vec![point(-1.0), point(2.0)]
    }
}

/// Each row's class against its score, with the probability that the score gives.
fn probabilities(data: &Dataset, scores: &[Point]) -> Panel {
    let range = hull(scores.iter().map(|[score, _]| *score).chain([-3.0, 3.0])).unwrap_or([-3.0, 3.0]);
    let curve = Mark::Line(spaced(range, 300).map(|z| [z, sigmoid(z)]).collect(), style::CURVE).labelled("σ(z)");
    let panel = Panel::new(tr!("z, le score", "z, the score"), tr!("probabilité", "probability"));
    data.classes(panel.with(Mark::Guide(0, 0.0).layer()), |index| scores[index]).with(curve)
}
