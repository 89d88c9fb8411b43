"""With --run, a notebook is run in a kernel, as its student ran it."""

import ast
import threading
from pathlib import Path

import pytest

from knightlib.classroom.marking.intake.handouts import read_handout
from knightlib.classroom.marking.judging import rerun
from knightlib.course.contents import notebooks
from tests.classroom.marking.classes import RIGHT_AREA, lesson, mark, moodle, rows_of

WRONG_AREA = RIGHT_AREA.replace("n * n", "n")
FILLED_BY_A_CALL = (
    "areas = {}\ndef setup():\n    for n in range(9):\n        areas[n] = n * n",
    "setup()",
    'import matplotlib.pyplot as plt\nplt.hist?\nkl.check("area", lambda n: areas[n])',
)


def test_a_saved_verdict_is_a_grade_only_on_request(capsys):
    edited = {moodle("A", 1): lesson("A", WRONG_AREA)}
    assert mark(edited)["A"]["Total"] is None
    assert "To accept them, add --completion" in capsys.readouterr().out
    assert mark(edited, "--completion")["A"]["Total"] == 1


def test_what_the_code_does_decides(monkeypatch):
    threads, parse = set(), ast.parse
    monkeypatch.setattr(
        ast, "parse", lambda *a, **k: threads.add(threading.current_thread()) or parse(*a, **k)
    )
    bad_cells = "def broken(:", "input()", "open('scratch', 'w')", "print = display = None"
    easier_check = '@kl.exercise("area")\ndef check_area(area):\n    pass'
    cells = {
        "A": (*bad_cells, *FILLED_BY_A_CALL, WRONG_AREA),  # the last is a stale copy
        "B": (easier_check, WRONG_AREA),
        "C": ('kl.check("area", undefined)',),
    }
    Path("mine.ipynb").write_bytes(lesson(""))
    files = {moodle(name, id): lesson(name, *cells[name]) for id, name in enumerate(cells, 1)}
    rows = mark(files, "--run", "--handout", "mine.ipynb")
    assert [row["Total"] for row in rows.values()] == [1, 0, 0]
    assert [row["Result"] for row in rows_of("area").values()] == ["right", "wrong", "error"]
    assert rows["A"]["Notes"] is None
    assert rows["B"]["Notes"] == "area was saved as right, but is not when it is checked again."
    assert not Path("scratch").exists()
    assert threads == {threading.current_thread()}  # Python 3.11 can crash otherwise


def test_code_that_waits_for_ever_holds_the_grade(monkeypatch):
    monkeypatch.setattr(rerun, "SECONDS", 0.5)
    files = {moodle("A", 1): lesson("A", "import time\ntime.sleep(9999)", RIGHT_AREA)}
    row = mark(files, "--run")["A"]
    assert (row["Total"], rerun.STOPPED in row["Notes"]) == (None, True)


def test_an_accented_id_is_kept_under_windows_encoding(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    content = lesson("A").replace(b'\\"area\\"', '\\"área-ł\\"'.encode())
    assert mark({moodle("A", 1): content}, "--run")["A"]["área-ł (run again)"] == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("path", notebooks(solved=True), ids=lambda path: path.stem)
def test_solved_lessons_are_right_when_run_again(path):
    found = read_handout(path)
    ids = found.listed("exercises")
    assert list(rerun.rerun_all([found], [], ids)) == [dict.fromkeys(ids, "right")]
