"""The largest clique on chips with dead qubits, against minorminer's busclique."""

import json
import random
import subprocess
import time
from statistics import mean

import networkx
from dwave.embedding import is_valid_embedding
from dwave.graphs import chimera_graph, pegasus_graph, zephyr_graph
from minorminer import busclique

from .ours import ROOT
from .report import duration, row, table

ROUNDS = 5
CHIPS = {
    "chimera": (chimera_graph, [16, 16, 4]),
    "pegasus": (pegasus_graph, [16]),
    "zephyr": (zephyr_graph, [12, 4]),
}


def contest(family: str, dead_share: float) -> tuple[int, int, float, float]:
    """Both clique sizes and both times, on one random chip."""
    make, shape = CHIPS[family]
    graph = make(*shape)
    graph.remove_nodes_from(random.sample(sorted(graph), round(dead_share * len(graph))))
    start = time.perf_counter()
    theirs = busclique.busgraph_cache(graph).largest_clique()
    seconds = time.perf_counter() - start
    chip = {"family": family, "shape": shape, "qubits": list(graph), "couplers": list(graph.edges)}
    program = ROOT / "target/release/examples/largest_clique"
    own = json.loads(subprocess.check_output(program, input=json.dumps(chip), text=True))
    chains = dict(enumerate(own["chains"]))
    assert is_valid_embedding(chains, networkx.complete_graph(len(chains)), graph)
    return len(theirs), len(chains), seconds, own["seconds"]


def main() -> None:
    columns = ["Chip", "Dead", "busclique", "Ours", "Share (spread)", "Their time", "Ours"]
    table("Largest clique; the target is 90%", *columns)
    for family in CHIPS:
        for dead in (0.02, 0.05):
            rounds = [contest(family, dead) for _ in range(ROUNDS)]
            theirs, own, their_time, own_time = map(mean, zip(*rounds, strict=True))
            shares = [each[1] / each[0] for each in rounds]
            share = f"{own / theirs:.0%} ({min(shares):.0%} to {max(shares):.0%})"
            row(family, f"{dead:.0%}", theirs, own, share, duration(their_time), duration(own_time))
