//! A notebook's code as a list of statements, and which of them each one needs. Nothing is run.
//!
//! All of it calls for the stack of [`deeply`](crate::kernel::source::deeply).

mod calls;
mod names;
mod pieces;
mod statement;

pub use calls::{Call, Mention, Root, Value};
pub use names::defined_by;
pub use statement::{Kind, Statement};

use crate::kernel::mistakes::pattern;
use crate::kernel::source::{self, Place};
use crate::notebook::{self, Notebook};
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashMap};

const MAX_STATEMENTS: usize = 5_000;

#[derive(Clone, Default)]
pub struct Script(pub Vec<Statement>);

/// Whether some code, without its comments and its texts, has something left to fill in.
pub fn has_blank(bare: &str) -> bool {
    pattern!(r"\bTODO\b|\btodo!|…").is_match(bare)
}

impl Script {
    pub fn read(notebook: &Notebook) -> Result<Self> {
        let (mut statements, mut budget) = (Vec::new(), pieces::BUDGET);
        let cells = notebook.cells().iter().enumerate().filter(|(_, cell)| notebook::is_code(cell));
        // The kernel refuses the others too.
        for (cell, code) in
            cells.map(|(rank, cell)| (rank, notebook::source(cell))).filter(|(_, code)| source::is_within_limits(code))
        {
            for (start, piece) in pieces::of(&code, &mut budget)? {
                statements.extend(piece.statements().map(|node| Statement::read(&piece, &node, cell, start)));
                ensure!(statements.len() <= MAX_STATEMENTS, "its code has more than {MAX_STATEMENTS} statements");
            }
        }
        Ok(Self(statements))
    }

    /// The same, with another notebook's statements to fall back on.
    pub fn followed_by(&self, other: &Self) -> Self {
        let after = self.0.last().map_or(0, |last| last.cell + 1);
        let moved = other.0.iter().map(|statement| Statement { cell: after + statement.cell, ..statement.clone() });
        Self(self.0.iter().cloned().chain(moved).collect())
    }

