//! The energy level of each state, for a cost that has few levels.
//!
//! A phase is then one sine of a whole energy, and not a product of many. Tuning uses it where it
//! can, because the last digits of tuned angles depend on how the phases are rounded.

use super::{Diagonal, Wave};
use crate::moves::unit;
use crate::{OutOfMemory, filled};

/// The sines of more levels than one to this many states would outweigh the rest of a layer.
const STATES_PER_LEVEL: usize = 16;
const LEAST_LIMIT: usize = 256;
const MAX_LIMIT: usize = 4096;
/// The hash table has room to spare, so that a search ends soon.
const SLOT_BITS: u32 = MAX_LIMIT.ilog2() + 1;

#[derive(Debug)]
pub struct LevelTable {
    levels: Vec<f64>,
    level_of: Vec<u16>,
}

impl LevelTable {
    /// `None` if there are too many levels.
    pub fn of(cost: &Diagonal) -> Result<Option<Self>, OutOfMemory> {
        let mut level_of = filled(cost.qubits(), 0)?;
        let limit = (level_of.len() / STATES_PER_LEVEL).clamp(LEAST_LIMIT, MAX_LIMIT);
        let mut levels = Vec::new();
        let mut slots = vec![None; 1 << SLOT_BITS];
        cost.each_row(&mut |first, energies| {
            for (level, &energy) in level_of[first..].iter_mut().zip(energies) {
                if levels.len() > limit {
                    return;
                }
                *level = find_or_add(energy, &mut levels, &mut slots);
            }
        });
        Ok((levels.len() <= limit).then_some(Self { levels, level_of }))
    }

    /// Applies exp(-iγH).
    pub fn turn_phases(&self, wave: &mut Wave, gamma: f64) {
        let turns: Vec<_> = self.levels.iter().map(|energy| unit(-gamma * energy)).collect();
        for ((re, im), &level) in wave.re.iter_mut().zip(&mut *wave.im).zip(&self.level_of) {
            let turn = turns[level as usize];
            (*re, *im) = (*re * turn.re - *im * turn.im, *im * turn.re + *re * turn.im);
        }
    }
}

fn find_or_add(energy: f64, levels: &mut Vec<f64>, slots: &mut [Option<u16>]) -> u16 {
    // Fibonacci hashing: the factor is 2^64 over the golden ratio.
    let mut slot =
        (energy.to_bits().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize;
    while slots[slot].is_some_and(|level| levels[level as usize] != energy) {
        slot = (slot + 1) % (1 << SLOT_BITS);
    }
    *slots[slot].get_or_insert_with(|| {
        levels.push(energy);
        levels.len() as u16 - 1
    })
}
