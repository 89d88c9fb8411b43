"""A teacher cuts a lesson, adds to it, hands it out and marks it."""

import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell

from knightlib.classroom.marking.intake.handouts import read_handout
from knightlib.classroom.marking.reports.summary_table import collect
from knightlib.commands import main
from knightlib.course.contents import notebooks
from knightlib.course.editions.notebook_files import read_notebook
from knightlib.course.editions.student_edition import student_edition
from tests.classroom.marking.classes import edited, mark, moodle, rows_of
from tests.our_notebooks import named

LESSON = "01-the-knight.ipynb"
CHECK = """@kl.exercise("area", "Multiply.")
def check_area(area):
    assert area(3) == 9, "A 3×3 board has 9 squares."
"""
EXERCISE = """def area(n):
    # BEGIN SOLUTION
    return n * n
    # END SOLUTION

kl.check("area", area)"""


def hand_out(*added, cut="knight-moves", source=LESSON):
    notebook = read_notebook(next(p for p in notebooks(True) + notebooks() if p.name == source))
    notebook.cells = [
        cell for cell in notebook.cells if cut not in cell.source or "report" in cell.source
    ]
    notebook.cells[3:3] = added
    nbformat.write(notebook, source)
    return main(["handout", source, "--replace"])


def test_from_a_teachers_own_lesson_to_its_marks():
    question = new_markdown_cell("A model.", metadata={"tags": ["written:mine"]})
    assert (
        hand_out(new_code_cell(CHECK), new_code_cell(EXERCISE), new_markdown_cell("Why?"), question)
        == 0
    )
    notebook = read_notebook(Path("handouts", LESSON))
    assert not [
        cell for cell in notebook.cells if cell.cell_type == "code" and "n * n" in cell.source
    ]
    for cell in notebook.cells:
        cell.source = cell.source.replace("(n):\n    ...", "(n):\n    return n ** 2")
        cell.source = cell.source.replace('name=""', 'name="A"') or "My own words."
    honest = nbformat.writes(NotebookClient(notebook).execute()).encode()
    assert "area: right" in notebook.cells[-1].outputs[0].data["text/plain"]
    assert "knight-moves" not in notebook.cells[-1].outputs[0].data["text/plain"]

    def forge(cell):
        cell["source"] = cell["source"].replace('"A"', '"B"').replace("n ** 2", "0")
        cell["source"] = cell["source"].replace("assert area(3) == 9", "assert True")

    files = {moodle("A", 1, LESSON): honest, moodle("B", 2, LESSON): edited(honest, forge)}
    rows = mark(files, "--completion")
    assert [(row["Total"], row["Notes"]) for row in rows.values()] == [(1, None)] * 2
    assert [name for name in rows["A"] if "self-reported" in name] == [
        f"{id} (self-reported)" for id in ("area", "legal-move", "tour-checker")
    ]
    assert rows_of("mine")["A"]["Work"] == "My own words."
    row = collect(Path("download.zip"))[0]
    assert (row["notes"], row["mine (written)"]) == ("", "My own words.")
    rows = mark(files, "--run", "--handout", f"handouts/{LESSON}")
    assert [row["Total"] for row in rows.values()] == [1, 0]
    assert rows["B"]["Notes"] == "area was saved as right, but is not when it is checked again."


def test_a_hand_out_cut_by_hand_is_the_standard():
    notebook = json.loads(notebooks()[0].read_bytes())
    notebook["cells"] = [
        c for c in notebook["cells"] if 'check("knight-moves' not in "".join(c["source"])
    ]
    Path("in").mkdir()
    Path("in", LESSON).write_text(json.dumps(notebook))
    assert "half-edited" in collect(Path("in"))[0]["notes"]
    assert "half-edited" not in collect(Path("in"), Path("in", LESSON))[0]["notes"]


def test_a_solution_that_would_leak_is_refused(capsys):
    assert hand_out(new_code_cell("x = [\n    1,\n]  # SOLUTION")) == 2
    assert "would give its solution away" in capsys.readouterr().err
    assert main(["handout", LESSON, "--out", ".", "--replace"]) == 2


def test_a_term_goes_into_the_homework():
    source = named("homework-1")
    assert main(["handout", str(source), "--term", 'año "2"']) == 0
    cells = read_notebook(Path("handouts", source.name)).cells
    assert 'student="", term="año \\"2\\"", version=2)' in cells[1].source
    assert len(cells) == len(read_notebook(source).cells)


@pytest.mark.parametrize("path", notebooks(solved=True), ids=lambda path: path.stem)
def test_renaming_a_heading_does_not_change_the_core(path):
    solved = read_notebook(path)
    before = student_edition(solved, path.stem).metadata
    for cell in solved.cells:
        cell.source = cell.source.replace("## Going further", "## Extras")
    assert student_edition(solved, path.stem).metadata == before


def test_a_released_lesson_with_no_tag_keeps_its_core():
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/2bbc6cd/handouts.zip") as archive:
        path = Path(archive.extract("02-random-walk.ipynb"))
    assert read_handout(path).listed("further") == ["quota-loop"]


def test_a_one_line_solution_is_not_given_whole():
    assert hand_out(new_code_cell(CHECK), new_code_cell(EXERCISE)) == 0
    help = read_notebook(Path("handouts", LESSON)).cells[5].source
    assert sorted(help.split("```")[1].split()[1:]) == ["*", "n", "n", "return"]
    assert "return n * n" not in " ".join(help.split())


def hand_out_changed(change):
    notebook = json.loads(next(p for p in notebooks(True) if p.name == LESSON).read_bytes())
    change(notebook)
    Path(LESSON).write_text(json.dumps(notebook))
    return main(["handout", LESSON, "--replace"])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda notebook: notebook.update(cells=None), "cannot be read as a notebook"),
        (lambda notebook: notebook["cells"][0].pop("source"), "cannot be read as a notebook"),
        (lambda notebook: notebook["metadata"].update(knightlib=1), "cannot be read as a notebook"),
        (lambda notebook: notebook["cells"][0].update(cell_type="Markdown"), "has a damaged cell"),
    ],
)
def test_a_damaged_notebook_is_refused_in_words(damage, message, capsys):
    assert hand_out_changed(damage) == 2
    assert message in capsys.readouterr().err
    assert not Path("handouts", LESSON).exists()


def test_an_editors_odd_output_does_not_change_the_hand_out():
    def add_odd_output(notebook):
        code = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
        code["outputs"].append({"output_type": "stream", "text": "This stream has no name."})

    assert hand_out_changed(lambda notebook: None) == 0
    clean = Path("handouts", LESSON).read_bytes()
    assert hand_out_changed(add_odd_output) == 0
    assert Path("handouts", LESSON).read_bytes() == clean


@pytest.mark.filterwarnings("ignore:Non-unique cell id")
def test_a_student_edition_with_its_boxes_filled_can_be_handed_out():
    notebook = read_notebook(next(path for path in notebooks() if path.name == LESSON))
    for cell in notebook.cells:
        cell.source = cell.source or "A teacher's own model answer."
    nbformat.write(notebook, LESSON)
    assert main(["handout", LESSON]) == 0
    ids = [cell["id"] for cell in json.loads(Path("handouts", LESSON).read_bytes())["cells"]]
    assert len(set(ids)) == len(ids) > len(notebook.cells)


def test_a_cut_lesson_is_told_that_its_minutes_are_for_the_whole(capsys):
    assert hand_out(cut="no cell has this") == 0
    assert "minutes" not in capsys.readouterr().out
    assert hand_out() == 0
    assert "the whole lesson's minutes" in capsys.readouterr().out
