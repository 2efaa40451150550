"""How the work scales with threads and with size."""

import csv
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import mean, median

from . import ours
from .report import RACE, duration, race, row, table

ROUNDS = 3
# A child inherits its parent's peak, so the parent must be small.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def megabytes(*arguments: str) -> str:
    command = [sys.executable, "-S", "-c", PEAK_MEMORY, ours.BINARY, "solve", *arguments]
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return f"{int(subprocess.check_output(command)) / per_megabyte:.0f} MB"


def independent_processes(count: int) -> float:
    """What this machine's cores allow, with nothing shared."""
    command = [ours.BINARY, "solve", "5x8", "--threads", "1", "--runs", str(30_000 // count)]
    start = time.perf_counter()
    for process in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(count)]:
        process.wait()
    return time.perf_counter() - start


@dataclass
class Timings:
    """The seconds of each round, on one thread or worker and on two."""

    one: list[float]
    two: list[float]

    @classmethod
    def of(cls, measure: Callable[[int], float]) -> "Timings":
        """The sides take turns, so that a drift of the machine reaches both."""
        timings = cls([], [])
        for _ in range(ROUNDS):
            timings.one.append(measure(1))
            timings.two.append(measure(2))
        return timings

    @classmethod
    def warmed(cls, measure: Callable[[int], float]) -> "Timings":
        measure(1)
        measure(2)
        return cls.of(measure)


def native_batch(count: int) -> float:
    return ours.solve("5x8", 30_000, count)["solve_seconds"]


def in_chromium(run: str) -> Timings:
    """Each measurement has a new browser, so each warms its own workers with an untimed batch."""
    return Timings.of(lambda workers: ours.chromium("experiment", run, 1, workers, 1)["wall"])


def threads() -> None:
    table("A batch on two threads or workers, against ours on one", *RACE)
    control = Timings.warmed(independent_processes)
    race("Control: separate processes", control.one, control.two)
    ceiling = mean(control.one) / mean(control.two)

    def against_control(work: str, timings: Timings) -> None:
        race(work, timings.one, timings.two, target=1.8, ceiling=ceiling)

    against_control("Natively", Timings.warmed(native_batch))
    against_control("Chromium, short runs", in_chromium("5x8 --solver sqa"))
    against_control("Chromium, long runs", in_chromium("6x10 --solver sa"))


def flip_seconds(puzzle: str, flips: int) -> tuple[int, float]:
    """The variables, and the time of a flip in runs that use their whole budget."""
    with tempfile.NamedTemporaryFile("r") as file:
        result = ours.solve(
            f"- --split none --max-steps {flips} --csv {file.name}", 20, text=puzzle
        )
        # The first run also holds an exact search.
        runs = [run for run in list(csv.DictReader(file))[1:] if run["status"] != "solved"]
    return result["variables"], median(float(run["seconds"]) for run in runs) / flips


def growth() -> None:
    table("A tabu flip", "Board", "Variables", "A flip", "For 1,000 variables", "Peak memory")
    for board, copies, flips in [("5x8", 2, 1000), ("16x20", 16, 20_000), ("28x40", 56, 5000)]:
        puzzle = f"board: {board}\npieces: tetrominoes x{copies}"
        variables, seconds = flip_seconds(puzzle, flips)
        memory = megabytes(puzzle, "--split", "none", "--max-steps", str(flips))
        row(
            board, f"{variables:,}", duration(seconds), duration(1000 * seconds / variables), memory
        )

    table("A Grover iteration", "Search qubits", "An iteration", "An amplitude", "Peak memory")
    for preset, qubits, iterations in [
        ("4x4-8", 16, 20_000),
        ("4x4-10", 20, 4000),
        ("4x4-12", 24, 200),
    ]:
        none, many = (
            min(
                ours.solve(f"{preset} --full-state --iterations {k}")["solve_seconds"]
                for _ in range(3)
            )
            for k in (0, iterations)
        )
        seconds = (many - none) / iterations
        memory = megabytes(preset, "--full-state", "--iterations", "10")
        row(qubits, duration(seconds), duration(seconds / 2**qubits), memory)
