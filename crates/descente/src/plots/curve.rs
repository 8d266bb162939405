//! A curve with its tangents, its chords, and the effect of one step.

use super::{Plot, field};
use crate::figure::Figure;
use crate::figure::axis::Ticks;
use crate::figure::extent::{hull, padded};
use crate::figure::panel::{Field, Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BLUE, BRICK, Marker, Pen};
use crate::input::{self, Number, Numbers};
use crate::look::Look;
use crate::objective::{Cost, Curve, Operand};
use crate::run::{Method, Trajectory};
use crate::sampling::{bisect, spaced, uneven};
use crate::text::error::bail;
use crate::text::language::tr;
use crate::text::notation::{about, number};
use crate::{Result, limits};

/// The curve over `range`, on axes of its own.
pub(super) fn graph(cost: &Cost, look: &Look, range: [f64; 2]) -> Panel {
    let (variable, name) = (&*look.variables[0], &*look.cost);
    Panel::new(variable, format!("{name}({variable})"))
        .range(0, range)
        .with(Mark::Graph(field(cost), style::CURVE).named(name))
}

impl Curve {
    fn at_chosen(&self, θ: f64) -> Result<f64> {
        self.cost.at_chosen(&[θ], &self.look.variables)
    }

    /// The student's range, or else one around `points`.
    fn range_around(&self, points: &[f64]) -> Result<[f64; 2]> {
        self.cost.verify()?;
        let around =
            hull(points.iter().flat_map(|θ| [θ - 1.0, θ + 1.0])).map_or([-3.0, 3.0], |range| padded(range, 0.15));
        let range = self
            .look
            .chosen(0)?
            .map_or(around, |range| hull(range.into_iter().chain(points.iter().copied())).unwrap_or(range));
        if !spaced(range, 400).any(|θ| self.at(θ).is_finite()) {
            let [from, to] = range.map(number);
            bail!(
                "Le coût n'a aucune valeur finie entre {from} et {to} : choisissez un autre intervalle avec .over(début, fin).",
                "The cost has no finite value between {from} and {to}: choose another range with .over(from, to)."
            );
        }
        Ok(range)
    }

    /// The curve with its tangent at each of `points`, and an arrow that shows which way is down:
    /// `bowl.tangents([0, 3])`.
    pub fn tangents(&self, points: impl Numbers) -> Figure {
        Figure(self.with_tangents(points.list("points", limits::SERIES)))
    }

    fn with_tangents(&self, points: Result<Vec<f64>>) -> Result<Scene> {
        let points = points?;
        points.iter().try_for_each(|&θ| self.at_chosen(θ).map(drop))?;
        let mut panel = graph(&self.cost, &self.look, self.range_around(&points)?);
        let [floor, ceiling] = crate::figure::extent::window(&panel)[1];
        panel = panel.including(1, floor - 0.04 * (ceiling - floor));
        let mut sentences = Vec::new();
        for &θ in &points {
            // A slope that is zero but for rounding should not pick a side.
            let slope = if self.cost.survey(&[θ]).is_some_and(|ground| ground.is_level(&[1.0])) {
                0.0
            } else {
                self.slope(θ)
            };
            let way = match slope {
                0.0 => tr!("on ne bouge pas", "stay put"),
                ..0.0 => tr!("on va à droite", "go right"),
                0.0.. => tr!("on va à gauche", "go left"),
                _ => tr!("un coin", "a corner"),
            };
            let label = if slope.is_nan() {
                tr!("pas de pente : {way}", "no slope: {way}")
            } else {
                tr!("pente {} : {way}", "slope {}: {way}", about(slope))
            };
            sentences.push(tr!("En {} = {}, {label}.", "At {} = {}, {label}.", self.look.variables[0], number(θ)));
            panel.add(Mark::Tangent([θ, self.at(θ)], slope).labelled(label));
        }
        Ok(Scene::new("tangents", vec![panel], sentences.join(" ")))
    }

