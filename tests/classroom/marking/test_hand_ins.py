import csv
import io
import json
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from knightlib.classroom.marking.reports.summary_table import collect
from knightlib.commands import main
from knightlib.course.contents import notebooks
from tests.classroom.marking.classes import zipped

LESSON = "01-the-knight.ipynb"


def worked(path, changes):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        for old, new in changes.items():
            cell.source = cell.source.replace(old, new)
        if cell.cell_type == "raw":
            cell.source = "-40, perhaps"
    return NotebookClient(notebook).execute()


@pytest.fixture(scope="module")
def done():
    changes = {
        "moves_from_b1 = ...": "moves_from_b1 = [(5, 0), (5, 2), (6, 3)]",
        "guess = ...": "guess = 41",
        "(a, b):\n    ...": "(a, b):\n    return True",
        'name=""': 'name="=Ñu 01"',
    }
    return worked(notebooks()[0], changes)


def row_for(notebook, folder, name=LESSON):
    (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
    return collect(folder)[0]


def test_a_class_goes_into_one_safe_table(done, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in/a/.ipynb_checkpoints").mkdir(parents=True)
    for name in f"a/{LESSON}", f"a/.ipynb_checkpoints/{LESSON}", "mine.ipynb":
        nbformat.write(done, f"in/{name}")
    Path("in/cut.ipynb").write_text(json.dumps(done)[:999])
    Path("in/essay.pdf").write_bytes(b"%PDF")
    Path(f"in/{LESSON}").write_bytes(notebooks()[0].read_bytes())
    assert main(["collect", "in"]) == 0
    with Path("collected.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["file"]: row for row in csv.DictReader(file)}
    assert {name: row["notes"][:7] for name, row in rows.items()} == {
        f"a/{LESSON}": "",
        "mine.ipynb": "renamed",
        LESSON: "not run",
        "cut.ipynb": "broken:",
        "essay.pdf": "broken:",
    }
    row = rows["mine.ipynb"]
    assert (row["student"], row["lesson"]) == ("'=Ñu 01", "01-the-knight")
    statuses = [
        row[f"{name} (self-reported)"] for name in ("knight-moves", "legal-move", "tour-checker")
    ]
    assert statuses == ["right", "wrong", "not attempted"]
    assert (row["check-or-find (written)"], rows[LESSON]["check-or-find (written)"]) == (
        "'-40, perhaps",
        "",
    )
    assert (row["by-hand-guess (prediction)"], row["exercises"]) == ("41", "3")
    assert main(["collect", "in"]) == 2


def test_half_edited_notebooks_say_what_is_missing(done, tmp_path):
    notebook = deepcopy(done)
    notebook.cells = [cell for cell in notebook.cells if 'check("legal-move"' not in cell.source]
    notebook.cells[-1].update(outputs=[], execution_count=None)
    row = row_for(notebook, tmp_path)
    assert "half-edited: the cells for legal-move" in row["notes"]
    assert "partly run" in row["notes"]
    assert (row["legal-move (self-reported)"], row["student"]) == ("missing", "=Ñu 01")


def test_a_notebook_that_lost_its_metadata_is_still_known(done, tmp_path):
    assert row_for(done | {"metadata": {}}, tmp_path)["right (self-reported)"] == 1


def test_no_code_is_run(done, tmp_path):
    notebook = deepcopy(done)
    notebook.cells[-1].update(outputs=[], source=f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "no name given" in row_for(notebook, tmp_path)["notes"]
    assert not (tmp_path / "ran").exists()


def test_the_solved_edition_is_pointed_out(tmp_path):
    solved = json.loads(notebooks(solved=True)[0].read_bytes())
    assert "solved edition" in row_for(solved, tmp_path)["notes"]


@pytest.mark.parametrize(
    "content", [[], {}, None, {"cells": [3]}, {"cells": [], "metadata": {"knightlib": 1}}]
)
def test_any_json_gets_a_row(content, tmp_path):
    assert row_for(content, tmp_path)["notes"].startswith("broken")


def test_homework_keeps_the_answers_given(tmp_path):
    path = next(path for path in notebooks() if path.name.startswith("homework-2"))
    notebook = worked(path, {'student=""': "student=42", "ties_met = ...": "ties_met = 999"})
    row = row_for(notebook, tmp_path, path.name)
    assert (row["student"], row["ties-met (self-reported)"], row["ties-met (answer)"]) == (
        "42",
        "wrong",
        "999",
    )


def test_format_1_is_read_in_every_release():
    (row,) = collect(Path(__file__).with_name("submission_format_1"))
    assert (row["student"], row["notes"]) == ("Student 01", "")
    assert (row["legal-move (self-reported)"], row["first-guess (written)"]) == (
        "right",
        "About 40.",
    )


def changed(done, change):
    notebook = deepcopy(done)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            change(cell)
    return notebook


def test_notebooks_as_other_editors_save_them(done, tmp_path):
    row = row_for(changed(done, lambda cell: cell.update(execution_count=None)), tmp_path)
    assert (row["right (self-reported)"], row["notes"]) == (1, "")
    row = row_for(changed(done, lambda cell: cell.update(outputs=[])), tmp_path)
    assert row["notes"] == "saved without its outputs"


def test_of_two_copies_of_a_cell_the_later_run_counts(done, tmp_path):
    notebook = deepcopy(done)
    stale = deepcopy(next(cell for cell in done.cells if 'check("knight-moves' in cell.source))
    stale.execution_count, stale.outputs[0].metadata.knightlib.status = 1, "wrong"
    notebook.cells.append(stale)
    assert row_for(notebook, tmp_path)["knight-moves (self-reported)"] == "right"


def test_an_answer_typed_in_a_new_cell_below_its_box(done, tmp_path):
    notebook = deepcopy(done)
    place = next(place for place, cell in enumerate(done.cells) if cell.cell_type == "raw")
    notebook.cells[place].source = ""
    assert row_for(notebook, tmp_path)["check-or-find (written)"] == ""
    notebook.cells.insert(place + 1, nbformat.v4.new_markdown_cell("Here."))
    assert row_for(notebook, tmp_path)["check-or-find (written)"] == "Here."


def test_a_print_after_a_check_hides_nothing(tmp_path):
    changes = {
        "from_b1 = ...": "from_b1 = [(5, 0), (5, 2), (6, 3)]",
        "from_b1)": "from_b1)\nprint(1)",
    }
    notebook = worked(notebooks()[0], changes)
    assert row_for(notebook, tmp_path)["knight-moves (self-reported)"] == "right"
    cell = next(cell for cell in notebook.cells if "print(1)" in cell.source)
    assert "Right." in cell.outputs.pop().data["text/html"]
    # The first release showed no verdict there, but its report has it.
    assert row_for(notebook, tmp_path)["knight-moves (self-reported)"] == "right"


def test_a_platforms_names_and_a_students_zip_are_no_fault(done):
    zipped({LESSON: json.dumps(done)}, inner := io.BytesIO())
    names = [f"uno_LATE_1_2_{LESSON[:-6]}-1.ipynb", f"Uno_3_assignsubmission_file_{LESSON}"]
    downloads = [*({name: json.dumps(done)} for name in names), {"mine.zip": inner.getvalue()}]
    rows = [row for files in downloads for row in collect(Path(zipped(files)))]
    assert [(row["right (self-reported)"], row["notes"]) for row in rows] == [(1, "")] * 3
