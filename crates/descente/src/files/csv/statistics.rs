//! The count, sum and extremes of a column's values.

#[derive(Clone, Copy)]
pub(super) struct Statistics {
    pub count: usize,
    pub missing_count: usize,
    pub sum: f64,
    pub minimum: f64,
    pub maximum: f64,
}

impl Statistics {
    pub const EMPTY: Self =
        Self { count: 0, missing_count: 0, sum: 0.0, minimum: f64::INFINITY, maximum: f64::NEG_INFINITY };

    /// NaN counts as missing.
    pub fn from_values(values: impl Iterator<Item = f64>) -> Self {
        values.fold(Self::EMPTY, |statistics, value| {
            statistics.merge(if value.is_nan() {
                Self { missing_count: 1, ..Self::EMPTY }
            } else {
                Self { count: 1, missing_count: 0, sum: value, minimum: value, maximum: value }
            })
        })
    }

    #[inline]
    pub fn merge(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            missing_count: self.missing_count + other.missing_count,
            sum: self.sum + other.sum,
            minimum: if other.minimum < self.minimum { other.minimum } else { self.minimum },
            maximum: if other.maximum > self.maximum { other.maximum } else { self.maximum },
        }
    }

    /// The value of largest magnitude, with its sign.
    pub fn extreme(&self) -> f64 {
        if self.maximum >= -self.minimum { self.maximum } else { self.minimum }
    }
}
