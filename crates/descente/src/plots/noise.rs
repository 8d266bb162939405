//! The gradients of batches, as a cloud around the true one.

use super::{Plot, Subject};
use crate::figure::Figure;
use crate::figure::panel::{Mark, Panel};
use crate::figure::scene::Scene;
use crate::figure::style::{self, BLUE, BRICK, Marker};
use crate::run::Estimates;
use crate::text::language::tr;
use crate::text::notation::{about, count, theta};
use crate::vector::norm;

impl Plot for Estimates {
    fn plot(&self) -> Figure {
        let axes = self.data.usual_axes();
        let (shown, rows) = (|gradient: &Vec<f64>| axes.map(|axis| gradient[axis]), count(self.rows));
        let [x, y] = axes.map(|axis| format!("∂J/∂{}", theta(axis)));
        let cloud = Mark::Dots(self.gradients.iter().map(shown).collect(), BLUE, Marker::Disc, 2.0);
        let panel = Panel::new(x, y)
            .title(tr!("lots de {rows}", "batches of {rows}"))
            .with(Mark::Guide(0, 0.0).layer())
            .with(Mark::Guide(1, 0.0).layer())
            .with(cloud.named(tr!("un lot", "one batch")))
            .with(Mark::Arrows(vec![[0.0; 2], shown(&self.truth)], style::ACCENT).layer())
            .with(Mark::dot(shown(&self.truth), BRICK).labelled(tr!("vrai gradient", "true gradient")));
        let (noise, size) = (about(self.noise()), about(norm(&self.truth)));
        let caption = tr!(
            "Chaque point est le gradient d'un lot de {rows}. Il s'écarte typiquement de {noise} du vrai, dont la taille est {size}.",
            "Each dot is the gradient of a batch of {rows}. It is typically {noise} away from the true one, whose size is {size}."
        );
        Figure(Ok(Scene::new("estimates", vec![panel], caption)))
    }
}
