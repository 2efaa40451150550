//! Choosing how a QUBO is cut into sub-problems.

use qpuzzle_anneal::Rng;
use qpuzzle_anneal::split::{Qbsolv, QbsolvParts, Splitter};

use super::region::Region;
use crate::model::Model;
use crate::parameter::{Declaration, Form, Parameter, Place};
use crate::refusal::Refusal;
use crate::report::sampling::Splitting;
use crate::task::Task;
use crate::usage::Usage;

pub static SPLIT: Parameter<Option<Splitting>> = Parameter::new(Declaration {
    id: 14,
    key: "split",
    label: "Splitting",
    help: "How to cut the QUBO into sub-problems [default: none, unless a chip needs it]",
    form: Splitting::form(None),
    place: Place::Main,
    ..Declaration::USUAL
});

pub static SUB_SIZE: Parameter<u32> = Parameter::new(Declaration {
    id: 15,
    key: "sub-size",
    label: "Variables in a sub-problem",
    help: "The most variables in a sub-problem",
    form: Form::Whole { range: [2.0, 1000.0], default: Some(50) },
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

const SPLIT_USAGE: Usage = Usage::of(&SPLIT)
    .offering(|task, id| id != Splitting::Region as u16 || task.problem.neighbourhood().is_some());
const WHOLE_TABU_USAGE: Usage = Usage::of(&NO_WHOLE_TABU).when(is_qbsolv);
const SUB_SOLVER_USAGE: Usage = Usage::of(&NO_SUB_SOLVER).when(is_qbsolv);

/// For a sampler that takes a model of any size, and so splits only if it is asked to.
pub(crate) const SPLIT_USAGES: &[Usage] = &[
    SPLIT_USAGE.or_else(|_| SPLIT.to(Some(Splitting::None))),
    WHOLE_TABU_USAGE,
    SUB_SOLVER_USAGE,
    Usage::of(&SUB_SIZE).when(is_split),
];

/// For a chip, which gets a model whole only if it is no larger than a sub-problem.
pub(crate) const CHIP_SPLIT_USAGES: &[Usage] = &[
    SPLIT_USAGE.or_else(|task| SPLIT.to(Some(splitting_for_chip(task)))),
    WHOLE_TABU_USAGE,
    SUB_SOLVER_USAGE,
    Usage::of(&SUB_SIZE).when(|task| is_split(task) || fits_whole(task)),
];

/// How a settled task is split.
pub fn splitting(task: &Task) -> Splitting {
    task.get(&SPLIT).unwrap_or(Splitting::None)
}

pub(crate) fn is_split(task: &Task) -> bool {
    splitting(task) != Splitting::None
}

pub(crate) fn runs_sub_solver(task: &Task) -> bool {
    !(is_qbsolv(task) && task.get(&NO_SUB_SOLVER))
}

fn is_qbsolv(task: &Task) -> bool {
    splitting(task) == Splitting::Qbsolv
}

fn fits_whole(task: &Task) -> bool {
    Model::size_of(task.rules()) <= task.get(&SUB_SIZE) as usize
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

pub(crate) fn splitter(
    task: &Task,
    model: &Model,
    rng: Rng,
) -> Result<Option<Box<dyn Splitter>>, Refusal> {
    let size = task.get(&SUB_SIZE) as usize;
    Ok(match splitting(task) {
        Splitting::None => None,
        Splitting::Qbsolv => {
            let parts = QbsolvParts {
                whole_tabu: !task.get(&NO_WHOLE_TABU),
                sub_solver: !task.get(&NO_SUB_SOLVER),
            };
            Some(Box::new(Qbsolv::new(model.qubo.clone(), model.floor, size, parts, rng)))
        }
        Splitting::Region if task.problem.neighbourhood().is_some() => {
            Some(Box::new(Region::new(task.problem.clone(), model, size, rng)))
        }
        Splitting::Region => return Err(Refusal::NoNeighbourhood),
    })
}
