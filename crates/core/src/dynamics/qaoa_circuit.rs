//! QAOA's layers: as gates for export, and on a state vector with their gradient.
//!
//! The no-overlap mixer turns a qubit only where no rival is laid. Those turns do not commute, so
//! it sweeps the qubits forwards and back by half the angle. A single sweep would let β = π/2 lay
//! each placement that fits, and the optimiser would settle on that classical greedy rule.
//!
//! Angles come in one list: γ and β of the first layer, then those of the next.

use std::sync::Arc;

use qpuzzle_anneal::Ising;
use qpuzzle_circuit::dynamics::Wave;
use qpuzzle_circuit::{Control, Gate, Op, OutOfMemory, Program};

use super::DynamicsPlan;
use crate::Mixer;
use crate::qubo::Variables;

/// For each variable, those that overlap it: they share a cell, or a digit's place.
fn rivals(plan: &DynamicsPlan) -> Vec<Vec<usize>> {
    let count = plan.model.qubo.variables();
    let overlap = |a: usize, b: usize| match &*plan.model.variables {
        Variables::Placements(_, all) => {
            all[a].cells.iter().any(|cell| all[b].cells.contains(cell))
        }
        Variables::Digits(grid, all) => {
            all[a].0 == all[b].0
                || (all[a].1 == all[b].1 && grid.shared_unit(all[a].0, all[b].0).is_some())
        }
        Variables::Numbered(_) => false,
    };
    (0..count).map(|a| (0..count).filter(|&b| a != b && overlap(a, b)).collect()).collect()
}

#[derive(Clone)]
pub(super) struct Layers {
    pub plan: Arc<DynamicsPlan>,
    /// For each turn of a mixer, the qubit's bit and the bits that stop it.
    turns: Vec<(usize, usize)>,
}

impl Layers {
    pub fn new(plan: Arc<DynamicsPlan>) -> Self {
        let bit = |variable: usize| 1 << (plan.cost.qubits() - 1 - variable);
        let is_guarded = plan.run.settings.mixer == Mixer::NoOverlap;
        let blockers =
            |rivals: Vec<usize>| rivals.into_iter().filter(|_| is_guarded).map(bit).sum();
        let mut turns: Vec<_> = rivals(&plan)
            .into_iter()
            .enumerate()
            .map(|(variable, rivals)| (bit(variable), blockers(rivals)))
            .collect();
        if is_guarded {
            turns.extend(turns.clone().into_iter().rev());
        }
        Self { plan, turns }
    }

    pub fn is_standard(&self) -> bool {
        self.plan.run.settings.mixer == Mixer::Standard
    }

    pub fn apply(&self, wave: &mut Wave, [gamma, beta]: [f64; 2]) {
        wave.turn_phases(&self.plan.cost, gamma);
        if self.is_standard() {
            wave.mix(beta);
        } else {
            self.turns.iter().for_each(|&(bit, blockers)| wave.mix_one(bit, blockers, beta / 2.0));
        }
    }

    pub fn state(&self, angles: &[f64]) -> Result<Wave, OutOfMemory> {
        let qubits = self.plan.cost.qubits();
        let mut wave =
            if self.is_standard() { Wave::uniform(qubits) } else { Wave::all_zeros(qubits) }?;
        angles.as_chunks().0.iter().for_each(|&layer| self.apply(&mut wave, layer));
        Ok(wave)
    }

    pub fn mean_energy(&self, angles: &[f64]) -> Result<f64, OutOfMemory> {
        Ok(self.state(angles)?.mean_energy(&self.plan.cost))
    }

    /// All slopes of the mean energy from one backward pass.
    pub fn gradient(&self, angles: &[f64]) -> Result<Vec<f64>, OutOfMemory> {
        let cost = &self.plan.cost;
        let mut wave = self.state(angles)?;
        let mut weighted = wave.weighted(cost)?;
        let (mut slopes, sweeps) =
            (vec![0.0; angles.len()], if self.is_standard() { 1.0 } else { 2.0 });
        for ([gamma, beta], slopes) in angles.as_chunks().0.iter().zip(slopes.chunks_mut(2)).rev() {
            for &(bit, blockers) in self.turns.iter().rev() {
                slopes[1] += wave.mix_slope(&weighted, bit, blockers) / sweeps;
                // Standard rotations commute, so they can all be undone together below.
                if !self.is_standard() {
                    [&mut wave, &mut weighted]
                        .into_iter()
                        .for_each(|each| each.mix_one(bit, blockers, -beta / 2.0));
                }
            }
            if self.is_standard() {
                [&mut wave, &mut weighted].into_iter().for_each(|each| each.mix(-beta));
            }
            slopes[0] = wave.phase_slope(&weighted, cost);
            [&mut wave, &mut weighted].into_iter().for_each(|each| each.turn_phases(cost, -gamma));
        }
        Ok(slopes)
    }
}

