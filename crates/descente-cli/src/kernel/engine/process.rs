//! The engine's own process: evcxr_jupyter, with the course's library ready and a folder to itself.
//!
//! Its standard input and output are its leash. It introduces itself on the first line out, is told
//! the notebook's folder, and ends when its input closes.

use crate::bundle;
use crate::kernel::processes::{self, Role, set};
use crate::kernel::wire::SOCKETS;
use crate::kernel::workspace::Workspace;
use crate::setup::{Rust, Toolchain};
use anyhow::{Context, Result};
use jupyter_zmq_client::ConnectionInfo;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::ffi::OsString;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::Arc;
use std::{env, io};

const CONNECTION_FILE: &str = "connection.json";
pub const MOVED: &str = "moved";

/// evcxr learns of `?` from a build that fails. Were that a cell's, its last value would lose its display.
const PRELUDE: &str = "use descente::{dbg, eprint, eprintln, prelude::*, print};\nOk::<(), u8>(())?;";
/// Does a first cell's slow work, in which rust-analyzer looks into the crate.
const WARM_UP: &str =
    "let warm = Curve::new(|θ| 2.0 * θ * θ.powi(2) - 1.0).descend().from(1).steps(1)?.plot().size(1, 1);";

#[derive(Serialize, Deserialize)]
pub struct Introduction {
    pub ports: ConnectionInfo,
    /// The cells' package.
    pub package: PathBuf,
    pub rustc: PathBuf,
    pub flags: Vec<String>,
    /// The triple that evcxr gives to `cargo build --target`.
    pub target: String,
    /// The variables with which Cargo reuses the engine's builds.
    pub cargo_environment: Vec<(String, OsString)>,
    /// The folders of the shared libraries that cells need.
    pub libraries: [PathBuf; 2],
}

/// Starts an engine, and returns its leash.
pub fn spawn(role: Role) -> Result<(ChildStdin, ChildStdout)> {
    let mut engine = role
        .command()?
        .args(["--control_file", CONNECTION_FILE])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let leash = engine.stdin.take().zip(engine.stdout.take()).context("the engine has no pipes")?;
    std::thread::spawn(move || engine.wait());
    Ok(leash)
}

pub fn serve(warm_up: bool) -> Result<()> {
    let prepared = prepare(warm_up);
    let introduction = prepared.as_ref().map(|(introduction, ..)| introduction).map_err(|error| format!("{error:#}"));
    println!("{}", json!(introduction));
    let (_, workspace, _in_use) = prepared?;

    let (workspace, report) = (Arc::new(workspace), std::panic::take_hook());
    let end = move || {
        workspace.remove();
        processes::end_group();
    };
    let crash = end.clone();
    // After a panic evcxr would stay alive, and never answer again.
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        crash();
    }));
    std::thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            serde_json::from_str::<PathBuf>(&line).map(env::set_current_dir).ok();
            println!("{MOVED}");
        }
        end();
    });
    evcxr_jupyter::main()
}

fn prepare(warm_up: bool) -> Result<(Introduction, Workspace, Rust)> {
    let toolchain = Toolchain::find()?;
    let (rust, workspace) = (Rust::prepare(&toolchain)?, Workspace::new()?);
    let folder = &workspace.folder;
    // evcxr's manifest names no workspace, so cargo would adopt any that lies above. It stops looking
    // at `target/package`, where it tries out packaged crates.
    let package = folder.join("target/package/cells");
    let libraries = rust.library.shared_folders(&toolchain);
    let flags = rust.library.compiler_flags("descente_library", &toolchain);

    // A JSON string is a TOML string too.
    let dependency = format!(":dep descente = {{ path = {} }}", json!(rust.library.facade()));
    let prelude = json!([dependency.as_str(), PRELUDE, if warm_up { WARM_UP } else { "" }].join("\n"));
    bundle::write(&folder.join("evcxr.toml"), format!("[evcxr]\nopt_level = \"0\"\nprelude = {prelude}\n"))?;
    env::set_current_dir(folder)?;
    set("EVCXR_CONFIG_DIR", folder);
    set("EVCXR_TMPDIR", &package);
    // evcxr would otherwise rewrite the user's own Rust kernel to point at this executable.
    set("JUPYTER_PATH", folder);
    set("RUST_SRC_PATH", &rust.std_source.folder);
    set(if cfg!(windows) { "TMP" } else { "TMPDIR" }, folder);
    let settings = [
        ("CARGO_ENCODED_RUSTFLAGS", flags.join("\u{1f}").into()),
        ("CARGO_INCREMENTAL", "0".into()),
        ("CARGO_TERM_QUIET", "true".into()),
    ];
    let variables = settings.into_iter().chain(toolchain.variables().map(|(name, path)| (name, path.into())));
    let mut cargo_environment: Vec<(String, OsString)> = variables.map(|(name, value)| (name.into(), value)).collect();
    cargo_environment.iter().for_each(|(name, value)| set(name, value));
    // evcxr sets these on each of its own Cargo commands.
    cargo_environment.extend(["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"].map(|name| (name.into(), "target".into())));

    let ports = free_ports()?;
    bundle::write(&folder.join(CONNECTION_FILE), json!(ports).to_string())?;
    let (rustc, target) = (toolchain.rustc(), toolchain.host().to_owned());
    Ok((Introduction { ports, package, rustc, flags, target, cargo_environment, libraries }, workspace, rust))
}

fn free_ports() -> Result<ConnectionInfo> {
    let ports = SOCKETS.block_on(jupyter_zmq_client::peek_ports(Ipv4Addr::LOCALHOST.into(), 5))?;
    Ok(serde_json::from_value(json!({
        "transport": "tcp", "ip": Ipv4Addr::LOCALHOST, "signature_scheme": "hmac-sha256", "key": uuid::Uuid::new_v4(),
        "shell_port": ports[0], "iopub_port": ports[1], "stdin_port": ports[2], "control_port": ports[3], "hb_port": ports[4],
    }))?)
}
