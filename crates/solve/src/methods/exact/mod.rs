//! Classical backtracking, to the first solution or, with an objective, to the best.

mod best;

use std::sync::Arc;

use qpuzzle_puzzle::exact::{FULL_BUDGET, Optimiser, Proof, Ties, searcher};
use qpuzzle_puzzle::{Choice, Search, Searcher};

use crate::report::Detail;
use crate::sampling::{DELEGATED_SPLIT_USAGES, MAY_SPLIT_USAGE, RUN_FIGURES, delegate};
use crate::{
    Activity, Advance, Ending, Engine, FigureId, Finder, Finding, Heavy, Method, Nature, Prepared,
    Refusal, Task, Work, model,
};

pub static METHOD: Method = Method {
    id: 8,
    key: "exact",
    label: "Exact search",
    nature: Nature::Classical,
    note: Some(
        "Backtracking is classical and complete: if it finishes without a solution, there is none.",
    ),
    usages: &[&[MAY_SPLIT_USAGE]],
    figures: &[&[FigureId::Answer, FigureId::Effort]],
    engine: Engine::Local(prepare),
    circuit: None,
    runs_if_impossible: true,
    variant: None,
};

pub(super) static SPLIT_FORM: Method = Method {
    note: Some(
        "Branch and bound is classical. It finds the lowest state of each sub-problem, so it shows \
         how far a perfect sub-solver would get with this splitter.",
    ),
    usages: &[DELEGATED_SPLIT_USAGES, model::USAGES],
    figures: &[RUN_FIGURES, &[FigureId::FinalEnergies]],
    engine: Engine::Heavy { has_circuit: false },
    runs_if_impossible: false,
    ..METHOD
};

pub(super) const SPLIT: Heavy = Heavy {
    method: &SPLIT_FORM,
    prepare: |task| delegate::prepare(task, prepare, usize::MAX),
    circuit: None,
};

struct ExactJob {
    task: Task,
    searcher: Box<dyn Searcher>,
}

fn prepare(task: Task) -> Result<Arc<dyn Prepared>, Refusal> {
    if let Some(optimiser) = Optimiser::new(task.rules(), Ties::Skip) {
        return Ok(Arc::new(best::BestJob { task, optimiser }));
    }
    let searcher = searcher(&*task.problem);
    Ok(Arc::new(ExactJob { task, searcher }))
}

/// The plan is a job that has not started. The seed plays no part.
impl Prepared for ExactJob {
    fn start(self: Arc<Self>, _seed: u64, _record: bool) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(Self { task: self.task.clone(), searcher: self.searcher.fork() }))
    }
}

impl Work for ExactJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        let found = self.searcher.advance();
        let moves = self.searcher.moves();
        let fraction = self.searcher.steps() as f64 / FULL_BUDGET as f64;
        let variables = &self.task.rules().variables;
        let ending = match found {
            Search::Paused if fraction < 1.0 => {
                return Ok(Advance::working(fraction, Activity::Backtracking { moves }));
            }
            Search::Paused => Ending::NotFound,
            Search::Exhausted => Ending::Impossible(Proof::Exhausted),
            Search::Found(literals) => {
                let filling = Choice::filling(variables, literals);
                let is_solution = self.task.problem.is_solution(&filling);
                if is_solution { Ending::Found(filling) } else { Ending::NotFound }
            }
        };
        let finder = Finder::given(variables.len());
        Ok(Advance::done(Finding { ending, finder, sequel: None, detail: Detail::Exact { moves } }))
    }
}
