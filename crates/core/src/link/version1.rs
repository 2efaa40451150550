//! The settings of a version 1 link, which are stored by position and with no word of their type.

use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_puzzle::Search;
use qpuzzle_puzzle::exact::{FULL_BUDGET, searcher};
use qpuzzle_solve::amplify::{ITERATIONS, MAX_FULL_QUBITS, SKIP_RULE};
use qpuzzle_solve::oracle::Code;
use qpuzzle_solve::parameter::Value;

use super::stored::StoredSetting;
use crate::packing::take;
use crate::run::Run;

#[derive(Clone, Copy)]
enum Stored {
    Switch,
    Whole,
    Number,
    Numbers,
    OneOf,
    OptionalWhole,
    OptionalOneOf,
}

/// A setting's position here became its id, and so did the position of each alternative.
const SETTINGS: [Stored; 30] = [
    Stored::OptionalOneOf, // solver
    Stored::Whole,         // seed
    Stored::OptionalWhole, // iterations
    Stored::Whole,         // shots
    Stored::OptionalOneOf, // encoding
    Stored::Switch,        // full-state
    Stored::OneOf,         // schedule
    Stored::OneOf,         // oracle
    Stored::OptionalWhole, // skip-rule
    Stored::Number,        // gate-noise
    Stored::Number,        // readout-error
    Stored::OneOf,         // model
    Stored::Number,        // weight-a
    Stored::Number,        // weight-b
    Stored::OptionalOneOf, // split
    Stored::Whole,         // sub-size
    Stored::Switch,        // no-whole-tabu
    Stored::Switch,        // no-sub-solver
    Stored::OptionalWhole, // max-steps
    Stored::Number,        // anneal-time
    Stored::Whole,         // layers
    Stored::Numbers,       // gammas
    Stored::Numbers,       // betas
    Stored::OneOf,         // mixer
    Stored::OneOf,         // chip
    Stored::OptionalWhole, // chip-size
    Stored::Number,        // chain-strength
    Stored::OptionalWhole, // reads
    Stored::OptionalWhole, // step
    Stored::OneOf,         // view
];

pub(super) fn settings(bytes: &mut &[u8]) -> Option<Vec<StoredSetting>> {
    let mut settings = Vec::new();
    for _ in 0..take::<u32>(bytes)? {
        let id: u16 = take(bytes)?;
        let value = match SETTINGS.get(usize::from(id))? {
            Stored::Switch => Some(Value::Switch(take(bytes)?)),
            Stored::Whole => Some(Value::Whole(take(bytes)?)),
            Stored::Number => Some(Value::Number(take(bytes)?)),
            Stored::Numbers => Some(Value::Numbers(take(bytes)?)),
            Stored::OneOf => Some(Value::OneOf(take(bytes)?)),
            Stored::OptionalWhole => take::<Option<u64>>(bytes)?.map(Value::Whole),
            Stored::OptionalOneOf => take::<Option<u16>>(bytes)?.map(Value::OneOf),
        };
        settings.extend(value.map(|value| StoredSetting { id, value }));
    }
    Some(settings)
}

/// With a rule left out, such a link runs to the first peak of the intact oracle, and not to that
/// of the oracle that runs. Spelling that out keeps its result.
pub(super) fn keep_defaults(run: &mut Run) {
    if run.get(&SKIP_RULE).is_none() || run.get(&ITERATIONS).is_some() {
        return;
    }
    let task = run.settled();
    let qubits = Code::of(&task).qubits();
    if qubits <= MAX_FULL_QUBITS && run.ignored_among(&[&ITERATIONS.declaration]).is_empty() {
        // So few qubits need no counter, which is no part of the page's first download.
        let mut searcher = searcher(&*task.problem);
        let mut intact = Rotation { qubits, marked: 0 };
        while let Search::Found(_) = searcher.next_before(FULL_BUDGET) {
            intact.marked += 1;
        }
        run.settings.put(ITERATIONS.to(Some(intact.first_peak() as u32)));
    }
}
