//! What is and is not quantum about a run, in a sentence or two.

use qpuzzle_solve::report::dynamics::{DynamicsReport, Evolution};
use qpuzzle_solve::report::sampling::Splitting;
use qpuzzle_solve::sampling::{NO_SUB_SOLVER, NO_WHOLE_TABU, splitting};
use qpuzzle_solve::{Method, Task};

use super::numbers::{count, significant};

/// The method's own note, that of its split, and that of the QUBO. The task must be settled.
pub fn of_method(method: &Method, task: &Task) -> Vec<String> {
    let split = match splitting(task) {
        Splitting::None => None,
        Splitting::Qbsolv if task.get(&NO_WHOLE_TABU) && task.get(&NO_SUB_SOLVER) => {
            Some("qbsolv with both halves turned off: nothing searches.")
        }
        Splitting::Qbsolv if task.get(&NO_WHOLE_TABU) => Some(
            "qbsolv with its tabu search of the whole problem turned off: only the sub-solver can \
             lower the energy.",
        ),
        Splitting::Qbsolv => Some(
            "qbsolv also runs a classical tabu search on the whole problem between passes. Turn \
             either half off to see which does the work.",
        ),
        Splitting::Region => Some(
            "The board is split by region: from a random start, pieces around a gap are lifted. \
             The sub-solver gets the placements that fit the freed cells. Unless those cells \
             already have a pocket of the wrong size, it gets none that would seal one off. \
             Nothing searches the whole board, but choosing the patch and keeping the pieces that \
             fit is classical work.",
        ),
    };
    let caveat = task.problem.energy_caveat().filter(|_| method.reads_qubo());
    method.note.into_iter().chain(split).chain(caveat).map(String::from).collect()
}

/// How an anneal or a QAOA circuit was simulated.
pub fn of_dynamics(report: &DynamicsReport) -> String {
    let state = format!("all {} simulated", count(1_u64 << report.legend.count(), "amplitude"));
    match &report.evolution {
        Evolution::Anneal { steps, error, .. } => format!(
            "Schrödinger’s equation, with {state} over {}. Halving the step puts the error in \
             each probability near {}.",
            count(*steps, "time step"),
            significant(*error, 1)
        ),
        Evolution::Qaoa(qaoa) => {
            let tuning = if qaoa.path.is_empty() {
                "The angles were given."
            } else {
                "A classical optimiser (L-BFGS) chose the angles for the lowest mean energy."
            };
            format!("A circuit of {}, with {state}. {tuning}", count(qaoa.gates, "gate"))
        }
    }
}
