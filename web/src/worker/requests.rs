//! What the page can ask of a worker. Each request names the type of its replies, and makes them.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Date;
use qpuzzle_core::compare::{Comparison, Row};
use qpuzzle_core::counting::{BRIEF_BUDGET, counter};
use qpuzzle_core::hardware::{self, Allowance, Listing};
use qpuzzle_core::solve::model::{Entry, Model, Overview, Tile};
use qpuzzle_core::sweep::{Part, Point, Sweep};
use qpuzzle_core::wording::verdict;
use qpuzzle_core::{Error, Format, Outcome, Plan, Puzzle, Run, Step, facts};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, Performance};

use super::conversation::{self, HttpReply};
use super::message::Message;
use super::outbox::{Outbox, Port};
use crate::kinds;

pub trait Request: Into<Envelope> {
    /// There may be any number of them.
    type Reply: Serialize + DeserializeOwned + 'static;

    /// Runs in a worker.
    fn perform(self, outbox: Outbox<Self::Reply>) -> Result<(), Error>;
}

macro_rules! envelope {
    ($($request:ident,)*) => {
        /// Whatever the page posts to a worker.
        #[derive(Serialize, Deserialize)]
        pub enum Envelope {
            $($request($request),)*
            /// Not a request of its own: it lets a paused one go on.
            Resume(HttpReply),
        }

        impl Envelope {
            pub(super) fn open(self, port: &Rc<Port>) -> Result<(), Error> {
                match self {
                    $(Self::$request(request) => request.perform(Outbox::new(port)),)*
                    Self::Resume(heard) => conversation::resume(heard),
                }
            }
        }

        $(impl From<$request> for Envelope {
            fn from(request: $request) -> Self {
                Self::$request(request)
            }
        })*
    };
}

envelope! {
    Solve,
    PerformSweep,
    CountSolutions,
    Compare,
    DescribeModel,
    ReadTile,
    ReadEntry,
    Export,
    QuoteFacts,
    Generate,
    ListMachines,
    SolveOnHardware,
}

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
                    outbox.port.send(&Message::Progress(progress));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub struct PerformSweep {
    pub sweep: Sweep,
    pub run: Run,
    pub part: Part,
}

impl Request for PerformSweep {
    type Reply = Vec<Point>;

    fn perform(self, outbox: Outbox<Vec<Point>>) -> Result<(), Error> {
        let clock = js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().performance();
        let seconds = || clock.as_ref().map_or_else(Date::now, Performance::now) / 1000.0;
        let mut unsent = Vec::new();
        self.sweep.perform(&self.run, self.part, &seconds, &mut |point| {
            unsent.push(point);
            // Seeds can come faster than the page can draw them.
            if !self.sweep.has_parts() || outbox.port.is_update_due() {
                outbox.reply(&std::mem::take(&mut unsent));
            }
        })?;
        if !unsent.is_empty() {
            outbox.reply(&unsent);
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

#[derive(Serialize, Deserialize)]
pub struct Compare(pub Run);

impl Request for Compare {
    type Reply = Row;

    fn perform(self, outbox: Outbox<Row>) -> Result<(), Error> {
        Comparison::new(&self.0)?.for_each(|row| outbox.reply(&row));
        Ok(())
    }
}

/// The matrix asks about the same model many times, so the last one is kept.
fn model_of(run: Run) -> Result<Rc<Model>, Error> {
    thread_local! {
        static LAST: RefCell<Option<(Run, Rc<Model>)>> = const { RefCell::new(None) };
    }
    let model = match LAST.take().filter(|(known, _)| *known == run) {
        Some((_, model)) => model,
        None => Rc::new(Model::of(&run.task())?),
    };
    LAST.set(Some((run, model.clone())));
    Ok(model)
}

#[derive(Serialize, Deserialize)]
pub struct DescribeModel(pub Run);

impl Request for DescribeModel {
    type Reply = Overview;

    fn perform(self, outbox: Outbox<Overview>) -> Result<(), Error> {
        let task = self.0.task();
        outbox.reply(&model_of(self.0)?.overview(&task));
        Ok(())
    }
}

/// A square of the model's matrix, `span` entries on a side.
#[derive(Serialize, Deserialize)]
pub struct ReadTile {
    pub run: Run,
    pub corner: [usize; 2],
    pub span: usize,
    pub is_ising: bool,
}

impl Request for ReadTile {
    type Reply = Tile;

    fn perform(self, outbox: Outbox<Tile>) -> Result<(), Error> {
        outbox.reply(&model_of(self.run)?.tile(self.corner, self.span, self.is_ising));
        Ok(())
    }
}

/// There is no reply for an entry outside the matrix.
#[derive(Serialize, Deserialize)]
pub struct ReadEntry {
    pub run: Run,
    pub at: [usize; 2],
}

impl Request for ReadEntry {
    type Reply = Entry;

    fn perform(self, outbox: Outbox<Entry>) -> Result<(), Error> {
        if let Some(entry) = model_of(self.run)?.entry(self.at) {
            outbox.reply(&entry);
        }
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

/// The value of each named number that a lesson quotes.
#[derive(Serialize, Deserialize)]
pub struct QuoteFacts {
    pub run: Run,
    pub names: Vec<String>,
}

impl Request for QuoteFacts {
    type Reply = String;

    fn perform(self, outbox: Outbox<String>) -> Result<(), Error> {
        for name in self.names {
            outbox.reply(&facts::of(&self.run, &name)?);
        }
        Ok(())
    }
}

/// The text of a new puzzle.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Generate {
    /// A place in [`kinds::recipes`].
    pub recipe: usize,
    pub size: usize,
    pub seed: u64,
}

impl Request for Generate {
    type Reply = String;

    fn perform(self, outbox: Outbox<String>) -> Result<(), Error> {
        let make = kinds::recipes()[self.recipe].make;
        outbox.reply(&make(self.size, self.seed)?.to_text());
        Ok(())
    }
}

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
