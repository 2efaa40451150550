//! Every solver on one puzzle, each with its chance of success and its cost in its own units.

use qpuzzle_circuit::amplification::Rotation;
use serde::{Deserialize, Serialize};

use crate::dynamics::{MAX_VARIABLES, Method};
use crate::experiment::seed_of;
use crate::grover::search_qubits;
use crate::words::{count, grouped, large, percent, significant};
use crate::{
    Counter, Detail, Error, Mixer, Outcome, Plan, Run, Setting, Settings, Solver, Status, qubo,
};

const SAMPLER_RUNS: u32 = 20;
/// Budgets that keep a failing sampler to a fraction of a second a run.
const FLIPS: u64 = 200_000;
const SUBPROBLEMS: u64 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub nature: String,
    /// `None` where the puzzle is too large; `cost` then says what it would need.
    pub success: Option<f64>,
    /// The same in words, since a guess can be less likely than any float.
    pub chance: String,
    pub cost: String,
}

/// Works through the rows one at a time.
pub struct Comparison {
    run: Run,
    /// The exact count, or `None` if its budget ran out.
    solutions: Option<u64>,
    contestants: std::vec::IntoIter<(Option<Solver>, Mixer)>,
}

impl Comparison {
    pub const ROWS: usize = 11;

    pub fn new(run: &Run) -> Result<Self, Error> {
        let Settings { seed, model, weight_a, weight_b, anneal_time, layers, encoding, .. } =
            run.settings.clone();
        let settings = Settings {
            seed,
            model,
            weight_a,
            weight_b,
            anneal_time,
            layers,
            encoding,
            ..Settings::default()
        };
        let counted = Counter::new(&run.puzzle, Counter::FULL_BUDGET / 6)?.finish();
        let local = [
            Solver::Exact,
            Solver::Tabu,
            Solver::Sa,
            Solver::Sqa,
            Solver::VirtualQpu,
            Solver::Grover,
            Solver::Duality,
            Solver::Adiabatic,
            Solver::Qaoa,
        ];
        let mut contestants = vec![(None, Mixer::Standard)];
        contestants.extend(local.map(|solver| (Some(solver), Mixer::Standard)));
        contestants.push((Some(Solver::Qaoa), Mixer::NoOverlap));
        let solutions = counted.finished.then_some(counted.solutions);
        Ok(Self {
            run: Run { puzzle: run.puzzle.clone(), settings },
            solutions,
            contestants: contestants.into_iter(),
        })
    }

    /// The states for each solution, as a power of ten, since 2^qubits can pass the largest float.
    fn odds(&self, qubits: usize) -> f64 {
        qubits as f64 * std::f64::consts::LOG10_2
            - libm::log10(self.solutions.unwrap_or(1).max(1) as f64)
    }

    fn guessing(&self) -> Row {
        let qubits = search_qubits(&self.run);
        let success =
            self.solutions.map(|marked| marked as f64 / Rotation { qubits, marked }.states());
        let cost = format!("1 guess of {}", count(qubits, "random bit"));
        let chance = match self.solutions {
            None => "not known".into(),
            Some(1..) if success < Some(1e-8) => {
                format!("1 in {}", power_of_ten(self.odds(qubits)))
            }
            _ => percent(success.unwrap_or(0.0)),
        };
        Row { name: "Random guessing".into(), nature: "classical".into(), success, chance, cost }
    }

