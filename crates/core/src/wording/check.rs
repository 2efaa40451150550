//! A circuit's check in words: what is so, on which input it shows, and the likely mistake.

use qpuzzle_circuit::qasm::Circuit;
use qpuzzle_puzzle::Problem;
use qpuzzle_puzzle::text::shortened;
use qpuzzle_solve::check::{Counterexample, Fault, Form, Goal, Hint, Judgement, Verdict};

use super::numbers::{count, degrees, energy, grouped, percent};

/// With more search qubits than this, an input is given by its bits and not by their names.
const MAX_NAMED_QUBITS: usize = 6;
const MAX_NAMED_RULES: usize = 3;
pub(crate) const CHANGES_ITS_INPUT: &str = "This is not an oracle: it changes its input";
const ONLY_THE_OUTCOME: &str = "Only the outcome is judged, not how the circuit comes to it.";

pub fn verdict_key(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Correct => "correct",
        Verdict::Unreadable => "unreadable",
        Verdict::NotAnOracle => "not_an_oracle",
        Verdict::Wrong => "wrong",
        Verdict::DirtyScratch => "dirty_scratch",
    }
}

pub fn form_key(form: Form) -> &'static str {
    match form {
        Form::Phase => "phase",
        Form::BitFlip { .. } => "bit_flip",
        Form::Search => "search",
    }
}

/// A judgement with all that is needed to word it.
pub(crate) struct Case<'a> {
    pub problem: &'a dyn Problem,
    pub goal: &'a Goal,
    pub circuit: &'a Circuit,
    pub judgement: &'a Judgement,
}

