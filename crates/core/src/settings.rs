//! The parameters that every run has, and the list of all parameters.

use qpuzzle_solve::parameter::{Alternative, Declaration, Form, Parameter, Setting};
use qpuzzle_solve::{Method, alternatives, methods};

/// Seeds stay below 2^53, so that JSON and JavaScript hold them exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

alternatives! {
    /// What the page can put on its stage, in the order of the tabs. `Run` stands for a run's first.
    View {
        Run = 0, "run", "Run";
        Patch = 31, "patch", "Patch";
        Rounds = 29, "rounds", "Rounds";
        Amplitudes = 6, "amplitudes", "Amplitudes";
        Levels = 7, "levels", "Levels";
        States = 8, "states", "States";
        Energy = 9, "energy", "Energy";
        Effort = 10, "effort", "Effort";
        Rotation = 11, "rotation", "Rotation";
        Chance = 12, "chance", "Chance";
        Circuit = 13, "circuit", "Circuit";
        Oracle = 14, "oracle", "Oracle";
        YourOracle = 30, "your-oracle", "Your oracle";
        Counting = 15, "counting", "Counting";
        Tries = 16, "tries", "Tries";
        Choices = 17, "choices", "Choices";
        Landscape = 18, "landscape", "Landscape";
        Optimiser = 19, "optimiser", "Optimiser";
        Depth = 20, "depth", "Depth";
        Time = 21, "time", "Time";
        Shots = 22, "shots", "Shots";
        Schedule = 23, "schedule", "Schedule";
        Replicas = 24, "replicas", "Replicas";
        Account = 25, "account", "D-Wave";
        Chip = 4, "chip", "Chip";
        Strength = 26, "strength", "Strength";
        Qubo = 2, "qubo", "QUBO";
        Experiment = 3, "experiment", "Experiment";
        Weights = 27, "weights", "Weights";
        Cost = 1, "cost", "Cost";
        Compare = 5, "compare", "Compare";
        Notes = 28, "notes", "Notes";
    }
}

static METHODS: [Alternative; methods::ALL.len()] = {
    let mut all = [Alternative { id: 0, key: "", label: "" }; methods::ALL.len()];
    let mut place = 0;
    while place < all.len() {
        let method = methods::ALL[place];
        all[place] = Alternative { id: method.id, key: method.key, label: method.label };
        place += 1;
    }
    all
};

/// A method's id.
pub static SOLVER: Parameter<Option<u16>> = Parameter::new(Declaration {
    id: 0,
    key: "solver",
    label: "Solver",
    help: "The algorithm [default: grover for a search that it can take, sa for a large model or \
           cut, else tabu]",
    form: Form::OneOf { alternatives: &METHODS, default: None },
    ..Declaration::USUAL
});

pub static SEED: Parameter<u64> = Parameter::new(Declaration {
    id: 1,
    key: "seed",
    label: "Seed",
    help: "The seed of every random choice [default: random]",
    form: Form::Whole { range: [0.0, MAX_SEED as f64], default: Some(0) },
    is_compared: true,
    ..Declaration::USUAL
});

pub static STEP: Parameter<Option<u32>> = Parameter::new(Declaration {
    id: 28,
    key: "step",
    label: "Step",
    help: "The step of the timeline to show [default: the last]",
    form: Form::Whole { range: [0.0, u32::MAX as f64], default: None },
    ..Declaration::USUAL
});

pub static VIEW: Parameter<View> = Parameter::new(Declaration {
    id: 29,
    key: "view",
    label: "View",
    help: "The tab that a link opens; `run` is the solver's first",
    form: View::form(Some(View::Run)),
    ..Declaration::USUAL
});

/// The parameters that belong to the run, whatever its method.
pub static OF_EVERY_RUN: [&Declaration; 4] =
    [&SOLVER.declaration, &SEED.declaration, &STEP.declaration, &VIEW.declaration];

/// The setting that chooses a method.
pub fn solver(method: &Method) -> Setting {
    SOLVER.to(Some(method.id))
}

/// One that several methods share comes several times.
fn declared() -> impl Iterator<Item = &'static Declaration> {
    let usages = methods::ALL.iter().flat_map(|method| method.usages());
    OF_EVERY_RUN.into_iter().chain(usages.map(|usage| usage.declaration))
}

/// Every parameter, once, in order of id.
pub fn all() -> Vec<&'static Declaration> {
    let mut all: Vec<_> = declared().collect();
    tiny_sort::stable::sort_by_key(&mut all, |declaration| declaration.id);
    all.dedup_by_key(|declaration| declaration.key);
    all
}

pub fn with_key(key: &str) -> Option<&'static Declaration> {
    declared().find(|declaration| declaration.key == key)
}

pub fn with_id(id: u16) -> Option<&'static Declaration> {
    declared().find(|declaration| declaration.id == id)
}

/// A setting as it is written on the command line.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelled {
    pub key: &'static str,
    pub value: String,
}

pub fn spell(setting: &Setting) -> Option<Spelled> {
    let declaration = with_id(setting.id)?;
    Some(Spelled { key: declaration.key, value: declaration.spell(setting.value.as_ref()) })
}
