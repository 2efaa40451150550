//! Looking into a run's QUBO.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_core::solve::model::{Entry, Model, Overview, Tile};
use qpuzzle_core::wording::blackboard::Blackboard;
use qpuzzle_core::{Error, Run};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::request::Request;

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
        let puzzle = self.run.puzzle.clone();
        let model = model_of(self.run)?;
        let mut tile = model.tile(self.corner, self.span, self.is_ising);
        if self.span <= Tile::MOST_NAMED {
            let blackboard = Blackboard { problem: puzzle.problem(), legend: &model.legend };
            let rows = self.corner[0]..self.corner[0] + self.span;
            tile.row_names = rows.map_while(|bit| blackboard.label(bit)).collect();
        }
        outbox.reply(&tile);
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
