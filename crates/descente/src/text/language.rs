//! The notebook's language, and phrases that come in both.

use crate::Result;
use crate::text::error::bail;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// A stock evcxr kernel gives each cell its own statics, so the choice lives in the environment.
const VARIABLE: &str = "DESCENTE_LANGUAGE";
const UNREAD: u8 = 0;
const FRENCH: u8 = 1;
const ENGLISH: u8 = 2;
static CHOICE: AtomicU8 = AtomicU8::new(UNREAD);

pub(crate) fn choose(code: &str) -> Result<()> {
    let code = match code.trim().to_lowercase().as_str() {
        "fr" => "fr",
        "en" => "en",
        _ => bail!(
            "La langue {code:?} est inconnue : choisissez \"fr\" ou \"en\".",
            "The language {code:?} is unknown: choose \"fr\" or \"en\"."
        ),
    };
    // SAFETY: a kernel runs one cell at a time, and this crate's threads are idle between calls.
    unsafe { std::env::set_var(VARIABLE, code) };
    speak(code == "fr");
    Ok(())
}

/// Chooses for this copy of the crate alone, as in a browser, which has no environment.
pub(crate) fn speak(french: bool) {
    CHOICE.store(if french { FRENCH } else { ENGLISH }, Relaxed);
}

pub(crate) fn is_french() -> bool {
    if CHOICE.load(Relaxed) == UNREAD {
        speak(!std::env::var(VARIABLE).is_ok_and(|code| code == "en"));
    }
    CHOICE.load(Relaxed) == FRENCH
}

/// Applies French typography, so that phrases can be typed with plain spaces and apostrophes.
pub(crate) fn typeset_french(phrase: String) -> String {
    let mut text = String::with_capacity(phrase.len() + 8);
    let mut characters = phrase.chars().peekable();
    let mut previous = ' ';
    while let Some(character) = characters.next() {
        let next = characters.peek().copied().unwrap_or(' ');
        text.push(match character {
            ' ' if previous == '«' || matches!(next, ':' | ';' | '?' | '!' | '»' | '%') => '\u{a0}',
            '\'' if previous.is_alphabetic() && next.is_alphabetic() => '’',
            other => other,
        });
        previous = character;
    }
    text
}

/// Formats a French phrase or its English twin. Leaving one out does not compile.
macro_rules! tr {
    ($french:literal, $english:literal $(, $($arguments:tt)*)?) => {
        if $crate::text::language::is_french() {
            $crate::text::language::typeset_french(format!($french $(, $($arguments)*)?))
        } else {
            format!($english $(, $($arguments)*)?)
        }
    };
}

pub(crate) use tr;
