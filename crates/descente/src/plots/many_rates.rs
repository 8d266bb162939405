//! Too many rates to tell apart: their costs as one family of curves, beside the last cost against the rate.

use super::{Walk, surface};
use crate::figure::Figure;
use crate::figure::axis::{Axis, Ticks};
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BLUE, BRICK, GREY, Ink, Marker, Pen};
use crate::plane::Point;
use crate::run::{Outlook, Stop};
use crate::text::language::tr;
use crate::text::notation::{about, number};

/// How many of the curves get a label.
const LABELLED: usize = 5;

/// A rate, and the run that it gave.
type Tried<'a> = (f64, Walk<'a>);

pub(super) fn many(mut runs: Vec<Tried>) -> Figure {
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let curves = curves(&runs);
    let ends = ends(&runs, curves.axes[1].clone());
    Figure(Ok(Scene::new("rates", vec![curves, ends], caption(&runs)).sized(820.0, 380.0)))
}

/// What becomes of a run, in words that fit several, with their mark.
fn fate(walk: &Walk) -> (String, Ink, Marker) {
    match (walk.stop(), &walk.diagnosis().outlook) {
        (Stop::Converged(_), _) => (tr!("a convergé", "has converged"), BLUE, Marker::Disc),
        (_, Some(Outlook::Converges | Outlook::ConvergesSlowly(_))) => {
            (tr!("n'a pas encore convergé", "has not converged yet"), BLUE, Marker::Square)
        }
        (Stop::NoiseFloor, _) => {
            (tr!("atteint son plancher de bruit", "reaches its noise floor"), BLUE, Marker::Diamond)
        }
        (Stop::FixedPoint, _) => (tr!("ne bouge plus", "no longer moves"), GREY, Marker::Square),
        (Stop::Bouncing, _) => (tr!("rebondit", "bounces"), BRICK, Marker::Diamond),
        (Stop::Diverged, _) => (tr!("diverge", "diverges"), BRICK, Marker::Triangle),
        (_, Some(Outlook::Diverges)) => (tr!("divergerait", "would diverge"), BRICK, Marker::Triangle),
        (Stop::OutOfSteps, _) => (tr!("n'a pas convergé", "has not converged"), GREY, Marker::Cross),
        _ => (tr!("ne peut pas continuer", "cannot go on"), GREY, Marker::Cross),
    }
}

/// The stretches of neighbouring rates that have the same fate.
fn stretches<'a>(runs: &'a [Tried]) -> impl Iterator<Item = &'a [Tried<'a>]> {
    runs.chunk_by(|a, b| fate(&a.1) == fate(&b.1))
}

fn end((η, walk): &Tried) -> Point {
    [*η, walk.subject.measure().1 * walk.final_cost()]
}

fn curves(runs: &[Tried]) -> Panel {
    let (walks, last) = (runs.iter().map(|(_, walk)| *walk).collect::<Vec<_>>(), runs.len() - 1);
    let mut panel = surface::cost_axes(&walks).title(tr!("au fil des pas", "step by step"));
    let ink = |index: usize| style::blend(BLUE, BRICK, index as f64 / last as f64);
    let line = |index: usize, pen: Pen| Mark::Line(walks[index].progress(), pen).named(walks[index].label());
    let labelled: Vec<usize> = (0..LABELLED).map(|rank| rank * last / (LABELLED - 1)).collect();
    for index in (0..=last).filter(|index| !labelled.contains(index)) {
        panel.add(line(index, Pen::solid(style::blend(ink(index), style::PAPER, 0.65), 0.6)).backdrop());
    }
    for (rank, &index) in labelled.iter().enumerate() {
        let label = format!("{} = {}", walks[index].look().rate, about(runs[index].0));
        panel.add(line(index, Pen { ink: ink(index), ..style::series(rank).0 }).label(label));
    }
    panel
}

fn ends(runs: &[Tried], heights: Axis) -> Panel {
    let ((smallest, first), rate) = (runs[0], runs[0].1.look().rate);
    let rates = if smallest > 0.0 && runs[runs.len() - 1].0 > 100.0 * smallest {
        Axis { ticks: Ticks::Log, ..Axis::new(tr!("{rate} (échelle log.)", "{rate} (log scale)")) }
    } else {
        Axis::new(rate.to_owned())
    };
    let mut panel = Panel { axes: [rates, heights], ..Panel::default() }.title(tr!("à la fin", "at the end"));
    panel
        .add(Mark::Line(runs.iter().map(end).collect(), Pen::solid(style::PALE, 1.0)).named(first.subject.measure().0));
    let mut said = std::collections::HashSet::new();
    for stretch in stretches(runs) {
        let (words, ink, marker) = fate(&stretch[0].1);
        let label = if said.insert(words.clone()) { words } else { String::new() };
        let dots = Mark::Dots(stretch.iter().map(end).collect(), ink, marker, 3.0).layer();
        panel = if stretch[0].1.blows_up() {
            // Their dots are soon out of the frame.
            panel.with(dots).with(Mark::Guide(0, stretch[0].0).layer().label(label))
        } else {
            panel.with(dots.label(label))
        };
    }
    panel
}

fn caption(runs: &[Tried]) -> String {
    let rate = runs[0].1.look().rate;
    let sentence = |stretch: &[Tried]| {
        let ([first, last], (words, ..)) =
            ([stretch[0].0, stretch[stretch.len() - 1].0].map(number), fate(&stretch[0].1));
        if first == last {
            tr!("Pour {rate} = {first}, la descente {words}.", "For {rate} = {first}, the descent {words}.")
        } else {
            tr!(
                "Pour les {rate} essayés de {first} à {last}, la descente {words}.",
                "For each {rate} tried from {first} to {last}, the descent {words}."
            )
        }
    };
    let lowest = runs.iter().filter(|(_, walk)| !walk.blows_up()).map(end).min_by(|a, b| a[1].total_cmp(&b[1]));
    let best = lowest.map(|[best, least]| {
        let (best, least) = (number(best), about(least));
        tr!(
            "La plus basse valeur finale sans divergence, {least}, vient de {rate} = {best}.",
            "The lowest final value without diverging, {least}, comes from {rate} = {best}."
        )
    });
    stretches(runs).map(sentence).chain(best).collect::<Vec<_>>().join(" ")
}
