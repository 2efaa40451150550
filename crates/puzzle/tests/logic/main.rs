//! Logic problems: their text and files, and their searches against brute force.

mod cnf;
mod random;
mod text;

use qpuzzle_puzzle::logic::Logic;
use qpuzzle_puzzle::{Kind, Problem};

/// Every setting of so many bits, counting up with the first bit highest.
fn states(bits: usize) -> impl Iterator<Item = Vec<bool>> {
    (0..1_u32 << bits).map(move |state| (0..bits).rev().map(|bit| state >> bit & 1 == 1).collect())
}

/// The settings that the checker accepts, each like `011`.
fn solutions(logic: &Logic) -> Vec<String> {
    let spelled = |bits: Vec<bool>| bits.iter().map(|&bit| if bit { '1' } else { '0' }).collect();
    states(logic.names().len()).filter(|bits| logic.accepts(bits)).map(spelled).collect()
}

#[track_caller]
fn assert_reads_back(logic: &Logic) {
    assert_eq!(Logic::from_text(&logic.to_text()).as_ref(), Ok(logic), "{}", logic.to_text());
}
