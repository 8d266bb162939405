//! Habits from Python.

use super::{Case, Slip, pattern};
use crate::kernel::language::tr;
use ra_ap_syntax::SyntaxKind as Kind;
use ra_ap_syntax::ast::{self, AstNode, BinaryOp, Expr, HasArgList, HasName};

pub fn comment(case: &Case) -> Option<Slip> {
    let sentence = tr!(
        "En Rust, un commentaire commence par `//`, et non par `#`.",
        "In Rust, a comment starts with `//`, not with `#`."
    );
    // One at a time: an apostrophe or a quote in a comment changes how the next lines are read.
    let start = pattern!(r"(?m)(?:^|[\s;)])(#+)(?:$|[^\[!\x22#])").captures(&case.source.bare)?.get(1)?.range();
    Slip::new(start.clone(), sentence, [case.replacing(start, "//")])
}

/// A line that ends in a colon, and the lines indented under it.
pub fn block(case: &Case) -> Option<Slip> {
    let source = case.source;
    let found =
        pattern!(r"(?m)^([ \t]*)(def|for|while|if|elif|else)\b([^{};:\n]*(?:\([^()\n]*\)[^{};:\n]*)?):($|[^:])")
            .captures(&source.bare)?;
    let (indent, keyword, header) = (&found[1], &found[2], source.text[found.get(3)?.range()].trim());
    let (start, colon) = (found.get(2)?.start(), found.get(4)?.start());
    let is_inside = |line: &&str| {
        line.trim().is_empty() || line.strip_prefix(indent).is_some_and(|rest| rest.starts_with([' ', '\t']))
    };
    let mut lines = source.text[colon..].split_inclusive('\n');
    let length: usize = lines.next().into_iter().chain(lines.take_while(is_inside)).map(str::len).sum();
    let body = source.text[colon..colon + length].trim_end();

    let (header, sentence) = match keyword {
        "def" => {
            let signature = pattern!(r"^(\w+)\s*\((.*)\)").captures(header)?;
            let names = signature[2].split(',').filter_map(|parameter| pattern!(r"\w+").find(parameter));
            let parameters: Vec<String> = names.map(|name| format!("{}: f64", name.as_str())).collect();
            let result = if body.is_empty() || body.contains("return") { " -> f64" } else { "" };
            let sentence = tr!(
                "En Rust, une fonction s’écrit avec `fn`, le type de chaque nombre, et des accolades.",
                "In Rust, a function is written with `fn`, the type of each number, and braces."
            );
            (format!("fn {}({}){result}", &signature[1], parameters.join(", ")), sentence)
        }
        "for" => {
            let sentence = tr!(
                "En Rust, une boucle s’écrit `for t in 0..5 {{ … }}`, avec des accolades.",
                "In Rust, a loop is written `for t in 0..5 {{ … }}`, with braces."
            );
            (format!("for {header}"), sentence)
        }
        _ => {
            let sentence = tr!(
                "En Rust, un bloc se met entre accolades, sans deux-points.",
                "In Rust, a block goes between braces, with no colon."
            );
            (format!("{} {header}", keyword.replace("elif", "else if")).trim_end().to_owned(), sentence)
        }
    };
    let block = match body {
        "" if keyword == "def" => "{ 0.0 }".to_owned(),
        _ if body.contains('\n') || body.contains("//") => format!("{{{body}\n{indent}}}"),
        _ => format!("{{{body} }}"),
    };
    Slip::new(start..colon, sentence, [case.replacing(start..colon + body.len(), format!("{header} {block}"))])
}

