//! Numbers in either convention: `0,25`, `0.25`, `60 001`, `1,000,000`, `1.667e-5`.

use super::misreading::{Fault, Misreading, Parsed};
use super::tokens::{Rules, Sign, Text, Token, refuse, spaces};
use super::vocabulary::Vocabulary;
use crate::text::language::is_french;
use winnow::Parser;
use winnow::ascii::digit1;
use winnow::combinator::{alt, not, opt, peek, repeat};
use winnow::token::{any, one_of, take_while};

pub(super) const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// What may stand between two groups of three digits.
const GAPS: [char; 5] = [' ', '\u{202f}', '_', '\'', '’'];
const DIGIT: std::ops::RangeInclusive<char> = '0'..='9';

/// What a comma between two digits is taken for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comma {
    Decimal,
    Separator,
}

/// What a number tells of the comma in its text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Evidence {
    None,
    /// `0,25`.
    Decimal,
    /// `0.25` or `1,000,000`.
    English,
    /// `1,234`, which may be either.
    Doubtful,
}

pub(super) fn number(text: &mut Text) -> Parsed<(f64, Evidence)> {
    let has_decimal_comma = text.state.comma == Comma::Decimal;
    // One comma alone does not show that it parts thousands.
    let english = (leading_group, repeat::<_, _, (), _, _>(1.., (',', three)), opt(('.', digit1)))
        .take()
        .verify(|digits: &str| has_decimal_comma && digits.matches([',', '.']).count() > 1);
    let decimal_comma = (','.verify(|_| has_decimal_comma), fraction).void();
    let usual = (whole, opt(alt((('.', opt(fraction)).void(), decimal_comma))));
    let ((mantissa, is_english), start) = alt((
        english.map(|digits: &str| (digits.replace(',', ""), true)),
        alt((usual.take(), ('.', fraction).take()))
            .map(|digits: &str| (digits.to_owned(), digits.trim_end_matches('.').contains('.'))),
    ))
    .with_span()
    .parse_next(text)?;
    let exponent = opt((one_of(['e', 'E']), opt(one_of(['+', '-', '−'])), digit1).take()).parse_next(text)?;
    let place = start.start..start.end + exponent.map_or(0, str::len);

    let further_mark = one_of(|mark| mark == '.' || (mark == ',' && has_decimal_comma));
    let has_leading_zero = mantissa.starts_with('0') && mantissa[1..].starts_with(|c: char| c.is_ascii_digit());
    if let Some((_, further)) = opt((further_mark, digit1).with_span()).parse_next(text)? {
        return refuse(Misreading::new(place.start..further.end, Fault::Marks));
    } else if has_leading_zero && !has_decimal_comma {
        return refuse(Misreading::new(place, Fault::Marks));
    } else if mantissa.ends_with(".10") && opt(peek(raising)).parse_next(text)?.is_some() {
        return refuse(Misreading::new(place, Fault::DotForTimes));
    }

    let is_scientific = exponent.is_some()
        || opt(peek((spaces, one_of(['×', '*', 'x', '·', '⋅']), power_of_ten))).parse_next(text)?.is_some();
    let evidence = match mantissa.split_once(',') {
        None if is_english => Evidence::English,
        None => Evidence::None,
        Some((whole, fraction))
            if whole.len() <= 3 && !whole.starts_with('0') && fraction.len() == 3 && !is_scientific =>
        {
            Evidence::Doubtful
        }
        Some(_) => Evidence::Decimal,
    };
    let plain = (mantissa.replace(GAPS, "").replace(',', ".") + exponent.unwrap_or_default()).replace('−', "-");
    let is_zero = !mantissa.contains(|c| ('1'..='9').contains(&c));
    match plain.parse::<f64>() {
        Ok(value) if value.is_normal() || is_zero => Ok((value, evidence)),
        _ => refuse(Misreading::new(place, Fault::OutOfRange)),
    }
}

/// Settles each `1,234` in `tokens`: by the decimal commas of the text if it has any, or else by the language.
pub(super) fn resolve_commas(source: &str, tokens: &mut [Token], is_bilingual: bool) -> Result<(), Misreading> {
    let contains =
        |expected| tokens.iter().any(|token| matches!(token.sign, Sign::Number(_, found) if found == expected));
    if contains(Evidence::Decimal) {
        return Ok(());
    }
    let has_comma_separator =
        tokens.windows(2).any(|pair| &source[pair[0].place.clone()] == "," && pair[0].place.end == pair[1].place.start);
    let is_ambiguous = is_bilingual || has_comma_separator || (is_french() && contains(Evidence::English));
    for token in tokens {
        match &mut token.sign {
            Sign::Number(_, Evidence::Doubtful) if is_ambiguous => {
                return Err(Misreading::new(token.place.clone(), Fault::Comma));
            }
            Sign::Number(value, Evidence::Doubtful) if !is_french() => *value = (*value * 1000.0).round(),
            _ => {}
        }
    }
    Ok(())
}

/// Whether the numbers of `source` have the same values in both languages.
pub(super) fn is_language_independent(source: &str) -> bool {
    let vocabulary = Vocabulary::default();
    let evidence = alt((number.map(|(_, evidence)| evidence), any.value(Evidence::None)));
    let found: Parsed<Vec<_>> = repeat(0.., evidence).parse_next(&mut Rules::new(&vocabulary).apply_to(source));
    found.is_ok_and(|found| found.contains(&Evidence::Decimal) || !found.contains(&Evidence::Doubtful))
}

/// `10^` or `10⁻`, as in `1,5 × 10⁻³`.
pub(super) fn power_of_ten(text: &mut Text) -> Parsed<()> {
    (spaces, "10", raising).void().parse_next(text)
}

fn raising(text: &mut Text) -> Parsed<()> {
    alt((one_of((SUPERSCRIPTS, '⁻', '^')).void(), "**".void())).parse_next(text)
}

/// `²` or `⁻⁵`.
pub(super) fn superscript(text: &mut Text) -> Parsed<f64> {
    let digit = |glyph| SUPERSCRIPTS.iter().position(|&known| known == glyph).unwrap_or_default() as f64;
    let (sign, glyphs): (_, &str) = (opt(one_of(['⁻', '⁺'])), take_while(1..=15, SUPERSCRIPTS)).parse_next(text)?;
    let size = glyphs.chars().fold(0.0, |size, glyph| 10.0 * size + digit(glyph));
    Ok(if sign == Some('⁻') { -size } else { size })
}

fn leading_group(text: &mut Text) -> Parsed<()> {
    (one_of('1'..='9'), take_while(0..=2, DIGIT)).void().parse_next(text)
}

fn three(text: &mut Text) -> Parsed<()> {
    (take_while(3, DIGIT), not(digit1)).void().parse_next(text)
}

fn whole(text: &mut Text) -> Parsed<()> {
    let groups = repeat::<_, _, (), _, _>(1.., (one_of(GAPS), three));
    alt(((leading_group, groups).void(), digit1.void())).parse_next(text)
}

fn fraction(text: &mut Text) -> Parsed<()> {
    let group = (one_of(GAPS), take_while(1..=3, DIGIT), not((opt(one_of(['.', ','])), digit1)));
    alt(((three, repeat::<_, _, (), _, _>(1.., group)).void(), digit1.void())).parse_next(text)
}
