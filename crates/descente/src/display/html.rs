//! Items as HTML that survives JupyterLab's cleaning of untrusted notebooks.
//!
//! That cleaning removes `svg`, `style` and `script`, but keeps images given as data, tables,
//! `details`, and plain inline styles.

use super::item::asked_for;
use super::{Item, web};
use crate::checks::{Feedback, Solution, State};
use crate::figure::text::clean;
use crate::plots::Table;
use crate::text::language::tr;

/// Inline styles, each after its name. They cannot be a style sheet, which the cleaning removes.
const STYLES: &str = include_str!("inline.css");

pub(super) fn style(name: &str) -> &'static str {
    let rule = STYLES.lines().find_map(|line| line.strip_prefix('.')?.strip_prefix(name)?.strip_prefix(" {"));
    rule.map_or("", |rule| rule.trim_end_matches('}').trim())
}

pub(super) fn text(text: &str) -> String {
    html_escape::encode_quoted_attribute(&clean(text)).into_owned()
}

/// `content` is HTML. The classes keep MathJax from reading a `$` in it as maths.
pub(super) fn tag(name: &str, look: &str, content: &str) -> String {
    format!(
        r#"<{name} class="descente-{look} tex2jax_ignore mathjax_ignore" style="{}">{content}</{name}>"#,
        style(look)
    )
}

pub(super) fn page(items: &[Item]) -> String {
    items.iter().map(item).collect::<Vec<_>>().join("\n")
}

fn item(item: &Item) -> String {
    match item {
        Item::Figure(picture) => picture.html(),
        Item::Playground(still, game) => web::controls::output(game, &still.html()),
        Item::Table(content) => table(content),
        Item::Text(words) => tag("p", "text", &text(words)),
        Item::Code(code) => tag("pre", "code", &text(code)),
        Item::Error(error) => {
            tag("div", "error", &format!("<strong>{}</strong> {}", tr!("Erreur.", "Error."), text(&error.to_string())))
        }
        Item::Feedback(answer) => match &answer.form {
            Some(form) => web::question::html(form, answer),
            None => feedback(answer),
        },
        Item::Solution(worked) => solution(worked),
    }
}

fn table(table: &Table) -> String {
    let row = |cell: &str, values: &[String]| {
        format!(
            "<tr>{}</tr>",
            values.iter().map(|value| format!("<{cell}>{}</{cell}>", text(value))).collect::<String>()
        )
    };
    let mut lines = table.lines();
    let head = lines.next().map(|names| row("th", &names)).unwrap_or_default();
    let body: String = lines.map(|values| row("td", &values)).collect();
    let footnote = table.footnote().map(|words| tag("p", "caption", &text(&words))).unwrap_or_default();
    tag("table", "table", &format!("<thead>{head}</thead><tbody>{body}</tbody>")) + &footnote
}

fn folded(summary: &str, open: bool, content: &str) -> String {
    let open = if open { " open" } else { "" };
    format!(
        r#"<details{open} style="{}"><summary style="{}">{}</summary>{content}</details>"#,
        style("folded"),
        style("summary"),
        text(summary)
    )
}

pub(super) fn feedback(feedback: &Feedback) -> String {
    let mut content = format!("<strong>{}</strong> {}", text(&feedback.heading()), text(&feedback.message));
    let look = match feedback.state() {
        State::NotAttempted | State::Awaiting => "waiting",
        State::Right => "right",
        State::Wrong => "wrong",
        State::Unreadable => "unreadable",
    };
    if let Some(reading) = &feedback.reading {
        content += &tag(
            "p",
            "text",
            &format!("{} {}", text(&Feedback::reading_label()), tag("span", "reading", &text(reading))),
        );
    }
    tag("div", look, &(content + &help(feedback)))
}

/// The hints, and the way to the solution. A page has no cell to ask for that in, so it comes last.
pub(super) fn help(feedback: &Feedback) -> String {
    let way = match feedback.is_typed {
        true => feedback.solution.as_ref().map(|worked| unframed(&worked.as_typed())),
        false => feedback
            .pointer_to_solution()
            .filter(|_| !asked_for("solutions"))
            .map(|words| tag("p", "text", &text(&words))),
    };
    if feedback.state() == State::Right {
        return way.filter(|_| feedback.is_typed || feedback.is_proof()).unwrap_or_default();
    }
    // Each hint holds the next, so that they open in order.
    feedback.hints.iter().enumerate().rev().fold(way.unwrap_or_default(), |rest, (index, hint)| {
        folded(&tr!("Indice {}", "Hint {}", index + 1), false, &(tag("p", "text", &text(hint)) + &rest))
    })
}

fn solution(solution: &Solution) -> String {
    tag("div", "solution", &unframed(solution))
}

fn unframed(solution: &Solution) -> String {
    let paragraphs: String = solution.paragraphs().map(|paragraph| tag("p", "text", &text(paragraph))).collect();
    let code = solution.code.lines().map(text).collect::<Vec<_>>().join("&#10;");
    folded(&solution.heading(), asked_for("solutions"), &(paragraphs + &tag("pre", "code", &code)))
}
