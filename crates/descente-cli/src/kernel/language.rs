//! The language of the kernel's own sentences, which is the notebook's.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Where the helper crate keeps the notebook's choice.
pub const VARIABLE: &str = "DESCENTE_LANGUAGE";

static ENGLISH: AtomicBool = AtomicBool::new(false);

pub fn choose(code: &str) {
    ENGLISH.store(code == "en", Relaxed);
}

/// Chooses it for the checks that this process judges too. No other thread may be reading the environment.
pub fn choose_everywhere(code: &str) -> anyhow::Result<()> {
    choose(code);
    Ok(descente::display::language(code)?)
}

pub fn code() -> &'static str {
    if is_english() { "en" } else { "fr" }
}

pub fn is_english() -> bool {
    ENGLISH.load(Relaxed)
}

/// Formats a French phrase or its English twin. The French is typed with its own apostrophes and spaces.
macro_rules! tr {
    ($french:literal, $english:literal) => {
        if $crate::kernel::language::is_english() { format!($english) } else { format!($french) }
    };
}

pub(crate) use tr;