pub fn words(case: &Case) -> Option<Slip> {
    let words = pattern!(concat!(
        r"(?m)^(?:import|from) [\w.]+.*|\b(?:np|numpy|math)\.|\b(?:True|False|and|or)\b|\blambda ([\w, ]+):",
        r"|\brange\(((?:[^()\n]|\([^()\n]*\))*)\)|\blen\((\w+)\)"
    ));
    let first = words.find_iter(&case.source.bare).find(|word| !case.source.bare[..word.start()].ends_with('.'))?;
    let line = case.source.lines_around(&case.error.place);
    let written = first.as_str();
    (line.contains(&first.start()) && !case.around.rustc.has_variable(written.trim_end_matches('.'))).then_some(())?;
    let found = words.captures(&case.source.text[first.range()])?;
    let rust = match (written, found.get(1), found.get(2), found.get(3)) {
        (_, Some(parameters), ..) => format!("|{}|", parameters.as_str()),
        (_, _, Some(bounds), _) => match bounds.as_str().split(',').map(str::trim).collect::<Vec<_>>()[..] {
            [end] => format!("0..{end}"),
            [start, end] => format!("{start}..{end}"),
            [start, end, step] => format!("({start}..{end}).step_by({step})"),
            _ => return None,
        },
        (.., Some(list)) => format!("{}.len()", list.as_str()),
        ("and", ..) => "&&".to_owned(),
        ("or", ..) => "||".to_owned(),
        ("True" | "False", ..) => written.to_lowercase(),
        _ => String::new(),
    };
    let sentence = match rust.as_str() {
        "" => tr!(
            "Ceci est du Python : ici, `sin`, `exp`, `sqrt`, `PI` et les outils du cours sont déjà chargés, sous leur seul nom.",
            "This is Python: here `sin`, `exp`, `sqrt`, `PI` and the course's tools are already loaded, under their bare names."
        ),
        _ => tr!(
            "`{written}` est du Python : en Rust, on écrit `{rust}`.",
            "`{written}` is Python: in Rust, write `{rust}`."
        ),
    };
    Slip::new(first.range(), sentence, [case.replacing(first.range(), rust)])
}

pub fn print(case: &Case) -> Option<Slip> {
    let source = case.source;
    let sentence = || {
        tr!(
            "En Rust, on affiche avec `println!` et un texte, où chaque paire d’accolades reçoit une valeur.",
            "In Rust, you print with `println!` and a text, in which each pair of braces takes a value."
        )
    };
    if let Some(slip) =
        case.rewriting(pattern!(r#"\bprint(?:ln)?!?\(f(")"#), sentence(), |_| Some("println!(\"".to_owned()))
    {
        return Some(slip);
    }
    // With its `!`, the call reads as its brackets alone.
    let found = pattern!(r#"\bprint(?:ln)?(\(|!\(\s*[^"\s)])"#)
        .find(&source.bare)
        .filter(|found| !source.bare[..found.start()].ends_with('.'))?;
    let opening = found.start() + found.as_str().find('(')?;
    let call = source.around::<Expr>(&(opening..opening + 1)).next()?;
    let arguments: Vec<Expr> = match &call {
        Expr::CallExpr(call) => call.arg_list()?.args().collect(),
        other => other.syntax().children().filter_map(Expr::cast).collect(),
    };
    let (mut format, mut values) = (Vec::new(), String::new());
    for argument in arguments.iter().map(|argument| source.text_of(argument)) {
        match argument.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(text) => format.push(text.to_owned()),
            None if format.concat().matches("{}").count() > values.matches(", ").count() => {
                values += &format!(", {argument}")
            }
            None if pattern!(r"^\p{Alphabetic}\w*$").is_match(argument) => format.push(format!("{{{argument}:?}}")),
            None => {
                format.push("{:?}".to_owned());
                values += &format!(", {argument}");
            }
        }
    }
    let place = found.start()..source.place_of(&call).end;
    Slip::new(
        found.start()..opening,
        sentence(),
        [case.replacing(place, format!("println!(\"{}\"{values})", format.join(" ")))],
    )
}

/// Giving a value to a name that does not exist yet.
pub fn assignment(case: &Case) -> Option<Slip> {
    let source = case.source;
    source.all::<ast::BinExpr>().find_map(|assignment| {
        let is_statement = matches!(assignment.syntax().parent()?.kind(), Kind::EXPR_STMT | Kind::STMT_LIST);
        (is_statement && assignment.op_kind()? == BinaryOp::Assignment { op: None }).then_some(())?;
        let target = assignment.lhs().filter(|target| matches!(target, Expr::PathExpr(_)))?;
        let (name, place) = (source.text_of(&target), source.place_of(&target));
        let before = source.bare[..place.start].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(['\n', ';', '{', '}'])).then_some(())?;
        let is_declared = source.all::<ast::IdentPat>().any(|pattern| {
            pattern.name().is_some_and(|found| found.text() == name) && source.place_of(&pattern).start < place.start
        });
        let is_read =
            assignment.rhs()?.syntax().descendants().filter_map(ast::NameRef::cast).any(|found| found.text() == name);
        (!is_declared && !is_read && !case.around.rustc.has_variable(name)).then_some(())?;
        let sentence = tr!(
            "En Rust, une variable se crée avec `let`, et la ligne finit par `;`.",
            "In Rust, a variable is created with `let`, and the line ends in `;`."
        );
        Slip::new(place.clone(), sentence, [case.replacing(place.start..place.start, "let ")])
    })
}
