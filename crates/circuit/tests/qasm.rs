//! Reading OpenQASM: texts that must mean the same, and texts that must be refused.

use num_complex::Complex64;
use qpuzzle_circuit::State;
use qpuzzle_circuit::qasm::{Circuit, Place};

/// Every column of a text's matrix, with its phase.
fn matrix(text: &str) -> Vec<Complex64> {
    let circuit = Circuit::read(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let lowered = circuit.lowered();
    let qubits = circuit.qubits.len();
    let column = |start| {
        let mut state = State::basis(qubits, start).unwrap();
        lowered.gates.iter().for_each(|gate| state.apply(gate));
        state.amplitudes().iter().map(|it| it * Complex64::cis(lowered.phase)).collect::<Vec<_>>()
    };
    (0..1 << qubits).flat_map(column).collect()
}

fn assert_same(text: &str, plain: &str) {
    let [left, right] = [text, plain].map(matrix);
    let is_same =
        left.len() == right.len() && left.iter().zip(&right).all(|(a, b)| (a - b).norm() < 1e-9);
    assert!(is_same, "{text}\ndiffers from\n{plain}");
}

#[test]
fn each_way_to_write_gates_means_what_the_plain_way_does() {
    let pairs = [
        ("h q;", "h q[0]; h q[1]; h q[2]; h q[3];"),
        ("cx q[0:1], q[2:3];", "cx q[0], q[2]; cx q[1], q[3];"),
        ("cx q[0], q[{1, 3}];", "cx q[0], q[1]; cx q[0], q[3];"),
        ("x q[-1]; h q[:1]; z q[3:-2:0];", "x q[3]; h q[0]; h q[1]; z q[3]; z q[1];"),
        ("let both = q[3] ++ q[1:2]; cx both[0], both[2];", "cx q[3], q[2];"),
        (
            "ctrl @ negctrl(2) @ x q[3], q[0], q[1], q[2];",
            "x q[0:1]; c3x q[3], q[0], q[1], q[2]; x q[0:1];",
        ),
        ("mcx_gray q[0], q[1], q[2], q[3];", "ctrl(3) @ x q[0], q[1], q[2], q[3];"),
        ("mcx q[0:2], q[3];", "ctrl(3) @ x q[0], q[1], q[2], q[3];"),
        ("ccz q[0], q[1], q[2];", "h q[2]; ccnot q[0], q[1], q[2]; h q[2];"),
        ("CNOT q[0], q[1]; Toffoli q[0], q[1], q[2];", "cx q[0], q[1]; ccx q[0], q[1], q[2];"),
        (
            "gate g(t) a, b { h a; cp(t) a, b; } inv @ g(0.3) q[0], q[1];",
            "cp(-0.3) q[0], q[1]; h q[0];",
        ),
        ("gate g a { h a; s a; } pow(-2) @ g q[0];", "sdg q[0]; h q[0]; sdg q[0]; h q[0];"),
        ("pow(1/2) @ x q[0]; pow(0.25) @ z q[1];", "sx q[0]; t q[1];"),
        ("gate g a { gphase(pi / 2); } negctrl @ g q[0], q[1];", "x q[0]; s q[0]; x q[0];"),
        ("gate g(angle, exp) a { rz(angle + exp) a; } g(1, 2) q[0];", "rz(3) q[0];"),
        ("gate x a { z a; } x q[0]; cx q[0], q[1];", "z q[0]; cx q[0], q[1];"),
        ("gate mcx a, b { mcx b, a; } mcx q[0], q[1];", "cx q[1], q[0];"),
        ("for int i in [0:2] cx q[i], q[i + 1];", "cx q[0], q[1]; cx q[1], q[2]; cx q[2], q[3];"),
        (
            "for i in [3:-2:0] { x q[i]; } for uint[8] i in {0} { h q[i]; }",
            "x q[3]; x q[1]; h q[0];",
        ),
        ("for int i in [1:0] { x q[0]; }", ""),
        ("const int n = 7 / 2; x q[n]; rz(1 / 2) q[0];", "x q[3]; rz(0.5) q[0];"),
        ("rz(-2 ** 2 + 2 ^ 3 ^ 0 * 3 - 1e-1) q[0];", "rz(1.9) q[0];"),
        ("int k = int(π / 4 * sqrt(float(16) / 2)); x q[k];", "x q[2];"),
        ("def f(qubit[2] r, int k) { cx r[k], r[1 - k]; } f(q[2:3], 1);", "cx q[3], q[2];"),
        (
            "reset q; barrier q,\n q; delay[10ns] q; opaque g a; x q[0];\n#pragma x\n@note\n",
            "x q[0];",
        ),
    ];
    for (text, plain) in pairs {
        assert_same(&format!("qubit[4] q;\n{text}"), &format!("qubit[4] q;\n{plain}"));
    }
}

#[test]
fn a_file_as_people_save_it_is_the_same_circuit() {
    let plain = "qubit[2] q; rz(-1) q[0]; cx q[0], q[1];";
    for text in [
        "\u{feff}OPENQASM 2.0;\r\ninclude \"qelib1.inc\";\r\nqreg q[2];\r\nrz(-1) q[0];\r\nCX q[0],q[1];",
        "// Größe |1⟩\rOPENQASM 3;\rinclude “stdgates.inc”;\rqubit a;qubit[1] b;\rrz(−1)\u{a0}a；cx a，b;",
        "```qasm\n/* two\nlines */ rz(-1) $0;;\ncx $0, $1; // end\n```\n",
    ] {
        assert_same(text, plain);
    }
}

#[test]
fn measured_qubits_are_listed_in_the_order_of_their_declaration() {
    let text = "qreg a[2]; qreg b[2]; creg c[2]; measure b[1] -> c[0]; c[1] = measure a[1]; bit d = measure a[0];";
    let circuit = Circuit::read(text).unwrap();
    assert_eq!(circuit.qubits, ["a[0]", "a[1]", "b[0]", "b[1]"]);
    assert_eq!(circuit.measured, [0, 1, 3]);
}

#[test]
fn a_fault_is_named_with_its_place_and_its_remedy() {
    let faults = [
        ("h q[0]\nx q[1];", 7, "Add “;”"),
        ("cx q[0] q[1];", 9, "Write “,” or “;”"),
        ("cx q[0];", 1, "Give it 2"),
        ("ctrl @ z q[0], q[1], q[2];", 8, "“ctrl(2) @”"),
        ("ctrl(2) @ z q;", 11, "name 3 single qubits"),
        ("cx(q[0], q[1]);", 4, "no round brackets"),
        ("qreg r(4);", 7, "square brackets"),
        ("for int i in [0:3] x q[i];", 22, "a range includes its end"),
        ("rz q[0];", 1, "is given 0 angles"),
        ("x q[3];", 3, "Use 0 to 2"),
        ("x r[0];", 3, "“r” is not declared"),
        ("cx q[1], q[1];", 1, "“q[1]” twice"),
        ("hh q[0];", 1, "“hh” is no gate"),
        ("rz(2pi) q[0];", 5, "“*”"),
        ("rz(theta) q[0];", 4, "“theta” has no value"),
        ("rz(1 / 0) q[0];", 4, "division by zero"),
        ("qubit[2] r; cx q, r;", 13, "registers of 3 and 2"),
        ("gate g a { g a; } g q[0];", 12, "never itself"),
        ("gate g a { x a;", 10, "never closed"),
        ("/* x q[0];", 1, "never ends"),
        ("barrier q /* /* x q[0];", 11, "never ends"),
        ("x q[3 ^ 1];", 5, "exclusive or"),
        ("pow(0.5) @ h q[0];", 12, "whole power"),
        ("include \"/etc/hosts\";", 9, "opens no other file"),
        ("measure q[0]; x q[0];", 15, "after a “measure”"),
        ("x q[0]; reset q[0];", 15, "“reset”"),
        ("measure q[0] -> c[0];", 17, "no register of bits"),
        ("if (c == 1) x q[0];", 1, "“if” is classical programming"),
        ("while (true) { }", 1, "“while” is classical programming"),
        ("input float theta;", 1, "“input” is classical programming"),
        ("int n = 1; n += 1;", 12, "assignment"),
        ("def f(qubit a) -> bit { }", 5, "returns a value"),
        ("#pragma braket noise bit_flip(0.1) q[0]", 1, "noise"),
        ("from qiskit import *", 1, "Python"),
    ];
    for (text, column, words) in faults {
        let error = Circuit::read(&format!("// ¿qué?\r\nqubit[3] q;\r\n{text}")).unwrap_err();
        assert!(error.cause.contains(words), "{text}: {error}");
        assert_eq!(error.place, Place { line: 3, column }, "{text}: {error}");
    }
}

#[test]
fn what_expands_without_bound_is_refused() {
    let doubling = |first: &str| {
        let doubled = (0..60).map(|it| format!("gate g{} a {{ g{it} a; g{it} a; }}\n", it + 1));
        format!("gate g0 a {{ {first} }}\n{}g60 q;", doubled.collect::<String>())
    };
    let chained = (0..5000).map(|it| format!("gate g{} a {{ g{it} a; }}\n", it + 1));
    let texts = [
        (doubling("x a;"), "limit of 500,000 gates"),
        (doubling(""), "limit of 500,000 gates"),
        ("for int i in [0:999999999999] { }".into(), "limit of 500,000 gates"),
        ("pow(1e300) @ h q;".into(), "limit of 500,000 gates"),
        ("qubit[4000] r; pow(2000) @ mcryy(1) r;".into(), "10 million steps"),
        ("qubit[1000000] r;".into(), "limit of 4096 qubits"),
        (format!("gate g0 a {{ }}\n{}g5000 q;", chained.collect::<String>()), "nested"),
        (format!("rz({}1) q;", "(".repeat(100_000)), "nested"),
        (format!("rz({}1) q;", "-".repeat(100_000)), "nested"),
        ("for int i in [0:0] ".repeat(100_000), "nested"),
    ];
    for (text, words) in texts {
        let error = Circuit::read(&format!("qubit q;\n{text}")).unwrap_err();
        assert!(error.cause.contains(words), "{error}");
    }
}
