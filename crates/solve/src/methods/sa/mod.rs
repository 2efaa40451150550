//! Simulated annealing.

use qpuzzle_anneal::sampler::{Annealing, Sweeps};

use crate::model::{self, Model};
use crate::sampling::{self, BATCH_FIGURES, FLIPPER_USAGES, Flipper, RUN_FIGURES, SPLIT_USAGES};
use crate::{Engine, FigureId, Method, Nature};

/// The time of one flip, in flips of the tabu search.
const FLIP_COST: u64 = 4;

pub static METHOD: Method = Method {
    id: 5,
    key: "sa",
    label: "Simulated annealing",
    nature: Nature::Classical,
    note: Some(
        "Simulated annealing is classical: it flips at random, and goes uphill less often as it \
         cools. Refused flips are skipped, not counted.",
    ),
    usages: &[model::USAGES, SPLIT_USAGES, FLIPPER_USAGES],
    figures: &[RUN_FIGURES, &[FigureId::Schedule], BATCH_FIGURES],
    engine: Engine::Local(|task| {
        let model = Model::of(&task)?;
        let flipper =
            Flipper::new(&task, &model, FLIP_COST, |goal, rng| Box::new(Annealing::new(goal, rng)));
        let flipper =
            flipper.if_sweeps_suit(&model, |goal, rng| Box::new(Sweeps::thermal(goal, rng)));
        sampling::prepare(task, model, flipper)
    }),
    circuit: None,
    runs_if_impossible: false,
    variant: None,
};
