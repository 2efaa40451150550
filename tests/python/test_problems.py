"""Random formulas and graphs: Qiskit runs their oracles, and dimod finds their lowest states."""

import itertools
import json
import random

import dimod
import numpy as np
import pytest
from qiskit import qasm2, qasm3, transpile
from qiskit_aer import AerSimulator

from cli import export, output, script, solve

NAMES = ["p", "q", "r", "s"]
OPERATORS = {"and": "&", "or": "|", "xor": "^", "->": "<=", "<->": "=="}
LOADERS = [
    lambda text: qasm2.loads(export("qasm2", text, "--solver", "grover", "--iterations", 1)),
    lambda text: qasm3.loads(export("qasm3", text, "--solver", "grover", "--iterations", 1)),
    lambda text: script("qiskit", text, "--solver", "grover", "--iterations", 1)["circuit"],
]


def formula(rng, depth):
    """The same formula in qpuzzle's words and in Python's."""
    if depth == 0:
        ours = theirs = rng.choice(NAMES)
    else:
        word = rng.choice(list(OPERATORS))
        left, right = formula(rng, depth - 1), formula(rng, rng.randrange(depth))
        ours, theirs = f"({left[0]} {word} {right[0]})", f"({left[1]} {OPERATORS[word]} {right[1]})"
    return (f"not {ours}", f"(1 - {theirs})") if rng.random() < 0.3 else (ours, theirs)


def count(rng):
    words, relation = rng.choice([("exactly", "=="), ("at most", "<="), ("at least", ">=")])
    names, number = rng.sample(NAMES, rng.randint(3, 4)), rng.randint(1, 2)
    return f"{words} {number} of {', '.join(names)}", f"{' + '.join(names)} {relation} {number}"


def inequality(rng):
    terms = " ".join(f"{rng.randint(-4, 6):+}*{name}" for name in NAMES)
    text = f"{terms} {rng.choice(['<=', '>=', '=='])} {rng.randint(0, 5)}"
    return text, text


def random_rules(rng):
    """A text, and the states that keep its rules."""
    makers = [lambda: formula(rng, 2), lambda: count(rng), lambda: inequality(rng)]
    rules = [maker() for maker in rng.sample(makers, 2)]
    text = "\n".join([f"bits: {' '.join(NAMES)}"] + [f"rule: {ours}" for ours, _ in rules])
    states = itertools.product([0, 1], repeat=len(NAMES))
    return text, {bits for bits in states if all(value(theirs, bits) for _, theirs in rules)}


def value(expression, bits):
    return eval(expression, dict(zip(NAMES, bits, strict=True)))


def random_colouring(rng):
    """A text, its number of colours, and the proper colourings of the nodes that are not given."""
    edges = rng.sample(list(itertools.combinations(range(4), 2)), rng.randint(2, 4))
    colours = rng.randint(2, 4)
    given = rng.randint(1, colours)
    listed = ", ".join(f"n{a}-n{b}" for a, b in edges)
    text = f"nodes: n0 n1 n2 n3\nedges: {listed}\ncolours: {colours}\ngiven: n3 = {given}"
    fillings = itertools.product(range(1, colours + 1), repeat=3)
    proper = {
        own for own in fillings if all((*own, given)[a] != (*own, given)[b] for a, b in edges)
    }
    return text, colours, proper


def assert_marks(circuit, qubits, marked):
    """After one iteration, each state has the textbook's amplitude and no scratch is left set."""
    simulator = AerSimulator(method="statevector")
    bare = transpile(
        circuit.remove_final_measurements(inplace=False), simulator, optimization_level=0
    )
    bare.save_statevector()
    state = np.asarray(simulator.run(bare, shots=1).result().get_statevector())
    signs = np.ones(1 << qubits)
    for bits in marked:
        signs[sum(bit << place for place, bit in enumerate(bits))] = -1
    expected = (2 * signs.mean() - signs) / np.sqrt(1 << qubits)
    # The phase qubit is in |−⟩, so half of the probability lies where every other qubit is 0.
    assert abs(np.vdot(expected, state[: 1 << qubits])) == pytest.approx(0.5**0.5, abs=1e-9)


