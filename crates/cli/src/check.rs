//! `qpuzzle check`: marks circuits against one puzzle. A bad file is one more verdict.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use qpuzzle_core::Run;
use qpuzzle_core::check::{Checked, Costs, Declared, Examiner, Verdict};
use qpuzzle_core::circuit::Cost;
use qpuzzle_core::puzzles::text::shortened;
use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use qpuzzle_core::solve::oracle::ENCODING;
use qpuzzle_core::wording::check::{form_key, verdict_key};
use qpuzzle_core::wording::numbers::{count, grouped};
use qpuzzle_figures::Table;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::arguments::Check;
use crate::changes::Changes;
use crate::csv_file::CsvFile;
use crate::json::{entries, merged};
use crate::load::{self, Loaded};
use crate::output::{self, print};
use crate::{Exit, circuit_file};

const CSV_COLUMNS: [&str; 11] = [
    "file",
    "verdict",
    "form",
    "qubits",
    "gates",
    "toffolis",
    "depth",
    "counterexample",
    "success_probability",
    "threshold",
    "reason",
];

struct Marked {
    file: String,
    checked: Checked,
}

pub fn perform(arguments: &Check) -> Result<Exit> {
    let mut changes = Changes::default();
    arguments.encoding.iter().for_each(|name| changes.add(&ENCODING.declaration, name));
    let Loaded { run, origin, .. } = load::run(&arguments.source, &changes)?;
    if arguments.encoding.is_some() && !run.task().rules().has_digits() {
        output::warn_ignored(ENCODING.declaration.key, "on this puzzle");
    }
    let inputs = arguments.circuits.iter().map(PathBuf::as_path);
    let inputs = inputs.chain([Path::new(&arguments.source.puzzle)]);
    let csv = arguments.csv.as_deref().map(|path| CsvFile::open(path, inputs)).transpose()?;
    let examiner = Examiner::new(&run)?;
    let all = marked(&examiner, &run, arguments)?;

    print(&match arguments.json {
        true => {
            let circuits: Value = all.iter().map(as_json).collect();
            json!({ "read_as": origin.read_as.name, "circuits": circuits }).to_string()
        }
        false => format!(
            "{}\nRead as {}. {}",
            as_text(&run, &all),
            origin.describe(),
            examiner.bit_order()
        ),
    })?;
    if let Some(mut csv) = csv {
        csv.write(&as_csv(&all))?;
    }
    if let [Marked { file, checked }] = &all[..]
        && checked.verdict == Verdict::Unreadable
    {
        bail!("{file}: {}", checked.explanation);
    }
    Ok(Exit::solved_if(all.iter().all(|it| it.checked.verdict == Verdict::Correct)))
}

fn marked(examiner: &Examiner, run: &Run, arguments: &Check) -> Result<Vec<Marked>> {
    let declared =
        Declared { is_whole: arguments.whole, search_qubits: arguments.search_qubits.clone() };
    if arguments.circuits.is_empty() {
        let linked = run
            .get(&ORACLE_TEXT)
            .context("Name at least one file of OpenQASM after the puzzle.")?;
        return Ok(vec![Marked {
            file: "the link".into(),
            checked: examiner.check(&linked, &declared),
        }]);
    }
    let mark = |path: &PathBuf| Marked {
        file: path.display().to_string(),
        checked: circuit_file::read(path)
            .map_or_else(Checked::unreadable, |text| examiner.check(&text, &declared)),
    };
    Ok(arguments.circuits.par_iter().map(mark).collect())
}

/// The keys that every circuit has are null where it could not be read that far.
fn as_json(Marked { file, checked }: &Marked) -> Value {
    let size = |cost: Option<Cost>| {
        json!({
            "qubits": cost.map(|it| it.qubits),
            "gates": cost.map(|it| it.gates),
            "toffolis": cost.map(|it| it.toffolis),
            "depth": cost.map(|it| it.depth),
        })
    };
    let verdict = json!({
        "file": file,
        "verdict": verdict_key(checked.verdict),
        "form": checked.form.map(form_key),
        "reason": checked.reason(),
    });
    let optional = merged([json!({
        "flag": checked.flag,
        "counterexample": checked.counterexample.as_ref().map(|it| &it.bits),
        "success_probability": checked.chance,
        "threshold": checked.threshold,
        "compiler": checked.costs.map(|it| size(Some(it.ours))),
    })]);
    entries([verdict, size(checked.costs.map(|it| it.yours)), optional]).collect()
}

fn as_csv(all: &[Marked]) -> String {
    let row = |marked: &Marked| {
        let object = as_json(marked);
        let cell = |column: &str| match &object[column] {
            Value::Null => String::new(),
            // Bare bits would lose their leading zeros in a spreadsheet.
            Value::String(bits) if column == "counterexample" => format!("|{bits}>"),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        };
        CSV_COLUMNS.map(cell).into()
    };
    Table::new(&CSV_COLUMNS, all.iter().map(row)).to_csv()
}

fn as_text(run: &Run, all: &[Marked]) -> String {
    let mut parts: Vec<String> = all.iter().map(|marked| paragraph(run, marked)).collect();
    if all.len() > 1 {
        let correct = all.iter().filter(|it| it.checked.verdict == Verdict::Correct).count();
        parts.push(format!("Correct: {} of {}.\n", grouped(correct), count(all.len(), "circuit")));
    }
    parts.join("\n")
}

fn paragraph(run: &Run, Marked { file, checked }: &Marked) -> String {
    let form = checked.form.map(|form| format!(" ({})", form_key(form))).unwrap_or_default();
    let mut lines = vec![checked.reason()];
    if let Some(example) = &checked.counterexample {
        let picture = run.puzzle.sketch(&run.puzzle.answer(&example.filling));
        lines.push(format!("The counterexample, with the bits {}:", example.bits));
        lines.extend(picture.lines().map(|line| format!("  {line}")));
    }
    if let Some(Costs { yours, ours }) = checked.costs {
        lines.extend([format!("Yours: {}", size(yours)), format!("Ours:  {}", size(ours))]);
    }
    let indented: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    format!("{}: {}{form}\n{indented}", shortened(file, 200), verdict_key(checked.verdict))
}

fn size(cost: Cost) -> String {
    let counts =
        [count(cost.qubits, "qubit"), count(cost.gates, "gate"), count(cost.toffolis, "Toffoli")];
    format!("{}, depth {}", counts.join(", "), grouped(cost.depth))
}
