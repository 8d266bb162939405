//! Several runs in one figure.

use super::overlay::Overlay;
use super::{Subject, Walk, surface, walk};
use crate::figure::Figure;
use crate::figure::extent::{hull, padded};
use crate::figure::panel::Panel;
use crate::figure::scene::Scene;
use crate::run::{Method, Trajectory};
use crate::text::language::tr;
use crate::{Result, input, limits};

/// Draws several runs, or several trainings, in one figure: `compare([&walk, &walk.named("twin")])`.
///
/// Descents on the same cost of two variables or more share one map, beside their costs. Other runs go side by side.
pub fn compare<T: Comparable, const N: usize>(runs: [&T; N]) -> Figure {
    T::compare(&runs)
}

/// What [`compare`] takes: finished descents and balls, or finished trainings.
pub trait Comparable {
    #[doc(hidden)]
    fn compare(runs: &[&Self]) -> Figure;
}

impl<L: Subject> Comparable for Trajectory<L> {
    fn compare(runs: &[&Self]) -> Figure {
        Figure(draw(&runs.iter().map(|run| run.walk()).collect::<Vec<_>>()))
    }
}

fn draw(runs: &[Walk]) -> Result<Scene> {
    if share_a_map(runs)? {
        return Ok(on_one_map("comparison", Overlay::new(runs)?.panels(usize::MAX), verdicts(runs)));
    }
    Ok(stacked("comparison", side_by_side(runs, 1.0)?, swings(runs), verdicts(runs)))
}

/// Fails on too many runs, or on none. A ball counts in seconds, so it cannot share the descents' axis of time.
pub(super) fn share_a_map(runs: &[Walk]) -> Result<bool> {
    input::length(&tr!("trajets", "runs"), runs.len() as f64, limits::PANELS)?;
    Ok(share_a_cost(runs) && !runs.iter().any(|run| run.is_on_curve() || run.is_ball()))
}

pub(super) fn on_one_map(name: &str, panels: Vec<Panel>, caption: String) -> Scene {
    Scene::new(name, panels, caption).sized(860.0, 420.0)
}

/// Each run's landscape with its `swings`, if it has any: under it, or beside it if there are many.
pub(super) fn stacked(name: &str, landscapes: Vec<Panel>, swings: Vec<Panel>, caption: String) -> Scene {
    match landscapes.len() {
        _ if swings.is_empty() => Scene::new(name, landscapes, caption),
        columns @ 2..=3 => {
            Scene { columns, shares_titles: true, ..Scene::new(name, [landscapes, swings].concat(), caption) }
                .sized([780.0, 860.0][columns - 2], 540.0)
        }
        _ => Scene::new(name, landscapes.into_iter().zip(swings).flat_map(<[Panel; 2]>::from).collect(), caption),
    }
}

fn share_a_cost(runs: &[Walk]) -> bool {
    let minimum = runs[0].look().minimum;
    runs.iter().all(|run| {
        let is_same =
            run.cost.identity() == runs[0].cost.identity() || (minimum.is_some() && run.look().minimum == minimum);
        is_same && run.axes == runs[0].axes
    })
}

/// One panel per run, each shown up to `progress` (from 0 to 1) of its length.
pub(super) fn side_by_side(runs: &[Walk], progress: f64) -> Result<Vec<Panel>> {
    let same_cost = share_a_cost(runs);
    let panel = |run: &Walk| {
        let (until, alone) = (run.index_at(progress), std::slice::from_ref(run));
        let framing = if same_cost { runs } else { alone };
        let (panel, note) = if run.is_on_curve() {
            let range = walk::range(framing, 0)?;
            (walk::on_curve(run, range, until), (progress == 1.0).then(|| run.journey(range)))
        } else {
            let note = (progress == 1.0).then(|| tr!("elle {}", "it {}", run.outcome()));
            (surface::map_of(run, surface::window(framing)?, until), note)
        };
        Ok(panel.title(run.label_among(runs)).note(note.unwrap_or_default()))
    };
    runs.iter().map(panel).collect()
}

/// θ against time for each run, if one of them swings in a way that its landscape cannot show: on a
/// curve every swing retraces the same stretch, and a ball leaves no dots to count.
pub(super) fn swings(runs: &[Walk]) -> Vec<Panel> {
    if 2 * runs.len() > limits::PANELS
        || !runs.iter().any(|run| run.is_ball() || (run.is_on_curve() && has_inertia(run)))
    {
        return Vec::new();
    }
    let bounded = || runs.iter().filter(|run| !run.blows_up());
    let shared =
        hull(bounded().flat_map(|run| run.trace.positions().flatten().copied())).filter(|_| share_a_cost(runs));
    runs.iter()
        .map(|run| shared.into_iter().fold(walk::swings(run), |panel, range| panel.range(1, padded(range, 0.07))))
        .collect()
}

fn has_inertia(run: &Walk) -> bool {
    matches!(&run.method, Method::Descent(rule) if rule.optimiser.about().memory > 0)
}

pub(super) fn verdicts(runs: &[Walk]) -> String {
    let verdict = |run: &Walk| match runs.len() {
        ..=4 if run.is_ball() => run.verdict(),
        ..=4 => {
            let sentence = run.verdict();
            let (initial, rest) = sentence.split_at(sentence.ceil_char_boundary(1));
            tr!("Avec {}, {}{rest}", "With {}, {}{rest}", run.label(), initial.to_lowercase())
        }
        _ => tr!("{} : {}.", "{}: {}.", run.label(), run.outcome()),
    };
    runs.iter().map(verdict).collect::<Vec<_>>().join(" ")
}