pub(super) fn program(plan: &DynamicsPlan, angles: &[f64]) -> Program {
    let (ising, rivals) = (Ising::of(&plan.model.qubo), rivals(plan));
    let (count, is_standard) = (ising.h.len(), plan.run.settings.mixer == Mixer::Standard);
    let mut wires: Vec<String> =
        (0..count).map(|variable| plan.model.variables.describe(variable)).collect();
    wires.extend((!is_standard).then(|| "scratch: no overlap".into()));
    let mut gates: Vec<Gate> =
        (0..count).filter(|_| is_standard).map(|qubit| Op::H.on(qubit)).collect();
    for &[gamma, beta] in angles.as_chunks().0 {
        // A spin is +1 where its qubit is 1, so it is minus Z.
        let fields = ising.h.iter().enumerate().filter(|(_, h)| **h != 0.0);
        gates.extend(fields.map(|(qubit, h)| Op::Rz(-2.0 * gamma * h).on(qubit)));
        for &(a, b, coupling) in &ising.j {
            let parity = Op::X.on(b as usize).when([Control::on(a as usize)]);
            gates.extend([parity.clone(), Op::Rz(2.0 * gamma * coupling).on(b as usize), parity]);
        }
        if is_standard {
            gates.extend((0..count).map(|qubit| Op::Rx(2.0 * beta).on(qubit)));
            continue;
        }
        for qubit in (0..count).chain((0..count).rev()) {
            let is_free = Op::X.on(count).when(rivals[qubit].iter().copied().map(Control::off));
            gates.extend([
                is_free.clone(),
                Op::Rx(beta).on(qubit).when([Control::on(count)]),
                is_free,
            ]);
        }
    }
    let notes = vec![
        format!("qpuzzle: QAOA on\n{}", plan.run.puzzle.to_text()),
        "A qubit is 1 where its choice is made.".into(),
    ];
    Program { notes, wires, measured: count, setup: gates, ..Program::default() }
}

#[cfg(test)]
mod tests {
    use qpuzzle_circuit::State;

    use super::*;
    use crate::dynamics::landscape::of_standard_mixer;
    use crate::{Run, Setting};

    const ANGLES: [f64; 4] = [0.3, -0.5, 0.11, 0.8];

    fn layers(mixer: Mixer) -> Layers {
        let run = Run::preset("tiny-12").unwrap().with([Setting::Mixer(mixer)]);
        Layers::new(Arc::new(DynamicsPlan::new(&run).unwrap()))
    }

    #[test]
    fn the_fast_kernels_agree_with_the_gates() {
        for layers in Mixer::ALL.iter().copied().map(layers) {
            let program = program(&layers.plan, &ANGLES);
            let mut state = State::basis(program.wires.len(), 0).unwrap();
            program.setup.iter().for_each(|gate| state.apply(gate));
            let wave = layers.state(&ANGLES).unwrap();
            assert!(
                wave.probabilities()
                    .zip(state.probabilities(12))
                    .all(|(a, b)| (a - b).abs() < 1e-12)
            );
        }
    }

    #[test]
    fn the_gradient_agrees_with_differences() {
        for layers in Mixer::ALL.iter().copied().map(layers) {
            for (place, slope) in layers.gradient(&ANGLES).unwrap().into_iter().enumerate() {
                let [below, above] = [-1e-6, 1e-6].map(|nudge| {
                    let mut angles = ANGLES;
                    angles[place] += nudge;
                    layers.mean_energy(&angles).unwrap()
                });
                assert!((slope - (above - below) / 2e-6).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn the_closed_form_landscape_agrees_with_the_state() {
        let layers = layers(Mixer::Standard);
        let landscape = of_standard_mixer(&Ising::of(&layers.plan.model.qubo));
        for [column, row] in [[0, 0], [3, 9], [17, 30], [31, 12]] {
            let simulated = layers.mean_energy(&landscape.angles([column, row])).unwrap();
            assert!((landscape.energies[row][column] - simulated).abs() < 1e-9);
        }
    }
}
