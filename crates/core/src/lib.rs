//! Solves puzzles with quantum algorithms, simulated exactly, and with their classical rivals.
//!
//! Data goes one way: text or a link gives a [`Run`], a run gives a [`Plan`], and a plan starts
//! [`Job`]s, which a terminal or a worker advances to an [`Outcome`]. Nothing here reads a clock
//! or does I/O, so a run has the same result everywhere.
//!
//! ```
//! use qpuzzle_core::{Run, Status};
//!
//! let mut run = Run::new("..34 3412 2143 4321".parse()?);
//! run.set("iterations", "3")?;
//! let outcome = run.solve()?;
//! assert_eq!(outcome.status, Status::Solved);
//! assert_eq!(Run::from_link(&run.to_link()?)?.run.solve()?.answer, outcome.answer);
//! # Ok::<(), qpuzzle_core::Error>(())
//! ```
//!
//! The types that implement serde's traits do so for passing values between threads and workers.
//! To keep a run for a later release, store its link.

mod error;
mod export;
mod job;
mod link;
mod outcome;
mod packing;
mod presets;
mod puzzle;
mod run;

// The page and the command line are built from these. They are not a stable interface.
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod counting;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod hardware;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod saved;
#[doc(hidden)]
pub mod score;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod sweep;
#[doc(hidden)]
pub mod wording;
#[doc(hidden)]
pub use {
    error::Offer,
    export::FormatNames,
    link::{ENGINE, Envelope},
    presets::{PRESETS, Preset},
};
#[doc(hidden)]
pub use {
    qpuzzle_anneal as anneal, qpuzzle_circuit as circuit, qpuzzle_puzzle as puzzles,
    qpuzzle_solve as solve,
};

pub use error::Error;
pub use export::Format;
pub use job::{Job, Plan, Progress, Step};
pub use link::Opened;
pub use outcome::{Outcome, Status};
pub use puzzle::{Answer, Puzzle};
pub use run::Run;
