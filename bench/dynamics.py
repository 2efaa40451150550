"""Exact annealing against QuTiP, and QAOA against Qulacs."""

import json
import math
import random
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from statistics import mean
from typing import TypeAlias

import numpy as np
import qulacs
from numpy.typing import NDArray
from scipy import sparse

from . import ours
from .report import RACE, duration, race, row, table
from .scaling import megabytes

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "matplotlib not found")
    import qutip

Floats: TypeAlias = NDArray[np.float64]

ROUNDS = 5
# One of our runs is so short that a round takes the mean of several.
REPEATS = 5
ANNEAL_TIME = 20
ANNEAL = f"--solver adiabatic --anneal-time {ANNEAL_TIME}"
GAMMAS = [0.05, 0.1, 0.15]
BETAS = [-0.6, -0.4, -0.2]
QAOA = f"--solver qaoa --gammas={','.join(map(str, GAMMAS))} --betas={','.join(map(str, BETAS))}"
# QuTiP's other methods are implicit, or need a constant Hamiltonian.
METHODS = ["adams", "dop853", "tsit5", "vern7", "vern9"]
# From the loosest to the tightest, two to a decade.
TOLERANCES = [10 ** (-half / 2) for half in range(6, 23)]
REFERENCE_TOLERANCE = 1e-13
# What docs/dynamics.md promises of each probability in an anneal.
STATED_ERROR = 2e-4


@dataclass
class Model:
    name: str
    # A preset, or "-" for the text.
    puzzle: str
    text: str = ""


@dataclass
class Result:
    seconds: float
    success: float
    mean_energy: float

    def errors(self, reference: "Result") -> Floats:
        return np.abs([self.success - reference.success, self.mean_energy - reference.mean_energy])


def dense_qubo(bits: int) -> Model:
    """Every pair is coupled and no two weights are alike, so each state has its own energy."""
    rng = random.Random(bits)
    terms = [f"x{bit}" for bit in range(bits)]
    terms += [f"{a}*{b}" for a, b in combinations(terms, 2)]
    polynomial = " ".join(f"{rng.uniform(-2, 2):+.6f}{term}" for term in terms)
    return Model(f"A dense QUBO of {bits} bits", "-", f"minimise: 0 {polynomial}")


def max_cut(nodes: int) -> Model:
    """A random graph with a quarter of all edges, and a ring through every node."""
    rng = random.Random(nodes)
    pairs = combinations(range(nodes), 2)
    edges = [f"n{a}-n{b}" for a, b in pairs if b - a in (1, nodes - 1) or rng.random() < 0.25]
    return Model(f"Max-Cut on {nodes} nodes", "-", f"edges: {', '.join(edges)}\ncut: max")


def preset(name: str) -> Model:
    return Model(f"`{name}`", name)


def energies_of(model: Model) -> Floats:
    """The energy of every state, from the exported model."""
    bqm = json.loads(ours.output("export", f"{model.puzzle} --format bqm-json", model.text))
    assert bqm["variable_type"] == "BINARY"
    states = np.arange(1 << bqm["num_variables"])
    bits = [states >> bit & 1 == 1 for bit in range(bqm["num_variables"])]
    energies = np.full(states.size, float(bqm["offset"]))
    for bit, weight in zip(bits, bqm["linear_biases"], strict=True):
        energies += weight * bit
    pairs = zip(bqm["quadratic_head"], bqm["quadratic_tail"], bqm["quadratic_biases"], strict=True)
    for a, b, weight in pairs:
        energies += weight * (bits[a] & bits[b])
    return energies


def native(model: Model, method: str) -> Result:
    """The whole command: the model, its solutions, every step's summary and 1,024 shots."""
    runs = [ours.solve(f"{model.puzzle} {method}", text=model.text) for _ in range(REPEATS)]
    seconds = mean(run["build_seconds"] + run["solve_seconds"] for run in runs)
    return Result(seconds, runs[0]["success_probability"], runs[0]["mean_energy"])


def measured(start: float, amplitudes: NDArray[np.complex128], energies: Floats) -> Result:
    """Stops a peer's clock before its state is summed up."""
    seconds = time.perf_counter() - start
    chances = np.abs(amplitudes) ** 2
    is_lowest = energies < energies.min() + 1e-9
    return Result(seconds, float(chances[is_lowest].sum()), float(chances @ energies))


def sesolve(energies: Floats, method: str, tolerance: float) -> Result:
    """The integration alone, with the operators built beforehand."""
    states = np.arange(energies.size)
    flipped = [states ^ 1 << bit for bit in range(int(math.log2(states.size)))]
    places = (np.tile(states, len(flipped)), np.concatenate(flipped))
    field = qutip.Qobj(sparse.csr_matrix((-np.ones(places[0].size), places)))
    # With the lowest energy at 0 the state's phase turns slowly, which allows longer steps.
    cost = qutip.Qobj(sparse.diags(energies - energies.min())).to("dia")
    hamiltonian = qutip.QobjEvo(
        [[field, lambda t: 1 - t / ANNEAL_TIME], [cost, lambda t: t / ANNEAL_TIME]]
    )
    uniform = qutip.Qobj(np.full(states.size, states.size**-0.5))
    options = {"method": method, "rtol": tolerance, "atol": tolerance / 100, "nsteps": 10**7}
    start = time.perf_counter()
    final = qutip.sesolve(hamiltonian, uniform, [0, ANNEAL_TIME], options=options).final_state
    return measured(start, final.full().ravel(), energies)


