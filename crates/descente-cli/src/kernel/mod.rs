//! The kernel `descente`: a front that speaks to Jupyter, evcxr_jupyter as the engine that compiles
//! cells, and a runner that holds their variables. Each is this executable, in a process of its own.

mod client;
mod completion;
mod engine;
mod front;
mod impls;
pub mod inference;
pub mod language;
pub mod mistakes;
mod outputs;
mod processes;
mod runner;
mod session;
pub mod source;
#[cfg(unix)]
pub mod spare;
mod wire;
mod workspace;

use anyhow::Result;
use processes::Role;
use std::env;
use std::time::Duration;

pub use descente::display::kernel::RECORDS;
pub use outputs::TRUNCATED;

/// How often a wait looks up from what it is waiting for.
const TICK: Duration = Duration::from_millis(20);

/// Why work was cut short.
#[derive(Clone, Debug)]
pub enum Halt {
    Stopped,
    Exited,
    Overflowed,
    RunnerCrashed,
    EngineCrashed,
    /// The runner died with its heir, and the earlier cells no longer run.
    Lost,
    /// The kernel cannot work at all, for this reason.
    Unavailable(String),
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Unavailable(format!("{error:#}"))
    }
}

/// Called at every [`TICK`] of a wait, which it may cut short.
type Watch<'a> = &'a mut dyn FnMut() -> Result<(), Halt>;

/// If this process is one of a kernel's, does its job.
pub fn serve_if_asked() -> Option<Result<()>> {
    if env::var_os("EVCXR_IS_RUNTIME").is_some() {
        return Some(engine::stand_in::serve());
    }
    // evcxr also starts this executable to wrap rustc.
    evcxr::runtime_hook();
    Some(match Role::take() {
        Some(Role::Engine) => engine::process::serve(false),
        Some(Role::SpareEngine) => engine::process::serve(true),
        Some(Role::Runner) => runner::process::serve(),
        #[cfg(unix)]
        Some(Role::Keeper) => spare::keep(),
        None => {
            let mut arguments = env::args_os().skip(1);
            arguments.next().filter(|first| first == "--control_file")?;
            front::serve(arguments.next()?.into())
        }
    })
}
