//! Brackets, semicolons, question marks and calls.

use super::numbers::first_value;
use super::{Case, Slip, pattern};
use crate::kernel::language::tr;
use ra_ap_syntax::ast::{self, AstNode, Expr};

pub fn bracket(case: &Case) -> Option<Slip> {
    if case.error.code == "E0765" {
        let start = case.error.place.start;
        return Slip::new(
            start..start + 1,
            tr!("Ce guillemet n’est jamais refermé.", "This quote is never closed."),
            [],
        );
    }
    case.says(pattern!("delimiter"))?;
    let at = case.source.open_brackets().map_or_else(Some, |mut open| open.pop())?;
    let bracket = &case.source.text[at..=at];
    let Some(kind) = "([{".find(bracket) else {
        let sentence = tr!("Ce signe `{bracket}` ne ferme rien.", "This `{bracket}` closes nothing.");
        return Slip::new(at..at + 1, sentence, []);
    };
    // Where it should close would change the maths, so that is left to the student.
    let closing = &")]}"[kind..=kind];
    Slip::new(
        at..at + 1,
        tr!("Ce signe `{bracket}` attend son `{closing}`.", "This `{bracket}` lacks its `{closing}`."),
        [],
    )
}

pub fn semicolon(case: &Case) -> Option<Slip> {
    let source = case.source;
    let adds_one = |edits: &[(_, String)]| matches!(edits, [(_, text)] if text.trim() == ";");
    let suggested = case
        .error
        .suggestions
        .iter()
        .find(|suggestion| adds_one(&suggestion.edits))
        .map(|suggestion| suggestion.edits[0].0.end);
    // What was not expected starts a line, or comes after the cell.
    let before = source.bare[..case.error.place.start].trim_end().len();
    let is_first = source.bare[before..case.error.place.start].contains('\n') || case.error.place.is_empty();
    let end = suggested.or_else(|| case.says(pattern!("^expected .*`;`")).filter(|()| is_first).map(|()| before))?;
    let sentence =
        tr!("Il manque un `;` à la fin de cette instruction.", "A `;` is missing at the end of this statement.");
    Slip::new(end..end, sentence, [case.replacing(end..end, ";")])
}

pub fn needless_question_mark(case: &Case) -> Option<Slip> {
    case.says(pattern!("^the `\\?` operator can only be"))?;
    let attempt = case.source.around::<ast::TryExpr>(&case.error.place).next()?;
    let mark = case.source.place(attempt.question_mark_token()?);
    let sentence = if case.error.message.contains("applied") {
        tr!(
            "Ce `?` est de trop : ce qui le précède ne peut pas échouer.",
            "This `?` is one too many: what comes before it cannot fail."
        )
    } else {
        tr!("Un `?` ne peut pas servir dans cette fonction.", "A `?` cannot be used inside this function.")
    };
    Slip::new(mark.clone(), sentence, [case.replacing(mark, "")])
}

pub fn missing_question_mark(case: &Case) -> Option<Slip> {
    case.says(pattern!(r"(for enum|on type|found|^cannot .*|bound|^) `&?(std::result::)?Result<"))?;
    let source = case.source;
    let blamed = source.around::<Expr>(&case.error.place).next()?;
    let value = match &blamed {
        Expr::MethodCallExpr(call) if source.place_of(&blamed) != case.error.place => call.receiver()?,
        Expr::FieldExpr(field) if source.place_of(&blamed) != case.error.place => field.expr()?,
        _ => blamed,
    };
    let parts = value.syntax().descendants().filter_map(Expr::cast);
    let is_whole = matches!(value, Expr::MethodCallExpr(_) | Expr::CallExpr(_));
    let suspects: Vec<Expr> = if is_whole {
        vec![value.clone()]
    } else {
        parts.filter(|part| matches!(part, Expr::PathExpr(_) | Expr::MethodCallExpr(_))).take(6).collect()
    };
    let edit = |suspect: &Expr| {
        let origin = first_value(source, suspect);
        let end = source.place_of(origin.as_ref().unwrap_or(suspect)).end;
        // `?` would use up a variable of an earlier cell, and this one could not run twice.
        (end..end, if origin.is_none() && matches!(suspect, Expr::PathExpr(_)) { ".clone()?" } else { "?" })
    };
    let sentence = tr!(
        "Il manque un `?` : ce calcul peut échouer, et `?` en sort le résultat.",
        "A `?` is missing: this calculation can fail, and `?` takes its result out."
    );
    let place = suspects.first().map_or(case.error.place.clone(), |suspect| edit(suspect).0);
    Slip::new(place, sentence, suspects.iter().map(|suspect| source.with([edit(suspect)])))
}

