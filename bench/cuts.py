"""Max-Cut on sparse graphs, against the simulated annealing of dwave-samplers."""

import csv
import random
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

import dimod
from dwave.samplers import SimulatedAnnealingSampler

from . import ours
from .report import RACE, duration, number, race, row, table
from .scaling import megabytes

ROUNDS = 5
SECONDS = 10
# For each number of the peer's sweeps, the reads that settle its mean cut. Many are needed, since
# a mean that is two or three higher takes twice the sweeps.
PEER_READS = {1000: 100, 10_000: 60}
OUR_RUNS = 80
TARGET = 10
# The target is set for graphs of the size of G22 and above.
TARGET_NODES = 2000
# Each try at the peer's mean cut has so many times the sweeps of the last.
LONGER = 1.25
# The published best cuts of Gset, by a file's name.
BEST_KNOWN = {"G1": 11_624, "G11": 564, "G22": 13_359, "G55": 10_299}


@dataclass
class Graph:
    name: str
    nodes: int
    # The weight of each pair of nodes, which count from 1.
    edges: dict[tuple[int, int], float]

    @classmethod
    def random(cls, name: str, nodes: int, edges: int) -> "Graph":
        rng = random.Random(nodes)
        graph = cls(name, nodes, {})
        while len(graph.edges) < edges:
            first, second = sorted(rng.sample(range(1, nodes + 1), 2))
            graph.edges[first, second] = 1
        return graph

    @classmethod
    def torus(cls, name: str, rows: int, columns: int) -> "Graph":
        rng = random.Random(rows)
        graph = cls(name, rows * columns, {})
        for node in range(graph.nodes):
            beside = node - node % columns + (node + 1) % columns
            for other in [beside, (node + columns) % graph.nodes]:
                graph.edges[node + 1, other + 1] = rng.choice([-1, 1])
        return graph

    @classmethod
    def read(cls, path: Path) -> "Graph":
        """A line of two counts, then a line for each edge, as in Gset."""
        counts, *lines = (line.split() for line in path.read_text().strip().splitlines())
        edges = {(int(first), int(second)): float(weight) for first, second, weight in lines}
        return cls(path.stem.upper(), int(counts[0]), edges)

    def text(self) -> str:
        lines = (f"{first} {second} {weight}\n" for (first, second), weight in self.edges.items())
        return f"{self.nodes} {len(self.edges)}\n{''.join(lines)}"

    def cut(self, side: dict[int, int]) -> float:
        return sum(weight for (a, b), weight in self.edges.items() if side[a] != side[b])


@dataclass
class Attempt:
    cut: float
    seconds: float


def peer(graph: Graph, sweeps: int, reads: int) -> list[Attempt]:
    """One call for each read. Building its model is left out of its time."""
    model = dimod.BQM.from_ising({}, graph.edges)

    def read() -> Attempt:
        start = time.perf_counter()
        found = SimulatedAnnealingSampler().sample(model, num_reads=1, num_sweeps=sweeps)
        seconds = time.perf_counter() - start
        return Attempt(graph.cut(dict(found.first.sample)), seconds)

    return [read() for _ in range(reads)]


def own(graph: Graph, arguments: str) -> Attempt:
    """A new process, with building and scoring, but not reading."""
    result = ours.solve(f"- {arguments}", text=graph.text())
    cut = graph.cut({int(node): side for node, side in result["side"].items()})
    assert cut == result["cut"]
    return Attempt(cut, result["build_seconds"] + result["solve_seconds"])


def mean_cut(graph: Graph, sweeps: int) -> float:
    with tempfile.NamedTemporaryFile("r") as file:
        arguments = f"- --solver sa --sweeps {sweeps} --csv {file.name}"
        ours.solve(arguments, OUR_RUNS, text=graph.text())
        return mean(float(run["objective"]) for run in csv.DictReader(file))


def sweeps_to_match(graph: Graph, wanted: float, most: int) -> int | None:
    """The fewest sweeps whose mean cut is as high in two batches, since one may be lucky."""
    sweeps = most // 100
    while sweeps <= most:
        if all(mean_cut(graph, sweeps) >= wanted for _ in range(2)):
            return sweeps
        sweeps = round(sweeps * LONGER)
    return None


