//! Parsing one cell as a number (`3 650,5`, `3,650.5`, `3.65E+03`, `3 650 €`, `12%`), and comparing cell texts.

/// How a column writes the cells that have two readings.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Convention {
    /// A decimal point, or the month before the day.
    American,
    /// A decimal comma, or the day before the month.
    French,
}

/// The result of parsing a cell as a number or as a date.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Cell {
    /// The only reading, and the convention that it requires, if any.
    Exact(f64, Option<Convention>),
    /// `1,234` or `03/04/2020`: its value under each convention.
    Ambiguous {
        american: f64,
        french: f64,
    },
    Invalid,
}

impl Cell {
    pub fn from_readings(american: Option<f64>, french: Option<f64>) -> Self {
        match (american, french) {
            (Some(american), Some(french)) if american == french => Self::Exact(american, None),
            (Some(american), Some(french)) => Self::Ambiguous { american, french },
            (Some(value), None) => Self::Exact(value, Some(Convention::American)),
            (None, Some(value)) => Self::Exact(value, Some(Convention::French)),
            (None, None) => Self::Invalid,
        }
    }

    /// The value, which is the American reading if the cell is ambiguous.
    pub fn value(self) -> Option<f64> {
        if let Self::Exact(value, _) | Self::Ambiguous { american: value, .. } = self { Some(value) } else { None }
    }
}

const GROUP_SEPARATORS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const UNITS: [char; 5] = ['€', '$', '£', '¥', '%'];

/// The currency symbol or the percent sign in `text`.
pub(super) fn find_unit(text: &str) -> Option<char> {
    text.chars().find(|character| UNITS.contains(character))
}

/// Parses a number in any supported notation. `10%` is 0.1, the value that a workbook stores for it.
pub(super) fn parse_number(text: &str) -> Cell {
    if let Some(cell) = parse_plain_number(text.as_bytes()) {
        return cell;
    }
    if !text.bytes().any(|byte| byte.is_ascii_digit()) || text.matches(UNITS).count() > 1 {
        return Cell::Invalid;
    }
    let is_affix = |character: char| character.is_whitespace() || UNITS.contains(&character);
    let signed = text.trim_matches(is_affix);
    // Accounts put a negative amount in brackets, and the minus sign of `-$120` precedes the currency.
    let negated = signed.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).or(signed.strip_prefix(['-', '−']));
    let (sign, unsigned) = negated.map_or((1.0, signed.strip_prefix('+').unwrap_or(signed)), |rest| (-1.0, rest));
    let parse = |convention| {
        let value = sign * parse_grouped_number(unsigned.trim_matches(is_affix), convention)?;
        // Shifting the exponent rounds once, whereas 12.3 / 100 differs from 0.123 in its last bit.
        if text.contains('%') { format!("{value}e-2").parse().ok() } else { Some(value) }
    };
    Cell::from_readings(parse(Convention::American), parse(Convention::French))
}

/// Parses an unpadded number with no unit and at most one point or comma, without allocating.
///
/// The library parser knows no decimal comma and reports no mark. Up to 15 digits, both the digits and the power of ten
/// are exact as `f64`, so one pass and one division give the correctly rounded value under either convention.
#[inline(always)]
pub(super) fn parse_plain_number(bytes: &[u8]) -> Option<Cell> {
    const POWERS_OF_TEN: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let (sign, unsigned) = bytes.strip_prefix(b"-").map_or((1.0, bytes), |rest| (-1.0, rest));
    if unsigned.len() > 15 {
        return parse_long_number(bytes);
    }
    let (mut digits, mut mark_index) = (0_i64, None);
    for (index, &byte) in unsigned.iter().enumerate() {
        match byte {
            b'0'..=b'9' => digits = 10 * digits + i64::from(byte - b'0'),
            b'.' | b',' if mark_index.is_none() && unsigned.len() > 1 => mark_index = Some(index),
            b'e' | b'E' => return parse_long_number(bytes),
            _ => return None,
        }
    }
    let integer = sign * digits as f64;
    let Some(mark_index) = mark_index else { return (!unsigned.is_empty()).then_some(Cell::Exact(integer, None)) };
    let decimal_count = unsigned.len() - mark_index - 1;
    let decimal = integer / POWERS_OF_TEN[decimal_count];
    let may_be_grouped = decimal_count == 3 && (1..=3).contains(&mark_index) && unsigned[0] != b'0';
    Some(match (unsigned[mark_index], may_be_grouped) {
        (b'.', false) => Cell::Exact(decimal, Some(Convention::American)),
        (b'.', true) => Cell::Ambiguous { american: decimal, french: integer },
        (_, false) => Cell::Exact(decimal, Some(Convention::French)),
        (_, true) => Cell::Ambiguous { american: integer, french: decimal },
    })
}

/// Parses a number that has an exponent or over 15 characters, so that its point cannot separate thousands.
fn parse_long_number(bytes: &[u8]) -> Option<Cell> {
    Some(Cell::Exact(parse_finite(bytes)?, bytes.contains(&b'.').then_some(Convention::American)))
}

