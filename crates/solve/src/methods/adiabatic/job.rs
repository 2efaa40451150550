//! Integrates the Schrödinger equation for H(s) = -(1-s)·ΣX + s·H by symmetric splitting.
//!
//! Every factor is unitary, so the norm is kept. The anneal is repeated with half the step until
//! two passes agree, which bounds the error without a second state in memory.

use std::sync::Arc;

use qpuzzle_circuit::dynamics::{Start, Wave};

use crate::dynamics::{DynamicsPlan, passes_per_slice};
use crate::finding::Finding;
use crate::refusal::Refusal;
use crate::report::dynamics::{Evolution, Moment};
use crate::work::{Activity, Advance, Work};

const MOMENTS: u64 = 40;
/// The largest error allowed in any probability that is shown.
const TOLERANCE: f64 = 2e-4;
const MAX_STEPS: u64 = 5_000_000;

pub(super) struct AnnealJob {
    plan: Arc<DynamicsPlan>,
    time: f64,
    seed: u64,
    record: bool,
    wave: Option<Wave>,
    steps: u64,
    done: u64,
    moments: Vec<Moment>,
    /// The moments of the pass with twice the step.
    coarser: Vec<Moment>,
}

impl AnnealJob {
    pub fn new(
        plan: Arc<DynamicsPlan>,
        time: f64,
        seed: u64,
        record: bool,
    ) -> Result<Self, Refusal> {
        // A step must be short against the cost of one flip, or the kicks resonate with it.
        let qubo = &plan.model.qubo;
        let typical_flip = (0..qubo.variables()).map(|i| qubo.linear(i).abs()).fold(5.0, f64::max);
        let steps = (time * typical_flip * 3.0).min(1e15) as u64;
        let steps = steps.max(1).next_multiple_of(MOMENTS);
        check_steps(2 * steps)?;
        Ok(Self {
            plan,
            time,
            seed,
            record,
            wave: None,
            steps,
            done: 0,
            moments: Vec::new(),
            coarser: Vec::new(),
        })
    }

    /// Phases commute and do not show in probabilities, so the two half steps of H between
    /// mixers are one, and the last half step is left out.
    fn step(&mut self, wave: &mut Wave) {
        let length = self.time / self.steps as f64;
        let s = self.position();
        wave.evolve(&self.plan.cost, s * length, -(1.0 - s - 0.5 / self.steps as f64) * length);
        self.done += 1;
    }

    fn position(&self) -> f64 {
        self.done as f64 / self.steps as f64
    }

    /// Does the next thing that takes one pass over the wave. The last of all is to measure it.
    fn work_on(&mut self, wave: &mut Wave) -> Result<Option<Finding>, Refusal> {
        let next_moment = self.moments.len() as u64 * (self.steps / MOMENTS);
        if self.done == next_moment {
            self.moments.push(self.plan.moment(self.position(), wave));
        } else if self.done < self.steps {
            self.step(wave);
        } else if let Some(error) = self.error().filter(|&error| error <= TOLERANCE) {
            let evolution = Evolution::Anneal { time: self.time, steps: self.steps, error };
            self.extrapolate();
            let moments = self.moments.split_off(if self.record { 0 } else { MOMENTS as usize });
            return Ok(Some(self.plan.finding(wave, moments, evolution, self.seed)));
        } else {
            check_steps(2 * self.steps)?;
            self.coarser = std::mem::take(&mut self.moments);
            self.steps *= 2;
            self.done = 0;
            wave.restart(Start::Uniform);
        }
        Ok(None)
    }

    fn advance_by(&mut self, passes: usize) -> Result<Advance, Refusal> {
        for _ in 0..passes {
            let Some(mut wave) = self.wave.take() else {
                self.wave = Some(Wave::new(self.plan.cost.qubits(), Start::Uniform)?);
                continue;
            };
            if let Some(finding) = self.work_on(&mut wave)? {
                return Ok(Advance::done(finding));
            }
            self.wave = Some(wave);
        }
        if self.done == 0 && !self.coarser.is_empty() {
            return Ok(Advance::working(1.0 / 3.0, Activity::HalvingTimeStep));
        }
        let s = self.position();
        let fraction = if self.coarser.is_empty() { s / 3.0 } else { (1.0 + 2.0 * s) / 3.0 };
        Ok(Advance::working(fraction, Activity::Annealing { s, steps: self.steps }))
    }

    /// Removes the leading error from the two figures that get compared with a textbook's.
    fn extrapolate(&mut self) {
        for (fine, coarse) in self.moments.iter_mut().zip(&self.coarser) {
            fine.success = (fine.success + (fine.success - coarse.success) / 3.0).clamp(0.0, 1.0);
            fine.mean_energy += (fine.mean_energy - coarse.mean_energy) / 3.0;
        }
    }

    /// The method is of second order, so the finer pass is off by a third of the difference.
    fn error(&self) -> Option<f64> {
        let shown = |moment: &Moment| [vec![moment.success], moment.marginals.clone()].concat();
        let pairs = self.moments.iter().flat_map(shown).zip(self.coarser.iter().flat_map(shown));
        pairs.map(|(fine, coarse)| (fine - coarse).abs() / 3.0).reduce(f64::max)
    }
}

fn check_steps(steps: u64) -> Result<(), Refusal> {
    if steps > MAX_STEPS {
        return Err(Refusal::TooManyTimeSteps { limit: MAX_STEPS });
    }
    Ok(())
}

impl Work for AnnealJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        self.advance_by(passes_per_slice(self.plan.cost.qubits()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dynamics::testing::{ring, run_in_slices};
    use crate::parameter::Settings;

    #[test]
    fn a_slice_can_be_one_pass_and_changes_no_result() {
        let start = || AnnealJob::new(ring(Settings::default()), 1.0, 7, true).unwrap();
        let mut job = start();
        let sliced = run_in_slices(|| job.advance_by(1));
        assert_eq!(sliced.finding, run_in_slices(|| start().advance_by(usize::MAX)).finding);
        // The last anneal and the one with half its steps, each with its moments.
        assert!(sliced.slices as u64 > job.steps * 3 / 2 + 2 * (MOMENTS + 1));
    }
}
