//! Vectors and matrices in a few variables.

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(crate) fn norm(vector: &[f64]) -> f64 {
    length(vector.iter().copied())
}

pub(crate) fn distance(a: &[f64], b: &[f64]) -> f64 {
    length(a.iter().zip(b).map(|(a, b)| a - b))
}

fn length(coordinates: impl Iterator<Item = f64> + Clone) -> f64 {
    match coordinates.clone().map(|coordinate| coordinate * coordinate).sum::<f64>() {
        square @ 1e-290..1e290 => square.sqrt(),
        _ => coordinates.fold(0.0, f64::hypot),
    }
}

pub(crate) fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    along(a, b, -1.0)
}

/// The point reached from `from` by `length` times `direction`.
pub(crate) fn along(from: &[f64], direction: &[f64], length: f64) -> Vec<f64> {
    from.iter().zip(direction).map(|(from, direction)| from + length * direction).collect()
}

pub(crate) fn scaled(vector: &[f64], factor: f64) -> Vec<f64> {
    vector.iter().map(|coordinate| factor * coordinate).collect()
}

/// The cosine of the angle between two vectors, or NaN if either is zero.
pub(crate) fn cosine(a: &[f64], b: &[f64]) -> f64 {
    let (size_a, size_b) = (norm(a), norm(b));
    a.iter().zip(b).map(|(a, b)| (a / size_a) * (b / size_b)).sum()
}

/// The logarithm of the factor by which repeating `matrix` ends up multiplying a vector each time.
pub(crate) fn growth_rate(mut matrix: Vec<Vec<f64>>) -> f64 {
    let mut rate = 0.0;
    for squarings in 0..64 {
        let size = norm(&matrix.concat());
        if size == 0.0 {
            return f64::NEG_INFINITY;
        }
        rate += size.ln() / 2_f64.powi(squarings);
        let entry = |row: &[f64], j: usize| row.iter().zip(&matrix).map(|(a, b)| (a / size) * (b[j] / size)).sum();
        matrix = matrix.iter().map(|row| (0..row.len()).map(|j| entry(row, j)).collect()).collect();
    }
    rate
}
