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

use crate::amplify::has_own_oracle;
use crate::method::{Engine, Heavy, Method};
use crate::sampling::{SPLIT, is_split};
use crate::task::Task;
use crate::usage::Usage;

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

/// What each method that is no sampler turns into when it is asked to split. A form has its
/// method's id and name, but its own parameters, figures and code.
const SPLIT_FORMS: [&Method; 4] =
    [&grover::SPLIT_FORM, &adiabatic::SPLIT_FORM, &qaoa::SPLIT_FORM, &exact::SPLIT_FORM];

const HEAVY: [Heavy; 10] = [
    grover::WITH_OWN_ORACLE,
    grover::SPLIT,
    adiabatic::HEAVY,
    adiabatic::SPLIT,
    qaoa::HEAVY,
    qaoa::SPLIT,
    exact::SPLIT,
    sa::HEAVY,
    sqa::HEAVY,
    virtual_qpu::HEAVY,
];

/// The method itself, or its form for sub-problems if the task asks for a split that it can do.
pub fn form_for(method: &'static Method, task: &Task) -> &'static Method {
    let can_split =
        |usage: &Usage| *usage.declaration == SPLIT.declaration && usage.has_effect_on(task);
    let splits = is_split(task) && method.usages().any(can_split);
    SPLIT_FORMS.into_iter().find(|form| splits && *form == method).unwrap_or(method)
}

/// Whether a method takes each sub-problem as a task of its own.
pub fn is_split_form(method: &Method) -> bool {
    SPLIT_FORMS.into_iter().any(|form| std::ptr::eq(form, method))
}

/// Whether a task needs [`heavy`] code. Asking this does not link that code.
pub fn is_heavy(method: &Method, task: &Task) -> bool {
    matches!(method.engine, Engine::Heavy { .. })
        || (*method == grover::METHOD && has_own_oracle(task))
}

pub fn heavy(method: &Method, task: &Task) -> Option<Heavy> {
    HEAVY.into_iter().find(|heavy| std::ptr::eq(heavy.method, method) && is_heavy(method, task))
}

/// The method for a task when none is asked for.
pub fn usual(task: &Task) -> &'static Method {
    if grover::is_usual(task) {
        &grover::METHOD
    } else if sa::is_usual(task) {
        &sa::METHOD
    } else {
        &tabu::METHOD
    }
}
