"""`qpuzzle check` and `--oracle-file` as a lecturer uses them."""

import csv
import json

import pytest

from cli import check, export, output, run, solve

RIGHT = "qubit[3] q;\nx q[0]; h q[2]; ccnot q[0], q[1], q[2]; h q[2]; x q[0];\n"
MIRRORED = "qubit[3] q;\nx q[2]; ccz q[0], q[1], q[2]; x q[2];\n"


@pytest.fixture
def hand_ins(tmp_path):
    files = {
        "right.qasm": RIGHT.encode("utf-16"),
        "=mirrored, late.qasm": MIRRORED.replace("\n", "\r\n").encode("utf-8-sig"),
        "typo.qasm": b"qubit[3] q;\nccz q[0] q[1], q[2];\n",
        "picture.qasm": b"\x89PNG\r\n\x1a\n\0",
    }
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    return [*files, "missing.qasm"]


def test_a_class_is_marked_whatever_its_files_hold(tmp_path, monkeypatch, hand_ins):
    monkeypatch.chdir(tmp_path)
    done = run("check", "marked: 011", *hand_ins, "--csv", "marks.csv")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()))
    assert done.returncode == 1
    assert [row["verdict"] for row in rows] == ["correct", "wrong", *["unreadable"] * 3]
    assert (rows[1]["file"], rows[1]["counterexample"]) == ("'=mirrored, late.qasm", "|110>")
    assert "Line 2, column 10" in rows[2]["reason"]
    assert "Correct: 1 of 5 circuits." in done.stdout


@pytest.mark.parametrize("name", ["first.qasm", "first.txt"])
def test_the_marks_never_overwrite_a_hand_in(tmp_path, name):
    first = tmp_path / name
    first.write_text(RIGHT)
    done = run("check", "marked: 011", "--csv", first, "-", stdin=RIGHT)
    assert (done.returncode, first.read_text()) == (2, RIGHT)
    assert "marks.csv" in done.stderr


def test_a_folder_is_answered_with_how_to_name_its_files(tmp_path):
    assert "*.qasm" in run("check", "marked: 011", tmp_path).stderr


def test_the_exit_status_tells_all_correct_from_some_not_and_from_bad_input(
    tmp_path, monkeypatch, hand_ins
):
    monkeypatch.chdir(tmp_path)
    right, mirrored, typo, *_ = hand_ins
    calls = {
        ("marked: 011", right, right): 0,
        ("marked: 011", mirrored): 1,
        ("marked: 011", typo, typo): 1,
        ("marked: 011", typo): 2,
        ("marked: 01x", right): 2,
        ("marked: 011",): 2,
        ("marked: 011", right, "--search-qubits", "0;1"): 2,
        ("5x8", right): 2,
    }
    assert {call: run("check", *call).returncode for call in calls} == calls


def test_the_json_has_the_sizes_of_both_circuits(tmp_path):
    [result] = check(tmp_path, "marked: 011", [RIGHT])
    sizes = {"qubits": 3, "gates": 5, "toffolis": 1, "depth": 3}
    assert result.items() >= ({"verdict": "correct", "form": "phase"} | sizes).items()
    # Ours sets a scratch qubit on the string, copies that to the flag, and clears it.
    assert (result["compiler"]["qubits"], result["compiler"]["gates"]) == (5, 3)


@pytest.mark.parametrize("listed", ["2,1,0", "q[2], q[1], q[0]"])
def test_search_qubits_can_be_listed(tmp_path, listed):
    [result] = check(tmp_path, "marked: 011", [MIRRORED], "--search-qubits", listed)
    assert result["verdict"] == "correct"


def test_a_circuit_comes_from_standard_input_or_from_a_link(tmp_path):
    assert run("check", "marked: 011", "-", stdin=RIGHT).returncode == 0
    (tmp_path / "mine.qasm").write_text(MIRRORED)
    link = output("link", "marked: 011", "--oracle-file", tmp_path / "mine.qasm").strip()
    assert json.loads(output("check", link, "--json"))["circuits"][0]["counterexample"] == "110"
    assert solve(link)["oracle_verdict"] == "wrong"


def test_the_encoding_is_that_of_the_flag(tmp_path):
    puzzle = "..3..4.221434321"
    pruned = [export("oracle", puzzle, "--encoding", "pruned")]
    assert check(tmp_path, puzzle, pruned, "--encoding", "pruned")[0]["verdict"] == "correct"
    assert check(tmp_path, puzzle, pruned)[0]["verdict"] != "correct"


def test_a_run_with_a_wrong_oracle_says_whose_it_is(tmp_path):
    (tmp_path / "mine.qasm").write_text(MIRRORED)
    result = solve("marked: 011", "--oracle-file", tmp_path / "mine.qasm")
    # The wrong state gets 121/128, and the other seven share the rest.
    assert result["success_probability"] == pytest.approx(1 / 128)
    assert result["reason"].startswith("with your oracle")


def test_an_oracle_file_that_cannot_run_says_why(tmp_path):
    for text, cause in {"qubit[3] q;\nfoo q;": "Line 2", RIGHT + "measure q;": "whole"}.items():
        (tmp_path / "mine.qasm").write_text(text)
        done = run("solve", "marked: 011", "--oracle-file", tmp_path / "mine.qasm")
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert run("solve", "marked: 011", "--oracle-file", tmp_path / "none.qasm").returncode == 2
