"""A run writes our own cells of marks.xlsx, and leaves the rest as the teacher left it."""

import shutil
import subprocess
import zipfile
from itertools import pairwise
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from knightlib.commands import main
from tests.classroom.marking.classes import WORDS, enter, grades, homework, moodle, rows_of, zipped
from tests.classroom.marking.test_typed_cells import (
    BOOK,
    ESSAY,
    editing,
    files,
    refusal,
    reorder,
    totals,
)

pytestmark = pytest.mark.workbook
LATE = {moodle("Cuatro Alfil", 4): homework("Cuatro Alfil", writing=WORDS)}
FORMULAS = {"A1": "=Alumnos!B4", "A2": "=AVERAGE(Alumnos!B4:B6)"}


def run(download):
    assert main(["mark", zipped(download), "--completion"]) == 0
    return {row["Student"]: row["Grade"] for row in grades()}


def make_it_their_own():
    totals()
    enter(ESSAY, "Uno Peón", "Mark", "0,5")
    with editing() as book:
        students = book["Students"]
        reorder(students, [2, 0, 1])
        students.title = "Alumnos"
        students["B4"].fill = PatternFill("solid", fgColor="FFFF0000")
        students["A4"].comment = Comment("Ask them.", "")
        students["J1"], students["X3"], students["X4"] = "Spring", "Doubled", "=2*B4"
        students["A7"], students["B7"] = "Class mean", "=AVERAGE(B4:B6)"
        students["C7"] = "=SUM(C4:C6)"
        students.sheet_properties.tabColor = "FF00FF00"
        mine = book.create_sheet("Mine", 0)
        for place, formula in FORMULAS.items():
            mine[place] = formula
        mine["A3"] = CellRichText("Partly ", TextBlock(InlineFont(color="FFFF0000"), "red"))
        for sheet in mine, students:
            chart = BarChart()
            chart.add_data(Reference(students, min_col=2, min_row=4, max_row=6))
            chart.style, chart.roundedCorners = 3 + len(sheet.title), False
            sheet.add_chart(chart, "D12")


def layout():
    """All that a run must leave alone."""
    book = openpyxl.load_workbook(BOOK, rich_text=True)
    students = book["Alumnos"]
    with zipfile.ZipFile(BOOK) as archive:
        charts = sorted(archive.read(n) for n in archive.namelist() if "charts/chart" in n)
    return {
        "sheets": book.sheetnames,
        "cells": [students[p].value for p in ("A4", "A5", "A6", "A7", "B7", "C7", "J1", "X4")],
        "own sheet": [repr(row) for row in book["Mine"].values],
        "colours": (students["B4"].fill.fgColor.rgb, students.sheet_properties.tabColor.rgb),
        "note": students["A4"].comment.text,
        "marks": [row[1] for row in book[ESSAY].values][:6],
        "charts": charts,
    }


def test_order_names_colours_formulas_and_charts_stay():
    make_it_their_own()
    before = layout()
    assert len(before["charts"]) == 2
    for download in files(), files() | LATE, files(), files() | LATE:
        assert run(download)["Uno Peón"] == "11.5"
        assert layout() == before
    students = openpyxl.load_workbook(BOOK)["Alumnos"]
    assert [cell.value for cell in students["A"][7:]] == ["Cuatro Alfil"]
    assert students["B8"].value == 13


def saved_by_libreoffice(path):
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", path]
    subprocess.run(command, check=True, capture_output=True)
    return Path("saved", path.name)


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed.")
def test_a_round_trip_through_libreoffice():
    make_it_their_own()
    shutil.copy(saved_by_libreoffice(BOOK), BOOK)
    before = layout()
    assert run(files(Uno=f"{WORDS} New.") | LATE)["Uno Peón"] == "11.5"
    assert layout() == before
    for sheet in openpyxl.load_workbook(BOOK):  # Excel refuses columns that overlap
        runs = sorted((each.min, each.max) for each in sheet.column_dimensions.values())
        assert all(one[1] < other[0] for one, other in pairwise(runs))
    book = openpyxl.load_workbook(saved_by_libreoffice(BOOK), data_only=True)
    assert [book["Mine"][place].value for place in FORMULAS] == [13, 12.5]
    assert not book[ESSAY].column_dimensions["E"].hidden  # Check again


@pytest.mark.parametrize("name", ["Students", ESSAY])
def test_marks_count_on_a_renamed_sheet_with_a_row_and_a_column_inserted(name):
    totals()
    enter(ESSAY, "Uno Peón", "Mark", 0.5)
    enter("Students", "Uno Peón", "Adjustment", -1)
    with editing() as book:
        sheet = book[name]
        for merged in list(sheet.merged_cells.ranges):
            sheet.unmerge_cells(merged.coord)
        sheet.insert_rows(1)
        sheet.insert_cols(1)
        sheet.title, sheet["A1"] = "Renamed", "My heading"
        names = book.sheetnames
    assert [run(files())["Uno Peón"] for _ in range(2)] == ["10.5", "10.5"]
    book = openpyxl.load_workbook(BOOK)
    assert (book.sheetnames, book["Renamed"]["A1"].value) == (names, "My heading")


def test_emptying_a_mark_that_was_typed_over_removes_it():
    totals()
    enter("Students", "Uno Peón", ESSAY, 0.5)
    assert totals()["Uno Peón"] == 11.5
    enter("Students", "Uno Peón", ESSAY, None)
    assert [totals()["Uno Peón"] for _ in range(2)] == [13, 13]
    assert rows_of(ESSAY)["Uno Peón"]["Mark"] is None


def test_a_deleted_yellow_column_comes_back_with_its_entries():
    totals()
    enter("Students", "Uno Peón", "Adjustment", -1)
    totals()
    with editing() as book:
        book["Students"].delete_cols(3)
    assert [totals()["Uno Peón"] for _ in range(2)] == [12, 12]


def test_a_shape_that_would_be_lost_stops_the_run(capsys):
    make_it_their_own()
    with zipfile.ZipFile(BOOK) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    drawing = "xl/drawings/drawing1.xml"
    parts[drawing] = parts[drawing].replace(b"<clientData", b"<sp></sp><clientData")
    zipped(parts, BOOK)
    assert "has a text box, a shape" in refusal(capsys)
