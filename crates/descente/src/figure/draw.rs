//! From a mark in the units of the data to shapes on the page.

use super::axis::Axis;
use super::contour;
use super::extent::Window;
use super::geometry::Rect;
use super::graph::sample;
use super::labels::Pin;
use super::panel::{Field, Layer, Mark};
use super::shape::Shape;
use super::style::{self, Ink, Marker, Pen};
use super::thinning::{envelope, thin_dots, thin_line};
use crate::plane::{Point, along, difference, norm};
use std::sync::Arc;

/// How far, in pixels, a simplified line may stray from the true one.
const TOLERANCE: f64 = 0.03;
/// Beyond this many, discs that touch are merged and arrows lose their heads.
const FEW: usize = 150;
/// Beyond this many, all markers become small discs.
const CROWD: usize = 2_000;

/// Where a panel's window lies on the page.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub axes: &'a [Axis; 2],
    pub window: Window,
    pub frame: Rect,
}

/// Equal for two layers that are bound to look the same, as long as both exist.
pub(crate) fn identity(layer: &Arc<Layer>) -> (usize, Ink) {
    let address = match &layer.mark {
        Mark::Graph(field, _) | Mark::Contours(field) => field.identity,
        _ => Arc::as_ptr(layer).addr(),
    };
    (address, layer.mark.ink())
}

