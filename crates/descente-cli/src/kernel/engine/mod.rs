//! The engine, which compiles cells and knows the types of their variables, and its replacement
//! when it fails.

mod link;
pub mod process;
pub mod stand_in;

pub use link::{Link, Next, Reply};

use super::{Halt, TICK, Watch};
use anyhow::{Result, anyhow};
use serde_json::json;
use stand_in::Report;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};

pub struct Engine {
    state: State,
    /// Each cell that the engine has taken in, with what it was told of the cell's runs.
    pub history: Vec<(String, Vec<Report>)>,
    /// How many of those the present engine knows.
    known: usize,
}

enum State {
    Starting(Receiver<Result<Link>>),
    Ready(Box<Link>),
}

impl State {
    fn start() -> Self {
        let (started, starting) = channel();
        // A spare may have died, and another program may take a port that an engine has chosen.
        let open = || Link::open(true).or_else(|_| Link::open(false)).or_else(|_| Link::open(false));
        std::thread::spawn(move || started.send(open()).ok());
        Self::Starting(starting)
    }
}

impl Engine {
    pub fn start() -> Self {
        Self { state: State::start(), history: Vec::new(), known: 0 }
    }

    fn replace(&mut self) {
        (self.state, self.known) = (State::start(), 0);
    }

    /// Replaces an engine that has started and is unfit, and says whether it did.
    pub fn replace_if(&mut self, is_unfit: fn(&Link) -> bool) -> bool {
        let is_unfit = matches!(&self.state, State::Ready(link) if is_unfit(link));
        if is_unfit {
            self.replace();
        }
        is_unfit
    }

    /// The code of each cell in `history`.
    pub fn list_cells(&self) -> Vec<&str> {
        self.history.iter().map(|(code, _)| code.as_str()).collect()
    }

    /// Records a cell that the [`ready`](Self::ready) engine has just taken in.
    pub fn remember(&mut self, code: String, reports: Vec<Report>) {
        self.history.push((code, reports));
        self.known = self.history.len();
    }

    /// The engine, once it has started and knows every earlier cell. Those are compiled, not run.
    pub fn ready(&mut self, watch: Watch) -> Result<&mut Link, Halt> {
        while let State::Starting(starting) = &self.state {
            watch()?;
            match starting.recv_timeout(TICK) {
                Ok(Ok(link)) => self.state = State::Ready(Box::new(link)),
                Err(RecvTimeoutError::Timeout) => {}
                failure => {
                    self.replace();
                    return Err(failure
                        .ok()
                        .and_then(Result::err)
                        .unwrap_or(anyhow!("the engine did not start"))
                        .into());
                }
            }
        }
        let State::Ready(link) = &mut self.state else { unreachable!() };
        for (code, reports) in &self.history[self.known..] {
            link.send("execute_request", json!({ "code": code, "allow_stdin": true }));
            let mut reports = reports.iter();
            while let Next::Run(_) = link.next(watch)? {
                link.resume(reports.next().unwrap_or(&Report::Undone));
            }
            self.known += 1;
        }
        Ok(link)
    }
}
