//! A problem's solutions, as a mask over every input of the search qubits.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use qpuzzle_circuit::sliced::Slice;
use qpuzzle_circuit::{Control, Cost, Mask, Move};
use qpuzzle_puzzle::Rule;

use super::judgement::Target;
use super::subject::Subject;
use super::survey::Bounds;
use crate::amplify::{MAX_FULL_QUBITS, Ranking, program};
use crate::oracle::{Check, Code, Oracle, compile};
use crate::refusal::Refusal;
use crate::task::Task;
use crate::unchecked::Unchecked;

pub struct Goal {
    /// Our checks of the rules as the user stated them.
    pub rules: Arc<Oracle>,
    /// Those of our own oracle, where the kind has cheaper ones.
    cheaper_rules: Option<Oracle>,
    /// The inputs that keep every rule.
    valid: Mask,
    /// The same, or with an objective the best of them.
    best: Target,
    ranking: Option<Ranking>,
}

impl Goal {
    pub(super) fn of(task: &Task) -> Result<Self, Refusal> {
        let code = Code::of(task);
        let qubits = code.qubits();
        if qubits > MAX_FULL_QUBITS {
            return Err(Refusal::TooWideToCheck { qubits, limit: MAX_FULL_QUBITS });
        }
        let problem = &*task.problem;
        let compiled = |rules: &[Rule]| compile(problem, code.clone(), rules).assembled(None);
        let rules = compiled(&task.rules().rules);
        let valid = keeping(&rules, |_| true).map_err(|_| Refusal::TooManyRulesToCheck)?;
        let ranking = problem.scoring().map(|_| Ranking::of(task)).transpose()?;
        let best = ranking.as_ref().and_then(|it| Some(as_good_as(it, it.best()?, &valid)));
        Ok(Self {
            rules: Arc::new(rules),
            cheaper_rules: problem.oracle_rules().map(|cheaper| compiled(&cheaper.rules)),
            best: best.unwrap_or_else(|| Target { inputs: valid.clone(), threshold: None }),
            valid,
            ranking,
        })
    }

    pub fn qubits(&self) -> usize {
        self.rules.search_qubits
    }

    pub fn best(&self) -> &Target {
        &self.best
    }

    /// What our own oracle costs; or our whole search, with its default iterations.
    pub fn our_cost(&self, is_whole: bool) -> Cost {
        let for_best = self.ranking.as_ref().map(Ranking::best_oracle);
        let ours = for_best.as_ref().or(self.cheaper_rules.as_ref()).unwrap_or(&self.rules);
        match is_whole {
            true => program::bare(ours, self.best.rotation().first_peak() as u32).cost(),
            false => program::marking(ours).cost(),
        }
    }

    /// Whether a target is so wide that the objective plays no part in it.
    pub fn ignores_objective(&self, target: &Target) -> bool {
        target.inputs == self.valid && *target != self.best
    }

    /// An input's objective, in the user's own terms.
    pub fn value_of(&self, input: usize) -> Option<f64> {
        self.ranking.as_ref().map(|ranking| ranking.value_of(input))
    }

    /// The first rule that an input breaks.
    pub fn broken_rule(&self, input: usize) -> Option<&Check> {
        self.rules.failed_checks(input as u64).first().map(|&check| &self.rules.checks[check])
    }

    pub(super) fn bounds(&self) -> Bounds<'_> {
        Bounds { least: &self.best.inputs, most: &self.valid }
    }

    /// What an oracle with these marks should mark. Under an objective it may choose its threshold,
    /// as each round of a search for the best answer does: that is the worst valid input it marks.
    pub(super) fn target_of(&self, marked: &Mask) -> Target {
        let chosen = self.ranking.as_ref().and_then(|ranking| {
            let worst = marked.and(&self.valid).ones().max_by_key(|&input| ranking.level(input))?;
            Some(as_good_as(ranking, worst, &self.valid))
        });
        // To mark every input is to search for nothing.
        let is_a_search = |target: &Target| target.inputs.count() < target.inputs.length();
        chosen.filter(is_a_search).unwrap_or_else(|| self.best.clone())
    }

    pub(super) fn accepts(&self, marked: &Mask) -> bool {
        self.target_of(marked).inputs == *marked
    }

    /// The names of some rules, if the marked inputs are exactly those that keep all the others.
    pub(super) fn forgotten_rules(&self, marked: &Mask) -> Option<Vec<String>> {
        if !self.valid.without(marked).is_none() || marked.count() == marked.length() {
            return None;
        }
        [&*self.rules].into_iter().chain(&self.cheaper_rules).find_map(|rules| {
            let mut is_broken = vec![false; rules.checks.len()];
            let surveyed = each_slice(rules, |inputs, slice| {
                let marked = marked.part(inputs);
                for (is_broken, check) in is_broken.iter_mut().zip(&rules.checks) {
                    *is_broken |= !marked.without(&slice.holding(&check.kept_when)).is_none();
                }
            });
            surveyed.ok()?;
            let broken = rules.checks.iter().zip(&is_broken).filter(|(_, is_broken)| **is_broken);
            let names = broken.map(|(check, _)| check.name.clone());
            (keeping(rules, |check| !is_broken[check]).ok()? == *marked).then(|| names.collect())
        })
    }
}

fn as_good_as(ranking: &Ranking, input: usize, valid: &Mask) -> Target {
    let limit = ranking.level(input);
    let inputs =
        Mask::of(valid.length(), |other| valid.has(other) && ranking.level(other) <= limit);
    Target { inputs, threshold: Some(ranking.value_of(input)) }
}

/// The inputs that pass the checks at some positions.
fn keeping(rules: &Oracle, is_used: impl Fn(usize) -> bool) -> Result<Mask, Unchecked> {
    let used = rules.checks.iter().enumerate().filter(|(position, _)| is_used(*position));
    let all_kept: Vec<Control> = used.flat_map(|(_, check)| check.kept_when.clone()).collect();
    let mut keeping = Mask::filled(1 << rules.search_qubits, false);
    each_slice(rules, |inputs, slice| keeping.add_part(inputs.start, &slice.holding(&all_kept)))?;
    Ok(keeping)
}

/// Works every check out on every input.
fn each_slice(rules: &Oracle, mut take: impl FnMut(Range<usize>, &Slice)) -> Result<(), Unchecked> {
    let gates = rules.checks.iter().flat_map(|check| &check.gates);
    let moves: Vec<Move> = gates.map(Move::from).collect();
    let subject =
        Subject { moves: &moves, wires: rules.wires.len(), search_qubits: rules.search_qubits };
    subject.each_slice(1 << rules.search_qubits, |inputs, slice| {
        take(inputs, slice);
        ControlFlow::Continue(())
    })
}
