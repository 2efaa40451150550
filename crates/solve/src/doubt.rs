//! Puts off the quick search for a proof of "impossible" until a job's first slice has failed.
//!
//! An easy puzzle is solved in less time than that search takes, and a solution leaves no doubt.

use std::sync::{Arc, OnceLock};

use qpuzzle_puzzle::Problem;
use qpuzzle_puzzle::exact::{Proof, quick_proof};

use crate::finding::{Ending, Finding};
use crate::refusal::Refusal;
use crate::work::{Advance, Prepared, Work};

pub(crate) struct Doubted {
    prepared: Arc<dyn Prepared>,
    problem: Arc<dyn Problem>,
    proof: OnceLock<Option<Proof>>,
}

impl Doubted {
    /// A proof that there is no solution says more than a refusal does.
    pub fn wrap(
        problem: Arc<dyn Problem>,
        prepared: Result<Arc<dyn Prepared>, Refusal>,
    ) -> Result<Arc<dyn Prepared>, Refusal> {
        match prepared {
            Ok(prepared) => Ok(Arc::new(Self { prepared, problem, proof: OnceLock::new() })),
            Err(refusal) => match quick_proof(&*problem) {
                Some(proof) => Ok(Arc::new(Finding::disproved(proof))),
                None => Err(refusal),
            },
        }
    }

    fn disproof(&self) -> Option<Finding> {
        self.proof.get_or_init(|| quick_proof(&*self.problem)).clone().map(Finding::disproved)
    }
}

impl Prepared for Doubted {
    fn start(self: Arc<Self>, seed: u64, record: bool) -> Result<Box<dyn Work>, Refusal> {
        match self.prepared.clone().start(seed, record) {
            Ok(work) => Ok(Box::new(DoubtedWork { plan: self, work })),
            Err(refusal) => Ok(Box::new(self.disproof().ok_or(refusal)?)),
        }
    }
}

struct DoubtedWork {
    plan: Arc<Doubted>,
    work: Box<dyn Work>,
}

impl Work for DoubtedWork {
    fn advance(&mut self) -> Result<Advance, Refusal> {
        let advance = self.work.advance();
        if matches!(&advance, Ok(Advance::Done(done)) if matches!(done.ending, Ending::Found(_))) {
            return advance;
        }
        self.plan.disproof().map_or(advance, |finding| Ok(Advance::done(finding)))
    }

    fn join_batch(&mut self) {
        self.work.join_batch();
    }

    fn give_up(&mut self) -> Finding {
        self.plan.disproof().unwrap_or_else(|| self.work.give_up())
    }
}
