//! The cost along one parameter, at many evenly spaced points at once.
//!
//! An image costs ln Σ exp(lead + rate × s). On an even grid each exponential is a geometric
//! sequence, so it takes one multiplication per point. And a sum of logarithms is the logarithm of
//! a product, so all the images share one logarithm per point.

use super::CLASSES;
use super::staircase::Piece;
use std::ops::Range;

/// Grid points advanced together.
const LANES: usize = 16;
/// Exponents within this bound neither overflow nor underflow.
const SAFE: f64 = 300.0;

impl Piece {
    /// The image's cost at s, and its two derivatives.
    #[inline]
    pub fn cost(&self, s: f64) -> [f64; 3] {
        let leads: [f64; CLASSES] = std::array::from_fn(|digit| self.leads[digit] + self.rates[digit] * s);
        let top = leads.into_iter().fold(0.0, f64::max);
        let weights = leads.map(|lead| (lead - top).exp());
        let total: f64 = weights.iter().sum();
        let mean = |power: i32| {
            weights.iter().zip(self.rates).map(|(weight, rate)| weight * rate.powi(power)).sum::<f64>() / total
        };
        [top + total.ln(), mean(1), mean(2) - mean(1).powi(2)]
    }
}

/// The summed cost of many images at s = first, first + step, …
pub(super) struct CostSum {
    first: f64,
    step: f64,
    size: usize,
    /// The part of the sum that is still a product. It is at least 1.
    products: Vec<f64>,
    /// A bound on the logarithm of every product.
    growth: f64,
    /// The part of the sum that is already a logarithm.
    logs: Vec<f64>,
    /// Changes from one point to the next, from pieces of constant cost.
    shifts: Vec<f64>,
    scratch: Vec<f64>,
}

impl CostSum {
    pub fn new(first: f64, step: f64, size: usize) -> Self {
        let (logs, shifts, scratch) = (vec![0.0; size], vec![0.0; size + 1], vec![0.0; size + LANES]);
        Self { first, step, size, products: vec![1.0; size], growth: 0.0, logs, shifts, scratch }
    }

    fn at(&self, point: usize) -> f64 {
        self.first + point as f64 * self.step
    }

    #[inline(always)]
    pub fn add(&mut self, piece: &Piece) {
        let point = |s: f64| (((s - self.first) / self.step).ceil().max(0.0) as usize).min(self.size);
        let points = point(piece.from)..point(piece.to);
        if points.is_empty() {
            return;
        }
        if piece.rates == [0.0; CLASSES] {
            let [cost, ..] = piece.cost(0.0);
            self.shifts[points.start] += cost;
            self.shifts[points.end] -= cost;
            return;
        }
        let ends = [self.at(points.start), self.at(points.end + LANES)];
        let (mut lowest, mut highest) = (0.0, 0.0);
        for (lead, rate) in piece.leads.iter().zip(piece.rates) {
            for exponent in ends.map(|s| lead + rate * s) {
                lowest = if exponent < lowest { exponent } else { lowest };
                highest = if exponent > highest { exponent } else { highest };
            }
        }
        if -SAFE < lowest && highest < SAFE {
            self.multiply(piece, points, highest + (CLASSES as f64).ln());
        } else {
            for point in points {
                self.logs[point] += piece.cost(self.at(point))[0];
            }
        }
    }

    #[inline(always)]
    fn multiply(&mut self, piece: &Piece, points: Range<usize>, growth: f64) {
        if self.growth + growth > 2.0 * SAFE {
            self.shed_exponents();
        }
        self.growth += growth;

        // Terms that grow at the same rate are one term. Along an output parameter only one is left.
        let start = self.at(points.start);
        let (mut constant, mut terms, mut count) = (0.0, [(0.0, 0.0); CLASSES], 0);
        for (&lead, &rate) in piece.leads.iter().zip(&piece.rates) {
            let weight = (lead + rate * start).exp();
            if rate == 0.0 {
                constant += weight;
            } else if count > 0 && terms[count - 1].1 == rate {
                terms[count - 1].0 += weight;
            } else {
                terms[count] = (weight, rate);
                count += 1;
            }
        }
        if let [(weight, rate)] = terms[..count] {
            let multiply = |product: &mut f64, term: f64| *product *= constant + term;
            return with_geometric(&mut self.products[points], weight, (rate * self.step).exp(), multiply);
        }
        let sums = &mut self.scratch[..points.len().next_multiple_of(LANES)];
        sums.fill(constant);
        for &(weight, rate) in &terms[..count] {
            with_geometric(sums, weight, (rate * self.step).exp(), |sum, term| *sum += term);
        }
        for (product, sum) in self.products[points].iter_mut().zip(sums) {
            *product *= *sum;
        }
    }

    /// Moves each product's power of two into `logs`, before it can overflow.
    #[inline(always)]
    fn shed_exponents(&mut self) {
        const MANTISSA: u64 = (1 << 52) - 1;
        for (product, log) in self.products.iter_mut().zip(&mut self.logs) {
            let bits = product.to_bits();
            *log += f64::from((bits >> 52) as i32 - 1023) * std::f64::consts::LN_2;
            *product = f64::from_bits(bits & MANTISSA | 1.0_f64.to_bits());
        }
        self.growth = 1.0;
    }

    /// The sum at each point, plus `constant`.
    pub fn totals(self, mut constant: f64) -> Vec<f64> {
        let total = |point: usize| {
            constant += self.shifts[point];
            constant + self.logs[point] + self.products[point].ln()
        };
        (0..self.size).map(total).collect()
    }
}

/// Combines the i-th value with first × ratioⁱ.
#[inline(always)]
fn with_geometric(values: &mut [f64], first: f64, ratio: f64, combine: impl Fn(&mut f64, f64)) {
    let (mut terms, mut leap) = ([first; LANES], ratio);
    for bit in [1, 2, 4, 8] {
        for (lane, term) in terms.iter_mut().enumerate() {
            *term *= if lane & bit == 0 { 1.0 } else { leap };
        }
        leap *= leap;
    }
    let (groups, rest) = values.as_chunks_mut::<LANES>();
    for group in groups {
        for lane in 0..LANES {
            combine(&mut group[lane], terms[lane]);
            terms[lane] *= leap;
        }
    }
    rest.iter_mut().zip(terms).for_each(|(value, term)| combine(value, term));
}
