//! Turns what the methods report into sentences, the same on the page and in the terminal.

pub mod blackboard;
pub mod check;
pub mod cost;
pub mod credit;
pub mod grover;
pub mod hardware;
pub mod model;
pub mod notes;
pub mod numbers;
pub mod objective;
pub mod papers;
pub mod puzzle;
pub mod remarks;
pub mod rounds;
pub mod split;
pub mod trace;
pub mod verdict;

pub(crate) mod activity;
mod line;
mod refusal;
pub(crate) mod unchecked;

pub use line::Line;
