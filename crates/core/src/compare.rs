//! Every method on one puzzle, each with its chance of success and its cost in its own units.

use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_solve::oracle::Code;
use qpuzzle_solve::report::Detail;
use qpuzzle_solve::report::dynamics::Evolution;
use qpuzzle_solve::report::sampling::Splitting;
use qpuzzle_solve::sampling::{MAX_STEPS, splitting};
use qpuzzle_solve::{FigureId, Finder, Method, Nature, Refusal, Variant, methods};
use serde::{Deserialize, Serialize};

use crate::counting::{BRIEF_BUDGET, counter};
use crate::error::Error;
use crate::experiment::{Summary, Trial, seed_of};
use crate::job::Plan;
use crate::outcome::{Outcome, Status};
use crate::run::Run;
use crate::settings;
use crate::wording::credit;
use crate::wording::numbers::{count, grouped, percent, power_of_ten, significant};

const SAMPLER_RUNS: u32 = 20;
/// Budgets that keep a failing sampler to a fraction of a second a run.
const FLIPS: u64 = 200_000;
const SUBPROBLEMS: u64 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub nature: Nature,
    /// The method's own, with no repair or presolve. `None` where it refuses the puzzle; `cost`
    /// then says what it would need.
    pub success: Option<f64>,
    /// The same in words, since a guess can be less likely than any float.
    pub chance: String,
    pub cost: String,
}

#[derive(Clone, Copy)]
enum Contestant {
    Guess,
    Method(&'static Method, Option<Variant>),
}

struct Score {
    success: f64,
    cost: String,
}

/// Works through the rows one at a time.
pub struct Comparison {
    run: Run,
    /// The exact count, or `None` if its budget ran out.
    solutions: Option<u64>,
    contestants: std::vec::IntoIter<Contestant>,
}

fn contestants() -> Vec<Contestant> {
    let mut all = vec![Contestant::Guess];
    for nature in [Nature::Classical, Nature::SimulatedQuantum] {
        for method in methods::ALL.iter().filter(|method| method.nature == nature) {
            all.push(Contestant::Method(method, None));
            all.extend(method.variant.map(|variant| Contestant::Method(method, Some(variant))));
        }
    }
    all
}

impl Comparison {
    pub fn rows() -> usize {
        contestants().len()
    }

    /// The run with only those settings that a comparison keeps.
    pub fn basis(run: &Run) -> Run {
        let mut basis = run.clone();
        let is_kept = |id| settings::with_id(id).is_some_and(|declared| declared.is_compared);
        basis.settings.retain(|setting| is_kept(setting.id));
        basis
    }

    pub fn new(run: &Run) -> Result<Self, Error> {
        run.check()?;
        let counted = counter(&run.puzzle, BRIEF_BUDGET)?.finish();
        Ok(Self {
            run: Self::basis(run),
            solutions: counted.finished.then_some(counted.solutions),
            contestants: contestants().into_iter(),
        })
    }

    /// The states for each solution, as a power of ten, since 2^qubits can pass the largest float.
    fn rarity(&self, qubits: usize) -> f64 {
        let solutions = self.solutions.unwrap_or(1).max(1);
        qubits as f64 * std::f64::consts::LOG10_2 - libm::log10(solutions as f64)
    }

    fn guessing(&self) -> Row {
        let qubits = Code::of(&self.run.task()).qubits();
        let success =
            self.solutions.map(|marked| marked as f64 / Rotation { qubits, marked }.states());
        let chance = match self.solutions {
            None => "not known".into(),
            Some(1..) if success < Some(1e-8) => {
                format!("1 in {}", power_of_ten(self.rarity(qubits)))
            }
            Some(_) => percent(success.unwrap_or(0.0)),
        };
        let cost = format!("1 guess of {}", count(qubits, "random bit"));
        Row { name: "Random guessing".into(), nature: Nature::Classical, success, chance, cost }
    }

