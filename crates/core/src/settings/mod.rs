//! Every setting of a run, in one table that the command line, the page and links all read.

mod choices;
mod value;

use serde::{Deserialize, Serialize};

use crate::Error;
pub use choices::*;
use value::Value;

/// Seeds stay below 2^53, so that JSON and JavaScript hold them exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// What a form or a `--help` text needs to know about a setting.
#[derive(Clone, Copy, Debug)]
pub struct SettingInfo {
    pub key: &'static str,
    pub help: &'static str,
    pub options: &'static [(&'static str, &'static str)],
    pub is_switch: bool,
    pub range: Option<(f64, f64)>,
}

impl SettingInfo {
    pub fn of(key: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|info| info.key == key)
    }

    fn refusal(&self, wanted: &str) -> Error {
        let range = self.range.map(|(low, high)| format!(" from {low} to {high}"));
        Error::new(format!(
            "The setting “{}” must be {wanted}{}.",
            self.key,
            range.unwrap_or_default()
        ))
    }

    fn check(&self, numbers: &[f64]) -> Result<(), Error> {
        let in_range = |(low, high)| numbers.iter().all(|number| (low..=high).contains(number));
        if self.range.is_none_or(in_range) { Ok(()) } else { Err(self.refusal("a number")) }
    }
}

macro_rules! settings {
    ($($(#[doc = $help:literal])+ $variant:ident $field:ident $key:literal: $type:ty = $default:expr, $range:expr;)*) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub struct Settings { $($(#[doc = $help])+ pub $field: $type,)* }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// One setting with its value.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Setting { $($variant($type),)* }

        pub const SETTINGS: &[SettingInfo] = &[$(SettingInfo {
            key: $key,
            help: concat!($($help),+).trim_ascii(),
            options: <$type as Value>::OPTIONS,
            is_switch: <$type as Value>::IS_SWITCH,
            range: $range,
        },)*];

        impl Setting {
            pub fn parse(key: &str, text: &str) -> Result<Self, Error> {
                let unknown = || Error::new(format!("There is no setting “{key}”."));
                let (info, text) = (SettingInfo::of(key).ok_or_else(unknown)?, text.trim());
                let setting = match key {
                    $($key => Value::parse(text).map(Self::$variant),)*
                    _ => return Err(unknown()),
                };
                let setting = setting.map_err(|wanted| info.refusal(&wanted))?;
                setting.check().map(|()| setting)
            }

            /// The key, and the value as text.
            pub fn spelled(&self) -> (&'static str, String) {
                match self { $(Self::$variant(value) => ($key, value.show()),)* }
            }

            pub(crate) fn check(&self) -> Result<(), Error> {
                let (key, numbers) = match self { $(Self::$variant(value) => ($key, value.numbers()),)* };
                SettingInfo::of(key).map_or(Ok(()), |info| info.check(&numbers))
            }
        }

        impl Settings {
            pub(crate) fn put(&mut self, setting: Setting) {
                match setting { $(Setting::$variant(value) => self.$field = value,)* }
            }

            pub fn list(&self) -> Vec<Setting> {
                vec![$(Setting::$variant(self.$field.clone()),)*]
            }
        }
    };
}

// Links store a setting by its position here and leave out one that has the value given here.
// So new settings go at the end, and these values never change: a new default belongs in `Run`.
settings! {
    /// The algorithm [default: grover for a Sudoku that it can take, else tabu]
    Solver solver "solver": Option<Solver> = None, None;
    /// The seed of every random choice [default: random]
    Seed seed "seed": u64 = 0, Some((0.0, MAX_SEED as f64));
    /// Grover iterations [default: the first peak]
    Iterations iterations "iterations": Option<u32> = None, Some((0.0, 2e6));
    /// Measurements of the final state
    Shots shots "shots": u32 = 1024, Some((1.0, 1e5));
    /// How blanks become qubits [default: pruned on 9x9, else plain]
    Encoding encoding "encoding": Option<Encoding> = None, None;
    /// Keep every amplitude, with no two-amplitude shortcut
    FullState full_state "full-state": bool = false, None;
    /// Where Grover gets its number of iterations
    Schedule schedule "schedule": Schedule = Schedule::Known, None;
    /// The oracle to simulate; the paper's are for the empty 2x2
    Oracle oracle "oracle": OracleKind = OracleKind::Compiled, None;
    /// Leave the rule with this number out of the oracle [default: none]
    SkipRule skip_rule "skip-rule": Option<u32> = None, Some((1.0, 1e4));
    /// The chance that a gate depolarises each qubit that it touches
    GateNoise gate_noise "gate-noise": f64 = 0.0, Some((0.0, 1.0));
    /// The chance that each measured bit is misread
    ReadoutError readout_error "readout-error": f64 = 0.0, Some((0.0, 0.5));
    /// The QUBO of a tiling
    Model model "model": ModelKind = ModelKind::Paper, None;
    /// A, the weight of the piece counts
    WeightA weight_a "weight-a": f64 = 1.0, Some((0.01, 1000.0));
    /// B, the weight of covering each cell once
    WeightB weight_b "weight-b": f64 = 1.0, Some((0.01, 1000.0));
    /// How to cut the QUBO into sub-problems [default: none, unless a chip needs it]
    Split split "split": Option<SplitKind> = None, None;
    /// The most variables in a sub-problem
    SubSize sub_size "sub-size": u32 = 50, Some((2.0, 1000.0));
    /// Turn off qbsolv's tabu search of the whole problem
    NoWholeTabu no_whole_tabu "no-whole-tabu": bool = false, None;
    /// Turn off qbsolv's sub-solver
    NoSubSolver no_sub_solver "no-sub-solver": bool = false, None;
    /// Give up after this many flips, or sub-problems when splitting [default: by size]
    MaxSteps max_steps "max-steps": Option<u64> = None, Some((1.0, 1e11));
    /// The length T of a quantum anneal, with ħ = 1
    AnnealTime anneal_time "anneal-time": f64 = 20.0, Some((0.0, 1000.0));
    /// QAOA layers, unless angles are given
    Layers layers "layers": u32 = 3, Some((1.0, 10.0));
    /// QAOA's cost angles, one a layer [default: optimised]
    Gammas gammas "gammas": Vec<f64> = Vec::new(), Some((-1000.0, 1000.0));
    /// QAOA's mixer angles, one a layer [default: optimised]
    Betas betas "betas": Vec<f64> = Vec::new(), Some((-1000.0, 1000.0));
    /// QAOA's mixer
    Mixer mixer "mixer": Mixer = Mixer::Standard, None;
    /// The graph of the virtual chip
    Chip chip "chip": ChipKind = ChipKind::Zephyr, None;
    /// The virtual chip's size m, as in C16, P16 or Z12 [default: the largest built]
    ChipSize chip_size "chip-size": Option<u32> = None, Some((1.0, 16.0));
    /// Chain strength, as a multiple of D-Wave's usual formula
    ChainStrength chain_strength "chain-strength": f64 = 2.0, Some((0.01, 100.0));
    /// Anneals in each chip job [default: 100 on hardware, 10 on the virtual chip]
    Reads reads "reads": Option<u32> = None, Some((1.0, 3000.0));
    /// The step of the timeline to show [default: the last]
    Step step "step": Option<u32> = None, None;
    /// The tab that a link opens
    View view "view": View = View::Run, None;
}
