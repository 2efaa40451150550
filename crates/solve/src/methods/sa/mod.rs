//! Simulated annealing.

use std::sync::Arc;

use qpuzzle_anneal::sampler::{Annealing, Cooling, Sweeps, suits_sweeps};

use crate::model::{self, Model};
use crate::sampling::{
    self, BATCH_FIGURES, Flipper, MAX_STEPS, RUN_FIGURES, SPLIT_USAGES, SWEEPS, is_split,
    suits_sweeps_of,
};
use crate::{Engine, FigureId, Heavy, Method, Nature, Prepared, Refusal, Task, Usage};

/// The time of one flip, in flips of the tabu search.
const FLIP_COST: u64 = 4;
/// The default sweeps of a large objective, times the effort of one: some seconds of work.
const SERIES_EFFORT: u64 = 8_000_000_000;
const SERIES_SWEEPS_PER_VARIABLE: u64 = 80;

pub static METHOD: Method = Method {
    id: 5,
    key: "sa",
    label: "Simulated annealing",
    nature: Nature::Classical,
    note: Some(
        "Simulated annealing is classical: it flips at random, and goes uphill less often as it \
         cools. A count of flips leaves out those that were refused. A sweep offers each variable \
         one flip, and a joint sweep does so in 64 independent states at once.",
    ),
    usages: &[model::USAGES, SPLIT_USAGES, USAGES],
    figures: &[RUN_FIGURES, &[FigureId::Schedule], BATCH_FIGURES],
    engine: Engine::Heavy { has_circuit: false },
    circuit: None,
    runs_if_impossible: false,
    variant: None,
};

pub(super) const HEAVY: Heavy = Heavy { method: &METHOD, prepare, circuit: None };

const USAGES: &[Usage] = &[
    Usage::of(&SWEEPS).when(|task| !is_split(task)),
    Usage::of(&MAX_STEPS).when(|task| is_split(task) || task.get(&SWEEPS).is_none()),
];

/// Whether the task is an objective with no rules, of the sort that sweeps solve best.
pub(super) fn is_usual(task: &Task) -> bool {
    task.problem.scoring().is_some() && {
        let rules = task.rules();
        let objective = rules.objective.as_deref().filter(|_| rules.rules.is_empty());
        objective.is_some_and(|objective| suits_sweeps(&objective.linear, &objective.pairs))
    }
}

fn prepare(task: Task) -> Result<Arc<dyn Prepared>, Refusal> {
    let model = Model::of(&task)?;
    let flipper =
        Flipper::new(&task, &model, FLIP_COST, |goal, rng| Box::new(Annealing::new(goal, rng)));
    let flipper = match task.get(&SWEEPS) {
        Some(sweeps) => {
            flipper.by_sweeps("sweep", |goal, rng| Box::new(Cooling::once(goal, rng)), sweeps)
        }
        None if task.get(&MAX_STEPS).is_none() && suits_sweeps_of(&model) => {
            let sweeps = (SERIES_EFFORT / Cooling::sweep_effort(&model.qubo))
                .min(SERIES_SWEEPS_PER_VARIABLE * model.qubo.variables() as u64);
            let name = if Cooling::is_side_by_side(&model.qubo) { "joint sweep" } else { "sweep" };
            flipper.by_sweeps(name, |goal, rng| Box::new(Cooling::series(goal, rng)), sweeps)
        }
        None => flipper.if_sweeps_suit(&model, |goal, rng| Box::new(Sweeps::thermal(goal, rng))),
    };
    sampling::prepare(task, model, flipper)
}
