//! QUBO and Ising models, samplers, splitting, chip graphs, embedding and file formats.
//!
//! This crate knows no puzzle.

pub mod chip;
pub mod files;
mod ising;
mod qubo;
mod rng;
mod rows;
pub mod sampler;
pub mod split;
mod walk;

pub use ising::Ising;
pub use qubo::{Group, Qubo, Sample, Terms};
pub use rng::Rng;
