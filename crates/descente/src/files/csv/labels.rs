//! Recognising the labels of summary rows, such as "Total" and "Std dev".

use super::layout::Layout;
use super::statistics::Statistics;
use csv::ByteRecord;

const MAX_LABEL_BYTES: usize = 40;

/// What a label says of its row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aggregate {
    Total,
    /// An aggregate even when the table lacks some of the rows that it covers.
    World,
    Mean,
    Median,
    Minimum,
    Maximum,
    Count,
    Dispersion,
}

pub(super) struct Label {
    pub column_index: usize,
    /// The label's letters, with the ASCII ones in lower case.
    pub key: String,
    pub aggregate: Aggregate,
    /// Whether the label is also an ordinary name, as "Max" and "SD" are, or is blank.
    pub is_weak: bool,
    /// Whether it has no other word than the keyword.
    pub is_bare: bool,
    /// Whether it is the row's own name, rather than a category in a later column.
    pub is_leading: bool,
}

/// The label of `record`, if it suggests a summary.
pub(super) fn find_label(record: &ByteRecord, layout: &Layout) -> Option<Label> {
    let (mut is_first, mut is_blank) = (true, true);
    for (index, cell) in record.iter().map(<[u8]>::trim_ascii).enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let is_label_column = layout.label_index == Some(index);
        let precedes_values = || layout.fields.iter().all(|field| field.index > index || !field.kind.is_value());
        let is_leading = std::mem::take(&mut is_first) || (is_label_column && precedes_values());
        is_blank &= !is_label_column;
        if cell.len() <= MAX_LABEL_BYTES
            && has_letters(cell)
            && let Some(label) = parse_label(
                str::from_utf8(cell).ok()?,
                index,
                is_leading,
                is_label_column || layout.label_index.is_none(),
            )
        {
            return Some(label);
        }
    }
    let column_index = layout.label_index.filter(|_| is_blank)?;
    Some(Label {
        column_index,
        key: String::new(),
        aggregate: Aggregate::Total,
        is_weak: true,
        is_bare: true,
        is_leading: true,
    })
}

/// Whether `bytes` may hold a letter other than the `e` of an exponent.
#[inline]
pub(super) fn has_letters(bytes: &[u8]) -> bool {
    bytes.iter().any(|byte| *byte >= b'A' && !matches!(byte, b'e' | b'E'))
}

/// A cell that neither leads its row nor `may_be_name` of that row is a label only if it starts with "Total" or "World".
fn parse_label(text: &str, column_index: usize, is_leading: bool, may_be_name: bool) -> Option<Label> {
    // This runs on most text cells of a file, so the key is built without allocating.
    let (mut buffer, mut key_length, mut word_count, mut keyword) = ([0; MAX_LABEL_BYTES], 0, 0, None);
    for word in text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty()) {
        let folded = &mut buffer[key_length..key_length + word.len()];
        folded.iter_mut().zip(word.bytes()).for_each(|(target, byte)| *target = byte.to_ascii_lowercase());
        keyword = keyword.or(parse_keyword(folded).filter(|_| word_count == 0 || is_leading));
        (key_length, word_count) = (key_length + word.len(), word_count + 1);
    }
    let (key, is_name) = (&buffer[..key_length], is_leading || may_be_name);
    let (aggregate, is_weak, is_bare) = match keyword {
        Some(Aggregate::Total) => (Aggregate::Total, false, word_count == 1),
        _ if matches!(key, b"world" | b"monde") => (Aggregate::World, false, true),
        _ if !is_name => return None,
        // After the values, "average" is more probably a grade.
        Some(aggregate) => (aggregate, !is_leading, word_count == 1),
        None => {
            let (aggregate, is_weak) =
                parse_statistic(key).filter(|_| !text.bytes().any(|byte| byte.is_ascii_digit()))?;
            (aggregate, is_weak || !is_leading, true)
        }
    };
    Some(Label {
        column_index,
        key: String::from_utf8_lossy(key).into_owned(),
        aggregate,
        is_weak,
        is_bare,
        is_leading,
    })
}

/// The aggregate that one word of a label names.
fn parse_keyword(word: &[u8]) -> Option<Aggregate> {
    match word {
        b"total" | b"totals" | b"totaux" | b"totale" | b"subtotal" | b"ensemble" | b"gesamt" => Some(Aggregate::Total),
        b"sum" | b"somme" | b"summe" => Some(Aggregate::Total),
        b"moyenne" | b"mean" | b"average" | b"avg" => Some(Aggregate::Mean),
        _ => (word == "Σ".as_bytes()).then_some(Aggregate::Total),
    }
}

/// The aggregate that a whole label names, and whether that label is weak.
fn parse_statistic(key: &[u8]) -> Option<(Aggregate, bool)> {
    Some(match key {
        b"all" | b"overall" | b"tous" | b"toutes" => (Aggregate::Total, true),
        b"min" | b"minimum" => (Aggregate::Minimum, key == b"min"),
        b"max" | b"maximum" => (Aggregate::Maximum, key == b"max"),
        b"n" | b"count" | b"effectif" | b"nombre" => (Aggregate::Count, key == b"n"),
        b"sd" | b"se" | b"sem" | b"var" => (Aggregate::Dispersion, true),
        b"variance" | b"standarddeviation" | b"standarderror" => (Aggregate::Dispersion, false),
        b"std" | b"stdev" | b"stddev" | b"stddeviation" => (Aggregate::Dispersion, false),
        // "Écart-type" and "médiane", with or without their accents, which are not folded.
        _ if key.ends_with(b"carttype") => (Aggregate::Dispersion, false),
        _ if key == b"median" || (key.starts_with(b"m") && key.ends_with(b"diane") && key.len() <= 8) => {
            (Aggregate::Median, false)
        }
        _ => return None,
    })
}

impl Aggregate {
    /// Whether it is a sum or a mean, which every row of its group affects.
    pub fn is_additive(self) -> bool {
        matches!(self, Self::Total | Self::World | Self::Mean)
    }

    /// Whether `value` can be this aggregate of a group of rows. A total may hold means, if `accepts_mean`.
    pub fn matches(self, value: f64, group: &Statistics, accepts_mean: bool) -> bool {
        let range = group.maximum - group.minimum;
        // Half a unit of the last decimal, or of the first if the value is an integer.
        let get_rounding = || {
            0.5001 * 0.1_f64.powi(value.to_string().split_once('.').map_or(1, |(_, decimals)| decimals.len()) as i32)
        };
        // The tolerance stays small beside `scale`, or any year would be the mean of a column of years.
        let is_near = |expected: f64, scale: f64| {
            let error = (value - expected).abs() - 1e-12 * expected.abs();
            error <= 0.05 * scale && (error <= 0.005 * expected.abs() || error <= get_rounding())
        };
        group.count > 1
            && match self {
                Self::Total | Self::World | Self::Mean => {
                    is_near(group.sum, group.sum.abs())
                        || (accepts_mean && is_near(group.sum / group.count as f64, range))
                }
                Self::Median => (group.minimum..=group.maximum).contains(&value),
                Self::Minimum => is_near(group.minimum, range),
                Self::Maximum => is_near(group.maximum, range),
                Self::Count => value == group.count as f64,
                Self::Dispersion => (0.0..=range.max(range * range)).contains(&value),
            }
    }
}
