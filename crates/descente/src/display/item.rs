//! One thing shown, in a form that HTML, plain text and the exporters are all made from.

use super::picture::Picture;
use crate::Error;
use crate::checks::{Feedback, Solution};
use crate::figure::text::clean;
use crate::playground::Playground;
use crate::plots::Table;
use serde_json::{Value, json};

pub(crate) enum Item {
    Figure(Picture),
    /// With its still figure.
    Playground(Picture, Playground),
    Table(Table),
    Text(String),
    /// Verbatim text, such as a plain Rust value.
    Code(String),
    Error(Error),
    Feedback(Feedback),
    Solution(Solution),
}

/// Whether the command that runs the notebook asked for `what`: `numbers`, `films`, `handout`, `solutions`,
/// or the format that it writes (`html`, `slides`, `pdf`, `notebook`).
pub(super) fn asked_for(what: &str) -> bool {
    std::env::var("DESCENTE_EXPORT").is_ok_and(|asked| asked.split(' ').any(|word| word == what))
}

impl Item {
    pub(super) fn plain(&self) -> String {
        match self {
            Self::Figure(picture) | Self::Playground(picture, _) => picture.plain(),
            Self::Table(table) => {
                table.lines().map(|row| row.join(" | ")).chain(table.footnote()).collect::<Vec<_>>().join("\n")
            }
            Self::Text(text) | Self::Code(text) => clean(text),
            Self::Error(error) => clean(&error.to_string()),
            Self::Feedback(feedback) => clean(&feedback.to_string()),
            Self::Solution(solution) => {
                let paragraphs = solution.paragraphs().chain(solution.code.lines()).map(clean);
                std::iter::once(clean(&solution.heading())).chain(paragraphs).collect::<Vec<_>>().join("\n")
            }
        }
    }

    /// What `descente` and the nbconvert preprocessor read.
    pub(super) fn record(&self) -> Value {
        match self {
            Self::Figure(picture) | Self::Playground(picture, _) => picture.record(),
            Self::Table(table) => {
                json!({ "kind": "table", "rows": table.lines().collect::<Vec<_>>(), "caption": table.footnote() })
            }
            Self::Text(_) | Self::Code(_) => json!({ "kind": "text", "text": self.plain() }),
            Self::Error(_) => json!({ "kind": "error", "text": self.plain() }),
            Self::Feedback(feedback) => {
                let state = feedback.state().name();
                let mut record = json!({ "kind": "check", "id": feedback.id, "state": state, "points": feedback.points(), "text": self.plain() });
                if let Some(form) = &feedback.form {
                    record["form"] = json!({ "has_field": form.check.is_some(), "is_graded": form.is_graded });
                }
                if asked_for("solutions") {
                    record["solution"] = feedback.solution.as_ref().map(|solution| solution.code.clone()).into();
                }
                record
            }
            Self::Solution(solution) => {
                let text: Vec<_> = solution.paragraphs().map(clean).collect();
                json!({ "kind": "solution", "heading": solution.heading(), "text": text.join("\n"), "code": solution.code })
            }
        }
    }
}
