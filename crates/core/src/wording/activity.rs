//! What a job is busy with, beside its progress bar.

use qpuzzle_solve::Activity;

use super::numbers::{count, energy, grouped, significant};

pub(crate) fn describe(activity: Activity) -> String {
    match activity {
        Activity::ScanningOracle => "running the oracle on every input".into(),
        Activity::Iterating { done, total } => {
            format!("iteration {} of {}", grouped(done), grouped(total))
        }
        Activity::SimulatingGates => "simulating every qubit".into(),
        Activity::Round { number } => format!("round {number}"),
        Activity::Backtracking { moves } => count(moves, "step"),
        Activity::Sampling { lowest_energy } => format!("lowest energy {}", energy(lowest_energy)),
        Activity::RunningControl => "guessing with the same splitter, to compare".into(),
        Activity::SeekingProof => "checking whether any solution exists".into(),
        Activity::Annealing { s, steps } => {
            format!("s = {s:.2} in a pass of {} steps", grouped(steps))
        }
        Activity::HalvingTimeStep => "halving the time step".into(),
        Activity::Tuning { layers, mean_energy } => {
            format!(
                "tuning {}, mean energy {}",
                count(layers, "layer"),
                significant(mean_energy, 4)
            )
        }
    }
}
