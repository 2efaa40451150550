//! The state of a few qubits, without its zeros.

use num_complex::Complex64;

use crate::moves::{Matrix, angle_of, is_negligible};

/// A basis state, with a bit for each qubit. Here the first qubit is the lowest bit.
pub(super) type Key = u128;

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    pub key: Key,
    pub amplitude: Complex64,
}

/// In order of key. Its norm is 1.
#[derive(Clone, Debug)]
pub(super) struct Sparse(pub Vec<Term>);

/// The basis states in which some bits have some values.
#[derive(Clone, Copy, Default)]
pub(super) struct Pattern {
    pub bits: Key,
    pub values: Key,
}

impl Pattern {
    pub fn and(self, bit: usize, value: bool) -> Self {
        Self { bits: self.bits | 1 << bit, values: self.values | Key::from(value) << bit }
    }

    fn fits(self, key: Key) -> bool {
        key & self.bits == self.values
    }
}

/// A state as the product of one qubit and the rest.
pub(super) struct Factors {
    pub single: Sparse,
    pub rest: Sparse,
}

impl Sparse {
    pub fn of_bit(bit: bool) -> Self {
        Self(vec![Term { key: bit.into(), amplitude: Complex64::ONE }])
    }

    /// This state of `width` qubits, followed by another.
    pub fn joined(&self, width: usize, other: &Self) -> Self {
        let row = |high: Term| {
            self.0.iter().map(move |low| Term {
                key: high.key << width | low.key,
                amplitude: high.amplitude * low.amplitude,
            })
        };
        Self(other.0.iter().copied().flat_map(row).collect())
    }

    pub fn after(&self, matrix: &Matrix, target: usize, controls: Pattern) -> Self {
        let mut terms = Vec::with_capacity(2 * self.0.len());
        for &term in &self.0 {
            if !controls.fits(term.key) {
                terms.push(term);
                continue;
            }
            let column = (term.key >> target & 1) as usize;
            for (row, entries) in (0..).zip(matrix).filter(|(_, it)| !is_negligible(it[column])) {
                let key = term.key & !(1 << target) | row << target;
                terms.push(Term { key, amplitude: entries[column] * term.amplitude });
            }
        }
        // Two terms at most share a key, so their order does not change their sum.
        terms.sort_unstable_by_key(|term| term.key);
        terms.dedup_by(|later, earlier| {
            let is_same = later.key == earlier.key;
            if is_same {
                earlier.amplitude += later.amplitude;
            }
            is_same
        });
        terms.retain(|term| !is_negligible(term.amplitude));
        Self(terms)
    }

    pub fn chance(&self, pattern: Pattern) -> f64 {
        let fitting = self.0.iter().filter(|term| pattern.fits(term.key));
        fitting.map(|term| term.amplitude.norm_sqr()).sum()
    }

    /// There are none if the qubit is entangled with the rest.
    pub fn factors(&self, bit: usize) -> Option<Factors> {
        let lower: Key = (1 << bit) - 1;
        let half = |value: bool| {
            let terms = self.0.iter().filter(|term| (term.key >> bit & 1 == 1) == value);
            Self(
                terms
                    .map(|it| Term { key: it.key & lower | it.key >> 1 & !lower, ..*it })
                    .collect(),
            )
        };
        let halves = [false, true].map(half);
        let weights = [0, 1].map(|value| halves[value].chance(Pattern::default()));
        let heavier = usize::from(weights[1] > weights[0]);
        let mut rest = halves[heavier].clone();
        rest.0.iter_mut().for_each(|term| term.amplitude /= weights[heavier].sqrt());
        let mut single = Vec::with_capacity(2);
        for (key, half) in (0..).zip(&halves).filter(|(_, half)| !half.0.is_empty()) {
            single.push(Term { key, amplitude: half.as_multiple_of(&rest)? });
        }
        Some(Factors { single: Self(single), rest })
    }

    /// The number by which `other` must be multiplied to give this, if there is one.
    pub fn as_multiple_of(&self, other: &Self) -> Option<Complex64> {
        let pairs = || self.0.iter().zip(&other.0);
        if self.0.len() != other.0.len() || pairs().any(|(own, other)| own.key != other.key) {
            return None;
        }
        let overlap: Complex64 =
            pairs().map(|(own, other)| other.amplitude.conj() * own.amplitude).sum();
        // The other's norm has rounding errors, which would double with each use if they were kept.
        let factor = overlap / other.chance(Pattern::default());
        let fits =
            |(own, other): (&Term, &Term)| is_negligible(own.amplitude - factor * other.amplitude);
        pairs().all(fits).then_some(factor)
    }

    /// A number that states share if they differ only by a phase, and seldom otherwise.
    pub fn fingerprint(&self) -> f64 {
        let weighted = |(place, term): (usize, &Term)| {
            let key = term.key as u64 ^ (term.key >> 64) as u64;
            let noise =
                (key ^ (place as u64) << 32).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let [re, im] = [noise >> 32, noise >> 8].map(|bits| f64::from(bits as u16) / 65_536.0);
            term.amplitude * Complex64::new(re, im)
        };
        self.0.iter().enumerate().map(weighted).sum::<Complex64>().norm_sqr()
    }

    /// The phase of the first amplitude that is not small, in the order that `rank` gives.
    pub fn phase(&self, rank: impl Fn(Key) -> Key) -> f64 {
        let mean_chance = 1.0 / self.0.len() as f64;
        let sizeable = self.0.iter().filter(|term| term.amplitude.norm_sqr() > 0.001 * mean_chance);
        sizeable.min_by_key(|term| rank(term.key)).map_or(0.0, |term| angle_of(term.amplitude))
    }
}
