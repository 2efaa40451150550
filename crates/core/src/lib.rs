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

mod error;
mod exact;
mod export;
mod job;
mod link;
mod notes;
mod presets;
mod puzzle;
mod run;
mod settings;
mod shots;

// The page and the command line are built from these. They are not a stable interface.
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod dynamics;
#[doc(hidden)]
pub mod experiment;
#[doc(hidden)]
pub mod facts;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod grover;
#[doc(hidden)]
pub mod hardware;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod qubo;
#[doc(hidden)]
pub mod words;
#[doc(hidden)]
pub use {
    error::Offer,
    exact::{Count, Counter},
    job::Detail,
    presets::{PRESETS, Preset},
    settings::*,
};

#[doc(hidden)]
pub use {qpuzzle_anneal as anneal, qpuzzle_circuit as circuit, qpuzzle_puzzle as puzzles};

pub use error::Error;
pub use export::Format;
pub use job::{Job, Outcome, Plan, Progress, Status, Step};
pub use link::Opened;
pub use puzzle::{Answer, Puzzle};
pub use run::Run;
