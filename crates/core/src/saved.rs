//! The file that keeps a hardware result. It holds no token.

use qpuzzle_solve::hardware::{belongs_to, finding_of};
use qpuzzle_solve::model::Model;
use qpuzzle_solve::report::receipt::Receipt;
use qpuzzle_solve::{Engine, parameter::Setting};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::export::Format;
use crate::outcome::Outcome;
use crate::run::Run;
use crate::settings;

const FORMAT: &str = "qpuzzle-result";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u32,
    /// Puzzle text, or BQM JSON.
    puzzle: String,
    /// Keys and values as on the command line.
    settings: Vec<[String; 2]>,
    receipt: Receipt,
}

#[derive(Debug)]
pub struct Reopened {
    pub run: Run,
    pub outcome: Outcome,
}

pub fn write(run: &Run, receipt: &Receipt) -> Result<String, Error> {
    let text = run.puzzle.to_text();
    let pair = |setting: &Setting| settings::spell(setting).map(|it| [it.key.into(), it.value]);
    let saved = Saved {
        format: FORMAT.into(),
        version: VERSION,
        puzzle: if text.is_empty() { run.export(Format::BqmJson)? } else { text },
        settings: run.pinned().iter().filter_map(pair).collect(),
        receipt: receipt.clone(),
    };
    serde_json::to_string(&saved).map(|text| text + "\n").map_err(Error::new)
}

pub(crate) fn looks_like(text: &str) -> bool {
    text.contains(&format!("\"{FORMAT}\""))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("This saved result is damaged: {cause}."))
}

pub(crate) fn read(text: &str) -> Result<Reopened, Error> {
    let document: serde_json::Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(damaged)?;
    let version = document["version"].as_u64().filter(|&version| version > 0);
    if version.ok_or_else(|| damaged("it has no version"))? > VERSION.into() {
        return Err(Error::new(
            "This result was saved by a newer qpuzzle. Reload the page, or update the program.",
        ));
    }
    let saved: Saved = serde_json::from_value(document).map_err(damaged)?;
    let mut run = Run::new(saved.puzzle.parse()?);
    saved.settings.iter().try_for_each(|[key, value]| run.set(key, value))?;
    let method = run.method();
    let task = run.settled();
    let model = Model::of(&task)?;
    if !matches!(method.engine, Engine::Remote(_)) || !belongs_to(&saved.receipt, &model) {
        return Err(damaged("its samples do not belong to its puzzle"));
    }
    let outcome = Outcome::of(finding_of(saved.receipt, &task, &model), &run, method.nature);
    Ok(Reopened { run: run.unpinned(), outcome })
}
