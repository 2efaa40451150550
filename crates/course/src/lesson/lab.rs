//! A `lab` block: the puzzle, settings and figure that go with some words.

use qpuzzle_core::settings::{self, SOLVER, STEP, VIEW};
use qpuzzle_core::solve::Nature;
use qpuzzle_core::solve::parameter::{Declaration, Form};
use qpuzzle_core::{Puzzle, Run};

use crate::flaw::Flaw;

#[derive(Clone, Debug)]
pub struct Staging {
    /// Where its block starts.
    pub line: usize,
    /// With its step and view. It is never one for hardware.
    pub run: Run,
    /// Whether the stage shows the unsolved puzzle, in place of the run's view.
    pub is_puzzle_only: bool,
    /// What a quote elsewhere in the lesson calls it.
    pub(crate) name: Option<String>,
    /// The settings that its own block gives.
    pub(crate) given: Vec<&'static Declaration>,
}

/// A `key=value`, or the name of a switch.
struct Word<'a> {
    line: usize,
    text: &'a str,
}

impl Staging {
    /// `line` is that of the opening fence. A block with no puzzle changes the `earlier` one.
    pub(super) fn read(text: &str, line: usize, earlier: Option<&Self>) -> Result<Self, Flaw> {
        let mut words = Vec::new();
        let mut puzzle = String::new();
        for (line, text) in (line + 1..).zip(text.lines()) {
            let (start, settings) = split_settings(text);
            puzzle += start;
            puzzle.push('\n');
            words.extend(settings.split_whitespace().map(|text| Word { line, text }));
        }
        let (run, is_puzzle_only) = match (puzzle.trim(), earlier) {
            ("", Some(earlier)) => (earlier.run.clone(), earlier.is_puzzle_only),
            ("", None) => {
                let advice = "This lab block has no puzzle to build on. Mend the block before it, or \
                              start it with a preset such as 2x2, a puzzle’s text or a link.";
                return Err(Flaw::error(line, advice));
            }
            _ => (run_of(&puzzle, line)?, false),
        };
        let mut staging = Self { line, run, is_puzzle_only, name: None, given: Vec::new() };
        words.iter().try_for_each(|word| staging.set(word))?;
        if staging.run.get(&SOLVER).is_some() && staging.run.method().nature == Nature::Hardware {
            let solver = words.iter().rfind(|word| word.text.starts_with("solver="));
            let advice = "A lesson cannot run on D-Wave’s hardware. Use solver=virtual-qpu, which \
                          imitates a chip.";
            return Err(Flaw::error(solver.map_or(line + 1, |word| word.line), advice));
        }
        Ok(staging)
    }

    fn set(&mut self, word: &Word) -> Result<(), Flaw> {
        let (key, value) = key_and_value(word.text);
        match (key, value) {
            ("name", name) => self.name = Some(name.into()),
            ("step", "end") => self.run = self.run.with([STEP.unset()]),
            ("view", "puzzle") => {
                self.is_puzzle_only = true;
                self.run = self.run.with([VIEW.unset()]);
            }
            _ => {
                self.run.set(key, value).map_err(|error| Flaw::error(word.line, error))?;
                self.is_puzzle_only &= key != "view";
                self.given.extend(settings::with_key(key));
            }
        }
        Ok(())
    }
}

/// A setting may also be written as the command line's flag, in the form `--key=value`.
fn key_and_value(word: &str) -> (&str, &str) {
    let word = word.trim_start_matches("--");
    word.split_once('=').unwrap_or((word, "true"))
}

/// A line's share of the puzzle, and the settings that follow it.
fn split_settings(line: &str) -> (&str, &str) {
    let is_known = |word: &str| match key_and_value(word) {
        ("name", _) => word.contains('='),
        (key, _) => settings::with_key(key)
            .is_some_and(|it| word.contains('=') || matches!(it.form, Form::Switch)),
    };
    let mut words = line.split_whitespace();
    let Some(first) = words.next() else { return (line, "") };
    let is_link = Run::is_link(first);
    // Whatever follows a name or another setting is meant as a setting, even if it is misspelt.
    if is_link || Run::preset(first).is_some() {
        return line.trim_start().split_at(first.len());
    }
    if !line.contains(':') && (is_known(first) || first.contains('=')) {
        return ("", line);
    }
    let mut rest = line;
    for word in line.split_whitespace() {
        rest = rest.trim_start();
        if is_known(word) {
            return line.split_at(line.len() - rest.len());
        }
        rest = &rest[word.len()..];
    }
    (line, "")
}

fn run_of(text: &str, line: usize) -> Result<Run, Flaw> {
    let trimmed = text.trim();
    if let Some(preset) = Run::preset(trimmed) {
        return Ok(preset);
    }
    if Run::is_link(trimmed) {
        return Run::from_link(trimmed)
            .map(|it| it.run)
            .map_err(|error| Flaw::error(line + 1, error));
    }
    text.parse::<Puzzle>().map(Run::new).map_err(|error| {
        let is_one_name =
            trimmed.contains(char::is_alphabetic) && !trimmed.contains([' ', '\n', ':']);
        match is_one_name {
            true => Flaw::error(
                line + 1,
                format!("There is no preset “{trimmed}”. “qpuzzle presets” lists them."),
            ),
            false => Flaw::error(line + 1, format!("The puzzle cannot be read. {error}")),
        }
    })
}
