//! What D-Wave was paid for, and the file that keeps it. These types are the stored format.

use qpuzzle_anneal::chip::{Breaks, Topology};
use qpuzzle_anneal::files::to_bqm_json;
use qpuzzle_anneal::sampler::Snapshot;
use serde::{Deserialize, Serialize};

use crate::qubo::{ChipLayout, Frame, Model, Replay, SampleReport};
use crate::words::{count, duration, percent};
use crate::{Detail, Error, Outcome, Puzzle, Run, Solver, SplitKind};

const FORMAT: &str = "qpuzzle-result";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JobRecord {
    pub id: String,
    /// The variables that the chains stood for; none on the hybrid solver.
    pub variables: Vec<u32>,
    /// The whole model's ones with this job's best read in place.
    pub ones: Vec<u32>,
    pub broken_chains: Vec<u32>,
    pub broken_share: f64,
    pub qpu_seconds: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    pub solver: String,
    /// The chip's type and shape, as D-Wave gives them.
    pub topology: Option<(String, Vec<u32>)>,
    pub chains: Vec<Vec<u32>>,
    pub requests: u32,
    pub jobs: Vec<JobRecord>,
    /// The ones of the lowest state.
    pub best: Vec<u32>,
    /// Filled in by the shell, which has the clock.
    pub wall_seconds: f64,
    /// What ended the run early.
    pub failure: Option<String>,
}

impl Receipt {
    pub fn qpu_seconds(&self) -> f64 {
        self.jobs.iter().fold(0.0, |sum, job| sum + job.qpu_seconds)
    }

    pub fn broken_share(&self) -> f64 {
        self.jobs.iter().fold(0.0, |sum, job| sum + job.broken_share)
            / self.jobs.len().max(1) as f64
    }

    /// What was spent and how it went, as names and values.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let mut lines = vec![
            ("Machine", self.solver.clone()),
            ("Jobs", format!("{} in {}", self.jobs.len(), count(self.requests, "request"))),
            ("QPU time", duration(self.qpu_seconds())),
            ("Wall time", duration(self.wall_seconds)),
        ];
        lines.extend(
            self.topology.as_ref().map(|_| ("Broken chains", percent(self.broken_share()))),
        );
        lines.extend(self.failure.clone().map(|failure| ("Ended early", failure)));
        lines
    }

    pub(super) fn set_layout(&mut self, layout: &ChipLayout) {
        self.chains = layout.chains.clone();
        self.topology = Some(match layout.topology {
            Topology::Chimera { rows, columns, shore } => {
                ("chimera".into(), vec![rows, columns, shore])
            }
            Topology::Pegasus { size } => ("pegasus".into(), vec![size]),
            Topology::Zephyr { size, shore } => ("zephyr".into(), vec![size, shore]),
        });
    }

    /// Energies and validity are worked out afresh, never taken from D-Wave or from a file.
    pub(super) fn outcome(self, run: &Run, model: &Model) -> Outcome {
        let mut best_energy = f64::INFINITY;
        let frame = |(step, job): (u64, &JobRecord)| {
            let current = model.qubo.sample(job.ones.clone());
            best_energy = best_energy.min(current.energy);
            let fixed =
                current.ones.iter().copied().filter(|one| !job.variables.contains(one)).collect();
            let breaks = self
                .topology
                .as_ref()
                .map(|_| Breaks { chains: job.broken_chains.clone(), share: job.broken_share });
            let state = Snapshot {
                current,
                window: job.variables.clone(),
                fixed,
                breaks,
                subproblems: step,
                ..Snapshot::default()
            };
            Frame { step, best_energy, state }
        };
        let mut frames: Vec<Frame> = (1..).zip(&self.jobs).map(frame).collect();
        let (best, steps) = (model.qubo.sample(self.best.clone()), self.jobs.len() as u64);
        let source = frames.iter().rev().find(|frame| frame.state.current == best);
        let state = source.map_or_else(
            || Snapshot { current: best.clone(), ..Snapshot::default() },
            |f| f.state.clone(),
        );
        frames.push(Frame { step: steps, best_energy: best.energy, state });

        let topology =
            self.topology.as_ref().and_then(|(name, shape)| Topology::named(name, shape));
        let chip = topology.map(|topology| ChipLayout { topology, chains: self.chains.clone() });
        let replay = Some(Replay {
            variables: model.variables.clone(),
            frames,
            step_name: "job".into(),
            chip,
        });
        let effort = format!(
            "{} on {} ({} of QPU time)",
            count(steps, "job"),
            self.solver,
            duration(self.qpu_seconds())
        );
        let subproblems = (run.split() != SplitKind::None).then_some(steps);
        let by_tabu = run.split() == SplitKind::Qbsolv
            && !self.jobs.iter().any(|job| model.qubo.sample(job.ones.clone()) == best);
        let report = SampleReport {
            steps,
            subproblems,
            replay,
            receipt: Some(self),
            ..SampleReport::of(model, &best)
        };
        let mut outcome = report.judged(run, &effort);
        if by_tabu {
            outcome.reason += "; qbsolv’s classical tabu search found this state, not the chip";
        }
        outcome
    }
}

