//! A run's shots, dealt out one by one.

use qpuzzle_core::solve::{Tally, shots_in_order};

const COUNTS: [Tally; 2] = [Tally { outcome: 7, shots: 6 }, Tally { outcome: 2, shots: 3 }];
/// One more than was kept.
const TAKEN: u32 = 10;

fn dealt(seed: u64) -> Vec<Option<u64>> {
    shots_in_order(&COUNTS, TAKEN, seed).collect()
}

#[test]
fn every_shot_is_dealt_once() {
    for seed in 0..20 {
        let mut shots = dealt(seed);
        shots.sort();
        assert_eq!(shots, [vec![None], vec![Some(2); 3], vec![Some(7); 6]].concat());
    }
}

#[test]
fn the_seed_fixes_the_order() {
    assert_eq!(dealt(1), dealt(1));
    assert!((2..10).any(|seed| dealt(seed) != dealt(1)));
}

#[test]
fn no_place_in_the_order_favours_an_outcome() {
    let orders: Vec<_> = (0..2000).map(dealt).collect();
    let four_errors = 4.0 * (2000.0_f64 * 0.6 * 0.4).sqrt();
    for place in 0..TAKEN as usize {
        let sevens = orders.iter().filter(|order| order[place] == Some(7)).count();
        assert!((sevens as f64 - 2000.0 * 0.6).abs() < four_errors, "{sevens} at {place}");
    }
}
