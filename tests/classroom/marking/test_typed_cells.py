"""Whatever a teacher types in marks.xlsx counts, or the run stops and says why."""

import random
import shutil
from contextlib import contextmanager
from pathlib import Path

import openpyxl
import pytest

from knightlib.classroom.marking import pipeline
from knightlib.commands import main
from tests.classroom.marking.classes import (
    FILE,
    RIGHT_AREA,
    WORDS,
    enter,
    grades,
    homework,
    lesson,
    mark,
    moodle,
    rows_of,
    zipped,
)

pytestmark = pytest.mark.workbook
NAMES = ["Uno Peón", "Łukasz Dos", "Tres de la Torre"]
LIST = "Name,Student number\nTres de la Torre,1003\nUno Peón,1001\nŁukasz Dos,1002\n"
BOOK = Path("marks/marks.xlsx")
ESSAY = "greedy-promise"
RELEASED = Path(__file__).parents[2] / "released/2bbc6cd/marking"


def files(layout="moodle", **writing):
    """Each is worth 13 with --completion."""
    return {
        moodle(name, id) if layout == "moodle" else f"{name}/{FILE}": homework(
            name, writing=writing.get(name.split()[0], WORDS)
        )
        for id, name in enumerate(NAMES, start=1)
    }


def totals(download=None, *flags, roster=None):
    rows = mark(download or files(), "--completion", *flags, roster=roster)
    return {name: row["Total"] for name, row in rows.items()}


@pytest.fixture
def marked():
    totals()
    enter(ESSAY, "Uno Peón", "Mark", 0.5)
    enter(ESSAY, "Uno Peón", "Comment", "Thin.")
    assert totals()["Uno Peón"] == 11.5


@contextmanager
def editing():
    book = openpyxl.load_workbook(BOOK)
    yield book
    book.save(BOOK)


def column(sheet, heading):
    return [cell.value for cell in sheet[3]].index(heading) + 1


def add_row(sheet_name, **cells):
    with editing() as book:
        sheet = book[sheet_name]
        sheet.append({column(sheet, h.replace("_", " ")): value for h, value in cells.items()})


def reorder(sheet, order, columns=None):
    rows = [[cell.value for cell in row] for row in sheet.iter_rows(min_row=4)]
    for number, old in enumerate(order, start=4):
        for place, value in enumerate(rows[old][:columns], start=1):
            sheet.cell(number, place).value = value


def refusal(capsys, *arguments):
    """The message of a run that must stop, and change no file."""
    before = {path: path.read_bytes() for path in Path("marks").iterdir()}
    assert main(["mark", *(arguments or ["download.zip", "--completion"])]) == 2
    assert {path: path.read_bytes() for path in Path("marks").iterdir()} == before
    return capsys.readouterr().err


@pytest.mark.parametrize("layout", ["moodle", "folder"])
def test_marks_follow_a_student_whose_key_or_name_changes(layout):
    totals(files(layout))
    enter(ESSAY, "Uno Peón", "Mark", 0.5)
    assert totals(files(layout), roster=LIST)["Uno Peón"] == 11.5
    assert totals(files(layout), roster=LIST.replace("Uno Peón", "Uno B. Peón")) == {
        "Uno B. Peón": 11.5,
        "Łukasz Dos": 13,
        "Tres de la Torre": 13,
    }
    assert totals(files(layout))["Uno Peón"] == 11.5


def test_a_student_who_may_have_a_new_name_stops_the_run_until_the_teacher_says(capsys):
    totals({"a.ipynb": homework("Uno Pon", writing=WORDS)})
    enter(ESSAY, "Uno Pon", "Mark", 0.5)
    zipped(again := {"b.ipynb": homework("Uno Peón", writing=WORDS)})
    assert "Uno Pon has marks in the workbook" in refusal(capsys)
    enter("Students", "Uno Pon", "Student", "Uno Peón")
    assert totals(again) == {"Uno Peón": 11.5}


@pytest.mark.parametrize("sheet", ["Students", ESSAY])
@pytest.mark.parametrize("columns", [1, 5, 8])
def test_sorting_some_of_the_columns_stops_the_run(marked, sheet, columns, capsys):
    with editing() as book:
        reorder(book[sheet], [2, 0, 1], columns)
    assert "may have been sorted" in refusal(capsys)


