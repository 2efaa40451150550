//! Exports stay small or are refused, and tell their size first.

mod common;

use qpuzzle_core::Format;

use common::run;

#[test]
fn a_size_is_that_of_the_export_and_a_refusal_is_the_same() {
    for (puzzle, settings) in [
        ("2x2", ""),
        ("2x2-half", ""),
        ("4x4-3", "solver=duality"),
        ("marked-3", "iterations=20001"),
        ("marked-3", "iterations=2000000"),
        ("tiny-8", "solver=qaoa gammas=0.3 betas=-0.4"),
        ("tiny-8", "solver=qaoa gammas=0.3"),
        ("5x8", "weight-a=0.1"),
        ("4x5", "solver=grover"),
    ] {
        let run = run(puzzle, settings);
        for names in Format::ALL {
            let length = run.export(names.format).map(|text| text.len() as u64);
            assert_eq!(run.export_size(names.format), length, "{puzzle} {settings} {}", names.key);
        }
    }
}

#[test]
fn the_size_of_a_circuit_whose_angles_are_not_yet_tuned_is_close() {
    for puzzle in ["2x2", "4x4-4", "tiny-3", "tiny-7", "tiny-9"] {
        for settings in ["layers=1", "layers=3", "layers=2 mixer=no-overlap"] {
            let run = run(puzzle, &format!("solver=qaoa {settings}"));
            let guess = run.export_size(Format::Qasm3).unwrap() as f64;
            let length = run.export(Format::Qasm3).unwrap().len() as f64;
            assert!((guess / length - 1.0).abs() < 0.05, "{puzzle} {settings}: {guess}, {length}");
        }
    }
}

#[test]
fn the_longest_searches_take_under_a_megabyte() {
    for (puzzle, settings) in
        [("4x4-empty", "iterations=2000000"), ("9x9-late", "iterations=1048575")]
    {
        for format in [Format::Qasm2, Format::Qasm3, Format::Qiskit] {
            let size = run(puzzle, settings).export_size(format).unwrap();
            assert!(size < 1_000_000, "{puzzle} as {format:?} has {size} bytes");
        }
    }
}

#[test]
fn a_circuit_that_tex_cannot_hold_is_refused_with_a_way_out() {
    // The second would take minutes if its angles were tuned first.
    for (puzzle, settings) in [("4x4-empty", ""), ("tiny-20", "solver=qaoa layers=10")] {
        let refusal = run(puzzle, settings).export(Format::Quantikz).unwrap_err().to_string();
        assert!(refusal.contains("limit for LaTeX") && refusal.contains("OpenQASM"), "{refusal}");
    }
}
