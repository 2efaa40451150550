//! Checking the oracle that the user is writing.

use qpuzzle_core::check::{Examiner, Inspection};
use qpuzzle_core::solve::amplify::ORACLE_TEXT;
use qpuzzle_core::{Error, Run};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;

/// Checks the run's circuit, or the template if it has none.
#[derive(Serialize, Deserialize)]
pub struct Inspect {
    pub run: Run,
    /// The input to follow through the gates, in place of the counterexample.
    pub input: Option<u64>,
}

impl Request for Inspect {
    type Reply = Inspection;

    fn perform(self, outbox: Outbox<Inspection>) -> Result<(), Error> {
        let text = self.run.get(&ORACLE_TEXT);
        outbox.reply(&Examiner::new(&self.run)?.inspect(text.as_deref(), self.input));
        Ok(())
    }
}
