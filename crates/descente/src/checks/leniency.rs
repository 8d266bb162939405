//! Texts with a second legitimate reading, which counts if it is the right answer.

use super::answer::{Answer, Form};
use super::closeness::Closeness;
use super::comparison::agree;
use super::key::Key;
use super::question::{Author, Meaning, Shape, Understood, Wording};
use crate::Result;
use crate::objective::formula::{Formula, Reading};

impl Key {
    /// The meaning of a student's `answer`.
    pub fn understand_leniently(&self, answer: &Answer, closeness: Closeness) -> Result<Understood> {
        let (question, mut understood) = (&self.question, self.question.understand(answer, Author::Student)?);
        let is_right = |given: &Meaning| self.accepted.iter().any(|right| agree(question, right, given, closeness));
        match (&answer.0, &mut understood) {
            // `θ1 = … ; θ0 = …` is either two assignments in sequence, or two named results.
            (Form::Text(text), (given, Some(Wording::Updates(updates))))
                if question.shape == Shape::Code && !updates.has_arrow && !is_right(given) =>
            {
                let named = question.understand_phrases(text, Author::Student);
                Ok(named.ok().filter(|(meaning, _)| is_right(meaning)).unwrap_or(understood))
            }
            (_, (given, Some(Wording::Phrases(reading)))) => {
                self.round_truncated_numbers(given, reading, closeness);
                Ok(understood)
            }
            _ => Ok(understood),
        }
    }

    /// Replaces a number such as `0.666…` by 0.667, if its digits start an expected value that rounds to 0.667.
    fn round_truncated_numbers(&self, given: &mut Meaning, reading: &Reading, closeness: Closeness) {
        let mut numbers: Vec<&mut f64> = match given {
            Meaning::Numbers(numbers) => numbers.iter_mut().collect(),
            Meaning::Intervals(intervals) => intervals.iter_mut().flat_map(|interval| &mut interval.bounds).collect(),
            Meaning::Function(_) => return,
        };
        for part in reading.formulas().into_iter().flat_map(Formula::parts) {
            let &Formula::Truncated(lower, decimals) = part else { continue };
            let upper = format!("{:.decimals$}", lower + 0.1_f64.powi(decimals as i32)).parse().unwrap_or(lower);
            for (index, number) in numbers.iter_mut().enumerate().filter(|(_, number)| number.abs() == lower) {
                let rounded = upper.copysign(**number);
                let mut expected = self.accepted.iter().filter_map(|right| right.numbers().get(index).copied());
                if expected.any(|value| (lower..upper).contains(&value.abs()) && closeness.accepts(value, rounded)) {
                    **number = rounded;
                }
            }
        }
    }
}
