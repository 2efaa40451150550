"""Each tool loads its export and prints q0 on the left, and what it writes can be checked.

These are the lines that docs/your-oracle.md gives. All of them run on this computer.
"""

import os
from collections import Counter

import pytest

from cli import check, export, solve, table

# The QDK would otherwise report its use to Microsoft.
os.environ["QDK_PYTHON_TELEMETRY"] = os.environ["QSHARP_PYTHON_TELEMETRY"] = "none"

import cirq  # noqa: E402
import pennylane as qml  # noqa: E402
import qdk.openqasm  # noqa: E402
import qiskit  # noqa: E402
from braket.circuits import Circuit  # noqa: E402
from braket.circuits.serialization import IRType  # noqa: E402
from braket.devices import LocalSimulator  # noqa: E402
from braket.ir.openqasm import Program  # noqa: E402
from cirq.contrib.qasm_import import circuit_from_qasm  # noqa: E402

SHOTS = 400


def cirq_counts(text, width):
    result = cirq.Simulator(seed=1).run(circuit_from_qasm(text), repetitions=SHOTS)
    columns = [result.measurements[f"c_{bit}"][:, 0] for bit in range(width)]
    return Counter("".join(map(str, row)) for row in zip(*columns, strict=True))


def braket_counts(text, _width):
    return LocalSimulator().run(Program(source=text), shots=SHOTS).result().measurement_counts


def pennylane_counts(text, width):
    @qml.set_shots(SHOTS)
    @qml.qnode(qml.device("default.qubit", seed=1))
    def search():
        qml.from_qasm3(text)()
        return qml.counts(wires=[f"q[{qubit}]" for qubit in range(width)])

    return Counter({str(bits): int(count) for bits, count in search().items()})


def qdk_counts(text, _width):
    return Counter(qdk.openqasm.run(text, shots=SHOTS, as_bitstring=True, seed=1))


COUNTS = {
    "cirq": cirq_counts,
    "braket": braket_counts,
    "pennylane": pennylane_counts,
    "qdk": qdk_counts,
}
# It marks 011, with gates that every dialect has to spell in its own way.
ROTATING = """qubit[4] q;
negctrl @ ctrl(2) @ ry(pi) q[0], q[1], q[2], q[3]; s q[3]; ctrl(2) @ h q[0], q[1], q[3];
ctrl(2) @ h q[0], q[1], q[3]; cp(-pi / 2) q[2], q[3];
negctrl @ ctrl(2) @ ry(pi) q[0], q[1], q[2], q[3];
"""


@pytest.mark.parametrize("tool", COUNTS)
def test_a_tool_finds_the_blanks_in_order(tool):
    # The blanks hold 1 and 2, which mirrored would be 3 and 1. The chance is 96%.
    counts = COUNTS[tool](export(tool, "..34341221434321"), 4)
    assert counts["0001"] > 0.85 * SHOTS


@pytest.mark.parametrize("tool", COUNTS)
def test_a_tool_runs_the_users_oracle(tool):
    text = export(tool, "marked: 011", "--oracle", "yours", "--oracle-text", ROTATING)
    assert COUNTS[tool](text, 3)["011"] > 0.85 * SHOTS


@pytest.mark.parametrize("tool", COUNTS)
def test_a_tool_runs_qaoa(tool):
    run = ["tiny-3", "--solver", "qaoa", "--mixer", "no-overlap"]
    likeliest = table("states", *run)[0]
    counts = COUNTS[tool](export(tool, *run), solve(*run)["variables"])
    share = counts[next(iter(likeliest.values())).strip("|>")] / SHOTS
    assert share == pytest.approx(float(likeliest["probability"]), abs=0.15)


def test_a_long_search_is_folded_only_for_the_tools_that_read_that():
    run = ["marked: 011", "--iterations", 20_000]
    assert "gate iteration" in export("qdk", *run)
    assert "gate iteration" not in export("pennylane", *run)
    assert "gate iteration" in export("braket", *run)
    text = export("cirq", *run)
    assert "gate iteration" in text
    assert len(circuit_from_qasm(text).all_qubits()) == 5


def from_qiskit():
    circuit = qiskit.QuantumCircuit(4)
    circuit.append(qiskit.circuit.library.ZGate().control(3, ctrl_state="110"), range(4))
    return qiskit.qasm3.dumps(circuit)


def from_cirq():
    qubits = cirq.LineQubit.range(4)
    circuit = cirq.Circuit(cirq.Z(qubits[3]).controlled_by(*qubits[:3], control_values=[0, 1, 1]))
    return (circuit + cirq.I.on_each(qubits)).to_qasm()


def from_braket():
    circuit = Circuit().z(3, control=[0, 1, 2], control_state="011")
    return circuit.state_vector().to_ir(IRType.OPENQASM).source


def from_pennylane():
    tape = qml.tape.QuantumScript([qml.FlipSign([0, 1, 1, 1], wires=range(4))])
    return qml.to_openqasm(tape, wires=qml.wires.Wires(range(4)), measure_all=False)


def test_an_oracle_from_each_tool_is_checked(tmp_path):
    texts = [write() for write in (from_qiskit, from_cirq, from_braket, from_pennylane)]
    assert [r["verdict"] for r in check(tmp_path, "marked: 0111", texts)] == ["correct"] * 4
    assert [r["verdict"] for r in check(tmp_path, "marked: 1110", texts)] == ["wrong"] * 4


def test_brakets_own_gates_have_brakets_matrices(tmp_path):
    """Each is followed by the inverse of its matrix, which Qiskit breaks down."""
    circuits = [
        *[getattr(Circuit(), name)(0) for name in ("si", "ti", "v", "vi")],
        *[getattr(Circuit(), name)(0, 0.7) for name in ("phaseshift", "gpi", "gpi2")],
        *[getattr(Circuit(), name)(0, 1) for name in ("cv", "ecr", "iswap", "cy")],
        *[getattr(Circuit(), name)(0, 1, 0.7) for name in ("xx", "yy", "zz", "xy", "pswap")],
        *[getattr(Circuit(), f"cphaseshift{end}")(0, 1, 0.7) for end in ("", "00", "01", "10")],
        Circuit().prx(0, 0.7, 0.3),
        Circuit().x(0, power=0.3).z(1, power=-0.6).y(0, control=1, power=0.5),
    ]
    texts = []
    for circuit in circuits:
        circuit.i(0).i(1)
        undoing = qiskit.QuantumCircuit(2)
        undoing.unitary(circuit.to_unitary().conj().T, [1, 0])
        undoing = qiskit.transpile(undoing, basis_gates=["u", "cx"], optimization_level=0)
        gates = qiskit.qasm3.dumps(undoing).split("qubit[2] q;")[1]
        texts.append(
            f"{circuit.state_vector().to_ir(IRType.OPENQASM).source}\n{gates}cz q[0], q[1];"
        )
    results = check(tmp_path, "marked: 11", texts)
    assert [t for t, r in zip(texts, results, strict=True) if r["verdict"] != "correct"] == []
