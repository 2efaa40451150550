//! Fitting a task onto a chip, real or virtual.

use qpuzzle_anneal::chip::{Embedding, Graph, embed_clique, largest_clique};

use super::split::{is_split, runs_sub_solver, sub_size};
use crate::model::Model;
use crate::parameter::{Declaration, Form, Parameter};
use crate::refusal::Refusal;
use crate::task::Task;
use crate::usage::Usage;

/// The best on the virtual chip at its usual noise; docs/benchmarks.md has the figures.
const USUAL_CHAIN_STRENGTH: f64 = 1.4;

pub static CHAIN_STRENGTH: Parameter<Option<f64>> = Parameter::new(Declaration {
    id: 26,
    key: "chain-strength",
    label: "Chain strength",
    help: "Chain strength, as a multiple of D-Wave's usual formula [default: 1.4]",
    form: Form::Number { range: [0.01, 100.0], default: None },
    stops: &[0.03, 0.06, 0.12, 0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0, 5.6, 8.0, 16.0, 32.0],
    ..Declaration::USUAL
});

pub static READS: Parameter<Option<u32>> = Parameter::new(Declaration {
    id: 27,
    key: "reads",
    label: "Reads in a job",
    help: "Anneals in each chip job [default: 100 on hardware, 10 on the virtual chip]",
    form: Form::Whole { range: [1.0, 3000.0], default: None },
    ..Declaration::USUAL
});

pub(crate) const CHAIN_STRENGTH_USAGE: Usage = Usage::of(&CHAIN_STRENGTH)
    .when(runs_sub_solver)
    .or_else(|_| CHAIN_STRENGTH.to(Some(USUAL_CHAIN_STRENGTH)));

pub fn chain_strength(task: &Task) -> f64 {
    task.get(&CHAIN_STRENGTH).unwrap_or(USUAL_CHAIN_STRENGTH)
}

/// Checked chains for the largest problem that the task will send.
pub(crate) fn chains_for(task: &Task, model: &Model, graph: &Graph) -> Result<Embedding, Refusal> {
    let is_split = is_split(task);
    let whole = model.qubo.variables();
    let variables = if is_split { whole.min(sub_size(task)) } else { whole };
    let embedding = embed_clique(graph, variables).ok_or_else(|| Refusal::DoesNotFit {
        variables,
        qubits: graph.qubits.len(),
        largest: largest_clique(graph),
        is_split,
    })?;
    embedding.check_clique(graph).map_err(|fault| Refusal::BadEmbedding { fault })?;
    Ok(embedding)
}
