import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

import knightlib as kl
from knightlib.classroom.marking.intake import download as downloads
from knightlib.commands import main
from knightlib.course.contents import notebooks
from knightlib.files.tables import read_rows
from tests.classroom.marking.classes import (
    FILE,
    WORDS,
    edited,
    enter,
    grades,
    homework,
    mark,
    moodle,
    rows_of,
    zipped,
)

ANSWERS = ["fixed-reach", "last-square", "ties-met", "tours-found"]
LIST = "Name,Student number\nUno Peón,1001\nŁukasz Dos,1002\nTres de la Torre,1003\n"
ONE = {moodle("Uno Peón", 7): homework("Uno Peón", writing=WORDS)}


def right(row):
    return sum(row[name] for name in ANSWERS)


def test_the_sample_class_goes_round_in_one_command():
    assert main(["mark", "--sample", "--completion"]) == 0
    assert [row["Grade"] for row in grades()] == ["9.29", "8.57", "", "", "6.43", ""]
    notes = {name.split()[1]: row["Notes"] for name, row in rows_of("Students").items()}
    assert notes["Bishop"] == "There is no working for ties-met."
    assert "same as that of Sample Knight" in notes["King"]
    assert "Not graded: the name in this notebook is Sample Bishop. Check whose" in notes["Pawn"]
    assert (notes["Queen"][:12], notes["Rook"][:6]) == ("It was late.", "Absent")
    assert list(rows_of("What was hard"))[:2] == ["ties-met working", "ties-met"]
    with zipfile.ZipFile("marks/feedback.zip") as pages:
        page = pages.read("Sample King_2_assignsubmission_file/feedback.html").decode()
    assert ("12 out of 14" in page, "Sample Knight" in page) == (True, False)


def test_edited_outputs_and_a_friends_answers_earn_nothing():
    def claim_right(cell):
        for output in cell.get("outputs", []):
            output["metadata"]["knightlib"]["status"] = "right"

    def rename(cell):
        cell["source"] = cell["source"].replace("'Ana'", "'Łukasz Dos'")

    rows = mark(
        {
            moodle("Uno Peón", 1): edited(homework("Uno Peón", tuple(ANSWERS)), claim_right),
            moodle("Łukasz Dos", 2): edited(homework("Ana"), rename),
        }
    )
    assert (right(rows["Uno Peón"]), right(rows["Łukasz Dos"])) == (0, 0)


@pytest.mark.parametrize("typed", ["1002", "dos, lukasz", "Lukas Dos", "Łukasz M. Dos", "LD"])
def test_a_number_or_another_spelling_costs_nothing(typed):
    row = mark({moodle("Łukasz Dos", 2): homework(typed)}, "--completion", roster=LIST)[
        "Łukasz Dos"
    ]
    assert (right(row), row["Total"]) == (4, 9)


@pytest.mark.parametrize(
    "path",
    [
        moodle("Tres de la Torre", 9),
        f"Tres de la Torre_9_assignsubmission_file_/{FILE}",
        f"Tres de la Torre_9_assignsubmission_file_{FILE}",
        f"delatorretres_44_900_{FILE}",
        f"class/Torre, Tres de la/{FILE}",
        "1003.ipynb",
    ],
)
def test_the_path_says_who_sent_it_and_a_friends_name_holds_the_grade(path):
    row = mark({path: homework("1001")}, "--completion", roster=LIST)["Tres de la Torre"]
    assert (row["Total"], "notebook is Uno Peón" in row["Notes"]) == (None, True)
    assert [row["Grade"] for row in grades()] == ["", "", ""]
    enter("Students", "Tres de la Torre", "Your total", 3)
    mark({path: homework("1001")}, roster=LIST)
    assert [row["Grade"] for row in grades()] == ["", "", "3"]


