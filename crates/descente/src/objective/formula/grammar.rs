//! From tokens to a tree, by the rules of paper. Where readers would disagree, it asks.

use super::Reading;
use super::labels::{Label, ValueName};
use super::misreading::{Fault, Misreading, Parsed};
use super::tokens::{Sign, Token, refuse};
use super::tree::Operator::{self, Minus, Over, Plus, Power, Times};
use super::tree::{Comparison, Formula, Function, Phrase};
use crate::limits;
use winnow::combinator::{alt, delimited, empty, not, opt, peek, preceded, repeat, separated, terminated};
use winnow::error::{ErrMode, ParserError};
use winnow::token::any;
use winnow::{Parser, Stateful};

type Tokens<'a> = Stateful<&'a [Token], Context<'a>>;

#[derive(Clone, Copy, Debug)]
struct Context<'a> {
    all: &'a [Token],
    depth: usize,
    /// Whether a `|` after a value closes rather than opens.
    in_bars: bool,
}

impl<'a> ParserError<Tokens<'a>> for Misreading {
    type Inner = Self;

    fn from_input(tokens: &Tokens<'a>) -> Self {
        let fault = match tokens[0].sign {
            Sign::Mark(')' | ']') => Fault::NeverOpened,
            Sign::Mark(';') => Fault::Separator,
            Sign::Mark('=') => Fault::Equals,
            Sign::Number(..) => Fault::MissingOperator,
            _ => Fault::OutOfPlace,
        };
        Self::new(tokens[0].place.clone(), fault)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// Nothing takes the last token, which is the end of the text, so there is always a next one.
pub(super) fn reading(all: &[Token]) -> Result<Reading, Misreading> {
    let mut tokens = Tokens { input: all, state: Context { all, depth: 0, in_bars: false } };
    let end = || peek(sign(|sign| (sign == Sign::End).then_some(())));
    let mut items = terminated(separated(1.., parse_item, (mark(";"), not(end()))), (opt(mark(";")), end()));
    let label = if let Sign::Label(label) = &all[0].sign { Some(label.clone()) } else { None };
    let (phrases, value_names) = join_items(items.parse_next(&mut tokens)?);
    Ok(Reading { label, phrases, value_names })
}

/// A phrase, and the names that are given to its formulas.
type Item = (Phrase, Vec<ValueName>);

/// The phrases of a list, and their names with indices counted from the start of that list.
fn join_items(items: Vec<Item>) -> (Vec<Phrase>, Vec<ValueName>) {
    let (mut phrases, mut value_names, mut offset) = (Vec::new(), Vec::new(), 0);
    for (phrase, names) in items {
        let shift =
            |ValueName { name, indices }| ValueName { name, indices: indices.start + offset..indices.end + offset };
        value_names.extend(names.into_iter().map(shift));
        offset += phrase.formulas().len();
        phrases.push(phrase);
    }
    (phrases, value_names)
}

fn parse_item(tokens: &mut Tokens) -> Parsed<Item> {
    let label = opt(sign(|sign| if let Sign::Label(label) = sign { Some(label) } else { None })).parse_next(tokens)?;
    let (phrase, mut names) = if starts_group(tokens) { group(tokens)? } else { (phrase(tokens)?, Vec::new()) };
    let Some(Label { name, parameters }) = label else { return Ok((phrase, names)) };
    let formula_count = phrase.formulas().len();
    if !name.is_empty() {
        names.push(ValueName { name, indices: 0..formula_count });
    } else if formula_count > 1 {
        // `(a, b) = (1, 2)`.
        let parameters = parameters.into_iter().zip(0..formula_count);
        names.extend(parameters.map(|(name, index)| ValueName { name, indices: index..index + 1 }));
    }
    Ok((phrase, names))
}

/// A calculation, or a chain of comparisons.
fn phrase(tokens: &mut Tokens) -> Parsed<Phrase> {
    let first = sum(tokens)?;
    let start = tokens[0].place.start;
    if opt(mark("∈")).parse_next(tokens)?.is_some() {
        let interval = if starts_group(tokens) { Some(group(tokens)?.0) } else { None };
        let Some([(low, from), (high, to)]) = interval.as_ref().and_then(Phrase::bounds) else {
            return refuse_since(start, tokens, Fault::NotAnInterval);
        };
        let below = |or_equal| Comparison { is_less: true, or_equal };
        return Ok(Phrase::Chain(low.clone(), vec![(below(from), first), (below(to), high.clone())]));
    }
    let comparison = sign(|sign| if let Sign::Comparison(comparison) = sign { Some(comparison) } else { None });
    let links: Vec<_> = repeat(0.., (comparison, sum)).parse_next(tokens)?;
    Ok(if links.is_empty() { Phrase::Value(first) } else { Phrase::Chain(first, links) })
}

/// Whether the next bracket holds more than one calculation.
fn starts_group(tokens: &Tokens) -> bool {
    let mut depth = 0;
    for token in tokens.iter() {
        match (&token.sign, depth) {
            (Sign::Mark(']'), 0) | (Sign::Mark(';') | Sign::Comparison(_), 1) => return true,
            (Sign::Mark('(' | '['), _) => depth += 1,
            (Sign::Mark(')' | ']'), 1) | (_, 0) => break,
            (Sign::Mark(')' | ']'), _) => depth -= 1,
            _ => {}
        }
    }
    false
}

fn group(tokens: &mut Tokens) -> Parsed<Item> {
    let items = |tokens: &mut Tokens| separated(1.., parse_item, mark(";")).parse_next(tokens);
    let start = tokens[0].place.start;
    let (brackets, items) = enclosed(tokens, |_| ")][", items)?;
    let (phrases, names) = join_items(items);
    if brackets[0] == ']' && phrases.len() == 1 {
        return refuse_since(start, tokens, Fault::NotAnInterval);
    }
    Ok((Phrase::Group(brackets, phrases), names))
}

/// `a + b − c`.
fn sum(tokens: &mut Tokens) -> Parsed<Formula> {
    let mut total = signed(tokens, product)?;
    while let Some(operator) = opt(alt((mark("+").value(Plus), mark("-").value(Minus)))).parse_next(tokens)? {
        total = operator.of(total, signed(tokens, product)?);
    }
    Ok(total)
}

fn signed(tokens: &mut Tokens, unsigned: fn(&mut Tokens) -> Parsed<Formula>) -> Parsed<Formula> {
    let Some(sign) = opt(mark("+-")).parse_next(tokens)? else { return unsigned(tokens) };
    let value = nested(tokens, |tokens| signed(tokens, unsigned))?;
    Ok(if sign == '-' { Formula::Opposite(Box::new(value)) } else { value })
}

/// `2ηθ`, `a × b/c`.
fn product(tokens: &mut Tokens) -> Parsed<Formula> {
    let start = tokens[0].place.start;
    let mut total = power(tokens)?;
    while let Some(operator) = opt(multiplication).parse_next(tokens)? {
        let factor = signed(tokens, power)?;
        if operator == Over && starts_factor(tokens) {
            return ask(start, tokens, Times, &factor, |divisor| Over.of(total.clone(), divisor));
        }
        total = operator.of(total, factor);
    }
    Ok(total)
}

/// A sign, or nothing at all between two factors.
fn multiplication(tokens: &mut Tokens) -> Parsed<Operator> {
    let is_implied = starts_factor(tokens);
    alt((mark("*").value(Times), mark("/").value(Over), empty.value(Times).verify(|_| is_implied))).parse_next(tokens)
}

/// Whether the next token multiplies what is before it. A number does not: `θ 2` and `3 5` are slips.
fn starts_factor(tokens: &Tokens) -> bool {
    match tokens[0].sign {
        Sign::Name(_) | Sign::Constant(_) | Sign::Function(_) => true,
        Sign::Mark('|') => !tokens.state.in_bars,
        _ => opens_bracket(tokens),
    }
}

/// Whether `tokens` start with an opening bracket. The `[` that ends `]0 ; 1[` is not one.
pub(super) fn opens_bracket(tokens: &[Token]) -> bool {
    match tokens[0].sign {
        Sign::Mark('[') => !matches!(tokens[1].sign, Sign::End | Sign::Mark(';' | ')')),
        _ => tokens[0].sign == Sign::Mark('('),
    }
}

/// `θ²`, `5!`, `e^-θ`.
fn power(tokens: &mut Tokens) -> Parsed<Formula> {
    let start = tokens[0].place.start;
    let mut base = atom(tokens)?;
    let is_suffix =
        |sign: &Sign| matches!(sign, Sign::Exponent(_) | Sign::Truncation(_) | Sign::Method(_) | Sign::Mark('!' | '%'));
    while let Some(suffix) = opt(sign(|sign| is_suffix(&sign).then_some(sign))).parse_next(tokens)? {
        base = match (suffix, base) {
            (Sign::Exponent(exponent), base) => Power.of(base, Formula::number(exponent)),
            (Sign::Truncation(decimals), Formula::Number(value)) => Formula::Truncated(value, decimals),
            (Sign::Method(function), receiver) => parse_method_call(start, tokens, function, receiver)?,
            (Sign::Mark('!'), base) => Formula::Factorial(Box::new(base)),
            // `n % k` is a remainder in Rust.
            (Sign::Mark('%'), base) if !starts_factor(tokens) => Over.of(base, Formula::Number(100.0)),
            _ => return refuse(Misreading::new(previous(tokens).place.clone(), Fault::OutOfPlace)),
        };
    }
    if opt(mark("^")).parse_next(tokens)?.is_none() {
        return Ok(base);
    }
    let exponent = nested(tokens, |tokens| signed(tokens, power))?;
    let raise = |exponent| Power.of(base.clone(), exponent);
    // `x^2y` is x²y to everybody, but `e^2x` and `θ^1/2` are not settled.
    let is_bare = previous(tokens).sign != Sign::Mark(')');
    let runs_on = starts_factor(tokens) && touches(tokens) && !matches!(tokens[0].sign, Sign::Function(_));
    if is_bare && runs_on && Formula::variables([&base]).is_empty() {
        return ask(start, tokens, Times, &exponent, raise);
    }
    if is_bare && exponent.small_whole().is_some_and(|n| n.abs() == 1) && opt(mark("/")).parse_next(tokens)?.is_some() {
        return ask(start, tokens, Over, &exponent, raise);
    }
    Ok(raise(exponent))
}

fn atom(tokens: &mut Tokens) -> Parsed<Formula> {
    let simple = sign(|sign| match sign {
        Sign::Number(value, _) => Some(Formula::Number(value)),
        Sign::Constant(constant) => Some(Formula::Constant(constant)),
        Sign::Name(name) => Some(Formula::Variable(name)),
        _ => None,
    });
    match tokens[0].sign {
        Sign::Function(function) => nested(tokens, |tokens| call(tokens, function)),
        Sign::Mark('(' | '[') => Ok(enclosed(tokens, partner, sum)?.1),
        Sign::Mark('|') => absolute(tokens),
        _ => match opt(simple).parse_next(tokens)? {
            Some(formula) => Ok(formula),
            None => refuse(Misreading::new(tokens[0].place.clone(), Fault::MissingValue)),
        },
    }
}

fn absolute(tokens: &mut Tokens) -> Parsed<Formula> {
    let inside = enclosed(tokens, partner, sum)?.1;
    // The second bar of `|2|θ| − 1|` may close or open.
    if starts_factor(tokens)
        && tokens[0].sign != Sign::Mark('|')
        && touches(tokens)
        && tokens.iter().any(|token| token.sign == Sign::Mark('|'))
    {
        return refuse(Misreading::new(previous(tokens).place.clone(), Fault::Bars));
    }
    Ok(Formula::Call(Function::Abs, vec![inside]))
}

/// `sin(θ)`, `sin 2θ`, `sin² θ`, `max(θ ; 0)`.
fn call(tokens: &mut Tokens, function: Function) -> Parsed<Formula> {
    let start = any.parse_next(tokens).map(|name: Token| name.place.start)?;
    let number = || sign(|sign| if let Sign::Number(exponent, _) = sign { Some(exponent) } else { None });
    let raised = alt((
        sign(|sign| if let Sign::Exponent(exponent @ 1.0..) = sign { Some(exponent) } else { None }),
        preceded(mark("^"), alt((number(), delimited(mark("("), number(), mark(")"))))),
    ));
    let exponent = opt(raised).parse_next(tokens)?;
    let apply = |arguments: Vec<Formula>| {
        let value = Formula::Call(function, arguments);
        exponent.into_iter().fold(value, |value, exponent| Power.of(value, Formula::Number(exponent)))
    };
    let has_degree = function == Function::Sqrt && tokens[0].sign == Sign::Mark('[');
    let arguments = if matches!(tokens[0].sign, Sign::Mark('(' | '[')) {
        enclosed(tokens, partner, |tokens| separated(1.., sum, mark(";")).parse_next(tokens))?.1
    } else {
        vec![bare_argument(start, tokens, function, |argument| apply(vec![argument]))?]
    };
    if !function.arity().contains(&arguments.len()) {
        return refuse_since(start, tokens, Fault::ArgumentCount(function));
    }
    if has_degree && (starts_factor(tokens) || matches!(tokens[0].sign, Sign::Number(..))) {
        // `√[3]{x}` is a cube root, but `√[x + 1](x − 1)` may be a product.
        let ([degree @ (Formula::Number(_) | Formula::Variable(_))], None) = (&arguments[..], exponent) else {
            return refuse_since(start, tokens, Fault::TwoReadings(["√(a) × b".into(), "root(b ; a)".into()]));
        };
        let root = |radicand| Formula::Call(Function::Root, vec![radicand, degree.clone()]);
        let is_enclosed = tokens[0].sign == Sign::Mark('(');
        return if is_enclosed { atom(tokens) } else { bare_argument(start, tokens, function, root) }.map(root);
    }
    Ok(apply(arguments))
}

/// The `(2.0)` of `g.min(2.0)`, whose `receiver` is `g`.
fn parse_method_call(start: usize, tokens: &mut Tokens, function: Function, receiver: Formula) -> Parsed<Formula> {
    let mut arguments = vec![receiver];
    if opt((mark("("), mark(")"))).parse_next(tokens)?.is_none() {
        let others =
            |tokens: &mut Tokens| separated::<_, _, Vec<_>, _, _, _, _>(1.., sum, mark(";")).parse_next(tokens);
        arguments.extend(enclosed(tokens, partner, others)?.1);
    }
    // With any other count, the dot may be a multiplication sign: `x.sin(y)`.
    if arguments.len() != *function.arity().start() {
        return refuse_since(start, tokens, Fault::TwoReadings(["a × f(b)".into(), "f(a ; b)".into()]));
    }
    Ok(Formula::Call(function, arguments))
}

/// The `2θ` of `sin 2θ`. It must end clearly, as it does in `sin 2θ cos θ` and does not in `sin θ/2`.
fn bare_argument(
    start: usize,
    tokens: &mut Tokens,
    function: Function,
    apply: impl Fn(Formula) -> Formula,
) -> Parsed<Formula> {
    let is_root = function == Function::Sqrt;
    let mut argument = signed(tokens, power)?;
    while !is_root
        && matches!(tokens[0].sign, Sign::Name(_) | Sign::Constant(_))
        && (touches(tokens) || matches!(argument, Formula::Number(_)))
    {
        argument = Times.of(argument, power(tokens)?);
    }
    let mut ahead = *tokens;
    match opt(multiplication).parse_next(&mut ahead)? {
        Some(operator) if !matches!(ahead[0].sign, Sign::Function(_)) && (!is_root || starts_factor(tokens)) => {
            ask(start, &mut ahead, operator, &argument, apply)
        }
        _ => Ok(argument),
    }
}

/// Refuses a text whose next factor may come after `outer(inner)`, or be a part of `inner`.
fn ask(
    start: usize,
    tokens: &mut Tokens,
    operator: Operator,
    inner: &Formula,
    outer: impl Fn(Formula) -> Formula,
) -> Parsed<Formula> {
    let next = signed(tokens, power)?;
    let readings = [operator.of(outer(inner.clone()), next.clone()), outer(operator.of(inner.clone(), next))];
    refuse_since(start, tokens, Fault::TwoReadings(readings.map(|reading| reading.to_string())))
}

/// What stands between the next bracket and one of those that may close it.
fn enclosed<T>(
    tokens: &mut Tokens,
    closing: fn(char) -> &'static str,
    inside: impl FnOnce(&mut Tokens) -> Parsed<T>,
) -> Parsed<([char; 2], T)> {
    let (place, was_in_bars) = (tokens[0].place.clone(), tokens.state.in_bars);
    let opening = mark("([]|").parse_next(tokens)?;
    tokens.state.in_bars = opening == '|';
    let content = nested(tokens, inside)?;
    tokens.state.in_bars = was_in_bars;
    if let Some(closing) = opt(mark(closing(opening))).parse_next(tokens)? {
        Ok(([opening, closing], content))
    } else if matches!(tokens[0].sign, Sign::End | Sign::Mark(')' | ']' | '|')) {
        refuse(Misreading::new(place, Fault::NeverClosed))
    } else {
        Err(ErrMode::from_input(tokens).cut())
    }
}

fn partner(opening: char) -> &'static str {
    match opening {
        '(' => ")",
        '[' => "]",
        _ => "|",
    }
}

/// Every rule that comes back to itself does so through here, which bounds the stack.
fn nested<T>(tokens: &mut Tokens, inside: impl FnOnce(&mut Tokens) -> Parsed<T>) -> Parsed<T> {
    if tokens.state.depth == limits::FORMULA_NESTING {
        return refuse(Misreading::new(tokens[0].place.clone(), Fault::TooDeep));
    }
    tokens.state.depth += 1;
    let content = inside(tokens);
    tokens.state.depth -= 1;
    content
}

fn sign<'a, T>(choose: impl Fn(Sign) -> Option<T>) -> impl Parser<Tokens<'a>, T, ErrMode<Misreading>> {
    any.verify_map(move |token: Token| choose(token.sign))
}

/// One of these marks.
fn mark<'a>(marks: &'static str) -> impl Parser<Tokens<'a>, char, ErrMode<Misreading>> {
    sign(move |sign| if let Sign::Mark(mark) = sign { marks.contains(mark).then_some(mark) } else { None })
}

fn previous<'a>(tokens: &Tokens<'a>) -> &'a Token {
    &tokens.state.all[tokens.state.all.len() - tokens.len() - 1]
}

/// Whether no blank comes before the next token.
fn touches(tokens: &Tokens) -> bool {
    previous(tokens).place.end == tokens[0].place.start
}

fn refuse_since<T>(start: usize, tokens: &Tokens, fault: Fault) -> Parsed<T> {
    refuse(Misreading::new(start..previous(tokens).place.end, fault))
}
