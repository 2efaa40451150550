//! Tabu search.

use qpuzzle_anneal::sampler::{IteratedTabu, Tabu};

use crate::model::{self, Model};
use crate::sampling::{self, BATCH_FIGURES, FLIPPER_USAGES, Flipper, RUN_FIGURES, SPLIT_USAGES};
use crate::{Engine, Method, Nature};

/// The time of one flip, in flips of the tabu search.
const FLIP_COST: u64 = 1;

pub static METHOD: Method = Method {
    id: 4,
    key: "tabu",
    label: "Tabu search",
    nature: Nature::Classical,
    note: Some(
        "Tabu search is classical: it takes the cheapest flip, and forbids undoing it for a few \
         steps.",
    ),
    usages: &[model::USAGES, SPLIT_USAGES, FLIPPER_USAGES],
    figures: &[RUN_FIGURES, BATCH_FIGURES],
    engine: Engine::Local(|task| {
        let model = Model::of(&task)?;
        let flipper =
            Flipper::new(&task, &model, FLIP_COST, |goal, rng| Box::new(Tabu::new(goal, rng)));
        let flipper = flipper.if_large(&model, |goal, rng| Box::new(Tabu::far_ranging(goal, rng)));
        let flipper = flipper.if_ruled(&model, |goal, rng| Box::new(IteratedTabu::new(goal, rng)));
        sampling::prepare(task, model, flipper)
    }),
    circuit: None,
    runs_if_impossible: false,
    variant: None,
};
