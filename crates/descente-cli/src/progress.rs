//! Showing that long work is going on.

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let bar =
        bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
    bar.enable_steady_tick(Duration::from_millis(120));
    bar
}

pub fn bar(size: usize) -> ProgressBar {
    styled(ProgressBar::new(size as u64), "  {spinner} {bar:24} {pos}/{len} {elapsed} {wide_msg}")
}

/// Runs a command, showing its latest line. Returns all that it printed; so does a failure.
pub fn follow(mut command: Command) -> Result<Vec<String>> {
    let name = command.get_program().to_string_lossy().into_owned();
    let (reader, writer) = std::io::pipe()?;
    let mut child =
        command.stdout(writer.try_clone()?).stderr(writer).spawn().with_context(|| format!("cannot start {name}"))?;
    drop(command);

    let spinner = styled(ProgressBar::new_spinner(), "  {spinner} {elapsed} {wide_msg}");
    let mut lines = Vec::new();
    for line in BufReader::new(reader).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).trim_end().to_owned();
        if !line.starts_with('{') {
            spinner.set_message(line.trim().to_owned());
        }
        lines.push(line);
    }
    spinner.finish_and_clear();
    if !child.wait()?.success() {
        lines.retain(|line| !line.starts_with('{'));
        bail!("{name} failed:\n{}", lines[lines.len().saturating_sub(30)..].join("\n"));
    }
    Ok(lines)
}
