//! Every method on one puzzle, each with its chance of success and its cost in its own units.

use qpuzzle_solve::model::{MODEL, Model, Strength};
use qpuzzle_solve::oracle::{Code, Encoding};
use qpuzzle_solve::parameter::{Declaration, Setting};
use qpuzzle_solve::report::Detail;
use qpuzzle_solve::report::dynamics::Evolution;
use qpuzzle_solve::report::sampling::Splitting;
use qpuzzle_solve::sampling::{MAX_STEPS, splitting};
use qpuzzle_solve::{Finder, Method, Nature, Refusal, Variant, methods};
use serde::{Deserialize, Serialize};

use crate::counting::{BRIEF_BUDGET, BigUint, Count, counter};
use crate::error::Error;
use crate::experiment::{Summary, Trial, seed_of};
use crate::job::{Plan, Step};
use crate::outcome::{Outcome, Status};
use crate::run::Run;
use crate::score::Score;
use crate::settings;
use crate::wording::numbers::{count, energy, grouped, percent, power_of_ten, significant};
use crate::wording::{credit, objective};

const NOT_THE_STRONG_MODEL: &str = "; an oracle reads the rules, not the strong model";
const LOW_PENALTY: &str = "; the penalty is set so low that breaking a rule may pay";
const IN_PATCHES: &str = "; split by region, it can tile the board a patch at a time";
const GUESSING: &str = "Random guessing";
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

enum Contestant {
    Guess,
    Method(Entrant),
}

struct Entrant {
    method: &'static Method,
    label: &'static str,
    /// What sets a method's second row apart.
    variation: Option<Setting>,
}

struct Mark {
    success: Option<f64>,
    chance: String,
    cost: String,
}

impl Mark {
    fn of(success: f64, cost: String) -> Self {
        Self { success: Some(success), chance: percent(success), cost }
    }

    /// The puzzle was solved, and the method had no part in it.
    fn not_needed(cost: String) -> Self {
        Self { success: Some(0.0), chance: "not needed".into(), cost }
    }

    fn refused(chance: &str, cost: String) -> Self {
        Self { success: None, chance: chance.into(), cost }
    }

    fn out_of_time() -> Self {
        Self::refused("out of time", "The time limit ran out before it had a result".into())
    }
}

impl Contestant {
    fn out_of_time(&self) -> Row {
        let (name, nature) = match self {
            Self::Guess => (GUESSING, Nature::Classical),
            Self::Method(entrant) => (entrant.label, entrant.method.nature),
        };
        let Mark { success, chance, cost } = Mark::out_of_time();
        Row { name: name.into(), nature, success, chance, cost }
    }
}

/// Says whether the time is up. Only a shell has a clock.
type IsLate = dyn Fn() -> bool;

/// Works through the rows one at a time.
pub struct Comparison {
    run: Run,
    /// The exact count, or `None` if its budget ran out.
    solutions: Option<BigUint>,
    /// With an objective, only an answer as good as this one is a success.
    target: Option<Score>,
    contestants: std::vec::IntoIter<Contestant>,
    is_late: Box<IsLate>,
}

fn local_methods() -> impl Iterator<Item = &'static Method> {
    let of_nature = |nature| methods::ALL.iter().filter(move |method| method.nature == nature);
    [Nature::Classical, Nature::SimulatedQuantum].into_iter().flat_map(of_nature).copied()
}

fn contestants(run: &Run) -> Vec<Contestant> {
    let task = Comparison::basis(run).task();
    let mut all = vec![Contestant::Guess];
    for method in local_methods() {
        all.push(Contestant::Method(Entrant { method, label: method.label, variation: None }));
        if let Some(Variant { label, setting }) = method.variant
            && let Some(setting) = setting(&task)
            && method.offers(task.clone(), &setting)
        {
            all.push(Contestant::Method(Entrant { method, label, variation: Some(setting) }));
        }
    }
    all
}

impl Comparison {
    pub fn rows(run: &Run) -> usize {
        contestants(run).len()
    }

    /// Whether a parameter changes any row.
    pub fn uses(run: &Run, declaration: &'static Declaration) -> bool {
        let basis = Self::basis(run);
        let is_used_by = |method| {
            basis.with([settings::solver(method)]).ignored_among(&[declaration]).is_empty()
        };
        declaration.is_compared && local_methods().any(is_used_by)
    }

    /// The run with only those settings that a comparison keeps.
    pub fn basis(run: &Run) -> Run {
        let mut basis = run.clone();
        let is_kept = |id| settings::with_id(id).is_some_and(|declared| declared.is_compared);
        basis.settings.retain(|setting| is_kept(setting.id));
        basis
    }

    pub fn new(run: &Run) -> Result<Self, Error> {
        Self::until(run, || false)
    }

    /// Each row as it stands if the time runs out before it has a result.
    pub fn rows_out_of_time(run: &Run) -> Vec<Row> {
        contestants(run).iter().map(Contestant::out_of_time).collect()
    }

