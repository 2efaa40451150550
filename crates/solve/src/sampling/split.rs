//! Choosing how a QUBO is cut into sub-problems.

use qpuzzle_anneal::Rng;
use qpuzzle_anneal::split::{Qbsolv, QbsolvParts, Splitter};

use super::region::{Region, SMALL_SUB_SIZE};
use crate::model::Model;
use crate::parameter::{Declaration, Form, Parameter, Place};
use crate::refusal::Refusal;
use crate::report::sampling::Splitting;
use crate::shots::{SHOTS, SHOTS_FOR_A_PART};
use crate::task::Task;
use crate::usage::Usage;

/// The tiling paper's.
const USUAL_SUB_SIZE: u32 = 50;
const LARGE_BOARD_SUB_SIZE: u32 = 200;
/// A state of so many qubits takes milliseconds to evolve.
pub const SIMULATED_SUB_SIZE: u32 = 12;

pub static SPLIT: Parameter<Option<Splitting>> = Parameter::new(Declaration {
    id: 14,
    key: "split",
    label: "Splitting",
    help: "How to cut the QUBO into sub-problems [default: none, unless a chip or a large board \
           needs it]",
    form: Splitting::form(None),
    place: Place::Main,
    ..Declaration::USUAL
});

pub static SUB_SIZE: Parameter<Option<u32>> = Parameter::new(Declaration {
    id: 15,
    key: "sub-size",
    label: "Variables in a sub-problem",
    help: "The most variables in a sub-problem [default: 50; 12 for simulated qubits, and 200 for a \
           sampler on a large board]",
    form: Form::Whole { range: [2.0, 1000.0], default: None },
    ..Declaration::USUAL
});

pub static NO_WHOLE_TABU: Parameter<bool> = Parameter::new(Declaration {
    id: 16,
    key: "no-whole-tabu",
    label: "Turn off the whole-problem tabu",
    help: "Turn off qbsolv's tabu search of the whole problem",
    form: Form::Switch,
    place: Place::Main,
    ..Declaration::USUAL
});

pub static NO_SUB_SOLVER: Parameter<bool> = Parameter::new(Declaration {
    id: 17,
    key: "no-sub-solver",
    label: "Turn off the sub-solver",
    help: "Turn off qbsolv's sub-solver",
    form: Form::Switch,
    place: Place::Main,
    ..Declaration::USUAL
});

pub static MAX_STEPS: Parameter<Option<u64>> = Parameter::new(Declaration {
    id: 18,
    key: "max-steps",
    label: "Give up after this many steps",
    help: "Give up after this many flips, or sub-problems when splitting [default: by size]",
    form: Form::Whole { range: [1.0, 1e11], default: None },
    ..Declaration::USUAL
});

pub static SWEEPS: Parameter<Option<u64>> = Parameter::new(Declaration {
    id: 32,
    key: "sweeps",
    label: "Sweeps of one cooling",
    help: "Make a run of sa one cooling, of so many passes over the variables [default: several \
           coolings, by size]",
    form: Form::Whole { range: [1.0, 1e9], default: None },
    ..Declaration::USUAL
});

const SPLIT_USAGE: Usage = Usage::of(&SPLIT)
    .offering(|task, id| id != Splitting::Region as u16 || task.problem.neighbourhood().is_some());
const WHOLE_TABU_USAGE: Usage = Usage::of(&NO_WHOLE_TABU).when(is_qbsolv);
const SUB_SOLVER_USAGE: Usage = Usage::of(&NO_SUB_SOLVER).when(is_qbsolv);

const SUB_SIZE_USAGE: Usage = Usage::of(&SUB_SIZE).or_else(|_| SUB_SIZE.to(Some(USUAL_SUB_SIZE)));

/// For a sampler that takes a model of any size, and so splits only a board that would stall it.
pub(crate) const SPLIT_USAGES: &[Usage] = &[
    SPLIT_USAGE.or_else(|task| {
        // One cooling of the whole model is a wish that a split would not keep.
        let splits = is_large_board(task) && !task.settings.has(&SWEEPS.declaration);
        SPLIT.to(Some(if splits { Splitting::Region } else { Splitting::None }))
    }),
    WHOLE_TABU_USAGE,
    SUB_SOLVER_USAGE,
    SUB_SIZE_USAGE.when(is_split).or_else(|task| {
        let is_roomy = splitting(task) == Splitting::Region && is_large_board(task);
        SUB_SIZE.to(Some(if is_roomy { LARGE_BOARD_SUB_SIZE } else { USUAL_SUB_SIZE }))
    }),
];

