//! A quadratic function of a state's bits, worked out a row at a time with no table of all states.
//!
//! Within a row the high bits are fixed. So the value is one part that depends on the low bits
//! alone, which all rows share, and one that is linear in them, which doubling fills in. Energies
//! are sums of such parts, and their phases are products.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;
use num_complex::Complex64;

use super::{Diagonal, LANE_BITS, LANES, ROW, ROW_BITS};

/// An energy or a phase.
pub(super) trait Part: Copy {
    const NEUTRAL: Self;
    fn join(self, other: Self) -> Self;
}

/// A part for each lane.
pub(super) trait Parts<S: Simd>: Copy {
    type Part: Part;
    fn splat(simd: S, part: Self::Part) -> Self;
    fn pack(simd: S, parts: [Self::Part; LANES]) -> Self;
    fn join(self, other: Self) -> Self;
}

impl Part for f64 {
    const NEUTRAL: Self = 0.0;

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        self + other
    }
}

impl Part for Complex64 {
    const NEUTRAL: Self = Self::ONE;

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        self * other
    }
}

impl<S: Simd> Parts<S> for f64x8<S> {
    type Part = f64;

    #[inline(always)]
    fn splat(simd: S, part: f64) -> Self {
        part.simd_into(simd)
    }

    #[inline(always)]
    fn pack(simd: S, parts: [f64; LANES]) -> Self {
        parts.simd_into(simd)
    }

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        self + other
    }
}

#[derive(Clone, Copy)]
pub(super) struct Complexes<S: Simd> {
    pub re: f64x8<S>,
    pub im: f64x8<S>,
}

impl<S: Simd> Parts<S> for Complexes<S> {
    type Part = Complex64;

    #[inline(always)]
    fn splat(simd: S, part: Complex64) -> Self {
        Self { re: part.re.simd_into(simd), im: part.im.simd_into(simd) }
    }

    #[inline(always)]
    fn pack(simd: S, parts: [Complex64; LANES]) -> Self {
        Self {
            re: f64x8::from_fn(simd, |lane| parts[lane].re),
            im: f64x8::from_fn(simd, |lane| parts[lane].im),
        }
    }

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        Self {
            re: self.re * other.re - self.im * other.im,
            im: self.re * other.im + self.im * other.re,
        }
    }
}

pub(super) struct Rows<'a, S: Simd, P: Parts<S>> {
    simd: S,
    cost: &'a Diagonal,
    /// The part for each of the cost's distinct weights.
    weights: &'a [P::Part],
    low_bits: usize,
    shared: [P; ROW / LANES],
    linear: [P; ROW / LANES],
    /// For each bit, the latest row that starts with that bit as its lowest one, and then the first
    /// row. Each entry holds what setting each lower bit would add, and lastly the row's own value.
    starts: Vec<P::Part>,
}

impl<'a, S: Simd, P: Parts<S>> Rows<'a, S, P> {
    #[inline(always)]
    pub fn new(simd: S, cost: &'a Diagonal, constant: P::Part, weights: &'a [P::Part]) -> Self {
        let bits = cost.bits();
        let low_bits = bits.min(ROW_BITS);
        let mut shared = [P::splat(simd, Part::NEUTRAL); ROW / LANES];
        let mut linear = shared;
        let weight = |high: usize, low: usize| weights[cost.places(high)[low] as usize];

        let mut lanes = [constant; LANES];
        for lane in 1..LANES {
            let high = lane.ilog2() as usize;
            let ones = (0..=high).filter(|low| lane >> low & 1 == 1);
            lanes[lane] =
                ones.fold(lanes[lane - (1 << high)], |value, low| value.join(weight(high, low)));
        }
        shared[0] = P::pack(simd, lanes);
        for high in LANE_BITS..low_bits {
            let mut couplers = [Part::NEUTRAL; ROW_BITS];
            (0..high).for_each(|low| couplers[low] = weight(high, low));
            spread(simd, weight(high, high), &couplers[..high], &mut linear);
            let (without, with) = shared.split_at_mut(1 << (high - LANE_BITS));
            for ((with, without), added) in with.iter_mut().zip(without).zip(&linear) {
                *with = without.join(*added);
            }
        }

        let mut starts = vec![Part::NEUTRAL; (bits + 1) * (bits + 1)];
        for high in low_bits..bits {
            starts[bits * (bits + 1) + high] = weight(high, high);
        }
        Self { simd, cost, weights, low_bits, shared, linear, starts }
    }

    /// The values of the row that starts with state `first`. Rows must be asked for in order.
    #[inline(always)]
    pub fn row(&mut self, first: usize) -> impl Iterator<Item = P> {
        let bits = self.cost.bits();
        let lowest_one = |state: usize| bits.min(state.trailing_zeros() as usize);
        let bit = lowest_one(first);
        let (lower, higher) = self.starts.split_at_mut((bit + 1) * (bits + 1));
        let start = &mut lower[bit * (bits + 1)..];
        if first > 0 {
            let parent = &higher[(lowest_one(first - (1 << bit)) - bit - 1) * (bits + 1)..];
            start[bits] = parent[bits].join(parent[bit]);
            let couplers = &self.cost.places(bit)[..bit];
            for ((field, before), &coupler) in start.iter_mut().zip(parent).zip(couplers) {
                *field = before.join(self.weights[coupler as usize]);
            }
        }
        spread(self.simd, start[bits], &start[..self.low_bits], &mut self.linear);
        let linear = &self.linear[..1 << (self.low_bits - LANE_BITS)];
        linear.iter().zip(&self.shared).map(
            #[inline(always)]
            |(linear, shared)| linear.join(*shared),
        )
    }
}

/// Fills in `first` joined with every subset of `fields`, of which there are at least three.
#[inline(always)]
fn spread<S: Simd, P: Parts<S>>(simd: S, first: P::Part, fields: &[P::Part], values: &mut [P]) {
    let mut lanes = [first; LANES];
    for lane in 1..LANES {
        let bit = lane.ilog2() as usize;
        lanes[lane] = lanes[lane - (1 << bit)].join(fields[bit]);
    }
    values[0] = P::pack(simd, lanes);
    for (bit, &field) in fields[LANE_BITS..].iter().enumerate() {
        let field = P::splat(simd, field);
        let (without, with) = values.split_at_mut(1 << bit);
        for (with, without) in with.iter_mut().zip(without) {
            *with = without.join(field);
        }
    }
}
