//! qbsolv's method: sub-problems of the variables that are cheapest to flip, with a classical
//! tabu search of the whole model after each pass.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Origin, Splitter, SubProblem};
use crate::sampler::{Goal, Sampler, Tabu};
use crate::walk::Walk;
use crate::{Qubo, Rng, Sample};

const FIRST_TABU_FLIPS: u64 = 6500;
const TABU_FLIPS: u64 = 1700;
const POOL_SIZE: usize = 20;
const REPEATS: u32 = 50;
const RESTART_AFTER: u32 = 12;

/// Which halves of the method run; turning one off shows what the other does.
#[derive(Clone, Copy, Debug)]
pub struct QbsolvParts {
    pub whole_tabu: bool,
    pub sub_solver: bool,
}

pub struct Qbsolv {
    model: Arc<Qubo>,
    floor: Option<f64>,
    size: usize,
    parts: QbsolvParts,
    rng: Rng,
    current: Sample,
    best: Sample,
    origin: Origin,
    /// The best answers so far, lowest first.
    pool: Vec<Sample>,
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
        floor: Option<f64>,
        size: usize,
        parts: QbsolvParts,
        rng: Rng,
    ) -> Self {
        let current = model.sample(Vec::new());
        Self {
            model,
            floor,
            size,
            parts,
            rng,
            best: current.clone(),
            origin: Origin::Start,
            current,
            pool: Vec::new(),
            blocks: VecDeque::new(),
            covered: Vec::new(),
            changed_bits: 0,
            repeats: 0,
            fruitless: 0,
        }
    }

    fn move_to(&mut self, ones: Vec<u32>, origin: Origin) {
        self.current = self.model.sample(ones);
        if self.current.energy < self.best.energy {
            self.best = self.current.clone();
            self.origin = origin;
        }
    }

    fn search_whole(&mut self) {
        let variables = self.model.variables();
        let tenures = [(8000, 35), (2500, 34), (1000, 29), (500, 21), (250, 13), (100, 12)];
        let tenure = tenures.iter().find(|(from, _)| variables >= *from).map_or(10, |row| row.1);
        let flips = if self.pool.is_empty() { FIRST_TABU_FLIPS } else { TABU_FLIPS };
        let goal = Goal { model: self.model.clone(), floor: self.floor, flips };
        let mut tabu = Tabu::fixed(goal, &self.current.ones, tenure, self.rng.fork());
        tabu.advance(flips);
        self.move_to(tabu.best().ones, Origin::WholeTabu);
    }

    fn file_in_pool(&mut self) {
        let energy = self.current.energy;
        let is_known = self.pool.contains(&self.current);
        let rank = self.pool.partition_point(|filed| filed.energy < energy);
        if self.pool.first().is_none_or(|first| energy < first.energy) {
            self.repeats = 0;
            self.fruitless = 0;
        } else if rank == 0 || is_known || rank >= POOL_SIZE {
            self.repeats += 1;
            self.fruitless += 1;
        }
        if !is_known {
            self.pool.insert(rank, self.current.clone());
            self.pool.truncate(POOL_SIZE);
        }
        if self.fruitless >= RESTART_AFTER {
            self.fruitless = 0;
            let ones = (0..self.model.variables() as u32).filter(|_| self.rng.coin()).collect();
            self.move_to(ones, Origin::Start);
        }
    }

    /// Among the covered variables, 0 becomes 1, and 1 becomes 0 half the time.
    fn perturb(&mut self) {
        let mut ones = self.current.ones.clone();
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
        let variables = self.model.variables();
        let mut walk = Walk::new(&self.model);
        walk.move_to(&self.current.ones);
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
        self.changed_bits = 0;
        if !self.parts.sub_solver {
            self.blocks.clear();
        }
    }
}

impl Splitter for Qbsolv {
    /// Each block is clamped to the answer of the one before, so there is one at a time.
    fn propose(&mut self, _most: usize) -> Vec<SubProblem> {
        if self.blocks.is_empty() {
            if self.changed_bits <= 2 && self.parts.whole_tabu {
                self.perturb();
            }
            if self.parts.whole_tabu {
                self.search_whole();
            }
            self.file_in_pool();
            if !self.is_done() {
                self.plan_pass();
            }
        }
        let block = self.blocks.pop_front();
        block
            .map(|block| SubProblem::new(&self.model, self.current.ones.clone(), block))
            .into_iter()
            .collect()
    }

    fn accept(&mut self, answers: &[(SubProblem, Sample)]) {
        for (sub, sample) in answers {
            let before = std::mem::take(&mut self.current.ones);
            self.move_to(sub.merged(sample), Origin::Sampler);
            let kept =
                before.iter().filter(|one| self.current.ones.binary_search(one).is_ok()).count();
            self.changed_bits += before.len() + self.current.ones.len() - 2 * kept;
        }
    }

    fn is_done(&self) -> bool {
        self.repeats >= REPEATS || self.floor.is_some_and(|floor| self.best.energy <= floor + 1e-9)
    }

    fn current(&self) -> Sample {
        self.current.clone()
    }

    fn best(&self) -> Sample {
        self.best.clone()
    }

    fn origin(&self) -> Origin {
        self.origin
    }
}
