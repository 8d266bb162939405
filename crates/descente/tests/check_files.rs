//! An instructor's own checks and data. The working folder belongs to the process, so this file has a single test.

mod common;

use common::assert_says;
use descente::prelude::*;
use std::fs;

const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../notebooks/checks/01.checks.toml");
const LAB: &str = r#"[given]
a = 3

[q1]
shape = "formula"
variables = [{ name = "n", from = 1, to = 9, whole = true }, { name = "x", among = [-2, 0.5] }]
right = "{a}n! x^n"
points = 2

[[q1.hints]]
en = "Mind the {a}, as in {{1, 2}}."
"#;

fn state(id: &str, answer: &str) -> State {
    check(id).answer(answer).unwrap().state()
}

#[test]
fn a_copy_of_the_course_has_its_own_checks_and_data() {
    let copy = tempfile::tempdir().unwrap();
    for folder in ["checks", "data", "fr/mine"] {
        fs::create_dir_all(copy.path().join(folder)).unwrap();
    }
    std::env::set_current_dir(copy.path().join("fr/mine")).unwrap();
    assert_eq!(state("26a", "1 − 2η"), State::Right);
    an_edit_reaches_every_part_of_a_check();
    the_manuals_example_works();
    a_file_is_read_however_it_was_saved();
    given_values_and_names_are_read_as_meant();
    a_fault_is_named_with_its_line();
    the_data_is_the_copys();
}

fn an_edit_reaches_every_part_of_a_check() {
    let edited = fs::read_to_string(PUBLISHED).unwrap().replace(r#"f = "θ²""#, r#"f = "2θ²""#);
    fs::write("../../checks/01.checks.toml", edited).unwrap();
    assert_eq!([state("26a", "1 − 4η"), state("26a", "1 − 2η")], [State::Right, State::Wrong]);
    assert_eq!(state("26b", "3 ; 0 ; 0 ; 0 ; 3 ; -10,2 ; 34,68 ; -118 ; 0,25"), State::Right);
    assert_eq!([state("26c", "|1 − 4η| < 1"), state("26c", "]0 ; 1[")], [State::Right, State::Wrong]);
    assert_says(check("26a").answer("1 − 2η").plain(), "la dérivée de 2θ² ?");
    assert_says(check("26a").solution().plain(), "de raison λ = 1 − 4η.\n\"1 − 4η\"");
    assert_says(check("26c").solution().plain(), "0 < η < 0,5");
    assert_eq!(state("04d", "120"), State::Right);
}

fn the_manuals_example_works() {
    let example = include_str!("../../../docs/checks.md").split("```toml").nth(1).unwrap().split("```").next();
    fs::write("lab.checks.toml", example.unwrap()).unwrap();
    assert_eq!(state("q1", "3 theta^2"), State::Right);
    assert_says(check("q1").answer("θ²").plain(), "L'exposant descend");
}

fn a_file_is_read_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{LAB}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [LAB.into(), format!("\u{feff}{}", LAB.replace('\n', "\r\n")).into(), utf16] {
        fs::write("lab.checks.toml", saved).unwrap();
        assert_eq!(check("Q1").answer("3 x^n n!").unwrap().points(), 2.0);
        assert!(check("q1").answer("x").html().contains("Mind the 3, as in {1, 2}."));
    }
}

fn given_values_and_names_are_read_as_meant() {
    let file = r#"given = { k = 1, m = -2, f = "x" }
q1 = { shape = "numbers", right = "2{k} ; {m}² ; 3 {m}", names = ["a", ["b", "square"], ""] }
q2 = { shape = "interval", right = "(1,100)" }
q3 = { shape = "formula", variables = [{ name = "x" }, { name = "x2" }], right = "x2{f}" }
q4 = { shape = "numbers", right = "1 ; 2", mistakes = [{ wrong = "a = 2 ; b = 1", fr = "Inversé." }] }"#;
    fs::write("lab.checks.toml", file).unwrap();
    let answers = [("q1", "square = 4 ; a = 2 ; -6"), ("q2", "1 < x < 100"), ("q3", "x x₂"), ("q4", "1 ; 2")];
    assert_eq!(answers.map(|(id, answer)| state(id, answer)), [State::Right; 4]);
}

fn a_fault_is_named_with_its_line() {
    for (sound, faulty, words) in [
        ("points = 2", "points = ", "ligne 8. Ce n'est pas du TOML valide"),
        ("points = 2", "poinst = 2", "ligne 8. La clé `poinst` est inconnue"),
        ("points = 2", "points = -1", "ligne 8. Le nombre de points vaut −1"),
        ("\"formula\"", "\"formule\"", "ligne 5. `shape` doit être"),
        ("\"formula\"", "\"numbers\"", "ligne 7. Dans « 3►n◄! x^n"),
        ("right = ", "# ", "ligne 4. Il manque la clé `right`"),
        ("x^n", "1,234", "ligne 7. Dans « 3n! ►1,234◄"),
        ("points = 2", "names = [\"a\", \"b\"]", "ligne 8. `names` doit avoir un élément par valeur"),
        ("x^n", "x^", "ligne 7. Dans « 3n! x^►◄ »"),
        ("x^n", "ln x", "ligne 7. La bonne réponse n'a pas toujours de valeur"),
        ("to = 9", "to = 0", "ligne 6. L'intervalle de 1 à 0 est vide"),
        ("{ name = \"x\", among = [-2, 0.5] }", "\n{ name = \"x\", from = \"n\", to = 0 }", "ligne 7. L'intervalle de"),
        ("the {a}", "the {b}", "ligne 11. Dans « ►b◄ »"),
        ("a = 3", "a = true", "ligne 2. `a` doit être"),
        ("[given]", "format = 2\n[given]", "ligne 1. Cette version"),
        ("points = 2", "[[q1.mistakes]]\nwrong = \"1 ; 2\"\nfr = \"Non.\"", "ligne 9. Vous donnez 2 valeurs"),
        ("points = 2", &"#".repeat(200_000), "la limite de 200 000 octets"),
    ] {
        fs::write("lab.checks.toml", LAB.replace(sound, faulty)).unwrap();
        let said = check("q1").answer("1").unwrap_err().to_string();
        assert_says(&said, "lab.checks.toml, ligne");
        assert_says(said, words);
    }
    assert!(check("26a").solution().is_ok(), "a fault elsewhere stops no other lesson");
    fs::write("lab.checks.toml", "[26a]\nright = ").unwrap();
    assert!(check("26a").solution().is_err(), "a further file must not stand in for a faulty one");
    fs::write("lab.checks.toml", LAB).unwrap();
    fs::write("lab - copy.checks.toml", LAB).unwrap();
    assert_says(check("q1").solution().plain(), "déjà définie");
}

fn the_data_is_the_copys() {
    fs::write("../../data/cars.csv", "km,price\n1,2\n3,4\n").unwrap();
    assert_eq!(Data::cars().unwrap().points().len(), 24, "any project may have a data folder");
    for name in ["../../index.md", "../../data/README.md"] {
        fs::write(name, "").unwrap();
    }
    assert_eq!(Data::cars().unwrap().points(), [(1.0, 2.0), (3.0, 4.0)]);
    assert!(data_file("norris.csv").is_file());
}
