"""Models go to and from dimod with their energies intact, and spectra agree with SciPy."""

import json
import re

import dimod
import numpy as np
import pytest
from scipy.linalg import eigh

from cli import REFERENCE, export, run, script, solve, table


def from_json(*arguments):
    return dimod.BQM.from_serializable(json.loads(export("bqm-json", *arguments)))


def from_qubo_text(*arguments):
    text = export("qubo", *arguments)
    terms = [line.split() for line in text.splitlines() if line[0].isdigit()]
    weights = {(int(i), int(j)): float(weight) for i, j, weight in terms}
    assert len(weights) == len(terms) and all(i <= j for i, j in weights)
    constant = re.search(r"^c .*constant\D*?(-?[\d.]+)", text, re.MULTILINE)[1]
    return dimod.BQM.from_qubo(weights, float(constant))


def from_script(*arguments):
    return script("ocean", *arguments)["bqm"]


@pytest.mark.parametrize("load", [from_json, from_qubo_text, from_script])
def test_the_papers_model_has_its_reference_size(load):
    bqm, expected = load("5x8"), REFERENCE["tilings"][0]
    assert bqm.shape == (expected["variables"], expected["couplers"])
    assert bqm.offset == expected["offset"]


@pytest.mark.parametrize("load", [from_json, from_qubo_text, from_script])
def test_energies_are_those_of_the_formula(load):
    arguments = ["tiny-12", "--weight-a", 1.5, "--weight-b", 0.25]
    notes = re.findall(r"q\d+ is (\w+) on (.*)", export("qubo", *arguments))
    cells = {cell for _, covered in notes for cell in covered.split()}
    bqm = load(*arguments)
    for bits in np.random.default_rng(1).integers(2, size=(50, 12)):
        laid = [note for note, bit in zip(notes, bits, strict=True) if bit]
        h1 = sum((2 - sum(name == piece for name, _ in laid)) ** 2 for piece in ["I3", "O1"])
        h2 = sum((1 - sum(cell in covered.split() for _, covered in laid)) ** 2 for cell in cells)
        assert bqm.energy(dict(enumerate(bits))) == pytest.approx(1.5 * h1 + 0.25 * h2)


@pytest.mark.parametrize("arguments", ["5x8 --model strong", "9x9"])
def test_the_three_formats_hold_one_model(arguments):
    first = from_json(*arguments.split())
    assert first.is_almost_equal(from_qubo_text(*arguments.split()))
    assert first.is_almost_equal(from_script(*arguments.split()))


def test_the_ocean_script_runs_and_finds_a_tiling(capsys):
    script("ocean", "tiny-12", name="__main__")
    assert "energy: 0.0" in capsys.readouterr().out


@pytest.mark.parametrize("solver", ["tabu", "sa", "sqa", "tabu --split qbsolv --sub-size 8"])
@pytest.mark.parametrize("vartype", ["BINARY", "SPIN"])
def test_a_dimod_file_is_solved_to_its_true_minimum(solver, vartype):
    bqm = dimod.generators.gnp_random_bqm(list("abcdefghijklmnop"), 0.5, vartype, random_state=3)
    bqm.add_linear_from((variable, -1.3) for variable in list(bqm.variables))
    result = solve("-", "--solver", *solver.split(), stdin=json.dumps(bqm.to_serializable()))
    assert result["status"] == "solved"
    assert result["energy"] == pytest.approx(dimod.ExactSolver().sample(bqm).first.energy)
    sample = dict(zip(result["labels"], result["sample"], strict=True))
    assert bqm.energy(sample) == pytest.approx(result["energy"])


def test_both_triangles_of_a_qubo_file_add_up():
    result = solve("-", stdin="p qubo 0 2 2 2\n0 0 -2\n1 1 -3\n0 1 1.5\n1 0 1.5\n")
    assert (result["energy"], result["sample"]) == (-3, [0, 1])


def test_a_malformed_line_is_named():
    done = run("solve", "-", stdin="p qubo 0 2 2 1\n0 0 -2\n1 1 x\n0 1 1\n")
    assert done.returncode == 2 and "Line 3" in done.stderr


@pytest.mark.parametrize("preset", ["tiny-3", "tiny-7", "tiny-8", "tiny-9"])
def test_spectra_agree_with_scipy(preset):
    bqm = from_json(preset)
    size = bqm.num_variables
    states = np.arange(1 << size)
    cost = bqm.energies((states[:, None] >> np.arange(size) & 1, range(size)))
    flips = np.bitwise_count(states[:, None] ^ states) == 1
    for row in table("levels", preset):
        s, *levels = map(float, row.values())
        theirs = eigh(s * np.diag(cost) - (1 - s) * flips, eigvals_only=True)
        assert levels == pytest.approx(theirs[: len(levels)], abs=1e-5)
