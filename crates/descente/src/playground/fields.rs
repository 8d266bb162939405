//! A playground's settings, each as it was typed. An empty one takes its usual value.

use crate::Result;
use crate::objective::formula::{self, Formula, Phrase, Reading, Vocabulary};
use crate::text::error::{bail, error};
use crate::text::language::tr;
use std::collections::BTreeMap;

/// What the fields of the first rule and of the second end with.
pub(crate) const RACERS: [&str; 2] = ["", "2"];

/// Some words in the reader's language.
type Words = fn() -> String;

/// Each rule by its name in an address, and in words.
pub(crate) const RULES: [(&str, Words); 7] = [
    ("plain", || tr!("descente simple", "plain descent")),
    ("momentum", || tr!("moment", "momentum")),
    ("nesterov", || "Nesterov".into()),
    ("rmsprop", || "RMSProp".into()),
    ("adam", || "Adam".into()),
    ("newton", || "Newton".into()),
    ("own", || tr!("votre règle", "your rule")),
];

#[derive(Clone, Default)]
pub(crate) struct Fields(pub BTreeMap<String, String>);

impl Fields {
    pub fn set(&mut self, name: &str, text: &str) {
        self.0.insert(name.to_owned(), text.to_owned());
    }

    pub fn typed(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |text| text.trim())
    }

    /// What is typed, or else what an empty field stands for, whatever the cost.
    pub fn text(&self, name: &str) -> String {
        let (stem, racer) = split(name);
        match (self.typed(name), stem) {
            ("", "steps") => written(&[100.0]),
            ("", "rule") if racer == RACERS[0] => RULES[0].0.into(),
            ("", "eta") => written(&[if self.typed(&format!("rule{racer}")) == "newton" { 1.0 } else { 0.05 }]),
            ("", "beta") => written(&[0.9]),
            ("", "own") => format!("v ← {}v + g\nθ ← θ − ηv", written(&[0.5])),
            (typed, _) => typed.into(),
        }
    }

    /// Whether the rules that are chosen have a use for a field.
    pub fn uses(&self, name: &str) -> bool {
        let (stem, racer) = split(name);
        let rule = self.text(&format!("rule{racer}"));
        match stem {
            "eta" => !rule.is_empty(),
            "beta" => ["momentum", "nesterov"].contains(&&*rule),
            "own" => rule == "own",
            _ => true,
        }
    }

    /// The numbers in a field: one for each of `names`, by which the text may give them in any order.
    pub fn numbers(&self, name: &str, names: &[Vec<String>]) -> Result<Vec<f64>> {
        let size = names.len();
        let numbers = |reading: Reading| {
            let has_comparison = reading.phrases.iter().any(|phrase| matches!(phrase, Phrase::Chain(..)));
            match size {
                _ if reading.formulas().len() == size && !has_comparison => {
                    Ok(reading.sort_by_name(names)?.formulas().into_iter().map(Formula::value).collect())
                }
                1 => bail!("On attend un seul nombre.", "One number is expected."),
                _ => {
                    bail!("On attend {size} nombres, séparés par « ; ».", "{size} numbers are expected, parted by “;”.")
                }
            }
        };
        Self::blame(name, formula::read(&self.text(name), &Vocabulary::default(), numbers))
    }

    pub fn number(&self, name: &str) -> Result<f64> {
        let names = match split(name).0 {
            "eta" => vec![Self::label(name), "α".into()],
            _ => vec![Self::label(name)],
        };
        Ok(self.numbers(name, &[names])?[0])
    }

    /// What a field is called.
    pub fn label(name: &str) -> String {
        match split(name) {
            ("cost", _) => tr!("Coût", "Cost"),
            ("from", _) => tr!("Départ", "Start"),
            ("over", _) => tr!("Cadre", "Frame"),
            ("steps", _) => tr!("Itérations", "Steps"),
            ("rule", "") => tr!("Règle", "Rule"),
            ("rule", _) => tr!("Contre", "Against"),
            ("own", _) => tr!("Mises à jour", "Updates"),
            ("beta", _) => "β".into(),
            _ => "η".into(),
        }
    }

    /// Names the field in its error.
    pub fn blame<T>(name: &str, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|fault| error!("{} — {fault}", "{} — {fault}", Self::label(name)))
    }
}

fn split(name: &str) -> (&str, &'static str) {
    name.strip_suffix(RACERS[1]).map_or((name, RACERS[0]), |stem| (stem, RACERS[1]))
}

/// Numbers as a field shows them, and reads them back.
pub(crate) fn written(numbers: &[f64]) -> String {
    numbers.iter().map(|&number| Formula::number(number).to_string()).collect::<Vec<_>>().join(" ; ")
}

/// The round values that a field's slider stops on. Any other can be typed.
pub(crate) struct Slider(pub Vec<f64>);

impl Slider {
    pub fn of(name: &str) -> Option<Self> {
        let decades = |powers: std::ops::Range<i32>| {
            let digits = (10..20).chain((20..50).step_by(2)).chain((50..100).step_by(5));
            let value = |digits: i32, power: i32| format!("{digits}e{}", power - 1).parse().unwrap_or_default();
            let last = value(10, powers.end);
            powers.flat_map(move |power| digits.clone().map(move |digits| value(digits, power))).chain([last])
        };
        Some(Self(match split(name).0 {
            "eta" => decades(-4..1).collect(),
            "beta" => (0..100).map(|hundredths| f64::from(hundredths) / 100.0).collect(),
            "steps" => (0..10).map(f64::from).chain(decades(1..3)).collect(),
            _ => return None,
        }))
    }

    /// The rank of the last notch that is not above a value.
    pub fn notch(&self, value: f64) -> usize {
        self.0.partition_point(|notch| *notch <= value).saturating_sub(1)
    }
}
