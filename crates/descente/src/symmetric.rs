//! Symmetric matrices whose variables may be in very different units, as Hessians are.

use nalgebra::{DMatrix, DVector, Dyn, SymmetricEigen};

/// The eigendecomposition of a symmetric matrix, once each variable is scaled so that its diagonal entry is ±1.
pub(crate) struct Symmetric {
    scales: DVector<f64>,
    /// An eigenvalue that rounding could explain is 0.
    eigen: SymmetricEigen<f64, Dyn>,
}

impl Symmetric {
    /// None if an entry is not finite once scaled.
    pub fn new(matrix: &[Vec<f64>]) -> Option<Self> {
        let size = matrix.len();
        let scales =
            DVector::from_fn(size, |i, _| if matrix[i][i] == 0.0 { 1.0 } else { matrix[i][i].abs().sqrt().recip() });
        let scaled = DMatrix::from_fn(size, size, |i, j| matrix[i][j] * scales[i] * scales[j]);
        let mut eigen = scaled.iter().all(|entry| entry.is_finite()).then(|| scaled.symmetric_eigen())?;
        let rounding = 1e-14 * eigen.eigenvalues.abs().sum();
        eigen.eigenvalues.iter_mut().filter(|value| value.abs() <= rounding).for_each(|value| *value = 0.0);
        Some(Self { scales, eigen })
    }

    /// Whether some eigenvalue is negative, whether one is zero, and whether one is positive.
    pub fn signs(&self) -> [bool; 3] {
        [f64::lt, f64::eq, f64::gt].map(|compare| self.eigen.eigenvalues.iter().any(|value| compare(value, &0.0)))
    }

    /// An x that the matrix turns into `target`, if there is one.
    pub fn solve(&self, target: &[f64]) -> Option<Vec<f64>> {
        let (x, residual) = self.nearest(target);
        (residual <= 1e-6).then_some(x)
    }

    /// The least-squares x, and its residual as a fraction of `target`.
    pub fn nearest(&self, target: &[f64]) -> (Vec<f64>, f64) {
        let SymmetricEigen { eigenvalues, eigenvectors } = &self.eigen;
        let components = eigenvectors.tr_mul(&DVector::from_column_slice(target).component_mul(&self.scales));
        let solved =
            components.zip_map(eigenvalues, |component, value| if value == 0.0 { 0.0 } else { component / value });
        let residual = components.zip_map(eigenvalues, |component, value| if value == 0.0 { component } else { 0.0 });
        let x = (eigenvectors * solved).component_mul(&self.scales);
        (x.data.into(), residual.amax() / components.amax().max(f64::MIN_POSITIVE))
    }
}

/// The eigenvalues and eigenvectors of a small symmetric matrix. Jacobi's rotations keep the small ones accurate beside
/// large ones, as variables in very different units require, while nalgebra's QR iteration loses them.
pub(crate) fn principal_axes(mut matrix: Vec<Vec<f64>>) -> impl Iterator<Item = (f64, Vec<f64>)> {
    let size = matrix.len();
    let mut axes: Vec<Vec<f64>> = (0..size).map(|i| (0..size).map(|j| f64::from(i == j)).collect()).collect();
    let sweeps = (8 * size.saturating_sub(2) + 1).min(20);
    for (p, q) in (0..sweeps).flat_map(|_| (0..size).flat_map(|q| (0..q).map(move |p| (p, q)))) {
        let shared = matrix[p][q];
        if shared.abs() <= 1e-18 * matrix[p][p].abs().sqrt() * matrix[q][q].abs().sqrt() {
            continue;
        }
        let (sin, cos) = (0.5 * (2.0 * shared / (matrix[q][q] - matrix[p][p])).atan()).sin_cos();
        let turned = |a: f64, b: f64| (cos * a - sin * b, sin * a + cos * b);
        for k in 0..size {
            (axes[p][k], axes[q][k]) = turned(axes[p][k], axes[q][k]);
            if k != p && k != q {
                (matrix[p][k], matrix[q][k]) = turned(matrix[p][k], matrix[q][k]);
                (matrix[k][p], matrix[k][q]) = (matrix[p][k], matrix[q][k]);
            }
        }
        matrix[p][p] -= sin / cos * shared;
        matrix[q][q] += sin / cos * shared;
        (matrix[p][q], matrix[q][p]) = (0.0, 0.0);
    }
    axes.into_iter().enumerate().map(move |(i, axis)| (matrix[i][i], axis))
}
