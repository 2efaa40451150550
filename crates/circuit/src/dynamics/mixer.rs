//! One real rotation of every qubit, on one plane of a wave.
//!
//! A pass takes three qubits, and runs on a part of the plane as soon as the lower qubits of that
//! part are done. So most passes find their values in a cache, whatever its size. Each value meets
//! the qubits in the same order at every SIMD width, from the lowest bit up.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;

use super::ROW;

/// The most vectors that a pass holds in registers.
const GROUP: usize = 8;

pub(super) trait Rotation: Copy {
    /// What `value` keeps of itself.
    fn kept<V: Mul<f64, Output = V>>(self, value: V) -> V;

    /// The share of its partner that it gets.
    fn share(self) -> f64;

    #[inline(always)]
    fn apply<V>(self, zero: V, one: V) -> (V, V)
    where
        V: Copy + Add<Output = V> + Sub<Output = V> + Mul<f64, Output = V>,
    {
        (self.kept(zero) + one * self.share(), self.kept(one) - zero * self.share())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Unitary {
    sin: f64,
    cos: f64,
}

impl Unitary {
    pub fn by(angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self { sin, cos }
    }
}

impl Rotation for Unitary {
    #[inline(always)]
    fn kept<V: Mul<f64, Output = V>>(self, value: V) -> V {
        value * self.cos
    }

    #[inline(always)]
    fn share(self) -> f64 {
        self.sin
    }
}

/// A rotation divided by its cosine, which takes half the multiplications.
#[derive(Clone, Copy)]
pub(super) struct Unscaled {
    pub tan: f64,
}

impl Rotation for Unscaled {
    #[inline(always)]
    fn kept<V: Mul<f64, Output = V>>(self, value: V) -> V {
        value
    }

    #[inline(always)]
    fn share(self) -> f64 {
        self.tan
    }
}

/// Does all that can be done once the row that starts with state `first` is ready, as those before
/// it are. After the last row, every qubit has been rotated.
#[inline(never)]
pub(super) fn mix_row<S: Simd>(
    simd: S,
    plane: &mut [f64],
    states: usize,
    first: usize,
    rotation: impl Rotation,
) {
    simd.vectorize(
        #[inline(always)]
        || {
            let end = states.min(first + ROW);
            let mut stride = GROUP * S::f64s::LEN;
            if states < stride {
                return mix_plainly(&mut plane[..states], rotation);
            }
            lowest_pass(simd, &mut plane[first..end], rotation);
            while stride < states {
                let span = states.min(GROUP * stride);
                if end & (span - 1) != 0 {
                    break;
                }
                let part = &mut plane[first.min(end - span)..end];
                match span / stride {
                    2 => pass::<S, 2>(simd, part, stride, rotation),
                    4 => pass::<S, 4>(simd, part, stride, rotation),
                    _ => pass::<S, GROUP>(simd, part, stride, rotation),
                }
                stride = span;
            }
        },
    );
}

pub(super) fn mix_plainly(values: &mut [f64], rotation: impl Rotation) {
    for bit in (0..values.len().ilog2()).map(|place| 1 << place) {
        for zero in (0..values.len()).filter(|state| state & bit == 0) {
            (values[zero], values[zero | bit]) = rotation.apply(values[zero], values[zero | bit]);
        }
    }
}

/// Rotates the qubits within a vector, and the next three.
#[inline(always)]
fn lowest_pass<S: Simd>(simd: S, values: &mut [f64], rotation: impl Rotation) {
    let width = S::f64s::LEN;
    for group in values.chunks_exact_mut(GROUP * width) {
        let mut vectors = [S::f64s::splat(simd, 0.0); GROUP];
        for (vector, place) in vectors.iter_mut().zip(group.chunks_exact(width)) {
            *vector = S::f64s::from_slice(simd, place);
            *vector = rotate_within::<S, 1>(simd, *vector, rotation);
            *vector = rotate_within::<S, 2>(simd, *vector, rotation);
            *vector = rotate_within::<S, 4>(simd, *vector, rotation);
        }
        rotate_across::<S, GROUP>(&mut vectors, rotation);
        for (vector, place) in vectors.iter().zip(group.chunks_exact_mut(width)) {
            vector.store_slice(place);
        }
    }
}

/// Rotates the qubits that tell `COUNT` values apart, each `stride` after the last.
#[inline(always)]
fn pass<S: Simd, const COUNT: usize>(
    simd: S,
    mut values: &mut [f64],
    stride: usize,
    rotation: impl Rotation,
) {
    let width = S::f64s::LEN;
    while !values.is_empty() {
        let mut runs: [&mut [f64]; COUNT] = std::array::from_fn(|_| &mut [][..]);
        for run in &mut runs {
            (*run, values) = values.split_at_mut(stride);
        }
        for start in (0..stride / width).map(|vector| vector * width) {
            let mut vectors = [S::f64s::splat(simd, 0.0); COUNT];
            for (vector, run) in vectors.iter_mut().zip(&runs) {
                *vector = S::f64s::from_slice(simd, &run[start..][..width]);
            }
            rotate_across::<S, COUNT>(&mut vectors, rotation);
            for (vector, run) in vectors.iter().zip(&mut runs) {
                vector.store_slice(&mut run[start..][..width]);
            }
        }
    }
}

#[inline(always)]
fn rotate_within<S: Simd, const BIT: usize>(
    simd: S,
    vector: S::f64s,
    rotation: impl Rotation,
) -> S::f64s {
    if BIT >= S::f64s::LEN {
        return vector;
    }
    let share = rotation.share();
    let shares = S::f64s::from_fn(simd, |lane| if lane & BIT == 0 { share } else { -share });
    let partners = S::f64s::from_fn(simd, |lane| vector[lane ^ BIT]);
    rotation.kept(vector) + partners * shares
}

#[inline(always)]
fn rotate_across<S: Simd, const COUNT: usize>(
    vectors: &mut [S::f64s; COUNT],
    rotation: impl Rotation,
) {
    // Three calls and not a loop, which the compiler would not unroll.
    rotate_pairs::<S, COUNT, 1>(vectors, rotation);
    rotate_pairs::<S, COUNT, 2>(vectors, rotation);
    rotate_pairs::<S, COUNT, 4>(vectors, rotation);
}

#[inline(always)]
fn rotate_pairs<S: Simd, const COUNT: usize, const BIT: usize>(
    vectors: &mut [S::f64s; COUNT],
    rotation: impl Rotation,
) {
    if BIT >= COUNT {
        return;
    }
    for pair in 0..COUNT / 2 {
        let zero = pair / BIT * 2 * BIT + pair % BIT;
        (vectors[zero], vectors[zero + BIT]) = rotation.apply(vectors[zero], vectors[zero + BIT]);
    }
}
