//! Covers the first free spot in every possible way, as the plain search does. But partial tilings
//! that cover the same spots and leave the same pieces have the same future. So each such
//! *frontier* is followed once, with the number of ways to reach it.

use num_bigint::BigUint;

use super::cover::{Cover, Field, Move};
use super::layer::{Layer, OutOfRoom, Room, Row};

/// Finding a frontier in its layer takes about as long as this many steps of the plain search.
const STEPS_PER_LOOKUP: u64 = 2;
/// A long frontier or number takes a further step for this many words.
const WORDS_PER_STEP: usize = 8;

pub(super) struct Frontiers {
    cover: Cover,
    /// The frontiers by their first free spot. The last layer is that of the whole tilings.
    layers: Vec<Layer>,
    room: Room,
    /// The layer that is being followed. The earlier ones are forgotten.
    spot: usize,
    /// The next of its rows.
    row: usize,
}

impl Frontiers {
    pub fn new(cover: Cover, cap_bytes: u64) -> Result<Self, OutOfRoom> {
        let mut layers: Vec<Layer> =
            cover.overdue.iter().map(|_| Layer::new(cover.start.len())).collect();
        let mut room = Room::new(cap_bytes);
        if !overlap(&cover.start, &cover.overdue[0]) {
            layers[0].add(Row { frontier: &cover.start, ways: &[1] }, 1, &mut room)?;
        }
        Ok(Self { cover, layers, room, spot: 0, row: 0 })
    }

    /// The number of tilings, once it is known.
    pub fn total(&self) -> Option<BigUint> {
        let [whole] = &self.layers[self.spot..] else { return None };
        Some(whole.row(0).map(Row::number).unwrap_or_default())
    }

    /// Works for about so many steps, and returns how many it took.
    pub fn advance(&mut self, allowed: u64) -> Result<u64, OutOfRoom> {
        let mut steps = 0;
        let mut next = self.cover.start.clone();
        while steps < allowed {
            let [layer, later @ ..] = &mut self.layers[self.spot..] else { break };
            let Some(choices) = self.cover.choices.get(self.spot) else { break };
            let Some(row) = layer.row(self.row) else {
                layer.forget(&mut self.room);
                self.spot += 1;
                self.row = 0;
                continue;
            };
            let steps_for_length = ((row.frontier.len() + row.ways.len()) / WORDS_PER_STEP) as u64;
            for choice in choices {
                let stock = row.frontier[choice.field.word] & choice.field.mask;
                if stock == 0 {
                    continue;
                }
                let fits = |it: &&Move| it.taken <= stock && !overlap(&it.window, row.frontier);
                for laid in choice.moves.iter().filter(fits) {
                    next.copy_from_slice(row.frontier);
                    lay(laid, choice.field, &mut next);
                    let passed = pass_covered(&mut next[..self.cover.window_words]);
                    if !overlap(&next, &self.cover.overdue[self.spot + passed]) {
                        let reached = Row { frontier: &next, ways: row.ways };
                        later[passed - 1].add(reached, laid.weight, &mut self.room)?;
                    }
                    steps += STEPS_PER_LOOKUP + steps_for_length;
                }
            }
            self.row += 1;
            steps += 1;
        }
        Ok(steps)
    }
}

fn overlap(some: &[u64], others: &[u64]) -> bool {
    some.iter().zip(others).any(|(one, other)| one & other != 0)
}

fn lay(laid: &Move, field: Field, frontier: &mut [u64]) {
    frontier.iter_mut().zip(&laid.window).for_each(|(word, covered)| *word |= covered);
    frontier[field.word] -= laid.taken;
}

/// Slides a window on to its first free spot, and returns how far that is.
fn pass_covered(window: &mut [u64]) -> usize {
    let words = window.iter().take_while(|&&word| word == u64::MAX).count();
    let bits = window.get(words).map_or(0, |word| word.trailing_ones());
    for place in 0..window.len() {
        let word = |ahead| u128::from(window.get(place + words + ahead).copied().unwrap_or(0));
        window[place] = ((word(1) << u64::BITS | word(0)) >> bits) as u64;
    }
    words * u64::BITS as usize + bits as usize
}
