//! Removing labelled summary rows. A label makes a row a candidate, and its values decide.

use super::labels::{Aggregate, Label};
use super::source::Offset;
use super::statistics::Statistics;
use super::table::ScannedTable;
use crate::Error;
use crate::text::error::error;
use crate::text::language::tr;
use std::collections::HashMap;

/// A row index, with that row's label.
type Candidate<'a> = (usize, &'a Label);

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    /// It summarises all the other rows, or the group under it.
    Summary,
    /// It summarises only the group above it.
    Subtotal,
    Ambiguous,
    /// Its values match, but its label is weak and no other summary is next to it.
    Unconfirmed,
    Data,
}

impl Verdict {
    fn is_summary(self) -> bool {
        matches!(self, Self::Summary | Self::Subtotal)
    }
}

/// Removes the summaries and returns their offsets. An ambiguous row is removed too, and gives an error that the caller
/// returns after checking the other rows, since an invalid cell among them may be why a total does not match.
pub(super) fn remove_summaries(table: &mut ScannedTable, notices: &mut Vec<String>) -> (Vec<Offset>, Option<Error>) {
    let (labels, source) = (std::mem::take(&mut table.labels), &table.layout.source);
    let (columns, row_count) = (table.get_numeric_columns(), table.offsets.len());
    let mut candidates: Vec<Candidate> =
        labels.iter().filter_map(|(offset, label)| Some((table.find_row(*offset)?, label))).collect();
    // Rows of data with weak labels are missing from the first comparison's groups, so it is repeated with them.
    let first_verdicts = classify_candidates(&candidates, &columns, row_count);
    let unconfirmed = candidates.last().zip(first_verdicts.last());
    let unconfirmed = unconfirmed
        .filter(|((row, _), verdict)| row + 1 == row_count && **verdict == Verdict::Unconfirmed)
        .map(|((row, _), _)| *row);
    let mut first_verdicts = first_verdicts.into_iter();
    candidates.retain(|(_, label)| {
        !matches!(first_verdicts.next(), Some(Verdict::Data | Verdict::Unconfirmed)) || !label.is_weak
    });
    let verdicts = classify_candidates(&candidates, &columns, row_count);
    let select_rows = |is_selected: &dyn Fn(Verdict, &Label) -> bool| -> Vec<usize> {
        let selected = candidates.iter().zip(&verdicts).filter(|((_, label), verdict)| is_selected(**verdict, label));
        selected.map(|((row, _), _)| *row).collect()
    };
    let format_rows = |rows: &[usize]| source.format_rows(&table.get_offsets(rows));

    let mut kept = select_rows(&|verdict, label| {
        verdict == Verdict::Data && label.aggregate == Aggregate::Total && !label.is_weak
    });
    kept.extend(unconfirmed);
    if !kept.is_empty() && candidates.len() < row_count {
        notices.push(describe_possible_summaries(&format_rows(&kept)));
    }
    let summaries = select_rows(&|verdict, _| verdict.is_summary());
    // A sum or a mean of all the rows above it ends the data, unless another one covers the rows under it.
    let sums = select_rows(&|verdict, label| verdict.is_summary() && label.aggregate.is_additive());
    let ends_data = sums
        == select_rows(&|verdict, label| verdict == Verdict::Subtotal && label.aggregate.is_additive())
        && sums
            .first()
            .zip(sums.last())
            .is_some_and(|(first, last)| (*first..*last).all(|row| summaries.binary_search(&row).is_ok()));
    let following: Vec<usize> = (sums.last().filter(|_| ends_data).map_or(row_count, |last| last + 1)..row_count)
        .filter(|row| summaries.binary_search(row).is_err())
        .collect();
    let error = if let Some(index) = verdicts.iter().position(|verdict| *verdict == Verdict::Ambiguous) {
        let (offset, column_index) = (table.offsets[candidates[index].0], candidates[index].1.column_index);
        let (line, label) = (source.get_line(offset), source.read_cell(offset, column_index));
        Some(error!(
            "La ligne {line} ({label:?}) semble résumer d'autres lignes : retirez-la du fichier, avec toute autre ligne d'agrégats, ou renommez-la si c'est une donnée.",
            "Line {line} ({label:?}) seems to summarise other rows: remove it from the file, with any other row of aggregates, or rename it if it is data."
        ))
    } else {
        (!following.is_empty()).then(|| {
            let [summaries, following] = [&summaries, &following].map(|rows| format_rows(rows));
            error!(
                "Le tableau continue après son résumé : {following}. Retirez ces lignes du fichier si ce sont des statistiques ; sinon, retirez le résumé : {summaries}.",
                "The table continues after its summary: {following}. Remove those rows from the file if they are statistics; otherwise, remove the summary: {summaries}."
            )
        })
    };
    (table.remove_rows(&select_rows(&|verdict, _| verdict.is_summary() || verdict == Verdict::Ambiguous)), error)
}

/// The notice for `rows` that are kept although they resemble summaries.
pub(super) fn describe_possible_summaries(rows: &str) -> String {
    tr!(
        "On garde ce qui ressemble à un résumé d'autres lignes : {rows}. Si c'en est un, retirez-le du fichier.",
        "Kept, although it resembles a summary of other rows: {rows}. If it is one, remove it from the file."
    )
}

