//! What a run leaves behind: each step from step 0, with no opinion on it.

use super::State;
use crate::objective::{Obstacle, Real};
use crate::{limits, vector};
use aligned_vec::AVec;

/// The cost, the position and the slope at each step.
pub struct Trace<R = f64> {
    pub(super) costs: Vec<f64>,
    pub(super) positions: Vec<R>,
    pub(super) slopes: Vec<R>,
    pub(super) end: AVec<R>,
    /// The step that was proposed and not taken. A longer run would go on from there.
    pub(super) next: State<R>,
    pub(super) obstacle: Option<Obstacle>,
}

impl<R: Real> Trace<R> {
    pub(super) fn new(start: State<R>) -> Self {
        Self {
            costs: Vec::new(),
            positions: Vec::new(),
            slopes: Vec::new(),
            end: start.θ.clone(),
            next: start,
            obstacle: None,
        }
    }

    /// Takes the step that was proposed.
    pub(super) fn advance(&mut self, cost: f64, slope: &[R]) {
        std::mem::swap(&mut self.end, &mut self.next.θ);
        self.costs.push(cost);
        if slope.len() <= limits::VARIABLES {
            self.positions.extend_from_slice(&self.end);
            self.slopes.extend_from_slice(slope);
        }
    }

    /// How many steps were taken.
    pub fn steps(&self) -> usize {
        self.costs.len().saturating_sub(1)
    }

    /// The cost at each step.
    pub fn costs(&self) -> &[f64] {
        &self.costs
    }

    /// The position at each step, unless there are more parameters than a cost may have, as in the network.
    pub fn positions(&self) -> std::slice::ChunksExact<'_, R> {
        self.positions.chunks_exact(self.end.len().max(1))
    }

    /// The last position.
    pub fn end(&self) -> &[R] {
        &self.end
    }

    /// What kept the run from going on, if anything did.
    pub fn obstacle(&self) -> Option<Obstacle> {
        self.obstacle
    }
}

impl Trace {
    /// The position at step t. One past the last step, it is the one that was proposed.
    pub(crate) fn position(&self, t: usize) -> &[f64] {
        self.positions().nth(t).unwrap_or(&self.next.θ)
    }

    pub(crate) fn slope(&self, t: usize) -> &[f64] {
        &self.slopes[t * self.end.len()..][..self.end.len()]
    }

    /// The length of the move that leaves step t.
    pub(crate) fn stride(&self, t: usize) -> f64 {
        vector::distance(self.position(t), self.position(t + 1))
    }

    /// The longest of the moves that leave these steps, or 0 if there are none.
    pub(crate) fn max_stride(&self, steps: std::ops::Range<usize>) -> f64 {
        steps.map(|t| self.stride(t)).fold(0.0, f64::max)
    }

    /// Whether the run has turned back within its last few dozen steps.
    pub(crate) fn has_just_turned(&self) -> bool {
        (1..=self.steps()).rev().take(48).any(|t| self.turns_back(t))
    }

    /// Whether the move that leaves step t goes against the one that led to it.
    pub(crate) fn turns_back(&self, t: usize) -> bool {
        let [before, here, after] = [t - 1, t, t + 1].map(|t| self.position(t));
        (0..here.len()).map(|i| (here[i] - before[i]) * (after[i] - here[i])).sum::<f64>() < 0.0
    }
}
