//! `qpuzzle assign` and `qpuzzle mark`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use qpuzzle_core::input::decode;
use qpuzzle_core::wording::numbers::{count, significant};
use qpuzzle_course::homework::roster::{self, MAX_ROSTER_BYTES};
use qpuzzle_course::homework::{
    FIRST_COLUMNS, MAX_HAND_IN_BYTES, Received, Record, Register, Standing, mark_class, table_of,
};
use walkdir::{DirEntry, WalkDir};

use crate::Exit;
use crate::arguments::{Assign, LOCAL_PAGE, Mark};
use crate::bounded::read_at_most;
use crate::csv_file::CsvFile;
use crate::output::{self, print};

const LINKS: &str = "links.csv";
const KEY: &str = "key.csv";
const REGISTER: &str = "assignment.json";
const PRACTICE: &str =
    "A student can compute any answer with the lab, so this is practice, not an exam.";

pub fn assign(arguments: &Assign) -> Result<Exit> {
    let Assign { roster: list, sheet, secret, out, base, id_column } = arguments;
    let bytes = read_at_most(list, MAX_ROSTER_BYTES)
        .with_context(|| format!("Could not read {}", list.display()))?;
    let roster = roster::read(&bytes, id_column.as_deref()).context(list.display().to_string())?;
    roster.notices.iter().for_each(|notice| output::warn(notice));
    let register = Register::new(*sheet, &roster.ids, secret);
    check_nothing_is_lost(out, &register, list)?;
    let files = [
        (REGISTER, register.to_text()?),
        (LINKS, register.links(base)?.to_csv()),
        (KEY, register.key()?.to_csv()),
    ];
    for (name, text) in files {
        let path = out.join(name);
        save(&path, &text).with_context(|| format!("Could not write {}", path.display()))?;
    }
    if base == LOCAL_PAGE {
        output::warn(&format!(
            "The links lead to {LOCAL_PAGE}, which is this computer. Give --base the address at \
             which your students reach the page."
        ));
    }
    print(&format!(
        "Set the sheet {} for {}, from the ids in {}.\n\
         Send each student their link from {}.\n\
         Keep {} and {REGISTER} to yourself; “qpuzzle mark” needs that folder.\n{PRACTICE}",
        sheet.name(),
        count(roster.ids.len(), "student"),
        roster.source,
        out.join(LINKS).display(),
        out.join(KEY).display(),
    ))?;
    Ok(Exit::Solved)
}

fn save(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

fn read_register(folder: &Path) -> Result<Register> {
    let path = folder.join(REGISTER);
    let bytes = fs::read(&path).with_context(|| {
        format!("Could not read {}. Name the folder that “qpuzzle assign” wrote", path.display())
    })?;
    Register::read(&decode(&bytes)).context(path.display().to_string())
}

/// A folder may be written again to add students, but links that were sent out must stay markable.
fn check_nothing_is_lost(out: &Path, register: &Register, list: &Path) -> Result<()> {
    let shown = out.display();
    for name in [LINKS, KEY, REGISTER] {
        let is_the_list = same_file::is_same_file(out.join(name), list).unwrap_or(false);
        let is_foreign = out.join(name).exists() && !out.join(REGISTER).exists();
        ensure!(
            !is_the_list && !is_foreign,
            "{shown} already has a {name}. Give --out a new folder."
        );
    }
    if !out.join(REGISTER).exists() {
        return Ok(());
    }
    let earlier = read_register(out)?;
    ensure!(
        earlier.assignments.iter().all(|it| register.assignments.contains(it)),
        "{shown} holds homework with another sheet, another secret or other students, which could \
         then not be marked. Give --out a new folder."
    );
    Ok(())
}

pub fn mark(Mark { folder, hand_ins, csv }: &Mark) -> Result<Exit> {
    let register = read_register(folder)?;
    let own_files = [REGISTER, LINKS, KEY].map(|name| folder.join(name));
    let mut paths = paths_under(hand_ins)?;
    if let Some(path) = csv {
        ensure!(
            may_hold_marks(path),
            "--csv would overwrite {}, which is not a table of marks. Name a new file.",
            path.display()
        );
    }
    // The marks of an earlier run, or the assignment itself, may lie among the hand-ins.
    let is_ours = |path: &PathBuf| {
        let is_same = |own: &PathBuf| same_file::is_same_file(own, path).unwrap_or(false);
        own_files.iter().chain(csv).any(is_same)
    };
    paths.retain(|path| !is_ours(path));
    let inputs = own_files.iter().map(PathBuf::as_path);
    let csv_file = csv.as_deref().map(|path| CsvFile::open(path, inputs)).transpose()?;

    let received: Vec<Received> = paths.iter().map(|path| receive(path)).collect();
    let records = mark_class(&register, &received)?;
    let questions = register.assignments[0].lesson()?.steps.len();
    let table = table_of(&records, questions).to_csv();
    match csv_file {
        Some(mut file) => {
            file.write(&table)?;
            print(&summary(&records, questions))?;
        }
        None => {
            print(&table)?;
            output::tell(&summary(&records, questions));
        }
    }
    Ok(Exit::solved_if(records.iter().all(|record| record.standing == Standing::Marked)))
}

/// Only an earlier table of marks is replaced, so a slip cannot cost a hand-in or the class list.
fn may_hold_marks(path: &Path) -> bool {
    let heading = FIRST_COLUMNS.join(",");
    let is_table = |start: Vec<u8>| start.is_empty() || start.starts_with(heading.as_bytes());
    !path.is_file() || read_at_most(path, heading.len()).is_ok_and(is_table)
}

/// The files that are named, and those in the folders that are, each once.
fn paths_under(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut paths = Vec::new();
    let mut seen = std::collections::BTreeSet::new();
    for root in named {
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let entry = entry.context("Could not read the hand-ins")?;
            if entry.path().is_file() && seen.insert(fs::canonicalize(entry.path())?) {
                paths.push(entry.into_path());
            }
        }
    }
    Ok(paths)
}

fn receive(path: &Path) -> Received {
    let bytes = read_at_most(path, MAX_HAND_IN_BYTES);
    Received {
        // A student chose this name, and it is printed in the lecturer's terminal.
        name: path.display().to_string().replace(char::is_control, "?"),
        bytes: bytes.map_err(|error| format!("The file could not be read: {error}.")),
    }
}

/// A line for each hand-in that needs the lecturer's eye, and then the class's result.
fn summary(records: &[Record], questions: usize) -> String {
    let mut lines = Vec::new();
    for record in records.iter().filter(|record| record.standing != Standing::Marked) {
        let whose = if record.student.is_empty() { "" } else { ": " };
        let remarks = record.remarks.join(" ");
        lines.push(format!("{:<8} {}{whose}{remarks}", record.standing.key(), record.student));
    }
    let students = records.iter().filter(|record| !record.student.is_empty());
    let totals: Vec<usize> =
        students.clone().filter(|it| !it.marks.is_empty()).filter_map(Record::total).collect();
    let mut result = format!("Marked {} of {}.", totals.len(), count(students.count(), "student"));
    if !totals.is_empty() {
        let mean = totals.iter().sum::<usize>() as f64 / totals.len() as f64;
        result += &format!(" Their mean mark is {} out of {questions}.", significant(mean, 3));
    }
    lines.push(result);
    lines.join("\n")
}
