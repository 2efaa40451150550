//! Runs a plan's jobs over threads, against the clock.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use qpuzzle_core::experiment::{Trial, seed_of};
use qpuzzle_core::{Outcome, Plan, Run, Status, Step};
use rayon::prelude::*;

use crate::arguments::Solve;
use crate::progress;

pub struct Batch {
    /// The first solved run, the solver's own before others; failing that, the proof that there is
    /// none or the lowest energy.
    pub outcome: Outcome,
    pub trials: Vec<Trial>,
    pub build_seconds: f64,
    pub solve_seconds: f64,
}

impl Batch {
    /// A run on hardware, new or saved.
    pub fn of_one(run: &Run, outcome: Outcome) -> Self {
        let seconds = outcome.receipt().map_or(0.0, |receipt| receipt.wall_seconds);
        Self {
            trials: vec![Trial::new(&run.puzzle, run.seed(), seconds, &outcome)],
            outcome,
            build_seconds: 0.0,
            solve_seconds: seconds,
        }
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

impl Rank {
    fn of(trial: &Trial, number: u32) -> Self {
        let status = match trial.status {
            Status::Solved => 0,
            Status::Impossible => 1,
            Status::NotFound => 2,
        };
        let energy = trial.energy.unwrap_or(f64::INFINITY);
        Self { status, energy, is_helped: !trial.is_own(), number }
    }
}

pub fn run(run: &Run, arguments: &Solve) -> Result<Batch> {
    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(if arguments.runs == 1 { 1 } else { arguments.threads.unwrap_or(0).into() })
        .build()?;
    let start = Instant::now();
    let plan = Plan::new(run)?;
    let built = Instant::now();
    let is_late = || {
        arguments.time_limit.is_some_and(|limit| start.elapsed() > Duration::from_secs_f64(limit))
    };
    let bar = progress::bar();
    let finished = AtomicU32::new(0);
    let shown: Mutex<Option<Shown>> = Mutex::new(None);

    let attempt = |number: u32| -> Result<Trial> {
        let began = Instant::now();
        let seed = seed_of(run.seed(), number);
        let mut job = plan.start(seed)?;
        if number > 0 {
            job.skip_proof();
        }
        let outcome = loop {
            match job.advance()? {
                Step::Done(outcome) => break *outcome,
                Step::Working(_) if is_late() => break job.give_up(),
                Step::Working(now) if arguments.runs == 1 => {
                    progress::show(&bar, now.fraction, &now.activity)
                }
                _ => {}
            }
        };
        let trial = Trial::new(&run.puzzle, seed, began.elapsed().as_secs_f64(), &outcome);
        let rank = Rank::of(&trial, number);
        if let Ok(mut shown) = shown.lock()
            && shown.as_ref().is_none_or(|best| rank < best.rank)
        {
            *shown = Some(Shown { rank, outcome });
        }
        progress::show(
            &bar,
            f64::from(finished.fetch_add(1, Ordering::Relaxed) + 1) / f64::from(arguments.runs),
            "runs",
        );
        Ok(trial)
    };
    let wanted = (0..arguments.runs)
        .into_par_iter()
        .with_max_len(1)
        .filter(|&number| number == 0 || !is_late());
    let trials = threads.install(|| wanted.map(attempt).collect::<Result<Vec<_>>>());
    let solve_seconds = built.elapsed().as_secs_f64();
    bar.finish_and_clear();
    let trials = trials?;
    let Shown { outcome, .. } = shown.into_inner().ok().flatten().context("No run finished.")?;
    Ok(Batch { outcome, trials, build_seconds: (built - start).as_secs_f64(), solve_seconds })
}
