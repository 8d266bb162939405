//! How numbers flow through a cell's expressions, and what they are used as, judging by syntax alone.

use super::variables::{Cells, get_root};
use ra_ap_syntax::SyntaxKind as Kind;
use ra_ap_syntax::ast::{self, ArithOp, AstNode, BinaryOp, Expr, HasArgList, LiteralKind};
use std::collections::HashSet;

/// The methods and the functions that convert an integer argument to a real number. Those that take a count, such as
/// `steps`, have the same signature, so only their names tell them apart.
pub const REAL_METHODS: &str = "at chord cost_change dots friction from gradient input input_among inputs line \
    momentum mse nesterov normal over points predict rate rates seconds section slope tangents threshold tolerance \
    trace uniform with with_rate x_range y_range";
pub const REAL_FUNCTIONS: &str = "abs acos asin atan cos cosh exp grid ln pow relu sign sin sinh sqrt tan tanh \
    f32::from f64::from Data::new Dataset::new Model::new";
/// The methods whose result holds the values of their receiver.
const TRANSPARENT_METHODS: &str = "abs clone collect into into_iter iter max min pow sum to_vec";

fn get_operator(expression: &Expr) -> Option<ArithOp> {
    match ast::BinExpr::cast(expression.syntax().clone())?.op_kind()? {
        BinaryOp::ArithOp(operator) => Some(operator),
        BinaryOp::Assignment { op } => op,
        _ => None,
    }
}

pub fn as_division(expression: &Expr) -> Option<ast::BinExpr> {
    ast::BinExpr::cast(expression.syntax().clone()).filter(|_| get_operator(expression) == Some(ArithOp::Div))
}

fn get_children(expression: &Expr) -> Vec<Expr> {
    expression.syntax().children().filter_map(Expr::cast).collect()
}

/// The parts of `expression` that have its numeric type, unless its operator is for integers, as `%` is.
pub fn get_operands(expression: &Expr) -> Vec<Expr> {
    let has_operands = match expression {
        Expr::BinExpr(operation) => match get_operator(expression) {
            Some(operator) => matches!(operator, ArithOp::Add | ArithOp::Sub | ArithOp::Mul | ArithOp::Div),
            None => matches!(operation.op_kind(), Some(BinaryOp::Assignment { .. })),
        },
        Expr::ArrayExpr(array) => array.semicolon_token().is_none(),
        Expr::PrefixExpr(prefix) => prefix.op_kind() == Some(ast::UnaryOp::Neg),
        other => matches!(other, Expr::ParenExpr(_)),
    };
    if has_operands { get_children(expression) } else { Vec::new() }
}

pub fn get_terms(expression: &Expr) -> Vec<Expr> {
    let operands = get_operands(expression);
    if operands.is_empty() { vec![expression.clone()] } else { operands.iter().flat_map(get_terms).collect() }
}

/// The outermost expression of which `expression` is an operand.
pub fn get_calculation(expression: Expr) -> Expr {
    let parent = expression.syntax().parent().and_then(Expr::cast);
    parent.filter(|parent| !get_operands(parent).is_empty()).map_or(expression, get_calculation)
}

/// The parts of `expression` whose values flow into its own.
pub fn get_inputs(expression: &Expr) -> Vec<Expr> {
    match expression {
        Expr::TupleExpr(_) | Expr::RefExpr(_) => get_children(expression),
        Expr::IfExpr(_) => get_children(expression).into_iter().skip(1).collect(),
        Expr::BlockExpr(block) => Vec::from_iter(block.tail_expr()),
        Expr::ClosureExpr(closure) => Vec::from_iter(closure.body()),
        Expr::MethodCallExpr(call) => match call.name_ref().map(|name| name.to_string()).as_deref() {
            Some("map") => call.arg_list().into_iter().flat_map(|list| list.args()).collect(),
            Some(name) if is_listed(TRANSPARENT_METHODS, name) => Vec::from_iter(call.receiver()),
            _ => Vec::new(),
        },
        _ => get_operands(expression),
    }
}

pub fn is_listed(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

fn is_float_type(ty: Option<ast::Type>) -> bool {
    ty.is_some_and(|ty| matches!(ty.to_string().as_str(), "f32" | "f64"))
}

pub fn has_suffix(expression: &Expr) -> bool {
    matches!(expression, Expr::Literal(literal) if matches!(literal.kind(), LiteralKind::IntNumber(number) if number.suffix().is_some()))
}

/// Whether `expression` is cast to a float, is converted to one by `.into()`, or is the argument for a real number.
pub fn is_used_as_real(expression: &Expr) -> bool {
    let check = || {
        let parent = expression.syntax().parent()?;
        Some(match parent.kind() {
            Kind::CAST_EXPR => is_float_type(ast::CastExpr::cast(parent)?.ty()),
            Kind::LET_STMT => {
                is_float_type(ast::LetStmt::cast(parent)?.ty()) && expression.to_string().ends_with(".into()")
            }
            Kind::ARG_LIST => match Expr::cast(parent.parent()?)? {
                Expr::MethodCallExpr(call) => is_listed(REAL_METHODS, &call.name_ref()?.to_string()),
                Expr::CallExpr(call) => is_listed(REAL_FUNCTIONS, &call.expr()?.to_string()),
                _ => false,
            },
            _ => false,
        })
    };
    check() == Some(true)
}

/// Whether `variable` is used as an index, a bound of a range, a count or an operand of `%`, or is copied to another
/// variable, as in a bisection's `high = middle`.
pub fn is_used_as_integer(variable: &Expr) -> bool {
    let operation = variable.syntax().parent().and_then(ast::BinExpr::cast);
    let is_copy = |operation: ast::BinExpr| {
        operation.op_kind() == Some(BinaryOp::Assignment { op: None }) && operation.rhs().as_ref() == Some(variable)
    };
    if operation.is_some_and(is_copy) {
        return true;
    }
    let calculation = get_calculation(variable.clone());
    calculation.syntax().parent().is_some_and(|parent| match parent.kind() {
        Kind::INDEX_EXPR | Kind::RANGE_EXPR => true,
        Kind::ARG_LIST => !is_used_as_real(&calculation),
        _ => Expr::cast(parent).as_ref().and_then(get_operator) == Some(ArithOp::Rem),
    })
}

/// Whether the cell of `division` also takes its remainder, as with `i / width` and `i % width`.
pub fn is_remainder_used(division: &Expr) -> bool {
    let list_operands = |operation: &Expr| get_children(operation).iter().map(Expr::to_string).collect::<Vec<_>>();
    let mut expressions = get_root(division).descendants().filter_map(Expr::cast);
    expressions
        .any(|other| get_operator(&other) == Some(ArithOp::Rem) && list_operands(&other) == list_operands(division))
}

/// Whether the syntax shows a float among the terms of `expression`, or of the initializers of its variables.
pub fn is_known_real(expression: &Expr, cells: &Cells) -> bool {
    let (mut pending, mut visited) = (get_terms(expression), HashSet::new());
    while let Some(term) = pending.pop() {
        match &term {
            Expr::Literal(literal) if matches!(literal.kind(), LiteralKind::FloatNumber(_)) => return true,
            Expr::CastExpr(cast) if is_float_type(cast.ty()) => return true,
            _ if visited.insert(term.clone()) => {
                pending.extend(cells.find_initializer(&term).iter().flat_map(get_terms))
            }
            _ => {}
        }
    }
    false
}
