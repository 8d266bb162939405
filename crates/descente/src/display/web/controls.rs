//! A playground as HTML: the still figure that an output holds, and the controls that take its place.

use super::question::{PLAIN, signs};
use crate::display::html::text;
use crate::limits;
use crate::playground::{Fields, Playground, RACERS, RULES, Slider};
use crate::text::language::{is_french, tr};
use serde_json::json;

/// Under JupyterLab, has the server send the module, once for all outputs.
const LOADER: &str = include_str!("loader.js");

/// What an output holds beside the `still` figure: the settings, and no module.
pub(in crate::display) fn output(playground: &Playground, still: &str) -> String {
    let (fields, language) = (json!(playground.fields.0).to_string(), if is_french() { "fr" } else { "en" });
    let fields = html_escape::encode_double_quoted_attribute(&fields);
    format!(
        r#"<div class="descente-playground" lang="{language}" data-fields="{fields}">{still}<script>{LOADER}</script></div>"#
    )
}

pub(super) fn html() -> String {
    let handle = tr!(
        "Point de départ : faites-le glisser, ou déplacez-le avec les flèches",
        "Starting point: drag it, or move it with the arrow keys"
    );
    let racers: String = RACERS.map(racer).concat();
    format!(
        r#"<div class="descente-row">{cost}{signs}</div><p class="descente-read"></p><div class="descente-stage"><div class="descente-picture"></div><div class="descente-handle" role="application" tabindex="0" aria-label="{handle}" title="{handle}" data-prevent-swipe></div></div><div class="descente-settings">{racers}</div><p class="descente-verdict" role="status"></p><div class="descente-settings">{steps}<div class="descente-row">{from}{over}</div></div>"#,
        cost = field("cost"),
        signs = signs(["θ", "²", "^", "√"]),
        handle = text(&handle),
        steps = field("steps"),
        from = field("from"),
        over = field("over"),
    )
}

fn racer(racer: &str) -> String {
    let nobody = (racer == RACERS[1]).then(|| ("", tr!("personne", "nobody")));
    let rules = nobody.into_iter().chain(RULES.map(|(name, words)| (name, words())));
    let options: String = rules.map(|(name, words)| format!(r#"<option value="{name}">{words}</option>"#)).collect();
    let [rule, eta, beta, own] = ["rule", "eta", "beta", "own"].map(|name| format!("{name}{racer}"));
    let choice = labelled(&rule, &format!(r#"<select name="{rule}">{options}</select>"#), "");
    let updates = labelled(&own, &format!(r#"<textarea name="{own}" rows="2" {}></textarea>"#, typed()), "");
    let group =
        if racer == RACERS[0] { tr!("Première règle", "First rule") } else { tr!("Seconde règle", "Second rule") };
    format!(
        r#"<div class="descente-racer" role="group" aria-label="{group}">{choice}{}{}{updates}</div>"#,
        field(&eta),
        field(&beta)
    )
}

/// A text, and its slider if it has one.
fn field(name: &str) -> String {
    let slider = Slider::of(name).map(|slider| {
        let (label, last) = (Fields::label(name), slider.0.len() - 1);
        format!(r#"<input type="range" data-slides="{name}" min="0" max="{last}" aria-label="{label}">"#)
    });
    labelled(name, &format!(r#"<input name="{name}" {}>"#, typed()), &slider.unwrap_or_default())
}

fn typed() -> String {
    // One character more than is read, so that a longer text is refused and not cut.
    format!(r#"maxlength="{}" {PLAIN}"#, limits::FORMULA_LENGTH + 1)
}

fn labelled(name: &str, input: &str, slider: &str) -> String {
    let label = Fields::label(name);
    format!(
        r#"<div class="descente-field" data-field="{name}"><label><span>{label}</span>{input}</label>{slider}</div>"#
    )
}
