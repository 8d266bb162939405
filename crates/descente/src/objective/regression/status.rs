//! What a model is worth, given where it comes from.

use crate::Result;
use crate::text::error::bail;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    /// Its coefficients were typed in, or read from a file that gives no status.
    Given,
    /// It has the least cost.
    Converged,
    Unconverged,
    Diverged,
}

impl Status {
    /// Fails for a model that must be neither used nor saved.
    pub fn verify(self) -> Result<()> {
        if self == Self::Diverged {
            bail!(
                "La descente a divergé : ce modèle ne vaut rien. Réduisez α, ou mettez les données à l'échelle avec .standardised().",
                "The descent diverged: this model is worthless. Lower α, or scale the data with .standardised()."
            );
        }
        Ok(())
    }
}

/// The most decimals, negative for tens and above, to which `found` rounds as `exact` ± `error` does.
pub(super) fn count_correct_decimals(found: f64, exact: f64, error: f64) -> i32 {
    let bound = (found - exact).abs().max(error).max(1e-12 * exact.abs()).max(1e-300);
    let most = -bound.log10().ceil() as i32;
    let agrees = |&decimals: &i32| {
        [exact - error, exact + error].into_iter().all(|value| round(value, decimals) == round(found, decimals))
    };
    (most - 3..=most).rev().find(agrees).unwrap_or(most - 4)
}

pub(super) fn round(value: f64, decimals: i32) -> f64 {
    let unit = 10_f64.powi(-decimals);
    (value / unit).round() * unit
}
