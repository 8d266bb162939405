//! What a question asks for, in words.

use super::question::{Length, Question, Shape};
use super::variable::Variable;
use crate::objective::formula;
use crate::text::language::tr;
use crate::text::notation::counted;

impl Question {
    /// The shape of an answer.
    pub fn expected(&self) -> String {
        self.described_as(self.shape)
    }

    pub fn described_as(&self, shape: Shape) -> String {
        let (size, names) = (self.size, self.names().join(", "));
        let quoted = if self.is_typed { String::new() } else { tr!(", entre guillemets", ", in quotes") };
        match (shape, size) {
            (Shape::Numbers, 1) => tr!("un nombre ou un calcul", "a number or a calculation"),
            (Shape::Numbers, _) => tr!("{size} nombres, séparés par « ; »", "{size} numbers, parted by “;”"),
            (Shape::Interval, _) => {
                let x = if names.is_empty() { "x" } else { &names };
                tr!(
                    "un intervalle{quoted}, écrit comme ]2 ; 5] ou 2 < {x} ≤ 5",
                    "an interval{quoted}, written like (2, 5] or 2 < {x} ≤ 5"
                )
            }
            (Shape::Rule, _) if self.is_typed => tr!(
                "des mises à jour en θ, g, η et t, une par ligne, comme θ ← θ + 1",
                "updates in θ, g, η and t, one on each line, such as θ ← θ + 1"
            ),
            (Shape::Rule, _) => tr!("une règle, écrite avec Rule::new", "a rule, written with Rule::new"),
            (Shape::Code, _) if !self.is_typed => self.function(),
            (Shape::Formula | Shape::Code, _) if names.is_empty() => tr!("une formule", "a formula"),
            (Shape::Formula | Shape::Code, 1) => tr!("une formule en {names}{quoted}", "a formula in {names}{quoted}"),
            (Shape::Formula | Shape::Code, _) => tr!(
                "{size} formules en {names}{quoted}, séparées par « ; »",
                "{size} formulas in {names}{quoted}, parted by “;”"
            ),
        }
    }

    fn function(&self) -> String {
        let parameter = |(variable, letter): (&Variable, char)| {
            let name = if variable.name.is_empty() { letter.to_string() } else { formula::typed(&variable.name) };
            name + [": f64", ": i32", ": Vec<f64>"][variable.kind as usize]
        };
        let parameters = self.variables.iter().zip('a'..).map(parameter).collect::<Vec<_>>().join(", ");
        let returned = match self.length {
            Length::Fixed => counted(self.size, tr!("nombre", "number"), tr!("nombres", "numbers")),
            Length::SameAsInput => tr!("une liste de même longueur", "a list of the same length"),
            Length::Variable => tr!("une liste", "a list"),
        };
        tr!("une fonction |{parameters}| qui rend {returned}", "a function |{parameters}| that returns {returned}")
    }
}
