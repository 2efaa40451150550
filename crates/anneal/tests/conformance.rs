//! What every sampler must do, with or without splitting.

use std::sync::Arc;

use proptest::prelude::*;
use qpuzzle_anneal::sampler::{Annealing, Cooling, Goal, QuantumMonteCarlo, Sampler, Sweeps, Tabu};
use qpuzzle_anneal::split::{Qbsolv, QbsolvParts, Splitter, SubProblem};
use qpuzzle_anneal::{Group, Ising, Qubo, Rng, Terms};

fn samplers(
    model: &Arc<Qubo>,
    target: Option<f64>,
    seed: u64,
) -> Vec<(&'static str, Box<dyn Sampler>)> {
    let goal = || Goal { model: model.clone(), target, steps: 20_000 };
    let rng = || Rng::new(seed);
    vec![
        ("tabu", Box::new(Tabu::new(goal(), rng()))),
        ("sa", Box::new(Annealing::new(goal(), rng()))),
        ("sqa", Box::new(QuantumMonteCarlo::new(goal(), rng()))),
        ("far-ranging tabu", Box::new(Tabu::far_ranging(goal(), rng()))),
        ("sa by sweeps", Box::new(Sweeps::thermal(goal(), rng()))),
        ("sqa by sweeps", Box::new(Sweeps::path_integral(goal(), rng()))),
        ("one cooling", Box::new(Cooling::once(goal(), rng()))),
        ("a series of coolings", Box::new(Cooling::series(goal(), rng()))),
    ]
}

/// Straight from the definition of the terms.
fn energy(terms: &Terms, ones: &[u32]) -> f64 {
    let x = |i: u32| f64::from(u8::from(ones.contains(&i)));
    let square =
        |g: &Group| (f64::from(g.target) - g.members.iter().map(|&i| x(i)).sum::<f64>()).powi(2);
    terms.constant
        + (0..).zip(&terms.linear).map(|(i, w)| w * x(i)).sum::<f64>()
        + terms.pairs.iter().map(|&(i, j, w)| w * x(i) * x(j)).sum::<f64>()
        + terms.groups.iter().map(|g| g.weight * square(g)).sum::<f64>()
}

fn subsets(variables: usize) -> impl Iterator<Item = Vec<u32>> {
    (0..1 << variables)
        .map(move |bits| (0..variables as u32).filter(|i| bits >> i & 1 == 1).collect())
}

fn terms() -> impl Strategy<Value = Terms> {
    (1..10_u32, any::<bool>()).prop_flat_map(|(n, whole)| {
        let weight = (-3.0..3.0_f64).prop_map(move |w| if whole { w.round() } else { w });
        let members = prop::sample::subsequence((0..n).collect::<Vec<_>>(), 1..=n as usize);
        let group =
            (0..3, members).prop_map(|(target, members)| Group { weight: 4.0, target, members });
        let linear = prop::collection::vec(weight.clone(), n as usize);
        let pairs = prop::collection::vec((0..n, 0..n, weight), 0..20);
        (linear, pairs, prop::collection::vec(group, 0..3))
            .prop_map(|(linear, pairs, groups)| Terms { constant: 7.5, linear, pairs, groups })
    })
}

#[test]
fn an_empty_model_gives_its_constant() {
    let model = Arc::new(Qubo::new(Terms { constant: 2.5, ..Terms::default() }));
    for (name, mut sampler) in samplers(&model, None, 1) {
        sampler.advance(u64::MAX);
        assert!(sampler.standing().done, "{name}");
        assert_eq!(sampler.best().energy, 2.5, "{name}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn samplers_find_the_minimum_and_report_its_energy(terms in terms(), seed in 0..1000_u64) {
        let energies = subsets(terms.linear.len()).map(|ones| energy(&terms, &ones));
        let lowest = energies.fold(f64::MAX, f64::min);
        let model = Arc::new(Qubo::new(terms.clone()));
        for (name, mut sampler) in samplers(&model, Some(lowest), seed) {
            sampler.advance(u64::MAX);
            let best = sampler.best();
            let status = sampler.standing();
            prop_assert!((best.energy - energy(&terms, &best.ones)).abs() < 1e-9, "{name}");
            prop_assert!((best.energy - lowest).abs() < 1e-6, "{name}");
            prop_assert!(status.done && status.steps < status.budget, "{name} passed the floor");
        }
    }

    #[test]
    fn qbsolv_finds_the_minimum_through_parts(terms in terms(), seed in 0..1000_u64) {
        let energies = subsets(terms.linear.len()).map(|ones| energy(&terms, &ones));
        let lowest = energies.fold(f64::MAX, f64::min);
        let parts = QbsolvParts { whole_tabu: true, sub_solver: true };
        let model = Arc::new(Qubo::new(terms.clone()));
        let mut qbsolv = Qbsolv::new(model, Some(lowest), 4, parts, Rng::new(seed));
        let answer = |sub: SubProblem| {
            let goal = Goal { model: sub.model.clone(), target: None, steps: 100 };
            let mut tabu = Tabu::new(goal, Rng::new(seed));
            tabu.advance(u64::MAX);
            (sub, tabu.best())
        };
        while !qbsolv.is_done() {
            let answers: Vec<_> = qbsolv.propose(1).into_iter().map(answer).collect();
            qbsolv.accept(&answers);
        }
        prop_assert!((energy(&terms, &qbsolv.best().ones) - lowest).abs() < 1e-6);
    }

    #[test]
    fn slicing_the_work_changes_nothing(terms in terms(), seed in 0..1000_u64) {
        let model = Arc::new(Qubo::new(terms));
        let twins = samplers(&model, None, seed).into_iter().zip(samplers(&model, None, seed));
        for ((name, mut whole), (_, mut sliced)) in twins {
            whole.advance(60);
            (0..20).for_each(|_| sliced.advance(3));
            prop_assert_eq!(whole.snapshot(), sliced.snapshot(), "{}", name);
            prop_assert!(whole.standing().steps <= 60);
        }
    }

    #[test]
    fn every_form_of_a_model_has_the_same_energies(terms in terms(), split in 0..10_u32) {
        let model = Qubo::new(terms.clone());
        let expanded = model.expanded();
        let spins = Ising::of(&model).to_qubo();
        for ones in subsets(terms.linear.len()) {
            let free = (0..split.min(terms.linear.len() as u32)).collect();
            let sub = SubProblem::new(&model, ones.clone(), free);
            let inside: Vec<u32> = ones.iter().copied().filter(|&one| one < split).collect();
            for found in [
                model.energy(&ones),
                energy(&expanded, &ones),
                spins.energy(&ones),
                sub.model.energy(&inside),
            ] {
                prop_assert!((found - energy(&terms, &ones)).abs() < 1e-9);
            }
        }
    }
}
