//! The front's connection to one engine, which ends when this is dropped.

use super::process::{self, Introduction, MOVED};
use super::stand_in::{Compiled, Report};
use crate::kernel::processes::Role;
use crate::kernel::wire::{self, Message, Outbox, SOCKETS};
use crate::kernel::{Halt, TICK, Watch};
use anyhow::{Context, Result, anyhow, bail, ensure};
use jupyter_zmq_client as jupyter;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

type Leash = (Box<dyn Write + Send>, Box<dyn Read + Send>);

pub struct Link {
    pub about: Introduction,
    shell: Outbox,
    stdin: Outbox,
    messages: Receiver<Message>,
    listeners: [tokio::task::JoinHandle<()>; 3],
    leash: Box<dyn Write + Send>,
    /// Reads the engine's output, and so ends with it.
    reader: JoinHandle<()>,
    /// The request under way, and what has come of it so far.
    pending: Option<(String, Reply)>,
}

pub enum Next {
    /// The engine has compiled a cell, and waits to [hear](Link::resume) how it ran.
    Run(Compiled),
    Reply(Reply),
}

#[derive(Default)]
pub struct Reply {
    /// `Null` until it has come.
    pub content: Value,
    /// What a command such as `:vars` shows.
    pub results: Vec<Value>,
    pub errors: Vec<String>,
    is_idle: bool,
}

impl Link {
    pub fn open(may_be_spare: bool) -> Result<Self> {
        let (leash, output) = may_be_spare.then(claim_spare).flatten().map_or_else(spawn, Ok)?;
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        let introduction: Result<Introduction, String> =
            serde_json::from_str(&lines.next().context("the engine has ended")?)?;
        let about = introduction.map_err(|reason| anyhow!(reason))?;
        let (moved, has_moved) = channel();
        let reader =
            thread::spawn(move || lines.filter(|line| line == MOVED).for_each(|_| moved.send(()).unwrap_or_default()));

        // A socket that is refused would wait for over a second. The engine opens this port last.
        while std::net::TcpStream::connect((about.ports.ip.as_str(), about.ports.iopub_port)).is_err() {
            ensure!(!reader.is_finished(), "the engine has ended");
            thread::sleep(TICK / 4);
        }
        let (ports, session) = (&about.ports, &uuid::Uuid::new_v4().to_string());
        let connect = async {
            let identity = jupyter::peer_identity_for_session(session)?;
            anyhow::Ok((
                jupyter::create_client_iopub_connection(ports, "", session).await?,
                jupyter::create_client_stdin_connection_with_identity(ports, session, identity.clone()).await?.split(),
                jupyter::create_client_shell_connection_with_identity(ports, session, identity).await?.split(),
            ))
        };
        let (iopub, (stdin, asked), (shell, replies)) =
            SOCKETS.block_on(async { tokio::time::timeout(Duration::from_secs(20), connect).await })??;
        let (message, messages) = channel();
        let deliver = move |received| message.send(received).map_err(drop);
        let listeners = [
            wire::listen(iopub, deliver.clone()),
            wire::listen(asked, deliver.clone()),
            wire::listen(replies, deliver),
        ];

        let (shell, stdin) = (Outbox::new(shell), Outbox::new(stdin));
        let mut link = Self { about, shell, stdin, messages, listeners, leash, reader, pending: None };
        link.greet()?;
        // Only now: while it starts, evcxr would prefer settings found in the notebook's folder.
        writeln!(link.leash, "{}", json!(std::env::current_dir()?.to_string_lossy()))?;
        has_moved.recv()?;
        Ok(link)
    }

    /// Waits until the engine has started. What it publishes is lost until it has seen us subscribe.
    fn greet(&mut self) -> Result<()> {
        loop {
            self.send("kernel_info_request", json!({}));
            let mut replied = None;
            loop {
                match self.poll() {
                    Ok(Some(_)) => return Ok(()),
                    Ok(None) if self.pending.as_ref().is_some_and(|(_, reply)| reply.content.is_null()) => {}
                    Ok(None) if replied.get_or_insert_with(Instant::now).elapsed() < TICK => {}
                    Ok(None) => break,
                    Err(_) => bail!("the engine has ended"),
                }
            }
        }
    }

    pub fn is_dead(&self) -> bool {
        self.reader.is_finished()
    }

    /// Whether it was left in the middle of a request.
    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    pub fn send(&mut self, kind: &str, content: Value) {
        let request = wire::compose(kind, content);
        self.pending = Some((request.header.msg_id.clone(), Reply::default()));
        self.shell.send(request);
    }

    pub fn resume(&self, report: &Report) {
        self.stdin.send(wire::compose("input_reply", json!({ "value": json!(report).to_string() })));
    }

    pub fn next(&mut self, watch: Watch) -> Result<Next, Halt> {
        loop {
            if let Some(next) = self.poll()? {
                return Ok(next);
            }
            watch()?;
        }
    }

    /// The reply to a request that runs nothing.
    pub fn ask(&mut self, kind: &str, content: Value, watch: Watch) -> Result<Reply, Halt> {
        self.send(kind, content);
        match self.next(watch)? {
            Next::Reply(reply) => Ok(reply),
            Next::Run(_) => Err(Halt::EngineCrashed),
        }
    }

    fn poll(&mut self) -> Result<Option<Next>, Halt> {
        let Ok(mut message) = self.messages.recv_timeout(TICK) else {
            return if self.is_dead() { Err(Halt::EngineCrashed) } else { Ok(None) };
        };
        let parent = message.envelope.parent_header.as_ref().map(|parent| &parent.msg_id);
        let Some((_, reply)) = self.pending.as_mut().filter(|(id, _)| Some(id) == parent) else { return Ok(None) };
        match message.kind() {
            "input_request" => {
                return Ok(Some(Next::Run(Compiled::from_prompt(message.text("prompt")).ok_or(Halt::EngineCrashed)?)));
            }
            // evcxr forgets every variable when its stand-in dies.
            "error" if message.text("evalue").contains("Subprocess terminated") => return Err(Halt::EngineCrashed),
            "error" => reply.errors.push(message.text("evalue").to_owned()),
            "execute_result" => reply.results.push(message.content["data"].take()),
            "status" => reply.is_idle = message.text("execution_state") == "idle",
            kind if kind.ends_with("_reply") => reply.content = message.content,
            _ => {}
        }
        Ok(self
            .pending
            .take_if(|(_, reply)| reply.is_idle && !reply.content.is_null())
            .map(|(_, reply)| Next::Reply(reply)))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.listeners.iter().for_each(tokio::task::JoinHandle::abort);
    }
}

fn spawn() -> Result<Leash> {
    let (input, output) = process::spawn(Role::Engine)?;
    Ok((Box::new(input), Box::new(output)))
}

#[cfg(unix)]
fn claim_spare() -> Option<Leash> {
    crate::kernel::spare::claim().map(|(input, output)| (Box::new(input) as _, Box::new(output) as _))
}

#[cfg(not(unix))]
fn claim_spare() -> Option<Leash> {
    None
}
