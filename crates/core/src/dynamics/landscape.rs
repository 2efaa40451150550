//! The mean energy after one QAOA layer, over a grid of its two angles.

use std::f64::consts::{FRAC_PI_2, PI};

use libm::{cos, sin};
use qpuzzle_anneal::Ising;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landscape {
    /// γ runs from 0 to this, and β from -π/2 to π/2.
    pub gamma_end: f64,
    /// For each β, the energy at each γ.
    pub energies: Vec<Vec<f64>>,
}

impl Landscape {
    pub const SIDE: usize = 32;

    /// The angles at the middle of a square of the grid.
    pub fn angles(&self, [column, row]: [usize; 2]) -> [f64; 2] {
        let middle = |place: usize| (place as f64 + 0.5) / Self::SIDE as f64;
        [self.gamma_end * middle(column), PI * middle(row) - FRAC_PI_2]
    }

    /// `row` gives the energies at one β, for these values of γ.
    pub(super) fn new<E>(
        ising: &Ising,
        mut row: impl FnMut(&[f64], f64) -> Result<Vec<f64>, E>,
    ) -> Result<Self, E> {
        // Past a half turn of the strongest field, the phases are scrambled and little is left to see.
        let strongest = ising
            .h
            .iter()
            .chain(ising.j.iter().map(|(_, _, j)| j))
            .fold(0.0, |most, w| w.abs().max(most));
        let mut landscape = Self {
            gamma_end: if strongest > 0.0 { PI / strongest } else { PI },
            energies: Vec::new(),
        };
        let gammas: Vec<f64> =
            (0..Self::SIDE).map(|column| landscape.angles([column, 0])[0]).collect();
        for place in 0..Self::SIDE {
            landscape.energies.push(row(&gammas, landscape.angles([0, place])[1])?);
        }
        Ok(landscape)
    }

    pub(super) fn lowest(&self) -> [f64; 2] {
        let squares =
            (0..Self::SIDE).flat_map(|column| (0..Self::SIDE).map(move |row| [column, row]));
        let lowest =
            squares.min_by(|a, b| self.energies[a[1]][a[0]].total_cmp(&self.energies[b[1]][b[0]]));
        self.angles(lowest.unwrap_or_default())
    }
}

/// With the standard mixer, one layer's mean energy has a closed form and needs no state:
/// it is the constant plus a·sin 2β + b·sin 4β + c·sin² 2β. This gives a, b and c.
fn coefficients(ising: &Ising, gamma: f64) -> [f64; 3] {
    let (count, turn) = (ising.h.len(), 2.0 * gamma);
    let mut j = vec![vec![0.0; count]; count];
    for &(a, b, coupling) in &ising.j {
        (j[a as usize][b as usize], j[b as usize][a as usize]) = (coupling, coupling);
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
    let Ok(landscape) = Landscape::new(ising, |gammas, beta| {
        if columns.is_empty() {
            columns = gammas.iter().map(|&gamma| coefficients(ising, gamma)).collect();
        }
        let (double, quadruple) = (sin(2.0 * beta), sin(4.0 * beta));
        let energy = |[a, b, c]: &[f64; 3]| {
            ising.constant + a * double + b * quadruple + c * double * double
        };
        Ok::<_, std::convert::Infallible>(columns.iter().map(energy).collect())
    });
    landscape
}
