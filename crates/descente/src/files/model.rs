//! A fitted model, kept in a JSON file: a line in format 1, and any other in format 2.

use crate::Result;
use crate::objective::regression::{Loss, Model, Predictor, Status};
use crate::text::error::{bail, error};
use serde_json::{Value, json};
use std::path::Path;

const FORMAT: &str = "descente-model";
const KINDS: [(Loss, &str); 2] = [(Loss::Squares, "linear"), (Loss::Logistic, "logistic")];
const STATUSES: [(Status, &str); 2] = [(Status::Converged, "converged"), (Status::Unconverged, "unconverged")];

/// The text of `record`, with the keys that both formats share.
fn serialize(model: &Predictor, mut record: Value) -> Result<String> {
    model.status.verify()?;
    if !model.weights.iter().all(|weight| weight.is_finite()) {
        bail!(
            "Ce modèle a un coefficient qui n'est pas fini : il n'y a rien à enregistrer.",
            "This model has a coefficient that is not finite: there is nothing to save."
        );
    }
    (record["format"], record["intercept"]) = (FORMAT.into(), model.weights[0].into());
    if let Some((_, name)) = STATUSES.into_iter().find(|(status, _)| *status == model.status) {
        record["status"] = name.into();
    }
    if let Some(decimals) = &model.decimals {
        record["decimals"] = json!(decimals);
    }
    if !model.dependent_columns.is_empty() {
        record["dependent_columns"] = model.dependent_columns.iter().map(|index| index + 1).collect();
    }
    Ok(format!("{record:#}\n"))
}

/// `model` with the status that `record` gives it, unless those keys are malformed.
fn load_status(model: Predictor, record: &Value) -> Option<Predictor> {
    let status = match record.get("status") {
        Some(name) => STATUSES.into_iter().find(|(_, known)| name == known)?.0,
        None => Status::Given,
    };
    let decimals: Option<Vec<i32>> = serde_json::from_value(record["decimals"].clone()).ok()?;
    let columns: Option<Vec<usize>> = serde_json::from_value(record["dependent_columns"].clone()).ok()?;
    let (columns, size) = (columns.unwrap_or_default(), model.weights.len());
    let is_valid = columns.iter().all(|column| (1..size).contains(column))
        && decimals
            .iter()
            .all(|counts| counts.len() == size && counts.iter().all(|count| (-300..=300).contains(count)));
    is_valid.then(|| Predictor {
        status,
        decimals,
        dependent_columns: columns.iter().map(|column| column - 1).collect(),
        ..model
    })
}

impl Model {
    pub(crate) fn to_json(self) -> Result<String> {
        serialize(&self.into(), json!({ "version": 1, "slope": self.slope }))
    }

    /// Reads a line that was saved: `Model::load("line.json")?`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_from(path.as_ref())
    }

    fn load_from(path: &Path) -> Result<Self> {
        let model = read(path)?;
        match (&model.weights[..], model.loss) {
            ([_, _], Loss::Squares) => Ok(model.to_line()),
            _ => bail!(
                "{path:?} n'est pas une simple droite : ouvrez-le avec Predictor::load.",
                "{path:?} is not a plain line: open it with Predictor::load."
            ),
        }
    }
}

impl Predictor {
    pub(crate) fn to_json(&self) -> Result<String> {
        let (columns, target) = self.names.split_at(self.weights.len() - 1);
        let record = json!({
            "version": 2,
            "kind": KINDS.iter().find(|(loss, _)| *loss == self.loss).map(|(_, kind)| kind),
            "columns": columns,
            "target": target[0],
            "coefficients": self.weights[1..],
        });
        serialize(self, record)
    }

    /// Reads any model that was saved, even a line: `Predictor::load("fitted.json")?`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        read(path.as_ref())
    }
}

fn read(path: &Path) -> Result<Predictor> {
    let record: Value = match super::read_text(path, |text| serde_json::from_str(text))? {
        Ok(record) => record,
        Err(fault) => bail!(
            "{path:?} n'est pas du JSON valide (ligne {}, colonne {}).",
            "{path:?} is not valid JSON (line {}, column {}).",
            fault.line(),
            fault.column()
        ),
    };
    if record["format"] != FORMAT {
        bail!(
            "{path:?} n'est pas un modèle écrit par save : il lui manque \"format\": \"{FORMAT}\".",
            "{path:?} is not a model written by save: it lacks \"format\": \"{FORMAT}\"."
        );
    }
    let number = |name: &str| {
        let fault =
            || error!("Dans {path:?}, {name:?} doit être un nombre.", "In {path:?}, {name:?} must be a number.");
        record[name].as_f64().ok_or_else(fault)
    };
    let model = match number("version")? {
        1.0 => Ok(Model::new(number("intercept")?, number("slope")?).into()),
        2.0 => several_columns(&record, number("intercept")?).ok_or_else(|| {
            error!(
                "Dans {path:?}, il faut \"kind\" (\"linear\" ou \"logistic\"), \"target\", et autant de nombres dans \"coefficients\" que de noms dans \"columns\".",
                "{path:?} needs \"kind\" (\"linear\" or \"logistic\"), \"target\", and as many numbers in \"coefficients\" as names in \"columns\"."
            )
        }),
        version => bail!(
            "{path:?} est au format {version}, et ce cours lit les formats 1 et 2 : mettez-le à jour.",
            "{path:?} is in format {version}, and this course reads formats 1 and 2: update it."
        ),
    };
    load_status(model?, &record).ok_or_else(|| {
        error!(
            "Dans {path:?}, \"status\", \"decimals\" ou \"dependent_columns\" n'est pas tel que save l'écrit : retirez cette clé.",
            "In {path:?}, \"status\", \"decimals\" or \"dependent_columns\" is not as save writes it: remove that key."
        )
    })
}

fn several_columns(record: &Value, intercept: f64) -> Option<Predictor> {
    let (loss, _) = KINDS.into_iter().find(|(_, kind)| record["kind"] == *kind)?;
    let coefficients = record["coefficients"].as_array()?.iter().map(Value::as_f64);
    let weights: Vec<f64> = [Some(intercept)].into_iter().chain(coefficients).collect::<Option<_>>()?;
    let names = record["columns"].as_array()?.iter().chain([&record["target"]]);
    let names: Vec<String> = names.map(|name| name.as_str().map(str::to_owned)).collect::<Option<_>>()?;
    (names.len() == weights.len() && names.len() > 1).then(|| Predictor::new(weights, names, loss))
}
