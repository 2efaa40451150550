//! The 13-qubit circuit of "Sudoku Solving Using Quantum Computer" for the empty 2x2, gate for
//! gate.
//!
//! It undoes its comparators by running them again. Each ends in a CNOT between its own two
//! scratch qubits, so it is not its own inverse, and the scratch stays entangled.

use qpuzzle_circuit::{Control, Gate, Op};
use qpuzzle_puzzle::{Condition, Problem, Rule};

use super::circuit::{Block, Check, Oracle, Role};
use super::code::Code;

// The pairs of variables that must differ.
const TOP: [usize; 2] = [0, 1];
const BOTTOM: [usize; 2] = [2, 3];
const LEFT: [usize; 2] = [0, 2];
const RIGHT: [usize; 2] = [1, 3];

/// One of the listing's comparators.
struct Comparator<'a> {
    rule: &'a Rule,
    pair: [usize; 2],
    /// Turns to 1 if the first of the two that it compares is the greater.
    half: usize,
    /// Turns to 1 if they differ.
    flag: usize,
}

/// The listing takes the right column from the bottom up.
fn as_compared(pair: [usize; 2]) -> [usize; 2] {
    if pair == RIGHT { [pair[1], pair[0]] } else { pair }
}

fn rule_on(rules: &[Rule], pair: [usize; 2]) -> Option<&Rule> {
    rules.iter().find(|rule| rule.condition == Condition::Different(pair))
}

/// Whether the rules are those that the circuit was wired for: four variables of two values in a
/// square, each unlike its neighbours.
pub(crate) fn fits(code: &Code, rules: &[Rule]) -> bool {
    let is_idle = |rule: &&Rule| match &rule.condition {
        Condition::Allowed { values, .. } => values.len() == 2,
        _ => false,
    };
    code.registers.len() == 4
        && code.registers.iter().all(|register| register.values.len() == 2)
        && rules.iter().filter(|rule| !is_idle(rule)).count() == 4
        && [TOP, BOTTOM, LEFT, RIGHT].iter().all(|&pair| rule_on(rules, pair).is_some())
}

/// The circuit with each comparator undone by running it backwards, if it fits the rules.
pub(crate) fn repaired(problem: &dyn Problem, code: Code, rules: &[Rule]) -> Option<Oracle> {
    if !fits(&code, rules) {
        return None;
    }
    let mut oracle = Oracle::over(problem, code);
    // The listing declares its scratch pairs in one order and uses them in another.
    let [top, bottom, left, right] = [TOP, BOTTOM, LEFT, RIGHT].map(|pair| {
        let rule = rule_on(rules, pair)?;
        let [first, second] =
            as_compared(pair).map(|at| problem.name_of(&oracle.code.variables[at]));
        let half = oracle.add_scratch(&format!("{first} > {second}"), &rule.cells);
        let flag = oracle.add_scratch(&rule.name, &rule.cells);
        Some(Comparator { rule, pair, half, flag })
    });
    oracle.checks = [top?, left?, bottom?, right?].iter().map(Comparator::check).collect();
    let mut oracle = oracle.assembled(None);
    oracle.blocks.last_mut()?.gates = diffuser();
    Some(oracle)
}

/// Undoes the repair: the comparators run forwards a second time, as in the paper.
pub(crate) fn as_printed(repaired: &Oracle) -> Oracle {
    let mut oracle = repaired.clone();
    let again = repaired.checks.iter().enumerate();
    let again =
        again.map(|(number, check)| Block { role: Role::Undo(number), gates: check.gates.clone() });
    oracle.blocks.splice(repaired.checks.len() + 1..repaired.blocks.len() - 1, again);
    oracle
}

impl Comparator<'_> {
    fn check(&self) -> Check {
        let Self { rule, pair, half, flag } = *self;
        let [first, second] = as_compared(pair);
        let not = |qubit| Op::X.on(qubit);
        let both = |target| not(target).when(pair.map(Control::on));
        let merge = not(flag).when([Control::on(half)]);
        let gates =
            vec![not(second), both(half), not(first), not(second), both(flag), not(first), merge];
        let kept_when = vec![Control::on(flag)];
        Check { name: rule.name.clone(), cells: rule.cells.clone(), gates, kept_when }
    }
}

fn diffuser() -> Vec<Gate> {
    let layer = |op: Op| (0..4).map(move |qubit| op.on(qubit));
    let flip = [Op::H.on(0), Op::X.on(0).when((1..4).map(Control::on)), Op::H.on(0)];
    layer(Op::H).chain(layer(Op::X)).chain(flip).chain(layer(Op::X)).chain(layer(Op::H)).collect()
}
