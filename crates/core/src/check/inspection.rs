//! A check with all that the page draws of it, in a size that does not grow with the puzzle.

use std::ops::Range;

use qpuzzle_circuit::Control;
use qpuzzle_circuit::qasm::{Call, Circuit, Place};
use qpuzzle_solve::Unchecked;
use qpuzzle_solve::check::{Declared, Form, Judgement, Level, Trace, Traced, Verdict};
use serde::{Deserialize, Serialize};

use super::{Costs, Examiner, Example, template};

const MAX_DRAWN_GATES: usize = 2000;
/// For all the drawn gates together.
const MAX_DRAWN_OPERANDS: usize = 100_000;
const MAX_COLUMNS: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inspection {
    /// What was checked, if the user has yet to write anything.
    pub template: Option<String>,
    pub verdict: Verdict,
    pub headline: String,
    pub explanation: String,
    /// The line of a fault in the text, from 1.
    pub faulty_line: Option<usize>,
    pub is_whole: bool,
    pub costs: Option<Costs>,
    /// The search qubits come first.
    pub wires: Vec<WireName>,
    pub search_qubits: usize,
    pub flag: Option<usize>,
    /// The first of the circuit's gates. There may be more than these.
    pub gates: Vec<Drawn>,
    pub gate_count: usize,
    pub followed: Option<Followed>,
    /// Some inputs around the one that is followed.
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WireName {
    /// As the text has it, such as `q[3]`.
    pub operand: String,
    /// What a search qubit stands for.
    pub meaning: Option<String>,
    /// The byte at which its declaration starts.
    pub declared_at: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    /// What stands in its box, such as `H` or `T†`.
    pub label: String,
    pub controls: Vec<Control>,
    pub targets: Vec<usize>,
    /// Where its outermost statement is: the line from 1, and the bytes.
    pub line: usize,
    pub statement: Range<usize>,
}

impl Drawn {
    pub fn qubits(&self) -> impl Iterator<Item = usize> + Clone {
        self.controls.iter().map(|control| control.qubit).chain(self.targets.iter().copied())
    }
}

/// One input on its way through the gates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Followed {
    pub input: u64,
    pub example: Example,
    pub start: Vec<Level>,
    /// What an oracle must leave on each wire.
    pub wanted: Vec<Level>,
    /// Whether a phase oracle marks it wrongly.
    pub has_wrong_sign: bool,
    /// One for each gate, as far as the input could be followed.
    pub steps: Vec<Traced>,
}

/// What an oracle should do with one input, and what it does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub input: u64,
    pub label: String,
    pub wanted: Sign,
    pub found: Sign,
    pub is_dirty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Sign {
    Unmarked,
    Marked,
    Unclear,
}

impl Sign {
    fn of(is_marked: bool) -> Self {
        if is_marked { Self::Marked } else { Self::Unmarked }
    }
}

impl Examiner {
    /// Without a text, it is the template. Without an input, the counterexample is followed.
    pub fn inspect(&self, text: Option<&str>, input: Option<u64>) -> Inspection {
        let rules = &self.inner.goal.rules;
        let template = text.is_none().then(|| template::of(rules, self.run.puzzle.problem()));
        let text = text.or(template.as_deref()).unwrap_or_default();
        let examined = self.examine(text, &Declared::default());
        let checked = self.worded(&examined);
        let nothing = Circuit::default();
        let circuit = examined.candidate.as_ref().map_or(&nothing, |candidate| &candidate.circuit);
        let is_whole = examined.candidate.as_ref().is_some_and(|it| it.is_whole());
        let of_oracle = examined.judgement.as_ref().ok().filter(|_| !is_whole);
        let followed = of_oracle.map(|judgement| self.followed(circuit, judgement, input));
        let columns = of_oracle
            .zip(followed.as_ref())
            .map(|(judgement, it)| self.columns(judgement, it.input));
        let wire = |(qubit, operand): (usize, &String)| WireName {
            operand: operand.clone(),
            meaning: (qubit < rules.search_qubits).then(|| rules.wires[qubit].name.clone()),
            declared_at: circuit.declared_at[qubit],
        };
        let faulty_place = examined.judgement.as_ref().err().and_then(Unchecked::place);
        Inspection {
            verdict: checked.verdict,
            headline: checked.headline.into(),
            explanation: checked.explanation,
            faulty_line: faulty_place.map(|place| place.line),
            is_whole,
            costs: checked.costs,
            wires: circuit.qubits.iter().enumerate().map(wire).collect(),
            search_qubits: rules.search_qubits,
            flag: of_oracle.and_then(Judgement::flag),
            gates: drawn(text, drawable(circuit)),
            gate_count: circuit.calls.len(),
            followed,
            columns: columns.unwrap_or_default(),
            template,
        }
    }

