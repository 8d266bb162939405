//! The error rate's staircase beside the cost.

use super::Plot;
use crate::figure::Figure;
use crate::figure::axis::Ticks;
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BRICK, Marker};
use crate::objective::network::{Flatness, Sweep};
use crate::plane::Point;
use crate::text::language::tr;
use crate::text::notation::{about, count, counted};

/// The outline of a staircase with these `jumps`, and one more level than jumps.
fn stairs(jumps: &[f64], levels: &[f64], (from, to): (f64, f64)) -> Vec<Point> {
    let starts = std::iter::once(from).chain(jumps.iter().copied());
    let ends = jumps.iter().copied().chain([to]);
    starts.zip(ends).zip(levels).flat_map(|((start, end), &level)| [[start, level], [end, level]]).collect()
}

impl Sweep {
    fn caption(&self, jumps: usize) -> String {
        let (parameter, images) =
            (self.parameter(), counted(self.size(), tr!("image", "image"), tr!("images", "images")));
        let finding = match self.flatness() {
            None => {
                let jumps = counted(jumps, tr!("saut", "jump"), tr!("sauts", "jumps"));
                tr!(
                    "Le taux d'erreur fait {jumps}, et sa pente est nulle partout ailleurs.",
                    "The error rate makes {jumps}, and its slope is zero everywhere else."
                )
            }
            Some(Flatness::BlankPixel(pixel)) => tr!(
                "Tout est plat : le pixel {pixel} y est toujours vide, donc ce poids ne multiplie que des zéros.",
                "Everything is flat: pixel {pixel} is always blank there, so this weight only multiplies zeros."
            ),
            Some(Flatness::SilentNeuron(neuron)) => tr!(
                "Tout est plat : le neurone {neuron} y reste éteint, donc ce poids ne multiplie que des zéros.",
                "Everything is flat: neuron {neuron} stays off there, so this weight only multiplies zeros."
            ),
            Some(Flatness::NoFlip { nearest: Some(jump) }) => tr!(
                "Le taux d'erreur est plat : aucune réponse ne passe de juste à fausse, ni l'inverse, dans cet intervalle ; le saut le plus proche est en {}.",
                "The error rate is flat: no answer turns from right to wrong, or back, in this range; the nearest jump is at {}.",
                about(jump)
            ),
            Some(Flatness::NoFlip { nearest: None }) => tr!(
                "Le taux d'erreur est plat : quelle que soit sa valeur, ce paramètre ne change le verdict d'aucune image.",
                "The error rate is flat: whatever its value, this parameter changes the verdict on no image."
            ),
        };
        tr!("Seul {parameter} varie, sur {images}. {finding}", "Only {parameter} varies, on {images}. {finding}")
    }
}

impl Plot for Sweep {
    fn plot(&self) -> Figure {
        let (range, jumps, rates) = (self.range(), self.jumps(), self.error_rates());
        let [present, error, cost] = self.present();
        let panel = |title: String, axis: &str, outline: Vec<Point>, now: f64| {
            let dot = Mark::Dots(vec![[present, now]], BRICK, Marker::Disc, 4.5)
                .labelled(tr!("valeur actuelle", "current value"));
            let line = Mark::Line(outline, style::CURVE).named(&title);
            Panel::new(self.parameter().to_string(), axis).title(title).range(0, range.into()).with(line).with(dot)
        };

        let mut met = vec![false; self.size() + 1];
        rates.iter().for_each(|rate| met[(rate * self.size() as f64).round() as usize] = true);
        let met = counted(
            met.iter().filter(|&&met| met).count(),
            tr!("valeur rencontrée", "value met"),
            tr!("valeurs rencontrées", "values met"),
        );
        let step = 1.0 / self.size() as f64;
        let errors = panel(tr!("le taux d'erreur", "the error rate"), "E", stairs(&jumps, &rates, range), error)
            .ticks(1, Ticks::Percent)
            .including(1, (rates[0] - step).max(0.0))
            .including(1, (rates[0] + step).min(1.0))
            .note(tr!("{met} sur {} possibles", "{met} out of {} possible", count(self.size() + 1)));

        let (outline, note) = if self.cost_has_steps() {
            let (jumps, levels) = self.cost_steps();
            (
                stairs(&jumps, &levels, range),
                tr!("activation binaire : des paliers aussi", "binary activation: flat treads too"),
            )
        } else {
            let costs = self.costs();
            let flat = costs.iter().all(|(_, cost)| (cost - costs[0].1).abs() <= 1e-12 * cost.abs());
            let note = if flat {
                tr!("constant ici", "constant here")
            } else {
                tr!("aucun saut : une infinité de valeurs", "no jump: infinitely many values")
            };
            (costs.into_iter().map(Into::into).collect(), note)
        };
        let costs = panel(tr!("le coût", "the cost"), "C", outline, cost).note(note);
        let costs = if self.cost_has_steps() { costs } else { costs.including(1, 0.0) };
        Figure(Ok(Scene::new("staircase", vec![errors, costs], self.caption(jumps.len()))))
    }
}
