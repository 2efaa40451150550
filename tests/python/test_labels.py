"""What the command line says about a result is true: who made it, and what played no part."""

import csv
import json

import dimod
import pytest

from cli import output, run, solve, table

SQUARES = "board: 8x8\npieces: O1 x64"
WEAK_CHAINS = ["4x4-4", "--solver", "virtual-qpu", "--chain-strength", 0.05, "--reads", 1]
MODEL = "p qubo 0 3 3 2\n0 0 -2\n1 1 -3\n2 2 1\n0 1 3\n1 2 -2\n"
QPU = ["--solver", "dwave", "--seed", 1]


def credit(result):
    return result["found_by"], result["made_by"]


@pytest.mark.parametrize(
    ("arguments", "found_by", "made_by"),
    [
        (["2x2"], "method", "simulated quantum"),
        (["tiny-8", "--solver", "qaoa"], "method", "simulated quantum"),
        (["5x8"], "method", "classical"),
        (["1234341221434321", "--solver", "grover"], "presolve", "classical"),
        (["4x5", "--solver", "adiabatic"], "presolve", "classical"),
        (["4x4-empty", "--solver", "virtual-qpu"], "presolve", "classical"),
        ([*WEAK_CHAINS, "--seed", 33], "repair", "classical"),
    ],
)
def test_json_says_who_found_the_result(arguments, found_by, made_by):
    assert credit(solve(*arguments)) == (found_by, made_by)


def test_a_repair_is_named_in_the_verdict_and_the_heading():
    said = output("solve", *WEAK_CHAINS, "--seed", 33)
    assert said.startswith("Solved: a classical repair")
    assert "Made by" in said and "Virtual chip (" not in said


def test_a_batch_counts_its_repairs(tmp_path):
    result = solve(*WEAK_CHAINS, "--runs", 50, "--csv", tmp_path / "runs.csv")
    rows = csv.DictReader((tmp_path / "runs.csv").read_text().splitlines())
    solved = [row for row in rows if row["status"] == "solved"]
    wrong = [row for row in solved if float(row["energy"]) > 0]
    assert result["valid_runs"] == len(solved)
    assert result["repaired_runs"] == len(wrong) > 0
    assert {row["found_by"] for row in wrong} == {"repair"}


@pytest.mark.parametrize("puzzle", ["4x4-empty", SQUARES])
def test_compare_gives_the_chip_no_credit_for_presolve(puzzle):
    rows = output("compare", puzzle, "--seed", 1).splitlines()
    [chip] = [row for row in rows if row.startswith("Virtual chip")]
    assert " 0% " in chip or "not needed" in chip
    assert "not counted: 20 runs" in chip


@pytest.mark.parametrize("puzzle", ["4x4-empty", SQUARES, "1234341221434321"])
def test_a_run_of_no_jobs_is_not_d_waves_also_when_reopened(attempt, tmp_path, puzzle):
    saved = tmp_path / "result.json"
    done = attempt("none", puzzle, *QPU, "--save", saved)
    assert (done.result["status"], len(done.account.jobs)) == ("solved", 0)
    assert credit(done.result) == ("presolve", "classical")
    assert credit(json.loads(output("solve", saved, "--json"))) == ("presolve", "classical")
    assert "D-Wave hardware" not in output("solve", saved)


@pytest.mark.parametrize("solver", ["dwave", "dwave-hybrid"])
@pytest.mark.parametrize("puzzle", [".2.4.4.221434321", "board: 2x4\npieces: L4 x2", MODEL])
def test_what_a_job_returned_is_d_waves_also_when_reopened(attempt, tmp_path, puzzle, solver):
    saved = tmp_path / "result.json"
    done = attempt("none", "-", "--solver", solver, "--save", saved, stdin=puzzle)
    assert (done.result["status"], len(done.account.jobs)) == ("solved", 1)
    assert credit(done.result) == ("method", "D-Wave hardware")
    assert credit(json.loads(output("solve", saved, "--json"))) == ("method", "D-Wave hardware")


def test_a_model_file_that_is_stopped_in_the_queue_has_no_sample(attempt):
    done = attempt("queue", "-", *QPU, "--time-limit", 2, stdin=MODEL)
    assert (done.returncode, done.result["status"]) == (1, "not_found")
    assert not done.result.keys() & {"sample", "energy", "found_by"}
    assert set(done.account.summary()["jobs"]) <= {"CANCELLED"}


def test_a_huge_offset_changes_no_chance():
    def chance(offset):
        bqm = dimod.BQM({0: -0.2, 1: -0.3, 2: 0.1}, {(0, 1): 0.3, (1, 2): -0.2}, offset, "BINARY")
        text = json.dumps(bqm.to_serializable())
        return solve("-", "--solver", "adiabatic", stdin=text)

    assert chance(1e12)["success_probability"] == pytest.approx(chance(0)["success_probability"])
    assert chance(1e12)["success_probability"] < 0.9


