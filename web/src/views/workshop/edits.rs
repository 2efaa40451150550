//! Placing and removing gates, as changes to the circuit's text.

use std::ops::Range;

use qpuzzle_core::check::Inspection;
use qpuzzle_core::circuit::Control;

/// A gate of the palette.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tool {
    /// Its name in OpenQASM, without its controls.
    pub op: char,
    pub controls: usize,
}

impl Tool {
    pub fn label(self) -> String {
        let controls = if self.controls > 2 {
            format!("C{}", self.controls)
        } else {
            "C".repeat(self.controls)
        };
        format!("{controls}{}", self.op.to_ascii_uppercase())
    }

    /// It uses a short name only where both versions of OpenQASM define one.
    pub fn statement(self, inspection: &Inspection, controls: &[Control], target: usize) -> String {
        let prefix = match (self.op, controls.len()) {
            (_, count @ 0..=1) | ('x', count @ 2) => "c".repeat(count),
            (_, count) => format!("ctrl({count}) @ "),
        };
        let qubits = controls.iter().map(|control| control.qubit).chain([target]);
        let operands: Vec<&str> =
            qubits.map(|qubit| inspection.wires[qubit].operand.as_str()).collect();
        format!("{prefix}{} {};", self.op, operands.join(", "))
    }
}

/// Puts a statement on a line of its own, before the one that starts at a byte or else at the end.
pub(super) fn inserted(text: &str, before: Option<usize>, statement: &str) -> String {
    let (head, tail) = before.and_then(|byte| text.split_at_checked(byte)).unwrap_or((text, ""));
    let starts_line = head.is_empty() || head.trim_end_matches([' ', '\t']).ends_with('\n');
    format!("{head}{}{statement}\n{tail}", if starts_line { "" } else { "\n" })
}

/// Takes a statement out, and with it its line if nothing else stands there.
pub(super) fn removed(text: &str, statement: Range<usize>) -> Option<String> {
    let head = text.get(..statement.start)?;
    let tail = text.get(statement.end..)?;
    let line_start = head.trim_end_matches([' ', '\t']);
    let next_line = tail.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n');
    Some(match next_line.filter(|_| line_start.is_empty() || line_start.ends_with('\n')) {
        Some(next_line) => [line_start, next_line].concat(),
        None => [head, tail].concat(),
    })
}

/// Declares one more qubit, under a name that the text does not use.
pub(super) fn with_scratch_qubit(text: &str, before: Option<usize>) -> String {
    let name =
        (1..).map(|number| format!("extra{number}")).find(|name| !text.contains(name.as_str()));
    inserted(text, before, &format!("qubit {};", name.unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gate_gets_a_line_of_its_own() {
        assert_eq!(inserted("qubit a; // note", None, "x a;"), "qubit a; // note\nx a;\n");
        assert_eq!(inserted("qubit a;\nz a;\n", Some(9), "x a;"), "qubit a;\nx a;\nz a;\n");
        assert_eq!(inserted("h a; z a;", Some(5), "x a;"), "h a; \nx a;\nz a;");
    }

    #[test]
    fn a_removed_gate_leaves_its_neighbours_and_its_comment() {
        assert_eq!(removed("h a;\r\n  x a;\r\nz a;", 8..12).unwrap(), "h a;\r\nz a;");
        assert_eq!(removed("h a; x a; // why\n", 5..9).unwrap(), "h a;  // why\n");
        assert_eq!(removed("x a;", 2..9), None);
    }
}
