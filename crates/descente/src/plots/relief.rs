//! A cost in two variables in perspective, painted from back to front.

use super::Walk;
use crate::figure::axis::Axis;
use crate::figure::extent::{Window, hull, padded};
use crate::figure::panel::{Field, Mark, Panel};
use crate::figure::style::{self, BRICK, GREY, INK, Marker, PAPER, Pen};
use crate::figure::text;
use crate::look::Look;
use crate::plane::{Point, along, difference};
use crate::sampling::spaced;
use crate::text::notation::scientific;

/// Facets along each side.
const FACETS: usize = 20;
/// The viewer's bearing from the second axis, and height above the floor, in radians.
const TURN: f64 = 0.55;
const TILT: f64 = 0.6;
/// The height of the box, whose floor goes from −1 to 1 each way.
const HEIGHT: f64 = 1.15;

/// How large the box is drawn on a phone, for leaving room to the ticks' labels.
const PIXELS_PER_UNIT: f64 = 72.0;

/// A point in the box.
type Spot = [f64; 3];

fn depth([x, y, _]: Spot) -> f64 {
    y * TURN.cos() - x * TURN.sin()
}

fn project(spot @ [x, y, z]: Spot) -> Point {
    [x * TURN.cos() + y * TURN.sin(), depth(spot) * TILT.sin() + z * TILT.cos()]
}

struct Relief {
    cost: Field,
    window: Window,
    heights: [f64; 2],
}

impl Relief {
    /// The surface above a point of the floor.
    fn above(&self, floor: Point) -> Spot {
        let point = [0, 1].map(|axis| {
            self.window[axis][0] + (floor[axis] + 1.0) / 2.0 * (self.window[axis][1] - self.window[axis][0])
        });
        [floor[0], floor[1], HEIGHT * (self.cost.at(point) - self.heights[0]) / (self.heights[1] - self.heights[0])]
    }

    fn floor(&self, point: Point) -> Point {
        [0, 1].map(|axis| {
            2.0 * (point[axis] - self.window[axis][0]) / (self.window[axis][1] - self.window[axis][0]) - 1.0
        })
    }

    /// Whether some nearer ground stands between a spot and the viewer.
    fn hides(&self, [x, y, z]: Spot) -> bool {
        let towards_viewer =
            (1..60).map(|step| 0.05 * f64::from(step)).map(|run| (along([x, y], [TURN.sin(), -TURN.cos()], run), run));
        towards_viewer
            .take_while(|(floor, _)| on_floor(*floor))
            .any(|(floor, run)| self.above(floor)[2] > z + run * TILT.tan() + 0.01)
    }
}

fn on_floor(point: Point) -> bool {
    point.iter().all(|coordinate| coordinate.abs() <= 1.0)
}

pub(super) fn perspective(cost: Field, look: &Look, window: Window, run: Option<&Walk>) -> Panel {
    let grid = |[x, y]: Window| spaced(y, FACETS + 1).flat_map(move |y| spaced(x, FACETS + 1).map(move |x| [x, y]));
    let samples: Vec<Point> = grid(window).collect();
    let heights = padded(hull(samples.iter().map(|&point| cost.at(point))).unwrap_or([0.0; 2]), 0.0);
    let relief = Relief { cost, window, heights };
    let nodes: Vec<Spot> = grid([[-1.0, 1.0]; 2]).map(|floor| relief.above(floor)).collect();

    let corners = |n: usize| [n, n + 1, n + FACETS + 2, n + FACETS + 1].map(|node| nodes[node]);
    let mut facets: Vec<[Spot; 4]> =
        (0..FACETS * (FACETS + 1)).filter(|n| n % (FACETS + 1) != FACETS).map(corners).collect();
    facets.retain(|facet| facet.iter().all(|corner| corner[2].is_finite()));
    facets.sort_by(|a, b| depth(b[0]).total_cmp(&depth(a[0])));
    let shaded = |facet: [Spot; 4]| {
        let (east, north) =
            ((facet[1][2] - facet[0][2]) * FACETS as f64 / 2.0, (facet[3][2] - facet[0][2]) * FACETS as f64 / 2.0);
        let light = (0.5 * east + 0.3 * north + 0.81) / (1.0 + east * east + north * north).sqrt();
        (facet.map(project).to_vec(), style::blend([0x9a, 0x8f, 0x7e], PAPER, (0.15 + 0.75 * light).clamp(0.0, 1.0)))
    };

    let floor = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[x, y]| project([x, y, 0.0]));
    let mut panel = Panel::bare([-2.15, 1.85], [-1.1, 1.8])
        .with(Mark::Line(floor.to_vec(), Pen::solid(style::PALE, 0.9)).layer())
        .with(Mark::Areas(facets.into_iter().map(shaded).collect(), true).layer());
    let [first, second] = &look.variables;
    graduate(&mut panel, first, window[0], [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0]], [-0.62, -0.78]);
    graduate(&mut panel, second, window[1], [[1.0, -1.0, 0.0], [1.0, 1.0, 0.0]], [0.9, -0.44]);
    graduate(&mut panel, &look.cost, heights, [[-1.0, -1.0, 0.0], [-1.0, -1.0, HEIGHT]], [-1.0, 0.0]);
    if let Some(run) = run {
        drape(&mut panel, &relief, run);
    }
    panel
}

