//! What a page asks of the crate, once that is compiled to WebAssembly. Not for cells.
//!
//! A request and its reply are JSON. No reply depends on an earlier request.

pub(super) mod controls;
mod game;
pub(super) mod question;

use crate::text::language;
use serde_json::{Value, json};

/// The reply to a request. It has a `fault` if the request could not be met.
pub fn reply(request: &str) -> String {
    let request: Value = serde_json::from_str(request).unwrap_or_default();
    language::speak(request["language"] != "en");
    let reply = match request["ask"].as_str() {
        Some("answer") => question::reply(&request["check"], request["text"].as_str().unwrap_or_default()),
        Some("controls") => json!({ "html": controls::html() }),
        Some("game") => game::reply(&request),
        _ => json!({ "fault": "unknown request" }),
    };
    reply.to_string()
}
