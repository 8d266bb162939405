//! Random numbers that are the same each time a notebook is run.

use crate::input::Number;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A source of random numbers. Two with the same seed give the same numbers.
///
/// ```
/// use descente::prelude::*;
///
/// let (first, second) = (Random::new(7), Random::new(7));
/// assert_eq!(first.normal(0, 1), second.normal(0, 1));
/// ```
pub struct Random(Mutex<fastrand::Rng>);

impl Random {
    /// A source that starts from this seed: `Random::new(7)`.
    pub fn new(seed: impl Number) -> Self {
        Self(Mutex::new(fastrand::Rng::with_seed(seed.to_f64().to_bits())))
    }

    fn source(&self) -> MutexGuard<'_, fastrand::Rng> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The next number, spread evenly between two bounds: `random.uniform(-1, 1)`.
    pub fn uniform(&self, from: impl Number, to: impl Number) -> f64 {
        from.to_f64() + (to.to_f64() - from.to_f64()) * self.share()
    }

    /// The next number, from the normal law of this mean and standard deviation: `random.normal(0, 0.5)`.
    pub fn normal(&self, mean: impl Number, deviation: impl Number) -> f64 {
        mean.to_f64() + deviation.to_f64() * self.standard()
    }

    /// The next whole number between two bounds, both included: `random.integer(1, 6)`.
    pub fn integer(&self, from: i32, to: i32) -> i32 {
        self.source().i32(from.min(to)..=from.max(to))
    }

    fn share(&self) -> f64 {
        self.source().f64()
    }

    /// Box and Muller's transform.
    fn standard(&self) -> f64 {
        (-2.0 * (1.0 - self.share()).ln()).sqrt() * (std::f64::consts::TAU * self.share()).cos()
    }
}
