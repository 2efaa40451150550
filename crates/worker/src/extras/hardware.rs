//! Using D-Wave's machines.

use qpuzzle_core::hardware::{self, Allowance, Listing};
use qpuzzle_core::solve::report::receipt::Receipt;
use qpuzzle_core::{Error, Outcome, Run, saved};
use serde::{Deserialize, Serialize};

use crate::conversation;
use crate::outbox::Outbox;
use crate::request::Request;

#[derive(Serialize, Deserialize)]
pub struct ListMachines;

impl Request for ListMachines {
    type Reply = Vec<Listing>;

    fn perform(self, outbox: Outbox<Self::Reply>) -> Result<(), Error> {
        conversation::advance(hardware::list_solvers(), outbox)
    }
}

#[derive(Serialize, Deserialize)]
pub struct SolveOnHardware {
    pub run: Run,
    pub allowance: Allowance,
    pub nonce: u64,
}

impl Request for SolveOnHardware {
    type Reply = Outcome;

    fn perform(self, outbox: Outbox<Outcome>) -> Result<(), Error> {
        conversation::advance(hardware::solve(self.run, self.allowance, self.nonce), outbox)
    }
}

/// The text of a saved result.
#[derive(Serialize, Deserialize)]
pub struct WriteResult {
    pub run: Run,
    pub receipt: Receipt,
}

impl Request for WriteResult {
    type Reply = String;

    fn perform(self, outbox: Outbox<String>) -> Result<(), Error> {
        outbox.reply(&saved::write(&self.run, &self.receipt)?);
        Ok(())
    }
}
