"""Whatever a release offered still works. Each has a folder here, whose files never change."""

import ast
import inspect
import json
import shutil
import zipfile
from operator import attrgetter
from pathlib import Path

import nbformat
import openpyxl
import pytest
from nbclient import NotebookClient

import knightlib as kl
from knightlib import cli
from tests.released.record import default_of

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "33cdfae", HERE / "2bbc6cd"
SIGNATURES = sorted(
    {
        line
        for path in HERE.glob("*/signatures.txt")
        for line in path.read_text("utf-8").splitlines()
    }
)
NOTEBOOKS = sorted(HERE.glob("*/notebooks/*.txt"))
TALLY = "counts gave_up_early mean best tours walks board start rule order patience seed"
ATTRIBUTES = {
    "Board(3)": "rows cols area squares neighbours square name is_light",
    "walk()": "board squares grid is_tour is_closed open_moves outcome seed",
    "dice_walk()": "rolls rolls_per_step gave_up_early",
    "squares_reached()": TALLY,
    "walk_until(9)": "reached walk attempts tally seed",
    "abort_chance(3)": "value error seed",
    "symmetries()['identity']": "name square walk order",
    "why_no_tour(4)": "kind reason",
    "replay()": "walk",
    "replay(kl.walk(5))": "walk",
    "play()": "walk path board",
    "search_cost(3)": "tried outcome",
    "check('legal-move', ...)": "status message hints",
    "homework('homework-1-random-walks')": "board start quota patience check report",
    "read_walk('a1 b3')": "assumed",
    "compare_tally(kl.squares_reached(3))": "differs reference varied_starts",
    "pool(kl.data_path('samples/tallies'))": "table tallies",
}


def exercises_of(release):
    return json.loads((release / "exercises.json").read_text("utf-8"))


@pytest.mark.parametrize("line", SIGNATURES, ids=lambda line: line.split("(")[0])
def test_every_released_call_still_fits(line):
    name, bracket, rest = line.partition("(")
    then = ast.parse(f"def released{bracket}{rest}: ...").body[0].args
    now = inspect.signature(attrgetter(name)(kl))
    in_order = [argument.arg for argument in then.posonlyargs + then.args]
    defaults = dict(zip(in_order[::-1], then.defaults[::-1], strict=False))
    defaults |= {a.arg: d for a, d in zip(then.kwonlyargs, then.kw_defaults, strict=True)}

    assert list(now.bind(*in_order).arguments) == in_order
    now.bind(*in_order, *["more"] * bool(then.vararg))
    now.bind(*then.posonlyargs, **{a.arg: None for a in then.args + then.kwonlyargs})
    now.bind(*[name for name in in_order if name not in defaults])
    assert {name: default_of(now.parameters[name]) for name in defaults} == {
        name: ast.unparse(default) for name, default in defaults.items()
    }


@pytest.mark.parametrize("call", ATTRIBUTES)
def test_results_keep_their_attributes(call):
    result = eval(f"kl.{call}")
    assert [name for name in ATTRIBUTES[call].split() if not hasattr(result, name)] == []


def test_errors_are_still_value_errors():
    assert all(issubclass(e, ValueError) for e in (kl.IllegalWalk, kl.UnreadableWalk, kl.NoTour))


@pytest.mark.parametrize(
    "command",
    [
        "open f",
        "copy f --solutions --lesson 3",
        "check a b --board 3x4 --first 0 --csv t --replace",
        "collect f --csv t --replace",
        "key c --csv t --replace",
        "collect f --handout h",
        "key c --term t",
        "mark a b --roster r --out o --column c --handout h --term t --completion --run",
        "mark --sample",
        "handout n --out o --replace --term t",
        "site f --notebooks n --pyodide p",
    ],
)
def test_commands_keep_their_flags(command):
    assert cli._parser().parse_args(command.split()).run


@pytest.mark.parametrize("lesson", exercises_of(FIRST))
def test_an_old_notebooks_report_lists_its_own_exercises(lesson):
    assert list(kl.report(lesson).statuses) == exercises_of(FIRST)[lesson]


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=attrgetter("name"))
def test_a_name_gives_the_same_homework_settings(release):
    rows = json.loads((release / "homework.json").read_text("utf-8"))
    for title, student, settings, *term in rows:  # the first release had no terms
        assert kl.homework(title, student, term="".join(term)).settings_text() == settings


def test_a_saved_tally_opens():
    tally = kl.read_tally(SECOND / "tally.csv")
    assert (tally.walks, tally.best, tally.gave_up_early.sum()) == (100, 20, 70)
    assert (tally.board, tally.patience, tally.seed) == (kl.Board(5), 30, 1)


def typed_cells(path):
    typed = {}
    for sheet in openpyxl.load_workbook(path):
        _, _, headings, *rows = sheet.values
        for row in rows:
            for heading, value in zip(headings, row, strict=True):
                if heading in ("Mark", "Your total", "Comment") and value is not None:
                    typed[sheet.title, row[0], heading] = value
    return typed


def test_a_workbook_keeps_its_typed_cells_and_gives_the_same_grades(tmp_path):
    out = shutil.copytree(SECOND / "marking", tmp_path / "marks")
    grades, typed = (out / "grades.csv").read_bytes(), typed_cells(out / "marks.xlsx")
    (out / "grades.csv").unlink()
    assert cli.main(["mark", "--sample", "--out", str(out)]) == 0
    assert (out / "grades.csv").read_bytes() == grades
    assert typed_cells(out / "marks.xlsx") == typed
    assert len(typed) == 67


@pytest.mark.parametrize(("number", "marks"), list(enumerate([3, 3, 3, 3, 4, 3, 4, 3, 12, 12, 12])))
def test_a_hand_out_is_marked_out_of_the_same_total(number, marks, tmp_path):
    with zipfile.ZipFile(SECOND / "handouts.zip") as archive:
        archive.extract(archive.namelist()[number], tmp_path / "in")
    assert cli.main(["mark", str(tmp_path / "in"), "--out", str(tmp_path)]) == 0
    assert (tmp_path / "grades.csv").read_text("utf-8-sig").strip().endswith(f",{marks}")


@pytest.mark.released
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_the_released_notebooks_run_with_every_answer_right(path):
    sources = path.read_text(encoding="utf-8").split("\n# %%\n")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    records = [output.get("metadata", {}).get("knightlib", {}) for output in outputs]
    statuses = {r["exercise"]: r["status"] for r in records if "exercise" in r}
    if path.stem.startswith("homework"):
        assert list(statuses.values()) == ["not attempted"] * 4
    else:
        judged = [pair for pair in statuses.items() if pair[1] != "recorded"]
        assert judged == [(id, "right") for id in exercises_of(path.parents[1]).get(path.stem, [])]
    assert 'class=\\"kl-error' not in json.dumps(notebook.metadata.get("widgets"))
