//! The front: takes Jupyter's requests one at a time, and gives each its reply.

use super::client::{Client, kernel_info};
use super::language::tr;
use super::outputs::Outputs;
use super::session::Session;
use super::source::{self, Source};
use super::wire::{Message, SOCKETS};
use super::workspace::Workspace;
use super::{completion, processes};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

/// Run All sends its cells within this time, and those after one that fails must not run.
const BURST: Duration = Duration::from_millis(100);

struct Front {
    client: Client,
    session: Session,
    /// The cells that have a number, from 1.
    inputs: Vec<String>,
    /// Cells that came before this were waiting behind one that failed.
    failed_at: Instant,
}

/// Serves one notebook until Jupyter shuts the kernel down, or ends.
pub fn serve(connection_file: PathBuf) -> Result<()> {
    // Before anything else: once Jupyter finds a port closed, it waits over 100 ms to try again.
    let ports = std::fs::read(connection_file).context("cannot read Jupyter's connection file")?;
    let (shut_down, ending) = channel();
    let client = SOCKETS.block_on(Client::bind(&serde_json::from_slice(&ports)?, shut_down.clone()))?;

    if let Some(server) = std::env::var("JPY_PARENT_PID").ok().and_then(|number| number.parse().ok()) {
        thread::spawn(move || {
            processes::wait_for_end(server);
            shut_down.send(())
        });
    }
    let workspace = Arc::new(Workspace::new()?);
    let session = Session::new(workspace.clone());
    let front = Front { client, session, inputs: Vec::new(), failed_at: Instant::now() - BURST };
    thread::Builder::new().stack_size(source::STACK).spawn(move || front.run())?;
    ending.recv().ok();
    // The engine and the runner end when their pipes close.
    workspace.remove();
    Ok(())
}

/// A fault in reading a student's text must not cost the notebook its variables.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}

impl Front {
    fn run(mut self) -> Result<()> {
        loop {
            let request = self.client.requests.recv()?;
            self.client.publish(&request, "status", json!({ "execution_state": "busy" }));
            if request.kind() == "execute_request" {
                self.execute(&request);
            } else if let Some(mut content) =
                guarded(|| self.answer(&request)).unwrap_or_else(|| Some(json!({ "status": "error" })))
            {
                content["status"] = content.get("status").cloned().unwrap_or("ok".into());
                self.client.reply(request.reply(content));
            }
            self.client.publish(&request, "status", json!({ "execution_state": "idle" }));
        }
    }

    fn answer(&mut self, request: &Message) -> Option<Value> {
        let code = Some(request.text("code")).filter(|code| source::is_within_limits(code)).unwrap_or_default();
        let cursor = request.content["cursor_pos"].as_u64().map_or(usize::MAX, |cursor| cursor as usize);
        let mut ask = |kind: &str, content| self.session.query(kind, content);
        Some(match request.kind() {
            "kernel_info_request" => kernel_info(),
            "complete_request" => completion::complete(code, cursor, &mut ask),
            "inspect_request" => completion::inspect(code, cursor, &mut ask),
            "is_complete_request" => match Source::new(code) {
                source if source.is_well_formed() => json!({ "status": "complete" }),
                source if source.is_unfinished() => json!({ "status": "incomplete", "indent": "    " }),
                _ => json!({ "status": "invalid" }),
            },
            "history_request" => json!({ "history": self.history(&request.content) }),
            "comm_info_request" => json!({ "comms": {} }),
            "comm_open" => {
                self.client.publish(request, "comm_close", json!({ "comm_id": request.text("comm_id"), "data": {} }));
                return None;
            }
            _ => return None,
        })
    }

    fn execute(&mut self, request: &Message) {
        if request.received < self.failed_at {
            return self
                .client
                .reply(request.reply(json!({ "status": "aborted", "execution_count": self.inputs.len() })));
        }
        let (code, is_silent) = (request.text("code"), request.content["silent"] == true);
        if !is_silent && request.content["store_history"] != false {
            self.inputs.push(code.to_owned());
        }
        let mut outputs = Outputs::new(&self.client, request, self.inputs.len());
        let times = guarded(|| self.session.execute(code, &mut outputs));
        if times.is_none() {
            outputs.fail(
                &tr!(
                    "Le noyau n’a pas su lire cette cellule ; vos variables sont intactes.",
                    "The kernel could not read this cell; your variables are intact."
                ),
                &[],
            );
        }
        let mut reply = outputs.finish();
        if reply["status"] == "error" && !is_silent && request.content["stop_on_error"] != false {
            thread::sleep(BURST.saturating_sub(request.received.elapsed()));
            self.failed_at = self.client.stop_of(request).unwrap_or_else(Instant::now);
        }
        reply["execution_count"] = self.inputs.len().into();
        self.client.reply(request.reply(reply).with_metadata(json!({ "seconds": times })));
    }

    /// Outputs are not kept, nor are earlier sessions.
    fn history(&self, query: &Value) -> Vec<Value> {
        let bound = |name: &str| query[name].as_u64().map(|bound| bound as usize);
        let pattern = regex::escape(query["pattern"].as_str().unwrap_or("*")).replace(r"\*", ".*").replace(r"\?", ".");
        let pattern = regex::Regex::new(&format!("(?s)^{pattern}$"));
        let numbers = bound("start").unwrap_or(0)..bound("stop").unwrap_or(usize::MAX);
        let is_wanted = |&(number, code): &(usize, &String)| {
            let is_repeated = || query["unique"] == true && self.inputs[number..].contains(code);
            numbers.contains(&number) && pattern.as_ref().is_ok_and(|pattern| pattern.is_match(code)) && !is_repeated()
        };
        let entry = |(number, code)| {
            json!([0, number, if query["output"] == true { json!([code, null]) } else { json!(code) }])
        };
        let mut entries: Vec<Value> = (1..).zip(&self.inputs).filter(is_wanted).map(entry).collect();
        entries.split_off(entries.len().saturating_sub(bound("n").unwrap_or(usize::MAX)))
    }
}
