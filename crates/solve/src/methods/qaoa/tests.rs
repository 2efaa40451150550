use qpuzzle_anneal::Ising;
use qpuzzle_circuit::State;

use super::job::QaoaJob;
use super::landscape::of_standard_mixer;
use super::layers::{Layers, program};
use super::simulator::{Pass, Readings, Simulator};
use super::{BETAS, GAMMAS, LAYERS, MIXER, Mixer};
use crate::dynamics::testing::{ring, run_in_slices};
use crate::parameter::Settings;
use crate::report::Detail;
use crate::report::dynamics::Landscape;

const ANGLES: [f64; 4] = [0.3, -0.5, 0.11, 0.8];
const QUBITS: usize = 12;

fn with(mixer: Mixer) -> Settings {
    let mut settings = Settings::default();
    settings.put(MIXER.to(mixer));
    settings
}

fn read(simulator: &mut Simulator, passes: Vec<Pass>) -> Readings {
    simulator.load(passes);
    loop {
        if let Some(readings) = simulator.step().unwrap() {
            return readings;
        }
    }
}

/// Checks a simulator as given angles use it, and then as tuning does.
fn check_simulator(mixer: Mixer, check: impl Fn(&Layers, &mut Simulator)) {
    let layers = Layers::new(ring(with(mixer)));
    let mut simulator = Simulator::new(layers.plan.clone(), layers.start());
    check(&layers, &mut simulator);
    read(&mut simulator, vec![Pass::Tabulate]);
    check(&layers, &mut simulator);
}

fn mean_energy(layers: &Layers, simulator: &mut Simulator, angles: &[f64]) -> f64 {
    read(simulator, layers.passes_to(angles, Pass::ReadEnergy)).mean_energy
}

#[test]
fn the_fast_kernels_agree_with_the_gates() {
    for &mixer in Mixer::ALL {
        check_simulator(mixer, |layers, simulator| {
            let program = program(&layers.plan, &ANGLES);
            let mut state = State::basis(program.wires.len(), 0).unwrap();
            program.setup.iter().for_each(|gate| state.apply(gate));
            read(simulator, layers.passes_of_timeline(&ANGLES));
            let found = simulator.wave().unwrap().probabilities();
            assert!(found.zip(state.probabilities(QUBITS)).all(|(a, b)| (a - b).abs() < 1e-12));
        });
    }
}

#[test]
fn the_gradient_agrees_with_differences() {
    for &mixer in Mixer::ALL {
        check_simulator(mixer, |layers, simulator| {
            let slopes = read(simulator, layers.passes_of_gradient(&ANGLES)).slopes;
            for place in 0..ANGLES.len() {
                let [below, above] = [-1e-6, 1e-6].map(|nudge| {
                    let mut angles = ANGLES;
                    angles[place] += nudge;
                    mean_energy(layers, simulator, &angles)
                });
                assert!((slopes[place] - (above - below) / 2e-6).abs() < 1e-4);
            }
        });
    }
}

#[test]
fn the_closed_form_landscape_agrees_with_the_state() {
    check_simulator(Mixer::Standard, |layers, simulator| {
        let landscape = of_standard_mixer(&Ising::of(&layers.plan.model.qubo));
        for [column, row] in [[0, 0], [3, 9], [17, 30], [31, 12]] {
            let simulated = mean_energy(layers, simulator, &landscape.angles([column, row]));
            assert!((landscape.energies[row][column] - simulated).abs() < 1e-9);
        }
    });
}

#[test]
fn a_slice_of_tuning_can_be_one_pass_and_changes_no_result() {
    for &mixer in Mixer::ALL {
        let mut settings = with(mixer);
        settings.put(LAYERS.to(2));
        let start = || QaoaJob::new(ring(settings.clone()), 7).unwrap();
        let mut job = start();
        let sliced = run_in_slices(|| job.advance_by(1));
        assert_eq!(sliced.finding, run_in_slices(|| start().advance_by(usize::MAX)).finding);

        // Each point of the optimiser's path took a slope for each qubit in each layer.
        let Detail::Dynamics(report) = sliced.finding.detail else { panic!("no report") };
        let layers: usize = report.qaoa().unwrap().path.iter().map(|visit| visit.layers).sum();
        assert!(sliced.slices > layers * QUBITS);
    }
}

#[test]
fn the_no_overlap_landscape_is_sliced_too() {
    let mut settings = with(Mixer::NoOverlap);
    settings.put(GAMMAS.to(vec![0.3]));
    settings.put(BETAS.to(vec![0.7]));
    let mut job = QaoaJob::new(ring(settings), 7).unwrap();
    // Each row turns each qubit twice.
    assert!(run_in_slices(|| job.advance_by(1)).slices > Landscape::SIDE * 2 * QUBITS);
}
