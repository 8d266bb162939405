//! Cutting a text into numbers, names and signs.

use super::ambiguity::verify_unambiguous;
use super::labels::{Label, parse_label};
use super::misreading::{Fault, Misreading, Parsed, Place};
use super::names::{self, is_letter};
use super::numbers::{self, Comma, Evidence};
use super::tree::{Comparison, Constant, Function};
use super::unicode::parse_fraction;
use super::vocabulary::Vocabulary;
use winnow::ascii::{Caseless, digit1};
use winnow::combinator::{alt, empty, eof, not, opt, peek, preceded, terminated};
use winnow::error::{ErrMode, ParserError};
use winnow::stream::Location;
use winnow::token::{any, one_of, take_while};
use winnow::{LocatingSlice, Parser, Stateful};

pub(super) type Text<'a> = Stateful<LocatingSlice<&'a str>, Rules<'a>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules<'a> {
    pub vocabulary: &'a Vocabulary,
    pub comma: Comma,
    /// Whether a line that starts with `−` is a new item, rather than the rest of a subtraction.
    pub minus_starts_item: bool,
}

impl<'a> Rules<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, comma: Comma::Decimal, minus_starts_item: false }
    }

    pub fn apply_to(self, source: &'a str) -> Text<'a> {
        Text { input: LocatingSlice::new(source), state: self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Token {
    pub sign: Sign,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sign {
    Number(f64, Evidence),
    /// Raised digits.
    Exponent(f64),
    Name(String),
    Constant(Constant),
    Function(Function),
    /// The `.min` of `g.min(2.0)`.
    Method(Function),
    /// The `…` of `0.666…`, with the number's count of decimals.
    Truncation(usize),
    Comparison(Comparison),
    Label(Label),
    /// An operator, a bracket or a separator, by its plainest spelling.
    Mark(char),
    End,
}

/// Each mark, with all its spellings.
const MARKS: [(char, &str); 16] = [
    ('+', "+"),
    ('-', "-−"),
    ('*', "*×·⋅∗•∙"),
    ('/', "/÷⁄∕"),
    ('^', "^ˆ"),
    ('!', "!"),
    ('%', "%"),
    ('|', "|∣"),
    ('(', "({"),
    (')', ")}"),
    ('[', "["),
    (']', "]"),
    (';', ";,"),
    ('∈', "∈∊"),
    ('=', "=≈≃"),
    ('…', "…⋯"),
];

impl<'a> ParserError<Text<'a>> for Misreading {
    type Inner = Self;

    fn from_input(text: &Text<'a>) -> Self {
        let start = text.current_token_start();
        Self::new(start..start + text.chars().next().map_or(0, char::len_utf8), Fault::UnknownSign)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// Fails, and lets no other reading be tried.
pub(super) fn refuse<T>(misreading: Misreading) -> Parsed<T> {
    Err(ErrMode::Cut(misreading))
}

/// The tokens of a text, the last of which is its end.
pub(super) fn scan(source: &str, rules: Rules) -> Result<Vec<Token>, Misreading> {
    // A text that starts like `f(w, b) =` declares its variables.
    let mut vocabulary = rules.vocabulary.clone();
    if vocabulary.free > 0
        && let Ok(Label { parameters, .. }) = preceded(spaces, parse_label).parse_next(&mut rules.apply_to(source))
        && (1..=vocabulary.free).contains(&parameters.len())
    {
        vocabulary.free = 0;
        parameters.iter().for_each(|parameter| _ = vocabulary.add(parameter, &[]));
    }
    let mut text = Rules { vocabulary: &vocabulary, ..rules }.apply_to(source);
    let mut tokens: Vec<Token> = Vec::new();
    while tokens.last().is_none_or(|last| last.sign != Sign::End) {
        let is_new_line = spaces.take().parse_next(&mut text)?.contains('\n')
            && tokens.last().is_some_and(|last| ends_operand(&last.sign));
        let starts_item =
            is_new_line || tokens.last().is_none_or(|last| matches!(last.sign, Sign::Mark(';' | '(' | '[')));
        let label = preceded(empty.verify(|()| starts_item), parse_label).map(Sign::Label);
        let (sign, place) = alt((label, sign)).with_span().parse_next(&mut text)?;
        if is_new_line && (starts_operand(&sign) || (rules.minus_starts_item && sign == Sign::Mark('-'))) {
            push_token(source, &mut tokens, Token { sign: Sign::Mark(';'), place: place.start..place.start });
        }
        push_token(source, &mut tokens, Token { sign, place });
    }
    numbers::resolve_commas(source, &mut tokens, vocabulary.is_bilingual)?;
    vocabulary.verify_names(source, &tokens)?;
    verify_unambiguous(source, &tokens).map(|()| tokens)
}

fn is_operand(sign: &Sign) -> bool {
    matches!(sign, Sign::Number(..) | Sign::Name(_) | Sign::Constant(_) | Sign::Mark('|' | '[' | '…'))
}

fn starts_operand(sign: &Sign) -> bool {
    is_operand(sign) || matches!(sign, Sign::Function(_) | Sign::Label(_) | Sign::Mark('('))
}

fn ends_operand(sign: &Sign) -> bool {
    (is_operand(sign) && *sign != Sign::Mark('['))
        || matches!(sign, Sign::Exponent(_) | Sign::Truncation(_) | Sign::Mark(')' | ']' | '!' | '%'))
}

/// Appends `token`. An ellipsis truncates the decimal number that it touches, and is dropped at the end of a sequence.
fn push_token(source: &str, tokens: &mut Vec<Token>, mut token: Token) {
    let ends_item = matches!(token.sign, Sign::End | Sign::Mark(';' | ')' | ']'));
    match &tokens[..] {
        [.., Token { sign: Sign::Number(..), place }] if token.sign == Sign::Mark('…') => {
            let number = &source[place.start..token.place.start];
            if let Some((_, decimals)) = number.rsplit_once(['.', ','])
                && decimals.bytes().all(|byte| byte.is_ascii_digit())
            {
                token.sign = Sign::Truncation(decimals.len());
            }
        }
        [.., previous, Token { sign: Sign::Mark('…'), .. }] if ends_item => match previous.sign {
            Sign::Mark(';') => tokens.truncate(tokens.len() - 2),
            Sign::Number(..) => tokens.truncate(tokens.len() - 1),
            _ => {}
        },
        _ => {}
    }
    tokens.push(token);
}

/// Blanks, with what comes unseen in pasted text, and the `$` around LaTeX.
pub(super) fn spaces(text: &mut Text) -> Parsed<()> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}'..='\u{2063}' | '\u{feff}' | '$');
    take_while(0.., is_blank).void().parse_next(text)
}

fn sign(text: &mut Text) -> Parsed<Sign> {
    let fraction = any.verify_map(parse_fraction).map(|value| (value, Evidence::None));
    let function =
        names::word.verify_map(|sign| if let Sign::Function(function) = sign { Some(function) } else { None });
    alt((
        (opt('.'), spaces, eof).value(Sign::End),
        alt((numbers::number, fraction)).map(|(value, evidence)| Sign::Number(value, evidence)),
        numbers::superscript.map(Sign::Exponent),
        comparison.map(Sign::Comparison),
        mark.map(Sign::Mark),
        terminated(preceded('.', function), peek('(')).map(Sign::Method),
        names::word,
    ))
    .parse_next(text)
}

fn comparison(text: &mut Text) -> Parsed<Comparison> {
    alt((
        alt(("<=", "≤", "⩽")).value((true, true)),
        alt((">=", "≥", "⩾")).value((false, true)),
        "<".value((true, false)),
        ">".value((false, false)),
    ))
    .map(|(is_less, or_equal)| Comparison { is_less, or_equal })
    .parse_next(text)
}

fn mark(text: &mut Text) -> Parsed<char> {
    let vocabulary = text.state.vocabulary;
    let word = |words: [&'static str; 2]| terminated(alt(words.map(Caseless)), not(one_of(is_letter)));
    // The letter x is a keyboard's ×, where it cannot be a variable. Among free variables, `x10` can be x₁₀.
    let has_x = vocabulary.spellings.iter().any(|(spelling, _)| spelling.starts_with('x'));
    let before_power = (opt(' '), numbers::power_of_ten).verify(|(space, ())| space.is_some() || vocabulary.free == 0);
    let before_number = (spaces, alt((digit1, "("))).verify(|_| vocabulary.is_empty());
    let times = ('x'.verify(|_| !has_x), peek(alt((before_power.void(), before_number.void()))));
    let conjunction = (opt((',', spaces)), alt((word(["et", "and"]), word(["puis", "then"]), "&&")));
    alt((
        "**".value('^'),
        conjunction.value(';'),
        word(["in", "dans"]).value('∈'),
        times.value('*'),
        any.verify_map(|c| MARKS.iter().find(|(_, spellings)| spellings.contains(c)).map(|(mark, _)| *mark)),
    ))
    .parse_next(text)
}
