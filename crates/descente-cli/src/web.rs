//! The script that brings checks and playgrounds to life, with the WebAssembly module in it.

use crate::bundle;
use crate::kernel::mistakes::pattern;
use crate::notebook::{Notebook, text};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

/// In the order in which they use one another.
const PARTS: [&str; 5] = [
    "crates/descente/src/figure/player/keys.js",
    "crates/descente-web/page/module.js",
    "crates/descente-web/page/signs.js",
    "crates/descente-web/page/address.js",
    "crates/descente-web/page/playground.js",
];

/// The script, if a notebook has a use for it.
pub fn script_for(notebook: &Notebook) -> Option<String> {
    let outputs = notebook.cells().iter().flat_map(|cell| cell["outputs"].as_array()).flatten();
    let mut shown = outputs.map(|output| text(&output["data"]["text/html"]));
    shown.any(|html| pattern!(r#"class="descente-(playground|question)""#).is_match(&html)).then(script)
}

pub fn script() -> String {
    let module = BASE64_STANDARD.encode(bundle::bytes("descente.wasm.gz"));
    let style = json!(bundle::text("crates/descente-web/page/controls.css"));
    let parts = PARTS.map(bundle::text).join("\n");
    format!("(() => {{\nconst MODULE = \"{module}\";\nconst STYLE = {style};\n{parts}}})();\n")
}
