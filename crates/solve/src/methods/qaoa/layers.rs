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

use super::parameters::{MIXER, Mixer};
use crate::dynamics::DynamicsPlan;
use crate::model::WEIGHT_B;

/// For each bit, those that claim the same place.
fn rivals(plan: &DynamicsPlan) -> Vec<Vec<usize>> {
    let legend = &plan.model.legend;
    let choices: Vec<_> = (0..legend.count()).map(|bit| legend.choice(bit)).collect();
    let overlap =
        |a: usize, b: usize| match (plan.task.problem.overlaps(), &choices[a], &choices[b]) {
            (Some(kind), Some(first), Some(second)) => a != b && kind.overlap(first, second),
            _ => false,
        };
    let all = || 0..choices.len();
    all().map(|a| all().filter(|&b| overlap(a, b)).collect()).collect()
}

/// One qubit's turn in a mixer.
#[derive(Clone, Copy)]
struct Turn {
    bit: usize,
    /// The bits that stop it.
    blockers: usize,
}

#[derive(Clone)]
pub(super) struct Layers {
    pub plan: Arc<DynamicsPlan>,
    mixer: Mixer,
    turns: Vec<Turn>,
}

impl Layers {
    pub fn new(plan: Arc<DynamicsPlan>) -> Self {
        let mixer = plan.task.get(&MIXER);
        let is_guarded = mixer == Mixer::NoOverlap;
        let bit = |variable: usize| 1 << (plan.cost.qubits() - 1 - variable);
        let turn = |(variable, rivals): (usize, Vec<usize>)| Turn {
            bit: bit(variable),
            blockers: rivals.into_iter().filter(|_| is_guarded).map(bit).sum(),
        };
        let mut turns: Vec<Turn> = rivals(&plan).into_iter().enumerate().map(turn).collect();
        if is_guarded {
            turns.extend(turns.clone().into_iter().rev());
        }
        Self { plan, mixer, turns }
    }

    pub fn is_standard(&self) -> bool {
        self.mixer == Mixer::Standard
    }

    /// What one gap costs, which sets the scale of γ where nothing can overlap.
    pub fn gap_cost(&self) -> f64 {
        self.plan.task.get(&WEIGHT_B)
    }

    pub fn apply(&self, wave: &mut Wave, [gamma, beta]: [f64; 2]) {
        wave.turn_phases(&self.plan.cost, gamma);
        if self.is_standard() {
            wave.mix(beta);
        } else {
            self.turns
                .iter()
                .for_each(|&Turn { bit, blockers }| wave.mix_one(bit, blockers, beta / 2.0));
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
        let mut slopes = vec![0.0; angles.len()];
        let sweeps = if self.is_standard() { 1.0 } else { 2.0 };
        for ([gamma, beta], slopes) in angles.as_chunks().0.iter().zip(slopes.chunks_mut(2)).rev() {
            for &Turn { bit, blockers } in self.turns.iter().rev() {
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
    let problem = &*plan.task.problem;
    let ising = Ising::of(&plan.model.qubo);
    let rivals = rivals(plan);
    let count = ising.h.len();
    let is_standard = plan.task.get(&MIXER) == Mixer::Standard;
    let mut wires: Vec<String> =
        (0..count).map(|bit| plan.model.legend.describe(problem, bit)).collect();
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
        format!("qpuzzle: QAOA on\n{}", problem.to_text()),
        "A qubit is 1 where its choice is made.".into(),
    ];
    Program { notes, wires, measured: count, setup: gates, ..Program::default() }
}

#[cfg(test)]
mod tests {
    use qpuzzle_circuit::State;

    use qpuzzle_puzzle::Tiling;

    use super::super::landscape::of_standard_mixer;
    use super::*;
    use crate::parameter::Settings;
    use crate::task::Task;

    const ANGLES: [f64; 4] = [0.3, -0.5, 0.11, 0.8];

    fn layers(mixer: Mixer) -> Layers {
        let ring: Tiling = "###\n#.#\n###\npieces: I3 x2, O1 x2".parse().unwrap();
        let mut task = Task::new(Arc::new(ring), Settings::default(), 0);
        task.settings.put(MIXER.to(mixer));
        Layers::new(Arc::new(DynamicsPlan::new(task, true).unwrap()))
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
