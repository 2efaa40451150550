//! With default settings, the classical samplers solve an objective of many variables.

mod common;

use common::*;

/// A cubic lattice of 1,000 spins with signs that one hidden state satisfies, so the lowest energy
/// is minus its number of couplers.
#[test]
fn every_sampler_finds_a_planted_state() {
    let hidden = |spin: u32| if (spin * spin / 7 + spin / 3).is_multiple_of(2) { 1 } else { -1 };
    let mut model = String::from("# vartype=SPIN\n");
    for spin in 0..1000 {
        for stride in [1, 10, 100] {
            let other = (spin + stride) % 1000;
            model += &format!("{spin} {other} {}\n", -hidden(spin) * hidden(other));
        }
    }
    for solver in ["tabu", "sa", "sqa"] {
        let outcome = solve(&model, &format!("solver={solver} seed=1"));
        assert_eq!(outcome.sampled().unwrap().lowest.as_ref().unwrap().energy, -3000.0, "{solver}");
    }
}
