//! A cost followed by the values of its constants: `2kθ² ; k = 3`.

use super::{Formula, Label, Vocabulary, normalise_text, read_one, updates};
use crate::Result;
use crate::text::error::{bail, error};

/// Reads a cost in up to `variable_count` variables, with each constant replaced by its value.
pub(crate) fn read_cost(text: &str, variable_count: usize) -> Result<(Option<Label>, Formula)> {
    let text = normalise_text(text)?;
    let (mut cost, mut vocabulary, mut constants) = (text.as_str(), Vocabulary::free(variable_count), Vec::new());
    while let Some((rest, name, value)) = split_last_binding(cost) {
        let blame = |cause| error!("Pour {name} : {cause}", "For {name}: {cause}");
        let value = read_one(value, &Vocabulary::default()).map_err(blame)?.1;
        constants.push((vocabulary.add(name, &[]), value));
        cost = rest;
    }
    let (label, mut formula) = read_one(cost, &vocabulary)?;
    for (index, (name, value)) in constants.iter().enumerate() {
        let is_parameter = label.iter().any(|label| label.parameters.contains(name));
        if is_parameter || constants[..index].iter().any(|(other, _)| other == name) {
            bail!("« {name} » est défini deux fois.", "“{name}” is defined twice.");
        } else if !Formula::variables([&formula]).contains(name) {
            bail!("La formule n'utilise pas « {name} ».", "The formula does not use “{name}”.");
        }
        formula.substitute(name, value);
    }
    Ok((label, formula))
}

/// Splits `2kθ² ; k = 3` into `2kθ²`, `k` and `3`.
fn split_last_binding(text: &str) -> Option<(&str, &str, &str)> {
    let (head, value) = text.rsplit_once('=')?;
    let (before, name) = updates::split_last_name(head)?;
    let rest = updates::trim_separators(before);
    let separator = &before[before.len() - before.trim_start().len() + rest.len()..];
    (!rest.is_empty() && separator.contains(|c| c != ' ')).then_some((rest, name, value))
}

impl Formula {
    fn substitute(&mut self, name: &str, value: &Self) {
        let operands = match self {
            Self::Variable(variable) if variable == name => return *self = value.clone(),
            Self::Opposite(inner) | Self::Factorial(inner) => std::slice::from_mut(&mut **inner),
            Self::Operation(_, operands) => &mut operands[..],
            Self::Call(_, arguments) => arguments,
            Self::Number(_) | Self::Truncated(..) | Self::Constant(_) | Self::Variable(_) => return,
        };
        operands.iter_mut().for_each(|operand| operand.substitute(name, value));
    }
}
