//! Taking out of a master its answers, the work that leads to them, and its marked solutions.

use super::regions::Regions;
use super::{Edits, Sources, stubs};
use crate::course;
use crate::kernel::mistakes::pattern;
use crate::kernel::source::Place;
use crate::master::Master;
use crate::notebook::{Notebook, source};
use crate::script::{self, Call, Kind, Script, Value};
use anyhow::{Context, Result};
use ra_ap_syntax::ast::{self, AstNode, Expr};
use ra_ap_syntax::{SyntaxKind, SyntaxNode};
use std::collections::{BTreeMap, BTreeSet};

pub struct Blanking<'a> {
    pub master: &'a Master,
    pub script: &'a Script,
    pub sources: &'a Sources,
    regions: &'a Regions,
    pub edits: Edits,
    /// The statements that an answer names, each with the blank that the course gives it.
    named: BTreeMap<usize, Option<String>>,
    /// The statements that work an answer out.
    work: BTreeSet<usize>,
    /// The statements whose answer is replaced.
    answered: BTreeSet<usize>,
}

pub struct Blanks {
    pub edits: Edits,
    /// The statements that are left as stubs, for others to name.
    pub stubs: BTreeSet<usize>,
    /// The answers and the work that were taken out of cells with no markers.
    pub erased: BTreeSet<usize>,
}

pub fn blank(master: &Master, sources: &Sources, regions: &Regions) -> Result<Blanks> {
    let (script, (edits, named, work, answered)) = (&master.script, Default::default());
    let mut blanking = Blanking { master, script, sources, regions, edits, named, work, answered };
    let published = published_cells(master)?;
    for (at, call) in script.calls() {
        let twin = master.notebook.cells()[script.0[at].cell]["id"].as_str().and_then(|id| published.get(id));
        blanking
            .answer(at, call, twin)
            .with_context(|| format!("cell {}: cannot read its answer", script.0[at].cell + 1))?;
    }
    let is_marked =
        |at: &usize| blanking.is_marked(script.0[*at].cell, &script.0[*at].place) && script.0[*at].calls.is_empty();
    let cut: BTreeSet<usize> = (0..script.0.len()).filter(is_marked).chain(blanking.work.iter().copied()).collect();
    let kept = blanking.cut(&cut);
    for (cell, region) in regions.iter().flat_map(|(cell, all)| all.iter().map(move |region| (*cell, region))) {
        blanking.region(cell, region, &kept);
    }
    for (cell, source) in sources {
        let is_an_answer =
            |text: &str| pattern!(r"\.\s*answer\s*\(\s*[^\s)…]|Check::new").is_match(&text.replace("\"…", "…"));
        for comment in source.tokens().filter(|token| token.kind() == SyntaxKind::COMMENT && is_an_answer(token.text()))
        {
            blanking.edits.remove(*cell, &source.text, source.place(comment));
        }
    }
    let erased = blanking.work.union(&blanking.answered).filter(|at| !regions.contains_key(&script.0[**at].cell));
    Ok(Blanks { erased: erased.copied().collect(), edits: blanking.edits, stubs: kept })
}

/// The course's own cells that hold an answer, in the master's language, by their ids.
fn published_cells(master: &Master) -> Result<BTreeMap<String, (String, Script)>> {
    let mut cells = BTreeMap::new();
    for (_, content) in course::published().into_iter().filter(|(name, _)| name.starts_with(master.notebook.language()))
    {
        let lesson = Notebook::parse(content)?;
        let is_shared = |id: &&str| master.notebook.cells().iter().any(|cell| cell["id"] == *id);
        for cell in lesson.cells().iter().filter(|cell| source(cell).contains(".answer(")) {
            if let Some(id) = cell["id"].as_str().filter(is_shared) {
                let alone = Notebook(serde_json::json!({ "cells": [cell] }));
                cells.insert(id.to_owned(), (source(cell), Script::read(&alone)?));
            }
        }
    }
    Ok(cells)
}