    /// Once it is late, the row under way has only its finished runs, and no other is begun.
    pub fn until(run: &Run, is_late: impl Fn() -> bool + 'static) -> Result<Self, Error> {
        run.check()?;
        let counted = brief_count(run, &is_late)?;
        let basis = Self::basis(run);
        // Where the exact search cannot finish, a full tabu search sets the target.
        let setter =
            if counted.finished { &methods::exact::METHOD } else { &methods::tabu::METHOD };
        let target = run.puzzle.problem().scoring().and_then(|_| {
            let plan = Plan::new(&basis.with([settings::solver(setter)])).ok()?;
            attempt(&plan, run.seed(), &is_late).ok()??.score
        });
        Ok(Self {
            run: basis,
            target,
            solutions: counted.finished.then_some(counted.solutions),
            contestants: contestants(run).into_iter(),
            is_late: Box::new(is_late),
        })
    }

    /// The states for each solution, as a power of ten, since 2^qubits can pass the largest float.
    fn rarity(&self, qubits: usize) -> f64 {
        let solutions = self.solutions.as_ref().map(Scaled::of).unwrap_or_default();
        let bits = qubits as f64 - f64::from(solutions.exponent);
        bits * std::f64::consts::LOG10_2 - libm::log10(solutions.leading.max(1.0))
    }

    fn guessing(&self) -> Row {
        let task = self.run.task();
        // The strong model has fewer bits to guess, as it has for every other solver of the QUBO.
        let qubits = Code::new(&Model::rules_for(&task), Encoding::of(&task)).qubits();
        let solutions = self.solutions.as_ref().map(Scaled::of);
        let success = solutions.map(|it| libm::scalbn(it.leading, it.exponent - qubits as i32));
        let chance = match solutions {
            None => "not known".into(),
            Some(some) if some.leading > 0.0 && success < Some(1e-8) => {
                format!("1 in {}", power_of_ten(self.rarity(qubits)))
            }
            Some(_) => percent(success.unwrap_or(0.0)),
        };
        let mut cost = format!("1 guess of {}", count(qubits, "random bit"));
        if let Some(target) = &self.target {
            let value = format!("the {} {}", target.name, energy(target.value));
            cost += &format!("; in every row, success is {value}, {}", objective::standing(target));
        }
        Row { name: GUESSING.into(), nature: Nature::Classical, success, chance, cost }
    }

    fn contest(&self, Entrant { method, label, variation }: Entrant) -> Row {
        let changes = [settings::solver(method)].into_iter();
        let mut run = self.run.with(changes.chain(variation));
        // Only a sampler takes a budget.
        let is_split = splitting(&run.settled()) != Splitting::None;
        run.settings.put(MAX_STEPS.to(Some(if is_split { SUBPROBLEMS } else { FLIPS })));
        let target = self.target.as_ref().map(|target| target.energy);
        let Mark { success, chance, cost } = match Plan::of_checked(&run) {
            Ok(plan) => mark(&plan, &run, target, &self.is_late)
                .unwrap_or_else(|error| Mark::refused("refused", error.to_string())),
            Err(refusal) => self.needs(refusal),
        };
        let aside = if self.is_apart_from_strong_model(method) {
            NOT_THE_STRONG_MODEL
        } else if success.is_some() && self.is_handicapped(method) {
            LOW_PENALTY
        } else {
            ""
        };
        Row { name: label.into(), nature: method.nature, success, chance, cost: cost + aside }
    }

    /// Whether the method counts other qubits than the rows of the QUBO's solvers do.
    fn is_apart_from_strong_model(&self, method: &Method) -> bool {
        let is_strong = self.run.get(&MODEL) == Strength::Strong;
        let has_oracle = method.circuit.is_some() && !method.reads_qubo();
        is_strong && has_oracle && self.run.puzzle.problem().stronger().is_some()
    }

    /// Only the solvers of the QUBO suffer from a low penalty, so their rows must say it.
    fn is_handicapped(&self, method: &Method) -> bool {
        method.reads_qubo() && self.run.puzzle.problem().may_pay_to_break_a_rule()
    }

    /// What a method would need for a puzzle that it refuses.
    fn needs(&self, refusal: Refusal) -> Mark {
        let can_split =
            !matches!(refusal, Refusal::TooManySearchQubits { is_amplified: false, .. });
        let needs = match refusal {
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
            other => return Mark::refused("refused", Error::from(other).to_string()),
        };
        let is_board = self.run.puzzle.problem().neighbourhood().is_some();
        let way_round = if is_board && can_split { IN_PATCHES } else { "" };
        Mark::refused("too large", needs + way_round)
    }
}

/// A count as `leading` times two to the `exponent`, since it can pass the largest float.
#[derive(Clone, Copy, Default)]
struct Scaled {
    leading: f64,
    exponent: i32,
}

