//! Duality computing: the oracle interferes with the identity, and only some shots are kept.

use crate::amplify::{self, Scheme, circuit_usages};
use crate::shots::SHOTS_USAGE;
use crate::{Engine, FigureId, Method, Nature};

pub static METHOD: Method = Method {
    id: 1,
    key: "duality",
    label: "Duality computing",
    nature: Nature::SimulatedQuantum,
    note: None,
    usages: &[&[SHOTS_USAGE], &circuit_usages::<CAN_SEARCH>()],
    figures: &[&[
        FigureId::Amplitudes,
        FigureId::OracleShots,
        FigureId::Plane,
        FigureId::SuccessAgainstIterations,
        FigureId::Circuit,
        FigureId::Trace,
    ]],
    engine: Engine::Local(|task| amplify::prepare(Scheme::Duality, task)),
    circuit: Some(|task, _| amplify::circuit(Scheme::Duality, task)),
    runs_if_impossible: true,
    variant: None,
};

const CAN_SEARCH: bool = false;
