//! The variables that a text may use, and the rejection of any other name.

use super::grammar::opens_bracket;
use super::misreading::{Fault, Misreading, Place};
use super::names::{GREEK, SUBSCRIPTS, canonicalise_name, typed};
use super::tokens::{Sign, Token};

/// Letters that always denote a variable in a cost, even if they occur only in `xy` or before a bracket.
const CONVENTIONAL: [char; 8] = ['x', 'y', 'z', 'θ', 'η', 'α', 'β', 'λ'];

/// The variables that a text may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    /// Each spelling, and the variable that it stands for.
    pub(super) spellings: Vec<(String, String)>,
    /// How many other letters the writer may choose.
    pub(super) free: usize,
    /// Whether the text is read in both languages, so that neither can settle the comma of `1,234`.
    pub is_bilingual: bool,
}

impl Vocabulary {
    /// Up to `free` letters of the writer's choice.
    pub fn free(free: usize) -> Self {
        Self { free, ..Self::default() }
    }

    /// The same, for a text in a check file.
    pub fn bilingual(free: usize) -> Self {
        Self { is_bilingual: true, ..Self::free(free) }
    }

    /// Adds a variable, and gives the name that formulas know it by: `θ₁` for `theta1`.
    pub fn add(&mut self, name: &str, other_spellings: &[String]) -> String {
        let name = canonicalise_name(name);
        let spellings = other_spellings.iter().map(|other| canonicalise_name(other)).chain([name.clone()]);
        self.spellings.extend(spellings.filter(|spelling| !spelling.is_empty()).map(|other| (other, name.clone())));
        name
    }

    /// The variable that is spelt so, which is added if it is new.
    pub(super) fn variable(&mut self, spelling: &str) -> String {
        self.find_variable(&canonicalise_name(spelling)).cloned().unwrap_or_else(|| self.add(spelling, &[]))
    }

    pub(super) fn find_variable(&self, spelling: &str) -> Option<&String> {
        self.spellings.iter().find(|(known, _)| known == spelling).map(|(_, variable)| variable)
    }

    pub fn is_empty(&self) -> bool {
        self.spellings.is_empty() && self.free == 0
    }

    /// Rejects an undeclared name, unless it is one of the `free` variables and cannot be anything else.
    pub(super) fn verify_names(&self, source: &str, tokens: &[Token]) -> Result<(), Misreading> {
        let occurrences: Vec<Occurrence> = (0..tokens.len())
            .filter_map(|index| Occurrence::new(source, &tokens[index], &tokens[index + 1..]))
            .filter(|occurrence| self.find_variable(occurrence.name).is_none())
            .collect();
        let reject = |span: &Place, fault| Err(Misreading::new(span.clone(), fault));
        if self.free == 0 {
            let mut names: Vec<String> = self.spellings.iter().map(|(_, name)| describe_variable(name)).collect();
            names.dedup();
            let longest =
                occurrences.iter().rev().max_by_key(|occurrence| source[occurrence.word.clone()].chars().count());
            return longest.map_or(Ok(()), |occurrence| reject(&occurrence.word, Fault::UnknownName(names)));
        }
        let mut names: Vec<&str> = Vec::new();
        for Occurrence { name, span, word, is_standalone } in &occurrences {
            let is_variable = *is_standalone
                || name.starts_with(CONVENTIONAL)
                || occurrences.iter().any(|other| other.name == *name && other.is_standalone);
            if !is_variable {
                return reject(word, Fault::UnknownWord);
            }
            // `x2` beside `x1` is a second variable. Alone, it may be a square that lost its superscript.
            let (stem, index) = split_index(name);
            let has_lower_index = occurrences
                .iter()
                .map(|other| split_index(other.name))
                .any(|other| other.0 == stem && other.1.is_some_and(|other_index| Some(other_index) < index));
            let text = &source[span.clone()];
            let is_plain_digit = text.ends_with(|c: char| c.is_ascii_digit()) && !text.contains('_');
            if is_plain_digit && index > Some(1.0) && !has_lower_index {
                return reject(span, Fault::LoneDigit);
            }
            if !names.contains(name) {
                names.push(name);
            }
        }
        let excess = names.get(self.free).and_then(|name| occurrences.iter().find(|other| other.name == *name));
        excess.map_or(Ok(()), |occurrence| reject(&occurrence.word, Fault::TooManyVariables(self.free)))
    }
}

/// One use of a name.
struct Occurrence<'a> {
    name: &'a str,
    span: Place,
    /// `span`, extended to the run of Latin letters that contains it.
    word: Place,
    /// Whether it is a whole word, with no bracket after it that would make it a function.
    is_standalone: bool,
}

impl<'a> Occurrence<'a> {
    fn new(source: &str, token: &'a Token, following: &[Token]) -> Option<Self> {
        let Sign::Name(name) = &token.sign else { return None };
        let span = token.place.clone();
        let word = find_word(source, &span);
        let is_standalone = word == span && (!opens_bracket(following) || &source[following[0].place.clone()] == "{");
        Some(Self { name, span, word, is_standalone })
    }
}

/// Extends `span` over the Latin letters that touch its own.
pub(super) fn find_word(source: &str, span: &Place) -> Place {
    let is_latin = |c: char| c.is_alphabetic() && c < 'Ā';
    let (before, rest) = source.split_at(span.start);
    let start = if rest.starts_with(is_latin) { before.trim_end_matches(is_latin).len() } else { span.start };
    start..span.end.max(source.len() - rest.trim_start_matches(is_latin).len())
}

/// The letters of a name, and the value of its subscript.
fn split_index(name: &str) -> (&str, Option<f64>) {
    let stem = name.trim_end_matches(SUBSCRIPTS);
    (stem, typed(&name[stem.len()..]).parse().ok())
}

/// A variable, with a way to type it if a keyboard lacks its letter: `θ₁ (theta1)`.
fn describe_variable(name: &str) -> String {
    let spelt =
        GREEK.iter().find_map(|(letter, words)| Some(words[0].to_owned() + &typed(name.strip_prefix(*letter)?)));
    spelt.map_or(name.to_owned(), |spelt| format!("{name} ({spelt})"))
}
