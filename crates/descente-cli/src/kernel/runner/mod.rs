//! The runner, which holds the variables, and getting them back when it dies.

mod events;
#[cfg(unix)]
mod heir;
pub mod process;

use super::engine::stand_in::{Compiled, FAILED, PANICKED};
use super::outputs::Outputs;
use super::processes::Role;
use super::workspace::Workspace;
use super::{Halt, TICK, language, mistakes};
use anyhow::{Context, Result};
use events::Event;
use process::Order;
use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// How often a running cell is checked for waiting on standard input.
const PROBING: Duration = Duration::from_millis(100);

pub struct Runner {
    workspace: Arc<Workspace>,
    /// The language that the notebook starts in.
    language: String,
    /// `None` before the first cell, and after a death that left no heir.
    process: Option<Process>,
    /// Each cell that ran to its end, with the lines that it read.
    history: Vec<(Compiled, Vec<Option<String>>)>,
}

struct Process {
    orders: ChildStdin,
    events: Receiver<Event>,
    /// Ends with the last of the runner's heirs.
    reader: JoinHandle<io::Result<()>>,
}

#[derive(PartialEq)]
enum Ending {
    Done,
    /// The process died, and its heir has taken over.
    Undone,
    Gone,
}

/// One run of one cell, as it goes.
#[derive(Default)]
struct Run {
    has_started: bool,
    is_asking: bool,
    inputs: Vec<Option<String>>,
    markers: Vec<String>,
    /// The message of a panic that may yet be caught.
    panic: Option<String>,
    /// What was last written to standard error, which is where `?` puts its error.
    complaint: String,
    /// Why the process is about to die.
    halt: Option<Halt>,
}

impl Runner {
    pub fn new(workspace: Arc<Workspace>, language: String) -> Self {
        Self { workspace, language, process: None, history: Vec::new() }
    }

    /// Runs a cell and returns evcxr's markers. If that is cut short, the cell has changed no variable.
    pub fn run(
        &mut self,
        cell: Compiled,
        libraries: &[PathBuf],
        outputs: &mut Outputs,
        is_abandoned: &dyn Fn() -> bool,
    ) -> Result<Vec<String>, Halt> {
        // The engine's folder goes with the engine.
        let library =
            self.workspace.folder.join(uuid::Uuid::new_v4().to_string()).with_extension(env::consts::DLL_EXTENSION);
        fs::rename(&cell.library, &library).context("cannot keep the compiled cell")?;
        let cell = Compiled { library, ..cell };
        let living = self.process.take().filter(|process| !process.reader.is_finished());
        let mut process = living.map_or_else(|| self.restore(libraries, outputs), Ok)?;
        let mut run = Run::default();
        let ending = process.follow(&cell, &mut run, outputs, is_abandoned);
        run.release_panic(outputs);
        self.process = (ending != Ending::Gone).then_some(process);
        if ending != Ending::Done {
            return Err(run.halt.unwrap_or(Halt::RunnerCrashed));
        }
        self.history.push((cell, run.inputs));
        Ok(run.markers)
    }

    /// A new process, in which the earlier cells have run again, unseen and saving nothing.
    fn restore(&self, libraries: &[PathBuf], outputs: &mut Outputs) -> Result<Process, Halt> {
        let mut process = self.spawn(libraries)?;
        for (cell, inputs) in &self.history {
            process.order(&Order::Run { cell: cell.clone(), restoring: true });
            let mut has_started = false;
            loop {
                outputs.tick(Duration::ZERO)?;
                match process.events.recv_timeout(TICK) {
                    Ok(Event::Started) => {
                        has_started = true;
                        inputs.iter().cloned().chain([None]).for_each(|line| process.order(&Order::Input(line)));
                    }
                    Ok(Event::Done(_)) => break,
                    Ok(Event::Ready) if has_started => return Err(Halt::Lost),
                    Err(RecvTimeoutError::Disconnected) => return Err(Halt::Lost),
                    _ => {}
                }
            }
        }
        Ok(process)
    }

