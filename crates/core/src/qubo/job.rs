//! Runs a local sampler on a model, records it for replay, and judges what it found.

use std::sync::Arc;

use qpuzzle_anneal::Rng;
use qpuzzle_anneal::sampler::Sampler;
use qpuzzle_puzzle::tiling::Search;

use super::{Frame, Replay, SamplePlan, SampleReport};
use crate::exact::{PROOF_STEPS, Searcher, exhausted};
use crate::job::Work;
use crate::words::{count, energy};
use crate::{Error, Outcome, Status, Step};

const MAX_FRAMES: usize = 240;

pub(crate) struct SampleJob {
    plan: Arc<SamplePlan>,
    sampler: Box<dyn Sampler>,
    frames: Option<Vec<Frame>>,
    /// The steps between frames; it doubles whenever there are too many.
    stride: u64,
    /// The exact search that follows a failure.
    proof: Option<Searcher>,
    wants_proof: bool,
}

impl SampleJob {
    pub fn new(plan: Arc<SamplePlan>, seed: u64, record: bool) -> Result<Self, Error> {
        let sampler = plan.sampler(Rng::new(seed))?;
        Ok(Self {
            plan,
            sampler,
            frames: record.then(Vec::new),
            stride: 1,
            proof: None,
            wants_proof: true,
        })
    }

    fn frame(&self) -> Frame {
        let (step, state) = (self.sampler.status().steps, self.sampler.snapshot());
        Frame { step, best_energy: self.sampler.best().energy.min(state.current.energy), state }
    }

    fn sample(&mut self) {
        let start = self.sampler.status();
        if self.frames.is_none() {
            return self.sampler.advance(start.slice);
        }
        let mut status = start;
        while !status.done && status.steps < start.steps + start.slice {
            let frame = status.steps.is_multiple_of(self.stride).then(|| self.frame());
            if let (Some(frames), Some(frame)) = (&mut self.frames, frame) {
                frames.push(frame);
                if frames.len() > MAX_FRAMES {
                    self.stride *= 2;
                    frames.retain(|frame| frame.step.is_multiple_of(self.stride));
                }
            }
            self.sampler.advance((self.stride - status.steps % self.stride).min(start.slice));
            status = self.sampler.status();
        }
    }

    fn outcome(&self) -> Outcome {
        let (plan, best, mut last) = (&self.plan, self.sampler.best(), self.frame());
        let (steps, subproblems) = (last.step, plan.is_split().then_some(last.state.subproblems));
        last.state.current = best.clone();
        let replay = self.frames.as_ref().map(|frames| Replay {
            variables: plan.model.variables.clone(),
            frames: [frames, &[last][..]].concat(),
            step_name: plan.step_name().into(),
            chip: plan.chip_layout(),
        });
        let effort =
            subproblems.map_or_else(|| count(steps, plan.step_name()), |n| count(n, "sub-problem"));
        SampleReport { steps, subproblems, replay, ..SampleReport::of(&plan.model, &best) }
            .judged(&plan.run, &effort)
    }
}

impl Work for SampleJob {
    fn advance(&mut self) -> Result<Step, Error> {
        if let Some(proof) = &mut self.proof {
            let (found, fraction) = (proof.advance(), proof.steps() as f64 / PROOF_STEPS as f64);
            if found == Search::Paused && fraction < 1.0 {
                return Ok(Step::working(fraction, "checking whether any solution exists"));
            }
            let mut outcome = self.outcome();
            match found {
                Search::Exhausted => {
                    outcome = Outcome::impossible(exhausted(&self.plan.run.puzzle), outcome.detail)
                }
                Search::Found(_) => {
                    outcome.reason += "; the exact search shows that a solution exists"
                }
                Search::Paused => outcome.reason += "; the exact search’s budget ran out too",
            }
            return Ok(Step::done(outcome));
        }
        self.sample();
        let status = self.sampler.status();
        if status.done {
            let outcome = self.outcome();
            if outcome.status == Status::Solved || !self.wants_proof {
                return Ok(Step::done(outcome));
            }
            self.proof = Some(Searcher::new(&self.plan.run.puzzle)?);
        }
        let activity = format!("lowest energy {}", energy(self.sampler.best().energy));
        Ok(Step::working(status.steps as f64 / status.budget as f64, activity))
    }

    fn skip_proof(&mut self) {
        self.wants_proof = false;
    }

    fn give_up(&mut self) -> Outcome {
        let mut outcome = self.outcome();
        outcome.reason += ", when the time limit ran out";
        outcome
    }
}
