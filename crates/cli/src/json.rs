//! What `--json` prints. Keys are a promise: add to them, rename none.

use anyhow::Result;
use qpuzzle_core::counting::{BigUint, Count, Shortage};
use qpuzzle_core::solve::methods;
use qpuzzle_core::solve::parameter::Declaration;
use qpuzzle_core::solve::report::Detail;
use qpuzzle_core::solve::report::dynamics::DynamicsReport;
use qpuzzle_core::solve::report::grover::{GroverReport, Simulation, Try};
use qpuzzle_core::solve::report::receipt::Receipt;
use qpuzzle_core::solve::report::rounds::{Round, RoundsReport};
use qpuzzle_core::solve::report::sampling::Control;
use qpuzzle_core::wording::{check, credit, verdict};
use qpuzzle_core::{Puzzle, Run, Status};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::batch::Batch;
use crate::load::Origin;

/// The keys and values of some objects, in order.
pub fn entries(objects: impl IntoIterator<Item = Value>) -> impl Iterator<Item = (String, Value)> {
    objects.into_iter().flat_map(|object| match object {
        Value::Object(entries) => entries,
        _ => serde_json::Map::new(),
    })
}

/// One object with the keys of all, less those that are null.
pub fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    entries(objects).filter(|(_, value)| !value.is_null()).collect()
}

fn reading(origin: &Origin) -> Value {
    json!({ "problem": origin.number, "read_as": origin.read_as.name })
}

/// A `Value` holds no whole number past 64 bits, so the counts go in as their digits.
#[derive(Serialize)]
struct Counted {
    solutions: Box<RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    up_to_symmetry: Option<Box<RawValue>>,
    #[serde(flatten)]
    rest: Value,
}

fn shortage_key(shortage: Shortage) -> &'static str {
    match shortage {
        Shortage::Steps => "budget",
        Shortage::Memory { .. } => "memory",
        Shortage::Time => "time",
    }
}

pub fn unread_count() -> Value {
    json!({ "solutions": 0, "finished": false, "ran_out_of": shortage_key(Shortage::Time) })
}

pub fn unread_solve() -> Value {
    let reason = "the time limit ran out while the puzzle was being read";
    json!({ "status": Status::NotFound.key(), "reason": reason, "runs": 0, "valid_runs": 0 })
}

pub fn count(puzzle: &Puzzle, count: &Count, origin: &Origin) -> Result<String> {
    let ending = json!({
        "finished": count.finished,
        "ran_out_of": (!count.finished).then(|| shortage_key(count.shortage)),
        "reason": count.proof.as_ref().map(|proof| verdict::proof(proof, puzzle.problem())),
    });
    let scored = puzzle.problem().scoring().zip(count.lowest_energy);
    let best = scored.map(|(scoring, energy)| json!({ scoring.name: scoring.value_of(energy) }));
    let digits = |number: &BigUint| RawValue::from_string(number.to_string());
    Ok(serde_json::to_string(&Counted {
        solutions: digits(&count.solutions)?,
        up_to_symmetry: count.up_to_symmetry.as_ref().map(digits).transpose()?,
        rest: merged([ending, best.into(), reading(origin)]),
    })?)
}

pub fn solve(run: &Run, batch: &Batch, ignored: &[&Declaration], origin: &Origin) -> Value {
    let ignored = ignored.iter().map(|declaration| declaration.key).chain(origin.ignored.clone());
    let outcome = &batch.outcome;
    let summary = &batch.summary;
    let common = json!({
        "status": outcome.status.key(),
        "reason": outcome.reason,
        "solver": run.method().key,
        "made_by": outcome.maker(),
        "found_by": (outcome.status != Status::NotFound).then(|| credit::key(outcome.finder)),
        "ignored": ignored.collect::<Value>(),
        "seed": run.seed(),
        "runs": summary.runs,
        "interrupted": batch.is_interrupted.then_some(true),
        "valid_runs": summary.valid,
        "repaired_runs": summary.repaired,
        "presolved_runs": summary.presolved,
        "lowest_runs": summary.best.as_ref().map(|best| best.runs),
        "distinct_answers": batch.distinct_answers,
        "build_seconds": batch.build_seconds,
        "solve_seconds": batch.solve_seconds,
    });
    let answer = outcome.answer.as_ref().map(|answer| run.puzzle.json(answer));
    let score = outcome.score.as_ref().map(|score| {
        json!({ &score.name: score.value, "optimal": score.is_optimal(), "energy": score.energy })
    });
    let details = match &outcome.detail {
        Detail::None => Value::Null,
        Detail::Exact { moves } => json!({ "steps": moves }),
        Detail::Grover(report) => grover(report),
        Detail::Rounds(report) => rounds(report),
        Detail::Sampled(report) => json!({
            "variables": report.variable_count,
            "energy": report.lowest.as_ref().map(|lowest| lowest.energy),
            "steps": report.steps,
            "subproblems": summary.subproblems,
            "shots": summary.spent.map(|spent| spent.shots),
            "oracle_calls": summary.spent.map(|spent| spent.oracle_calls).filter(|&calls| calls > 0),
            "largest_subproblem": summary.spent.map(|spent| spent.widest),
            "control": summary.control.as_ref().map(control),
        }),
        Detail::Dynamics(report) => dynamics(report),
    };
    let guess = json!({ "guess_probability": outcome.detail.odds().map(|odds| odds.guess) });
    let receipt = outcome.receipt().map(hardware);
    merged(
        [Some(common), Some(reading(origin)), answer, score, Some(details), Some(guess), receipt]
            .into_iter()
            .flatten(),
    )
}

