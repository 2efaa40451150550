//! Any method that takes an objective, as the sub-solver of a split.
//!
//! Each sub-problem becomes a small task of its own, which the method prepares and runs as it would
//! a user's QUBO. Only what the method measured comes back: never the simulator's knowledge of the
//! lowest state.

mod problem;
mod reply;

use std::sync::Arc;

use qpuzzle_anneal::split::SubProblem;
use qpuzzle_anneal::{Qubo, Rng};

use super::job::Sampling;
use super::part::{PartWork, Reply};
use super::plan::{Delegate, SamplePlan, Solver};
use super::split::{SPLIT, sub_size};
use crate::method::Prepare;
use crate::model::{Legend, Model};
use crate::refusal::Refusal;
use crate::task::Task;
use crate::work::{Advance, Prepared, Work};
use problem::Part;

/// `prepare` is the method's own, and `limit` the most variables that it takes.
pub(crate) fn prepare(
    task: Task,
    prepare: Prepare,
    limit: usize,
) -> Result<Arc<dyn Prepared>, Refusal> {
    let model = Model::of(&task)?;
    let size = sub_size(&task).min(model.qubo.variables());
    if size > limit {
        return Err(Refusal::SubProblemTooLarge { size, limit });
    }
    let mut whole = task.clone();
    whole.settings.put(SPLIT.unset());
    let delegate = Delegated { whole, legend: model.legend.clone(), prepare };
    let solver = Solver::Delegate(Box::new(delegate));
    Ok(Arc::new(Sampling(Arc::new(SamplePlan { task, model, solver }))))
}

struct Delegated {
    /// With the settings that each part gets.
    whole: Task,
    legend: Arc<Legend>,
    prepare: Prepare,
}

impl Delegate for Delegated {
    fn start(
        &self,
        sub: &SubProblem,
        mut rng: Rng,
        record: bool,
    ) -> Result<Box<dyn PartWork>, Refusal> {
        let seed = rng.coins();
        let part = Part::new(self.whole.problem.clone(), &self.legend, sub);
        let task = Task::new(Arc::new(part), self.whole.settings.clone(), seed);
        let has_choice = !sub.variables.is_empty();
        let work = has_choice.then(|| (self.prepare)(task)?.start(seed, record)).transpose()?;
        Ok(Box::new(MethodAtWork { work, model: sub.model.clone(), record }))
    }
}

struct MethodAtWork {
    /// There is none if there is nothing to choose.
    work: Option<Box<dyn Work>>,
    model: Arc<Qubo>,
    record: bool,
}

impl PartWork for MethodAtWork {
    fn advance(&mut self) -> Result<Option<Reply>, Refusal> {
        let Some(work) = &mut self.work else {
            return Ok(Some(Reply { sample: self.model.sample(Vec::new()), ..Reply::default() }));
        };
        Ok(match work.advance()? {
            Advance::Working { .. } => None,
            Advance::Done(finding) => Some(reply::of(&finding, &self.model, self.record)),
        })
    }
}
