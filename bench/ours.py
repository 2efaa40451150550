"""Runs qpuzzle, natively and in Chromium."""

import json
import os
import random
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
# To compare two builds, name the other one. Measurements in Chromium always use the built page.
BINARY = os.environ.get("QPUZZLE_BINARY") or str(ROOT / "target/release/qpuzzle")


def fresh_seed() -> int:
    return random.randrange(2**31)


def output(command: str, arguments: str, text: str = "") -> str:
    done = subprocess.run(
        [BINARY, command, *arguments.split()], input=text, capture_output=True, text=True
    )
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def solve(arguments: str, runs: int = 1, threads: int = 1, text: str = "") -> dict[str, Any]:
    options = f"--runs {runs} --threads {threads} --seed {fresh_seed()} --json"
    return json.loads(output("solve", f"{arguments} {options}", text))


def seconds_per_solution(result: dict[str, Any]) -> float:
    """Failed runs count towards the time. Only the puzzle's checker calls a run valid."""
    return result["solve_seconds"] / result["valid_runs"]


def node(script: str, *arguments: object, text: str = "", cap: float | None = None) -> Any:
    command = ["node", str(ROOT / "bench" / script), *map(str, arguments)]
    return json.loads(subprocess.check_output(command, input=text, text=True, timeout=cap))


def chromium(measure: str, *arguments: object, text: str = "") -> Any:
    """Takes one of the measurements of chromium.js."""
    return node("chromium.js", measure, json.dumps(arguments), text=text)
