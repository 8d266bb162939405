//! Telling how a training goes while it runs.

use super::{Show, kernel, page};
use crate::Result;
use crate::input::Number;
use crate::objective::network::Score;
use crate::run::{Progress, Trainer, Training};
use crate::text::language::tr;
use crate::text::notation::{about, percent};
use std::time::{Duration, Instant};

/// Between two drawings of a training's curve.
const PAUSE: Duration = Duration::from_millis(150);

impl Trainer {
    /// Goes through the images that many times, shuffled anew each time: `trainer.epochs(1)?`.
    ///
    /// In a notebook, the curve of the cost is drawn as it goes.
    pub fn epochs(&self, epochs: impl Number) -> Result<Training> {
        self.run_aloud(epochs.to_f64())
    }

    fn run_aloud(&self, epochs: f64) -> Result<Training> {
        if self.quiet {
            return self.run(epochs, 1, &mut |_| {});
        }
        let mut next_drawing = kernel::is_ours().then(Instant::now);
        self.run(epochs, 1, &mut |progress| {
            if next_drawing.is_some_and(|due| due <= Instant::now()) {
                kernel::show_progress(&page(&|page| progress.plot().write(page)));
                next_drawing = Some(Instant::now() + PAUSE);
            }
            if let Some((epoch, score)) = progress.finished_epoch() {
                print_epoch(epoch, progress, score);
            }
        })
    }
}

fn print_epoch(epoch: usize, &Progress { epochs, .. }: &Progress, score: Score) {
    let (cost, error) = (about(score.cost), percent(score.error));
    println!(
        "{}",
        tr!(
            "époque {epoch}/{epochs} : coût {cost}, erreur {error}",
            "epoch {epoch}/{epochs}: cost {cost}, error {error}"
        )
    );
}
