"""Exported circuits, run by Qiskit, give the probabilities that qpuzzle shows."""

import numpy as np
import pytest
from qiskit import qasm2, qasm3, transpile
from qiskit.quantum_info import Operator
from qiskit_aer import AerSimulator

from cli import REFERENCE, export, script, solve, table

FORMATS = ["qasm2", "qasm3", "qiskit"]


def load(kind, *arguments):
    if kind == "qiskit":
        return script(kind, *arguments)["circuit"]
    return {"qasm2": qasm2, "qasm3": qasm3}[kind].loads(export(kind, *arguments))


def probabilities(circuit, method="statevector"):
    """Indexed by the classical register's value, as Qiskit prints it."""
    measured = {
        circuit.find_bit(step.clbits[0]).index: circuit.find_bit(step.qubits[0]).index
        for step in circuit.data
        if step.name == "measure"
    }
    simulator = AerSimulator(method=method)
    bare = circuit.remove_final_measurements(inplace=False)
    bare = transpile(bare, simulator, optimization_level=0)
    bare.save_probabilities([measured[bit] for bit in sorted(measured)])
    return simulator.run(bare, shots=1).result().data()["probabilities"]


def ours(*arguments):
    return np.array([float(row["probability"]) for row in table("amplitudes", *arguments)])


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    "arguments",
    [
        "..34341221434321",
        "1... --iterations 1",
        ".2343.1221.3432.",
        "..343.1221434321 --iterations 2",
        "..343.1221434321 --skip-rule 2",
        "..3..4.221434321 --encoding pruned",
        "..34341221434321 --oracle no-uncompute",
        "paper-circuit",
        "paper-circuit-repaired",
        "tiny-3 --solver grover",
    ],
)
def test_grover_matches_state_by_state(kind, arguments):
    theirs = probabilities(load(kind, *arguments.split()))
    assert theirs == pytest.approx(ours(*arguments.split()), abs=1e-6)


@pytest.mark.parametrize("kind", FORMATS)
def test_bits_read_as_the_blanks_in_order(kind):
    theirs = probabilities(load(kind, "..34341221434321", "--iterations", 3))
    assert theirs[0b00_01] == pytest.approx(0.9613, abs=1e-4)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("string", ["101", "110"])
def test_one_marked_string_of_eight_comes_94_53_percent_of_the_time(kind, string):
    textbook = np.sin(5 * np.arcsin(8**-0.5)) ** 2
    theirs = probabilities(load(kind, f"marked: {string}"))
    assert theirs[int(string, 2)] == pytest.approx(textbook, abs=1e-6)
    result = solve(f"marked: {string}")
    assert result["success_probability"] == pytest.approx(textbook)
    assert result["bits"] == string


def unitary(circuit, known):
    """Qiskit's matrix for a circuit, with each of our own gates worked out only once."""
    product = Operator(np.eye(2**circuit.num_qubits))
    for step in circuit.data:
        if step.name == "measure":
            continue
        if step.name == "for_loop":
            rounds, _, body = step.operation.params
            known[step.name] = unitary(body, known).power(len(rounds))
        elif step.name.startswith("iteration") and step.name not in known:
            known[step.name] = unitary(step.operation.definition, known)
        qubits = [circuit.find_bit(qubit).index for qubit in step.qubits]
        product = product.compose(known.get(step.name, step.operation), qubits)
    return product


@pytest.mark.parametrize("kind", ["qasm2", "qasm3"])
@pytest.mark.parametrize("iterations", [2**17, 2**17 - 1, 1_234_567])
def test_a_long_search_is_short_to_write_and_equals_its_iterations_in_a_row(kind, iterations):
    def searching(count):
        return unitary(load(kind, "marked: 101", "--iterations", count), {}).data

    assert len(export(kind, "marked: 101", "--iterations", iterations)) < 10_000
    setup = searching(0)
    once = searching(1) @ setup.conj().T
    in_a_row = np.linalg.matrix_power(once, iterations) @ setup
    assert np.allclose(searching(iterations), in_a_row, atol=1e-6)


def test_the_papers_circuit_has_its_13_qubits_and_its_fault():
    circuit, expected = load("qasm3", "paper-circuit"), REFERENCE["grover_2x2_empty"]
    assert circuit.num_qubits == 13
    printed = expected["paper_listing_as_printed"]
    theirs = probabilities(circuit)[[0b0110, 0b1001]]
    assert theirs == pytest.approx([printed["1221"], printed["2112"]], abs=1e-6)


@pytest.mark.parametrize("kind", FORMATS)
def test_duality_keeps_only_solutions_with_chance_m_over_n(kind):
    kept = probabilities(load(kind, "..34341221434321", "--solver", "duality"))[1::2]
    assert kept == pytest.approx(np.eye(16)[0b00_01] / 16, abs=1e-6)


@pytest.mark.parametrize(
    ("noise", "tolerance"),
    [
        # Four standard errors of the mean of 1,024 histories.
        ("--gate-noise 0.005", 2 / 32),
        ("--gate-noise 0.02 --readout-error 0.05", 2 / 32),
        ("--readout-error 0.1", 1e-6),
    ],
)
def test_noise_matches_aers_density_matrix(noise, tolerance):
    arguments = ["..34341221434321", *noise.split()]
    theirs = probabilities(load("qiskit", *arguments), "density_matrix")
    assert theirs == pytest.approx(ours(*arguments), abs=tolerance)
    assert theirs.max() < 0.8


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("mixer", ["standard", "no-overlap"])
@pytest.mark.parametrize("angles", ["--gammas 0.05,0.1 --betas=-0.6,-0.3", "--layers 2"])
def test_qaoa_matches(kind, mixer, angles):
    arguments = ["tiny-9", "--solver", "qaoa", "--mixer", mixer, *angles.split()]
    bqm, result = script("ocean", "tiny-9")["bqm"], solve(*arguments)
    states = [[int(bit) for bit in f"{state:09b}"] for state in range(512)]
    energies, theirs = bqm.energies((states, range(9))), probabilities(load(kind, *arguments))
    assert theirs @ energies == pytest.approx(result["mean_energy"], abs=1e-6)
    assert theirs[energies == 0].sum() == pytest.approx(result["success_probability"], abs=1e-6)


def test_the_script_runs_and_prints_the_answer_first(capsys):
    script("qiskit", "..34341221434321", name="__main__")
    assert capsys.readouterr().out.startswith("0001 ")


def test_the_cost_panel_counts_the_toffolis_that_are_exported():
    puzzle = "..343.1221434321"
    assert load("qasm2", puzzle).count_ops()["ccx"] == solve(puzzle)["toffolis"]