impl Scaled {
    fn of(number: &BigUint) -> Self {
        let exponent = number.bits().saturating_sub(u64::BITS.into());
        let leading = u64::try_from(number >> exponent).unwrap_or(u64::MAX);
        Self { leading: leading as f64, exponent: exponent as i32 }
    }
}

fn brief_count(run: &Run, is_late: &IsLate) -> Result<Count, Error> {
    let mut counter = counter(&run.puzzle, BRIEF_BUDGET)?;
    while !is_late() {
        if let Some(counted) = counter.advance() {
            return Ok(counted);
        }
    }
    Ok(counter.so_far())
}

/// A run that the time cuts short says nothing of its method, so it has no outcome.
fn attempt(plan: &Plan, seed: u64, is_late: &IsLate) -> Result<Option<Outcome>, Error> {
    let mut job = plan.start(seed)?;
    job.join_batch();
    while !is_late() {
        if let Step::Done(outcome) = job.advance()? {
            return Ok(Some(*outcome));
        }
    }
    Ok(None)
}

/// For a sampler or for rounds, the share of some seeded runs that it solves by itself. An answer
/// with more energy than `target` is no success.
fn mark(plan: &Plan, run: &Run, target: Option<f64>, is_late: &IsLate) -> Result<Mark, Error> {
    let mut trials = Vec::new();
    let mut steps = 0;
    let mut unit = String::new();
    let mut aside = String::new();
    for seed in (0..SAMPLER_RUNS).map(|number| seed_of(run.seed(), number)) {
        let Some(outcome) = attempt(plan, seed, is_late)? else { break };
        let trial = Trial::new(&run.puzzle, seed, 0.0, &outcome);
        let is_success = trial.is_valid() && target.is_none_or(|energy| trial.reached(energy));
        match &outcome.detail {
            Detail::Sampled(report) => {
                steps += report.subproblems.unwrap_or(report.steps);
                unit = report.subproblems.map_or(&*report.step_name, |_| "sub-problem").into();
            }
            Detail::Rounds(report) if outcome.finder == Finder::Method => {
                steps += report.costs.oracle_calls;
                unit = "oracle call".into();
                let qubits = count(report.costs.circuits.qubits, "qubit");
                aside = format!(", on {qubits}; a run spends its whole budget");
            }
            _ => return Ok(exact(outcome, is_success)),
        }
        trials.push(if is_success { trial } else { Trial { status: Status::NotFound, ..trial } });
    }
    if trials.is_empty() {
        return Ok(Mark::out_of_time());
    }
    let summary = Summary::of(&trials);
    let mean = count(steps.div_ceil(summary.runs as u64), &unit);
    let mut cost = format!("{mean} a run, over {}{aside}", count(summary.runs, "run"));
    if summary.runs < SAMPLER_RUNS as usize {
        cost += &format!("; the time limit cut it short of {SAMPLER_RUNS} runs");
    }
    if let Some(helped) = credit::helped(summary.repaired, summary.presolved) {
        cost += &format!("; not counted: {helped}");
    }
    if summary.presolved == summary.runs && steps == 0 {
        return Ok(Mark::not_needed(cost));
    }
    Ok(Mark::of(summary.own as f64 / summary.runs as f64, cost))
}

/// The mark of a method whose one run tells its chance.
fn exact(outcome: Outcome, is_solved: bool) -> Mark {
    if outcome.finder != Finder::Method {
        let cost = outcome.reason;
        return if is_solved { Mark::not_needed(cost) } else { Mark::of(0.0, cost) };
    }
    let success = outcome.detail.odds().map_or(f64::from(u8::from(is_solved)), |odds| odds.chance);
    let cost = match &outcome.detail {
        Detail::Grover(report) => {
            let calls = count(report.costs.oracle_calls, "oracle call");
            let qubits = count(report.costs.circuits.qubits, "qubit");
            let shortcut = match report.is_marked_by_oracle {
                true => "",
                false => "; by the shortcut, on states that an exact search marked",
            };
            format!("{calls} a shot, on {qubits}{shortcut}")
        }
        Detail::Dynamics(report) => match &report.evolution {
            Evolution::Anneal { time, .. } => {
                format!("an anneal of T = {} a shot", significant(*time, 4))
            }
            Evolution::Qaoa(qaoa) => {
                format!("{} a shot, after tuning the angles", count(qaoa.gates, "gate"))
            }
        },
        Detail::Exact { moves } => {
            let steps = count(*moves, "backtracking step");
            match outcome.score.filter(|_| !is_solved) {
                Some(best) => format!("{steps}; it ran out of budget at {}", energy(best.value)),
                None => steps,
            }
        }
        Detail::None | Detail::Rounds(_) | Detail::Sampled(_) => outcome.reason,
    };
    Mark::of(success, cost)
}

impl Iterator for Comparison {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        Some(match self.contestants.next()? {
            contestant if (self.is_late)() => contestant.out_of_time(),
            Contestant::Guess => self.guessing(),
            Contestant::Method(entrant) => self.contest(entrant),
        })
    }
}
