//! Missing values: the standard markers, the user's codes, and numbers that look like undeclared codes.

use super::cells::{Pattern, is_same_text};
use super::statistics::Statistics;

/// The markers of R, pandas and statistical offices, other than runs of punctuation.
const MARKERS: [&str; 9] = ["na", "n/a", "n.a.", "nan", "<na>", "null", "none", "nd", "n.d."];

/// The smallest of the fill values that scientific formats write for a missing number.
const FILL_VALUE: f64 = 1e20;

/// The codes given to [`super::Csv::missing_values`].
#[derive(Clone, Debug, Default)]
pub(super) struct MissingValues {
    pub codes: Vec<Pattern>,
}

impl MissingValues {
    /// Whether the trimmed cell `text` is a standard marker or one of the codes.
    pub fn matches(&self, text: &str) -> bool {
        is_standard_marker(text) || self.codes.iter().any(|code| code.matches(text))
    }

    /// As [`Self::matches`], without parsing `text` as a number.
    pub fn matches_text(&self, text: &str) -> bool {
        is_standard_marker(text) || self.codes.iter().any(|code| is_same_text(&code.text, text))
    }

    #[inline]
    pub fn contains_number(&self, value: f64) -> bool {
        self.codes.iter().any(|code| code.number == Some(value))
    }
}

pub(super) fn is_standard_marker(text: &str) -> bool {
    text.chars().all(|character| "-–—.…:?".contains(character))
        || MARKERS.iter().any(|marker| marker.eq_ignore_ascii_case(text))
        || is_spreadsheet_error(text)
}

/// `#N/A`, `#DIV/0!`, `#NAME?`, and their translations.
fn is_spreadsheet_error(text: &str) -> bool {
    text.starts_with('#')
        && (text.eq_ignore_ascii_case("#n/a")
            || (text.ends_with(['!', '?'])
                && !text.contains(|character: char| character.is_lowercase() || character == ' ')))
}

/// The minimum or the maximum of `values`, if it looks like a code such as −200 or 9999 and not like a measurement.
pub(super) fn find_sentinel(values: &[f64]) -> Option<f64> {
    let Statistics { minimum, maximum, .. } = Statistics::from_values(values.iter().copied());
    [minimum, maximum].into_iter().find(|&extreme| is_sentinel(extreme, values))
}

fn is_sentinel(extreme: f64, values: &[f64]) -> bool {
    let digits = extreme.abs().to_string().replace('.', "");
    let is_all_nines = digits.len() > 1 && digits.bytes().all(|digit| digit == b'9');
    if extreme == 0.0 || (extreme.fract() != 0.0 && !is_all_nines) {
        return false;
    }
    let others = Statistics::from_values(values.iter().copied().filter(|&value| value != extreme));
    let is_repeated = values.len() - others.count > 1;
    let is_only_negative = extreme < 0.0 && others.minimum >= 0.0;
    let (gap, range) = ((others.minimum - extreme).max(extreme - others.maximum), others.maximum - others.minimum);
    let is_distant =
        gap > 2.0 * range && (is_repeated || is_all_nines || is_only_negative || extreme.abs() >= FILL_VALUE);
    let is_negative_nines =
        is_all_nines && (extreme <= -999.0 || (extreme <= -99.0 && (is_repeated || is_only_negative)));
    let is_isolated_negative =
        is_only_negative && is_repeated && others.minimum > 0.0 && others.count >= 20 && 10.0 * gap > range;
    range > 0.0 && (is_distant || is_negative_nines || is_isolated_negative)
}
