//! What the page asks of a worker, and what comes back.

use qpuzzle_core::compare::Row;
use qpuzzle_core::dynamics::Levels;
use qpuzzle_core::experiment::Trial;
use qpuzzle_core::hardware::{self, Allowance, Listing, Reply};
use qpuzzle_core::qubo::{ChainPoint, Entry, Overview, Tile};
use qpuzzle_core::{Count, Error, Format, Outcome, Progress, Puzzle, Run};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// One recorded outcome for each run.
    Solve(Vec<Run>),
    /// Batches of seeds, each with its run.
    Trials(Vec<(Run, Vec<u64>)>),
    Count(Puzzle),
    Overview(Run),
    Tile {
        run: Run,
        corner: [usize; 2],
        span: usize,
        ising: bool,
    },
    Entry(Run, [usize; 2]),
    Export(Run, Format),
    Levels(Run),
    Compare(Run),
    ChainSweep(Run),
    /// Named numbers that a lesson quotes.
    Facts(Vec<(Run, String)>),
    /// A Sudoku's side and blanks, or no side and a tiling's pieces.
    Generate {
        side: Option<usize>,
        size: usize,
        seed: u64,
    },
    ListSolvers,
    Hardware {
        run: Run,
        allowance: Allowance,
        nonce: u64,
    },
    /// The answer to a [`Message::Call`].
    Reply {
        reply: Reply,
        stop: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    Progress(Progress),
    Outcome(Box<Outcome>),
    /// Each with the number of its batch.
    Trials(Vec<(usize, Trial)>),
    Count(Count),
    Overview(Overview),
    Tile(Tile),
    Entry(Entry),
    Text(String),
    Levels(Levels),
    Row(Row),
    ChainPoint(ChainPoint),
    Listings(Vec<Listing>),
    /// A request for the page to send to D-Wave, with the token that only the page holds.
    Call(hardware::Request),
    /// The last message, with what went wrong if anything did.
    End(Option<Error>),
}
