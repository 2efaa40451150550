//! A run of an oracle in words: what each step did, and how it was simulated.

use qpuzzle_solve::report::grover::{GroverReport, HISTORIES, Heights, Phase, Simulation};

use super::numbers::{count, grouped, percent, signed};

/// What the search is looking for.
pub fn goal(report: &GroverReport) -> &'static str {
    if report.has_threshold { "a better answer" } else { "a solution" }
}

pub fn step_name(report: &GroverReport, step: u32) -> String {
    let total = grouped(report.iterations);
    match report.phase(step) {
        Phase::Superposition => "Start".into(),
        Phase::Measurement => "Measure".into(),
        Phase::Oracle(_) if report.is_duality() => "Oracle on one path".into(),
        Phase::Diffuser(_) if report.is_duality() => "Interference".into(),
        Phase::Oracle(k) => format!("Oracle {} of {total}", grouped(k)),
        Phase::Diffuser(k) => format!("Diffuser {} of {total}", grouped(k)),
    }
}

/// What a step does, as a heading.
pub fn headline(report: &GroverReport, step: u32) -> &'static str {
    let has_signs = matches!(report.heights(step), Heights::Amplitudes(_));
    match report.phase(step) {
        Phase::Superposition => "At the start, every answer is equally likely",
        Phase::Measurement => "Measuring picks one bar at random",
        Phase::Oracle(_) if report.is_duality() => "The oracle acts on one of two paths",
        Phase::Diffuser(_) if report.is_duality() => "The two paths interfere",
        Phase::Oracle(_) if report.own.is_some() && !has_signs => "Your oracle acts on every qubit",
        Phase::Oracle(_) if report.marked_count() == 0 => "The oracle finds nothing to flip",
        Phase::Oracle(_) if report.own.is_some() => "Your oracle flips each answer that it marks",
        Phase::Oracle(_) if has_signs => "The oracle flips each answer that passes its checks",
        Phase::Diffuser(_) if has_signs => "The mean acts as a mirror",
        Phase::Oracle(_) => "The oracle changes signs, which chances do not show",
        Phase::Diffuser(_) => "The diffuser turns signs into chances",
    }
}

fn meaning_of_bars(report: &GroverReport) -> String {
    /// On a narrow screen, more answers than this share their bars.
    const MAX_WITH_OWN_BAR: u64 = 64;
    let answers = count(report.states(), "answer");
    match report.states() <= MAX_WITH_OWN_BAR {
        true => format!("Each bar is one of the {answers} to try"),
        false => format!("The bars stand for the {answers} to try"),
    }
}

/// What has just happened at a step.
pub fn narration(report: &GroverReport, step: u32) -> String {
    let heights = report.heights(step);
    let success = percent(report.success_of(heights));
    let marked = count(report.marked_count(), if report.unlisted > 0 { "answer" } else { "bar" });
    let goal = goal(report);
    let tested = if report.has_threshold { "the rules and the threshold" } else { "the rules" };
    match (report.phase(step), heights) {
        (Phase::Superposition, _) if report.is_duality() => format!(
            "{}, and Solve simulates a quantum circuit that cancels the wrong ones.",
            meaning_of_bars(report)
        ),
        (Phase::Superposition, _) if report.own.is_some() => {
            format!(
                "{}, and Solve simulates a quantum search with your oracle.",
                meaning_of_bars(report)
            )
        }
        (Phase::Superposition, _) => format!(
            "{}, and Solve simulates a quantum search that makes the right ones grow.",
            meaning_of_bars(report)
        ),
        (Phase::Measurement, _) => format!(
            "A measurement, or shot, picks one answer, and taller bars are picked more often. {} \
             of {} gave a solution, where {success} is expected.",
            grouped(report.valid_shots()),
            count(report.shots, "shot"),
        ),
        (Phase::Oracle(_), _) if report.is_duality() => format!(
            "A control qubit splits the state along two paths. On this one the oracle, a circuit \
             that tests the rules, flips {marked}; the other is left alone."
        ),
        (Phase::Diffuser(_), _) if report.is_duality() => format!(
            "The paths meet. Where the control reads 1, every unmarked state cancels. But the \
             marked states have not grown, so it reads 1 only {} of the time.",
            percent(report.rotation().success(0.0))
        ),
        (Phase::Oracle(_), Heights::Amplitudes(amplitudes)) if report.own.is_some() => format!(
            "Your oracle flipped the sign of {marked}. No chance has changed, and the mean is {}.",
            signed(report.mean(amplitudes), 4)
        ),
        (Phase::Oracle(_), Heights::Probabilities(_)) if report.own.is_some() => format!(
            "Your oracle has run, gate by gate. These bars are chances, which have no sign to flip; \
             that of a solution is {success}."
        ),
        (Phase::Oracle(_), _) if report.marked_count() == 0 => {
            format!(
                "The oracle is a circuit that tests {tested}. No answer passes, so it flips nothing."
            )
        }
        (Phase::Diffuser(_), Heights::Amplitudes(_)) if report.marked_count() == 0 => {
            "The diffuser mirrors every bar in the mean. They are all at the mean, so none moves."
                .into()
        }
        (Phase::Oracle(_), Heights::Amplitudes(amplitudes)) => format!(
            "The oracle, a circuit that tests {tested}, flipped the sign of {marked}. No chance \
             has changed, but the mean has moved to {}.",
            signed(report.mean(amplitudes), 4)
        ),
        (Phase::Diffuser(_), Heights::Amplitudes([marked, other])) => format!(
            "The diffuser mirrored every bar in the mean. The flipped ones landed at {} and the \
             rest at {}, so the chance of {goal} is {success}.",
            signed(marked, 4),
            signed(other, 4)
        ),
        (Phase::Oracle(_), Heights::Probabilities(_)) => format!(
            "The oracle, a circuit that tests the rules, has run. These bars are chances, which \
             have no sign to flip; that of a solution is {success}."
        ),
        (Phase::Diffuser(_), Heights::Probabilities(_)) => format!(
            "The diffuser, which turns the oracle’s signs into chances, has run. The chance of a \
             solution is {success}."
        ),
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
    let flag = report.own.as_ref().and(report.oracle.kickback_wire).map(|wire| {
        let name = &report.oracle.wires[wire].name;
        format!(" Your flag, {name}, starts in |−⟩, so that a flip of it is a change of sign.")
    });
    let how = match report.simulation {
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
            if report.own.is_some() {
                sentence = format!(
                    "Gate by gate, all {} qubits, with whatever your oracle leaves in its scratch.",
                    report.oracle.wires.len()
                );
            }
            if report.faults.gate_noise > 0.0 {
                sentence += &format!(
                    " Noise is averaged over {} random histories, so each chance is good to about \
                     3 points.",
                    grouped(HISTORIES)
                );
            }
            sentence
        }
    };
    how + &flag.unwrap_or_default()
}
