//! A process with limits on its time, its memory and its files.

use anyhow::{Context, Result};
use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;
use wait_timeout::ChildExt;

/// The largest file that it may write, its standard error included.
const FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: u32,
    pub megabytes: u32,
}

/// How a process ended, with what it wrote to its standard error.
pub enum Ending {
    Exited(String),
    Failed(String),
    TimedOut,
}

#[cfg(unix)]
pub fn limit(command: &mut Command, limits: Limits) {
    use std::os::unix::process::CommandExt;
    // The limit on processor time ends what is left behind if this process is killed.
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let bounds = [
        (libc::RLIMIT_AS, u64::from(limits.megabytes) << 20),
        (libc::RLIMIT_CPU, (u64::from(limits.seconds) + 1) * cores),
        (libc::RLIMIT_FSIZE, FILE_BYTES),
        (libc::RLIMIT_CORE, 0),
    ];
    let set = move || {
        for (resource, most) in bounds {
            // SAFETY: the structure outlives the call, which only fails where a lower limit holds or none is known.
            unsafe { libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most }) };
        }
        Ok(())
    };
    // SAFETY: between the fork and the program, only system calls are made.
    unsafe { command.process_group(0).pre_exec(set) };
}

#[cfg(not(unix))]
pub fn limit(_: &mut Command, _: Limits) {}

pub fn run(mut command: Command, limits: Limits) -> Result<Ending> {
    let mut log = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log.try_clone()?);
    let mut child = command.spawn().with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let Some(status) = child.wait_timeout(Duration::from_secs(limits.seconds.into()))? else {
        // SAFETY: the group is the one that `limit` made for this child, which has not been waited for.
        #[cfg(unix)]
        unsafe {
            libc::kill(-(child.id() as i32), libc::SIGKILL)
        };
        child.kill()?;
        child.wait()?;
        return Ok(Ending::TimedOut);
    };
    let mut said = Vec::new();
    log.rewind()?;
    log.take(FILE_BYTES).read_to_end(&mut said)?;
    let said = String::from_utf8_lossy(&said).into_owned();
    Ok(if status.success() { Ending::Exited(said) } else { Ending::Failed(said) })
}
