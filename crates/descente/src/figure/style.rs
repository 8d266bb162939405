//! The look of every figure: dark ink and brick red on paper. Sizes are in pixels.

use super::theme::THEME;

pub(crate) type Ink = [u8; 3];

/// Opaque, so that a figure reads the same on a dark page.
pub(crate) const PAPER: Ink = [0xfb, 0xf8, 0xf1];
pub(crate) const INK: Ink = [0x26, 0x24, 0x2b];
pub(crate) const BRICK: Ink = [0xb0, 0x3f, 0x2a];
pub(crate) const BLUE: Ink = [0x2b, 0x5f, 0x8e];
pub(crate) const GREEN: Ink = [0x3f, 0x70, 0x42];
pub(crate) const OCHRE: Ink = [0x94, 0x66, 0x0e];
pub(crate) const PLUM: Ink = [0x7a, 0x3f, 0x8a];
pub(crate) const GREY: Ink = [0x6f, 0x6b, 0x66];
pub(crate) const PALE: Ink = [0xc4, 0xbd, 0xb0];

/// The fallbacks are narrower than the first font, whose widths the layout assumes.
pub(crate) const FONT: &str = "DejaVu Serif,Cambria,Georgia,serif";
pub(crate) const HEADING: f64 = 15.0;
pub(crate) const TITLE: f64 = 13.5;
pub(crate) const LABEL: f64 = 12.0;
/// The smallest type: that of ticks and of level lines.
pub(crate) const TICK: f64 = 11.0;
/// How much larger type and strokes are for a projector.
pub(crate) const LARGE_TYPE: f64 = 1.45;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pen {
    pub ink: Ink,
    pub width: f64,
    /// Lengths of a dash and of a gap.
    pub dash: Option<[f64; 2]>,
}

impl Pen {
    pub const fn solid(ink: Ink, width: f64) -> Self {
        Self { ink, width, dash: None }
    }

    pub const fn dashed(ink: Ink, width: f64) -> Self {
        Self { ink, width, dash: Some([5.0, 4.0]) }
    }

    /// A pale band, which still shows when another line is drawn on this one.
    pub fn halo(self, widening: f64) -> Self {
        Self::solid(blend(self.ink, PAPER, 0.55), self.width + widening)
    }
}

pub(crate) const CURVE: Pen = Pen::solid(INK, 1.9);
pub(crate) const ACCENT: Pen = Pen::solid(BRICK, 1.9);
pub(crate) const AXIS: Pen = Pen::solid(GREY, 0.8);
pub(crate) const GUIDE: Pen = Pen::dashed(PALE, 1.0);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Marker {
    Disc,
    Square,
    Triangle,
    Diamond,
    Cross,
}

/// The pen and the marker of series `index`. Both change, so that grey print tells series apart.
pub(crate) fn series(index: usize) -> (Pen, Marker) {
    let dashes = [None, Some([7.0, 4.0]), Some([1.0, 4.0]), Some([13.0, 4.0]), Some([3.0, 4.0]), Some([9.0, 9.0])];
    let pen = Pen { ink: [BRICK, BLUE, GREEN, OCHRE, PLUM, INK, GREY][index % 7], width: 1.7, dash: dashes[index % 6] };
    (pen, [Marker::Disc, Marker::Square, Marker::Triangle, Marker::Diamond][index % 4])
}

/// The ink `share` of the way from `from` to `to`, as the theme has them.
pub(crate) fn blend(from: Ink, to: Ink, share: f64) -> Ink {
    mix(THEME.colour(from), THEME.colour(to), share)
}

pub(super) fn mix(from: Ink, to: Ink, share: f64) -> Ink {
    std::array::from_fn(|i| (f64::from(from[i]) + share * (f64::from(to[i]) - f64::from(from[i]))).round() as u8)
}
