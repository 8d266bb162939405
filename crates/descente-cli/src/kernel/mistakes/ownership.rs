//! What may change, and who holds a value.

use super::{Case, Slip, pattern};
use crate::kernel::language::tr;
use crate::kernel::source::Source;
use ra_ap_syntax::ast::{self, AstNode, Expr};

/// evcxr cannot keep a closure for later cells, since its type has no name.
pub fn bare_closure(source: &Source) -> Option<Slip> {
    source.statements().filter_map(ast::LetStmt::cast).find_map(|statement| {
        let (Expr::ClosureExpr(closure), None, ast::Pat::IdentPat(name)) =
            (statement.initializer()?, statement.ty(), statement.pat()?)
        else {
            return None;
        };
        let (name, body) = (source.text_of(&name).trim_start_matches("mut "), closure.body()?);
        // A later `let` of the same name leaves no closure to keep.
        let mut later =
            statement.syntax().siblings(ra_ap_syntax::Direction::Next).skip(1).filter_map(ast::LetStmt::cast);
        (!later.any(|other| other.pat().is_some_and(|pattern| source.text_of(&pattern) == name))).then_some(())?;
        let parameters: Vec<ast::Param> = closure.param_list()?.params().collect();
        let names: Vec<&str> =
            parameters.iter().filter_map(|parameter| Some(source.text_of(&parameter.pat()?))).collect();
        let written: Vec<Option<&str>> =
            parameters.iter().map(|parameter| Some(source.text_of(&parameter.ty()?))).collect();
        let block = if matches!(body, Expr::BlockExpr(_)) {
            source.text_of(&body).to_owned()
        } else {
            format!("{{ {} }}", source.text_of(&body))
        };

        let function = |number: &str, result: &str| {
            let declare = |(name, written): (&&str, &Option<&str>)| {
                format!("{name}: {}", written.unwrap_or("f64").replace("f64", number))
            };
            format!(
                "fn {name}({}){result} {block}",
                names.iter().zip(&written).map(declare).collect::<Vec<_>>().join(", ")
            )
        };
        let types = written.iter().map(|written| written.unwrap_or("f64")).collect::<Vec<_>>().join(", ");
        let moved = format!("move |{}| {}", names.join(", "), source.text_of(&body));
        let kept = [
            function("f64", " -> f64"),
            function("Dual", " -> Dual"),
            format!("let {name} = {}::new({moved});", if names.len() == 2 { "Surface" } else { "Curve" }),
            format!("let {name}: Box<dyn Fn({types}) -> f64> = Box::new({moved});"),
            function("f64", ""),
        ];
        let corrections = kept.map(|line| source.with([(source.place_of(&statement), line)]));
        // Between braces, the cell keeps nothing.
        Slip::new(
            source.place_of(&closure),
            closures_are_not_kept(),
            corrections.into_iter().chain([format!("{{ {} }}", source.text)]),
        )
    })
}

fn closures_are_not_kept() -> String {
    tr!(
        "Une fonction `|…| …` rangée dans un `let` ne survit pas à sa cellule : faites-en une `fn`, ou une courbe avec `Curve::new`.",
        "A function `|…| …` kept in a `let` does not outlive its cell: make it an `fn`, or a curve with `Curve::new`."
    )
}

fn quoted<'a>(case: &Case<'a>) -> Option<&'a str> {
    Some(pattern!(r"`\*?(\w+)").captures(&case.error.message)?.get(1)?.as_str())
}

pub fn missing_mut(case: &Case) -> Option<Slip> {
    case.is(&["E0384", "E0594", "E0596"])?;
    case.says(pattern!("immutable|not declared as mutable"))?;
    let name = quoted(case)?;
    let is_earlier = case.around.rustc.has_variable(name);
    let sentence = tr!(
        "Pour changer de valeur, `{name}` doit être créé avec `let mut`.",
        "To change its value, `{name}` must be created with `let mut`."
    );
    let declared_again = is_earlier.then(|| case.replacing(0..0, format!("let mut {name} = {name};\n")));
    case.slip(sentence, case.suggested("mutable").into_iter().chain(declared_again))
}

pub fn missing_move(case: &Case) -> Option<Slip> {
    case.is(&["E0373"])?;
    let name = quoted(case)?;
    let sentence = tr!(
        "Cette fonction utilise votre variable `{name}` : écrivez `move` devant elle pour qu’elle l’emporte.",
        "This function uses your variable `{name}`: write `move` in front of it, so that it takes it along."
    );
    case.slip(sentence, case.suggested("move"))
}

pub fn moved(case: &Case) -> Option<Slip> {
    case.is(&["E0382"])?;
    let (source, name) = (case.source, quoted(case)?);
    let (place, _) =
        case.error.labels.iter().find(|(_, label)| pattern!("^(value|`\\w+`) moved|moved due").is_match(label))?;
    let copy = match source.around::<Expr>(place).next()? {
        // A closure takes what it uses, so it is given a copy of its own.
        Expr::ClosureExpr(closure) => case.replacing(
            source.place_of(&closure),
            format!("{{ let {name} = {name}.clone(); {} }}", source.text_of(&closure)),
        ),
        taken => {
            let used = taken
                .syntax()
                .descendants()
                .filter_map(ast::PathExpr::cast)
                .find(|path| source.text_of(path) == name)?;
            case.replacing(source.place_of(&used), format!("{name}.clone()"))
        }
    };
    let sentence = tr!(
        "La valeur de `{name}` déménage ici, et ne peut plus servir ensuite : donnez-en une copie, avec `.clone()`.",
        "The value of `{name}` moves away here, and cannot be used afterwards: give a copy, with `.clone()`."
    );
    Slip::new(place.clone(), sentence, [copy])
}

pub fn missing_borrow(case: &Case) -> Option<Slip> {
    case.is(&["E0308"])?;
    let corrections = Some(case.suggested("consider borrowing")).filter(|corrections| !corrections.is_empty())?;
    case.slip(
        tr!(
            "Il manque un `&` : cette valeur est prêtée, et non donnée.",
            "A `&` is missing: this value is lent, not given."
        ),
        corrections,
    )
}
