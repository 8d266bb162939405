//! The names that a statement defines, and those that it takes from other statements.

use crate::kernel::mistakes::pattern;
use crate::kernel::source::Source;
use ra_ap_syntax::ast::{self, AstNode, BinaryOp, Expr, HasName};
use ra_ap_syntax::{SyntaxKind as Kind, SyntaxNode};
use std::collections::BTreeSet;

#[derive(Clone, Default)]
pub struct Names {
    pub defined: Vec<String>,
    pub used: BTreeSet<String>,
    /// Those of them that are called.
    pub called: BTreeSet<String>,
    /// Those that it may change, and the type and the trait of an `impl`.
    pub changed: BTreeSet<String>,
}

impl Names {
    pub fn of(source: &Source, statement: &SyntaxNode) -> Self {
        let mut names = Self { defined: defined_by(statement), ..Self::default() };
        let code = &source.bare[source.extent(statement)];
        let macros: Vec<String> = pattern!(r"(\w+)!").captures_iter(code).map(|found| found[1].to_owned()).collect();
        for token in statement.descendants_with_tokens().filter_map(|element| element.into_token()) {
            let Some(parent) = token.parent() else { continue };
            let is_free = |name: &String| !is_bound(name, &parent, statement);
            let path = parent.ancestors().nth(2).and_then(ast::Path::cast).filter(|path| path.qualifier().is_none());
            if token.kind() == Kind::STRING && !macros.is_empty() {
                let captured = pattern!(r"\{(\w+)[}:]").captures_iter(token.text()).map(|found| found[1].to_owned());
                names.used.extend(captured.filter(is_free));
            } else if token.kind() == Kind::IDENT && parent.kind() == Kind::TOKEN_TREE {
                names.used.extend(Some(token.to_string()).filter(is_free));
            } else if let Some(path) = path.filter(|_| token.kind() == Kind::IDENT && parent.kind() == Kind::NAME_REF)
                && is_free(&token.to_string())
            {
                names.note(token.to_string(), path.syntax(), statement);
            }
        }
        names.used.extend(macros);
        names
    }

    fn note(&mut self, name: String, path: &SyntaxNode, statement: &SyntaxNode) {
        // From `x` to `x.field[i]`.
        let leads = |node: &SyntaxNode| {
            node.parent().is_some_and(|parent| {
                let is_access = [Kind::PATH_EXPR, Kind::FIELD_EXPR, Kind::INDEX_EXPR].contains(&parent.kind());
                let is_group = [Kind::PAREN_EXPR, Kind::TUPLE_EXPR, Kind::ARRAY_EXPR].contains(&parent.kind());
                is_group || (is_access && parent.first_child().as_ref() == Some(node))
            })
        };
        let place = path.ancestors().find(|node| !leads(node)).unwrap_or_else(|| path.clone());
        let is_first = place.prev_sibling().is_none();
        let user = place.parent().and_then(Expr::cast);
        if matches!(user, Some(Expr::CallExpr(_))) {
            self.called.insert(name.clone());
        }
        let is_changed = match user {
            _ if ast::Item::can_cast(statement.kind()) => {
                statement.kind() == Kind::IMPL && path.ancestors().nth(2).as_ref() == Some(statement)
            }
            Some(Expr::BinExpr(sign)) => is_first && matches!(sign.op_kind(), Some(BinaryOp::Assignment { .. })),
            Some(Expr::CallExpr(_) | Expr::MethodCallExpr(_) | Expr::RefExpr(_)) => true,
            _ => false,
        };
        if is_changed {
            self.changed.insert(name.clone());
        }
        self.used.insert(name);
    }
}

/// The names that a `let`, an item or an import brings.
pub fn defined_by(statement: &SyntaxNode) -> Vec<String> {
    if let Some(binding) = ast::LetStmt::cast(statement.clone()) {
        return binding.pat().iter().flat_map(|pattern| bound_by(pattern.syntax())).collect();
    }
    if statement.kind() == Kind::USE {
        let name = |tree: ast::UseTree| match tree.rename() {
            Some(rename) => Some(rename.name()?.to_string()),
            None if tree.use_tree_list().is_some() || tree.star_token().is_some() => None,
            None => Some(tree.path()?.segment()?.to_string()),
        };
        return statement.descendants().filter_map(ast::UseTree::cast).filter_map(name).collect();
    }
    ast::AnyHasName::cast(statement.clone()).and_then(|item| item.name()).iter().map(ToString::to_string).collect()
}

fn bound_by(pattern: &SyntaxNode) -> impl Iterator<Item = String> + use<> {
    pattern.descendants().filter_map(ast::IdentPat::cast).filter_map(|pattern| Some(pattern.name()?.to_string()))
}

/// Whether the statement itself gives this name a meaning where `node` stands.
pub fn is_bound(name: &String, node: &SyntaxNode, statement: &SyntaxNode) -> bool {
    node.ancestors().take_while(|inner| inner != statement).any(|inner| {
        let is_in_body = inner.kind() == Kind::BLOCK_EXPR;
        std::iter::successors(inner.prev_sibling(), SyntaxNode::prev_sibling).any(|earlier| match earlier.kind() {
            Kind::PARAM_LIST => bound_by(&earlier).any(|bound| bound == *name),
            Kind::LET_STMT | Kind::FN | Kind::CONST => defined_by(&earlier).contains(name),
            Kind::LET_EXPR => is_in_body && earlier.first_child().iter().flat_map(bound_by).any(|bound| bound == *name),
            kind if ast::Pat::can_cast(kind) => {
                let owner = inner.parent().map(|owner| owner.kind());
                (owner == Some(Kind::MATCH_ARM) || (owner == Some(Kind::FOR_EXPR) && is_in_body))
                    && bound_by(&earlier).any(|bound| bound == *name)
            }
            _ => false,
        })
    })
}
