//! One engine kept started under `descente lab`, for the next notebook that opens or restarts.
//!
//! A keeper process holds it, and passes its leash on through a socket in a private folder.

use super::engine::process;
use super::processes::{self, Role};
use super::workspace::Workspace;
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

const SOCKET: &str = "DESCENTE_SPARE";
/// Leaves the processor to the notebook that has just taken the spare, for its first cell.
const PAUSE: Duration = Duration::from_millis(400);

/// Starts a keeper that lasts as long as this process, whose place `lab` is about to take.
pub fn provide(lab: &mut Command) -> Result<()> {
    // On a hub, each student's spare would cost the memory of one more notebook.
    if env::var_os("JUPYTERHUB_USER").is_none() {
        let keeper = Role::Keeper.command()?.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        lab.envs(
            keeper.stdout.and_then(|said| BufReader::new(said).lines().next()?.ok()).map(|socket| (SOCKET, socket)),
        );
    }
    Ok(())
}

pub fn keep() -> Result<()> {
    let (workspace, server) = (Workspace::new()?, std::os::unix::process::parent_id());
    let socket = workspace.folder.join("spare");
    let listener = UnixListener::bind(&socket).context("there will be no spare engine")?;
    println!("{}", socket.display());
    thread::spawn(move || {
        processes::wait_for_end(server.cast_signed());
        workspace.remove();
        std::process::exit(0);
    });
    loop {
        let engine = process::spawn(Role::SpareEngine)?;
        lend(engine, listener.accept()?.0)?;
        thread::sleep(PAUSE);
    }
}

fn lend((mut input, mut output): (ChildStdin, ChildStdout), mut front: UnixStream) -> Result<()> {
    let mut orders = front.try_clone()?;
    thread::spawn(move || pass(&mut orders, &mut input));
    thread::spawn(move || {
        pass(&mut output, &mut front);
        front.shutdown(Shutdown::Both)
    });
    Ok(())
}

/// Between known types, Linux would splice, and keep the pipe locked while the socket is silent.
fn pass(from: &mut dyn Read, to: &mut dyn Write) {
    io::copy(from, to).ok();
}

/// The input and the output of the spare engine, if there is one.
pub fn claim() -> Option<(impl Write, UnixStream)> {
    let socket = UnixStream::connect(env::var_os(SOCKET)?).ok()?;
    Some((Input(socket.try_clone().ok()?), socket))
}

/// Closes when it is dropped, as a pipe would, although the socket is still being read.
struct Input(UnixStream);

impl Write for Input {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        self.0.shutdown(Shutdown::Write).ok();
    }
}
