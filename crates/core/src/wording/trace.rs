//! What the oracle has just done to the one filling that is being followed.

use qpuzzle_circuit::Gate;
use qpuzzle_solve::oracle::{Oracle, Passage, Role};

use super::numbers::count;

/// More controls than this are counted, not named.
const MAX_NAMED_CONTROLS: usize = 2;

/// A block's name, which is a clause with no full stop.
pub fn block_name(oracle: &Oracle, role: Role) -> String {
    match role {
        Role::Check(rule) => format!("Check: {}", oracle.checks[rule].name),
        Role::Undo(rule) => format!("Undo: {}", oracle.checks[rule].name),
        Role::Kickback => "Flip sign if all are kept".into(),
        Role::Diffuser => "Mirror in the mean".into(),
        Role::Interference => "Let the paths interfere".into(),
        Role::Own => "Your oracle".into(),
    }
}

/// `done` is the number of gates that have acted.
pub fn headline(oracle: &Oracle, done: usize) -> String {
    let stops = oracle.stops();
    match done.checked_sub(1).and_then(|last| stops.get(last)) {
        None => "Follow one filling through the oracle".into(),
        Some(_) if done == stops.len() => "The oracle has finished".into(),
        Some(stop) => block_name(oracle, stop.role),
    }
}

pub fn narration(oracle: &Oracle, state: u64, done: usize) -> String {
    let stops = oracle.stops();
    let Some(stop) = done.checked_sub(1).and_then(|last| stops.get(last)) else {
        return format!(
            "The oracle is the circuit that tests the rules. The top wires hold the filling {}, and \
             the scratch wires, on which it takes notes, start at 0. Step through its {}.",
            oracle.code.label(state),
            count(stops.len(), "gate")
        );
    };
    let after = oracle.passage(state, done);
    if done == stops.len() {
        return ending(oracle, &after);
    }
    let action = action(oracle, stop.gate, &after);
    match stop.role {
        Role::Kickback if after.is_negated => {
            "The scratch wires say that every rule is kept, so this gate flips the sign of the \
             filling’s amplitude."
                .into()
        }
        Role::Kickback => {
            "The scratch wires say that a rule is broken, so this gate leaves the sign alone."
                .into()
        }
        Role::Check(rule) if stop.ends_block => {
            let check = &oracle.checks[rule];
            let verdict = if after.holds(&check.kept_when) { "kept" } else { "broken" };
            format!("{action} The rule “{}” is {verdict}.", check.name)
        }
        Role::Undo(_) => format!("The check runs again, to wipe its notes. {action}"),
        Role::Check(_) | Role::Diffuser | Role::Interference | Role::Own => action,
    }
}

/// A gate never changes its own controls, so the wires after it tell whether it fired.
fn action(oracle: &Oracle, gate: &Gate, after: &Passage) -> String {
    let name = |wire: usize| &oracle.wires[wire].name;
    let target = name(gate.target);
    let value = u8::from(after.bits[gate.target]);
    let unmet = gate.controls.iter().find(|control| after.bits[control.qubit] != control.value);
    if let Some(control) = unmet {
        let wanted = u8::from(control.value);
        return format!("“{}” is not {wanted}, so “{target}” stays {value}.", name(control.qubit));
    }
    let met: Vec<String> = gate
        .controls
        .iter()
        .map(|control| format!("“{}” is {}", name(control.qubit), u8::from(control.value)))
        .collect();
    match met.len() {
        0 => format!("“{target}” flips to {value}."),
        1..=MAX_NAMED_CONTROLS => format!("{}, so “{target}” flips to {value}.", met.join(" and ")),
        all => format!("All {all} controls match, so “{target}” flips to {value}."),
    }
}

fn ending(oracle: &Oracle, after: &Passage) -> String {
    let sign = match after.is_negated {
        true => "This filling passed every check, so its sign is flipped.",
        false => "This filling failed a check, so its sign is unchanged.",
    };
    match oracle.dirty_wires(after).len() {
        0 => format!("{sign} Every scratch wire is back at 0, so nothing else tells it apart."),
        dirty => format!(
            "{sign} But the scratch is not back at 0 on {}, and fillings with different scratch \
             cannot interfere.",
            count(dirty, "wire")
        ),
    }
}
