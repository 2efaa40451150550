//! Single numbers about a run, by name, for lessons to quote and to ask for.

use std::cell::RefCell;
use std::rc::Rc;

use qpuzzle_core::counting::{Counter, FULL_BUDGET, counter};
use qpuzzle_core::experiment::{Trial, confidence_interval, seed_of};
use qpuzzle_core::puzzles::exact::BigUint;
use qpuzzle_core::settings::{STEP, VIEW, solver};
use qpuzzle_core::solve::dynamics::{Gap, LevelScan};
use qpuzzle_core::solve::methods::adiabatic::ANNEAL_TIME;
use qpuzzle_core::solve::model::Model;
use qpuzzle_core::solve::report::dynamics::DynamicsReport;
use qpuzzle_core::solve::report::grover::{GroverReport, Heights};
use qpuzzle_core::solve::{SHOTS, methods};
use qpuzzle_core::wording::numbers::{
    average, energy, grouped, grouped_in_full, percent, significant,
};
use qpuzzle_core::{Error, Outcome, Plan, Puzzle, Run};

use crate::lesson::Quote;
use crate::number::Typed;

const TRIAL_RUNS: u32 = 20;
const KEPT_OUTCOMES: usize = 4;
const KEPT_FACTS: usize = 64;
/// The search for an anneal's length tries lengths that differ by this factor, and then bisects.
const TIME_FACTOR: f64 = 1.5;
const TIMES: [f64; 2] = [0.25, 1000.0];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fact {
    pub text: String,
    /// A percentage is a probability here. A word has none.
    pub number: Option<f64>,
}

/// Works facts out. It keeps the latest, and their outcomes, since a step asks for each several times.
#[derive(Default)]
pub struct Facts {
    outcomes: Recent<Run, Rc<Outcome>, KEPT_OUTCOMES>,
    facts: Recent<(String, Run), Fact, KEPT_FACTS>,
}

/// The last `SIZE` results that were worked out. A failure may have taken as long as a value.
struct Recent<K, V, const SIZE: usize>(RefCell<Vec<(K, Result<V, Error>)>>);

impl<K, V, const SIZE: usize> Default for Recent<K, V, SIZE> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq, V: Clone, const SIZE: usize> Recent<K, V, SIZE> {
    fn get_or(&self, key: K, work: impl FnOnce(&K) -> Result<V, Error>) -> Result<V, Error> {
        if let Some((_, result)) = self.0.borrow().iter().find(|(known, _)| *known == key) {
            return result.clone();
        }
        let result = work(&key);
        let mut kept = self.0.borrow_mut();
        kept.truncate(SIZE - 1);
        kept.insert(0, (key, result.clone()));
        result
    }
}

impl Fact {
    fn word(text: String) -> Self {
        Self { text, number: None }
    }

    fn new(number: f64, spell: impl Fn(f64) -> String) -> Self {
        Self { text: spell(number), number: Some(number) }
    }

    fn digits(number: f64, digits: usize) -> Self {
        Self::new(number, |number| significant(number, digits))
    }

    fn count(count: impl TryInto<u64>) -> Self {
        let count = count.try_into().unwrap_or(0);
        Self { text: grouped(count), number: Some(count as f64) }
    }

    fn large_count(count: &BigUint) -> Self {
        Self { text: grouped_in_full(count), number: count.to_string().parse().ok() }
    }

    /// With a true minus sign.
    pub fn for_reading(&self) -> String {
        self.text.strip_prefix('-').map_or_else(|| self.text.clone(), |size| format!("−{size}"))
    }

    /// Whether `written` says the same, perhaps with fewer digits.
    pub fn is_written_as(&self, written: &str) -> bool {
        let is_rounding =
            |exact| Typed::readings(written).iter().any(|it| it.is_rounding_of(exact));
        written == self.text || self.number.is_some_and(is_rounding)
    }
}

impl Facts {
    pub(crate) fn outcome(&self, run: &Run) -> Result<Rc<Outcome>, Error> {
        let run = run.with([STEP.unset(), VIEW.unset()]);
        self.outcomes.get_or(run, |run| run.solve().map(Rc::new))
    }

    pub(crate) fn of_quote(&self, quote: &Quote) -> Result<Fact, Error> {
        match (&quote.fact, &quote.staging) {
            (Some(name), Some(staging)) => self.of(&staging.run, name),
            (Some(name), None) => {
                Err(Error::new(format!("“{name}” needs a sound lab block before it.")))
            }
            (None, _) => {
                let text = quote.written.clone().unwrap_or_default();
                Ok(Fact { number: Typed::likeliest(&text).map(|typed| typed.value), text })
            }
        }
    }

