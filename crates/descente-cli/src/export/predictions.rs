//! The result of a cell that students are asked to predict, kept from them until they ask for it.

use super::Format;
use crate::notebook::{Notebook, PREDICT, has_tag, is_code, prose};
use serde_json::{Value, json};

/// Folds each result on a page, and moves it to the end of a PDF. A deck makes it its next step.
pub fn hide(notebook: &mut Notebook, format: Format) {
    let is_french = notebook.language() == "fr";
    let (mut cells, mut results) = (Vec::new(), Vec::new());
    let mut rest = notebook.cells().iter().cloned().peekable();
    while let Some(mut cell) = rest.next() {
        if !is_code(&cell) || !has_tag(&cell, PREDICT) || cell["outputs"][0].is_null() || format == Format::Slides {
            cells.push(cell);
            continue;
        }
        let outputs = std::mem::replace(&mut cell["outputs"], json!([]));
        let shown =
            json!({ "cell_type": "code", "metadata": {}, "source": "", "execution_count": null, "outputs": outputs });
        // The prose that comments on the result has the same tag.
        let comments = std::iter::from_fn(|| rest.next_if(|next| !is_code(next) && has_tag(next, PREDICT)));
        let mut result: Vec<Value> = [shown].into_iter().chain(comments).collect();
        cells.push(cell);
        if format == Format::Pdf {
            let rank = results.len() + 1;
            let (pointer, heading) = match is_french {
                true => (format!("*Prédiction {rank}\u{a0}: le résultat est à la fin du document.*"), "Prédiction"),
                false => (format!("*Prediction {rank}: the result is at the end of this document.*"), "Prediction"),
            };
            cells.push(prose(&pointer));
            results.push([vec![prose(&format!("### {heading} {rank}"))], result].concat());
        } else {
            let (words, last) = (
                if is_french {
                    "J’ai fait ma prédiction\u{a0}: voir le résultat"
                } else {
                    "I have made my prediction: show the result"
                },
                result.len() - 1,
            );
            result[0]["metadata"]["descente"]["unfolds"] = words.into();
            result[last]["metadata"]["descente"]["ends_fold"] = true.into();
            cells.extend(result);
        }
    }
    if !results.is_empty() {
        let heading = if is_french { "Résultats des prédictions" } else { "Results of the predictions" };
        cells.push(prose(&format!("<div style=\"break-before: page\"></div>\n\n## {heading}")));
    }
    notebook.0["cells"] = [cells, results.concat()].concat().into();
}
