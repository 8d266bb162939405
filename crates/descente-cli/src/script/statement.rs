//! What is kept of one statement or item of a cell.

use super::calls::{self, Call, Mention, Root, Value};
use super::names::Names;
use crate::kernel::mistakes::pattern;
use crate::kernel::source::{Place, Source};
use ra_ap_syntax::SyntaxNode;
use ra_ap_syntax::ast::{self, AstNode, Expr, HasName, Pat};

/// The bytes of a long line.
const LINE: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Import,
    Item,
    Other,
}

#[derive(Clone)]
pub struct Statement {
    /// The rank of its cell among all the notebook's.
    pub cell: usize,
    pub place: Place,
    pub text: String,
    pub kind: Kind,
    pub names: Names,
    /// What an item that replaces this one has in common with it.
    pub heading: String,
    /// Whether a later statement can change what it defines.
    pub is_mutable: bool,
    /// Whether it imports what is used without being named: a trait, or all of a module.
    pub is_unnamed_import: bool,
    pub bindings: Vec<Binding>,
    pub mentions: Vec<Mention>,
    pub calls: Vec<Call>,
}

/// A variable whose `let` shows its value.
#[derive(Clone)]
pub struct Binding {
    pub name: String,
    pub value: Value,
    /// Where that value is from the start of the statement.
    pub place: Place,
    pub check: Option<Root>,
}

impl Statement {
    /// A node of `source`, which starts at byte `start` of its cell.
    pub fn read(source: &Source, node: &SyntaxNode, cell: usize, start: usize) -> Self {
        let (mut place, binding) = (source.extent(node), ast::LetStmt::cast(node.clone()));
        // The parser may give up in the middle, and the rest is needed to tell what is wrong.
        if !source.is_sound(&place) {
            place.end =
                source.lines_around(&place).end.min(source.rust.floor_char_boundary(place.end + LINE)).max(place.end);
        }
        let (bare, names) = (&source.bare[place.clone()], Names::of(source, node));
        let kind = match ast::Item::cast(node.clone()) {
            Some(ast::Item::Use(_)) => Kind::Import,
            Some(_) => Kind::Item,
            None => Kind::Other,
        };
        let heading = match (kind, names.defined.first()) {
            (Kind::Item, Some(name)) => name.clone(),
            // An `impl` block is known by its type and its functions.
            (Kind::Item, None) => {
                let functions = node.descendants().filter_map(ast::Fn::cast).filter_map(|function| function.name());
                functions
                    .fold(bare.split('{').next().unwrap_or_default().to_owned(), |all, name| format!("{all} {name}"))
            }
            _ => String::new(),
        };
        // The last three change behind a shared reference.
        let is_mutable =
            binding.is_some() && pattern!(r"^[^=]*(\bmut\b|$)|\b(Random|(Ref)?Cell|Mutex)\b").is_match(bare);
        let is_unnamed_import = pattern!(r"^use +(std|core|descente)\b[^;]*(\*|\b[A-Z][a-z])").is_match(bare);
        let pair = binding.and_then(|binding| binding.pat().zip(binding.initializer()));
        Self {
            cell,
            place: start + place.start..start + place.end,
            text: source.rust[place.clone()].to_owned(),
            kind,
            names,
            heading,
            is_mutable,
            is_unnamed_import,
            bindings: pair.map(|(pattern, value)| bindings(source, place.start, pattern, value)).unwrap_or_default(),
            mentions: calls::mentions(source, node),
            calls: calls::calls(source, node),
        }
    }

    /// The same statement with some places of its text replaced.
    pub fn edited(&self, edits: impl IntoIterator<Item = (Place, String)>) -> Self {
        let source = Source::new(&Source::new(&self.text).with(edits));
        let first = source.statements().next().map(|node| Self::read(&source, &node, self.cell, self.place.start));
        Self { text: source.text, ..first.unwrap_or_else(|| self.clone()) }
    }

    /// Where a place of its text is in its cell.
    pub fn in_cell(&self, place: &Place) -> Place {
        self.place.start + place.start..self.place.start + place.end
    }

    pub fn defines(&self, name: &str) -> bool {
        self.names.defined.iter().any(|defined| defined == name)
    }

    /// Whether its place among the statements does not matter.
    pub fn is_item(&self) -> bool {
        self.kind != Kind::Other
    }

    /// Whether it is an import, or chooses the language.
    pub fn is_preamble(&self) -> bool {
        self.kind == Kind::Import || self.text.starts_with("language(")
    }

    /// Its text, ready to be followed by another's.
    pub fn terminated(&self) -> String {
        format!("{}{}\n", self.text, if self.is_item() || self.text.ends_with(';') { "" } else { ";" })
    }
}

fn bindings(source: &Source, start: usize, pattern: Pat, value: Expr) -> Vec<Binding> {
    match (pattern, value) {
        (Pat::IdentPat(name), value) => {
            let place = calls::from(start, source.extent(value.syntax()));
            let (check, value) = (calls::chain(&value).map(|(root, _)| root), Value::of(source, &value));
            Vec::from_iter(name.name().map(|name| Binding { name: name.to_string(), value, place, check }))
        }
        (Pat::TuplePat(names), Expr::TupleExpr(values)) if names.fields().count() == values.fields().count() => {
            names.fields().zip(values.fields()).flat_map(|(name, value)| bindings(source, start, name, value)).collect()
        }
        _ => Vec::new(),
    }
}
