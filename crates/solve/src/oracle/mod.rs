//! Rules as a reversible circuit that flips the sign of the states which keep them all.

pub(crate) mod adder;
mod circuit;
mod code;
mod comparator;
mod compile;
mod formula;
pub(crate) mod paper;
mod trace;

pub use circuit::{Block, Check, Oracle, Role, Wire};
pub(crate) use code::ENCODING_USAGE;
pub use code::{Code, ENCODING, Encoding};
pub use comparator::Comparator;
pub use compile::compile;
pub use trace::{Passage, Stop};
