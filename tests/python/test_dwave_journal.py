"""Whatever ends a run, its file keeps every paid answer, and no job is sent twice."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import dimod
import pytest

from cli import BINARY, NOWHERE, environment, output, run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It sends signals")

QPU = ["--solver", "dwave", "--seed", 1]
# Two batches, in patches too small to finish the board.
SPLIT = ["5x8", *QPU, "--sub-size", 12, "--reads", 5, "--max-jobs", 4]
HYBRID = ["tiny-12", "--solver", "dwave-hybrid", "--seed", 1]


def hear_hangups():
    """The tests themselves may be running under `nohup`."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@contextmanager
def start(account, *arguments, **options):
    """On leaving, it waits for the command, and ends one that would go on for hours."""
    command = [BINARY, "solve", *map(str, arguments)]
    variables = environment(**account.variables)
    with subprocess.Popen(command, env=variables, preexec_fn=hear_hangups, **options) as process:
        try:
            yield process
            process.wait(timeout=60)
        finally:
            process.kill()


def wait_until(is_ready, process):
    while not is_ready():
        assert process.poll() is None
        time.sleep(0.01)


def receipt_in(path):
    return json.loads(path.read_text())["receipt"]


def answers_in(path):
    """Each job's place in the run, and the state that it returned."""
    return {job["label"].split("-", 2)[2]: job["ones"] for job in receipt_in(path)["jobs"]}


def kill_at_held_request(account, *arguments):
    with start(account, *arguments) as process:
        wait_until(account.held.is_set, process)
        process.kill()
    account.released.set()


@pytest.mark.parametrize("moment", ["before", "after"])
@pytest.mark.parametrize("arguments", [SPLIT, HYBRID], ids=["split", "hybrid"])
def test_a_kill_at_any_request_loses_no_answer(attempt, sign_up, tmp_path, arguments, moment):
    whole = attempt("none", *arguments, "--save", tmp_path / "whole.json")
    assert whole.result["jobs"] == (4 if arguments is SPLIT else 1)
    for number in range(1, len(whole.account.calls) + 1):
        account, saved = sign_up(f"{moment}.{number}"), tmp_path / f"{number}.json"
        kill_at_held_request(account, *arguments, "--save", saved)
        if not saved.exists():
            assert not account.jobs
            continue
        assert account.token not in saved.read_text()
        assert sorted(job["id"] for job in receipt_in(saved)["jobs"]) == sorted(account.delivered)
        if account.calls[-1].method == "GET":
            assert all(name in saved.read_text() for name in account.jobs)

        calls_before = len(account.calls)
        reopened = run("solve", saved, "--json", **account.variables)
        assert {call.method for call in account.calls[calls_before:]} == {"GET"}
        assert sorted(job["id"] for job in receipt_in(saved)["jobs"]) == sorted(account.jobs)
        assert answers_in(saved).items() <= answers_in(tmp_path / "whole.json").items()
        result = json.loads(reopened.stdout)
        assert (result["jobs"], result["open_jobs"]) == (len(account.jobs), 0)
    assert result["energy"] == whole.result["energy"]


def test_an_interrupted_run_opens_without_a_token_and_is_not_paid_for_again(sign_up, tmp_path):
    account, saved = sign_up("after.3"), tmp_path / "result.json"
    kill_at_held_request(account, "tiny-8", *QPU, "--save", saved)
    assert json.loads(saved.read_text())["version"] == 3
    offline = run("solve", saved, "--json")
    assert json.loads(offline.stdout)["open_jobs"] == 1
    assert "set DWAVE_API_TOKEN" in offline.stderr

    # Another project's token cannot see the job, which must not make the file forget it.
    assert "knew nothing of 1 job" in run("solve", saved, **sign_up("none").variables).stderr
    assert run("solve", saved, **account.variables).stdout.startswith("Solved")
    assert (account.submits, json.loads(saved.read_text())["version"]) == (1, 1)


def test_a_file_with_its_own_settings_is_never_paid_for_again(sign_up, tmp_path):
    account, saved = sign_up("after.4"), tmp_path / "result.json"
    kill_at_held_request(account, "tiny-8", *QPU, "--save", saved)
    assert "interrupted with 1 job not yet fetched" in run("solve", saved).stdout
    assert "answer waiting" in run("solve", saved, "--solver", "tabu").stderr
    for _ in range(2):
        assert run("solve", saved, *QPU, **account.variables).returncode == 0
    assert account.submits == 1
    run("solve", saved, "--solver", "dwave", "--seed", 2, **account.variables)
    assert account.submits == 2


def test_a_job_that_has_expired_does_not_hide_the_others(sign_up, tmp_path):
    account, saved = sign_up("after.7"), tmp_path / "result.json"
    kill_at_held_request(account, *SPLIT, "--save", saved)
    del account.jobs[receipt_in(saved)["open"][0]["ticket"]["id"]]
    done = run("solve", saved, "--json", **account.variables)
    assert (json.loads(done.stdout)["jobs"], json.loads(done.stdout)["open_jobs"]) == (3, 0)
    assert "no longer has a job" in done.stderr


