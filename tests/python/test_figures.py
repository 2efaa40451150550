"""Every figure that the command line lists can be exported, as a drawing and as a table."""

import csv
import io
import xml.etree.ElementTree as ElementTree

import pytest

from cli import output, run

SVG = "{http://www.w3.org/2000/svg}"
SAMPLER = "board energy entry energies weights"
DYNAMICS = "success states counts board entry"
ORACLE = "amplitudes counts plane success circuit trace"
# As in docs/command-line.md.
FIGURES = {
    "grover --schedule counting": f"{ORACLE} estimates",
    "duality": ORACLE,
    "adiabatic": f"{DYNAMICS} levels time",
    "qaoa": f"{DYNAMICS} landscape path depth",
    "exact": "effort",
    "random": "board energy entry energies",
    "tabu": SAMPLER,
    "sa": f"{SAMPLER} schedule",
    "sqa": f"{SAMPLER} schedule replicas",
    "virtual-qpu": f"{SAMPLER} chip strength",
}


def listed(*arguments):
    refused = run("export", *arguments, "--format", "svg", "--figure", "none")
    return refused.stderr.split("Choose from ")[1].strip(".\n").split(", ")


def assert_exports(figure, *arguments):
    command = ["export", *arguments, "--figure", figure, "--format"]
    drawing = ElementTree.fromstring(output(*command, "svg"))
    assert drawing.findtext(f"{SVG}title") and drawing.findtext(f"{SVG}desc"), figure
    header, *rows = csv.reader(io.StringIO(output(*command, "csv")))
    assert {len(row) for row in rows} == {len(header)}, figure


@pytest.mark.parametrize("solver", FIGURES)
def test_each_figure_of_a_solver_is_listed_and_exported(solver):
    arguments = ["tiny-7", "--solver", *solver.split(), "--seed", 1]
    figures = [*FIGURES[solver].split(), "answer"]
    assert sorted(listed(*arguments)) == sorted(figures)
    for figure in figures:
        assert_exports(figure, *arguments)


def test_a_saved_result_has_its_figures_without_a_token(attempt, tmp_path):
    saved = tmp_path / "result.json"
    attempt("none", "tiny-7", "--solver", "dwave", "--save", saved)
    for figure in ["board", "energy", "entry", "chip", "answer"]:
        assert_exports(figure, saved)
