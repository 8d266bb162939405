//! An axis: its scale, and round numbers to mark on it.

use super::extent::hull;
use crate::text::language::tr;
use crate::text::notation::{fixed, scientific, significant};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Ticks {
    #[default]
    Plain,
    /// Whole numbers only.
    Whole,
    Percent,
    Log,
    None,
}

#[derive(Clone, Default)]
pub(crate) struct Axis {
    pub label: String,
    pub ticks: Ticks,
    /// The range to show. Without one, the axis fits the data.
    pub fixed: Option<[f64; 2]>,
    /// Whether a cell set that range, which an added series then leaves as it is.
    pub locked: bool,
    pub included: Vec<f64>,
}

impl Axis {
    pub fn new(label: String) -> Self {
        Self { label, ..Self::default() }
    }

    /// A value's place along the axis. Ranges and ticks are kept in these units.
    pub fn place(&self, value: f64) -> f64 {
        // Hidden from the optimiser, which would take the logarithm of every point, needed or not.
        if self.ticks == Ticks::Log { std::hint::black_box(value).log10() } else { value }
    }

    /// Stretches a fixed range, so that it also shows `values`.
    pub fn widen(&mut self, values: impl Iterator<Item = f64>) {
        let Some([from, to]) = self.fixed.filter(|_| !self.locked) else { return };
        let Some([least, most]) = hull(values.filter(|&value| self.shows(value))) else { return };
        let margin = if self.ticks == Ticks::Log { 0.0 } else { 0.04 * (most.max(to) - least.min(from)) };
        self.fixed =
            Some([if least < from { least - margin } else { from }, if most > to { most + margin } else { to }]);
    }

    /// Whether a value has a place on this axis.
    pub fn shows(&self, value: f64) -> bool {
        value.is_finite() && (self.ticks != Ticks::Log || value > 0.0)
    }

    /// The value at a place: the inverse of [`place`](Self::place).
    pub fn value(&self, place: f64) -> f64 {
        if self.ticks == Ticks::Log { 10_f64.powf(std::hint::black_box(place)) } else { place }
    }

    /// As many ticks as fit in `length` pixels, when a label needs `room(label)` of them.
    pub fn marks(&self, range: [f64; 2], length: f64, room: impl Fn(&str) -> f64) -> Vec<(f64, String)> {
        let pixels_per_unit = length / (range[1] - range[0]);
        let fits = |ticks: &Vec<(f64, String)>| {
            ticks
                .windows(2)
                .all(|pair| (pair[1].0 - pair[0].0) * pixels_per_unit >= room(&pair[0].1).midpoint(room(&pair[1].1)))
        };
        (1..=10).rev().map(|most| self.at_most(range, f64::from(most))).find(fits).unwrap_or_default()
    }

    /// About `most` ticks, or fewer.
    pub fn at_most(&self, [from, to]: [f64; 2], most: f64) -> Vec<(f64, String)> {
        match self.ticks {
            Ticks::None => Vec::new(),
            Ticks::Plain => round_numbers([from, to], (to - from) / most),
            Ticks::Whole => round_numbers([from, to], ((to - from) / most).max(1.0)),
            Ticks::Percent => {
                let ticks = round_numbers([100.0 * from, 100.0 * to], 100.0 * (to - from) / most);
                ticks.into_iter().map(|(value, label)| (value / 100.0, tr!("{label} %", "{label}%"))).collect()
            }
            Ticks::Log if to - from < 1.0 => {
                let [from, to] = [from, to].map(|place| self.value(place));
                let ticks = round_numbers([from, to], (to - from) / most).into_iter();
                ticks.map(|(value, label)| (value.log10(), label)).filter(|(place, _)| place.is_finite()).collect()
            }
            Ticks::Log => powers_of_ten([from, to], most),
        }
    }
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= least * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}

fn multiples([from, to]: [f64; 2], step: f64) -> impl Iterator<Item = f64> {
    let first = (from / step - 1e-9).ceil();
    (0..16).map(move |index| (first + f64::from(index)) * step).filter(move |&value| value <= to + 1e-9 * step)
}

fn round_numbers(range: [f64; 2], least_step: f64) -> Vec<(f64, String)> {
    let step = round_step(least_step);
    let largest = range[0].abs().max(range[1].abs());
    let order = |value: f64| (value.log10() + 1e-9).floor();
    let label = |value: f64| {
        if value == 0.0 {
            "0".to_owned()
        } else if (1e-4..1e9).contains(&largest) {
            fixed(value, (-order(step)).max(0.0) as usize)
        } else {
            scientific(value, (order(largest) - order(step)) as usize + 1)
        }
    };
    multiples(range, step).map(|value| (value, label(value))).collect()
}

fn powers_of_ten([from, to]: [f64; 2], most: f64) -> Vec<(f64, String)> {
    let plain = from >= -4.0 && to < 6.0;
    let tick = |place: f64| {
        let value = 10_f64.powf(place);
        (place, if plain || place == 0.0 { significant(value, 2) } else { scientific(value, 2) })
    };
    if to - from < 2.5 && most > 6.0 {
        let places = multiples([from - 1.0, to], 1.0)
            .flat_map(|decade| [1.0, 2.0, 5.0].map(|digit: f64| decade + digit.log10()));
        return places.filter(|place| (from..=to).contains(place)).map(tick).collect();
    }
    multiples([from, to], round_step(((to - from) / most).max(1.0))).map(tick).collect()
}
