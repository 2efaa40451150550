//! Why a run of an oracle came out as it did: each fault, and its choice of iterations.

use qpuzzle_solve::report::grover::{Course, Faults, GroverReport, Wiring};
use qpuzzle_solve::report::own::{OwnOracle, Verdict};

use super::numbers::{average, count, energy, grouped, percent};
use super::papers;

/// Whether the run has nothing to explain: no fault, and the usual iterations.
pub fn is_textbook(report: &GroverReport) -> bool {
    report.course == Course::Known
        && report.iterations == report.recommended().max(1)
        && of_faults(report).is_empty()
}

pub fn all(report: &GroverReport) -> Vec<String> {
    let mut remarks = of_faults(report);
    remarks.extend(report.has_searched().then(|| of_iterations(report)));
    remarks
}

fn of_faults(report: &GroverReport) -> Vec<String> {
    let Faults { wiring, skipped, gate_noise, readout_error } = report.faults;
    let versus = format!(
        "{} where {} gives {}",
        percent(report.success()),
        if skipped.is_some() { "this oracle otherwise" } else { "a faultless circuit" },
        percent(report.formula(report.iterations.into()))
    );
    let mut remarks = Vec::new();
    match wiring {
        Wiring::Compiled => {}
        Wiring::Yours => remarks.extend(report.own.as_ref().map(|own| of_own_oracle(report, own))),
        Wiring::NoUncompute => remarks.push(format!(
            "Without uncomputation the scratch qubits remember which rules each state broke. \
             States with different memories cannot interfere: {versus}."
        )),
        Wiring::Paper => remarks.push(format!(
            "{} It undoes its checks by running them again, but they are not their own inverse. \
             Its scratch qubits stay entangled: {versus}.",
            papers::SUDOKU
        )),
        Wiring::PaperRepaired => remarks.push(format!(
            "{} Running its checks backwards, as here, clears the scratch qubits.",
            papers::SUDOKU
        )),
    }
    remarks.extend(skipped.map(|position| of_skipped_rule(report, position)));
    if gate_noise > 0.0 {
        remarks.push(format!(
            "Each of the {} can scramble the qubits that it touches, and the errors pile up: \
             {versus}.",
            count(report.costs.circuits.gates, "gate")
        ));
    }
    if readout_error > 0.0 {
        let intact = percent(libm::pow(1.0 - readout_error, report.oracle.search_qubits as f64));
        remarks.push(format!("Only {intact} of shots have every bit read correctly: {versus}."));
    }
    remarks
}

fn of_own_oracle(report: &GroverReport, own: &OwnOracle) -> String {
    let finding = match own.verdict {
        Verdict::Correct => "It is correct".into(),
        Verdict::DirtyScratch => "It does not clean up its scratch qubits".into(),
        Verdict::NotAnOracle => "It changes the search qubits".into(),
        Verdict::Unreadable => "It could not be checked".into(),
        Verdict::Wrong if report.missed() + report.wrongly_marked() == 0 => {
            "It leaves a wrong mark or a stray phase".into()
        }
        Verdict::Wrong => {
            let misses = format!("misses {}", count(report.missed(), "solution"));
            let marks = format!("marks {}", count(report.wrongly_marked(), "wrong state"));
            match (report.missed(), report.wrongly_marked()) {
                (0, _) => format!("It {marks}"),
                (_, 0) => format!("It {misses}"),
                _ => format!("It {misses} and {marks}"),
            }
        }
    };
    let faultless = report.faultless();
    let peak = faultless.first_peak();
    let comparison = (own.verdict != Verdict::Correct).then(|| {
        // A right search overshoots or falls short of certainty, and a fault may make up for that.
        let is_lucky = report.success() > faultless.success(peak) + 1e-9;
        let luck = if is_lucky { ". The fault happens to help at this k" } else { "" };
        format!(
            ": the chance is {}, where a correct oracle reaches {} at k = {}{luck}",
            percent(report.success()),
            percent(faultless.success(peak)),
            grouped(peak as u64)
        )
    });
    let goal = own.threshold.map(|value| {
        format!(
            " This is one search, for the valid answers as good as {} or better.",
            energy(value)
        )
    });
    format!(
        "This run uses your oracle. {finding}{}.{}",
        comparison.unwrap_or_default(),
        goal.unwrap_or_default()
    )
}

