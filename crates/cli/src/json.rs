//! What `--json` prints. Keys are a promise: add to them, rename none.

use qpuzzle_core::dynamics::Method;
use qpuzzle_core::experiment::{Summary, distinct};
use qpuzzle_core::grover::{Engine, GroverReport};
use qpuzzle_core::{Answer, Count, Detail, Puzzle, Run};
use serde_json::{Value, json};

use crate::batch::Batch;

fn merge(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more.into_iter().filter(|(_, value)| !value.is_null()));
    }
}

pub fn count(count: &Count) -> Value {
    let mut object = json!({ "solutions": count.solutions });
    merge(
        &mut object,
        json!({ "up_to_symmetry": count.up_to_symmetry, "finished": count.finished, "reason": count.reason }),
    );
    object
}

pub fn solve(run: &Run, batch: &Batch) -> Value {
    let (outcome, summary) = (&batch.outcome, Summary::of(&batch.trials));
    let mut object = json!({
        "status": outcome.status.key(),
        "reason": outcome.reason,
        "solver": run.solver().key(),
        "made_by": run.solver().nature().label(),
        "seed": run.settings.seed,
        "runs": summary.runs,
        "valid_runs": summary.valid,
        "distinct_answers": distinct(&batch.trials),
        "build_seconds": batch.build_seconds,
        "solve_seconds": batch.solve_seconds,
    });
    merge(
        &mut object,
        outcome.answer.as_ref().map(|found| answer(&run.puzzle, found)).unwrap_or_default(),
    );
    let details = match &outcome.detail {
        Detail::None => Value::Null,
        Detail::Exact { steps } => json!({ "steps": steps }),
        Detail::Grover(report) => grover(report),
        Detail::Sampled(report) => json!({
            "variables": report.variable_count,
            "energy": report.energy,
            "steps": report.steps,
            "subproblems": batch.trials.iter().map(|trial| trial.subproblems).sum::<Option<u64>>(),
        }),
        Detail::Dynamics(report) => {
            let qaoa = if let Method::Qaoa(qaoa) = &report.method { Some(qaoa) } else { None };
            json!({
                "variables": report.variables.count(),
                "energy": report.lowest_measured_energy,
                "success_probability": report.last().success,
                "mean_energy": report.last().mean_energy,
                "gammas": qaoa.map(|qaoa| &qaoa.gammas),
                "betas": qaoa.map(|qaoa| &qaoa.betas),
            })
        }
    };
    merge(&mut object, details);
    if let Some(receipt) = outcome.receipt() {
        let hardware = json!({
            "dwave_solver": receipt.solver,
            "jobs": receipt.jobs.len(),
            "requests": receipt.requests,
            "qpu_seconds": receipt.qpu_seconds(),
            "chain_break_fraction": receipt.broken_share(),
            "failure": receipt.failure,
        });
        merge(&mut object, hardware);
    }
    object
}

fn answer(puzzle: &Puzzle, answer: &Answer) -> Value {
    match (puzzle, answer) {
        (Puzzle::Tiling(tiling), Answer::Pieces(placed)) => {
            let pieces = placed.iter().map(|placement| json!({ "name": tiling.pieces[placement.piece].name, "cells": placement.cells }));
            json!({ "pieces": pieces.collect::<Value>() })
        }
        (Puzzle::Model(file), Answer::Ones(ones)) => {
            let labels = file.labels.as_ref().map(|all| {
                all.iter().map(|label| label.parse().unwrap_or(Value::Null)).collect::<Value>()
            });
            json!({ "sample": file.values(ones), "labels": labels })
        }
        (_, Answer::Grid(grid)) => json!({ "grid": grid.rows() }),
        _ => Value::Null,
    }
}

fn grover(report: &GroverReport) -> Value {
    let circuit = report.costs.circuit;
    let tries: Value = report
        .tries
        .iter()
        .map(|each| json!({ "iterations": each.iterations, "valid": each.is_valid }))
        .collect();
    json!({
        "search_qubits": report.oracle.search_qubits,
        "qubits": circuit.qubits,
        "iterations": report.iterations,
        "success_probability": report.success(),
        "marked_from": if report.is_marked_by_oracle() { "oracle" } else { "exact_search" },
        "simulation": match report.engine {
            Engine::FullState(_) => "full_state",
            Engine::Shortcut | Engine::Duality => "two_amplitudes",
            Engine::GateByGate { .. } => "gate_by_gate",
        },
        "shots": report.shots,
        "valid_shots": report.valid_shots(),
        "gates": circuit.gates,
        "toffolis": circuit.toffolis,
        "depth": circuit.depth,
        "oracle_calls": report.costs.oracle_calls,
        "tries": Some(tries).filter(|_| !report.tries.is_empty()),
        "estimated_solutions": report.counting.as_ref().map(|counting| counting.estimate),
    })
}
