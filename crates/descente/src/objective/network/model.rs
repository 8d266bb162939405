//! A network: creating one, scoring it, and making variants of it.

use super::digits::Store;
use super::inputs::Inputs;
use super::matrix::Rows;
use super::passes::{self, Activation, Forward, Logits, Tally};
use super::staircase::Piece;
use super::weights::{self, Weights, blocks_mut};
use super::{CHUNK, Digits, HIDDEN, PIXELS, ParameterName};
use crate::Result;
use crate::input::{self, Number};
use crate::sampling::spaced;
use crate::threads::in_parallel;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// A 784-128-10 network with ReLU, softmax and the mean cross-entropy as its cost.
///
/// ```
/// use descente::prelude::*;
///
/// let images = Digits::test()?;
/// let network = Network::new(1).train(&images).rate(0.1).epochs(1)?.network();
/// assert!(network.score(&images).error < 0.2);
/// # Ok::<(), descente::Error>(())
/// ```
#[derive(Clone)]
pub struct Network {
    pub(crate) weights: Arc<Weights>,
    pub(super) activation: Activation,
    pub(crate) seed: u64,
    /// The activations on the images last swept, since students sweep one network many times.
    remembered: Arc<Mutex<Option<Remembered>>>,
}

type Remembered = (Arc<Store>, Vec<Arc<Activations>>);

/// What the network computes on one chunk of images.
pub(super) struct Activations {
    pub sums: Rows,
    pub logits: Vec<Logits>,
    pub costs: Vec<f64>,
}

/// How a network does on some images.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The mean cross-entropy.
    pub cost: f64,
    /// The share of images that it gets wrong, from 0 to 1.
    pub error: f64,
}

impl Score {
    pub(crate) fn of(tallies: &[Tally]) -> Self {
        let tally = tallies.iter().copied().fold(Tally::default(), Tally::plus);
        Self { cost: tally.cost / tally.images as f64, error: tally.mistakes as f64 / tally.images as f64 }
    }
}

impl Network {
    /// An untrained network, with zero biases and weights drawn from `seed` as He advises: `Network::new(1)`.
    pub fn new(seed: impl Number) -> Self {
        Self::drawn(seed.to_f64().to_bits())
    }

    fn drawn(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut weights = weights::zeros();
        let layers = blocks_mut(&mut weights);
        for (rows, inputs) in [(layers.w1, PIXELS), (layers.w2, HIDDEN)] {
            for pair in rows.as_flattened_mut().as_chunks_mut::<2>().0 {
                // Box and Muller's transform gives two normal draws, here of variance 2 / inputs.
                let radius = (-4.0 * (1.0 - random.f32()).ln() / inputs as f32).sqrt();
                let (sin, cos) = (std::f32::consts::TAU * random.f32()).sin_cos();
                *pair = [radius * sin, radius * cos];
            }
        }
        Self { weights: Arc::new(weights), activation: Activation::Relu, seed, remembered: Arc::default() }
    }

    pub(crate) fn with_weights(&self, weights: Weights) -> Self {
        Self { weights: Arc::new(weights), remembered: Arc::default(), ..self.clone() }
    }

    /// The cost and the error rate on `images`: `network.score(&images)`.
    pub fn score(&self, images: &Digits) -> Score {
        let tallies = self.by_chunk(&images.store, 0..images.size(), |forward, labels| {
            let mut tally = Tally::default();
            for (logits, &label) in forward.logits.iter().zip(labels) {
                tally.count(logits, label.into());
            }
            tally
        });
        Score::of(&tallies)
    }

    /// The digit that the network reads in each image: `network.decisions(&images)`.
    pub fn decisions(&self, images: &Digits) -> Vec<usize> {
        let decide = |forward: Forward, _: &[u8]| forward.logits.iter().map(passes::decision).collect::<Vec<_>>();
        self.by_chunk(&images.store, 0..images.size(), decide).concat()
    }

    /// Runs the network on each chunk of some images, and has `read` look at it with the labels. The
    /// chunks do not depend on the number of threads, so neither does the result.
    fn by_chunk<T: Send>(
        &self,
        store: &Store,
        images: Range<usize>,
        read: impl Fn(Forward, &[u8]) -> T + Sync,
    ) -> Vec<T> {
        let chunks = store.images()[images.clone()].par_chunks(CHUNK).zip(store.labels[images].par_chunks(CHUNK));
        let forward = |images| passes::forward(&self.weights, self.activation, &Inputs::new(images));
        in_parallel(|| chunks.map(|(images, labels)| read(forward(images), labels)).collect())
    }

