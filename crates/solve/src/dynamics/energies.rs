//! A QUBO as a cost for each state.

use qpuzzle_anneal::Qubo;
use qpuzzle_circuit::dynamics::Diagonal;

pub(super) struct Energies {
    pub cost: Diagonal,
    /// Energies closer than this differ by rounding only.
    pub resolution: f64,
}

pub(super) fn of(qubo: &Qubo) -> Energies {
    let variables = qubo.variables();
    let mut matrix = vec![vec![0.0; variables]; variables];
    for (variable, row) in matrix.iter_mut().enumerate() {
        qubo.each_coupling(variable, |other, weight| row[other] += weight);
        row[variable] = qubo.linear(variable);
    }
    Energies {
        cost: Diagonal::new(qubo.energy(&[]), &matrix),
        resolution: resolution_of(matrix.iter().flatten()),
    }
}

/// As fine as floats allow, since each weight may be a huge penalty plus a small cost.
fn resolution_of<'a>(weights: impl Iterator<Item = &'a f64>) -> f64 {
    let total: f64 = weights.map(|weight| weight.abs()).sum();
    (8.0 * f64::EPSILON * total).max(f64::MIN_POSITIVE)
}
