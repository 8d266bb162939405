//! The feedback page of each student, and the page of the class. Maud escapes every text that is put in them.

use super::Work;
use super::exam::{Exam, Question};
use super::marker::{Mark, Sheet};
use super::report::{self, STATES};
use super::roll::Student;
use crate::kernel::language::{self, tr};
use crate::output::unique_name;
use descente::checks::{State, marking};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

/// How many mistakes are listed for a question.
const MISTAKES: usize = 5;
/// How many characters are shown of a student's text.
const LENGTH: usize = 4_000;

/// The file of each student's page.
pub fn names(class: &[Work]) -> Vec<PathBuf> {
    let mut taken = HashSet::from(["index".to_owned()]);
    let name = |Work { student, .. }: &Work| {
        let wanted = if student.name == student.identifier {
            student.name.clone()
        } else {
            format!("{}_{}", student.name, student.identifier)
        };
        format!("{}.html", unique_name(&wanted, &mut taken)).into()
    };
    class.iter().map(name).collect()
}

pub fn student(exam: &Exam, student: &Student, sheet: &Sheet) -> String {
    page(
        &format!("{} · {}", student.name, exam.title),
        html! {
            h1 { (student.name) }
            p.lead { (exam.title) " · " strong { (score(sheet.points(exam), exam.total())) } }
            @if sheet.marks.iter().any(|mark| mark.state.is_none()) {
                p { (tr!("Une partie de ce travail n’a pas pu être corrigée : voyez avec votre enseignant.", "Some of this work could not be marked: ask your instructor.")) }
            }
            @for (question, mark) in exam.questions.iter().zip(&sheet.marks) {
                section.mark.(look(mark.state)) {
                    h2 { (question.id) " " span.state { (label(mark.state)) } " " span.points { (earned(question, mark)) } }
                    @if !mark.answer.is_empty() { pre { (cut(&mark.answer)) } }
                    @if let Some(reading) = &mark.reading { p { (tr!("Lu ainsi : ", "Read as: ")) span.reading { (cut(reading)) } } }
                    @if !mark.diagnosis.is_empty() { p { (sentence(&mark.diagnosis)) } }
                }
            }
        },
    )
}

pub fn class(exam: &Exam, rows: &[(&Student, Sheet)], names: &[PathBuf]) -> String {
    let mut marks: Vec<f64> = rows.iter().filter_map(|(_, sheet)| sheet.points(exam)).collect();
    marks.sort_by(f64::total_cmp);
    let middle = marks.get(marks.len() / 2).map(|upper| (upper + marks[(marks.len() - 1) / 2]) / 2.0);
    let (count, median) = (rows.len(), score(middle, exam.total()));
    page(
        &exam.title,
        html! {
            h1 { (exam.title) }
            p.lead { (tr!("Copies : {count} · Médiane : {median}", "Submissions: {count} · Median: {median}")) }
            @for (rank, asked) in exam.questions.iter().enumerate() {
                (question(asked, &rows.iter().map(|(_, sheet)| &sheet.marks[rank]).collect::<Vec<_>>()))
            }
            h2 { (tr!("Les copies", "The submissions")) }
            div.wide { table.roll {
                tr { th { (tr!("Nom", "Name")) } th { "Points" } @for question in &exam.questions { th { (question.id) } } th {} }
                @for ((student, sheet), name) in rows.iter().zip(names) {
                    tr {
                        td { a href={ "./" (name.display()) } { (student.name) } }
                        td.number { (sheet.points(exam).map(number).unwrap_or_default()) }
                        @for mark in &sheet.marks { td.sign.(look(mark.state)) title=(words(mark.state)) { (sign(mark.state)) } }
                        td { (sheet.problems.join(" | ")) }
                    }
                }
            } }
        },
    )
}

