//! A formula that is printed in any supported notation evaluates as the original does.

use super::names::FUNCTIONS;
use super::tree::{Constant, Function, Operator};
use super::{Formula, Vocabulary, read_one};
use crate::objective::Dual;
use crate::text::notation::superscript;
use fastrand::Rng;

/// Each variable, with its spellings in the order of [`Notation`].
const VARIABLES: [(&str, [&str; 5]); 4] = [
    ("θ", ["theta", "θ", "\\theta ", "𝜃", "θ"]),
    ("x", ["x", "x", "x", "𝑥", "x"]),
    ("η", ["eta", "η", "\\eta ", "𝜂", "η"]),
    ("x₂", ["x_2", "x₂", "x_{2}", "ｘ₂", "x[2]"]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Notation {
    Ascii,
    French,
    Latex,
    Fullwidth,
    Rust,
}
use Notation::{Ascii, French, Fullwidth, Latex, Rust};

fn generate_formula(random: &mut Rng, depth: usize) -> Formula {
    let operand = |random: &mut Rng| generate_formula(random, depth - 1);
    match random.usize(..if depth == 0 { 4 } else { 13 }) {
        0 => Formula::Number([1.0, 2.0, 3.0, 10.0, 0.25, 2.303, 60_001.0, 0.004][random.usize(..8)]),
        1 | 2 => Formula::Variable(VARIABLES[random.usize(..VARIABLES.len())].0.to_owned()),
        3 => Formula::Constant([Constant::E, Constant::Pi][random.usize(..2)]),
        4 => Formula::Opposite(Box::new(operand(random))),
        5..=7 => {
            let function = FUNCTIONS[random.usize(..FUNCTIONS.len())].0;
            let mut arguments: Vec<_> = (0..*function.arity().start()).map(|_| operand(random)).collect();
            if function == Function::Root {
                arguments[1] = Formula::Number(f64::from(random.u8(2..6)));
            }
            Formula::Call(function, arguments)
        }
        _ => {
            let operators = [Operator::Plus, Operator::Minus, Operator::Times, Operator::Over, Operator::Power];
            operators[random.usize(..5)].of(operand(random), operand(random))
        }
    }
}

/// 0 for a sum or a negation, 1 for a product, 2 for a power, and 3 for an atom.
fn get_precedence(formula: &Formula) -> u8 {
    match formula {
        Formula::Operation(Operator::Plus | Operator::Minus, _) | Formula::Opposite(_) => 0,
        Formula::Operation(Operator::Times | Operator::Over, _) => 1,
        Formula::Operation(Operator::Power, _) => 2,
        _ => 3,
    }
}

/// Prints `formula`, in brackets if its precedence is below `minimum`. It shares no code with the crate's printer.
fn print_formula(formula: &Formula, notation: Notation, minimum: u8, random: &mut Rng) -> String {
    let choose = |options: [&'static str; 5]| options[notation as usize];
    let (is_implicit, spelling_index) = (random.bool(), random.usize(..));
    let mut print = |formula, minimum| print_formula(formula, notation, minimum, random);
    let minus = choose(["-", "−", "-", "－", "-"]);
    let text = match formula {
        Formula::Number(value) if notation == French => {
            value.to_string().replace('.', ",").replace("60001", "60\u{202f}001")
        }
        Formula::Number(value) if notation == Latex => {
            value.to_string().replace('.', "{,}").replace("60001", "60\\,001")
        }
        Formula::Number(value) if notation == Ascii && is_implicit => format!("{value:e}"),
        Formula::Number(value) if notation == Rust => format!("{value:?}"),
        Formula::Number(value) => value.to_string(),
        Formula::Constant(Constant::E) => choose(["e", "e", "\\mathrm{e}", "ℯ", "e"]).into(),
        Formula::Constant(_) => choose(["pi", "π", "\\pi ", "𝜋", "PI"]).into(),
        Formula::Variable(name) => choose(VARIABLES.iter().find(|(known, _)| known == name).unwrap().1).into(),
        Formula::Opposite(inner) => format!("{minus}{}", print(inner, 1)),
        Formula::Operation(operator, operands) => match (operator, &**operands, notation) {
            (Operator::Plus, [left, right], _) => format!("{} + {}", print(left, 0), print(right, 1)),
            (Operator::Minus, [left, right], _) => format!("{} {minus} {}", print(left, 0), print(right, 1)),
            (
                Operator::Times,
                [left @ (Formula::Number(_) | Formula::Variable(_)), right @ Formula::Variable(_)],
                _,
            ) if is_implicit => print(left, 3) + &print(right, 3),
            (Operator::Times, [left, right], _) => {
                format!("{}{}{}", print(left, 1), choose(["*", " × ", " \\cdot ", "＊", " * "]), print(right, 2))
            }
            (Operator::Over, [left, right], Latex) => format!("\\frac{{{}}}{{{}}}", print(left, 0), print(right, 0)),
            (Operator::Over, [left, right], _) => {
                format!("{}{}{}", print(left, 2), choose(["/", " ÷ ", "", "／", " / "]), print(right, 3))
                    .replace("^1/", "^(1)/")
            }
            (Operator::Power, [left, Formula::Number(n)], French) if n.fract() == 0.0 => {
                print(left, 3) + &superscript(&n.to_string())
            }
            (Operator::Power, [left, right], Latex) => format!("{}^{{{}}}", print(left, 3), print(right, 0)),
            (Operator::Power, [left, right], Rust) => format!("{}.powf({})", print(left, 3), print(right, 0)),
            (Operator::Power, [left, right], _) => {
                format!("{}{}({})", print(left, 3), choose(["**", "^", "", "＾", ""]), print(right, 0))
            }
        },
        Formula::Call(function, arguments) => {
            let spellings = FUNCTIONS.iter().find(|(known, _)| known == function).unwrap().1;
            let name = spellings[spelling_index % spellings.len()];
            let receiver = print(&arguments[0], 3);
            let arguments: Vec<String> = arguments.iter().map(|argument| print(argument, 0)).collect();
            match (function, notation) {
                (Function::Sqrt, Latex) => format!("\\sqrt{{{}}}", arguments[0]),
                (Function::Root, Latex) => format!("\\sqrt[{}]{{{}}}", arguments[1], arguments[0]),
                (Function::Abs, Latex) => format!("\\left|{}\\right|", arguments[0]),
                (_, Latex) => format!("\\operatorname{{{name}}}\\left({}\\right)", arguments.join(",\\; ")),
                (_, Rust) => format!("{receiver}.{name}({})", arguments[1..].join(", ")),
                _ => format!("{name}({})", arguments.join(choose([", ", " ; ", "", "， ", ""]))),
            }
        }
        Formula::Factorial(_) | Formula::Truncated(..) => unreachable!("not generated"),
    };
    if get_precedence(formula) >= minimum {
        return text;
    }
    choose(["(#)", "(#)", "\\left(#\\right)", "（#）", "(#)"]).replace('#', &text)
}

#[test]
fn a_formula_has_the_same_value_in_every_notation() {
    let mut vocabulary = Vocabulary::default();
    let names = VARIABLES.map(|(name, _)| vocabulary.add(name, &[]));
    let (mut random, mut finite_count) = (Rng::with_seed(23), 0);
    for _ in 0..super::tests::cases() / 2 {
        let formula = generate_formula(&mut random, 3);
        let point = [(); 4].map(|()| Dual::moving(4.0 * random.f64() - 1.0, random.f64()));
        let expected = formula.program(&names)(&point);
        finite_count += usize::from(expected.value.is_finite());
        for notation in [Ascii, French, Latex, Fullwidth, Rust] {
            let text = print_formula(&formula, notation, 0, &mut random);
            let parsed = read_one(&text, &vocabulary).unwrap_or_else(|error| panic!("{text}: {error}")).1;
            let actual = parsed.program(&names)(&point);
            for (actual, expected) in [(actual.value, expected.value), (actual.slope, expected.slope)] {
                assert!(
                    actual == expected || (actual.is_nan() && expected.is_nan()),
                    "{text} is {parsed}, not {formula}"
                );
            }
        }
    }
    assert!(finite_count > super::tests::cases() / 4, "{finite_count}");
}
