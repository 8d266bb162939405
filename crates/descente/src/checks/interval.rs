//! Intervals, and those that an inequality describes: `|1 − 2η| < 1` is solved for η.

use crate::objective::Dual;
use crate::objective::formula::{Comparison, Formula, Phrase, Program, Reading};
use crate::sampling::bisect;
use std::fmt;

/// Comparisons in one answer, and turns that are followed in each.
const MOST: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub bounds: [f64; 2],
    pub closed: [bool; 2],
}

/// Two neighbours in a chain of inequalities.
struct Condition {
    sides: [Program; 2],
    comparison: Comparison,
}

impl Interval {
    fn new(ends: [(f64, bool); 2]) -> Self {
        Self { bounds: ends.map(|(bound, _)| bound), closed: ends.map(|(bound, closed)| closed && bound.is_finite()) }
    }

    /// The intervals that some phrases describe, from left to right: one in brackets, or all the values of
    /// a variable for which every inequality holds.
    pub fn described_by(phrases: &[Phrase]) -> Option<Vec<Self>> {
        let variables = Formula::variables(phrases.iter().flat_map(Phrase::formulas));
        if let ([only], []) = (phrases, &variables[..]) {
            return Some(vec![Self::new(only.bounds()?.map(|(bound, closed)| (bound.value(), closed)))]);
        }
        let mut conditions = Vec::new();
        for phrase in phrases {
            gather(phrase, &variables, &mut conditions)?;
        }
        (variables.len() == 1 && conditions.len() <= MOST).then(|| Some(solve(&conditions, &probes(&conditions)?)))?
    }
}

fn gather(phrase: &Phrase, variables: &[String], conditions: &mut Vec<Condition>) -> Option<()> {
    match phrase {
        Phrase::Value(_) => None,
        Phrase::Group(_, items) => items.iter().try_for_each(|item| gather(item, variables, conditions)),
        Phrase::Chain(_, links) => {
            let pairs = phrase.formulas().into_iter().zip(links);
            conditions.extend(pairs.map(|(left, (comparison, right))| Condition {
                sides: [left, right].map(|side| side.program(variables)),
                comparison: *comparison,
            }));
            Some(())
        }
    }
}

impl Condition {
    fn gap(&self, x: f64) -> Dual {
        let [left, right] = self.sides.each_ref().map(|side| side(&[Dual::moving(x, 1.0)]));
        right - left
    }

    /// Whether the two sides are equal, as far as rounding lets one tell.
    fn is_tied(&self, x: f64) -> bool {
        let gap = self.gap(x);
        gap.value.is_finite() && gap.value.abs() <= gap.value_error
    }

    fn holds(&self, x: f64) -> bool {
        match self.gap(x).value {
            _ if self.is_tied(x) => self.comparison.or_equal,
            gap if self.comparison.is_less => gap > 0.0,
            gap => gap < 0.0,
        }
    }
}

/// Where to look, in order: every number of two digits over sixty decades. A narrower interval lies between
/// two places where sides meet, or around one where their gap turns back, so those are added.
///
/// None if there are too many of them to follow, as with a sine.
fn probes(conditions: &[Condition]) -> Option<Vec<f64>> {
    let round = (-31..30).flat_map(|power| (10..100).map(move |digits| f64::from(digits) * 10_f64.powi(power)));
    let sorted = |mut places: Vec<f64>| {
        places.sort_by(f64::total_cmp);
        places
    };
    let grid = sorted(round.flat_map(|x| [-x, x]).chain([0.0]).collect());
    let mut marks = Vec::new();
    for condition in conditions {
        for measure in [|gap: Dual| gap.value, |gap: Dual| gap.slope] {
            let at = |x: f64| measure(condition.gap(x));
            let signs: Vec<(f64, f64)> =
                grid.iter().map(|&x| (x, at(x))).filter(|(_, sign)| sign.abs() > 0.0).collect();
            let changes = signs.windows(2).filter(|pair| (pair[0].1 > 0.0) != (pair[1].1 > 0.0));
            if changes.clone().filter(|pair| pair.iter().all(|&(x, _)| !condition.is_tied(x))).nth(MOST).is_some() {
                return None;
            }
            marks.extend(
                changes.take(MOST).map(|pair| bisect(pair[0].0, pair[1].0, |x| (at(x) > 0.0) == (pair[0].1 > 0.0))),
            );
        }
    }
    let marks = sorted(marks);
    let between = marks.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    Some(sorted([grid, between, marks].concat()))
}

fn solve(conditions: &[Condition], probes: &[f64]) -> Vec<Interval> {
    let holds = |x: f64| conditions.iter().all(|condition| condition.holds(x));
    let is_tied = |x: f64| conditions.iter().any(|condition| condition.is_tied(x));
    let edge = |inside: f64, outside: f64| {
        let inside = bisect(outside, inside, |x| !holds(x));
        // 1 − 2η cannot be told from 1 until η is some way from 0.
        let is_zero = outside == 0.0 || (is_tied(0.0) && is_tied(inside / 2.0) && is_tied(inside / 3.0));
        let bound = if is_zero { 0.0 } else { format!("{inside:.12e}").parse().unwrap_or(inside) };
        (bound, is_tied(inside) || (bound == inside && holds(bound)))
    };
    let verdicts: Vec<(f64, bool)> = probes.iter().map(|&x| (x, holds(x))).collect();
    let changes = verdicts.windows(2).filter_map(|pair| match *pair {
        [(outside, false), (inside, true)] | [(inside, true), (outside, false)] => Some(edge(inside, outside)),
        _ => None,
    });
    let endless = |(x, holds): (f64, bool)| holds.then_some((x.signum() * f64::INFINITY, false));
    let ends: Vec<_> = endless(verdicts[0])
        .into_iter()
        .chain(changes.take(4 * MOST))
        .chain(endless(verdicts[verdicts.len() - 1]))
        .collect();
    ends.as_chunks().0.iter().copied().map(Interval::new).collect()
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brackets = [if self.closed[0] { '[' } else { ']' }, if self.closed[1] { ']' } else { '[' }];
        let bounds = self.bounds.map(|bound| Phrase::Value(Formula::rounded(bound)));
        Reading::new(vec![Phrase::Group(brackets, bounds.into())]).fmt(f)
    }
}
