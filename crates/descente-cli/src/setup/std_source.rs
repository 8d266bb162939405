//! A copy of the standard library's source without what no cell needs.
//!
//! Every kernel has rust-analyzer read it. The processor intrinsics alone would be most of the time
//! and of the memory that this takes.

use super::outline::{self, outline};
use super::{Component, Toolchain, home};
use crate::bundle;
use anyhow::Result;
use regex::Regex;
use walkdir::WalkDir;

const CRATES: [&str; 3] = ["core/src", "alloc/src", "std/src"];
const LEFT_OUT: [&str; 10] =
    ["tests", "tests.rs", "benches", "sys", "unicode_data.rs", "table.rs", "flt2dec", "sort", "f16.rs", "f128.rs"];
/// The files whose documentation stays, for Shift-Tab.
const DOCUMENTED: [&str; 4] = ["f64.rs", "vec/mod.rs", "slice/mod.rs", "iterator.rs"];
/// The files whose functions are run to find the length of an array, as in `to_le_bytes`.
const WHOLE: [&str; 1] = ["core/src/mem/mod.rs"];
/// The field of a `HashMap`, of its entries or of its iterators, whose type is in a crate that is not
/// here. Unless another type stands in for it, the type of what the map holds counts as unused and is lost.
const HASHBROWN_FIELD: &str = r"base: base::\w+<(?:'\w+, )?(.+)>,";

pub fn std_source(toolchain: &Toolchain) -> Result<Component> {
    Component::ensure(
        &home()?,
        "std",
        (toolchain, CRATES, LEFT_OUT, DOCUMENTED, WHOLE, HASHBROWN_FIELD, outline::SOURCE),
        |site| {
            let source = toolchain.std_source()?;
            let borrowed = Regex::new(HASHBROWN_FIELD)?;
            for part in CRATES {
                for entry in WalkDir::new(source.join(part))
                    .into_iter()
                    .filter_entry(|entry| !LEFT_OUT.iter().any(|name| entry.file_name() == *name))
                {
                    let entry = entry?;
                    if entry.path().extension().is_some_and(|extension| extension == "rs") {
                        let code = std::fs::read_to_string(entry.path())?;
                        let code = borrowed.replace_all(&code, "base: fn($1) -> ($1),").into_owned();
                        let among = |files: &[&str]| files.iter().any(|file| entry.path().ends_with(file));
                        let code = if among(&WHOLE) { code } else { outline(&code, among(&DOCUMENTED)) };
                        bundle::write(&site.folder.join(entry.path().strip_prefix(&source)?), code)?;
                    }
                }
            }
            Ok(())
        },
    )
}
