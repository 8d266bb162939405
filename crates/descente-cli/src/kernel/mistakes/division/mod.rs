//! An integer division of variables whose result is used as a real number, as in `.rate(1 / n)`.
//!
//! The cell's syntax gives the candidates, so that other cells cost no compilation. rustc then tells which of them
//! divide integers.

mod flow;
mod variables;

use super::numbers::{evaluate_constant, whole_literal};
use super::{Slip, Surroundings};
use crate::kernel::language::tr;
use crate::kernel::source::Source;
use flow::{
    as_division, get_calculation, get_inputs, get_operands, get_terms, has_suffix, is_known_real, is_remainder_used,
    is_used_as_integer, is_used_as_real,
};
use ra_ap_syntax::ast::{self, AstNode, Expr};
use std::collections::HashSet;
use variables::{Cells, find_assignment, find_uses};

/// A division, with the expression of the current cell that has its type: its divisor, or else the variable that
/// brings its result from an earlier cell.
struct Candidate {
    division: ast::BinExpr,
    witness: Expr,
}

/// The divisions that are mistakes if their operands are integers.
fn find_candidates(cells: &Cells) -> Vec<Candidate> {
    let source = cells.current;
    // On integers, `1 / n` is 0 whatever becomes of it.
    let is_reciprocal =
        |expression: &Expr| as_division(expression).and_then(|division| evaluate_constant(&division.lhs()?)) == Some(1);
    let roots = source.all::<Expr>().filter(|expression| is_reciprocal(expression) || is_used_as_real(expression));
    let mut pending: Vec<(Expr, Expr)> = roots.map(|root| (root.clone(), root)).collect();
    pending.reverse();

    let (mut candidates, mut visited) = (Vec::new(), HashSet::new());
    while let Some((expression, witness)) = pending.pop() {
        if !visited.insert(expression.clone()) {
            continue;
        }
        let is_current = cells.is_in_current(&expression);
        let witness = if is_current { expression.clone() } else { witness };
        if let Some(division) = as_division(&expression)
            && let Some(divisor) = division.rhs()
            // `numbers::whole_division` evaluates constants, and a suffix as in `n / 2_i32` asks for the quotient.
            && !get_operands(&expression).iter().all(|operand| evaluate_constant(operand).is_some())
            && !get_operands(&expression).iter().any(has_suffix)
            && !is_known_real(&expression, cells)
            && !is_remainder_used(&expression)
        {
            candidates.push(Candidate { division, witness: if is_current { divisor } else { witness.clone() } });
        }
        let mut inputs = get_inputs(&expression);
        let uses = find_uses(&expression);
        if !uses.iter().any(is_used_as_integer) {
            inputs
                .extend(cells.find_initializer(&expression).into_iter().chain(uses.iter().filter_map(find_assignment)));
        }
        pending.extend(inputs.into_iter().map(|input| (input, witness.clone())));
    }
    candidates
}

/// Whether a cell may have such a division, given the `earlier` cells.
pub fn has_candidates(source: &Source, earlier: &[&str]) -> bool {
    !find_candidates(&Cells::new(earlier, source)).is_empty()
}

/// The first integer division that is used as a real number, in a cell that compiles.
pub fn diagnose_division(source: &Source, around: &Surroundings) -> Option<Slip> {
    let cells = Cells::new(&around.ran, source);
    // `!` applies to integers, and not to floats.
    let is_integer = |candidate: &Candidate| {
        let start = source.extent(candidate.witness.syntax()).start;
        around.rustc.check(&Source::new(&source.with([(start..start, "!")]))).is_some_and(|errors| errors.is_empty())
    };
    let Candidate { division, witness } = find_candidates(&cells).into_iter().find(is_integer)?;
    let written = division.to_string();
    if !cells.is_in_current(&division.clone().into()) {
        let name = source.text_of(&witness);
        let message = tr!(
            "`{name}` vient de la division entière `{written}`, qui a perdu ses décimales : dans sa cellule, divisez des nombres à virgule (`2.0`, `n as f64`). Si vous voulez le quotient entier, ajoutez-y `.floor()`.",
            "`{name}` comes from the integer division `{written}`, which has lost its decimals: in its cell, divide floats (`2.0`, `n as f64`). If you mean the whole quotient, add `.floor()` there."
        );
        return Slip::new(source.place_of(&witness), message, []);
    }
    let message = tr!(
        "Entre deux entiers, Rust fait une division entière : `{written}` perdrait ses décimales. Divisez des nombres à virgule, puis ajoutez `.floor()` si vous voulez le quotient entier.",
        "Between two integers, Rust divides in whole numbers: `{written}` would lose its decimals. Divide floats, then add `.floor()` if you mean the whole quotient."
    );
    Slip::new(source.place_of(&division), message, convert_to_floats(source, division.into()))
}

/// Versions of the cell in which the calculation around `division` is on floats. They differ in the variables that
/// they dereference, since `&i32` cannot be cast.
fn convert_to_floats(source: &Source, division: Expr) -> Vec<String> {
    let calculation = get_calculation(division);
    let mut terms = get_terms(&calculation);
    terms.retain(|term| find_assignment(term).is_none());
    let outer_cast = calculation
        .syntax()
        .parent()
        .and_then(ast::CastExpr::cast)
        .filter(|cast| cast.ty().is_some_and(|ty| ty.to_string() == "f64"));
    let convert = |dereferenced: &[Expr]| {
        let edits = terms.iter().map(|term| {
            let (span, star) = (source.extent(term.syntax()), if dereferenced.contains(term) { "*" } else { "" });
            let suffix = if whole_literal(term).is_some() { ".0" } else { " as f64" };
            (span.clone(), format!("{star}{}{suffix}", &source.text[span]))
        });
        let removal =
            outer_cast.iter().map(|cast| (source.place_of(&calculation).end..source.place_of(cast).end, String::new()));
        source.with(edits.chain(removal))
    };
    let variables: Vec<Expr> = terms.iter().filter(|term| matches!(term, Expr::PathExpr(_))).cloned().collect();
    [&[][..]].into_iter().chain(variables.chunks(1)).chain([&variables[..]]).map(convert).collect()
}

#[cfg(test)]
mod tests;
