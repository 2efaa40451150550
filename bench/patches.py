"""Tiling with a simulated quantum sub-solver, beside guessing with the same splitter and shots."""

from dataclasses import dataclass

from . import ours
from .report import duration, number, row, table

SPLIT = "--split region --sub-size 12"
COLUMNS = ["Run", "Valid", "Sub-problems", "Shots", "Guessing's sub-problems", "Ratio", "Time"]
MOST_SUBPROBLEMS = 60
LEAST_RATIO = 8


@dataclass
class Trial:
    arguments: str
    runs: int
    has_target: bool = False


TRIALS = [
    Trial("5x8 --solver adiabatic", 100, has_target=True),
    Trial("5x8 --solver adiabatic --anneal-time 10", 100),
    Trial("5x8 --solver adiabatic --anneal-time 1", 100),
    Trial("5x8 --solver qaoa", 100),
    Trial("5x8 --solver grover", 100),
    Trial("5x8 --solver exact", 100),
    Trial("5x8 --solver random", 100),
    Trial("4x10 --solver adiabatic", 100),
    Trial("6x10 --model paper --solver adiabatic", 6),
]


def measure(trial: Trial) -> None:
    """Each figure is for one tiling, so runs that failed count towards it."""
    result = ours.solve(f"{trial.arguments} {SPLIT}", trial.runs)
    valid = result["valid_runs"]

    def each(total: float | None) -> str:
        return number(total / valid) if total and valid else ""

    subproblems = result["subproblems"] / max(valid, 1)
    control = result.get("control", {})
    guessing = control.get("subproblems_per_solution")
    unsolved = f"none in {control['subproblems']:,}" if control else ""
    ratio = f"{number(guessing / subproblems)}x" if guessing and valid else ""
    if trial.has_target:
        is_met = valid == trial.runs and subproblems <= MOST_SUBPROBLEMS
        is_met = is_met and guessing >= LEAST_RATIO * subproblems
        ratio += f", {'met' if is_met else 'MISSED'}"
    row(
        f"`{trial.arguments}`",
        f"{valid} of {trial.runs}",
        each(result["subproblems"]),
        each(result.get("shots")),
        number(guessing) if guessing else unsolved,
        ratio,
        duration(result["solve_seconds"] / max(valid, 1)),
    )


def main() -> None:
    table(f"A tiling with `{SPLIT}`", *COLUMNS)
    for trial in TRIALS:
        measure(trial)
