//! The `qp` format, in which problems go to a QPU and answers come back.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use qpuzzle_anneal::Ising;
use serde_json::{Value, json};

use crate::Solver;

/// Encodes a model whose variable i is `qubits[i]`. A term off the working graph is refused,
/// since the format would lose it in silence.
pub fn encode(solver: &Solver, ising: &Ising, qubits: &[u32]) -> Result<Value, String> {
    let ordered = |a: u32, b: u32| (a.min(b), a.max(b));
    let mut biases = BTreeMap::new();
    biases.extend(qubits.iter().copied().zip(ising.h.iter().copied()));
    let mut couplings = BTreeMap::new();
    for &(a, b, j) in &ising.j {
        *couplings.entry(ordered(qubits[a as usize], qubits[b as usize])).or_insert(0.0) += j;
    }
    let chip = &solver.properties;
    // Both lists follow the server's order. An unused qubit is NaN, and its couplers are skipped.
    let linear: Vec<f64> =
        chip.qubits.iter().map(|qubit| biases.get(qubit).copied().unwrap_or(f64::NAN)).collect();
    let active =
        chip.couplers.iter().filter(|(a, b)| biases.contains_key(a) && biases.contains_key(b));
    let quadratic: Vec<f64> =
        active.map(|&(a, b)| couplings.remove(&ordered(a, b)).unwrap_or(0.0)).collect();
    if !couplings.is_empty() || linear.iter().filter(|bias| !bias.is_nan()).count() != qubits.len()
    {
        return Err(
            "The problem uses a qubit or coupler that the chip lacks, so it was not sent.".into()
        );
    }
    let packed = |values: Vec<f64>| {
        STANDARD.encode(values.iter().flat_map(|v| v.to_le_bytes()).collect::<Vec<_>>())
    };
    Ok(json!({ "format": "qp", "lin": packed(linear), "quad": packed(quadratic) }))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reads {
    /// For each distinct read, whether each qubit came back +1, and how often it came.
    pub rows: Vec<(Vec<bool>, u32)>,
    pub qpu_seconds: f64,
}

/// Decodes an answer, with its columns put in the order of `qubits`.
pub fn decode(answer: &Value, qubits: &[u32]) -> Result<Reads, String> {
    read(answer, qubits).ok_or_else(|| {
        "D-Wave’s answer is cut short, or is not for the qubits that were sent.".into()
    })
}

fn read(answer: &Value, qubits: &[u32]) -> Option<Reads> {
    let bytes = |field: &str| STANDARD.decode(answer[field].as_str()?).ok();
    let words = |field: &str| match bytes(field)?.as_chunks() {
        (words, []) => Some(words.iter().map(|&word| u32::from_le_bytes(word)).collect::<Vec<_>>()),
        _ => None,
    };
    let mut columns = BTreeMap::new();
    columns.extend(words("active_variables")?.into_iter().zip(0..));
    let order: Vec<usize> =
        qubits.iter().map(|qubit| columns.get(qubit).copied()).collect::<Option<_>>()?;
    let solutions = bytes("solutions")?;
    let count = bytes("energies")?.len() / 8;
    let width = qubits.len().div_ceil(8);
    let times = if answer["num_occurrences"].is_null() {
        vec![1; count]
    } else {
        words("num_occurrences")?
    };
    let is_whole = order.iter().all(|&column| column < qubits.len())
        && times.len() == count
        && solutions.len() == count * width;
    if answer["format"] != "qp" || solutions.is_empty() || !is_whole {
        return None;
    }
    // Most significant bit first, whatever D-Wave's documentation calls it.
    let row = |row: &[u8]| {
        order.iter().map(|column| row[column / 8] >> (7 - column % 8) & 1 == 1).collect()
    };
    let qpu_seconds = answer["timing"]["qpu_access_time"].as_f64().unwrap_or(0.0) / 1e6;
    Some(Reads { rows: solutions.chunks(width).map(row).zip(times).collect(), qpu_seconds })
}
