//! The one compiler from rules to gates.

use qpuzzle_circuit::{Control, Gate, Op};
use qpuzzle_puzzle::{Condition, Literal, Penalty, Problem, Rule};

use super::adder::{self, Event};
use super::circuit::{Check, Oracle};
use super::code::{Code, Register, holding};
use super::formula;

/// A check for each rule that some state can break. The result has yet to be assembled.
pub fn compile(problem: &dyn Problem, code: Code, rules: &[Rule]) -> Oracle {
    let mut oracle = Oracle::over(problem, code);
    let mut is_ruled = vec![false; oracle.code.variables.len()];
    for rule in rules {
        if let Condition::Allowed { variable, .. } = rule.condition {
            is_ruled[variable] = true;
        }
    }
    for variable in (0..is_ruled.len()).filter(|&variable| !is_ruled[variable]) {
        let rule = has_a_value(problem, &oracle.code, variable);
        add_check(&mut oracle, problem, &rule);
    }
    rules.iter().for_each(|rule| add_check(&mut oracle, problem, rule));
    oracle
}

/// Rejects spare numbers, which an `Allowed` rule of the kind's own would otherwise do.
fn has_a_value(problem: &dyn Problem, code: &Code, variable: usize) -> Rule {
    let subject = &code.variables[variable];
    Rule {
        name: format!("{} has a value", problem.name_of(subject)),
        cells: subject.cells.clone(),
        condition: Condition::Allowed { variable, values: subject.domain.values().collect() },
        penalty: Penalty::A,
    }
}

fn add_check(oracle: &mut Oracle, problem: &dyn Problem, rule: &Rule) {
    let code = &oracle.code;
    let name = |variable: usize| problem.name_of(&code.variables[variable]);
    // The scratch qubit that comes next.
    let flag = oracle.wires.len();
    let flip = |controls: Vec<Control>| Op::X.on(flag).when(controls);
    let all_of = |literals: &[Literal]| -> Option<Vec<Control>> {
        let each: Option<Vec<_>> = literals.iter().map(|&literal| code.controls(literal)).collect();
        each.map(|each| each.concat())
    };
    let each_of = |literals: &[Literal]| -> Vec<Vec<Control>> {
        literals.iter().filter_map(|&literal| code.controls(literal)).collect()
    };
    match &rule.condition {
        Condition::Allowed { variable, values } => {
            let gates = forbidden_numbers(&code.registers[*variable], values, flag);
            let fault = format!("{} is ruled out", name(*variable));
            add_alarm(oracle, rule, &fault, gates);
        }
        Condition::Different([a, b]) => {
            let gates = equal_values(&code.registers[*a], &code.registers[*b], flag);
            let fault = format!("{} = {}", name(*a), name(*b));
            add_alarm(oracle, rule, &fault, gates);
        }
        Condition::Listed { bits, rows } => {
            let literal = |(&bit, &is_set): (&usize, &bool)| Literal::new(bit, is_set.into());
            let spelled = |row: &Vec<bool>| bits.iter().zip(row).map(literal).collect::<Vec<_>>();
            // The rows differ, so at most one of these gates fires.
            let gates = rows.iter().filter_map(|row| all_of(&spelled(row))).map(flip).collect();
            add_flag(oracle, rule, gates);
        }
        Condition::Odd(literals) => {
            let gates = each_of(literals).into_iter().map(flip).collect();
            add_flag(oracle, rule, gates);
        }
        Condition::Count { literals, exactly, counted } => {
            let events = each_of(literals);
            add_counter(oracle, rule, counted, &events, *exactly as usize);
        }
        Condition::Apart(pairs) => {
            let events: Vec<_> = pairs.iter().filter_map(|pair| all_of(pair)).collect();
            add_counter(oracle, rule, "clash", &events, 0);
        }
        Condition::Formula(formula) => {
            let check = formula::check(oracle, problem, rule, formula);
            oracle.checks.push(check);
        }
        Condition::Sum(sum) => {
            let check = adder::check(oracle, rule, sum);
            oracle.checks.extend(check);
        }
    }
}

/// A scratch qubit that turns to 1 if the rule is broken, unless nothing can break it. So it is
/// named for the fault.
fn add_alarm(oracle: &mut Oracle, rule: &Rule, fault: &str, gates: Vec<Gate>) {
    if !gates.is_empty() {
        let alarm = oracle.add_scratch(fault, &rule.cells);
        oracle.checks.push(Check::of(rule, gates, vec![Control::off(alarm)]));
    }
}

/// A scratch qubit that turns to 1 if the rule is kept. So it has the rule's name.
fn add_flag(oracle: &mut Oracle, rule: &Rule, gates: Vec<Gate>) {
    let flag = oracle.add_scratch(&rule.name, &rule.cells);
    oracle.checks.push(Check::of(rule, gates, vec![Control::on(flag)]));
}

/// A register that counts the events, each a list of controls, and must end on `wanted`.
fn add_counter(
    oracle: &mut Oracle,
    rule: &Rule,
    counted: &str,
    events: &[Vec<Control>],
    wanted: usize,
) {
    let first = oracle.wires.len();
    for bit in (0..=events.len().max(wanted).max(1).ilog2()).rev() {
        oracle.add_scratch(&format!("{counted} count bit {bit}"), &rule.cells);
    }
    let counter = first..oracle.wires.len();
    let once = |controls: &Vec<Control>| Event { controls: controls.clone(), weight: 1 };
    let gates = adder::additions(counter.clone(), &events.iter().map(once).collect::<Vec<_>>());
    oracle.checks.push(Check::of(rule, gates, holding(counter, wanted as u64).collect()));
}

/// A register holds one number at a time, so at most one of these gates fires.
fn forbidden_numbers(register: &Register, allowed: &[u8], flag: usize) -> Vec<Gate> {
    let is_forbidden =
        |&number: &usize| register.values.get(number).is_none_or(|value| !allowed.contains(value));
    let numbers = (0..1 << register.qubits.len()).filter(is_forbidden);
    numbers.map(|number| Op::X.on(flag).when(register.holding(number))).collect()
}

fn equal_values(a: &Register, b: &Register, flag: usize) -> Vec<Gate> {
    if a.values == b.values {
        // XOR a into b, flag an all-zero result, and put b back.
        let pairs = a.qubits.clone().zip(b.qubits.clone());
        let xor = pairs.map(|(from, to)| Op::X.on(to).when([Control::on(from)]));
        let is_zero = Op::X.on(flag).when(b.holding(0));
        return xor.clone().chain([is_zero]).chain(xor).collect();
    }
    let both_hold = |(number, &value): (usize, &u8)| {
        let in_a = a.holding(number);
        let in_b = b.holding(b.number_of(value)?);
        Some(Op::X.on(flag).when(in_a).when(in_b))
    };
    a.values.iter().enumerate().filter_map(both_hold).collect()
}