/// A method without its brackets, or a macro without its `!`.
pub fn call(case: &Case) -> Option<Slip> {
    let (name, end) = (case.culprit(), case.error.place.end);
    if case.error.code == "E0615" {
        let sentence = tr!("`{name}` s’appelle avec des parenthèses.", "`{name}` is called with brackets.");
        return case.slip(sentence, [case.replacing(end..end, "()")]);
    }
    case.says(pattern!("^expected function, found macro"))?;
    case.slip(tr!("`{name}` s’écrit avec un `!`.", "`{name}` is written with a `!`."), [case.replacing(end..end, "!")])
}

pub fn arguments(case: &Case) -> Option<Slip> {
    // After an error of syntax, the count is rustc's guess.
    case.source.is_well_formed().then_some(())?;
    let found = pattern!(r"takes (\d+) arguments? but (\d+) arguments? w").captures(&case.error.message)?;
    let (name, wanted, given) = (case.culprit(), &found[1], &found[2]);
    let sentence = tr!(
        "Le nombre de valeurs à donner à `{name}` est {wanted}, et non {given}.",
        "The number of values that `{name}` takes is {wanted}, not {given}."
    );
    let list = case
        .source
        .around::<Expr>(&case.error.place)
        .find_map(|call| call.syntax().children().find_map(ast::ArgList::cast));
    // Several values where one is taken may be meant as a pair or as a list.
    let list = list.map(|list| case.source.place_of(&list)).filter(|_| wanted == "1" && given != "0");
    case.slip(sentence, list.map(|list| case.replacing(list.clone(), format!("({})", &case.source.text[list]))))
}

pub fn list(case: &Case) -> Option<Slip> {
    case.says(pattern!("^the trait bound `.*: Numbers` is not satisfied"))?;
    let items = pattern!(r"(?s)^\((.*)\)$").replace(case.culprit(), "$1");
    let sentence = tr!(
        "Il faut ici une liste de nombres, entre crochets.",
        "A list of numbers is needed here, in square brackets."
    );
    case.slip(sentence, [case.replacing(case.error.place.clone(), format!("[{items}]"))])
}

/// Errors that need only be put in plain words, since rustc knows the correction.
pub fn as_rustc_suggests(case: &Case) -> Option<Slip> {
    let sentences = [
        (
            "must have an integer part",
            tr!(
                "Un nombre s’écrit avec un chiffre avant le point.",
                "A number is written with a digit before its point."
            ),
        ),
        (
            "use the path separator",
            tr!(
                "Après le nom d’un type, on écrit `::` et non un point.",
                "After the name of a type comes `::`, not a dot."
            ),
        ),
        (
            "use double quotes",
            tr!(
                "Un texte s’écrit entre deux guillemets droits, `\"`.",
                "A text goes between two straight double quotes, `\"`."
            ),
        ),
        (
            "compare for equality",
            tr!("Pour comparer deux valeurs, on écrit `==`.", "To compare two values, write `==`."),
        ),
        (
            "split the comparison",
            tr!("Rust ne compare que deux valeurs à la fois.", "Rust compares only two values at a time."),
        ),
        ("use `+= 1` instead", tr!("Pour ajouter 1, on écrit `+= 1`.", "To add 1, write `+= 1`.")),
        (
            "try adding a return type",
            tr!(
                "Une fonction annonce le type de son résultat, après `->`.",
                "A function states the type of its result, after `->`."
            ),
        ),
        (
            "remove this semicolon",
            tr!(
                "La dernière ligne d’une fonction est son résultat : elle ne prend pas de `;`.",
                "A function's last line is its result: it takes no `;`."
            ),
        ),
        (
            "starting from the end",
            tr!(
                "En Rust, le numéro d’un élément ne peut pas être négatif.",
                "In Rust, the number of an item cannot be negative."
            ),
        ),
    ];
    let mut known = sentences.into_iter().map(|(words, sentence)| (case.suggested(words), sentence));
    let (corrections, sentence) = known.find(|(corrections, _)| !corrections.is_empty())?;
    case.slip(sentence, corrections)
}
