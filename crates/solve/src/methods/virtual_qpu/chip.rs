//! The virtual chip as a sampler of sub-problems.

use std::sync::Arc;

use qpuzzle_anneal::chip::{Embedding, Topology, Tuning, VirtualChip};
use qpuzzle_anneal::sampler::Sampler;
use qpuzzle_anneal::{Qubo, Rng};

use crate::model::Model;
use crate::parameter::{Declaration, Form, Parameter};
use crate::report::sampling::ChipLayout;
use crate::sampling::{
    CHAIN_STRENGTH_USAGE, MAX_STEPS, READS, SubSolver, chain_strength, chains_for, is_split,
    runs_sub_solver,
};
use crate::{Refusal, Task, Usage, alternatives};

const USUAL_READS: u32 = 10;
/// The middle of the range that D-Wave documents, 0.009 to 0.016.
const USUAL_NOISE: f64 = 0.0125;

alternatives! {
    Family {
        Zephyr = 0, "zephyr", "Zephyr (Advantage2)";
        Pegasus = 1, "pegasus", "Pegasus (Advantage)";
        Chimera = 2, "chimera", "Chimera (the older 2000Q)";
    }
}

pub static CHIP: Parameter<Family> = Parameter::new(Declaration {
    id: 24,
    key: "chip",
    label: "Chip",
    help: "The graph of the virtual chip",
    form: Family::form(Some(Family::Zephyr)),
    ..Declaration::USUAL
});

pub static CHIP_SIZE: Parameter<Option<u32>> = Parameter::new(Declaration {
    id: 25,
    key: "chip-size",
    label: "Chip size",
    help: "The virtual chip's size m, as in C16, P16 or Z12 [default: the largest built]",
    form: Form::Whole { range: [1.0, 16.0], default: None },
    ..Declaration::USUAL
});

pub static CONTROL_NOISE: Parameter<Option<f64>> = Parameter::new(Declaration {
    id: 31,
    key: "control-noise",
    label: "Control noise",
    help: "The typical error of a coupler on the virtual chip, where couplings run up to 1 \
           [default: 0.0125, as D-Wave documents]",
    form: Form::Number { range: [0.0, 1.0], default: None },
    ..Declaration::USUAL
});

pub(super) const USAGES: &[Usage] = &[
    Usage::of(&CHIP),
    Usage::of(&CHIP_SIZE),
    CHAIN_STRENGTH_USAGE,
    Usage::of(&CONTROL_NOISE)
        .when(runs_sub_solver)
        .or_else(|_| CONTROL_NOISE.to(Some(USUAL_NOISE))),
    Usage::of(&READS).when(runs_sub_solver).or_else(|_| READS.to(Some(USUAL_READS))),
    Usage::of(&MAX_STEPS).when(is_split),
];

#[derive(Clone)]
pub(super) struct OnChip {
    topology: Topology,
    pub embedding: Embedding,
    pub tuning: Tuning,
}

impl OnChip {
    pub fn new(task: &Task, model: &Model) -> Result<Self, Refusal> {
        let size = |largest: u32| task.get(&CHIP_SIZE).unwrap_or(largest);
        let topology = match task.get(&CHIP) {
            Family::Zephyr => Topology::Zephyr { size: size(12), shore: 4 },
            Family::Pegasus => Topology::Pegasus { size: size(16).max(2) },
            Family::Chimera => Topology::Chimera { rows: size(16), columns: size(16), shore: 4 },
        };
        Ok(Self {
            topology,
            embedding: chains_for(task, model, &topology.perfect())?,
            tuning: Tuning {
                chain_strength: chain_strength(task),
                noise: task.get(&CONTROL_NOISE).unwrap_or(USUAL_NOISE),
                reads: task.get(&READS).unwrap_or(USUAL_READS),
            },
        })
    }

    pub fn layout(&self) -> ChipLayout {
        ChipLayout { topology: self.topology, chains: self.embedding.chains.clone() }
    }
}

impl SubSolver for OnChip {
    fn step_name(&self) -> &'static str {
        "read"
    }

    fn on_part(&self, part: Arc<Qubo>, _target: Option<f64>, rng: Rng) -> Box<dyn Sampler> {
        Box::new(VirtualChip::new(&self.embedding, &part, self.tuning, rng))
    }

    fn chip(&self) -> Option<ChipLayout> {
        Some(self.layout())
    }
}
