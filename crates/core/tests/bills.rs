//! The faults that are marked on a board add up to the energy that the QUBO gives it.

mod common;

use qpuzzle_core::puzzles::tiling::Bill;
use qpuzzle_core::solve::model::{Legend, Model, tariff};
use qpuzzle_core::{Answer, Puzzle, Run};

use common::{reference, run};

/// Their squares and sums are exact, and no item can be mistaken for one at the other weight.
const WEIGHTS: &str = "weight-a=2.5 weight-b=0.75";

const BOARDS: [&str; 4] = [
    "board: 3x4\npieces: L4 x2, O4",
    "board: 3x5\npieces: P5, U5, F5",
    "####\n#.##\n####\npieces: L4, I2 x2, L3",
    "board: 4x4\npieces: L4 x2, O4 x2\npin O4: r1c1 r1c2 r2c1 r2c2",
];

fn model(run: &Run) -> Model {
    Model::of(&run.task()).unwrap()
}

/// For the placements that these bits of `legend` lay, at the run's own prices.
fn bill(run: &Run, legend: &Legend, ones: &[u32]) -> Bill {
    let Puzzle::Tiling(tiling) = &run.puzzle else { panic!("not a tiling") };
    let Answer::Pieces(placed) = run.puzzle.answer(&legend.filling(ones)) else {
        panic!("not pieces")
    };
    tiling.bill(&placed, tariff(&run.settings))
}

/// No bit, each bit, each pair, and ever more crowded boards.
fn states(bits: u32) -> Vec<Vec<u32>> {
    let mut states = vec![Vec::new()];
    for first in 0..bits {
        states.push(vec![first]);
        states.extend((first + 1..bits).map(|second| vec![first, second]));
        states.push((0..bits).step_by(first as usize + 1).collect());
    }
    states
}

#[test]
fn each_fault_is_charged_on_its_own_square() {
    // The square at n covers columns n and n + 1.
    let run = run("board: 2x4\npieces: O4 x2", "weight-a=5 weight-b=3");
    let legend = model(&run).legend;

    let crowded_left = bill(&run, &legend, &[0, 1]);
    assert_eq!(crowded_left.overlaps, [0.0, 3.0, 0.0, 0.0].repeat(2));
    assert_eq!(crowded_left.gaps, [0.0, 0.0, 0.0, 3.0].repeat(2));
    assert_eq!(crowded_left.pieces, [0.0]);

    let empty = bill(&run, &legend, &[]);
    assert_eq!(empty.pieces, [5.0 * 2.0 * 2.0]);
    assert_eq!(empty.energy(), Some(20.0 + 8.0 * 3.0));
}

#[test]
fn an_empty_board_costs_the_models_constant() {
    for case in reference()["tilings"].as_array().unwrap() {
        let run = run(case["puzzle"].as_str().unwrap(), "");
        let no_bits = Legend { variables: Vec::new(), bits: Vec::new() };
        assert_eq!(bill(&run, &no_bits, &[]).energy(), case["offset"].as_f64(), "{case}");
    }
}

#[test]
fn a_bill_adds_up_to_the_energy_under_both_models() {
    for strength in ["paper", "strong"] {
        let mut seals = 0;
        for board in BOARDS {
            let run = run(board, &format!("model={strength} {WEIGHTS}"));
            let model = model(&run);
            for ones in states(model.legend.count() as u32) {
                let bill = bill(&run, &model.legend, &ones);
                let energy = model.qubo.energy(&ones) + model.offset;
                assert_eq!(bill.energy(), Some(energy), "{ones:?} of {strength} on {board}");
                seals += bill.seals.len();
            }
        }
        assert_eq!(seals > 0, strength == "strong");
    }
}

#[test]
fn a_placement_has_no_energy_exactly_if_the_strong_model_drops_it() {
    let mut dropped = 0;
    for board in BOARDS {
        let all = model(&run(board, "model=paper")).legend;
        let strong = run(board, "model=strong");
        let kept = model(&strong).legend;
        for (bit, variable) in (0..).zip(&all.variables) {
            let is_kept = kept.variables.contains(variable);
            assert_eq!(bill(&strong, &all, &[bit]).energy().is_some(), is_kept, "q{bit} {board}");
            dropped += usize::from(!is_kept);
        }
    }
    assert!(dropped > 0);
}
