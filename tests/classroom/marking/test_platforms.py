"""What each platform sends, and what it needs back."""

import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from knightlib.classroom.marking.intake import submission
from knightlib.classroom.marking.intake.roster import Roster
from knightlib.commands import main
from tests.classroom.marking.classes import FILE, enter, grades, homework, mark, moodle, zipped

CANVAS = "Student,ID,SIS Login ID,Section,HW (2)\nPoints Possible,,,,14\nUno,13,,A,\nDos,14,,A,\n"
MOODLE = "Identifier,Full name,Status,Grade,Maximum grade\nParticipant 1,Uno,Submitted,{},14\n"
OTHER = "homework-3-parity-and-symmetry"


def test_the_summary_begins_with_the_counts_and_ends_with_the_upload_steps(capsys):
    files = {moodle("Uno", 1): homework("Uno"), "index.html": ""}
    mark(files, "--completion", roster=MOODLE.format("") + "Participant 2,Dos,No submission,,14")
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == [
        "Marked homework-2-warnsdorff, from Moodle.",
        "Graded: 1. Held: 0. Waiting for your marks: 0. Absent: 1. Unused files: 1.",
    ]
    assert "Not used: index.html is not a notebook of this course." in lines
    assert ("grades.csv" in lines[-2], "feedback.zip" in lines[-1]) == (True, True)


def test_every_member_gets_their_own_groups_grade_from_one_typed_mark():
    roster = "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
    for id, (name, group) in enumerate(
        zip("ABCDE", ["T 1", "T 1", "T 2", "None", "None"], strict=True), 1
    ):
        roster += f"Participant {id},{name},Submitted,{group},,14\n"
    files = {moodle("T 1", 3): homework("B"), f"None_assignsubmission_file/{FILE}": homework("D")}
    mark(files, roster=roster)
    for question in "fixed-reach", "last-square", "tours-found", "rules-table":
        enter(f"{question} working", "A", "Mark", 0.5)
    rows = mark(files, roster=roster)
    assert [row["Grade"] for row in grades()] == ["7", "7", "", "", ""]
    assert "no group" in rows["E"]["Notes"]
    assert (
        "T 1_3_assignsubmission_file/feedback.html"
        in zipfile.ZipFile("marks/feedback.zip").namelist()
    )


def test_blind_marking_shows_no_name(capsys):
    roster = "Identifier,Status,Grade,Maximum grade\n"
    roster += "Participant 19,Submitted,,14\nParticipant 20,Submitted,,14\n"
    files = {moodle("Participant", id, "Peón.ipynb"): homework("Uno Peón") for id in (19, 20)}
    rows = mark(files | {moodle("Participant", 19, "Peón.pdf"): ""}, roster=roster)
    assert "same name" in rows["Participant 19"]["Notes"]
    seen = [list(sheet.values) for sheet in openpyxl.load_workbook("marks/marks.xlsx")]
    assert "Peón" not in f"{seen}{capsys.readouterr().out}"


def test_another_assignments_worksheet_gives_nobody_a_grade():
    rows = mark({moodle("Dos", 1): homework("Dos")}, "--completion", roster=MOODLE.format(""))
    assert (grades()[0]["Grade"], "id 1 to someone else" in rows["Dos"]["Notes"]) == ("", True)


def test_canvas_groups_links_and_anonymous_names():
    files = {f"projectgroup2_LATE_13_900_{FILE}": homework("Uno"), "dos_14_link.html": ""}
    rows = mark(files | {f"anon_x7Yz_901_{FILE}": homework("Tres")}, "--completion", roster=CANVAS)
    assert [row["HW (2)"] for row in grades()[1:]] == ["9"]
    assert "is a text or a link" in rows["Dos"]["Notes"]
    assert "not on the roster" in rows["anonymous x7Yz"]["Notes"]
    assert "Tres" not in str(rows)


def test_the_platform_can_be_named():
    files = {
        f"homework_13_{n}_{name}.ipynb": homework(name) for n, name in enumerate(["Uno", "Dos"])
    }
    assert list(mark(files)) == ["Dos", "Uno"]
    assert list(mark(files, "--platform", "canvas")) == ["homework"]


