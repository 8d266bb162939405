use super::flow::{REAL_FUNCTIONS, REAL_METHODS, is_listed};
use super::*;
use crate::bundle;
use ra_ap_syntax::ast::HasName;

/// The functions that take any number, but for which an integer quotient is a plausible argument.
const COUNT_FUNCTIONS: &str = "animation basins batch epochs estimates first new on pixels row seed size sized slider \
        sliders start_at steps";

fn list_candidates(earlier: &[&str], cell: &str) -> Vec<String> {
    let source = Source::new(cell);
    find_candidates(&Cells::new(earlier, &source)).iter().map(|candidate| candidate.division.to_string()).collect()
}

#[test]
fn every_function_of_the_helper_crate_that_takes_any_number_is_classified() {
    let mut names = Vec::new();
    for (_, code) in bundle::under("crates/descente/src/").iter().filter(|(path, _)| path.ends_with(".rs")) {
        let file = ra_ap_syntax::SourceFile::parse(str::from_utf8(code).unwrap(), ra_ap_syntax::Edition::Edition2024);
        let functions = file.syntax_node().descendants().filter_map(ast::Fn::cast);
        let takes_number =
            |function: &ast::Fn| function.param_list().is_some_and(|list| list.to_string().contains("impl Number"));
        let is_documented = |function: &ast::Fn| function.to_string().starts_with("///");
        names.extend(
            functions.filter(takes_number).filter(is_documented).map(|function| function.name().unwrap().to_string()),
        );
    }
    assert!(names.iter().any(|name| name == "rate"));
    names.retain(|name| ![REAL_METHODS, REAL_FUNCTIONS, COUNT_FUNCTIONS].iter().any(|list| is_listed(list, name)));
    assert_eq!(names, [""; 0]);
}

#[test]
fn a_division_that_is_visibly_real_or_deliberate_needs_no_compilation() {
    let earlier = ["let half = 0.5; let η = half;", "let n = 4; let k = n / 2;", "{ let η = 1; }"];
    for cell in [
        "d.rate(η / λ).from(x / 2.0, x / n as f64)",
        "d.steps(n / 2).batch(xs.len() / 4); xs[n / 2] as f64",
        "let m = n / 2; xs[..m].iter().sum::<f64>() / m as f64",
        "(i / width) as f64 + (i % width) as f64",
        "let middle = (low + high) / 2; if bowl.at(middle) > 1.0 { high = middle }",
        "for k in 0..3 { k as f64; } xs.map(|k| k as f64)",
        "(n / 2_i32) as f64 + (8 / 2) as f64 + (n / 3 % 3) as f64",
    ] {
        assert_eq!(list_candidates(&earlier, cell), [""; 0], "{cell}");
    }
    assert_eq!(list_candidates(&earlier, "let (a, b) = (n / 3, n / 5); d.from(b, k)"), ["n / 5", "n / 2"]);
}

#[test]
fn the_course_has_no_candidate() {
    for (path, content) in bundle::under("notebooks/").iter().filter(|(path, _)| path.ends_with(".ipynb")) {
        let cells: Vec<String> = crate::notebook::Notebook::parse(content).unwrap().code().collect();
        let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
        for (index, cell) in cells.iter().enumerate() {
            assert_eq!(list_candidates(&cells[..index], cell), [""; 0], "{path}");
        }
    }
}
