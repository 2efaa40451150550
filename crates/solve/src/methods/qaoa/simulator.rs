//! Works through a list of passes over a wave, one at a time, so that a job can stop between any two.

use std::sync::Arc;

use qpuzzle_circuit::OutOfMemory;
use qpuzzle_circuit::dynamics::{Diagonal, LevelTable, Start, Turn, Wave};

use crate::dynamics::DynamicsPlan;
use crate::report::dynamics::Moment;

/// A piece of work that takes about one pass over a wave.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pass {
    /// Prepares for the many runs that tuning takes.
    Tabulate,
    /// Puts the wave in its first state.
    Start,
    /// A whole layer with the standard mixer.
    Layer {
        gamma: f64,
        beta: f64,
    },
    Apply(Factor),
    /// Adds a moment to the readings, after so many layers.
    Look {
        layers: usize,
    },
    ReadEnergy,
    ReadSuccess,
    /// Makes a second wave, which is H applied to the first.
    Weigh,
    ApplyToWeighted(Factor),
    /// Adds a share of the slope in a turn's angle to the angle at `place`.
    ReadMixSlope {
        place: usize,
        turn: Turn,
        share: f64,
    },
    ReadPhaseSlope {
        place: usize,
    },
}

/// A part of a layer, with its angle.
#[derive(Clone, Copy, Debug)]
pub(super) enum Factor {
    Phases(f64),
    Mixer(f64),
    Turn(Turn, f64),
}

/// What the passes of one list have read.
#[derive(Default)]
pub(super) struct Readings {
    pub mean_energy: f64,
    pub success: f64,
    /// Of the mean energy, in each angle.
    pub slopes: Vec<f64>,
    pub moments: Vec<Moment>,
}

pub(super) struct Simulator {
    plan: Arc<DynamicsPlan>,
    start: Start,
    table: Option<LevelTable>,
    wave: Option<Wave>,
    weighted: Option<Wave>,
    passes: Vec<Pass>,
    done: usize,
    readings: Readings,
}

impl Simulator {
    pub fn new(plan: Arc<DynamicsPlan>, start: Start) -> Self {
        Self {
            plan,
            start,
            table: None,
            wave: None,
            weighted: None,
            passes: Vec::new(),
            done: 0,
            readings: Readings::default(),
        }
    }

    pub fn load(&mut self, passes: Vec<Pass>) {
        self.passes = passes;
        self.done = 0;
    }

    /// The share of the list that is done.
    pub fn fraction(&self) -> f64 {
        self.done as f64 / self.passes.len().max(1) as f64
    }

    /// The wave as the last pass left it.
    pub fn wave(&mut self) -> Result<&mut Wave, OutOfMemory> {
        allocated(&mut self.wave, &self.plan.cost, self.start)
    }

    /// Does the next pass, or hands over the readings if none is left.
    pub fn step(&mut self) -> Result<Option<Readings>, OutOfMemory> {
        let Some(&pass) = self.passes.get(self.done) else {
            return Ok(Some(std::mem::take(&mut self.readings)));
        };
        self.done += 1;
        self.perform(pass)?;
        Ok(None)
    }

    fn perform(&mut self, pass: Pass) -> Result<(), OutOfMemory> {
        let cost = &self.plan.cost;
        let table = self.table.as_ref();
        let readings = &mut self.readings;
        let is_fresh = self.wave.is_none();
        let wave = allocated(&mut self.wave, cost, self.start)?;
        let weighted = |slot| allocated(slot, cost, Start::AllZeros);
        match pass {
            Pass::Tabulate => self.table = LevelTable::of(cost)?,
            Pass::Start if is_fresh => {}
            Pass::Start => wave.restart(self.start),
            Pass::Layer { gamma, beta } if table.is_none() => wave.evolve(cost, gamma, beta),
            Pass::Layer { gamma, beta } => {
                apply(Factor::Phases(gamma), wave, cost, table);
                wave.mix(beta);
            }
            Pass::Apply(factor) => apply(factor, wave, cost, table),
            Pass::Look { layers } => readings.moments.push(self.plan.moment(layers as f64, wave)),
            Pass::ReadEnergy => readings.mean_energy = wave.mean_energy(cost),
            Pass::ReadSuccess => readings.success = self.plan.success(wave),
            Pass::Weigh => weighted(&mut self.weighted)?.weigh(wave, cost),
            Pass::ApplyToWeighted(factor) => {
                apply(factor, weighted(&mut self.weighted)?, cost, table)
            }
            Pass::ReadMixSlope { place, turn, share } => {
                readings
                    .add_slope(place, share * wave.mix_slope(weighted(&mut self.weighted)?, turn));
            }
            Pass::ReadPhaseSlope { place } => {
                readings.add_slope(place, wave.phase_slope(weighted(&mut self.weighted)?, cost));
            }
        }
        Ok(())
    }
}

impl Readings {
    fn add_slope(&mut self, place: usize, slope: f64) {
        self.slopes.resize(self.slopes.len().max(place + 1), 0.0);
        self.slopes[place] += slope;
    }
}

/// A wave is made on first use, and its memory serves all later lists.
fn allocated<'a>(
    slot: &'a mut Option<Wave>,
    cost: &Diagonal,
    start: Start,
) -> Result<&'a mut Wave, OutOfMemory> {
    let wave = slot.take().map_or_else(|| Wave::new(cost.qubits(), start), Ok)?;
    Ok(slot.insert(wave))
}

fn apply(factor: Factor, wave: &mut Wave, cost: &Diagonal, table: Option<&LevelTable>) {
    match (factor, table) {
        (Factor::Phases(gamma), Some(table)) => table.turn_phases(wave, gamma),
        (Factor::Phases(gamma), None) => wave.turn_phases(cost, gamma),
        (Factor::Mixer(beta), _) => wave.mix(beta),
        (Factor::Turn(turn, beta), _) => wave.mix_one(turn, beta),
    }
}