def test_canvas_late_and_repeated_work_goes_into_its_own_file_with_no_other_assignment():
    roster = (
        "\ufeffStudent;ID;SIS Login ID;Section;Quiz (1);Knights (2);Final Score\r\n"
        ";;;;Manual Posting;;\r\n"
        "    Points Possible;;;;5,00;24,00;(read only)\r\n"
        '"Peón; Uno";11;u1;A;4,00;{};80,0\r\n'
        '"Dos, Łukasz";12;u2;A;"";;\r\n'
    )
    files = {
        f"peónuno_LATE_11_902_{FILE[:-6]}-1.ipynb": homework("u1"),
        f"peónuno_11_901_{FILE}": homework("u1", ("fixed-reach",)),
    }
    Path("roster.csv").write_bytes(roster.format("").encode())
    assert main(["mark", zipped(files), "--roster", "roster.csv"]) == 2
    assert not Path("marks").exists()
    rows = mark(files, "--completion", "--column", "knights", roster=roster.format(""))
    assert rows["Peón; Uno"]["Notes"].startswith(
        "There are 2 versions, and the latest was marked. It was late."
    )
    assert (
        Path("marks/grades.csv").read_bytes()
        == (
            "\ufeffStudent;ID;SIS Login ID;Section;Knights (2)\r\n"
            ";;;;\r\n"
            "    Points Possible;;;;24,00\r\n"
            '"Peón; Uno";11;u1;A;15,43\r\n'
        ).encode()
    )
    assert zipfile.ZipFile("marks/feedback.zip").namelist() == ["peónuno_LATE_11_902_feedback.html"]


def test_a_spanish_moodle_worksheet_keeps_its_commas_and_its_encoding():
    roster = (
        'Identificador,"Nombre completo",Estado,Calificación,"Calificación máxima",'
        '"Última modificación (calificación)"\n'
        '"Participante 7","Uno Peón","Enviado\npara calificar",{},"10,00",-\n'
    )
    mark(ONE, "--completion", roster=roster.format("").encode("cp1252"))
    written = Path("marks/grades.csv").read_bytes().decode("cp1252")
    assert read_rows(written) == read_rows(roster.format('"9,29"'))


def test_marks_and_comments_outlive_every_later_run():
    assert (mark(ONE)["Uno Peón"]["Total"], grades()[0]["Grade"]) == (None, "")
    for name in "fixed-reach", "last-square", "tours-found", "rules-table":
        enter(f"{name} working", "Uno Peón", "Mark", 1)
    enter("first-difference", "Uno Peón", "Mark", 0)
    enter("greedy-promise", "Uno Peón", "Mark", "1,5")
    enter("greedy-promise", "Uno Peón", "Comment", "Say <why>.")
    late = {moodle("Łukasz Dos", 8): homework("Łukasz Dos")}
    assert mark(late)["Uno Peón"]["Total"] == 10.5
    rows = mark(ONE | late)
    assert (rows["Uno Peón"]["Total"], rows["Łukasz Dos"]["Total"]) == (10.5, None)
    assert "changed since" not in rows["Uno Peón"]["Notes"]
    with zipfile.ZipFile("marks/feedback.zip") as pages:
        assert "Say &lt;why&gt;." in pages.read(pages.namelist()[0]).decode()
    rows = mark({moodle("Uno Peón", 7): homework("Uno Peón", writing="New words.")})
    assert "greedy-promise has changed since you marked it" in rows["Uno Peón"]["Notes"]


@pytest.mark.parametrize("entry", [3, -1, "good", "=1+1"])
def test_a_mark_that_cannot_be_read_stops_the_run_and_loses_nothing(entry, capsys):
    mark(ONE)
    enter("greedy-promise", "Uno Peón", "Mark", entry)
    before = Path("marks/marks.xlsx").read_bytes()
    assert main(["mark", "download.zip"]) == 2
    assert "Row 4 of greedy-promise" in capsys.readouterr().err
    assert Path("marks/marks.xlsx").read_bytes() == before


def test_another_assignments_marks_are_never_replaced(capsys):
    mark(ONE)
    other = zipped({"a.ipynb": homework("A", title="homework-3-parity-and-symmetry")})
    assert main(["mark", other]) == 2
    assert "is not the marks for homework-3" in capsys.readouterr().err


