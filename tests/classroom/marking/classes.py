"""Made-up downloads, and the results of marking them."""

import csv
import json
import zipfile
from functools import cache
from pathlib import Path

import openpyxl

from knightlib.classroom.marking import sample_class
from knightlib.commands import main

TITLE = sample_class.TITLE
FILE = f"{TITLE}.ipynb"
homework = cache(sample_class.made_up_homework)


def moodle(name, id, file=FILE):
    return f"{name}_{id}_assignsubmission_file/{file}"


def zipped(files, name="download.zip"):
    with zipfile.ZipFile(name, "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return name


def edited(content, change):
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        change(cell)
    return json.dumps(notebook).encode()


def rows_of(name):
    sheet = openpyxl.load_workbook("marks/marks.xlsx")[name]
    _, _, headings, *rows = sheet.values
    return {row[0]: dict(zip(headings, row, strict=True)) for row in rows}


def mark(files, *flags, roster=None):
    """Returns each student's row of the workbook."""
    if roster:
        Path("roster.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    assert main(["mark", zipped(files), *flags, *["--roster", "roster.csv"] * bool(roster)]) == 0
    return rows_of("Students")


def enter(sheet_name, student, column, value):
    book = openpyxl.load_workbook("marks/marks.xlsx")
    headings = [cell.value for cell in book[sheet_name][3]]
    row = next(row for row in book[sheet_name] if row[0].value == student)
    row[headings.index(column)].value = value
    book.save("marks/marks.xlsx")


def grades():
    with Path("marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
