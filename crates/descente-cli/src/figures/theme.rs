//! The look that an instructor asks of a whole run of figures.

use crate::picture;
use anyhow::{Context, Result, ensure};
use descente::figure::Theme;

type Colour = [u8; 3];

const WHITE: Colour = [255; 3];

#[derive(Clone)]
enum Background {
    Transparent,
    Filled(Colour),
}

#[derive(clap::Args)]
pub struct Options {
    /// white, transparent, or any colour, such as '#f0f4f8'
    #[arg(long, value_name = "COLOUR", value_parser = background)]
    background: Option<Background>,
    /// Up to five colours for the series, the main one first: '#003366,orange'
    #[arg(long, alias = "colors", value_name = "LIST", value_delimiter = ',', value_parser = colour)]
    colours: Vec<Colour>,
    /// The colour of text and of costs' curves
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    ink: Option<Colour>,
    /// The name of an installed font
    #[arg(long, value_name = "NAME")]
    font: Option<String>,
    /// The size of labels in points, from 6 to 40. Other type and strokes follow [default: 9]
    #[arg(long, value_name = "POINTS", conflicts_with = "large_type")]
    type_size: Option<f64>,
    /// Larger type and thicker strokes, for a projector
    #[arg(long)]
    large_type: bool,
}

fn colour(text: &str) -> Result<Colour> {
    let text = text.trim();
    let found =
        text.parse::<svgtypes::Color>().or_else(|_| format!("#{text}").parse()).ok().filter(|found| found.alpha == 255);
    found.map(|found| [found.red, found.green, found.blue]).context("give an opaque colour, such as navy or '#003366'")
}

fn background(text: &str) -> Result<Background> {
    if text.eq_ignore_ascii_case("transparent") {
        Ok(Background::Transparent)
    } else {
        colour(text).map(Background::Filled)
    }
}

fn is_dark(colour: Colour) -> bool {
    0.3 * f64::from(colour[0]) + 0.59 * f64::from(colour[1]) + 0.11 * f64::from(colour[2]) < 128.0
}

impl Options {
    pub fn theme(&self) -> Result<Theme> {
        ensure!(self.colours.len() <= 5, "--colours takes at most five colours");
        ensure!(
            self.type_size.is_none_or(|points| (6.0..=40.0).contains(&points)),
            "--type-size must be from 6 to 40 points"
        );
        let paper = self.background.as_ref().map(|background| match background {
            Background::Filled(colour) => *colour,
            // For what must hide the lines under it, such as a label on a map. Light ink means dark slides.
            Background::Transparent if self.ink.is_some_and(|ink| !is_dark(ink)) => [0x20; 3],
            Background::Transparent => WHITE,
        });
        Ok(Theme {
            paper,
            is_transparent: matches!(self.background, Some(Background::Transparent)),
            ink: self.ink.or(paper.filter(|paper| is_dark(*paper)).map(|_| WHITE)),
            series: self.colours.clone(),
            font: self.font.as_deref().map(picture::family).transpose()?,
            type_size: self.type_size,
            large_type: self.large_type,
        })
    }
}
