"""How the work scales with threads and with size."""

import csv
import subprocess
import sys
import tempfile
import time
from statistics import median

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


def threads() -> None:
    table("A batch on two threads or workers, against ours on one", *RACE)
    short, long = "5x8 --solver sqa", "6x10 --solver sa"
    for work, target, measure in [
        ("Natively", 1.8, lambda n: ours.solve("5x8", 30_000, n)["solve_seconds"]),
        ("Chromium, short runs", 1.8, lambda n: ours.chromium("experiment", short, 1, n)["wall"]),
        ("Chromium, long runs", 1.8, lambda n: ours.chromium("experiment", long, 1, n)["wall"]),
        ("Control: separate processes", None, independent_processes),
    ]:
        one, two = zip(*[(measure(1), measure(2)) for _ in range(ROUNDS)], strict=True)
        race(work, one, two, target)


def flip_seconds(puzzle: str, flips: int) -> tuple[int, float]:
    """The variables, and the time of a flip in runs that use their whole budget."""
    with tempfile.NamedTemporaryFile("r") as file:
        result = ours.solve(f"- --max-steps {flips} --csv {file.name}", 20, text=puzzle)
        # The first run also holds an exact search.
        runs = [run for run in list(csv.DictReader(file))[1:] if run["status"] != "solved"]
    return result["variables"], median(float(run["seconds"]) for run in runs) / flips


def growth() -> None:
    table("A tabu flip", "Board", "Variables", "A flip", "For 1,000 variables", "Peak memory")
    for board, copies, flips in [("5x8", 2, 1000), ("16x20", 16, 20_000), ("28x40", 56, 5000)]:
        puzzle = f"board: {board}\npieces: tetrominoes x{copies}"
        variables, seconds = flip_seconds(puzzle, flips)
        memory = megabytes(puzzle, "--max-steps", str(flips))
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