def test_sorted_rows_and_renamed_sheets_count(marked):
    with editing() as book:
        for name in "Students", ESSAY:
            reorder(book[name], [2, 0, 1])
            book[name].title = f"My {name}"
    assert main(["mark", "download.zip", "--completion"]) == 0
    assert [row["Grade"] for row in grades()] == ["13", "11.5", "13"]
    assert list(rows_of("My Students")) == ["Łukasz Dos", "Tres de la Torre", "Uno Peón"]


@pytest.mark.parametrize("whole_sheet", [False, True])
def test_a_deleted_row_comes_back_with_its_mark(marked, whole_sheet, capsys):
    with editing() as book:
        if whole_sheet:
            book.remove(book[ESSAY])
        else:
            book[ESSAY].delete_rows(4 + list(rows_of(ESSAY)).index("Uno Peón"))
    assert totals()["Uno Peón"] == 11.5
    assert f"Their row of {ESSAY} was deleted" in capsys.readouterr().out
    assert rows_of(ESSAY)["Uno Peón"]["Comment"] == "Thin."


def test_a_row_deleted_before_any_run_saw_its_mark_is_named(marked, capsys):
    with editing() as book:
        book[ESSAY].delete_rows(4 + list(rows_of(ESSAY)).index("Łukasz Dos"))
    totals()
    assert f"Łukasz Dos: There is no working for ties-met. Their row of {ESSAY} was deleted" in (
        capsys.readouterr().out
    )


def test_rows_added_for_work_on_paper_count():
    roster = LIST + "Cuatro Alfil,1004\n"
    totals(roster=roster)
    add_row("Students", Student="alfil, cuatro", Your_total=7)
    add_row("Students", Student="Cinco Rey", Your_total=8, Comment="On paper.")
    add_row("Students", Student="Seis Dama", Your_total=9)
    for _ in range(2):
        found = totals(roster=roster)
        assert [found[name] for name in ("Cuatro Alfil", "Cinco Rey", "Seis Dama")] == [7, 8, 9]
    assert grades()[-1]["Grade"] == "7"
    assert "not on the roster" in rows_of("Students")["Cinco Rey"]["Notes"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Mark": 1}, "has marks but no name"),
        ({"Student": "Uno Peon", "Mark": 2}, "differs from another row for Uno Peón"),
        ({"Student": "Tres", "Mark": 2}, "who may be Tres de la Torre"),
        ({"Student": "Cinco Rey", "Mark": 2, "Key": "1"}, "was Uno Peón, and is now Cinco Rey"),
    ],
)
def test_an_added_row_that_is_in_doubt_stops_the_run(marked, cells, message, capsys):
    add_row(ESSAY, **cells)
    assert message in refusal(capsys)


def test_a_save_during_the_run_is_not_overwritten(marked, monkeypatch, capsys):
    zip_up = pipeline.feedback_for
    with monkeypatch.context() as patch:
        patch.setattr(
            pipeline, "feedback_for", lambda *a: enter(ESSAY, "Uno Peón", "Mark", 1) or zip_up(*a)
        )
        assert main(["mark", "download.zip", "--completion"]) == 2
    assert "was saved while the marking ran" in capsys.readouterr().err
    assert totals()["Uno Peón"] == 12


@pytest.mark.parametrize(("sheet", "heading"), [("Students", "ties-met"), ("ties-met", "Mark")])
def test_an_automatic_mark_can_be_changed_on_either_sheet(marked, sheet, heading):
    enter(sheet, "Uno Peón", heading, 0)
    assert [totals()["Uno Peón"] for _ in range(2)] == [10.5, 10.5]
    enter("ties-met", "Uno Peón", "Mark", None)
    assert totals()["Uno Peón"] == 11.5


def test_two_new_marks_for_one_question_stop_the_run(marked, capsys):
    enter("Students", "Uno Peón", ESSAY, 1)
    enter(ESSAY, "Uno Peón", "Mark", 2)
    assert "one new mark for greedy-promise on Students" in refusal(capsys)


@pytest.mark.parametrize(
    ("sheet", "heading", "instead"),
    [
        ("Students", "Total", "Your total or Adjustment"),
        (ESSAY, "If left blank", "Mark"),
        (ESSAY, "Work", "Comment"),
    ],
)
def test_typing_over_a_white_cell_stops_the_run_until_it_is_emptied(
    marked, sheet, heading, instead, capsys
):
    enter(sheet, "Uno Peón", heading, 1)
    assert f"move it to {instead} and" in refusal(capsys)
    enter(sheet, "Uno Peón", heading, None)
    assert totals()["Uno Peón"] == 11.5


