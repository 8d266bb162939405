//! `descente init`: writing a copy of the course, or bringing one up to date.

use crate::course::SUMS;
use crate::ledger::{self, Ledger, checksum};
use crate::{bundle, output};
use anyhow::{Context, Result, ensure};
use std::path::Path;

/// The checksums of the course's files in the versions that kept no ledger.
const EARLIER: &str = include_str!("earlier.sha256");

#[derive(Default)]
struct Summary {
    written: usize,
    refreshed: Vec<String>,
    /// Each edited file, with the name of its new version.
    edited: Vec<(String, String)>,
}

pub fn init(folder: &Path) -> Result<()> {
    let (mut ledger, mut summary) = (Ledger::of(folder), Summary::default());
    let mut files = bundle::under("notebooks/").into_iter().filter(|(name, _)| *name != SUMS);
    let outcome = files.try_for_each(|(name, content)| bring(folder, name, content, &mut ledger, &mut summary));
    outcome.and(ledger.save())?;

    summary.refreshed.iter().for_each(|name| eprintln!("refreshed  {name}"));
    summary
        .edited
        .iter()
        .for_each(|(name, new)| eprintln!("kept       {name}, which was edited: its new version is {new}"));
    eprintln!(
        "Wrote {} files to {}. Run `descente lab` in that folder to open the course.",
        summary.written,
        folder.display()
    );
    let listed = ledger::lines(bundle::text(&format!("notebooks/{SUMS}")));
    let lacking: Vec<&str> = listed.map(|(_, name)| name).filter(|name| !folder.join(name).exists()).collect();
    ensure!(
        lacking.is_empty(),
        "this command does not carry {}, edited in the checkout that it was built from: build it from a clean one",
        lacking.join(", ")
    );
    Ok(())
}

fn bring(folder: &Path, name: &str, content: &[u8], ledger: &mut Ledger, summary: &mut Summary) -> Result<()> {
    let (latest, mut target) = (checksum(content), name.to_owned());
    match ledger.found(name) {
        None => {}
        // The second was edited from this very version, or has been given it already.
        Some(found) if found == latest || ledger.has(name, &latest) => {
            ledger.note(name, content);
            return Ok(());
        }
        Some(found) if ledger.has(name, &found) || ledger::lines(EARLIER).any(|known| known == (&found, name)) => {
            summary.refreshed.push(name.to_owned());
        }
        Some(_) => {
            // Before the last extension, so that a file of checks is not read twice.
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
            let numbers = [String::new()].into_iter().chain((2..).map(|number| number.to_string()));
            let mut names = numbers.map(|number| format!("{stem}.new{number}.{extension}"));
            target = names.find(|beside| ledger.is_free(beside, content)).context("there is no name left")?;
            summary.edited.push((name.to_owned(), target.clone()));
        }
    }
    output::replace(&folder.join(&target), content)?;
    [name, &target].into_iter().for_each(|name| ledger.note(name, content));
    summary.written += 1;
    Ok(())
}