impl Outcome {
    #[doc(hidden)]
    pub fn receipt(&self) -> Option<&Receipt> {
        if let Detail::Sampled(report) = &self.detail { report.receipt.as_ref() } else { None }
    }

    #[doc(hidden)]
    pub fn set_wall_seconds(&mut self, seconds: f64) {
        if let Detail::Sampled(SampleReport { receipt: Some(receipt), .. }) = &mut self.detail {
            receipt.wall_seconds = seconds;
        }
    }
}

/// A hardware result as a file. It holds no token.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    format: String,
    version: u32,
    /// Puzzle text, or BQM JSON.
    puzzle: String,
    /// Keys and values as on the command line.
    settings: Vec<(String, String)>,
    receipt: Receipt,
}

impl Saved {
    pub fn write(run: &Run, receipt: &Receipt) -> Result<String, Error> {
        let puzzle = match &run.puzzle {
            Puzzle::Model(_) => to_bqm_json(&Model::new(run).qubo).map_err(Error::new)?,
            puzzle => puzzle.to_text(),
        };
        let settings = run
            .resolved()
            .list()
            .iter()
            .map(|s| s.spelled())
            .map(|(key, value)| (key.into(), value))
            .collect();
        let saved = Self {
            format: FORMAT.into(),
            version: VERSION,
            puzzle,
            settings,
            receipt: receipt.clone(),
        };
        serde_json::to_string(&saved).map(|text| text + "\n").map_err(Error::new)
    }

    pub(crate) fn looks_like(text: &str) -> bool {
        text.contains(&format!("\"{FORMAT}\""))
    }

    pub(crate) fn read(text: &str) -> Result<(Run, Outcome), Error> {
        let damaged = |cause: String| Error::new(format!("This saved result is damaged: {cause}."));
        let document: serde_json::Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|e| damaged(e.to_string()))?;
        if document["version"] != VERSION {
            return Err(Error::new(
                "This result was saved by a newer qpuzzle. Reload the page, or update the program.",
            ));
        }
        let saved: Self =
            serde_json::from_value(document).map_err(|error| damaged(error.to_string()))?;
        let mut run = Run::new(saved.puzzle.parse()?);
        saved.settings.iter().try_for_each(|(key, value)| run.set(key, value))?;
        let (model, receipt) = (Model::new(&run), saved.receipt);
        let is_sound = |list: &Vec<u32>| {
            let mut seen = std::collections::BTreeSet::new();
            list.iter().all(|&variable| {
                (variable as usize) < model.qubo.variables() && seen.insert(variable)
            })
        };
        let lists =
            receipt.jobs.iter().flat_map(|job| [&job.variables, &job.ones]).chain([&receipt.best]);
        if !matches!(run.solver(), Solver::Dwave | Solver::DwaveHybrid)
            || !lists.into_iter().all(is_sound)
        {
            return Err(damaged("its samples do not belong to its puzzle".into()));
        }
        let outcome = receipt.outcome(&run, &model);
        Ok((run, outcome))
    }
}
