"""The verdicts of `qpuzzle check`, and runs with the user's oracle, against Qiskit's matrices."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest
from qiskit import QuantumCircuit, qasm2, qasm3, transpile
from qiskit.circuit import library
from qiskit.quantum_info import Operator, Statevector

from cli import check, export, solve

CLOSE = 1e-6
# Each puzzle with a test of its solutions, which takes the bits from q0 on.
PUZZLES = {
    "rule: a xor b\nrule: b or c": lambda a, b, c: a != b and (b or c),
    "rule: (a -> b) and not c\nrule: a or d": lambda a, b, c, d: (
        (b or not a) and not c and (a or d)
    ),
    "marked: 0111, 1100": lambda *bits: bits in [(0, 1, 1, 1), (1, 1, 0, 0)],
    "1...": lambda b, c, d: (b, c, d) == (1, 1, 0),
}
BASES = [["cx", "h", "t", "tdg", "x", "p"], ["cz", "rz", "sx", "x"], ["ecr", "rz", "sx", "x"]]


def wanted(puzzle):
    is_solution = PUZZLES[puzzle]
    width = {"1...": 3, "marked: 0111, 1100": 4}.get(puzzle, is_solution.__code__.co_argcount)
    return np.array([bool(is_solution(*bits)) for bits in itertools.product([0, 1], repeat=width)])


def outputs(circuit, solutions):
    """The amplitude for each [output bits, output scratch, input bits, input scratch]."""
    matrix = Operator(circuit).reverse_qargs().data
    scratch = len(matrix) // len(solutions)
    return matrix.reshape(len(solutions), scratch, len(solutions), scratch)


def are_alike(values):
    return np.allclose(values, values[0], atol=CLOSE) and abs(abs(values[0]) - 1) < CLOSE


def keeps_inputs(ends):
    return np.allclose(np.linalg.norm(ends, axis=1), 1, atol=CLOSE**2 * 100, rtol=0)


def plain_scratch(ends):
    """The scratch that each input leaves and its amplitude, unless some is in superposition."""
    left = abs(ends).argmax(axis=1)
    amplitudes = ends[np.arange(len(ends)), left]
    return (left, amplitudes) if np.allclose(abs(amplitudes), 1, atol=CLOSE) else None


def verdicts_with_flag(kept, solutions, flag):
    """For a flag that is right when it starts at 0."""
    if not keeps_inputs(kept[:, :, flag]):
        return {"not_an_oracle"}
    both = plain_scratch(np.concatenate([kept[:, :, 0], kept[:, :, flag]]))
    if both is None:
        return {"wrong", "dirty_scratch"}
    left, amplitudes = both
    flagged = np.concatenate([solutions, ~solutions])
    if not np.array_equal(left & flag > 0, flagged) or not are_alike(amplitudes):
        return {"wrong"}
    return {"dirty_scratch"} if (left & ~flag).any() else {"correct"}


def verdicts_allowed(circuit, solutions):
    """The contract read literally. It leaves open what a mark is on scratch in superposition."""
    kept = np.einsum("xaxb->xab", outputs(circuit, solutions))
    if not keeps_inputs(kept[:, :, 0]):
        return {"not_an_oracle"}
    plain = plain_scratch(kept[:, :, 0])
    if plain is None:
        return {"wrong", "dirty_scratch"}
    left, amplitudes = plain
    if are_alike(amplitudes * np.where(solutions, -1, 1)):
        return {"dirty_scratch"} if left.any() else {"correct"}
    qubits = [1 << place for place in range(kept.shape[1].bit_length() - 1)]
    flags = [qubit for qubit in qubits if np.array_equal(left & qubit > 0, solutions)]
    if flags and are_alike(amplitudes):
        return verdicts_with_flag(kept, solutions, flags[-1])
    return {"wrong"}


def correct_oracles(puzzle):
    """Ours as a bit-flip oracle, and the same with its flag in |−⟩ as a phase oracle."""
    flipping = qasm3.loads(export("oracle", puzzle))
    flag = flipping.num_qubits - 1
    minus = QuantumCircuit(flipping.num_qubits)
    minus.x(flag)
    minus.h(flag)
    return [flipping, minus.compose(flipping).compose(minus.inverse())]


def mutated(circuit, rng):
    steps = [(step.operation, [circuit.find_bit(q).index for q in step.qubits]) for step in circuit]
    place = rng.randrange(len(steps))
    operation, qubits = steps[place]
    some = rng.sample(range(circuit.num_qubits), 3)
    strays = [library.XGate(), library.ZGate(), library.HGate(), library.SGate(), library.CXGate()]
    stray = rng.choice([*strays, library.CZGate(), library.RZGate(0.01), library.RCCXGate()])
    added = (stray, some[: stray.num_qubits])
    match rng.randrange(6):
        case 0:
            del steps[place]
        case 1:
            steps.insert(place, added)
        case 2:
            steps[place] = (operation, rng.sample(range(circuit.num_qubits), len(qubits)))
        case 3:
            steps[place : place + 2] = steps[place : place + 2][::-1]
        case 4:
            steps[place + 1 : place + 1] = [(stray.inverse(), added[1])]
            steps.insert(place, added)
        case 5:
            del steps[-rng.randint(1, 3) :]
    changed = QuantumCircuit(circuit.num_qubits)
    for step in steps:
        changed.append(*step)
    return changed


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_verdicts_on_mutated_oracles_agree_with_qiskit(tmp_path, puzzle):
    rng = random.Random(puzzle)
    circuits = []
    for oracle in correct_oracles(puzzle):
        transpiled = [
            transpile(
                oracle,
                basis_gates=basis,
                optimization_level=level,
                seed_transpiler=1,
                qubits_initially_zero=False,
            )
            for basis, level in zip(BASES, [1, 3, 2], strict=True)
        ]
        circuits += [oracle, *transpiled]
        circuits += [mutated(oracle, rng) for _ in range(30)]
        circuits += [mutated(each, rng) for each in transpiled for _ in range(6)]
    texts = [rng.choice([qasm2, qasm3]).dumps(circuit) for circuit in circuits]
    results = check(tmp_path, puzzle, texts)
    for circuit, text, result in zip(circuits, texts, results, strict=True):
        assert result["verdict"] in verdicts_allowed(circuit, wanted(puzzle)), (result, text)
    seen = Counter(result["verdict"] for result in results)
    assert min(seen["correct"], seen["wrong"], seen["not_an_oracle"]) >= 5, seen
    assert seen["dirty_scratch"] > 0, seen


def searched(oracle, width, iterations, flag):
    circuit = QuantumCircuit(oracle.num_qubits)
    search = range(width)
    circuit.h(search)
    if flag is not None:
        circuit.x(flag)
        circuit.h(flag)
    for _ in range(iterations):
        circuit.compose(oracle, inplace=True)
        circuit.compose(library.grover_operator(QuantumCircuit(width)), search, inplace=True)
    return Statevector(circuit).probabilities(list(search)[::-1])


def test_a_run_with_a_faulty_oracle_has_qiskits_chance(tmp_path):
    puzzle = "rule: a xor b\nrule: b or c"
    rng = random.Random(5)
    oracles = correct_oracles(puzzle)
    circuits = oracles + [mutated(oracle, rng) for oracle in oracles for _ in range(20)]
    results = check(tmp_path, puzzle, list(map(qasm3.dumps, circuits)))
    for circuit, result in zip(circuits, results, strict=True):
        flag = int(result["flag"][2:-1]) if result["form"] == "bit_flip" else None
        ours = solve(puzzle, "--oracle-file", result["file"], "--iterations", 3)
        theirs = searched(circuit, 3, 3, flag)[wanted(puzzle)].sum()
        assert ours["success_probability"] == pytest.approx(theirs, abs=1e-9), result
        assert (ours["oracle"], ours["oracle_verdict"]) == ("yours", result["verdict"])
    assert len({result["verdict"] for result in results}) == 4


def test_every_gate_that_qiskit_names_is_the_same_gate_here(tmp_path):
    """Each is undone by Qiskit's own definition. Under a control, its phase would show too."""
    rng = random.Random(1)
    gates = [library.C3XGate(), library.C4XGate(), library.MCPhaseGate(0.4, 2)]
    for gate in library.get_standard_gate_name_mapping().values():
        is_known = gate.name not in ("global_phase", "xx_plus_yy", "xx_minus_yy")
        if is_known and gate.name not in ("measure", "reset", "delay"):
            gates.append(gate.base_class(*[rng.uniform(-3, 3) for _ in gate.params]))
    texts = []
    for gate in gates:
        undoing = QuantumCircuit(6)
        undoing.append(gate.inverse().control(1, annotated=False), range(gate.num_qubits + 1))
        undoing = transpile(undoing, basis_gates=["u", "cx"], qubits_initially_zero=False)
        angles = f"({', '.join(map(str, gate.params))})" if gate.params else ""
        qubits = ", ".join(f"q[{qubit}]" for qubit in range(gate.num_qubits + 1))
        texts.append(f"{qasm3.dumps(undoing)}\nctrl @ {gate.name}{angles} {qubits};\nz q[5];")
    results = check(tmp_path, "bits: a b c d e f\nrule: f", texts)
    assert [g.name for g, r in zip(gates, results, strict=True) if r["verdict"] != "correct"] == []


@pytest.mark.parametrize("level", [0, 1, 3])
def test_a_transpiled_sudoku_oracle_and_search_are_correct(tmp_path, level):
    circuits = [qasm3.loads(export(kind, "..343.1221434321")) for kind in ["oracle", "qasm3"]]
    options = {"optimization_level": level, "seed_transpiler": 1, "qubits_initially_zero": False}
    texts = [qasm2.dumps(transpile(c, basis_gates=BASES[1], **options)) for c in circuits]
    oracle, search = check(tmp_path, "..343.1221434321", texts)
    assert (oracle["verdict"], oracle["form"]) == ("correct", "bit_flip")
    assert search["success_probability"] == pytest.approx(np.sin(13 * np.arcsin(1 / 8)) ** 2)
