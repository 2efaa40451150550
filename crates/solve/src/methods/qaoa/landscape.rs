//! The mean energy after one QAOA layer, over a grid of its two angles.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use libm::{cos, sin};
use qpuzzle_anneal::Ising;

use crate::report::dynamics::Landscape;

const SIDE: usize = Landscape::SIDE;

/// The grid, with no row of energies yet.
pub(super) fn empty(ising: &Ising) -> Landscape {
    // Past a half turn of the strongest field, the phases are scrambled and little is left to see.
    let weights = ising.h.iter().chain(ising.j.iter().map(|(_, _, coupling)| coupling));
    let strongest = weights.fold(0.0, |most, weight| weight.abs().max(most));
    let gamma_end = if strongest > 0.0 { PI / strongest } else { PI };
    Landscape { gamma_end, energies: Vec::new() }
}

/// β for the first row that is missing.
pub(super) fn next_beta(landscape: &Landscape) -> Option<f64> {
    let row = landscape.energies.len();
    (row < SIDE).then(|| landscape.angles([0, row])[1])
}

/// The angles of the lowest square.
pub(super) fn lowest(landscape: &Landscape) -> [f64; 2] {
    let energy = |&[column, row]: &[usize; 2]| landscape.energies[row][column];
    let squares = (0..SIDE).flat_map(|column| (0..SIDE).map(move |row| [column, row]));
    landscape.angles(squares.min_by(|a, b| energy(a).total_cmp(&energy(b))).unwrap_or_default())
}

/// A value for each γ of the grid.
type Row = [f64; SIDE];

/// cos 2γw for each γ. A model asks for thousands of weights w, and most have few different ones.
struct Cosines {
    turns: Row,
    known: BTreeMap<u64, Box<Row>>,
}

impl Cosines {
    fn of(&mut self, weight: f64) -> &Row {
        let row = || Box::new(self.turns.map(|turn| cos(turn * weight)));
        self.known.entry(weight.abs().to_bits()).or_insert_with(row)
    }

    fn product(&mut self, weights: impl Iterator<Item = f64>) -> Row {
        let mut product = [1.0; SIDE];
        for weight in weights.filter(|&weight| weight != 0.0) {
            product.iter_mut().zip(self.of(weight)).for_each(|(product, cos)| *product *= cos);
        }
        product
    }
}

/// With the standard mixer, one layer's mean energy has a closed form and needs no state:
/// it is the constant plus a·sin 2β + b·sin 4β + c·sin² 2β. This gives a, b and c for each γ.
fn coefficients(ising: &Ising, gammas: Row) -> [[f64; 3]; SIDE] {
    let count = ising.h.len();
    let turns = gammas.map(|gamma| 2.0 * gamma);
    let mut cosines = Cosines { turns, known: BTreeMap::new() };
    let mut j = vec![vec![0.0; count]; count];
    for &(a, b, coupling) in &ising.j {
        j[a as usize][b as usize] = coupling;
        j[b as usize][a as usize] = coupling;
    }
    let mut sums = [[0.0; 3]; SIDE];
    for (h, couplings) in ising.h.iter().zip(&j) {
        let others = cosines.product(couplings.iter().copied());
        for (column, sums) in sums.iter_mut().enumerate() {
            sums[0] += h * sin(turns[column] * h) * others[column];
        }
    }
    for &(a, b, coupling) in &ising.j {
        let [a, b] = [a as usize, b as usize];
        // The product of cosines for a mixture of the two spins.
        let mut term = |of_a: f64, of_b: f64| -> Row {
            let others = (0..count).filter(|&k| k != a && k != b);
            let product = cosines.product(others.map(|k| of_a * j[a][k] + of_b * j[b][k]));
            let own = cosines.of(of_a * ising.h[a] + of_b * ising.h[b]);
            std::array::from_fn(|column| own[column] * product[column])
        };
        let alone = [term(1.0, 0.0), term(0.0, 1.0)];
        let together = [term(1.0, 1.0), term(1.0, -1.0)];
        for (column, sums) in sums.iter_mut().enumerate() {
            let sine = sin(turns[column] * coupling);
            sums[1] += coupling * sine * (alone[0][column] + alone[1][column]) / 2.0;
            sums[2] -= coupling * (together[0][column] - together[1][column]) / 2.0;
        }
    }
    sums
}

pub(super) fn of_standard_mixer(ising: &Ising) -> Landscape {
    let mut landscape = empty(ising);
    let gammas = std::array::from_fn(|column| landscape.angles([column, 0])[0]);
    let columns = coefficients(ising, gammas);
    while let Some(beta) = next_beta(&landscape) {
        let double = sin(2.0 * beta);
        let quadruple = sin(4.0 * beta);
        let energy = |[a, b, c]: &[f64; 3]| {
            ising.constant + a * double + b * quadruple + c * double * double
        };
        landscape.energies.push(columns.iter().map(energy).collect());
    }
    landscape
}
