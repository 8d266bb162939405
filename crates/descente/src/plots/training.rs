//! Trainings: their history, the search for η, and the cost between two networks.

use super::story::causes_of_nan;
use super::{Comparable, Plot};
use crate::figure::Figure;
use crate::figure::axis::Ticks;
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BRICK, GREY, Marker, Pen};
use crate::objective::Obstacle;
use crate::objective::network::{Digits, Network, Score};
use crate::plane::Point;
use crate::run::{Progress, Runs, Training};
use crate::text::language::tr;
use crate::text::notation::{about, count, number, percent};
use crate::{input, limits};

impl Training {
    /// How it ended, in a sentence: `training.verdict()`.
    pub fn verdict(&self) -> String {
        let (steps, rate) = (count(self.steps), self.rule.label("η"));
        match (self.history.first(), self.history.last()) {
            (Some((_, first)), Some((_, last))) if !self.diverged() => {
                let (costs, errors) = ([first.cost, last.cost].map(about), [first.error, last.error].map(percent));
                tr!(
                    "En {steps} pas avec {rate}, le coût des lots passe de {} à {}, et leur taux d'erreur de {} à {}.",
                    "In {steps} steps with {rate}, the cost of the batches goes from {} to {}, and their error rate from {} to {}.",
                    costs[0],
                    costs[1],
                    errors[0],
                    errors[1]
                )
            }
            _ if self.obstacle == Some(Obstacle::NoStep) => tr!(
                "Avec {rate}, la règle donne NaN après le pas {steps} : {}.",
                "With {rate}, the rule gives NaN after step {steps}: {}.",
                causes_of_nan(true)
            ),
            _ => tr!(
                "Avec {rate}, les poids explosent : l'entraînement diverge, et le réseau gardé est celui du pas {steps}.",
                "With {rate}, the weights blow up: the training diverges, and the network kept is that of step {steps}."
            ),
        }
    }
}

impl Plot for Training {
    fn plot(&self) -> Figure {
        Figure(Ok(Scene::new("training", history_panels(&self.history, 0.0), self.verdict())))
    }
}

impl Comparable for Training {
    fn compare(trainings: &[&Self]) -> Figure {
        Figure::build(|| {
            input::length(&tr!("entraînements", "trainings"), trainings.len() as f64, limits::PANELS)?;
            let mut panels = history_axes(0.0);
            for (rank, training) in trainings.iter().enumerate() {
                let is_twin = |other: &&&Self| {
                    let mut pairs = other.history.iter().zip(&training.history);
                    pairs.all(|((_, a), (_, b))| (a.cost - b.cost).abs() < 0.03 * a.cost)
                };
                // A halo is wider than the lines that will be drawn on it.
                let twins = trainings[rank + 1..].iter().filter(is_twin).count().min(3);
                let family = training.rule.family().filter(|_| trainings.iter().any(|one| one.rule.family().is_none()));
                let label = family.into_iter().chain([training.rule.label("η")]).collect::<Vec<_>>().join(", ");
                let pen = Pen { width: 1.4, ..style::series(rank).0 };
                for (panel, points) in panels.iter_mut().zip(history_lines(&training.history)) {
                    if twins > 0 {
                        panel.add(Mark::Line(points.clone(), pen.halo(3.0 * twins as f64)).layer());
                    }
                    panel.add(Mark::Line(points, pen).labelled(&label));
                }
            }
            let caption = trainings.iter().map(|training| training.verdict()).collect::<Vec<_>>().join(" ");
            Ok(Scene::new("trainings", panels.into(), caption).sized(860.0, 420.0))
        })
    }
}

impl Progress<'_> {
    pub(crate) fn plot(&self) -> Figure {
        let panels = history_panels(&self.history(), self.epochs as f64);
        Figure(Ok(Scene::new("training", panels, tr!("Entraînement en cours…", "Training…"))))
    }
}

fn history_panels(history: &[(f64, Score)], epochs: f64) -> Vec<Panel> {
    let with_line = |(panel, points): (Panel, Vec<Point>)| {
        let line = Mark::Line(points, Pen::solid(style::INK, 1.5)).named(&panel.title);
        panel.with(line)
    };
    history_axes(epochs).into_iter().zip(history_lines(history)).map(with_line).collect()
}

