//! Whatever the course prints, a student can type back, in French and in English.

use super::question::{Meaning, Shape};
use super::{Check, State, check, file};
use crate::files::Place;
use crate::objective::formula::{self, Vocabulary};
use crate::text::language::is_french;
use crate::text::notation;

fn parse_numbers(text: &str) -> Vec<f64> {
    let values = |reading: formula::Reading| Ok(reading.formulas().iter().map(|formula| formula.value()).collect());
    formula::read(text, &Vocabulary::default(), values).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn load_course_checks() -> Vec<Check> {
    file::every_id(&Place::here()).unwrap().iter().map(|id| check(id)).collect()
}

/// Each number in `prose`, as it is printed, with its value in the current language's convention.
fn extract_numbers(prose: &str) -> Vec<(String, f64)> {
    let prose = prose.replace(" 000", "\u{202f}000");
    let characters: Vec<char> = prose.chars().collect();
    let is_digit = |index: usize| characters.get(index).is_some_and(char::is_ascii_digit);
    let is_in_number = |index: usize| match characters[index] {
        '.' | ',' => index > 0 && is_digit(index - 1) && is_digit(index + 1),
        ' ' | '\u{202f}' => index > 0 && is_digit(index - 1) && (1..=3).all(|offset| is_digit(index + offset)),
        _ => is_digit(index),
    };
    let masked: String =
        (0..characters.len()).map(|index| if is_in_number(index) { characters[index] } else { '#' }).collect();
    let parse =
        |text: &str| text.replace([' ', '\u{202f}'], "").replace(',', if is_french() { "." } else { "" }).parse();
    masked.split('#').filter(|text| !text.is_empty()).map(|text| (text.to_owned(), parse(text).unwrap())).collect()
}

#[test]
fn every_solution_is_right_when_typed_back() {
    for check in load_course_checks() {
        let solution = check.solution().unwrap().as_typed().code;
        let feedback = check.judge_typed(&solution).unwrap();
        assert_eq!(feedback.state(), State::Right, "{solution}: {feedback}");
        // What follows "Read as", and the value that it comes to.
        for text in feedback.reading.unwrap().replace(", soit ", ", that is ").split(", that is ") {
            assert_eq!(check.judge_typed(text).unwrap().state(), State::Right, "{}: {text}", check.id);
        }
        let question = &check.key().unwrap().question;
        if let Some(prompt) =
            check.asks.as_ref().filter(|_| question.size == 2 && check.id != "02a" && check.id != "06a")
        {
            let values = formula::read(&solution, &question.vocabulary, Ok).unwrap();
            let named = prompt.split(';').zip(values.formulas()).map(|(name, value)| format!("{name} = {value}"));
            let reversed = named.collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join(" ; ");
            let feedback = check.judge_typed(&reversed).unwrap();
            assert_eq!(feedback.state(), State::Right, "{reversed}: {feedback}");
        }
    }
}

#[test]
fn every_number_of_an_explanation_is_read_as_printed() {
    let mut printed_answer_count = 0;
    for check in load_course_checks() {
        let key = check.key().unwrap();
        for (text, value) in extract_numbers(&check.solution().unwrap().explanation) {
            assert_eq!(parse_numbers(&text), [value], "{}: {text}", check.id);
            if let (Shape::Numbers, Meaning::Numbers(right)) = (key.question.shape, &key.accepted[0])
                && right.len() == 1
                && (value / right[0] - 1.0).abs() < 1e-3
            {
                assert_eq!(check.answer(&text).unwrap().state(), State::Right, "{}: {text}", check.id);
                printed_answer_count += 1;
            }
        }
    }
    assert!(printed_answer_count >= 10, "{printed_answer_count}");
}

#[test]
fn every_number_format_is_read_back() {
    let mut random = fastrand::Rng::with_seed(23);
    for _ in 0..500 {
        let mantissa = f64::from(random.i32(-999_999..999_999) / 10_i32.pow(random.u32(..6)));
        let value: f64 = format!("{mantissa}e{}", random.i32(-14..12)).parse().unwrap();
        let assert_read = |text: String, expected: &[f64], tolerance: f64| {
            let actual = parse_numbers(&text);
            let is_close = |(actual, expected): (&f64, &f64)| (actual - expected).abs() <= tolerance;
            assert!(actual.len() == expected.len() && actual.iter().zip(expected).all(is_close), "{text}: {actual:?}");
        };
        let magnitude = value.abs();
        assert_read(notation::number(value), &[value], 1e-12 * magnitude);
        assert_read(notation::about(value), &[value], 0.0051 * magnitude);
        assert_read(notation::significant(value, 4), &[value], 0.00051 * magnitude);
        assert_read(notation::scientific(value, 4), &[value], 0.00051 * magnitude);
        assert_read(notation::percent(value), &[value], 0.00051 * magnitude);
        assert_read(notation::fixed(value, 3), &[value], 0.00051 + 1e-12 * magnitude);
        assert_read(notation::steady(value, 3), &[value], 0.051 * magnitude);
        assert_read(notation::count(mantissa.abs() as usize), &[mantissa.abs()], 0.0);
        let point = [value, mantissa, mantissa / 1000.0];
        assert_read(notation::point(&point, 6), &point, 1e-12 * magnitude);
    }
    assert_eq!(parse_numbers(&notation::number(f64::NEG_INFINITY)), [f64::NEG_INFINITY]);
}

#[test]
fn the_language_settles_a_comma_before_three_digits() {
    let get_state = |id: &str, text: &str| check(id).answer(text).unwrap().state();
    let [in_french, in_english] = if is_french() { [State::Right, State::Wrong] } else { [State::Wrong, State::Right] };
    assert_eq!([get_state("04b", "2,303"), get_state("03d", "396,270")], [in_french, in_english]);
    assert_eq!(get_state("25b", "1/60,000 ; 0"), in_english);
    assert_eq!(parse_numbers("4,32 ; 5,184"), [4.32, 5.184]);
    assert_eq!(parse_numbers("max(1,100)"), [100.0]);
    assert_eq!(Check::new("q", "]1 ; 100[").answer("(1,100)").unwrap().state(), State::Right);
}

/// The language is global to a process, so the English run needs a process of its own.
#[test]
fn the_same_holds_in_english() {
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["round_trip_tests", "--skip", "the_same_holds_in_english"])
        .env("DESCENTE_LANGUAGE", "en")
        .output()
        .unwrap();
    let report = format!("{output:?}");
    assert!(output.status.success() && !report.contains("ok. 0 passed"), "{report}");
}
