//! What a playground shows after some gestures.

use crate::figure::layout::Layout;
use crate::figure::style::TICK;
use crate::playground::{Fields, Game, Gesture, RACERS, Slider, written};
use crate::{Result, figure::scene::Scene};
use serde_json::{Map, Value, json};

/// The width from which two panels go side by side, before any magnifying.
const TWO_PANELS: f64 = 500.0;

pub(super) fn reply(request: &Value) -> Value {
    let mut fields = Fields::default();
    for (name, text) in request["fields"].as_object().into_iter().flatten() {
        fields.set(name, text.as_str().unwrap_or_default());
    }
    let before = fields.clone();
    request["gestures"].as_array().into_iter().flatten().filter_map(gesture).for_each(|made| made.apply(&mut fields));

    let game = Game::new(&fields);
    let drawn = game.as_ref().map_err(Clone::clone).and_then(|game| picture(game, &fields, request));
    let mut reply = drawn.unwrap_or_else(|fault| json!({ "fault": fault.to_string() }));
    let changed = fields.0.iter().filter(|(name, text)| before.0.get(*name) != Some(text));
    reply["changed"] = changed.map(|(name, text)| (name.clone(), json!(text))).collect::<Map<_, _>>().into();
    let of_racers = RACERS.iter().flat_map(|racer| ["eta", "beta", "own"].map(|name| format!("{name}{racer}")));
    for name in of_racers.chain(["steps".to_owned()]) {
        let notch = Slider::of(&name).zip(fields.number(&name).ok()).map(|(slider, value)| slider.notch(value));
        reply["fields"][&name] = json!({ "value": fields.text(&name), "notch": notch, "unused": !fields.uses(&name) });
    }
    if let Ok(game) = game {
        reply["reading"] = game.reading().into();
        reply["fields"]["from"]["value"] = written(&game.start).into();
        reply["fields"]["over"]["value"] = written(&game.window.concat()).into();
    }
    reply
}

fn gesture(told: &Value) -> Option<Gesture> {
    let pair = || Some([told[1].as_f64()?, told[2].as_f64()?]);
    Some(match told[0].as_str()? {
        "slide" => Gesture::Slide(told[1].as_str()?.to_owned(), told[2].as_u64()? as usize),
        "drag" => Gesture::Drag(pair()?),
        "nudge" => Gesture::Nudge(pair()?),
        "retype" => Gesture::Retype,
        _ => return None,
    })
}

/// The figure, within the pixels that the page has for it, and with no type under the size that the page asks for.
fn picture(game: &Game, fields: &Fields, request: &Value) -> Result<Value> {
    let pixels = |name: &str, usual: f64| request[name].as_f64().unwrap_or(usual).clamp(1.0, 4000.0);
    let zoom = (pixels("type", TICK) / TICK).max(1.0);
    let (width, height) = (pixels("width", 780.0) / zoom, pixels("height", 340.0) / zoom);
    let scene: Scene = game.scene(fields, width >= TWO_PANELS)?.sized(width, height.min(width));
    let (alone, page) = ([&scene], scene.sizes().1);
    let frame = Layout::new(&alone).view(0, 0).frame;
    let shares = [frame.left / page[0], frame.top / page[1], frame.width() / page[0], frame.height() / page[1]];
    let frame = shares.map(|share| format!("{:.3}%", 100.0 * share));
    Ok(json!({ "svg": scene.svg(), "frame": frame, "variables": game.start.len(), "verdict": scene.full_caption() }))
}
