//! A Boolean formula as gates, with a scratch qubit for each bracket.

use qpuzzle_circuit::{Control, Gate, Op};
use qpuzzle_puzzle::{Formula, Operation, Problem, Rule};

use super::circuit::{Check, Oracle};

/// The controls of an X gate.
type Trigger = Vec<Control>;

pub(super) fn check(
    oracle: &mut Oracle,
    problem: &dyn Problem,
    rule: &Rule,
    formula: &Formula,
) -> Check {
    let mut writer = Writer { oracle, problem, cells: &rule.cells, gates: Vec::new() };
    let triggers = writer.triggers(&formula.operation);
    let name = if formula.is_negated { format!("not ({})", rule.name) } else { rule.name.clone() };
    let qubit = writer.scratch(&name, triggers);
    Check::of(rule, writer.gates, vec![Control { qubit, value: !formula.is_negated }])
}

struct Writer<'a> {
    oracle: &'a mut Oracle,
    problem: &'a dyn Problem,
    cells: &'a [usize],
    gates: Vec<Gate>,
}

impl Writer<'_> {
    /// An odd number of these fire exactly where the operation holds.
    fn triggers(&mut self, operation: &Operation) -> Vec<Trigger> {
        match operation {
            Operation::Bit(bit) => vec![vec![self.oracle.code.control(*bit, true)]],
            Operation::All(parts) => {
                let controls: Vec<Control> = parts.iter().map(|part| self.control(part)).collect();
                each_qubit_once(&controls).into_iter().collect()
            }
            Operation::Odd(parts) => {
                let mut triggers: Vec<Trigger> =
                    parts.iter().flat_map(|part| self.triggers(&part.operation)).collect();
                let negations = parts.iter().filter(|part| part.is_negated).count();
                triggers.extend((negations % 2 == 1).then(Trigger::new));
                triggers
            }
        }
    }

    /// A control that fires where a part holds.
    fn control(&mut self, part: &Formula) -> Control {
        if let Operation::Bit(bit) = part.operation {
            return self.oracle.code.control(bit, !part.is_negated);
        }
        let triggers = self.triggers(&part.operation);
        let variables = &self.oracle.code.variables;
        let name = part.operation.spelled(&|bit| self.problem.name_of(&variables[bit]));
        Control { qubit: self.scratch(&name, triggers), value: !part.is_negated }
    }

    fn scratch(&mut self, name: &str, triggers: Vec<Trigger>) -> usize {
        let qubit = self.oracle.add_scratch(name, self.cells);
        self.gates.extend(triggers.into_iter().map(|trigger| Op::X.on(qubit).when(trigger)));
        qubit
    }
}

/// A gate cannot name a qubit twice. Controls that contradict each other never fire.
fn each_qubit_once(controls: &[Control]) -> Option<Trigger> {
    let mut trigger = Trigger::new();
    for &control in controls {
        match trigger.iter().find(|known| known.qubit == control.qubit) {
            None => trigger.push(control),
            Some(known) if known.value != control.value => return None,
            Some(_) => {}
        }
    }
    Some(trigger)
}
