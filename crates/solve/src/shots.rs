//! Measuring a state many times.

use qpuzzle_anneal::Rng;
use serde::{Deserialize, Serialize};

use crate::parameter::{Declaration, Form, Parameter};
use crate::task::Task;
use crate::usage::Usage;

pub(crate) const USUAL_SHOTS: u32 = 1024;

pub static SHOTS: Parameter<Option<u32>> = Parameter::new(Declaration {
    id: 3,
    key: "shots",
    label: "Shots",
    help: "Measurements of the final state, or guesses [default: 1024, or 1 for each small \
           sub-problem]",
    form: Form::Whole { range: [1.0, 1e5], default: None },
    ..Declaration::USUAL
});

pub(crate) const SHOTS_USAGE: Usage = Usage::of(&SHOTS).or_else(|_| SHOTS.to(Some(USUAL_SHOTS)));

/// With many shots at a small sub-problem, guessing would do as well as any method.
pub(crate) const SHOTS_FOR_A_PART: u32 = 1;

pub fn shots_of(task: &Task) -> u32 {
    task.get(&SHOTS).unwrap_or(USUAL_SHOTS)
}

/// An outcome, and how often it came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub outcome: u64,
    pub shots: u32,
}

/// A uniform point in [0, 1) for each shot, in ascending order.
pub(crate) fn points(shots: u32, rng: &mut Rng) -> Vec<f64> {
    let mut points: Vec<f64> = (0..shots).map(|_| rng.uniform()).collect();
    tiny_sort::stable::sort_by(&mut points, f64::total_cmp);
    points
}

/// Draws outcomes from probabilities that add up to 1, in a single pass over them.
pub(crate) fn draw(
    probabilities: impl Iterator<Item = f64>,
    shots: u32,
    rng: &mut Rng,
) -> Vec<u64> {
    let points = points(shots, rng);
    let mut outcomes = Vec::with_capacity(points.len());
    let mut total = 0.0;
    let mut last_possible = 0;
    for (outcome, probability) in (0..).zip(probabilities) {
        total += probability;
        last_possible = if probability > 0.0 { outcome } else { last_possible };
        while points.get(outcomes.len()).is_some_and(|&point| point < total) {
            outcomes.push(outcome);
        }
    }
    // Rounding can leave the total a hair under 1.
    outcomes.resize(points.len(), last_possible);
    outcomes
}

/// The commonest first.
pub(crate) fn tally(mut outcomes: Vec<u64>) -> Vec<Tally> {
    tiny_sort::stable::sort(&mut outcomes);
    let count = |same: &[u64]| Tally { outcome: same[0], shots: same.len() as u32 };
    let mut counts: Vec<Tally> = outcomes.chunk_by(u64::eq).map(count).collect();
    tiny_sort::stable::sort_by_key(&mut counts, |tally| std::cmp::Reverse(tally.shots));
    counts
}

/// The shots of a run one by one, in an order that its seed fixes. A run that keeps only some of
/// its `taken` shots has `None` for each of the others.
pub fn shots_in_order(
    counts: &[Tally],
    taken: u32,
    seed: u64,
) -> impl Iterator<Item = Option<u64>> {
    let mut rng = Rng::new(seed).fork();
    let mut urn: Vec<Option<u64>> = Vec::with_capacity(taken as usize);
    for tally in counts {
        urn.extend(std::iter::repeat_n(Some(tally.outcome), tally.shots as usize));
    }
    urn.resize(taken as usize, None);
    (1..=taken).rev().map(move |left| urn.swap_remove(rng.below(left as usize)))
}