/// Compares each candidate with three groups of unlabelled rows: all of them, those just above, and those just below.
fn classify_candidates(candidates: &[Candidate], columns: &[&[f64]], row_count: usize) -> Vec<Verdict> {
    if candidates.is_empty()
        || candidates.len() == row_count && candidates.iter().all(|(_, label)| label.key == candidates[0].1.key)
    {
        return vec![Verdict::Data; candidates.len()];
    }
    let runs: Vec<&[Candidate]> = candidates.chunk_by(|(row, _), (next, _)| row + 1 == *next).collect();
    let starts = [0].into_iter().chain(runs.iter().map(|run| run[0].0 + run.len()));
    let ends = runs.iter().map(|run| run[0].0).chain([row_count]);
    let summarise = |(start, end)| {
        columns.iter().map(|column| Statistics::from_values(column[start..end].iter().copied())).collect()
    };
    let groups: Vec<Vec<Statistics>> = starts.zip(ends).map(summarise).collect();
    let all_rows: Vec<Statistics> = (0..columns.len())
        .map(|index| groups.iter().fold(Statistics::EMPTY, |merged, group| merged.merge(group[index])))
        .collect();

    let mut verdicts = Vec::new();
    for (run_index, run) in runs.iter().enumerate() {
        let is_trailing = run[0].0 + run.len() == row_count;
        let groups = [&all_rows[..], &groups[run_index], &groups[run_index + 1]];
        let mut run_verdicts: Vec<Verdict> =
            run.iter().map(|&candidate| classify_candidate(candidate, columns, groups, is_trailing)).collect();
        let summary_count = run_verdicts.iter().filter(|verdict| verdict.is_summary()).count();
        let mut follows_summary = false;
        for (verdict, (_, label)) in run_verdicts.iter_mut().zip(*run) {
            if summary_count == 1 && verdict.is_summary() {
                match label.aggregate {
                    Aggregate::Total => {}
                    // A "Max" that equals the maximum may be a pupil who ties for the best mark.
                    _ if label.is_weak => *verdict = Verdict::Unconfirmed,
                    // These two are only checked to be in range.
                    Aggregate::Median | Aggregate::Dispersion if !is_trailing => *verdict = Verdict::Ambiguous,
                    _ => {}
                }
            }
            if is_trailing && follows_summary && !verdict.is_summary() {
                *verdict = Verdict::Ambiguous;
            }
            follows_summary |= verdict.is_summary();
        }
        verdicts.extend(run_verdicts);
    }

    // A repeated label names summaries only if at least half of its rows match. Otherwise it is a category.
    let mut counts = HashMap::<&str, (usize, usize)>::new();
    for ((_, label), verdict) in candidates.iter().zip(&verdicts) {
        let (label_count, summary_count) = counts.entry(&label.key).or_default();
        *label_count += 1;
        *summary_count += usize::from(verdict.is_summary());
    }
    for ((_, label), verdict) in candidates.iter().zip(&mut verdicts) {
        let (label_count, summary_count) = counts[&*label.key];
        let is_category = label.is_weak || label.aggregate == Aggregate::Mean || !label.is_leading;
        match (label_count > 1, summary_count > 0 && 2 * summary_count >= label_count) {
            (true, true) if *verdict == Verdict::Data && !label.is_weak => *verdict = Verdict::Ambiguous,
            (true, false) if is_category && label.aggregate != Aggregate::World => *verdict = Verdict::Data,
            _ => {}
        }
    }
    verdicts
}

fn classify_candidate(
    (row, label): Candidate,
    columns: &[&[f64]],
    groups: [&[Statistics]; 3],
    is_trailing: bool,
) -> Verdict {
    let values = || columns.iter().map(|column| column[row]).enumerate().filter(|(_, value)| !value.is_nan());
    let accepts_mean = is_trailing || !label.is_weak;
    let count_matches = |group: &[Statistics]| {
        values().filter(|&(index, value)| label.aggregate.matches(value, &group[index], accepts_mean)).count()
    };
    // A column with missing values cannot refute an explicit label: the total may include them.
    let is_match = |group: &[Statistics]| {
        let is_consistent = |(index, value): (usize, f64)| {
            label.aggregate.matches(value, &group[index], accepts_mean)
                || (!label.is_weak && label.is_bare && group[index].missing_count > 0)
        };
        count_matches(group) > 0 && values().all(is_consistent)
    };
    // "poor, average, good": a row in sequence with its neighbours is a level of a scale.
    let is_in_sequence = |column: &&[f64]| {
        let window = &column[row.saturating_sub(2)..column.len().min(row + 3)];
        window.is_sorted_by(|left, right| left < right) || window.is_sorted_by(|left, right| left > right)
    };
    if matches!(label.aggregate, Aggregate::Mean | Aggregate::Median)
        && !is_trailing
        && row > 0
        && columns.iter().all(is_in_sequence)
    {
        return Verdict::Data;
    }
    let [all_rows, above, below] = groups;
    let is_outlier = || {
        values().any(|(index, value)| all_rows[index].count > 1 && value.abs() > 2.0 * all_rows[index].extreme().abs())
    };
    let is_partial_match = || (label.is_bare || is_trailing) && groups.iter().any(|group| count_matches(group) > 0);
    match label {
        _ if is_match(all_rows) => Verdict::Summary,
        _ if is_match(above) => Verdict::Subtotal,
        _ if is_match(below) => Verdict::Summary,
        Label { aggregate: Aggregate::World, .. } => Verdict::Ambiguous,
        Label { is_leading: true, is_weak: false, is_bare, .. }
            if (*is_bare && is_trailing) || is_partial_match() || is_outlier() =>
        {
            Verdict::Ambiguous
        }
        _ => Verdict::Data,
    }
}
