//! Branch and bound, which keeps the best filling that it has met even if it cannot finish.

use std::sync::Arc;

use qpuzzle_puzzle::Choice;
use qpuzzle_puzzle::exact::{Best, FULL_BUDGET, Optimiser, Proof};

use crate::report::Detail;
use crate::{Activity, Advance, Ending, Finder, Finding, Prepared, Refusal, Sequel, Task, Work};

#[derive(Clone)]
pub(super) struct BestJob {
    pub task: Task,
    pub optimiser: Optimiser,
}

impl BestJob {
    fn finding(&self) -> Finding {
        let variables = &self.task.rules().variables;
        let filling = |best: &Best| Choice::filling(variables, best.literals.iter().copied());
        let solution =
            self.optimiser.best().map(filling).filter(|it| self.task.problem.is_solution(it));
        let detail = Detail::Exact { moves: self.optimiser.moves() };
        Finding::new(solution, Finder::given(variables.len()), detail)
    }
}

/// The plan is a job that has not started. The seed plays no part.
impl Prepared for BestJob {
    fn start(self: Arc<Self>, _seed: u64, _record: bool) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(Self::clone(&self)))
    }
}

impl Work for BestJob {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        self.optimiser.advance();
        let fraction = self.optimiser.steps() as f64 / FULL_BUDGET as f64;
        Ok(match (self.optimiser.is_finished(), self.optimiser.best()) {
            (true, Some(_)) => Advance::done(self.finding().followed_by(Sequel::NoneIsBetter)),
            (true, None) => Advance::done(Finding {
                ending: Ending::Impossible(Proof::Exhausted),
                ..self.finding()
            }),
            (false, _) if fraction >= 1.0 => Advance::done(self.finding()),
            (false, _) => {
                Advance::working(fraction, Activity::Backtracking { moves: self.optimiser.moves() })
            }
        })
    }

    fn give_up(&mut self) -> Finding {
        self.finding().followed_by(Sequel::TimeRanOut)
    }
}
