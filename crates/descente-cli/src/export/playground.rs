//! The playground's own page.

use super::links::link;
use super::site::Page;
use crate::notebook::{Notebook, prose};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

/// A French name, an English one, and the fields as an address has them.
type Example = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const EXAMPLES: [Example; 6] = [
    ("Une cuvette", "A bowl", &[("cost", "θ²"), ("from", "3"), ("over", "−5 ; 5"), ("eta", "0.9"), ("steps", "12")]),
    ("Un coin", "A corner", &[("cost", "|θ|"), ("from", "1.3"), ("eta", "0.35"), ("steps", "14")]),
    (
        "Des bosses",
        "Humps",
        &[
            ("cost", "0.1θ² + sin 2θ"),
            ("from", "−7.8"),
            ("over", "−8 ; 8"),
            ("rule2", "momentum"),
            ("beta2", "0.94"),
            ("steps", "200"),
        ],
    ),
    (
        "Une vallée étroite",
        "A narrow valley",
        &[("cost", "x² + 20y²"), ("from", "−2.8 ; 1"), ("eta", "0.048"), ("steps", "30")],
    ),
    ("Un col", "A saddle", &[("cost", "x² − y² + y⁴/8"), ("from", "−2.5 ; 0"), ("eta", "0.1")]),
    (
        "La vallée de Rosenbrock",
        "Rosenbrock's valley",
        &[
            ("cost", "(1 − x)² + 100(y − x²)²"),
            ("from", "−1.2 ; 1"),
            ("over", "−1.8 ; 1.8 ; −0.6 ; 2.4"),
            ("rule", "momentum"),
            ("eta", "0.001"),
            ("rule2", "adam"),
            ("eta2", "0.1"),
            ("steps", "500"),
        ],
    ),
];
const FRENCH: [&str; 3] = [
    "Tapez un coût à une ou deux variables, comme sur papier, puis faites glisser le point de départ sur la figure.",
    "À essayer\u{a0}:",
    "L’adresse de la page retient vos réglages\u{a0}: copiez-la pour les partager.",
];
const ENGLISH: [&str; 3] = [
    "Type a cost in one or two variables, as on paper, then drag the starting point on the figure.",
    "To try:",
    "The page's address holds your settings: copy it to share them.",
];

pub fn notebook(page: &Page) -> Notebook {
    let is_french = page.language == "fr";
    let [invitation, to_try, sharing] = if is_french { FRENCH } else { ENGLISH };
    let example = |(french, english, fields): Example| {
        let field = |(name, text): &(&str, &str)| {
            let text = if is_french { text.replace('.', ",") } else { text.to_string() };
            format!("{name}={}", utf8_percent_encode(&text, NON_ALPHANUMERIC))
        };
        let query = fields.iter().map(field).collect::<Vec<_>>().join("&");
        format!("- [{}]({}?{query})\n", if is_french { french } else { english }, link(&page.file, &page.file))
    };
    let cost = if is_french { "θ^4/4 − θ² − 0,35θ + 2" } else { "θ^4/4 − θ² − 0.35θ + 2" };
    let html = format!(
        r#"<div class="descente-playground" lang="{}" data-fields='{}'></div>"#,
        page.language,
        json!({ "cost": cost })
    );
    let output = json!({ "output_type": "display_data", "metadata": {}, "data": { "text/html": html } });
    Notebook::of(vec![
        prose(&format!("# {}\n\n{invitation}", page.title)),
        json!({ "cell_type": "code", "metadata": {}, "source": "", "execution_count": null, "outputs": [output] }),
        prose(&format!("{sharing} {to_try}\n\n{}", EXAMPLES.map(example).concat())),
    ])
}
