//! A copy of the runner, made between two cells, that takes over if the runner dies.
//!
//! It shares the runner's memory until a cell changes it, so it costs little, and the variables come
//! back exactly, with nothing run again.

use super::events::{Event, MARKER};
use std::io::{self, PipeWriter, Read, Write};
use std::sync::OnceLock;

/// The way to tell the heir that it is no longer needed.
pub struct Heir(PipeWriter);

impl Heir {
    /// Returns the heir. In the heir itself it returns `None`, if ever the runner dies.
    pub fn fork() -> io::Result<Option<Self>> {
        let (mut dismissal, dismiss) = io::pipe()?;
        // SAFETY: between two cells, the other threads of the runner and of the helper crate hold no
        // lock. The heir starts its own.
        match unsafe { libc::fork() } {
            // Without the memory for an heir, cells are run again after a death.
            -1 => Ok(Some(Self(dismiss))),
            0 => {
                drop(dismiss);
                if dismissal.read_exact(&mut [0]).is_ok() {
                    // SAFETY: it ends the process, and runs none of the runner's exit handlers.
                    unsafe { libc::_exit(0) };
                }
                Ok(None)
            }
            heir => {
                // SAFETY: both calls only concern our own child. Stop ends the runner's whole group.
                unsafe { libc::setpgid(heir, heir) };
                std::thread::spawn(move || unsafe { libc::waitpid(heir, std::ptr::null_mut(), 0) });
                Ok(Some(Self(dismiss)))
            }
        }
    }

    pub fn dismiss(mut self) {
        self.0.write_all(&[0]).ok();
    }
}

/// Has the runner say why it dies, which the front cannot learn from a process that is not its child.
pub fn announce_deaths() {
    static LINES: OnceLock<[String; 2]> = OnceLock::new();
    fn announce(cause: usize) {
        if let Some(line) = LINES.get().map(|lines| &lines[cause]) {
            // SAFETY: the line is valid for its length, and `write` may be called from a handler.
            unsafe { libc::write(libc::STDOUT_FILENO, line.as_ptr().cast(), line.len()) };
        }
    }
    extern "C" fn on_exit() {
        announce(0);
    }
    extern "C" fn on_fault(_: i32) {
        announce(1);
        // SAFETY: as in `fork`.
        unsafe { libc::_exit(1) };
    }
    LINES.get_or_init(|| {
        [Event::Exits, Event::Overflows].map(|event| format!("{MARKER}{}\n", serde_json::json!(event)))
    });
    // SAFETY: the handlers only write and exit. Rust has given the main thread a stack for signals.
    unsafe {
        libc::atexit(on_exit);
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_fault as *const () as usize, libc::SA_ONSTACK);
        for signal in [libc::SIGSEGV, libc::SIGBUS] {
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}
