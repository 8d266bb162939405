//! The links, embedded files and code spans of a Markdown cell, with nothing from inside code, maths or comments.

mod maths;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};
use std::collections::BTreeMap;
use std::ops::Range;

/// What a cell refers to.
#[derive(Default)]
pub struct References {
    pub links: Vec<Link>,
    /// The URL of each image, and of each HTML `src` attribute.
    pub embedded_urls: Vec<String>,
    pub code_spans: Vec<String>,
    /// The offset of the `[` of each `[^label]: text`.
    pub footnote_offsets: Vec<usize>,
}

/// An inline, reference or HTML link.
pub struct Link {
    pub url: String,
    /// Its other attributes, as in HTML.
    pub attributes: BTreeMap<String, String>,
    /// The bytes before its text: `[`, or the start tag.
    pub opening: Range<usize>,
    /// The bytes after its text, such as `](url "title")`. `None` in HTML.
    pub closing: Option<Range<usize>>,
}

impl References {
    pub fn parse(markdown: &str) -> Self {
        let masked = mask_formulas(markdown);
        let mut references = Self::default();
        // The cell's HTML at its own offsets, between spaces.
        let mut html = vec![b' '; masked.len()];
        let events: Vec<_> =
            Parser::new_ext(&masked, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES).into_offset_iter().collect();
        for (index, (event, range)) in events.iter().enumerate() {
            match event {
                Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {}
                Event::Start(Tag::Link { dest_url, title, .. }) => {
                    let children = events[index + 1..].iter().take_while(|(_, child)| child != range);
                    let text_end = children.map(|(_, child)| child.end).max().unwrap_or(range.start);
                    let bracket = masked[text_end..range.end].find(']').map_or(range.end, |offset| text_end + offset);
                    references.links.push(Link {
                        url: dest_url.to_string(),
                        attributes: (!title.is_empty())
                            .then(|| ("title".into(), title.to_string()))
                            .into_iter()
                            .collect(),
                        opening: range.start..range.start + 1,
                        closing: Some(bracket..range.end + collapsed_length(event, &masked[range.end..])),
                    });
                }
                Event::Start(Tag::Image { dest_url, .. }) => references.embedded_urls.push(dest_url.to_string()),
                Event::Start(Tag::FootnoteDefinition(_)) => references.footnote_offsets.push(range.start),
                Event::Code(code) => references.code_spans.push(code.to_string()),
                Event::Html(_) | Event::InlineHtml(_) => {
                    html[range.clone()].copy_from_slice(masked[range.clone()].as_bytes())
                }
                _ => {}
            }
        }
        references.add_html(&html);
        references
    }

    fn add_html(&mut self, html: &[u8]) {
        for token in Tokenizer::new_with_emitter(html, DefaultEmitter::<usize>::new_with_span()).flatten() {
            let Token::StartTag(tag) = token else { continue };
            let decode = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
            let mut attributes: BTreeMap<String, String> =
                tag.attributes.iter().map(|(name, value)| (decode(name), decode(value))).collect();
            self.embedded_urls.extend(attributes.get("src").cloned());
            if let Some(url) = attributes.remove("href").filter(|_| *tag.name == b"a") {
                self.links.push(Link { url, attributes, opening: tag.span.start..tag.span.end, closing: None });
            }
        }
    }
}

/// pulldown-cmark leaves the `[]` of a collapsed link, `[label][]`, out of its range.
fn collapsed_length(link: &Event, following: &str) -> usize {
    let is_collapsed = matches!(link, Event::Start(Tag::Link { link_type: LinkType::Collapsed, .. }));
    if is_collapsed && following.starts_with("[]") { 2 } else { 0 }
}

/// `markdown` with a space for each byte of a formula that could form a link, a tag, code or a block.
fn mask_formulas(markdown: &str) -> String {
    let mut masked = markdown.to_owned();
    for formula in maths::find_formulas(markdown) {
        masked.replace_range(
            formula.clone(),
            &markdown[formula].replace(['[', ']', '<', '>', '`', '|', '\r', '\n'], " "),
        );
    }
    masked
}

/// The decoded path of a URL that names a local file, without its query and its fragment.
pub fn parse_local_path(url: &str) -> Option<String> {
    let path = url.split(['?', '#']).next()?;
    let is_remote = crate::kernel::mistakes::pattern!(r"^(//|[A-Za-z][A-Za-z0-9+.-]*:)").is_match(path);
    (!is_remote && !path.is_empty()).then(|| percent_decode_str(path).decode_utf8_lossy().into_owned())
}

#[cfg(test)]
mod tests;
