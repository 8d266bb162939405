//! Curves, surfaces and terrains from a formula typed as on paper.

use super::formula::{self, Formula};
use super::{Cost, Curve, Dual, Operand, Surface, Terrain};
use crate::input::Number;
use crate::limits;
use crate::look::Look;

/// The pairs that go together, for a formula that leaves a variable out.
const USUAL: [[&str; 2]; 3] = [["θ₁", "θ₂"], ["θ₀", "θ₁"], ["x", "y"]];

/// What defines a cost: a text such as `"θ² + 1"`, or a function on [`Dual`].
pub trait Definition<L> {
    #[doc(hidden)]
    fn define(self) -> L;
}

impl<R: Operand, F: Fn(Dual) -> R + Send + Sync + 'static> Definition<Curve> for F {
    fn define(self) -> Curve {
        Curve::new(self)
    }
}

impl<R: Operand, F: Fn(Dual, Dual) -> R + Send + Sync + 'static> Definition<Surface> for F {
    fn define(self) -> Surface {
        Surface::new(self)
    }
}

/// Naming a constant in a cost that is typed as on paper.
pub trait FormulaText {
    /// The formula, with a value for one of its names: `Curve::of("2kθ²".with("k", 1.5))`.
    ///
    /// It returns the text `2kθ² ; k = 1.5`, which can also be typed directly.
    fn with(&self, name: &str, value: impl Number) -> String;
}

impl FormulaText for str {
    fn with(&self, name: &str, value: impl Number) -> String {
        format!("{self} ; {name} = {}", Formula::number(value.to_f64()).plain())
    }
}

macro_rules! texts {
    ($($text:ty),*) => {$(
        impl Definition<Curve> for $text {
            fn define(self) -> Curve {
                let (cost, look) = read::<1>(&self, ["θ", ""]);
                Curve { cost, look }
            }
        }

        impl Definition<Surface> for $text {
            fn define(self) -> Surface {
                let (cost, look) = read::<2>(&self, USUAL[0]);
                Surface { cost, look }
            }
        }

        impl Definition<Terrain> for $text {
            fn define(self) -> Terrain {
                terrain(&self)
            }
        }
    )*};
}
texts!(&str, &&str, String, &String);

fn read<const N: usize>(text: &str, usual: [&str; 2]) -> (Cost, Look) {
    let (label, formula) = match formula::read_cost(text, N) {
        Ok(read) => read,
        Err(fault) => return (Cost::faulty(N, fault), Look::new(usual)),
    };
    let label = label.filter(|label| label.parameters.len() == N);
    let named = label.as_ref().map_or_else(|| Formula::variables([&formula]), |label| label.parameters.clone());
    let letters = match &named[..] {
        [] => usual,
        [only] if N == 1 => [only, ""],
        [only] => USUAL.into_iter().find(|pair| pair.contains(&only.as_str())).unwrap_or([only, usual[1]]),
        [first, second, ..] => [first.as_str(), second],
    };
    let mut look = Look { formula: Some(formula.to_string().into()), ..Look::new(letters) };
    if let Some(label) = label.filter(|label| !label.name.is_empty()) {
        look.cost = label.name.into();
    }
    let program = formula.program(&letters.map(str::to_owned)[..N]);
    let cost = Cost::new(N, move |θ| program(&std::array::from_fn::<_, N, _>(θ)));
    (cost.visiting(formula.parts().len().div_ceil(2)), look)
}

fn terrain(text: &str) -> Terrain {
    let (label, formula) = match formula::read_cost(text, limits::VARIABLES) {
        Ok(read) => read,
        Err(fault) => return Terrain::faulty(fault),
    };
    let declared = label.map(|label| label.parameters).filter(|names| !names.is_empty());
    let names = declared.unwrap_or_else(|| Formula::variables([&formula]));
    let (size, program) = (names.len() as f64, formula.program(&names));
    let mut terrain = Terrain::named(size, names, formula.parts().len(), program);
    terrain.look.formula = Some(formula.to_string().into());
    terrain
}
