"""Time to a valid tiling, against dwave-samplers on the same exported QUBO."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from statistics import mean

import dimod
from dwave.samplers import SimulatedAnnealingSampler, TabuSampler

from . import ours
from .report import RACE, number, race, row, spread, table

ROUNDS = 5
TETROMINOES = "board: 5x8\npieces: tetrominoes x2"
PENTOMINOES = "board: 6x10\npieces: pentominoes"
Series = dict[str, list[float]]


@dataclass
class Model:
    bqm: dimod.BQM
    # dimod's time to build it, given the placements.
    build_seconds: float
    cells: list[list[str]]

    @classmethod
    def exported(cls, arguments: str) -> "Model":
        script = ours.output("export", f"{arguments} --format ocean")
        code, variables = compile(script, "exported", "exec"), {"__name__": "exported"}
        start = time.perf_counter()
        exec(code, variables)
        seconds = time.perf_counter() - start
        cells = [covered.split() for covered in re.findall(r"q\d+ is \w+ on (.*)", script)]
        return cls(variables["bqm"], seconds, cells)

    def count_tilings(self, found: dimod.SampleSet) -> int:
        """Checked on the board too, not by energy alone."""
        board = sorted({cell for covered in self.cells for cell in covered})
        samples = [read.sample for read in found.data() if read.energy == 0]
        for sample in samples:
            assert sorted(cell for q in sample if sample[q] for cell in self.cells[q]) == board
        return len(samples)

    def time_per_tiling(self, sample: Callable[[], dimod.SampleSet]) -> float:
        start, tilings = time.perf_counter(), 0
        while not tilings:
            found = sample()
            seconds = time.perf_counter() - start
            tilings = self.count_tilings(found)
        return seconds / tilings

    def tabu(self, reads: int) -> float:
        """Many reads in one call, so that handing over the model counts once."""
        floor = -self.bqm.offset + 1e-9
        return self.time_per_tiling(
            lambda: TabuSampler().sample(
                self.bqm, num_reads=reads, tenure=1, timeout=60_000, energy_threshold=floor
            )
        )

    def annealing(self) -> float:
        return self.time_per_tiling(
            lambda: SimulatedAnnealingSampler().sample(
                self.bqm, num_reads=60, num_sweeps=10_000, beta_range=(2, 4)
            )
        )


def native(series: Series, name: str, arguments: str, runs: int) -> None:
    result = ours.solve(arguments, runs)
    assert result["valid_runs"] == runs, f"{arguments} failed a run"
    series[name].append(ours.seconds_per_solution(result))
    series[f"build {name}"].append(result["build_seconds"])


def running_build(text: str, arguments: str, count: int) -> float:
    """The time to build a model in a process that does so again and again, as the peer's does."""
    printed = ours.output("solve", f"- --pick all --json {arguments}", "\n".join([text] * count))
    results = [json.loads(line) for line in printed.splitlines()]
    assert [result["status"] for result in results] == ["solved"] * count
    return mean(result["build_seconds"] for result in results)


def end_to_end(work: str, times: Series, peer: str, own: str, target: float | None = None) -> None:
    """One model built and one tiling found, on both sides."""

    def total(name: str) -> list[float]:
        rounds = zip(times[f"build {name}"], times[name], strict=True)
        return [building + solving for building, solving in rounds]

    race(work, total(peer), total(own), target)


