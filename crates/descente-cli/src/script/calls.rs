//! Checks and their answers, as a statement writes them.

use super::names::is_bound;
use crate::kernel::inference::constructor;
use crate::kernel::source::{Place, Source};
use ra_ap_syntax::SyntaxNode;
use ra_ap_syntax::ast::{self, AstNode, Expr, HasArgList, LiteralKind, UnaryOp};

/// The methods that make a check of a check.
const SETTINGS: [&str; 11] = [
    "or",
    "mistake",
    "with_hint",
    "with_solution",
    "tolerance",
    "inputs",
    "input",
    "input_among",
    "proof",
    "points",
    "graded",
];

/// What an expression that may be a check starts from.
#[derive(Clone)]
pub enum Root {
    /// `check("q1")` or `Check::new("q1", …)`.
    Quoted(String),
    /// The same, with a name that only running would give.
    Computed,
    Variable(String),
}

/// An expression that writes a check or looks one up. Places count from the start of the statement.
#[derive(Clone)]
pub struct Mention {
    pub root: Root,
    pub place: Place,
    /// Whether it only looks the check up, so that its file says all about it.
    pub is_plain: bool,
}

/// One `.answer(…)`.
#[derive(Clone)]
pub struct Call {
    pub check: Root,
    pub receiver: Place,
    /// What stands between its brackets.
    pub inside: Place,
    pub value: Value,
}

/// What can be told of a value without running anything.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Numbers(Vec<f64>),
    Variable(String),
    Code,
}

pub fn calls(source: &Source, statement: &SyntaxNode) -> Vec<Call> {
    let start = source.extent(statement).start;
    let call = |call: ast::MethodCallExpr| {
        let (receiver, list) = (call.receiver()?, call.arg_list().filter(|_| is_named(&call, &["answer"]))?);
        let end = list.r_paren_token().map_or(source.place_of(&list).end, |bracket| source.place(bracket).start);
        let inside = source.place(list.l_paren_token()?).end..end;
        let value = match &list.args().collect::<Vec<_>>()[..] {
            _ if list.r_paren_token().is_none() || !source.is_sound(&source.place_of(&list)) => Value::Code,
            [] => Value::Text(String::new()),
            [only] => match Value::of(source, only) {
                Value::Variable(name) if is_bound(&name, only.syntax(), statement) => Value::Code,
                value => value,
            },
            _ => Value::Code,
        };
        let [receiver_place, inside] = [source.extent(receiver.syntax()), inside].map(|place| from(start, place));
        Some(Call { check: local_root(&receiver, statement)?, receiver: receiver_place, inside, value })
    };
    let mut calls: Vec<Call> = statement.descendants().filter_map(ast::MethodCallExpr::cast).filter_map(call).collect();
    calls.sort_by_key(|call| call.inside.start);
    calls
}

/// What a receiver starts from, through the `let`s of the statement itself.
fn local_root(receiver: &Expr, statement: &SyntaxNode) -> Option<Root> {
    let Some((root, _)) = chain(receiver) else { return Some(Root::Computed) };
    let Root::Variable(name) = &root else { return Some(root) };
    let gives_it = |binding: &ast::LetStmt| {
        binding.syntax().text_range().end() <= receiver.syntax().text_range().start()
            && super::names::defined_by(binding.syntax()).contains(name)
    };
    match statement.descendants().filter_map(ast::LetStmt::cast).filter(gives_it).last() {
        Some(binding) => local_root(&binding.initializer()?, statement),
        None => Some(root),
    }
}

pub fn mentions(source: &Source, statement: &SyntaxNode) -> Vec<Mention> {
    let start = source.extent(statement).start;
    let mention = |expression: Expr| {
        let is_whole = expression.syntax().parent().and_then(Expr::cast).and_then(|outer| chain(&outer)).is_none();
        let (root, is_plain) = chain(&expression).filter(|_| is_whole)?;
        let is_only_a_name = is_plain && !matches!(root, Root::Quoted(_));
        (!is_only_a_name).then(|| Mention { root, place: from(start, source.extent(expression.syntax())), is_plain })
    };
    statement.descendants().filter_map(Expr::cast).filter_map(mention).collect()
}

/// What an expression starts from if it is a check, and whether it only looks that check up.
pub fn chain(expression: &Expr) -> Option<(Root, bool)> {
    match expression {
        Expr::CallExpr(call) => {
            let is_new = constructor(call).is_some_and(|(owner, _)| owner == "Check");
            let Expr::PathExpr(callee) = call.expr()? else { return None };
            let name = call.arg_list()?.args().next().as_ref().and_then(text);
            (is_new || callee.path()?.segment()?.to_string() == "check")
                .then(|| (name.map_or(Root::Computed, |name| Root::Quoted(name.trim().to_owned())), !is_new))
        }
        Expr::MethodCallExpr(call) if is_named(call, &SETTINGS) => Some((chain(&call.receiver()?)?.0, false)),
        Expr::MethodCallExpr(call) if is_named(call, &["clone"]) => chain(&call.receiver()?),
        Expr::ParenExpr(inner) => chain(&inner.expr()?),
        Expr::PathExpr(path) => Some((Root::Variable(path.path()?.as_single_name_ref()?.to_string()), true)),
        _ => None,
    }
}

fn is_named(call: &ast::MethodCallExpr, names: &[&str]) -> bool {
    call.name_ref().is_some_and(|name| names.contains(&name.text()))
}

pub fn from(start: usize, place: Place) -> Place {
    place.start.saturating_sub(start)..place.end.saturating_sub(start)
}

impl Value {
    pub fn of(source: &Source, expression: &Expr) -> Self {
        let place = source.extent(expression.syntax());
        // The tree hides the names of macros, and mends some slips.
        let is_as_written = || !source.bare[place.clone()].contains('!') && source.is_sound(&place);
        let value = match expression {
            Expr::RefExpr(inner) => inner.expr().map(|inner| Self::of(source, &inner)),
            Expr::PathExpr(path) if path.to_string() != "TODO" => Some(Self::Variable(path.to_string())),
            _ => text(expression).map(Self::Text).or_else(|| numbers(expression).map(Self::Numbers)),
        };
        value.filter(|_| is_as_written()).unwrap_or(Self::Code)
    }
}

pub fn text(expression: &Expr) -> Option<String> {
    let Expr::Literal(literal) = expression else { return None };
    let LiteralKind::String(text) = literal.kind() else { return None };
    Some(text.value().ok()?.into_owned())
}

fn numbers(expression: &Expr) -> Option<Vec<f64>> {
    let all =
        |parts: ast::AstChildren<Expr>| Some(parts.map(|part| numbers(&part)).collect::<Option<Vec<_>>>()?.concat());
    match expression {
        Expr::Literal(literal) => match literal.kind() {
            LiteralKind::IntNumber(number) => Some(vec![number.value().ok()? as f64]),
            LiteralKind::FloatNumber(number) => Some(vec![number.value_string().parse().ok()?]),
            _ => None,
        },
        Expr::PathExpr(path) if path.to_string() == "TODO" => Some(vec![descente::checks::TODO]),
        Expr::PrefixExpr(sign) if sign.op_kind() == Some(UnaryOp::Neg) => match numbers(&sign.expr()?)?[..] {
            [number] => Some(vec![-number]),
            _ => None,
        },
        Expr::ParenExpr(inner) => numbers(&inner.expr()?),
        Expr::TupleExpr(tuple) => all(tuple.fields()),
        Expr::ArrayExpr(array) if array.semicolon_token().is_none() => all(array.exprs()),
        _ => None,
    }
}
