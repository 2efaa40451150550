//! Finding the low values in a list whose length is a multiple of [`LANES`].

use fearless_simd::prelude::*;

/// Lists are padded to a whole number of the widest vectors.
pub(super) const LANES: usize = 32;

#[inline(always)]
pub(super) fn minimum<S: Simd>(simd: S, costs: &[f64]) -> f64 {
    let mut lowest = [S::f64s::splat(simd, f64::INFINITY); 4];
    for block in costs.chunks_exact(4 * S::f64s::LEN) {
        for (lowest, vector) in lowest.iter_mut().zip(block.chunks_exact(S::f64s::LEN)) {
            *lowest = lowest.min(S::f64s::from_slice(simd, vector));
        }
    }
    lowest[0].min(lowest[1]).min(lowest[2].min(lowest[3])).reduce_min()
}

#[inline(always)]
pub(super) fn small<S: Simd>(
    simd: S,
    costs: &[i16],
    start: usize,
    limit: i16,
    stop: &mut impl FnMut(usize) -> bool,
) -> bool {
    scan::<S, S::i16s>(simd, costs, start, limit, stop)
}

#[inline(always)]
pub(super) fn floats<S: Simd>(
    simd: S,
    costs: &[f64],
    start: usize,
    limit: f64,
    stop: &mut impl FnMut(usize) -> bool,
) -> bool {
    scan::<S, S::f64s>(simd, costs, start, limit, stop)
}

/// Offers `stop` each position from `start` on whose cost is at most `limit`, until it says yes.
#[inline(always)]
fn scan<S: Simd, V: SimdBase<S>>(
    simd: S,
    costs: &[V::Element],
    start: usize,
    limit: V::Element,
    stop: &mut impl FnMut(usize) -> bool,
) -> bool {
    let limit = V::splat(simd, limit);
    let mut first = start - start % LANES;
    let mut wanted = u64::MAX << (start % LANES);
    for block in costs[first..].chunks_exact(LANES) {
        let mut hits = 0;
        for (place, vector) in block.chunks_exact(V::LEN).enumerate() {
            hits |= V::from_slice(simd, vector).simd_le(limit).to_bitmask() << (place * V::LEN);
        }
        hits &= std::mem::replace(&mut wanted, u64::MAX);
        while hits != 0 {
            if stop(first + hits.trailing_zeros() as usize) {
                return true;
            }
            hits &= hits - 1;
        }
        first += LANES;
    }
    false
}
