//! The files that Cargo reports having built. The layout of its build directory changes between releases.

use cargo_metadata::{Artifact, Message};

/// The artifacts in the output of `--message-format=json`, except build scripts. Other lines are ignored.
pub fn parse_artifacts(output: &[u8]) -> Vec<Artifact> {
    let artifacts = Message::parse_stream(output).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    });
    artifacts.filter(|artifact| !artifact.target.is_custom_build()).collect()
}
