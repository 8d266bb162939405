//! A player as an animated GIF, which PowerPoint plays by itself.

use crate::picture::Picture;
use anyhow::{Context, Result};
use color_quant::NeuQuant;
use rayon::prelude::*;
use resvg::tiny_skia::Pixmap;
use serde::Deserialize;

/// Delays are in hundredths of a second. Readers slow down frames that are shorter than this.
const SHORTEST: f64 = 4.0;
/// For each position of a slider, and for all of them.
const STEP: f64 = 70.0;
const SWEEP: f64 = 2_000.0;
/// On the last frame, before it starts again.
const PAUSE: u16 = 150;
/// One pixel in this many helps to choose the colours.
const SAMPLING: i32 = 3;
/// The last two entries of the palette.
const BACKGROUND: u8 = 254;
const UNCHANGED: u8 = 255;
const SCREEN: [f32; 2] = [1920.0, 1080.0];
/// The frames that are in memory together.
const AT_A_TIME: usize = 32;

/// A player as its record has it.
#[derive(Deserialize)]
pub struct Film {
    /// Zero for sliders.
    seconds: f64,
    /// An SVG file with nothing drawn in it.
    canvas: String,
    /// The SVG that frames share.
    parts: Vec<String>,
    /// Each frame's own backdrop, and its parts.
    frames: Vec<(String, Vec<usize>)>,
}

impl Film {
    pub fn unpack(packed: &str) -> Result<Self> {
        let bytes = base64::Engine::decode(&base64::prelude::BASE64_STANDARD, packed)?;
        Ok(serde_json::from_reader(std::io::BufReader::new(flate2::read::GzDecoder::new(&bytes[..])))?)
    }

    pub fn gif(&self) -> Result<Vec<u8>> {
        let count = self.frames.len();
        let length = if self.seconds > 0.0 { 100.0 * self.seconds } else { (STEP * count as f64).min(SWEEP) };
        let shown = ((length / SHORTEST) as usize).max(2).min(count);
        let ranks: Vec<usize> = (0..shown).map(|rank| rank * (count - 1) / (shown - 1).max(1)).collect();
        let samples =
            [0, count / 2, count - 1].into_par_iter().map(|rank| self.draw(rank)).collect::<Result<Vec<_>>>()?;
        let (width, height) = (u16::try_from(samples[0].width())?, u16::try_from(samples[0].height())?);
        let palette = Palette::of(&samples);
        let mut gif = gif::Encoder::new(Vec::new(), width, height, &palette.colours())?;
        gif.set_repeat(gif::Repeat::Infinite)?;

        // Each frame holds only what changes.
        let mut before = vec![UNCHANGED; usize::from(width) * usize::from(height)];
        for ranks in ranks.chunks(AT_A_TIME) {
            let frames =
                ranks.par_iter().map(|rank| Ok(palette.indices(&self.draw(*rank)?))).collect::<Result<Vec<_>>>()?;
            for (now, rank) in frames.into_iter().zip(ranks) {
                let changes = now.iter().zip(&before).map(|(now, before)| if now == before { UNCHANGED } else { *now });
                let mut frame =
                    gif::Frame::from_indexed_pixels(width, height, Vec::from_iter(changes), Some(UNCHANGED));
                frame.delay = (length / shown as f64).round() as u16 + if rank + 1 == count { PAUSE } else { 0 };
                frame.dispose = gif::DisposalMethod::Keep;
                gif.write_frame(&frame)?;
                before = now;
            }
        }
        Ok(gif.into_inner()?)
    }

    fn draw(&self, rank: usize) -> Result<Pixmap> {
        let (backdrop, parts) = self.frames.get(rank).context("a player has no frame")?;
        let parts: String = parts.iter().filter_map(|part| self.parts.get(*part)).map(String::as_str).collect();
        // Stretched by less than a pixel, so that its edges are painted.
        let canvas = self.canvas.replacen("<svg ", "<svg preserveAspectRatio=\"none\" ", 1);
        Picture::parse(&canvas.replace("</svg>", &[backdrop, &parts, "</svg>"].concat()))?.pixels_within(SCREEN)
    }
}

/// The colours of a whole file, so that none flickers. The background's is exact, to match the slide.
struct Palette {
    others: NeuQuant,
    background: [u8; 4],
}

impl Palette {
    fn of(samples: &[Pixmap]) -> Self {
        let pixels = samples.iter().flat_map(|sample| sample.data().as_chunks::<4>().0);
        let background = pixels.clone().next().copied().unwrap_or_default();
        let drawn: Vec<u8> =
            pixels.filter(|pixel| **pixel != background).chain([&background]).flatten().copied().collect();
        Self { others: NeuQuant::new(SAMPLING, BACKGROUND.into(), &drawn), background }
    }

    fn colours(&self) -> Vec<u8> {
        [&self.others.color_map_rgb(), &self.background[..3], &[0; 3]].concat()
    }

    fn indices(&self, picture: &Pixmap) -> Vec<u8> {
        let index =
            |pixel: &[u8; 4]| if *pixel == self.background { BACKGROUND } else { self.others.index_of(pixel) as u8 };
        picture.data().as_chunks().0.iter().map(index).collect()
    }
}