    /// `name` is a word, then any whole numbers that it takes. Timeline facts are at the run's step.
    fn of(&self, run: &Run, name: &str) -> Result<Fact, Error> {
        let key = (name.to_owned(), run.with([VIEW.unset()]));
        self.facts.get_or(key, |(name, run)| self.work_out(run, name))
    }

    fn work_out(&self, run: &Run, name: &str) -> Result<Fact, Error> {
        let (word, rest) = name.split_once(' ').unwrap_or((name, ""));
        let numbers: Option<Vec<usize>> =
            rest.split_whitespace().map(|it| it.parse().ok()).collect();
        let counted = || counter(&run.puzzle, FULL_BUDGET).map(Counter::finish);
        let model = || Model::of(&run.task());
        let fact = match (word, numbers.as_deref()) {
            ("solutions", Some([])) => Some(Fact::large_count(&counted()?.solutions)),
            ("classes", Some([])) => counted()?.up_to_symmetry.as_ref().map(Fact::large_count),
            ("variables", Some([])) => Some(Fact::count(model()?.qubo.variables())),
            ("couplers", Some([])) => Some(Fact::count(model()?.qubo.coupler_count())),
            ("constant", Some([])) => Some(Fact::new(model()?.with_offset().constant(), energy)),
            ("weight", Some(&[i, j])) => {
                model()?.entry([i, j]).map(|it| Fact::new(it.weight, energy))
            }
            ("ising", Some(&[i, j])) => {
                model()?.entry([i, j]).map(|it| Fact::new(it.ising, energy))
            }
            ("energy", _) => energy_of(&model()?, rest),
            ("best", Some([])) => self.best(run)?,
            ("interval", Some(&[valid, runs])) if valid <= runs && runs > 0 => {
                let ends = confidence_interval(valid, runs).map(|it| format!("{:.0}%", 100.0 * it));
                Some(Fact::word(ends.join(" to ")))
            }
            ("gap", Some([])) => smallest_gap(run)?.map(|gap| Fact::digits(gap.size, 2)),
            ("gap-at", Some([])) => smallest_gap(run)?.map(|gap| Fact::digits(gap.s, 2)),
            ("time-for", Some(&[chance])) => time_for(run, chance)?
                .map(|time| Fact::digits(time, if time < 100.0 { 2 } else { 3 })),
            ("time-by-gap-squared", Some(&[chance])) => {
                let time = self.of(run, &format!("time-for {chance}"))?.number;
                let gap = self.of(run, "gap")?.number;
                time.zip(gap).map(|(time, gap)| Fact::digits(time * gap * gap, 2))
            }
            ("valid-runs", Some([])) => Some(valid_runs(run)?),
            ("mean-sub-problems", Some([])) => mean_sub_problems(run)?,
            _ if rest.is_empty() => of_outcome(&*self.outcome(run)?, word, run.get(&STEP)),
            _ => None,
        };
        fact.ok_or_else(|| {
            Error::new(format!(
                "This run has no fact “{name}”. The manual’s page on writing lessons lists the \
                 facts of each solver."
            ))
        })
    }

    /// The best objective there is, whatever the run's own solver finds.
    fn best(&self, run: &Run) -> Result<Option<Fact>, Error> {
        let outcome = self.outcome(&by_exact_search(&run.puzzle))?;
        let proved = outcome.score.as_ref().filter(|score| score.is_optimal());
        Ok(proved.map(|score| Fact::new(score.value, energy)))
    }
}

pub(crate) fn by_exact_search(puzzle: &Puzzle) -> Run {
    Run::new(puzzle.clone()).with([solver(&methods::exact::METHOD)])
}

/// `bits` has a 0 or a 1 for each variable, q0 first.
fn energy_of(model: &Model, bits: &str) -> Option<Fact> {
    let is_state =
        bits.len() == model.qubo.variables() && bits.bytes().all(|bit| b"01".contains(&bit));
    let ones: Vec<u32> = bits.match_indices('1').map(|(bit, _)| bit as u32).collect();
    is_state.then(|| Fact::new(model.with_offset().energy(&ones), energy))
}

fn smallest_gap(run: &Run) -> Result<Option<Gap>, Error> {
    Ok(LevelScan::new(run.task())?.finish().smallest_gap())
}

