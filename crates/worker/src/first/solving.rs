//! Solving a run, and counting its puzzle's solutions.

use qpuzzle_core::counting::{BRIEF_BUDGET, counter};
use qpuzzle_core::wording::verdict;
use qpuzzle_core::{Error, Outcome, Plan, Puzzle, Run, Step};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;
use crate::signal::Signal;

/// The outcome, with all that its figures need.
#[derive(Serialize, Deserialize)]
pub struct Solve(pub Run);

impl Request for Solve {
    type Reply = Outcome;

    fn perform(self, outbox: Outbox<Outcome>) -> Result<(), Error> {
        let mut job = Plan::new(&self.0)?.start_recorded(self.0.seed())?;
        loop {
            match job.advance()? {
                Step::Done(outcome) => break outbox.reply(&outcome),
                Step::Working(progress) if outbox.port.is_update_due() => {
                    outbox.port.send(&Signal::Progress(progress));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// The count, as a sentence.
#[derive(Serialize, Deserialize)]
pub struct CountSolutions(pub Puzzle);

impl Request for CountSolutions {
    type Reply = String;

    fn perform(self, outbox: Outbox<String>) -> Result<(), Error> {
        let counted = counter(&self.0, BRIEF_BUDGET)?.finish();
        outbox.reply(&verdict::of_count(&counted, self.0.problem()));
        Ok(())
    }
}