fn control(control: &Control) -> Value {
    merged([json!({
        "solver": methods::random::METHOD.key,
        "shots_per_subproblem": control.shots_each,
        "subproblems": control.subproblems,
        "solutions": control.solutions,
        "subproblems_per_solution": control.subproblems_per_solution(),
        "energy": control.lowest_energy,
        "cut_short": control.was_cut_short.then_some(true),
    })])
}

fn grover(report: &GroverReport) -> Value {
    let circuits = report.costs.circuits;
    let counting_qubits = report.counting_qubits();
    let attempt = |each: &Try| json!({ "iterations": each.iterations, "valid": each.is_valid });
    let tries: Value = report.tries().iter().map(attempt).collect();
    json!({
        "search_qubits": report.oracle.search_qubits,
        "qubits": circuits.qubits - counting_qubits.unwrap_or(0),
        "counting_qubits": counting_qubits,
        "iterations": report.iterations,
        "success_probability": report.success(),
        "marked_from": if report.is_marked_by_oracle { "oracle" } else { "exact_search" },
        "simulation": match report.simulation {
            Simulation::FullState(_) => "full_state",
            Simulation::Shortcut => "two_amplitudes",
            Simulation::GateByGate { .. } => "gate_by_gate",
        },
        "shots": report.shots,
        "valid_shots": report.valid_shots(),
        "gates": circuits.gates,
        "toffolis": circuits.toffolis,
        "depth": circuits.depth,
        "oracle_calls": report.costs.oracle_calls,
        "tries": (!report.tries().is_empty()).then_some(tries),
        "oracle": report.own.as_ref().map(|_| "yours"),
        "oracle_verdict": report.own.as_ref().map(|own| check::verdict_key(own.verdict)),
        "estimated_solutions": report.counting().map(|counting| counting.estimate),
    })
}

/// `iterations` and `success_probability` are of the try that gave the answer. The rest are totals.
fn rounds(report: &RoundsReport) -> Value {
    let of_round = |round: &Round| {
        json!({
            "threshold": round.threshold.map(|best| best.value),
            "marked": round.marked,
            "tries": round.tries.len(),
            "oracle_calls": round.oracle_calls(),
            "found": round.found().map(|found| found.value),
            "bits": round.found().map(|found| report.blueprint.rules.code.bits(found.state)),
        })
    };
    let decisive = report.search(report.decisive_round());
    let circuits = report.costs.circuits;
    json!({
        "search_qubits": report.search_qubits(),
        "qubits": circuits.qubits,
        "iterations": decisive.iterations,
        "success_probability": decisive.success(),
        "marked_from": "table",
        "simulation": "two_amplitudes",
        "shots": report.tries().count(),
        "valid_shots": report.tries().filter(|each| each.keeps_rules).count(),
        "gates": circuits.gates,
        "toffolis": circuits.toffolis,
        "depth": circuits.depth,
        "oracle_calls": report.costs.oracle_calls,
        "oracle_calls_to_answer": report.best().map(|_| report.calls_to_answer()),
        "oracle_budget": report.budget,
        "rounds": report.rounds.iter().map(of_round).collect::<Value>(),
    })
}

fn dynamics(report: &DynamicsReport) -> Value {
    json!({
        "variables": report.legend.count(),
        "energy": report.lowest_measured_energy,
        "success_probability": report.last().success,
        "mean_energy": report.last().mean_energy,
        "gammas": report.qaoa().map(|qaoa| &qaoa.gammas),
        "betas": report.qaoa().map(|qaoa| &qaoa.betas),
    })
}

fn hardware(receipt: &Receipt) -> Value {
    json!({
        "dwave_solver": receipt.solver,
        "jobs": receipt.jobs.len(),
        "requests": receipt.requests,
        "qpu_seconds": receipt.qpu_seconds(),
        "chain_break_fraction": receipt.broken_share(),
        "failure": receipt.failure,
        "open_jobs": receipt.awaited_jobs(),
        "quoted_seconds": receipt.quoted_seconds,
        "hybrid_seconds": Some(receipt.hybrid_seconds()).filter(|&seconds| seconds > 0.0),
    })
}
