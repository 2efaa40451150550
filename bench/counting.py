"""Exact counts, a proof of impossibility and long batches: their time and their peak memory."""

import json
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

from . import ours
from .report import duration, number, row, table

# A child inherits its parent's peak, so the parent must be small.
USAGE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""
LONGEST_SHOWN_DIGITS = 15


@dataclass
class Measured:
    result: dict[str, Any]
    cpu_seconds: float
    megabytes: float

    @classmethod
    def of(cls, *arguments: str) -> "Measured":
        command = [sys.executable, "-S", "-c", USAGE, ours.BINARY, *arguments, "--json"]
        printed, usage = subprocess.check_output(command, text=True).splitlines()
        seconds, peak = map(float, usage.split())
        per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
        return cls(json.loads(printed), seconds, peak / per_megabyte)

    def costs(self) -> list[str]:
        return [duration(self.cpu_seconds), f"{self.megabytes:.0f} MB"]


COSTS = ("CPU time", "Peak memory")


def dominoes(rows: int, columns: int) -> str:
    return f"board: {rows}x{columns}\npieces: I2 x{rows * columns // 2}"


def tilings(counted: dict[str, Any]) -> str:
    digits = len(str(counted["solutions"]))
    shown = f"{counted['solutions']:,}" if digits <= LONGEST_SHOWN_DIGITS else f"{digits} digits"
    return shown if counted["finished"] else f"not finished: out of {counted['ran_out_of']}"


def counts() -> None:
    table("Counting tilings", "Puzzle", "Tilings", *COSTS, "Target")
    for name, puzzle, target in [
        ("Dominoes on 8x8", dominoes(8, 8), None),
        ("Dominoes on 10x10", dominoes(10, 10), 1),
        ("Dominoes on 20x20", dominoes(20, 20), None),
        ("Pentominoes on 6x10", "board: 6x10\npieces: pentominoes", None),
        ("Pentominoes and a square on 8x8", "board: 8x8\npieces: pentominoes, O4", 60),
        ("Tetrominoes on 20x20", "board: 20x20\npieces: tetrominoes x20", None),
    ]:
        measured = Measured.of("count", puzzle)
        is_met = target and measured.result["finished"] and measured.cpu_seconds <= target
        judged = f"{target} s, {'met' if is_met else 'MISSED'}" if target else ""
        row(name, tilings(measured.result), *measured.costs(), judged)


def growth() -> None:
    """The work grows in proportion to the longer side, and exponentially with the shorter."""
    table("Dominoes on a longer board, and on a wider one", "Board", "Tilings", *COSTS, "A cell")
    for rows, columns in [(16, 16), (16, 64), (6, 64), (12, 64), (18, 64)]:
        measured = Measured.of("count", dominoes(rows, columns))
        each = duration(measured.cpu_seconds / (rows * columns))
        row(f"{rows}x{columns}", tilings(measured.result), *measured.costs(), each)


def impossible_sudoku() -> None:
    table("A sparse Sudoku with no solution", "Command", "Result", *COSTS)
    path = str(ours.ROOT / "tests/inputs/sudoku-impossible.txt")
    for command in ["count", "solve --solver exact", "solve --solver tabu"]:
        measured = Measured.of(*command.split(), path)
        row(f"`{command}`", measured.result["reason"], *measured.costs())


def batches() -> None:
    table("A batch with large answers", "Runs", "Distinct answers", *COSTS, "Memory's growth")
    first = None
    for runs in [1000, 10_000]:
        options = f"--solver tabu --runs {runs} --threads 2 --seed {ours.fresh_seed()}"
        measured = Measured.of("solve", dominoes(2, 64), *options.split())
        first = first or measured
        grown = f"{number(measured.megabytes / first.megabytes)}x"
        row(f"{runs:,}", f"{measured.result['distinct_answers']:,}", *measured.costs(), grown)


def main() -> None:
    counts()
    growth()
    impossible_sudoku()
    batches()
