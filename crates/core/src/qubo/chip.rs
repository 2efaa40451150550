//! Fitting a run onto a chip, and measuring what the chain strength does there.

use qpuzzle_anneal::Rng;
use qpuzzle_anneal::chip::{Embedding, Graph, Topology, VirtualChip, embed_clique, largest_clique};
use qpuzzle_anneal::sampler::{Problem, Sampler, Tabu};
use qpuzzle_anneal::split::SubProblem;
use serde::{Deserialize, Serialize};

use super::{Model, SamplePlan};
use crate::words::{count, grouped};
use crate::{ChipKind, Error, Run, Setting, Solver, SplitKind};

/// Where a run's chains lie.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChipLayout {
    pub topology: Topology,
    pub chains: Vec<Vec<u32>>,
}

pub(super) fn virtual_topology(run: &Run) -> Topology {
    let size = |largest: u32| run.settings.chip_size.unwrap_or(largest);
    match run.settings.chip {
        ChipKind::Zephyr => Topology::Zephyr { size: size(12), shore: 4 },
        ChipKind::Pegasus => Topology::Pegasus { size: size(16).max(2) },
        ChipKind::Chimera => Topology::Chimera { rows: size(16), columns: size(16), shore: 4 },
    }
}

/// Checked chains for the largest problem that the run will send, or the size that would fit.
pub(crate) fn chains_for(run: &Run, model: &Model, graph: &Graph) -> Result<Embedding, Error> {
    let (whole, is_split) = (model.qubo.variables(), run.split() != SplitKind::None);
    let size = if is_split { whole.min(run.settings.sub_size as usize) } else { whole };
    let Some(embedding) = embed_clique(graph, size) else {
        let (what, largest) =
            (if is_split { "A sub-problem" } else { "The model" }, largest_clique(graph));
        let error = Error::new(format!(
            "{what} of {} does not fit this chip of {}, so nothing was submitted. Sub-problems of up to {} would fit.",
            count(size, "variable"),
            count(graph.qubits.len(), "qubit"),
            grouped(largest)
        ));
        let fitting = largest.clamp(2, 50) as u32;
        let split = Setting::Split(Some(run.split()).filter(|_| is_split));
        return Err(error.offering(
            &format!("Use sub-problems of {fitting}"),
            [Setting::SubSize(fitting), split],
        ));
    };
    let fault = |fault| {
        Error::new(format!("The embedding is not valid, so nothing was submitted: {fault}."))
    };
    embedding.check_clique(graph).map_err(fault).map(|()| embedding)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainPoint {
    pub strength: f64,
    /// The share of reads that reach the sub-problem's lowest known energy.
    pub solved: f64,
    pub broken: f64,
}

/// Samples one sub-problem on the virtual chip at many chain strengths.
pub struct ChainSweep {
    embedding: Embedding,
    sub: SubProblem,
    lowest: f64,
}

impl ChainSweep {
    pub const STRENGTHS: [f64; 13] =
        [0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0, 5.6, 8.0, 16.0, 32.0];
    pub const READS: u32 = 40;

    /// Takes the sub-problem with which the run, on the virtual chip, ends.
    pub fn new(run: &Run) -> Result<Self, Error> {
        let on_chip = [Setting::Solver(Some(Solver::VirtualQpu)), Setting::MaxSteps(Some(200))];
        let plan = std::sync::Arc::new(SamplePlan::new(&run.with(on_chip))?);
        let mut sampler = plan.sampler(Rng::new(run.settings.seed))?;
        sampler.advance(u64::MAX);
        let last = sampler.snapshot();
        let embedding =
            plan.embedding.clone().ok_or_else(|| Error::new("This run has no chip."))?;
        let sub = SubProblem::new(&plan.model.qubo, last.fixed, last.window);
        // The yardstick only: the chip's reads are never improved by it.
        let mut tabu = Tabu::new(
            Problem { model: sub.model.clone(), floor: plan.model.floor(), flips: 100_000 },
            Rng::new(0),
        );
        tabu.advance(u64::MAX);
        Ok(Self { embedding, sub, lowest: tabu.best().energy })
    }

    pub fn at(&self, strength: f64, seed: u64) -> ChainPoint {
        let mut chip = VirtualChip::new(
            &self.embedding,
            &self.sub.model,
            strength,
            Self::READS,
            Rng::new(seed),
        );
        chip.advance(u64::MAX);
        let solved = chip.energies().iter().filter(|&&energy| energy <= self.lowest + 1e-9).count();
        let broken = chip.snapshot().breaks.map_or(0.0, |breaks| breaks.share);
        ChainPoint { strength, solved: solved as f64 / f64::from(Self::READS), broken }
    }
}
