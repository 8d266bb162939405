//! The runner's own process: loads each compiled cell, calls it, and keeps its variables.

use super::events::{Event, MARKER};
#[cfg(unix)]
use super::heir::{self, Heir};
use crate::kernel::engine::stand_in::Compiled;
use crate::kernel::{language, processes};
use anyhow::Result;
use filedescriptor::{FileDescriptor, StdioDescriptor};
use serde::{Deserialize, Serialize};
use std::ffi::c_void;
use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};

/// Tells the helper crate that it runs in this kernel, and whether for the first time.
const STATE: &str = "DESCENTE_KERNEL";

#[derive(Serialize, Deserialize)]
pub enum Order {
    Run {
        cell: Compiled,
        restoring: bool,
    },
    /// A line for the cell's standard input, or its end.
    Input(Option<String>),
    /// Asks whether the cell is waiting for such a line.
    Probe,
    Stop,
}

/// Functions of the cells' standard library, which is not this executable's.
static HOOKS: OnceLock<Hooks> = OnceLock::new();

struct Hooks {
    end_cell: fn(),
    wait_for_readers: fn(),
}

/// What orders can reach of the cell that is running.
struct Running {
    input: Option<PipeWriter>,
    probe: Option<JoinHandle<()>>,
}

type Shared = Arc<Mutex<Option<Running>>>;

struct Runner {
    /// Its own handle on standard output, which a cell may close.
    front: File,
    variables: *mut c_void,
}

pub fn serve() -> Result<()> {
    let orders = FileDescriptor::dup(&io::stdin())?.as_file()?;
    let mut runner = Runner { front: FileDescriptor::dup(&io::stdout())?.as_file()?, variables: std::ptr::null_mut() };
    #[cfg(unix)]
    heir::announce_deaths();
    loop {
        runner.live(&orders)?;
    }
}

impl Runner {
    /// Runs cells for as long as this process lives. Returns in its heir.
    fn live(&mut self, orders: &File) -> Result<()> {
        say(&self.front, &Event::Ready)?;
        let running = Shared::default();
        // Never dropped: in the heir, the thread that it is shared with no longer exists.
        let cells = Box::leak(Box::new(listen(orders.try_clone()?, self.front.try_clone()?, running.clone())));
        loop {
            #[cfg(unix)]
            let Some(heir) = Heir::fork()? else { return Ok(()) };
            let (cell, restoring) = cells.recv()?;
            let state = if restoring { "restoring" } else { "running" };
            if std::env::var(STATE).ok().is_none_or(|known| known != state) {
                processes::set(STATE, state);
            }
            self.run(&cell, &running)?;
            #[cfg(unix)]
            heir.dismiss();
            say(&self.front, &Event::Done(std::env::var(language::VARIABLE).unwrap_or_default()))?;
        }
    }

    fn run(&mut self, cell: &Compiled, running: &Shared) -> Result<()> {
        let (stdin, input) = io::pipe()?;
        FileDescriptor::redirect_stdio(&stdin, StdioDescriptor::Stdin)?;
        *lock(running) = Some(Running { input: Some(input), probe: None });
        say(&self.front, &Event::Started)?;
        // SAFETY: evcxr compiled the library with a function of this type, and the facade put its hooks
        // in it. It is never unloaded, since variables point into it.
        let (function, hooks) = unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(&cell.library)?));
            let function = *library.get::<extern "C" fn(*mut c_void) -> *mut c_void>(cell.function.as_bytes())?;
            (function, library.get::<*const [fn(); 3]>(b"DESCENTE_HOOKS").map(|hooks| **hooks))
        };
        if let (None, Ok([report_panics, end_cell, wait_for_readers])) = (HOOKS.get(), hooks) {
            report_panics();
            HOOKS.get_or_init(|| Hooks { end_cell, wait_for_readers });
        }
        self.variables = function(self.variables);
        HOOKS.get().inspect(|hooks| (hooks.end_cell)());
        // From here on, Stop comes too late.
        *lock(running) = None;
        Ok(())
    }
}

fn lock(running: &Shared) -> MutexGuard<'_, Option<Running>> {
    running.lock().unwrap_or_else(PoisonError::into_inner)
}

fn say(mut front: &File, event: &Event) -> io::Result<()> {
    front.write_all(format!("{MARKER}{}\n", serde_json::json!(event)).as_bytes())
}

/// Obeys the orders that concern a running cell, and passes on the cells to run.
fn listen(orders: File, front: File, running: Shared) -> Receiver<(Compiled, bool)> {
    let (cell_to_run, cells) = channel();
    thread::spawn(move || {
        for order in BufReader::new(orders).lines().map_while(|line| serde_json::from_str(&line.ok()?).ok()) {
            match (order, lock(&running).as_mut()) {
                (Order::Run { cell, restoring }, _) => cell_to_run.send((cell, restoring)).unwrap_or_default(),
                (Order::Stop, Some(_)) => processes::end_group(),
                (Order::Input(line), Some(cell)) => cell.feed(line),
                (Order::Probe, Some(cell)) => cell.is_reading().then(|| say(&front, &Event::Reads)).map_or((), drop),
                (_, None) => {}
            }
        }
        processes::end_group();
    });
    cells
}

impl Running {
    fn feed(&mut self, line: Option<String>) {
        match (line, self.input.as_ref().map(PipeWriter::try_clone)) {
            // A long line blocks until the cell has read it, and Stop must still be heard.
            (Some(line), Some(Ok(mut input))) => drop(thread::spawn(move || input.write_all((line + "\n").as_bytes()))),
            _ => self.input = None,
        }
    }

    /// Whether standard input has been locked ever since the previous probe.
    fn is_reading(&mut self) -> bool {
        let is_blocked = self.probe.as_ref().is_some_and(|probe| !probe.is_finished());
        if !is_blocked {
            self.probe = HOOKS.get().map(|hooks| thread::spawn(hooks.wait_for_readers));
        }
        is_blocked
    }
}