/// The cost, and the error rate in percent, against the epochs.
fn history_lines(history: &[(f64, Score)]) -> [Vec<Point>; 2] {
    history.iter().map(|&(epoch, score)| ([epoch, score.cost], [epoch, 100.0 * score.error])).unzip().into()
}

/// Axes for those lines, which reach at least `epochs`.
fn history_axes(epochs: f64) -> [Panel; 2] {
    [
        (tr!("le coût, que l'on minimise", "the cost, which is minimised"), tr!("C (échelle log.)", "C (log scale)")),
        (
            tr!("le taux d'erreur, qui suit", "the error rate, which follows"),
            tr!("E en % (échelle log.)", "E in % (log scale)"),
        ),
    ]
    .map(|(title, axis)| {
        let panel = Panel::new(tr!("époques", "epochs"), axis).title(title);
        panel.including(0, 0.0).including(0, epochs).ticks(1, Ticks::Log)
    })
}

impl Plot for Runs<Training> {
    fn plot(&self) -> Figure {
        let mut ends: Vec<(f64, f64)> = self.rates().into_iter().zip(self.final_costs()).collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut points, mut diverged): (Vec<Point>, Vec<String>) = Default::default();
        let mut panel = Panel::new(
            tr!("η (échelle log.)", "η (log scale)"),
            tr!("coût final (échelle log.)", "final cost (log scale)"),
        );
        for (rate, cost) in ends {
            panel = panel.including(0, rate);
            if cost.is_finite() {
                points.push([rate, cost]);
            } else {
                diverged.push(format!("η = {}", number(rate)));
                panel.add(Mark::Guide(0, rate).layer().label(tr!("diverge", "diverges")));
            }
        }
        let mut caption = String::new();
        panel.add(Mark::Line(points.clone(), Pen::solid(style::INK, 1.3)).named("C"));
        panel.add(Mark::Dots(points.clone(), style::INK, Marker::Disc, 3.2).layer());
        if let Some(&[rate, cost]) = points.iter().min_by(|a, b| a[1].total_cmp(&b[1])) {
            panel.add(Mark::dot([rate, cost], BRICK).layer().label(format!("η = {}", number(rate))));
            caption = tr!(
                "Le meilleur pas essayé est η = {}, avec un coût de {}. ",
                "The best rate tried is η = {}, with a cost of {}. ",
                number(rate),
                about(cost)
            );
        }
        if !diverged.is_empty() {
            caption += &tr!("Les poids explosent pour {}.", "The weights blow up for {}.", diverged.join(", "));
        }
        Figure(Ok(Scene::new(
            "rate-search",
            vec![panel.ticks(0, Ticks::Log).ticks(1, Ticks::Log)],
            caption.trim().to_owned(),
        )))
    }
}

impl Network {
    /// The cost on `images` along the straight line from this network to `other`, with its chord:
    /// `network.segment(&Network::new(2), &images)`.
    pub fn segment(&self, other: &Self, images: &Digits) -> Figure {
        Figure::build(|| {
            let points = self.costs_towards(other, images)?;
            let ends = vec![points[0], points[points.len() - 1]];
            let top = points.iter().fold(ends[0], |top, &point| if point[1] > top[1] { point } else { top });
            let [first, last, highest] = [ends[0], ends[1], top].map(|point| about(point[1]));
            let caption = tr!(
                "Le coût vaut {first} à un bout et {last} à l'autre ; son maximum sur le segment est {highest}.",
                "The cost is {first} at one end and {last} at the other; its maximum on the segment is {highest}."
            );
            let panel = Panel::new(tr!("t : part du chemin parcourue", "t: share of the way"), "C")
                .including(1, 0.0)
                .with(Mark::Line(points, style::CURVE).named("C"))
                .with(Mark::Line(ends.clone(), style::ACCENT).labelled(tr!("corde", "chord")))
                .with(Mark::Dots(ends, GREY, Marker::Disc, 5.0).layer());
            Ok(Scene::new("segment", vec![panel], caption))
        })
    }
}
