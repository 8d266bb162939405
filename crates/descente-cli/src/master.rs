//! A notebook that sets questions, and the checks that it asks.

use crate::notebook::Notebook;
use crate::program::{Limits, Setting, Workshop};
use crate::script::{Root, Script};
use crate::{bundle, course};
use anyhow::{Context, Result, anyhow, bail, ensure};
use descente::checks::marking;
use descente::files::{Place, QUESTIONS};
use serde_json::Value;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// For the master's own code, which is not confined.
const LIMITS: Limits = Limits { seconds: 300, megabytes: u32::MAX };

pub struct Master {
    /// Its file's name, without the extension.
    pub name: String,
    pub folder: PathBuf,
    pub notebook: Notebook,
    pub script: Script,
}

/// A folder that holds the published course's checks.
pub fn published_checks() -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    bundle::unpack(&bundle::under("notebooks/checks/"), &folder.path().join("checks"))?;
    Ok(folder)
}

impl Master {
    pub fn read(path: &Path) -> Result<Self> {
        Self::new(path, Notebook::read(path)?)
    }

    /// The published lessons, as if they lay in `folder`. Both editions have the same code.
    pub fn lessons(folder: &Path) -> Result<Vec<Self>> {
        let edition =
            course::published().into_iter().filter_map(|(name, content)| Some((name.strip_prefix("fr/")?, content)));
        edition.map(|(name, content)| Self::new(&folder.join(name), Notebook::parse(content)?)).collect()
    }

    pub fn new(path: &Path, notebook: Notebook) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, folder: path.parent().unwrap_or(path).to_owned(), script: Script::read(&notebook)?, notebook })
    }

    /// The ids of its checks, in its order.
    pub fn ids(&self) -> Vec<&str> {
        let mut ids: Vec<&str> = Vec::new();
        for (_, id, _) in self.script.mentions() {
            if !ids.iter().any(|known| known.eq_ignore_ascii_case(id)) {
                ids.push(id);
            }
        }
        ids
    }

    /// What a handout calls a check that is written in a cell. Another handout may use the same id.
    pub fn qualified(&self, id: &str) -> String {
        format!("{}/{id}", self.name)
    }

    /// Each of its checks by its id, saved with its answers, in the language that was chosen last.
    pub fn checks(&self, published: &Path) -> Result<Vec<(String, Value)>> {
        let is_handout = self.folder.join(format!("{}{QUESTIONS}", self.name)).exists();
        ensure!(!is_handout, "this is the students' copy, since its {QUESTIONS} file lies beside it: give its master");
        if let Some((at, _)) = self.script.calls().find(|(at, call)| self.script.check_name(&call.check, *at).is_err())
        {
            bail!(
                "cell {}: cannot tell which check is answered: write `check(\"q1\")`, or `let q1 = Check::new(\"q1\", …)` above, with the id in quotes",
                self.script.0[at].cell + 1
            );
        }
        let (reports, place) =
            (self.run_its_checks()?, Place { folder: self.folder.clone(), published: published.to_owned() });
        let check = |id: &str| match reports
            .iter()
            .rfind(|report| report["id"].as_str().is_some_and(|found| found.eq_ignore_ascii_case(id)))
        {
            Some(report) => {
                report.get("check").cloned().with_context(|| report["fault"].as_str().unwrap_or(id).to_owned())
            }
            None => Ok(marking::save(&marking::find(id, &place)?)?),
        };
        self.ids().into_iter().map(|id| Ok((id.to_owned(), check(id)?))).collect()
    }

    /// Runs the statements that write a check, with what they need, and nothing else.
    fn run_its_checks(&self) -> Result<Vec<Value>> {
        let written: Vec<_> = self.script.mentions().filter(|(.., mention)| !mention.is_plain).collect();
        if written.is_empty() {
            return Ok(Vec::new());
        }
        let started: Vec<_> = written.iter().filter(|(.., mention)| matches!(mention.root, Root::Quoted(_))).collect();
        for (rank, (at, id, _)) in started.iter().enumerate() {
            let is_new = !started[..rank].iter().any(|(_, earlier, _)| earlier.eq_ignore_ascii_case(id));
            ensure!(is_new, "cell {}: there is already a check {id:?}", self.script.0[*at].cell + 1);
        }
        let (mut script, mut wanted) = (self.script.clone(), Vec::new());
        for mentions in written.chunk_by(|first, second| first.0 == second.0) {
            let (at, statement) = (mentions[0].0, &self.script.0[mentions[0].0]);
            script.0[at] = statement.edited(mentions.iter().map(|(_, id, mention)| {
                let check = &statement.text[mention.place.clone()];
                (mention.place.clone(), format!("descente::display::probe::noted({id:?}, &({check}))"))
            }));
            wanted.push(at);
        }
        let setting = Setting { folder: &self.folder, limits: LIMITS, confinement: None };
        let reports = Workshop::prepare()?.run(&script.program(&wanted), &setting)?;
        reports.map_err(|failure| anyhow!("the code of its checks fails. {}", failure.sentence()))
    }
}