impl Case<'_> {
    /// It has no full stop.
    pub fn headline(&self) -> &'static str {
        let Judgement { verdict, form, counterexample, hints, .. } = self.judgement;
        let is_phase = *form == Some(Form::Phase);
        match counterexample.map(|it| it.fault) {
            None if *verdict != Verdict::Correct => "This search falls short",
            None if *form == Some(Form::Search) => {
                "This search finds a solution as often as it should"
            }
            None if is_phase => "This is a correct phase oracle",
            None => "This is a correct bit-flip oracle",
            Some(Fault::Changes { .. }) => CHANGES_ITS_INPUT,
            Some(Fault::WrongMark) if hints.contains(&Hint::MarksNothing) => "It marks nothing yet",
            Some(Fault::WrongMark | Fault::MixedFlag) => "It marks the wrong inputs",
            Some(Fault::StrayPhase { .. }) => "It leaves a stray phase",
            Some(Fault::Dirty { .. }) if is_phase => {
                "The signs are right, but the scratch is not cleaned up"
            }
            Some(Fault::Dirty { .. }) => "The flag is right, but the scratch is not cleaned up",
        }
    }

    /// Whole sentences.
    pub fn explanation(&self) -> String {
        let finding = match (self.judgement.counterexample, self.judgement.chance) {
            (Some(counterexample), _) => self.of_counterexample(counterexample),
            (None, Some(chance)) => self.of_search(chance),
            (None, None) => self.of_correct_oracle(),
        };
        let hints = self.judgement.hints.iter().filter_map(|hint| self.of_hint(hint));
        let caveat = self.judgement.chance.map(|_| ONLY_THE_OUTCOME.into());
        [finding].into_iter().chain(hints).chain(caveat).collect::<Vec<_>>().join(" ")
    }

    /// What the circuit should mark or find, with its article.
    fn sought(&self) -> String {
        let target = &self.judgement.target;
        let number = target.inputs.count();
        match target.threshold.zip(self.problem.scoring()) {
            Some((value, scoring)) => {
                let inputs = count(number, "valid input");
                let standing = if target == self.goal.best() { ", the best" } else { " or better" };
                format!("the {inputs} whose {} is {}{standing}", scoring.name, energy(value))
            }
            None if number == 1 => format!("the one {}", self.problem.solution_noun()),
            None => format!("the {}", count(number, self.problem.solution_noun())),
        }
    }

    fn input(&self, input: usize) -> String {
        let rules = &self.goal.rules;
        let bits = rules.code.bits(input as u64);
        let label = rules.code.label(input as u64);
        if label != bits {
            return format!("the filling {label} (bits {bits})");
        }
        let names = rules.wires[..rules.search_qubits].iter().map(|wire| &wire.name);
        let are_brief = names.clone().all(|name| name.len() <= 8 && !name.contains(' '));
        if bits.is_empty() || rules.search_qubits > MAX_NAMED_QUBITS || !are_brief {
            return format!("the input {bits}");
        }
        let values: Vec<String> =
            names.zip(bits.chars()).map(|(name, bit)| format!("{name} = {bit}")).collect();
        values.join(", ")
    }

    pub fn flag(&self) -> Option<&str> {
        Some(&self.circuit.qubits[self.judgement.flag()?])
    }

    fn of_correct_oracle(&self) -> String {
        let inputs = count(self.judgement.target.inputs.length(), "input");
        let action = match self.flag() {
            Some(flag) => format!("It flips {flag}, from 0 or from 1, on"),
            None => "It flips the sign of".into(),
        };
        let target = &self.judgement.target;
        if target.inputs.is_none() {
            return format!("The puzzle has no solution, and it marks none of the {inputs}.");
        }
        let caveat = match self.goal.ignores_objective(target) {
            true => " That is every valid input, so it does nothing to find the best.",
            false => "",
        };
        format!(
            "{action} {}, and changes nothing else.{caveat} It was run on all {inputs}.",
            self.sought()
        )
    }

    fn of_search(&self, chance: f64) -> String {
        let rotation = self.judgement.target.rotation();
        let peak = rotation.first_peak();
        format!(
            "Its chance of measuring {} is {}. Grover’s search reaches {} at its first peak, after \
             {}.",
            self.sought(),
            percent(chance),
            percent(rotation.success(peak)),
            count(peak as u64, "iteration")
        )
    }

    fn of_counterexample(&self, Counterexample { input, raised, fault }: Counterexample) -> String {
        let name = |qubit: usize| &self.circuit.qubits[qubit];
        let start =
            raised.map(|flag| format!(" with {} starting at 1", name(flag))).unwrap_or_default();
        let on = format!("On {}{start}", self.input(input));
        match fault {
            Fault::Changes { qubit, is_mixed: true } => format!(
                "{on}, the search qubit {} ends in a superposition. An oracle gives each input back \
                 as it was, so look for an H that is not undone. If this is a whole search, measure \
                 its search qubits.",
                name(qubit)
            ),
            Fault::Changes { qubit, is_mixed: false } => format!(
                "{on}, the search qubit {} ends flipped. An oracle gives each input back as it was, \
                 so undo the gate that flips it.",
                name(qubit)
            ),
            Fault::WrongMark => format!("{on}, {}.", self.wrong_mark(input)),
            Fault::MixedFlag => format!(
                "{on}, the flag {} ends in a superposition. Look for an H that is not undone.",
                self.flag().unwrap_or_default()
            ),
            Fault::StrayPhase { reference, angle } => {
                let allowed = match self.flag() {
                    Some(_) => "A bit-flip oracle gives all inputs the same phase",
                    None => "A mark is a turn of 180°, and any other spoils the search",
                };
                let start = if raised.is_some() { " with the flag at 0" } else { "" };
                format!(
                    "{on}, the phase is turned by {} against that on {}{start}. {allowed}. Look for \
                     a phase gate, or a relative-phase Toffoli such as rccx, that is not undone.",
                    degrees(angle),
                    self.input(reference)
                )
            }
            Fault::Dirty { qubit, is_mixed } => format!(
                "{on}, the scratch qubit {} ends {}, not at 0. The next iteration would start \
                 from that. Uncompute it: after the mark, undo each earlier gate, the last one first.",
                name(qubit),
                if is_mixed { "in a superposition" } else { "at 1" }
            ),
        }
    }

    fn wrong_mark(&self, input: usize) -> String {
        let mark = self.flag().map_or("the sign".into(), |flag| format!("the flag {flag}"));
        let target = &self.judgement.target;
        let score = self.goal.value_of(input).zip(self.problem.scoring());
        let value =
            score.map(|(value, scoring)| format!("its {} is {}", scoring.name, energy(value)));
        if target.inputs.has(input) {
            let merit = match value {
                Some(value) => format!("{value}, so it is among {}", self.sought()),
                None => "it keeps every rule".into(),
            };
            return format!("{mark} is not flipped, although {merit}");
        }
        let flaw = match self.goal.broken_rule(input) {
            Some(rule) => format!("it breaks the rule “{}”", rule.name),
            None => {
                format!("{}, which leaves it out of {}", value.unwrap_or_default(), self.sought())
            }
        };
        format!("{mark} is flipped, although {flaw}")
    }

    fn of_hint(&self, hint: &Hint) -> Option<String> {
        Some(match hint {
            // The headline says the rest.
            Hint::MarksNothing => {
                let uncalled = self.circuit.last_definition.as_ref();
                let name = shortened(uncalled.filter(|_| self.circuit.calls.is_empty())?, 40);
                format!("The gate “{name}” is defined but never used. Apply it to the qubits.")
            }
            Hint::SearchQubitsAre(qubits) => {
                let names = &self.circuit.qubits[qubits.clone()];
                format!(
                    "It would be right if its search qubits were {} to {}. Declare those first, or \
                     name them with --search-qubits.",
                    names.first()?,
                    names.last()?
                )
            }
            Hint::BitsReversed => "It would be right with the bit order reversed. Here the first \
                qubit is the leftmost bit, where Qiskit writes it on the right."
                .into(),
            Hint::DigitsReversed => "It would be right with the bit order reversed within each \
                value. Here the high bit of a value comes first."
                .into(),
            Hint::Forgotten(rules) => {
                let named = rules.iter().take(MAX_NAMED_RULES).map(|rule| format!("“{rule}”"));
                let others = rules.len().saturating_sub(MAX_NAMED_RULES);
                let more = (others > 0).then(|| format!("{} more", grouped(others)));
                let mut items: Vec<String> = named.chain(more).collect();
                let last = items.pop()?;
                let list = if items.is_empty() {
                    last
                } else {
                    format!("{} and {last}", items.join(", "))
                };
                let noun = if rules.len() == 1 { "rule" } else { "rules" };
                format!(
                    "It has forgotten the {noun} {list}: it marks exactly what keeps the others."
                )
            }
            Hint::Complement => format!(
                "It flags the complement: exactly the inputs that it should not. Add “x {};”.",
                self.flag()?
            ),
            Hint::AlsoDirty(qubit) => {
                format!(
                    "The scratch qubit {} is not cleaned up either.",
                    self.circuit.qubits[*qubit]
                )
            }
            Hint::Iterations(counts) if counts[0] == 0 => "That is no better than a guess, so its \
                oracle may mark nothing, or it has the wrong number of iterations."
                .into(),
            Hint::Iterations(counts) => format!(
                "It seems to have the wrong number of iterations: a right search gives this chance \
                 after {}.",
                counts.iter().map(|&k| grouped(k)).collect::<Vec<_>>().join(" or ")
            ),
            Hint::Favours(outcome) => {
                let rule = self
                    .goal
                    .broken_rule(*outcome)
                    .map(|it| format!(", which breaks the rule “{}”", it.name));
                format!(
                    "Its likeliest outcome is {}{}.",
                    self.input(*outcome),
                    rule.unwrap_or_default()
                )
            }
            Hint::IsMeasuredOracle => "It is a correct oracle that was taken for a whole search. \
                Take out its measurements, or leave out --whole."
                .into(),
        })
    }
}
