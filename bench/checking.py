"""Checking an oracle, against Qiskit's Statevector and MQT QCEC, and while typing in the page."""

import json
import multiprocessing
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from mqt import qcec
from qiskit import QuantumCircuit, qasm2, qasm3, transpile
from qiskit.quantum_info import Statevector

from . import ours
from .report import RACE, race, row, spread, table

ROUNDS = 5
CAP_SECONDS = 60
# Five blanks, so 10 search qubits. Its oracle has 20 qubits in all.
SUDOKU = "..343.1221.3432."
SEARCH_QUBITS = 10


def transpiled(text: str) -> str:
    basis = ["rz", "sx", "x", "cx"]
    circuit = transpile(qasm3.loads(text), basis_gates=basis, qubits_initially_zero=False)
    return qasm2.dumps(circuit)


def loaded(text: str) -> QuantumCircuit:
    if text.startswith("OPENQASM 3"):
        return qasm3.loads(text)
    return qasm2.loads(text, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)


def native(puzzle: str, text: str) -> float:
    """The whole command: starting it, finding the solutions, reading the text and checking it."""
    start = time.perf_counter()
    result = json.loads(ours.output("check", f"{puzzle} - --json", text))
    assert result["circuits"][0]["verdict"] == "correct"
    return time.perf_counter() - start


def statevector(text: str, _reference: str) -> float:
    """One run on all inputs at once, which would miss two swapped inputs that a check finds."""
    start = time.perf_counter()
    oracle = loaded(text)
    scratch = oracle.num_qubits - SEARCH_QUBITS - 1
    state = Statevector.from_label("-" + "0" * scratch + "+" * SEARCH_QUBITS).evolve(oracle)
    seconds = time.perf_counter() - start
    signs = state.data[: 1 << SEARCH_QUBITS] / state.data[0]
    assert np.isclose(signs, -1).sum() == 1 and np.isclose(abs(signs), 1).all()
    return seconds


def equivalence(text: str, reference: str) -> float:
    """QCEC knows no rules, so it is given our oracle to compare with."""
    start = time.perf_counter()
    result = qcec.verify(loaded(reference), loaded(text), parallel=False)
    assert result.considered_equivalent(), result.equivalence
    return time.perf_counter() - start


def capped(peer: Callable[[str, str], float], text: str, reference: str) -> float:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            # The extra time is for loading Qiskit.
            seconds = pool.apply_async(peer, (text, reference)).get(CAP_SECONDS + 10)
        except multiprocessing.TimeoutError:
            return CAP_SECONDS
    return min(CAP_SECONDS, seconds)


def against(
    name: str, peer: Callable[[str, str], float], puzzle: str, text: str, target: int | None = None
) -> None:
    reference = ours.output("export", f"{puzzle} --format oracle")
    first = capped(peer, text, reference)
    theirs = [peer(text, reference) if first < 5 else first for _ in range(ROUNDS)]
    own = [native(puzzle, text) for _ in range(ROUNDS)]
    race(name, theirs, own, target, first == CAP_SECONDS)


def formula() -> str:
    """Random clauses on 20 bits that all zeros satisfy. Each takes a scratch qubit."""
    clauses = [random.sample(range(1, 21), 3) for _ in range(100)]
    sign = random.Random().choice
    lines = [f"{-a} {sign([b, -b])} {sign([c, -c])} 0" for a, b, c in clauses]
    return "\n".join(["p cnf 20 100", *lines])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        clauses = Path(folder, "formula.cnf")
        clauses.write_text(formula())
        measure(str(clauses))


def measure(clauses: str) -> None:
    sudoku, twelve, wide = (
        ours.output("export", f"{puzzle} --format oracle") for puzzle in [SUDOKU, "4x4-6", clauses]
    )
    table("Checking an oracle", *RACE)
    work = f"A 4x4 of {loaded(sudoku).num_qubits} qubits"
    for form, text in [("as exported", sudoku), ("transpiled", transpiled(sudoku))]:
        against(f"{work}, {form}; Statevector", statevector, SUDOKU, text, 100)
        against(f"{work}, {form}; QCEC", equivalence, SUDOKU, text)
    against("20 bits and 100 scratch qubits; QCEC", equivalence, clauses, wide)

    table("From a key to its verdict: median (lowest to highest)", "What", "Measured", "Target")
    for name, puzzle, text, target in [
        ("12 search qubits", "4x4-6", twelve, "100 ms"),
        ("The same, transpiled", "4x4-6", transpiled(twelve), "100 ms"),
        ("20 bits and 100 scratch qubits", clauses, wide, "1 s"),
    ]:
        gates = len(loaded(text))
        row(
            f"{name}, {gates:,} gates",
            spread(ours.chromium("typing", puzzle, 9, text=text)),
            target,
        )
