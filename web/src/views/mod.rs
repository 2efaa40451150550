//! The right side of the page: the verdict, and the views of what the algorithm did.

mod chip;
mod circuit;
mod compare;
mod cost;
mod dynamics;
mod experiment;
mod grover;
mod inspector;
mod latest;
mod matrix;
mod parts;
mod plot;
mod qubo;
mod results;
mod sampling;
mod scoreboard;
mod sweeping;
mod verdict;

pub use results::Results;
