//! The real or the imaginary parts of a wave.

use std::ops::{Deref, DerefMut};

use super::{LANES, Lanes};
use crate::OutOfMemory;

/// The values start on a cache line, since a vector that straddles two costs twice as much.
#[derive(Debug)]
pub(super) struct Plane {
    storage: Vec<f64>,
    padding: usize,
}

impl Plane {
    /// Room for one of a wave's two planes, with no values yet.
    pub fn reserve(qubits: usize) -> Result<Self, OutOfMemory> {
        let length = LANES.max(1 << qubits);
        let megabytes = (length >> 20).max(1) * 2 * size_of::<f64>();
        let mut storage: Vec<f64> = Vec::new();
        storage.try_reserve_exact(length + LANES).map_err(|_| OutOfMemory { megabytes })?;
        let padding = storage.as_ptr().align_offset(size_of::<Lanes>()).min(LANES);
        storage.resize(padding, 0.0);
        Ok(Self { storage, padding })
    }

    pub fn clear(&mut self) {
        self.storage.truncate(self.padding);
    }

    pub fn extend(&mut self, values: &[f64]) {
        self.storage.extend_from_slice(values);
    }
}

impl Deref for Plane {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.storage[self.padding..]
    }
}

impl DerefMut for Plane {
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.storage[self.padding..]
    }
}
