//! A check's field on a page, and the reply to what is typed there.

use crate::checks::{Feedback, Form, marking};
use crate::display::html::{self, text};
use crate::display::item::asked_for;
use crate::text::language::tr;
use serde_json::{Value, json};

/// `blank` is the feedback on the empty field, which says what is expected.
pub(in crate::display) fn html(form: &Form, blank: &Feedback) -> String {
    let prompt = format!("<strong>{}</strong> {}", text(&blank.id), text(&blank.message));
    let Some(check) = form.check.as_ref().filter(|_| !asked_for("pdf")) else {
        let room = if form.has_lines { "descente-lines" } else { "descente-line" };
        let room = form.check.as_ref().map_or(String::new(), |_| format!(r#"<div class="{room}"></div>"#));
        return format!(r#"<div class="descente-question"><p>{prompt}</p>{room}</div>"#);
    };
    format!(
        r#"<form class="descente-question" data-id="{id}" data-check="{check}"><label><span>{prompt}</span><textarea rows="{rows}" {PLAIN}></textarea></label><div class="descente-row"><button>{verb}</button>{signs}</div><div class="descente-reply" aria-live="polite">{reply}</div></form>"#,
        id = text(&blank.id),
        check = html_escape::encode_double_quoted_attribute(check),
        rows = if form.has_lines { 3 } else { 1 },
        verb = if form.is_graded { tr!("Enregistrer", "Save") } else { tr!("Vérifier", "Check") },
        signs = signs(form.signs.iter().map(String::as_str)),
        reply = html::help(blank),
    )
}

/// Keeps a phone from correcting a formula.
pub(super) const PLAIN: &str = r#"autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false""#;

/// Buttons that type a sign. A keyboard has no need to stop on them: it can spell `theta`.
pub(super) fn signs<'a>(signs: impl IntoIterator<Item = &'a str>) -> String {
    let button = |sign| format!(r#"<button type="button" tabindex="-1">{}</button>"#, text(sign));
    let title = tr!("Au clavier : theta, eta, sqrt, <-", "On a keyboard: theta, eta, sqrt, <-");
    let buttons: String = signs.into_iter().map(button).collect();
    format!(r#"<span class="descente-signs" title="{}">{buttons}</span>"#, text(&title))
}

pub(super) fn reply(check: &Value, typed: &str) -> Value {
    let feedback = marking::load(check).map(|check| check.judge_typed(typed));
    match feedback {
        Some(Ok(feedback)) => json!({ "state": feedback.state().name(), "html": html::feedback(&feedback) }),
        Some(Err(fault)) => json!({ "fault": fault.to_string() }),
        None => json!({ "fault": tr!("Cette question est abîmée.", "This question is damaged.") }),
    }
}
