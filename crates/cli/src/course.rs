//! A lecturer's folder of lessons: `qpuzzle course check`, and what `serve --course` serves.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qpuzzle_core::input::decode;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_course::check::check;
use qpuzzle_course::contents::{self, Contents, INDEX};
use qpuzzle_course::{Facts, Flaw, Lesson, Severity, lesson};
use rayon::prelude::*;

use crate::Exit;
use crate::bounded::read_at_most;
use crate::deadline::Deadline;
use crate::output::print;

/// A lesson's file as it was checked.
struct Report {
    path: PathBuf,
    steps: usize,
    flaws: Vec<Flaw>,
}

fn read_markdown(path: &Path) -> io::Result<String> {
    Ok(decode(&read_at_most(path, 2 * lesson::MAX_BYTES)?).into())
}

fn files_in(folder: &Path) -> Result<Vec<String>> {
    let entries = fs::read_dir(folder)
        .with_context(|| format!("Could not read the folder {}", folder.display()))?;
    let mut files: Vec<String> =
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect();
    files.sort();
    Ok(files)
}

/// The names of all the files in a course's folder. One that holds no lesson is refused.
pub fn files_of_course(folder: &Path) -> Result<Vec<String>> {
    let files = files_in(folder)?;
    ensure!(
        files.iter().any(|file| contents::lesson_in(file).is_some()),
        "{} holds no lesson. A lesson is a Markdown file with a name such as intro.md.",
        folder.display()
    );
    Ok(files)
}

/// A lesson or the index, read afresh so that an edit shows on reloading. Nothing else is served.
pub fn served_file(folder: &Path, name: &str) -> Option<Vec<u8>> {
    if name == INDEX && !folder.join(INDEX).exists() {
        return Some(contents::index_of(files_in(folder).ok()?).into());
    }
    let is_served = name == INDEX || contents::lesson_in(name).is_some();
    read_markdown(&is_served.then(|| folder.join(name))?).ok().map(String::into_bytes)
}

/// `path` is a folder of lessons, or one lesson. Each lesson gets so many seconds.
pub fn perform_check(path: &Path, seconds: f64) -> Result<Exit> {
    let mut reports = Vec::new();
    let lessons = match path.is_file() {
        true => vec![path.to_owned()],
        false => {
            let files = files_of_course(path)?;
            reports.extend(check_names(path, &files)?);
            let is_lesson = |file: &&String| contents::lesson_in(file).is_some();
            files.iter().filter(is_lesson).map(|file| path.join(file)).collect()
        }
    };
    reports.par_extend(lessons.par_iter().map(|path| check_lesson(path, seconds)));

    let mut text = String::new();
    for Report { path, flaws, .. } in &reports {
        for Flaw { line, severity, message } in flaws {
            let severity = if *severity == Severity::Error { "error" } else { "warning" };
            text += &format!("{}:{line}: {severity}: {message}\n", path.display());
        }
    }
    let flaws = || reports.iter().flat_map(|report| &report.flaws);
    let errors = flaws().filter(|flaw| flaw.is_error()).count();
    print(&format!(
        "{text}Ran {} in {}: {}, {}.",
        count(reports.iter().map(|report| report.steps).sum::<usize>(), "step"),
        count(lessons.len(), "lesson"),
        count(errors, "error"),
        count(flaws().count() - errors, "warning"),
    ))?;
    Ok(Exit::solved_if(errors == 0))
}

fn check_lesson(path: &Path, seconds: f64) -> Report {
    let failure =
        |error| Report { path: path.into(), steps: 0, flaws: vec![Flaw::error(1, error)] };
    run_lesson(path, seconds).unwrap_or_else(|error| failure(format!("{error:#}")))
}

fn run_lesson(path: &Path, seconds: f64) -> Result<Report> {
    let text = read_markdown(path).context("The file could not be read")?;
    let path = path.to_owned();
    let report = Deadline::after(Some(seconds)).limit(move || {
        let lesson = Lesson::read(&text);
        Report { path, steps: lesson.steps.len(), flaws: check(&lesson, &Facts::default()) }
    })?;
    report.with_context(|| {
        format!(
            "The lesson had not run after {seconds} s. Use smaller runs, or raise --time-limit."
        )
    })
}

/// Finds the lessons that the page would not list, and the listed ones that are not there.
fn check_names(folder: &Path, files: &[String]) -> Result<Vec<Report>> {
    let report = |file: &str, flaw| Report { path: folder.join(file), steps: 0, flaws: vec![flaw] };
    let is_markdown =
        |file: &&String| file.to_lowercase().ends_with(".md") && !file.starts_with('.');
    let is_misnamed = |file: &&String| !file.strip_suffix(".md").is_some_and(contents::is_name);
    let advice =
        "The page cannot open this file. Name it with letters, digits and hyphens, and “.md”.";
    let misnamed = files.iter().filter(is_markdown).filter(is_misnamed);
    let mut reports: Vec<Report> =
        misnamed.map(|file| report(file, Flaw::error(1, advice))).collect();
    if !files.iter().any(|file| file == INDEX) {
        return Ok(reports);
    }
    let index =
        read_markdown(&folder.join(INDEX)).context("Could not read the course’s index.md")?;
    let listed = Contents::read(&index).lessons;
    for lesson in listed.iter().filter(|it| !files.contains(&format!("{}.md", it.name))) {
        let advice = format!("There is no file {}.md in this folder.", lesson.name);
        reports.push(report(INDEX, Flaw::error(lesson.line, advice)));
    }
    let names = files.iter().filter_map(|file| contents::lesson_in(file));
    for name in names.filter(|name| listed.iter().all(|lesson| lesson.name != *name)) {
        let advice = format!("No link leads to {name}.md, so the page does not list it.");
        reports.push(report(INDEX, Flaw::warning(1, advice)));
    }
    Ok(reports)
}
