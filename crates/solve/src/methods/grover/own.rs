//! Grover's search with an oracle that the user wrote, whether it is right or wrong.

use std::sync::Arc;

use qpuzzle_circuit::qasm::Circuit;
use qpuzzle_circuit::{Branches, Mask, Move, diffuser};

use crate::amplify::{Adopted, Frames, MAX_MARKED, ORACLE_TEXT};
use crate::check::{Declared, Examiner, refuse_reset};
use crate::oracle::{Block, Oracle, Role, Wire};
use crate::refusal::Refusal;
use crate::report::own::OwnOracle;
use crate::task::Task;
use crate::unchecked::{Unchecked, Wiped};

/// A result carries its circuit, for the figures.
const MAX_GATES: usize = 100_000;
/// In the simulator's units, which are about a nanosecond each.
const MAX_WORK: u64 = 10_000_000_000;

/// Checks the task's circuit, which tells what it marks and so how it can be simulated.
pub(super) fn adopt(task: &Task) -> Result<Adopted, Refusal> {
    let text = task.get(&ORACLE_TEXT).ok_or(Refusal::NoOwnOracle)?;
    let examiner = Examiner::new(task)?;
    let candidate = examiner.candidate(&text, &Declared::default()).map_err(unchecked)?;
    if candidate.is_whole() {
        return Err(Refusal::OwnOracleMeasures);
    }
    let judgement = examiner.judge(&candidate).map_err(unchecked)?;
    let flag = judgement.flag();
    let signs = judgement.marks.filter(|marks| marks.is_pure).map(|marks| marks.marked);
    if signs.is_none() {
        let circuit = &candidate.circuit;
        refuse_reset(circuit, 0..circuit.qubits.len(), Wiped::Leftover).map_err(unchecked)?;
    }
    let solutions = judgement.target.inputs;
    Ok(Adopted {
        oracle: Arc::new(wired(&examiner.goal.rules, &candidate.circuit, flag)?),
        about: OwnOracle {
            verdict: judgement.verdict,
            rules: examiner.goal.rules.clone(),
            threshold: judgement.target.threshold,
            missed: signs.as_ref().map_or(0, |marked| solutions.without(marked).count() as u64),
        },
        signs: signs.as_ref().map(listed).transpose()?,
        solutions: listed(&solutions)?,
        frames,
    })
}

fn unchecked(cause: Unchecked) -> Refusal {
    Refusal::OwnOracleUnchecked(Box::new(cause))
}

fn listed(inputs: &Mask) -> Result<Vec<u64>, Refusal> {
    if inputs.count() > MAX_MARKED {
        return Err(Refusal::TooManyMarked { limit: MAX_MARKED });
    }
    Ok(inputs.ones().map(|input| input as u64).collect())
}

/// One iteration: the user's gates, then our diffuser.
fn wired(rules: &Oracle, circuit: &Circuit, flag: Option<usize>) -> Result<Oracle, Refusal> {
    let search_qubits = rules.search_qubits;
    let gates = circuit.lowered().gates;
    if gates.len() > MAX_GATES {
        return Err(Refusal::OwnOracleTooLong { gates: gates.len(), limit: MAX_GATES });
    }
    let scratch = |name: &String| Wire { name: name.clone(), cells: Vec::new() };
    let search_wires = rules.wires[..search_qubits].iter().cloned();
    Ok(Oracle {
        code: rules.code.clone(),
        search_qubits,
        wires: search_wires.chain(circuit.qubits[search_qubits..].iter().map(scratch)).collect(),
        kickback_wire: flag,
        checks: Vec::new(),
        blocks: vec![
            Block { role: Role::Own, gates },
            Block { role: Role::Diffuser, gates: diffuser(search_qubits) },
        ],
    })
}

/// Runs every gate on the state of all the qubits, so that dirty scratch has its true effect.
fn frames(oracle: Arc<Oracle>, iterations: u32) -> Frames {
    let wires = oracle.wires.len();
    let parts = [oracle.setup(), oracle.marking(), oracle.diffuser()];
    let [setup, marking, diffuser] = parts.map(|gates| Move::joined(&gates, wires));
    let mut state = Branches::new(wires);
    Box::new((0..=2 * iterations).map(move |step| {
        let moves = match step {
            0 => &setup,
            _ if step % 2 == 1 => &marking,
            _ => &diffuser,
        };
        for each in moves {
            state.apply(each).ok()?;
            if state.work() > MAX_WORK {
                return None;
            }
        }
        let mut chances = vec![0.0; 1 << oracle.search_qubits];
        state.outcomes(oracle.search_qubits).for_each(|it| chances[it.number] += it.chance);
        Some(chances)
    }))
}
