//! One pair of axes and what is drawn on it, in the units of the data.

use super::axis::{Axis, Ticks};
use super::contour::Level;
use super::extent::Window;
use super::style::{self, Ink, Marker, Pen};
use crate::plane::Point;
use std::sync::{Arc, Mutex};

#[derive(Clone, Default)]
pub(crate) struct Panel {
    pub title: String,
    /// A few words under the axes.
    pub note: String,
    pub axes: [Axis; 2],
    /// Whether a unit should be as long on both axes.
    pub equal: bool,
    /// Shared, so that a player draws only once what its frames have in common.
    pub layers: Vec<Arc<Layer>>,
    pub remark: Option<Remark>,
}

/// Words for the caption that depend on the window which ends up being shown.
pub(crate) type Remark = Arc<dyn Fn(Window) -> Option<String> + Send + Sync>;

pub(crate) struct Layer {
    pub mark: Mark,
    /// The series' name among the figure's numbers. Empty for decoration.
    pub name: String,
    /// Written beside the mark.
    pub label: String,
    /// Whether the axes stretch to show it.
    pub fit: bool,
    /// Whether labels may be written over it.
    pub backdrop: bool,
}

/// A height at each point of the plane. A graph reads it along the horizontal axis.
#[derive(Clone)]
pub(crate) struct Field {
    pub height: Arc<dyn Fn(Point) -> f64 + Send + Sync>,
    /// Equal for two fields that are the same, as long as both exist.
    pub identity: usize,
    /// How many heights one drawing may ask for.
    pub budget: usize,
    /// The level lines that were traced last, and their window.
    pub traced: Arc<Traced>,
}

type Traced = Mutex<Option<(Window, Vec<Level>)>>;

impl Field {
    pub fn at(&self, point: Point) -> f64 {
        (self.height)(point)
    }
}

pub(crate) enum Mark {
    Line(Vec<Point>, Pen),
    /// A line with an arrowhead on each segment that is long enough.
    Arrows(Vec<Point>, Pen),
    /// Points, with their radius.
    Dots(Vec<Point>, Ink, Marker, f64),
    /// The graph of a field, across the whole panel.
    Graph(Field, Pen),
    /// The level lines of a field.
    Contours(Field),
    /// Points that are among the figure's numbers, but that another mark shows.
    Unseen(Vec<Point>),
    /// A line across the panel, where axis 0 or 1 has this value.
    Guide(usize, f64),
    /// A short segment of this slope, and under it an arrow that points downhill.
    Tangent(Point, f64),
    /// Filled polygons from back to front, and whether they are outlined.
    Areas(Vec<(Vec<Point>, Ink)>, bool),
    /// The layer's label, in type of this size, centred exactly here if there is room.
    Text(Point, f64, Ink),
}

impl Mark {
    pub fn dot(point: Point, ink: Ink) -> Self {
        Self::Dots(vec![point], ink, Marker::Disc, 5.0)
    }

    /// The data points that the mark holds.
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Line(points, _) | Self::Arrows(points, _) | Self::Dots(points, ..) | Self::Unseen(points) => points,
            Self::Tangent(point, _) | Self::Text(point, ..) => std::slice::from_ref(point),
            Self::Graph(..) | Self::Contours(_) | Self::Guide(..) | Self::Areas(..) => &[],
        }
    }

    pub fn ink(&self) -> Ink {
        match self {
            Self::Line(_, pen) | Self::Arrows(_, pen) | Self::Graph(_, pen) => pen.ink,
            Self::Dots(_, ink, ..) | Self::Text(.., ink) => *ink,
            Self::Tangent(..) => style::BRICK,
            _ => style::GREY,
        }
    }

    pub fn layer(self) -> Layer {
        let backdrop = matches!(self, Self::Contours(_) | Self::Areas(..));
        Layer { mark: self, name: String::new(), label: String::new(), fit: true, backdrop }
    }

    pub fn named(self, name: impl Into<String>) -> Layer {
        Layer { name: name.into(), ..self.layer() }
    }

    /// A series that goes by the same words on the figure and among its numbers.
    pub fn labelled(self, label: impl Into<String>) -> Layer {
        let label = label.into();
        self.named(label.clone()).label(label)
    }
}

impl Layer {
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub fn backdrop(self) -> Self {
        Self { backdrop: true, ..self }
    }

    /// Lets the mark run off the panel rather than stretch its axes.
    pub fn loose(self) -> Self {
        Self { fit: false, ..self }
    }
}

impl Panel {
    pub fn new(x_label: impl Into<String>, y_label: impl Into<String>) -> Self {
        Self { axes: [Axis::new(x_label.into()), Axis::new(y_label.into())], ..Self::default() }
    }

    /// A panel without axes, for a picture.
    pub fn bare(x: [f64; 2], y: [f64; 2]) -> Self {
        Self { equal: true, ..Self::default() }.range(0, x).range(1, y).ticks(0, Ticks::None).ticks(1, Ticks::None)
    }

    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn range(mut self, axis: usize, range: [f64; 2]) -> Self {
        self.axes[axis].fixed = Some(range);
        self
    }

    /// Makes sure that an axis which fits its data also shows `value`.
    pub fn including(mut self, axis: usize, value: f64) -> Self {
        self.axes[axis].included.push(value);
        self
    }

    pub fn ticks(mut self, axis: usize, ticks: Ticks) -> Self {
        self.axes[axis].ticks = ticks;
        self
    }

    pub fn with(mut self, layer: Layer) -> Self {
        self.add(layer);
        self
    }

    pub fn add(&mut self, layer: Layer) {
        self.layers.push(Arc::new(layer));
    }
}
