//! What a figure holds, and the SVG and the numbers that come out of it.

use super::contour;
use super::graph::sample;
use super::layout::Layout;
use super::panel::{Mark, Panel};
use super::remarks::remarks;
use super::style::LARGE_TYPE;
use super::theme::THEME;
use crate::text::language::tr;
use serde_json::{Value, json};

/// Under this size a panel has no room for its words, so the whole page shrinks instead.
pub(super) const SMALLEST_PANEL: [f64; 2] = [220.0, 215.0];
/// What a panel gets at least, when the figure may grow.
const ROOMY_PANEL: [f64; 2] = [250.0, 260.0];

pub(super) fn usual_columns(panels: usize) -> usize {
    if panels == 3 { 3 } else { panels.clamp(1, 2) }
}

#[derive(Clone)]
pub(crate) struct Scene {
    /// Stable, and safe as a file name.
    pub name: String,
    /// Whether the name was set from the cell.
    pub renamed: bool,
    pub title: String,
    /// What happened, in a sentence or two built from the data.
    pub caption: String,
    /// Named values shown under the figure.
    pub readouts: Vec<(String, String)>,
    pub panels: Vec<Panel>,
    pub columns: usize,
    /// Whether the title at the top of a column holds for the panels under it.
    pub shares_titles: bool,
    pub size: Option<[f64; 2]>,
    /// How much the page is magnified, once a [medium](super::medium) has settled it.
    pub zoom: Option<f64>,
    pub large_type: bool,
    /// The panel that settings apply to. Without one, they apply to all.
    pub focus: Option<usize>,
}

impl Scene {
    /// Panels side by side, in rows of two or three.
    pub fn new(name: &str, panels: Vec<Panel>, caption: String) -> Self {
        let columns = usual_columns(panels.len());
        let (name, title) = (name.to_owned(), String::new());
        Self {
            name,
            renamed: false,
            title,
            caption,
            readouts: Vec::new(),
            panels,
            columns,
            shares_titles: false,
            size: None,
            zoom: None,
            large_type: false,
            focus: None,
        }
    }

    pub fn sized(self, width: f64, height: f64) -> Self {
        Self { size: Some([width, height]), ..self }
    }

    pub fn rows(&self) -> usize {
        self.panels.len().div_ceil(self.columns)
    }

    /// The size on screen, and the size of the page. Large type is a smaller page, magnified.
    pub fn sizes(&self) -> ([f64; 2], [f64; 2]) {
        let large = self.large_type || THEME.large_type || THEME.type_scale().is_some_and(|scale| scale > 1.0);
        let row = match &self.panels[..] {
            [map] if map.equal => 430.0,
            _ if self.rows() == 1 => 340.0,
            _ => 270.0,
        } * if large { 1.25 } else { 1.0 };
        let width = [580.0, 780.0, 860.0][self.columns.min(3) - 1] * if large { 1.15 } else { 1.0 };
        let size = self.size.unwrap_or([width, row * self.rows() as f64]);
        if let Some(zoom) = self.zoom {
            return (size, size.map(|side| side / zoom));
        }
        if let Some(scale) = THEME.type_scale() {
            // The figure grows where its type would not fit.
            let least = [self.columns as f64 * ROOMY_PANEL[0], self.rows() as f64 * ROOMY_PANEL[1]];
            let page = [0, 1].map(|side| (size[side] / scale).max(least[side]));
            return (page.map(|side| side * scale), page);
        }
        let tightest =
            (size[0] / self.columns as f64 / SMALLEST_PANEL[0]).min(size[1] / self.rows() as f64 / SMALLEST_PANEL[1]);
        (size, size.map(|side| side / tightest.min(if large { LARGE_TYPE } else { 1.0 })))
    }

    /// The caption, and a word on whatever the picture leaves out.
    pub fn full_caption(&self) -> String {
        let mut remarks: Vec<String> = self.panels.iter().flat_map(remarks).collect();
        remarks.dedup();
        format!("{} {}", self.caption, remarks.join(" ")).trim().to_owned()
    }

    /// The readouts and the caption, as sentences.
    pub fn words(&self) -> String {
        let readouts = self.readouts.iter().map(|(name, value)| tr!("{name} : {value}. ", "{name}: {value}. "));
        readouts.chain([self.full_caption()]).collect::<String>().trim_end().to_owned()
    }

    /// What a reader who cannot see the figure is told.
    pub fn description(&self) -> String {
        (self.outline() + &self.full_caption()).trim_end().to_owned()
    }

    /// The titles, axes and notes, each panel as a sentence.
    pub fn outline(&self) -> String {
        let panel = |panel: &Panel| {
            let [x, y] = panel.axes.each_ref().map(|axis| &axis.label);
            let axes =
                if x.is_empty() { String::new() } else { tr!("{y} en ordonnée, {x} en abscisse", "{y} against {x}") };
            [&panel.title, &axes, &panel.note]
                .into_iter()
                .filter(|part| !part.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(", ")
        };
        let parts =
            std::iter::once(self.title.clone()).chain(self.panels.iter().map(panel)).filter(|part| !part.is_empty());
        parts.map(|part| part + ". ").collect()
    }

    pub fn svg(&self) -> String {
        let alone = [self];
        let mut layout = Layout::new(&alone);
        let drawing = layout.draw(0);
        layout.document(&self.description(), &layout.sheet(&drawing))
    }

    /// Every plotted number, unthinned. What is not finite becomes `null`.
    pub fn numbers(&self) -> Value {
        let alone = [self];
        let layout = Layout::new(&alone);
        let panel = |(index, panel): (usize, &Panel)| {
            let view = layout.view(0, index);
            let named = panel.layers.iter().filter(|layer| !layer.name.is_empty());
            let series = named.map(|layer| match &layer.mark {
                Mark::Graph(field, _) => json!({ "name": layer.name, "points": sample(field, &view) }),
                Mark::Contours(field) => {
                    let levels = contour::levels(field, view.window).into_iter();
                    let levels: Vec<_> =
                        levels.map(|level| json!({ "value": level.value, "lines": level.lines })).collect();
                    json!({ "name": layer.name, "levels": levels })
                }
                Mark::Tangent(point, slope) => json!({ "name": layer.name, "points": [point], "slope": slope }),
                mark => json!({ "name": layer.name, "points": mark.points() }),
            });
            let [x, y] = [0, 1].map(|axis| {
                json!({ "label": panel.axes[axis].label, "range": view.window[axis].map(|place| panel.axes[axis].value(place)) })
            });
            json!({ "title": panel.title, "x": x, "y": y, "series": series.collect::<Vec<_>>() })
        };
        let panels: Vec<Value> = self.panels.iter().enumerate().map(panel).collect();
        json!({ "format": "descente-figure", "version": 1, "name": self.name, "description": self.description(), "panels": panels })
    }
}
