//! Powers: `θ^2`, `θ**2` and `θ²`.

use super::numbers::whole_literal;
use super::{Case, Slip, pattern};
use crate::kernel::language::tr;
use crate::kernel::source::{Place, Source};
use ra_ap_syntax::SyntaxKind as Kind;
use ra_ap_syntax::ast::{self, AstNode};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

/// Between integers `^` compiles, as an exclusive or. Whoever means that can write `0b10` or `2_u8`.
pub fn caret(source: &Source) -> Option<Slip> {
    let is_power = |(base, exponent): &(ast::Expr, Place)| {
        let is_plain_exponent =
            source.text[exponent.clone()].parse::<f64>().is_ok_and(|number| number != 0.0 && number != 1.0);
        whole_literal(base).is_some() || is_plain_exponent
    };
    let carets = source.tokens().filter(|token| token.kind() == Kind::CARET).map(|token| source.place(token));
    // The last first, since a^b^c is a^(b^c).
    let sign = carets.filter(|sign| operands(source, sign).is_some_and(|operands| is_power(&operands))).last()?;
    between(source, sign)
}

pub fn other_spellings(case: &Case) -> Option<Slip> {
    let source = case.source;
    if let Some(raised) = pattern!("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+").find(&source.bare) {
        let plain =
            |digit| SUPERSCRIPTS.chars().position(|known| known == digit).map(|rank| char::from(b"0123456789-"[rank]));
        let base = source.place_of(&term(source, raised.start().checked_sub(1)?, |place| place.end == raised.start())?);
        let exponent: String = raised.as_str().chars().filter_map(plain).collect();
        return slip(source, raised.range(), base.start..raised.end(), &source.text[base], &exponent);
    }
    let line = source.lines_around(&case.error.place);
    let signs =
        pattern!(r"\*\*|\^").find_iter(&source.bare).map(|sign| sign.range()).filter(|sign| line.contains(&sign.start));
    signs.filter_map(|sign| between(source, sign)).last()
}

fn between(source: &Source, sign: Place) -> Option<Slip> {
    let (base, exponent) = operands(source, &sign)?;
    slip(source, sign, source.place_of(&base).start..exponent.end, source.text_of(&base), &source.text[exponent])
}

/// What a sign joins on paper, where a power binds more tightly than anything in Rust.
fn operands(source: &Source, sign: &Place) -> Option<(ast::Expr, Place)> {
    let end = source.bare[..sign.start].trim_end().len();
    let after = |at: usize, skipped: &[char]| source.bare.len() - source.bare[at..].trim_start_matches(skipped).len();
    let (signed, start) = (after(sign.end, &[' ']), after(sign.end, &[' ', '-']));
    let base = term(source, end.checked_sub(1)?, |place| place.end == end)?;
    Some((base, signed..source.place_of(&term(source, start, |place| place.start == start)?).end))
}

/// The largest expression with no operator outside its brackets that holds a byte and fits.
fn term(source: &Source, byte: usize, fits: impl Fn(&Place) -> bool) -> Option<ast::Expr> {
    source.around::<ast::Expr>(&(byte..byte)).take_while(|found| is_term(found) && fits(&source.place_of(found))).last()
}

fn is_term(expression: &ast::Expr) -> bool {
    use Kind::{CALL_EXPR, FIELD_EXPR, INDEX_EXPR, LITERAL, METHOD_CALL_EXPR, PAREN_EXPR, PATH_EXPR, TRY_EXPR};
    [LITERAL, PATH_EXPR, PAREN_EXPR, CALL_EXPR, METHOD_CALL_EXPR, FIELD_EXPR, INDEX_EXPR, TRY_EXPR]
        .contains(&expression.syntax().kind())
}

fn slip(source: &Source, sign: Place, whole: Place, base: &str, exponent: &str) -> Option<Slip> {
    let exponent = pattern!(r"^\((.*)\)$").replace(exponent, "$1");
    let integer = exponent.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    let spellings = match (base.parse::<f64>().ok().filter(|number| number.is_finite()), integer) {
        (Some(10.0), Some(n)) => vec![format!("1e{n}"), format!("10_i64.pow({n})"), format!("{base}.pow({n})")],
        (Some(number), Some(n)) => vec![format!("f64::powi({number:?}, {n})"), format!("i64::pow({base}, {n})")],
        (Some(_), None) => vec![format!("pow({base}, {exponent})"), format!("i64::pow({base}, {exponent})")],
        (None, Some(n)) => {
            vec![format!("{base}.powi({n})"), format!("{base}.pow({n})"), format!("i64::pow({base}, {n})")]
        }
        (None, None) => {
            [".powf(~)", ".powi(~)", ".pow(~)"].map(|form| base.to_owned() + &form.replace('~', &exponent)).into()
        }
    };
    let spellings = (base == "e").then(|| format!("exp({exponent})")).into_iter().chain(spellings);
    // An integer would make the division beside it a whole one.
    let divides = source.bare[source.lines_around(&sign)].contains('/');
    let spellings = spellings.filter(|spelling| !(divides && spelling.contains("i64")));
    let written = &source.text[sign.clone()];
    let sentence = tr!(
        "En Rust, `{written}` n’est pas une puissance : on écrit `θ.powi(2)`, `θ.powf(0.5)`, ou `1e9` pour 10⁹.",
        "In Rust, `{written}` is not a power: write `θ.powi(2)`, `θ.powf(0.5)`, or `1e9` for 10⁹."
    );
    Slip::new(sign, sentence, spellings.map(|spelling| source.with([(whole.clone(), spelling)])))
}