fn of_skipped_rule(report: &GroverReport, position: usize) -> String {
    let rule = &report.oracle.checks[position].name;
    let wrong = report.marked.len() - report.solutions.len();
    if wrong == 0 {
        return format!("Leaving out “{rule}” changes nothing here: the other rules imply it.");
    }
    let marks = format!("Without “{rule}” the oracle also marks {}", count(wrong, "wrong state"));
    if report.is_duality() || report.solutions.is_empty() {
        return format!("{marks}, which only the checker then rejects.");
    }
    let intact = report.faultless();
    format!(
        "{marks}, and all marked states grow alike. So the chance of a solution can never pass {}, \
         where the intact oracle reaches {} at k = {}.",
        percent(report.solutions.len() as f64 / report.marked.len() as f64),
        percent(intact.success(intact.first_peak())),
        grouped(intact.first_peak() as u64)
    )
}

pub fn of_iterations(report: &GroverReport) -> String {
    if report.marked.is_empty() {
        return "The oracle marks no state, so iterating changes nothing: all outcomes stay \
                equally likely."
            .into();
    }
    match &report.course {
        Course::Known => of_known_count(report),
        Course::Duality if report.solutions.is_empty() => "No marked state is a solution.".into(),
        Course::Duality => format!(
            "Each try costs one oracle call and succeeds with probability M/N, like a random \
             guess: {} calls on average, where Grover’s search needs {}. There is no speed-up.",
            average(report.guess().recip()),
            grouped(report.faultless().first_peak() as u64)
        ),
        Course::Counted(counting) => {
            let how = match counting.gate_by_gate {
                true => "simulated gate by gate",
                false => "by the two-amplitude shortcut",
            };
            format!(
                "Quantum counting with {} qubits ({how}) most often estimated {}, which gives \
                 k = {}.",
                counting.bits,
                count(counting.estimate, marked_noun(report)),
                grouped(report.iterations)
            )
        }
        Course::Tries(_) => "Each try draws k from a widening range and measures once. The \
                             timeline shows the last try."
            .into(),
    }
}

/// What the states that the oracle marks can truly be called.
fn marked_noun(report: &GroverReport) -> &'static str {
    if report.marked == report.solutions { "solution" } else { "marked state" }
}

fn of_known_count(report: &GroverReport) -> String {
    let noun = marked_noun(report);
    let marked = report.marked.len() as u64;
    let peak = report.recommended();
    if 2 * marked == report.states() {
        format!(
            "Half the states are {noun}s, so each iteration turns the state by a quarter circle: \
             the chance is {} at every k, and k = 0 is the default.",
            percent(report.guess())
        )
    } else if marked == report.states() {
        format!("Every state is a {noun} already, so k = 0 is the default.")
    } else if 2 * marked > report.states() {
        format!("Most states are {noun}s already, so k = 0 is the default.")
    } else if report.iterations > peak
        && report.own.as_ref().is_none_or(|own| own.verdict == Verdict::Correct)
    {
        format!(
            "The first peak is at k = {} ({}), which is recommended. Every iteration turns the \
             state by the same angle, so after that it turns past the {noun}s and the chance \
             falls, then rises again.",
            grouped(peak),
            percent(report.formula(peak.into()))
        )
    } else {
        format!(
            "The first peak is at k = {}. That uses a classical count of {}, which a real search \
             would not have.",
            grouped(peak),
            count(marked, noun)
        )
    }
}
