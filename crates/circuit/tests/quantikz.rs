//! Drawings of small programs, against the same laid out by hand.

use qpuzzle_circuit::{Control, Gate, Op, Program, Quantikz, TooLargeToDraw};

fn program(wires: usize, setup: Vec<Gate>) -> Program {
    Program { wires: vec!["w".into(); wires], setup, ..Program::default() }
}

/// The cells of each row, its name first.
fn rows(program: &Program) -> Vec<Vec<String>> {
    let document = Quantikz::of(program).unwrap().to_string();
    let cells = |row: &str| row.trim_end_matches(r" \\").split(r" \& ").map(String::from).collect();
    document.lines().filter(|line| line.starts_with(r"\lstick")).map(cells).collect()
}

fn column(rows: &[Vec<String>], number: usize) -> Vec<&str> {
    rows.iter().map(|row| row[number].as_str()).collect()
}

#[test]
fn a_layer_shares_a_column_and_a_controlled_gate_has_its_own() {
    let across = Op::X.on(1).when([Control::on(0)]);
    let gates = vec![Op::H.on(0), Op::H.on(2), Op::H.on(0), Op::X.on(1), across, Op::X.on(2)];
    let rows = rows(&program(3, gates));
    assert_eq!(column(&rows, 1), [r"\gate{H}", r"\qw", r"\gate{H}"]);
    assert_eq!(column(&rows, 2), [r"\gate{H}", r"\qw", r"\qw"]);
    assert_eq!(column(&rows, 3), [r"\qw", r"\gate{X}", r"\qw"]);
    assert_eq!(column(&rows, 4), [r"\ctrl{1}", r"\targ{}", r"\qw"]);
    assert_eq!(column(&rows, 5), [r"\qw", r"\qw", r"\gate{X}"]);
}

#[test]
fn each_control_is_joined_to_the_next_qubit_towards_the_target() {
    let controls = [Control::off(2), Control::on(0), Control::on(4), Control::off(5)];
    let rows = rows(&program(6, vec![Op::Z.on(3).when(controls)]));
    let drawn = [r"\ctrl{2}", r"\qw", r"\octrl{1}", r"\gate{Z}", r"\ctrl{-1}", r"\octrl{-1}"];
    assert_eq!(column(&rows, 1), drawn);
}

#[test]
fn one_iteration_is_framed_between_the_setup_and_the_meters() {
    let body = vec![Op::X.on(1), Op::Z.on(1)];
    let rows = rows(&Program { body, repeats: 12, measured: 1, ..program(2, vec![Op::H.on(0)]) });
    assert_eq!(rows[1][1..], [r"\qw", r"\gate{X}", r"\gate{Z}", r"\qw"]);
    assert!(rows[0][2].starts_with(r"\qw\gategroup[wires=2, steps=2,"), "{rows:?}");
    assert!(rows[0][2].ends_with(r"{$\times 12$}"), "{rows:?}");
    assert_eq!(rows[0][3..], [r"\qw", r"\meter{}"]);
}

#[test]
fn angles_have_three_digits() {
    let turns = [Op::Rz(-0.123456), Op::Rx(2.5e40), Op::Phase(-0.0)].map(|op| op.on(0));
    let drawn = [r"\gate{R_z(-0.123)}", r"\gate{R_x(2.50\cdot10^{40})}", r"\gate{P(0)}", r"\qw"];
    assert_eq!(rows(&program(1, turns.into()))[0][1..], drawn);
}

#[test]
fn a_name_stays_text() {
    let label = |name: &str| {
        let rows = rows(&Program { wires: vec![name.into()], ..Program::default() });
        rows[0][0].strip_prefix(r"\lstick{").unwrap().replace(r" $\ket{0}$}", "")
    };
    assert_eq!(label("Tür ≠ b"), r"Tür $\neq$ b");
    assert_eq!(label("猫"), r"\texttt{[U+732B]}");
    for sign in r"\{}$&#^_~%".chars() {
        assert_eq!(label(&sign.to_string()), format!(r"\texttt{{\symbol{{{}}}}}", sign as u8));
    }
}

#[test]
fn a_note_cannot_leave_its_comment() {
    let notes = vec!["one\ntwo\rthree".into()];
    let document = Quantikz::of(&Program { notes, ..program(1, vec![]) }).unwrap().to_string();
    assert!(document.starts_with("% one\n% two?three\n"), "{document}");
}

#[test]
fn a_drawing_may_reach_each_limit_but_not_pass_it() {
    // The meters take a column.
    let refusal =
        |wires, columns: usize| Quantikz::of(&program(wires, vec![Op::H.on(0); columns - 1])).err();
    for (wires, columns) in [(1, Quantikz::MAX_COLUMNS), (100, Quantikz::MAX_CELLS / 100)] {
        assert_eq!(refusal(wires, columns), None);
        assert_eq!(
            refusal(wires, columns + 1),
            Some(TooLargeToDraw { wires, columns: columns + 1 })
        );
    }
}
