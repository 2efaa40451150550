//! What a batch keeps as its runs finish: their totals, one outcome to show, and the CSV.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use qpuzzle_core::experiment::{Summary, Totals, Trial, csv_heading, seed_of};
use qpuzzle_core::{Outcome, Run, Status};

use crate::csv_file::CsvFile;

/// A finished run, with a digest in place of its answer.
pub struct Entry {
    number: u32,
    pub trial: Trial,
    pub digest: Option<u64>,
}

impl Entry {
    pub fn new(run: &Run, number: u32, seconds: f64, outcome: &Outcome) -> Self {
        let trial = Trial::new(&run.puzzle, seed_of(run.seed(), number), seconds, outcome);
        Self { number, digest: trial.digest(), trial: Trial { answer: None, ..trial } }
    }

    fn rank(&self) -> Rank {
        let status = match self.trial.status {
            Status::Solved => 0,
            Status::Impossible => 1,
            Status::NotFound => 2,
        };
        let energy = self.trial.energy.unwrap_or(f64::INFINITY);
        Rank { status, energy, is_helped: !self.trial.is_own(), number: self.number }
    }
}

/// A batch shows its run of the lowest rank. The fields are compared in order.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    status: u8,
    energy: f64,
    is_helped: bool,
    number: u32,
}

struct Shown {
    rank: Rank,
    outcome: Outcome,
}

#[derive(Default)]
pub struct Logbook {
    csv: Option<CsvFile>,
    totals: Totals,
    /// The runs that are in the totals and the CSV, which take them in the order of their seeds.
    entered: u32,
    /// The runs that have overtaken an earlier one, by number.
    waiting: BTreeMap<u32, Trial>,
    digests: HashSet<u64>,
    shown: Option<Shown>,
}

pub struct Closed {
    pub outcome: Outcome,
    pub summary: Summary,
    pub distinct_answers: usize,
}

impl Logbook {
    pub fn new(csv: Option<CsvFile>) -> Self {
        Self { csv, ..Self::default() }
    }

    pub fn runs(&self) -> usize {
        self.entered as usize + self.waiting.len()
    }

    pub fn add(&mut self, entry: Entry, outcome: Outcome) -> Result<()> {
        let rank = entry.rank();
        if self.shown.as_ref().is_none_or(|best| rank < best.rank) {
            self.shown = Some(Shown { rank, outcome });
        }
        self.digests.extend(entry.digest);
        self.waiting.insert(entry.number, entry.trial);
        while let Some(trial) = self.waiting.remove(&self.entered) {
            self.enter(&trial)?;
        }
        Ok(())
    }

    /// Enters the runs that still wait for one that never finished. With no run, there is nothing.
    pub fn close(mut self) -> Result<Option<Closed>> {
        for trial in std::mem::take(&mut self.waiting).values() {
            self.enter(trial)?;
        }
        let is_alone = self.entered == 1;
        Ok(self.shown.map(|Shown { outcome, .. }| Closed {
            outcome: if is_alone { outcome } else { outcome.without_control() },
            summary: self.totals.summary(),
            distinct_answers: self.digests.len(),
        }))
    }

    fn enter(&mut self, trial: &Trial) -> Result<()> {
        if let Some(csv) = &mut self.csv {
            if self.entered == 0 {
                csv.write(&csv_heading(trial.has_objective))?;
            }
            csv.write(&trial.csv_line())?;
        }
        self.totals.add(trial);
        self.entered += 1;
        Ok(())
    }
}
