//! The values of a TOML file, each knowing its line, so that a fault can be named with it.

use crate::text::error::error;
use crate::text::language::tr;
use crate::text::notation::count;
use crate::{Error, Result, files, limits};
use std::path::Path;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) struct Document<'a> {
    path: &'a Path,
    text: &'a str,
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    document: &'a Document<'a>,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl Document<'_> {
    /// Gives `visit` the whole of a file, unless `word` is nowhere in it, in any letter case.
    pub fn visit(path: &Path, word: &str, visit: &mut dyn FnMut(Entry) -> Result<()>) -> Result<()> {
        files::read_text(path, |text| {
            if !text.to_ascii_lowercase().contains(&word.to_ascii_lowercase()) {
                return Ok(());
            }
            let document = Document { path, text };
            if text.len() > limits::CHECK_FILE_BYTES {
                let limit = count(limits::CHECK_FILE_BYTES);
                return Err(document.fault(
                    0,
                    error!(
                        "Le fichier dépasse la limite de {limit} octets.",
                        "The file is over the limit of {limit} bytes."
                    ),
                ));
            }
            let table = DeTable::parse(text).map_err(|cause| {
                let (place, cause) = (cause.span().unwrap_or_default(), cause.message());
                document.fault(
                    place.start,
                    error!("Ce n'est pas du TOML valide ({cause}).", "This is not valid TOML ({cause})."),
                )
            })?;
            visit(Entry {
                document: &document,
                key: "",
                value: &Spanned::new(0..0, DeValue::Table(table.into_inner())),
            })
        })?
    }

    fn fault(&self, place: usize, fault: Error) -> Error {
        let (path, line) =
            (self.path.display(), 1 + self.text.bytes().take(place).filter(|byte| *byte == b'\n').count());
        Error::new(tr!("{path}, ligne {line}. {fault}", "{path}, line {line}. {fault}"))
    }
}

impl<'a> Entry<'a> {
    /// The fault, after this entry's file and line.
    pub fn fault(&self, fault: Error) -> Error {
        self.document.fault(self.value.span().start, fault)
    }

    pub fn blame<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|fault| self.fault(fault))
    }

    fn must_be(&self, expected: String) -> Error {
        self.fault(error!("`{}` doit être {expected}.", "`{}` must be {expected}.", self.key))
    }

    /// What a table holds, in the file's order.
    pub fn fields(&self) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be(tr!("une table", "a table")))?;
        let mut fields: Vec<Self> =
            table.iter().map(|(key, value)| Self { key: key.get_ref(), value, ..*self }).collect();
        fields.sort_by_key(|field| field.value.span().start);
        Ok(fields)
    }

    /// Refuses any other key, since a misspelt one would otherwise do nothing.
    pub fn allow(&self, keys: &[&str]) -> Result<()> {
        self.fields()?.iter().find(|field| !keys.contains(&field.key)).map_or(Ok(()), |field| {
            let (key, keys) = (field.key, keys.join(", "));
            Err(field.fault(error!(
                "La clé `{key}` est inconnue ici : choisissez parmi {keys}.",
                "The key `{key}` is unknown here: choose from {keys}."
            )))
        })
    }

    pub fn get(&self, key: &'a str) -> Option<Self> {
        self.value.get_ref().get(key).map(|value| Self { key, value, ..*self })
    }

    pub fn need(&self, key: &'a str) -> Result<Self> {
        self.get(key).ok_or_else(|| self.fault(error!("Il manque la clé `{key}`.", "The key `{key}` is missing.")))
    }

    /// The items of an array, of which there is at least one, or else the value alone.
    pub fn items(&self) -> Result<Vec<Self>> {
        match self.value.get_ref().as_array() {
            Some(items) if items.is_empty() => Err(self.must_be(tr!("une liste non vide", "a list that is not empty"))),
            Some(items) => Ok(items.iter().map(|value| Self { value, ..*self }).collect()),
            None => Ok(vec![*self]),
        }
    }

    /// The items under a key that may be left out.
    pub fn list(&self, key: &'a str) -> Result<Vec<Self>> {
        let is_empty = |entry: &Self| entry.value.get_ref().as_array().is_some_and(|items| items.is_empty());
        self.get(key).filter(|entry| !is_empty(entry)).map_or(Ok(Vec::new()), |entry| entry.items())
    }

    /// A text, or a number as it is written.
    pub fn text(&self) -> Result<String> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.replace('\r', "")),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().to_owned()),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            _ => Err(self.must_be(tr!("un texte ou un nombre", "a text or a number"))),
        }
    }

    pub fn flag(&self, key: &'a str) -> Result<bool> {
        let read = |entry: Self| {
            entry.value.get_ref().as_bool().ok_or_else(|| entry.must_be(tr!("true ou false", "true or false")))
        };
        self.get(key).map_or(Ok(false), read)
    }

    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let (text, names) = (self.text()?, choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "));
        let chosen = choices.iter().find(|(name, _)| *name == text).map(|(_, choice)| *choice);
        chosen.ok_or_else(|| self.must_be(tr!("l'un de ces mots : {names}", "one of {names}")))
    }
}
