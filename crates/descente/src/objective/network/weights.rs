//! The 101 770 parameters as one flat list, and the four blocks that it holds.

use super::{CLASSES, HIDDEN, PARAMETERS, PIXELS};
use aligned_vec::AVec;

/// The parameters start on a cache line, from where vector loads are twice as fast.
pub(crate) type Weights = AVec<f32>;

/// One value per hidden neuron.
pub(super) type Row = [f32; HIDDEN];

pub(super) fn zeros() -> Weights {
    AVec::from_iter(0, std::iter::repeat_n(0.0, PARAMETERS))
}

/// The blocks of a flat list, borrowed to read (`&`) or to write (`&mut`).
pub(super) struct Blocks<Rows, One, Biases> {
    /// One row per pixel.
    pub w1: Rows,
    pub b1: One,
    /// One row per digit.
    pub w2: Rows,
    pub b2: Biases,
}

pub(super) type Layers<'a> = Blocks<&'a [Row], &'a Row, &'a [f32]>;

pub(super) fn blocks(flat: &[f32]) -> Layers<'_> {
    let (rows, b2) = flat.as_chunks::<HIDDEN>();
    Blocks { w1: &rows[..PIXELS], b1: &rows[PIXELS], w2: &rows[PIXELS + 1..][..CLASSES], b2: &b2[..CLASSES] }
}

pub(super) fn blocks_mut(flat: &mut [f32]) -> Blocks<&mut [Row], &mut Row, &mut [f32]> {
    let (rows, b2) = flat.as_chunks_mut::<HIDDEN>();
    let (w1, rest) = rows.split_at_mut(PIXELS);
    let (b1, w2) = rest.split_at_mut(1);
    Blocks { w1, b1: &mut b1[0], w2, b2 }
}
