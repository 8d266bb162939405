//! Integers and floats.

use super::{Case, Slip, pattern};
use crate::kernel::language::tr;
use crate::kernel::source::{Place, Source};
use ra_ap_syntax::ast::{self, ArithOp, AstNode, BinaryOp, Expr, HasName};

/// The operations that are followed to work out a constant.
const MAX_DEPTH: usize = 32;

/// The value of an integer written in plain digits, with no type.
pub fn whole_literal(expression: &Expr) -> Option<i128> {
    let Expr::Literal(literal) = expression else { return None };
    literal.token().text().replace('_', "").parse().ok()
}

/// The value of arithmetic on integer literals that have no suffix.
pub fn evaluate_constant(expression: &Expr) -> Option<i128> {
    constant(expression, MAX_DEPTH)
}

fn constant(expression: &Expr, depth: usize) -> Option<i128> {
    let value = |operand: Option<Expr>| constant(&operand?, depth.checked_sub(1)?);
    match expression {
        Expr::ParenExpr(inner) => value(inner.expr()),
        Expr::PrefixExpr(signed) if signed.op_kind() == Some(ast::UnaryOp::Neg) => value(signed.expr())?.checked_neg(),
        Expr::BinExpr(operation) => {
            let rule = match operation.op_kind()? {
                BinaryOp::ArithOp(ArithOp::Add) => i128::checked_add,
                BinaryOp::ArithOp(ArithOp::Sub) => i128::checked_sub,
                BinaryOp::ArithOp(ArithOp::Mul) => i128::checked_mul,
                BinaryOp::ArithOp(ArithOp::Div) => i128::checked_div,
                _ => return None,
            };
            rule(value(operation.lhs())?, value(operation.rhs())?)
        }
        other => whole_literal(other),
    }
}

/// Whoever means the quotient can give a number its type, as in `7_i32 / 2`.
pub fn whole_division(source: &Source) -> Option<Slip> {
    source
        .all::<ast::BinExpr>()
        .filter(|operation| operation.op_kind() == Some(BinaryOp::ArithOp(ArithOp::Div)))
        .find_map(|division| {
            let (divisor, dividend) = (evaluate_constant(&division.rhs()?)?, evaluate_constant(&division.lhs()?)?);
            dividend.checked_rem(divisor).filter(|remainder| *remainder != 0)?;
            let (place, written, quotient) =
                (source.place_of(&division), source.text_of(&division), dividend / divisor);
            let sentence = tr!(
                "Entre deux entiers, Rust fait une division entière : `{written}` vaudrait {quotient}.",
                "Between two integers, Rust divides in whole numbers: `{written}` would be {quotient}."
            );
            let floats = with_floats(source, &terms(&calculation(division.into())));
            Slip::new(place.clone(), sentence, [floats, source.with([(place, quotient.to_string())])])
        })
}

/// The operands of an operation or the items of a list: what must be of one kind.
fn operands(expression: &Expr) -> Vec<Expr> {
    let is_joined = match expression {
        Expr::BinExpr(operation) => !matches!(operation.op_kind(), Some(BinaryOp::LogicOp(_))),
        Expr::ArrayExpr(list) => list.semicolon_token().is_none(),
        other => matches!(other, Expr::ParenExpr(_) | Expr::PrefixExpr(_) | Expr::RefExpr(_)),
    };
    expression.syntax().children().filter(|_| is_joined).filter_map(Expr::cast).collect()
}

/// The whole calculation that an expression is a part of.
pub fn calculation(expression: Expr) -> Expr {
    let whole = |part: &Expr| Expr::cast(part.syntax().parent()?).filter(|whole| !operands(whole).is_empty());
    std::iter::successors(Some(expression.clone()), whole).last().unwrap_or(expression)
}

pub fn terms(expression: &Expr) -> Vec<Expr> {
    match (expression, operands(expression)) {
        (Expr::TupleExpr(tuple), _) => tuple.fields().flat_map(|field| terms(&field)).collect(),
        (_, operands) if operands.is_empty() => vec![expression.clone()],
        (_, operands) => operands.iter().flat_map(terms).collect(),
    }
}

fn with_floats(source: &Source, terms: &[Expr]) -> String {
    let ends = terms.iter().filter(|term| whole_literal(term).is_some()).map(|term| source.place_of(term).end);
    source.with(ends.map(|end| (end..end, ".0")))
}

/// The value that this cell gives to a variable.
pub fn first_value(source: &Source, variable: &Expr) -> Option<Expr> {
    let is_its_own = |statement: &ast::LetStmt| {
        let name = statement.pat().and_then(|pattern| ast::IdentPat::cast(pattern.syntax().clone())?.name());
        name.is_some_and(|name| name.text() == source.text_of(variable))
            && source.place_of(statement).end <= source.place_of(variable).start
    };
    source.all::<ast::LetStmt>().filter(is_its_own).last()?.initializer()
}

