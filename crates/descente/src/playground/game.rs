//! From a playground's fields to its runs and their figure.

use super::fields::{Fields, RACERS, RULES};
use crate::figure::extent::{hull, padded};
use crate::figure::scene::Scene;
use crate::look::Look;
use crate::objective::formula::{self, Formula};
use crate::objective::{Cost, Curve, Definition, Surface};
use crate::optimiser::Written;
use crate::plots::{self, Subject};
use crate::run::{Descent, Trajectory, Tuning};
use crate::text::error::{bail, error};
use crate::text::language::tr;
use crate::vector::norm;
use crate::{Result, input, limits};

/// Where a start is looked for, in this order, when none is given.
const STARTS: [f64; 8] = [-2.3, 1.6, 0.4, -0.4, 12.0, -12.0, 120.0, 1200.0];
/// The steps of the descent that looks for what an empty frame should show.
const PILOT: usize = 300;

/// A cost, where its runs start, and the part of it that is shown.
pub(crate) struct Game {
    cost: Cost,
    look: Look,
    pub start: Vec<f64>,
    pub window: Vec<[f64; 2]>,
    /// Whether the window was stretched to hold the start.
    pub is_widened: bool,
}

impl Game {
    pub fn new(fields: &Fields) -> Result<Self> {
        let mut game = Self::unframed(fields)?;
        let names: Vec<_> = game.look.variables[..game.start.len()].iter().map(|name| vec![name.to_string()]).collect();
        if fields.typed("over").is_empty() {
            game.frame();
        } else {
            let bound_names: Vec<_> = names.iter().flat_map(|names| [names.clone(), names.clone()]).collect();
            let bounds = fields.numbers("over", &bound_names)?;
            let ranges = bounds.chunks(2).map(|range| input::interval([range[0], range[1]]));
            game.window = Fields::blame("over", ranges.collect())?;
        }
        if !fields.typed("from").is_empty() {
            // On a curve, θ₀ is the course's name for the start.
            let start_names =
                if let [only] = &names[..] { vec![vec![only[0].clone(), format!("{}₀", only[0])]] } else { names };
            game.start = fields.numbers("from", &start_names)?;
            for (range, &θ) in game.window.iter_mut().zip(&game.start) {
                Fields::blame("from", input::position("θ", θ))?;
                if !holds(*range, θ) {
                    *range = rounded(padded([range[0].min(θ), range[1].max(θ)], 0.05));
                    game.is_widened = true;
                }
            }
        } else if !game.shows(&game.start) {
            game.start = game.window.iter().map(|[from, to]| round(from + 0.15 * (to - from), [*from, *to])).collect();
        }
        Ok(game)
    }

    /// The cost alone, with a start that suits it.
    pub fn unframed(fields: &Fields) -> Result<Self> {
        let text = fields.typed("cost");
        if text.is_empty() {
            bail!("Tapez un coût, comme θ² ou x² + 2y².", "Type a cost, such as θ² or x² + 2y².");
        }
        let (label, formula) = Fields::blame("cost", formula::read_cost(text, 2))?;
        let declared = label.map_or(0, |label| label.parameters.len());
        let (cost, look) = if declared.max(Formula::variables([&formula]).len()) < 2 {
            let Curve { cost, look } = text.define();
            (cost, look)
        } else {
            let Surface { cost, look } = text.define();
            (cost, look)
        };
        let size = cost.variables();
        let mut starts = STARTS.iter().flat_map(|&x| [1, 0, 2, 3, 4].map(|y| [x, STARTS[y]][..size].to_vec()));
        let start = starts.find(|start| cost.at(start).is_finite()).unwrap_or_else(|| STARTS[..size].to_vec());
        Ok(Self { cost, look, start, window: vec![[-3.0, 3.0]; size], is_widened: false })
    }

    /// Moves the window if it misses the start, or the bottom that lies below it.
    fn frame(&mut self) {
        let bottom = self.bottom().unwrap_or_else(|| self.start.clone());
        if !self.shows(&self.start) || !self.shows(&bottom) {
            let ends = || self.start.iter().zip(&bottom);
            let reach = 0.6 * ends().map(|(start, end)| (end - start).abs()).fold(3.0, f64::max);
            let ranges = ends().filter_map(|(start, end)| hull([*start, end - reach, end + reach]));
            self.window = ranges.map(|range| rounded(padded(range, 0.1))).collect();
        }
    }

