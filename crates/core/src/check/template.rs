//! The text that a user's oracle starts from.

use qpuzzle_puzzle::Problem;
use qpuzzle_puzzle::text::shortened;
use qpuzzle_solve::oracle::Oracle;

const MAX_SCRATCH_QUBITS: usize = 4;
const MAX_LISTED_RULES: usize = 12;
/// Comments are wrapped to fit a phone.
const COLUMNS: usize = 31;

/// It declares the qubits and names each of them and the rules, but has no gate.
pub(super) fn of(rules: &Oracle, problem: &dyn Problem) -> String {
    let search_qubits = rules.search_qubits;
    let scratch_qubits = rules.checks.len().clamp(1, MAX_SCRATCH_QUBITS);
    let mut text = String::from("OPENQASM 3.0;\ninclude \"stdgates.inc\";\n\n");
    text += &comment(&rules.bit_order(problem));
    for (qubit, wire) in rules.wires[..search_qubits].iter().enumerate() {
        text += &comment(&format!("q[{qubit}]: {}", wire.name));
    }
    text += &format!("qubit[{search_qubits}] q;\n");
    text += &comment("Scratch starts at 0 and must end at 0.");
    text += &format!("qubit[{scratch_qubits}] scratch;\n\n");
    let sought = match problem.scoring() {
        Some(scoring) => {
            format!("inputs with the {} {}", scoring.sense.superlative(), scoring.name)
        }
        None => "solutions".into(),
    };
    let rule_count = if rules.checks.is_empty() { "" } else { " The rules:" };
    text += &comment(&format!("Flip the sign of the {sought}.{rule_count}"));
    for check in rules.checks.iter().take(MAX_LISTED_RULES) {
        text += &comment(&format!("- {}", check.name));
    }
    if let Some(more @ 1..) = rules.checks.len().checked_sub(MAX_LISTED_RULES) {
        text += &comment(&format!("- and {more} more"));
    }
    text + "\n" + &comment("Write your gates below.")
}

/// Users' names cannot end a comment early, since it is made of their words alone.
fn comment(text: &str) -> String {
    let mut lines = vec![String::from("//")];
    for word in text.split_whitespace() {
        let word = shortened(word, 5 * COLUMNS);
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() <= COLUMNS)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("// {word}")),
        }
    }
    lines.join("\n") + "\n"
}
