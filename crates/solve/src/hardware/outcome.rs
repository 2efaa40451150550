//! Turns a receipt, new or saved, into a finding.
//!
//! Energies and validity are worked out afresh, never taken from D-Wave or from a file. A file can
//! deny the machine the credit for a state, but cannot give it.

use std::collections::BTreeSet;

use qpuzzle_anneal::Sample;
use qpuzzle_anneal::chip::Breaks;
use qpuzzle_anneal::sampler::Snapshot;
use qpuzzle_anneal::split::Origin;

use crate::finding::Finding;
use crate::model::Model;
use crate::report::receipt::{JobRecord, OpenJob, Receipt};
use crate::report::sampling::{ChipLayout, Frame, Splitting};
use crate::sampling::{Sampled, is_split, judge, splitting};
use crate::task::Task;

/// Whether every sample in a receipt is one of this model.
pub fn belongs_to(receipt: &Receipt, model: &Model) -> bool {
    let is_sound = |list: &Vec<u32>| {
        let mut seen = BTreeSet::new();
        list.iter().all(|&bit| (bit as usize) < model.qubo.variables() && seen.insert(bit))
    };
    let mut of_jobs = receipt.jobs.iter().flat_map(|job| [&job.variables, &job.ones]);
    let can_be_read = |job: &OpenJob| {
        is_sound(&job.variables)
            && is_sound(&job.fixed)
            && job.variables.len() <= receipt.chains.len()
    };
    is_sound(&receipt.best) && of_jobs.all(is_sound) && receipt.open.iter().all(can_be_read)
}

pub fn finding_of(receipt: Receipt, task: &Task, model: &Model) -> Finding {
    let best = model.qubo.sample(receipt.best.clone());
    let steps = receipt.jobs.len() as u64;
    let mut frames = frames_of(&receipt, model);
    let from_job = frames.iter().rev().find(|frame| frame.state.current == best);
    let origin = origin_of(&receipt, task, &best, from_job.is_some());
    let state = match from_job {
        Some(frame) => frame.state.clone(),
        None => Snapshot { current: best.clone(), ..Snapshot::default() },
    };
    frames.push(Frame { step: steps, best_energy: best.energy, state, phase: None });
    let run = Sampled {
        best,
        origin,
        steps,
        step_name: "job",
        subproblems: is_split(task).then_some(steps),
        spent: None,
        control: None,
        frames: Some(frames),
        chip: receipt
            .chip()
            .map(|topology| ChipLayout { topology, chains: receipt.chains.clone() }),
        receipt: Some(receipt),
    };
    judge(&*task.problem, model, run)
}

fn frames_of(receipt: &Receipt, model: &Model) -> Vec<Frame> {
    let mut best_energy = f64::INFINITY;
    let frame = |(step, job): (u64, &JobRecord)| {
        let current = model.qubo.sample(job.ones.clone());
        best_energy = best_energy.min(current.energy);
        let breaks = || Breaks {
            chains: job.broken_chains.clone(),
            share: job.broken_share,
            read: job.read.bytes().map(|bit| bit == b'1').collect(),
        };
        let state = Snapshot {
            fixed: job.fixed(),
            current,
            window: job.variables.clone(),
            breaks: receipt.topology.is_some().then(breaks),
            subproblems: step,
            ..Snapshot::default()
        };
        Frame { step, best_energy, state, phase: None }
    };
    (1..).zip(&receipt.jobs).map(frame).collect()
}

/// The machine is credited only with a state that one of its jobs returned.
fn origin_of(receipt: &Receipt, task: &Task, best: &Sample, is_from_job: bool) -> Origin {
    match receipt.origin {
        Some(origin) if origin != Origin::Sampler => origin,
        _ if is_from_job => Origin::Sampler,
        _ if best.ones.is_empty() => Origin::Start,
        _ if splitting(task) == Splitting::Qbsolv => Origin::WholeTabu,
        _ if receipt.jobs.is_empty() => Origin::Start,
        _ => Origin::Repair,
    }
}
