//! Placing each label beside what it names, clear of the other labels and, if it can, of the ink.

use super::geometry::Rect;
use super::shape::Shape;
use super::style::{Ink, LABEL, PAPER, Pen};
use super::text;
use crate::plane::{Point, along, difference, norm};
use std::ops::Range;

/// The side of the squares in which ink is counted.
const CELL: f64 = 3.0;
/// The height of a line of a label, and how much better its place must be for it to take two.
const LINE: f64 = 1.2 * LABEL;
const SECOND_LINE: f64 = 8.0;
/// From the preferred side to the least preferred.
const SIDES: [Point; 8] =
    [[1.0, -1.0], [0.0, -1.0], [-1.0, -1.0], [1.0, 0.0], [-1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [-1.0, 1.0]];

/// Words that must stand on one of some spots, or nowhere.
pub(crate) struct Pin {
    pub text: String,
    pub size: f64,
    pub ink: Ink,
    pub spots: Vec<Point>,
    /// The shapes that the words name, among those of their layer. They may cover none of the others.
    pub names: Option<Range<usize>>,
}

pub(crate) struct Placer {
    area: Rect,
    columns: usize,
    inked: Vec<bool>,
    placed: Vec<Rect>,
}

impl Placer {
    pub fn new<'a>(area: Rect, shapes: impl Iterator<Item = &'a Shape>) -> Self {
        let columns = (area.width() / CELL) as usize + 1;
        let inked = vec![false; columns * ((area.height() / CELL) as usize + 1)];
        let mut placer = Self { area, columns, inked, placed: Vec::new() };
        shapes.for_each(|shape| placer.avoid(shape));
        placer
    }

    fn avoid(&mut self, shape: &Shape) {
        match shape {
            Shape::Line(points, _) => {
                for pair in points.windows(2) {
                    let stride = difference(pair[1], pair[0]);
                    let steps = (stride[0].abs().max(stride[1].abs()) / CELL) as usize + 1;
                    (0..=steps).for_each(|step| self.ink(along(pair[0], stride, step as f64 / steps as f64)));
                }
            }
            Shape::Area(points, _) => points.iter().for_each(|&point| self.ink(point)),
            Shape::Disc(centre, radius, _) => {
                SIDES.iter().chain(&[[0.0; 2]]).for_each(|&side| self.ink(along(*centre, side, 0.8 * radius)));
            }
            Shape::Axes { .. } => {}
            Shape::Text { .. } => self.placed.extend(shape.text_box()),
        }
    }

    fn cell(&self, [x, y]: Point) -> [usize; 2] {
        [((x - self.area.left) / CELL) as usize, ((y - self.area.top) / CELL) as usize]
    }

    fn ink(&mut self, point: Point) {
        if self.area.contains(point) {
            let [column, row] = self.cell(point);
            self.inked[row * self.columns + column] = true;
        }
    }

    fn ink_under(&self, rect: &Rect) -> usize {
        let ([left, top], [right, bottom]) = (self.cell([rect.left, rect.top]), self.cell([rect.right, rect.bottom]));
        (top..=bottom)
            .map(|row| self.inked[row * self.columns..][left..=right].iter().filter(|&&inked| inked).count())
            .sum()
    }

    fn is_free(&self, rect: &Rect, margin: f64) -> bool {
        self.area.holds(rect) && !self.placed.iter().any(|other| other.grown(margin).meets(rect))
    }

    fn crosses_a_label(&self, [from, to]: [Point; 2]) -> bool {
        let mut points = (0..=16).map(|step| along(from, difference(to, from), f64::from(step) / 16.0));
        points.any(|point| self.placed.iter().any(|label| label.contains(point)))
    }

    /// Writes a pin on its clearest spot. `layer` holds the shapes of its layer, and `inked` their ink.
    pub fn pin(&mut self, pin: &Pin, layer: &[Shape], inked: &Self) -> Vec<Shape> {
        let (width, height) = (text::width(&pin.text, pin.size) + 2.0, 1.1 * pin.size);
        let own = pin.names.clone().map(|names| Self::new(self.area, layer[names].iter()));
        let covered = |rect: &Rect| {
            own.as_ref().map_or(0, |own| inked.ink_under(rect) - own.ink_under(rect) + 9 * self.ink_under(rect))
        };
        let rooms = pin.spots.iter().map(|&spot| Rect::around(spot, width, height));
        let free = rooms.filter(|rect| self.is_free(rect, if own.is_some() { 5.0 } else { 0.0 }));
        let Some(rect) = free.min_by_key(covered).filter(|rect| covered(rect) <= 4) else { return Vec::new() };
        self.placed.push(rect);
        let patch = own.map(|_| Shape::rectangle(&rect, PAPER));
        patch.into_iter().chain([Shape::text(&pin.text, rect.centre(), pin.size, pin.ink)]).collect()
    }

    /// Writes `label` near one of `anchors`, the first being preferred. With no room, writes nothing.
    /// `on_lines` puts a patch of paper under it, for panels filled with level lines.
    pub fn place(&mut self, label: &str, ink: Ink, anchors: &[Point], on_lines: bool) -> Vec<Shape> {
        let room = 0.8 * self.area.width();
        let width = text::width(label, LABEL);
        let halves = text::halves(label).filter(|_| width > 0.5 * room);
        let whole = (width <= room || halves.is_none()).then(|| vec![label]);
        let placed = |lines: Vec<&str>| {
            let lines: Vec<String> = lines.iter().map(|line| text::shorten(line, LABEL, room)).collect();
            let width = lines.iter().map(|line| text::width(line, LABEL)).fold(0.0, f64::max) + 2.0;
            let (score, rect, anchor) = self.best_place(width, LINE * lines.len() as f64, anchors)?;
            Some((score + SECOND_LINE * (lines.len() - 1) as f64, rect, anchor, lines))
        };
        let best = whole.into_iter().chain(halves.map(Vec::from)).filter_map(placed).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, rect, anchor, lines)) = best else { return Vec::new() };
        self.placed.push(rect);
        let patch = on_lines.then(|| Shape::rectangle(&rect, PAPER));
        let leader = leader(anchor, &rect).map(|line| Shape::Line(line.to_vec(), Pen::solid(ink, 0.6)));
        leader.iter().for_each(|line| self.avoid(line));
        let centre = |row: usize| [rect.centre()[0], rect.top + (row as f64 + 0.5) * LINE];
        let words = lines.into_iter().enumerate().map(|(row, line)| Shape::text(line, centre(row), LABEL, ink));
        patch.into_iter().chain(leader).chain(words).collect()
    }

    /// Where words of this size hide the least: how bad that is, their room, and their anchor.
    fn best_place(&self, width: f64, height: f64, anchors: &[Point]) -> Option<(f64, Rect, Point)> {
        let mut best: Option<(f64, Rect, Point)> = None;
        for (rank, &anchor) in anchors.iter().enumerate() {
            for gap in [7.0, 14.0, 24.0, 45.0, 70.0, 110.0] {
                for (preference, [dx, dy]) in SIDES.into_iter().enumerate() {
                    let distance = if dx * dy == 0.0 { gap + 2.0 } else { 0.7 * gap };
                    let centre =
                        [anchor[0] + dx * (distance + width / 2.0), anchor[1] + dy * (distance + height / 2.0)];
                    let rect = Rect::around(centre, width, height);
                    let reluctance = 0.4 * gap + 0.3 * preference as f64 + 0.5 * rank as f64;
                    let beaten = |score: f64| best.is_some_and(|(least, ..)| least <= score);
                    if beaten(reluctance) || !self.is_free(&rect, 2.0) {
                        continue;
                    }
                    let score = reluctance + 8.0 * self.ink_under(&rect) as f64;
                    if !beaten(score) && !leader(anchor, &rect).is_some_and(|line| self.crosses_a_label(line)) {
                        best = Some((score, rect, anchor));
                    }
                }
            }
        }
        best
    }
}

/// The thin line that ties a label to its mark, if it had to stand far off.
fn leader(anchor: Point, label: &Rect) -> Option<[Point; 2]> {
    let nearest = [anchor[0].clamp(label.left, label.right), anchor[1].clamp(label.top, label.bottom)];
    let way = difference(nearest, anchor);
    (norm(way) > 20.0).then(|| [along(anchor, way, 7.0 / norm(way)), nearest])
}