@pytest.mark.parametrize("solver", ["tabu", "virtual-qpu", "adiabatic"])
def test_a_batch_on_a_model_file_is_not_called_valid(solver):
    arguments = ["-", "--solver", solver, "--runs", 20, "--seed", 1]
    said = output("solve", *arguments, stdin=MODEL)
    assert "valid" not in said.lower()
    assert "Runs that reached it" in said
    result = solve(*arguments, stdin=MODEL)
    assert (result["energy"], result["lowest_runs"]) == (-4, 20)


def test_random_tries_do_not_claim_the_full_state():
    result = solve("4x4-3", "--schedule", "bbht", "--full-state")
    assert (result["simulation"], result["ignored"]) == ("two_amplitudes", ["full-state"])


def test_dualitys_table_of_gates_has_no_diffuser():
    def blocks(solver):
        return " ".join(row["block"] for row in table("circuit", "2x2", "--solver", solver)).lower()

    assert "mirror" in blocks("grover")
    assert "mirror" not in blocks("duality")


@pytest.mark.parametrize("puzzle", ["marked-3", "2x2"])
def test_dualitys_figure_shows_the_gates_that_are_exported(puzzle):
    rows = table("circuit", puzzle, "--solver", "duality")
    # The table leaves out the start, so the control's first H is not in it.
    assert [row["gate"] for row in rows if row["on"] == "control"] == ["Z", "H"]
    result = solve(puzzle, "--solver", "duality")
    assert result["gates"] == result["search_qubits"] + 1 + len(rows)


def test_every_figure_that_is_listed_can_be_exported():
    export = ["export", "marked: 101", "--solver", "tabu", "--format", "csv", "--figure"]
    listed = run(*export, "none").stderr.split("Choose from ")[1].strip(".\n").split(", ")
    assert "energies" in listed
    assert [name for name in listed if run(*export, name).returncode != 0] == []


def test_a_qubo_that_gives_the_answer_away_says_so():
    assert "gives the answer away" in output("solve", "marked: 101", "--solver", "qaoa")
    assert "gives the answer away" not in output("solve", "marked: 101", "--solver", "grover")
    assert "gives the answer away" not in output("solve", "tiny-3", "--solver", "qaoa")


def test_compare_has_a_control_that_is_split_like_the_chip():
    def costs(puzzle):
        rows = output("compare", puzzle, "--seed", 1).splitlines()
        return [row for row in rows if row.startswith("Guessing, split like the chip  ")]

    [split] = costs("5x8")
    assert "sub-problems a run" in split
    assert costs("tiny-8") == []


def test_qbsolv_with_both_halves_off_credits_neither():
    halves_off = ["--split", "qbsolv", "--no-whole-tabu", "--no-sub-solver"]
    said = run("solve", "5x8", *halves_off, "--max-steps", 1, "--seed", 1).stdout
    assert "both halves turned off" in said
    assert "only the sub-solver" not in said


def test_a_chance_below_a_guess_is_said_to_be():
    result = solve("2x2", "--iterations", 4)
    assert (result["status"], result["guess_probability"]) == ("solved", 2 / 16)
    assert "no better than guessing" in result["reason"]


@pytest.mark.parametrize(
    "command",
    [
        ["solve"],
        ["export", "--format", "qasm3"],
        ["export", "--format", "qubo"],
        ["export", "--format", "svg"],
        ["link"],
        ["compare"],
    ],
    ids=" ".join,
)
def test_a_setting_with_no_effect_is_named_on_standard_error(command):
    solver = [] if command == ["compare"] else ["--solver", "qaoa"]
    arguments = [*command, "tiny-3", *solver, "--weight-a", 2, "--seed", 1]
    assert run(*arguments).stderr == ""
    done = run(*arguments, "--gate-noise", 0.1)
    assert done.returncode == 0
    [line] = done.stderr.splitlines()
    assert "--gate-noise has no effect" in line


def test_json_lists_the_settings_that_had_no_effect():
    arguments = ["tiny-3", "--solver", "qaoa", "--layers", 2]
    plain = solve(*arguments)
    noisy = solve(*arguments, "--gate-noise", 0.1, "--sub-size", 9)
    assert plain["ignored"] == []
    assert sorted(noisy["ignored"]) == ["gate-noise", "sub-size"]
    assert noisy["success_probability"] == plain["success_probability"]


def test_what_a_preset_or_a_solver_chose_is_not_called_ignored():
    assert solve("6x10", "--solver", "exact")["ignored"] == []
    link = output("link", "5x8", "--solver", "virtual-qpu").strip()
    assert solve(link, "--solver", "tabu")["ignored"] == []
