//! Maths and quotes written as on paper.

use super::{Case, Slip, pattern};
use crate::kernel::language::tr;
use crate::kernel::source::{Place, Source};
use ra_ap_syntax::ast;

pub fn quotes(case: &Case) -> Option<Slip> {
    let sentence = tr!(
        "Un texte s’écrit entre deux guillemets droits, `\"`, ceux de la touche du clavier.",
        "A text goes between two straight double quotes, `\"`, as they are on the keyboard."
    );
    // The lexer takes a text between apostrophes for a character that is too long, and blanks it.
    let is_text = |token: &ra_ap_syntax::SyntaxToken| pattern!(r"^'[^'\\]{2,}'$").is_match(token.text());
    if let Some(token) = case.source.tokens().find(is_text) {
        let text = format!("\"{}\"", token.text().trim_matches('\''));
        let place = case.source.place(token);
        return Slip::new(place.clone(), sentence, [case.replacing(place, text)]);
    }
    if let Some(slip) = case
        .rewriting(pattern!(r"\bcheck\((\d\w*)\)"), sentence.clone(), |found| Some(format!("check(\"{}\")", found[1])))
    {
        return Some(slip);
    }
    let typographic = pattern!(r#"[“”„«‘’]\s?([^“”«»‘’"\n]*?)\s?[“”»‘’"]|'(\w[^'\n]*)'"#);
    case.rewriting(typographic, sentence, |found| Some(format!("\"{}{}\"", found[1], found[2])))
}

pub fn signs(case: &Case) -> Option<Slip> {
    let signs = pattern!(r"[−–—×·⋅∗÷≤≥≠←₀-₉\u{a0}\u{202f}\u{2009}\u{200b}]");
    let plain = |sign: char| match sign {
        '−' | '–' | '—' => "-".to_owned(),
        '×' | '·' | '⋅' | '∗' => "*".to_owned(),
        '÷' => "/".to_owned(),
        '≤' => "<=".to_owned(),
        '≥' => ">=".to_owned(),
        '≠' => "!=".to_owned(),
        '←' => "=".to_owned(),
        '₀'..='₉' => (u32::from(sign) - u32::from('₀')).to_string(),
        '\u{200b}' => String::new(),
        _ => " ".to_owned(),
    };
    let sign = signs.find(&case.source.bare)?.as_str().chars().next()?;
    let sentence = match plain(sign) {
        typed if typed.trim().is_empty() => tr!(
            "Il y a ici une espace spéciale, venue d’un copier-coller, que Rust ne lit pas.",
            "There is a special space here, from a copy and paste, which Rust cannot read."
        ),
        typed => tr!(
            "Rust ne lit pas le signe typographique `{sign}` : tapez `{typed}` au clavier.",
            "Rust cannot read the typographic sign `{sign}`: type `{typed}` on the keyboard."
        ),
    };
    case.rewriting(signs, sentence, |found| found[0].chars().next().map(plain))
}

/// `.answer(1 − 2η)` or `Curve::new(θ²)`: maths that only lacks its quotes.
pub fn unquoted_maths(case: &Case) -> Option<Slip> {
    // It is not even Rust, or its letters are no variables.
    case.is(&["", "E0423", "E0425"])?;
    let calls =
        pattern!(r"(?:\.answer|\bplayground|\b(?:Curve|Surface)::new)\(((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))+)\)");
    let mut arguments = calls.captures_iter(&case.source.bare).filter_map(|found| Some(found.get(1)?.range()));
    let place = arguments.find(|place| (place.start..=place.end).contains(&case.error.place.start))?;
    let maths = &case.source.text[place.clone()];
    let has_rust = pattern!(r#"["“«'{}]|\.\s*\p{L}|::|^\s*(?:move\s*)?\|[\w\s,:]*\|\s*[^\s<>]"#).is_match(maths);
    let short = pattern!("theta|alpha|beta|sigma|sqrt|sinh|cosh|tanh|asin|acos|atan|sign|relu|clamp|root")
        .replace_all(maths, " ");
    // Plain numbers and lone names have rules of their own.
    let is_plain = pattern!(r"^[0-9\s,.;_/*+()\[\]-]*$|^\s*\p{L}\w*\s*$").is_match(maths);
    (!has_rust && !is_plain && !pattern!("[a-zA-Z_]{4}").is_match(&short)).then_some(())?;
    let sentence = tr!(
        "Pour écrire comme sur le papier, mettez la formule entre guillemets.",
        "To write as on paper, put the formula in quotes."
    );
    let quoted = case.replacing(place.clone(), format!("\"{maths}\""));
    Slip::new(place, sentence, [quoted])
}

/// LaTeX's `\eta` in a text, where Tab was not pressed.
pub fn backslash(case: &Case) -> Option<Slip> {
    case.says(pattern!("^unknown character escape"))?;
    let start = case.error.place.start.checked_sub(1)?;
    pattern!(r"^\\(?:alpha|beta|gamma|delta|epsilon|eta|lambda|mu|pi|sigma)").find(case.source.text.get(start..)?)?;
    let place = start..start + 1;
    let sentence = tr!(
        "Entre guillemets, le nom d’une lettre grecque s’écrit sans `\\` : `eta`, `theta`.",
        "Between quotes, a Greek letter's name is written with no `\\`: `eta`, `theta`."
    );
    Slip::new(place.clone(), sentence, [case.replacing(place, "")])
}

pub fn interval(case: &Case) -> Option<Slip> {
    let sentence =
        tr!("Un intervalle est un texte : mettez-le entre guillemets.", "An interval is a text: put it in quotes.");
    let intervals = pattern!(r"(?m)(\w\(\s*|= *|^)([\[\](][^\[\]();\n]+([;,])[^\[\]();\n]+[\[\])])(\s*[);]| *$)");
    case.rewriting(intervals, sentence, |found| {
        let is_list = matches!((&found[2][..1], &found[2][found[2].len() - 1..]), ("[", "]") | ("(", ")"));
        // `[0; 3]` is a list of three zeros too.
        let is_answer =
            case.source.text.contains(&format!("answer({}", found[2])) && found[3] == ";" && found[2].starts_with('[');
        (!is_list || is_answer).then(|| format!("{}\"{}\"{}", found[1], found[2], found[4]))
    })
}

pub fn spaced_digits(case: &Case) -> Option<Slip> {
    let sentence = tr!(
        "Un nombre s’écrit sans espace : pour grouper ses chiffres, utilisez `_`.",
        "A number has no space in it: to group its digits, use `_`."
    );
    case.rewriting(pattern!(r"\b\d{1,3}( \d{3})+\b"), sentence, |found| Some(found[0].replace(' ', "_")))
}

fn point_not_comma() -> String {
    tr!(
        "Dans le code, un nombre à virgule s’écrit avec un point : la virgule y sépare deux valeurs.",
        "In code, a decimal number has a point and no comma: a comma parts two values."
    )
}

/// `.rates([0,25])` compiles, and would try η = 0 and η = 25.
pub fn rate_with_comma(source: &Source) -> Option<Slip> {
    let list = pattern!(r"\.rates\(&?\[((?:[\d,]+, )*0,\d[\d, ]*)\]").captures(&source.bare)?.get(1)?;
    let is_decimal = |item: &str| pattern!(r"^\d+(,\d+)?$").is_match(item);
    list.as_str().split(", ").all(is_decimal).then_some(())?;
    let rates = pattern!(r",(\d)").replace_all(list.as_str(), ".$1");
    Slip::new(list.range(), point_not_comma(), [source.with([(list.range(), rates)])])
}

/// `[0,1 ; 0,5]`, as a list is written in French.
pub fn list_with_semicolons(case: &Case) -> Option<Slip> {
    let sentence = tr!(
        "Dans le code, une virgule sépare les valeurs, et les nombres s’écrivent avec un point.",
        "In code, commas part the values, and numbers are written with a point."
    );
    let (lists, line) =
        (pattern!(r"[\[(][-\d\s.,_/*]+(;[-\d\s.,_/*]+)+[\])]"), case.source.lines_around(&case.error.place));
    let list =
        lists.find_iter(&case.source.bare).find(|list| line.contains(&list.start()) && case.error.code.is_empty())?;
    let values: Vec<String> = list.as_str().split(';').map(|value| value.trim().replace(',', ".")).collect();
    Slip::new(list.range(), sentence, [case.replacing(list.range(), values.join(", "))])
}

/// `sin θ` and `√θ`.
pub fn bare_function(case: &Case) -> Option<Slip> {
    let sentence = tr!(
        "Une fonction s’écrit en lettres, avec des parenthèses : `sin(θ)`, `sqrt(θ)`.",
        "A function is written in letters, with brackets: `sin(θ)`, `sqrt(θ)`."
    );
    let calls = pattern!(r"(?:\b(sinh?|cosh?|asin|acos|a?tan|tanh|exp|ln|sqrt|sign|relu) +|√)([\w.]+)|√\(");
    case.error.code.is_empty().then_some(())?;
    case.rewriting(calls, sentence, |found| match (found[1], found[2]) {
        (_, "") => Some("sqrt(".to_owned()),
        ("", argument) => Some(format!("sqrt({argument})")),
        (name, argument) => Some(format!("{name}({argument})")),
    })
}

/// A comma between two digits may also part two numbers, so rustc has to point at it.
pub fn decimal_comma(case: &Case) -> Option<Slip> {
    let source = case.source;
    let is_blamed = |number: &Place| {
        let blamed = case.error.labels.iter().map(|(place, _)| place);
        let list = source.around::<ast::ArrayExpr>(number).next().map(|list| source.place_of(&list));
        // In `[0,25, 0.5]`, the commas that part numbers are followed by a space.
        let is_odd_one =
            list.is_some_and(|list| list.contains(&case.error.place.start) && source.bare[list].contains(", "));
        let counts = case.error.code.is_empty() || case.error.code == "E0061" || case.error.words.contains("tuple");
        is_odd_one || (counts && blamed.into_iter().any(|place| place.start <= number.end && number.start <= place.end))
    };
    let numbers = pattern!(r"[\w.]*\d,\d+\.?")
        .find_iter(&source.bare)
        .filter(|found| pattern!(r"^[\d_]+,\d+$").is_match(found.as_str()));
    let numbers: Vec<Place> = numbers.map(|found| found.range()).filter(is_blamed).collect();
    let mended = |number: &Place| {
        // In English, `60,000` is a whole number.
        let is_grouped = crate::kernel::language::is_english()
            && pattern!(r"^[1-9]\d{0,2},\d{3}$").is_match(&source.text[number.clone()]);
        (number.clone(), source.text[number.clone()].replace(',', if is_grouped { "_" } else { "." }))
    };
    Slip::new(numbers.first()?.clone(), point_not_comma(), [source.with(numbers.iter().map(mended))])
}

pub fn implied_product(case: &Case) -> Option<Slip> {
    let sentence = || tr!("Un produit s’écrit toujours avec `*`.", "A product is always written with `*`.");
    let is_rust = pattern!(r"^(_?[iuf](8|16|32|64|128|size)$|[eE]_?\d|(as|in|if|else)$)");
    let product = |found: &[&str]| {
        let is_radix = found[2] == "0" && pattern!(r"^(x[[:xdigit:]_]+|[ob][\d_]+)").is_match(found[3]);
        let is_exponent = pattern!(r"^[eE][+-]\d$").is_match(&[found[3], found[4]].concat());
        // A name that starts with a digit, or a check's, is no product.
        let is_name =
            ["let ", "check("].iter().any(|before| case.source.bare.contains(&[before, found[2], found[3]].concat()));
        (!is_name && !is_rust.is_match(found[3]) && !is_radix && !is_exponent)
            .then(|| format!("{}{} * {}{}", found[1], found[2], found[3], found[4]))
    };
    let after_number = pattern!(r"(^|[^\w.])(\d[\d_]*(?:\.\d+)?(?:[eE][+-]?\d+)?) ?(\p{Alphabetic}\w*|\()([+-]\d)?");
    case.rewriting(after_number, sentence(), product).or_else(|| {
        // `θ(1.0 - θ)` reads as a call, and so does a line that starts with `(` after a missing `;`.
        case.is(&["E0618"])?;
        let end = case.error.place.end;
        let opening = end + case.source.bare[end..].find(|character| character != ' ')?;
        case.source.bare[opening..].starts_with('(').then_some(())?;
        case.slip(sentence(), [case.replacing(end..opening, " * ")])
    })
}
