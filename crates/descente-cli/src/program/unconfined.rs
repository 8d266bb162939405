//! Stands in for confinement, on the systems that have none.

use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;

pub enum Confinement {}

impl Confinement {
    pub fn new(_: Vec<PathBuf>, _: &[PathBuf]) -> Result<Self> {
        bail!("only Linux can confine it")
    }

    pub fn compiler(&self, _: &mut Command, _: &Path) -> Result<()> {
        match *self {}
    }

    pub fn program(&self, _: &mut Command, _: &Path, _: &Path) -> Result<()> {
        match *self {}
    }
}
