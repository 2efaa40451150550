//! Turns the PUZZLE argument and the settings into runs.

use anyhow::{Result, anyhow, bail};
use qpuzzle_core::input::{Collection, Found, Hinted, Hints, Input, ReadAs};
use qpuzzle_core::settings::{self, OF_EVERY_RUN, SEED};
use qpuzzle_core::solve::parameter::Declaration;
use qpuzzle_core::wording::hardware;
use qpuzzle_core::wording::numbers::count;
use qpuzzle_core::{Outcome, Run};

use crate::arguments::{Pick, PuzzleArgument};
use crate::changes::Changes;
use crate::deadline::Deadline;
use crate::output;
use crate::source::{self, Opened, with_advice};

pub const NOT_READ_IN_TIME: &str = "The time limit ran out while the puzzle was being read.";

/// Short enough to read out, and to keep a link short.
pub fn random_seed() -> Result<u64> {
    getrandom::u32()
        .map(u64::from)
        .map_err(|error| anyhow!("No random seed could be drawn ({error}). Give --seed."))
}

pub struct Loaded {
    pub run: Run,
    /// The outcome, if the source is a saved result that no setting has changed.
    pub saved: Option<Outcome>,
    /// The parameters that the user gave, as flags or in a link. A preset's are not among them.
    pub asked: Vec<&'static Declaration>,
    pub origin: Origin,
}

/// How a puzzle was read.
pub struct Origin {
    pub read_as: ReadAs,
    /// Its place in the source, from 1, if it was picked.
    pub number: Option<usize>,
    /// The number of puzzles in the source. That of a stream is not known.
    pub total: Option<usize>,
    /// The flags of the hints that had no effect.
    pub ignored: Vec<&'static str>,
}

impl Origin {
    /// Completes the sentence "Read as …".
    pub fn describe(&self) -> String {
        self.read_as.describe(self.number.unwrap_or(1), self.total)
    }
}

/// The runs of a source, in order. One that is an error does not end them.
type Runs = Box<dyn Iterator<Item = Result<Loaded>>>;

enum Held {
    /// A preset, a link or a saved result.
    Stored(Box<Loaded>),
    Text(Runs),
}

/// The one run that is asked for.
pub fn run(source: &PuzzleArgument, changes: &Changes) -> Result<Loaded> {
    let pick = match source.pick {
        Some(Pick::All) => bail!("--pick all goes with solve and count. Choose one with --pick N."),
        Some(Pick::One(number)) => Some(number),
        None => None,
    };
    match open(source)? {
        Held::Text(runs) => picked(runs, pick)?.changed(changes, pick),
        Held::Stored(mut loaded) => {
            loaded.origin.ignored.extend(pick.filter(|&number| number > 1).map(|_| "pick"));
            loaded.changed(changes, None)
        }
    }
}

/// The same, unless the time runs out first.
pub fn run_before(
    deadline: Deadline,
    source: &PuzzleArgument,
    changes: &Changes,
) -> Result<Option<Loaded>> {
    let source = source.clone();
    let changes = changes.clone();
    deadline.limit(move || run(&source, &changes))?.transpose()
}

/// Every run of the source, for `--pick all`. They share one seed.
pub fn each<'a>(
    source: &PuzzleArgument,
    changes: &'a Changes,
) -> Result<impl Iterator<Item = Result<Loaded>> + use<'a>> {
    // A bad value is said once, and not of each puzzle.
    for change in &changes.list {
        change.declaration.parse(&change.text).map_err(qpuzzle_core::Error::from)?;
    }
    let runs: Runs = match open(source)? {
        Held::Text(runs) => runs,
        Held::Stored(loaded) => Box::new(std::iter::once(Ok(*loaded))),
    };
    Ok(runs.zip(1..).map(|(loaded, number)| loaded?.changed(changes, Some(number))))
}

