//! The two live elements of the lectures: the rolling ball and the one-iteration stepper.

use super::comparison::{on_one_map, share_a_map, side_by_side, stacked, swings, verdicts};
use super::overlay::Overlay;
use super::{Subject, Walk, regression};
use crate::Result;
use crate::figure::Figure;
use crate::figure::axis::Ticks;
use crate::figure::panel::{Mark, Panel};
use crate::figure::player::{Control, Mode, Player};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BRICK, GREY, Marker, Pen};
use crate::objective::regression::{Data, Model};
use crate::run::Trajectory;
use crate::text::language::tr;
use crate::text::notation::{about, count, fixed, steady};

const RACE_SECONDS: f64 = 18.0;
const RACE_FRAMES: usize = 450;

/// Plays runs in 18 seconds: `race([&walk, &walk.named("twin")])`.
///
/// Those that [`compare`](super::compare) puts on one map keep in step. Others each go from their start to their end.
pub fn race<L: Subject, const N: usize>(runs: [&Trajectory<L>; N]) -> Player {
    play(&runs.map(Trajectory::walk)).unwrap_or_else(|error| Player(Err(error)))
}

fn play(runs: &[Walk]) -> Result<Player> {
    Ok(if share_a_map(runs)? { in_step(runs, &Overlay::new(runs)?) } else { apart(runs) })
}

fn in_step(runs: &[Walk], overlay: &Overlay) -> Player {
    let longest = runs.iter().map(|run| run.steps_taken()).max().unwrap_or(0);
    let frames = longest.min(RACE_FRAMES / 3);
    let mut frame = |values: &[f64]| {
        let t = values[0] as usize;
        let state = |run: &Walk| {
            (run.label_among(runs), about(run.subject.measure().1 * run.cost_at(t.min(run.steps_taken()))))
        };
        let caption = if t == longest { verdicts(runs) } else { String::new() };
        Figure(Ok(Scene {
            readouts: runs.iter().map(state).collect(),
            ..on_one_map("race", overlay.panels(t), caption)
        }))
    };
    let steps = (0..=frames).map(|frame| frame * longest / frames.max(1));
    Player::new(&[Control::new(&tr!("pas", "step"), steps)], Mode::Animation(RACE_SECONDS), &mut frame)
}

fn apart(runs: &[Walk]) -> Player {
    let swings = swings(runs);
    let mut frame = |values: &[f64]| {
        Figure::build(|| {
            let progress = values[0] / RACE_FRAMES as f64;
            let panels = side_by_side(runs, progress)?;
            let with_now = |(panel, run): (&Panel, &Walk)| {
                let index = run.index_at(progress);
                let now = run.trace.position(index).iter().map(|&θ| [run.time(index), θ]).collect();
                panel.clone().with(Mark::Dots(now, BRICK, Marker::Disc, 4.5).layer().loose())
            };
            let state = |run: &Walk| {
                let index = run.index_at(progress);
                let coordinates: Vec<_> =
                    run.trace.position(index).iter().take(6).map(|&coordinate| steady(coordinate, 2)).collect();
                let place = coordinates.join(&tr!(" ; ", ", "));
                let who = if run.is_ball() {
                    tr!("bille à {} s", "ball at {} s", fixed(run.time(index), 1))
                } else {
                    tr!("descente au pas {}", "descent at step {}", count(index))
                };
                (who, format!("θ = {place}"))
            };
            let caption = if progress == 1.0 {
                runs.iter().map(|run| run.verdict()).collect::<Vec<_>>().join(" ")
            } else {
                String::new()
            };
            Ok(Scene {
                readouts: runs.iter().map(state).collect(),
                ..stacked("race", panels, swings.iter().zip(runs).map(with_now).collect(), caption)
            })
        })
    };
    Player::new(&[Control::new(&tr!("temps", "time"), 0..=RACE_FRAMES)], Mode::Animation(RACE_SECONDS), &mut frame)
        .change(|reel| {
            let clock = |frame: usize| format!("0:{:02}", (RACE_SECONDS * frame as f64 / RACE_FRAMES as f64) as usize);
            reel.controls[0].labels =
                (0..=RACE_FRAMES).map(|frame| format!("{} / {}", clock(frame), clock(RACE_FRAMES))).collect();
            reel.controls[0].is_clock = true;
            Ok(())
        })
}

impl Trajectory<Data> {
    /// Replays the descent one iteration per click, with the line above and the MSE below: `fit.stepper()`.
    ///
    /// Scaled data is drawn scaled, so that θ₀ and θ₁ can be read on the line.
    pub fn stepper(&self) -> Player {
        let data = &self.landscape;
        let range = data.x_range().map(|x| data.scaled(x));
        let mses = self.walk().progress();
        let scatter = regression::scaled_scatter(data);
        let mut frame = |values: &[f64]| {
            let t = values[0] as usize;
            let θ = self.trace.position(t);
            let model = Model::new(θ[0], θ[1]);
            let mut fit =
                scatter.clone().with(regression::line(model, range, style::ACCENT).named(model.equation(6)).loose());
            if !self.blows_up() {
                fit = range.into_iter().fold(fit, |fit, x| fit.including(1, model.evaluate(x)));
            }
            let history = mses[..=t].to_vec();
            let progress = Panel::new(tr!("itération", "iteration"), "MSE")
                .ticks(0, Ticks::Whole)
                .ticks(1, if self.blows_up() { Ticks::Log } else { Ticks::Plain })
                .including(0, self.steps_taken() as f64)
                .including(1, 0.0)
                .with(Mark::Dots(vec![history[t]], BRICK, Marker::Disc, 3.5).layer())
                .with(Mark::Line(history, Pen::solid(GREY, 1.7)).named("MSE"));
            let readouts = [("θ₀", θ[0]), ("θ₁", θ[1]), ("MSE", mses[t][1])];
            let caption = if t == self.steps_taken() { self.verdict() } else { String::new() };
            Figure(Ok(Scene {
                readouts: readouts.map(|(name, value)| (name.to_owned(), steady(value, 4))).to_vec(),
                columns: 1,
                ..Scene::new("stepper", vec![fit.title(self.walk().label()), progress], caption).sized(600.0, 500.0)
            }))
        };
        Player::new(
            &[Control::new(&tr!("itérations", "iterations"), 0..=self.steps_taken())],
            Mode::Stepper,
            &mut frame,
        )
    }
}
