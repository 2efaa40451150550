//! Uniform guessing, the control for every other method.

use std::sync::Arc;

use qpuzzle_anneal::sampler::Sampler;
use qpuzzle_anneal::{Qubo, Rng};

use crate::model::{self, Model};
use crate::oracle::{Code, ENCODING, ENCODING_USAGE, Encoding};
use crate::parameter::Setting;
use crate::report::Detail;
use crate::report::sampling::Splitting;
use crate::sampling::{
    self, Guesses, MAX_STEPS, RUN_FIGURES, SMALL_SUB_SIZE, SPLIT, SPLIT_IF_ASKED_USAGES, SubSolver,
    is_split, runs_sub_solver, splitting_for_chip, sub_size,
};
use crate::shots::{SHOTS_FOR_A_PART, USUAL_SHOTS, shots_of};
use crate::{
    Engine, FigureId, Finder, Finding, Method, Nature, Prepared, Refusal, SHOTS, Task, Usage,
    Variant,
};

pub static METHOD: Method = Method {
    id: 11,
    key: "random",
    label: "Repeated guessing",
    nature: Nature::Classical,
    note: Some(
        "Guessing is classical, and is the control for the other solvers: each shot is a uniform \
         guess that learns nothing from the last. On a whole puzzle it guesses the bits that \
         Grover’s search would use, and a value that the QUBO has no bit for shows as a gap.",
    ),
    usages: &[model::USAGES, SPLIT_IF_ASKED_USAGES, USAGES],
    figures: &[RUN_FIGURES, &[FigureId::FinalEnergies]],
    engine: Engine::Local(prepare),
    circuit: None,
    runs_if_impossible: false,
    variant: Some(Variant { label: "Guessing, split like the chip", setting: chips_split }),
};

const USAGES: &[Usage] = &[
    Usage::of(&SHOTS).or_else(usual_shots).when(runs_sub_solver),
    ENCODING_USAGE.when(|task| !is_split(task) && task.rules().has_digits()),
    Usage::of(&MAX_STEPS).when(is_split),
];

/// On sub-problems that qubits could take, it guesses as often as they would be measured.
fn usual_shots(task: &Task) -> Setting {
    let is_small_part = is_split(task) && sub_size(task) <= SMALL_SUB_SIZE;
    SHOTS.to(Some(if is_small_part { SHOTS_FOR_A_PART } else { USUAL_SHOTS }))
}

/// A splitter does work of its own, so a split method needs a control that is split too.
fn chips_split(task: &Task) -> Option<Setting> {
    let splitting = splitting_for_chip(task);
    (splitting != Splitting::None).then(|| SPLIT.to(Some(splitting)))
}

fn prepare(task: Task) -> Result<Arc<dyn Prepared>, Refusal> {
    let encoding = task.get(&ENCODING).unwrap_or(Encoding::Plain);
    let code = Arc::new(Code::new(&Model::rules_for(&task), encoding));
    if code.qubits() == 0 {
        let only = Some(code.filling(0)).filter(|filling| task.problem.is_solution(filling));
        return Ok(Arc::new(Finding::new(only, Finder::given(0), Detail::None)));
    }
    let model = Model::of(&task)?;
    let guesser = Guesser { code, shots: shots_of(&task) };
    sampling::prepare(task, model, guesser)
}

struct Guesser {
    code: Arc<Code>,
    /// For the whole puzzle, or for each sub-problem.
    shots: u32,
}

impl SubSolver for Guesser {
    fn step_name(&self) -> &'static str {
        "guess"
    }

    fn takes_shots(&self) -> bool {
        true
    }

    fn on_part(&self, part: Arc<Qubo>, target: Option<f64>, rng: Rng) -> Box<dyn Sampler> {
        Box::new(Guesses::uniform(part, target, self.shots, rng))
    }

    /// The QUBO's own bits would be a weaker control: most of their states are no filling at all.
    fn on_whole(&self, model: &Model, mut rng: Rng) -> Box<dyn Sampler> {
        let code = self.code.clone();
        let legend = model.legend.clone();
        let guess = move || legend.ones_of(&code.values(|_| rng.coin()));
        Box::new(Guesses::new(model.qubo.clone(), model.target, self.shots, Box::new(guess)))
    }
}
