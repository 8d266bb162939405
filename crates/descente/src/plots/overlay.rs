//! Several runs on one map, beside their costs. None may hide another.

use super::walk::{start_dot, trail};
use super::{Walk, surface};
use crate::Result;
use crate::figure::axis::Ticks;
use crate::figure::extent::{Window, hull};
use crate::figure::panel::{Mark, Panel};
use crate::figure::style::{self, PAPER};
use crate::plane::{Point, difference, nearest_on, norm};
use crate::text::language::tr;

/// As a share of the map's side: closer than this, one line covers another, and one end marker another.
const ON_A_LINE: f64 = 0.006;
const ON_A_MARKER: f64 = 0.025;

/// All that stays the same while the runs are played.
pub(super) struct Overlay<'a> {
    runs: &'a [Walk<'a>],
    window: Window,
    /// The map and the axes of the costs, with no run on them yet.
    backdrops: [Panel; 2],
    /// What is taken from each cost, so that a log scale can show it.
    floor: f64,
    /// From back to front: each run's rank, and how many of those in front of it would hide it.
    order: Vec<(usize, usize)>,
}

impl<'a> Overlay<'a> {
    pub fn new(runs: &'a [Walk<'a>]) -> Result<Self> {
        let window = surface::window(runs)?;
        let lines: Vec<Vec<Point>> = runs.iter().map(|run| seen(run, window, usize::MAX)).collect();
        let lengths: Vec<f64> = lines.iter().map(|line| length(line)).collect();
        // The run with the most ink goes at the back.
        let mut ranks: Vec<usize> = (0..runs.len()).collect();
        ranks.sort_by_key(|&rank| -(20.0 * lengths[rank]).round() as i64);
        let covers = |place: usize| {
            ranks[place + 1..].iter().filter(|&&front| hides(&lines[front], &lines[ranks[place]])).count()
        };
        let order = (0..runs.len()).map(|place| (ranks[place], covers(place))).collect();
        let (costs, floor) = log_axes(runs);
        Ok(Self { runs, window, backdrops: [surface::bare_map(runs, window), costs], floor, order })
    }

    /// The map and the costs, up to step `until`.
    pub fn panels(&self, until: usize) -> Vec<Panel> {
        let [mut map, mut costs] = self.backdrops.clone();
        let ends: Vec<Point> =
            self.runs.iter().map(|run| seen(run, self.window, until).pop().unwrap_or([f64::NAN; 2])).collect();
        let (labels, mut markers) = (short_labels(self.runs), Vec::new());
        for (place, &(rank, covered)) in self.order.iter().enumerate() {
            let (run, (pen, marker)) = (&self.runs[rank], style::series(rank));
            let widening = 4.5 * covered.min(3) as f64;
            let points = run.points().take(until.saturating_add(1)).collect();
            trail(&mut map, run, points, (rank, widening), "", true);
            let progress = run.progress().into_iter().take_while(|[t, _]| *t <= until as f64);
            let progress = progress.map(|[t, cost]| [t, cost - self.floor]).collect();
            trail(&mut costs, run, progress, (rank, widening), &run.label_among(self.runs), false);

            let is_on_it = |(front, _): &&(usize, usize)| norm(difference(ends[*front], ends[rank])) < ON_A_MARKER;
            let radius = 4.5 + 3.5 * self.order[place + 1..].iter().filter(is_on_it).count().min(4) as f64;
            let end = [0, 1].map(|i| self.window[i][0] + ends[rank][i] * (self.window[i][1] - self.window[i][0]));
            markers.push(Mark::Dots(vec![end], PAPER, marker, radius + 1.0).layer());
            markers.push(Mark::Dots(vec![end], pen.ink, marker, radius).layer().label(&labels[rank]));
        }
        for (rank, run) in self.runs.iter().enumerate() {
            map.add(start_dot(run.point(0), rank == 0));
        }
        vec![markers.into_iter().fold(map, Panel::with), costs]
    }
}

