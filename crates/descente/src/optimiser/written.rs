//! A rule that is typed as on paper.

use super::{About, Optimiser, Step};
use crate::Result;
use crate::objective::Dual;
use crate::objective::formula::{Updates, Vocabulary};
use crate::text::language::tr;

/// Updates such as `v ← 0.9v + g ; θ ← θ − ηv`. Each name that they bring is remembered, and starts at 0.
pub(crate) struct Written(pub Updates);

impl Written {
    /// What a rule is given.
    pub const INPUTS: [&str; 4] = ["θ", "g", "η", "t"];

    /// The rule, if the text is made of updates.
    pub fn read(text: &str) -> Option<Result<Self>> {
        let mut vocabulary = Vocabulary::default();
        let inputs = Self::INPUTS.map(|name| vocabulary.add(name, &[]));
        let updates = Updates::read(text, &inputs, &vocabulary)?;
        Some(updates.and_then(|updates| updates.verify_sets(1).map(|()| Self(updates))))
    }
}

impl Optimiser for Written {
    fn step(&self, step: Step, next: &mut [f64]) {
        let size = step.θ.len();
        for (i, next) in next.iter_mut().enumerate() {
            let memory = step.memory.iter().skip(i).step_by(size).copied();
            let given = [step.θ[i], step.slope[i], step.η, step.t as f64].into_iter().chain(memory);
            let mut values: Vec<Dual> = given.map(Dual::from).collect();
            self.0.apply(&mut values);
            *next = values[0].value;
            let kept = step.memory.iter_mut().skip(i).step_by(size);
            kept.zip(&values[Self::INPUTS.len()..]).for_each(|(kept, value)| *kept = value.value);
        }
    }

    fn about(&self) -> About {
        let memory = self.0.names.len() - Self::INPUTS.len();
        About { name: Some(tr!("votre règle", "your rule")), memory, is_typed: true, ..About::default() }
    }
}
