//! A model's energy for every state, and what every kind of evolution does with a state vector.

use qpuzzle_anneal::Rng;
use qpuzzle_circuit::dynamics::{Diagonal, Wave};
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
const LIKELIEST: usize = 8;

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
        let Energies { cost, resolution } = energies::of(&model.qubo)?;
        let [lowest, _] = cost.range();
        let is_solution = |&state: &u64| {
            cost.energy(state as usize) - lowest < resolution
                && task.problem.is_solution(&model.legend.filling(&ones_of(state, variables)))
        };
        let helpers = model.legend.helpers();
        let lowest_states = (0..1 << variables).filter(is_solution);
        let solutions = lowest_states.map(|state| state >> helpers).collect();
        let is_sharp = resolution <= task.rules().rounding().max(ROUNDING);
        let are_proved_best = model.floor.is_none() && is_sharp;
        Ok(Self { task, model, cost, solutions, are_proved_best })
    }

    pub fn moment(&self, position: f64, wave: &Wave) -> Moment {
        let qubits = self.cost.qubits();
        let mut moment = Moment { position, marginals: vec![0.0; qubits], ..Moment::default() };
        // Sums over the high and the low half of the bits give all marginals in one pass.
        let low_bits = qubits / 2;
        let mut high = vec![0.0; 1 << (qubits - low_bits)];
        let mut low = vec![0.0; 1 << low_bits];
        let helpers = self.model.legend.helpers();
        let mut solutions = self.solutions.iter().copied().peekable();
        for (state, probability) in wave.probabilities().enumerate() {
            let energy = self.cost.energy(state);
            high[state >> low_bits] += probability;
            low[state & ((1 << low_bits) - 1)] += probability;
            moment.mean_energy += probability * energy;
            let choices = (state >> helpers) as u64;
            solutions.next_if(|&solution| solution < choices);
            if solutions.peek() == Some(&choices) {
                moment.success += probability;
            }
            rank(&mut moment.likeliest, Likely { state: state as u64, probability, energy });
        }
        for (bit, marginal) in moment.marginals.iter_mut().rev().enumerate() {
            let (sums, bit) = if bit < low_bits { (&low, bit) } else { (&high, bit - low_bits) };
            let set = sums.iter().enumerate().filter(|(part, _)| part >> bit & 1 == 1);
            *marginal = set.map(|(_, probability)| probability).sum();
        }
        moment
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
        moments: Vec<Moment>,
        evolution: Evolution,
        seed: u64,
    ) -> Finding {
        let drawn = shots::draw(wave.probabilities(), shots_of(&self.task), &mut Rng::new(seed));
        let counts = shots::tally(drawn);
        let measured = counts.iter().map(|tally| self.cost.energy(tally.outcome as usize));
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

/// Keeps the likeliest states in order.
#[inline]
fn rank(likeliest: &mut Vec<Likely>, new: Likely) {
    // The margin keeps rounding from reshuffling states that are equally likely.
    let beats = |other: &Likely| new.probability > other.probability * (1.0 + 1e-9);
    if new.probability > 1e-15 && likeliest.get(LIKELIEST - 1).is_none_or(beats) {
        likeliest.insert(likeliest.partition_point(|other| !beats(other)), new);
        likeliest.truncate(LIKELIEST);
    }
}
