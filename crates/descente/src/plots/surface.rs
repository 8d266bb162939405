//! A cost in two variables seen from above, with runs on it.

use super::relief::perspective;
use super::walk::{self, start_dot, trail};
use super::{Plot, PlotMap, Subject, Walk, field, terrain};
use crate::Result;
use crate::figure::Figure;
use crate::figure::axis::Ticks;
use crate::figure::extent::{Window, hull, padded};
use crate::figure::panel::{Field, Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{BRICK, INK, Marker};
use crate::look::Look;
use crate::objective::regression::{Data, Dataset};
use crate::objective::{Cost, Surface, Terrain};
use crate::plane::Point;
use crate::run::Trajectory;
use crate::sampling::uneven;
use crate::text::error::bail;
use crate::text::language::tr;
use crate::text::notation::about;

/// The window that shows `runs`. Unless the student chose it, it is as wide as it is high.
pub(super) fn window(runs: &[Walk]) -> Result<Window> {
    let mut window = [walk::range(runs, 0)?, walk::range(runs, 1)?];
    let spans = window.map(|[from, to]| to - from);
    let widest = spans[0].max(spans[1]);
    let comparable = runs[0].look().minimum.is_none() || widest < 10.0 * spans[0].min(spans[1]);
    if runs[0].look().chosen[0].is_none() && comparable {
        window = window.map(|[from, to]| [-0.55, 0.55].map(|side| from.midpoint(to) + side * widest));
    }
    Ok(window)
}

/// The window of a surface that has no run on it, and the range of its heights there.
pub(super) fn bare_window(cost: &Cost, look: &Look) -> Result<(Window, [f64; 2])> {
    cost.verify()?;
    let window = [look.range(0)?, look.range(1)?];
    match hull(uneven(window[0], 81).flat_map(|x| uneven(window[1], 81).map(move |y| cost.at(&[x, y])))) {
        Some(heights) => Ok((window, heights)),
        None => bail!(
            "Le coût n'a aucune valeur finie dans ce cadre : choisissez-en un autre avec .over((a, b), (c, d)).",
            "The cost has no finite value in this frame: choose another with .over((a, b), (c, d))."
        ),
    }
}

/// The level lines.
pub(super) fn map(heights: Field, look: &Look, window: Window) -> Panel {
    let [x, y] = look.variables.each_ref().map(|name| &**name);
    let mut panel = Panel { equal: true, ..Panel::new(x, y) }.range(0, window[0]).range(1, window[1]);
    panel.add(Mark::Contours(heights).named(&*look.cost));
    if let Some(minimum) = look.minimum {
        panel.add(Mark::Dots(vec![minimum], INK, Marker::Cross, 4.0).labelled("minimum"));
    }
    panel
}

/// The level lines that `runs` are drawn on.
pub(super) fn bare_map(runs: &[Walk], window: Window) -> Panel {
    map(terrain::ground(runs), &runs[0].look(), window).note(terrain::held(&runs[0]))
}

/// The level lines, and a run up to step `until`.
pub(super) fn map_of(run: &Walk, window: Window, until: usize) -> Panel {
    let mut panel = bare_map(&[*run], window);
    let points: Vec<_> = run.points().take(until.saturating_add(1)).collect();
    let now = points[points.len() - 1];
    trail(&mut panel, run, points, (0, 0.0), "", true);
    panel.add(start_dot(run.point(0), true));
    if until > 0 {
        panel.add(Mark::Dots(vec![now], BRICK, Marker::Disc, 4.5).layer());
    }
    panel
}

/// The cost against time.
pub(super) fn cost_curves(runs: &[Walk]) -> Panel {
    let mut panel = cost_axes(runs);
    for (series, run) in runs.iter().enumerate() {
        trail(
            &mut panel,
            run,
            run.progress(),
            (series, 0.0),
            &if runs.len() > 1 { run.label() } else { String::new() },
            false,
        );
    }
    panel
}

impl Walk<'_> {
    /// What the run is judged by, against time.
    pub(super) fn progress(&self) -> Vec<Point> {
        let (_, factor) = self.subject.measure();
        self.cached_costs().iter().map(|&(t, cost)| [self.time(t as usize), factor * cost]).collect()
    }
}

