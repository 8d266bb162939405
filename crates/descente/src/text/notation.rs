//! Numbers in the reader's convention: `60 000` and `0,25`, or `60,000` and `0.25`.

use crate::text::language::{is_french, tr};

/// Six significant digits.
pub(crate) fn number(value: f64) -> String {
    significant(value, 6)
}

/// Three significant digits, for captions.
pub(crate) fn about(value: f64) -> String {
    significant(value, 3)
}

pub(crate) fn count(value: usize) -> String {
    localise(&value.to_string())
}

/// `1 creux`, `2 hollows`: French uses the singular for 0 as well.
pub(crate) fn counted(value: usize, singular: String, plural: String) -> String {
    let one = value == 1 || (value == 0 && is_french());
    format!("{} {}", count(value), if one { singular } else { plural })
}

pub(crate) fn percent(share: f64) -> String {
    tr!("{} %", "{}%", significant(100.0 * share, 4))
}

/// `(1,5 ; 2)` or `(1.5, 2)`, cut short after six coordinates.
pub(crate) fn point(coordinates: &[f64], digits: usize) -> String {
    let first = coordinates.iter().take(6).map(|&coordinate| significant(coordinate, digits));
    let coordinates: Vec<String> = first.chain((coordinates.len() > 6).then(|| "…".to_owned())).collect();
    format!("({})", coordinates.join(&tr!(" ;\u{a0}", ",\u{a0}")))
}

/// That many decimals, which keeps a changing number still, unless they would show nothing of it.
pub(crate) fn steady(value: f64, decimals: usize) -> String {
    if value != 0.0 && value.abs() < 10_f64.powi(1 - decimals as i32) { about(value) } else { fixed(value, decimals) }
}

/// Rounds to `digits` significant digits, but keeps every digit before the decimal mark.
pub(crate) fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 || !value.is_finite() {
        return fixed(value, 0);
    }
    let exponent = value.abs().log10().floor() as i32;
    if !(-4..10).contains(&exponent) {
        return scientific(value, digits);
    }
    let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
    localise(without_trailing_zeros(&format!("{value:.decimals$}")))
}

pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    if value.is_nan() {
        "NaN".to_owned()
    } else if value.is_infinite() {
        if value > 0.0 { "∞" } else { "−∞" }.to_owned()
    } else if value.abs() >= 1e12 {
        scientific(value, 6)
    } else {
        localise(&format!("{value:.decimals$}"))
    }
}

pub(crate) fn scientific(value: f64, digits: usize) -> String {
    let text = format!("{value:.*e}", digits.saturating_sub(1));
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let power = superscript(exponent);
    match without_trailing_zeros(mantissa) {
        "0" | "-0" => "0".to_owned(),
        "1" => format!("10{power}"),
        "-1" => format!("−10{power}"),
        mantissa => format!("{}×10{power}", localise(mantissa)),
    }
}

pub(crate) fn superscript(integer: &str) -> String {
    let glyph = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    integer.chars().map(|c| glyph(c).unwrap_or('⁻')).collect()
}

/// `θ₁₂`.
pub(crate) fn theta(index: usize) -> String {
    let lowered = |digit: u8| char::from_u32('₀' as u32 + u32::from(digit - b'0'));
    std::iter::once('θ').chain(index.to_string().bytes().filter_map(lowered)).collect()
}

fn without_trailing_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

fn localise(plain: &str) -> String {
    if is_french() { grouped(plain, '\u{202f}', ',') } else { grouped(plain, ',', '.') }
}

/// A number as Rust writes it, with this sign between thousands and this decimal mark.
pub(crate) fn grouped(plain: &str, group: char, mark: char) -> String {
    let digits = plain.trim_start_matches('-');
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut text = String::with_capacity(plain.len() + 8);
    if plain.starts_with('-') && digits.contains(|c| ('1'..='9').contains(&c)) {
        text.push('−');
    }
    for (place, digit) in whole.chars().enumerate() {
        if place > 0 && (whole.len() - place).is_multiple_of(3) {
            text.push(group);
        }
        text.push(digit);
    }
    if !fraction.is_empty() {
        text.push(mark);
        text.push_str(fraction);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn french_numbers_have_a_comma_and_thin_spaces() {
        assert_eq!(number(0.25), "0,25");
        assert_eq!(number(-60_000.0), "−60\u{202f}000");
        assert_eq!(fixed(41_761_038.583_33, 4), "41\u{202f}761\u{202f}038,5833");
        assert_eq!(fixed(-0.0001, 2), "0,00");
        assert_eq!(about(1.553596e-10), "1,55×10⁻¹⁰");
        assert_eq!(about(9.9999e20), "10²¹");
    }
}
