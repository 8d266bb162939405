//! What one example costs, given the score z = θ₀ + θ₁x₁ + θ₂x₂ + … that it gets.

use crate::objective::Dual;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Loss {
    /// (z − y)² / 2.
    Squares,
    /// ln(1 + eᶻ) − yz, for y = 0 or 1: the cross-entropy of the probability σ(z).
    Logistic,
}

/// σ(z) = 1 / (1 + e⁻ᶻ).
pub(crate) fn sigmoid(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

impl Loss {
    pub fn by_definition(self, z: Dual, y: f64) -> Dual {
        match self {
            Self::Squares => 0.5 * (z - y).powi(2),
            Self::Logistic => (1.0 + z.exp()).ln() - y * z,
        }
    }

    /// The summed cost of up to a thousand examples. Each score is replaced by the cost's slope along it, ŷ − y.
    #[inline(always)]
    pub fn total(self, scores: &mut [f64], targets: impl Iterator<Item = f64>) -> f64 {
        // A sum of logarithms is the logarithm of a product, which is kept as its excess over 1.
        let (mut total, mut excess) = (0.0, 0.0_f64);
        for (z, y) in scores.iter_mut().zip(targets) {
            if self == Self::Squares {
                *z -= y;
                total += 0.5 * *z * *z;
            } else {
                let side = 2.0 * y - 1.0;
                let (margin, small) = (side * *z, (-z.abs()).exp());
                total += (-margin).max(0.0);
                excess += small + small * excess;
                *z = -side * if margin > 0.0 { small } else { 1.0 } / (1.0 + small);
            }
        }
        total + excess.ln_1p()
    }

    /// The second derivative along the score.
    pub fn curvature(self, z: f64) -> f64 {
        if self == Self::Squares { 1.0 } else { sigmoid(z) * sigmoid(-z) }
    }
}