def test_bad_files_stop_nobody_else_and_get_no_zero():
    def clear(cell):
        cell |= {"outputs": [], "execution_count": None}

    zipped({FILE: homework("F")}, inner := io.BytesIO())
    files = {
        moodle("A", 1): b"{",
        moodle("B", 2, "essay.pdf"): b"%PDF",
        moodle("C", 3, "work.zip"): b"PK",
        moodle("D", 4): edited(homework("D"), clear),
        moodle("E", 5): homework(""),
        moodle("F", 6, "work.zip"): inner.getvalue(),
        "../../G_7_assignsubmission_file/../../out.ipynb": homework("G"),
        "__MACOSX/._x": b"",
    }
    rows = mark(files, "--completion")
    assert [row["Total"] for row in rows.values()] == [None] * 5 + [9, 9]
    assert "Not run" in rows["D"]["Notes"]
    assert {path.name for path in Path().iterdir()} == {"download.zip", "marks"}
    assert not [name for name in zipfile.ZipFile("marks/feedback.zip").namelist() if ".." in name]


def test_a_zip_past_its_limits_is_refused_at_once(monkeypatch, capsys):
    monkeypatch.setattr(downloads, "MAX_ZIP_BYTES", 1000)
    assert main(["mark", zipped(ONE)]) == 2
    assert "A zip may hold" in capsys.readouterr().err


def test_students_text_stays_text():
    text = '=HYPERLINK("x") <script>\x07'
    mark({moodle("=1+1", 1): homework("=1+1", writing=text)})
    book = openpyxl.load_workbook("marks/marks.xlsx")
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    assert rows_of("greedy-promise")["=1+1"]["Work"] == text[:-1]
    assert grades()[0]["Student"] == "'=1+1"
    with zipfile.ZipFile("marks/feedback.zip") as pages:
        assert b"<script>" not in pages.read(pages.namelist()[0])


def test_mark_follows_the_term_that_most_of_the_class_has():
    files = {moodle(name, id): homework(name, term="spring") for id, name in enumerate("AB")}
    rows = mark(files | {moodle("D", 3): homework("D")})
    assert (right(rows["A"]), right(rows["D"])) == (4, 0)
    assert "judged as 'spring'" in rows["D"]["Notes"]


def test_a_teachers_own_files_may_lie_among_the_hand_ins():
    Path("list.csv").write_text(LIST, encoding="utf-8")
    Path("mine.ipynb").write_bytes(homework("1001"))
    for _ in "once", "and again, with marks/ there too":
        assert main(["mark", ".", "--roster", "list.csv", "--completion"]) == 0
        assert [row["Total"] for row in rows_of("Students").values()] == [9, None, None]


def test_an_old_edition_is_marked_by_its_own_kind_and_held_among_new_ones():
    old = (
        Path(__file__).with_name("submission_format_1").joinpath("01-the-knight.ipynb").read_bytes()
    )
    assert mark({moodle("A", 1): old}, "--completion")["A"]["Total"] == 1
    new = dict.fromkeys([moodle("B", 2), moodle("C", 3)], notebooks()[0].read_bytes())
    assert mark(new | {moodle("A", 1): old}, "--completion")["A"]["Total"] is None


def test_a_notebook_from_an_earlier_release_is_judged_by_its_own_settings():
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/2bbc6cd/handouts.zip") as archive:
        earlier = archive.read(FILE)
    ties = kl.homework(FILE.removesuffix(".ipynb"), "C").questions["ties-met"].solve()

    def answer(cell):
        cell["source"] = cell["source"].replace('student=""', 'student="C"')
        cell["source"] = cell["source"].replace("ties_met = ...", f"ties_met = {ties}")

    files = {moodle(name, id): homework(name) for id, name in enumerate("AB")}
    rows = mark(files | {moodle("C", 3): edited(earlier, answer)})
    assert rows["C"]["ties-met"] == rows["A"]["ties-met"] == 1
    assert "version 1, not 2" in rows["C"]["Notes"]
