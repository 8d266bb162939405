//! Pictures of digits.

use super::Plot;
use crate::figure::Figure;
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BRICK, GREY, INK, Ink, PAPER};
use crate::objective::network::{Digits, Network, PIXELS, SIDE};
use crate::plane::Point;
use crate::text::language::tr;
use crate::text::notation::{count, percent};

const COLUMNS: usize = 5;
const SHOWN: usize = 20;
const SHADES: usize = 3;
/// The room of one image and its label, in its own pixels.
const CELL: [f64; 2] = [30.0, 38.0];

/// The images `picks`, each with a few words under it.
fn sheet(name: &str, images: &Digits, picks: Vec<(usize, String)>, ink: Ink, caption: String) -> Figure {
    let rows = picks.len().div_ceil(COLUMNS).max(1) as f64;
    let mut panel = Panel::bare([0.0, COLUMNS as f64 * CELL[0]], [-rows * CELL[1], 0.0]);
    let darkness = |shade: usize| (shade as f64 + 0.9) / SHADES as f64;
    let (mut shades, mut areas) = (vec![Vec::new(); SHADES], Vec::new());
    for (slot, (index, label)) in picks.into_iter().enumerate() {
        let (left, top) = ((slot % COLUMNS) as f64 * CELL[0] + 1.0, -((slot / COLUMNS) as f64) * CELL[1]);
        let placed = |[column, row]: Point| [left + column, top - row];
        let mut pixels = [None; PIXELS];
        for (place, &amount) in images.image(index).iter().enumerate().filter(|(_, amount)| **amount > 0) {
            let shade = *pixels[place].insert(usize::from(amount) * SHADES / 256);
            shades[shade].push(placed([(place % SIDE) as f64 + 0.5, (place / SIDE) as f64 + 0.5]));
        }
        // Each shade is painted over the lighter ones.
        for shade in 0..SHADES {
            let (ink, blots) =
                (style::blend(PAPER, INK, darkness(shade)), blots(&pixels.map(|pixel| pixel >= Some(shade))));
            areas.extend(blots.into_iter().map(|blot| (blot.into_iter().map(placed).collect(), ink)));
        }
        panel.add(Mark::Text([left + 14.0, top - 32.0], style::LABEL, ink).layer().label(label));
    }
    panel.add(Mark::Areas(areas, false).layer());
    for (shade, pixels) in shades.into_iter().enumerate() {
        panel.add(Mark::Unseen(pixels).named(format!("{:.2}", darkness(shade))));
    }
    Figure(Ok(Scene::new(name, vec![panel], caption).sized(380.0, (30.0 + 90.0 * rows).max(215.0))))
}

/// Polygons that cover the inked pixels. Each is a stack of stretches of ink, one per row.
fn blots(inked: &[bool; PIXELS]) -> Vec<Vec<Point>> {
    let mut stacks: Vec<Vec<[usize; 3]>> = Vec::new();
    for (row, pixels) in inked.chunks(SIDE).enumerate() {
        let mut right = 0;
        for stretch in pixels.chunk_by(PartialEq::eq) {
            let left = right;
            right += stretch.len();
            let rests_on = |&[above, from, to]: &[usize; 3]| above + 1 == row && from < right && left < to;
            if stretch[0] {
                match stacks.iter_mut().find(|stack| stack.last().is_some_and(rests_on)) {
                    Some(stack) => stack.push([row, left, right]),
                    None => stacks.push(vec![[row, left, right]]),
                }
            }
        }
    }
    let outline = |stack: Vec<[usize; 3]>| {
        let side = |end: usize| {
            let edges = stack.chunk_by(move |a, b| a[end] == b[end]);
            edges.flat_map(move |edge| [[edge[0][end], edge[0][0]], [edge[0][end], edge[0][0] + edge.len()]])
        };
        side(1).chain(side(2).rev()).map(|corner| corner.map(|place| place as f64)).collect()
    };
    stacks.into_iter().map(outline).collect()
}

impl Plot for Digits {
    fn plot(&self) -> Figure {
        let picks: Vec<_> = (0..self.size().min(SHOWN)).map(|index| (index, self.label(index).to_string())).collect();
        let (labels, size) =
            (picks.iter().map(|(_, label)| label.as_str()).collect::<Vec<_>>().join(" "), count(self.size()));
        let caption = tr!(
            "Les premières images sur {size}, avec leurs étiquettes : {labels}.",
            "The first images out of {size}, with their labels: {labels}."
        );
        sheet("digits", self, picks, GREY, caption)
    }
}

impl Network {
    /// The first images that the network gets wrong, each with its label and what was read:
    /// `network.mistakes(&images)`.
    pub fn mistakes(&self, images: &Digits) -> Figure {
        let decisions = self.decisions(images).into_iter().enumerate();
        let wrong: Vec<_> = decisions.filter(|&(index, read)| read != images.label(index)).collect();
        let (mistakes, size, share) =
            (count(wrong.len()), count(images.size()), percent(wrong.len() as f64 / images.size() as f64));
        let caption = tr!(
            "Images mal lues : {mistakes} sur {size}, soit {share}. Sous chacune, l'étiquette, puis la réponse du réseau.",
            "Images misread: {mistakes} out of {size}, or {share}. Under each, the label, then the network's answer."
        );
        let picks =
            wrong.into_iter().take(SHOWN).map(|(index, read)| (index, format!("{} → {read}", images.label(index))));
        sheet("mistakes", images, picks.collect(), BRICK, caption)
    }
}
