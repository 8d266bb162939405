//! Going through examples a few at a time, in an order that is drawn anew for each epoch.

pub(super) struct Shuffle {
    order: Vec<usize>,
    size: usize,
    random: fastrand::Rng,
    /// Where the batch at hand ends.
    end: usize,
}

impl Shuffle {
    /// Batches of `size`, out of that many `examples`. There is none at hand yet.
    pub fn new(examples: usize, size: usize, seed: u64) -> Self {
        Self { order: (0..examples).collect(), size, random: fastrand::Rng::with_seed(seed), end: examples }
    }

    pub fn advance(&mut self) {
        if self.end >= self.order.len() {
            self.random.shuffle(&mut self.order);
            self.end = 0;
        }
        self.end += self.size;
    }

    /// The last batch of an epoch may be shorter than the others.
    pub fn batch(&self) -> &[usize] {
        &self.order[self.end - self.size..self.end.min(self.order.len())]
    }

    /// The batch after this one, unless it opens another epoch.
    pub fn upcoming(&self) -> &[usize] {
        self.order.get(self.end..self.end + self.size).unwrap_or_default()
    }
}
