//! Duality computing: the oracle interferes with the identity, and only some shots are kept.

use crate::amplify::{self, GATE_NOISE, ORACLE_USAGES, READOUT_ERROR, Scheme};
use crate::{Engine, FigureId, Method, Nature, SHOTS, Usage};

pub static METHOD: Method = Method {
    id: 1,
    key: "duality",
    label: "Duality computing",
    nature: Nature::SimulatedQuantum,
    note: None,
    usages: &[&[Usage::of(&SHOTS)], ORACLE_USAGES, REFUSED_NOISE],
    figures: &[&[
        FigureId::Amplitudes,
        FigureId::OracleShots,
        FigureId::Plane,
        FigureId::SuccessAgainstIterations,
        FigureId::Circuit,
    ]],
    engine: Engine::Local(|task| amplify::prepare(Scheme::Duality, task)),
    circuit: Some(|task| amplify::circuit(Scheme::Duality, task)),
    runs_if_impossible: true,
    variant: None,
};

/// Noise would change this circuit's result, and we cannot simulate it. So it is refused, not
/// ignored, and it is offered only to be turned off.
const REFUSED_NOISE: &[Usage] = &[
    Usage::of(&GATE_NOISE).when(|task| task.get(&GATE_NOISE) > 0.0),
    Usage::of(&READOUT_ERROR).when(|task| task.get(&READOUT_ERROR) > 0.0),
];
