"""What dimod and NumPy write is read as they mean it, and comes back with its labels and spins."""

import io
import json

import dimod
import numpy as np
import pytest
from dimod.serialization import coo

from cli import output, run, solve

LABELS = ["r0", ("é", 1), 7, '"""\nraise SystemExit  # \\', "😀", ("alone",)]


def random_model(labels, vartype, dtype=np.float64):
    rng = np.random.default_rng(5)
    bqm = dimod.BQM(vartype, dtype=dtype)
    bqm.add_linear_from((label, rng.integers(-99, 99) / 10) for label in labels)
    for place, first in enumerate(labels):
        bqm.add_quadratic_from(
            (first, other, rng.integers(-99, 99) / 10) for other in labels[:place]
        )
    bqm.offset = 10
    return bqm


def assert_solves(bqm, text):
    result = solve("-", "--solver", "tabu", stdin=text)
    labels = map(dimod.variables.deserialize_variable, result["labels"])
    sample = dict(zip(labels, result["sample"], strict=True))
    lowest = dimod.ExactSolver().sample(bqm).first.energy
    assert [result["energy"], bqm.energy(sample)] == pytest.approx([lowest, lowest], rel=1e-6)


def exported(kind, text, *flags):
    return output("export", "-", "--format", kind, *flags, stdin=text)


@pytest.mark.parametrize("labels", [LABELS, range(5)])
@pytest.mark.parametrize("vartype, dtype", [("SPIN", np.float32), ("BINARY", np.float64)])
@pytest.mark.parametrize("version", [1, 2])
def test_binary_files(labels, vartype, dtype, version):
    bqm = random_model(labels, vartype, dtype)
    with bqm.to_file(version=version) as file:
        assert_solves(bqm, file.read())


def test_printed_models():
    bits, spins = random_model(LABELS, "BINARY"), random_model(LABELS, "SPIN")
    assert_solves(bits, repr(bits.to_qubo()))
    assert_solves(spins, repr(spins.to_ising()))
    assert_solves(spins, repr(spins))


@pytest.mark.parametrize("vartype", ["BINARY", "SPIN"])
def test_coo_files(vartype):
    text = coo.dumps(random_model([9, 2, 40, 5], vartype), vartype_header=True)
    assert_solves(coo.loads(text), text)


def test_matrices_as_numpy_writes_them():
    matrix = np.random.default_rng(1).integers(-999, 999, size=(14, 14)) / 8
    lowest = dimod.ExactSolver().sample(dimod.BQM(matrix, "BINARY")).first.energy
    saved = io.StringIO()
    np.savetxt(saved, matrix)
    for text in [str(matrix), repr(matrix), str(matrix.tolist()), saved.getvalue()]:
        assert solve("-", "--solver", "tabu", stdin=text)["energy"] == lowest
    assert "savetxt" in run("solve", "-", stdin=str(np.eye(40))).stderr


@pytest.mark.parametrize("vartype", ["BINARY", "SPIN"])
@pytest.mark.parametrize("flags, sign", [([], 1), (["--maximise"], -1)])
def test_exports_give_dimod_the_same_model(vartype, flags, sign, capsys):
    bqm = random_model(LABELS, vartype)
    text = exported("qubo", json.dumps(bqm.to_serializable()), *flags)
    script = {"__name__": "__main__"}
    exec(exported("ocean", text), script)
    from_json = dimod.BQM.from_serializable(json.loads(exported("bqm-json", text)))
    assert script["bqm"].is_almost_equal(sign * bqm)
    assert from_json.is_almost_equal(sign * bqm)
    assert ("objective:" in capsys.readouterr().out) == bool(flags)