    fn followed(&self, circuit: &Circuit, judgement: &Judgement, chosen: Option<u64>) -> Followed {
        let solutions = &judgement.target.inputs;
        let chosen =
            chosen.filter(|&input| input < solutions.length() as u64).map(|input| input as usize);
        let counterexample =
            judgement.counterexample.filter(|it| chosen.is_none_or(|input| input == it.input));
        let input = chosen.or(counterexample.map(|it| it.input)).or(solutions.first()).unwrap_or(0);
        let raised = counterexample.and_then(|it| it.raised);
        let Trace { start, steps } =
            Trace::of(circuit, self.inner.goal.qubits(), input, raised, drawable(circuit).len());
        let mut wanted = start.clone();
        if let Some(flag) = judgement.flag() {
            wanted[flag] =
                if solutions.has(input) == raised.is_none() { Level::One } else { Level::Zero };
        }
        let is_marked = judgement.marks.as_ref().map(|marks| marks.marked.has(input));
        let has_wrong_sign =
            judgement.form == Some(Form::Phase) && is_marked != Some(solutions.has(input));
        Followed {
            input: input as u64,
            example: self.example(input),
            start,
            wanted,
            has_wrong_sign,
            steps,
        }
    }

    fn columns(&self, judgement: &Judgement, around: u64) -> Vec<Column> {
        let Some(marks) = &judgement.marks else { return Vec::new() };
        let first = around as usize / MAX_COLUMNS * MAX_COLUMNS;
        let column = |input: usize| Column {
            input: input as u64,
            label: self.inner.goal.rules.code.label(input as u64),
            wanted: Sign::of(judgement.target.inputs.has(input)),
            found: if marks.unclear.has(input) {
                Sign::Unclear
            } else {
                Sign::of(marks.marked.has(input))
            },
            is_dirty: marks.dirty.has(input),
        };
        (first..marks.marked.length().min(first + MAX_COLUMNS)).map(column).collect()
    }
}

/// The first calls, as many as a page can draw.
fn drawable(circuit: &Circuit) -> &[Call] {
    let mut operands = 0;
    let fits = |call: &&Call| {
        operands += call.qubits().count();
        operands <= MAX_DRAWN_OPERANDS
    };
    &circuit.calls[..circuit.calls.iter().take(MAX_DRAWN_GATES).take_while(fits).count()]
}

fn drawn(text: &str, calls: &[Call]) -> Vec<Drawn> {
    let mut place = Place::START;
    let mut byte = 0;
    let draw = |call: &Call| {
        place = place.after(&text[byte..call.statement.start]);
        byte = call.statement.start;
        Drawn {
            label: label(call),
            controls: call.controls.clone(),
            targets: call.targets.clone(),
            line: place.line,
            statement: call.statement.clone(),
        }
    };
    calls.iter().map(draw).collect()
}

fn label(call: &Call) -> String {
    let (name, is_adjoint) =
        call.name().strip_suffix("dg").map_or((call.name(), false), |name| (name, true));
    let name = match name {
        "rx" | "ry" | "rz" => name.replacen('r', "R", 1),
        "sx" => "√X".into(),
        "id" | "u0" => "I".into(),
        "u2" | "u4" => "U".into(),
        "gphase" | "cphaseshift00" | "cphaseshift01" | "cphaseshift10" => "P".into(),
        _ if name.len() == 1 => name.to_ascii_uppercase(),
        _ => name.into(),
    };
    let is_own_inverse = matches!(call.name(), "x" | "y" | "z" | "h" | "swap");
    let mark = match call.power.abs() == 1.0 {
        true if is_adjoint != (call.power < 0.0) && !is_own_inverse => "†",
        true => "",
        false => "ᵏ",
    };
    name + mark
}
