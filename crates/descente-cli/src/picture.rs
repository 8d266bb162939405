//! A figure's SVG as PDF and as PNG.

use anyhow::{Context, Result, anyhow, bail};
use resvg::{tiny_skia, usvg};
use std::collections::BTreeSet;
use std::io::Write;
use std::sync::{Arc, LazyLock};

/// Pixels of the PNG per pixel of the figure.
const SHARPNESS: f32 = 2.0;

/// The figures' own font is carried, so that their files look the same on every machine.
static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(dejavu::serif::regular())));
    fonts.load_system_fonts();
    Arc::new(fonts)
});

/// The name of an installed font, as the font itself spells it.
pub fn family(wanted: &str) -> Result<String> {
    let families: BTreeSet<&str> =
        FONTS.faces().flat_map(|face| &face.families).map(|(name, _)| name.as_str()).collect();
    let distance = |name: &&str| strsim::levenshtein(&name.to_lowercase(), &wanted.trim().to_lowercase());
    match families.into_iter().min_by_key(distance) {
        Some(name) if distance(&name) == 0 => Ok(name.to_owned()),
        nearest => bail!("the font {wanted:?} is not installed: the nearest name is {:?}", nearest.unwrap_or_default()),
    }
}

pub struct Picture(usvg::Tree);

impl Picture {
    pub fn parse(svg: &str) -> Result<Self> {
        let options = usvg::Options { fontdb: FONTS.clone(), ..usvg::Options::default() };
        Ok(Self(usvg::Tree::from_str(svg, &options).context("a figure is not valid SVG")?))
    }

    pub fn pdf(&self) -> Result<Vec<u8>> {
        let page = svg2pdf::PageOptions { dpi: 96.0 };
        svg2pdf::to_pdf(&self.0, svg2pdf::ConversionOptions::default(), page)
            .map_err(|fault| anyhow!("cannot make a PDF: {fault}"))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        Ok(self.pixels_within([f32::INFINITY; 2])?.encode_png()?)
    }

    /// As sharp as a PNG, unless that is more than this width or this height.
    pub fn pixels_within(&self, [width, height]: [f32; 2]) -> Result<tiny_skia::Pixmap> {
        let size = self.0.size();
        let scale = SHARPNESS.min(width / size.width()).min(height / size.height());
        let mut pixels = tiny_skia::Pixmap::new((scale * size.width()) as u32, (scale * size.height()) as u32)
            .context("a figure is too large")?;
        resvg::render(&self.0, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Ok(pixels)
    }
}

pub fn pipe_to_pdf() -> Result<()> {
    let pdf = Picture::parse(&std::io::read_to_string(std::io::stdin())?)?.pdf()?;
    Ok(std::io::stdout().write_all(&pdf)?)
}