/// The points of a run that are in the window, each coordinate from 0 to 1.
fn seen(run: &Walk, window: Window, until: usize) -> Vec<Point> {
    let share = |point: Point| [0, 1].map(|i| (point[i] - window[i][0]) / (window[i][1] - window[i][0]));
    let points = run.points().take(until.saturating_add(1)).map(share);
    points.filter(|point| point.iter().all(|share| (0.0..=1.0).contains(share))).collect()
}

fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|pair| norm(difference(pair[1], pair[0]))).sum()
}

/// Whether nearly all of the line at the `back` lies under the one in `front`.
fn hides(front: &[Point], back: &[Point]) -> bool {
    let spaced = |line: &[Point], most: usize| {
        let mut points = line.to_vec();
        points.dedup_by(|next, kept| norm(difference(*next, *kept)) < ON_A_LINE);
        points.iter().copied().step_by(points.len() / most + 1).collect::<Vec<_>>()
    };
    let (samples, front) = (spaced(back, 40), spaced(front, 2_000));
    let is_on_it = |point: &&Point| {
        front.windows(2).any(|pair| norm(difference(nearest_on([pair[0], pair[1]], **point), **point)) < ON_A_LINE)
    };
    samples.len() > 1 && 10 * samples.iter().filter(is_on_it).count() > 9 * samples.len()
}

/// The labels without the settings that they all share, or just the rules' names if those differ.
fn short_labels(runs: &[Walk]) -> Vec<String> {
    let labels: Vec<String> = runs.iter().map(|run| run.label_among(runs)).collect();
    let parts: Vec<Vec<&str>> = labels.iter().map(|label| label.split(", ").collect()).collect();
    let short = |own: &Vec<&str>| {
        let is_unique = |part: &&str| parts.iter().filter(|other| other.contains(part)).count() == 1;
        let name = own.iter().take(1).copied().find(|name| is_unique(name) && !name.contains('='));
        let telling: Vec<&str> =
            own.iter().copied().filter(|part| !parts.iter().all(|other| other.contains(part))).collect();
        name.map_or_else(|| if telling.is_empty() { own } else { &telling }.join(", "), str::to_owned)
    };
    parts.iter().map(short).collect()
}

/// Axes for the costs on a log scale, and what is taken from them: a known minimum, or enough to make them positive.
fn log_axes(runs: &[Walk]) -> (Panel, f64) {
    let costs = |runs: &mut dyn Iterator<Item = &Walk>| -> Vec<f64> {
        runs.flat_map(Walk::progress).map(|[_, cost]| cost).collect()
    };
    let bounded = costs(&mut runs.iter().filter(|run| !run.blows_up()));
    let shown = if bounded.is_empty() { costs(&mut runs.iter()) } else { bounded };
    let (name, lowest) = (runs[0].subject.measure().0, shown.iter().copied().fold(0.0, f64::min));
    let (floor, name) = match runs[0].subject.least() {
        Some(least) => (least, format!("{name} − minimum")),
        None if lowest < 0.0 => (lowest, tr!("{name} − plus bas atteint", "{name} − lowest reached")),
        None => (0.0, name),
    };
    let longest = runs.iter().map(|run| run.steps_taken()).max().unwrap_or(0);
    let panel = super::walk::timeline(&runs[0], &tr!("{name} (échelle log.)", "{name} (log scale)"));
    let [low, high] = hull(shown.iter().map(|cost| cost - floor).filter(|cost| *cost > 0.0)).unwrap_or([0.1, 1.0]);
    // A run that blows up, or that lands on zero but for rounding, must not flatten the others.
    let low = low.max(1e-12 * high);
    let margin = (high / low).powf(0.06).max(1.05);
    let top = high * margin * if runs.iter().any(|run| run.blows_up()) { 10.0 } else { 1.0 };
    (panel.ticks(1, Ticks::Log).including(0, longest as f64).range(1, [low / margin, top]), floor)
}
