//! What can be made of a run besides its outcome.

use qpuzzle_core::compare::{Comparison, Row};
use qpuzzle_core::counting::{BRIEF_BUDGET, counter};
use qpuzzle_core::wording::verdict;
use qpuzzle_core::{Error, Format, Puzzle, Run};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;

#[derive(Serialize, Deserialize)]
pub struct Compare(pub Run);

impl Request for Compare {
    type Reply = Row;

    fn perform(self, outbox: Outbox<Row>) -> Result<(), Error> {
        Comparison::new(&self.0)?.for_each(|row| outbox.reply(&row));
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

#[derive(Clone, Serialize, Deserialize)]
pub struct Export {
    pub run: Run,
    pub format: Format,
}

impl Request for Export {
    type Reply = String;

    fn perform(self, outbox: Outbox<String>) -> Result<(), Error> {
        outbox.reply(&self.run.export(self.format)?);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub struct ExportPreview {
    pub bytes: u64,
    /// What the file cannot hold of the problem.
    pub notice: Option<String>,
}

/// The size of the run in each format, or why it cannot be written so.
#[derive(Serialize, Deserialize)]
pub struct SizeExports {
    pub run: Run,
    pub formats: Vec<Format>,
}

impl Request for SizeExports {
    type Reply = Result<ExportPreview, Error>;

    fn perform(self, outbox: Outbox<Self::Reply>) -> Result<(), Error> {
        for format in self.formats {
            let preview = |bytes| ExportPreview { bytes, notice: self.run.export_notice(format) };
            outbox.reply(&self.run.export_size(format).map(preview));
        }
        Ok(())
    }
}
