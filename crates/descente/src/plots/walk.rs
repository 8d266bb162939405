//! A run on a curve: its steps on the curve, and θ against time.

use super::curve::graph;
use super::{Plot, Walk};
use crate::Result;
use crate::figure::Figure;
use crate::figure::axis::Ticks;
use crate::figure::extent::{Window, hull, padded};
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BRICK, GREY, Marker, Pen};
use crate::objective::Curve;
use crate::plane::{Point, difference, norm};
use crate::run::Trajectory;
use crate::sampling::spaced;
use crate::text::language::tr;

/// Past this many steps, a run is drawn as a line without its dots.
const DOTTED: usize = 60;

impl Walk<'_> {
    /// The positions worth framing. A run that blows up is followed only for its first few strides,
    /// unless they all stay as short.
    fn framed(&self) -> impl Iterator<Item = Point> {
        let (start, stride) = (self.point(0), self.trace.stride(0));
        let scale = if start == [0.0; 2] { 1.0 } else { norm(start).min(100.0 * stride) };
        let is_steady = self.trace.stride(self.steps_taken()) <= 2.0 * stride && self.steps_taken() > 0;
        let reach =
            if self.blows_up() && !is_steady { (2.0 * stride).clamp(2.0 * scale, 20.0 * scale) } else { f64::INFINITY };
        self.points().take_while(move |&point| norm(difference(point, start)) <= reach)
    }
}

/// The range of `axis` that shows `runs`: the student's, widened to their starts, or else their own.
pub(super) fn range(runs: &[Walk], axis: usize) -> Result<[f64; 2]> {
    let starts = runs.iter().map(|run| run.point(0)[axis]);
    if let Some([from, to]) = runs[0].look().chosen(axis)? {
        let outside = starts
            .filter(|start| !(from..=to).contains(start))
            .flat_map(|start| [-0.05, 0.05].map(|side| start + side * (to - from)));
        return Ok(hull(outside.chain([from, to])).unwrap_or([from, to]));
    }
    let minimum = runs[0].look().minimum.map(|minimum| minimum[axis]);
    let [from, to] =
        hull(runs.iter().flat_map(|run| run.framed()).map(|point| point[axis]).chain(minimum)).unwrap_or([0.0; 2]);
    // A run that came from one side only is shown with the far side of its hollow.
    let beyond = runs.iter().filter(|run| !run.blows_up() && run.is_on_curve()).map(|run| {
        let (start, end) = (run.point(0)[axis], run.point(run.steps_taken())[axis]);
        end + 0.6 * (end - start)
    });
    Ok(padded(hull(beyond.chain([from, to])).unwrap_or([from, to]), 0.12))
}

/// Draws a run's points: arrows and dots for a few steps, a plain line for many. The line is that of a
/// `series`, in a halo of some `widening` if another lies on it.
pub(super) fn trail(
    panel: &mut Panel,
    run: &Walk,
    points: Vec<Point>,
    (series, widening): (usize, f64),
    label: &str,
    arrows: bool,
) {
    let (pen, marker) = style::series(series);
    let dotted = !run.is_ball() && run.steps_taken() <= DOTTED;
    let pen = Pen { width: if dotted { 1.1 } else { 1.5 }, ..pen };
    if widening > 0.0 {
        panel.add(Mark::Line(points.clone(), pen.halo(widening)).layer().loose());
    }
    let dots = dotted.then(|| {
        Mark::Dots(points.clone(), pen.ink, marker, if run.steps_taken() <= 20 { 3.4 } else { 2.3 } + widening / 2.0)
    });
    let line = if arrows && !run.is_ball() { Mark::Arrows(points, pen) } else { Mark::Line(points, pen) };
    panel.add(line.named(run.label()).label(label));
    if let Some(dots) = dots {
        panel.add(dots.layer().loose());
    }
}

/// The grey dot of the start.
pub(super) fn start_dot(point: Point, labelled: bool) -> crate::figure::panel::Layer {
    Mark::Dots(vec![point], GREY, Marker::Disc, 5.5).layer().label(if labelled {
        tr!("départ", "start")
    } else {
        String::new()
    })
}

