//! Removing totals that no keyword labels. Only their values identify them, so a match that may be chance keeps its row.

use super::source::Offset;
use super::statistics::Statistics;
use super::summaries::describe_possible_summaries;
use super::table::ScannedTable;
use std::ops::Range;

/// The relative error that rounding can leave between a total and the sum of its terms.
const TOLERANCE: f64 = 0.005;
/// A row is removed if the estimated probability of its matching by chance is lower than this.
const MAX_CHANCE: f64 = 0.002;

/// One column of a possible total.
struct Sum {
    total: f64,
    terms: Vec<f64>,
}

impl Sum {
    /// The value at `row` and the other values in `rows`. A missing term counts as 0.
    fn new(column: &[f64], row: usize, rows: Range<usize>) -> Self {
        let terms =
            rows.filter(|&index| index != row).map(|index| if column[index].is_nan() { 0.0 } else { column[index] });
        Self { total: column[row], terms: terms.collect() }
    }

    fn get_error(&self) -> f64 {
        (self.total - self.terms.iter().sum::<f64>()).abs()
    }

    /// The width of the interval of totals that would match as closely: the terms' greatest common divisor, found to a
    /// relative `precision`, plus twice the error.
    fn get_resolution(&self, precision: f64) -> f64 {
        let find_divisor = |mut divisor: f64, term: &f64| {
            let mut remainder = term.abs();
            while remainder > precision * self.total.abs() {
                (divisor, remainder) = (remainder, (divisor - remainder * (divisor / remainder).round()).abs());
            }
            divisor
        };
        self.terms.iter().fold(self.total.abs(), find_divisor) + 2.0 * self.get_error()
    }

    /// The chance that this column matches. It is 1 for the values that people choose: 10, 20, 30, 60 or 1, 2, 4, 8.
    fn estimate_chance(&self) -> f64 {
        let chance = self.get_resolution(MAX_CHANCE) / self.total.abs();
        let is_doubling = self.terms.iter().any(|term| (term / self.total - 0.5).abs() < TOLERANCE);
        if chance < 0.08 && !is_doubling { chance } else { 1.0 }
    }

    /// The chance that this column matches, given that `reference` does. It is 1 if they are proportional.
    fn estimate_conditional_chance(&self, reference: &Self) -> f64 {
        let ratio = self.total / reference.total;
        let squares = self.terms.iter().zip(&reference.terms).map(|(term, other)| (term - ratio * other).powi(2));
        (self.get_resolution(1e-7) / squares.sum::<f64>().sqrt()).min(1.0)
    }
}

fn is_near(total: f64, sum: f64) -> bool {
    (total - sum).abs() < TOLERANCE * total.abs()
}

/// Whether `row` matches the sum of the other `rows` in every column, too closely for chance.
fn is_total(table: &ScannedTable, columns: &[&[f64]], row: usize, rows: Range<usize>) -> bool {
    let sums: Vec<Sum> = columns.iter().map(|column| Sum::new(column, row, rows.clone())).collect();
    if !sums.iter().all(|sum| is_near(sum.total, sum.terms.iter().sum())) {
        return false;
    }
    let estimate_chance = |reference: &Sum| {
        reference.estimate_chance()
            * sums.iter().map(|sum| sum.estimate_conditional_chance(reference)).fold(1.0, f64::min)
    };
    let is_set_apart = row + 1 == table.offsets.len() && table.follows_blank(row) && !table.follows_blank(row - 1);
    // Sums of two terms are frequent in data, and a last row after a blank line is seldom data.
    let weight = if rows.len() == 3 { 20.0 } else { 1.0 } * if is_set_apart { 0.005 } else { 1.0 };
    weight * sums.iter().map(estimate_chance).fold(0.0, f64::max) < MAX_CHANCE
}

/// The rows that total the group before them, when the table is read in the order of `row_indices`.
fn find_subtotals(table: &ScannedTable, row_indices: impl Iterator<Item = usize>) -> Vec<usize> {
    let columns = table.get_numeric_columns();
    let (mut subtotals, mut sums, mut group_start) = (Vec::new(), vec![0.0; columns.len()], None);
    // Each comparison reads a whole group, so their number is bounded to keep the search linear.
    let mut failure_count = 0;
    for row in row_indices {
        let start = *group_start.get_or_insert(row);
        if start.abs_diff(row) > 1 && columns.iter().zip(&sums).all(|(column, &sum)| is_near(column[row], sum)) {
            if is_total(table, &columns, row, start.min(row)..start.max(row) + 1) {
                subtotals.push(row);
                sums.fill(0.0);
                group_start = None;
                continue;
            }
            failure_count += 1;
            if failure_count == 10 {
                break;
            }
        }
        sums.iter_mut()
            .zip(&columns)
            .filter(|(_, column)| !column[row].is_nan())
            .for_each(|(sum, column)| *sum += column[row]);
    }
    subtotals.sort_unstable();
    subtotals
}

/// Removes subtotals and a grand total, and returns their offsets. A row that only resembles a total gets a notice.
pub(super) fn remove_totals(table: &mut ScannedTable, notices: &mut Vec<String>) -> Vec<Offset> {
    let mut removed = Vec::new();
    if table.layout.label_index.is_some() && !table.get_numeric_columns().is_empty() {
        removed.extend(table.remove_rows(&find_subtotals(table, 0..table.offsets.len())));
        removed.extend(table.remove_rows(&find_subtotals(table, (0..table.offsets.len()).rev())));
    }
    let (columns, row_count) = (table.get_numeric_columns(), table.offsets.len());
    let find_half_of_sum = |column: &&[f64]| {
        let statistics = Statistics::from_values(column.iter().copied());
        let extreme = statistics.extreme();
        (row_count > 2 && is_near(extreme, statistics.sum - extreme))
            .then(|| column.iter().position(|&value| value == extreme))?
    };
    let Some(row) = columns.iter().find_map(find_half_of_sum) else { return removed };
    if is_total(table, &columns, row, 0..row_count) {
        removed.extend(table.remove_rows(&[row]));
        return removed;
    }
    let sums: Vec<Sum> = columns.iter().map(|column| Sum::new(column, row, 0..row_count)).collect();
    let is_full_match = sums.iter().all(|sum| is_near(sum.total, sum.terms.iter().sum()));
    let has_exact_column =
        sums.iter().any(|sum| sum.get_error() < 1e-9 * sum.total.abs() && sum.estimate_chance() < 0.01);
    if row_count > 3 && (is_full_match || has_exact_column) {
        notices.push(describe_possible_summaries(&table.layout.source.format_rows(&[table.offsets[row]])));
    }
    removed
}
