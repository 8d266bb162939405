//! Two spellings that Rust cannot work out for itself.
//!
//! It finds the type of θ in `|θ| θ.powi(2)` only where a parameter takes one kind of function and nothing
//! else. So `Curve::new` cannot take a text too, and `.answer`, which takes many kinds, needs types.

use super::source::{Place, Source};
use ra_ap_syntax::ast::{self, Expr, HasArgList};

const COSTS: [&str; 3] = ["Curve", "Surface", "Terrain"];

/// The cell as the engine needs it.
pub fn spelt_out<'a>(source: &Source, earlier: impl Iterator<Item = &'a str> + Clone) -> Option<Source> {
    let edits: Vec<_> = formulas(source, earlier).into_iter().chain(float_types(source)).collect();
    (!edits.is_empty()).then(|| Source::new(&source.with(edits)))
}

/// `of` for each `Curve::new` that is not given a closure, padded so that nothing moves. A type of the
/// same name that this cell or an `earlier` one declares is left alone.
pub fn formulas<'a>(source: &Source, earlier: impl Iterator<Item = &'a str> + Clone) -> Vec<(Place, &'static str)> {
    let rename = |call: ast::CallExpr| {
        let (owner, name) = constructor(&call).filter(|(owner, _)| COSTS.contains(&owner.as_str()))?;
        let declares = |code: &str| {
            let words: Vec<&str> = code.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            words.windows(2).any(|pair| ["struct", "enum", "type"].contains(&pair[0]) && pair[1] == owner)
        };
        let is_ours = || !declares(&source.bare) && !earlier.clone().any(declares);
        (closures(&call).next().is_none() && is_ours()).then(|| (source.place_of(&name), "of "))
    };
    source.all::<ast::CallExpr>().filter_map(rename).collect()
}

/// `: f64` after each parameter that has no type, in the closures that are given to a check.
fn float_types(source: &Source) -> impl Iterator<Item = (Place, &'static str)> {
    let is_check = |call: &ast::CallExpr| constructor(call).is_some_and(|(owner, _)| owner == "Check");
    let is_judging = |call: &ast::MethodCallExpr| {
        call.name_ref().is_some_and(|name| ["answer", "mistake", "or"].contains(&name.text()))
    };
    let made = source.all::<ast::CallExpr>().filter(is_check).flat_map(|call| closures(&call));
    let given = source.all::<ast::MethodCallExpr>().filter(is_judging).flat_map(|call| closures(&call));
    let parameters = made.chain(given).filter_map(|closure| closure.param_list()).flat_map(|list| list.params());
    let ends = parameters.filter(|parameter| parameter.ty().is_none()).map(|parameter| source.place_of(&parameter).end);
    ends.map(|end| (end..end, ": f64"))
}

/// Whether a cell writes an optimiser.
pub fn writes_a_rule(source: &Source) -> bool {
    source.all::<ast::CallExpr>().any(|call| constructor(&call).is_some_and(|(owner, _)| owner == "Rule"))
}

/// For `Type::new(…)`: the type, and the word `new`.
pub fn constructor(call: &ast::CallExpr) -> Option<(String, ast::NameRef)> {
    let Expr::PathExpr(callee) = call.expr()? else { return None };
    let path = callee.path()?;
    let name = path.segment()?.name_ref().filter(|name| name.text() == "new")?;
    Some((path.qualifier()?.segment()?.to_string(), name))
}

fn closures<C: HasArgList>(call: &C) -> impl Iterator<Item = ast::ClosureExpr> + use<C> {
    call.arg_list().into_iter().flat_map(|list| list.args()).filter_map(closure)
}

fn closure(argument: Expr) -> Option<ast::ClosureExpr> {
    match argument {
        Expr::ClosureExpr(closure) => Some(closure),
        Expr::ParenExpr(inner) => closure(inner.expr()?),
        Expr::BlockExpr(block) => closure(block.tail_expr()?),
        _ => None,
    }
}