    /// Each `.answer(…)`, after the rank of its statement.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (usize, &Call)> {
        self.0.iter().enumerate().flat_map(|(at, statement)| statement.calls.iter().map(move |call| (at, call)))
    }

    /// Each place where a check is written or looked up: the rank of its statement, and the check's name.
    pub fn mentions(&self) -> impl Iterator<Item = (usize, &str, &Mention)> {
        let all = self.0.iter().enumerate().flat_map(|(at, found)| found.mentions.iter().map(move |one| (at, one)));
        all.filter_map(|(at, mention)| Some((at, self.check_name(&mention.root, at).ok()?, mention)))
    }

    /// The name that a check is written or looked up with, or else the variable at which its trail ends.
    pub fn check_name<'a>(&'a self, root: &'a Root, at: usize) -> Result<&'a str, &'a str> {
        match root {
            Root::Quoted(name) => Ok(name),
            Root::Computed => Err(""),
            Root::Variable(name) => match self.binding(name, at) {
                Some((at, statement::Binding { check: Some(root), .. })) => self.check_name(root, at),
                _ => Err(name),
            },
        }
    }

    /// Whether a statement gives a check to a variable.
    pub fn gives_a_check(&self, at: usize) -> bool {
        let mut roots = self.0[at].bindings.iter().filter_map(|binding| binding.check.as_ref());
        roots.any(|root| self.check_name(root, at).is_ok())
    }

    /// The text or the numbers that a value comes to, if reading is enough to tell.
    pub fn written<'a>(&'a self, value: &'a Value, at: usize) -> &'a Value {
        let Value::Variable(name) = value else { return value };
        match self.binding(name, at) {
            Some((at, binding)) if !self.0[at].is_mutable => self.written(&binding.value, at),
            _ => &Value::Code,
        }
    }

    /// Where an answer is written in its cell: between its brackets or, if only a name is there, in that cell's `let`.
    pub fn answer_place(&self, call: &Call, at: usize) -> Place {
        let named = if let Value::Variable(name) = &call.value { self.binding(name, at) } else { None };
        match named.filter(|(defined, _)| self.0[*defined].cell == self.0[at].cell) {
            Some((defined, binding)) => self.0[defined].in_cell(&binding.place),
            None => self.0[at].in_cell(&call.inside),
        }
    }

    fn binding(&self, name: &str, before: usize) -> Option<(usize, &statement::Binding)> {
        let at = self.0[..before].iter().rposition(|statement| statement.defines(name))?;
        Some((at, self.0[at].bindings.iter().find(|binding| binding.name == name)?))
    }

    /// The statement that gives a name its meaning at `at`. Where nothing above does, cells were moved or deleted,
    /// and it is the next below.
    pub fn definition(&self, name: &str, at: usize) -> Option<usize> {
        let user = &self.0[at];
        let gives = |rank: &usize| self.0[*rank].defines(name) && (user.kind != Kind::Item || self.0[*rank].is_item());
        // What is called may be the prelude's, which a later variable does not hide.
        let may_follow = |rank: &usize| self.0[*rank].is_item() || !user.names.called.contains(name);
        (0..at).rev().find(gives).or_else(|| (at + 1..self.0.len()).filter(gives).find(may_follow))
    }

    /// The statements that change what `defined` gave a name to, before `at` reads it.
    pub fn changes(&self, name: &str, defined: usize, at: usize) -> impl Iterator<Item = usize> {
        let definition = &self.0[defined];
        let span = match definition.kind {
            Kind::Item => 0..self.0.len(),
            _ if !definition.is_mutable => 0..0,
            _ if defined < at => defined + 1..at,
            _ => {
                defined + 1..defined + self.0[defined..].iter().take_while(|next| next.cell == definition.cell).count()
            }
        };
        span.filter(move |rank| {
            let statement = &self.0[*rank];
            let is_alike = statement.is_item() == definition.is_item();
            is_alike && statement.calls.is_empty() && statement.names.changed.contains(name)
        })
    }

    /// The statements that one needs directly.
    pub fn needs(&self, at: usize) -> impl Iterator<Item = usize> {
        let defined = self.0[at].names.used.iter().filter_map(move |name| Some((name, self.definition(name, at)?)));
        defined.flat_map(move |(name, defined)| [defined].into_iter().chain(self.changes(name, defined, at)))
    }

    /// Some statements with all that they need, in an order in which they can run.
    pub fn slice(&self, wanted: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let (mut turns, mut order) = (HashMap::new(), Vec::new());
        for at in wanted {
            self.visit(at, &mut turns, &mut order);
        }
        order.sort_by_key(|at| turns[at]);
        order
    }

    /// Returns a statement's turn: its own rank, unless it must wait for a variable that comes later.
    fn visit(&self, at: usize, turns: &mut HashMap<usize, usize>, order: &mut Vec<usize>) -> usize {
        if let Some(turn) = turns.get(&at) {
            return *turn;
        }
        let own = if self.0[at].is_item() { 0 } else { at };
        turns.insert(at, own);
        let turn = self.needs(at).map(|needed| self.visit(needed, turns, order)).fold(own, usize::max);
        turns.insert(at, turn);
        order.push(at);
        turn
    }

    /// The code of some statements and of all that they need.
    pub fn program(&self, wanted: &[usize]) -> String {
        let cell = wanted.iter().map(|at| self.0[*at].cell).max().unwrap_or_default();
        // An item that is written again replaces the earlier one, even for the items that call it.
        let mut latest = BTreeMap::new();
        for (at, statement) in self.0.iter().enumerate().filter(|(_, statement)| statement.kind == Kind::Item) {
            if statement.cell <= cell || !latest.contains_key(&statement.heading) {
                latest.insert(&statement.heading, at);
            }
        }
        let current = |at: usize| latest.get(&self.0[at].heading).copied().unwrap_or(at);
        let mut slice = self.slice(wanted.iter().copied());
        while let Some(newer) = slice.iter().map(|at| current(*at)).find(|newer| !slice.contains(newer)) {
            slice = self.slice(slice.iter().copied().chain([newer]));
        }

        // Each import gets a block of its own, since two may bring the same name.
        let is_wanted = |(at, import): &(usize, &Statement)| import.is_unnamed_import || slice.contains(at);
        let imports = self.0.iter().enumerate().filter(|(_, statement)| statement.kind == Kind::Import);
        let imports: Vec<String> =
            imports.filter(is_wanted).map(|(_, import)| format!("{};{{\n", import.text)).collect();
        let rest = slice.iter().filter(|at| current(**at) == **at).map(|at| &self.0[*at]);
        let rest = rest.filter(|statement| statement.kind != Kind::Import).map(|statement| statement.terminated());
        imports.concat() + &rest.collect::<String>() + &"}".repeat(imports.len())
    }
}

#[cfg(test)]
pub mod tests;