def tetrominoes() -> None:
    times: Series = defaultdict(list)
    for _ in range(ROUNDS):
        paper, strong = Model.exported("5x8"), Model.exported("5x8 --model strong")
        times["build peer"].append(paper.build_seconds)
        times["build peer sa"].append(paper.build_seconds)
        times["build peer strong"].append(strong.build_seconds)
        times["peer"].append(paper.tabu(300))
        times["peer strong"].append(strong.tabu(300))
        times["peer sa"].append(paper.annealing())
        native(times, "paper", "5x8", 3000)
        times["running"].append(times["paper"][-1])
        times["build running"].append(running_build(TETROMINOES, "", 100))
        native(times, "strong", "5x8 --model strong", 3000)
        native(times, "sa", "5x8 --solver sa", 200)
        native(times, "exact", "5x8 --solver exact", 200)
        times["chromium"].append(ours.chromium("experiment", "5x8", 10, 1)["perSolution"])
    table("5x8, end to end: building the model and finding a tiling", *RACE)
    end_to_end("Tabu, the paper's model", times, "peer", "running", 30)
    end_to_end("The same, as a new process's first work", times, "peer", "paper")
    end_to_end("Simulated annealing on both sides", times, "peer sa", "sa")
    end_to_end("Our strong model, their paper's model", times, "peer", "strong")
    end_to_end("The strong model on both sides", times, "peer strong", "strong")
    end_to_end("Our exact search", times, "peer", "exact")
    table("5x8, in parts: mean time to a tiling of a built model, then building", *RACE)
    race("Tabu, the paper's model", times["peer"], times["paper"], 15)
    race("The same in Chromium", times["peer"], times["chromium"], 8)
    race("Simulated annealing on both sides", times["peer sa"], times["sa"], 10)
    race("Our strong model, their paper's model", times["peer"], times["strong"], 60)
    race("The strong model on both sides", times["peer strong"], times["strong"])
    race("Our exact search", times["peer"], times["exact"])
    race("Building the paper's model", times["build peer"], times["build paper"])
    race("Building the strong model", times["build peer strong"], times["build strong"])


def pentominoes() -> None:
    times: Series = defaultdict(list)
    for _ in range(ROUNDS):
        paper = Model.exported("6x10 --model paper")
        strong = Model.exported("6x10")
        times["build peer"].append(paper.build_seconds)
        times["build peer strong"].append(strong.build_seconds)
        times["peer"].append(paper.tabu(6))
        times["peer strong"].append(strong.tabu(5))
        native(times, "strong", "6x10", 200)
        times["running"].append(times["strong"][-1])
        times["build running"].append(running_build(PENTOMINOES, "--model strong", 10))
        native(times, "paper", "6x10 --model paper", 10)
        native(times, "exact", "6x10 --solver exact", 20)
        times["chromium"].append(ours.chromium("experiment", "6x10", 1, 1)["perSolution"])
    table("6x10 pentominoes, end to end: building the model and finding a tiling", *RACE)
    end_to_end("Our strong model, their paper's model", times, "peer", "running", 200)
    end_to_end("The same, as a new process's first work", times, "peer", "strong")
    end_to_end("The paper's model on both sides", times, "peer", "paper")
    end_to_end("The strong model on both sides", times, "peer strong", "strong")
    end_to_end("Our exact search", times, "peer", "exact")
    table("6x10, in parts: mean time to a tiling of a built model, then building", *RACE)
    race("Our strong model, their paper's model", times["peer"], times["strong"], 200)
    race("The same in Chromium", times["peer"], times["chromium"], 100)
    race("The paper's model on both sides", times["peer"], times["paper"])
    race("The strong model on both sides", times["peer strong"], times["strong"])
    race("Our exact search", times["peer"], times["exact"])
    race("Building the paper's model", times["build peer"], times["build paper"])
    race("Building the strong model", times["build peer strong"], times["build strong"])


def splitting() -> None:
    table("Valid runs and sub-problems", "Run", "Valid", "Sub-problems for a tiling")
    for arguments in [
        "5x8 --split region",
        "5x8 --split region --sub-size 100",
        "5x8 --split qbsolv",
        "5x8 --split qbsolv --no-sub-solver",
        "5x8 --split qbsolv --no-whole-tabu",
        *["6x10", "5x12", "4x15", "3x20", "8x8"],
    ]:
        result = ours.solve(arguments, 100, threads=2)
        valid, subproblems = result["valid_runs"], result.get("subproblems")
        each = number(subproblems / valid) if subproblems and valid else ""
        row(f"`{arguments}`", f"{valid} of 100", each)
    large_boards()


def large_boards() -> None:
    table("Large boards with the defaults", "Board", "Placements", "Valid", "Time (spread)")
    for board, pieces in [
        ("10x12", "pentominoes x2"),
        ("15x20", "pentominoes x5"),
        ("16x20", "tetrominoes x16"),
        ("40x40", "tetrominoes x80"),
    ]:
        results = [ours.solve("-", text=f"board: {board}\npieces: {pieces}") for _ in range(10)]
        valid = sum(result["valid_runs"] for result in results)
        seconds = [result["build_seconds"] + result["solve_seconds"] for result in results]
        row(f"{board}, {pieces}", f"{results[0]['variables']:,}", f"{valid} of 10", spread(seconds))
