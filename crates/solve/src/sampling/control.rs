//! Guessing in the place of a quantum sub-solver, which shows how much the splitter does alone.

use std::sync::Arc;

use super::plan::SamplePlan;
use super::stack::Stack;
use crate::refusal::Refusal;
use crate::report::sampling::{Control, Spent};

/// One run may be ten times as lucky as another, so a lone result is compared with several.
pub(super) const RUNS_BESIDE_ONE: u64 = 10;

pub(super) struct Guessing {
    plan: Arc<SamplePlan>,
    seed: u64,
    wanted_solutions: u64,
    stack: Stack,
    /// Those of the runs before the present one.
    steps: u64,
    earlier: Control,
}

impl Guessing {
    /// `spent` is what the quantum run spent.
    pub fn new(plan: Arc<SamplePlan>, seed: u64, spent: Spent, runs: u64) -> Result<Self, Refusal> {
        let shots_each = spent.shots.div_ceil(spent.measured.max(1)) as u32;
        let earlier = Control {
            shots_each,
            subproblems: 0,
            solutions: 0,
            lowest_energy: f64::INFINITY,
            was_cut_short: false,
        };
        let stack = plan.control(seed, shots_each)?;
        Ok(Self { plan, seed, wanted_solutions: runs, stack, steps: 0, earlier })
    }

    pub fn advance(&mut self) -> Result<(), Refusal> {
        if self.stack.standing().done {
            self.earlier = self.report();
            self.steps += self.stack.standing().steps;
            // A batch's other runs have the next seeds, so these come from far away.
            let seed =
                !self.seed.wrapping_mul(RUNS_BESIDE_ONE).wrapping_add(self.earlier.solutions);
            self.stack = self.plan.control(seed, self.earlier.shots_each)?;
        }
        self.stack.advance(1)
    }

    /// The share of the budget that is used.
    pub fn fraction(&self) -> f64 {
        let standing = self.stack.standing();
        (self.steps + standing.steps) as f64 / standing.budget as f64
    }

    pub fn is_done(&self) -> bool {
        let is_last = !self.is_solved() || self.earlier.solutions + 1 == self.wanted_solutions;
        self.fraction() >= 1.0 || (self.stack.standing().done && is_last)
    }

    fn is_solved(&self) -> bool {
        self.plan.model.is_at_floor(self.stack.best().energy)
    }

    pub fn report(&self) -> Control {
        let present = Control {
            shots_each: self.earlier.shots_each,
            subproblems: self.stack.split().map_or(0, |split| split.subproblems()),
            solutions: self.is_solved().into(),
            lowest_energy: self.plan.model.reported(self.stack.best().energy),
            was_cut_short: false,
        };
        Control { was_cut_short: !self.is_done(), ..present.plus(self.earlier) }
    }
}
