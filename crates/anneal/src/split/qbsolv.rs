//! qbsolv's method: sub-problems of the variables that are cheapest to flip, with a classical
//! tabu search of the whole model after each pass.
//!
//! It is here to repeat a paper's experiment, so it keeps the original's weakness. Only what the
//! tabu search returns counts as an answer. A solution that a pass finds, and that the next block
//! or the perturbation spoils, is lost.

use std::collections::VecDeque;
use std::sync::Arc;

use super::pool::{Filing, Pool};
use super::{Origin, Splitter, SubProblem};
use crate::sampler::{Goal, Sampler, Tabu};
use crate::walk::Walk;
use crate::{Qubo, Rng, Sample};

const FIRST_TABU_FLIPS: u64 = 6500;
const TABU_FLIPS: u64 = 1700;
const REPEATS: u32 = 50;
const RESTART_AFTER: u32 = 12;
/// A pass that changes no more bits than this is stuck.
const FEW_BITS: usize = 2;

/// Which halves of the method run; turning one off shows what the other does.
#[derive(Clone, Copy, Debug)]
pub struct QbsolvParts {
    pub whole_tabu: bool,
    pub sub_solver: bool,
}

/// A state, and who reached it.
#[derive(Clone)]
struct Reached {
    sample: Sample,
    origin: Origin,
}

pub struct Qbsolv {
    model: Arc<Qubo>,
    target: Option<f64>,
    size: usize,
    parts: QbsolvParts,
    rng: Rng,
    current: Reached,
    best: Reached,
    pool: Pool,
    /// The blocks still to be solved in this pass.
    blocks: VecDeque<Vec<u32>>,
    covered: Vec<u32>,
    changed_bits: usize,
    repeats: u32,
    fruitless: u32,
}

impl Qbsolv {
    pub fn new(
        model: Arc<Qubo>,
        target: Option<f64>,
        size: usize,
        parts: QbsolvParts,
        rng: Rng,
    ) -> Self {
        let current = Reached { sample: model.sample(Vec::new()), origin: Origin::Start };
        Self {
            model,
            target,
            size,
            parts,
            rng,
            best: current.clone(),
            current,
            pool: Pool::default(),
            blocks: VecDeque::new(),
            covered: Vec::new(),
            changed_bits: 0,
            repeats: 0,
            fruitless: 0,
        }
    }

    /// Whoever hands back the state that it was given gets no credit for it.
    fn move_to(&mut self, ones: Vec<u32>, origin: Origin) {
        let sample = self.model.sample(ones);
        if sample != self.current.sample {
            self.current = Reached { sample, origin };
        }
    }

    fn keep_if_best(&mut self) {
        if self.current.sample.energy < self.best.sample.energy {
            self.best = self.current.clone();
        }
    }

    fn end_pass(&mut self) {
        if self.parts.whole_tabu {
            if self.changed_bits <= FEW_BITS {
                self.perturb();
            }
            self.search_whole();
        }
        self.keep_if_best();
        self.take_stock();
    }

    fn search_whole(&mut self) {
        let variables = self.model.variables();
        let tenures = [(8000, 35), (2500, 34), (1000, 29), (500, 21), (250, 13), (100, 12)];
        let tenure = tenures.iter().find(|(from, _)| variables >= *from).map_or(10, |row| row.1);
        let flips = if self.pool.is_empty() { FIRST_TABU_FLIPS } else { TABU_FLIPS };
        let goal = Goal { model: self.model.clone(), target: self.target, steps: flips };
        let mut tabu = Tabu::fixed(goal, &self.current.sample.ones, tenure, self.rng.fork());
        tabu.advance(flips);
        self.move_to(tabu.best().ones, Origin::WholeTabu);
    }

    fn take_stock(&mut self) {
        let filing = self.pool.file(&self.current.sample);
        match filing {
            Filing::NewBest => self.repeats = 0,
            Filing::Added => {}
            Filing::Tie { .. } => self.repeats += 1,
            Filing::Known { .. } | Filing::TooPoor => {
                self.repeats += 1;
                self.fruitless += 1;
            }
        }
        if matches!(filing, Filing::Tie { is_rut: true } | Filing::Known { is_rut: true }) {
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        let ones = (0..self.model.variables() as u32).filter(|_| self.rng.coin()).collect();
        self.move_to(ones, Origin::Start);
    }

    /// Among the covered variables, 0 becomes 1, and 1 becomes 0 half the time.
    fn perturb(&mut self) {
        let mut ones = self.current.sample.ones.clone();
        for variable in &self.covered {
            match ones.iter().position(|one| one == variable) {
                Some(place) if self.rng.coin() => drop(ones.swap_remove(place)),
                Some(_) => {}
                None => ones.push(*variable),
            }
        }
        self.move_to(ones, Origin::Start);
    }

    fn plan_pass(&mut self) {
        self.changed_bits = 0;
        if self.fruitless % RESTART_AFTER == RESTART_AFTER - 1 {
            self.covered.clear();
            return self.start_afresh();
        }
        let variables = self.model.variables();
        let mut walk = Walk::new(&self.model);
        walk.move_to(&self.current.sample.ones);
        let mut order: Vec<u32> = (0..variables as u32).collect();
        self.rng.shuffle(&mut order);
        tiny_sort::stable::sort_by(&mut order, |&a, &b| {
            walk.cost(a as usize).total_cmp(&walk.cost(b as usize))
        });
        // The original never uses its sub-solver on a model that fits it; here that gets one block.
        let reach = (self.size + 1).max(variables * 214 / 1000);
        let end = variables.saturating_sub(self.size).min(reach).max(1);
        self.blocks =
            order.chunks(self.size).take(end.div_ceil(self.size)).map(<[_]>::to_vec).collect();
        self.covered = self.blocks.iter().flatten().copied().collect();
        if !self.parts.sub_solver {
            self.blocks.clear();
        }
    }
}

impl Splitter for Qbsolv {
    /// Each block is clamped to the answer of the one before, so there is one at a time.
    fn propose(&mut self, _most: usize) -> Vec<SubProblem> {
        if self.blocks.is_empty() {
            self.end_pass();
            if !self.is_done() {
                self.plan_pass();
            }
        }
        let clamped = |block| SubProblem::new(&self.model, self.current.sample.ones.clone(), block);
        self.blocks.pop_front().map(clamped).into_iter().collect()
    }

    fn accept(&mut self, answers: &[(SubProblem, Sample)]) {
        for (sub, sample) in answers {
            let before = self.current.sample.ones.clone();
            self.move_to(sub.merged(sample), Origin::Sampler);
            let after = &self.current.sample.ones;
            let kept = before.iter().filter(|one| after.binary_search(one).is_ok()).count();
            self.changed_bits += before.len() + after.len() - 2 * kept;
            // With no tabu search, nothing else would ever hand in an answer.
            if !self.parts.whole_tabu {
                self.keep_if_best();
            }
        }
    }

    fn is_done(&self) -> bool {
        let is_at_target = self.target.is_some_and(|it| self.best.sample.energy <= it + 1e-9);
        self.repeats >= REPEATS || is_at_target
    }

    fn current(&self) -> Sample {
        self.current.sample.clone()
    }

    fn best(&self) -> Sample {
        self.best.sample.clone()
    }

    fn origin(&self) -> Origin {
        self.best.origin
    }
}
