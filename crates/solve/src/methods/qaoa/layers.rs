//! QAOA's layers: as gates for export, and as passes over a state vector.
//!
//! The no-overlap mixer turns a qubit only where no rival is laid. Those turns do not commute, so
//! it sweeps the qubits forwards and back by half the angle. A single sweep would let β = π/2 lay
//! each placement that fits, and the optimiser would settle on that classical greedy rule.
//!
//! Angles come in one list: γ and β of the first layer, then those of the next.

use std::sync::Arc;

use qpuzzle_anneal::Ising;
use qpuzzle_circuit::dynamics::{Start, Turn};
use qpuzzle_circuit::{Control, Gate, Op, Program};

use super::parameters::{MIXER, Mixer};
use super::simulator::{Factor, Pass};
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

    pub fn start(&self) -> Start {
        if self.is_standard() { Start::Uniform } else { Start::AllZeros }
    }

    fn layer(&self, [gamma, beta]: [f64; 2]) -> Vec<Pass> {
        if self.is_standard() {
            return vec![Pass::Layer { gamma, beta }];
        }
        let turns = self.turns.iter().map(|&turn| Factor::Turn(turn, beta / 2.0));
        // The landscape has no phases to turn.
        let phases = (gamma != 0.0).then_some(Factor::Phases(gamma));
        phases.into_iter().chain(turns).map(Pass::Apply).collect()
    }

    /// Makes the state of these angles, and then takes a `reading` of it.
    pub fn passes_to(&self, angles: &[f64], reading: Pass) -> Vec<Pass> {
        let layers = angles.as_chunks().0.iter().flat_map(|&layer| self.layer(layer));
        [Pass::Start].into_iter().chain(layers).chain([reading]).collect()
    }

    /// Looks at the state before the first layer and after each.
    pub fn passes_of_timeline(&self, angles: &[f64]) -> Vec<Pass> {
        let mut passes = vec![Pass::Start, Pass::Look { layers: 0 }];
        for (layers, &layer) in (1..).zip(angles.as_chunks().0) {
            passes.extend(self.layer(layer));
            passes.push(Pass::Look { layers });
        }
        passes
    }

    /// Reads the mean energy, and then all its slopes from one run backwards.
    pub fn passes_of_gradient(&self, angles: &[f64]) -> Vec<Pass> {
        let undo = |factor: Factor| [Pass::Apply(factor), Pass::ApplyToWeighted(factor)];
        let share = if self.is_standard() { 1.0 } else { 0.5 };
        let mut passes = self.passes_to(angles, Pass::ReadEnergy);
        passes.push(Pass::Weigh);
        for (layer, &[gamma, beta]) in angles.as_chunks().0.iter().enumerate().rev() {
            for &turn in self.turns.iter().rev() {
                passes.push(Pass::ReadMixSlope { place: 2 * layer + 1, turn, share });
                if !self.is_standard() {
                    passes.extend(undo(Factor::Turn(turn, -beta / 2.0)));
                }
            }
            // Standard rotations commute, so they can all be undone together.
            if self.is_standard() {
                passes.extend(undo(Factor::Mixer(-beta)));
            }
            passes.push(Pass::ReadPhaseSlope { place: 2 * layer });
            if layer > 0 {
                passes.extend(undo(Factor::Phases(-gamma)));
            }
        }
        passes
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
