//! Grover's search, simulated exactly.

mod own;

use crate::amplify::{
    self, FULL_STATE, ITERATIONS, MAX_FULL_QUBITS, MAX_SHORTCUT_QUBITS, ORACLE_TEXT, SCHEDULE,
    Schedule, Scheme, circuit_usages, has_own_oracle, has_rounds, is_gate_by_gate,
};
use crate::oracle::Code;
use crate::sampling::{
    DELEGATED_SPLIT_USAGES, MAY_SPLIT_USAGE, MEASURED_FIGURES, can_split, delegate, is_split,
};
use crate::shots::SHOTS_USAGE;
use crate::{Engine, FigureId, Heavy, Method, Nature, Task, Usage, model};

pub static METHOD: Method = Method {
    id: 0,
    key: "grover",
    label: "Grover’s search",
    nature: Nature::SimulatedQuantum,
    note: None,
    usages: &[SEARCH_USAGES, &circuit_usages::<CAN_SEARCH>()],
    figures: &[&[
        FigureId::Rounds,
        FigureId::Amplitudes,
        FigureId::OracleShots,
        FigureId::Plane,
        FigureId::SuccessAgainstIterations,
        FigureId::Circuit,
        FigureId::Trace,
        FigureId::Estimates,
    ]],
    engine: Engine::Local(|task| amplify::prepare(scheme(&task), task)),
    circuit: Some(|task, _| amplify::circuit(scheme(&task), task)),
    runs_if_impossible: true,
    variant: None,
};

pub(super) const WITH_OWN_ORACLE: Heavy = Heavy {
    method: &METHOD,
    prepare: |task| own::adopt(&task).and_then(|own| amplify::prepare_adopted(task, own)),
    circuit: Some(|task, _| own::adopt(&task).and_then(|own| amplify::adopted_circuit(task, own))),
};

pub(super) static SPLIT_FORM: Method = Method {
    note: Some(
        "On each sub-problem, Grover’s search looks for a lower energy than the best that it has \
         measured, round after round, until a budget of oracle calls is spent. Each try ends in \
         one shot. The simulator looks up which states are marked in a table, and keeps two \
         amplitudes. The circuit would need scratch qubits beside the search qubits. The \
         control matches its shots, and gets nothing for its oracle calls.",
    ),
    usages: &[DELEGATED_SPLIT_USAGES, model::USAGES],
    figures: MEASURED_FIGURES,
    engine: Engine::Heavy { has_circuit: false },
    circuit: None,
    runs_if_impossible: false,
    ..METHOD
};

pub(super) const SPLIT: Heavy = Heavy {
    method: &SPLIT_FORM,
    prepare: |task| {
        delegate::prepare(task, |part| amplify::prepare(scheme(&part), part), MAX_FULL_QUBITS)
    },
    circuit: None,
};

const CAN_SEARCH: bool = true;

const SEARCH_USAGES: &[Usage] = &[
    Usage::of(&SCHEDULE).when(|task| !has_rounds(task)),
    Usage::of(&ITERATIONS).when(|task| !has_rounds(task) && task.get(&SCHEDULE) == Schedule::Known),
    Usage::of(&FULL_STATE).when(|task| !has_tries(task) && !is_gate_by_gate(task)),
    SHOTS_USAGE.when(|task| !has_tries(task)),
    Usage::of(&ORACLE_TEXT).when(has_own_oracle),
    MAY_SPLIT_USAGE.when(may_split),
];

/// A split is not suggested for a puzzle that Grover's search is made for, but it can be asked for.
fn may_split(task: &Task) -> bool {
    can_split(task) && !has_own_oracle(task) && (is_split(task) || !is_usual(task))
}

fn scheme(task: &Task) -> Scheme {
    Scheme::Search(task.get(&SCHEDULE))
}

/// Each try has one shot, which the two-amplitude shortcut draws.
fn has_tries(task: &Task) -> bool {
    has_rounds(task) || task.get(&SCHEDULE) == Schedule::Bbht
}

/// Whether the task is a search through its fillings, with few enough qubits to simulate.
pub(super) fn is_usual(task: &Task) -> bool {
    task.problem.habits().is_searched && Code::of(task).qubits() <= MAX_SHORTCUT_QUBITS
}