    fn spawn(&self, libraries: &[PathBuf]) -> Result<Process> {
        let ((output, writer), mut command) = (io::pipe()?, Role::Runner.command()?);
        // One pipe for both streams keeps them in order.
        command
            .stdin(Stdio::piped())
            .stderr(writer.try_clone()?)
            .stdout(writer)
            .env(language::VARIABLE, &self.language);
        // What a cell leaves in the temporary folder is its own, and goes with the kernel.
        command.env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, &self.workspace.folder);
        if cfg!(windows) {
            let path = env::var_os("PATH").unwrap_or_default();
            command.env("PATH", env::join_paths(libraries.iter().cloned().chain(env::split_paths(&path)))?);
        }
        let mut child = command.spawn()?;
        let orders = child.stdin.take().context("the runner has no pipe")?;
        let (event, events) = sync_channel(256);
        let deliver = move |found| event.send(found).map_err(|_| io::ErrorKind::BrokenPipe.into());
        let reader = thread::spawn(move || events::read(BufReader::with_capacity(1 << 16, output), deliver));
        thread::spawn(move || child.wait());
        Ok(Process { orders, events, reader })
    }

    /// Forgets every cell.
    pub fn clear(&mut self) {
        (self.process, self.history) = (None, Vec::new());
    }
}

impl Process {
    /// A process that has died is noticed by its output ending.
    fn order(&mut self, order: &Order) {
        self.orders.write_all(format!("{}\n", serde_json::json!(order)).as_bytes()).ok();
    }

    fn follow(
        &mut self,
        cell: &Compiled,
        run: &mut Run,
        outputs: &mut Outputs,
        is_abandoned: &dyn Fn() -> bool,
    ) -> Ending {
        self.order(&Order::Run { cell: cell.clone(), restoring: false });
        outputs.start_clock();
        let mut probed = Instant::now();
        loop {
            let halt = outputs.tick(Duration::ZERO).err().or_else(|| is_abandoned().then_some(Halt::EngineCrashed));
            if halt.is_some() && run.has_started && run.halt.is_none() {
                run.halt = halt;
                self.order(&Order::Stop);
            }
            if run.is_asking {
                probed = Instant::now();
                if let Some(line) = outputs.answer() {
                    // Jupyter's consoles send Ctrl-D as a line.
                    self.feed(run, Some(line).filter(|line| line != "\u{4}"));
                }
            } else if outputs.can_ask() && probed.elapsed() > PROBING {
                probed = Instant::now();
                self.order(&Order::Probe);
            }
            match self.events.recv_timeout(TICK) {
                Ok(Event::Started) => {
                    (run.has_started, run.halt) = (true, None);
                    if !outputs.can_ask() {
                        self.feed(run, None);
                    }
                }
                Ok(Event::Done(code)) => {
                    language::choose(&code);
                    return Ending::Done;
                }
                Ok(Event::Ready) if run.has_started => return Ending::Undone,
                Ok(event) => run.take(event, outputs),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ending::Gone,
            }
        }
    }

    fn feed(&mut self, run: &mut Run, line: Option<String>) {
        self.order(&Order::Input(line.clone()));
        run.inputs.push(line);
        run.is_asking = false;
    }
}

impl Run {
    fn take(&mut self, event: Event, outputs: &mut Outputs) {
        match event {
            Event::Stdout(text) => outputs.print("stdout", &text),
            Event::Stderr(text) => {
                outputs.print("stderr", &text);
                self.complaint = text;
            }
            Event::Show(data) => outputs.show(data),
            Event::Result(data) => outputs.result(data),
            Event::Progress(data) => outputs.draw_progress(data),
            Event::Error(sentence) => outputs.fail(&sentence, &[]),
            Event::Panic(message) => {
                self.release_panic(outputs);
                self.panic = Some(message);
            }
            Event::Marker(marker) => self.take_marker(marker, outputs),
            Event::Reads if !self.is_asking => {
                self.is_asking = true;
                outputs.ask();
            }
            Event::Exits => self.halt = Some(Halt::Exited),
            Event::Overflows => self.halt = Some(Halt::Overflowed),
            Event::Reads | Event::Ready | Event::Started | Event::Done(_) => {}
        }
    }

    fn take_marker(&mut self, marker: String, outputs: &mut Outputs) {
        if marker == PANICKED {
            outputs.fail(&mistakes::explain_panic(&self.panic.take().unwrap_or_default()), &[]);
        } else if marker == FAILED {
            outputs.retract(&self.complaint);
            outputs.fail(self.complaint.trim_end(), &[]);
        }
        self.markers.push(marker);
    }

    /// Shows a panic that was caught, or that was another thread's.
    fn release_panic(&mut self, outputs: &mut Outputs) {
        if let Some(message) = self.panic.take() {
            outputs.print("stderr", &(message + "\n"));
        }
    }
}
