//! What the tests of the fast paths share.

use crate::{Group, Qubo, Rng, Terms};

/// Small whole weights on random pairs, and one squared sum.
pub(crate) fn mixed_model(variables: usize, rng: &mut Rng) -> Qubo {
    let mut draw = |range: usize| rng.below(range) as u32;
    let members = (0..variables as u32).step_by(3).collect();
    Qubo::new(Terms {
        constant: 3.0,
        linear: (0..variables).map(|_| f64::from(draw(9)) - 4.0).collect(),
        pairs: (0..200)
            .map(|_| (draw(variables), draw(variables), f64::from(draw(5)) - 2.0))
            .collect(),
        groups: vec![Group { weight: 1.0, target: 2, members }],
    })
}

pub(crate) fn ones_after_flip(ones: &[u32], variable: usize) -> Vec<u32> {
    let mut ones = ones.to_vec();
    match ones.binary_search(&(variable as u32)) {
        Ok(place) => drop(ones.remove(place)),
        Err(place) => ones.insert(place, variable as u32),
    }
    ones
}
