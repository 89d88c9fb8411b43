"""What users stored with a release still opens. Each has a folder, whose files never change."""

import json
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

import knightlib as kl
from knightlib.commands import main

HERE = Path(__file__).parent
OLD_LESSON = HERE / "2bbc6cd/hand-ins/04-warnsdorff.zip"  # it has checks that are gone


def each(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(HERE)))


def grades_for(download, out, *flags):
    assert main(["mark", str(download), "--out", str(out), "--completion", *map(str, flags)]) == 0
    return (out / "grades.csv").read_text("utf-8-sig").splitlines()[1:]


def grades_before(download):
    return json.loads((download.parents[1] / "grades.json").read_bytes())[download.stem]


@each("homework.json")
def test_a_name_gives_the_same_homework_settings(path):
    for title, student, settings, *term in json.loads(path.read_bytes()):  # 1.0 had no terms
        assert kl.homework(title, student, term="".join(term)).settings_text() == settings


@each("tally.csv")
def test_a_saved_tally_opens(path):
    tally = kl.read_tally(path)
    assert (tally.walks, tally.best, tally.gave_up_early.sum()) == (100, 20, 70)
    assert (tally.board, tally.patience, tally.seed) == (kl.Board(5), 30, 1)


@each("hand-ins/*.zip")
def test_a_hand_in_gets_the_grade_that_it_got_before(path, tmp_path):
    assert grades_for(path, tmp_path) == grades_before(path)


@pytest.mark.workbook
def test_a_check_that_is_gone_costs_no_mark_when_the_code_is_run(tmp_path):
    assert grades_for(OLD_LESSON, tmp_path, "--run") == grades_before(OLD_LESSON)


def test_a_prediction_that_is_gone_is_still_no_exercise(tmp_path):
    with zipfile.ZipFile(HERE / "2bbc6cd/handouts.zip") as archive:
        handout = archive.extract("04-warnsdorff.ipynb", tmp_path)
    assert grades_for(OLD_LESSON, tmp_path, "--handout", handout) == ["Student 01,,3,3"]


def edited_hand_in(folder, edit):
    with zipfile.ZipFile(OLD_LESSON) as archive:
        notebook = json.loads(archive.read(archive.namelist()[0]))
    edit(notebook)
    folder.mkdir()
    (folder / "lesson.ipynb").write_text(json.dumps(notebook))
    return folder


def test_an_old_hand_in_that_lost_its_stamp_keeps_its_total(tmp_path):
    download = edited_hand_in(tmp_path / "in", lambda notebook: notebook["metadata"].clear())
    assert grades_for(download, tmp_path) == ["Student 01,,3,3"]


def test_an_exercise_that_was_not_checked_is_left_for_the_teacher(tmp_path, capsys):
    def run_again(notebook):
        for cell in notebook["cells"]:
            if 'check("own-rule"' in "".join(cell["source"]):
                cell["outputs"][-1]["metadata"] = kl.check("own-rule", 1)._repr_mimebundle_()[1]

    assert grades_for(edited_hand_in(tmp_path / "in", run_again), tmp_path) == ["Student 01,,,3"]
    assert "own-rule was not checked" in capsys.readouterr().out


def typed_cells(path):
    typed = {}
    for sheet in openpyxl.load_workbook(path):
        headings = [cell.value for cell in sheet[3]]
        for row in sheet.iter_rows(min_row=4, values_only=True):
            for heading, value in zip(headings, row, strict=True):
                if heading in ("Mark", "Your total", "Adjustment", "Comment") and value is not None:
                    typed[sheet.title, row[0], heading] = value
    return typed


@each("marking")
def test_a_workbook_keeps_its_typed_cells_and_gives_the_same_grades(path, tmp_path):
    out = shutil.copytree(path, tmp_path / "marks")
    grades, typed = (out / "grades.csv").read_bytes(), typed_cells(out / "marks.xlsx")
    (out / "grades.csv").unlink()
    assert main(["mark", "--sample", "--out", str(out)]) == 0
    assert (out / "grades.csv").read_bytes() == grades
    assert typed_cells(out / "marks.xlsx") == typed
    assert len(typed) > 60


@each("marking/.grades-written.json")
def test_a_grade_that_a_release_wrote_is_still_known_as_ours(path, tmp_path):
    out = shutil.copytree(path.parent, tmp_path / "marks")
    shutil.copy(out / "grades.csv", out / "sample-worksheet.csv")
    book = openpyxl.load_workbook(out / "marks.xlsx")
    headings = [cell.value for cell in book["Students"][3]]
    book["Students"][4][headings.index("Your total")].value = 14
    book.save(out / "marks.xlsx")
    assert main(["mark", "--sample", "--out", str(out)]) == 0
    assert (out / "grades.csv").read_text("utf-8-sig").splitlines()[1].endswith(",10,10.00")


@pytest.mark.parametrize(("number", "marks"), list(enumerate([3, 3, 3, 3, 4, 3, 4, 3, 12, 12, 12])))
def test_a_hand_out_is_marked_out_of_the_same_total(number, marks, tmp_path):
    with zipfile.ZipFile(HERE / "2bbc6cd/handouts.zip") as archive:
        archive.extract(archive.namelist()[number], tmp_path / "in")
    assert grades_for(tmp_path / "in", tmp_path)[0].endswith(f",{marks}")
