//! The lowest eigenvalues of H(s) = -(1-s)·ΣX + s·H, repeated ones included.
//!
//! Lanczos would find each repeated eigenvalue once. This iterates a whole subspace under a
//! Chebyshev filter instead, and starts each value of s from the subspace of the one before.

const MAX_ROUNDS: usize = 60;
/// An eigenvalue's error is about the square of its residual.
const RESIDUAL: f64 = 1e-3;

pub struct Spectrum {
    energies: Vec<f64>,
    highest: f64,
    qubits: usize,
    wanted: usize,
    vectors: Vec<Vec<f64>>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    // Eight running sums let the loop use SIMD without changing its result.
    let mut sums = [0.0; 8];
    for (a, b) in a.chunks(8).zip(b.chunks(8)) {
        sums.iter_mut().zip(a.iter().zip(b)).for_each(|(sum, (a, b))| *sum += a * b);
    }
    sums.iter().sum()
}

fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
}

impl Spectrum {
    /// H has one of `energies` for each state. `uniform` draws from [0, 1) for the starting vectors.
    pub fn new(energies: Vec<f64>, wanted: usize, uniform: &mut impl FnMut() -> f64) -> Self {
        let states = energies.len();
        let qubits = states.ilog2() as usize;
        // At s = 0 the first excited level holds one state a qubit; the subspace must reach past
        // it.
        let vectors = (0..states.min(wanted + qubits + 2))
            .map(|_| (0..states).map(|_| uniform() - 0.5).collect());
        Self {
            highest: energies.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            energies,
            qubits,
            wanted: wanted.min(states),
            vectors: vectors.collect(),
        }
    }

    /// The lowest eigenvalues at `s`, in order.
    pub fn at(&mut self, s: f64) -> Vec<f64> {
        let mut values = self.energies.clone();
        if s >= 1.0 {
            tiny_sort::stable::sort_by(&mut values, f64::total_cmp);
        }
        for _ in (0..MAX_ROUNDS).filter(|_| s < 1.0) {
            values = self.diagonalise(s);
            let is_settled = |(vector, &value): (&Vec<f64>, &f64)| {
                let mut residual = self.applied(s, vector);
                add_scaled(&mut residual, -value, vector);
                dot(&residual, &residual).sqrt() < RESIDUAL
            };
            if self.vectors.iter().zip(&values).take(self.wanted).all(is_settled) {
                break;
            }
            self.filter(s, values[0], values[values.len() - 1]);
        }
        values.truncate(self.wanted);
        values
    }

    fn applied(&self, s: f64, vector: &[f64]) -> Vec<f64> {
        let mut image: Vec<f64> =
            vector.iter().zip(&self.energies).map(|(v, energy)| s * energy * v).collect();
        for bit in (0..self.qubits).map(|qubit| 1 << qubit) {
            if bit < 4 {
                image
                    .iter_mut()
                    .enumerate()
                    .for_each(|(state, to)| *to += (s - 1.0) * vector[state ^ bit]);
                continue;
            }
            for (to, from) in image.chunks_exact_mut(2 * bit).zip(vector.chunks_exact(2 * bit)) {
                add_scaled(&mut to[..bit], s - 1.0, &from[bit..]);
                add_scaled(&mut to[bit..], s - 1.0, &from[..bit]);
            }
        }
        image
    }

    /// Damps everything above `edge` against what lies between it and `lowest`.
    fn filter(&mut self, s: f64, lowest: f64, edge: f64) {
        let top = (s * self.highest + (1.0 - s) * self.qubits as f64).max(edge + 1e-6);
        let centre = (top + edge) / 2.0;
        let radius = (top - edge) / 2.0;
        // More growth than e^10 would wash the higher vectors out in rounding.
        let degree =
            (10.0 / libm::acosh(((centre - lowest) / radius).max(1.0))).clamp(1.0, 60.0) as usize;
        self.vectors = (std::mem::take(&mut self.vectors).into_iter())
            .map(|mut current| {
                let mut previous = vec![0.0; current.len()];
                for order in 0..degree {
                    let factor = if order == 0 { 1.0 } else { 2.0 } / radius;
                    let image = self.applied(s, &current);
                    for ((previous, image), current) in previous.iter_mut().zip(image).zip(&current)
                    {
                        *previous = factor * (image - centre * current) - *previous;
                    }
                    std::mem::swap(&mut previous, &mut current);
                }
                current
            })
            .collect();
    }

    /// Makes the vectors orthonormal and turns them into the subspace's own eigenvectors.
    fn diagonalise(&mut self, s: f64) -> Vec<f64> {
        for count in 0..self.vectors.len() {
            let (done, rest) = self.vectors.split_at_mut(count);
            let vector = &mut rest[0];
            for earlier in done.iter().chain(done.iter()) {
                let overlap = dot(earlier, vector);
                add_scaled(vector, -overlap, earlier);
            }
            let length = dot(vector, vector).sqrt();
            vector.iter_mut().for_each(|part| *part /= length);
        }
        let project = |vector: &Vec<f64>| {
            let image = self.applied(s, vector);
            self.vectors.iter().map(|other| dot(other, &image)).collect()
        };
        let pairs = jacobi(self.vectors.iter().map(project).collect());
        let combine = |weights: &Vec<f64>| {
            let mut vector = vec![0.0; self.energies.len()];
            weights
                .iter()
                .zip(&self.vectors)
                .for_each(|(&weight, basis)| add_scaled(&mut vector, weight, basis));
            vector
        };
        self.vectors = pairs.iter().map(|(_, weights)| combine(weights)).collect();
        pairs.into_iter().map(|(value, _)| value).collect()
    }
}

/// The eigenvalues of a small symmetric matrix, lowest first, each with its eigenvector.
fn jacobi(mut matrix: Vec<Vec<f64>>) -> Vec<(f64, Vec<f64>)> {
    let size = matrix.len();
    let mut vectors: Vec<Vec<f64>> =
        (0..size).map(|i| (0..size).map(|j| f64::from(u8::from(i == j))).collect()).collect();
    for _ in 0..12 {
        for (p, q) in (0..size).flat_map(|q| (0..q).map(move |p| (p, q))) {
            if matrix[p][q].abs() < 1e-13 {
                continue;
            }
            let (sin, cos) =
                libm::sincos(0.5 * libm::atan(2.0 * matrix[p][q] / (matrix[q][q] - matrix[p][p])));
            let turn = |a: f64, b: f64| (cos * a - sin * b, sin * a + cos * b);
            matrix.iter_mut().for_each(|row| (row[p], row[q]) = turn(row[p], row[q]));
            for rows in [&mut matrix, &mut vectors] {
                (0..size).for_each(|k| (rows[p][k], rows[q][k]) = turn(rows[p][k], rows[q][k]));
            }
        }
    }
    let mut pairs: Vec<_> = (0..size).map(|i| matrix[i][i]).zip(vectors).collect();
    tiny_sort::stable::sort_by(&mut pairs, |a, b| a.0.total_cmp(&b.0));
    pairs
}
