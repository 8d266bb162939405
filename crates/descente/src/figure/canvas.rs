//! Drawing shapes with plotters: axes as a chart's mesh, lines as series, the rest as elements.

use super::extent::Window;
use super::geometry::Rect;
use super::shape::Shape;
use super::style::{self, Ink, Pen};
use super::text;
use super::theme::THEME;
use crate::plane::{Point, difference, norm};
use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_svg::SVGBackend;
use std::ops::Range;
use std::sync::LazyLock;

/// Plotters rounds to whole units, so the page is drawn this many times too large.
const UNITS_PER_PIXEL: f64 = 50.0;
/// Plotters divides a font's size by this.
const FONT_FACTOR: f64 = 1.24;
/// Each dash is an element of its own, so a line that would need more is drawn solid.
const DASHES: f64 = 300.0;
/// The length of a tick, in pixels. Its label stands twice as far from the axis.
pub(super) const TICK_LENGTH: f64 = 3.5;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawing = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// One `svg` element, with `shapes` on a transparent page.
pub(crate) fn sheet<'a>(page: [f64; 2], shapes: impl Iterator<Item = &'a Shape>) -> String {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, page.map(units).into()).into_drawing_area();
    // Drawing into a string cannot fail.
    draw(&area, page, shapes).and_then(|()| area.present()).ok();
    drop(area);
    svg
}

/// A whole SVG file: `sheets` laid out for `page`, shown at `size`, with what plotters cannot say.
pub(crate) fn document(size: [f64; 2], page: [f64; 2], description: &str, sheets: &str) -> String {
    let ([width, height], [right, bottom]) = (size.map(f64::round), page.map(units));
    let description = html_escape::encode_text(&text::clean(description)).into_owned();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {right} {bottom}\" \
         role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<desc>{description}</desc>\n{sheets}</svg>\n"
    )
}

fn draw<'a>(area: &Area, page: [f64; 2], shapes: impl Iterator<Item = &'a Shape>) -> Drawing {
    let mut chart = ChartBuilder::on(area).build_cartesian_2d(0.0..page[0], page[1]..0.0)?;
    for shape in shapes {
        match shape {
            Shape::Line(points, pen) => match dashes(points, pen) {
                Some([dash, gap]) => chart.draw_series(DashedLineSeries::new(pairs(points), dash, gap, stroke(pen)))?,
                None => chart.draw_series(LineSeries::new(pairs(points), stroke(pen)))?,
            },
            Shape::Area(corners, ink) => chart.draw_series([Polygon::new(pairs(corners), colour(*ink))])?,
            Shape::Disc(centre, radius, ink) => {
                chart.draw_series([Circle::new((*centre).into(), units(*radius), colour(*ink).filled())])?
            }
            Shape::Text { text, centre, size, ink } => {
                let font = font(*size, *ink).pos(Pos::new(HPos::Center, VPos::Center));
                chart.draw_series([Text::new(text::clean(text), (*centre).into(), font)])?
            }
            Shape::Axes { frame, window, ticks } => {
                draw_axes(area, page, frame, window, ticks)?;
                continue;
            }
        };
    }
    Ok(())
}

fn draw_axes(area: &Area, page: [f64; 2], frame: &Rect, window: &Window, ticks: &[Vec<(f64, String)>; 2]) -> Drawing {
    let [x, y] = [0, 1].map(|axis| Scale { range: window[axis], ticks: &ticks[axis] });
    ChartBuilder::on(area)
        .margin_top(units(frame.top))
        .margin_right(units(page[0] - frame.right))
        .x_label_area_size(units(page[1] - frame.bottom))
        .y_label_area_size(units(frame.left))
        .build_cartesian_2d(x, y)?
        .configure_mesh()
        .disable_mesh()
        .axis_style(stroke(&style::AXIS))
        .set_all_tick_mark_size(units(TICK_LENGTH))
        .label_style(font(style::TICK, style::GREY))
        .draw()
}

/// An axis with ticks of our own: plotters' are not in the reader's convention, and hang on huge ranges.
struct Scale<'a> {
    range: [f64; 2],
    ticks: &'a [(f64, String)],
}

impl Ranged for Scale<'_> {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, place: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (place - self.range[0]) / (self.range[1] - self.range[0]);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let is_bold = !hint.weight().allow_light_points();
        self.ticks.iter().map(|(place, _)| *place).filter(|_| is_bold).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range[0]..self.range[1]
    }
}

impl ValueFormatter<f64> for Scale<'_> {
    fn format_ext(&self, place: &f64) -> String {
        self.ticks.iter().find(|(tick, _)| tick == place).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

fn units(pixels: f64) -> u32 {
    (pixels * UNITS_PER_PIXEL).round() as u32
}

fn pairs(points: &[Point]) -> Vec<(f64, f64)> {
    points.iter().map(|&point| point.into()).collect()
}

fn dashes(points: &[Point], pen: &Pen) -> Option<[u32; 2]> {
    let length = || points.windows(2).map(|pair| norm(difference(pair[1], pair[0]))).sum::<f64>();
    pen.dash.filter(|[dash, gap]| length() <= DASHES * (dash + gap)).map(|lengths| lengths.map(units))
}

fn colour(ink: Ink) -> RGBColor {
    let [red, green, blue] = THEME.colour(ink);
    RGBColor(red, green, blue)
}

fn stroke(pen: &Pen) -> ShapeStyle {
    colour(pen.ink).stroke_width(units(pen.width))
}

fn font(size: f64, ink: Ink) -> TextStyle<'static> {
    static FONT: LazyLock<String> = LazyLock::new(|| THEME.font());
    (FONT.as_str(), (size * UNITS_PER_PIXEL).round() * FONT_FACTOR).into_font().color(&colour(ink))
}
