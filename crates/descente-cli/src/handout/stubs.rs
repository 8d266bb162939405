//! What stands in for an answer: its shape, with nothing of its content.

use crate::kernel::inference::constructor;
use crate::kernel::source::{Place, Source};
use ra_ap_syntax::SyntaxNode;
use ra_ap_syntax::ast::{self, AstNode, Expr, HasArgList, LiteralKind, Pat, Type};

const TODO: &str = "TODO";
pub const UNWRITTEN: &str = "todo!()";

pub fn value(source: &Source, expression: &Expr) -> String {
    let written = &source.rust[source.extent(expression.syntax())];
    let each = |parts: ast::AstChildren<Expr>| parts.map(|part| value(source, &part)).collect::<Vec<_>>().join(", ");
    let inner = |inner: Option<Expr>| inner.map_or(TODO.to_owned(), |inner| value(source, &inner));
    match expression {
        _ if written.starts_with("format!") => text(""),
        Expr::Literal(literal) if matches!(literal.kind(), LiteralKind::String(_)) => text(written),
        Expr::TupleExpr(tuple) => format!("({})", each(tuple.fields())),
        Expr::ArrayExpr(array) if array.semicolon_token().is_none() => format!("[{}]", each(array.exprs())),
        Expr::ParenExpr(parenthesis) => inner(parenthesis.expr()),
        Expr::RefExpr(reference) => inner(reference.expr()),
        Expr::BlockExpr(block) => inner(block.tail_expr()),
        Expr::ClosureExpr(closure) => with_body(source, closure.syntax(), closure.body()),
        Expr::CallExpr(call) if is_rule(call) => {
            let arguments: Vec<Expr> = call.arg_list().into_iter().flat_map(|list| list.args()).collect();
            let name = arguments.first().map_or("\"…\"", |name| source.text_of(name));
            match arguments.last() {
                Some(step @ Expr::ClosureExpr(_)) => format!("Rule::new({name}, {})", value(source, step)),
                _ => format!("Rule::new({name}, |θ, g, η, t, []| (TODO, []))"),
            }
        }
        _ => TODO.to_owned(),
    }
}

/// One blank for each part of a list. Between brackets, a `;` may part the bounds of an interval.
fn text(written: &str) -> String {
    let parts = if written.contains(['[', ']']) || written.starts_with("\"(") { 1 } else { written.split(';').count() };
    format!("\"{}\"", vec!["…"; parts].join(" ; "))
}

fn is_rule(call: &ast::CallExpr) -> bool {
    constructor(call).is_some_and(|(owner, _)| owner == "Rule")
}

/// A function or a closure, with only a result in its body.
fn with_body(source: &Source, function: &SyntaxNode, body: Option<Expr>) -> String {
    let (whole, result) = (source.extent(function), result(source, function));
    let body_start = body.as_ref().map_or(whole.end, |body| source.extent(body.syntax()).start);
    let (heading, indent) = (&source.rust[whole.start..body_start], indent(&source.text, whole.start));
    match body {
        Some(Expr::BlockExpr(_)) => format!("{heading}{{\n{indent}    {result}\n{indent}}}"),
        _ => format!("{heading}{result}"),
    }
}

/// A blank of the type that a function or a closure returns.
pub fn result(source: &Source, function: &SyntaxNode) -> String {
    let declared = function.children().find_map(ast::RetType::cast).and_then(|returned| returned.ty());
    let Some(closure) = ast::ClosureExpr::cast(function.clone()).filter(|_| declared.is_none()) else {
        return declared.as_ref().and_then(of_type).unwrap_or(UNWRITTEN.to_owned());
    };
    let memory = closure.param_list().and_then(|list| list.params().last()?.pat());
    match (function.ancestors().nth(2).and_then(ast::CallExpr::cast).filter(is_rule), memory, closure.body()) {
        (Some(_), Some(memory), _) => format!("(TODO, {})", memory.to_string().replace("mut ", "")),
        (.., body) => body.map_or(TODO.to_owned(), |body| value(source, &body)),
    }
}

fn of_type(declared: &Type) -> Option<String> {
    match declared {
        Type::TupleType(tuple) => {
            Some(format!("({})", tuple.fields().map(|part| of_type(&part)).collect::<Option<Vec<_>>>()?.join(", ")))
        }
        other => (other.to_string() == "f64").then(|| TODO.to_owned()),
    }
}

/// The change that leaves only the name and the shape of a `let`, a function or a constant. `blank` is its value, if
/// that is known already.
pub fn definition(source: &Source, node: &SyntaxNode, blank: Option<String>) -> Option<(Place, String)> {
    let whole = source.extent(node);
    if let Some(function) = ast::Fn::cast(node.clone()) {
        return Some((whole, with_body(source, node, function.body().map(Expr::BlockExpr))));
    }
    let (given, declared) = (node.children().find_map(Expr::cast)?, node.children().find_map(Type::cast));
    let stub = blank.unwrap_or_else(|| value(source, &given));
    if let Some(binding) = ast::LetStmt::cast(node.clone()) {
        let pattern = binding.pat()?;
        let stub = match &pattern {
            Pat::TuplePat(names) if stub == TODO => format!("({})", vec![TODO; names.fields().count()].join(", ")),
            _ => stub,
        };
        let declared = declared.filter(|declared| of_type(declared).is_some()).map(|declared| format!(": {declared}"));
        return Some((whole, format!("let {pattern}{} = {stub};", declared.unwrap_or_default())));
    }
    // A constant cannot do without its type.
    let cast = declared
        .filter(|declared| stub == TODO && of_type(declared).is_none())
        .map(|declared| format!(" as {declared}"));
    let is_constant = ast::Const::can_cast(node.kind()) || ast::Static::can_cast(node.kind());
    is_constant.then(|| (source.extent(given.syntax()), stub + &cast.unwrap_or_default()))
}

/// The spaces that start the line of a byte.
pub fn indent(code: &str, at: usize) -> &str {
    let line = &code[code[..at].rfind('\n').map_or(0, |newline| newline + 1)..at];
    &line[..line.len() - line.trim_start().len()]
}
