//! The marks, on the terminal and as CSV.

use super::exam::Exam;
use super::marker::Sheet;
use super::roll::Student;
use crate::run::printable;
use anyhow::Result;
use descente::checks::State;
use std::fmt::Write as _;
use std::io::Write as _;

/// In the order of reports. The last is that of an answer that was not run.
pub const STATES: [Option<State>; 5] =
    [Some(State::Right), Some(State::Wrong), Some(State::Unreadable), Some(State::NotAttempted), None];

fn name(state: Option<State>) -> &'static str {
    state.map_or("not run", State::name)
}

/// Without the noise of 0.1 + 0.2.
pub fn points(points: f64) -> String {
    ((points * 1e6).round() / 1e6 + 0.0).to_string()
}

fn notebooks(student: &Student) -> String {
    student.files.iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(" | ")
}

pub fn print(exam: &Exam, rows: &[(&Student, Sheet)]) {
    let mut report = String::new();
    for (student, sheet) in rows {
        report += &(printable(&notebooks(student)) + "\n");
        let ids = |state: Option<State>| {
            let found = exam.questions.iter().zip(&sheet.marks).filter(|(_, mark)| mark.state == state);
            (name(state), found.map(|(question, _)| question.id.as_str()).collect::<Vec<_>>().join(" "))
        };
        let earned = sheet.points(exam).filter(|_| !exam.questions.is_empty());
        let earned = earned.map(|earned| ("points", format!("{} / {}", points(earned), points(exam.total()))));
        let problems = sheet.problems.iter().map(|problem| ("problem", problem.clone()));
        for (label, text) in
            STATES.map(ids).into_iter().chain(earned).chain(problems).filter(|(_, text)| !text.is_empty())
        {
            writeln!(report, "  {label:<13}  {}", printable(&text)).ok();
        }
    }
    // A reader that stops early, as `head` does, must not cost the files.
    std::io::stdout().write_all(report.as_bytes()).ok();
}

pub fn csv(exam: &Exam, rows: &[(&Student, Sheet)]) -> Result<Vec<u8>> {
    let mut order: Vec<usize> = (0..exam.questions.len()).collect();
    order.sort_by_key(|rank| &exam.questions[*rank].id);
    // Quoted throughout, so that a spreadsheet that splits on semicolons finds no new cell inside one.
    let mut table = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
    let ids = order.iter().map(|rank| exam.questions[*rank].id.as_str());
    let last = ["problems", "name", "identifier", "points", "total"];
    table.write_record(["notebook"].into_iter().chain(ids).chain(last).map(inert))?;
    for (student, sheet) in rows {
        let (notebooks, problems) = (notebooks(student), sheet.problems.join(" | "));
        let (earned, total) = (sheet.points(exam).map(points).unwrap_or_default(), points(exam.total()));
        let states = order.iter().map(|rank| name(sheet.marks[*rank].state));
        let last = [&problems, &student.name, &student.identifier, &earned, &total].map(String::as_str);
        table.write_record([notebooks.as_str()].into_iter().chain(states).chain(last).map(inert))?;
    }
    Ok(table.into_inner()?)
}

/// Text that a spreadsheet will not take for a formula.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