/// For the control, which must not be helped by a splitter unasked.
pub(crate) const SPLIT_IF_ASKED_USAGES: &[Usage] = &[
    SPLIT_USAGE.or_else(|_| SPLIT.to(Some(Splitting::None))),
    WHOLE_TABU_USAGE,
    SUB_SOLVER_USAGE,
    SUB_SIZE_USAGE.when(is_split),
];

/// For a chip, which gets a model whole only if it is no larger than a sub-problem.
pub(crate) const CHIP_SPLIT_USAGES: &[Usage] = &[
    SPLIT_USAGE.or_else(|task| SPLIT.to(Some(splitting_for_chip(task)))),
    WHOLE_TABU_USAGE,
    SUB_SOLVER_USAGE,
    SUB_SIZE_USAGE.when(|task| is_split(task) || fits_whole(task)),
];

/// For a method that is no sampler. Asking for a split turns it into its form for sub-problems.
pub(crate) const MAY_SPLIT_USAGE: Usage =
    SPLIT_USAGE.or_else(|_| SPLIT.to(Some(Splitting::None))).when(can_split);

/// For that form.
pub(crate) const DELEGATED_SPLIT_USAGES: &[Usage] = &[
    SPLIT_USAGE,
    WHOLE_TABU_USAGE,
    SUB_SOLVER_USAGE,
    Usage::of(&SUB_SIZE).or_else(|_| SUB_SIZE.to(Some(SIMULATED_SUB_SIZE))),
    Usage::of(&MAX_STEPS),
];

pub(crate) const PART_SHOTS_USAGE: Usage =
    Usage::of(&SHOTS).or_else(|_| SHOTS.to(Some(SHOTS_FOR_A_PART))).when(runs_sub_solver);

/// Whether the task's problem can be split in the way that is asked for.
pub(crate) fn can_split(task: &Task) -> bool {
    splitting(task) != Splitting::Region || task.problem.neighbourhood().is_some()
}

pub fn sub_size(task: &Task) -> usize {
    task.get(&SUB_SIZE).unwrap_or(USUAL_SUB_SIZE) as usize
}

/// A larger model needs more sub-problems, and so do sub-problems that are small.
pub(super) fn subproblem_budget(task: &Task, model: &Model) -> u64 {
    const RANGE: [u64; 2] = [3000, 30_000];
    let is_small = splitting(task) == Splitting::Region && sub_size(task) <= SMALL_SUB_SIZE;
    let variables = model.qubo.variables() as u64;
    let usual = if is_small { 10 * variables } else { variables / 2 };
    task.get(&MAX_STEPS).unwrap_or(usual.clamp(RANGE[0], RANGE[1]))
}

fn is_large_board(task: &Task) -> bool {
    task.problem.neighbourhood().is_some_and(|near| near.is_better_split())
}

/// How a settled task is split.
pub fn splitting(task: &Task) -> Splitting {
    task.get(&SPLIT).unwrap_or(Splitting::None)
}

pub fn is_split(task: &Task) -> bool {
    splitting(task) != Splitting::None
}

pub(crate) fn runs_sub_solver(task: &Task) -> bool {
    !(is_qbsolv(task) && task.get(&NO_SUB_SOLVER))
}

fn is_qbsolv(task: &Task) -> bool {
    splitting(task) == Splitting::Qbsolv
}

fn fits_whole(task: &Task) -> bool {
    Model::size_of(task.rules()) <= sub_size(task)
}

pub(crate) fn splitting_for_chip(task: &Task) -> Splitting {
    if fits_whole(task) {
        Splitting::None
    } else if task.problem.neighbourhood().is_some() {
        Splitting::Region
    } else {
        Splitting::Qbsolv
    }
}

/// The task must be split. `may_end_on_repair` lets a solution count that no sample gave as it is.
pub(crate) fn splitter(
    task: &Task,
    model: &Model,
    may_end_on_repair: bool,
    rng: Rng,
) -> Result<Box<dyn Splitter>, Refusal> {
    let size = sub_size(task);
    if !can_split(task) {
        return Err(Refusal::NoNeighbourhood);
    }
    if splitting(task) == Splitting::Region {
        let problem = task.problem.clone();
        return Ok(Box::new(Region::new(problem, model, size, may_end_on_repair, rng)));
    }
    let parts = QbsolvParts {
        whole_tabu: !task.get(&NO_WHOLE_TABU),
        sub_solver: !task.get(&NO_SUB_SOLVER),
    };
    Ok(Box::new(Qbsolv::new(model.qubo.clone(), model.target, size, parts, rng)))
}
