//! What a run on D-Wave would cost, and what it did.

use qpuzzle_solve::hardware::{Allowance, BATCH, job_seconds, reads};
use qpuzzle_solve::report::receipt::Receipt;
use qpuzzle_solve::report::sampling::Splitting;
use qpuzzle_solve::sampling::splitting;
use qpuzzle_solve::{Engine, Machine, Method, Task};

use super::line::Line;
use super::numbers::{count, duration, percent};

/// What a settled task would send and cost, to be shown before anything is sent.
pub fn estimate(allowance: &Allowance, method: &Method, task: &Task) -> String {
    if matches!(method.engine, Engine::Remote(Machine::Hybrid)) {
        return "1 job for the hybrid solver’s shortest run: 3 s up to 1,024 variables, which \
                counts as about 0.15 s of QPU time."
            .into();
    }
    let reads = reads(task);
    let most = allowance.jobs_left(reads, 0, 0.0);
    let each = duration(job_seconds(reads));
    match splitting(task) {
        _ if most == 0 => {
            format!("No job fits under the caps: one takes about {each} of QPU time.")
        }
        Splitting::None => format!("1 job of {}: about {each} of QPU time.", count(reads, "read")),
        split => format!(
            "Up to {} of {}, {} to a request, stopping at the first solution: about {each} of QPU \
             time each, {} at most.",
            count(most, "job"),
            count(reads, "read"),
            if split == Splitting::Region { BATCH } else { 1 },
            duration(job_seconds(reads) * most as f64),
        ),
    }
}

/// What was spent and how it went.
pub fn receipt(receipt: &Receipt) -> Vec<Line> {
    let requests = count(receipt.requests, "request");
    let mut lines = vec![
        Line::new("Machine", &receipt.solver),
        Line::new("Jobs", format!("{} in {requests}", receipt.jobs.len())),
        Line::new("QPU time", duration(receipt.qpu_seconds())),
        Line::new("Wall time", duration(receipt.wall_seconds)),
    ];
    if receipt.topology.is_some() {
        lines.push(Line::new("Broken chains", percent(receipt.broken_share())));
    }
    lines.extend(receipt.failure.as_ref().map(|failure| Line::new("Ended early", failure)));
    lines
}
