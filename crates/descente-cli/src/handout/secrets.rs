//! Taking out of a master the code of its checks, and the cells that are only the instructor's.

use super::{Edits, Sources};
use crate::kernel::mistakes::pattern;
use crate::kernel::source::words;
use crate::master::Master;
use crate::notebook::has_tag;
use crate::script::{Root, Script};
use std::collections::BTreeSet;

/// The tag of a cell that is run, but left out of handouts.
pub const HIDE: &str = "hide";

/// The cells that are hidden, that write a check, or that show a check's solution.
pub fn private_cells(master: &Master) -> BTreeSet<usize> {
    let script = &master.script;
    let hidden = master.notebook.cells().iter().enumerate().filter(|(_, cell)| has_tag(cell, HIDE));
    let shows_a_solution = |at: usize| {
        let is_of_a_check =
            || !script.0[at].mentions.is_empty() || script.needs(at).any(|needed| script.gives_a_check(needed));
        pattern!(r"\.\s*solution\s*\(\s*\)").is_match(&script.0[at].text) && is_of_a_check()
    };
    let telling = (0..script.0.len()).filter(|at| writes_a_check(script, *at) || shows_a_solution(*at));
    hidden.map(|(rank, _)| rank).chain(telling.map(|at| script.0[at].cell)).collect()
}

/// The statements of the other cells that only checks and some `erased` statements need. What the students' `prose`
/// quotes by name is given to them.
pub fn unused(master: &Master, private: &BTreeSet<usize>, erased: &BTreeSet<usize>, prose: &str) -> BTreeSet<usize> {
    let script = &master.script;
    let is_public = |at: &usize| !private.contains(&script.0[*at].cell);
    let is_gone = |at: &usize| writes_a_check(script, *at) || erased.contains(at);
    let quoted: BTreeSet<&str> = prose.split('`').skip(1).step_by(2).flat_map(words).collect();
    let is_quoted = |at: &usize| script.0[*at].names.defined.iter().any(|name| quoted.contains(name.as_str()));

    let mut secret = BTreeSet::from_iter(script.slice((0..script.0.len()).filter(is_gone)));
    secret.retain(|at| !is_quoted(at) && script.0[*at].calls.is_empty());
    let is_seen = |at: &usize| !secret.contains(at) && (is_public(at) || !script.0[*at].calls.is_empty());
    let mut seen: Vec<usize> = (0..script.0.len()).filter(is_seen).collect();
    while let Some(at) = seen.pop() {
        if !is_gone(&at) {
            seen.extend(script.needs(at).filter(|needed| secret.remove(needed)));
        }
    }
    let is_left =
        |at: &usize| is_public(at) && !is_gone(at) && !script.0[*at].is_preamble() && !script.gives_a_check(*at);
    secret.into_iter().filter(is_left).collect()
}

/// A private cell keeps what the others cannot do without: its imports, its language, its checks' variables, its
/// answers, and the `stubs` that those name.
pub fn remove(
    master: &Master,
    sources: &Sources,
    private: &BTreeSet<usize>,
    unused: &BTreeSet<usize>,
    stubs: &BTreeSet<usize>,
) -> Edits {
    let (script, mut edits) = (&master.script, Edits::default());
    for (at, statement) in script.0.iter().enumerate() {
        for mention in statement.mentions.iter().filter(|mention| is_written(script, at, mention)) {
            let name = script.check_name(&mention.root, at).map_or("…".to_owned(), |id| master.qualified(id));
            edits.replace(statement.cell, statement.in_cell(&mention.place), format!("check({name:?})"));
        }
        if unused.contains(&at) {
            edits.remove(statement.cell, &sources[&statement.cell].text, statement.place.clone());
        }
    }
    for &cell in private {
        let content = &master.notebook.cells()[cell];
        let stays = |at: &usize| {
            let is_for_students = !has_tag(content, HIDE) && (!script.0[*at].calls.is_empty() || stubs.contains(at));
            script.0[*at].cell == cell && (is_for_students || script.0[*at].is_preamble() || script.gives_a_check(*at))
        };
        let kept: Vec<_> = (0..script.0.len()).filter(stays).map(|at| script.0[at].place.clone()).collect();
        let whole = match sources.get(&cell) {
            // Commands such as `:dep` stay.
            Some(source) => source.rust.len() - source.rust.trim_start().len()..source.rust.len(),
            None => 0..crate::notebook::source(content).len(),
        };
        edits.keep_only(cell, whole, &kept, "", "\n");
    }
    edits
}

fn writes_a_check(script: &Script, at: usize) -> bool {
    script.0[at].mentions.iter().any(|mention| is_written(script, at, mention))
}

fn is_written(script: &Script, at: usize, mention: &crate::script::Mention) -> bool {
    !mention.is_plain && (matches!(mention.root, Root::Computed) || script.check_name(&mention.root, at).is_ok())
}