pub fn whole_expected(case: &Case) -> Option<Slip> {
    case.says(pattern!(
        r"expected `[iu](\d+|size)`, found (floating|`f64`|`Dual`)|cannot be indexed by `(f64|\{float\})`"
    ))?;
    let argument = case.source.around::<Expr>(&case.error.place).next()?;
    let parent = argument
        .syntax()
        .parent()
        .filter(|parent| ast::ArgList::can_cast(parent.kind()) || ast::IndexExpr::can_cast(parent.kind()))?;
    let method = parent
        .parent()
        .and_then(ast::MethodCallExpr::cast)
        .and_then(|call| call.name_ref())
        .filter(|name| name.text() == "powi");
    let whole = case.culprit().parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    let corrections = whole.map(|number| case.replacing(case.error.place.clone(), number.to_string()));
    let sentence = tr!(
        "Il faut ici un entier ; pour une puissance quelconque, utilisez `powf`.",
        "An integer is needed here; for any other power, use `powf`."
    );
    let sentence =
        if method.is_some() { sentence } else { tr!("Il faut ici un entier.", "An integer is needed here.") };
    case.slip(
        sentence,
        corrections.into_iter().chain(method.map(|name| case.replacing(case.source.place_of(&name), "powf"))),
    )
}

pub fn integer_among_floats(case: &Case) -> Option<Slip> {
    case.is(&["E0277", "E0308", "E0271"])?;
    case.says(pattern!(
        r"(cannot .*|can't compare .*|expected .*|mismatch .*|bound )(\binteger\b|\b[iu](\d+|size)\b)|write 2\.0, not 2\n`(\{integer|[iu]\w+)"
    ))?;
    case.says(pattern!("float|f64|Dual|Operand"))?;
    let source = case.source;
    let blamed = match source.around::<Expr>(&case.error.place).next()? {
        // A cost that is a mere integer is blamed on its whole call.
        Expr::CallExpr(call) if case.error.words.contains("Operand") => call
            .syntax()
            .descendants()
            .find_map(ast::ClosureExpr::cast)
            .and_then(|cost| cost.body())
            .unwrap_or(call.into()),
        other => other,
    };
    let whole = calculation(blamed.clone());
    let terms = terms(&whole);
    let first_values: Vec<Expr> =
        terms.iter().filter_map(|term| first_value(source, term)).flat_map(|value| self::terms(&value)).collect();
    let cast = |operand: &Expr| {
        let form = if operands(operand).is_empty() { "(~ as f64)" } else { "((~) as f64)" };
        case.replacing(source.place_of(operand), form.replace('~', source.text_of(operand)))
    };
    let converted = operands(&blamed)
        .into_iter()
        .take(2)
        .chain([blamed.clone()])
        .filter(|operand| whole_literal(operand).is_none());
    let corrections = [with_floats(source, &terms), with_floats(source, &first_values)]
        .into_iter()
        .chain(converted.map(|operand| cast(&operand)));

    let literal = terms.iter().find(|term| whole_literal(term).is_some());
    let sentence = match literal.map(|literal| source.text_of(literal)) {
        Some(n) => tr!(
            "Rust ne mélange pas les entiers et les nombres à virgule : écrivez `{n}.0` et non `{n}`.",
            "Rust does not mix integers and floats: write `{n}.0`, not `{n}`."
        ),
        None => tr!(
            "Rust ne mélange pas les entiers et les nombres à virgule, et il y a un entier dans ce calcul.",
            "Rust does not mix integers and floats, and there is an integer in this calculation."
        ),
    };
    Slip::new(literal.map_or(case.error.place.clone(), |literal| source.place_of(literal)), sentence, corrections)
}

pub fn unknown_kind(case: &Case) -> Option<Slip> {
    case.is(&["E0689"])?;
    let (source, method) = (case.source, case.culprit());
    let call = source.around::<ast::MethodCallExpr>(&case.error.place).next()?;
    let receiver = call.receiver()?;
    let (place, text) = (source.place_of(&receiver), source.text_of(&receiver));
    let declared = terms(&receiver).into_iter().filter_map(|term| {
        let value = first_value(source, &term)?;
        let name = source.place_of(&ast::LetStmt::cast(value.syntax().parent()?)?.pat()?);
        Some(case.replacing(name.end..name.end, ": f64"))
    });
    let spellings = match text.parse::<f64>() {
        Ok(number) => vec![format!("{number:?}_f64"), format!("Dual::from({number:?})")],
        Err(_) => vec![format!("({text} as f64)")],
    };
    let sentence = tr!(
        "Pour appeler `{method}`, Rust doit déjà savoir de quel type est `{text}`.",
        "To call `{method}`, Rust must already know the type of `{text}`."
    );
    let converted = spellings.into_iter().map(|spelling| case.replacing(place.clone(), spelling));
    Slip::new(place.clone(), sentence, declared.chain(converted))
}

pub fn untyped_parameter(case: &Case) -> Option<Slip> {
    case.is(&["E0282", "E0283", "E0284"]).or_else(|| case.says(pattern!("if this is a parameter name")))?;
    let (source, line) = (case.source, case.source.lines_around(&case.error.place));
    let untyped = source.all::<ast::Param>().filter(|parameter| parameter.ty().is_none() || parameter.pat().is_none());
    let names: Vec<Place> =
        untyped.map(|parameter| source.place_of(&parameter)).filter(|name| line.contains(&name.start)).collect();
    let sentence = tr!(
        "Rust a besoin ici du type de chaque paramètre : ajoutez `: f64`.",
        "Rust needs the type of each parameter here: add `: f64`."
    );
    Slip::new(names.first()?.clone(), sentence, [source.with(names.iter().map(|name| (name.end..name.end, ": f64")))])
}
