//! Labelled 28 × 28 images.

use super::PIXELS;
use crate::Result;
use crate::input::{self, Number};
use crate::text::language::tr;
use std::sync::Arc;

/// The ink on each pixel, from 0 (blank) to 255, row by row.
pub(crate) type Image = [u8; PIXELS];

/// Images of 28 × 28 pixels, each labelled from 0 to 9.
#[derive(Clone)]
pub struct Digits {
    /// Shared with the sets that [`first`](Self::first) takes from it.
    pub(super) store: Arc<Store>,
    size: usize,
}

pub(super) struct Store {
    pixels: Vec<u8>,
    pub labels: Vec<u8>,
}

impl Store {
    pub fn images(&self) -> &[Image] {
        self.pixels.as_chunks().0
    }
}

impl Digits {
    /// Images given one after the other, with a label from 0 to 9 for each.
    pub(crate) fn new(pixels: Vec<u8>, labels: Vec<u8>) -> Self {
        Self { size: labels.len(), store: Arc::new(Store { pixels, labels }) }
    }

    /// How many images there are: `images.size()`.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The first `n` images: `images.first(40)?`.
    pub fn first(&self, n: impl Number) -> Result<Self> {
        Ok(Self { size: input::whole("N", n.to_f64(), 1..=self.size)?, ..self.clone() })
    }

    /// The label of each image: `images.labels()`.
    pub fn labels(&self) -> Vec<u8> {
        self.store.labels[..self.size].to_vec()
    }

    /// The 784 inputs of image `index`, from 0 (blank) to 1, row by row: `images.pixels(0)?`.
    pub fn pixels(&self, index: impl Number) -> Result<Vec<f64>> {
        let index = input::whole(&tr!("Le numéro de l'image", "The image number"), index.to_f64(), 0..=self.size - 1)?;
        Ok((0..PIXELS).map(|pixel| self.input(index, pixel)).collect())
    }

    /// The network's input at one pixel of one image.
    pub(super) fn input(&self, index: usize, pixel: usize) -> f64 {
        f64::from(self.image(index)[pixel]) / 255.0
    }

    pub(crate) fn image(&self, index: usize) -> &Image {
        &self.store.images()[index]
    }

    pub(crate) fn label(&self, index: usize) -> usize {
        self.store.labels[index].into()
    }
}
