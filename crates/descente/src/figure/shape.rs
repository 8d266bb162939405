//! Shapes on the page, in pixels. Each is finite, and lies on the page.

use super::extent::Window;
use super::geometry::Rect;
use super::style::{Ink, Pen};
use super::text;
use crate::plane::Point;

#[derive(Clone)]
pub(crate) enum Shape {
    Line(Vec<Point>, Pen),
    /// A filled polygon.
    Area(Vec<Point>, Ink),
    Disc(Point, f64, Ink),
    /// Text, centred on a point.
    Text {
        text: String,
        centre: Point,
        size: f64,
        ink: Ink,
    },
    /// Two axes along the edges of a frame, with the place and the label of each tick.
    Axes {
        frame: Rect,
        window: Window,
        ticks: [Vec<(f64, String)>; 2],
    },
}

impl Shape {
    pub fn text(text: impl Into<String>, centre: Point, size: f64, ink: Ink) -> Self {
        Self::Text { text: text.into(), centre, size, ink }
    }

    pub fn rectangle(rect: &Rect, ink: Ink) -> Self {
        let Rect { left, top, right, bottom } = *rect;
        Self::Area(vec![[left, top], [right, top], [right, bottom], [left, bottom]], ink)
    }

    /// The room that a text takes.
    pub fn text_box(&self) -> Option<Rect> {
        let Self::Text { text, centre, size, .. } = self else { return None };
        Some(Rect::around(*centre, text::width(text, *size), 1.15 * size))
    }
}
