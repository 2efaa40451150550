//! Tunes QAOA's angles for the lowest mean energy, one depth after another, and measures.
//!
//! Each stage hands the simulator a list of passes, and acts on the readings once they are done.

use std::sync::Arc;

use qpuzzle_anneal::Ising;

use super::descent::{Angles, Descent, Step, Tuned};
use super::landscape;
use super::layers::{Layers, program};
use super::parameters::{LAYERS, given_angles};
use super::simulator::{Pass, Readings, Simulator};
use crate::dynamics::{DynamicsPlan, passes_per_slice};
use crate::finding::Finding;
use crate::refusal::Refusal;
use crate::report::dynamics::{Depth, Evolution, Landscape, Moment, Qaoa, Visit};
use crate::work::{Activity, Advance, Work};

/// What the simulator's present list is for.
enum Stage {
    Starting,
    /// A row of the landscape, where it has no closed form.
    Surveying,
    /// The energy of the first guess that is left. The descent will start from the lowest.
    Guessing {
        left: Vec<Angles>,
        lowest: Option<Tuned>,
    },
    /// A gradient that the optimiser needs.
    Descending(Box<Descent>),
    /// The success of the best angles at the present depth.
    Settling,
    /// The state after each layer of the final circuit.
    Playing,
}

pub(super) struct QaoaJob {
    layers: Layers,
    simulator: Simulator,
    stage: Stage,
    /// The depth to tune for, or 0 if the angles are given.
    wanted: usize,
    seed: u64,
    landscape: Landscape,
    /// The best so far at the present depth.
    best: Tuned,
    /// The best at the depth before.
    shallower: Option<Tuned>,
    depths: Vec<Depth>,
    path: Vec<Visit>,
}

impl QaoaJob {
    pub fn new(plan: Arc<DynamicsPlan>, seed: u64) -> Result<Self, Refusal> {
        let angles = given_angles(&plan.task)?;
        let ising = Ising::of(&plan.model.qubo);
        let layers = Layers::new(plan.clone());
        let landscape = if layers.is_standard() {
            landscape::of_standard_mixer(&ising)
        } else {
            landscape::empty(&ising)
        };
        let wanted = if angles.is_empty() { plan.task.get(&LAYERS) as usize } else { 0 };
        let mut simulator = Simulator::new(plan, layers.start());
        if wanted > 0 {
            simulator.load(vec![Pass::Start, Pass::Tabulate]);
        }
        Ok(Self {
            layers,
            simulator,
            stage: Stage::Starting,
            wanted,
            seed,
            landscape,
            best: Tuned { angles, mean_energy: ising.constant },
            shallower: None,
            depths: Vec::new(),
            path: Vec::new(),
        })
    }

    pub fn angles(&self) -> &[f64] {
        &self.best.angles
    }

    fn depth(&self) -> usize {
        self.angles().len() / 2
    }

    fn visit(&mut self, tuned: Tuned) {
        let Tuned { angles, mean_energy } = &tuned;
        let layers = angles.len() / 2;
        self.path.push(Visit { layers, angles: [angles[0], angles[1]], mean_energy: *mean_energy });
        self.best = tuned;
    }

    pub fn advance_by(&mut self, passes: usize) -> Result<Advance, Refusal> {
        for _ in 0..passes {
            let Some(readings) = self.simulator.step()? else { continue };
            self.stage = match std::mem::replace(&mut self.stage, Stage::Starting) {
                Stage::Starting => self.survey(),
                Stage::Surveying => {
                    self.landscape.energies.push(vec![readings.mean_energy; Landscape::SIDE]);
                    self.survey()
                }
                Stage::Guessing { mut left, lowest } => {
                    let tried = Tuned { angles: left.remove(0), mean_energy: readings.mean_energy };
                    let lowest = match lowest {
                        Some(lowest) if lowest.mean_energy <= tried.mean_energy => lowest,
                        _ => tried,
                    };
                    if left.is_empty() {
                        self.descend_from(lowest)
                    } else {
                        self.guess(left, Some(lowest))
                    }
                }
                Stage::Descending(mut descent) => {
                    descent.learn(&readings);
                    self.descend(descent)
                }
                Stage::Settling => self.deepen(&readings),
                Stage::Playing => return self.finish(readings.moments).map(Advance::done),
            };
        }
        Ok(self.progress())
    }

    fn progress(&self) -> Advance {
        let tuning = |layers: usize, share: f64| {
            let mean_energy = self.best.mean_energy + self.layers.plan.model.offset;
            let fraction = ((layers - 1) as f64 + share) / self.wanted as f64;
            Advance::working(fraction, Activity::Tuning { layers, mean_energy })
        };
        let simulating = |fraction: f64| Advance::working(fraction, Activity::SimulatingGates);
        match &self.stage {
            Stage::Starting | Stage::Surveying => simulating(0.0),
            Stage::Guessing { .. } => tuning(self.depth() + 1, 0.0),
            Stage::Descending(descent) => tuning(self.depth(), descent.fraction()),
            Stage::Settling => tuning(self.depth(), 1.0),
            Stage::Playing if self.wanted > 0 => simulating(1.0),
            Stage::Playing => simulating(self.simulator.fraction()),
        }
    }