/// The length at which an anneal first reaches a chance of so many percent.
fn time_for(run: &Run, percent: usize) -> Result<Option<f64>, Error> {
    let anneal = run.with([solver(&methods::adiabatic::METHOD), SHOTS.to(Some(1))]);
    let suffices = |time: f64| {
        let outcome = Plan::new(&anneal.with([ANNEAL_TIME.to(time)]))?.attempt(0)?;
        let chance = outcome.detail.odds().map_or(0.0, |odds| odds.chance);
        Ok::<bool, Error>(100.0 * chance >= percent as f64)
    };
    let mut short = 0.0;
    let mut long = TIMES[0];
    while !suffices(long)? {
        if long == TIMES[1] {
            return Ok(None);
        }
        short = long;
        long = (long * TIME_FACTOR).min(TIMES[1]);
    }
    for _ in 0..8 {
        let middle = (short + long) / 2.0;
        if suffices(middle)? { long = middle } else { short = middle }
    }
    Ok(Some((short + long) / 2.0))
}

/// The outcomes of some seeds, from the run's own on.
fn trials<T>(run: &Run, read: impl Fn(u64, &Outcome) -> T) -> Result<Vec<T>, Error> {
    let plan = Plan::new(run)?;
    let seeds = (0..TRIAL_RUNS).map(|number| seed_of(run.seed(), number));
    seeds.map(|seed| Ok(read(seed, &plan.attempt(seed)?))).collect()
}

fn valid_runs(run: &Run) -> Result<Fact, Error> {
    let are_valid = trials(run, |seed, it| Trial::new(&run.puzzle, seed, 0.0, it).is_valid())?;
    let valid = are_valid.into_iter().filter(|&is_valid| is_valid).count();
    Ok(Fact::new(valid as f64, |valid| format!("{valid} of {TRIAL_RUNS}")))
}

fn mean_sub_problems(run: &Run) -> Result<Option<Fact>, Error> {
    let counts = trials(run, |_, outcome| outcome.sampled()?.subproblems)?;
    let total: Option<u64> = counts.into_iter().sum();
    Ok(total.map(|total| Fact::new(total as f64 / f64::from(TRIAL_RUNS), average)))
}

fn of_outcome(outcome: &Outcome, word: &str, step: Option<u32>) -> Option<Fact> {
    let step = step.unwrap_or(u32::MAX);
    match word {
        "status" => Some(Fact::word(outcome.status.label().to_ascii_lowercase())),
        "objective" => Some(Fact::new(outcome.score.as_ref()?.value, energy)),
        "guess" => Some(Fact::new(outcome.detail.odds()?.guess, percent)),
        "sub-problems" => outcome.sampled()?.subproblems.map(Fact::count),
        "guessing-sub-problems" => {
            let control = outcome.sampled()?.control?;
            Some(Fact::new(control.subproblems_per_solution()?, average))
        }
        "longest-chain" => {
            let chains = &outcome.replay()?.chip.as_ref()?.chains;
            chains.iter().map(Vec::len).max().map(Fact::count)
        }
        _ => match outcome.grover() {
            Some(report) => of_grover(report, word, step),
            None => of_dynamics(outcome.dynamics()?, word, step),
        },
    }
}

fn of_dynamics(report: &DynamicsReport, word: &str, step: u32) -> Option<Fact> {
    // The integrator is good to a few parts in ten thousand.
    let to_a_tenth = |probability| format!("{:.1}%", 100.0 * probability);
    Some(match word {
        "success" => Fact::new(report.moment(step).success, to_a_tenth),
        "success-at-end" => Fact::new(report.last().success, to_a_tenth),
        "mean-energy" => Fact::digits(report.moment(step).mean_energy, 3),
        _ => return None,
    })
}

fn of_grover(report: &GroverReport, word: &str, step: u32) -> Option<Fact> {
    let amplitudes = match report.heights(step) {
        Heights::Amplitudes(amplitudes) => Some(amplitudes),
        Heights::Probabilities(_) => None,
    };
    Some(match word {
        "success" => Fact::new(report.success_of(report.heights(step)), percent),
        "success-at-end" => Fact::new(report.success(), percent),
        "marked-amplitude" => Fact::digits(amplitudes?[0], 4),
        "other-amplitude" => Fact::digits(amplitudes?[1], 4),
        "mean" => Fact::digits(report.mean(amplitudes?), 4),
        "theta" => Fact::digits(report.rotation().theta().to_degrees(), 3),
        "states" => Fact::count(report.states()),
        "marked" => Fact::count(report.marked.len()),
        "iterations" => Fact::count(report.iterations),
        "search-qubits" => Fact::count(report.oracle.search_qubits),
        "qubits" => Fact::count(report.costs.circuits.qubits),
        "rules" => Fact::count(report.oracle.checks.len()),
        "backtracking" => Fact::count(report.backtracking_moves),
        "estimate" => Fact::count(report.counting()?.estimate),
        _ => return None,
    })
}