@dataclass
class Setting:
    method: str
    tolerance: float
    result: Result


def accurate_settings(energies: Floats, reference: Result, allowed: float) -> Iterator[Setting]:
    """Each method at the loosest tolerance that keeps both its errors within `allowed`."""
    for method in METHODS:
        for tolerance in TOLERANCES:
            result = sesolve(energies, method, tolerance)
            if result.errors(reference).max() <= allowed:
                yield Setting(method, tolerance, result)
                break


def fastest(energies: Floats, settings: list[Setting]) -> Setting:
    """They take turns, so that a busy moment of the machine cannot rule the best one out."""
    for setting in settings * ROUNDS:
        seconds = sesolve(energies, setting.method, setting.tolerance).seconds
        setting.result.seconds = min(setting.result.seconds, seconds)
    return min(settings, key=lambda setting: setting.result.seconds)


def run_race(work: str, peer: Callable[[], Result], own: Callable[[], Result], target: int) -> None:
    rounds = [(peer().seconds, own().seconds) for _ in range(ROUNDS)]
    peer_seconds, own_seconds = zip(*rounds, strict=True)
    race(work, peer_seconds, own_seconds, target)


def against_qutip(model: Model) -> list[str]:
    """Prints the race, and returns a row for the table of errors."""
    energies = energies_of(model)
    reference = sesolve(energies, "vern9", REFERENCE_TOLERANCE)
    own_errors = native(model, ANNEAL).errors(reference)
    assert own_errors[0] < STATED_ERROR and own_errors[1] < STATED_ERROR * np.ptp(energies)
    best = fastest(energies, list(accurate_settings(energies, reference, own_errors.max())))
    peer = partial(sesolve, energies, best.method, best.tolerance)
    run_race(model.name, peer, partial(native, model, ANNEAL), 40)
    errors = [*own_errors, *best.result.errors(reference)]
    return [model.name, f"{best.method}, {best.tolerance:.0e}", *(f"{e:.0e}" for e in errors)]


def qulacs_qaoa(energies: Floats) -> Result:
    """The layers alone. It is given the energies, and has no shots."""
    qubits = int(math.log2(energies.size))
    amplitudes = np.full(energies.size, energies.size**-0.5, dtype=complex)
    start = time.perf_counter()
    state = qulacs.QuantumState(qubits)
    for gamma, beta in zip(GAMMAS, BETAS, strict=True):
        # NumPy turns the phases sooner than Qulacs's own diagonal gate does.
        amplitudes *= np.exp(-1j * gamma * energies)
        state.load(amplitudes)
        for qubit in range(qubits):
            qulacs.gate.RotX(qubit, 2 * beta).update_quantum_state(state)
        amplitudes = state.get_vector()
    return measured(start, amplitudes, energies)


def against_qulacs(model: Model) -> None:
    energies = energies_of(model)
    assert native(model, QAOA).errors(qulacs_qaoa(energies)).max() < 1e-9
    run_race(model.name, partial(qulacs_qaoa, energies), partial(native, model, QAOA), 10)


def growth() -> None:
    table("Annealing and QAOA at larger sizes", "Work", "Method", "Time", "Peak memory")
    longer = f"--solver adiabatic --anneal-time {10 * ANNEAL_TIME}"
    for model, name, method in [
        (dense_qubo(12), f"Anneal, T = {ANNEAL_TIME}", ANNEAL),
        (dense_qubo(12), f"Anneal, T = {10 * ANNEAL_TIME}", longer),
        (dense_qubo(16), f"Anneal, T = {ANNEAL_TIME}", ANNEAL),
        (dense_qubo(20), "QAOA, 3 layers", QAOA),
        (dense_qubo(24), "QAOA, 3 layers", QAOA),
    ]:
        seconds = native(model, method).seconds
        row(model.name, name, duration(seconds), megabytes(model.text, *method.split()))


def main() -> None:
    table(f"An exact anneal of 12 qubits, T = {ANNEAL_TIME}, against QuTiP", *RACE)
    errors = [against_qutip(model) for model in [preset("tiny-12"), max_cut(12), dense_qubo(12)]]
    columns = ["Our success", "Our mean energy", "QuTiP's success", "QuTiP's mean energy"]
    table("The errors of those anneals", "Work", "QuTiP's method and tolerance", *columns)
    for cells in errors:
        row(*cells)
    table("QAOA on 20 qubits, 3 layers, against Qulacs", *RACE)
    for model in [preset("tiny-20"), max_cut(20), dense_qubo(20)]:
        against_qulacs(model)
    growth()