/// A run on its curve, up to step `until`.
pub(super) fn on_curve(run: &Walk, range: [f64; 2], until: usize) -> Panel {
    let mut panel = graph(&run.cost, &run.look(), range);
    let height = |θ: f64| [θ, run.cost.at(&[θ])];
    let visited = |t: usize| [run.point(t)[0], run.trace.costs()[t]];
    let now = until.min(run.steps_taken());
    let points = (0..=now).map(visited);
    // Small steps hug the curve: they read better as the stretch of it that was travelled.
    let is_small = |t: usize| run.trace.stride(t) < 0.12 * (range[1] - range[0]);
    if run.is_ball() || (run.steps_taken() > DOTTED && (0..run.steps_taken()).all(is_small)) {
        let [from, to] = hull(points.clone().map(|[θ, _]| θ)).unwrap_or(range);
        let travelled = spaced([from.max(range[0]), to.min(range[1])], 240).map(height).collect();
        panel.add(Mark::Line(travelled, Pen { width: 2.8, ..style::series(0).0 }).layer().loose());
        if until >= run.steps_taken() {
            panel.add(Mark::Unseen(points.collect()).named(run.label()).loose());
        }
    } else {
        trail(&mut panel, run, points.collect(), (0, 0.0), "", true);
    }
    let here = Mark::Dots(vec![visited(now)], BRICK, Marker::Disc, if run.is_ball() { 7.0 } else { 5.0 });
    panel.with(start_dot(height(run.point(0)[0]), true)).with(here.layer().loose())
}

/// Axes with the time of `run` across, from 0.
pub(super) fn timeline(run: &Walk, y_label: &str) -> Panel {
    let panel = Panel::new(run.time_label(), y_label).ticks(0, if run.is_ball() { Ticks::Plain } else { Ticks::Whole });
    panel.including(0, 0.0).including(0, 1.0)
}

/// θ against time. Time stops a little after the last step that is still within `range`.
pub(super) fn over_time(run: &Walk, range: [f64; 2]) -> Panel {
    let mut panel = timeline(run, &run.look().variables[0]).range(1, range).with(Mark::Guide(1, 0.0).layer());
    let last_inside = run.trace.positions().rposition(|θ| (range[0]..=range[1]).contains(&θ[0])).unwrap_or(0);
    let horizon = run.time((last_inside + 2).max(12).min(run.steps_taken())).max(1.0);
    let points = run.points().enumerate().map(|(t, [θ, _])| [run.time(t), θ]).collect();
    trail(&mut panel, run, points, (0, 0.0), "", false);
    panel.range(0, [-0.03 * horizon, 1.03 * horizon])
}

/// Each coordinate of one run against time, where its swings show.
pub(super) fn swings(run: &Walk) -> Panel {
    let (names, variables) = (run.look().variables, run.cost.variables());
    let mut panel = timeline(run, &names[..variables].join(", "));
    for (axis, name) in names.iter().map(|name| &**name).enumerate().take(variables) {
        let points = run.points().enumerate().map(|(t, point)| [run.time(t), point[axis]]).collect();
        let line = Mark::Line(points, Pen { width: 1.4, ..style::series(axis).0 }).named(name);
        panel.add(line.label(if variables > 1 { name } else { "" }));
    }
    panel
}

/// Has the caption say when the run leaves this panel, whose first axes are its variables.
pub(super) fn noting_exit(panel: Panel, run: &Walk) -> Panel {
    let (trace, axes, is_ball) = (run.trace.clone(), run.axes, run.is_ball());
    let remark = move |window: Window| {
        let is_out = |θ: &[f64], side: usize| {
            θ.get(axes[side]).is_some_and(|θ| !(window[side][0]..=window[side][1]).contains(θ))
        };
        let t = trace.positions().position(|θ| is_out(θ, 0) || is_out(θ, 1))?;
        Some(if is_ball {
            tr!("Elle sort du cadre.", "It leaves the frame.")
        } else {
            tr!("Elle sort du cadre au pas {t}.", "It leaves the frame at step {t}.")
        })
    };
    Panel { remark: Some(std::sync::Arc::new(remark)), ..panel }
}

impl Plot for Trajectory<Curve> {
    fn plot(&self) -> Figure {
        Figure::build(|| {
            let walk = self.walk();
            let range = range(&[walk], 0)?;
            let panels = vec![
                noting_exit(on_curve(&walk, range, usize::MAX), &walk).title(walk.label()),
                over_time(&walk, range),
            ];
            Ok(Scene::new(
                if self.is_ball() { "ball" } else { "descent" },
                panels,
                walk.look().introduced(self.verdict()),
            ))
        })
    }
}
