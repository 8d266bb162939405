//! No text panics the parser, and a text that is accepted is printed as one that parses to the same formulas.
//!
//! The parser is private to the helper crate, so its source files are included here.
#![no_main]
#![allow(dead_code, unused_imports, mixed_script_confusables, confusable_idents)]

#[path = "../src/limits.rs"]
mod limits;
#[path = "../src/text/mod.rs"]
mod text;
#[path = "../src/objective"]
mod objective {
    mod dual;
    pub mod formula;
    pub use dual::Dual;
}

use objective::formula::{Updates, Vocabulary, read, read_cost};
use text::error::{Error, Result};

libfuzzer_sys::fuzz_target!(|input: &str| {
    text::language::speak(input.len().is_multiple_of(2));
    let mut declared = Vocabulary::default();
    let names = ["θ", "g", "x1", "m_hat"].map(|name| declared.add(name, &[]));
    _ = read_cost(input, 2);
    _ = Updates::read(input, &names, &declared);
    for vocabulary in [&Vocabulary::default(), &Vocabulary::free(3), &declared] {
        let Ok(reading) = read(input, vocabulary, Ok) else { continue };
        reading.formulas().iter().for_each(|formula| _ = formula.value());
        _ = reading.clone().sort_by_name(&names.clone().map(|name| vec![name]));
        // The printed form omits a declaration such as `f(speed) =`.
        if reading.label.as_ref().is_none_or(|label| label.parameters.is_empty()) {
            let printed = reading.to_string();
            let again = read(&printed, vocabulary, Ok).unwrap_or_else(|error| panic!("{input:?}: {error}"));
            assert!(again.formulas() == reading.formulas() && again.to_string() == printed, "{input:?}: {printed}");
        }
    }
});