#[inline]
pub(super) fn parse_finite(bytes: &[u8]) -> Option<f64> {
    fast_float2::parse(bytes).ok().filter(|value: &f64| value.is_finite())
}

/// Parses a number with the decimal mark of `convention`. The other mark, or a space, may separate thousands.
fn parse_grouped_number(unsigned: &str, convention: Convention) -> Option<f64> {
    let (decimal_mark, group_mark) = if convention == Convention::American { ('.', ',') } else { (',', '.') };
    let (integer_part, rest) = unsigned.split_at(unsigned.find([decimal_mark, 'e', 'E']).unwrap_or(unsigned.len()));
    if integer_part.contains(group_mark) && (integer_part.contains(GROUP_SEPARATORS) || rest.starts_with(['e', 'E'])) {
        return None;
    }

    let mut groups = integer_part.split(|character| character == group_mark || GROUP_SEPARATORS.contains(&character));
    let first_group = groups.next()?;
    let mut plain = String::with_capacity(unsigned.len());
    plain.push_str(first_group);
    for group in groups {
        if group.len() != 3 || !(1..=3).contains(&first_group.len()) || first_group.starts_with('0') {
            return None;
        }
        plain.push_str(group);
    }
    if !plain.bytes().all(|byte| byte.is_ascii_digit()) || rest.contains(group_mark) {
        return None;
    }
    plain.extend(rest.chars().map(|character| if character == decimal_mark { '.' } else { character }));
    parse_finite(plain.as_bytes())
}

/// Whether the first letter or digit of `text` is a digit, as in `12 km` and `>100`.
pub(super) fn starts_with_number(text: &str) -> bool {
    text.chars().find(|character| character.is_alphanumeric()).is_some_and(char::is_numeric)
}

/// Compares texts without regard to letter case, spacing or the form of apostrophes. French messages alter the last
/// two, and a name copied from a message must still match.
pub(in crate::files) fn is_same_text(left: &str, right: &str) -> bool {
    fn fold(text: &str) -> impl Iterator<Item = char> {
        let characters = text.split_whitespace().flat_map(|word| word.chars().chain([' ']));
        characters.flat_map(char::to_lowercase).map(|character| if character == '’' { '\'' } else { character })
    }
    left == right || fold(left).eq(fold(right))
}

/// A cell value given by the user, which matches every spelling of the same text or of the same number.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub text: String,
    pub number: Option<f64>,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        let text = text.trim();
        let number = match parse_number(text) {
            Cell::Exact(value, _) => Some(value),
            _ => parse_finite(text.as_bytes()),
        };
        Self { text: text.to_owned(), number }
    }

    pub fn matches(&self, text: &str) -> bool {
        is_same_text(&self.text, text) || self.number.is_some_and(|number| Self::new(text).number == Some(number))
    }
}

/// The first 40 characters of `text`, for a message.
pub(super) fn truncate_text(text: &str) -> String {
    text.chars().take(40).chain(text.chars().nth(40).map(|_| '…')).collect()
}

#[cfg(test)]
mod tests {
    use super::{Cell::*, Convention::*, parse_number};

    #[test]
    fn a_decimal_number_is_rounded_as_the_standard_library_rounds_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let mut text: String = (0..random.usize(5..20)).map(|_| random.digit(10)).collect();
            text.insert(random.usize(..text.len() - 3), '.');
            text.insert_str(0, if random.bool() { "-" } else { "" });
            let expected = text.parse().unwrap();
            assert_eq!(parse_number(&text), Exact(expected, Some(American)), "{text}");
            assert_eq!(parse_number(&text.replace('.', ",")), Exact(expected, Some(French)), "{text}");
        }
    }

    #[test]
    fn a_number_reports_the_convention_that_it_requires() {
        assert_eq!(parse_number("3 650,5"), Exact(3650.5, Some(French)));
        assert_eq!(parse_number("−1,234,567"), Exact(-1_234_567.0, Some(American)));
        assert_eq!(parse_number("0,234"), Exact(0.234, Some(French)));
        assert_eq!(parse_number("1,234E+03"), Exact(1234.0, Some(French)));
        assert_eq!(parse_number(" 3\u{a0}650 € "), Exact(3650.0, None));
        assert_eq!(parse_number("1,234"), Ambiguous { american: 1234.0, french: 1.234 });
        assert_eq!(parse_number("-139.801"), Ambiguous { american: -139.801, french: -139_801.0 });
        assert_eq!(["-$120.50", "$-120.50", "($120.50)"].map(parse_number), [Exact(-120.5, Some(American)); 3]);
        assert_eq!(parse_number("12,3 %"), Exact(0.123, Some(French)));
        for text in ["", "NaN", "inf", "12 34", "1e999", "1,2,3", "%", "--1", "$10%", ".", "-,"] {
            assert_eq!(parse_number(text), Invalid, "{text}");
        }
    }
}
