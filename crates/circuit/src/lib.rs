//! Quantum gates, simulators, noise, and OpenQASM in and out.
//!
//! This crate knows no puzzle. Qubit 0 is the most significant bit of a basis state's number, so
//! a state's bits read from left to right in the order of the wires.

pub mod amplification;
mod branches;
pub mod dynamics;
mod export;
mod gate;
mod lowering;
mod mask;
mod moves;
pub mod noise;
mod program;
pub mod qasm;
mod real_state;
mod reversible;
pub mod sliced;
mod state;

pub use branches::{Branches, MAX_BRANCHES, Outcome};
pub use export::{Dialect, Qasm, QiskitScript, Quantikz, TooLargeToDraw};
pub use gate::{Control, Gate, Op, diffuser};
pub use mask::Mask;
pub use moves::Move;
pub use program::{Cost, Program};
pub use real_state::RealState;
pub use reversible::{NotAPhase, PhaseScan, is_reflection};
pub use state::{OutOfMemory, State, filled};
