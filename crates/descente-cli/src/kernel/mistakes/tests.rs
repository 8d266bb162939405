//! Any text at all goes through every rule, whatever rustc says of it and wherever it points.

use super::*;
use crate::kernel::{completion, impls};
use serde_json::json;

const PIECES: &str = "θ|η|x|2|10|0|25|001|0.5|1e-3|^|**|²|⁻|−|×|₁|√|\u{202f}|/|*|-|+|=|==|,|;|:|::|.|..|?|!|&|#|(|)|[|]|{|}|\"|'|“|”|«|»| | |\
    \n|\n    |\r\n|\t|// é|/* é */|\"é;é\"|'é'|let |mut |move |fn f|def f|for t in | as f64|.rate(|if |else|range(|print(|println!(|pow(|sin |np.|lambda x|\
    impl P { fn f() {} }|struct P;|check(|.answer(|.rates([|.powi(|Curve::new(|Rule::new(|Terrain::new(|: f64|é\u{301}|😀";
const CODES: [&str; 15] = [
    "", "E0061", "E0277", "E0282", "E0308", "E0373", "E0382", "E0384", "E0425", "E0592", "E0593", "E0599", "E0618",
    "E0631", "E0689",
];
const WORDS: [&str; 9] = [
    "cannot multiply `{integer}` by `Dual`: Operand",
    "expected `i32`, found `f64`",
    "expected `f64`, found `Dual`\nfunction defined here",
    "expected `;`, unclosed delimiter",
    "no method named `x` found for enum `Result<T, E>`",
    "the `?` operator can only be applied",
    "`x` takes 1 argument but 2 arguments were supplied, immutable",
    "the trait bound `i32: Numbers` is not satisfied",
    "`Operand` is not implemented for `()`",
];

#[test]
fn no_rule_panics_and_every_place_is_in_the_cell() {
    let pieces: Vec<&str> = PIECES.split('|').chain(["|", "|θ| "]).collect();
    let around = Surroundings { rustc: Rustc::default(), cells: LazyCell::new(Vec::new), ran: Vec::new() };
    let mut random = fastrand::Rng::with_seed(1);
    let cases = std::env::var("DESCENTE_CASES").map_or(3_000, |cases| cases.parse().unwrap());
    for _ in 0..cases {
        let code: String = (0..random.usize(1..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let source = Source::new(&code);
        let mut bounds = [0; 2].map(|_| code.floor_char_boundary(random.usize(..=code.len())));
        bounds.sort_unstable();
        let (place, words) = (bounds[0]..bounds[1], WORDS[random.usize(..WORDS.len())].to_owned());
        let error = Diagnostic {
            code: CODES[random.usize(..CODES.len())].to_owned(),
            labels: vec![(place.clone(), "value moved here".to_owned())],
            suggestions: Vec::new(),
            rendered: String::new(),
            message: words.clone(),
            words,
            place,
        };
        let case = Case { source: &source, error: &error, around: &around };
        let everything = || {
            for slip in MISREADINGS.iter().chain(ERRORS).filter_map(|rule| rule(&case)).chain(trap(&source)) {
                let correction = slip.corrections.first().map(String::as_str);
                Explanation::new(&source, slip.sentence, &slip.place, correction, String::new());
            }
            let cursor = code[..bounds[0]].chars().count();
            completion::complete(&code, cursor, &mut |_, _| json!(null));
            completion::inspect(&code, cursor, &mut |_, _| json!(null));
            (is_suspect(&source, &[&code]), source.is_unfinished(), impls::anchored(&source))
        };
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(everything));
        assert!(outcome.is_ok(), "{code:?} at {bounds:?}");
    }
}
