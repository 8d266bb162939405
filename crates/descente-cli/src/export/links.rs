//! The links of a notebook's prose, once it is exported: each leads to an exported page, or becomes plain text.

use super::site::{Page, Site};
use crate::markdown::{Link, References, parse_local_path};
use crate::notebook::{Notebook, source};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::ops::Range;
use std::path::Path;

const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// The relative address of one file of an export, from another.
pub fn link(from: &Path, to: &Path) -> String {
    let folder = from.parent().unwrap_or(from);
    let shared = folder.iter().zip(to).take_while(|(own, other)| own == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".to_owned());
    let down = to.iter().skip(shared).map(|part| utf8_percent_encode(&part.to_string_lossy(), UNSAFE).to_string());
    up.chain(down).collect::<Vec<_>>().join("/")
}

pub fn relink(notebook: &mut Notebook, page: &Page, site: &Site) {
    let directory = page.source.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let rewrite_link = |original: &Link| {
        let file = dunce::canonicalize(directory.join(parse_local_path(&original.url)?)).ok();
        let suffix = original.url.find(['?', '#']).map_or("", |start| &original.url[start..]);
        let url = file.and_then(|file| site.page_of(&file)).map(|target| link(&page.file, &target.file) + suffix);
        Some(replace_url(original, url))
    };
    for cell in notebook.cells_mut().iter_mut().filter(|cell| cell["cell_type"] == "markdown") {
        let mut markdown = source(cell);
        let References { links, footnote_offsets, .. } = References::parse(&markdown);
        // The page's parser has no footnotes: it would take `[^1]: Cauchy` for a link's definition, and hide it.
        let escapes = footnote_offsets.into_iter().map(|offset| (offset..offset, "\\".to_owned()));
        let mut edits: Vec<_> = links.iter().filter_map(rewrite_link).flatten().chain(escapes).collect();
        edits.sort_by_key(|(range, _)| range.start);
        edits.into_iter().rev().for_each(|(range, html)| markdown.replace_range(range, &html));
        cell["source"] = markdown.into();
    }
}

/// The edits that rewrite `link` in HTML, leading to `url`. With no `url`, it becomes plain text.
fn replace_url(link: &Link, url: Option<String>) -> Vec<(Range<usize>, String)> {
    // An HTML link keeps its own end tag.
    let tag = if url.is_none() && link.closing.is_some() { "span" } else { "a" };
    let attributes = link.attributes.clone().into_iter().chain(url.map(|url| ("href".to_owned(), url)));
    let encode = |(name, value): (String, String)| {
        format!(r#" {name}="{}""#, html_escape::encode_double_quoted_attribute(&value))
    };
    let start_tag = (link.opening.clone(), format!("<{tag}{}>", attributes.map(encode).collect::<String>()));
    [start_tag].into_iter().chain(link.closing.clone().map(|range| (range, format!("</{tag}>")))).collect()
}