    fn contest(&self, method: &'static Method, variant: Option<Variant>) -> Row {
        let changes = [settings::solver(method)].into_iter();
        let mut run = self.run.with(changes.chain(variant.map(|variant| (variant.setting)())));
        // A method with an experiment has no exact chance, so its chance is measured.
        let is_measured = method.has_figure(FigureId::FinalEnergies);
        if is_measured {
            let is_split = splitting(&run.settled()) != Splitting::None;
            run.settings.put(MAX_STEPS.to(Some(if is_split { SUBPROBLEMS } else { FLIPS })));
        }
        let score = match Plan::of_checked(&run) {
            Ok(plan) if is_measured => measured(&plan, &run).map_err(|it| it.to_string()),
            Ok(plan) => plan.attempt(run.seed()).map(exact).map_err(|it| it.to_string()),
            Err(refusal) => Err(self.needs(refusal)),
        };
        let success = score.as_ref().ok().map(|score| score.success);
        Row {
            name: variant.map_or(method.label, |variant| variant.label).into(),
            nature: method.nature,
            success,
            chance: success.map_or("too large".into(), percent),
            cost: score.map_or_else(|needs| needs, |score| score.cost),
        }
    }

    /// What a method would need for a puzzle that it refuses.
    fn needs(&self, refusal: Refusal) -> String {
        match refusal {
            Refusal::TooManySearchQubits { qubits, is_amplified, .. } => {
                let rarity = self.rarity(qubits);
                let calls = if is_amplified {
                    let exponent = rarity / 2.0 + libm::log10(std::f64::consts::FRAC_PI_4);
                    format!("{} iterations", power_of_ten(exponent))
                } else {
                    format!("{} tries", power_of_ten(rarity))
                };
                format!("Would need {} plus scratch, and {calls}", count(qubits, "qubit"))
            }
            Refusal::TooManyVariables { qubo, has_layers, .. } => {
                let qubits = qubo.variables();
                let each = if has_layers { "two-qubit rotations a layer" } else { "couplers" };
                format!(
                    "Would need {} and {} {each}; simulating takes 2^{qubits} amplitudes",
                    count(qubits, "qubit"),
                    grouped(qubo.coupler_count())
                )
            }
            other => Error::from(other).to_string(),
        }
    }
}

/// The share of some seeded runs that the method itself solves.
fn measured(plan: &Plan, run: &Run) -> Result<Score, Error> {
    let mut trials = Vec::new();
    let mut steps = 0;
    let mut unit = String::new();
    for seed in (0..SAMPLER_RUNS).map(|number| seed_of(run.seed(), number)) {
        let outcome = plan.attempt(seed)?;
        let Some(report) = outcome.sampled() else { return Ok(exact(outcome)) };
        steps += report.subproblems.unwrap_or(report.steps);
        unit = report.subproblems.map_or(report.step_name.clone(), |_| "sub-problem".into());
        trials.push(Trial::new(&run.puzzle, seed, 0.0, &outcome));
    }
    let summary = Summary::of(&trials);
    let mean = count(steps.div_ceil(SAMPLER_RUNS.into()), &unit);
    let mut cost = format!("{mean} a run, over {SAMPLER_RUNS} runs");
    if let Some(helped) = credit::helped(summary.repaired, summary.presolved) {
        cost += &format!("; not counted: {helped}");
    }
    Ok(Score { success: summary.own as f64 / f64::from(SAMPLER_RUNS), cost })
}

/// The score of a method whose one run tells its chance.
fn exact(outcome: Outcome) -> Score {
    let is_own = outcome.finder == Finder::Method;
    let solved = f64::from(u8::from(outcome.status == Status::Solved));
    let success = outcome.detail.odds().map_or(solved, |odds| odds.chance);
    let cost = match &outcome.detail {
        Detail::Grover(report) if is_own => {
            let calls = count(report.costs.oracle_calls, "oracle call");
            let qubits = count(report.costs.circuits.qubits, "qubit");
            let shortcut = match report.is_marked_by_oracle {
                true => "",
                false => "; by the shortcut, on states that an exact search marked",
            };
            format!("{calls} a shot, on {qubits}{shortcut}")
        }
        Detail::Dynamics(report) if is_own => match &report.evolution {
            Evolution::Anneal { time, .. } => {
                format!("an anneal of T = {} a shot", significant(*time, 4))
            }
            Evolution::Qaoa(qaoa) => {
                format!("{} a shot, after tuning the angles", count(qaoa.gates, "gate"))
            }
        },
        Detail::Exact { moves } if is_own => count(*moves, "backtracking step"),
        _ => outcome.reason,
    };
    Score { success: if is_own { success } else { 0.0 }, cost }
}

impl Iterator for Comparison {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        Some(match self.contestants.next()? {
            Contestant::Guess => self.guessing(),
            Contestant::Method(method, variant) => self.contest(method, variant),
        })
    }
}