impl View<'_> {
    pub fn along_page(&self, axis: usize, place: f64) -> f64 {
        let [from, to] = self.window[axis];
        let share = (place - from) / (to - from);
        if axis == 0 {
            self.frame.left + share * self.frame.width()
        } else {
            self.frame.bottom - share * self.frame.height()
        }
    }

    pub fn on_page(&self, point: Point) -> Point {
        [0, 1].map(|axis| self.along_page(axis, self.axes[axis].place(point[axis])))
    }

    /// The shapes of a layer, and the words that belong on them.
    pub fn draw(&self, layer: &Layer) -> (Vec<Shape>, Vec<Pin>) {
        let mut pins = Vec::new();
        let shapes = match &layer.mark {
            Mark::Line(points, pen) => self.line(points, *pen, TOLERANCE),
            Mark::Arrows(points, pen) => {
                [self.line(points, *pen, TOLERANCE), self.arrowheads(points, pen.ink)].concat()
            }
            Mark::Dots(points, ink, marker, radius) => self.dots(points, *ink, *marker, *radius),
            Mark::Graph(field, pen) => self.line(&sample(field, self), *pen, TOLERANCE),
            Mark::Contours(field) => self.contours(field, &mut pins),
            Mark::Unseen(_) => Vec::new(),
            Mark::Guide(axis, value) => {
                let end = |side: usize| {
                    std::array::from_fn(|i| if i == *axis { *value } else { self.axes[i].value(self.window[i][side]) })
                };
                self.line(&[end(0), end(1)], style::GUIDE, TOLERANCE)
            }
            Mark::Tangent(point, slope) => self.tangent(*point, *slope),
            Mark::Areas(areas, outline) => {
                areas.iter().flat_map(|(corners, ink)| self.area(corners, *ink, *outline)).collect()
            }
            Mark::Text(point, size, ink) => {
                pins.push(Pin {
                    text: layer.label.clone(),
                    size: *size,
                    ink: *ink,
                    spots: self.inside(&[*point]),
                    names: None,
                });
                Vec::new()
            }
        };
        (shapes, pins)
    }

    fn inside(&self, points: &[Point]) -> Vec<Point> {
        let frame = self.frame.grown(0.01);
        points.iter().map(|&point| self.on_page(point)).filter(|&point| frame.contains(point)).collect()
    }

    fn line(&self, points: &[Point], pen: Pen, tolerance: f64) -> Vec<Shape> {
        let frame = self.frame.grown(0.01);
        let is_gap = |point: &Point| !(self.axes[0].shows(point[0]) && self.axes[1].shows(point[1]));
        let runs = points.split(is_gap).flat_map(|run| {
            let kept = envelope(run, |x| self.along_page(0, self.axes[0].place(x)));
            frame.clip_line(kept.iter().map(|&point| self.on_page(point)))
        });
        thin_line(runs.collect(), tolerance).into_iter().map(|run| Shape::Line(run, pen)).collect()
    }

    /// An area that crosses the frame is left out whole.
    fn area(&self, corners: &[Point], ink: Ink, outlined: bool) -> Vec<Shape> {
        let inside = self.inside(corners);
        if inside.len() < corners.len() {
            return Vec::new();
        }
        let pen = Pen::solid(style::blend(ink, style::INK, 0.3), 0.4);
        let outline = outlined.then(|| Shape::Line([&inside[..], &inside[..1]].concat(), pen));
        [Shape::Area(inside, ink)].into_iter().chain(outline).collect()
    }

    fn arrowheads(&self, points: &[Point], ink: Ink) -> Vec<Shape> {
        let head = |pair: &[Point]| {
            let [from, to] = self.frame.clip(self.on_page(pair[0]), self.on_page(pair[1]))?;
            let (stride, length) = (difference(to, from), norm(difference(to, from)));
            (length > 22.0).then(|| arrowhead(along(from, stride, 0.5 + 4.0 / length), stride, ink))
        };
        points.windows(2).take(FEW).filter_map(head).take(12).collect()
    }

    fn dots(&self, points: &[Point], ink: Ink, marker: Marker, radius: f64) -> Vec<Shape> {
        let centres = self.inside(points);
        if points.len() > if marker == Marker::Disc { FEW } else { CROWD } {
            let (rows, cell) = thin_dots(&centres, &self.frame);
            let width = (if points.len() > CROWD { 2.0 } else { 2.0 * radius }).max(1.3 * cell);
            let shape = |[first, last]: [Point; 2]| {
                if first == last {
                    Shape::Disc(first, width / 2.0, ink)
                } else {
                    Shape::Line(vec![first, last], Pen::solid(ink, width))
                }
            };
            return rows.into_iter().map(shape).collect();
        }
        let dot = |centre: Point| {
            let corners = |offsets: &[Point]| offsets.iter().map(|&offset| along(centre, offset, radius)).collect();
            let area = |offsets: &[Point]| Shape::Area(corners(offsets), ink);
            match marker {
                Marker::Disc => Shape::Disc(centre, radius, ink),
                Marker::Square => area(&[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]]),
                Marker::Triangle => area(&[[0.0, -1.3], [1.2, 0.8], [-1.2, 0.8]]),
                Marker::Diamond => area(&[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]]),
                Marker::Cross => Shape::Line(
                    corners(&[[-1.0, -1.0], [1.0, 1.0], [0.0, 0.0], [1.0, -1.0], [-1.0, 1.0]]),
                    Pen::solid(ink, 1.4),
                ),
            }
        };
        centres.into_iter().map(dot).collect()
    }

    fn contours(&self, field: &Field, pins: &mut Vec<Pin>) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (rank, level) in contour::levels(field, self.window).into_iter().enumerate() {
            let pen = Pen::solid(style::blend(style::GREY, style::PALE, (rank as f64 / 8.0).min(1.0)), 0.9);
            let first = shapes.len();
            shapes.extend(level.lines.iter().take(200).flat_map(|line| self.line(line, pen, 2.0 * TOLERANCE)));
            let points = level.lines.concat();
            let spots: Vec<Point> = points.iter().copied().step_by(points.len() / 60 + 1).collect();
            pins.push(Pin {
                text: level.label,
                size: style::TICK,
                ink: style::GREY,
                spots: self.inside(&spots),
                names: Some(first..shapes.len()),
            });
        }
        shapes
    }

    fn tangent(&self, point: Point, slope: f64) -> Vec<Shape> {
        let [centre] = self.inside(&[point])[..] else { return Vec::new() };
        let run = 1e-3 * (self.window[0][1] - self.window[0][0]);
        let direction = difference(self.on_page([point[0] + run, point[1] + run * slope]), centre);
        let ends = [-1.0, 1.0].map(|side| along(centre, direction, side * 38.0 / norm(direction)));
        let mut shapes: Vec<Shape> = self
            .frame
            .clip(ends[0], ends[1])
            .map(|ends| Shape::Line(ends.to_vec(), style::ACCENT))
            .into_iter()
            .collect();
        if slope.abs() > 0.0 {
            // The arrow stands on the uphill side, where it cannot cross the curve.
            let way = [-slope.signum(), 0.0];
            let clearance = (direction[0] / direction[1]).abs().min(1.0) * 18.0;
            let tip = [centre[0] + way[0] * (clearance - 8.0), centre[1] + 24.0];
            if let Some([tail, tip]) = self.frame.clip(along(tip, way, -34.0), tip) {
                shapes.extend([
                    Shape::Line(vec![tail, along(tip, way, -3.0)], style::ACCENT),
                    arrowhead(tip, way, style::BRICK),
                ]);
            }
        }
        shapes.push(Shape::Disc(centre, 5.0, style::BRICK));
        shapes
    }
}

fn arrowhead(tip: Point, direction: Point, ink: Ink) -> Shape {
    let [dx, dy] = direction.map(|component| component / norm(direction));
    let base = along(tip, [dx, dy], -8.5);
    Shape::Area(vec![tip, along(base, [-dy, dx], 3.2), along(base, [dy, -dx], 3.2)], ink)
}
