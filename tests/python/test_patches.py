"""A quantum sub-solver on the command line, and its state against SciPy's."""

from collections import Counter

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from cli import assert_tiles, output, run, solve, table

SPLIT = ["5x8", "--split", "region", "--sub-size", 12]


@pytest.mark.parametrize("solver", ["adiabatic", "qaoa", "grover"])
def test_the_papers_board_is_tiled_beside_its_control(solver):
    result = solve(*SPLIT, "--solver", solver, "--runs", 3)
    assert_tiles(result, 5, 8)
    assert (result["valid_runs"], result["repaired_runs"], result["ignored"]) == (3, 0, [])
    assert result["made_by"] == "simulated quantum with classical splitting"
    assert result["largest_subproblem"] <= 12
    control = result["control"]
    assert control["solver"] == "random"
    assert control["subproblems_per_solution"] == control["subproblems"] / control["solutions"]
    if solver == "grover":
        assert result["oracle_calls"] > result["shots"] > result["subproblems"]
        assert control["shots_per_subproblem"] >= result["shots"] / result["subproblems"]
    else:
        assert 0 < result["shots"] <= result["subproblems"]
        assert control["shots_per_subproblem"] == 1


def test_a_batch_quotes_no_single_runs_luck_against_guessing():
    batch = [*SPLIT, "--solver", "qaoa", "--gammas", 0, "--betas", 0, "--runs", 3]
    assert "guessing" not in solve(*batch)["reason"]
    assert "That is one of 3 runs" in output("solve", *batch)


def test_guessing_on_the_preset_is_its_control():
    control = solve("5x8-quantum", "--solver", "random")
    assert control["largest_subproblem"] <= 12 and control["shots"] <= control["subproblems"]


def test_a_control_that_had_no_time_is_named():
    # With this seed no tiling comes in a million shots, so a fast machine runs out of time too.
    board = "board: 3x20\npieces: pentominoes"
    split = ["--solver", "grover", "--split", "region"]
    done = run("solve", board, *split, "--seed", 1, "--time-limit", 0.3)
    assert "not run, since the time ran out" in done.stdout


def test_a_refusal_for_size_names_flags_that_work():
    refused = run("solve", "5x8", "--solver", "qaoa")
    assert refused.returncode == 2
    flags = refused.stderr.split("patches of 12 qubits: ")[1].split()
    said = output("solve", "5x8", *flags, "--seed", 1)
    assert said.startswith("Solved") and "guessing with the same splitter" in said


def energy(placements):
    """The paper's H1 + H2 for two of each tetromino on 5x8."""
    pieces = Counter(text.split()[0] for text in placements)
    cells = Counter(cell for text in placements for cell in text.split()[2:])
    of_pieces = sum((2 - count) ** 2 for count in pieces.values()) + 4 * (5 - len(pieces))
    return of_pieces + sum((1 - count) ** 2 for count in cells.values()) + 40 - len(cells)


def test_a_patch_anneals_as_schroedingers_equation_says():
    time = 3
    arguments = [*SPLIT, "--solver", "adiabatic", "--anneal-time", time]
    # Step 1 lifts the first patch, and step 7 is the end of its anneal.
    kept = [row["Contents"] for row in table("board", *arguments, "--step", 1)]
    qubits = table("patch", *arguments, "--step", 7)
    states = np.arange(2 ** len(qubits))
    is_set = [states >> place & 1 == 1 for place in range(len(qubits))]
    laid = [[q["qubit"] for q, bit in zip(qubits, is_set, strict=True) if bit[s]] for s in states]
    energies = np.array([energy(kept + more) for more in laid])

    def slope(t, state):
        mixed = sum(state[states ^ 1 << place] for place in range(len(qubits)))
        return -1j * (t / time * energies * state - (1 - t / time) * mixed)

    uniform = np.full(states.size, states.size**-0.5, dtype=complex)
    chances = np.abs(solve_ivp(slope, [0, time], uniform, rtol=1e-8, atol=1e-10).y[:, -1]) ** 2
    assert len(qubits) >= 4
    shown = [float(qubit["chance of 1"]) for qubit in qubits]
    assert shown == pytest.approx([chances[bit].sum() for bit in is_set], abs=1e-3)
