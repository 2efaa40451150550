//! A model's energy for every state, and what every kind of evolution does with a state vector.

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::dynamics::{Census, Chance, Diagonal, Wave};
use qpuzzle_puzzle::ROUNDING;

use super::energies::{self, Energies};
use crate::finding::{Finder, Finding, Sequel};
use crate::model::Model;
use crate::oracle::Code;
use crate::refusal::Refusal;
use crate::report::Detail;
use crate::report::dynamics::{DynamicsReport, Evolution, Likely, Moment, ones_of};
use crate::shots::{self, shots_of};
use crate::task::Task;

/// A browser tab can spare less memory and patience than a terminal.
pub(crate) const MAX_VARIABLES: usize = if cfg!(target_arch = "wasm32") { 20 } else { 24 };

#[derive(Debug)]
pub(crate) struct DynamicsPlan {
    pub task: Task,
    pub model: Model,
    pub cost: Diagonal,
    /// The lowest states that the checker accepts, without their helper bits.
    pub solutions: Vec<u64>,
    /// Whether they are the best by an objective. Beside huge weights, near levels may have merged.
    are_proved_best: bool,
}

impl DynamicsPlan {
    /// `has_layers` only shapes the refusal of a model that is too large.
    pub fn new(task: Task, has_layers: bool) -> Result<Self, Refusal> {
        let model = Model::of(&task)?;
        let variables = model.qubo.variables();
        if variables > MAX_VARIABLES {
            let qubo = model.qubo;
            return Err(Refusal::TooManyVariables { qubo, limit: MAX_VARIABLES, has_layers });
        }
        let Energies { cost, resolution } = energies::of(&model.qubo);
        let helpers = model.legend.helpers();
        let mut solutions = Vec::new();
        cost.each_lowest(resolution, &mut |state| {
            let state = state as u64;
            if task.problem.is_solution(&model.legend.filling(&ones_of(state, variables))) {
                solutions.push(state >> helpers);
            }
        });
        let is_sharp = resolution <= task.rules().rounding().max(ROUNDING);
        let are_proved_best = model.floor.is_none() && is_sharp;
        Ok(Self { task, model, cost, solutions, are_proved_best })
    }

    /// The energy to report for a state. A rule that is kept leaves no rounding in it.
    pub fn energy(&self, state: u64) -> f64 {
        self.model.qubo.energy(&ones_of(state, self.cost.qubits()))
    }

    /// The energies of its likeliest states are left for [`Self::finding`], as most are never shown.
    pub fn moment(&self, position: f64, wave: &Wave) -> Moment {
        let Census { mean_energy, marginals, likeliest } = Census::of(wave, &self.cost);
        let likely = |Chance { state, probability }| Likely {
            state: state as u64,
            probability,
            energy: 0.0,
        };
        let likeliest = likeliest.into_iter().map(likely).collect();
        Moment { position, success: self.success(wave), mean_energy, likeliest, marginals }
    }

    /// The chance of a solution, whatever its helper bits are.
    pub fn success(&self, wave: &Wave) -> f64 {
        let helpers = self.model.legend.helpers();
        let mut success = 0.0;
        for same in self.solutions.chunk_by(u64::eq) {
            let first = (same[0] as usize) << helpers;
            success += wave.chance_of(first..first + (1 << helpers));
        }
        success
    }

    /// A guess needs no more bits than the puzzle's search qubits, which may be fewer than these.
    fn guess(&self) -> f64 {
        let bits = self.cost.qubits().min(Code::of(&self.task).qubits());
        self.solutions.len() as f64 / (1_u64 << bits) as f64
    }

    /// Measures the final state.
    pub fn finding(
        &self,
        wave: &Wave,
        mut moments: Vec<Moment>,
        evolution: Evolution,
        seed: u64,
    ) -> Finding {
        let points = shots::points(shots_of(&self.task), &mut Rng::new(seed));
        let counts = shots::tally(wave.states_at(&points));
        let measured = counts.iter().map(|tally| self.energy(tally.outcome));
        for likely in moments.iter_mut().flat_map(|moment| &mut moment.likeliest) {
            likely.energy = self.energy(likely.state);
        }
        let mut report = DynamicsReport {
            legend: self.model.legend.clone(),
            solutions: self.solutions.clone(),
            guess: self.guess(),
            has_objective: self.model.floor.is_none(),
            moments,
            lowest_measured_energy: measured.fold(f64::INFINITY, f64::min),
            counts,
            evolution,
        };
        report.raise(self.model.offset);
        let commonest_valid = report.counts.iter().find(|tally| report.is_solution(tally.outcome));
        let solution = commonest_valid.map(|tally| report.filling(tally.outcome));
        let finder = Finder::given(self.cost.qubits());
        let sequel = (self.are_proved_best && solution.is_some()).then_some(Sequel::NoneIsBetter);
        Finding { sequel, ..Finding::new(solution, finder, Detail::Dynamics(Box::new(report))) }
    }
}
