//! Checks a user's circuit against a problem: exactly, on every input, and with its phases.

mod budget;
mod goal;
mod hints;
mod judgement;
mod marking;
mod search;
mod subject;
mod survey;
mod trace;

use std::ops::Range;

use qpuzzle_circuit::qasm::Circuit;

pub use goal::Goal;
pub use judgement::{Counterexample, Fault, Form, Hint, Judgement, Marks, Target, Verdict};
pub(crate) use marking::refuse_reset;
pub use trace::{Level, Trace, Traced};

use crate::refusal::Refusal;
use crate::task::Task;
use crate::unchecked::Unchecked;

/// What the user has said about a circuit, where it does not say so itself.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub is_whole: bool,
    /// Each is a name such as `q[3]`, a register's name, or a place among all the qubits, from 0.
    pub search_qubits: Vec<String>,
}

/// A circuit whose search qubits come first.
pub struct Candidate {
    pub circuit: Circuit,
    is_whole: bool,
    has_listed_qubits: bool,
}

/// Knows one problem's solutions, and checks any number of circuits against them.
pub struct Examiner {
    pub goal: Goal,
}

impl Examiner {
    pub fn new(task: &Task) -> Result<Self, Refusal> {
        Ok(Self { goal: Goal::of(task)? })
    }

    pub fn candidate(&self, text: &str, declared: &Declared) -> Result<Candidate, Unchecked> {
        let circuit = Circuit::read(text).map_err(Unchecked::Text)?;
        let needed = self.goal.qubits();
        if circuit.qubits.len() < needed {
            return Err(Unchecked::TooFewQubits { qubits: circuit.qubits.len(), needed });
        }
        let is_whole = declared.is_whole || !circuit.measured.is_empty();
        let leaders = match declared.search_qubits.as_slice() {
            [] if circuit.measured.len() == needed => circuit.measured.clone(),
            [] => Vec::new(),
            names => listed_qubits(&circuit, names, needed)?,
        };
        let has_listed_qubits = !declared.search_qubits.is_empty();
        Ok(Candidate { circuit: circuit.led_by(&leaders), is_whole, has_listed_qubits })
    }

    pub fn judge(&self, candidate: &Candidate) -> Result<Judgement, Unchecked> {
        match candidate.is_whole {
            true => search::judge(&self.goal, &candidate.circuit),
            false => self.judge_oracle(candidate),
        }
    }

    fn judge_oracle(&self, candidate: &Candidate) -> Result<Judgement, Unchecked> {
        let circuit = &candidate.circuit;
        let mut judgement = marking::judge(&self.goal, circuit)?;
        let is_correct_with = |qubits: &Range<usize>| {
            let reordered = circuit.clone().led_by(&qubits.clone().collect::<Vec<_>>());
            marking::judge(&self.goal, &reordered).is_ok_and(|it| it.verdict == Verdict::Correct)
        };
        let is_astray = matches!(judgement.verdict, Verdict::Wrong | Verdict::NotAnOracle);
        if is_astray
            && !candidate.has_listed_qubits
            && let Some(qubits) = hints::other_search_qubits(circuit, self.goal.qubits())
            && is_correct_with(&qubits)
        {
            judgement.hints = vec![Hint::SearchQubitsAre(qubits)];
        }
        Ok(judgement)
    }
}

impl Candidate {
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }
}

fn listed_qubits(
    circuit: &Circuit,
    names: &[String],
    needed: usize,
) -> Result<Vec<usize>, Unchecked> {
    let mut listed = Vec::new();
    for name in names {
        let is_meant = |&qubit: &usize| {
            let own = &circuit.qubits[qubit];
            own == name || hints::register_of(own) == name || name.parse() == Ok(qubit)
        };
        let meant: Vec<usize> = (0..circuit.qubits.len()).filter(is_meant).collect();
        if meant.is_empty() || meant.iter().any(|qubit| listed.contains(qubit)) {
            return Err(Unchecked::BadSearchQubit {
                name: name.clone(),
                is_repeated: !meant.is_empty(),
            });
        }
        listed.extend(meant);
    }
    if listed.len() != needed {
        return Err(Unchecked::SearchQubitsListed { listed: listed.len(), needed });
    }
    Ok(listed)
}
