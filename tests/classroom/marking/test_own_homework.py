"""A teacher's own title, questions and marks, and lessons that work after a cut."""

import builtins
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from knightlib.commands import main
from knightlib.course.cell_code import exercises_checked, parsed
from knightlib.course.contents import notebooks
from knightlib.course.editions.cuts import awaited_in, close_gaps
from knightlib.course.editions.notebook_files import read_notebook
from knightlib.course.editions.variables import changes, uses
from tests.classroom.marking.classes import TITLE, WORDS, enter, mark, moodle, rows_of
from tests.classroom.marking.test_own_course import CHECK, EXERCISE, LESSON, hand_out

ADDED = [
    new_code_cell(CHECK),
    new_markdown_cell("## Area (3 marks)\n\nHow many squares?"),
    new_code_cell(EXERCISE),
    new_markdown_cell("## Why? (5 marks)"),
    new_markdown_cell("My model answer.", metadata={"tags": ["written:why"]}),
]


def handed_in(path):
    notebook = read_notebook(Path("handouts", path))
    for cell in notebook.cells:
        cell.source = cell.source.replace("(n):\n    ...", "(n):\n    return n ** 2")
        cell.source = cell.source.replace('student=""', 'student="A"') or WORDS
    return NotebookClient(notebook).execute()


def test_a_homework_of_ones_own_from_its_title_to_its_marks():
    first = 'import knightlib as kl\n\nwork = kl.homework("Week 5", student="")\nwork'
    cells = [new_markdown_cell("It has 0 marks."), new_code_cell(first), *ADDED]
    nbformat.write(new_notebook(cells=[*cells, new_code_cell("work.report()")]), "mine.ipynb")
    assert main(["handout", "mine.ipynb"]) == 0
    handout = Path("handouts/mine.ipynb").read_text("utf-8")
    assert "It has 8 marks." in handout
    assert ("model answer" in handout, "n * n" in handout, "shuffled" in handout) == (False,) * 3
    notebook = handed_in("mine.ipynb")
    assert "Answers: 3 of 3 marks" in notebook.cells[-1].outputs[0].data["text/plain"]

    files = {moodle("A", 1): nbformat.writes(notebook).encode()}
    mark(files)
    assert rows_of("why")["A"]["Expected"] is None  # a student's answer is no model
    enter("why", "A", "Mark", 5)
    assert mark(files, "--run", "--handout", "mine.ipynb")["A"]["Total"] == 8
    assert rows_of("why")["A"]["Expected"] == "My model answer."
    assert "n ** 2" in rows_of("area")["A"]["Work"]
    assert "n * n" in rows_of("area")["A"]["Expected"]


def test_our_homework_under_a_new_title_with_more_questions(capsys):
    notebook = read_notebook(next(path for path in notebooks() if path.stem == TITLE))
    notebook.cells[-2:-2] = ADDED
    notebook.cells[1].source = notebook.cells[1].source.replace(TITLE, "week-5")
    notebook.cells[3].source = notebook.cells[3].source.replace("2 marks", "3 marks")
    nbformat.write(notebook, "mine.ipynb")
    assert main(["handout", "mine.ipynb"]) == 2
    assert 'based_on="homework-' in capsys.readouterr().err
    notebook.cells[1].source = notebook.cells[1].source.replace("5", f'5", based_on="{TITLE}')
    nbformat.write(notebook, "mine.ipynb")
    assert main(["handout", "mine.ipynb", "--term", "spring"]) == 0

    notebook = handed_in("mine.ipynb")
    assert "It has 23 marks" in notebook.cells[0].source
    assert "Answers: 3 of 8.5 marks" in notebook.cells[-1].outputs[0].data["text/plain"]
    row = mark({moodle("A", 1): nbformat.writes(notebook).encode()}, "--completion")["A"]
    assert (row["area (self-reported)"], row["why"], row["Notes"]) == (3, 5, None)
    assert "board" in rows_of("ties-met")["A"]["Settings"]


def test_a_cut_exercise_is_given_to_the_cells_that_need_it(capsys):
    assert hand_out(cut='check("tour-checker') == 0
    assert "needs is_tour, which was cut" in capsys.readouterr().out
    code = [cell.source for cell in read_notebook(Path("handouts", LESSON)).cells]
    assert not [source for source in code if "tour-checker" in source]
    assert any("def is_tour" in source and "return False" in source for source in code)


def without(path, id):
    original = read_notebook(path).cells
    notebook = read_notebook(path)
    notebook.cells = [cell for cell in notebook.cells if id not in exercises_checked(cell.source)]
    close_gaps(notebook.cells, original)
    return notebook


def ids_in(path):
    return [id for cell in read_notebook(path).cells for id in exercises_checked(cell.source)]


def unknown_names(notebook):
    code = [s for cell in notebook.cells if cell.cell_type == "code" for s in parsed(cell.source)]
    return set().union(*map(uses, code)) - set().union(*map(changes, code)) - set(dir(builtins))


@pytest.mark.parametrize("path", notebooks(solved=True), ids=lambda path: path.stem)
def test_no_cut_leaves_a_cell_waiting_or_a_name_unknown(path):
    for id in ids_in(path):
        notebook = without(path, id)
        assert id not in [awaited for c in notebook.cells for _, awaited in awaited_in(c.source)]
        assert unknown_names(notebook) <= unknown_names(read_notebook(path))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("path", "id"), [(path, id) for path in notebooks(solved=True) for id in ids_in(path)], ids=str
)
def test_a_lesson_runs_after_any_cut(path, id):
    notebook = NotebookClient(without(path, id)).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if "is waiting for" in output.get("text", "")]