    /// The curve with its chord from `a` to `b`, and whether that chord stays above it: `bowl.chord(0, 3)`.
    pub fn chord(&self, a: impl Number, b: impl Number) -> Figure {
        Figure(self.with_chord([a.to_f64(), b.to_f64()]))
    }

    fn with_chord(&self, [a, b]: [f64; 2]) -> Result<Scene> {
        let ends = input::interval(if a > b { [b, a] } else { [a, b] })?;
        let heights = [self.at_chosen(ends[0])?, self.at_chosen(ends[1])?];
        let chord = uneven(ends, 801).zip(uneven(heights, 801));
        let rounding = |θ: f64| self.cost.still(&[θ]).value_error;
        let slack = 4.0 * (rounding(ends[0]) + rounding(ends[1]))
            + 1e-15 * (heights[1] - heights[0]).abs() * (1.0 + ends[0].abs().max(ends[1].abs()) / (ends[1] - ends[0]));
        let excesses = chord
            .map(|(θ, height)| (self.at(θ) - height, θ, height))
            .filter(|&(excess, θ, height)| excess > slack + 4.0 * rounding(θ) + 1e-15 * height.abs());
        let worst = excesses.max_by(|a, b| a.0.total_cmp(&b.0));

        let points = vec![[ends[0], heights[0]], [ends[1], heights[1]]];
        let mut panel = graph(&self.cost, &self.look, self.range_around(&ends)?)
            .with(Mark::Line(points.clone(), style::ACCENT).labelled(tr!("corde", "chord")))
            .with(Mark::Dots(points, BRICK, Marker::Disc, 4.5).layer());
        let [from, to] = ends.map(number);
        let (note, caption) = match worst {
            None => (
                tr!("la corde reste au-dessus", "the chord stays above"),
                tr!(
                    "De {from} à {to}, la courbe ne passe jamais au-dessus de la corde.",
                    "From {from} to {to}, the curve never rises above the chord."
                ),
            ),
            Some((_, near, _)) => {
                // The gap is widest where the curve is as steep as its chord.
                let (tilt, spacing) = ((heights[1] - heights[0]) / (ends[1] - ends[0]), (ends[1] - ends[0]) / 400.0);
                let gap = |θ: f64| self.at(θ) - heights[0] - tilt * (θ - ends[0]);
                let widest =
                    bisect((near - spacing).max(ends[0]), (near + spacing).min(ends[1]), |θ| self.slope(θ) > tilt);
                let θ = if gap(widest) > gap(near) { widest } else { near };
                let (excess, height) = (gap(θ), self.at(θ) - gap(θ));
                panel.add(Mark::Line(vec![[θ, height], [θ, height + excess]], Pen::dashed(BRICK, 1.2)).layer());
                let (θ, excess) = (about(θ), about(excess));
                (
                    tr!("la courbe passe au-dessus de la corde", "the curve rises above the chord"),
                    tr!(
                        "En {θ}, la courbe dépasse de {excess} sa corde de {from} à {to} : elle n'est pas convexe.",
                        "At {θ}, the curve is {excess} above its chord from {from} to {to}: it is not convex."
                    ),
                )
            }
        };
        Ok(Scene::new("chord", vec![panel.note(note)], caption))
    }

    /// What one step from θ does to the cost, for each η, beside the first-order term −η C′(θ)²: `bowl.cost_change(5)`.
    pub fn cost_change(&self, θ: impl Number) -> Figure {
        Figure(self.change_by_rate(θ.to_f64()))
    }