def test_a_teachers_grade_is_kept_and_our_own_is_corrected():
    def grade(old, wrong, *flags):
        files = {moodle("Uno", 1): homework("Uno", wrong)}
        mark(files, "--completion", *flags, roster=MOODLE.format(old))
        return grades()[0]["Grade"]

    assert grade("", ()) == "9"
    assert grade("9.00", ("fixed-reach",)) == "7"
    assert grade("9.00", ("fixed-reach",)) == "7"
    assert grade("12", ()) == "12"
    assert grade("12", (), "--overwrite") == "9"


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Last Name,Username,HW [Total Pts: 100 Score] |7\nUno,u,", "Blackboard"),
        (
            "Username,HW Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\nu,,#",
            "Brightspace",
        ),
        ('Name,Maximum grade\nUno,"1,000"', "two ways"),
        ("Identifier,Full name,Status,Grade,Scale\nParticipant 1,Uno,Submitted,,Good", "a scale"),
        ("Identificador,Nombre completo,Situación\nParticipante 1,Uno,Borrador", "its statuses"),
        ("ID,Name,Status,Zuletzt geändert\nTeilnehmer/in1,Uno,Entwurf,10:42", "its statuses"),
    ],
)
def test_a_grade_file_that_would_be_misread_is_refused(roster, cause, capsys):
    Path("list.csv").write_text(roster)
    assert main(["mark", zipped({FILE: homework("Uno")}), "--roster", "list.csv"]) == 2
    assert cause in capsys.readouterr().err


def test_a_sheet_of_notes_is_no_class_list():
    book = openpyxl.Workbook()
    book.active.append(["Remember the room"])
    students = book.create_sheet()
    students.append(["Uno"])
    book.save("list.xlsx")
    with pytest.raises(ValueError, match="several sheets"):
        Roster(Path("list.xlsx"))
    students.insert_rows(1)
    students["A1"] = "Name"
    book.save("list.xlsx")
    assert [student.name for student in Roster(Path("list.xlsx")).students] == ["Uno"]


def test_two_students_with_one_name_are_told_apart_or_both_held():
    roster = "Name,Student number\nUno,1001\nUno,1002"
    rows = mark({moodle("Uno", 5): homework("1002")}, "--completion", roster=roster)
    assert {name: row["Total"] for name, row in rows.items()} == {
        "Uno (1001)": None,
        "Uno (1002)": 9,
    }
    rows = mark({moodle("Uno", 5): homework("Uno")}, "--completion", roster=roster)
    assert all("more than one student" in row["Notes"] for row in rows.values())


def test_an_author_whose_work_came_under_another_name_is_not_called_absent():
    rows = mark({f"Dos/{FILE}": homework("Uno")}, roster="Name\nUno\nDos")
    assert "came from Dos" in rows["Uno"]["Notes"]


def test_versions_in_one_download_are_held_only_if_their_marks_differ():
    def total(second):
        files = {moodle("Uno", 1): homework("Uno"), moodle("Uno", 1, "copy.ipynb"): second}
        return mark(files, "--completion")["Uno"]["Total"]

    assert total(homework("Uno").replace(b"Hand in", b"Done")) == 9
    assert total(homework("Uno", ("fixed-reach",))) is None


def test_two_assignments_in_one_download(capsys):
    files = {moodle("A", 1): homework("A"), moodle("A", 1, "b.ipynb"): homework("A", title=OTHER)}
    assert main(["mark", zipped(files)]) == 2
    assert "--lesson" in capsys.readouterr().err
    assert mark(files, "--lesson", FILE[:-6], "--completion")["A"]["Total"] == 9
    assert f"To mark {OTHER} too" in capsys.readouterr().out


def test_a_notebook_over_the_limit_is_called_too_big(monkeypatch):
    monkeypatch.setattr(submission, "MAX_BYTES", 100_000)
    rows = mark({moodle("A", 1): homework("A"), moodle("B", 2): homework("B") + b" " * 100_000})
    assert "is too big" in rows["B"]["Notes"]


def test_an_answer_under_its_box_is_held_if_our_next_cell_is_gone():
    notebook = json.loads(homework("A"))
    cells = notebook["cells"]
    box = [cell["cell_type"] for cell in cells].index("raw")
    cells[box + 1] = {"cell_type": "markdown", "id": "0a1b2c3d", "metadata": {}, "source": "Mine."}
    row = mark({moodle("A", 1): json.dumps(notebook)}, "--completion")["A"]
    assert (row["Total"], "the text under it may be the answer" in row["Notes"]) == (None, True)


def test_in_format_1_a_new_cell_may_have_an_id_like_ours():
    def cell(id, source, *tags):
        return {"cell_type": "markdown", "id": id, "metadata": {"tags": tags}, "source": source}

    cells = [
        cell("583ccf7d", "", "written:guess"),
        cell("0a1b2c3d", "Forty."),
        cell("e1736c76", "Now play."),
    ]
    found = submission.read_submission({"cells": cells, "metadata": {"knightlib": {"format": 1}}})
    assert (found.written, found.unsure) == ({"guess": "Forty."}, [])