fn question(question: &Question, marks: &[&Mark]) -> Markup {
    let count = |state: Option<State>| marks.iter().filter(|mark| mark.state == state).count();
    let mistakes = mistakes(question, marks);
    let bar = |count: usize, look: &str| {
        html! {
            td.number { (count) }
            td.track { div.bar.(look) style={ "width:" (format!("{:.1}", 100.0 * count as f64 / marks.len() as f64)) "%" } {} }
        }
    };
    html! {
        section {
            h2 { (question.id) " " span.points { (worth(question)) } }
            table.chart {
                @for state in STATES.into_iter().filter(|state| count(*state) > 0 || *state == Some(State::Right)) {
                    tr { th { (label(state)) } (bar(count(state), look(state))) }
                }
                @if !mistakes.is_empty() { tr { th.heading colspan="3" { (tr!("Erreurs les plus fréquentes", "Most common mistakes")) } } }
                @for (name, makers) in &mistakes {
                    tr { th { (sentence(name)) @if let Some(reading) = &makers[0].reading { div.reading { (cut(reading)) } } } (bar(makers.len(), look(makers[0].state))) }
                }
            }
        }
    }
}

/// Each mistake's name, with those who made it. One that the check foresees has the check's own words for it.
fn mistakes<'a>(question: &Question, marks: &[&'a Mark]) -> Vec<(String, Vec<&'a Mark>)> {
    let (check, mut kinds) = (question.check().ok(), BTreeMap::<_, Vec<&Mark>>::new());
    for mark in marks.iter().filter(|mark| matches!(mark.state, Some(State::Wrong | State::Unreadable))) {
        let kind = match mark.mistake.zip(check.as_ref()).and_then(|(rank, check)| marking::diagnosis(check, rank)) {
            Some(name) => (name.to_owned(), None),
            None => (mark.diagnosis.clone(), mark.reading.as_ref()),
        };
        kinds.entry(kind).or_default().push(mark);
    }
    let mut kinds: Vec<_> = kinds.into_iter().map(|((name, _), makers)| (name, makers)).collect();
    kinds.sort_by_key(|(_, makers)| (Reverse(makers.len()), makers[0].mistake.is_none()));
    kinds.truncate(MISTAKES);
    kinds
}

fn page(title: &str, content: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language::code()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("pages.css"))) }
            }
            body { main { (content) } }
        }
    };
    page.into_string()
}

/// What stands between backquotes is code.
fn sentence(text: &str) -> Markup {
    html! { @for (rank, part) in cut(text).split('`').enumerate() { @if rank % 2 == 1 { code { (part) } } @else { (part) } } }
}

fn cut(text: &str) -> String {
    text.chars().take(LENGTH).chain(text.chars().nth(LENGTH).map(|_| '…')).collect()
}

fn number(points: f64) -> String {
    report::points(points).replace('.', &tr!(",", "."))
}

fn score(points: Option<f64>, total: f64) -> String {
    format!("{}\u{a0}/\u{a0}{}", points.map_or("–".to_owned(), number), number(total))
}

fn earned(question: &Question, mark: &Mark) -> String {
    if question.worth > 0.0 { score(mark.points(question), question.worth) } else { worth(question) }
}

fn worth(question: &Question) -> String {
    let points = number(question.worth);
    if question.worth > 0.0 { tr!("sur {points}", "out of {points}") } else { tr!("hors barème", "not counted") }
}

fn label(state: Option<State>) -> String {
    format!("{}\u{a0}{}", sign(state), words(state))
}

fn sign(state: Option<State>) -> &'static str {
    ["✓", "✗", "?", "○", "–"][rank(state)]
}

fn look(state: Option<State>) -> &'static str {
    ["right", "wrong", "unreadable", "blank", "blank"][rank(state)]
}

fn words(state: Option<State>) -> String {
    match state {
        Some(State::Right) => tr!("juste", "right"),
        Some(State::Wrong) => tr!("faux", "wrong"),
        Some(State::Unreadable) => tr!("illisible", "unreadable"),
        Some(State::NotAttempted) => tr!("sans réponse", "not attempted"),
        Some(State::Awaiting) | None => tr!("non corrigé", "not run"),
    }
}

fn rank(state: Option<State>) -> usize {
    STATES.iter().position(|known| *known == state).unwrap_or(STATES.len() - 1)
}
