//! The reason that follows "Solved", "Not found" or "Impossible".

use qpuzzle_puzzle::Problem;
use qpuzzle_puzzle::exact::{Count, Proof, Shortage};
use qpuzzle_solve::report::Detail;
use qpuzzle_solve::report::dynamics::{DynamicsReport, Evolution};
use qpuzzle_solve::report::grover::{Course, GroverReport};
use qpuzzle_solve::report::sampling::{Lowest, SampleReport};
use qpuzzle_solve::{Ending, Finder, Finding, Presolve, Sequel};

use super::numbers::{
    bytes, count, count_in_full, duration, energy, grouped, grouped_in_full, percent,
};
use super::{hardware, rounds, split};

/// A clause without a full stop.
pub(crate) fn reason(finding: &Finding, problem: &dyn Problem) -> String {
    if let Ending::Impossible(found) = &finding.ending {
        return proof(found, problem);
    }
    let is_solved = matches!(finding.ending, Ending::Found(_));
    if is_solved && finding.finder == Finder::Presolve(Presolve::NoChoice) {
        let needless = match finding.detail {
            Detail::Grover(_) | Detail::Rounds(_) | Detail::Dynamics(_) => "no qubits are needed",
            Detail::None | Detail::Exact { .. } | Detail::Sampled(_) => "the solver did nothing",
        };
        return format!("what is given leaves no choice, so {needless}");
    }
    let mut reason = match &finding.detail {
        Detail::None if finding.sequel == Some(Sequel::TimeRanOut) => {
            return "the time limit ran out".into();
        }
        Detail::None if is_solved => "the answer passed the checker".into(),
        Detail::None => "the solver gave up".into(),
        Detail::Exact { moves } if is_solved => {
            format!("classical backtracking took {}", count(*moves, "step"))
        }
        Detail::Exact { moves } => {
            format!("the exact search’s budget ran out after {}", count(*moves, "step"))
        }
        Detail::Grover(report) => of_oracle(report),
        Detail::Rounds(report) => rounds::reason(report),
        Detail::Sampled(report) => of_samples(report, finding.finder, is_solved),
        Detail::Dynamics(report) => of_dynamics(report),
    };
    if let Some(odds) = finding.detail.odds().filter(|odds| !odds.beats_guessing()) {
        reason += &format!(", which is no better than guessing ({})", percent(odds.guess));
    }
    reason += match finding.sequel {
        None | Some(Sequel::NoneIsBetter) => "",
        Some(Sequel::TimeRanOut) => ", when the time limit ran out",
        Some(Sequel::SolutionExists) => "; the exact search shows that a solution exists",
        Some(Sequel::ProofGaveUp) => "; the exact search’s budget ran out too",
    };
    reason + &split::beside_control(&finding.detail)
}

pub fn proof(proof: &Proof, problem: &dyn Problem) -> String {
    let reason = match proof {
        Proof::Obstacle(obstacle) => obstacle.clone(),
        Proof::Exhausted => {
            format!("an exact search finished and found no {}", problem.solution_noun())
        }
    };
    match problem.way_out() {
        Some(way_out) => format!("{reason}; {way_out}"),
        None => reason,
    }
}

/// A count of solutions, as a whole sentence.
pub fn of_count(counted: &Count, problem: &dyn Problem) -> String {
    let lacking = match counted.shortage {
        Shortage::Steps => "the count’s budget".into(),
        Shortage::Memory { cap_bytes } => format!("the count’s {} of memory", bytes(cap_bytes)),
        Shortage::Time => "the time limit".into(),
    };
    if let Some(scoring) = problem.scoring().filter(|_| counted.proof.is_none()) {
        let best = format!("{} {}", scoring.sense.superlative(), scoring.name);
        let Some(lowest) = counted.lowest_energy else {
            return format!("The {best} was not proved before {lacking} ran out.");
        };
        let states = count_in_full(&counted.solutions, "state");
        return format!("{states} with the {best}, which is {}.", energy(scoring.value_of(lowest)));
    }
    let all = count_in_full(&counted.solutions, problem.solution_noun());
    match (&counted.proof, &counted.up_to_symmetry) {
        (Some(found), _) => format!("Impossible: {}.", proof(found, problem)),
        _ if !counted.has_solutions() => format!("None found before {lacking} ran out."),
        _ if !counted.finished => format!("At least {all}; {lacking} ran out."),
        (None, Some(classes)) => format!("{all}, {} up to symmetry.", grouped_in_full(classes)),
        (None, None) => format!("{all}."),
    }
}

