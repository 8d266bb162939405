//! Choosing the points of an interval at which to look at a function.

/// `size` evenly spaced points, both ends included.
pub(crate) fn spaced([from, to]: [f64; 2], size: usize) -> impl Iterator<Item = f64> + Clone {
    let last = size.saturating_sub(1).max(1) as f64;
    (0..size).map(move |index| from + (to - from) * (index as f64 / last))
}

/// Like [`spaced`], with every other point moved aside: sin(2πθ) is zero at every whole θ, but no
/// period falls in step with these points.
pub(crate) fn uneven([from, to]: [f64; 2], size: usize) -> impl Iterator<Item = f64> + Clone {
    let last = size.saturating_sub(1).max(1);
    (0..size).map(move |index| {
        let aside = if index % 2 == 0 || index == last { 0.0 } else { (index as f64 * GOLDEN).fract() - 0.5 };
        from + (to - from) * ((index as f64 + aside) / last as f64)
    })
}

/// The share of an interval that is furthest from any simple fraction.
pub(crate) const GOLDEN: f64 = 0.381_966_011_250_105_1;

/// Narrows down where `is_before` turns false, between `before` and `after`.
pub(crate) fn bisect(mut before: f64, mut after: f64, is_before: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = before.midpoint(after);
        *(if is_before(middle) { &mut before } else { &mut after }) = middle;
    }
    after
}
