//! The same descent with several rates.

use super::comparison::verdicts;
use super::many_rates::many;
use super::{Subject, Table, Walk, walk};
use crate::figure::panel::Panel;
use crate::figure::scene::Scene;
use crate::figure::{Entry, Figure, Plot};
use crate::run::{Runs, Trajectory};
use crate::text::language::tr;
use crate::{Result, limits};

/// Up to this many rates, each is drawn and told in full.
const FEW: usize = limits::PANELS / 2;

impl<L: Subject> Plot for Runs<Trajectory<L>> {
    fn plot(&self) -> Figure {
        let walks = self.walks();
        if walks.len() > FEW {
            return many(walks);
        }
        let walks: Vec<Walk> = walks.into_iter().map(|(_, walk)| walk).collect();
        walks[0].subject.few_rates(&walks)
    }
}

impl<L: Subject> Runs<Trajectory<L>> {
    fn walks(&self) -> Vec<(f64, Walk<'_>)> {
        self.runs.iter().map(|(rate, run)| (*rate, run.walk())).collect()
    }

    /// One row per rate, with its steps, what it ends on, and how: `runs.table()`.
    pub fn table(&self) -> Table {
        let walks = self.walks();
        let (rate, (measure, factor)) = (walks[0].1.look().rate, walks[0].1.subject.measure());
        let row = |(η, walk): &(f64, Walk)| {
            vec![η.text(), walk.steps_taken().text(), (factor * walk.final_cost()).text(), walk.summary()]
        };
        let columns = vec![
            rate.to_owned(),
            tr!("pas", "steps"),
            tr!("{measure} à la fin", "final {measure}"),
            tr!("bilan", "outcome"),
        ];
        Table::of(columns, walks.iter().map(row).collect(), walks[0].1.look().introduced(String::new()))
    }
}

pub(super) fn figure(walks: &[Walk], panels: Result<Vec<Panel>>) -> Figure {
    Figure(panels.map(|panels| Scene::new("rates", panels, walks[0].look().introduced(verdicts(walks)))))
}

/// For each run: its steps on the curve, beside θ against time.
pub(super) fn row_by_row(walks: &[Walk]) -> Result<Vec<Panel>> {
    let row = |run: &Walk| {
        let outcome = tr!("elle {}", "it {}", run.outcome());
        let range = walk::range(&[*run], 0)?;
        Ok([walk::on_curve(run, range, usize::MAX).title(run.label()), walk::over_time(run, range).title(outcome)])
    };
    Ok(walks.iter().map(row).collect::<Result<Vec<_>>>()?.concat())
}

/// What the sequence θ ← λθ does, in words: `regime(-0.5)`.
pub fn regime(λ: f64) -> String {
    match λ {
        0.0 => tr!("arrive en un seul pas", "arrives in a single step"),
        1.0 => tr!("ne bouge pas", "does not move"),
        -1.0 => tr!("rebondit sans fin", "bounces for ever"),
        0.0..1.0 => tr!("converge sans osciller", "converges without oscillating"),
        -1.0..0.0 => tr!("converge en oscillant", "converges while oscillating"),
        _ if λ.is_nan() => tr!("indéfini", "undefined"),
        _ => tr!("diverge", "diverges"),
    }
}
