//! Quantum annealing, simulated exactly.

mod job;

use std::sync::Arc;

use crate::dynamics::{self, DynamicsPlan};
use crate::parameter::{Declaration, Form, Parameter, Place};
use crate::sampling::{
    DELEGATED_SPLIT_USAGES, MAY_SPLIT_USAGE, MEASURED_FIGURES, PART_SHOTS_USAGE, delegate,
    runs_sub_solver,
};
use crate::shots::SHOTS_USAGE;
use crate::{Engine, FigureId, Heavy, Method, Nature, Prepared, Refusal, Task, Usage, Work, model};
use job::AnnealJob;

pub static METHOD: Method = Method {
    id: 3,
    key: "adiabatic",
    label: "Quantum annealing",
    nature: Nature::SimulatedQuantum,
    note: None,
    usages: &[&[Usage::of(&ANNEAL_TIME), SHOTS_USAGE, MAY_SPLIT_USAGE], model::USAGES],
    figures: &[dynamics::FIGURES, &[FigureId::Spectrum, FigureId::SuccessAgainstTime]],
    engine: Engine::Heavy { has_circuit: false },
    circuit: None,
    runs_if_impossible: false,
    variant: None,
};

pub(super) const HEAVY: Heavy = Heavy { method: &METHOD, prepare, circuit: None };

pub(super) static SPLIT_FORM: Method = Method {
    note: Some(
        "Each sub-problem is annealed by Schrödinger’s equation, with all its amplitudes simulated, \
         and is then measured. Its answer is the lowest of its shots.",
    ),
    usages: &[
        &[Usage::of(&ANNEAL_TIME).when(runs_sub_solver), PART_SHOTS_USAGE],
        DELEGATED_SPLIT_USAGES,
        model::USAGES,
    ],
    figures: MEASURED_FIGURES,
    ..METHOD
};

pub(super) const SPLIT: Heavy = Heavy {
    method: &SPLIT_FORM,
    prepare: |task| delegate::prepare(task, prepare, dynamics::MAX_VARIABLES),
    circuit: None,
};

pub static ANNEAL_TIME: Parameter<f64> = Parameter::new(Declaration {
    id: 19,
    key: "anneal-time",
    label: "Anneal time T",
    help: "The length T of a quantum anneal, with ħ = 1",
    form: Form::Number { range: [0.0, 1000.0], default: Some(20.0) },
    stops: &[0.1, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0, 100.0],
    place: Place::Main,
    is_compared: true,
    ..Declaration::USUAL
});

fn prepare(task: Task) -> Result<Arc<dyn Prepared>, Refusal> {
    Ok(Arc::new(Anneal(Arc::new(DynamicsPlan::new(task, false)?))))
}

struct Anneal(Arc<DynamicsPlan>);

impl Prepared for Anneal {
    fn start(self: Arc<Self>, seed: u64, record: bool) -> Result<Box<dyn Work>, Refusal> {
        let time = self.0.task.get(&ANNEAL_TIME);
        Ok(Box::new(AnnealJob::new(self.0.clone(), time, seed, record)?))
    }
}
