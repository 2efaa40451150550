//! The quantum approximate optimisation algorithm, simulated exactly.

mod descent;
mod job;
mod landscape;
mod layers;
mod parameters;

use std::sync::Arc;

use qpuzzle_circuit::Program;

use crate::dynamics::{self, DynamicsPlan};
use crate::{
    Advance, Engine, FigureId, Method, Nature, Prepared, Refusal, Task, Variant, Work, model,
};
use job::QaoaJob;
pub use parameters::{BETAS, GAMMAS, LAYERS, MIXER, Mixer};

pub static METHOD: Method = Method {
    id: 2,
    key: "qaoa",
    label: "QAOA",
    nature: Nature::SimulatedQuantum,
    note: None,
    usages: &[parameters::USAGES, model::USAGES],
    figures: &[
        dynamics::FIGURES,
        &[FigureId::Landscape, FigureId::Descent, FigureId::SuccessAgainstDepth],
    ],
    engine: Engine::Local(|task| Ok(Arc::new(Tuning::new(task)?))),
    circuit: Some(circuit),
    runs_if_impossible: false,
    variant: Some(Variant {
        label: "QAOA, no overlaps",
        setting: |_| Some(MIXER.to(Mixer::NoOverlap)),
    }),
};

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
fn circuit(task: Task) -> Result<Program, Refusal> {
    let Tuning(plan) = Tuning::new(task)?;
    if plan.cost.qubits() == 0 {
        return Err(Refusal::NoQubits);
    }
    let mut job = QaoaJob::new(plan.clone(), 0)?;
    while let Advance::Working { .. } = job.advance()? {}
    Ok(layers::program(&plan, job.angles()))
}
