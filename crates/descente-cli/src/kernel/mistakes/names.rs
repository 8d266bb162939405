//! Names that are unknown, misspelt or defined twice.

use super::{Case, Slip, pattern};
use crate::bundle;
use crate::kernel::language::tr;
use crate::kernel::source::Source;
use ra_ap_syntax::ast::{self, AstNode, HasName};
use std::collections::BTreeSet;

const UNKNOWN: [&str; 6] = ["E0425", "E0412", "E0422", "E0433", "E0405", "E0531"];

/// The menu entry that runs the cells above. A French notebook may be open under English menus.
pub fn run_above() -> String {
    tr!(
        "le menu « Exécution », puis « Exécuter tout au-dessus de la cellule sélectionnée » (Run > Run All Above Selected Cell)",
        "the menu Run > Run All Above Selected Cell"
    )
}

/// Whether a cell leaves this name to later ones.
fn defines(cell: &str, name: &str) -> bool {
    let names = |statement: ra_ap_syntax::SyntaxNode| match ast::LetStmt::cast(statement.clone()) {
        Some(binding) => binding
            .pat()
            .iter()
            .flat_map(|pattern| pattern.syntax().descendants())
            .filter_map(ast::Name::cast)
            .collect(),
        None => Vec::from_iter(ast::AnyHasName::cast(statement).and_then(|item| item.name())),
    };
    cell.contains(name) && Source::new(cell).statements().flat_map(names).any(|found| found.text() == name)
}

/// A name that no cell defines, and that Rust or the course has in another form.
pub fn other_spelling(case: &Case) -> Option<Slip> {
    case.is(&UNKNOWN)?;
    let (name, around) = (case.culprit(), case.around);
    (!around.cells.iter().map(String::as_str).chain(around.ran.iter().copied()).any(|cell| defines(cell, name)))
        .then_some(())?;
    let import = pattern!(r"\buse (std::[\w:]+);").captures(&case.error.rendered);
    if let Some(import) =
        import.filter(|_| name.starts_with(char::is_uppercase) && !name.chars().all(char::is_uppercase))
    {
        let sentence =
            tr!("`{name}` doit d’abord être chargé, avec `use`.", "`{name}` must first be loaded, with `use`.");
        return case.slip(sentence, [case.replacing(0..0, format!("{}\n", &import[0]))]);
    }
    let meant = match name {
        "pi" | "π" | "Pi" => "PI",
        "log" => "ln",
        // Between short names, one letter is no slip: η is not θ misspelt.
        _ if name.chars().count() < 4 => return None,
        _ => &case.error.suggestions.iter().find(|suggestion| suggestion.words.contains("similar name"))?.edits[0].1,
    };
    let menu = run_above();
    let sentence = match (around.cells.is_empty(), meant) {
        (true, meant) if !["PI", "ln"].contains(&meant) => tr!(
            "`{name}` n’existe pas : c’est peut-être `{meant}`, ou il vient d’une cellule à lancer par {menu}.",
            "`{name}` does not exist: it may be `{meant}`, or come from a cell that you can run with {menu}."
        ),
        _ => tr!(
            "`{name}` n’existe pas : c’est sans doute `{meant}`.",
            "`{name}` does not exist: it is probably `{meant}`."
        ),
    };
    case.slip(sentence, [case.replacing(case.error.place.clone(), meant)])
}

pub fn undefined(case: &Case) -> Option<Slip> {
    case.is(&UNKNOWN)?;
    // What a crate or a module lacks, no cell can define.
    (!case.source.bare[..case.error.place.start].ends_with("::")).then_some(())?;
    let (name, menu) = (case.culprit(), run_above());
    let sentence = if case.around.ran.iter().any(|cell| defines(cell, name)) {
        tr!(
            "`{name}` n’existe plus, car sa valeur a déménagé ou sa cellule a échoué : relancez cette cellule-là, ou choisissez {menu}.",
            "`{name}` no longer exists, since its value has moved or its cell has failed: run that cell again, or choose {menu}."
        )
    } else if case.around.cells.iter().any(|cell| defines(cell, name)) {
        tr!(
            "`{name}` vient d’une cellule qui n’a pas encore été lancée, ou qui a échoué : choisissez {menu}.",
            "`{name}` comes from a cell that has not run yet, or has failed: choose {menu}."
        )
    } else {
        tr!(
            "`{name}` n’existe pas encore : définissez-le ou, s’il vient d’une cellule plus haut, choisissez {menu}.",
            "`{name}` does not exist yet: define it or, if it comes from a cell further up, choose {menu}."
        )
    };
    case.slip(sentence, [])
}

pub fn method(case: &Case) -> Option<Slip> {
    case.is(&["E0599", "E0609"])?;
    case.says(pattern!("^no "))?;
    let (name, place) = (case.culprit(), &case.error.place);
    let code = bundle::under("crates/descente/src/").into_iter().filter_map(|(_, code)| str::from_utf8(code).ok());
    let declared = code
        .flat_map(|code| pattern!(r"\bfn (\w+)").captures_iter(code))
        .filter_map(|found| Some(found.get(1)?.as_str()));
    let similar = case.error.suggestions.iter().filter(|suggestion| suggestion.words.contains("similar name"));
    let similar = similar
        .filter_map(|suggestion| suggestion.edits.first().filter(|(edited, _)| edited == place))
        .map(|(_, name)| name.as_str());
    let distance = |known: &&str| strsim::osa_distance(&name.to_lowercase(), known);
    let near = declared.collect::<BTreeSet<_>>().into_iter().filter(|known| distance(known) <= name.len().div_ceil(3));
    let mut meant: Vec<&str> = similar.chain(near).filter(|known| *known != name).collect();
    meant.sort_by_key(distance);
    // A name that this value lacks too is no correction.
    let exists = |code: &String| {
        !case
            .around
            .rustc
            .check(&Source::new(code))
            .iter()
            .flatten()
            .any(|error| error.place.start == place.start && error.code == case.error.code)
    };
    let corrections: Vec<String> =
        meant.into_iter().take(5).map(|known| case.replacing(place.clone(), known)).filter(exists).take(2).collect();
    let sentence = tr!(
        "Cette valeur n’a rien qui s’appelle `{name}` : après le point, la touche Tab montre ce qui existe.",
        "This value has nothing called `{name}`: after the dot, the Tab key shows what there is."
    );
    case.slip(sentence, corrections)
}

/// A block that went with its type, in an earlier cell, can only be replaced with that type.
pub fn repeated_impl(case: &Case) -> Option<Slip> {
    case.is(&["E0592", "E0119"])?;
    let block = case.source.around::<ast::Impl>(&case.error.place).next()?;
    let owner = case.source.text_of(&block.self_ty()?);
    let (_, definition) = case.around.rustc.items.iter().find(|(name, _)| name.as_deref() == Some(owner))?;
    let sentence = tr!(
        "Ceci a déjà été défini dans la cellule de `{owner}` : modifiez-le là-bas, ou redéfinissez `{owner}` ici.",
        "This was already defined in the cell of `{owner}`: change it there, or define `{owner}` again here."
    );
    case.slip(sentence, [case.replacing(0..0, format!("{definition}\n"))])
}
