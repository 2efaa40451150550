//! Weighted counts as gates: a register of scratch qubits to which each event adds its weight.

use std::ops::Range;

use qpuzzle_circuit::{Control, Gate, Op};
use qpuzzle_puzzle::{Addend, Rule, Sum};
use serde::{Deserialize, Serialize};

use super::circuit::{Check, Oracle};
use super::code::holding;

/// A weight that counts where some controls all fire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Event {
    pub controls: Vec<Control>,
    pub weight: u64,
}

/// There is none for a sum that no state can break.
pub(super) fn check(oracle: &mut Oracle, rule: &Rule, sum: &Sum) -> Option<Check> {
    let Ok(bound) = u64::try_from(sum.bound) else {
        let never_set = oracle.add_scratch(&rule.name, &rule.cells);
        return Some(Check::of(rule, Vec::new(), vec![Control::on(never_set)]));
    };
    if sum.value(&|_| None) == Some(true) {
        return None;
    }
    let event = |addend: &Addend| Event {
        controls: vec![oracle.code.control(addend.bit, addend.value)],
        weight: addend.weight as u64,
    };
    let events: Vec<Event> = sum.addends.iter().map(event).collect();
    let compare = if sum.is_exact { exactly } else { at_most };
    Some(compare(oracle, rule, &events, bound))
}

/// The register starts so high that its top qubit turns to 1 exactly where the sum passes the bound.
pub(crate) fn at_most(oracle: &mut Oracle, rule: &Rule, events: &[Event], bound: u64) -> Check {
    let most_excess = total(events).saturating_sub(bound);
    let overflow = most_excess.max(bound + 1).next_power_of_two();
    let alarm = oracle.add_scratch(&format!("not ({})", rule.name), &rule.cells);
    let register = alarm..add_register(oracle, rule, overflow.ilog2());
    let start = holding(register.clone(), overflow - 1 - bound).filter(|digit| digit.value);
    let mut gates: Vec<Gate> = start.map(|digit| Op::X.on(digit.qubit)).collect();
    gates.extend(additions(register, events));
    Check::of(rule, gates, vec![Control::off(alarm)])
}

/// The register may wrap round, since no other sum is far enough from the bound to look like it.
fn exactly(oracle: &mut Oracle, rule: &Rule, events: &[Event], bound: u64) -> Check {
    let farthest = bound.max(total(events) - bound);
    let register = oracle.wires.len()..add_register(oracle, rule, farthest.ilog2() + 1);
    let gates = additions(register.clone(), events);
    Check::of(rule, gates, holding(register, bound).collect())
}

pub(super) fn total(events: &[Event]) -> u64 {
    events.iter().map(|event| event.weight).sum()
}

/// Adds scratch qubits, most significant first, and gives the end of their range.
fn add_register(oracle: &mut Oracle, rule: &Rule, width: u32) -> usize {
    for bit in (0..width).rev() {
        oracle.add_scratch(&format!("sum bit {bit} of {}", rule.name), &rule.cells);
    }
    oracle.wires.len()
}

/// Adds each event's weight to a register, one power of two at a time.
pub(super) fn additions(register: Range<usize>, events: &[Event]) -> Vec<Gate> {
    let mut gates = Vec::new();
    for Event { controls, weight } in events {
        for lowest in holding(register.clone(), *weight).filter(|digit| digit.value) {
            // Adding 1 flips each bit whose lower bits are all 1, from the top down.
            for bit in register.start..=lowest.qubit {
                let carry = (bit + 1..=lowest.qubit).map(Control::on);
                gates.push(Op::X.on(bit).when(carry).when(controls.iter().copied()));
            }
        }
    }
    gates
}
