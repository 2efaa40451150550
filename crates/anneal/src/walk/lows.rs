//! An index of the lowest flip costs, for a model in which a flip changes few of them.

use fearless_simd::prelude::*;

use super::scan::{self, LANES};

/// The lowest cost in each block of [`LANES`] variables.
#[derive(Clone, Debug)]
pub(super) struct Lows {
    lows: Vec<f64>,
    /// The blocks in which a cost has changed since the last refresh. They may repeat.
    stale: Vec<usize>,
}

impl Lows {
    /// It must be refreshed before it is read.
    pub fn new(costs: &[f64]) -> Self {
        let blocks = costs.len() / LANES;
        let lows = vec![f64::INFINITY; blocks.next_multiple_of(LANES)];
        Self { lows, stale: (0..blocks).collect() }
    }

    #[inline(always)]
    pub fn note_change(&mut self, variable: usize) {
        self.stale.push(variable / LANES);
    }

    /// Returns the lowest of all costs.
    #[inline(always)]
    pub fn refresh<S: Simd>(&mut self, simd: S, costs: &[f64]) -> f64 {
        for &block in &self.stale {
            self.lows[block] = scan::minimum(simd, &costs[block * LANES..][..LANES]);
        }
        self.stale.clear();
        scan::minimum(simd, &self.lows)
    }

    /// Does what [`scan::floats`] does, but passes over the blocks that hold nothing low.
    #[inline(always)]
    pub fn scan<S: Simd>(
        &self,
        simd: S,
        costs: &[f64],
        start: usize,
        limit: f64,
        stop: &mut impl FnMut(usize) -> bool,
    ) -> bool {
        let mut next = start;
        loop {
            let mut block = 0;
            let is_found = next < costs.len()
                && scan::floats(simd, &self.lows, next / LANES, limit, &mut |low| {
                    block = low;
                    true
                });
            // An endless limit also takes the padding.
            let end = (block + 1) * LANES;
            if !is_found || end > costs.len() {
                return false;
            }
            if scan::floats(simd, &costs[..end], next.max(block * LANES), limit, stop) {
                return true;
            }
            next = end;
        }
    }
}
