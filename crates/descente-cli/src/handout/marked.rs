//! Cutting a marked region, so that what is left still compiles and shows where to write.

use super::answers::{Blanking, holds, is_statement};
use super::regions::SOLUTION;
use super::stubs;
use crate::kernel::mistakes::pattern;
use crate::kernel::source::{self, Place, Source};
use crate::notebook::has_tag;
use crate::script;
use ra_ap_syntax::ast::{AstNode, Expr};
use ra_ap_syntax::{SyntaxKind, SyntaxNode};
use std::collections::BTreeSet;

impl Blanking<'_> {
    /// Cuts a marked region, but for its answers and the statements that are `kept`.
    pub fn region(&mut self, cell: usize, region: &Place, kept: &BTreeSet<usize>) {
        let is_whole = has_tag(&self.master.notebook.cells()[cell], SOLUTION);
        let words = if self.master.notebook.language() == "en" { "Your turn." } else { "À vous." };
        let Some(source) = self.sources.get(&cell) else {
            return self.edits.replace(
                cell,
                region.clone(),
                if is_whole { String::new() } else { format!("*{words}*") },
            );
        };
        let new_line = format!("\n{}", stubs::indent(&source.text, region.start));
        let (mut opening, between) = match source.text[region.end..].lines().next().unwrap_or_default().trim() {
            _ if is_whole => (String::new(), new_line),
            "" => (format!("// {words}"), new_line),
            _ => (format!("/* {words} */"), " ".to_owned()),
        };
        let own = self.script.0.iter().enumerate().filter(|(_, statement)| statement.cell == cell);
        let stays = |(at, statement): &(usize, &script::Statement)| {
            holds(region, &statement.place) && (kept.contains(at) || !statement.calls.is_empty())
        };
        let mut places: Vec<Place> = own.clone().filter(stays).map(|(_, statement)| statement.place.clone()).collect();
        if own.clone().any(|(_, statement)| statement.place.start < region.start && region.start < statement.place.end)
        {
            let blank;
            (places, blank) = self.inner_region(cell, source, region);
            opening.extend(blank.map(|blank| between.clone() + &blank));
        }
        self.edits.keep_only(cell, region.clone(), &places, &opening, &between);
    }

    /// For a region within a statement: the places that stay as stubs, and the blank that goes there if none does.
    fn inner_region(&mut self, cell: usize, source: &Source, region: &Place) -> (Vec<Place>, Option<String>) {
        let is_inside = |node: &SyntaxNode| holds(region, &source.extent(node));
        let is_outermost = |node: &SyntaxNode| {
            is_inside(node) && !node.ancestors().skip(1).any(|outer| is_statement(&outer) && is_inside(&outer))
        };
        let nodes: Vec<SyntaxNode> = source.root.descendants().filter(is_statement).filter(is_outermost).collect();
        let mut kept = Vec::new();
        for node in &nodes {
            let (place, block) = (source.extent(node), node.parent().map_or(0, |list| source.place(list).end));
            let later = source.bare.get(region.end..block).unwrap_or_default();
            let is_needed = |name: &String| source::words(later).any(|word| word == name);
            let function = node
                .ancestors()
                .nth(3)
                .filter(|owner| matches!(owner.kind(), SyntaxKind::FN | SyntaxKind::CLOSURE_EXPR));
            let stub = match function {
                _ if pattern!(r"\.\s*answer\b").is_match(&source.bare[place.clone()]) => {
                    kept.push(place);
                    continue;
                }
                Some(function) if Expr::can_cast(node.kind()) => {
                    Some((place.clone(), stubs::result(source, &function)))
                }
                _ => stubs::definition(source, node, None).filter(|_| script::defined_by(node).iter().any(is_needed)),
            };
            if let Some((stubbed, stub)) = stub {
                self.edits.replace(cell, stubbed, stub);
                kept.push(place);
            }
        }
        let blank = match source.bare[region.clone()].trim_start().chars().next() {
            _ if !kept.is_empty() => None,
            _ if !nodes.is_empty() => Some(format!("{};", stubs::UNWRITTEN)),
            // Some calls of a chain.
            None | Some('.') => None,
            Some(_) => Some("TODO".to_owned()),
        };
        (kept, blank)
    }
}