/// Draws an edge of the box as an axis over `range`, with its ticks and its name on the `outward` side.
fn graduate(panel: &mut Panel, name: &str, range: [f64; 2], edge: [Spot; 2], outward: Point) {
    let [from, to] = edge.map(project);
    let at = |share: f64| along(from, difference(to, from), share);
    panel.add(Mark::Line(vec![from, to], style::AXIS).layer());
    let is_upright = outward[1] == 0.0;
    let mut furthest = 0.0_f64;
    for (value, label) in Axis::default().at_most(range, 5.0) {
        let foot = at((value - range[0]) / (range[1] - range[0]));
        // Beside the upright edge, a longer number would leave the panel.
        let is_long = value.abs() >= 1e5 && range[1] - range[0] > 0.1 * value.abs();
        let label = if is_upright && is_long { scientific(value, 3) } else { label };
        let half_width = text::width(&label, style::TICK) / 2.0 / PIXELS_PER_UNIT;
        let reach = 0.1 + half_width * outward[0].abs() + 0.05 * outward[1].abs();
        furthest = furthest.max(reach + half_width * outward[0].abs());
        panel.add(Mark::Line(vec![foot, along(foot, outward, 0.045)], style::AXIS).layer());
        panel.add(Mark::Text(along(foot, outward, reach), style::TICK, GREY).layer().label(label));
    }
    let place = if is_upright { along(to, [-0.5, 1.0], 0.2) } else { along(at(0.5), outward, furthest + 0.17) };
    panel.add(Mark::Text(place, style::LABEL, INK).layer().label(name));
}

/// Lays a run on the surface, dashed where the surface hides it.
fn drape(panel: &mut Panel, relief: &Relief, run: &Walk) {
    let mut stops: Vec<Point> = run.points().map(|point| relief.floor(point)).collect();
    stops.dedup_by(|next, kept| difference(*next, *kept).iter().all(|gap| gap.abs() < 0.004));
    stops.truncate(600);
    let between = stops.windows(2).flat_map(|pair| {
        let stride = difference(pair[1], pair[0]);
        let parts = (stride[0].abs().max(stride[1].abs()) / 0.04).clamp(1.0, 60.0) as usize;
        spaced([0.0, 1.0], parts + 1).map(move |share| along(pair[0], stride, share))
    });
    let (mut seen, mut whole) = (Vec::new(), Vec::new());
    for floor in between.take(4_000) {
        let spot = if on_floor(floor) { relief.above(floor) } else { [f64::NAN; 3] };
        whole.push(project(spot));
        seen.push(if relief.hides(spot) { [f64::NAN; 2] } else { project(spot) });
    }
    panel.add(Mark::Line(whole, Pen { dash: Some([2.0, 4.0]), ..Pen::solid(BRICK, 1.0) }).layer());
    panel.add(Mark::Line(seen, style::ACCENT).layer());
    for (point, ink) in [(run.point(0), GREY), (run.point(run.steps_taken()), BRICK)] {
        if on_floor(relief.floor(point)) {
            panel.add(Mark::Dots(vec![project(relief.above(relief.floor(point)))], ink, Marker::Disc, 4.5).layer());
        }
    }
}
