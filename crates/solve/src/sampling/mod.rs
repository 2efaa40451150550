//! Sampling a QUBO, whole or split into sub-problems, which all the samplers share.

mod chip;
mod control;
pub(crate) mod delegate;
mod flipper;
mod guesses;
mod job;
mod judge;
mod part;
mod plan;
mod recorder;
mod region;
mod split;
mod stack;

use std::sync::Arc;

use crate::figure::FigureId;
use crate::model::Model;
use crate::refusal::Refusal;
use crate::report::sampling::Splitting;
use crate::task::Task;
use crate::work::Prepared;
pub use chip::{CHAIN_STRENGTH, READS, chain_strength};
pub(crate) use chip::{CHAIN_STRENGTH_USAGE, chains_for};
pub(crate) use flipper::{FLIPPER_USAGES, Flipper, suits_sweeps_of};
pub(crate) use guesses::Guesses;
pub(crate) use judge::{Sampled, judge};
pub(crate) use plan::{SamplePlan, SubSolver};
pub use region::SMALL_SUB_SIZE;
pub(crate) use split::{
    CHIP_SPLIT_USAGES, DELEGATED_SPLIT_USAGES, MAY_SPLIT_USAGE, PART_SHOTS_USAGE,
    SPLIT_IF_ASKED_USAGES, SPLIT_USAGES, can_split, runs_sub_solver, splitter, splitting_for_chip,
};
pub use split::{
    MAX_STEPS, NO_SUB_SOLVER, NO_WHOLE_TABU, SIMULATED_SUB_SIZE, SPLIT, SUB_SIZE, SWEEPS, is_split,
    splitting, sub_size,
};

/// The figures of one run.
pub(crate) const RUN_FIGURES: &[FigureId] = &[FigureId::Board, FigureId::Energy, FigureId::Entry];
/// The figures of many runs, for a sampler that costs nothing to repeat.
pub(crate) const BATCH_FIGURES: &[FigureId] = &[FigureId::FinalEnergies, FigureId::WeightRatio];

/// The figures of a split whose sub-solver is quantum.
pub(crate) const MEASURED_FIGURES: &[&[FigureId]] =
    &[&[FigureId::Patch], RUN_FIGURES, &[FigureId::FinalEnergies]];

pub(crate) fn prepare(
    task: Task,
    model: Model,
    solver: impl SubSolver + 'static,
) -> Result<Arc<dyn Prepared>, Refusal> {
    if splitting(&task) != Splitting::Region {
        solver.warm_up(&model);
    }
    Ok(Arc::new(job::Sampling(Arc::new(SamplePlan::new(task, model, Box::new(solver))))))
}
