//! What `descente figures` may change of the [usual look](super::style), for a whole run.

use super::style::{self, BLUE, BRICK, GREEN, GREY, INK, Ink, OCHRE, PALE, PAPER, PLUM};
use serde_json::{from_str, json};
use std::sync::LazyLock;

const VARIABLE: &str = "DESCENTE_THEME";
const PIXELS_PER_POINT: f64 = 96.0 / 72.0;

/// What is left unset stays as usual.
#[doc(hidden)]
#[derive(Default)]
pub struct Theme {
    pub paper: Option<Ink>,
    /// Whether the page is left unpainted. Paper still goes under the labels of a map.
    pub is_transparent: bool,
    pub ink: Option<Ink>,
    pub series: Vec<Ink>,
    pub font: Option<String>,
    /// That of labels, in points.
    pub type_size: Option<f64>,
    pub large_type: bool,
}

pub(super) static THEME: LazyLock<Theme> = LazyLock::new(|| {
    let chosen = std::env::var(VARIABLE).ok().and_then(|chosen| from_str(&chosen).ok());
    let (paper, is_transparent, ink, series, font, type_size, large_type) = chosen.unwrap_or_default();
    Theme { paper, is_transparent, ink, series, font, type_size, large_type }
});

impl Theme {
    /// The name and the value of the environment variable that gives this theme to a kernel.
    pub fn variable(&self) -> (&'static str, String) {
        let Self { paper, is_transparent, ink, series, font, type_size, large_type } = self;
        (VARIABLE, json!([paper, is_transparent, ink, series, font, type_size, large_type]).to_string())
    }

    /// What stands for one of the usual inks. Any other is a blend of those that do.
    pub(super) fn colour(&self, usual: Ink) -> Ink {
        let (paper, ink) = (self.paper.unwrap_or(PAPER), self.ink.unwrap_or(INK));
        let (is_usual, is_reversed) = ((paper, ink) == (PAPER, INK), ink[1] > paper[1]);
        match (usual, [BRICK, BLUE, GREEN, OCHRE, PLUM].iter().position(|series| *series == usual)) {
            (_, Some(rank)) if rank < self.series.len() => self.series[rank],
            (_, Some(_)) if is_reversed => style::mix(usual, ink, 0.45),
            _ if is_usual => usual,
            (PAPER, _) => paper,
            (INK, _) => ink,
            (GREY, _) => style::mix(ink, paper, 0.33),
            (PALE, _) => style::mix(ink, paper, 0.72),
            _ => usual,
        }
    }

    /// As the value of an attribute in SVG.
    pub(super) fn font(&self) -> String {
        let quoted = |font: &String| {
            format!("'{}',", html_escape::encode_double_quoted_attribute(&font.replace(['\'', '\\'], "")))
        };
        self.font.iter().map(quoted).collect::<String>() + style::FONT
    }

    /// How much larger than usual type must be.
    pub(super) fn type_scale(&self) -> Option<f64> {
        self.type_size.map(|points| points * PIXELS_PER_POINT / style::LABEL)
    }
}
