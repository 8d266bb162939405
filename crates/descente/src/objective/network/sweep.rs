//! One parameter varies while the 101 769 others stay frozen.

use super::line::Line;
use super::passes::Activation;
use super::staircase::Staircase;
use super::{CHUNK, Digits, Network, Parameter, ParameterName};
use crate::Result;
use crate::input::{self, Number};
use crate::objective::dual::EDGE;
use crate::objective::{Curve, Dual};
use crate::sampling::spaced;
use std::sync::Arc;

/// Points at which the cost is computed.
const POINTS: usize = 400;

/// A sweep being set up. [`on`](Self::on) runs it.
#[derive(Clone)]
pub struct SweepSettings {
    network: Network,
    parameter: Result<Parameter>,
    range: Option<[f64; 2]>,
}

/// The error rate and the cost along one parameter.
#[derive(Clone)]
pub struct Sweep {
    line: Arc<Line>,
    stairs: Arc<Staircase>,
    range: [f64; 2],
    costs: Vec<f64>,
}

/// Why a sweep meets no jump.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flatness {
    /// The weight's pixel is blank in every image.
    BlankPixel(usize),
    /// The weight's neuron is off for every image.
    SilentNeuron(usize),
    /// The logits move, but no decision changes between right and wrong.
    NoFlip { nearest: Option<f64> },
}

impl Network {
    /// Prepares to vary one parameter, with all the others held: `network.sweep("b2[3]").on(&images, 40)?`.
    ///
    /// The names are `W1[neuron, pixel]`, `b1[neuron]`, `W2[digit, neuron]` and `b2[digit]`.
    pub fn sweep(&self, parameter: impl ParameterName) -> SweepSettings {
        SweepSettings { network: self.clone(), parameter: parameter.resolve(), range: None }
    }
}

impl SweepSettings {
    /// The range to sweep: `network.sweep("b2[3]").over(-5, 5).on(&images, 40)?`.
    ///
    /// Without it, the range is chosen to show the jumps.
    pub fn over(&self, from: impl Number, to: impl Number) -> Self {
        Self { range: Some([from.to_f64(), to.to_f64()]), ..self.clone() }
    }

    /// Sweeps on the first `n` of `images`: `network.sweep("b1[12]").on(&images, 40)?`.
    pub fn on(&self, images: &Digits, n: impl Number) -> Result<Sweep> {
        self.run(images.first(n)?)
    }

    fn run(&self, images: Digits) -> Result<Sweep> {
        let parameter = self.parameter.clone()?;
        let range = self.range.map(input::interval).transpose()?;
        let origin = self.network.weights[parameter.offset()].into();
        let line = Line {
            activations: self.network.activations(&images),
            network: self.network.clone(),
            images,
            parameter,
            origin,
        };
        let stairs = line.staircase();
        let range = range.unwrap_or_else(|| range_of_jumps(&stairs.jumps, origin));
        Ok(Sweep { costs: line.costs(range, POINTS), line: Arc::new(line), stairs: Arc::new(stairs), range })
    }
}

/// A range that shows the present value and the jumps, but for stragglers that would squash the rest.
fn range_of_jumps(jumps: &[f64], origin: f64) -> [f64; 2] {
    let mut distances: Vec<f64> = jumps.iter().map(|jump| (jump - origin).abs()).collect();
    if distances.is_empty() {
        return [origin - 5.0, origin + 5.0];
    }
    let reach = 3.0 * *distances.select_nth_unstable_by((jumps.len() - 1) / 2, f64::total_cmp).1;
    let near = jumps.iter().filter(|&jump| (jump - origin).abs() <= reach);
    let [from, to] = near.fold([origin; 2], |[from, to], &jump| [from.min(jump), to.max(jump)]);
    let margin = (0.08 * (to - from)).max(0.05);
    [from - margin, to + margin]
}

impl Sweep {
    /// The range swept: `sweep.range()`.
    pub fn range(&self) -> (f64, f64) {
        self.range.into()
    }

    /// Where the error rate jumps within the range: `sweep.jumps()`.
    pub fn jumps(&self) -> Vec<f64> {
        self.stairs.jumps[self.stairs.tread(self.range[0])..self.stairs.tread(self.range[1])].to_vec()
    }

