//! A run of an oracle in words: what each step did, and how it was simulated.

use qpuzzle_solve::report::grover::{GroverReport, HISTORIES, Heights, Phase, Simulation};

use super::numbers::{count, grouped, percent, significant};

pub fn step_name(report: &GroverReport, step: u32) -> String {
    let total = grouped(report.iterations);
    match report.phase(step) {
        Phase::Superposition => "Superposition".into(),
        Phase::Measurement => "Measurement".into(),
        Phase::Oracle(_) if report.is_duality() => "Oracle on one path".into(),
        Phase::Diffuser(_) if report.is_duality() => "Interference".into(),
        Phase::Oracle(k) => format!("Oracle {} of {total}", grouped(k)),
        Phase::Diffuser(k) => format!("Diffuser {} of {total}", grouped(k)),
    }
}

/// What has just happened at a step.
pub fn narration(report: &GroverReport, step: u32) -> String {
    let heights = report.heights(step);
    let success = percent(report.success_of(heights));
    let marked = count(report.marked.len(), "state");
    match (report.phase(step), heights) {
        (Phase::Superposition, _) => format!(
            "Hadamard gates spread the register evenly over {}, each with amplitude {}. Measuring \
             now would give a solution {success} of the time.",
            count(report.states(), "state"),
            significant((report.states() as f64).sqrt().recip(), 4),
        ),
        (Phase::Measurement, _) => format!(
            "Measuring picks one state at random, by its probability: {} of {} gave a solution, \
             where {success} is expected.",
            grouped(report.valid_shots()),
            count(report.shots, "shot"),
        ),
        (Phase::Oracle(_), _) if report.is_duality() => format!(
            "A control qubit splits the state along two paths. On this one the oracle flips \
             {marked}; the other is left alone."
        ),
        (Phase::Diffuser(_), _) if report.is_duality() => format!(
            "The paths meet. Where the control reads 1, every unmarked state cancels. But the \
             marked states have not grown, so it reads 1 only {} of the time.",
            percent(report.rotation().success(0.0))
        ),
        (Phase::Oracle(_), Heights::Amplitudes(amplitudes)) => format!(
            "The oracle flipped the sign of {marked}. No probability has changed, but the mean \
             has moved to {}.",
            significant(report.mean(amplitudes), 4)
        ),
        (Phase::Diffuser(_), Heights::Amplitudes([marked, other])) => format!(
            "The diffuser reflected every amplitude about the mean: marked states are now at {}, \
             the others at {}. The chance of a solution is {success}.",
            significant(marked, 4),
            significant(other, 4)
        ),
        (Phase::Oracle(_), Heights::Probabilities(_)) => format!(
            "The oracle ran. Its signs cannot be seen in probabilities; the chance of a solution \
             is {success}."
        ),
        (Phase::Diffuser(_), Heights::Probabilities(_)) => {
            format!("The diffuser ran. The chance of a solution is {success}.")
        }
    }
}

/// How the run was simulated, with any shortcut named.
pub fn simulation(report: &GroverReport) -> String {
    let source = if report.is_marked_by_oracle {
        "The marked states come from running the oracle’s gates on every input."
    } else {
        "The marked states come from a classical exact search: there are too many inputs to run \
         the oracle on."
    };
    match report.simulation {
        Simulation::FullState(_) => {
            format!("Full state: all {} simulated. {source}", count(report.states(), "amplitude"))
        }
        Simulation::Shortcut => format!(
            "Two-amplitude shortcut: without noise, marked states share one amplitude and the \
             rest another, so two numbers are exact. {source}"
        ),
        Simulation::GateByGate { .. } => {
            let mut sentence = format!(
                "Gate by gate, all {} qubits. The search qubits are entangled with scratch qubits \
                 or disturbed by noise, so they have probabilities but no amplitudes of their own.",
                report.oracle.wires.len()
            );
            if report.faults.gate_noise > 0.0 {
                sentence += &format!(
                    " Noise is averaged over {} random histories, so each chance is good to about \
                     3 points.",
                    grouped(HISTORIES)
                );
            }
            sentence
        }
    }
}