def test_a_folders_own_configuration_does_not_get_the_users_token(sign_up, tmp_path):
    account, saved = sign_up("after.4"), tmp_path / "result.json"
    kill_at_held_request(account, "tiny-8", *QPU, "--save", saved)
    (tmp_path / "dwave.conf").write_text("[defaults]\nendpoint = https://127.0.0.1:9/")
    unset = {"DWAVE_API_ENDPOINT": "", "DWAVE_CONFIG_FILE": "", "DWAVE_API_PROXY": NOWHERE}
    done = run("solve", saved, cwd=tmp_path, DWAVE_API_TOKEN=account.token, **unset)
    assert done.returncode == 2 and "would send your token to another address" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells that a signal is ignored")
def test_a_run_under_nohup_outlives_its_terminal(sign_up):
    account = sign_up("resting")
    command = ["nohup", BINARY, "solve", "tiny-8", "--solver", "dwave"]
    variables = environment(**account.variables)
    with subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as process:
        wait_until(lambda: account.first_poll, process)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == 0


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_cancels_what_it_can_and_fetches_what_ran(sign_up, tmp_path, name):
    """Nobody reads its output any more, as after Ctrl+C on a pipeline."""
    account, saved = sign_up("started"), tmp_path / "result.json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with start(account, "6x10", *QPU, "--reads", 5, "--save", saved, **pipes) as process:
        wait_until(lambda: account.first_poll, process)
        process.stdout.close()
        process.stderr.close()
        process.send_signal(getattr(signal, name))
    assert process.returncode == 1
    statuses = account.summary()["jobs"]
    assert statuses[:2] == ["COMPLETED"] * 2 and set(statuses[2:]) == {"CANCELLED"}
    assert [job["id"] for job in receipt_in(saved)["jobs"]] == list(account.jobs)[:2]
    assert not receipt_in(saved)["open"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It needs a device that is always full")
def test_output_that_fails_does_not_lose_the_result(sign_up, tmp_path):
    saved = tmp_path / "result.json"
    with (
        open("/dev/full", "w") as full,
        start(sign_up("none"), "tiny-8", *QPU, "--save", saved, stdout=full) as process,
    ):
        assert process.wait() == 2
    assert output("solve", saved).startswith("Solved")


def test_a_run_is_kept_and_listed_without_save(attempt, tmp_path):
    done = attempt("none", "tiny-8", *QPU, QPUZZLE_RUNS=tmp_path)
    [kept] = tmp_path.iterdir()
    assert done.result["saved_to"] == str(kept) and str(kept) in done.stderr
    listing = output("runs", QPUZZLE_RUNS=tmp_path)
    assert str(kept) in listing and "Two Ls" in listing and "Solved" in listing


def test_an_earlier_result_is_kept_under_another_name(attempt, tmp_path):
    saved, texts = tmp_path / "result.json", []
    for _ in range(3):
        done = attempt("none", "tiny-8", *QPU, "--save", saved)
        texts.append(saved.read_text())
    assert f"is now {tmp_path / 'result.2.json'}" in done.stderr
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == texts


def test_a_run_that_pays_for_nothing_leaves_the_files_as_they_were(attempt, tmp_path):
    saved = tmp_path / "result.json"
    saved.write_text("earlier")
    attempt("item", "tiny-8", *QPU, "--save", saved)
    attempt("queue", "tiny-8", *QPU, "--save", saved, "--time-limit", 2)
    attempt("item", "tiny-8", *QPU, QPUZZLE_RUNS=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_nothing_is_sent_if_it_could_not_be_kept(attempt, tmp_path):
    for path in [tmp_path / "missing" / "result.json", tmp_path]:
        done = attempt("none", "tiny-8", *QPU, "--save", path)
        assert done.returncode == 2 and not done.account.calls


def test_a_table_never_overwrites_a_result(attempt, tmp_path):
    saved = tmp_path / "result.json"
    done = attempt("none", "tiny-8", *QPU, "--save", saved, "--csv", "result.json", cwd=tmp_path)
    assert done.returncode == 2 and "not overwritten" in done.stderr
    assert not done.account.calls and not saved.exists()
    attempt("none", "tiny-8", *QPU, "--save", saved)
    assert run("solve", "2x2", "--csv", saved).returncode == 2
    assert output("solve", saved).startswith("Solved")


def test_a_saved_model_keeps_its_labels_and_spins(attempt, tmp_path):
    model = dimod.BQM.from_ising({"up": -1, ("a", 1): 0.5}, {("up", ("a", 1)): 2})
    saved = tmp_path / "result.json"
    done = attempt("none", "-", *QPU, "--save", saved, stdin=json.dumps(model.to_serializable()))
    assert json.loads(output("solve", saved, "--json")) == done.result | {"read_as": "result"}
    exported = json.loads(output("export", saved, "--format", "bqm-json"))
    assert dimod.BQM.from_serializable(exported) == model
