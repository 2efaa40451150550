//! The pipeline of a hardware run, on a chip that is simulated classically.

mod chains;
mod chip;

use qpuzzle_anneal::chip::CONTROL_NOISE;

use crate::model::{self, Model};
use crate::sampling::{self, BATCH_FIGURES, CHIP_SPLIT_USAGES, RUN_FIGURES};
use crate::{Engine, FigureId, Method, Nature};
pub use chains::{ChainPoint, ChainSweep};
use chip::OnChip;
pub use chip::{CHIP, CHIP_SIZE, Family};

pub static METHOD: Method = Method {
    id: 7,
    key: "virtual-qpu",
    label: "Virtual chip",
    nature: Nature::Classical,
    note: Some(
        "The virtual chip is classical, not hardware. It anneals the embedded qubits thermally, \
         with whole-chain flips standing in for tunnelling and control noise of 0.2% of the \
         range. Nothing polishes its reads.",
    ),
    usages: &[model::USAGES, CHIP_SPLIT_USAGES, chip::USAGES],
    figures: &[RUN_FIGURES, &[FigureId::Chip, FigureId::ChainStrength], BATCH_FIGURES],
    engine: Engine::Local(|task| {
        let model = Model::of(&task)?;
        let chip = OnChip::new(&task, &model)?;
        sampling::prepare(task, model, chip)
    }),
    circuit: None,
    runs_if_impossible: false,
    variant: None,
};

const _: () = assert!(CONTROL_NOISE == 0.002, "the note quotes it");
