//! Path-integral simulated quantum annealing, which is classical.

use qpuzzle_anneal::sampler::{QuantumMonteCarlo, Sweeps};

use crate::model::{self, Model};
use crate::sampling::{self, BATCH_FIGURES, FLIPPER_USAGES, Flipper, RUN_FIGURES, SPLIT_USAGES};
use crate::{Engine, FigureId, Heavy, Method, Nature};

/// The time of one flip, in flips of the tabu search.
const FLIP_COST: u64 = 40;

pub static METHOD: Method = Method {
    id: 6,
    key: "sqa",
    label: "Path-integral annealing",
    nature: Nature::Classical,
    note: Some(
        "Path-integral simulated quantum annealing is classical: coupled replicas imitate a \
         transverse field. It has no amplitudes and no interference.",
    ),
    usages: &[model::USAGES, SPLIT_USAGES, FLIPPER_USAGES],
    figures: &[RUN_FIGURES, &[FigureId::Schedule, FigureId::Replicas], BATCH_FIGURES],
    engine: Engine::Heavy { has_circuit: false },
    circuit: None,
    runs_if_impossible: false,
    variant: None,
};

pub(super) const HEAVY: Heavy = Heavy {
    method: &METHOD,
    prepare: |task| {
        let model = Model::of(&task)?;
        let flipper = Flipper::new(&task, &model, FLIP_COST, |goal, rng| {
            Box::new(QuantumMonteCarlo::new(goal, rng))
        });
        let flipper =
            flipper.if_sweeps_suit(&model, |goal, rng| Box::new(Sweeps::path_integral(goal, rng)));
        sampling::prepare(task, model, flipper)
    },
    circuit: None,
};
