//! Runs a plan's jobs over threads, against the clock.

mod logbook;

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;
use qpuzzle_core::experiment::{Summary, seed_of};
use qpuzzle_core::{Outcome, Plan, Run, Status, Step};

use crate::arguments::Solve;
use crate::csv_file::CsvFile;
use crate::deadline::Deadline;
use crate::{interruption, progress};
use logbook::{Entry, Logbook};

pub struct Batch {
    /// The first solved run, the solver's own before others; failing that, the proof that there is
    /// none or the lowest energy.
    pub outcome: Outcome,
    pub summary: Summary,
    pub distinct_answers: usize,
    pub build_seconds: f64,
    pub solve_seconds: f64,
    /// The runs that were asked for, which are more than the summary's if the batch was stopped.
    pub wanted_runs: usize,
    pub is_interrupted: bool,
}

impl Batch {
    /// A run on hardware, new or saved.
    pub fn of_one(run: &Run, outcome: Outcome) -> Self {
        let seconds = outcome.receipt().map_or(0.0, |receipt| receipt.wall_seconds);
        let entry = Entry::new(run, 0, seconds, &outcome);
        Self {
            outcome,
            summary: Summary::of(std::slice::from_ref(&entry.trial)),
            distinct_answers: entry.digest.iter().count(),
            build_seconds: 0.0,
            solve_seconds: seconds,
            wanted_runs: 1,
            is_interrupted: false,
        }
    }
}

/// What the threads of a batch share.
struct Crew {
    run: Run,
    runs: u32,
    threads: usize,
    deadline: Deadline,
    bar: ProgressBar,
    /// When the work began, and when the plan was ready.
    began: OnceLock<Instant>,
    built: OnceLock<Instant>,
    next_number: AtomicU32,
    /// It is taken away when the batch ends, so that a thread that is late adds nothing.
    logbook: Mutex<Option<Logbook>>,
}

/// There is no batch if it is interrupted before any run has finished.
pub fn run(
    run: &Run,
    arguments: &Solve,
    deadline: Deadline,
    csv: Option<CsvFile>,
) -> Result<Option<Batch>> {
    let crew = Arc::new(Crew {
        run: run.clone(),
        runs: arguments.runs,
        threads: arguments.threads.unwrap_or(0).into(),
        deadline,
        bar: progress::bar(),
        began: OnceLock::new(),
        built: OnceLock::new(),
        next_number: AtomicU32::new(0),
        logbook: Mutex::new(Some(Logbook::new(csv))),
    });
    let working = crew.clone();
    let ending = deadline.supervise(move || working.work());
    let end = Instant::now();
    let logbook = crew.logbook().take();
    crew.bar.finish_and_clear();
    ending?.transpose()?;

    let Some(mut logbook) = logbook else { return Ok(None) };
    let built = crew.built.get().map_or(end, |&built| built.min(end));
    let start = crew.began.get().map_or(built, |&began| began.min(built));
    let solve_seconds = (end - built).as_secs_f64();
    let is_interrupted = interruption::caught().is_some();
    if logbook.runs() == 0 && !is_interrupted {
        let outcome = Outcome::out_of_time(run);
        logbook.add(Entry::new(run, 0, solve_seconds, &outcome), outcome)?;
    }
    Ok(logbook.close()?.map(|closed| Batch {
        outcome: closed.outcome,
        summary: closed.summary,
        distinct_answers: closed.distinct_answers,
        build_seconds: (built - start).as_secs_f64(),
        solve_seconds,
        wanted_runs: arguments.runs as usize,
        is_interrupted,
    }))
}

impl Crew {
    fn logbook(&self) -> MutexGuard<'_, Option<Logbook>> {
        self.logbook.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_finished_runs(&self) -> bool {
        self.logbook().as_ref().is_some_and(|logbook| logbook.runs() > 0)
    }

    fn work(&self) -> Result<()> {
        self.began.get_or_init(Instant::now);
        let plan = Plan::new(&self.run)?;
        self.built.get_or_init(Instant::now);
        if self.runs == 1 {
            return self.take_runs(&plan);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        pool.broadcast(|_| self.take_runs(&plan)).into_iter().collect()
    }

    /// Runs are begun in the order of their seeds, so few have to wait for their turn in the CSV.
    fn take_runs(&self, plan: &Plan) -> Result<()> {
        loop {
            let number = self.next_number.fetch_add(1, Ordering::Relaxed);
            if number >= self.runs || (number > 0 && self.deadline.is_past()) {
                return Ok(());
            }
            // After a failure, the other threads begin no further run.
            self.attempt(plan, number)
                .inspect_err(|_| self.next_number.store(self.runs, Ordering::Relaxed))?;
        }
    }

    fn attempt(&self, plan: &Plan, number: u32) -> Result<()> {
        let began = Instant::now();
        let mut job = plan.start(seed_of(self.run.seed(), number))?;
        if number > 0 {
            job.join_batch();
        }
        let outcome = loop {
            match job.advance()? {
                Step::Done(outcome) => break *outcome,
                Step::Working(_) if self.deadline.is_past() => {
                    let outcome = job.give_up();
                    // It might have succeeded, so beside finished runs it is not counted as failed.
                    if outcome.status == Status::NotFound && self.has_finished_runs() {
                        return Ok(());
                    }
                    break outcome;
                }
                Step::Working(now) if self.runs == 1 => {
                    progress::show(&self.bar, now.fraction, &now.activity)
                }
                _ => {}
            }
        };
        let entry = Entry::new(&self.run, number, began.elapsed().as_secs_f64(), &outcome);
        if let Some(logbook) = self.logbook().as_mut() {
            logbook.add(entry, outcome)?;
            progress::show(&self.bar, logbook.runs() as f64 / f64::from(self.runs), "runs");
        }
        Ok(())
    }
}
