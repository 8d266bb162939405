//! Cutting a cell that is not valid Rust, so that a slip, or prose that was merged in, spoils only its own lines.

use crate::kernel::source::Source;
use anyhow::{Context, Result};

/// The bytes that may be parsed for one notebook, those that are parsed again included.
pub const BUDGET: usize = 4_000_000;
/// What one more parse counts for, however short.
const OVERHEAD: usize = 100;

/// The whole cell, or else its shortest runs of lines that are valid and the lines between them. Each comes after
/// its first byte's place.
pub fn of(code: &str, budget: &mut usize) -> Result<Vec<(usize, Source)>> {
    let mut parse = |start: usize, end: usize| {
        *budget =
            budget.checked_sub(end - start + OVERHEAD).context("it has too much code, or too much that is not Rust")?;
        anyhow::Ok(Source::new(&code[start..end]))
    };
    let whole = parse(0, code.len())?;
    if whole.is_well_formed() {
        return Ok(vec![(0, whole)]);
    }
    let opens_a_statement = |line: &str| line.starts_with(char::is_alphabetic) && !line.starts_with("else");
    let lines = code.match_indices('\n').map(|(newline, _)| newline + 1);
    let ends: Vec<usize> = lines.filter(|start| opens_a_statement(&code[*start..])).chain([code.len()]).collect();

    let (mut pieces, mut start, mut next) = (Vec::new(), 0, 0);
    while next < ends.len() {
        let (mut last, mut piece) = (next, parse(start, ends[next])?);
        while !piece.is_well_formed() && piece.is_unfinished() && last + 1 < ends.len() {
            last += 1;
            piece = parse(start, ends[last])?;
        }
        if !piece.is_well_formed() && last > next {
            (last, piece) = (next, parse(start, ends[next])?);
        }
        pieces.push((start, piece));
        (start, next) = (ends[last], last + 1);
    }
    Ok(pieces)
}