def test_own_columns_own_sheets_and_an_own_rubric_are_kept(marked):
    with editing() as book:
        book["Students"]["Z3"], book["Students"]["Z4"] = "Tutor", "B"
        book.create_sheet("Mine", 0)["A1"] = "=1+1"
        book[ESSAY]["G2"] = "My rubric."
        first = book["Students"]["A4"].value
    for _ in range(2):
        totals(roster=LIST)
    book = openpyxl.load_workbook(BOOK)
    assert rows_of("Students")[first]["Tutor"] == "B"
    assert (book["Mine"]["A1"].value, book[ESSAY]["G2"].value) == ("=1+1", "My rubric.")


def rename_and_lose_the_title(book):
    book[ESSAY]["A1"] = None
    book[ESSAY].title = "Essay"


def percentage(book):
    cell = book["Students"].cell(4, column(book["Students"], "Adjustment"), -0.1)
    cell.number_format = "0%"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (percentage, "has a percentage under Adjustment"),
        (lambda book: book["What was hard"].cell(5, 2, "!"), "Cell B5 of What was hard"),
        (lambda book: book[ESSAY].delete_rows(3), "has lost its headings"),
        (lambda book: book["Students"].delete_rows(1), "type it back above the headings"),
        (lambda book: book["Students"].merge_cells("A4:B4"), "B4 of Students is merged"),
        (rename_and_lose_the_title, "the sheet Essay has lost its title"),
        (lambda book: book.copy_worksheet(book[ESSAY]), "are for the same thing"),
        (lambda book: book[ESSAY].delete_cols(2), "has lost its headings"),
        (lambda book: book["Record"].delete_rows(4), "hidden sheet Record"),
    ],
)
def test_what_would_be_lost_or_misread_stops_the_run(marked, edit, message, capsys):
    with editing() as book:
        edit(book)
    assert message in refusal(capsys)


@pytest.mark.parametrize("name", ["~$marks.xlsx", ".~lock.marks.xlsx#", "marks.ods"])
def test_marks_that_may_not_be_in_the_file_yet_stop_the_run(marked, name, capsys):
    Path("marks", name).touch()
    assert name in refusal(capsys)


def test_a_workbook_without_its_record_still_counts(marked):
    with editing() as book:
        book.remove(book["Record"])
    assert totals()["Uno Peón"] == 11.5
    assert "changed since" not in rows_of("Students")["Uno Peón"]["Notes"]


def test_an_adjustment_stays_on_top_of_later_marks(marked):
    enter("Students", "Uno Peón", "Adjustment", "−1,5")
    enter("Students", "Łukasz Dos", "Adjustment", 5)
    assert totals() == {"Uno Peón": 10, "Łukasz Dos": 14, "Tres de la Torre": 13}
    enter(ESSAY, "Uno Peón", "Mark", 2)
    assert totals()["Uno Peón"] == 11.5


@pytest.mark.parametrize(("heading", "value"), [("Mark", 1), ("Check again", None)])
def test_a_resubmission_is_flagged_until_the_teacher_has_looked(marked, heading, value):
    def is_flagged():
        totals(files(Uno=f"{WORDS} New."))
        return "changed since you marked" in rows_of("Students")["Uno Peón"]["Notes"]

    assert [is_flagged(), is_flagged(), is_flagged()] == [True] * 3
    enter(ESSAY, "Uno Peón", heading, value)
    assert not is_flagged()


def test_what_a_run_found_is_remembered_until_the_notebook_changes():
    download = {moodle("A", 1): lesson("A", RIGHT_AREA.replace("n * n", "n"))}
    assert totals(download) == {"A": 1}
    assert totals(download, "--run") == totals(download) == totals(download) == {"A": 0}
    assert [name for name in rows_of("Students")["A"] if "area" in name] == ["area (run again)"]
    assert totals({moodle("A", 1): lesson("A")}) == {"A": None}
    assert "Mark again with --run" in rows_of("Students")["A"]["Notes"]


def test_each_run_lists_the_grades_that_changed_and_why(marked, capsys):
    def changes(download, *flags):
        capsys.readouterr()
        mark(download, *flags)
        return [line for line in capsys.readouterr().out.splitlines() if ": from " in line]

    assert changes(files(), "--completion") == []
    enter(ESSAY, "Uno Peón", "Mark", 1)
    download = files(Tres="")
    del download[moodle("Łukasz Dos", 2)]
    assert changes(download, "--completion") == [
        "Tres de la Torre: from 13 to 9, because their notebook has changed in "
        "first-difference, greedy-promise.",
        "Uno Peón: from 11.5 to 12, because you changed greedy-promise.",
        "Łukasz Dos: from 13 to no grade, because they are not in this download.",
    ]
    assert changes(download)[1].endswith("12 to no grade, because this run has no --completion.")