    /// The activations of the chunks that cover `images`.
    pub(super) fn activations(&self, images: &Digits) -> Vec<Arc<Activations>> {
        let store = &images.store;
        let mut remembered = self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        remembered.take_if(|(known, _)| !Arc::ptr_eq(known, store));
        let (_, chunks) = remembered.get_or_insert_with(|| (store.clone(), Vec::new()));
        let (known, needed) = (chunks.len(), images.size().div_ceil(CHUNK));
        let missing = known.min(needed) * CHUNK..store.labels.len().min(needed * CHUNK);
        if !missing.is_empty() {
            chunks.extend(self.by_chunk(store, missing, |Forward { sums, logits, .. }, labels| {
                let cost = |(logits, &label): (&Logits, &u8)| Piece::level(logits, label.into()).cost(0.0)[0];
                Arc::new(Activations { costs: logits.iter().zip(labels).map(cost).collect(), sums, logits })
            }));
        }
        chunks[..needed].to_vec()
    }

    /// The value of one parameter: `network.parameter("W1[12, 406]")?`.
    ///
    /// Its name is like `"W1[12, 406]"`, `"b1[12]"`, `"W2[3, 12]"` or `"b2[3]"`, or a number.
    pub fn parameter(&self, name: impl ParameterName) -> Result<f64> {
        Ok(self.weights[name.resolve()?.offset()].into())
    }

    /// The same network with one parameter changed: `network.with("b2[3]", 5)?`.
    pub fn with(&self, name: impl ParameterName, value: impl Number) -> Result<Self> {
        let parameter = name.resolve()?;
        let mut weights = Weights::clone(&self.weights);
        weights[parameter.offset()] = input::within(parameter, value.to_f64(), -1e9..=1e9)? as f32;
        Ok(self.with_weights(weights))
    }

    /// The slope of the cost on `images` along one parameter, by backpropagation: `network.slope("b2[3]", &images)?`.
    pub fn slope(&self, name: impl ParameterName, images: &Digits) -> Result<f64> {
        let offset = name.resolve()?.offset();
        self.check_differentiable()?;
        let mut gradient = weights::zeros();
        images.backpropagate(&self.weights, &(0..images.size()).collect::<Vec<_>>(), &mut gradient);
        Ok(gradient[offset].into())
    }

    pub(crate) fn check_differentiable(&self) -> Result<()> {
        if self.activation == Activation::Binary {
            crate::text::error::bail!(
                "Avec une activation binaire, aucune pente ne traverse la couche cachée : retirez .binary().",
                "With a binary activation, no slope gets through the hidden layer: remove .binary()."
            );
        }
        Ok(())
    }

    /// The same weights, with hidden neurons that answer only 0 or 1: `network.binary()`.
    pub fn binary(&self) -> Self {
        Self { activation: Activation::Binary, remembered: Arc::default(), ..self.clone() }
    }

    /// The same network with its hidden neurons in another order, drawn from `seed`: `network.permuted(7)`.
    pub fn permuted(&self, seed: u64) -> Self {
        let mut order: [usize; HIDDEN] = std::array::from_fn(|neuron| neuron);
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        let mut weights = Weights::clone(&self.weights);
        for row in weights.as_chunks_mut::<HIDDEN>().0 {
            *row = order.map(|neuron| row[neuron]);
        }
        self.with_weights(weights)
    }

    /// The network (1 − t) × this one + t × `other`: `network.towards(&Network::new(2), 0.5)?`.
    pub fn towards(&self, other: &Self, t: f64) -> Result<Self> {
        let t = input::within("t", t, -100.0..=100.0)? as f32;
        let mut weights = Weights::clone(&self.weights);
        for (weight, target) in weights.iter_mut().zip(other.weights.iter()) {
            *weight = (1.0 - t) * *weight + t * target;
        }
        Ok(self.with_weights(weights))
    }

    /// The cost on `images` at evenly spaced shares of the way to `other`, as (share, cost).
    pub(crate) fn costs_towards(&self, other: &Self, images: &Digits) -> Result<Vec<[f64; 2]>> {
        spaced([0.0, 1.0], 61).map(|share| Ok([share, self.towards(other, share)?.score(images).cost])).collect()
    }

    /// The straight-line distance between two networks' parameters: `network.distance(&Network::new(2))`.
    pub fn distance(&self, other: &Self) -> f64 {
        self.weights.iter().zip(other.weights.iter()).map(|(a, b)| f64::from(a - b).powi(2)).sum::<f64>().sqrt()
    }
}

impl Digits {
    /// Writes the gradient at θ of the mean cost on the images `batch`, and returns how θ did on them.
    pub(crate) fn backpropagate(&self, θ: &[f32], batch: &[usize], gradient: &mut [f32]) -> Tally {
        let images: Vec<_> = batch.iter().map(|&index| *self.image(index)).collect();
        let labels: Vec<_> = batch.iter().map(|&index| self.store.labels[index]).collect();
        passes::backward(θ, &Inputs::new(&images), &labels, gradient)
    }
}
