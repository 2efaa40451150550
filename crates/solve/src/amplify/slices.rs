//! How much of a job fits in one slice, which is less the larger its oracle or its rules are.

use qpuzzle_circuit::Gate;
use qpuzzle_puzzle::Rules;

/// Inputs times the gates' operands.
const SCAN_WORK: u64 = 1 << 34;
/// A scan takes thousands of inputs at once, and must not run ahead of a table that is filled with it.
const FEWEST_INPUTS: u64 = 1 << 11;
const MOST_INPUTS: u64 = 1 << 19;
/// States times the size of the rules.
const CHECKING_WORK: usize = 1 << 20;

/// The inputs to run these gates on. It is a power of two.
pub(super) fn inputs_to_scan(gates: &[Gate]) -> u64 {
    let operands: usize = gates.iter().map(|gate| 1 + gate.controls.len()).sum();
    (SCAN_WORK / (operands as u64).next_power_of_two()).clamp(FEWEST_INPUTS, MOST_INPUTS)
}

/// The states to put to the checker.
pub(super) fn states_to_check(rules: &Rules) -> usize {
    let size: usize = rules.rules.iter().map(|rule| rule.condition.size()).sum();
    CHECKING_WORK.div_ceil(1 + rules.variables.len() + size)
}