    fn change_by_rate(&self, θ: f64) -> Result<Scene> {
        let (cost, slope, threshold) = (self.at_chosen(θ)?, self.slope(θ), self.threshold(θ));
        if threshold.is_nan() {
            bail!(
                "En {}, la pente est nulle, imperceptible ou absente : la proposition 2 ne s'applique pas, choisissez un autre point.",
                "At {}, the slope is zero, imperceptible or missing: proposition 2 does not apply, choose another point.",
                number(θ)
            );
        }
        let (curve, start) = (self.clone(), number(θ));
        let change = Field {
            budget: self.cost.budget(),
            ..field(&Cost::new(1, move |η| (curve.at(θ - η(0).value() * slope) - cost).dual()))
        };
        let last = if threshold.is_finite() { 1.15 * threshold } else { 1.0 };
        let deepest = spaced([0.0, last], 200).map(|η| change.at([η, 0.0])).fold(0.0, f64::min);
        let tangent = vec![[0.0, 0.0], [last, -last * slope * slope]];
        let mut panel = Panel::new("η", tr!("variation du coût en un pas", "change in cost in one step"))
            .range(0, [0.0, last])
            .including(1, 1.25 * deepest)
            .with(Mark::Guide(1, 0.0).layer())
            .with(Mark::Graph(change, style::CURVE).labelled(tr!("variation exacte", "exact change")))
            .with(Mark::Line(tangent, Pen::dashed(BLUE, 1.6)).labelled("−η C′(θ)²").loose());
        let caption = if threshold.is_finite() {
            let shown = about(threshold);
            panel.add(Mark::dot([threshold, 0.0], BRICK).labelled(tr!("seuil {shown}", "threshold {shown}")));
            tr!(
                "Depuis θ = {start}, un pas fait baisser le coût tant que η reste sous {shown}.",
                "From θ = {start}, one step lowers the cost as long as η stays under {shown}."
            )
        } else {
            tr!(
                "Depuis θ = {start}, tous les η essayés font baisser le coût.",
                "From θ = {start}, every η that was tried lowers the cost."
            )
        };
        Ok(Scene::new("cost-change", vec![panel], caption))
    }
}

impl Plot for Curve {
    fn plot(&self) -> Figure {
        Figure::build(|| {
            let range = self.range_around(&[])?;
            let [low, high] = hull(uneven(range, 801).map(|θ| self.at(θ))).unwrap_or([f64::NAN; 2]).map(about);
            let [from, to] = range.map(number);
            let caption = tr!(
                "De {from} à {to}, les valeurs relevées vont de {low} à {high}.",
                "From {from} to {to}, the sampled values go from {low} to {high}."
            );
            Ok(Scene::new("curve", vec![graph(&self.cost, &self.look, range)], self.look.introduced(caption)))
        })
    }
}

impl Trajectory<Curve> {
    /// The threshold of proposition 2 at each of the first 40 steps: `walk.thresholds()`.
    pub fn thresholds(&self) -> Figure {
        let steps = self.trace.positions().take(limits::SERIES.min(self.cost.budget() / 4_000).max(1));
        let points: Vec<_> = steps.enumerate().map(|(t, θ)| [self.time(t), self.landscape.threshold(θ[0])]).collect();
        let caption = match hull(points.iter().map(|point| point[1])).map(|range| range.map(about)) {
            Some([low, high]) if low == high => {
                tr!("Le seuil vaut {low} à chaque pas tracé.", "The threshold is {low} at every step drawn.")
            }
            Some([low, high]) => tr!(
                "D'un pas à l'autre, le seuil varie entre {low} et {high}.",
                "From step to step, the threshold varies between {low} and {high}."
            ),
            None => tr!("Aucun de ces pas n'a de seuil fini.", "None of these steps has a finite threshold."),
        };
        let mut panel =
            Panel::new(tr!("pas t", "step t"), tr!("seuil", "threshold")).ticks(0, Ticks::Whole).including(1, 0.0);
        if let Method::Descent(rule) = &self.method {
            panel.add(Mark::Guide(1, rule.η).layer().label(self.walk().label()));
        }
        panel.add(Mark::Line(points.clone(), Pen::solid(BRICK, 1.0)).layer());
        panel.add(Mark::Dots(points, BRICK, Marker::Disc, 3.5).named(tr!("seuil", "threshold")));
        Figure(Ok(Scene::new("thresholds", vec![panel], caption)))
    }
}
