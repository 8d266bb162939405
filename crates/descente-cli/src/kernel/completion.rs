//! Tab and Shift-Tab. Jupyter counts positions in characters.

use super::source::{Source, is_in_name};
use ra_ap_syntax::ast;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Sends a request to the engine.
type Ask<'a> = &'a mut dyn FnMut(&str, Value) -> Value;

/// The letters by their names in LaTeX.
const LETTERS: &str = "alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν \
    xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω \
    Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω";

fn byte_at(code: &str, cursor: usize) -> usize {
    code.char_indices().nth(cursor).map_or(code.len(), |(byte, _)| byte)
}

pub fn complete(code: &str, cursor: usize, ask: Ask) -> Value {
    let end = byte_at(code, cursor);
    let before = code[..end].trim_end_matches(is_in_name);
    let typed = &code[before.len()..end];
    let (start, matches) = match before.strip_suffix('\\') {
        Some(before) => (before.len(), letters(typed)),
        None => (before.len(), names(&Source::new(code), before.len(), end, ask)),
    };
    let [start, end] = [start, end].map(|byte| code[..byte].chars().count());
    let kinds: Vec<Value> =
        matches.iter().map(|(name, kind)| json!({ "text": name, "type": kind, "start": start, "end": end })).collect();
    json!({
        "matches": matches.keys().collect::<Vec<_>>(),
        "cursor_start": start,
        "cursor_end": end,
        "metadata": { "_jupyter_types_experimental": kinds },
    })
}

fn letters(typed: &str) -> BTreeMap<String, Value> {
    let words: Vec<&str> = LETTERS.split(' ').collect();
    words.chunks(2).filter(|pair| pair[0].starts_with(typed)).map(|pair| (pair[1].to_owned(), "text".into())).collect()
}

/// The names that can finish the one typed from `start` to `end`, with their kinds.
fn names(source: &Source, start: usize, end: usize, ask: Ask) -> BTreeMap<String, Value> {
    let typed = &source.text[start..end];
    let (Some(before), Some(after)) = (source.bare.get(..start), source.bare.get(end..)) else {
        return BTreeMap::new();
    };
    if &source.bare[start..end] != typed {
        return BTreeMap::new();
    }
    // Where it knows the type that is expected, rust-analyzer searches for expressions of that type,
    // and may panic. An empty block that is a statement expects none. What is typed stays out of it,
    // since it may be a keyword, as `in` is on the way to `in_turn`.
    let probe = Source::new(&format!("{before}{typed}_x{after}"));
    let is_member = before.trim_end().ends_with('.');
    let is_qualified = is_member || before.trim_end().ends_with("::");
    let name = start..end + 1;
    let is_value = probe.around::<ast::Expr>(&name).any(|value| probe.place_of(&value).start == start)
        || (!is_qualified && probe.around::<ast::MacroCall>(&name).next().is_some());
    let (opening, closing) = if is_value { ("{{", "};}") } else { (typed, "") };
    let head = format!("{before}{opening}");
    let code = format!("{head}{closing}{}", after.trim_start_matches(is_in_name));
    let reply = ask("complete_request", json!({ "code": code, "cursor_pos": head.chars().count() }));

    let offers = reply["metadata"]["_jupyter_types_experimental"].as_array().into_iter().flatten();
    let name = |offer: &Value| {
        // The label goes on with "(…)", or with more calls.
        let label = offer["text"].as_str()?;
        let (name, rest) = label.split_at(label.find(|character| !is_in_name(character)).unwrap_or(label.len()));
        let is_own = name.to_lowercase().starts_with("evcxr") || name.starts_with('_');
        let is_snippet = name.is_empty() || rest.contains('.') || (is_member && offer["type"] == "keyword");
        let name = if rest.starts_with('!') { format!("{name}!") } else { name.to_owned() };
        (!is_snippet && !is_own && name.starts_with(typed)).then(|| (name, offer["type"].clone()))
    };
    offers.filter_map(name).collect()
}

/// The documentation of the name that the cursor is in, or that it follows.
pub fn inspect(code: &str, cursor: usize, ask: Ask) -> Value {
    let (source, at) = (Source::new(code), byte_at(code, cursor));
    let end = code.len() - code[at..].trim_start_matches(is_in_name).len();
    let head = source.bare.get(..end).unwrap_or_default();
    let reply = ask("inspect_request", json!({ "code": source.bare, "cursor_pos": head.chars().count() }));
    if reply["found"] == true { reply } else { json!({ "found": false, "data": {}, "metadata": {} }) }
}
