//! Letting a cell with an `impl` block be run again.
//!
//! evcxr replaces an item by the next of its name. An `impl` has none: it goes with the named item
//! before it in its cell, and if there is none it stays for ever. So the front gives it one.

use super::source::Source;
use ra_ap_syntax::SyntaxNode;
use ra_ap_syntax::ast::{self, AstNode, HasName};
use std::hash::{DefaultHasher, Hash, Hasher};

pub const ANCHOR: &str = "evcxr_impl_";

/// The cell with an empty module before each such block. Each method gets a block and a module of its
/// own, so that a later cell may change one method or add another.
pub fn anchored(source: &Source) -> String {
    source.with(lone_blocks(source).filter_map(|block| {
        let pieces = pieces(source, &block)?.into_iter().map(|(anchor, code)| format!("mod {anchor} {{}} {code} "));
        Some((source.place_of(&block), pieces.collect::<String>()))
    }))
}

/// The modules that [`anchored`] adds.
pub fn anchors(source: &Source) -> Vec<String> {
    lone_blocks(source).filter_map(|block| pieces(source, &block)).flatten().map(|(anchor, _)| anchor).collect()
}

/// The blocks that do not follow a type or a trait of their own cell.
fn lone_blocks(source: &Source) -> impl Iterator<Item = ast::Impl> {
    let is_type = |node: &SyntaxNode| ast::Adt::can_cast(node.kind()) || ast::Trait::can_cast(node.kind());
    source.statements().take_while(move |node| !is_type(node)).filter_map(ast::Impl::cast)
}

fn pieces(source: &Source, block: &ast::Impl) -> Option<Vec<(String, String)>> {
    let anchor = |names: [&str; 2]| {
        let mut hasher = DefaultHasher::new();
        names.map(|name| name.split_whitespace().collect::<String>()).hash(&mut hasher);
        format!("{ANCHOR}{:x}", hasher.finish())
    };
    let (owner, members) = (source.text_of(&block.self_ty()?), block.assoc_item_list()?);
    if let Some(implemented) = block.trait_() {
        let name = source.text_of(&implemented);
        return Some(vec![(anchor([owner, name]), source.text_of(block).to_owned())]);
    }
    let header = &source.text[source.place_of(block).start..source.place_of(&members).start];
    let piece = |member: ast::AssocItem| {
        let name = ast::AnyHasName::cast(member.syntax().clone())?.name()?;
        Some((anchor([owner, source.text_of(&name)]), format!("{header}{{ {} }}", source.text_of(&member))))
    };
    members.assoc_items().map(piece).collect()
}
