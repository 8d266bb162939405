//! Rust source reduced to what rust-analyzer needs from a library: its public signatures.
//!
//! Every kernel has it read the standard library and the helper crate, which is most of a start. It
//! also takes them for the user's own code, and would offer their private names on Tab.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};

/// What was outlined is made again when this file changes.
pub const SOURCE: &str = include_str!("outline.rs");

/// Attributes that change neither a type nor what a name means.
const IDLE_ATTRIBUTES: [&str; 9] = [
    "stable",
    "inline",
    "must_use",
    "track_caller",
    "allow",
    "expect",
    "rustc_const_stable",
    "rustc_const_unstable",
    "rustc_on_unimplemented",
];

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    File,
    /// An `impl` that is not of a trait, where what is not `pub` is private.
    Methods,
    /// The `impl` of a trait, whose functions the trait already declares.
    Repetitions,
    Fields,
    Other,
}

/// The outline of a file. One that cannot be read as tokens is left as it is.
pub fn outline(code: &str, documented: bool) -> String {
    code.parse().map_or_else(|_| code.to_owned(), |tokens| reduce(tokens, Inside::File, documented).to_string())
}

/// Works on tokens rather than on a syntax tree, since macros write much of the standard library.
fn reduce(tokens: TokenStream, inside: Inside, documented: bool) -> TokenStream {
    let (mut kept, mut item) = (Vec::new(), Vec::new());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        let TokenTree::Group(group) = &token else {
            let ends_item = is(&token, if inside == Inside::Fields { "," } else { ";" });
            item.push(token);
            if ends_item {
                kept.extend(screen(std::mem::take(&mut item), inside));
            }
            continue;
        };
        let hash = item.len().saturating_sub(1 + usize::from(item.last().is_some_and(|last| is(last, "!"))));
        if group.delimiter() == Delimiter::Bracket && item.get(hash).is_some_and(|hash| is(hash, "#")) {
            if is_idle(group, documented) {
                item.truncate(hash)
            } else {
                item.push(token)
            }
            continue;
        }
        let has = |word: &str| item.iter().any(|token| is(token, word));
        let is_block = group.delimiter() == Delimiter::Brace;
        // A macro's pattern is followed by `=>`.
        if tokens.peek().is_some_and(starts_arrow) {
            item.push(token);
        } else if is_block && declares_function(&item) {
            item.push(Punct::new(';', Spacing::Alone).into());
        } else if item.last().is_some_and(|last| is(last, "!")) {
            // A macro may need all that it is given, even an attribute.
            item.push(token);
        } else {
            let inner = match (is_block && has("impl"), has("for")) {
                (true, false) => Inside::Methods,
                (true, true) if !documented => Inside::Repetitions,
                _ if has("struct") => Inside::Fields,
                _ => Inside::Other,
            };
            item.push(Group::new(group.delimiter(), reduce(group.stream(), inner, documented)).into());
        }
        if is_block {
            kept.extend(screen(std::mem::take(&mut item), inside));
        }
    }
    kept.into_iter().chain(screen(item, inside)).collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(sign) => text.chars().eq([sign.as_char()]),
        _ => false,
    }
}

fn is_parenthesised(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis)
}

fn starts_arrow(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Punct(sign) if sign.as_char() == '=' && sign.spacing() == Spacing::Joint)
}

fn is_idle(attribute: &Group, documented: bool) -> bool {
    let tokens: Vec<TokenTree> = attribute.stream().into_iter().take(2).collect();
    match &tokens[..] {
        [name, equals] if is(name, "doc") && is(equals, "=") => !documented,
        [name, ..] => IDLE_ATTRIBUTES.iter().any(|idle| is(name, idle)),
        [] => false,
    }
}

fn declares_function(item: &[TokenTree]) -> bool {
    item.windows(2).any(|pair| is(&pair[0], "fn") && !is_parenthesised(&pair[1]))
}

/// Leaves out a function that a cell cannot call or that is declared elsewhere. Other private items
/// may be needed to work out a type, so they are marked unstable, which Tab never offers.
fn screen(mut item: Vec<TokenTree>, inside: Inside) -> Vec<TokenTree> {
    let declares = |kinds: &[&str]| kinds.iter().any(|kind| item.iter().any(|token| is(token, kind)));
    let is_public = item.windows(2).any(|pair| is(&pair[0], "pub") && !is_parenthesised(&pair[1]));
    let is_unstable = item.iter().any(|token| is_attribute(token, "unstable"));
    // What a macro repeats may be whole items.
    if inside == Inside::Other || item.first().is_some_and(|first| is(first, "$")) {
        return item;
    }
    // The attributes of a file come before its first item.
    let is_inner = |attribute: &&[TokenTree]| attribute.len() == 3 && is(&attribute[0], "#") && is(&attribute[1], "!");
    let start = 3 * item.chunks(3).take_while(is_inner).count();
    let is_member = match inside {
        // The commas of a generic type cut a field in pieces, of which only the first has its name.
        Inside::Fields => declares(&[":", "pub"]) && !is_rest_of_type(&item),
        _ => declares(&["const", "static", "mod", "struct", "enum", "trait", "type"]) && inside != Inside::Repetitions,
    };
    if declares_function(&item) && (!is_public || (is_unstable && inside == Inside::Methods)) {
        item.truncate(start);
    } else if is_member && !is_public {
        if inside == Inside::Fields {
            rename_field(&mut item);
        }
        item.splice(start..start, "#[unstable]".parse::<TokenStream>().unwrap_or_default());
    }
    item
}

/// Shift-Tab reads no further than a name, and would take a method for the private field that it shares it with.
fn rename_field(field: &mut [TokenTree]) {
    let colon = field.iter().position(|token| is(token, ":")).filter(|_| !field.iter().any(|token| is(token, "$")));
    if let Some([.., TokenTree::Ident(name), TokenTree::Punct(colon)]) = colon.map(|colon| &mut field[..=colon])
        && colon.spacing() == Spacing::Alone
    {
        *name = Ident::new(&format!("_{}", name.to_string().trim_start_matches("r#")), name.span());
    }
}

fn is_attribute(token: &TokenTree, name: &str) -> bool {
    matches!(token, TokenTree::Group(group) if group.stream().into_iter().next().is_some_and(|first| is(&first, name)))
}

fn is_rest_of_type(piece: &[TokenTree]) -> bool {
    let first_colon = piece.iter().find(|token| is(token, ":"));
    matches!(first_colon, Some(TokenTree::Punct(colon)) if colon.spacing() == Spacing::Joint)
        && !piece.iter().any(|token| is(token, "pub"))
}

#[cfg(test)]
mod tests {
    use super::outline;

    #[test]
    fn bodies_and_private_functions_go_and_other_private_names_are_marked() {
        let source = "/// Doc.\npub struct A { pub x: u8, y: Map<u8, a::B> } mod a;
            impl A { #[inline] pub fn f(&self) -> u8 { 1 } pub(crate) fn g() { h(); } }
            macro_rules! m { (fn $f:ident() { $b:tt }) => { impl T for A { type U = u8; fn $f() { $b } } }; }";
        let wanted = "pub struct A { pub x: u8, #[unstable] _y: Map<u8, a::B> } #[unstable] mod a;
            impl A { pub fn f(&self) -> u8; }
            macro_rules! m { (fn $f:ident() { $b:tt }) => { impl T for A { type U = u8; } }; }";
        assert_eq!(outline(source, false).replace(' ', ""), wanted.replace([' ', '\n'], ""));
        assert!(outline(source, true).contains("Doc."));
    }
}
