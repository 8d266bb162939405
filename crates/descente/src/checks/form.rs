//! A check as a page asks it: in a field, where there is no cell, no Rust and no quotes.

use super::question::{Question, Shape};
use super::{Check, Feedback, IntoAnswer, saved};
use crate::Result;
use crate::text::language::tr;

/// What a page needs in order to ask a check.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    /// The check as JSON, unless only Rust can answer it.
    pub check: Option<String>,
    /// The signs that the answer may need and that a keyboard may lack.
    pub signs: Vec<String>,
    pub has_lines: bool,
    pub is_graded: bool,
}

impl Check {
    /// Judges what is typed in its field.
    pub(crate) fn judge_typed(&self, text: &str) -> Result<Feedback> {
        let question = Question { is_typed: true, ..self.key()?.question.clone() };
        self.with(|check| check.question = Some(question)).judge(&text.into_answer())
    }

    /// The feedback on an empty field, with that field.
    pub(crate) fn asked_on_a_page(&self) -> Result<Feedback> {
        let (question, mut feedback) = (&self.key()?.question, self.judge_typed("")?);
        let of_its_shape: &[&str] = match question.shape {
            Shape::Numbers | Shape::Formula => &["/", "^", "²", "√", ";"],
            Shape::Interval => &["[", "]", ";", "<", "≤", "∞"],
            Shape::Code | Shape::Rule => &["←", "/", "^", "²", "√"],
        };
        let mut signs = vec!["θ".to_owned(), "η".to_owned()];
        signs.extend(question.names().into_iter().filter(|name| !name.is_ascii() && name != "θ" && name != "η"));
        signs.extend(of_its_shape.iter().map(|sign| sign.to_string()));
        let check = question.takes_text().then(|| saved::save(self)).transpose()?.map(|check| check.to_string());
        if check.is_none() {
            feedback.message = tr!(
                "Cette question se traite en Rust, dans le notebook.",
                "This one is answered in Rust, in the notebook."
            );
        }
        let has_lines = matches!(question.shape, Shape::Code | Shape::Rule);
        feedback.form = Some(Form { check, signs, has_lines, is_graded: self.is_graded });
        Ok(feedback)
    }
}
