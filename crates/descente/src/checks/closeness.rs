//! When a number counts as the right one.

/// A number with more significant digits than this was worked out by the machine, not rounded by hand.
const BY_HAND: usize = 12;
/// The relative error allowed on such a number.
const NOISE: f64 = 1e-6;

/// How numbers are compared.
#[derive(Clone, Copy, Default)]
pub(super) struct Closeness {
    /// The relative error that the question allows, in place of the usual rules.
    pub tolerance: Option<f64>,
}

impl Closeness {
    /// A count is exact. Any other number may be correctly rounded, to three digits or more.
    pub fn accepts(self, expected: f64, given: f64) -> bool {
        let digits = significant_digits(given);
        if self.tolerance.is_some() || digits > BY_HAND || is_count(expected) || !expected.is_finite() {
            return self.accepts_computed(expected, given, 0.0);
        }
        let last_place = 10_f64.powf(expected.abs().log10().floor() + 1.0 - digits.max(3) as f64);
        (expected - given).abs() <= 0.5 * last_place + 8.0 * f64::EPSILON * expected.abs()
    }

    /// For what a function returns, where nothing is rounded by hand. `scale` is the size of its usual values.
    pub fn accepts_computed(self, expected: f64, given: f64, scale: f64) -> bool {
        let is_computed = || significant_digits(given) > BY_HAND;
        let allowed = match self.tolerance {
            // What is left of 0.1 + 0.2 − 0.3.
            _ if expected == 0.0 && is_computed() => 1e-14,
            Some(relative) => relative * expected.abs(),
            None if is_count(expected) => (NOISE * expected.abs()).min(1e-3) * f64::from(is_computed()),
            None => NOISE * expected.abs(),
        };
        let rounding =
            2.0 * f64::EPSILON * expected.abs() + 1e-13 * scale * f64::from(!is_count(expected) || expected == 0.0);
        expected == given || (expected.is_finite() && (expected - given).abs() <= allowed + rounding)
    }

    /// For a rule's move, which is a difference of positions no larger than `scale`.
    pub fn accepts_move(self, expected: f64, given: f64, scale: f64) -> bool {
        (expected - given).abs() <= self.tolerance.unwrap_or(NOISE) * expected.abs() + 1e-13 * scale
    }
}

fn is_count(value: f64) -> bool {
    value.fract() == 0.0 && value.abs() <= 1e15
}

/// Without the last two of a float, in which 1.667 × 10⁻⁵ differs from 1.667e-5.
fn significant_digits(value: f64) -> usize {
    let written = format!("{:.14e}", value.abs());
    written.split('e').next().map_or(0, |digits| digits.trim_end_matches('0').len() - 1)
}

#[cfg(test)]
mod tests {
    use super::Closeness;

    #[test]
    fn at_any_scale_a_rounding_is_right_and_its_neighbours_are_not() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..5_000 {
            let (exponent, digits) = (random.i32(-40..6), random.usize(3..=10));
            let expected = (1.1 + 8.0 * random.f64()) * 10_f64.powi(exponent);
            let written = |value: f64| format!("{value:.*e}", digits - 1).parse::<f64>().unwrap();
            let unit = 10_f64.powi(exponent + 1 - digits as i32);
            assert!(Closeness::default().accepts(expected, written(expected)), "{expected} {digits}");
            for neighbour in [expected - unit, expected + unit].map(written) {
                // One that ends in 0 may be a shorter rounding.
                let is_shorter = digits > 3 && format!("{neighbour:.*e}", digits - 1).contains("0e");
                assert!(is_shorter || !Closeness::default().accepts(expected, neighbour), "{expected} {neighbour}");
            }
        }
    }
}