def lowest_states(text):
    bqm = dimod.BQM.from_serializable(json.loads(export("bqm-json", text)))
    lowest = dimod.ExactSolver().sample(bqm).lowest(rtol=0, atol=1e-7)
    return lowest.first.energy, [dict(sample) for sample in lowest.samples()]


@pytest.mark.parametrize("seed", range(18))
def test_the_oracle_of_random_rules_marks_what_brute_force_finds(seed):
    text, solutions = random_rules(random.Random(seed))
    assert_marks(LOADERS[seed % 3](text), len(NAMES), solutions)


@pytest.mark.parametrize("seed", range(9))
def test_the_oracle_of_a_random_graph_marks_its_colourings(seed):
    text, colours, proper = random_colouring(random.Random(seed))
    width = (colours - 1).bit_length()
    spelled = ["".join(f"{colour - 1:0{width}b}" for colour in own) for own in proper]
    assert_marks(LOADERS[seed % 3](text), 3 * width, [map(int, bits) for bits in spelled])


@pytest.mark.parametrize("seed", range(40))
def test_the_lowest_states_of_random_rules_are_exactly_the_optima(seed):
    rng = random.Random(seed)
    text, solutions = random_rules(rng)
    products = NAMES + [
        f"{a}*{b}" for a, b in rng.sample(list(itertools.combinations(NAMES, 2)), 2)
    ]
    objective = " ".join(f"{rng.randint(-8, 8) / 4:+}*{term}" for term in [*products, 1])
    key, sign = rng.choice([("minimise", 1), ("maximise", -1)])
    text += f"\n{key}: {objective}"
    result = solve(text, "--solver", "exact")
    if not solutions:
        assert result["status"] == "impossible"
        return
    best = min(sign * value(objective, bits) for bits in solutions)
    optima = sorted(bits for bits in solutions if sign * value(objective, bits) == best)
    energy, samples = lowest_states(text)
    assert energy == pytest.approx(best)
    assert sorted(tuple(sample[name] for name in NAMES) for sample in samples) == optima
    assert (result["objective"], result["optimal"]) == (sign * best, True)
    assert tuple(result["assignment"][name] for name in NAMES) in optima


@pytest.mark.parametrize("seed", range(12))
def test_the_lowest_states_of_a_random_graph_are_its_colourings(seed):
    text, _, proper = random_colouring(random.Random(seed))
    energy, samples = lowest_states(text)
    assert (energy == 0) == bool(proper)
    if proper:
        chosen = [sorted(label for label, bit in sample.items() if bit) for sample in samples]
        expected = [[f"n{node}={colour}" for node, colour in enumerate(own)] for own in proper]
        assert sorted(chosen) == sorted(expected)


@pytest.mark.parametrize("seed", range(12))
def test_the_lowest_states_of_a_random_cut_are_the_heaviest(seed):
    rng = random.Random(seed)
    pairs = rng.sample(list(itertools.combinations("ABCDEF", 2)), 9)
    weights = {pair: rng.randint(-4, 9) / 2 for pair in pairs}
    listed = ", ".join(f"{a}-{b} {weight}" for (a, b), weight in weights.items())
    text = f"nodes: A B C D E F\nedges: {listed}\ncut: max"
    sides = [dict(zip("ABCDEF", bits, strict=True)) for bits in itertools.product([0, 1], repeat=6)]
    cuts = [sum(w for (a, b), w in weights.items() if side[a] != side[b]) for side in sides]
    heaviest = [side for side, cut in zip(sides, cuts, strict=True) if cut == max(cuts)]
    energy, samples = lowest_states(text)
    assert energy == -max(cuts)
    assert len(samples) == len(heaviest) and all(sample in heaviest for sample in samples)
    result = solve(text, "--runs", 3)
    assert (result["cut"], result["optimal"], result["lowest_runs"]) == (max(cuts), True, 3)
    assert result["side"] in heaviest
    counted = json.loads(output("count", text, "--json"))
    assert (counted["cut"], counted["solutions"]) == (max(cuts), len(heaviest))