def time_to_mean_cut(graph: Graph, sweeps: int) -> None:
    first = peer(graph, sweeps, PEER_READS[sweeps])
    wanted = mean(attempt.cut for attempt in first)
    work = f"{graph.name}: {wanted:,.0f}, in {sweeps:,} sweeps"
    needed = sweeps_to_match(graph, wanted, 10 * sweeps)
    if needed is None:
        row(work, duration(mean(attempt.seconds for attempt in first)), "never", "", "MISSED")
        return
    theirs, owns = [], []
    for _ in range(ROUNDS):
        theirs.append(peer(graph, sweeps, 1)[0].seconds)
        owns.append(mean(own(graph, f"--solver sa --sweeps {needed}").seconds for _ in range(4)))
    target = TARGET if graph.nodes >= TARGET_NODES else None
    race(f"{work} against our {needed:,}", theirs, owns, target)
    if target:
        in_page = ours.chromium("coolings", needed, ROUNDS, text=graph.text())
        race("The same in Chromium, with its replay", theirs, in_page)


def best_cut(graph: Graph) -> None:
    theirs: list[Attempt] = []
    while sum(attempt.seconds for attempt in theirs) < SECONDS:
        theirs += peer(graph, 10_000, 1)
    owns = [own(graph, f"--time-limit {SECONDS}") for _ in range(ROUNDS)]
    cuts = sorted(attempt.cut for attempt in owns)
    known = BEST_KNOWN.get(graph.name)
    reached = f"{known:,}: {cuts.count(known)} of {ROUNDS}, {cuts[0] / known:.2%}" if known else ""
    row(
        graph.name,
        f"{max(attempt.cut for attempt in theirs):,.0f}",
        f"{cuts[0]:,.0f} to {cuts[-1]:,.0f}",
        duration(mean(attempt.seconds for attempt in owns)),
        reached,
    )


def growth() -> None:
    columns = ["A tabu flip", "A sweep, for each node", "Building", "Peak memory"]
    table("Sparse graphs of ten times the size", "Nodes", "Edges", *columns)
    for nodes in [3000, 30_000]:
        graph = Graph.random("", nodes, 3 * nodes)

        def solved(arguments: str, graph: Graph = graph) -> dict[str, Any]:
            return ours.solve(f"- {arguments}", text=graph.text())

        flips = solved("--solver tabu --max-steps 2000000")
        sweeps = solved("--solver sa --sweeps 2000")
        building = median(solved("--solver sa --sweeps 1")["build_seconds"] for _ in range(ROUNDS))
        with tempfile.NamedTemporaryFile("w") as file:
            Path(file.name).write_text(graph.text())
            memory = megabytes(file.name, "--sweeps", "100")
        row(
            number(nodes),
            number(len(graph.edges)),
            duration(flips["solve_seconds"] / flips["steps"]),
            duration(sweeps["solve_seconds"] / sweeps["steps"] / nodes),
            duration(building),
            memory,
        )


def graphs(folders: list[Path]) -> Iterator[Graph]:
    if folders:
        for folder in folders:
            yield from map(Graph.read, sorted(path for path in folder.iterdir() if path.is_file()))
        return
    yield Graph.random("Like G1", 800, 19_176)
    yield Graph.torus("Like G11", 100, 8)
    yield Graph.random("Like G22", 2000, 19_990)
    yield Graph.random("Like G55", 5000, 12_498)


def main(folders: list[Path]) -> None:
    table("The time to the peer's mean cut", *RACE)
    for graph in graphs(folders):
        for sweeps in PEER_READS:
            time_to_mean_cut(graph, sweeps)
    columns = ["Peer", f"Our {ROUNDS} runs", "Our time", "Best known: reached, and our lowest"]
    table(f"The best cut within {SECONDS} s", "Graph", *columns)
    for graph in graphs(folders):
        best_cut(graph)
    growth()
