//! Changing any constant or operator of a solution gives a wrong answer.

use super::answer::Form;
use super::question::Shape;
use super::{State, check, file};
use crate::files::Place;

const OPERATOR_MUTATIONS: [(&str, &[&str]); 6] =
    [("+", &["−", "×"]), ("−", &["+", "×"]), ("/", &["×", "+"]), ("^", &["×"]), ("²", &["", "³"]), ("√", &[""])];

/// Each text that differs from `solution` by one operator, one number or one implicit product.
fn generate_mutants(solution: &str) -> Vec<String> {
    let mut mutants = Vec::new();
    let mut replace = |index: usize, old: &str, new: &str| {
        mutants.push(format!("{}{new}{}", &solution[..index], &solution[index + old.len()..]));
    };
    for (operator, replacements) in OPERATOR_MUTATIONS.into_iter().chain([("⁸", &["⁷", "⁹"][..])]) {
        for (index, _) in solution.match_indices(operator) {
            replacements.iter().for_each(|replacement| replace(index, operator, replacement));
        }
    }
    let is_in_number = |character: char| character.is_ascii_digit() || character == '.';
    let mut previous = ' ';
    for (index, character) in solution.char_indices() {
        if is_in_number(character) && !is_in_number(previous) {
            let number = solution[index..].split(|character| !is_in_number(character)).next().unwrap();
            let value: f64 = number.parse().unwrap();
            for mutated in [value * 0.999, value * 1.001, value / 10.0, value + 1.0] {
                replace(index, number, &format!("({mutated})"));
            }
        }
        let ends_operand = is_in_number(previous) || "αβη₀₁)".contains(previous);
        if ends_operand && (character.is_alphabetic() || character == '(') {
            replace(index, "", " + ");
        }
        previous = character;
    }
    mutants
}

#[test]
fn every_mutant_of_a_formula_or_a_rule_of_the_course_is_wrong() {
    let mut mutant_count = 0;
    for id in file::every_id(&Place::here()).unwrap() {
        let check = check(&id);
        let (Some(Shape::Formula | Shape::Code | Shape::Rule), Form::Text(solution)) =
            (check.shape, &check.accepted[0].0)
        else {
            continue;
        };
        assert_eq!(check.answer(solution).unwrap().state(), State::Right, "{id}");
        for mutant in generate_mutants(solution) {
            let feedback = check.answer(&mutant).unwrap();
            assert_eq!(feedback.state(), State::Wrong, "{id}: {mutant}: {feedback}");
            mutant_count += 1;
        }
    }
    assert!(mutant_count > 150, "{mutant_count}");
}
