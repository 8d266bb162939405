//! The expressions that give a variable its value, in its own cell or in an earlier one.

use crate::kernel::source::{Source, words};
use ra_ap_syntax::ast::{self, AstNode, BinaryOp, Expr, HasName};
use ra_ap_syntax::{SyntaxKind as Kind, SyntaxNode};
use std::cell::OnceCell;

/// The cells that have run, then the current one. Each is parsed only if a lookup needs it.
pub struct Cells<'a> {
    earlier: Vec<(&'a str, OnceCell<Source>)>,
    pub current: &'a Source,
}

impl<'a> Cells<'a> {
    pub fn new(earlier: &[&'a str], current: &'a Source) -> Self {
        Self { earlier: earlier.iter().map(|code| (*code, OnceCell::new())).collect(), current }
    }

    pub fn is_in_current(&self, expression: &Expr) -> bool {
        get_root(expression) == self.current.root
    }

    /// If `expression` is a variable: its initializer, or the list that its loop visits.
    pub fn find_initializer(&self, expression: &Expr) -> Option<Expr> {
        let (name, root) = (get_variable_name(expression)?, get_root(expression));
        let range = expression.syntax().text_range();
        let is_visible = |binding: &ast::IdentPat| {
            let Some(owner) = binding.syntax().ancestors().find(|node| !ast::Pat::can_cast(node.kind())) else {
                return false;
            };
            let (declaration, scope) = match owner.kind() {
                Kind::LET_STMT | Kind::LET_EXPR => (
                    owner.clone(),
                    owner
                        .ancestors()
                        .find(|node| matches!(node.kind(), Kind::STMT_LIST | Kind::IF_EXPR | Kind::WHILE_EXPR)),
                ),
                Kind::PARAM => (owner.clone(), owner.ancestors().nth(2)),
                _ => (binding.syntax().clone(), Some(owner)),
            };
            declaration.text_range().end() <= range.start()
                && scope.is_some_and(|scope| scope.text_range().contains_range(range))
        };
        let binding = find_bindings(&root, &name).filter(is_visible).last().or_else(|| {
            let is_its_cell =
                |(_, source): &(_, OnceCell<Source>)| source.get().is_some_and(|source| source.root == root);
            let index = self.earlier.iter().position(is_its_cell).unwrap_or(self.earlier.len());
            let mentions = self.earlier[..index]
                .iter()
                .rev()
                .filter(|(code, _)| code.contains("let") && words(code).any(|word| word == name));
            mentions.map(|(code, source)| source.get_or_init(|| Source::new(code))).find_map(|source| {
                let statements = source.statements().filter_map(ast::LetStmt::cast);
                statements.filter_map(|statement| find_bindings(statement.pat()?.syntax(), &name).next()).last()
            })
        })?;
        find_bound_value(binding.syntax())
    }
}

/// The expression that `pattern` is bound to by a `let` or a `for`, through tuples.
fn find_bound_value(pattern: &SyntaxNode) -> Option<Expr> {
    let parent = pattern.parent()?;
    match parent.kind() {
        Kind::LET_STMT => ast::LetStmt::cast(parent)?.initializer(),
        Kind::FOR_EXPR => ast::ForExpr::cast(parent)?.iterable(),
        Kind::TUPLE_PAT => {
            let Expr::TupleExpr(tuple) = find_bound_value(&parent)? else { return None };
            tuple.fields().nth(parent.children().position(|field| field == *pattern)?)
        }
        _ => None,
    }
}

fn find_bindings<'a>(node: &SyntaxNode, name: &'a str) -> impl Iterator<Item = ast::IdentPat> + use<'a> {
    let bindings = node.descendants().filter_map(ast::IdentPat::cast);
    bindings.filter(move |binding| binding.name().is_some_and(|found| found.text() == name))
}

/// If `expression` is a variable: each expression of its cell that has the same name.
pub fn find_uses(expression: &Expr) -> Vec<Expr> {
    let Some(name) = get_variable_name(expression) else { return Vec::new() };
    let expressions = get_root(expression).descendants().filter_map(Expr::cast);
    expressions.filter(|other| get_variable_name(other).as_ref() == Some(&name)).collect()
}

/// The assignment, plain or compound, whose target is `variable`.
pub fn find_assignment(variable: &Expr) -> Option<Expr> {
    let assignment = ast::BinExpr::cast(variable.syntax().parent()?)?;
    let is_target = matches!(assignment.op_kind()?, BinaryOp::Assignment { .. }) && assignment.lhs()? == *variable;
    is_target.then(|| assignment.into())
}

fn get_variable_name(expression: &Expr) -> Option<String> {
    let Expr::PathExpr(path) = expression else { return None };
    Some(path.path()?.as_single_name_ref()?.to_string())
}

pub fn get_root(expression: &Expr) -> SyntaxNode {
    expression.syntax().ancestors().last().unwrap_or_else(|| expression.syntax().clone())
}
