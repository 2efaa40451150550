//! Stacks a run's layers: a sampler, on a virtual chip or not, under a splitter or not.

use std::sync::Arc;

use qpuzzle_anneal::chip::{Embedding, VirtualChip};
use qpuzzle_anneal::sampler::{Annealing, Problem, QuantumMonteCarlo, Sampler, Tabu};
use qpuzzle_anneal::split::{Qbsolv, QbsolvParts, Split, Splitter};
use qpuzzle_anneal::{Qubo, Rng};

use super::chip::{chains_for, virtual_topology};
use super::region::Region;
use super::{ChipLayout, Model, Variables};
use crate::{Error, Run, Setting, Solver, SplitKind};

/// The default flips times the variables: some seconds of work at any size.
const FLIP_EFFORT: u64 = 150_000_000_000;
const SUBPROBLEM_BUDGET: u64 = 3000;
const SUBPROBLEM_FLIPS_PER_VARIABLE: u64 = 60;

#[derive(Debug)]
pub(crate) struct SamplePlan {
    pub run: Run,
    pub model: Model,
    pub(super) embedding: Option<Embedding>,
}

impl SamplePlan {
    pub fn new(run: &Run) -> Result<Self, Error> {
        let model = Model::new(run);
        let on_chip = run.solver() == Solver::VirtualQpu;
        let embedding = on_chip
            .then(|| chains_for(run, &model, &virtual_topology(run).perfect()))
            .transpose()?;
        if !on_chip && run.split() != SplitKind::Region {
            model.qubo.warm_up();
        }
        Ok(Self { run: run.clone(), model, embedding })
    }

    pub(super) fn is_split(&self) -> bool {
        self.run.split() != SplitKind::None
    }

    pub(super) fn step_name(&self) -> &'static str {
        match (self.is_split(), &self.embedding) {
            (true, _) => "round",
            (false, Some(_)) => "read",
            (false, None) => "flip",
        }
    }

    pub(super) fn chip_layout(&self) -> Option<ChipLayout> {
        let chains = self.embedding.as_ref()?.chains.clone();
        Some(ChipLayout { topology: virtual_topology(&self.run), chains })
    }

    pub(super) fn sampler(self: &Arc<Self>, mut rng: Rng) -> Result<Box<dyn Sampler>, Error> {
        let steps = self.run.settings.max_steps;
        let Some(splitter) = splitter(&self.run, &self.model, rng.fork())? else {
            return Ok(self.sampler_of(
                self.model.qubo.clone(),
                steps.unwrap_or_else(|| self.default_flips()),
                rng,
            ));
        };
        let plan = self.clone();
        let inner = move |model: Arc<Qubo>, rng| {
            let flips = SUBPROBLEM_FLIPS_PER_VARIABLE * model.variables() as u64;
            plan.sampler_of(model, flips, rng)
        };
        Ok(Box::new(Split::new(splitter, Box::new(inner), steps.unwrap_or(SUBPROBLEM_BUDGET), rng)))
    }

    fn sampler_of(&self, model: Arc<Qubo>, flips: u64, rng: Rng) -> Box<dyn Sampler> {
        if let Some(embedding) = &self.embedding {
            return Box::new(VirtualChip::new(
                embedding,
                &model,
                self.run.settings.chain_strength,
                self.run.reads(),
                rng,
            ));
        }
        let problem = Problem { model, floor: self.model.floor(), flips };
        match self.run.solver() {
            Solver::Sa => Box::new(Annealing::new(problem, rng)),
            Solver::Sqa => Box::new(QuantumMonteCarlo::new(problem, rng)),
            _ => Box::new(Tabu::new(problem, rng)),
        }
    }

    /// A puzzle stops at energy 0, so it can have a long budget. A model from a file uses all of its.
    fn default_flips(&self) -> u64 {
        let variables = self.model.qubo.variables() as u64;
        let cost_of_flip = match self.run.solver() {
            Solver::Sa => 4,
            Solver::Sqa => 40,
            _ => 1,
        };
        let most = FLIP_EFFORT / (variables + 1000) / cost_of_flip;
        if self.model.floor().is_some() { most } else { (most / 20).min(2000 * (variables + 10)) }
    }
}

pub(crate) fn splitter(
    run: &Run,
    model: &Model,
    rng: Rng,
) -> Result<Option<Box<dyn Splitter>>, Error> {
    let (settings, qubo) = (&run.settings, model.qubo.clone());
    let size = settings.sub_size as usize;
    let parts =
        QbsolvParts { whole_tabu: !settings.no_whole_tabu, sub_solver: !settings.no_sub_solver };
    Ok(match (run.split(), &*model.variables) {
        (SplitKind::None, _) => None,
        (SplitKind::Qbsolv, _) => {
            Some(Box::new(Qbsolv::new(qubo, model.floor(), size, parts, rng)))
        }
        (SplitKind::Region, Variables::Placements(tiling, placements)) => {
            Some(Box::new(Region::new(qubo, tiling, placements, size, rng)))
        }
        (SplitKind::Region, _) => {
            let error = Error::new("Splitting by region needs a tiling’s board.");
            return Err(
                error.offering("Split as qbsolv does", [Setting::Split(Some(SplitKind::Qbsolv))])
            );
        }
    })
}