/// Axes for the cost against time: on a log scale if it is positive and spans enough.
pub(super) fn cost_axes(runs: &[Walk]) -> Panel {
    let (name, factor) = runs[0].subject.measure();
    let mut panel = walk::timeline(&runs[0], &name);
    let extent = |runs: &mut dyn Iterator<Item = &Walk>| {
        hull(runs.flat_map(|run| run.cached_costs()).map(|(_, cost)| factor * cost))
    };
    let [low, high] = extent(&mut runs.iter()).unwrap_or([0.0; 2]);
    let is_log = low > 0.0 && high > 50.0 * low;
    if is_log {
        panel = panel.ticks(1, Ticks::Log);
        panel.axes[1].label += &tr!(" (échelle log.)", " (log scale)");
    }
    // A run that blows up must not flatten those that it is compared with.
    match extent(&mut runs.iter().filter(|run| !run.blows_up())).filter(|_| runs.iter().any(|run| run.blows_up())) {
        Some([low, high]) if is_log => panel.range(1, [low / 2.0, high * 30.0]),
        Some(range) => panel.range(1, [padded(range, 0.07)[0], padded(range, 1.0)[1]]),
        None => panel,
    }
}

impl Surface {
    fn scene(&self, name: &str, with_relief: bool) -> Figure {
        Figure::build(|| {
            let (window, heights) = bare_window(&self.cost, &self.look)?;
            let [low, high] = heights.map(about);
            let caption = tr!(
                "Chaque ligne de niveau relie des points de même coût ; les plus sombres sont les plus basses. Les valeurs relevées vont de {low} à {high}.",
                "Each level line joins points of equal cost; the darkest are the lowest. The sampled values go from {low} to {high}."
            );
            Ok(Scene::new(
                name,
                panels(
                    map(field(&self.cost), &self.look, window),
                    with_relief.then(|| perspective(field(&self.cost), &self.look, window, None)),
                ),
                self.look.introduced(caption),
            ))
        })
    }
}

fn panels(above: Panel, relief: Option<Panel>) -> Vec<Panel> {
    match relief {
        Some(relief) => {
            vec![relief.title(tr!("en relief", "in relief")), above.title(tr!("vu de dessus", "from above"))]
        }
        None => vec![above],
    }
}

impl<L: Subject> Trajectory<L> {
    fn scene(&self, name: &str, with_relief: bool) -> Figure {
        Figure::build(|| {
            let walk = [self.walk()];
            let window = window(&walk)?;
            let relief =
                with_relief.then(|| perspective(terrain::ground(&walk), &walk[0].look(), window, Some(&walk[0])));
            let above = walk::noting_exit(map_of(&walk[0], window, usize::MAX), &walk[0]).title(walk[0].label());
            Ok(Scene::new(name, panels(above, relief), walk[0].look().introduced(self.verdict())))
        })
    }
}

macro_rules! maps {
    ($($kind:ty),*) => {$(
        impl PlotMap for $kind {
            fn contours(&self) -> Figure {
                self.scene("contours", false)
            }
            fn relief(&self) -> Figure {
                self.scene("relief", true)
            }
        }
    )*};
}
maps!(Surface, Trajectory<Surface>, Trajectory<Data>, Trajectory<Terrain>, Trajectory<Dataset>);

impl Plot for Surface {
    fn plot(&self) -> Figure {
        self.relief()
    }
}

/// A run on its map, beside its cost.
pub(super) fn journey(walk: Walk) -> Figure {
    Figure::build(|| {
        let above = walk::noting_exit(map_of(&walk, window(&[walk])?, usize::MAX), &walk).title(walk.label());
        let mut panels = vec![above, cost_curves(&[walk])];
        panels.extend(walk.is_ball().then(|| walk::swings(&walk)));
        Ok(Scene::new("descent", panels, walk.look().introduced(walk.verdict())))
    })
}

impl Plot for Trajectory<Surface> {
    fn plot(&self) -> Figure {
        journey(self.walk())
    }
}
