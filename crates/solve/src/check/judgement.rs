//! What a check comes to, as values. The core words them.

use std::ops::Range;

use qpuzzle_circuit::Mask;
use qpuzzle_circuit::amplification::Rotation;

pub use crate::report::own::Verdict;

/// What a circuit sets out to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Phase,
    BitFlip { flag: usize },
    Search,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// A circuit that is no oracle has none.
    pub form: Option<Form>,
    pub target: Target,
    pub counterexample: Option<Counterexample>,
    /// What an oracle does with each input.
    pub marks: Option<Marks>,
    /// A whole search's chance of a solution.
    pub chance: Option<f64>,
    pub hints: Vec<Hint>,
}

/// The inputs that count as solutions.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub inputs: Mask,
    /// With an objective, they are the valid inputs whose value is at least as good as this.
    pub threshold: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Marks {
    pub marked: Mask,
    /// Those with a stray phase, or with a flag that is neither 0 nor 1.
    pub unclear: Mask,
    /// Those that leave some scratch qubit other than 0.
    pub dirty: Mask,
    /// Whether Grover's search with it only flips the signs of the marked inputs.
    pub is_pure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counterexample {
    pub input: usize,
    /// The flag of a bit-flip oracle, if the fault shows only when that starts at 1.
    pub raised: Option<usize>,
    pub fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// A search qubit does not come back. `is_mixed` says that it ends in superposition.
    Changes {
        qubit: usize,
        is_mixed: bool,
    },
    /// The input is marked although it is no solution, or the other way round.
    WrongMark,
    MixedFlag,
    /// Its phase is `angle` ahead of that of another input.
    StrayPhase {
        reference: usize,
        angle: f64,
    },
    Dirty {
        qubit: usize,
        is_mixed: bool,
    },
}

/// A usual mistake that would explain what was found.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    MarksNothing,
    BitsReversed,
    /// The variables are in order, but each has its low bit first.
    DigitsReversed,
    /// The names of the rules without which its marks would be right.
    Forgotten(Vec<String>),
    Complement,
    /// Besides its wrong marks, it leaves this scratch qubit set.
    AlsoDirty(usize),
    /// The chance is that of a right search with one of these numbers of iterations.
    Iterations(Vec<u32>),
    /// The likeliest outcome, which is no solution.
    Favours(usize),
    /// It would be correct if the search qubits were these, which are not the first.
    SearchQubitsAre(Range<usize>),
    /// Without its measurements it is a correct oracle.
    IsMeasuredOracle,
}

impl Judgement {
    /// The qubit that a bit-flip oracle flips.
    pub fn flag(&self) -> Option<usize> {
        match self.form? {
            Form::BitFlip { flag } => Some(flag),
            Form::Phase | Form::Search => None,
        }
    }
}

impl Fault {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Changes { .. } => Verdict::NotAnOracle,
            Self::WrongMark | Self::MixedFlag | Self::StrayPhase { .. } => Verdict::Wrong,
            Self::Dirty { .. } => Verdict::DirtyScratch,
        }
    }
}

impl Target {
    /// A faultless search for these inputs.
    pub fn rotation(&self) -> Rotation {
        Rotation {
            qubits: self.inputs.length().ilog2() as usize,
            marked: self.inputs.count() as u64,
        }
    }
}
