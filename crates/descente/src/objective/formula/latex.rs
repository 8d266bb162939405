//! Translates LaTeX commands into the plain notation: `\frac{\theta}{3}` becomes `{{θ}/{3}}`.

use super::names::{FUNCTIONS, GREEK};
use super::unicode::normalise_unicode;
use crate::Result;
use crate::text::error::bail;

/// The replacement for each command that takes no argument. A font command is dropped, and its argument kept.
const SYMBOLS: [(&str, &[&str]); 28] = [
    ("", &["left", "right", "big", "bigl", "bigr", "Big", "Bigl", "Bigr", "displaystyle", "!", "(", ")", "[", "]"]),
    (" ", &[",", ";", ":", " ", "quad", "qquad"]),
    ("\n", &["\\"]),
    ("×", &["cdot", "times"]),
    ("*", &["ast", "star"]),
    ("/", &["div"]),
    ("√", &["sqrt"]),
    ("|", &["lvert", "rvert", "vert", "mid"]),
    ("(", &["{"]),
    (")", &["}"]),
    ("[", &["lbrack"]),
    ("]", &["rbrack"]),
    ("%", &["%"]),
    ("_", &["_"]),
    ("<", &["lt"]),
    (">", &["gt"]),
    ("≤", &["le", "leq", "leqslant"]),
    ("≥", &["ge", "geq", "geqslant"]),
    ("≈", &["approx", "simeq"]),
    ("∈", &["in"]),
    ("∞", &["infty"]),
    ("←", &["leftarrow", "gets", "longleftarrow"]),
    ("↦", &["mapsto", "to", "rightarrow"]),
    ("…", &["dots", "ldots", "cdots"]),
    ("∂", &["partial"]),
    ("∇", &["nabla"]),
    ("π", &["pi"]),
    (" log", &["log"]),
];
const FRACTIONS: [&str; 3] = ["frac", "dfrac", "tfrac"];
const FONTS: [&str; 7] = ["mathrm", "mathit", "mathbf", "boldsymbol", "operatorname", "text", "textrm"];

/// Replaces every command in `source`, and fails on the first unknown one.
pub(super) fn translate_latex(mut source: &str) -> Result<String> {
    let mut output = String::with_capacity(source.len());
    while let Some(character) = source.chars().next() {
        if let Some((command, rest)) = split_command(source) {
            source = rest;
            append_command(&command, &mut source, &mut output)?;
            continue;
        }
        source = &source[character.len_utf8()..];
        if let Some(rest) = source.strip_prefix(",}").filter(|_| character == '{') {
            source = rest;
            output.push(',');
        } else if character == '_' && source.starts_with(['{', '\\']) {
            let index = take_argument(&mut source)?;
            output +=
                &if index.chars().all(char::is_alphabetic) { format!("_{index}") } else { format!("_{{{index}}}") };
        } else {
            output.push(character);
        }
    }
    Ok(output)
}

/// The command that `source` starts with, and the text after it.
///
/// In a Rust string literal, the `\t` of `\times` is a tab and the `\r` of `\right` is a carriage return.
fn split_command(source: &str) -> Option<(String, &str)> {
    let rest = source.strip_prefix(['\\', '\t', '\r'])?;
    let letter_count = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    if source.starts_with('\\') {
        let (command, rest) = rest.split_at(rest.ceil_char_boundary(letter_count.max(1)));
        return Some((command.to_owned(), rest));
    }
    let command = format!("{}{}", if source.starts_with('\t') { 't' } else { 'r' }, &rest[..letter_count]);
    let is_known = find_symbol(&command).is_some() || FRACTIONS.contains(&&*command) || FONTS.contains(&&*command);
    is_known.then(|| (command, &rest[letter_count..]))
}

fn find_symbol(command: &str) -> Option<String> {
    let symbol = || SYMBOLS.iter().find(|(_, commands)| commands.contains(&command)).map(|(text, _)| text.to_string());
    let name = command.strip_prefix("var").unwrap_or(command);
    let letter = || GREEK.iter().find(|(_, names)| names[0] == name).map(|(letter, _)| letter.to_string());
    let function = || FUNCTIONS.iter().any(|(_, names)| names.contains(&command)).then(|| format!(" {command}"));
    symbol().or_else(letter).or_else(function)
}

/// Appends the translation of `command`, whose arguments are consumed from `source`.
fn append_command(command: &str, source: &mut &str, output: &mut String) -> Result<()> {
    let translation = if FRACTIONS.contains(&command) {
        let (numerator, denominator) = (take_argument(source)?, take_argument(source)?);
        let is_mixed_number = output.trim_end().ends_with(|c: char| c.is_ascii_digit())
            && numerator.chars().chain(denominator.chars()).all(|c| c.is_ascii_digit());
        // Ungrouped, a derivative is read as a label, and a mixed number is rejected for its missing operator.
        if numerator.starts_with('∂') || is_mixed_number {
            format!(" {numerator}/{denominator}").replace("∂ ", "∂")
        } else {
            format!("{{{{{numerator}}}/{{{denominator}}}}}")
        }
    } else if FONTS.contains(&command) {
        let argument = take_argument(source)?;
        if argument.len() > 1 && argument.is_ascii() { format!(" {argument} ") } else { argument }
    } else if command == "hat" || command == "widehat" {
        normalise_unicode(&(take_argument(source)? + "\u{302}"))
    } else if let Some(symbol) = find_symbol(command) {
        // The space in `\eta g` only ends the command.
        if !symbol.is_ascii() && symbol.starts_with(char::is_alphabetic) {
            *source = source.strip_prefix(' ').filter(|rest| is_single_letter(rest)).unwrap_or(source);
        }
        symbol
    } else {
        bail!(
            "La commande LaTeX « \\{command} » n'est pas prise en charge.",
            "The LaTeX command “\\{command}” is not supported."
        );
    };
    *output += &translation;
    Ok(())
}

/// Whether `source` starts with a one-letter word or with a Greek letter's command.
fn is_single_letter(source: &str) -> bool {
    match split_command(source) {
        Some((command, _)) => GREEK.iter().any(|(_, names)| names[0] == command),
        None => source.chars().take_while(|c| c.is_alphabetic()).count() == 1,
    }
}

/// Consumes and translates one argument: a group in braces, a command or a single character.
fn take_argument(source: &mut &str) -> Result<String> {
    let text = source.trim_start_matches(' ');
    let mut argument = text.split_at(text.ceil_char_boundary(1));
    if let Some(group) = text.strip_prefix('{') {
        let mut depth = 1;
        let closing_index = group.find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        });
        let Some(index) = closing_index else {
            bail!("Une accolade n'est jamais refermée.", "A brace is never closed.");
        };
        argument = (&group[..index], &group[index + 1..]);
    } else if let Some((command, rest)) = split_command(text) {
        argument = (&text[..text.len() - rest.len()], rest);
        if FONTS.contains(&&*command) {
            *source = rest;
            return take_argument(source);
        }
    }
    *source = argument.1;
    Ok(translate_latex(argument.0)?.trim().to_owned())
}
