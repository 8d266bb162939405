//! What each kind of value shows as.

use super::item::asked_for;
use super::picture::Picture;
use super::{Item, Page, Show};
use crate::checks::{Check, Feedback, Solution};
use crate::figure::player::Player;
use crate::figure::{Figure, Plot};
use crate::files::Csv;
use crate::objective::network::{Digits, Network, PARAMETERS, Score, Sweep, SweepSettings};
use crate::objective::regression::{Data, Dataset, Model, Predictor};
use crate::objective::{Curve, Surface, Terrain};
use crate::optimiser::Rule;
use crate::playground::Playground;
use crate::plots::{Subject, Table};
use crate::random::Random;
use crate::run::{Ball, Basins, Descent, Estimates, RateSearch, Rates, Runs, Stop, Trainer, Training, Trajectory};
use crate::text::language::tr;
use crate::text::notation::{count, percent, significant};
use crate::{Error, Result};

impl Page {
    fn add(&mut self, item: Result<Item>) {
        self.0.push(item.unwrap_or_else(Item::Error));
    }
}

/// Shows each type as the item that an expression of it gives.
macro_rules! shown_as {
    ($($kind:ty => |$value:pat_param| $item:expr;)*) => {$(
        impl Show for $kind {
            fn write(&self, page: &mut Page) {
                let $value = self;
                page.add($item);
            }
        }
    )*};
}

shown_as! {
    Figure => |figure| still(figure);
    Player => |player| Picture::moving(player).map(Item::Figure);
    Playground => |game| Picture::still(&game.plot()).map(|still| Item::Playground(still, game.clone()));
    Table => |table| table.rows.clone().map(|_| Item::Table(table.clone()));
    Error => |error| Err(error.clone());
    Curve => |curve| still(&curve.plot());
    Surface => |surface| still(&surface.plot());
    Sweep => |sweep| still(&sweep.plot());
    Digits => |digits| still(&digits.plot());
    Data => |data| Ok(Item::Table(data.table()));
    Dataset => |data| data.table().map(Item::Table);
    Terrain => |terrain| still(&terrain.plot());
    Estimates => |estimates| still(&estimates.plot());
    Predictor => |model| Ok(Item::Text(model.sentence()));
    Random => |_| unfinished(".normal(…, …)");
    Basins => |basins| still(&basins.plot());
    Model => |model| Ok(Item::Text(model.sentence()));
    Training => |training| Ok(Item::Text(training.verdict()));
    Score => |score| Ok(Item::Text(tr!("coût {}, taux d'erreur {}", "cost {}, error rate {}", significant(score.cost, 4), percent(score.error))));
    Network => |_| Ok(Item::Text(tr!("Un réseau 784-128-10 : {} paramètres.", "A 784-128-10 network: {} parameters.", count(PARAMETERS))));
    Solution => |solution| Ok(Item::Solution(solution.clone()));
    Rule => |_| Ok(Item::Text(tr!("Une règle : donnez-la à une descente par .rule(…).", "A rule: give it to a descent with .rule(…).")));
    Check => |_| unfinished(".answer(…)");
    Csv => |_| unfinished(".columns(…, …)");
    Trainer => |_| unfinished(".epochs(…)");
    RateSearch => |_| unfinished(".epochs(…)");
    SweepSettings => |_| unfinished(".on(…, …)");
}

impl<T> Show for Runs<T>
where
    Self: Plot,
{
    fn write(&self, page: &mut Page) {
        self.plot().write(page);
    }
}

impl<T> std::fmt::Debug for Runs<T>
where
    Self: Plot,
{
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.plain())
    }
}

impl<L> Show for Rates<L> {
    fn write(&self, page: &mut Page) {
        page.add(unfinished(".steps(…)"));
    }
}

impl<L: Subject> Show for Trajectory<L> {
    fn write(&self, page: &mut Page) {
        self.walk().table().write(page);
    }
}

impl<L> Show for Descent<L> {
    fn write(&self, page: &mut Page) {
        page.add(unfinished(".steps(…)"));
    }
}

impl<L> Show for Ball<L> {
    fn write(&self, page: &mut Page) {
        page.add(unfinished(".seconds(…)"));
    }
}

impl Show for Feedback {
    fn write(&self, page: &mut Page) {
        page.0.push(Item::Feedback(self.clone()));
        page.0.extend(self.solution.clone().filter(|_| asked_for("solutions")).map(Item::Solution));
    }
}

/// `{:?}` prints what the notebook shows. The kernel also needs it, or a cell with a mistake in it
/// would get a second, misleading error about `Debug`.
macro_rules! debug_as_shown {
    ($($([$generic:ident])? for $kind:ty),*) => {$(
        impl$(<$generic: Subject>)? std::fmt::Debug for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.plain())
            }
        }
    )*};
}
debug_as_shown!(
    for Figure, for Player, for Playground, for Table, for Curve, for Surface, for Sweep, for Digits, for Data, for Model, for Basins, for Training,
    for Network, for Rule, for Dataset, for Terrain, for Estimates, for Predictor, for Random, for Check, [L] for Rates<L>, for Trainer, for RateSearch, for SweepSettings,
    [L] for Trajectory<L>, [L] for Descent<L>, [L] for Ball<L>
);

/// Plain values show as Rust writes them. Without this, the kernel would compile their cell twice.
macro_rules! shown_as_code {
    ($($kind:ty),*) => { shown_as! { $($kind => |value| Ok(Item::Code(format!("{value:?}")));)* } };
}
shown_as_code!(
    f64,
    i32,
    usize,
    bool,
    Stop,
    (f64, f64),
    Vec<f64>,
    Vec<Vec<f64>>,
    Vec<(f64, f64)>,
    Vec<u8>,
    Vec<usize>,
    Vec<Stop>
);

shown_as! {
    String => |text| Ok(Item::Text(text.clone()));
    str => |text| Ok(Item::Text(text.to_owned()));
}

impl Show for () {
    fn write(&self, _: &mut Page) {}
}

impl<T: Show> Show for Result<T> {
    fn write(&self, page: &mut Page) {
        match self {
            Ok(value) => value.write(page),
            Err(error) => error.write(page),
        }
    }
}

impl Show for [Figure] {
    fn write(&self, page: &mut Page) {
        self.iter().for_each(|figure| figure.write(page));
    }
}

impl Show for (Figure, Figure) {
    fn write(&self, page: &mut Page) {
        self.0.write(page);
        self.1.write(page);
    }
}

impl Show for (Figure, Figure, Figure) {
    fn write(&self, page: &mut Page) {
        [&self.0, &self.1, &self.2].into_iter().for_each(|figure| figure.write(page));
    }
}

fn still(figure: &Figure) -> Result<Item> {
    Picture::still(figure).map(Item::Figure)
}

fn unfinished(call: &str) -> Result<Item> {
    Ok(Item::Text(tr!(
        "Tout est prêt : ajoutez {call} pour obtenir un résultat.",
        "All is set: add {call} to get a result."
    )))
}
