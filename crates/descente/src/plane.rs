//! Points of the plane, in the units of the data or in pixels.

pub(crate) type Point = [f64; 2];

pub(crate) fn norm([x, y]: Point) -> f64 {
    if y == 0.0 { x.abs() } else { x.hypot(y) }
}

pub(crate) fn difference(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub(crate) fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// The point reached from `from` by `length` times `direction`.
pub(crate) fn along(from: Point, direction: Point, length: f64) -> Point {
    [from[0] + length * direction[0], from[1] + length * direction[1]]
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub(crate) fn nearest_on([a, b]: [Point; 2], point: Point) -> Point {
    let chord = difference(b, a);
    along(a, chord, (dot(difference(point, a), chord) / dot(chord, chord).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0))
}
