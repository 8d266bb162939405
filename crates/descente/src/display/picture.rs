//! A figure or a player, drawn for the format that is being written, and ready to show.

use super::html::{style, tag, text};
use super::item::asked_for;
use crate::Result;
use crate::figure::Figure;
use crate::figure::medium::{Drawing, Medium};
use crate::figure::player::{Film, Player};
use crate::figure::scene::Scene;
use crate::figure::text::clean;
use crate::text::language::tr;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

/// What a page's margins and scroll bar take from the width of the window.
const MARGINS: f64 = 50.0;

pub(crate) struct Picture {
    /// One, unless the figure takes several slides or the player is printed. The last stands for them all.
    stills: Vec<Still>,
    medium: Medium,
    /// A player's packed frames.
    film: Option<String>,
    /// Its frames for an animated file, if they were asked for.
    subtitled: Option<String>,
}

struct Still {
    scene: Scene,
    /// Which frame of a player it is, as a sentence.
    setting: String,
    /// From the widest to the narrowest.
    drawings: Vec<Drawing>,
}

fn media() -> &'static [Medium] {
    if asked_for("html") {
        &[Medium::Wide, Medium::Narrow]
    } else if asked_for("slides") {
        &[Medium::Slide]
    } else {
        &[Medium::Notebook]
    }
}

impl Picture {
    pub(super) fn still(figure: &Figure) -> Result<Self> {
        let media = media();
        let still = |scene: Scene| {
            let drawings = media.iter().map(|medium| medium.draw(&scene)).collect();
            Still { scene, setting: String::new(), drawings }
        };
        let stills = media[0].pieces(figure.scene()?).into_iter().map(still).collect();
        Ok(Self { stills, medium: media[0], film: None, subtitled: None })
    }

    pub(super) fn moving(player: &Player) -> Result<Self> {
        let reel = player.0.as_ref().map_err(Clone::clone)?;
        if asked_for("pdf") {
            let still = |(setting, scene, drawing)| Still { scene, setting, drawings: vec![drawing] };
            let stills = reel.telling()?.into_iter().map(still).collect();
            return Ok(Self { stills, medium: Medium::Paper, film: None, subtitled: None });
        }
        let Film { scene, stills: drawings, data } = Film::new(reel, media())?;
        let setting = tr!("Image fixe, {}.", "Still frame, {}.", reel.setting(reel.still));
        let subtitled = asked_for("films").then(|| Film::subtitled(reel)).transpose()?;
        Ok(Self { stills: vec![Still { scene, setting, drawings }], medium: media()[0], film: Some(data), subtitled })
    }

    fn last(&self) -> &Still {
        &self.stills[self.stills.len() - 1]
    }

    pub(super) fn plain(&self) -> String {
        clean(&self.last().scene.description())
    }

    pub(super) fn record(&self) -> Value {
        let still @ Still { scene, drawings, .. } = self.last();
        let mut record = json!({ "kind": "figure", "name": scene.name, "renamed": scene.renamed, "svg": drawings[0].svg, "alt": self.plain(), "caption": still.caption() });
        if asked_for("numbers") {
            record["numbers"] = scene.numbers();
        }
        if let Some(frames) = &self.subtitled {
            record["film"] = frames.as_str().into();
        }
        record
    }

    pub(super) fn html(&self) -> String {
        let shown = |still: &Still| {
            let mut html = still.html();
            if let Some(data) = &self.film {
                let (css, script) = (Film::STYLE, Film::SCRIPT);
                html += &format!(r#"<style>{css}</style><script data-film="{data}">{script}</script>"#);
                html = tag("div", "player", &html);
            }
            match self.medium {
                medium if !medium.leaves_a_side(&still.scene) => html,
                Medium::Paper => tag("div", "half", &html),
                _ => tag("div", "beside", &html),
            }
        };
        self.stills.iter().map(shown).collect()
    }
}

impl Still {
    /// The words under it.
    fn caption(&self) -> String {
        clean(format!("{} {}", self.setting, self.scene.words()).trim())
    }

    fn html(&self) -> String {
        let address = |drawing: &Drawing| format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&drawing.svg));
        let (wide, description) = (&self.drawings[0], text(&self.scene.description()));
        let mut image = format!(r#"<img alt="{description}" style="{}" src="{}">"#, style("image"), address(wide));
        if let Some(narrow) = self.drawings.get(1) {
            let (limit, narrow) = (wide.least_width + MARGINS, address(narrow));
            image = format!(
                r#"<picture><source media="screen and (max-width: {limit}px)" srcset="{narrow}">{image}</picture>"#
            );
        }
        tag("figure", "figure", &(image + &tag("figcaption", "caption", &text(&self.caption()))))
    }
}
