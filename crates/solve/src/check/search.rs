//! Judges a whole search by its outcome alone.

use qpuzzle_circuit::amplification::Rotation;
use qpuzzle_circuit::qasm::Circuit;
use qpuzzle_circuit::{Branches, Move, Outcome};

use super::budget;
use super::goal::Goal;
use super::hints::Misreading;
use super::judgement::{Form, Hint, Judgement, Verdict};
use super::marking;
use crate::report::grover::GroverReport;
use crate::unchecked::Unchecked;

/// A search is correct if its chance is no further than this below the first peak.
const SHORTFALL: f64 = 0.01;
/// Chances that are closer than this are taken to come from the same search.
const SAME_CHANCE: f64 = 1e-7;

pub(super) fn judge(goal: &Goal, circuit: &Circuit) -> Result<Judgement, Unchecked> {
    let outcomes = distinct_outcomes(&final_state(circuit)?, goal.qubits());
    let target = goal.best().clone();
    let chance_if_read = |read: &dyn Fn(usize) -> usize| {
        let solved = outcomes.iter().filter(|it| target.inputs.has(read(it.number)));
        solved.fold(0.0, |sum, it| sum + it.chance).min(1.0)
    };
    let rotation = target.rotation();
    let is_enough = |chance: f64| chance >= rotation.success(rotation.first_peak()) - SHORTFALL;
    let chance = chance_if_read(&|outcome| outcome);
    let hint = || {
        let explains = |it: &Misreading| is_enough(chance_if_read(&|outcome| it.of(outcome)));
        let misreading = Misreading::all(goal).into_iter().find(explains).map(|it| it.hint);
        let likeliest = outcomes.iter().rev().max_by(|a, b| a.chance.total_cmp(&b.chance))?;
        // An oracle gives back the zeros that it was given.
        let may_be_oracle = likeliest.number == 0 && likeliest.chance > 1.0 - SAME_CHANCE;
        if may_be_oracle
            && marking::judge(goal, circuit).is_ok_and(|it| it.verdict == Verdict::Correct)
        {
            return Some(Hint::IsMeasuredOracle);
        }
        let stands_out =
            likeliest.chance > 2.0 / rotation.states() && !target.inputs.has(likeliest.number);
        misreading
            .or_else(|| iterations(rotation, chance, likeliest.chance))
            .or(stands_out.then_some(Hint::Favours(likeliest.number)))
    };
    Ok(Judgement {
        verdict: if is_enough(chance) { Verdict::Correct } else { Verdict::Wrong },
        form: Some(Form::Search),
        counterexample: None,
        marks: None,
        chance: Some(chance),
        hints: (!is_enough(chance)).then(hint).flatten().into_iter().collect(),
        target,
    })
}

fn final_state(circuit: &Circuit) -> Result<Branches, Unchecked> {
    let moves = Move::joined(&circuit.lowered().gates, circuit.qubits.len());
    let mut state = Branches::new(circuit.qubits.len());
    for (done, step) in (1..).zip(&moves) {
        state.apply(step).map_err(|_| Unchecked::TooManyBranches)?;
        budget::check(state.work(), f64::from(done) / moves.len() as f64)
            .map_err(|_| Unchecked::SearchTooLong)?;
    }
    Ok(state)
}

/// Each number that can be measured, in rising order, with its whole chance.
fn distinct_outcomes(state: &Branches, qubits: usize) -> Vec<Outcome> {
    let mut outcomes: Vec<Outcome> = state.outcomes(qubits).collect();
    outcomes.sort_by_key(|it| it.number);
    let total = |alike: &[Outcome]| Outcome {
        number: alike[0].number,
        chance: alike.iter().map(|it| it.chance).sum(),
    };
    outcomes.chunk_by(|a, b| a.number == b.number).map(total).collect()
}

/// The first numbers of iterations with which a right search has this chance of a solution, and
/// this chance of its likeliest outcome.
fn iterations(rotation: Rotation, chance: f64, likeliest: f64) -> Option<Hint> {
    const MOST_NAMED: usize = 2;
    let marked = rotation.marked as f64;
    let matches = |&k: &u32| {
        let success = rotation.success(k.into());
        let tallest = (success / marked).max((1.0 - success) / (rotation.states() - marked));
        (success - chance).abs() < SAME_CHANCE && (tallest - likeliest).abs() < SAME_CHANCE
    };
    let tried = 0..=2 * GroverReport::curve_end(rotation.first_peak() as u32);
    let matching: Vec<u32> = tried.filter(matches).take(MOST_NAMED).collect();
    (!matching.is_empty()).then_some(Hint::Iterations(matching))
}
