//! Quantum gates, simulators, noise and OpenQASM output.
//!
//! This crate knows no puzzle. Qubit 0 is the most significant bit of a basis state's number, so
//! a state's bits read from left to right in the order of the wires.

pub mod amplification;
pub mod dynamics;
mod export;
mod gate;
mod lowering;
pub mod noise;
mod program;
mod real_state;
mod reversible;
mod state;

pub use export::{Qasm2, Qasm3, QiskitScript, Quantikz, TooLargeToDraw};
pub use gate::{Control, Gate, Op, diffuser};
pub use program::{Cost, Program};
pub use real_state::RealState;
pub use reversible::{NotAPhase, PhaseScan, is_reflection};
pub use state::{OutOfMemory, State, filled};