    fn sampled(&self, run: &Run) -> Result<(f64, String), Error> {
        let is_split = run.split() != crate::SplitKind::None;
        let plan = Plan::new(&run.with([Setting::MaxSteps(Some(if is_split {
            SUBPROBLEMS
        } else {
            FLIPS
        }))]))?;
        let (mut valid, mut steps) = (0, 0);
        for number in 0..SAMPLER_RUNS {
            let mut job = plan.start(seed_of(run.settings.seed, number))?;
            job.skip_proof();
            let outcome = job.finish()?;
            valid += u32::from(outcome.status == Status::Solved);
            steps += if let Detail::Sampled(report) = &outcome.detail {
                report.subproblems.unwrap_or(report.steps)
            } else {
                0
            };
        }
        let unit = match run.solver() {
            _ if is_split => "sub-problem",
            Solver::VirtualQpu => "read",
            _ => "flip",
        };
        let mean = steps.div_ceil(SAMPLER_RUNS.into());
        Ok((
            f64::from(valid) / f64::from(SAMPLER_RUNS),
            format!("{} a run, over {SAMPLER_RUNS} runs", count(mean, unit)),
        ))
    }

    /// What a quantum method would need for a puzzle that is too large to simulate.
    fn needs(&self, run: &Run, error: &Error) -> String {
        let solver = run.solver();
        let qubits = if solver.uses_oracle() {
            search_qubits(run)
        } else {
            qubo::variable_count(&run.puzzle)
        };
        let odds = self.odds(qubits);
        let qubits_needed = format!("Would need {}", count(qubits, "qubit"));
        match solver {
            Solver::Grover => format!(
                "{qubits_needed} plus scratch, and {} iterations",
                power_of_ten(odds / 2.0 + libm::log10(std::f64::consts::FRAC_PI_4))
            ),
            Solver::Duality => {
                format!("{qubits_needed} plus scratch, and {} tries", power_of_ten(odds))
            }
            Solver::Adiabatic | Solver::Qaoa if qubits > MAX_VARIABLES => {
                let couplers = grouped(qubo::Model::new(run).qubo.coupler_count());
                let each =
                    if solver == Solver::Qaoa { "two-qubit rotations a layer" } else { "couplers" };
                format!(
                    "{qubits_needed} and {couplers} {each}; simulating takes 2^{qubits} amplitudes"
                )
            }
            _ => error.to_string(),
        }
    }
}

fn power_of_ten(exponent: f64) -> String {
    if exponent < 300.0 { large(libm::exp10(exponent)) } else { format!("1e{}", exponent.round()) }
}

fn single(outcome: Outcome) -> (f64, String) {
    match &outcome.detail {
        Detail::Grover(report) => {
            let (calls, qubits) = (
                count(report.costs.oracle_calls, "oracle call"),
                count(report.costs.circuit.qubits, "qubit"),
            );
            (report.success(), format!("{calls} a shot, on {qubits}"))
        }
        Detail::Dynamics(report) => (
            report.last().success,
            match &report.method {
                Method::Anneal { time, .. } => {
                    format!("an anneal of T = {} a shot", significant(*time, 4))
                }
                Method::Qaoa(qaoa) => {
                    format!("{} a shot, after tuning the angles", count(qaoa.gates, "gate"))
                }
            },
        ),
        Detail::Exact { steps } => (
            f64::from(u8::from(outcome.status == Status::Solved)),
            count(*steps, "backtracking step"),
        ),
        _ => (0.0, outcome.reason),
    }
}

impl Iterator for Comparison {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let (Some(solver), mixer) = self.contestants.next()? else { return Some(self.guessing()) };
        let run = self.run.with([Setting::Solver(Some(solver)), Setting::Mixer(mixer)]);
        let once = || Plan::new(&run)?.start(run.settings.seed)?.finish();
        let result =
            if solver.is_local_sampler() { self.sampled(&run) } else { once().map(single) };
        let (success, cost) = result.map_or_else(
            |error| (None, self.needs(&run, &error)),
            |(success, cost)| (Some(success), cost),
        );
        let name = if mixer == Mixer::NoOverlap { "QAOA, no overlaps" } else { solver.label() };
        let chance = success.map_or("too large".into(), percent);
        Some(Row {
            name: name.into(),
            nature: solver.nature().label().into(),
            success,
            chance,
            cost,
        })
    }
}
