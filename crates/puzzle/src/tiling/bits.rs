//! A board as a few machine words, for fast flood fills.
//!
//! The page compiles this crate for size, which would leave a call in each operation. So they are
//! plain loops, and are always inlined.

use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn of(positions: impl Iterator<Item = usize>) -> Self {
        let mut bits = Self::EMPTY;
        positions.for_each(|position| bits.0[position / 64] |= 1 << (position % 64));
        bits
    }

    #[inline(always)]
    fn from_fn(word_at: impl Fn(usize) -> u64) -> Self {
        let mut bits = Self::EMPTY;
        for place in 0..WORDS {
            bits.0[place] = word_at(place);
        }
        bits
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn lowest(self) -> Option<Self> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Self::from_fn(|i| if i == word { 1 << self.0[i].trailing_zeros() } else { 0 }))
    }

    /// These bits and the ones `step` (1 to 63) places to either side.
    #[inline(always)]
    pub fn spread(self, step: usize) -> Self {
        Self::from_fn(|i| {
            let below = if i > 0 { self.0[i - 1] >> (64 - step) } else { 0 };
            let above = if i + 1 < WORDS { self.0[i + 1] << (64 - step) } else { 0 };
            self.0[i] | self.0[i] << step | self.0[i] >> step | below | above
        })
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] & other.0[i])
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|i| self.0[i] | other.0[i])
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|i| !self.0[i])
    }
}
