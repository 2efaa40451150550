//! One bit for each of many inputs or branches, so that a gate treats 64 of them in one step.

use std::ops::Range;

/// Masks that are combined have the same length. The bits past the end are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    pub(crate) words: Vec<u64>,
    length: usize,
}

impl Mask {
    pub fn filled(length: usize, value: bool) -> Self {
        Self::of_words(length, |_| if value { u64::MAX } else { 0 })
    }

    pub fn of(length: usize, mut is_set: impl FnMut(usize) -> bool) -> Self {
        Self::of_words(length, |word| {
            let places = 64 * word..length.min(64 * word + 64);
            places.fold(0, |bits, place| bits | u64::from(is_set(place)) << (place % 64))
        })
    }

    /// One binary digit of each of some numbers, of which the first is a multiple of 64 or alone.
    pub(crate) fn of_digit(numbers: Range<u64>, digit: usize) -> Self {
        let length = (numbers.end - numbers.start) as usize;
        Self::of_words(length, |word| match digit {
            // Runs of 2^digit zeros and ones.
            0..6 => !(u64::MAX / ((1 << (1 << digit)) + 1)) >> (numbers.start % 64),
            _ => ((numbers.start + 64 * word as u64) >> digit & 1).wrapping_neg(),
        })
    }

    fn of_words(length: usize, word: impl FnMut(usize) -> u64) -> Self {
        let mut words: Vec<u64> = (0..length.div_ceil(64)).map(word).collect();
        if let Some(last) = words.last_mut() {
            *last &= u64::MAX >> (length.wrapping_neg() % 64);
        }
        Self { words, length }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn has(&self, place: usize) -> bool {
        self.words[place / 64] >> (place % 64) & 1 == 1
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_none(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The places of the ones, in order.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(word, &bits)| {
            let without_lowest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
            let remainders = std::iter::successors((bits != 0).then_some(bits), without_lowest);
            remainders.map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }

    pub fn first(&self) -> Option<usize> {
        self.ones().next()
    }

    /// Keeps the places at which `other` has this value.
    pub fn keep(&mut self, other: &Self, value: bool) {
        let invert = if value { 0 } else { u64::MAX };
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own &= other ^ invert);
    }

    pub fn add(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own |= other);
    }

    pub fn flip(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(own, other)| *own ^= other);
    }

    pub fn and(&self, other: &Self) -> Self {
        self.edited(|mask| mask.keep(other, true))
    }

    pub fn without(&self, other: &Self) -> Self {
        self.edited(|mask| mask.keep(other, false))
    }

    pub fn unlike(&self, other: &Self) -> Self {
        self.edited(|mask| mask.flip(other))
    }

    pub fn inverted(&self) -> Self {
        Self::of_words(self.length, |word| !self.words[word])
    }

    fn edited(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut mask = self.clone();
        edit(&mut mask);
        mask
    }

    /// The bits at some places, of which the first is a multiple of 64 or alone.
    pub fn part(&self, places: Range<usize>) -> Self {
        let first = places.start;
        Self::of_words(places.len(), |word| self.words[first / 64 + word] >> (first % 64))
    }

    /// Sets the ones of such a part.
    pub fn add_part(&mut self, first: usize, part: &Self) {
        let words = self.words[first / 64..].iter_mut().zip(&part.words);
        words.for_each(|(own, other)| *own |= other << (first % 64));
    }
}
