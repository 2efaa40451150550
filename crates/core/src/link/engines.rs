//! Which runs each engine changed the samples of. The numbers here are facts about past engines, so
//! they stay as they are when the solvers' own constants are tuned.

use qpuzzle_solve::model::Model;
use qpuzzle_solve::report::sampling::Splitting;
use qpuzzle_solve::sampling::{splitting, sub_size};
use qpuzzle_solve::{Method, Task, methods};

use crate::run::Run;

impl Run {
    /// The first engine that gave this run the samples that it gets now.
    #[doc(hidden)]
    pub fn oldest_like_engine(&self) -> u32 {
        let task = self.settled();
        if is_changed_by_engine_3(self.method(), &task) {
            3
        } else if splitting(&task) == Splitting::Qbsolv {
            2
        } else {
            1
        }
    }
}

fn is_changed_by_engine_3(method: &Method, task: &Task) -> bool {
    if !method.reads_qubo() {
        return false;
    }
    let variables = Model::size_of(task.rules());
    let split = splitting(task);
    let is_sparse_or_swept = task.problem.neighbourhood().is_none() && variables > 256;
    let has_larger_budget = split != Splitting::None && variables > 6000;
    let lifts_more = split == Splitting::Region && sub_size(task) <= 24;
    let ends_on_a_shot = split == Splitting::Region && *method == methods::random::METHOD;
    is_sparse_or_swept || has_larger_budget || lifts_more || ends_on_a_shot
}
