//! Reading and writing the student's files, and finding the course's own.

mod course;
mod csv;
mod idx;
mod model;
mod sheet;

pub use self::csv::{Csv, Features, Fitted};
pub use course::data_file;
#[doc(hidden)]
pub use course::{Place, QUESTIONS};

use crate::text::error::{bail, error};
use crate::text::notation::number;
use crate::{Error, Result, limits};
use std::path::Path;
use std::{fs, io};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let about = fs::metadata(path).map_err(|cause| failure(path, &cause))?;
    if !about.is_file() {
        bail!("{path:?} n'est pas un fichier ordinaire.", "{path:?} is not an ordinary file.");
    }
    if about.len() > limits::FILE_BYTES {
        let limit = number(limits::FILE_BYTES as f64 / 1e6);
        bail!(
            "Le fichier {path:?} dépasse la limite de {limit} Mo.",
            "The file {path:?} is over the limit of {limit} MB."
        );
    }
    fs::read(path).map_err(|cause| failure(path, &cause))
}

/// Gives `parse` the text of a file, in whichever encoding it was saved.
pub(crate) fn read_text<T>(path: &Path, parse: impl FnOnce(&str) -> T) -> Result<T> {
    let bytes = read(path)?;
    // Telling encodings apart takes longer than reading a small file, and valid UTF-8 is never anything else.
    if let Ok(text) = str::from_utf8(&bytes) {
        return Ok(parse(text.trim_start_matches('\u{feff}')));
    }
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    // Only what is not ASCII tells encodings apart, and it may come late in a long file.
    let telling = encoding_rs::Encoding::ascii_valid_up_to(&bytes);
    detector.feed(&bytes[..bytes.len().min(telling + (1 << 16))], false);
    let encoding = detector.guess(Some(b"fr"), chardetng::Utf8Detection::Allow);
    Ok(parse(&encoding.decode(&bytes).0))
}

/// Writes a file whole or not at all. The required extension keeps a slip from hitting a notebook.
pub(crate) fn write(path: &Path, extension: &str, text: &str) -> Result<()> {
    if !path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)) {
        bail!("Le nom {path:?} doit se terminer par .{extension}.", "The name {path:?} must end in .{extension}.");
    }
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    fs::write(&draft, text).and_then(|()| fs::rename(&draft, path)).map_err(|cause| {
        fs::remove_file(&draft).ok();
        failure(path, &cause)
    })
}

fn failure(path: &Path, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::NotFound => error!(
            "Le chemin {path:?} est introuvable : il se lit à partir du dossier du notebook.",
            "The path {path:?} was not found: it is read from the notebook's folder."
        ),
        io::ErrorKind::PermissionDenied => error!(
            "L'accès à {path:?} est refusé : choisissez un fichier qui vous appartient.",
            "Access to {path:?} is denied: choose a file of your own."
        ),
        _ => error!("Le fichier {path:?} est inutilisable ({cause}).", "The file {path:?} cannot be used ({cause})."),
    }
}
