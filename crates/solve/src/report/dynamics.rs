//! What an anneal or a QAOA run found, in bounded summaries.

use std::f64::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use qpuzzle_puzzle::Choice;
use serde::{Deserialize, Serialize};

use super::Likelihood;
use crate::model::Legend;
use crate::shots::Tally;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DynamicsReport {
    pub legend: Arc<Legend>,
    /// The states that count as success, in order and without their helper bits.
    pub solutions: Vec<u64>,
    /// The chance that a uniform guess at the puzzle is one of them.
    pub guess: f64,
    /// Whether those are the lowest states of an objective, not the states that keep some rules.
    pub has_objective: bool,
    /// Never empty.
    pub moments: Vec<Moment>,
    /// The commonest first.
    pub counts: Vec<Tally>,
    pub lowest_measured_energy: f64,
    pub evolution: Evolution,
}

/// The state at one point of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// s, or the number of layers.
    pub position: f64,
    pub success: f64,
    pub mean_energy: f64,
    pub likeliest: Vec<Likely>,
    /// For each bit, the probability that it is 1.
    pub marginals: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Likely {
    pub state: u64,
    pub probability: f64,
    pub energy: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Evolution {
    /// `error` is the estimate, from halving the step, for every probability shown.
    Anneal {
        time: f64,
        steps: u64,
        error: f64,
    },
    Qaoa(Qaoa),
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

/// The mean energy after one QAOA layer, over a grid of its two angles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landscape {
    /// γ runs from 0 to this, and β from -π/2 to π/2.
    pub gamma_end: f64,
    /// For each β, the energy at each γ.
    pub energies: Vec<Vec<f64>>,
}

impl Landscape {
    pub const SIDE: usize = 32;

    /// The angles at the middle of a square of the grid.
    pub fn angles(&self, [column, row]: [usize; 2]) -> [f64; 2] {
        let middle = |place: usize| (place as f64 + 0.5) / Self::SIDE as f64;
        [self.gamma_end * middle(column), PI * middle(row) - FRAC_PI_2]
    }
}

impl DynamicsReport {
    pub fn last(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }

    /// The timeline has a step for each moment, and then the measurement.
    pub fn last_step(&self) -> u32 {
        self.moments.len() as u32
    }

    /// The state at a step, or just before the measurement.
    pub fn moment(&self, step: u32) -> &Moment {
        self.moments.get(step as usize).unwrap_or(self.last())
    }

    /// How likely each choice is at a step. A helper bit is no choice.
    pub fn likelihoods(&self, step: u32) -> Vec<Likelihood> {
        let of_bit = |(bit, &probability): (usize, &f64)| {
            Some(Likelihood { choice: self.legend.choice(bit)?, probability })
        };
        self.moment(step).marginals.iter().enumerate().filter_map(of_bit).collect()
    }

    pub fn is_solution(&self, state: u64) -> bool {
        self.solutions.binary_search(&(state >> self.legend.helpers())).is_ok()
    }

    pub fn filling(&self, state: u64) -> Vec<Choice> {
        self.legend.filling(&ones_of(state, self.legend.count()))
    }

    pub fn shots(&self) -> u32 {
        self.counts.iter().map(|tally| tally.shots).sum()
    }

    pub fn valid_shots(&self) -> u32 {
        let valid = self.counts.iter().filter(|tally| self.is_solution(tally.outcome));
        valid.map(|tally| tally.shots).sum()
    }

    pub fn qaoa(&self) -> Option<&Qaoa> {
        if let Evolution::Qaoa(qaoa) = &self.evolution { Some(qaoa) } else { None }
    }

    /// Adds a model's offset to every energy.
    pub(crate) fn raise(&mut self, offset: f64) {
        let raise = |energy: &mut f64| *energy += offset;
        raise(&mut self.lowest_measured_energy);
        for moment in &mut self.moments {
            raise(&mut moment.mean_energy);
            moment.likeliest.iter_mut().for_each(|likely| raise(&mut likely.energy));
        }
        if let Evolution::Qaoa(qaoa) = &mut self.evolution {
            qaoa.depths.iter_mut().for_each(|depth| raise(&mut depth.mean_energy));
            qaoa.path.iter_mut().for_each(|visit| raise(&mut visit.mean_energy));
            qaoa.landscape.energies.iter_mut().flatten().for_each(raise);
        }
    }
}

/// Bit 0 is the most significant.
pub(crate) fn ones_of(state: u64, bits: usize) -> Vec<u32> {
    (0..bits as u32).filter(|&bit| state >> (bits as u32 - 1 - bit) & 1 == 1).collect()
}
