//! The quantum approximate optimisation algorithm, simulated exactly.

mod descent;
mod job;
mod landscape;
mod layers;
mod parameters;
mod simulator;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use qpuzzle_circuit::Program;

use crate::dynamics::{self, DynamicsPlan};
use crate::sampling::{
    DELEGATED_SPLIT_USAGES, MAY_SPLIT_USAGE, MEASURED_FIGURES, PART_SHOTS_USAGE, delegate,
};
use crate::shots::SHOTS_USAGE;
use crate::{
    Advance, Engine, FigureId, Heavy, Method, Nature, Prepared, Purpose, Refusal, Task, Variant,
    Work, model,
};
use job::QaoaJob;
pub use parameters::{BETAS, GAMMAS, LAYERS, MIXER, Mixer};

pub static METHOD: Method = Method {
    id: 2,
    key: "qaoa",
    label: "QAOA",
    nature: Nature::SimulatedQuantum,
    note: None,
    usages: &[parameters::USAGES, &[SHOTS_USAGE, MAY_SPLIT_USAGE], model::USAGES],
    figures: &[
        dynamics::FIGURES,
        &[FigureId::Landscape, FigureId::Descent, FigureId::SuccessAgainstDepth],
    ],
    engine: Engine::Heavy { has_circuit: true },
    circuit: None,
    runs_if_impossible: false,
    variant: Some(Variant {
        label: "QAOA, no overlaps",
        setting: |_| Some(MIXER.to(Mixer::NoOverlap)),
    }),
};

pub(super) const HEAVY: Heavy = Heavy { method: &METHOD, prepare, circuit: Some(circuit) };

pub(super) static SPLIT_FORM: Method = Method {
    note: Some(
        "Each sub-problem gets a QAOA circuit, with all its amplitudes simulated, and is then \
         measured. Its answer is the lowest of its shots. Unless the angles are given, a classical \
         optimiser tunes them for each sub-problem on the exact mean energy. A real device would \
         need thousands of further shots for that, which are not counted.",
    ),
    usages: &[parameters::USAGES, &[PART_SHOTS_USAGE], DELEGATED_SPLIT_USAGES, model::USAGES],
    figures: MEASURED_FIGURES,
    engine: Engine::Heavy { has_circuit: false },
    variant: None,
    ..METHOD
};

pub(super) const SPLIT: Heavy = Heavy {
    method: &SPLIT_FORM,
    prepare: |task| {
        parameters::given_angles(&task)?;
        delegate::prepare(task, prepare, dynamics::MAX_VARIABLES)
    },
    circuit: None,
};

fn prepare(task: Task) -> Result<Arc<dyn Prepared>, Refusal> {
    Ok(Arc::new(Tuning::new(task)?))
}

struct Tuning(Arc<DynamicsPlan>);

impl Tuning {
    fn new(task: Task) -> Result<Self, Refusal> {
        Ok(Self(Arc::new(DynamicsPlan::new(task, true)?)))
    }
}

impl Prepared for Tuning {
    fn start(self: Arc<Self>, seed: u64, _record: bool) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(QaoaJob::new(self.0.clone(), seed)?))
    }
}

/// The angles are optimised first, if none were given.
fn circuit(task: Task, purpose: Purpose) -> Result<Program, Refusal> {
    let Tuning(plan) = Tuning::new(task)?;
    if plan.cost.qubits() == 0 {
        return Err(Refusal::NoQubits);
    }
    let given = parameters::given_angles(&plan.task)?;
    let angles = match purpose {
        _ if !given.is_empty() => given,
        Purpose::Export => tuned_angles(&plan)?,
        Purpose::Size => TYPICAL_LAYER.repeat(plan.task.get(&LAYERS) as usize),
    };
    Ok(layers::program(&plan, &angles))
}

/// γ and β with as many digits as tuned ones have.
const TYPICAL_LAYER: [f64; 2] = [1.0 / 7.0, -3.0 / 7.0];

fn tuned_angles(plan: &Arc<DynamicsPlan>) -> Result<Vec<f64>, Refusal> {
    let mut job = QaoaJob::new(plan.clone(), 0)?;
    while let Advance::Working { .. } = job.advance()? {}
    Ok(job.angles().to_vec())
}
