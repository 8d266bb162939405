//! Token sequences that the grammar would accept, but whose writer may have meant something else.

use super::misreading::{Fault, Misreading, Place};
use super::numbers::Evidence;
use super::tokens::{Sign, Token};
use super::tree::{Constant, Function};

/// The tokens around one position of a text.
struct Window<'a> {
    source: &'a str,
    before: &'a [Token],
    /// Starts at the position, and ends with `Sign::End`.
    tokens: &'a [Token],
}

/// Rejects the first ambiguous sequence in `tokens`.
pub(super) fn verify_unambiguous(source: &str, tokens: &[Token]) -> Result<(), Misreading> {
    let detectors = [
        Window::detect_call,
        Window::detect_raised_index,
        Window::detect_inverse_function,
        Window::detect_invisible_argument,
        Window::detect_split_exponent,
        Window::detect_flattened_power,
        Window::detect_decimal_dot,
        Window::detect_times_letter,
    ];
    let found = (0..tokens.len()).find_map(|index| {
        let window = Window { source, before: &tokens[..index], tokens: &tokens[index..] };
        detectors.iter().find_map(|detect| detect(&window))
    });
    found.map_or(Ok(()), Err)
}

impl Window<'_> {
    fn sign(&self, index: usize) -> &Sign {
        self.tokens.get(index).map_or(&Sign::End, |token| &token.sign)
    }

    fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.source[token.place.clone()])
    }

    /// From the first token to the one at `last_index`.
    fn span(&self, last_index: usize) -> Place {
        self.tokens[0].place.start..self.tokens[last_index].place.end
    }

    /// Whether no space comes before the token at `index`.
    fn is_adjacent(&self, index: usize) -> bool {
        self.tokens[index - 1].place.end == self.tokens[index].place.start
    }

    fn is_integer(&self, index: usize) -> bool {
        matches!(self.sign(index), Sign::Number(..)) && self.text(index).bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether the token at `index` multiplies or raises the one before it, with no operator of lower precedence.
    fn continues_term(&self, index: usize) -> bool {
        matches!(self.sign(index), Sign::Name(_) | Sign::Constant(_) | Sign::Exponent(_) | Sign::Mark('(' | '^'))
    }

    /// The index of the bracket that closes the one at index 1.
    fn find_closing_bracket(&self) -> Option<usize> {
        let mut depth = 0;
        (1..self.tokens.len()).find(|&index| {
            depth += i32::from(matches!(self.sign(index), Sign::Mark('(' | '[')));
            depth -= i32::from(matches!(self.sign(index), Sign::Mark(')' | ']')));
            depth == 0
        })
    }

    fn offer_readings(&self, last_index: usize, readings: [String; 2]) -> Option<Misreading> {
        Some(Misreading::new(self.span(last_index), Fault::TwoReadings(readings)))
    }

    /// `x(1)`, `g(θ)`, `v(t − 1)`, `e(−x)`: an index or a function call, rather than a product.
    fn detect_call(&self) -> Option<Misreading> {
        let is_exponential = *self.sign(0) == Sign::Constant(Constant::E);
        let name = if let Sign::Name(name) = self.sign(0) { name } else { is_exponential.then_some("e")? };
        let is_bracket = ["(", "["].contains(&self.text(1)) || (is_exponential && self.text(1) == "{");
        let closing_index = is_bracket.then(|| self.find_closing_bracket())??;
        let content: Vec<&Sign> = (2..closing_index).map(|index| self.sign(index)).collect();
        let is_parameter = |sign: &&Sign| matches!(sign, Sign::Name(name) if name.starts_with(['θ', 'x']));
        let is_call = match content[..] {
            [_] | [Sign::Mark('-'), Sign::Number(..)] => true,
            [Sign::Name(step), Sign::Mark('+' | '-'), Sign::Number(..)] if step == "t" && name != "t" => true,
            [Sign::Name(_), Sign::Mark('+' | '-'), Sign::Number(..)] if self.text(1) == "[" => true,
            _ => is_exponential || (["f", "g"].contains(&name) && content.iter().any(is_parameter)),
        };
        is_call.then(|| Misreading::new(self.span(closing_index), Fault::Call(self.text(0).to_owned())))
    }

    /// `θ^{(2)}`: the number of an iterate or of an example, or a power.
    fn detect_raised_index(&self) -> Option<Misreading> {
        let is_raised = matches!(self.sign(0), Sign::Name(_)) && *self.sign(1) == Sign::Mark('^');
        let is_index = [2, 3].map(|index| self.sign(index)) == [&Sign::Mark('('); 2]
            && [5, 6].map(|index| self.sign(index)) == [&Sign::Mark(')'); 2];
        let [name, index] = (is_raised && is_index).then(|| [self.text(0), self.text(4)])?;
        self.offer_readings(6, [format!("{name}_{index}"), format!("{name}^{index}")])
    }

    /// `sin⁻¹ x`: the inverse function, or the reciprocal.
    fn detect_inverse_function(&self) -> Option<Misreading> {
        matches!(self.sign(0), Sign::Function(Function::Sin | Function::Cos | Function::Tan)).then_some(())?;
        let exponent = self.source[self.tokens[0].place.end..].replace(['{', '('], "");
        let name = (exponent.starts_with("⁻¹") || exponent.starts_with("^-1")).then(|| self.text(0))?;
        self.offer_readings(1, [format!("arc{name}(…)"), format!("1/{name}(…)")])
    }

    /// `\sin\frac{π}{2}x`, `\sin{x}^2`: LaTeX does not display the braces, so the argument may extend past them.
    fn detect_invisible_argument(&self) -> Option<Misreading> {
        let is_function = matches!(self.sign(0), Sign::Function(function) if *function != Function::Sqrt);
        let closing_index = (is_function && self.text(1) == "{").then(|| self.find_closing_bracket())??;
        self.continues_term(closing_index + 1)
            .then(|| Misreading::new(self.span(closing_index + 1), Fault::UnboundedArgument))
    }

    /// `4 e-3`, `4e -3`, `1e^-8`: scientific notation, or a multiple of e.
    fn detect_split_exponent(&self) -> Option<Misreading> {
        let (Sign::Number(mantissa, _), "e" | "E") = (self.sign(0), self.text(1)) else { return None };
        if matches!(self.sign(2), Sign::Exponent(_) | Sign::Mark('^')) && *mantissa == 1.0 && self.text(1) == "e" {
            return self.offer_readings(2, ["10^…".into(), "e^…".into()]);
        }
        let has_exponent = matches!(self.sign(2), Sign::Mark('+' | '-')) && self.is_integer(3);
        (has_exponent && (self.is_adjacent(2) || self.is_adjacent(3))).then_some(())?;
        let [mantissa, e, sign, exponent] = [0, 1, 2, 3].map(|index| self.text(index));
        self.offer_readings(3, [format!("{mantissa}e{sign}{exponent}"), format!("{mantissa}{e} {sign} {exponent}")])
    }

    /// `5×10−3`, `√s + 10−8`: a superscript that was pasted as plain text, or a subtraction.
    fn detect_flattened_power(&self) -> Option<Misreading> {
        (*self.sign(1) == Sign::Mark('-') && self.is_integer(2)).then_some(())?;
        if self.text(0).ends_with(".10") && self.is_adjacent(1) && self.is_adjacent(2) {
            return Some(Misreading::new(self.span(2), Fault::DotForTimes));
        }
        (self.text(0) == "10").then_some(())?;
        let is_power = match self.before.last().map(|token| &token.sign) {
            Some(Sign::Mark('*')) => self.is_adjacent(1) || self.is_adjacent(2),
            Some(Sign::Mark('^' | '/') | Sign::Function(_)) => false,
            _ => self.is_adjacent(1) && self.is_adjacent(2) && !self.continues_term(3),
        };
        let exponent = is_power.then(|| self.text(2))?;
        self.offer_readings(2, [format!("10^-{exponent}"), format!("10 − {exponent}")])
    }

    /// `0·25`: a British decimal point, or a product.
    fn detect_decimal_dot(&self) -> Option<Misreading> {
        let is_dot = ["·", "⋅", "•", "∙"].contains(&self.text(1));
        let has_no_mark = |index| matches!(self.sign(index), Sign::Number(_, Evidence::None));
        (is_dot && has_no_mark(0) && has_no_mark(2) && self.is_adjacent(1) && self.is_adjacent(2)).then_some(())?;
        let is_power_of_ten = self.text(2) == "10" && matches!(self.sign(3), Sign::Exponent(_) | Sign::Mark('^'));
        let [left, right] = (!is_power_of_ten).then(|| [self.text(0), self.text(2)])?;
        self.offer_readings(2, [format!("{left}.{right}"), format!("{left} × {right}")])
    }

    /// `x² + 3 x 10²`: the letter x as a multiplication sign, in a text where it is also a variable.
    fn detect_times_letter(&self) -> Option<Misreading> {
        let is_x = |token: &Token| matches!(&token.sign, Sign::Name(name) if name.starts_with('x'));
        (*self.sign(0) == Sign::Mark('*') && self.text(0) == "x").then_some(())?;
        self.before.iter().chain(self.tokens).any(is_x).then_some(())?;
        self.offer_readings(0, ["×".into(), "x ×".into()])
    }
}
