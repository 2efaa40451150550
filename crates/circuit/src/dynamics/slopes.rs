//! The mean energy and its slopes, for tuning angles.
//!
//! Each sum takes the states one by one. Another order would move the last digits of tuned angles,
//! which exported circuits hold.

use super::{Diagonal, Turn, Wave};

impl Wave {
    pub fn mean_energy(&self, cost: &Diagonal) -> f64 {
        let mut mean = 0.0;
        cost.each_row(&mut |first, energies| {
            let terms = self.amplitudes_from(first).zip(energies);
            mean = terms.fold(mean, |sum, ([re, im], energy)| sum + (re * re + im * im) * energy);
        });
        mean
    }

    /// Becomes H applied to `wave`. Run backwards beside it, that gives the slopes.
    pub fn weigh(&mut self, wave: &Self, cost: &Diagonal) {
        cost.each_row(&mut |first, energies| {
            for (to, from) in [(&mut self.re, &wave.re), (&mut self.im, &wave.im)] {
                for ((to, from), energy) in to[first..].iter_mut().zip(&from[first..]).zip(energies)
                {
                    *to = from * energy;
                }
            }
        });
    }

    /// The slope of the mean energy in the angle of the phases just turned.
    pub fn phase_slope(&self, weighted: &Self, cost: &Diagonal) -> f64 {
        let mut slope = 0.0;
        cost.each_row(&mut |first, energies| {
            let pairs = self.amplitudes_from(first).zip(weighted.amplitudes_from(first));
            let terms = pairs.zip(energies);
            slope = terms
                .fold(slope, |sum, ((z, w), energy)| sum + energy * (w[0] * z[1] - w[1] * z[0]));
        });
        2.0 * slope
    }

    /// The slope of the mean energy in the angle of a turn just made.
    pub fn mix_slope(&self, weighted: &Self, turn: Turn) -> f64 {
        let [re, im, weighted_re, weighted_im] =
            [&self.re, &self.im, &weighted.re, &weighted.im].map(|plane| &plane[..self.states]);
        let dot = |w: usize, z: usize| weighted_re[w] * re[z] + weighted_im[w] * im[z];
        let term = |zero: usize| dot(zero, zero | turn.bit) - dot(zero | turn.bit, zero);
        2.0 * turn.zeros(self.states).map(term).sum::<f64>()
    }

    fn amplitudes_from(&self, first: usize) -> impl Iterator<Item = [f64; 2]> {
        self.re[first..].iter().zip(&self.im[first..]).map(|(&re, &im)| [re, im])
    }
}
