//! What a method's finding on a sub-problem gives the splitter.

use qpuzzle_anneal::Qubo;
use qpuzzle_circuit::amplification::Rotation;

use crate::finding::{Ending, Finding};
use crate::report::Detail;
use crate::report::dynamics::{DynamicsReport, Evolution, ones_of};
use crate::report::rounds::{Round, RoundsReport};
use crate::report::sampling::{Glimpse, Spent, Stage};
use crate::sampling::part::Reply;

/// How many moments of an evolution, or how many rounds, a replay shows at most.
const GLIMPSES: usize = 6;

pub(super) fn of(finding: &Finding, part: &Qubo, record: bool) -> Reply {
    let widest = part.variables();
    let mut reply = Reply { sample: part.sample(found_ones(finding)), ..Reply::default() };
    match &finding.detail {
        Detail::Dynamics(report) => {
            // Such a finding has a solution only if a shot met the very lowest state.
            let shots = report.counts.iter().map(|tally| ones_of(tally.outcome, widest));
            let samples = shots.map(|ones| part.sample(ones));
            let lowest = samples.min_by(|a, b| a.energy.total_cmp(&b.energy));
            reply.sample = lowest.unwrap_or(reply.sample);
            reply.spent = Spent::on_one(widest, report.shots().into(), 0);
            reply.glimpses = if record { of_evolution(report) } else { Vec::new() };
        }
        Detail::Rounds(report) => {
            let shots = report.tries().count() as u64;
            reply.spent = Spent::on_one(widest, shots, report.costs.oracle_calls);
            reply.glimpses = if record { of_rounds(report) } else { Vec::new() };
        }
        Detail::None | Detail::Exact { .. } | Detail::Grover(_) | Detail::Sampled(_) => {}
    }
    reply
}

fn found_ones(finding: &Finding) -> Vec<u32> {
    let Ending::Found(filling) = &finding.ending else { return Vec::new() };
    filling.iter().map(|choice| choice.variable.tag as u32).collect()
}

/// Evenly spaced, from the first moment to the last.
fn of_evolution(report: &DynamicsReport) -> Vec<Glimpse> {
    let shown = GLIMPSES.min(report.moments.len());
    let glimpse = |number: usize| {
        let moment = &report.moments[number * (report.moments.len() - 1) / (shown - 1).max(1)];
        let stage = match report.evolution {
            Evolution::Anneal { .. } => Stage::Anneal { s: moment.position },
            Evolution::Qaoa(_) => Stage::Layers(moment.position as u32),
        };
        Glimpse { stage, chances: moment.marginals.clone() }
    };
    (0..shown).map(glimpse).collect()
}

/// The first round, and the last ones that lowered the threshold.
fn of_rounds(report: &RoundsReport) -> Vec<Glimpse> {
    let decisive = report.decisive_round();
    let later = (decisive + 2).saturating_sub(GLIMPSES).max(1)..=decisive;
    let glimpse = |round: usize| Glimpse {
        stage: Stage::Round(round as u32 + 1),
        chances: chances_in(&report.rounds[round], report.search_qubits()),
    };
    [0].into_iter().chain(later).map(glimpse).collect()
}

/// Each qubit's chance of being 1, just before the round's last measurement.
fn chances_in(round: &Round, qubits: usize) -> Vec<f64> {
    let rotation = Rotation { qubits, marked: round.marked };
    let marked = round.marked as f64;
    let unmarked = rotation.states() - marked;
    // A round lists no states if it marks so many that they are all but uniform.
    if round.listed.is_empty() || unmarked == 0.0 {
        return vec![0.5; qubits];
    }
    let success = rotation.success(round.last_try().attempt.iterations.into());
    let chance = |qubit: usize| {
        let is_set = |state: &&u64| **state >> (qubits - 1 - qubit) & 1 == 1;
        let marked_ones = round.listed.iter().filter(is_set).count() as f64;
        let other_ones = rotation.states() / 2.0 - marked_ones;
        success * marked_ones / marked + (1.0 - success) * other_ones / unmarked
    };
    (0..qubits).map(chance).collect()
}
