//! Starting points, marked by the valley that their descent reaches.

use super::curve::graph;
use super::surface::{bare_window, map};
use crate::figure::panel::Mark;
use crate::figure::scene::Scene;
use crate::figure::style::{self, GREY, Marker, Pen};
use crate::figure::{Figure, Plot};
use crate::run::{Basins, Bottom, Valley};
use crate::text::language::tr;
use crate::text::notation::{count, counted, point, significant};

/// How many valleys the caption names.
const NAMED: usize = 8;

impl Plot for Basins {
    fn plot(&self) -> Figure {
        Figure::build(|| {
            let Self { cost, look, valleys, leavers, strays } = self;
            let on_curve = cost.variables() == 1;
            let mut panel = if on_curve {
                graph(cost, look, look.range(0)?)
            } else {
                map(super::field(cost), look, bare_window(cost, look)?.0)
            };
            let shown =
                |points: &[Vec<f64>]| points.iter().map(|θ| [θ[0], if on_curve { cost.at(θ) } else { θ[1] }]).collect();
            let starts = |starts: &[Vec<f64>]| counted(starts.len(), tr!("départ", "start"), tr!("départs", "starts"));

            let mut sentences = Vec::new();
            for (series, (valley, place)) in valleys.iter().zip(places(valleys)).enumerate() {
                let ((pen, marker), starts) = (style::series(series), starts(&valley.starts));
                panel.add(Mark::Dots(shown(&valley.starts), pen.ink, marker, 3.0).named(&place));
                let (mark, sentence) = match &valley.bottom {
                    Bottom::Hollow(spot) => (
                        Mark::Dots(shown(std::slice::from_ref(&spot.place)), pen.ink, marker, 7.0),
                        tr!("Vers le creux en {place} : {starts}.", "To the hollow at {place}: {starts}."),
                    ),
                    Bottom::Floor(_, floor) => (
                        Mark::Line(floor.line.clone(), Pen::solid(pen.ink, 3.0)),
                        if floor.is_ring {
                            tr!(
                                "Vers l'anneau de minima qui passe par {place} : {starts}.",
                                "To the ring of minima through {place}: {starts}."
                            )
                        } else {
                            tr!(
                                "Vers le fond plat de minima qui passe par {place} : {starts}.",
                                "To the level floor of minima through {place}: {starts}."
                            )
                        },
                    ),
                };
                panel.add(mark.layer().label(if on_curve { &place } else { "" }).loose());
                sentences.extend((series < NAMED).then_some(sentence));
            }
            if valleys.len() > NAMED {
                sentences.push(tr!(
                    "En tout, {} creux sont atteints dans le cadre.",
                    "In all, {} hollows are reached inside the frame.",
                    count(valleys.len())
                ));
            }
            if !leavers.is_empty() {
                panel.add(
                    Mark::Dots(shown(leavers), style::PALE, Marker::Disc, 3.0)
                        .named(tr!("hors du cadre", "outside the frame")),
                );
                sentences.push(tr!(
                    "Descendent hors du cadre (points pâles) : {}.",
                    "Go down outside the frame (pale dots): {}.",
                    starts(leavers)
                ));
            }
            if !strays.is_empty() || sentences.is_empty() {
                panel.add(Mark::Dots(shown(strays), GREY, Marker::Cross, 2.8).named(tr!("aucun creux", "no hollow")));
                sentences.push(tr!(
                    "Sans creux reconnu dans le nombre de pas donné (croix) : {}.",
                    "With no hollow found in the steps given (crosses): {}.",
                    starts(strays)
                ));
            }
            Ok(Scene::new("basins", vec![panel], sentences.join(" ")))
        })
    }
}

/// Where each valley is, with enough digits to tell them apart.
fn places(valleys: &[Valley]) -> Vec<String> {
    let written = |digits: usize| -> Vec<String> {
        let place = |valley: &Valley| match &valley.bottom.spot().place[..] {
            [θ] => significant(*θ, digits),
            θ => point(θ, digits),
        };
        valleys.iter().map(place).collect()
    };
    let are_distinct =
        |places: &Vec<String>| places.iter().enumerate().all(|(index, place)| !places[..index].contains(place));
    (3..16).map(written).find(are_distinct).unwrap_or_else(|| written(16))
}
