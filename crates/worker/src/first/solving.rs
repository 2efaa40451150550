//! Solving a run.

use qpuzzle_core::{Error, Outcome, Plan, Run, Step};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::{Light, Request};
use crate::signal::Signal;

/// The outcome, with all that its figures need.
#[derive(Serialize, Deserialize)]
pub struct Solve(pub Run);

pub(super) type LightSolve = Light<Solve>;

impl Solve {
    pub(crate) fn by(&self, plan: Plan, outbox: &Outbox<Outcome>) -> Result<(), Error> {
        let mut job = plan.start_recorded(self.0.seed())?;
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

impl Request for LightSolve {
    type Reply = Outcome;

    fn perform(self, outbox: Outbox<Outcome>) -> Result<(), Error> {
        let Self(solve) = self;
        solve.by(Plan::light(&solve.0)?, &outbox)
    }
}
