"""Time limits, interruptions, and the file of --csv."""

import csv
import json
import math
import os
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from cli import BINARY, environment, output, run, solve

GRID = "..34341221434321\n"
ORACLE = "OPENQASM 3; qubit[2] q; cz q[0], q[1];"
WIDE = "board: 40x40\npieces: I2 x800"
PATIENCE_SECONDS = 60


@contextmanager
def started(*arguments):
    command = [BINARY, *map(str, arguments)]
    pipes = {name: subprocess.PIPE for name in ["stdin", "stdout", "stderr"]}
    with subprocess.Popen(command, text=True, env=environment(), **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(is_ready):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_ready():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_a_count_is_exact_however_large():
    # Two kinds of single square: choose the cells of the first.
    board = "board: 12x12\npiece A x72: #\npiece B x72: #"
    assert json.loads(output("count", board, "--json"))["solutions"] == math.comb(144, 72)
    assert output("count", board).startswith(f"{math.comb(144, 72):,} tilings")


def test_a_count_that_runs_out_of_time_is_a_lower_bound():
    done = run("count", WIDE, "--time-limit", 0.2, "--json")
    counted = json.loads(done.stdout)
    assert (counted["finished"], counted["ran_out_of"]) == (False, "time")
    assert "the time limit ran out" in done.stderr


def test_a_comparison_names_every_row_that_had_no_time():
    rows = output("compare", "6x10", "--time-limit", 0.2).splitlines()
    assert "out of time" in next(row for row in rows if row.startswith("Virtual chip"))


def test_a_run_that_the_time_limit_cuts_short_is_no_failure():
    result = solve("5x8", "--solver", "sa", "--runs", 100_000, "--threads", 4, "--time-limit", 1)
    assert 0 < result["valid_runs"] == result["runs"] < 100_000


def test_the_time_limit_covers_building():
    # Grover's plan lists the solutions first: here 65,536 of them, each through 10,000 clauses.
    forced = [f"{bit} 0" for bit in range(1, 9)]
    clauses = forced + [f"1 {9 + n % 16} {9 + n // 16 % 16} 0" for n in range(10_000)]
    formula = "\n".join([f"p cnf 24 {len(clauses)}", *clauses])
    result = solve("-", "--solver", "grover", "--time-limit", 0.5, stdin=formula)
    assert result["status"] == "not_found" and "the time limit ran out" in result["reason"]
    assert result.get("solve_seconds", 0) == 0


@pytest.mark.parametrize("verb", ["solve", "count", "compare"])
def test_the_time_limit_covers_reading(verb):
    with started(verb, "-", "--time-limit", 0.01) as process:
        assert process.wait(PATIENCE_SECONDS) == 1
        assert "being read" in process.stderr.read()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_batch_keeps_its_finished_runs(tmp_path, stop):
    path = tmp_path / "runs.csv"
    batch = ["5x8", "--solver", "sa", "--runs", 100_000, "--threads", 3, "--seed", 7]
    with started("solve", *batch, "--json", "--csv", path) as process:
        wait_until(lambda: path.exists() and len(rows_of(path)) > 10)
        process.send_signal(stop)
        printed, said = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == 128 + stop and "Interrupted after" in said
    result = json.loads(printed)
    seeds = [int(row["seed"]) for row in rows_of(path)]
    assert result["interrupted"] and result["runs"] == len(seeds) < 100_000
    assert seeds == sorted(set(seeds)) and seeds[:10] == list(range(7, 17))


def test_a_batch_replaces_a_longer_file_with_its_runs_in_order(tmp_path):
    path = tmp_path / "runs.csv"
    path.write_text("old\n" * 10_000)
    result = solve("2x2", "--runs", 200, "--threads", 4, "--csv", path)
    assert [int(row["seed"]) for row in rows_of(path)] == list(range(1, 201))
    assert result["distinct_answers"] == 2


@pytest.mark.parametrize("name", ["grid.txt", "folder/../grid.txt", "soft.csv", "hard.csv"])
@pytest.mark.parametrize("command", [["solve", "grid.txt"], ["check", "grid.txt", "-"]])
def test_the_csv_never_overwrites_the_puzzle(tmp_path, command, name):
    grid = tmp_path / "grid.txt"
    grid.write_text(GRID)
    (tmp_path / "folder").mkdir()
    os.symlink(grid, tmp_path / "soft.csv")
    os.link(grid, tmp_path / "hard.csv")
    done = run(*command, "--csv", name, cwd=tmp_path, stdin=ORACLE)
    assert (done.returncode, done.stdout, grid.read_text()) == (2, "", GRID)


def test_the_csv_never_overwrites_what_standard_input_reads(tmp_path):
    grid = tmp_path / "grid.txt"
    grid.write_text(GRID)
    with grid.open() as stdin:
        command = [BINARY, "solve", "-", "--csv", grid]
        done = subprocess.run(command, stdin=stdin, capture_output=True, env=environment())
    assert (done.returncode, grid.read_text()) == (2, GRID)


@pytest.mark.parametrize("text", [ORACLE, "cz q[0], q[1];"])
@pytest.mark.parametrize("command", [["solve", "--oracle-file"], ["check"]])
def test_the_csv_never_overwrites_an_oracle(tmp_path, command, text):
    oracle = tmp_path / "oracle.txt"
    oracle.write_text(text)
    done = run(command[0], "marked: 11", *command[1:], oracle, "--csv", oracle)
    assert (done.returncode, oracle.read_text()) == (2, text) and "--csv" in done.stderr


@pytest.mark.parametrize("name", ["missing/runs.csv", "."])
@pytest.mark.parametrize("command", [["solve", "2x2"], ["check", "marked: 11", "-"]])
def test_a_csv_that_cannot_be_written_is_refused_before_the_work(tmp_path, command, name):
    done = run(*command, "--csv", name, cwd=tmp_path, stdin=ORACLE)
    assert (done.returncode, done.stdout) == (2, "") and "Could not write" in done.stderr


def test_a_refused_run_leaves_the_files_as_they_were(tmp_path):
    old = tmp_path / "old.csv"
    old.write_text("kept\n")
    for path in [old, tmp_path / "new.csv"]:
        assert run("solve", "6x10", "--solver", "grover", "--csv", path).returncode == 2
    assert list(tmp_path.iterdir()) == [old] and old.read_text() == "kept\n"