    /// Where a careful descent from the start comes to rest, if it does.
    pub fn bottom(&self) -> Option<Vec<f64>> {
        let ground = Surface { cost: self.cost.clone(), look: self.look.clone() };
        let pilot = Descent::starting(&ground, &self.start).backtracking().steps(PILOT).ok()?;
        let slope = |t: usize| norm(pilot.trace.slope(t));
        let has_slowed = slope(pilot.steps_taken()) <= 0.01 * slope(0);
        (has_slowed && norm(pilot.trace.end()) < 1e15).then(|| pilot.trace.end().to_vec())
    }

    pub fn shows(&self, point: &[f64]) -> bool {
        self.window.iter().zip(point).all(|(range, θ)| holds(*range, *θ))
    }

    pub fn can_start(&self) -> bool {
        self.cost.at(&self.start).is_finite()
    }

    /// The runs on their landscape and, if there is room, their progress beside it.
    pub fn scene(&self, fields: &Fields, is_wide: bool) -> Result<Scene> {
        let (cost, mut look) = (self.cost.clone(), self.look.clone());
        look.chosen = [0, 1].map(|axis| self.window.get(axis).copied());
        match self.start.len() {
            1 => self.draw(&Curve { cost, look }, fields, is_wide),
            _ => self.draw(&Surface { cost, look }, fields, is_wide),
        }
    }

    fn draw<L: Subject + Clone>(&self, ground: &L, fields: &Fields, is_wide: bool) -> Result<Scene> {
        let steps = input::whole(
            &tr!("Le nombre de pas", "The number of steps"),
            fields.number("steps")?,
            0..=limits::PLAYGROUND_STEPS,
        )?;
        let racers = RACERS.into_iter().filter(|racer| fields.uses(&format!("eta{racer}")));
        let run = |racer| tuned(Descent::starting(ground, &self.start), fields, racer)?.steps(steps);
        let runs: Vec<Trajectory<L>> = racers.map(run).collect::<Result<_>>()?;
        plots::played(&runs.iter().map(Trajectory::walk).collect::<Vec<_>>(), is_wide)
    }

    /// How the cost was read.
    pub fn reading(&self) -> String {
        self.look.introduced(String::new())
    }
}

fn tuned<L: Subject + Clone>(descent: Descent<L>, fields: &Fields, racer: &str) -> Result<Descent<L>> {
    let own = |name: &str| format!("{name}{racer}");
    let descent = descent.rate(fields.number(&own("eta"))?);
    Ok(match &*fields.text(&own("rule")) {
        "plain" => descent,
        "momentum" => descent.momentum(fields.number(&own("beta"))?),
        "nesterov" => descent.nesterov(fields.number(&own("beta"))?),
        "rmsprop" => descent.rmsprop(),
        "adam" => descent.adam(),
        "newton" => descent.newton(),
        "own" => {
            let advice = || {
                Err(error!(
                    "Écrivez une mise à jour par ligne, comme θ ← θ − ηg.",
                    "Write one update on each line, such as θ ← θ − ηg."
                ))
            };
            descent.by(Fields::blame("own", Written::read(&fields.text(&own("own"))).unwrap_or_else(advice))?)
        }
        _ => {
            let known = RULES.map(|(name, _)| name).join(", ");
            bail!("Cette règle est inconnue : choisissez parmi {known}.", "This rule is unknown: choose from {known}.")
        }
    })
}

fn holds([from, to]: [f64; 2], θ: f64) -> bool {
    (from..=to).contains(&θ)
}

/// A value with as many digits as a picture of this range can tell apart.
pub(super) fn round(value: f64, [from, to]: [f64; 2]) -> f64 {
    let power = ((to - from) / 100.0).log10().floor() as i32;
    format!("{}e{power}", (value / 10_f64.powi(power)).round() + 0.0).parse().unwrap_or(value)
}

fn rounded(range: [f64; 2]) -> [f64; 2] {
    range.map(|bound| round(bound, range))
}