fn open(source: &PuzzleArgument) -> Result<Held> {
    let seed = random_seed()?;
    let stored = match source::open(source)? {
        Opened::Whole(Input::Puzzles(found)) => return Ok(Held::Text(of_text(found, seed))),
        Opened::Stream(collection) => return Ok(Held::Text(of_stream(collection, seed))),
        Opened::Preset(run) => Loaded::new(run.with([SEED.to(seed)]), ReadAs::preset()),
        Opened::Whole(Input::Result(saved)) => {
            Loaded { saved: Some(saved.outcome), ..Loaded::new(saved.run, ReadAs::result()) }
        }
        Opened::Whole(Input::Link(opened)) => {
            opened.notice.iter().for_each(|notice| output::warn(notice));
            let held = opened.run.settings.iter().filter_map(|it| settings::with_id(it.id));
            let asked = held.filter(|declaration| !OF_EVERY_RUN.contains(declaration)).collect();
            Loaded { asked, ..Loaded::new(opened.run, ReadAs::link()) }
        }
    };
    Ok(Held::Stored(Box::new(stored.hinted(&source.hints())?)))
}

fn of_text(Found { read_as, puzzles, notices, ignored }: Found, seed: u64) -> Runs {
    notices.iter().for_each(|notice| output::warn(notice));
    let total = Some(puzzles.len());
    Box::new(puzzles.into_iter().map(move |puzzle| {
        Ok(Loaded::fresh(Hinted { puzzle, ignored: ignored.clone() }, &read_as, total, seed))
    }))
}

fn of_stream(collection: Collection, seed: u64) -> Runs {
    collection.notices.iter().for_each(|notice| output::warn(notice));
    let read_as = collection.read_as.clone();
    Box::new(
        collection.map(move |hinted| {
            Ok(Loaded::fresh(hinted.map_err(with_advice)?, &read_as, None, seed))
        }),
    )
}

/// A faulty line on the way is refused, since it leaves the numbering in doubt.
fn picked(runs: Runs, pick: Option<usize>) -> Result<Loaded> {
    let mut passed = 0;
    for loaded in runs {
        let loaded = loaded?;
        passed += 1;
        match (pick, loaded.origin.total) {
            (Some(wanted), _) if wanted > passed => {}
            (Some(_), _) | (None, Some(1)) => return Ok(loaded),
            (None, total) => return Err(choose_among(total)),
        }
    }
    Err(choose_among(Some(passed)))
}

fn choose_among(total: Option<usize>) -> anyhow::Error {
    let puzzles = total.map_or("many puzzles".into(), |total| count(total, "puzzle"));
    let end = total.map(|total| format!(" to {total}")).unwrap_or_default();
    anyhow!(
        "The text holds {puzzles}. Choose one with --pick, from 1{end}, or take each with --pick all."
    )
}

impl Loaded {
    fn new(run: Run, read_as: ReadAs) -> Self {
        let origin = Origin { read_as, number: None, total: Some(1), ignored: Vec::new() };
        Self { run, saved: None, asked: Vec::new(), origin }
    }

    fn fresh(hinted: Hinted, read_as: &ReadAs, total: Option<usize>, seed: u64) -> Self {
        let mut loaded = Self::new(Run::new(hinted.puzzle).with([SEED.to(seed)]), read_as.clone());
        loaded.origin.total = total;
        loaded.origin.ignored = hinted.ignored;
        loaded
    }

    fn hinted(mut self, hints: &Hints) -> Result<Self> {
        let hinted =
            hints.reread(self.run.puzzle.clone(), &self.origin.read_as).map_err(with_advice)?;
        if hinted.puzzle != self.run.puzzle {
            self.run = self.run.with_puzzle(hinted.puzzle);
            self.saved = None;
        }
        self.origin.ignored = hinted.ignored;
        Ok(self)
    }

    fn changed(mut self, changes: &Changes, number: Option<usize>) -> Result<Self> {
        self.origin.number = number;
        self.origin.ignored.iter().for_each(|flag| output::warn_ignored(flag, "on this puzzle"));
        let stored = self.saved.is_some().then(|| self.run.clone());
        for change in &changes.list {
            self.run.set(change.declaration.key, &change.text)?;
            self.asked.retain(|asked| *asked != change.declaration);
            self.asked.push(change.declaration);
        }
        if stored.is_some_and(|stored| !has_same_result(&stored, &self.run))
            && let Some(outcome) = self.saved.take()
            && let Some(open_jobs) = outcome.receipt().and_then(hardware::open_jobs)
        {
            output::warn(&format!("{open_jobs} To look, solve the file with no other setting."));
        }
        Ok(self)
    }
}

/// Whoever repeats a saved result's own settings does not mean to pay for it again.
fn has_same_result(stored: &Run, changed: &Run) -> bool {
    stored.method() == changed.method()
        && stored.seed() == changed.seed()
        && stored.settled().settings == changed.settled().settings
}
