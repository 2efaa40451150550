"""Grover's search on an objective, and its exported circuit, against brute force and Qiskit."""

from itertools import pairwise, product

import numpy as np
import pytest

from cli import export, output, solve, table
from test_qiskit import FORMATS, load, probabilities

GROVER = ["--solver", "grover"]
# Each text with its JSON key, its bits, how its best value is picked, and a valid state's value.
PROBLEMS = {
    "rule: 2a + 3b + 4c <= 5\nmaximise: 3a + 4b + 5c": (
        "objective",
        3,
        max,
        lambda a, b, c: 3 * a + 4 * b + 5 * c if 2 * a + 3 * b + 4 * c <= 5 else None,
    ),
    "edges: A-B 7, B-C -4, C-D 2, A-D 1, A-C 3\ncut: max": (
        "cut",
        4,
        max,
        lambda a, b, c, d: 7 * (a != b) - 4 * (b != c) + 2 * (c != d) + (a != d) + 3 * (a != c),
    ),
    "minimise: 0.5a - 1.25b + 0.25c - 1.5a*c + 0.75b*c + 2": (
        "objective",
        3,
        min,
        lambda a, b, c: 0.5 * a - 1.25 * b + 0.25 * c - 1.5 * a * c + 0.75 * b * c + 2,
    ),
}


def brute_force(text):
    """The best value, and whether each state has it."""
    _, bits, best_of, value_of = PROBLEMS[text]
    values = [value_of(*state) for state in product([0, 1], repeat=bits)]
    best = best_of(value for value in values if value is not None)
    return best, np.array([value == best for value in values])


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("text", PROBLEMS)
def test_the_exported_search_amplifies_exactly_the_optima(kind, text):
    best, is_optimal = brute_force(text)
    theta = np.arcsin(np.sqrt(is_optimal.mean()))
    success = np.sin((2 * (np.pi // (4 * theta)) + 1) * theta) ** 2
    expected = np.where(is_optimal, success / is_optimal.sum(), (1 - success) / (~is_optimal).sum())
    assert probabilities(load(kind, text, *GROVER)) == pytest.approx(expected, abs=1e-6)
    assert f"= {best}:" in export(kind, text, *GROVER)


@pytest.mark.parametrize("text", PROBLEMS)
def test_each_round_starts_from_what_the_last_one_found(text):
    result = solve(text, *GROVER)
    rounds = result["rounds"]
    assert result[PROBLEMS[text][0]] == rounds[-1]["threshold"] == brute_force(text)[0]
    assert (rounds[0]["threshold"], rounds[-1]["found"], rounds[-1]["marked"]) == (None, None, 0)
    assert all(first["found"] == second["threshold"] for first, second in pairwise(rounds))
    calls = [each["oracle_calls"] for each in rounds]
    assert sum(calls) == result["oracle_calls"] <= result["oracle_budget"]
    assert [int(row["Oracle calls"]) for row in table("rounds", text, *GROVER)] == calls
    assert "States marked" in output("solve", text, *GROVER)
