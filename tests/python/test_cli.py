"""The command line's contract: its keys, exit statuses and messages."""

import json
import xml.etree.ElementTree as ElementTree

import pytest

from cli import assert_tiles, export, output, run, script, solve

ALWAYS = {"status", "solver", "seed", "runs", "valid_runs", "build_seconds", "solve_seconds"}
GROVER = {"search_qubits", "qubits", "iterations", "success_probability", "marked_from"}
RING = "###\n#.#\n###\npieces: L4 x2\n"


def timeless(result):
    return {key: value for key, value in result.items() if not key.endswith("_seconds")}


def test_a_sudoku_is_solved_by_grover():
    result = solve("..34341221434321")
    assert result.keys() >= ALWAYS | GROVER
    assert result["grid"] == ["1234", "3412", "2143", "4321"]
    assert (result["solver"], result["marked_from"]) == ("grover", "oracle")


def test_the_shortcut_past_24_qubits_names_its_source():
    result = solve("................")
    assert (result["iterations"], result["marked_from"]) == (3033, "exact_search")


def test_a_tiling_is_solved_by_tabu():
    result = solve("5x8", "--runs", 100)
    assert result.keys() >= ALWAYS
    assert (result["variables"], result["energy"], result["valid_runs"]) == (429, 0, 100)
    assert_tiles(result, 5, 8)


def test_threads_change_no_result():
    one, two = (solve("5x8", "--split", "region", "--runs", 20, "--threads", n) for n in (1, 2))
    assert timeless(one) == timeless(two)
    assert one["subproblems"] >= 20


def test_a_random_seed_is_reported_and_replays():
    first = json.loads(output("solve", "5x8", "--json"))
    assert timeless(solve("5x8", "--seed", first["seed"])) == timeless(first)


def test_a_link_replays_its_settings():
    arguments = ["5x8", "--solver", "sa", "--seed", 7]
    link = output("link", *arguments, "--base", "https://example.edu/lab/").strip()
    assert link.startswith("https://example.edu/lab/#")
    replayed = timeless(json.loads(output("solve", link, "--json")))
    assert replayed == {**timeless(solve(*arguments)), "read_as": "link"}


def test_counts():
    counted = json.loads(output("count", "5x8", "--json"))
    assert (counted["solutions"], counted["up_to_symmetry"]) == (3106, 783)
    assert json.loads(output("count", "-", "--json", stdin=RING))["solutions"] == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1..2", "no solution"),
        ("11..............", "r1c1 and r1c2"),
        ("board: 4x5\npieces: tetrominoes", "colour"),
        ("board: 5x8\npieces: tetrominoes x2, S4", "44 squares"),
        ("board: 3x4\npieces: L4 x2, Z4\nflips: no", "flips"),
    ],
)
def test_impossible_is_status_1_with_the_reason(text, words):
    done = run("solve", "-", stdin=text)
    assert done.returncode == 1
    assert done.stdout.startswith("Impossible") and words in done.stdout


def test_not_found_is_status_1_and_offers_the_strong_model():
    done = run("solve", "6x10", "--model", "paper", "--max-steps", 20, "--seed", 1)
    assert done.returncode == 1
    assert done.stdout.startswith("Not found") and "--model strong" in done.stdout


def test_the_time_limit_ends_a_long_run():
    result = solve("4x4-12", "--full-state", "--time-limit", 0.05)
    assert (result["status"], result["reason"]) == ("not_found", "the time limit ran out")


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        ("-", "123412341234123", "15"),
        ("-", RING + "xyz", "Line 5"),
        ("-", "", "No puzzle"),
        ("-", b"\x89PNG\r\n\x1a\n\0\0\0", "picture"),
        ("-", "board: 64x64\npieces: L4 x1024", "limit"),
        ("no-such-file.txt", "", "no file or preset"),
        ("2x2 --shots 0", "", "from 1 to"),
        ("2x2 --iterations -1", "", "whole number"),
        ("tiny-3 --anneal-time NaN", "", "from 0 to"),
        ("5x8 --runs 1000000", "", "100000"),
        ("5x8 --solver adiabatic", "", "429 qubits"),
        ("9x9 --solver grover", "", "iterations"),
        ("5x8 --solver virtual-qpu --chip chimera --chip-size 2", "", "up to 8 would fit"),
    ],
)
def test_bad_input_is_status_2_with_the_cause(arguments, text, words):
    done = run("solve", *arguments.split(), stdin=text)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_and_standard_input_give_the_same_puzzle(tmp_path, encoding):
    saved = "Week 3\r\n;;3;4\r\n3;4;1;2\r\n2;1;4;3\r\n4;3;2;1\r\n".encode(encoding)
    (tmp_path / "grid.csv").write_bytes(saved)
    expected = timeless(solve("..34341221434321"))
    assert timeless(solve(tmp_path / "grid.csv")) == timeless(solve("-", stdin=saved)) == expected


def test_a_file_of_several_puzzles_asks_for_a_choice():
    text = "..34341221434321\n..21214334121234\n"
    assert "--pick" in run("solve", "-", stdin=text).stderr
    assert solve("-", "--pick", 2, stdin=text)["grid"][0] == "4321"


@pytest.mark.parametrize("name", ["<b>&amp;", '"""+1/0+"""', "=1+1", "a\\"])
def test_a_pieces_name_stays_text(name):
    puzzle = f"board: 1x2\npiece {name} x1: ##"
    assert script("ocean", puzzle)["bqm"].num_variables == 1
    assert script("qiskit", puzzle, "--solver", "qaoa")["circuit"].num_qubits == 1
    drawing = export("svg", puzzle, "--solver", "grover", "--figure", "circuit")
    assert name in "".join(ElementTree.fromstring(drawing).itertext())
    assert not export("csv", puzzle, "--figure", "board").splitlines()[1].startswith("=")


def test_generated_puzzles_can_be_piped_back():
    sudoku = output("generate", "4x4", "--blanks", 9, "--seed", 5)
    assert sudoku.count(".") == 9
    assert json.loads(output("count", "-", "--json", stdin=sudoku))["solutions"] == 1
    assert solve("-", stdin=output("generate", "tiling", "--seed", 5))["status"] == "solved"


def test_help_and_completions_know_the_settings():
    assert "Examples:" in output("--help")
    assert "--anneal-time" in output("completions", "bash")
