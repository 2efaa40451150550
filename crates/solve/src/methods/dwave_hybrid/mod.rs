//! D-Wave's Leap hybrid solver, which takes a model whole.

use crate::sampling::RUN_FIGURES;
use crate::{Engine, Machine, Method, Nature, model};

pub static METHOD: Method = Method {
    id: 10,
    key: "dwave-hybrid",
    label: "D-Wave Leap hybrid",
    nature: Nature::Hardware,
    note: Some(
        "The Leap hybrid solver mixes classical heuristics with QPU calls, and does not say which \
         found the answer.",
    ),
    usages: &[model::USAGES],
    figures: &[RUN_FIGURES],
    engine: Engine::Remote(Machine::Hybrid),
    circuit: None,
    runs_if_impossible: false,
    variant: None,
};
