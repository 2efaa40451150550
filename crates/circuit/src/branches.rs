//! One state of many qubits, held as the list of its basis states that have an amplitude.
//!
//! Each wire is a mask with a bit for each of these *branches*. A scratch qubit that only holds a
//! function of the others thus adds no branch, and a Toffoli treats 64 branches in one step.

use num_complex::Complex64;

use crate::moves::{Matrix, NEGLIGIBLE, Plain, unit};
use crate::sliced::Crowded;
use crate::{Mask, Move};

pub const MAX_BRANCHES: usize = 1 << 22;
/// For all the wires together: 256 MB.
const MAX_BITS: u64 = 1 << 31;

pub struct Branches {
    amplitudes: Vec<Complex64>,
    wires: Vec<Mask>,
    work: u64,
}

/// The number that some wires spell, with the first as its highest bit, and the chance of that.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub number: usize,
    pub chance: f64,
}

/// A branch of the next state.
struct Offshoot {
    /// The branch whose bits it has on the other wires.
    origin: u32,
    bit: bool,
    amplitude: Complex64,
}

impl Branches {
    /// Every wire starts at 0.
    pub fn new(wires: usize) -> Self {
        Self {
            amplitudes: vec![Complex64::ONE],
            wires: vec![Mask::filled(1, false); wires],
            work: 0,
        }
    }

    /// A rough count of the nanoseconds so far, which is the same on every device.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// What measuring the first wires gives in each branch. Several may spell the same number.
    pub fn outcomes(&self, wires: usize) -> impl Iterator<Item = Outcome> {
        let mut numbers = vec![0; self.amplitudes.len()];
        self.wires[..wires].iter().for_each(|wire| append_digit(&mut numbers, wire));
        let chances = self.amplitudes.iter().map(Complex64::norm_sqr);
        let outcome = |(number, chance)| Outcome { number: number as usize, chance };
        numbers.into_iter().zip(chances).map(outcome)
    }

    pub fn apply(&mut self, step: &Move) -> Result<(), Crowded> {
        let mut acts = Mask::filled(self.amplitudes.len(), true);
        step.controls
            .iter()
            .for_each(|control| acts.keep(&self.wires[control.qubit], control.value));
        self.work += 30 + (acts.words.len() * (2 + step.controls.len()) / 3) as u64;
        if let Some(plain) = step.plain {
            self.apply_plainly(plain, step, &acts);
            return Ok(());
        }
        match self.stride(step.target).filter(|_| step.controls.is_empty()) {
            Some(stride) => self.mix_in_place(step, stride),
            None => {
                let offshoots = self.offshoots(step, &acts);
                self.regrow(step.target, &offshoots)
            }
        }
    }

    fn apply_plainly(&mut self, Plain { flips, turns }: Plain, step: &Move, acts: &Mask) {
        // No measurement shows a phase that all branches share.
        let common = if step.controls.is_empty() { turns[0] } else { 0.0 };
        let bits = &mut self.wires[step.target];
        for (bit, angle) in
            [false, true].into_iter().zip(turns).filter(|(_, angle)| *angle != common)
        {
            let mut turned = acts.clone();
            turned.keep(bits, bit);
            let factor = unit(angle - common);
            turned.ones().for_each(|branch| self.amplitudes[branch] *= factor);
            self.work += 2 * turned.count() as u64;
        }
        if flips {
            bits.flip(acts);
        }
    }

    /// The distance between branches that differ only in this wire, if they lie as in a full state.
    fn stride(&self, target: usize) -> Option<usize> {
        let length = self.amplitudes.len();
        let bits = &self.wires[target];
        let starts_set = bits.has(0);
        let digit =
            (0..length.trailing_zeros() as usize).find(|&it| bits.has(1 << it) != starts_set)?;
        let alternating = Mask::of_digit(0..length as u64, digit);
        let alternates =
            *bits == if starts_set { alternating.inverted() } else { alternating.clone() };
        let stride = 1 << digit;
        let is_alike_in_pairs = |wire: &Mask| match stride / 64 {
            0 => wire.words.iter().all(|word| (word ^ word << stride) & alternating.words[0] == 0),
            words => wire.words.chunks(2 * words).all(|both| both[..words] == both[words..]),
        };
        let mut others = self.wires.iter().enumerate().filter(|(wire, _)| *wire != target);
        (alternates && others.all(|(_, wire)| is_alike_in_pairs(wire))).then_some(stride)
    }