    /// The error rate before the first jump, then after each: `sweep.error_rates()`.
    pub fn error_rates(&self) -> Vec<f64> {
        (self.stairs.tread(self.range[0])..=self.stairs.tread(self.range[1]))
            .map(|tread| self.error_on(tread))
            .collect()
    }

    /// The cost at 400 evenly spaced values, as (θ, cost): `sweep.costs()`.
    pub fn costs(&self) -> Vec<(f64, f64)> {
        spaced(self.range, POINTS).zip(self.costs.iter().copied()).collect()
    }

    /// The error rate as a curve to descend on: `sweep.error_curve()`.
    ///
    /// It has no slope at a jump, and slope 0 elsewhere.
    pub fn error_curve(&self) -> Curve {
        let sweep = self.clone();
        let error = move |θ: Dual| {
            let tread = sweep.stairs.tread(θ.value);
            let on_jump = tread > 0 && sweep.stairs.jumps[tread - 1] == θ.value;
            θ.chain(sweep.error_on(tread), if on_jump { f64::NAN } else { 0.0 }, 0.0).marked(EDGE, on_jump)
        };
        Curve::new(error).over(self.range[0], self.range[1]).letters("θ", "E")
    }

    /// The cost as a curve to descend on: `sweep.cost_curve()`.
    pub fn cost_curve(&self) -> Curve {
        let line = self.line.clone();
        let mut curve = Curve::new(move |θ| line.cost(θ));
        curve.cost = curve.cost.visiting(8 * self.size());
        curve.over(self.range[0], self.range[1])
    }

    fn error_on(&self, tread: usize) -> f64 {
        (self.size() - self.stairs.correct[tread]) as f64 / self.size() as f64
    }

    pub(crate) fn size(&self) -> usize {
        self.line.images.size()
    }

    pub(crate) fn parameter(&self) -> Parameter {
        self.line.parameter
    }

    /// The parameter's value in the network, with the error rate and the cost there.
    pub(crate) fn present(&self) -> [f64; 3] {
        let θ = self.line.origin;
        let total: f64 = self.line.activations.iter().flat_map(|chunk| &chunk.costs).take(self.size()).sum();
        [θ, self.error_on(self.stairs.tread(θ)), total / self.size() as f64]
    }

    /// Whether the cost is itself a staircase.
    pub(crate) fn cost_has_steps(&self) -> bool {
        self.line.network.activation == Activation::Binary
            && matches!(self.parameter(), Parameter::W1 { .. } | Parameter::B1 { .. })
    }

    /// The cost of a binary network as exact steps: where it jumps, and its value on each tread.
    pub(crate) fn cost_steps(&self) -> (Vec<f64>, Vec<f64>) {
        let [from, to] = self.range;
        let mut changes = Vec::new();
        for chunk in 0..self.line.activations.len() {
            let mut before = 0.0;
            self.line.each_piece(chunk, |piece| {
                let (jump, cost) = (self.line.origin + piece.from, piece.cost(0.0)[0] / self.size() as f64);
                if from < jump && jump < to {
                    changes.push((jump, cost - before));
                }
                before = cost;
            });
        }
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut levels = vec![self.costs[0]];
        for (_, change) in &changes {
            levels.push(levels[levels.len() - 1] + change);
        }
        (changes.into_iter().map(|(jump, _)| jump).collect(), levels)
    }

    pub(crate) fn flatness(&self) -> Option<Flatness> {
        if self.stairs.tread(self.range[0]) < self.stairs.tread(self.range[1]) {
            return None;
        }
        let Line { images, activations, origin, .. } = &*self.line;
        let every = |holds: &dyn Fn(usize) -> bool| (0..images.size()).all(holds);
        Some(match self.parameter() {
            Parameter::W1 { pixel, .. } if every(&|n| images.input(n, pixel) == 0.0) => Flatness::BlankPixel(pixel),
            Parameter::W2 { neuron, .. } if every(&|n| activations[n / CHUNK].sums[n % CHUNK][neuron] <= 0.0) => {
                Flatness::SilentNeuron(neuron)
            }
            _ => {
                let nearest =
                    self.stairs.jumps.iter().copied().min_by(|a, b| (a - origin).abs().total_cmp(&(b - origin).abs()));
                Flatness::NoFlip { nearest }
            }
        })
    }
}
