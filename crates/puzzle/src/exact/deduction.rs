//! What a formula or a sum tells about the bits that are still open.

use crate::{Condition, Formula, Operation, Sum};

/// The value of each bit, where it is known.
pub(super) type Known = [Option<bool>];

/// A bit with a value.
#[derive(Clone, Copy, Debug)]
pub(super) struct BitValue {
    pub bit: usize,
    pub value: bool,
}

/// Visits the bits of the conditions that this module can reason about.
pub(super) fn each_bit(condition: &Condition, visit: &mut impl FnMut(usize)) {
    match condition {
        Condition::Formula(formula) => formula.each_bit(visit),
        Condition::Sum(sum) => sum.addends.iter().for_each(|addend| visit(addend.bit)),
        _ => {}
    }
}

/// Whether a condition can still hold. If so, the settings that it needs are added to `forced`.
pub(super) fn deduce(condition: &Condition, known: &Known, forced: &mut Vec<BitValue>) -> bool {
    match condition {
        Condition::Formula(formula) => require(formula, true, known, forced),
        Condition::Sum(sum) => keep_within(sum, known, forced),
        _ => true,
    }
}

fn require(formula: &Formula, wanted: bool, known: &Known, forced: &mut Vec<BitValue>) -> bool {
    let value_of = |part: &Formula| part.value(&|bit| known[bit]);
    if let Some(value) = value_of(formula) {
        return value == wanted;
    }
    let wanted = wanted != formula.is_negated;
    let parts = match &formula.operation {
        Operation::Bit(bit) => {
            forced.push(BitValue { bit: *bit, value: wanted });
            return true;
        }
        Operation::All(parts) if wanted => {
            return parts.iter().all(|part| require(part, true, known, forced));
        }
        Operation::All(parts) | Operation::Odd(parts) => parts,
    };
    let mut open = parts.iter().filter(|part| value_of(part).is_none());
    let (Some(last_open), None) = (open.next(), open.next()) else { return true };
    let held = parts.iter().filter(|part| value_of(part) == Some(true)).count();
    let is_odd = matches!(formula.operation, Operation::Odd(_));
    require(last_open, is_odd && wanted != (held % 2 == 1), known, forced)
}

fn keep_within(sum: &Sum, known: &Known, forced: &mut Vec<BitValue>) -> bool {
    let reach = sum.reach(&|bit| known[bit]);
    let room = sum.bound - reach.start();
    let surplus = if sum.is_exact { reach.end() - sum.bound } else { i64::MAX };
    for addend in sum.addends.iter().filter(|addend| known[addend.bit].is_none()) {
        if addend.weight > room {
            forced.push(BitValue { bit: addend.bit, value: !addend.value });
        } else if addend.weight > surplus {
            forced.push(BitValue { bit: addend.bit, value: addend.value });
        }
    }
    room >= 0 && surplus >= 0
}

/// Adds the open settings that would bring an undecided condition nearer to being kept.
pub(super) fn wishes(condition: &Condition, known: &Known, wished: &mut Vec<BitValue>) {
    match condition {
        Condition::Formula(formula) => wish(formula, true, known, wished),
        Condition::Sum(sum) if sum.value(&|bit| known[bit]).is_none() => {
            let open = sum.addends.iter().filter(|addend| known[addend.bit].is_none());
            wished.extend(
                open.map(|addend| BitValue {
                    bit: addend.bit,
                    value: addend.value == sum.is_exact,
                }),
            );
        }
        _ => {}
    }
}

fn wish(formula: &Formula, wanted: bool, known: &Known, wished: &mut Vec<BitValue>) {
    if formula.value(&|bit| known[bit]).is_some() {
        return;
    }
    let wanted = wanted != formula.is_negated;
    match &formula.operation {
        Operation::Bit(bit) => wished.push(BitValue { bit: *bit, value: wanted }),
        Operation::All(parts) | Operation::Odd(parts) => {
            parts.iter().for_each(|part| wish(part, wanted, known, wished));
        }
    }
}