    fn mix_in_place(&mut self, step: &Move, stride: usize) -> Result<(), Crowded> {
        let length = self.amplitudes.len();
        let starts_set = self.wires[step.target].has(0);
        let matrix =
            step.matrix.map(|[zero, one]| if starts_set { [one, zero] } else { [zero, one] });
        if matrix.iter().flatten().all(|entry| entry.im == 0.0) {
            let [[a, b], [c, d]] = matrix.map(|row| row.map(|entry| entry.re));
            self.each_pair(stride, |[low, high]| [low * a + high * b, low * c + high * d]);
        } else {
            self.each_pair(stride, |pair| times(&matrix, pair));
        }
        self.wires[step.target] = Mask::of_digit(0..length as u64, stride.ilog2() as usize);
        self.work += (length + length * self.wires.len() / 128) as u64;

        let least_chance = self.least_chance();
        let is_kept = |amplitude: &Complex64| amplitude.norm_sqr() >= least_chance;
        if self.amplitudes.iter().filter(|it| is_kept(it)).nth(length / 2).is_some() {
            return Ok(());
        }
        let kept = (0..).zip(&self.amplitudes).filter(|(_, amplitude)| is_kept(amplitude));
        let offshoot = |(origin, &amplitude)| Offshoot {
            origin,
            bit: origin as usize & stride != 0,
            amplitude,
        };
        let offshoots: Vec<Offshoot> = kept.map(offshoot).collect();
        self.regrow(step.target, &offshoots)
    }

    fn each_pair(&mut self, stride: usize, mix: impl Fn([Complex64; 2]) -> [Complex64; 2]) {
        for both in self.amplitudes.chunks_exact_mut(2 * stride) {
            let (lows, highs) = both.split_at_mut(stride);
            for (low, high) in lows.iter_mut().zip(highs) {
                [*low, *high] = mix([*low, *high]);
            }
        }
    }

    /// Branches that are each less likely than this are together negligible.
    fn least_chance(&self) -> f64 {
        NEGLIGIBLE * NEGLIGIBLE / self.amplitudes.len() as f64
    }

    /// They come in order of the other wires, so a full state is laid out for [`Self::stride`].
    fn offshoots(&mut self, step: &Move, acts: &Mask) -> Vec<Offshoot> {
        let mut order: Vec<(u64, u32)> =
            self.keys_without(step.target).into_iter().zip(0..).collect();
        order.sort_unstable();
        self.work += 40 * order.len() as u64;
        let bits = &self.wires[step.target];
        let least_chance = self.least_chance();
        let mut offshoots = Vec::with_capacity(2 * order.len());
        for partners in order.chunk_by(|a, b| a.0 == b.0) {
            let mut pair = [Complex64::ZERO; 2];
            for &(_, branch) in partners {
                pair[usize::from(bits.has(branch as usize))] = self.amplitudes[branch as usize];
            }
            let (_, origin) = partners[0];
            if acts.has(origin as usize) {
                pair = times(&step.matrix, pair);
            }
            let kept =
                [false, true].into_iter().zip(pair).filter(|(_, it)| it.norm_sqr() >= least_chance);
            offshoots.extend(kept.map(|(bit, amplitude)| Offshoot { origin, bit, amplitude }));
        }
        offshoots
    }

    /// A number for each branch, which two share exactly if they agree on every wire but one.
    fn keys_without(&mut self, target: usize) -> Vec<u64> {
        let mut keys = vec![0_u64; self.amplitudes.len()];
        let mut digits = 0;
        let others = self.wires.iter().enumerate().filter(|(wire, _)| *wire != target);
        for (_, wire) in others.filter(|(_, wire)| constant_value(wire).is_none()) {
            if digits == u64::BITS {
                // A key's rank tells it apart as well as the key does, in fewer digits.
                let mut ranked = keys.clone();
                ranked.sort_unstable();
                keys.iter_mut().for_each(|key| *key = ranked.partition_point(|it| it < key) as u64);
                digits = keys.len().ilog2() + 1;
                self.work += 100 * keys.len() as u64;
            }
            append_digit(&mut keys, wire);
            digits += 1;
            self.work += keys.len() as u64;
        }
        keys
    }

    fn regrow(&mut self, target: usize, offshoots: &[Offshoot]) -> Result<(), Crowded> {
        let length = offshoots.len();
        if length > MAX_BRANCHES || length as u64 * self.wires.len() as u64 > MAX_BITS {
            return Err(Crowded);
        }
        for (wire, bits) in self.wires.iter_mut().enumerate() {
            self.work += 50 + length as u64 / 64;
            *bits = match constant_value(bits) {
                _ if wire == target => Mask::of(length, |branch| offshoots[branch].bit),
                Some(value) => Mask::filled(length, value),
                None => {
                    self.work += length as u64;
                    Mask::of(length, |branch| bits.has(offshoots[branch].origin as usize))
                }
            };
        }
        self.amplitudes = offshoots.iter().map(|offshoot| offshoot.amplitude).collect();
        Ok(())
    }
}

fn constant_value(wire: &Mask) -> Option<bool> {
    let ones = wire.count();
    (ones == 0 || ones == wire.length()).then_some(ones > 0)
}

fn append_digit(numbers: &mut [u64], wire: &Mask) {
    for (numbers, word) in numbers.chunks_mut(64).zip(&wire.words) {
        for (place, number) in numbers.iter_mut().enumerate() {
            *number = *number << 1 | word >> place & 1;
        }
    }
}

fn times(matrix: &Matrix, [zero, one]: [Complex64; 2]) -> [Complex64; 2] {
    matrix.map(|row| row[0] * zero + row[1] * one)
}
