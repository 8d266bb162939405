//! Letters and words: `θ₁`, `theta_1`, `sin`, `pi`. Two of them may touch, as in `2ηθ` or `xsinx`.

use super::misreading::{Fault, Misreading, Parsed};
use super::tokens::{Rules, Sign, Text, refuse};
use super::tree::{Constant, Function};
use super::unicode::normalise_unicode;
use super::vocabulary::{Vocabulary, find_word};
use winnow::Parser;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::stream::{Location, Stream};
use winnow::token::{one_of, take_while};

pub(super) const SUBSCRIPTS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];

/// The first spelling of each is the one that is written out.
pub(super) const FUNCTIONS: [(Function, &[&str]); 20] = [
    (Function::Sin, &["sin"]),
    (Function::Cos, &["cos"]),
    (Function::Tan, &["tan", "tg"]),
    (Function::Asin, &["asin", "arcsin"]),
    (Function::Acos, &["acos", "arccos"]),
    (Function::Atan, &["atan", "arctan"]),
    (Function::Sinh, &["sinh", "sh"]),
    (Function::Cosh, &["cosh", "ch"]),
    (Function::Tanh, &["tanh", "th"]),
    (Function::Exp, &["exp"]),
    (Function::Ln, &["ln"]),
    (Function::Sqrt, &["√", "sqrt", "racine"]),
    (Function::Root, &["root"]),
    (Function::Pow, &["pow", "powi", "powf"]),
    (Function::Abs, &["abs"]),
    (Function::Sign, &["sign", "sgn", "signe", "signum"]),
    (Function::Relu, &["relu"]),
    (Function::Clamp, &["clamp", "clip"]),
    (Function::Min, &["min"]),
    (Function::Max, &["max"]),
];

pub(super) const CONSTANTS: [(Constant, &[&str]); 3] = [
    (Constant::E, &["e"]),
    (Constant::Pi, &["π", "pi"]),
    (Constant::Infinity, &["∞", "inf", "infty", "infini", "infinity", "oo"]),
];

/// The first spelling of each is its LaTeX command. In a Rust string literal, `\theta` is a tab and `heta`.
pub(super) const GREEK: [(char, &[&str]); 18] = [
    ('α', &["alpha"]),
    ('β', &["beta", "bêta", "béta", "ß"]),
    ('γ', &["gamma"]),
    ('δ', &["delta"]),
    ('ε', &["epsilon"]),
    ('ζ', &["zeta"]),
    ('η', &["eta", "êta", "éta"]),
    ('θ', &["theta", "thêta", "théta", "teta", "heta"]),
    ('κ', &["kappa"]),
    ('λ', &["lambda"]),
    ('μ', &["mu"]),
    ('ν', &["nu"]),
    ('ρ', &["rho"]),
    ('σ', &["sigma"]),
    ('τ', &["tau"]),
    ('φ', &["phi"]),
    ('ψ', &["psi"]),
    ('ω', &["omega"]),
];

/// The name that formulas know a variable by: `θ₁` for `theta1`, `θ_1` or `θ[1]`.
pub(super) fn canonicalise_name(name: &str) -> String {
    let (name, vocabulary) = (normalise_unicode(name.trim()), Vocabulary::default());
    let mut text = Rules::new(&vocabulary).apply_to(&name);
    match word(&mut text) {
        Ok(Sign::Name(canonical)) if text.is_empty() => canonical,
        _ => name,
    }
}

/// The longest word that starts here, or else one letter.
pub(super) fn word(text: &mut Text) -> Parsed<Sign> {
    let (rest, vocabulary): (&str, _) = (*text.input, text.state.vocabulary);
    // Letter case matters only in a single letter.
    let starts = |word: &str| {
        rest.get(..word.len())
            .is_some_and(|start| if word.len() > 1 { start.eq_ignore_ascii_case(word) } else { start == word })
    };
    let variables = vocabulary.spellings.iter().filter(|(word, _)| starts(word));
    let known = spelt(&FUNCTIONS, starts, Sign::Function)
        .chain(spelt(&CONSTANTS, starts, Sign::Constant))
        .chain(spelt(&GREEK, starts, |letter| Sign::Name(letter.into())))
        .chain(variables.map(|(word, _)| (word.len(), Sign::Name(word.clone()))));
    let sign = match known.max_by_key(|(length, _)| *length) {
        Some((length, sign)) => {
            text.next_slice(length);
            sign
        }
        None if starts("log") && find_word(rest, &(0..3)).end <= "logx".len() => {
            let start = text.current_token_start();
            return refuse(Misreading::new(start..start + find_word(rest, &(0..3)).end, Fault::Log));
        }
        None => Sign::Name(one_of(is_letter).parse_next(text)?.into()),
    };
    let Sign::Name(stem) = sign else { return Ok(sign) };
    let name = stem + &opt(subscript).parse_next(text)?.unwrap_or_default();
    Ok(Sign::Name(vocabulary.find_variable(&name).cloned().unwrap_or(name)))
}

/// The length and the sign of each word of a table that is `wanted`.
fn spelt<T: Copy>(
    table: &'static [(T, &[&str])],
    wanted: impl Fn(&str) -> bool,
    sign: fn(T) -> Sign,
) -> impl Iterator<Item = (usize, Sign)> {
    let words = table.iter().flat_map(|(meaning, words)| words.iter().map(move |word| (word, *meaning)));
    words.filter(move |(word, _)| wanted(word)).map(move |(word, meaning)| (word.len(), sign(meaning)))
}

/// A variable as Rust spells it: `θ1` for `θ₁`.
pub(crate) fn typed(name: &str) -> String {
    name.chars()
        .map(|c| SUBSCRIPTS.iter().zip('0'..).find(|(lowered, _)| **lowered == c).map_or(c, |(_, digit)| digit))
        .collect()
}

/// Latin or Greek, and neither raised nor lowered.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() && matches!(c, 'A'..='z' | 'À'..='ÿ' | 'Α'..='ω')
}

pub(super) fn subscript(text: &mut Text) -> Parsed<String> {
    let lowered = |digits: &str| digits.bytes().map(|digit| SUBSCRIPTS[usize::from(digit - b'0')]).collect();
    alt((
        take_while(1.., SUBSCRIPTS).map(str::to_owned),
        preceded(opt('_'), digit1).map(lowered),
        delimited("_{", digit1, '}').map(lowered),
        delimited(('[', space0), digit1, (space0, ']')).map(lowered),
    ))
    .parse_next(text)
}