    /// Goes on with the landscape, or with what follows it.
    fn survey(&mut self) -> Stage {
        if let Some(beta) = landscape::next_beta(&self.landscape) {
            // From the empty board, the first γ only turns a global phase.
            self.simulator.load(self.layers.passes_to(&[0.0, beta], Pass::ReadEnergy));
            Stage::Surveying
        } else if self.wanted > 0 {
            self.guess(vec![landscape::lowest(&self.landscape).into()], None)
        } else {
            self.play()
        }
    }

    fn guess(&mut self, left: Vec<Angles>, lowest: Option<Tuned>) -> Stage {
        self.simulator.load(self.layers.passes_to(&left[0], Pass::ReadEnergy));
        Stage::Guessing { left, lowest }
    }

    fn descend_from(&mut self, start: Tuned) -> Stage {
        let descent = Descent::new(&self.layers, &self.landscape, &start.angles);
        self.visit(start);
        self.descend(Box::new(descent))
    }

    /// Steps until the optimiser needs an evaluation, or has settled.
    fn descend(&mut self, mut descent: Box<Descent>) -> Stage {
        loop {
            match descent.step() {
                Step::Needs(angles) => {
                    self.simulator.load(self.layers.passes_of_gradient(&angles));
                    return Stage::Descending(descent);
                }
                Step::Reached(tuned) if tuned.mean_energy < self.best.mean_energy => {
                    self.visit(tuned);
                }
                Step::Reached(_) => {}
                Step::Settled => return self.settle(),
            }
        }
    }

    /// Guesses for one more layer: the present schedule stretched, or followed by a small layer.
    fn deeper_guesses(&self) -> Vec<Angles> {
        let layers = self.angles().as_chunks::<2>().0;
        let depth = self.depth();
        let at = |layer: Option<usize>, kind: usize| {
            layer.and_then(|layer| layers.get(layer)).map_or(0.0, |angles| angles[kind])
        };
        let blend = |i: usize, kind: usize| {
            (i as f64 * at(i.checked_sub(1), kind) + (depth - i) as f64 * at(Some(i), kind))
                / depth as f64
        };
        let stretched = (0..=depth).flat_map(|i| [blend(i, 0), blend(i, 1)]).collect();
        let gamma = if self.layers.is_standard() {
            layers[depth - 1][0]
        } else {
            0.3 / self.layers.gap_cost()
        };
        let added = [[gamma, 0.2], [gamma, -0.2], [gamma / 2.0, 0.1], [gamma / 2.0, -0.1]];
        added.iter().map(|layer| [self.angles(), layer].concat()).chain([stretched]).collect()
    }

    /// Fixes the angles of the present depth.
    fn settle(&mut self) -> Stage {
        // An empty last layer changes nothing, so more depth never has to do harm.
        let is_lower = |tuned: &Tuned| tuned.mean_energy < self.best.mean_energy;
        if let Some(mut shallower) = self.shallower.take().filter(is_lower) {
            shallower.angles.extend([0.0; 2]);
            self.visit(shallower);
        }
        self.shallower = Some(self.best.clone());
        self.simulator.load(self.layers.passes_to(self.angles(), Pass::ReadSuccess));
        Stage::Settling
    }

    /// Closes the books on the present depth, and opens the next if one is wanted.
    fn deepen(&mut self, &Readings { success, .. }: &Readings) -> Stage {
        let mean_energy = self.best.mean_energy;
        self.depths.push(Depth { layers: self.depth(), success, mean_energy });
        if self.depth() < self.wanted {
            self.guess(self.deeper_guesses(), None)
        } else {
            self.play()
        }
    }

    fn play(&mut self) -> Stage {
        self.simulator.load(self.layers.passes_of_timeline(self.angles()));
        Stage::Playing
    }

    fn finish(&mut self, moments: Vec<Moment>) -> Result<Finding, Refusal> {
        let plan = &self.layers.plan;
        let layers = self.angles().as_chunks::<2>().0;
        let mut depths = self.depths.clone();
        if depths.is_empty() {
            let depth = |(layers, moment): (usize, &Moment)| Depth {
                layers,
                success: moment.success,
                mean_energy: moment.mean_energy,
            };
            depths = moments.iter().enumerate().skip(1).map(depth).collect();
        }
        let evolution = Evolution::Qaoa(Qaoa {
            gammas: layers.iter().map(|layer| layer[0]).collect(),
            betas: layers.iter().map(|layer| layer[1]).collect(),
            depths,
            path: self.path.clone(),
            landscape: self.landscape.clone(),
            gates: program(plan, self.angles()).setup.len() as u64,
        });
        Ok(plan.finding(self.simulator.wave()?, moments, evolution, self.seed))
    }
}

impl Work for QaoaJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        self.advance_by(passes_per_slice(self.layers.plan.cost.qubits()))
    }
}
