//! A board as a few machine words, for fast flood fills.
//!
//! The page compiles this crate for size, which would leave a call or a loop in each operation.
//! So they are written out for each word, and are always inlined.

use std::ops::{BitAnd, BitOr, Not};

/// Repeats a statement for the place of each word, of which there are at most five.
macro_rules! each_place {
    ($place:ident => $statement:expr) => {
        const { assert!(WORDS <= 5) };
        each_place!($place in 0 1 2 3 4 => $statement)
    };
    ($place:ident in $($number:literal)* => $statement:expr) => {$(
        // As a constant, a place that is never reached would fail the lint for indices out of bounds.
        let $place: usize = std::convert::identity($number);
        if $place < WORDS {
            $statement;
        }
    )*};
}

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
    pub fn is_empty(self) -> bool {
        let mut any = 0;
        each_place!(place => any |= self.0[place]);
        any == 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        let mut count = 0;
        each_place!(place => count += self.0[place].count_ones() as usize);
        count
    }

    #[inline(always)]
    pub fn lowest(self) -> Option<Self> {
        each_place!(place => if self.0[place] != 0 {
            let mut lowest = Self::EMPTY;
            lowest.0[place] = 1 << self.0[place].trailing_zeros();
            return Some(lowest);
        });
        None
    }

    /// Each bit moved `step` (1 to 63) places down.
    #[inline(always)]
    pub fn lowered(self, step: usize) -> Self {
        let mut lowered = self;
        each_place!(place => {
            let above = if place + 1 < WORDS { self.0[place + 1] << (64 - step) } else { 0 };
            lowered.0[place] = self.0[place] >> step | above;
        });
        lowered
    }

    /// The same upwards.
    #[inline(always)]
    pub fn raised(self, step: usize) -> Self {
        let mut raised = self;
        each_place!(place => {
            let below = if place > 0 { self.0[place - 1] >> (64 - step) } else { 0 };
            raised.0[place] = self.0[place] << step | below;
        });
        raised
    }

    /// These bits and the ones `step` places to either side.
    #[inline(always)]
    pub fn spread(self, step: usize) -> Self {
        self | self.lowered(step) | self.raised(step)
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(mut self, other: Self) -> Self {
        each_place!(place => self.0[place] &= other.0[place]);
        self
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(mut self, other: Self) -> Self {
        each_place!(place => self.0[place] |= other.0[place]);
        self
    }
}

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(mut self) -> Self {
        each_place!(place => self.0[place] = !self.0[place]);
        self
    }
}
