//! What one cell shows: in order, as it happens, and within what Jupyter's server lets through.
//!
//! That server drops whatever passes 3,000 messages or 3 MB of text in three seconds of one cell.

use super::client::Client;
use super::language::tr;
use super::wire::Message;
use super::{Halt, TICK};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const MAX_LINES: usize = 10_000;
const MAX_PRINTED: usize = 1_000_000;
/// Things shown, and changes from one stream to the other.
const MAX_OUTPUTS: usize = 2_000;
pub const MAX_SHOWN: usize = 400_000_000;
/// The metadata key of the notice after which a cell's figures and tables are dropped.
pub const TRUNCATED: &str = "descente_truncated";

/// The characters that fit across a notebook on a laptop.
const WIDTH: usize = 90;
const SECOND: Duration = Duration::from_secs(1);

pub struct Outputs<'a> {
    client: &'a Client,
    request: &'a Message,
    count: usize,
    /// The stream that was last written to.
    stream: &'static str,
    /// Its text that waits to be sent with what follows, and since when.
    waiting: Option<(String, Instant)>,
    used: Used,
    began: Instant,
    /// When the time spent is next shown.
    clock_due: Instant,
    shows_progress: bool,
    failure: Option<Value>,
}

#[derive(Default)]
struct Used {
    lines: usize,
    printed: usize,
    outputs: usize,
    shown: usize,
    is_text_truncated: bool,
    is_output_truncated: bool,
}

impl<'a> Outputs<'a> {
    pub fn new(client: &'a Client, request: &'a Message, count: usize) -> Self {
        let began = Instant::now();
        let mut outputs = Self {
            client,
            request,
            count,
            stream: "",
            waiting: None,
            used: Used::default(),
            began,
            // A first cell waits for the engine to start, which is no news.
            clock_due: began + 3 * SECOND,
            shows_progress: false,
            failure: None,
        };
        outputs.publish("execute_input", json!({ "code": request.text("code"), "execution_count": count }));
        outputs
    }

    fn publish(&mut self, kind: &str, content: Value) {
        self.flush();
        if self.request.content["silent"] != true {
            self.client.publish(self.request, kind, content);
        }
    }

    fn flush(&mut self) {
        if let Some((text, _)) = self.waiting.take().filter(|(text, _)| !text.is_empty()) {
            self.publish("stream", json!({ "name": self.stream, "text": text }));
        }
    }

