//! The values that a file gives once, and that its answers and its prose take between braces: `1 − {k}η`.

use super::entry::Entry;
use crate::objective::Dual;
use crate::objective::formula::{self, Formula, Phrase, Reading, Vocabulary};
use crate::text::error::{bail, error};
use crate::text::language::{is_french, typeset_french};
use crate::text::notation::number;
use crate::{Result, limits};

/// One set of values for each combination of those that are given several of. Prose takes the first.
pub(super) struct Givens(Vec<Values>);

#[derive(Clone, Default)]
struct Values {
    vocabulary: Vocabulary,
    names: Vec<String>,
    numbers: Vec<Dual>,
    /// Formulas and lists.
    texts: Vec<(String, Reading)>,
}

/// What stands between braces comes to this.
enum Value<'a> {
    Number(f64),
    Text(&'a Reading),
}

impl Givens {
    pub fn read(table: Option<Entry>) -> Result<Self> {
        let mut variants = vec![Values { vocabulary: Vocabulary::bilingual(0), ..Values::default() }];
        for field in table.map_or(Ok(Vec::new()), |table| table.fields())? {
            let items = field.items()?;
            if variants.len() * items.len() > limits::VARIANTS {
                let limit = limits::VARIANTS;
                return Err(field.fault(error!(
                    "Cela fait plus de {limit} combinaisons.",
                    "That makes more than {limit} combinations."
                )));
            }
            let pairs = variants.iter().flat_map(|values| items.iter().map(move |item| (values, item)));
            variants =
                pairs.map(|(values, item)| item.blame(values.with(field.key, &item.text()?))).collect::<Result<_>>()?;
        }
        Ok(Self(variants))
    }

    /// Each different text that an answer stands for.
    pub fn formulas(&self, entry: &Entry) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for values in &self.0 {
            let text = entry.blame(values.fill(&entry.text()?, as_formula))?;
            if !texts.contains(&text) {
                texts.push(text);
            }
        }
        Ok(texts)
    }

    pub fn number(&self, entry: &Entry) -> Result<f64> {
        entry.blame(self.0[0].calculate(&self.formulas(entry)?[0]))
    }

    /// The `fr` or the `en` of a table. Both are checked, and either may stand in for the other.
    pub fn prose(&self, table: &Entry) -> Result<String> {
        let written =
            |key| table.get(key).map(|entry| entry.blame(self.0[0].fill(entry.text()?.trim(), as_prose))).transpose();
        let (french, english) = (written("fr")?.map(typeset_french), written("en")?);
        let chosen = if is_french() { french.or(english) } else { english.or(french) };
        chosen.map_or_else(|| table.need("fr").map(|_| String::new()), Ok)
    }
}

impl Values {
    fn with(&self, name: &str, text: &str) -> Result<Self> {
        let (mut values, text) = (self.clone(), self.fill(text, as_formula)?);
        match self.calculate(&text) {
            Ok(number) => {
                values.names.push(values.vocabulary.add(name, &[]));
                values.numbers.push(number.into());
            }
            // A list, or a function of one variable.
            Err(fault) => values
                .texts
                .push((name.to_owned(), formula::read(&text, &Vocabulary::bilingual(3), Ok).or(Err(fault))?)),
        }
        Ok(values)
    }

    /// A calculation on the given numbers, or the slope of a given function: `f′(1)`.
    fn calculate(&self, text: &str) -> Result<f64> {
        let value = match text.split_once(['′', '\'', '’']).and_then(|(name, place)| Some((self.text(name)?, place)))
        {
            Some((Reading { phrases, .. }, place)) if let [Phrase::Value(function)] = &phrases[..] => {
                let variables = Formula::variables([function]);
                function.program(&variables[..variables.len().min(1)])(&[Dual::moving(self.calculate(place)?, 1.0)])
                    .slope
            }
            _ => formula::read_one(text, &self.vocabulary)?.1.program(&self.names)(&self.numbers).value,
        };
        if !value.is_finite() {
            bail!("« {text} » n'a pas de valeur finie.", "“{text}” has no finite value.");
        }
        Ok(value)
    }

    fn text(&self, name: &str) -> Option<&Reading> {
        self.texts.iter().find(|(known, _)| known == name.trim()).map(|(_, reading)| reading)
    }

    /// The text with each `{…}` worked out. `{{` and `}}` are braces.
    fn fill(&self, text: &str, write: fn(Value, [&str; 2]) -> String) -> Result<String> {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('{') {
            filled += &before.replace("}}", "}");
            rest = if let Some(after) = after.strip_prefix('{') {
                filled.push('{');
                after
            } else if let Some((inside, after)) = after.split_once('}') {
                let value = self
                    .text(inside)
                    .map_or_else(|| self.calculate(inside).map(Value::Number), |text| Ok(Value::Text(text)))?;
                let written = write(value, [&filled, after]);
                filled += &written;
                after
            } else {
                bail!("Une accolade n'est jamais refermée.", "A brace is never closed.");
            };
        }
        Ok(filled + &rest.replace("}}", "}"))
    }
}

/// `value` as it goes between the texts `before` and `after`.
fn as_formula(value: Value, [before, after]: [&str; 2]) -> String {
    let letter_count = before.chars().rev().take_while(char::is_ascii_alphabetic).count();
    let follows_variable = before.ends_with(char::is_alphanumeric) && letter_count <= 1;
    let number = match value {
        // After a variable, round brackets could be a function call.
        Value::Text(reading) if follows_variable => return format!("{{({})}}", reading.plain()),
        Value::Text(reading) => return format!("({})", reading.plain()),
        Value::Number(number) if number.fract() == 0.0 => number,
        // Thirteen digits are more than anybody rounds to, and drop the noise of 3 × 1.2².
        Value::Number(number) => format!("{number:.12e}").parse().unwrap_or(number),
    };
    // Ungrouped, `2{k}` would be 21 for k = 1, and `{k}²` would be −4 for k = −2.
    let follows_digit = before.ends_with(|c: char| c.is_ascii_digit());
    let follows_operand = before.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == ')');
    let is_raised = after.trim_start().starts_with(|c: char| c == '^' || c == '⁻' || c.is_numeric());
    let text = Formula::number(number).plain();
    if follows_digit || (number < 0.0 && (follows_operand || is_raised)) { format!("{{{text}}}") } else { text }
}

fn as_prose(value: Value, _: [&str; 2]) -> String {
    match value {
        Value::Number(value) => number(value),
        Value::Text(reading) => reading.to_string(),
    }
}