impl Blanking<'_> {
    fn node(&self, at: usize) -> Option<SyntaxNode> {
        let (statement, source) = (&self.script.0[at], &self.sources[&self.script.0[at].cell]);
        source.statements().find(|node| source.extent(node) == statement.place)
    }

    fn regions(&self, cell: usize) -> &[Place] {
        self.regions.get(&cell).map_or(&[], Vec::as_slice)
    }

    fn is_marked(&self, cell: usize, place: &Place) -> bool {
        self.regions(cell).iter().any(|region| holds(region, place))
    }

    /// Whether the instructor has chosen what students fill in there.
    fn has_blank(&self, cell: usize, place: &Place) -> bool {
        let has_region = self.regions(cell).iter().any(|region| holds(place, region) && region != place);
        !self.is_marked(cell, place) && (has_region || script::has_blank(&self.sources[&cell].bare[place.clone()]))
    }

    /// `twin` is the cell as the course has it.
    fn answer(&mut self, at: usize, call: &Call, twin: Option<&(String, Script)>) -> Option<()> {
        let (script, sources) = (self.script, self.sources);
        let (statement, cell) = (&script.0[at], script.0[at].cell);
        let (source, inside) = (&sources[&cell], statement.in_cell(&call.inside));
        let list = source.around::<ast::ArgList>(&(inside.start - 1..inside.end)).next()?;
        let Some(argument) = list.args().next() else { return Some(()) };
        let published = twin.and_then(|(code, twin)| {
            let (rank, same) = twin
                .calls()
                .find(|(rank, other)| twin.check_name(&other.check, *rank) == script.check_name(&call.check, at))?;
            Some(code[twin.answer_place(same, rank)].to_owned())
        });
        let (mut named, mut is_only_names) = (Vec::new(), true);
        for name in names_alone(&argument) {
            // A name that is not among those used is the statement's own.
            let defined = name
                .as_ref()
                .filter(|name| statement.names.used.contains(*name))
                .map(|name| (name, script.definition(name, at)));
            is_only_names &= name.is_some() && !matches!(defined, Some((_, None)));
            named.extend(defined.and_then(|(name, defined)| Some((name.clone(), defined?))));
        }
        let is_blank = match (&published, script.written(&call.value, at)) {
            (Some(published), _) => source.text[script.answer_place(call, at)] == *published,
            (None, Value::Text(text)) => text.trim().is_empty() || text.contains('…') || text.contains("TODO"),
            _ => {
                self.has_blank(cell, &inside)
                    || named.iter().any(|(_, rank)| self.has_blank(script.0[*rank].cell, &script.0[*rank].place))
            }
        };
        if is_blank {
            return Some(());
        }

        if !is_only_names {
            self.edits.replace(cell, inside, published.clone().unwrap_or_else(|| stubs::value(source, &argument)));
            self.answered.insert(at);
            self.remove_remark(at);
        }
        for (name, defined) in named {
            self.follow(&name, defined, at);
            if is_only_names {
                self.named.insert(defined, published.clone().filter(|_| matches!(call.value, Value::Variable(_))));
            }
        }
        if self.regions(cell).is_empty() {
            let is_work = |rank: &usize| {
                let other = &script.0[*rank];
                let is_given = twin.is_some_and(|(code, _)| code.contains(&other.text));
                other.cell == cell
                    && other.kind != Kind::Import
                    && other.calls.is_empty()
                    && !is_given
                    && !script.gives_a_check(*rank)
            };
            self.work.extend(script.slice([at]).into_iter().filter(is_work));
        }
        if !self.regions(cell).iter().any(|region| holds(&statement.place, region) && *region != statement.place) {
            self.work_within(at, list.syntax())?;
        }
        Some(())
    }

    /// A value that is the answer, in whichever cell: its definition, what changes it, and the names that it is made of.
    fn follow(&mut self, name: &str, defined: usize, at: usize) {
        let script = self.script;
        self.work.extend(script.changes(name, defined, at));
        let value = self.node(defined).and_then(ast::LetStmt::cast).and_then(|binding| binding.initializer());
        if self.work.insert(defined) {
            for name in value.iter().flat_map(names_alone).flatten() {
                script.definition(&name, defined).inspect(|further| self.follow(&name, *further, defined));
            }
        }
    }

    /// A comment at the end of an answer's line speaks of that answer.
    fn remove_remark(&mut self, at: usize) {
        let (cell, end) = (self.script.0[at].cell, self.script.0[at].place.end);
        let rest = end..self.sources[&cell].lines_around(&(end..end)).end;
        if self.regions(cell).is_empty() && self.sources[&cell].text[rest.clone()].trim_start().starts_with("//") {
            self.edits.replace(cell, rest, "");
        }
    }

    /// What comes before an answer in the blocks that hold it.
    fn work_within(&mut self, at: usize, answer: &SyntaxNode) -> Option<()> {
        let (statement, cell) = (self.node(at)?, self.script.0[at].cell);
        let source = &self.sources[&cell];
        let inner = answer.ancestors().take_while(|node| *node != statement).filter(is_statement);
        for earlier in inner.flat_map(|node| std::iter::successors(node.prev_sibling(), SyntaxNode::prev_sibling)) {
            let place = source.extent(&earlier);
            if !pattern!(r"\b(answer|check|Check|use)\b").is_match(&source.bare[place.clone()]) {
                match stubs::definition(source, &earlier, None) {
                    Some((place, stub)) => self.edits.replace(cell, place, stub),
                    None => self.edits.remove(cell, &source.text, place),
                }
            }
        }
        Some(())
    }

    /// Leaves a stub of each of these statements that something else needs, and returns those.
    fn cut(&mut self, cut: &BTreeSet<usize>) -> BTreeSet<usize> {
        let (script, sources, mut kept) = (self.script, self.sources, BTreeSet::new());
        let left = (0..script.0.len()).filter(|at| !cut.contains(at) && !self.answered.contains(at));
        let needed: BTreeSet<usize> = left.flat_map(|at| script.needs(at)).chain(self.named.keys().copied()).collect();
        for &at in cut {
            let (statement, source) = (&script.0[at], &sources[&script.0[at].cell]);
            let blank = self.named.get(&at).cloned().flatten();
            let stub =
                self.node(at).filter(|_| needed.contains(&at)).and_then(|node| stubs::definition(source, &node, blank));
            if script.gives_a_check(at) || statement.is_preamble() {
                kept.insert(at);
            } else if let Some((place, stub)) = stub {
                self.edits.replace(statement.cell, place, stub);
                self.remove_remark(at);
                kept.insert(at);
            } else if !self.is_marked(statement.cell, &statement.place) {
                self.edits.remove(statement.cell, &source.text, statement.place.clone());
            }
        }
        kept
    }
}

pub fn holds(outer: &Place, inner: &Place) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

pub fn is_statement(node: &SyntaxNode) -> bool {
    node.parent().is_some_and(|parent| parent.kind() == SyntaxKind::STMT_LIST)
}

/// Each part of a value that is a list or a tuple: its name, if it is nothing more than a variable.
fn names_alone(value: &Expr) -> Vec<Option<String>> {
    match value {
        Expr::PathExpr(path) => vec![Some(path.to_string())],
        Expr::MethodCallExpr(call)
            if call
                .name_ref()
                .is_some_and(|name| ["clone", "to_vec", "to_string", "as_str"].contains(&name.text())) =>
        {
            call.receiver().iter().flat_map(names_alone).collect()
        }
        Expr::RefExpr(_) | Expr::ParenExpr(_) | Expr::TupleExpr(_) | Expr::ArrayExpr(_) => {
            value.syntax().children().filter_map(Expr::cast).flat_map(|part| names_alone(&part)).collect()
        }
        _ => vec![None],
    }
}
