"""Grover's search on the full state, against Qiskit Aer, qsharp-lang and bare NumPy."""

import multiprocessing
import subprocess
import time
from statistics import mean

import numpy as np
from qiskit import transpile
from qiskit_aer import AerSimulator

from . import ours
from .report import RACE, race, table

ROUNDS = 5
CAP_SECONDS = 60
# Every grid here is this solution with some cells cleared, except the largest.
SOLUTION = "1234341221434321"


def answer_bits(grid: str) -> str:
    blanks = [int(digit) - 1 for clue, digit in zip(grid, SOLUTION, strict=True) if clue == "."]
    return "".join(f"{code:02b}" for code in blanks)


def native(grid: str, repeats: int) -> float:
    """Compiling the oracle, running it on every input, iterating, and 1,024 shots."""
    results = [ours.solve(f"{grid} --full-state") for _ in range(repeats)]
    assert all(r["status"] == "solved" and r["simulation"] == "full_state" for r in results)
    return mean(result["build_seconds"] + result["solve_seconds"] for result in results)


def aer(grid: str, method: str) -> float:
    """The simulation alone, after transpiling."""
    variables = {"__name__": "exported"}
    exec(ours.output("export", f"{grid} --format qiskit"), variables)
    simulator = AerSimulator(method=method, precision="single", max_parallel_threads=1)
    circuit = transpile(variables["circuit"], simulator, optimization_level=1)
    start = time.perf_counter()
    counts = simulator.run(circuit, shots=1024).result().get_counts()
    seconds = time.perf_counter() - start
    assert max(counts, key=counts.get) == answer_bits(grid)
    return seconds


def capped_aer(grid: str, method: str) -> float:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            # The extra time is for loading Qiskit and transpiling.
            return min(CAP_SECONDS, pool.apply_async(aer, (grid, method)).get(CAP_SECONDS + 20))
        except multiprocessing.TimeoutError:
            return CAP_SECONDS


def against_aer(grid: str) -> None:
    tried = {method: capped_aer(grid, method) for method in ["statevector", "matrix_product_state"]}
    method, best = min(tried.items(), key=lambda entry: entry[1])
    peer = [aer(grid, method) if best < 5 else best for _ in range(ROUNDS)]
    own = [native(grid, 20) for _ in range(ROUNDS)]
    race(f"{grid.count('.')} blanks, Aer ({method})", peer, own, 100, best == CAP_SECONDS)


def qsharp(grid: str) -> float:
    circuit = ours.output("export", f"{grid} --format qasm3")
    try:
        result = ours.node("qsharp.js", text=circuit, cap=CAP_SECONDS + 5)
    except subprocess.TimeoutExpired:
        return CAP_SECONDS
    assert result["bits"] == answer_bits(grid), result
    return min(CAP_SECONDS, result["seconds"])


def bare_numpy(qubits: int, iterations: int) -> float:
    """Given the marked state, with no oracle and no shots."""
    start, marked = time.perf_counter(), 12345
    state = np.full(1 << qubits, 2 ** (-qubits / 2))
    for _ in range(iterations):
        state[marked] = -state[marked]
        np.subtract(2 * state.mean(), state, out=state)
    assert state[marked] ** 2 > 0.9999
    return time.perf_counter() - start


def in_chromium(grid: str) -> list[float]:
    return ours.chromium("solves", f"{grid} --full-state", ROUNDS)


def main() -> None:
    table("Grover's search, full state", *RACE)
    against_aer(".2343.1221.3432.")
    against_aer("..343.1221.343..")
    # A circuit that it finishes shows that the peer reads ours correctly.
    for grid, target in [(".2343.1221.3432.", None), ("..343.1.2..343..", 1000)]:
        peer, work = qsharp(grid), f"{grid.count('.')} blanks, qsharp-lang, both in wasm"
        race(work, [peer] * ROUNDS, in_chromium(grid), target, peer == CAP_SECONDS)
    grid = "1.3..4..2..3...1"
    rounds = [(bare_numpy(20, 804), native(grid, 1)) for _ in range(ROUNDS)]
    numpy_times, own = zip(*rounds, strict=True)
    race("10 blanks, NumPy", numpy_times, own, 1)
    race("The same in Chromium", numpy_times, in_chromium(grid), 0.5)
