//! A model's energy for every state, and what both kinds of evolution do with a state vector.

use std::collections::BTreeMap;
use std::sync::Arc;

use qpuzzle_anneal::{Qubo, Rng};
use qpuzzle_circuit::dynamics::{Diagonal, Wave};
use qpuzzle_circuit::{Program, filled};

use super::anneal::AnnealJob;
use super::qaoa::QaoaJob;
use super::qaoa_circuit;
use super::report::{DynamicsReport, Method, Moment, ones_of};
use crate::job::Work;
use crate::qubo::Model;
use crate::words::{count, grouped, percent};
use crate::{Detail, Error, Outcome, Run, Setting, Solver, Step, shots};

/// A browser tab can spare less memory and patience than a terminal.
pub const MAX_VARIABLES: usize = if cfg!(target_arch = "wasm32") { 20 } else { 24 };
const LIKELIEST: usize = 8;

#[derive(Debug)]
pub(crate) struct DynamicsPlan {
    pub(super) run: Run,
    pub(super) model: Model,
    pub(super) cost: Diagonal,
    /// The lowest states, if the checker accepts them.
    pub(super) solutions: Vec<u64>,
}

impl DynamicsPlan {
    pub fn new(run: &Run) -> Result<Self, Error> {
        let model = Model::new(run);
        let variables = model.qubo.variables();
        if variables > MAX_VARIABLES {
            let error = Error::new(format!(
                "This puzzle would need {} qubits, so 2^{variables} amplitudes. The limit for exact dynamics is {MAX_VARIABLES} here. Try a tiny board.",
                grouped(variables)
            ));
            return Err(
                error.offering("Solve it classically", [Setting::Solver(Some(Solver::Tabu))])
            );
        }
        let cost = energies(&model.qubo)?;
        let [lowest, _] = cost.range();
        let is_solution = |&state: &u64| {
            cost.energy(state as usize) <= lowest + 1e-9
                && run.puzzle.accepts(&model.variables.answer(&ones_of(state, variables)))
        };
        let solutions = (0..1 << variables).filter(is_solution).collect();
        Ok(Self { run: run.clone(), model, cost, solutions })
    }

    pub fn start(self: &Arc<Self>, seed: u64, record: bool) -> Result<Box<dyn Work>, Error> {
        Ok(match self.run.solver() {
            Solver::Qaoa => Box::new(QaoaJob::new(self.clone(), seed)?),
            _ => Box::new(AnnealJob::new(self.clone(), seed, record)?),
        })
    }

    /// The QAOA circuit, with its angles optimised if none were given.
    pub fn qaoa_program(self) -> Result<Program, Error> {
        let plan = Arc::new(self);
        let mut job = QaoaJob::new(plan.clone(), 0)?;
        while let Step::Working(_) = job.advance()? {}
        Ok(qaoa_circuit::program(&plan, job.angles()))
    }

    pub(super) fn moment(&self, position: f64, wave: &Wave) -> Moment {
        let qubits = self.cost.qubits();
        let mut moment = Moment { position, marginals: vec![0.0; qubits], ..Moment::default() };
        // Sums over the high and the low half of the bits give all marginals in one pass.
        let low_bits = qubits / 2;
        let (mut high, mut low) = (vec![0.0; 1 << (qubits - low_bits)], vec![0.0; 1 << low_bits]);
        let mut solutions = self.solutions.iter().peekable();
        for (state, p) in wave.probabilities().enumerate() {
            high[state >> low_bits] += p;
            low[state & ((1 << low_bits) - 1)] += p;
            moment.mean_energy += p * self.cost.energy(state);
            moment.success += solutions.next_if_eq(&&(state as u64)).map_or(0.0, |_| p);
            // The margin keeps rounding from reshuffling states that are equally likely.
            let beats = |other: &(u64, f64, f64)| p > other.1 * (1.0 + 1e-9);
            if p > 1e-15 && moment.likeliest.get(LIKELIEST - 1).is_none_or(beats) {
                let rank = moment.likeliest.partition_point(|other| !beats(other));
                moment.likeliest.insert(rank, (state as u64, p, self.cost.energy(state)));
                moment.likeliest.truncate(LIKELIEST);
            }
        }
        for (bit, marginal) in moment.marginals.iter_mut().rev().enumerate() {
            let (sums, bit) = if bit < low_bits { (&low, bit) } else { (&high, bit - low_bits) };
            *marginal = sums
                .iter()
                .enumerate()
                .filter(|(part, _)| part >> bit & 1 == 1)
                .map(|(_, p)| p)
                .sum();
        }
        moment
    }

    /// Measures the final state and words the result.
    pub(super) fn outcome(
        &self,
        wave: &Wave,
        moments: Vec<Moment>,
        method: Method,
        seed: u64,
    ) -> Outcome {
        let shots = self.run.settings.shots;
        let counts = shots::tally(shots::draw(wave.probabilities(), shots, &mut Rng::new(seed)));
        let after = match &method {
            Method::Anneal { time, .. } => format!("an anneal of T = {time}"),
            Method::Qaoa(qaoa) => count(qaoa.gammas.len(), "layer"),
        };
        let (variables, solutions) = (self.model.variables.clone(), self.solutions.clone());
        let lowest_measured_energy = counts
            .iter()
            .map(|&(state, _)| self.cost.energy(state as usize))
            .fold(f64::INFINITY, f64::min);
        let report = DynamicsReport {
            variables,
            solutions,
            moments,
            counts,
            lowest_measured_energy,
            method,
        };
        let valid = || report.counts.iter().filter(|(state, _)| report.is_solution(*state));
        let reason = format!(
            "{} of {} passed the checker; the chance is {} after {after}",
            grouped(valid().map(|(_, count)| count).sum::<u32>()),
            count(shots, "shot"),
            percent(report.last().success)
        );
        let answer = valid().next().map(|&(state, _)| report.answer(state));
        Outcome::new(answer, reason, Detail::Dynamics(report))
    }
}

/// Walks all states in Gray-code order, so that each differs from the last by one flip.
fn energies(qubo: &Qubo) -> Result<Diagonal, Error> {
    let variables = qubo.variables();
    let mut couplers = vec![vec![0.0; variables]; variables];
    couplers
        .iter_mut()
        .enumerate()
        .for_each(|(i, row)| qubo.each_coupling(i, |j, weight| row[j] += weight));
    let mut fields: Vec<f64> = (0..variables).map(|variable| qubo.linear(variable)).collect();
    let mut cost = Diagonal { levels: Vec::new(), level_of: filled(variables, 0)? };
    let (mut known, mut state, mut energy) = (BTreeMap::new(), 0_usize, qubo.constant());
    let resolution = 1e-7
        * couplers.iter().flatten().chain(&fields).fold(1e-300, |largest, w| w.abs().max(largest));
    for step in 1..=1_usize << variables {
        cost.level_of[state] =
            *known.entry((energy / resolution).round() as i64).or_insert_with(|| {
                // Recomputed, so that a level carries no rounding from the walk.
                cost.levels.push(qubo.energy(&ones_of(state as u64, variables)));
                cost.levels.len() as u32 - 1
            });
        let bit = step.trailing_zeros() as usize;
        if let Some(variable) = variables.checked_sub(bit + 1) {
            state ^= 1 << bit;
            let sign = if state >> bit & 1 == 1 { 1.0 } else { -1.0 };
            energy += sign * fields[variable];
            fields
                .iter_mut()
                .zip(&couplers[variable])
                .for_each(|(field, weight)| *field += sign * weight);
        }
    }
    Ok(cost)
}
