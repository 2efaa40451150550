//! Writes a program as OpenQASM 2 or 3, as a Qiskit script, or as a drawing for LaTeX.
//!
//! Each file is a value that is displayed, so it can be measured without being held.

mod dialect;
mod qasm;
mod qiskit;
mod quantikz;
mod writing;

pub use dialect::Dialect;
pub use qasm::Qasm;
pub use qiskit::QiskitScript;
pub use quantikz::{Quantikz, TooLargeToDraw};
