//! What an anneal or a QAOA run found, in bounded summaries.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Landscape;
use crate::Answer;
use crate::qubo::Variables;
use crate::words::{count, significant};

/// The state at one point of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// s, or the number of layers.
    pub position: f64,
    pub success: f64,
    pub mean_energy: f64,
    /// The likeliest states, each with its probability and energy.
    pub likeliest: Vec<(u64, f64, f64)>,
    /// For each variable, the probability that it is 1.
    pub marginals: Vec<f64>,
}

/// The best circuit that was found with so many layers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Depth {
    pub layers: usize,
    pub success: f64,
    pub mean_energy: f64,
}

/// One step of the optimiser, with the angles of the first layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    pub layers: usize,
    pub angles: [f64; 2],
    pub mean_energy: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Qaoa {
    pub gammas: Vec<f64>,
    pub betas: Vec<f64>,
    pub depths: Vec<Depth>,
    /// Empty if the angles were given.
    pub path: Vec<Visit>,
    pub landscape: Landscape,
    pub gates: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// `error` is the estimate, from halving the step, for every probability shown.
    Anneal {
        time: f64,
        steps: u64,
        error: f64,
    },
    Qaoa(Qaoa),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DynamicsReport {
    pub variables: Arc<Variables>,
    /// The states that count as success, in order.
    pub solutions: Vec<u64>,
    /// Never empty.
    pub moments: Vec<Moment>,
    /// Each outcome and how often it came, the commonest first.
    pub counts: Vec<(u64, u32)>,
    pub lowest_measured_energy: f64,
    pub method: Method,
}

impl DynamicsReport {
    pub fn last(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }

    pub fn is_solution(&self, state: u64) -> bool {
        self.solutions.binary_search(&state).is_ok()
    }

    pub fn answer(&self, state: u64) -> Answer {
        self.variables.answer(&ones_of(state, self.variables.count()))
    }
}

/// Variable 0 is the most significant bit.
pub(super) fn ones_of(state: u64, variables: usize) -> Vec<u32> {
    (0..variables as u32)
        .filter(|&variable| state >> (variables as u32 - 1 - variable) & 1 == 1)
        .collect()
}

impl DynamicsReport {
    /// How the run was simulated.
    pub fn method_note(&self) -> String {
        let state =
            format!("all {} simulated", count(1_u64 << self.variables.count(), "amplitude"));
        match &self.method {
            Method::Anneal { steps, error, .. } => format!(
                "Schrödinger’s equation, with {state} over {}. Halving the step puts the error in each probability near {}.",
                count(*steps, "time step"),
                significant(*error, 1)
            ),
            Method::Qaoa(qaoa) => {
                let tuning = if qaoa.path.is_empty() {
                    "The angles were given."
                } else {
                    "A classical optimiser (L-BFGS) chose the angles for the lowest mean energy."
                };
                format!("A circuit of {}, with {state}. {tuning}", count(qaoa.gates, "gate"))
            }
        }
    }
}
