//! One run or two, on a landscape whose axes stay still while they change.

use super::comparison::verdicts;
use super::curve::graph;
use super::overlay::Overlay;
use super::walk::{self, start_dot, trail};
use super::{Walk, surface};
use crate::Result;
use crate::figure::extent;
use crate::figure::panel::{Layer, Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style;
use crate::look::Look;
use std::cell::RefCell;
use std::sync::Arc;

/// The landscape and, if the figure `is_wide`, the progress of the runs beside it.
pub(crate) fn played(runs: &[Walk], is_wide: bool) -> Result<Scene> {
    let (first, range) = (&runs[0], walk::range(runs, 0)?);
    let mut panels = match runs {
        _ if first.is_on_curve() => {
            let ground = graph(&first.cost, &first.look(), range);
            let heights = extent::window(&ground)[1];
            let [landscape, progress] = match runs {
                [alone] => [walk::on_curve(alone, range, usize::MAX), walk::over_time(alone, range)],
                _ => on_one_curve(runs, ground, range),
            };
            vec![landscape.range(1, heights), progress]
        }
        [alone] => vec![surface::map_of(alone, surface::window(runs)?, usize::MAX), surface::cost_curves(runs)],
        _ => Overlay::new(runs)?.panels(usize::MAX),
    };
    if !first.is_on_curve() {
        let Look { formula, variables, .. } = first.look();
        reuse(&mut panels[0].layers[0], format!("{variables:?} {formula:?}"));
    }
    panels.truncate(if is_wide { 2 } else { 1 });
    if let [alone] = runs {
        panels[0] = walk::noting_exit(panels[0].clone(), alone);
    }
    Ok(Scene::new("playground", panels, verdicts(runs)))
}

/// Swaps in the last figure's level lines if they are of the same `cost`, so that a drag does not trace them again.
fn reuse(contours: &mut Arc<Layer>, cost: String) {
    thread_local!(static LAST: RefCell<Option<(String, Arc<Layer>)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| match last {
        Some((known, traced)) if *known == cost => *contours = traced.clone(),
        _ => *last = Some((cost, contours.clone())),
    });
}

/// Runs on their curve, and θ against time.
fn on_one_curve(runs: &[Walk], mut curve: Panel, range: [f64; 2]) -> [Panel; 2] {
    let mut progress = walk::timeline(&runs[0], &runs[0].look().variables[0]).range(1, range);
    for (rank, run) in runs.iter().enumerate() {
        let (label, (pen, marker)) = (run.label_among(runs), style::series(rank));
        let visited: Vec<_> = run.points().zip(run.trace.costs()).map(|([θ, _], &cost)| [θ, cost]).collect();
        let end = Mark::Dots(vec![visited[run.steps_taken()]], pen.ink, marker, [7.0, 4.5][rank]);
        trail(&mut curve, run, visited, (rank, 0.0), "", true);
        curve.add(end.layer().label(&label));
        let points = run.points().enumerate().map(|(t, [θ, _])| [run.time(t), θ]).collect();
        trail(&mut progress, run, points, (rank, 0.0), &label, false);
    }
    [curve.with(start_dot([runs[0].point(0)[0], runs[0].cost_at(0)], true)), progress]
}
