"""Whatever release 33cdfae offered still works. The files here record it, and never change."""

import ast
import inspect
import json
from operator import attrgetter
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import knightlib as kl
from knightlib import cli

HERE = Path(__file__).parent
EXERCISES = json.loads((HERE / "exercises.json").read_text(encoding="utf-8"))
SIGNATURES = (HERE / "signatures.txt").read_text(encoding="utf-8").splitlines()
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
    "play()": "walk",
    "check('legal-move', ...)": "status message hints",
    "homework('homework-1-random-walks')": "board start quota patience check report",
    "read_walk('a1 b3')": "assumed",
    "compare_tally(kl.squares_reached(3))": "differs reference",
    "pool(kl.data_path('samples/tallies'))": "table tallies",
}


def default_of(parameter):
    return getattr(parameter.default, "__name__", None) or repr(parameter.default)


@pytest.mark.parametrize("line", SIGNATURES, ids=lambda line: line.split("(")[0])
def test_every_released_call_still_fits(line):
    name, bracket, rest = line.partition("(")
    then = ast.parse(f"def released{bracket}{rest}: ...").body[0].args
    now = inspect.signature(attrgetter(name)(kl))
    in_order = [argument.arg for argument in then.posonlyargs + then.args]
    defaults = dict(zip(in_order[::-1], then.defaults[::-1], strict=False))
    defaults |= {a.arg: d for a, d in zip(then.kwonlyargs, then.kw_defaults, strict=True)}

    assert list(now.bind(*in_order).arguments) == in_order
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
    ],
)
def test_commands_keep_their_flags(command):
    assert cli._parser().parse_args(command.split()).run


@pytest.mark.parametrize("lesson", EXERCISES)
def test_an_old_notebooks_report_lists_its_own_exercises(lesson):
    assert list(kl.report(lesson).statuses) == EXERCISES[lesson]


def test_a_name_gives_the_same_homework_settings():
    for title, student, settings in json.loads((HERE / "homework.json").read_text("utf-8")):
        assert kl.homework(title, student).settings_text() == settings


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", [*EXERCISES, "workbench"])
def test_the_released_notebooks_run_with_every_answer_right(name):
    sources = (HERE / f"notebooks/{name}.txt").read_text(encoding="utf-8").split("\n# %%\n")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    records = [output.get("metadata", {}).get("knightlib", {}) for output in outputs]
    assert [(r["exercise"], r["status"]) for r in records if "exercise" in r] == [
        (exercise, "right") for exercise in EXERCISES.get(name, [])
    ]
    assert 'class=\\"kl-error' not in json.dumps(notebook.metadata.get("widgets"))
