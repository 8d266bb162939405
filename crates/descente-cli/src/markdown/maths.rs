//! Finds the formulas of a Markdown cell by the rules of JupyterLab's `removeMath`, which pages use too.
//!
//! The maths extension of pulldown-cmark knows only dollars, and not `$ x $`.

use crate::kernel::mistakes::pattern;
use pulldown_cmark::{Event, Parser, Tag};
use std::ops::Range;

/// The byte range of each `$…$`, `$$…$$`, `\\(…\\)`, `\\[…\\]` and `\begin{…}…\end{…}` outside code.
pub fn find_formulas(markdown: &str) -> Vec<Range<usize>> {
    let code = Parser::new(markdown).into_offset_iter().filter_map(|(event, range)| match event {
        Event::Code(_) => Some(range),
        Event::Start(Tag::CodeBlock(kind)) if kind.is_fenced() => Some(range),
        _ => None,
    });
    let code: Vec<Range<usize>> = code.collect();
    let tokens = pattern!(r"(?i)\$\$?|\\(?:begin|end)\{[a-z]*\*?\}|\\[{}$]|[{}]|\n\s*\n|\\\\[()\[\]]");
    let is_outside_code = |token: &regex::Match| !code.iter().any(|range| range.contains(&token.start()));
    let tokens: Vec<regex::Match> = tokens.find_iter(markdown).filter(is_outside_code).collect();

    let (mut formulas, mut remaining) = (Vec::new(), &tokens[..]);
    while let [opening, rest @ ..] = remaining {
        remaining = rest;
        let closing = match opening.as_str() {
            dollars @ ("$" | "$$") => dollars.to_owned(),
            r"\\(" => r"\\)".to_owned(),
            r"\\[" => r"\\]".to_owned(),
            begin if begin.starts_with(r"\begin") => begin.replacen("begin", "end", 1),
            _ => continue,
        };
        // A formula ends within its paragraph: at the first `closing` outside braces, or else at the last one.
        let (mut depth, mut end) = (0_usize, None);
        for token in rest.iter().take_while(|token| !token.as_str().starts_with('\n')) {
            remaining = &remaining[1..];
            match token.as_str() {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                text if text == closing => {
                    end = Some((token.end(), remaining));
                    if depth == 0 {
                        break;
                    }
                }
                _ => {}
            }
        }
        if let Some((offset, after)) = end {
            formulas.push(opening.start()..offset);
            remaining = after;
        }
    }
    formulas
}
