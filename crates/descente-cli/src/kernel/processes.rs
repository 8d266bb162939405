//! Starting a kernel's processes, and ending each with the one that it serves.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::env;
use std::ffi::OsStr;
use std::process::Command;

const ROLE: &str = "DESCENTE_ROLE";

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Role {
    Engine,
    /// An engine that has time to warm up.
    SpareEngine,
    Runner,
    #[cfg(unix)]
    Keeper,
}

impl Role {
    /// This executable in that role, at the head of a group that holds whatever it starts.
    pub fn command(self) -> Result<Command> {
        let mut command = Command::new(env::current_exe()?);
        command.env(ROLE, serde_json::to_string(&self)?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(command)
    }

    /// This process's role, which its children do not inherit.
    pub fn take() -> Option<Self> {
        let role = serde_json::from_str(&env::var(ROLE).ok()?).ok();
        // SAFETY: no thread has started yet.
        unsafe { env::remove_var(ROLE) };
        role
    }
}

/// Only for use while no other thread can be reading the environment.
pub fn set(name: &str, value: impl AsRef<OsStr>) {
    // SAFETY: as above.
    unsafe { env::set_var(name, value) };
}

/// Ends this process at once, with all that it has started.
pub fn end_group() -> ! {
    // SAFETY: the group is the one that `Role::command` made for this process.
    #[cfg(unix)]
    unsafe {
        libc::kill(0, libc::SIGKILL)
    };
    std::process::exit(1)
}

/// Returns once `server`, this process's parent or a further ancestor, has ended.
#[cfg(unix)]
pub fn wait_for_end(server: i32) {
    let parent = std::os::unix::process::parent_id();
    // SAFETY: signal 0 only asks whether the process exists.
    let exists =
        || unsafe { libc::kill(server, 0) == 0 } || std::io::Error::last_os_error().raw_os_error() != Some(libc::ESRCH);
    // A parent that has ended still exists until its own has noticed.
    while exists() && std::os::unix::process::parent_id() == parent {
        std::thread::sleep(std::time::Duration::from_millis(250));
    }
}

/// On Windows, Jupyter gives a handle on the server in place of its number.
#[cfg(windows)]
pub fn wait_for_end(server: i32) {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn WaitForSingleObject(handle: isize, milliseconds: u32) -> u32;
    }
    // SAFETY: a handle that is not valid only makes the call fail.
    while unsafe { WaitForSingleObject(server as isize, u32::MAX) } != 0 {
        std::thread::park();
    }
}
