//! The registry of methods. Each is a folder that declares one [`Method`].

pub mod adiabatic;
pub mod duality;
pub mod dwave;
pub mod dwave_hybrid;
pub mod exact;
pub mod grover;
pub mod qaoa;
pub mod random;
pub mod sa;
pub mod sqa;
pub mod tabu;
pub mod virtual_qpu;

use crate::method::Method;
use crate::task::Task;

/// In the order in which they are listed, among those of the same nature.
pub const ALL: &[&Method] = &[
    &grover::METHOD,
    &duality::METHOD,
    &adiabatic::METHOD,
    &qaoa::METHOD,
    &exact::METHOD,
    &tabu::METHOD,
    &sa::METHOD,
    &sqa::METHOD,
    &virtual_qpu::METHOD,
    &random::METHOD,
    &dwave::METHOD,
    &dwave_hybrid::METHOD,
];

/// The method for a task when none is asked for.
pub fn usual(task: &Task) -> &'static Method {
    let is_searched = task.problem.habits().is_searched && grover::can_take(task);
    if is_searched { &grover::METHOD } else { &tabu::METHOD }
}
