//! Measuring a state many times.

use qpuzzle_anneal::Rng;

/// Draws outcomes from probabilities that add up to 1, in a single pass over them.
pub(crate) fn draw(
    probabilities: impl Iterator<Item = f64>,
    shots: u32,
    rng: &mut Rng,
) -> Vec<u64> {
    let mut points: Vec<f64> = (0..shots).map(|_| rng.uniform()).collect();
    tiny_sort::stable::sort_by(&mut points, f64::total_cmp);
    let (mut outcomes, mut total, mut last_possible) = (Vec::with_capacity(points.len()), 0.0, 0);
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

/// Each outcome with its count, the commonest first.
pub(crate) fn tally(mut outcomes: Vec<u64>) -> Vec<(u64, u32)> {
    tiny_sort::stable::sort(&mut outcomes);
    let mut counts: Vec<_> =
        outcomes.chunk_by(u64::eq).map(|same| (same[0], same.len() as u32)).collect();
    tiny_sort::stable::sort_by_key(&mut counts, |&(_, count)| std::cmp::Reverse(count));
    counts
}
