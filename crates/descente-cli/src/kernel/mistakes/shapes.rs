//! Rules and costs in many variables, whose functions have a shape to keep.

use super::{Case, Slip, pattern};
use crate::kernel::inference::constructor;
use crate::kernel::language::tr;
use ra_ap_syntax::ast::{self, Expr, HasArgList};

/// The arguments of the `owner::new(…)` that the error is in.
fn arguments(case: &Case, owner: &str) -> Option<Vec<Expr>> {
    let mut calls = case.source.around::<ast::CallExpr>(&case.error.place);
    let call = calls.find(|call| constructor(call).is_some_and(|(name, _)| name == owner))?;
    Some(call.arg_list()?.args().collect())
}

pub fn rule_without_name(case: &Case) -> Option<Slip> {
    let [step @ Expr::ClosureExpr(_)] = &arguments(case, "Rule")?[..] else { return None };
    let start = case.source.place_of(step).start;
    let sentence = tr!(
        "Une règle commence par son nom, entre guillemets, qui servira sur les figures.",
        "A rule starts with its name, in quotes, which its figures will show."
    );
    Slip::new(start..start, sentence, [case.replacing(start..start, tr!("\"ma règle\", ", "\"my rule\", "))])
}

pub fn rule(case: &Case) -> Option<Slip> {
    case.says(pattern!(r"\[f64; |an array with a size|take 5 arguments"))?;
    arguments(case, "Rule")?;
    let sentence = tr!(
        "Une règle reçoit `|θ, g, η, t, [m, s]|` et rend `(nouveau θ, [m, s])`, avec autant de mémoire entre crochets des deux côtés, ou `[]` si elle n’en a pas.",
        "A rule is given `|θ, g, η, t, [m, s]|` and returns `(new θ, [m, s])`, with as much memory in square brackets on both sides, or `[]` if it has none."
    );
    case.slip(sentence, [])
}

pub fn variables_without_brackets(case: &Case) -> Option<Slip> {
    case.is(&["E0593"])?;
    let [Expr::ClosureExpr(cost)] = &arguments(case, "Terrain")?[..] else { return None };
    let place = case.source.place_of(&cost.param_list()?);
    let sentence = tr!(
        "Les variables d’un `Terrain` s’écrivent entre crochets.",
        "The variables of a `Terrain` are written in square brackets."
    );
    let listed = format!("|[{}]|", case.source.text[place.clone()].trim_matches('|'));
    Slip::new(place.clone(), sentence, [case.replacing(place, listed)])
}

pub fn batch_without_rows(case: &Case) -> Option<Slip> {
    case.says(pattern!(r": Tabular`"))?;
    let method = case.culprit();
    let sentence = tr!(
        "`{method}` demande des données : un coût donné par sa formule n’a pas de lignes à tirer.",
        "`{method}` needs data: a cost that is given by its formula has no rows to draw."
    );
    case.slip(sentence, [])
}

pub fn playground_in_rust(case: &Case) -> Option<Slip> {
    case.says(pattern!("AsRef<str>|expected `&str`|mismatched types"))?;
    let before = case.source.bare.get(..case.error.place.start)?;
    pattern!(r"\bplayground\((\s*|[^;]*\.rule\(\s*)$").find(before)?;
    let sentence = tr!(
        "Le terrain de jeu lit un coût ou une règle entre guillemets, comme sur le papier : `playground(\"θ²\").rule(\"θ ← θ − ηg\")`.",
        "The playground reads a cost or a rule in quotes, as on paper: `playground(\"θ²\").rule(\"θ ← θ − ηg\")`."
    );
    case.slip(sentence, [])
}