fn of_oracle(report: &GroverReport) -> String {
    let valid = grouped(report.valid_shots());
    let shots = count(report.shots, "shot");
    let chance = percent(report.success());
    let whose = if report.own.is_some() { "with your oracle, " } else { "" };
    let result = match &report.course {
        Course::Duality => format!(
            "{valid} of {shots} passed post-selection and the checker; each had a {chance} chance"
        ),
        Course::Tries(tries) => format!(
            "the random schedule took {} and {}, without knowing the number of solutions; the \
             last try had a chance of {chance}",
            count(tries.len(), "try"),
            count(report.costs.oracle_calls, "oracle call")
        ),
        Course::Known | Course::Counted(_) => format!(
            "{valid} of {shots} passed the checker; the chance is {chance} after {}",
            count(report.iterations, "iteration")
        ),
    };
    format!("{whose}{result}")
}

fn of_dynamics(report: &DynamicsReport) -> String {
    let passed = if report.has_objective { "gave a best answer" } else { "passed the checker" };
    let evolution = match &report.evolution {
        Evolution::Anneal { time, .. } => format!("an anneal of T = {time}"),
        Evolution::Qaoa(qaoa) => count(qaoa.gammas.len(), "layer"),
    };
    format!(
        "{} of {} {passed}; the chance is {} after {evolution}",
        grouped(report.valid_shots()),
        count(report.shots(), "shot"),
        percent(report.last().success)
    )
}

fn of_samples(report: &SampleReport, finder: Finder, is_solved: bool) -> String {
    let interruption = report.receipt.as_ref().and_then(hardware::interruption);
    match (interruption, &report.lowest) {
        (Some(interruption), None) => interruption,
        (Some(interruption), Some(lowest)) if !is_solved || report.has_objective => {
            format!("{}; {interruption}", of_lowest(report, lowest, finder, is_solved))
        }
        (_, Some(lowest)) => of_lowest(report, lowest, finder, is_solved),
        (None, None) => format!("there is no sample after {}", effort(report)),
    }
}

fn of_lowest(report: &SampleReport, lowest: &Lowest, finder: Finder, is_solved: bool) -> String {
    let effort = effort(report);
    let reached = energy(lowest.energy);
    let plain = if is_solved && !report.has_objective {
        format!("energy {reached} after {effort}")
    } else {
        format!("the lowest energy in {effort} was {reached}")
    };
    let solver = if report.receipt.is_some() { "the chip" } else { "the solver" };
    match finder {
        Finder::Repair if lowest.energy > 0.0 => format!(
            "a classical repair made a solution out of a wrong sample, of energy {reached}, \
             after {effort}"
        ),
        Finder::Repair => {
            format!("a classical repair dropped the conflicts of a wrong sample, after {effort}")
        }
        Finder::Presolve(Presolve::Start) if is_solved && !report.has_objective => {
            format!(
                "the classical starting state was already a solution, so {solver} found nothing"
            )
        }
        Finder::Presolve(Presolve::Start) => {
            format!("{plain}; that is a classical starting state, which {solver} did not better")
        }
        Finder::Presolve(Presolve::WholeTabu) => {
            format!("{plain}; qbsolv’s classical tabu search found this state, not {solver}")
        }
        Finder::Method if is_solved && !report.has_objective && lowest.energy > 0.0 => {
            format!("{plain}; only helper variables, which are no part of the answer, were wrong")
        }
        Finder::Method | Finder::Presolve(Presolve::NoChoice | Presolve::Proof) => plain,
    }
}

fn effort(report: &SampleReport) -> String {
    let steps = count(report.steps, &report.step_name);
    match (&report.receipt, report.subproblems) {
        (Some(receipt), _) => {
            let spent = duration(receipt.qpu_seconds());
            format!("{steps} on {} ({spent} of QPU time)", receipt.solver)
        }
        (None, Some(subproblems)) => split::effort(subproblems, report.spent),
        (None, None) => steps,
    }
}
