"""A class of 200 is set homework, hands in right, wrong and damaged work, and is marked."""

import csv
import hashlib
import json

import pytest

from cli import ROOT, run

FROZEN = ROOT / "tests/formats/homework-1"
IDS = [
    *(f"{number:07}" for number in range(80)),
    *(f"2026123456789012{number:04}" for number in range(60)),
    *(f"ab-{number}é" for number in range(59)),
    "=1+1",
]


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def assign(folder, sheet="grover", secret="owl", ids=IDS):
    roster = folder / "class.csv"
    lines = ["Name;Student ID", *(f'"One, Some";{each}' for each in ids)]
    roster.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    options = ["--sheet", sheet, "--secret", secret, "--base", "https://example.edu/q/"]
    return run("assign", roster, *options, "--out", folder / "set")


def hand_in(link, answers, saved="2027-01-31T09:30:00.000Z"):
    """As docs/formats.md describes it."""
    texts = [text for pair in sorted(answers.items()) for text in pair]
    checksum = hashlib.sha256("".join(f"{text}\0" for text in texts).encode()).hexdigest()[:16]
    head = {"format": "qpuzzle-hand-in", "version": 1, "link": link[link.index("#") :]}
    return json.dumps(head | {"saved": saved, "answers": answers, "checksum": checksum}, indent=2)


def spoiled(answer):
    if answer.startswith("OPENQASM"):
        return answer + "\nz q[0];"
    if " on r" in answer:
        return answer.split("\n", 1)[1]
    return "a" if answer.startswith("(") else "12345"


@pytest.mark.parametrize("sheet", ["grover", "annealing"])
def test_a_class_of_200_gets_the_right_marks(tmp_path, sheet):
    assert assign(tmp_path, sheet).returncode == 0
    links = {row["id"]: row["link"] for row in rows_of(tmp_path / "set/links.csv")}
    # A spreadsheet must not run the last id as a formula.
    assert list(links) == [*IDS[:-1], "'=1+1"]
    keys = {student: {} for student in links}
    for row in rows_of(tmp_path / "set/key.csv"):
        keys[row["id"]][row["name"]] = row["answer"]
    assert len({tuple(key.values()) for key in keys.values()}) == 200
    questions = len(keys[IDS[0]])

    folder = tmp_path / "handed in"
    wanted = {}
    for number, (student, link) in enumerate(links.items()):
        wrong = number % questions
        answers = {
            name: spoiled(answer) if place < wrong else answer
            for place, (name, answer) in enumerate(keys[student].items())
        }
        text = hand_in(link, answers)
        earlier = hand_in(link, keys[student], "2027-01-01")
        empty = hand_in(link, {}, "2027-12-01")
        mark = str(questions - wrong)
        files, wanted[student] = {
            0: ([], ("missing", "0")),
            1: ([text[:-40].encode()], ("damaged", "")),
            2: ([text.encode(), earlier.encode(), empty.encode()], ("doubled", mark)),
            3: ([text.replace("\n", "\r\n").encode("utf-16")], ("marked", mark)),
            4: ([text.replace('"checksum": "', '"checksum": "0').encode()], ("altered", mark)),
        }.get(number % 25, ([text.encode()], ("marked", mark)))
        (folder / str(number)).mkdir(parents=True)
        for copy, contents in enumerate(files):
            (folder / str(number) / f"{copy}.json").write_bytes(contents)
    (folder / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    (folder / "stray.json").write_bytes((FROZEN / "hand-in.json").read_bytes())

    done = run("mark", tmp_path / "set", folder, "--csv", tmp_path / "marks.csv")
    rows = rows_of(tmp_path / "marks.csv")
    assert {row["id"]: (row["status"], row["mark"]) for row in rows[:200]} == wanted
    assert [(row["id"], row["status"]) for row in rows[200:]] == [("", "damaged"), ("", "foreign")]
    for row in (row for row in rows if row["status"] == "marked"):
        for number in range(1, questions + 1):
            is_wrong = number <= questions - int(row["mark"])
            assert (row[f"q{number}"] == "0") == (f"Q{number}: " in row["reasons"]) == is_wrong
    assert done.returncode == 1
    assert f"missing  {IDS[25]}" in done.stdout
    assert "Marked 184 of 200 students." in done.stdout


def test_a_late_student_changes_no_link_and_no_key_is_overwritten(tmp_path):
    assign(tmp_path, ids=IDS[:3])
    before = rows_of(tmp_path / "set/links.csv")
    assert assign(tmp_path, ids=["late", *IDS[:3]]).returncode == 0
    assert rows_of(tmp_path / "set/links.csv")[1:] == before
    for refused in [assign(tmp_path, secret="other"), assign(tmp_path, ids=IDS[:3])]:
        assert refused.returncode == 2
        assert "Give --out a new folder" in refused.stderr
    assert rows_of(tmp_path / "set/links.csv")[1:] == before


def test_marks_never_overwrite_a_hand_in_or_a_class_list(tmp_path):
    work = tmp_path / "work.json"
    work.write_bytes((FROZEN / "hand-in.json").read_bytes())
    assert run("mark", FROZEN / "grover", tmp_path, "--csv", work).returncode == 2
    assert work.read_bytes() == (FROZEN / "hand-in.json").read_bytes()
    roster = tmp_path / ".class.csv"
    roster.write_text("id,name\n")
    assert run("mark", FROZEN / "grover", work, "--csv", roster).returncode == 2
    # Nor is the table of an earlier run taken for a damaged hand-in.
    for _ in range(2):
        run("mark", FROZEN / "grover", tmp_path, "--csv", tmp_path / "marks.csv")
        assert [row["status"] for row in rows_of(tmp_path / "marks.csv")] == ["marked", "missing"]


@pytest.mark.parametrize("sheet", ["grover", "annealing"])
def test_released_links_keep_their_variants(tmp_path, sheet):
    assign(tmp_path, sheet, ids=["A007", "b.8"])
    for name in ["assignment.json", "links.csv", "key.csv"]:
        assert (tmp_path / "set" / name).read_text() == (FROZEN / sheet / name).read_text()


def test_a_course_check_names_file_and_line(tmp_path):
    lesson = (ROOT / "web/lessons/amplification.md").read_text()
    (tmp_path / "good.md").write_text(lesson)
    assert run("course", "check", tmp_path).returncode == 0

    line = lesson[: lesson.index("{{states = 16}}")].count("\n") + 1
    stale = lesson.replace("{{states = 16}}", "{{states = 17}}", 1)
    (tmp_path / "stale.md").write_bytes(stale.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "index.md").write_text("[a](stale.md)\n\n[b](gone.md)\n")
    done = run("course", "check", ".", cwd=tmp_path)
    assert done.returncode == 1
    assert [text.split(": ")[:2] for text in done.stdout.splitlines()[:-1]] == [
        ["./index.md:3", "error"],
        ["./index.md:1", "warning"],
        [f"./stale.md:{line}", "error"],
    ]
    assert run("course", "check", tmp_path / "nowhere").returncode == 2


def test_a_course_check_gives_up_on_a_lesson_that_takes_too_long(tmp_path):
    lab = "```lab\n6x10 solver=sqa max-steps=1000000\n```"
    (tmp_path / "slow.md").write_text(f"# T\n## S\n{lab}\n{{{{valid-runs}}}}\n")
    done = run("course", "check", ".", "--time-limit", 0.05, cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.startswith("./slow.md:1: error: The lesson had not run after 0.05 s.")
