//! A scratch wire is 1 exactly where its name is true. Each name is read here as a person would.

mod common;

use qpuzzle_core::solve::oracle::Oracle;

use common::solve;

/// Runs the checks on every input, and holds each scratch wire against `is_true`, which is given
/// the words of its name and the search qubits.
fn assert_truthful(preset: &str, settings: &str, is_true: impl Fn(&[&str], &[bool]) -> bool) {
    let outcome = solve(preset, settings);
    let oracle: &Oracle = &outcome.grover().unwrap().oracle;
    let inputs = oracle.search_qubits;
    let scratch = inputs..oracle.wires.len() - 1;
    assert!(!scratch.is_empty());
    for state in 0..1_u32 << inputs {
        let is_set = |wire| wire < inputs && state >> wire & 1 == 1;
        let mut wires: Vec<bool> = (0..oracle.wires.len()).map(is_set).collect();
        for gate in oracle.checks.iter().flat_map(|check| &check.gates) {
            let fires = gate.controls.iter().all(|control| wires[control.qubit] == control.value);
            wires[gate.target] ^= fires;
        }
        for wire in scratch.clone() {
            let name = &oracle.wires[wire].name;
            let words: Vec<&str> = name.split(' ').collect();
            let search = &wires[..inputs];
            assert_eq!(wires[wire], is_true(&words, search), "“{name}” on {search:?}");
        }
    }
}

#[test]
fn a_sudokus_alarms_are_named_for_the_fault() {
    // The blanks of ..34 3.12 2143 4321, each with the only digit that its clues allow.
    let blanks = [("r1c1", 1), ("r1c2", 2), ("r2c2", 4)];
    assert_truthful("4x4-3", "", |words, bits| {
        let place = |cell| blanks.iter().position(|(name, _)| *name == cell).unwrap();
        let digit =
            |cell| 1 + 2 * u8::from(bits[2 * place(cell)]) + u8::from(bits[2 * place(cell) + 1]);
        match *words {
            [cell, "is", "ruled", "out"] => digit(cell) != blanks[place(cell)].1,
            [a, "=", b] => digit(a) == digit(b),
            _ => panic!("{words:?} says nothing known"),
        }
    });
}

#[test]
fn the_papers_wires_say_which_cell_is_greater_and_whether_they_differ() {
    for preset in ["paper-circuit", "paper-circuit-repaired"] {
        assert_truthful(preset, "", |words, bits| {
            let cells = ["r1c1", "r1c2", "r2c1", "r2c2"];
            let digit = |cell| u8::from(bits[cells.iter().position(|&it| it == cell).unwrap()]);
            match *words {
                [a, ">", b] => digit(a) > digit(b),
                [a, "≠", b] => digit(a) != digit(b),
                _ => panic!("{words:?} says nothing known"),
            }
        });
    }
}

#[test]
fn a_tilings_wires_hold_its_parities_and_its_count() {
    // Three places for a square on 2x4: the one at n covers columns n and n + 1.
    assert_truthful("tiny-3", "solver=grover", |words, bits| {
        let laid = || (1..=3).filter(|place| bits[place - 1]);
        match *words {
            [cell, "has", "an", "odd", "cover"] => {
                let column: usize = cell[3..].parse().unwrap();
                laid().filter(|&place| place == column || place + 1 == column).count() % 2 == 1
            }
            ["O4", "count", "bit", bit] => laid().count() >> bit.parse::<u8>().unwrap() & 1 == 1,
            _ => panic!("{words:?} says nothing known"),
        }
    });
}

#[test]
fn a_marked_strings_wire_is_named_for_the_match() {
    assert_truthful("marked: 110", "", |words, bits| {
        assert_eq!(words.join(" "), "the string is marked");
        bits == [true, true, false]
    });
}
