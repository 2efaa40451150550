//! The mean energy after one QAOA layer, over a grid of its two angles.

use std::convert::Infallible;
use std::f64::consts::PI;

use libm::{cos, sin};
use qpuzzle_anneal::Ising;

use crate::report::dynamics::Landscape;

const SIDE: usize = Landscape::SIDE;

/// `row` gives the energies at one β, for these values of γ.
pub(super) fn sampled<E>(
    ising: &Ising,
    mut row: impl FnMut(&[f64], f64) -> Result<Vec<f64>, E>,
) -> Result<Landscape, E> {
    // Past a half turn of the strongest field, the phases are scrambled and little is left to see.
    let weights = ising.h.iter().chain(ising.j.iter().map(|(_, _, coupling)| coupling));
    let strongest = weights.fold(0.0, |most, weight| weight.abs().max(most));
    let gamma_end = if strongest > 0.0 { PI / strongest } else { PI };
    let mut landscape = Landscape { gamma_end, energies: Vec::new() };
    let gammas: Vec<f64> = (0..SIDE).map(|column| landscape.angles([column, 0])[0]).collect();
    for place in 0..SIDE {
        landscape.energies.push(row(&gammas, landscape.angles([0, place])[1])?);
    }
    Ok(landscape)
}

/// The angles of the lowest square.
pub(super) fn lowest(landscape: &Landscape) -> [f64; 2] {
    let energy = |&[column, row]: &[usize; 2]| landscape.energies[row][column];
    let squares = (0..SIDE).flat_map(|column| (0..SIDE).map(move |row| [column, row]));
    landscape.angles(squares.min_by(|a, b| energy(a).total_cmp(&energy(b))).unwrap_or_default())
}

/// With the standard mixer, one layer's mean energy has a closed form and needs no state:
/// it is the constant plus a·sin 2β + b·sin 4β + c·sin² 2β. This gives a, b and c.
fn coefficients(ising: &Ising, gamma: f64) -> [f64; 3] {
    let count = ising.h.len();
    let turn = 2.0 * gamma;
    let mut j = vec![vec![0.0; count]; count];
    for &(a, b, coupling) in &ising.j {
        j[a as usize][b as usize] = coupling;
        j[b as usize][a as usize] = coupling;
    }
    let others = |[a, b]: [usize; 2], weight: &dyn Fn(usize) -> f64| -> f64 {
        (0..count).filter(|&k| k != a && k != b).map(|k| cos(turn * weight(k))).product()
    };
    let fields =
        ising.h.iter().enumerate().map(|(a, h)| h * sin(turn * h) * others([a, a], &|k| j[a][k]));
    let mut sums = [fields.sum(), 0.0, 0.0];
    for &(a, b, coupling) in &ising.j {
        let pair @ [a, b] = [a as usize, b as usize];
        let alone = |i: usize| cos(turn * ising.h[i]) * others(pair, &|k| j[i][k]);
        let together = |sign: f64| {
            cos(turn * (ising.h[a] + sign * ising.h[b]))
                * others(pair, &|k| j[a][k] + sign * j[b][k])
        };
        sums[1] += coupling * sin(turn * coupling) * (alone(a) + alone(b)) / 2.0;
        sums[2] -= coupling * (together(1.0) - together(-1.0)) / 2.0;
    }
    sums
}

pub(super) fn of_standard_mixer(ising: &Ising) -> Landscape {
    let mut columns: Vec<[f64; 3]> = Vec::new();
    let Ok(landscape) = sampled(ising, |gammas, beta| {
        if columns.is_empty() {
            columns = gammas.iter().map(|&gamma| coefficients(ising, gamma)).collect();
        }
        let double = sin(2.0 * beta);
        let quadruple = sin(4.0 * beta);
        let energy = |[a, b, c]: &[f64; 3]| {
            ising.constant + a * double + b * quadruple + c * double * double
        };
        Ok::<_, Infallible>(columns.iter().map(energy).collect())
    });
    landscape
}
