//! A puzzle as the methods see it.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use crate::{Choice, Domain, Labels, Rules, Scoring, Searcher, Variable};

/// A puzzle of any kind. The methods with a body are extras, which a kind may leave out.
pub trait Problem: Debug + Send + Sync + RefUnwindSafe {
    /// Rules that the puzzle's solutions keep, and nothing else does.
    fn rules(&self) -> Rules;

    /// The kind's own checker, which alone calls a filling valid.
    fn is_solution(&self, filling: &[Choice]) -> bool;

    /// A variable's name on wires, in the matrix and in messages.
    fn name_of(&self, variable: &Variable) -> String;

    /// Text that reads back as this puzzle; empty if it has none.
    fn to_text(&self) -> String;

    /// What the search qubits stand for, as a clause. `is_pruned` says whether some variable
    /// holds only the values that its own rules allow.
    fn qubit_order(&self, is_pruned: bool) -> &'static str;

    /// The energy of the rules' QUBO, as it is written on a blackboard.
    fn energy_formula(&self) -> &'static str;

    fn habits(&self) -> Habits {
        Habits::default()
    }

    /// There is one exactly if the rules have an objective.
    fn scoring(&self) -> Option<Scoring> {
        None
    }

    fn labels(&self) -> Option<&dyn Labels> {
        None
    }

    /// Whether the user has set the QUBO's penalty below what the objective can change by.
    fn may_pay_to_break_a_rule(&self) -> bool {
        false
    }

    /// A warning for results that come from the QUBO, if its energy makes the puzzle trivial.
    fn energy_caveat(&self) -> Option<&'static str> {
        None
    }

    /// What one solution is called.
    fn solution_noun(&self) -> &'static str {
        "solution"
    }

    /// Rules over the same variables, with the same solutions, that make a cheaper oracle. They
    /// need only be right for a puzzle that has no [`Self::obstacle`].
    fn oracle_rules(&self) -> Option<Rules> {
        None
    }

    fn stronger(&self) -> Option<&dyn Stronger> {
        None
    }

    fn neighbourhood(&self) -> Option<&dyn Neighbourhood> {
        None
    }

    fn overlaps(&self) -> Option<&dyn Overlaps> {
        None
    }

    /// Why there is no solution, if that shows without a search.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// For a puzzle with no solution, a clause that names a small change which gives it one.
    fn way_out(&self) -> Option<String> {
        None
    }

    /// An exact search that is faster than plain backtracking over the rules.
    fn own_searcher(&self) -> Option<Box<dyn Searcher>> {
        None
    }
}

impl dyn Problem + '_ {
    /// A choice in words: the name of a bit, or a value and where it stands.
    pub fn describe(&self, choice: &Choice) -> String {
        let name = self.name_of(&choice.variable);
        match choice.variable.domain {
            Domain::Bit => name,
            Domain::UpTo(_) => format!("{} in {name}", choice.value),
        }
    }
}

/// How a puzzle is treated unless the user says otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// It is a search through its fillings, more than an energy to lower.
    pub is_searched: bool,
    /// Its variables hold only the values that their own rules allow.
    pub is_pruned: bool,
    /// It often has no solution, so the search for a proof of that goes on longer before a run.
    pub is_often_impossible: bool,
}

/// A second lowering, with exactly the same solutions, that samplers find easier.
pub trait Stronger {
    /// It may drop variables and add rules, by local tests and with no search.
    fn stronger_rules(&self) -> Rules;
}

/// Which choices exclude each other, for the mixer that never lets them meet.
pub trait Overlaps {
    /// Whether two different choices claim the same place.
    fn overlap(&self, first: &Choice, second: &Choice) -> bool;
}

/// Which choices lie near a gap, for splitting by region. Every variable must be a bit.
///
/// Each list holds positions in `variables`, and the `kept` ones have no conflict among them.
pub trait Neighbourhood {
    /// Whether a sampler would stall on the whole problem, and does better a patch at a time.
    fn is_better_split(&self) -> bool;

    /// Takes `wanted` in order, skipping whatever conflicts with what is already taken.
    fn without_conflicts(&self, variables: &[Variable], wanted: &[u32]) -> Vec<u32>;

    /// The variables that are worth trying in the gaps that `kept` leaves, in order.
    fn candidates(&self, variables: &[Variable], kept: &[u32]) -> Vec<u32>;

    /// For each of `kept`, how much it borders the gaps.
    fn contacts(&self, variables: &[Variable], kept: &[u32]) -> Vec<usize>;
}
