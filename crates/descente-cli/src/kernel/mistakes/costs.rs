//! Costs, in which θ carries its slope and is not a plain float.

use super::numbers::{calculation, first_value, terms};
use super::{Case, Slip, pattern};
use crate::kernel::language::tr;
use crate::kernel::source::{Place, words};
use ra_ap_syntax::ast::{self, AstNode, Expr, HasName};

/// A cost, or a function that a cost calls, declared on `f64`.
pub fn float_parameter(case: &Case) -> Option<Slip> {
    let source = case.source;
    let is_closure = |(place, _): &(Place, String)| source.text[place.clone()].contains('|');
    let is_call =
        case.error.words.contains("expected `f64`, found `Dual`") && case.error.words.contains("function defined here");
    (is_call || (case.error.code == "E0631" && case.error.words.contains("Dual"))).then_some(())?;
    if let Some((place, _)) = case
        .error
        .labels
        .iter()
        .filter(|label| is_closure(label))
        .min_by_key(|(place, _)| place.len())
        .filter(|_| !is_call)
    {
        let closure = source.around::<ast::ClosureExpr>(place).next()?;
        let parameters = closure.param_list()?;
        let types = parameters.params().filter_map(|parameter| {
            Some(source.place_of(&parameter.pat()?).end..source.place_of(&parameter.ty()?).end)
        });
        let returned = closure.ret_type().map(|returned| source.place_of(&returned));
        let types: Vec<Place> = types.chain(returned).collect();
        let sentence = tr!(
            "Dans un coût, θ transporte sa pente et n’est pas un simple `f64` : n’écrivez pas son type.",
            "In a cost, θ carries its slope and is not a plain `f64`: leave its type out."
        );
        return Slip::new(types.first()?.clone(), sentence, [source.with(types.into_iter().map(|place| (place, "")))]);
    }
    let line = &source.bare[source.lines_around(&case.error.place)];
    let is_used = |name: &str| words(line).any(|word| word == name);
    let on_slopes = |function: &str| match function.split_once('{') {
        Some((signature, body)) => format!("{}{{{body}", signature.replace("f64", "Dual")),
        None => function.to_owned(),
    };
    let here = source.all::<ast::Fn>().filter(|function| function.name().is_some_and(|name| is_used(name.text())));
    let here = here.map(|function| case.replacing(source.place_of(&function), on_slopes(source.text_of(&function))));
    let earlier = case
        .around
        .rustc
        .items
        .iter()
        .filter(|(name, item)| name.as_deref().is_some_and(is_used) && item.starts_with("fn "));
    let earlier = earlier.map(|(_, function)| case.replacing(0..0, on_slopes(function) + "\n"));
    let sentence = tr!(
        "Dans un coût, θ transporte sa pente : une fonction qui le reçoit s’écrit avec le type `Dual`, et non `f64`.",
        "In a cost, θ carries its slope: a function that is given it is written with the type `Dual`, not `f64`."
    );
    case.slip(sentence, here.chain(earlier))
}

pub fn cost_without_value(case: &Case) -> Option<Slip> {
    case.says(pattern!(r"`Operand` is not implemented for `\(\)`|^closure bodies that contain statements"))?;
    let start = case.error.place.start;
    let semicolon = start + pattern!(r";\s*\}?\s*\)").find(&case.source.bare[start..])?.start();
    let sentence = tr!(
        "La dernière ligne d’un coût est sa valeur : elle ne prend pas de `;`.",
        "A cost's last line is its value: it takes no `;`."
    );
    Slip::new(semicolon..semicolon + 1, sentence, [case.replacing(semicolon..semicolon + 1, "")])
}

pub fn constant_in_cost(case: &Case) -> Option<Slip> {
    case.says(pattern!(r"(cannot|can't|expected) .*(`Dual`.*(float|f64)|(float|f64).*`Dual`)"))?;
    let source = case.source;
    let blamed = source.around::<Expr>(&case.error.place).next()?;
    let with_slope = |value: &Expr| (source.place_of(value), format!("Dual::from({})", source.text_of(value)));
    let is_float = |value: &Expr| source.text_of(value).parse::<f64>().is_ok();
    let parts = terms(&calculation(blamed.clone()));
    let first_values = parts.iter().filter_map(|term| first_value(source, term)).take(1);
    let branches = source
        .around::<ast::IfExpr>(&case.error.place)
        .last()
        .into_iter()
        .flat_map(|choice| choice.syntax().descendants().collect::<Vec<_>>());
    let branches: Vec<Expr> =
        branches.filter_map(ast::BlockExpr::cast).filter_map(|block| block.tail_expr()).filter(is_float).collect();
    let corrections = first_values.map(|value| source.with([with_slope(&value)]));
    let others = [source.with(branches.iter().map(with_slope))]
        .into_iter()
        .chain(parts.first().map(|first| source.with([with_slope(first)])));
    let sentence = tr!(
        "Dans un coût, un nombre qui prend la place de θ doit lui aussi porter une pente : écrivez `Dual::from(0.0)` et non `0.0`.",
        "In a cost, a number that takes the place of θ must carry a slope too: write `Dual::from(0.0)`, not `0.0`."
    );
    case.slip(sentence, corrections.chain(others).chain([source.with([with_slope(&blamed)])]))
}
