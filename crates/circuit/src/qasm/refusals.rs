//! The parts of OpenQASM that are not run, each with what to do instead.

/// The rest of a sentence that starts with the keyword.
pub(super) fn of_keyword(keyword: &str) -> Option<String> {
    const WRITE_IT_OUT: &str = "Write out the gates that it would apply.";
    let classical =
        |remedy| format!("is classical programming, which qpuzzle does not run. {remedy}");
    Some(match keyword {
        "if" | "else" | "switch" => {
            classical("Put the gate under a quantum control instead, as in “cx a, b;”.")
        }
        "while" => classical("Use a loop of fixed length, as in “for int i in [0:2] { … }”."),
        "input" => classical("Give the value in the text, as in “const float theta = pi / 2;”."),
        "break" | "continue" | "return" | "end" | "extern" | "array" | "bool" | "complex" => {
            classical(WRITE_IT_OUT)
        }
        "cal" | "defcal" | "defcalgrammar" | "box" | "duration" | "stretch" => {
            "is about pulses or timing, which qpuzzle does not simulate. Take it out.".into()
        }
        "import" | "from" => {
            "looks like Python, not OpenQASM. Have your tool print the circuit, as \
                              with Qiskit’s qasm3.dumps(circuit)."
                .into()
        }
        _ => return None,
    })
}

pub(super) const ASSIGNMENT: &str = "is given a new value here. An assignment is classical \
    programming, which qpuzzle does not run. Declare a constant, as in “const int n = 3;”.";

pub(super) const RETURN_TYPE: &str = "returns a value, which is classical programming that qpuzzle \
    does not run. Let it apply gates only, and measure at the end.";

/// Braket's pragmas that are part of the circuit. Any other pragma changes no state.
pub(super) fn of_pragma(line: &str) -> Option<&'static str> {
    let mut words = line.split(|symbol: char| !symbol.is_alphabetic());
    match words.find(|word| matches!(*word, "unitary" | "noise"))? {
        "unitary" => Some("“#pragma braket unitary” is not read. Write the matrix as gates."),
        _ => Some("“#pragma braket noise” is not simulated, since a check is exact. Take it out."),
    }
}
