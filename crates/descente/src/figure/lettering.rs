//! The words inside a panel: the values of level lines, words in fixed places, and the marks' labels.

use super::draw::View;
use super::geometry::Rect;
use super::labels::{Pin, Placer};
use super::panel::{Layer, Mark, Panel};
use super::shape::Shape;
use crate::plane::{Point, along, difference, norm};
use std::rc::Rc;

/// A layer on the page.
#[derive(Clone)]
pub(super) struct Rendering {
    pub shapes: Rc<Vec<Shape>>,
    /// Words still to be placed. They then join the shapes, and stay put in the frames that follow.
    pins: Rc<[Pin]>,
}

impl Rendering {
    pub fn new(view: &View, layer: &Layer) -> Self {
        let (shapes, pins) = view.draw(layer);
        Self { shapes: shapes.into(), pins: pins.into() }
    }
}

/// Places the pins of each layer's rendering, and returns the labels.
pub(super) fn letter(panel: &Panel, renderings: &mut [Rendering], frame: &Rect) -> Vec<Shape> {
    let is_labelled = |layer: &Layer| !layer.label.is_empty() && !matches!(layer.mark, Mark::Text(..));
    if !panel.layers.iter().any(|layer| is_labelled(layer))
        && renderings.iter().all(|rendering| rendering.pins.is_empty())
    {
        return Vec::new();
    }
    let area =
        Rect { left: frame.left + 2.0, top: frame.top - 4.0, right: frame.right + 8.0, bottom: frame.bottom - 1.0 };
    let obstacles = panel.layers.iter().zip(&*renderings).flat_map(|(layer, rendering)| {
        rendering.shapes.iter().filter(|shape| !layer.backdrop || matches!(shape, Shape::Text { .. }))
    });
    let mut placer = Placer::new(area, obstacles);

    let on_lines = panel.layers.iter().any(|layer| layer.backdrop);
    let labelled = panel.layers.iter().zip(&*renderings).filter(|(layer, _)| is_labelled(layer));
    let labels = labelled
        .flat_map(|(layer, rendering)| {
            placer.place(&layer.label, layer.mark.ink(), &anchors(&layer.mark, &rendering.shapes), on_lines)
        })
        .collect();
    for rendering in renderings.iter_mut().filter(|rendering| !rendering.pins.is_empty()) {
        let (inked, pins) = (Placer::new(area, rendering.shapes.iter()), std::mem::take(&mut rendering.pins));
        let words: Vec<Shape> = pins.iter().flat_map(|pin| placer.pin(pin, &rendering.shapes, &inked)).collect();
        Rc::make_mut(&mut rendering.shapes).extend(words);
    }
    labels
}

/// Points of a mark that its label may stand beside, the best first.
fn anchors(mark: &Mark, shapes: &[Shape]) -> Vec<Point> {
    let is_line = matches!(mark, Mark::Line(..) | Mark::Arrows(..) | Mark::Graph(..) | Mark::Guide(..));
    let mut points: Vec<Point> = Vec::new();
    for shape in shapes {
        match shape {
            Shape::Line(line, _) if is_line => {
                let mut travelled = 0.0_f64;
                for pair in line.windows(2) {
                    let (stride, length) = (difference(pair[1], pair[0]), norm(difference(pair[1], pair[0])));
                    let marks = (travelled / 12.0).ceil() as usize..((travelled + length) / 12.0).ceil() as usize;
                    points.extend(marks.map(|mark| along(pair[0], stride, (mark as f64 * 12.0 - travelled) / length)));
                    travelled += length;
                }
            }
            _ if is_line => {}
            Shape::Disc(centre, ..) => points.push(*centre),
            Shape::Area(corners, ..) | Shape::Line(corners, _) if matches!(mark, Mark::Dots(..)) => {
                points
                    .push(corners.iter().fold([0.0; 2], |sum, &corner| along(sum, corner, 1.0 / corners.len() as f64)));
            }
            _ => {}
        }
    }
    // Lines tend to start together and to merge at the end: their middle tells them apart best.
    let mut picks: Vec<usize> = (0..points.len()).step_by(points.len().div_ceil(16).max(1)).collect();
    picks.sort_by_key(|index| index.abs_diff(points.len() * 3 / 5));
    picks.into_iter().map(|index| points[index]).collect()
}
