"""The command line against the stand-in: what it sends, and what it says when that fails."""

import json
import signal
import subprocess
import time
from statistics import mean

import pytest

from cli import BINARY, assert_tiles, environment, export, output, run, solve

QPU = ["--solver", "dwave", "--seed", 1]


def test_5x8_takes_few_requests_and_jobs(attempt):
    runs = [attempt("none", "5x8", "--solver", "dwave", "--seed", seed) for seed in range(12)]
    for done in runs:
        assert_tiles(done.result, 5, 8)
        assert done.result["dwave_solver"] == "Zephyr_stand_in"
        assert done.result["jobs"] == len(done.account.jobs)
        assert done.result["qpu_seconds"] == pytest.approx(0.03 * done.result["jobs"])
    assert sum(done.account.submits for done in runs) <= 5 * len(runs)
    assert sum(len(done.account.jobs) for done in runs) <= 60 * len(runs)


@pytest.mark.parametrize(("preset", "chains"), [("tiny-8", 8), ("tiny-12", 12)])
@pytest.mark.parametrize(("reads", "broken"), [(9, 0), (25, 2), (100, 10)])
def test_broken_chains_are_counted_over_all_reads(attempt, preset, chains, reads, broken):
    """The stand-in breaks one chain in every tenth read."""
    result = attempt("none", preset, *QPU, "--reads", reads).result
    assert result["chain_break_fraction"] == pytest.approx(broken / (reads * chains))


def test_a_split_run_reports_the_mean_of_its_jobs_broken_chains(attempt, tmp_path):
    saved = tmp_path / "result.json"
    result = attempt("none", "5x8", *QPU, "--save", saved).result
    jobs = json.loads(saved.read_text())["receipt"]["jobs"]
    shares = [0.1 / len(job["variables"]) for job in jobs]
    assert len(set(shares)) > 1
    assert result["chain_break_fraction"] == pytest.approx(mean(shares))


def test_the_user_can_choose_a_chip(attempt, stand_in):
    variables = {"DWAVE_API_TOKEN": "secret-none", "DWAVE_API_ENDPOINT": stand_in.address}
    assert "Pegasus_stand_in" in output("solvers", **variables)
    result = attempt("none", "5x8", *QPU, "--dwave-solver", "Pegasus_stand_in").result
    assert (result["status"], result["dwave_solver"]) == ("solved", "Pegasus_stand_in")


def test_a_small_model_goes_whole(attempt):
    done = attempt("none", "tiny-12", *QPU)
    assert (done.result["status"], len(done.account.jobs)) == ("solved", 1)


def test_a_sudoku_and_a_file_split_by_qbsolv(attempt):
    assert attempt("none", "4x4-empty", *QPU, "--no-whole-tabu").result["status"] == "solved"
    done = attempt("none", "-", *QPU, "--max-jobs", 3, stdin=export("qubo", "5x8"))
    assert len(done.account.jobs) == done.result["subproblems"] == 3


def test_the_newest_hybrid_solver_takes_the_whole_model(attempt):
    result = attempt("none", "5x8", "--solver", "dwave-hybrid").result
    assert_tiles(result, 5, 8)
    assert (result["dwave_solver"], result["jobs"]) == ("hybrid_stand_in", 1)


def test_a_large_upload_comes_in_parts(attempt):
    done = attempt("item", "3x20", "--model", "paper", "--solver", "dwave-hybrid")
    [upload] = done.account.uploads.values()
    assert len(upload["parts"]) == 2 and len(upload["file"]) == upload["size"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("429", "too many requests"),
        ("500", "were not sent again"),
        ("lost", "were not sent again"),
        ("item", "insufficient remaining solver access time"),
        ("failed", "The chip is too warm"),
        ("regraph", "working graph changed"),
        ("truncated", "cut short"),
    ],
)
def test_a_fault_gets_a_plain_message_and_no_second_submit(attempt, fault, words):
    done = attempt(fault, "5x8", *QPU)
    assert (done.returncode, done.account.submits) == (2, 1)
    assert words in done.stderr


def test_a_wrong_or_missing_token(stand_in):
    wrong = run("solve", "5x8", *QPU, DWAVE_API_TOKEN="typo", DWAVE_API_ENDPOINT=stand_in.address)
    assert wrong.returncode == 2 and "did not accept the token" in wrong.stderr
    assert "Set DWAVE_API_TOKEN" in run("solve", "5x8", *QPU).stderr


def test_a_token_that_the_service_echoes_is_not_shown(attempt):
    assert "Bad request from" in attempt("echo", "5x8", *QPU).stderr


def test_a_read_is_tried_again(attempt):
    assert attempt("hiccup", "tiny-8", *QPU).result["status"] == "solved"


def test_jobs_whose_reply_was_dropped_are_found_and_not_sent_again(attempt):
    done = attempt("dropped", "tiny-8", *QPU)
    assert (done.result["status"], done.account.submits) == ("solved", 1)


def test_paid_results_survive_a_failure_and_reopen_without_a_token(attempt, tmp_path):
    saved = tmp_path / "result.json"
    done = attempt("quota", "6x10", *QPU, "--save", saved)
    assert (done.returncode, done.result["jobs"]) == (2, 3)
    assert done.account.token not in saved.read_text()
    assert json.loads(output("solve", saved, "--json")) == {**done.result, "read_as": "result"}


def test_the_caps_hold(attempt):
    assert len(attempt("none", "6x10", *QPU, "--max-jobs", 4).account.jobs) == 4
    assert attempt("none", "6x10", *QPU, "--max-qpu-seconds", 0.1).result["qpu_seconds"] <= 0.1
    refused = attempt("none", "5x8", "--solver", "dwave-hybrid", "--max-qpu-seconds", 0.1)
    assert "over the cap" in refused.stderr and not refused.account.uploads


def test_a_model_that_does_not_fit_submits_nothing(attempt):
    done = attempt("none", "5x8", *QPU, "--dwave-solver", "Small_stand_in")
    assert "would fit" in done.stderr and done.account.submits == 0


def test_a_link_alone_never_submits(attempt):
    link = output("link", "5x8", *QPU).strip()
    done = attempt("none", link)
    assert (done.returncode, done.account.submits) == (2, 0)
    assert solve(link, "--solver", "virtual-qpu")["made_by"] == "classical"


def test_ctrl_c_cancels_the_pending_jobs(stand_in):
    account = stand_in.account("secret-queue-interrupted")
    variables = environment(DWAVE_API_TOKEN=account.token, DWAVE_API_ENDPOINT=stand_in.address)
    with subprocess.Popen([BINARY, "solve", "5x8", "--solver", "dwave"], env=variables) as process:
        while not account.jobs and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    assert set(account.summary()["jobs"]) == {"CANCELLED"}
