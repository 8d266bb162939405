//! The pages of an export: what each is called, and how they lead to one another.

use super::Format;
use super::links::link;
use crate::notebook::Notebook;
use crate::run::Input;
use crate::{bundle, course};
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

const LANGUAGES: [&str; 2] = ["fr", "en"];
/// Under this name the browser keeps the answers to all the course's checks, whatever the edition.
const COURSE: &str = "course";

pub struct Page {
    /// The notebook, unless the page is made by the export itself.
    pub source: Option<PathBuf>,
    pub file: PathBuf,
    pub title: String,
    pub language: &'static str,
    /// For a lesson of the course: its number, and what the course's index says of it.
    lesson: Option<(&'static str, &'static str)>,
}

pub struct Site {
    pub pages: Vec<Page>,
    pub index: Option<PathBuf>,
}

impl Page {
    fn of(input: &Input, format: Format) -> Result<Self> {
        let notebook = Notebook::read(&input.path).with_context(|| input.name.display().to_string())?;
        let name = input.name.file_name().unwrap_or_default().to_string_lossy();
        let line = bundle::text(&format!("notebooks/{}", course::INDEX))
            .lines()
            .find(|line| line.contains(&format!("/{name})")));
        let lesson = line
            .and_then(|line| Some((line.split_once('.')?.0, line.split_once(".ipynb)")?.1.split_once(':')?.1.trim())));
        Ok(Self {
            source: Some(input.path.clone()),
            file: input.name.with_extension(format.extension()),
            title: notebook.title().unwrap_or_else(|| input.name.with_extension("").to_string_lossy().into_owned()),
            language: notebook.language(),
            lesson,
        })
    }

    fn playground(language: &'static str) -> Self {
        let (file, title) = if language == "fr" {
            ("terrain-de-jeu.html", "Terrain de jeu")
        } else {
            ("playground.html", "Playground")
        };
        Self { source: None, file: file.into(), title: title.into(), language, lesson: None }
    }

    pub fn is_lesson(&self) -> bool {
        self.lesson.is_some()
    }

    fn name(&self) -> String {
        self.source.as_deref().and_then(Path::file_stem).unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What the browser keeps its answers under. Two notebooks may both have a check `q1`.
    fn scope(&self) -> String {
        if self.is_lesson() { COURSE.into() } else { format!("{}/{}", self.name(), self.title) }
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        let subject =
            |page: &Self| page.lesson.map(|(number, _)| number).or(page.source.is_none().then_some("playground"));
        self.language != other.language && subject(self).is_some() && subject(self) == subject(other)
    }
}

impl Site {
    /// A notebook keeps its name, even if a page of the export's own would have had it.
    pub fn plan(inputs: &[Input], format: Format) -> Result<Self> {
        let mut pages = inputs.iter().map(|input| Page::of(input, format)).collect::<Result<Vec<_>>>()?;
        let is_free = |pages: &[Page], file: &Path| pages.iter().all(|page| page.file != file);
        for playground in LANGUAGES.map(Page::playground) {
            let is_spoken = pages.iter().any(|page| page.language == playground.language);
            if format == Format::Html && is_spoken && is_free(&pages, &playground.file) {
                pages.push(playground);
            }
        }
        let index = Path::new("index").with_extension(format.extension());
        Ok(Self { index: (format != Format::Pdf && is_free(&pages, &index)).then_some(index), pages })
    }

    pub fn page_of(&self, notebook: &Path) -> Option<&Page> {
        self.pages.iter().find(|page| page.source.as_deref() == Some(notebook))
    }

    fn edition(&self, language: &str) -> impl Iterator<Item = &Page> {
        self.pages.iter().filter(move |page| page.language == language && page.source.is_some())
    }

    /// What the template needs to know of a page, which asks the checks `ids`.
    pub fn about(&self, page: &Page, ids: &[String]) -> Value {
        let edition: Vec<&Page> = self.edition(page.language).collect();
        let rank = edition.iter().position(|other| other.file == page.file);
        let way = |by: isize| {
            let other = edition.get(rank?.checked_add_signed(by)?)?;
            Some(json!({ "title": other.title, "link": link(&page.file, &other.file) }))
        };
        let twin = self.pages.iter().find(|other| other.is_twin_of(page));
        json!({
            "title": page.title, "language": page.language, "name": page.name(), "scope": page.scope(), "ids": ids,
            "home": self.index.as_ref().map(|index| link(&page.file, index)),
            "previous": way(-1), "next": way(1), "twin": twin.map(|twin| link(&page.file, &twin.file)),
        })
    }

    /// The same for the front page, given the checks that each notebook asks.
    pub fn front(&self, ids: &[Vec<String>]) -> Value {
        let edition = |language: &&str| {
            let pages = || self.pages.iter().zip(ids).filter(|(page, _)| page.language == *language);
            let entry = |(page, ids): (&Page, _)| {
                let blurb = page.lesson.map_or("", |(_, blurb)| blurb);
                json!({ "title": page.title, "link": link(Path::new(""), &page.file), "blurb": blurb, "scope": page.scope(), "ids": ids })
            };
            let lessons = || pages().filter(|(page, _)| page.is_lesson());
            let playground = self.pages.iter().find(|page| page.language == *language && page.source.is_none());
            pages().next().map(|_| {
                json!({
                    "language": language, "pages": Value::from_iter(pages().map(entry)), "has_lessons": lessons().next().is_some(),
                    "scope": COURSE, "ids": Vec::from_iter(lessons().flat_map(|(_, ids)| ids)),
                    "playground": playground.map(|page| link(Path::new(""), &page.file)),
                })
            })
        };
        let editions: Vec<Value> = LANGUAGES.iter().filter_map(edition).collect();
        json!({ "title": "Descente", "language": editions[0]["language"], "editions": editions })
    }
}
