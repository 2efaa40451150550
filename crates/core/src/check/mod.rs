//! Checking users' circuits against a puzzle, with the result in words.

mod inspection;
mod template;

use qpuzzle_circuit::Cost;
use qpuzzle_circuit::qasm::Circuit;
use qpuzzle_puzzle::Choice;
use qpuzzle_solve::check::{self, Candidate, Judgement};
pub use qpuzzle_solve::check::{Declared, Form, Level, Traced, Verdict};
use qpuzzle_solve::{Unchecked, Wiped};
use serde::{Deserialize, Serialize};

pub use inspection::{Column, Drawn, Followed, Inspection, Sign, WireName};

use crate::error::Error;
use crate::run::Run;
use crate::wording::check::{CHANGES_ITS_INPUT, Case};
use crate::wording::unchecked;

/// Knows a puzzle's solutions in the run's encoding, and checks any number of circuits.
pub struct Examiner {
    run: Run,
    inner: check::Examiner,
}

/// One circuit's check.
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    pub verdict: Verdict,
    pub form: Option<Form>,
    /// The qubit that a bit-flip oracle flips, as its text names it.
    pub flag: Option<String>,
    /// It has no full stop.
    pub headline: &'static str,
    pub explanation: String,
    /// There are none for a circuit that could not be read.
    pub costs: Option<Costs>,
    pub counterexample: Option<Example>,
    /// A whole search's chance of a solution.
    pub chance: Option<f64>,
    /// With an objective, the value that an input had to reach to count as a solution.
    pub threshold: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    pub yours: Cost,
    /// Of our oracle, or of our whole search if the circuit is one.
    pub ours: Cost,
}

/// One input, in the puzzle's terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Example {
    /// The search bits, q0 first.
    pub bits: String,
    pub filling: Vec<Choice>,
    /// The squares of the first rule that it breaks.
    pub cells: Vec<usize>,
}

/// A circuit as far as it could be read and judged.
struct Examined {
    candidate: Option<Candidate>,
    judgement: Result<Judgement, Unchecked>,
}

impl Examiner {
    pub fn new(run: &Run) -> Result<Self, Error> {
        run.check()?;
        Ok(Self { run: run.clone(), inner: check::Examiner::new(&run.task())? })
    }

    pub fn check(&self, text: &str, declared: &Declared) -> Checked {
        self.worded(&self.examine(text, declared))
    }

    /// How the bits stand for the puzzle, as a sentence.
    pub fn bit_order(&self) -> String {
        self.inner.goal.rules.bit_order(self.run.puzzle.problem())
    }

    fn examine(&self, text: &str, declared: &Declared) -> Examined {
        match self.inner.candidate(text, declared) {
            Ok(candidate) => {
                Examined { judgement: self.inner.judge(&candidate), candidate: Some(candidate) }
            }
            Err(cause) => Examined { candidate: None, judgement: Err(cause) },
        }
    }

    fn worded(&self, Examined { candidate, judgement }: &Examined) -> Checked {
        let goal = &self.inner.goal;
        let costs = candidate
            .as_ref()
            .map(|it| Costs { yours: it.circuit.cost(), ours: goal.our_cost(it.is_whole()) });
        let judgement = match judgement {
            Ok(judgement) => judgement,
            Err(cause) => return Checked { costs, ..self.without_running(cause) },
        };
        let nothing = Circuit::default();
        let circuit = candidate.as_ref().map_or(&nothing, |candidate| &candidate.circuit);
        let case = Case { problem: self.run.puzzle.problem(), goal, circuit, judgement };
        Checked {
            verdict: judgement.verdict,
            form: judgement.form,
            flag: case.flag().map(String::from),
            headline: case.headline(),
            explanation: case.explanation(),
            costs,
            counterexample: judgement.counterexample.map(|it| self.example(it.input)),
            chance: judgement.chance,
            threshold: judgement.target.threshold,
        }
    }

    /// A reset is not simulated, but the verdict on it is plain all the same.
    fn without_running(&self, cause: &Unchecked) -> Checked {
        let unreadable = Checked::unreadable(unchecked::sentence(cause));
        match cause {
            Unchecked::Reset { wiped: Wiped::Input(input), .. } => Checked {
                verdict: Verdict::NotAnOracle,
                headline: CHANGES_ITS_INPUT,
                counterexample: Some(self.example(*input)),
                ..unreadable
            },
            Unchecked::Reset { wiped: Wiped::Flag, .. } => Checked {
                verdict: Verdict::Wrong,
                headline: "It resets its flag",
                counterexample: Some(self.example(0)),
                ..unreadable
            },
            _ => unreadable,
        }
    }

    fn example(&self, input: usize) -> Example {
        let goal = &self.inner.goal;
        Example {
            bits: goal.rules.code.bits(input as u64).replace(' ', ""),
            filling: goal.rules.code.filling(input as u64),
            cells: goal.broken_rule(input).map(|rule| rule.cells.clone()).unwrap_or_default(),
        }
    }
}

impl Checked {
    pub fn unreadable(explanation: String) -> Self {
        Self {
            verdict: Verdict::Unreadable,
            form: None,
            flag: None,
            headline: "The circuit cannot be checked",
            explanation,
            costs: None,
            counterexample: None,
            chance: None,
            threshold: None,
        }
    }

    /// The headline and the explanation together.
    pub fn reason(&self) -> String {
        format!("{}. {}", self.headline, self.explanation)
    }
}