    /// Sends what is due. Fails once Stop has been pressed for longer than `grace`.
    pub fn tick(&mut self, grace: Duration) -> Result<(), Halt> {
        let now = Instant::now();
        if self.waiting.as_ref().is_some_and(|(_, since)| now > *since + 2 * TICK) {
            self.flush();
        }
        if now > self.clock_due {
            let seconds = (now - self.began).as_secs();
            let words = tr!(
                "En cours depuis {seconds} s… Le bouton ■ l’arrête.",
                "Running for {seconds} s… The ■ button stops it."
            );
            self.progress(json!({ "text/plain": words }));
        }
        if self.client.stop_of(self.request).is_some_and(|stop| now >= stop + grace) {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }

    /// Has the time spent show if nothing else tells of progress within a second.
    pub fn start_clock(&mut self) {
        self.clock_due = Instant::now() + SECOND;
    }

    /// Shows the cell's own account of its progress, which stays in its place among what is printed.
    pub fn draw_progress(&mut self, data: Value) {
        self.progress(data);
        self.used.outputs = self.used.outputs.max(1);
    }

    /// Shows `data` in the one place that a cell has for its progress, until the cell ends.
    fn progress(&mut self, data: Value) {
        let kind =
            if std::mem::replace(&mut self.shows_progress, true) { "update_display_data" } else { "display_data" };
        let place = json!({ "display_id": self.request.envelope.header.msg_id });
        self.publish(kind, json!({ "data": data, "metadata": {}, "transient": place }));
        self.start_clock();
    }

    /// Jupyter can clear a whole cell, but only empty one of its outputs.
    fn end_progress(&mut self) {
        if self.shows_progress && self.used.outputs == 0 {
            self.publish("clear_output", json!({ "wait": false }));
            self.shows_progress = false;
        }
    }

    /// Counts one more output, which takes the place of a progress that stands alone.
    fn open(&mut self) {
        self.flush();
        self.end_progress();
        (self.stream, self.used.outputs) = ("", self.used.outputs + 1);
    }

    /// Whether the cell may add an output. Shows a notice the first time that it may not.
    fn can_show(&mut self) -> bool {
        let Used { outputs, shown, is_output_truncated, .. } = self.used;
        if !is_output_truncated && (outputs >= MAX_OUTPUTS || shown > MAX_SHOWN) {
            self.used.is_output_truncated = true;
            let notice = tr!(
                "[Cette cellule montre plus de 2 000 objets ou 400 Mo : la suite n’est pas affichée.]",
                "[This cell shows more than 2,000 things or 400 MB: the rest is not shown.]"
            );
            self.open();
            self.publish("display_data", json!({ "data": { "text/plain": notice }, "metadata": { TRUNCATED: true } }));
        }
        !self.used.is_output_truncated
    }

    /// The same for printed text, whose limits do not apply to figures and tables.
    fn can_print(&mut self) -> bool {
        let Used { lines, printed, is_text_truncated, .. } = self.used;
        if !is_text_truncated && (lines >= MAX_LINES || printed >= MAX_PRINTED) {
            self.used.is_text_truncated = true;
            self.notice(&tr!(
                "[Cette cellule écrit plus de 10 000 lignes ou 1 Mo de texte, dont la suite n’est pas affichée.]",
                "[This cell prints more than 10,000 lines or 1 MB of text, the rest of which is not shown.]"
            ));
        }
        !self.used.is_text_truncated && self.can_show()
    }

    pub fn print(&mut self, stream: &'static str, text: &str) {
        for line in text.split_inclusive('\n') {
            if !self.can_print() {
                return;
            }
            if self.stream != stream {
                self.open();
                self.stream = stream;
            }
            // In JSON, which is what the server weighs, a control character takes six bytes.
            let weight = |c: char| if c.is_control() && c != '\n' { 6 } else { c.len_utf8() };
            let fits = |c: &char| {
                self.used.printed += weight(*c);
                self.used.printed <= MAX_PRINTED
            };
            self.waiting.get_or_insert_with(|| (String::new(), Instant::now())).0.extend(line.chars().take_while(fits));
            self.used.lines += usize::from(line.ends_with('\n'));
            if self.used.printed > MAX_PRINTED {
                self.can_print();
            }
        }
    }

    /// Takes back what was just printed, if it has not been sent.
    pub fn retract(&mut self, text: &str) {
        if let Some((waiting, _)) = self.waiting.as_mut().filter(|(waiting, _)| waiting.ends_with(text)) {
            waiting.truncate(waiting.len() - text.len());
        }
    }

    pub fn show(&mut self, data: Value) {
        let forms = data.as_object().into_iter().flat_map(|forms| forms.values());
        self.used.shown += forms.filter_map(Value::as_str).map(str::len).sum::<usize>();
        if self.can_show() {
            self.annex(data);
        }
    }

    /// Shows something of the kernel's own, which no limit holds back.
    pub fn annex(&mut self, data: Value) {
        self.open();
        self.publish("display_data", json!({ "data": data, "metadata": {} }));
    }

    pub fn notice(&mut self, sentence: &str) {
        self.annex(json!({ "text/plain": sentence }));
    }

    pub fn result(&mut self, data: Value) {
        self.open();
        self.publish("execute_result", json!({ "data": data, "metadata": {}, "execution_count": self.count }));
    }

    /// Shows an error: a sentence, and the lines that go under it. The first one is the cell's.
    pub fn fail(&mut self, sentence: &str, details: &[String]) {
        // A loop would repeat the cell's error at each turn.
        let is_repeated = self.failure.as_ref().is_some_and(|first| first["evalue"] == sentence);
        if self.failure.is_none() || (!is_repeated && self.can_print()) {
            let sentence = &sentence[..sentence.floor_char_boundary(MAX_PRINTED)];
            let traceback = [&[wrapped(sentence)], details].concat();
            let error = json!({ "ename": tr!("Erreur", "Error"), "evalue": sentence, "traceback": traceback });
            self.open();
            self.publish("error", error.clone());
            self.failure.get_or_insert(error);
        }
    }

    pub fn can_ask(&self) -> bool {
        self.request.content["allow_stdin"] == true
    }

    /// Asks the student for a line.
    pub fn ask(&mut self) {
        self.open();
        self.client.ask(self.request);
    }

    /// That line, once it has come. Meanwhile the cell is not working, so no time is shown.
    pub fn answer(&mut self) -> Option<String> {
        self.start_clock();
        self.client.answers.try_recv().ok().map(|answer| answer.text("value").to_owned())
    }

    /// The content of the cell's reply.
    pub fn finish(mut self) -> Value {
        self.flush();
        self.end_progress();
        if self.shows_progress {
            self.progress(json!({ "text/plain": "" }));
        }
        let status = if self.failure.is_some() { "error" } else { "ok" };
        let mut reply = self.failure.unwrap_or_else(|| json!({ "payload": [], "user_expressions": {} }));
        reply["status"] = status.into();
        reply
    }
}

/// A long sentence in lines that end with its clauses. JupyterLab would break it inside a word.
fn wrapped(sentence: &str) -> String {
    let mut text = String::new();
    let mut width = 0;
    for clause in sentence.split_inclusive([',', ':', ';']) {
        let length = clause.chars().count();
        match clause.strip_prefix(' ').filter(|_| width + length > WIDTH) {
            Some(clause) => (text, width) = (text + "\n" + clause, length),
            None => (text, width) = (text + clause, width + length),
        }
    }
    text
}
