//! The virtual chip as a sampler of sub-problems.

use std::sync::Arc;

use qpuzzle_anneal::chip::{Embedding, Topology, VirtualChip};
use qpuzzle_anneal::sampler::Sampler;
use qpuzzle_anneal::{Qubo, Rng};

use crate::model::Model;
use crate::parameter::{Declaration, Form, Parameter};
use crate::report::sampling::ChipLayout;
use crate::sampling::{
    CHAIN_STRENGTH, MAX_STEPS, READS, SubSolver, chains_for, is_split, runs_sub_solver,
};
use crate::{Refusal, Task, Usage, alternatives};

const USUAL_READS: u32 = 10;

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

pub(super) const USAGES: &[Usage] = &[
    Usage::of(&CHIP),
    Usage::of(&CHIP_SIZE),
    Usage::of(&CHAIN_STRENGTH).when(runs_sub_solver),
    Usage::of(&READS).when(runs_sub_solver).or_else(|_| READS.to(Some(USUAL_READS))),
    Usage::of(&MAX_STEPS).when(is_split),
];

#[derive(Clone)]
pub(super) struct OnChip {
    topology: Topology,
    pub embedding: Embedding,
    strength: f64,
    reads: u32,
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
            strength: task.get(&CHAIN_STRENGTH),
            reads: task.get(&READS).unwrap_or(USUAL_READS),
        })
    }
}

impl SubSolver for OnChip {
    fn step_name(&self) -> &'static str {
        "read"
    }

    fn on_part(&self, part: Arc<Qubo>, _floor: Option<f64>, rng: Rng) -> Box<dyn Sampler> {
        Box::new(VirtualChip::new(&self.embedding, &part, self.strength, self.reads, rng))
    }

    fn chip(&self) -> Option<ChipLayout> {
        Some(ChipLayout { topology: self.topology, chains: self.embedding.chains.clone() })
    }
}
