//! Runs a sampler on this device and records it. Then it runs the control of a quantum split, and
//! looks for a proof if the run has failed.

use std::sync::Arc;

use qpuzzle_puzzle::exact::{Proof, searcher};
use qpuzzle_puzzle::{Search, Searcher};

use super::control::{Guessing, RUNS_BESIDE_ONE};
use super::judge::{Sampled, judge};
use super::plan::SamplePlan;
use super::recorder::{Recorder, frames_of};
use super::split::splitting;
use super::stack::Stack;
use crate::finding::{Ending, Finding, Sequel};
use crate::refusal::Refusal;
use crate::report::sampling::{Frame, Splitting};
use crate::work::{Activity, Advance, Prepared, Work};

/// The search that tells "impossible" from "not found" after a sampler has failed.
const PROOF_STEPS: u64 = 30_000_000;

pub(super) struct Sampling(pub Arc<SamplePlan>);

impl Prepared for Sampling {
    fn start(self: Arc<Self>, seed: u64, record: bool) -> Result<Box<dyn Work>, Refusal> {
        let mut job = SampleJob {
            stack: self.0.stack(seed, record)?,
            plan: self.0.clone(),
            seed,
            recorder: None,
            best_before: f64::INFINITY,
            control: None,
            proof: None,
            is_in_batch: false,
        };
        job.recorder = record.then(|| Recorder::new(job.frame()));
        Ok(Box::new(job))
    }
}

struct SampleJob {
    plan: Arc<SamplePlan>,
    seed: u64,
    stack: Stack,
    recorder: Option<Recorder>,
    /// The lowest energy before a split's latest step.
    best_before: f64,
    control: Option<Guessing>,
    /// The exact search that follows a failure.
    proof: Option<Box<dyn Searcher>>,
    is_in_batch: bool,
}

impl SampleJob {
    fn frame(&self) -> Frame {
        let state = self.stack.snapshot();
        let best_energy = match splitting(&self.plan.task) {
            // It may discard a lower state that it is passing through.
            Splitting::Qbsolv => self.stack.best().energy,
            Splitting::None | Splitting::Region => {
                self.stack.best().energy.min(state.current.energy)
            }
        };
        Frame { step: self.stack.standing().steps, best_energy, state, phase: None }
    }

    /// Those of a sub-problem that was measured, if the latest step had one.
    fn measured_frames(&self) -> Option<Vec<Frame>> {
        let measurement = self.stack.split()?.measurement.as_ref()?;
        Some(frames_of(measurement, self.best_before, self.frame()))
    }

    fn sample(&mut self) -> Result<(), Refusal> {
        let Some(mut recorder) = self.recorder.take() else { return self.stack.advance(u64::MAX) };
        let start = self.stack.standing();
        let mut now = start;
        loop {
            if self.stack.split().is_some() {
                self.best_before = self.stack.best().energy;
            }
            self.stack.advance(recorder.steps_to_next(now.steps))?;
            let before = std::mem::replace(&mut now, self.stack.standing());
            // The result has a frame of its own, but its measurement must be shown.
            let frames = match now.done {
                true => self.measured_frames(),
                false if recorder.wants(now.steps) => {
                    self.measured_frames().or_else(|| Some(vec![self.frame()]))
                }
                false => None,
            };
            if let Some(frames) = frames {
                recorder.keep(now.steps, frames, now.done);
            }
            if now.done || now.steps == before.steps || now.steps >= start.steps + start.slice {
                self.recorder = Some(recorder);
                return Ok(());
            }
        }
    }

    /// A run that measured a quantum state is followed by one that guesses as often.
    fn start_control(&self) -> Result<Option<Guessing>, Refusal> {
        let is_delegated = self.plan.sampler().is_none();
        let Some(split) = self.stack.split().filter(|it| is_delegated && it.spent.shots > 0) else {
            return Ok(None);
        };
        let runs = if self.is_in_batch { 1 } else { RUNS_BESIDE_ONE };
        Guessing::new(self.plan.clone(), self.seed, split.spent, runs).map(Some)
    }

    fn finding(&self) -> Finding {
        let SamplePlan { task, model, .. } = &*self.plan;
        let split = self.stack.split();
        let best = self.stack.best();
        let mut last = self.frame();
        last.state.current = best.clone();
        let sampler = self.plan.sampler();
        let run = Sampled {
            best,
            origin: self.stack.origin(),
            steps: last.step,
            step_name: sampler.filter(|_| split.is_none()).map_or("round", |it| it.step_name()),
            subproblems: split.map(|split| split.subproblems()),
            spent: split.map(|split| split.spent).filter(|spent| spent.shots > 0),
            control: self.control.as_ref().map(Guessing::report),
            chip: self.recorder.as_ref().and_then(|_| sampler?.chip()),
            frames: self.recorder.as_ref().map(|recorder| recorder.frames_up_to(last)),
            receipt: None,
        };
        judge(&*task.problem, model, run)
    }

    fn seek_proof(&self, found: Search<()>, steps: u64) -> Advance {
        let fraction = steps as f64 / PROOF_STEPS as f64;
        match found {
            Search::Paused if fraction < 1.0 => Advance::working(fraction, Activity::SeekingProof),
            Search::Paused => Advance::done(self.finding().followed_by(Sequel::ProofGaveUp)),
            Search::Found(()) => Advance::done(self.finding().followed_by(Sequel::SolutionExists)),
            Search::Exhausted => {
                let detail = self.finding().detail;
                Advance::done(Finding { detail, ..Finding::disproved(Proof::Exhausted) })
            }
        }
    }

    fn conclude(&mut self) -> Advance {
        let finding = self.finding();
        if finding.ending != Ending::NotFound || self.is_in_batch {
            return Advance::done(finding);
        }
        self.proof = Some(searcher(&*self.plan.task.problem));
        Advance::working(0.0, Activity::SeekingProof)
    }
}

impl Work for SampleJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        if let Some(proof) = &mut self.proof {
            let found = proof.advance().map(drop);
            let steps = proof.steps();
            return Ok(self.seek_proof(found, steps));
        }
        if let Some(control) = &mut self.control {
            control.advance()?;
            return Ok(match control.is_done() {
                true => self.conclude(),
                false => Advance::working(control.fraction(), Activity::RunningControl),
            });
        }
        self.sample()?;
        let standing = self.stack.standing();
        if standing.done {
            self.control = self.start_control()?;
            if self.control.is_none() {
                return Ok(self.conclude());
            }
        }
        let lowest_energy = self.plan.model.reported(self.stack.best().energy);
        Ok(Advance::working(standing.fraction(), Activity::Sampling { lowest_energy }))
    }

    fn join_batch(&mut self) {
        self.is_in_batch = true;
    }

    /// A solution that was found in time is not marked as late because its control was.
    fn give_up(&mut self) -> Finding {
        let finding = self.finding();
        let has_ended = self.stack.standing().done && finding.ending != Ending::NotFound;
        if has_ended { finding } else { finding.followed_by(Sequel::TimeRanOut) }
    }
}