@pytest.mark.parametrize(
    ("name", "group", "folder"),
    [
        ("Siobhán O'Brien", "", "Siobhán OBrien"),
        ("Ana", "Ana & Juan", "Ana amp; Juan"),
        ("Ana", "Knights/2", "Knights2"),
    ],
)
def test_moodle_deletes_punctuation_from_a_folders_name(name, group, folder):
    roster = "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
    roster += f"Participant 5,{name},Submitted for grading,{group},,14\n"
    rows = mark({moodle(folder, 5): homework(name)}, "--completion", roster=roster)
    assert {name: row["Total"] for name, row in rows.items()} == {name: 9}


def test_two_groups_with_one_folder_name_are_both_held():
    roster = "Identifier,Full name,Status,Group,Grade,Maximum grade\n"
    roster += "Participant 1,A,Submitted,Team 1/2,,14\nParticipant 2,B,Submitted,Team 12,,14\n"
    rows = mark({moodle("Team 12", 5): homework("A")}, "--completion", roster=roster)
    assert ["more than one group" in row["Notes"] for row in rows.values()] == [True, True]


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_canvas_gets_only_the_rows_that_have_a_grade_of_ours(case):
    headings, rest = CANVAS.split("\n", 1)
    roster = f"{case(headings)}\n{rest}Tres,15,,A,EX\nCuatro,16,,A,11\n"
    files = {f"uno_13_900_{FILE}": homework("Uno"), f"tres_15_901_{FILE}": homework("Tres")}
    mark(files | {f"cuatro_16_902_{FILE}": b"{"}, "--completion", roster=roster)
    lines = Path("marks/grades.csv").read_text("utf-8").splitlines()
    assert lines == [case(headings), "Points Possible,,,,14", "Uno,13,,A,9"]


def test_a_mexican_worksheet_has_its_drafts_groups_and_late_work():
    roster = (
        "Identificador,Nombre completo,Estatus,Grupo,Calificación,Calificación máxima\n"
        "Participante 1,A,Enviado para calificar - 1 hora después,Uno,,14.00\n"
        "Participante 2,B,Enviado para calificar - 1 hora después,Uno,,14.00\n"
        "Participante 3,C,Borrador (no enviado),Dos,,14.00\n"
        "Participante 4,D,Rascunho (não enviado),Tres,,14.00\n"
    )
    senders = {"Uno": "A", "Dos": "C", "Tres": "D"}
    files = {moodle(group, 7): homework(name) for group, name in senders.items()}
    rows = mark(files, "--completion", roster=roster)
    assert [row["Calificación"] for row in grades()] == ["9", "9", "", ""]
    for name, words in ("B", "It was late"), ("C", "as a draft"), ("D", "cannot be read"):
        assert words in rows[name]["Notes"]


@pytest.mark.parametrize(
    ("maximum", "ours", "teachers", "corrected"),
    [
        ("10", "6", "7", "5"),
        ("10.0", "6.4", "6.5", "5"),
        ("10,000", "6,430", "6,400", "5"),
        ("7,5", "4,8", "5,0", "3,75"),
    ],
)
def test_our_grade_is_known_however_moodle_rounds_it(maximum, ours, teachers, corrected, capsys):
    def grade(old, wrong=()):
        roster = MOODLE.format(f'"{old}"').replace(",14", f',"{maximum}"')
        mark({moodle("Uno", 1): homework("Uno", wrong)}, "--completion", roster=roster)
        return grades()[0]["Grade"]

    assert grade(teachers) == teachers
    grade("")
    assert grade(ours, ("fixed-reach",)) == corrected
    assert grade(teachers) == teachers
    assert 'tick "Allow updating records' in capsys.readouterr().out


@pytest.mark.parametrize("first", [homework("Uno", ("fixed-reach",)), homework(""), b"{"], ids=len)
def test_a_resubmission_in_the_later_download_is_marked(first):
    zipped({moodle("Uno", 1): homework("Uno")}, "late.zip")
    zipped({moodle("Uno", 1): first, moodle("Dos", 2): homework("Dos")}, "first.zip")
    assert main(["mark", "first.zip", "late.zip", "--completion"]) == 0
    assert [row["Grade"] for row in grades()] == ["9", "9"]


def test_canvass_own_numbering_wins_over_the_order_of_the_downloads(capsys):
    zipped({f"uno_13_901_{FILE}": homework("Uno")}, "late.zip")
    zipped({f"uno_13_900_{FILE}": homework("Uno", ("fixed-reach",))}, "first.zip")
    assert main(["mark", "late.zip", "first.zip", "--completion"]) == 0
    assert grades()[0]["Grade"] == "9"
    said = capsys.readouterr().out
    assert "the latest was marked. That is the one in late.zip." in said
    assert f"Not used: uno_13_900_{FILE} in first.zip" in said
