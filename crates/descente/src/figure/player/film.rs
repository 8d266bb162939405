//! A player's frames, drawn and packed for the browser. What frames share is stored once.

use super::{Mode, Reel};
use crate::figure::canvas;
use crate::figure::geometry::Rect;
use crate::figure::layout::{Drawn, Layout, MARGIN, paragraph};
use crate::figure::medium::{Drawing, Medium};
use crate::figure::scene::Scene;
use crate::figure::shape::Shape;
use crate::figure::style::{INK, LABEL, PAPER};
use crate::text::error::bail;
use crate::text::language::tr;
use crate::text::notation::number;
use crate::{Result, limits};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::Write;
use std::rc::Rc;

/// The height of the two lines under a frame of an animated file.
const SUBTITLE: f64 = 38.0;

pub(crate) struct Film {
    /// The still frame, on the axes of the whole player.
    pub scene: Scene,
    /// That frame, for each medium.
    pub stills: Vec<Drawing>,
    /// What `player.js` reads: JSON, gzipped, in base 64.
    pub data: String,
}

impl Film {
    pub const SCRIPT: &str = concat!(include_str!("keys.js"), include_str!("player.js"));
    pub const STYLE: &str = include_str!("player.css");

    /// `media` go from the widest to the narrowest.
    pub fn new(reel: &Reel, media: &[Medium]) -> Result<Self> {
        let scenes = reel.scenes()?;
        let (mut shown, mut stills, mut versions) = (Vec::new(), Vec::new(), Vec::new());
        for medium in media {
            let fitted = medium.fit(&scenes, reel.controls.len());
            let fitted = Vec::from_iter(&fitted);
            let mut layout = Layout::new(&fitted);
            if shown.is_empty() {
                shown.extend((0..scenes.len()).map(|frame| layout.as_shown(frame)));
            }
            // Drawn first, so that the words which frames share are placed to suit it.
            let still = Drawing::of(&mut layout, reel.still);
            versions.push(version(&mut layout, scenes.len(), still.least_width)?);
            stills.push(still);
        }
        let words = |scene: &Scene| json!({ "outline": scene.outline(), "caption": scene.full_caption(), "readouts": scene.readouts });
        let frames: Vec<Value> = shown.iter().map(words).collect();

        let (mode, seconds) = pace(reel);
        let controls: Vec<Value> =
            reel.controls.iter().map(|control| json!({ "name": control.name, "labels": control.labels })).collect();
        let data = json!({
            "mode": mode, "seconds": seconds, "controls": controls, "opening": reel.picks(reel.opening),
            "versions": versions, "frames": frames,
            "words": {
                "play": tr!("Lecture", "Play"), "pause": tr!("Pause", "Pause"), "reset": tr!("Recommencer", "Reset"),
                "one": tr!("Une itération", "One iteration"), "ten": tr!("Dix itérations", "Ten iterations"),
            },
        });
        Ok(Self { scene: shown.swap_remove(reel.still), stills, data: packed(&data)? })
    }

    /// The same frames for an animated file, which has no controls: each says its setting below it.
    pub fn subtitled(reel: &Reel) -> Result<String> {
        let scenes = reel.scenes()?;
        let (mut layout, mut parts, (size, page)) = (Layout::new(&scenes), Parts::default(), scenes[0].sizes());
        let whole = Rect { left: 0.0, top: 0.0, right: page[0], bottom: page[1] + SUBTITLE };
        let taller = [whole.right, whole.bottom];
        layout.draw(reel.still);
        let mut frame = |(index, scene): (usize, &&Scene)| {
            let readouts = scene.readouts.iter().map(|(name, value)| tr!("{name} : {value}", "{name}: {value}"));
            let words = [reel.setting(index)].into_iter().chain(readouts).map(|words| words.replace(' ', "\u{a0}"));
            let words = words.collect::<Vec<_>>().join(" · ");
            // A GIF cannot be partly transparent, as the edges of letters would need.
            let mut backdrop = vec![Shape::rectangle(&whole, PAPER)];
            backdrop.extend(paragraph(&words, LABEL, INK, &whole.grown(-MARGIN), page[1], 2));
            let drawing = layout.draw(index);
            (
                canvas::sheet(taller, backdrop.iter()),
                Vec::from_iter(drawing.iter().map(|drawn| parts.number(drawn, &layout))),
            )
        };
        let frames: Vec<_> = scenes.iter().enumerate().map(&mut frame).collect();
        let canvas = canvas::document([size[0], size[1] * whole.bottom / page[1]], taller, "", "");
        packed(&json!({ "seconds": pace(reel).1, "canvas": canvas, "parts": parts.sheets, "frames": frames }))
    }
}

/// Every frame as drawn for one medium: the distinct parts, and those that each frame uses.
fn version(layout: &mut Layout, frames: usize, least_width: f64) -> Result<Value> {
    let (mut parts, mut used) = (Parts::default(), Vec::new());
    for frame in 0..frames {
        used.push(Vec::from_iter(layout.draw(frame).iter().map(|drawn| parts.number(drawn, layout))));
        if parts.weight > limits::PLAYER_BYTES {
            bail!(
                "Ces images pèsent ensemble plus de {} Mo : prenez moins de valeurs ou une figure plus simple.",
                "Together these frames weigh more than {} MB: take fewer values or a simpler figure.",
                number(limits::PLAYER_BYTES as f64 / 1e6)
            );
        }
    }
    Ok(json!({ "leastWidth": least_width, "canvas": layout.document("", ""), "parts": parts.sheets, "frames": used }))
}

/// The name of a player's mode, and the seconds that it takes to play through.
fn pace(reel: &Reel) -> (&'static str, f64) {
    match reel.mode {
        Mode::Sliders => ("sliders", 0.0),
        Mode::Animation(seconds) => ("animation", seconds),
        Mode::Stepper => ("stepper", reel.frames.len() as f64 / 12.0),
    }
}

fn packed(data: &Value) -> Result<String> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
    let packed = packer.write_all(data.to_string().as_bytes()).and_then(|()| packer.finish());
    Ok(BASE64_STANDARD.encode(packed.map_err(|fault| crate::Error::new(fault.to_string()))?))
}

/// The distinct sheets of a player, each drawn and stored once.
#[derive(Default)]
struct Parts {
    sheets: Vec<String>,
    by_content: HashMap<String, usize>,
    /// Shapes that the layout keeps for later frames, by their address.
    by_address: HashMap<usize, usize>,
    weight: usize,
}

impl Parts {
    fn number(&mut self, drawn: &Drawn, layout: &Layout) -> usize {
        let address = Rc::as_ptr(drawn).addr();
        if let Some(&number) = self.by_address.get(&address) {
            return number;
        }
        let number = *self.by_content.entry(layout.sheet(std::slice::from_ref(drawn))).or_insert_with_key(|sheet| {
            self.weight += sheet.len();
            self.sheets.push(sheet.clone());
            self.sheets.len() - 1
        });
        if Rc::strong_count(drawn) > 1 {
            self.by_address.insert(address, number);
        }
        number
    }
}
