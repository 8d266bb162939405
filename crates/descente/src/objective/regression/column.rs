//! One column of a data set: whether it can be fitted, and how it spreads.

use crate::text::error::bail;
use crate::text::notation::number;
use crate::{Result, input, limits};

/// The largest size of a value: its square, and sums of such squares, must stay far from overflow.
const LARGEST: f64 = 1e50;

#[derive(Clone, Copy)]
pub(crate) struct Spread {
    pub range: [f64; 2],
    pub mean: f64,
    /// Over m, not m − 1.
    pub variance: f64,
}

/// Refuses a column that is too short, too large or constant.
fn verify(name: &str, values: &[f64]) -> Result<()> {
    if input::length(name, values.len() as f64, limits::ROWS)? == 1 {
        bail!(
            "Il n'y a qu'une ligne de données : il en faut au moins deux pour ajuster une droite.",
            "There is only one row of data: it takes at least two to fit a line."
        );
    }
    if let Some(&value) = values.iter().find(|value| !(-LARGEST..=LARGEST).contains(*value)) {
        input::within(name, value, -LARGEST..=LARGEST)?;
    }
    if values.iter().all(|&value| value == values[0]) {
        bail!(
            "La colonne {name:?} est constante ({}) : il n'y a aucune relation à ajuster.",
            "The column {name:?} is constant ({}): there is no relation to fit.",
            number(values[0])
        );
    }
    Ok(())
}

/// The sum of `term` over the values. Pairwise summation keeps rounding from growing with their number.
fn sum_pairwise(values: &[f64], term: impl Fn(f64) -> f64 + Copy) -> f64 {
    match values.len() / 2 {
        ..16 => values.iter().map(|&value| term(value)).sum(),
        half => sum_pairwise(&values[..half], term) + sum_pairwise(&values[half..], term),
    }
}

impl Spread {
    pub fn of(name: &str, values: &[f64]) -> Result<Self> {
        verify(name, values)?;
        let mean = sum_pairwise(values, |x| x) / values.len() as f64;
        let variance = sum_pairwise(values, |x| (x - mean).powi(2)) / values.len() as f64;
        if variance.sqrt() <= 1.0 / LARGEST {
            bail!(
                "Les valeurs de {name:?} sont trop proches les unes des autres : changez d'unité.",
                "The values of {name:?} are too close to one another: change their unit."
            );
        }
        let range = values.iter().fold([f64::MAX, f64::MIN], |[least, most], &x| [least.min(x), most.max(x)]);
        Ok(Self { range, mean, variance })
    }

    pub fn deviation(&self) -> f64 {
        self.variance.sqrt()
    }

    pub fn root_mean_square(&self) -> f64 {
        self.mean.hypot(self.deviation())
    }
}
