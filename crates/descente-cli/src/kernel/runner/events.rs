//! Reading what the runner writes: the cell's own text, with events on lines among it.

use crate::kernel::engine::stand_in::{FAILED, PANICKED, RETYPED};
use crate::kernel::outputs::MAX_SHOWN;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::io::{self, BufRead, Read};

pub use descente::display::kernel::MARKER;
/// How other crates show a value in evcxr, and how evcxr shows one that has no display.
const BEGIN: &str = "EVCXR_BEGIN_CONTENT ";
const END: &str = "EVCXR_END_CONTENT";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Event {
    // From the cell.
    Stdout(String),
    Stderr(String),
    Show(Value),
    Result(Value),
    Progress(Value),
    Error(String),
    Panic(String),
    /// One of the lines that evcxr needs to hear.
    Marker(String),
    // From the runner.
    /// A process has taken up the variables, as they were after the last cell that ended.
    Ready,
    Started,
    /// The cell is waiting on standard input.
    Reads,
    /// With the language that is now chosen.
    Done(String),
    Exits,
    Overflows,
}

/// Gives each event to `deliver`, until the output ends or that fails.
pub fn read(mut output: impl BufRead, deliver: impl FnMut(Event) -> io::Result<()>) -> io::Result<()> {
    let mut reader = Reader { deliver, open: None, bundle: Map::new() };
    let mut line = Vec::new();
    loop {
        let available = output.fill_buf()?;
        // Plain text is passed on without waiting for the end of its line.
        let unfinished = (!available.contains(&b'\n') && reader.open.is_none()).then(|| available.utf8_chunks().next());
        let plain = unfinished.flatten().map_or("", |chunk| chunk.valid());
        if !plain.is_empty() && !plain.contains('\u{1e}') && !plain.contains("EVCXR_") {
            let length = plain.len();
            reader.text(plain)?;
            output.consume(length);
            continue;
        }
        line.clear();
        if output.by_ref().take(MAX_SHOWN as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        reader.line(&String::from_utf8_lossy(&line))?;
    }
}

struct Reader<F> {
    deliver: F,
    /// The type and the content so far of a block that has begun.
    open: Option<(String, String)>,
    /// Blocks that follow each other are the forms of one value.
    bundle: Map<String, Value>,
}

impl<F: FnMut(Event) -> io::Result<()>> Reader<F> {
    fn line(&mut self, line: &str) -> io::Result<()> {
        if let Some((before, event)) = line.rsplit_once(MARKER)
            && let Ok(event) = serde_json::from_str(event)
        {
            // An event that was being written when its process died is not text.
            self.open = None;
            self.text(before.split(MARKER).next().unwrap_or_default())?;
            return self.event(event);
        }
        if let Some((mime_type, content)) = self.open.take_if(|_| line.trim_end() == END) {
            let content = content.strip_suffix('\n').unwrap_or(&content);
            let json = mime_type.ends_with("json").then(|| serde_json::from_str(content).ok()).flatten();
            self.bundle.insert(mime_type, json.unwrap_or_else(|| content.into()));
            return Ok(());
        }
        if let Some((_, content)) = &mut self.open {
            content.extend((content.len() < MAX_SHOWN).then_some(line));
            return Ok(());
        }
        // After text with no line break, a marker comes on the same line.
        let (before, marker) = line.split_at(line.rfind("EVCXR_").unwrap_or(line.len()));
        let marker = marker.trim_end();
        if let Some(mime_type) = marker.strip_prefix(BEGIN).filter(|name| name.contains('/') && !name.contains(' ')) {
            self.text(before)?;
            if self.bundle.contains_key(mime_type) {
                self.close_bundle()?;
            }
            self.open = Some((mime_type.to_owned(), String::new()));
            Ok(())
        } else if [PANICKED, FAILED].contains(&marker) || marker.starts_with(RETYPED) {
            self.text(before)?;
            self.event(Event::Marker(marker.to_owned()))
        } else {
            self.text(line)
        }
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() { Ok(()) } else { self.event(Event::Stdout(text.to_owned())) }
    }

    fn event(&mut self, event: Event) -> io::Result<()> {
        self.close_bundle()?;
        (self.deliver)(event)
    }

    fn close_bundle(&mut self) -> io::Result<()> {
        match std::mem::take(&mut self.bundle) {
            bundle if bundle.is_empty() => Ok(()),
            bundle if bundle.keys().eq(["text/plain"]) => (self.deliver)(Event::Result(bundle.into())),
            bundle => (self.deliver)(Event::Show(bundle.into())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn events(output: &str) -> Vec<Event> {
        let mut events = Vec::new();
        read(output.as_bytes(), |event| {
            events.push(event);
            Ok(())
        })
        .unwrap();
        events
    }

    #[test]
    fn blocks_make_one_value_and_keep_their_place_among_text() {
        let found = events(&format!("a{BEGIN}text/html\n<b>\n{END}\n{BEGIN}text/plain\nb\n{END}\nc{PANICKED}\nd"));
        let [a, c, d] = ["a", "c", "d"].map(|text| Event::Stdout(text.into()));
        let shown = Event::Show(json!({ "text/html": "<b>", "text/plain": "b" }));
        assert_eq!(found, [a, shown, c, Event::Marker(PANICKED.into()), d]);
    }

    #[test]
    fn an_event_cut_short_by_a_death_hides_nothing_after_it() {
        let found = events(&format!("a{MARKER}{{\"show\":{{\"te{MARKER}\"ready\"\n{BEGIN}a/b\nc\n{MARKER}\"ready\"\n"));
        assert_eq!(found, [Event::Stdout("a".into()), Event::Ready, Event::Ready]);
    }
}