@pytest.mark.parametrize("sheet", ["Students", ESSAY])
def test_a_released_workbook_that_was_partly_sorted_stops_the_run(sheet, capsys):
    shutil.copytree(RELEASED, "marks")
    with editing() as book:
        reorder(book[sheet], [1, 0], 5)
    assert "may have been sorted" in refusal(capsys, "--sample")


def test_a_released_workbooks_marks_follow_their_students_without_the_roster(capsys):
    shutil.copytree(RELEASED, "marks")
    before = {name: row["Total"] for name, row in rows_of("Students").items() if row["File"]}
    assert main(["mark", "marks/sample-download.zip"]) == 0
    assert {name: rows_of("Students")[name]["Total"] for name in before} == before
    assert "changed since" not in capsys.readouterr().out


MARKS = {"ties-met": (1, 1), "ties-met working": (1, 0), ESSAY: (2, 2)}  # the most, and automatic


class Teacher:
    """Edits and marks at random, and keeps their own account of what should count."""

    def __init__(self, seed):
        self.random, self.layout = random.Random(seed), ["moodle", "folder"][seed % 2]
        self.marks, self.adjustments, self.on_paper = {}, {}, {}
        self.writing, self.roster = {}, None
        self.run()

    def type_a_mark(self):
        name, title = self.random.choice(NAMES), self.random.choice(list(MARKS))
        value = self.random.choice([0, 0.5, MARKS[title][0], None])
        enter(title, name, "Mark", value)
        self.marks[name, title] = value

    def type_over_a_mark(self):
        self.run()
        name = self.random.choice(NAMES)
        enter("Students", name, "ties-met", 0.25)
        self.marks[name, "ties-met"] = 0.25
        self.run()

    def empty_a_mark_on_students(self):
        self.run()
        name = self.random.choice(NAMES)
        enter("Students", name, "ties-met", None)
        self.marks[name, "ties-met"] = None
        self.run()

    def adjust(self):
        name = self.random.choice(NAMES)
        self.adjustments[name] = self.random.choice([-2, -0.5, None])
        enter("Students", name, "Adjustment", self.adjustments[name])

    def add_work_on_paper(self):
        name = f"Paper {len(self.on_paper)}"
        self.on_paper[name] = self.random.randrange(15)
        add_row("Students", Student=name, Your_total=self.on_paper[name])

    def sort(self):
        with editing() as book:
            sheet = book[self.random.choice(["Students", *MARKS])]
            reorder(sheet, self.random.sample(range(3), 3))

    def sort_some_columns_and_undo_it(self):
        saved = BOOK.read_bytes()
        with editing() as book:
            sheet = book[self.random.choice(["Students", *MARKS])]
            reorder(sheet, [1, 2, 0], self.random.randrange(1, column(sheet, "Key")))
        assert main(["mark", "download.zip", "--completion"]) == 2
        BOOK.write_bytes(saved)

    def rename_or_delete(self):
        self.run()
        with editing() as book:
            book[self.random.choice(list(MARKS))].delete_rows(self.random.randrange(4, 7))
            book[title := self.random.choice(list(MARKS))].title = "Question"
        self.run()
        with editing() as book:
            book["Question"].title = title

    def change_the_roster(self):
        self.roster = self.random.choice([None, LIST, LIST.replace("100", "200")])

    def take_a_resubmission(self):
        self.writing[self.random.choice(NAMES).split()[0]] = self.random.choice(
            [f"{WORDS} A.", f"{WORDS} B."]
        )

    def run(self):
        expected = {name: 13 + (self.adjustments.get(name) or 0) for name in NAMES}
        for (name, title), value in self.marks.items():
            expected[name] += 0 if value is None else value - MARKS[title][1]
        found = totals(files(self.layout, **self.writing), roster=self.roster)
        assert found == expected | self.on_paper


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.exhaustive) for n in range(2, 60))]
)
def test_any_sequence_of_edits_and_runs_gives_the_teachers_own_account(seed):
    teacher = Teacher(seed)
    steps = [name for name in vars(Teacher) if not name.startswith("_")]
    for step in teacher.random.choices([*steps, "type_a_mark", "type_a_mark"], k=16):
        getattr(teacher, step)()
    teacher.run()
