//! The settings that pick one of a few named options.
//!
//! Links store an option by its position, so new ones go at the end.

use serde::{Deserialize, Serialize};

use super::value::Value;

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident $key:literal $label:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name on the command line.
            pub fn key(self) -> &'static str {
                Self::OPTIONS[self as usize].0
            }

            /// The name on the page.
            pub fn label(self) -> &'static str {
                Self::OPTIONS[self as usize].1
            }
        }

        impl Value for $name {
            const OPTIONS: &[(&str, &str)] = &[$(($key, $label),)*];

            fn parse(text: &str) -> Result<Self, String> {
                let found = Self::ALL.iter().find(|option| option.key().eq_ignore_ascii_case(text));
                found.copied().ok_or_else(|| format!("one of {}", [$($key),*].join(", ")))
            }

            fn show(&self) -> String {
                self.key().into()
            }
        }
    )*};
}

choices! {
    Solver {
        Grover "grover" "Grover’s search",
        Duality "duality" "Duality computing",
        Qaoa "qaoa" "QAOA",
        Adiabatic "adiabatic" "Quantum annealing",
        Tabu "tabu" "Tabu search",
        Sa "sa" "Simulated annealing",
        Sqa "sqa" "Path-integral annealing",
        VirtualQpu "virtual-qpu" "Virtual chip",
        Exact "exact" "Exact search",
        Dwave "dwave" "D-Wave QPU",
        DwaveHybrid "dwave-hybrid" "D-Wave Leap hybrid",
    }
    Encoding {
        Plain "plain" "Plain: every digit",
        Pruned "pruned" "Pruned: digits the clues allow",
    }
    /// How Grover's search gets its number of iterations.
    Schedule {
        Known "known" "From a classical count",
        Bbht "bbht" "Random tries (BBHT)",
        Counting "counting" "From quantum counting",
    }
    OracleKind {
        Compiled "compiled" "Compiled from the rules",
        NoUncompute "no-uncompute" "No uncomputation",
        Paper "paper" "The paper’s, as printed",
        PaperRepaired "paper-repaired" "The paper’s, repaired",
    }
    ModelKind {
        Paper "paper" "The paper’s",
        Strong "strong" "Strong: no sealed pockets",
    }
    SplitKind {
        None "none" "None: the whole model",
        Qbsolv "qbsolv" "qbsolv (the paper’s)",
        Region "region" "Region around a gap",
    }
    Mixer {
        Standard "standard" "Standard",
        NoOverlap "no-overlap" "No overlaps",
    }
    ChipKind {
        Zephyr "zephyr" "Zephyr (Advantage2)",
        Pegasus "pegasus" "Pegasus (Advantage)",
        Chimera "chimera" "Chimera (the paper’s 2000Q)",
    }
    /// The page's tabs.
    View {
        Run "run" "Run",

        Cost "cost" "Cost",
        Qubo "qubo" "QUBO",
        Experiment "experiment" "Experiment",
        Chip "chip" "Chip",
        Compare "compare" "Compare",

    }
}

/// What a solver runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nature {
    SimulatedQuantum,
    Classical,
    Hardware,
}

impl Nature {
    pub fn label(self) -> &'static str {
        match self {
            Self::SimulatedQuantum => "simulated quantum",
            Self::Classical => "classical",
            Self::Hardware => "D-Wave hardware",
        }
    }
}

impl Solver {
    pub fn nature(self) -> Nature {
        match self {
            Self::Grover | Self::Duality | Self::Qaoa | Self::Adiabatic => Nature::SimulatedQuantum,
            Self::Tabu | Self::Sa | Self::Sqa | Self::VirtualQpu | Self::Exact => Nature::Classical,
            Self::Dwave | Self::DwaveHybrid => Nature::Hardware,
        }
    }

    pub fn uses_oracle(self) -> bool {
        matches!(self, Self::Grover | Self::Duality)
    }

    pub fn uses_qubo(self) -> bool {
        !self.uses_oracle() && self != Self::Exact
    }

    pub fn uses_chip(self) -> bool {
        matches!(self, Self::VirtualQpu | Self::Dwave)
    }

    /// Whether it samples a QUBO on this device, with no quantum mechanics.
    pub fn is_local_sampler(self) -> bool {
        self.uses_qubo() && self.nature() == Nature::Classical
    }

    pub fn can_split(self) -> bool {
        self.is_local_sampler() || self.uses_chip()
    }
}
