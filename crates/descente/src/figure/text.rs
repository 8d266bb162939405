//! Measuring, cleaning and wrapping text, without a font at hand.

/// The width of `text` in DejaVu Serif, to within a few per cent.
pub(crate) fn width(text: &str, size: f64) -> f64 {
    let em = |character: char| match character {
        '\u{202f}' => 0.2,
        ' ' | '\u{a0}' | 'i' | 'j' | 'l' | ',' | '.' | ':' | ';' | '\'' | '’' | '′' | '|' | '/' | '-' => 0.33,
        'f' | 't' | 'I' | 'J' | '(' | ')' | '[' | ']' | '²' | '³' | '¹' | '⁰'..='ₜ' => 0.41,
        'r' | 's' | 'z' => 0.51,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' | '\u{2e80}'.. => 1.0,
        '=' | '+' | '−' | '×' | '<' | '>' | '≈' | '≤' | '≥' | '→' | 'A'..='Z' => 0.8,
        _ => 0.63,
    };
    size * text.chars().map(em).sum::<f64>()
}

/// Replaces what XML forbids, and what would start a new line, by spaces.
pub(crate) fn clean(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}'), " ")
}

/// Breaks `text` into at most `most` lines that fit `room`. What is left over becomes an ellipsis.
pub(crate) fn wrap(text: &str, size: f64, room: f64, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in clean(text).split(' ').filter(|word| !word.is_empty()).take(400) {
        let full = lines.len() == most;
        match lines.last_mut() {
            Some(line) if full || width(line, size) + width(word, size) + 0.33 * size <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| shorten(line, size, room)).collect()
}

/// `text` as two lines, cut after the comma or the colon that is nearest its middle.
pub(crate) fn halves(text: &str) -> Option<[&str; 2]> {
    let cuts = text.match_indices(' ').map(|(cut, _)| cut).filter(|&cut| text[..cut].ends_with([',', ':']));
    cuts.min_by_key(|cut| cut.abs_diff(text.len() / 2)).map(|cut| [&text[..cut], &text[cut + 1..]])
}

pub(crate) fn shorten(text: &str, size: f64, room: f64) -> String {
    let text = clean(text);
    if width(&text, size) <= room {
        return text;
    }
    let mut used = size;
    let fits = |character: &char| {
        used += width(character.encode_utf8(&mut [0; 4]), size);
        used <= room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
