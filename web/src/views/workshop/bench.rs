//! What the user is doing on the drawing: the gate in hand, its controls so far, and the step.

use std::sync::Arc;

use qpuzzle_core::check::Inspection;
use qpuzzle_core::circuit::Control;

use super::edits::{self, Tool};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bench {
    pub tool: Tool,
    pub controls: Vec<Control>,
    /// How many gates have acted; all of them by default.
    pub step: Option<usize>,
}

impl Default for Bench {
    fn default() -> Self {
        Self { tool: Tool { op: 'x', controls: 0 }, controls: Vec::new(), step: None }
    }
}

/// A text with its inspection, which may be of an earlier text.
pub(super) struct Circuit<'a> {
    pub text: Arc<str>,
    pub inspection: &'a Inspection,
    pub is_current: bool,
}

impl Bench {
    pub fn done(&self, inspection: &Inspection) -> usize {
        self.step.unwrap_or(usize::MAX).min(inspection.gates.len())
    }

    pub fn go_to(&mut self, done: usize, inspection: &Inspection) {
        self.step = (done < inspection.gates.len()).then_some(done);
    }

    /// Takes a tap on a wire, and gives the new text if that completes a gate.
    pub fn tap(&mut self, wire: usize, circuit: &Circuit) -> Option<String> {
        let Circuit { text, inspection, is_current } = circuit;
        self.controls.retain(|control| control.qubit < inspection.wires.len());
        if let Some(place) = self.controls.iter().position(|control| control.qubit == wire) {
            self.controls.remove(place);
            return None;
        }
        if self.controls.len() < self.tool.controls {
            self.controls.push(Control::on(wire));
            return None;
        }
        // The end of a text can be found without its inspection, so quick taps there all count.
        let next = inspection.gates.get(self.done(inspection));
        if next.is_some() && !is_current {
            return None;
        }
        let controls = std::mem::take(&mut self.controls);
        let qubits = controls.iter().map(|control| control.qubit).chain([wire]);
        let before = first_place_for(inspection, self.done(inspection), qubits);
        let statement = self.tool.statement(inspection, &controls, wire);
        self.step = before.map(|byte| gates_before(inspection, byte) + 1);
        Some(edits::inserted(text, before, &statement))
    }

    /// Takes out the statement of the last gate to act, and gives the new text.
    pub fn remove(&mut self, circuit: &Circuit) -> Option<String> {
        let Circuit { text, inspection, is_current } = circuit;
        let last = self.done(inspection).checked_sub(1).filter(|_| *is_current)?;
        let statement = inspection.gates[last].statement.clone();
        self.step = self.step.map(|_| gates_before(inspection, statement.start));
        edits::removed(text, statement)
    }

    /// What the next tap does.
    pub fn prompt(&self) -> &'static str {
        match self.tool.controls {
            0 => "Tap a wire to place it.",
            wanted if self.controls.len() < wanted => "Tap a control’s wire.",
            _ => "Tap the target’s wire.",
        }
    }
}

impl Circuit<'_> {
    /// The text with one more qubit. It is declared early, so that gates can go anywhere on it.
    pub fn with_scratch_qubit(&self) -> String {
        let all = 0..self.inspection.wires.len();
        let before = first_place_for(self.inspection, 0, all).filter(|_| self.is_current);
        edits::with_scratch_qubit(&self.text, before)
    }
}

/// The byte of the first gate after `done` of them, at which all these qubits have been declared.
fn first_place_for(
    inspection: &Inspection,
    done: usize,
    qubits: impl Iterator<Item = usize>,
) -> Option<usize> {
    let last_declaration = qubits.map(|qubit| inspection.wires[qubit].declared_at).max();
    let mut starts = inspection.gates[done..].iter().map(|gate| gate.statement.start);
    starts.find(|&start| Some(start) >= last_declaration)
}

fn gates_before(inspection: &Inspection, byte: usize) -> usize {
    inspection.gates.partition_point(|gate| gate.statement.start < byte)
}

#[cfg(test)]
mod tests {
    use qpuzzle_core::Run;
    use qpuzzle_core::check::Examiner;

    use super::*;

    fn edited(text: &str, edit: impl Fn(&Circuit) -> String) -> String {
        let examiner = Examiner::new(&Run::new("marked: 1".parse().unwrap())).unwrap();
        let inspection = &examiner.inspect(Some(text), None);
        edit(&Circuit { text: text.into(), inspection, is_current: true })
    }

    #[test]
    fn a_new_qubit_is_declared_after_the_others_and_before_the_gates() {
        let text = edited("qubit a;\nx a;\nqubit b;\nx b;\n", |it| it.with_scratch_qubit());
        assert_eq!(text, "qubit a;\nx a;\nqubit b;\nqubit extra1;\nx b;\n");
    }

    #[test]
    fn a_gate_is_never_placed_before_its_qubit_is_declared() {
        let tap = |it: &Circuit| Bench { step: Some(0), ..Bench::default() }.tap(1, it).unwrap();
        let text = edited("qubit a;\nz a;\nqubit b;\nz b;\n", tap);
        assert_eq!(text, "qubit a;\nz a;\nqubit b;\nx b;\nz b;\n");
    }
}
