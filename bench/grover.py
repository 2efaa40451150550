"""Grover's search on the full state, against MQT DDSIM, Qiskit Aer, qsharp-lang and NumPy."""

import math
import multiprocessing
import subprocess
import time
from statistics import mean

import numpy as np
from mqt.core import load
from mqt.ddsim import CircuitSimulator
from qiskit import QuantumCircuit, transpile
from qiskit_aer import AerSimulator

from . import ours
from .report import RACE, race, table

ROUNDS = 5
CAP_SECONDS = 60
# As in our own simulator.
ITERATIONS_PER_PASS = 32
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


def exported(grid: str) -> QuantumCircuit:
    variables = {"__name__": "exported"}
    exec(ours.output("export", f"{grid} --format qiskit"), variables)
    return variables["circuit"]


def ddsim(grid: str) -> float:
    """The simulation alone, after loading. It takes gates with many controls as they are."""
    simulator = CircuitSimulator(load(exported(grid)))
    start = time.perf_counter()
    counts = simulator.simulate(shots=1024)
    seconds = time.perf_counter() - start
    assert max(counts, key=counts.get) == answer_bits(grid)
    return seconds


def against_ddsim(grid: str) -> None:
    rounds = [(ddsim(grid), native(grid, 20)) for _ in range(ROUNDS)]
    peer, own = zip(*rounds, strict=True)
    race(f"{grid.count('.')} blanks, MQT DDSIM", peer, own, 350)


def aer(grid: str, method: str) -> float:
    """The simulation alone, after transpiling."""
    simulator = AerSimulator(method=method, precision="single", max_parallel_threads=1)
    circuit = transpile(exported(grid), simulator, optimization_level=1)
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


def numpy_by_recurrence(qubits: int, iterations: int) -> float:
    """Our method in NumPy. It is given the marked state, and has no oracle and no shots.

    A reflection keeps the sum, so only the sign flip moves the mean. That gives all the means of a
    pass before the state is touched. Their reflections then fold into one: x to sign * x + shift.
    """
    start = time.perf_counter()
    marked = 12345
    state = np.full(1 << qubits, 2 ** (-qubits / 2))
    for done in range(0, iterations, ITERATIONS_PER_PASS):
        count = min(ITERATIONS_PER_PASS, iterations - done)
        total = float(state.sum())
        amplitude = float(state[marked])
        shift = 0.0
        for _ in range(count):
            total -= 2 * amplitude
            mirror = 2 * total / state.size
            amplitude += mirror
            shift = mirror - shift
        if count % 2:
            np.subtract(shift, state, out=state)
        else:
            np.add(shift, state, out=state)
        state[marked] = amplitude
    seconds = time.perf_counter() - start
    theta = math.asin(2 ** (-qubits / 2))
    assert math.isclose(state[marked], math.sin((2 * iterations + 1) * theta))
    assert math.isclose(state @ state, 1)
    return seconds


def in_chromium(grid: str) -> list[float]:
    return ours.chromium("solves", f"{grid} --full-state", ROUNDS)


def main() -> None:
    table("Grover's search, full state", *RACE)
    against_ddsim(".2343.1221.3432.")
    against_aer(".2343.1221.3432.")
    against_aer("..343.1221.343..")
    # A circuit that it finishes shows that the peer reads ours correctly.
    for grid, target in [(".2343.1221.3432.", None), ("..343.1.2..343..", 1000)]:
        peer, work = qsharp(grid), f"{grid.count('.')} blanks, qsharp-lang, both in wasm"
        race(work, [peer] * ROUNDS, in_chromium(grid), target, peer == CAP_SECONDS)
    grid = "1.3..4..2..3...1"
    rounds = [(numpy_by_recurrence(20, 804), native(grid, 1)) for _ in range(ROUNDS)]
    numpy_times, own = zip(*rounds, strict=True)
    race("10 blanks, NumPy with the same recurrence", numpy_times, own)
    race("The same in Chromium", numpy_times, in_chromium(grid))
