"""Made-up downloads, and the results of marking them."""

import csv
import json
import re
import zipfile
from functools import cache
from pathlib import Path

import nbformat
import openpyxl
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from knightlib.classroom.marking import sample_class
from knightlib.commands import main
from knightlib.course.contents import notebooks

TITLE = sample_class.TITLE
FILE = f"{TITLE}.ipynb"
WORDS = "It is quick, but it can fail."  # enough for --completion, and too few to seem copied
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


AREA = """@kl.exercise("area", "Multiply.")
def check_area(area):
    assert area(3) == 9, "A 3×3 board has 9 squares."
"""
RIGHT_AREA = 'def area(n):\n    return n * n\n\nkl.check("area", area)'


def lesson(name, *cells, saved="right"):
    """A teacher's lesson with one exercise. Its file says `saved`, whatever the `cells` do."""
    sources = ["import knightlib as kl", AREA, *(cells or [RIGHT_AREA])]
    code = [new_code_cell(source) for source in [*sources, f"kl.report('mine', name={name!r})"]]
    record = {"knightlib": {"exercise": "area", "status": saved}}
    for count, cell in enumerate(code, start=1):
        cell.execution_count = count
        if 'kl.check("area"' in cell.source:
            cell.outputs = [nbformat.v4.new_output("display_data", {}, metadata=record)]
    return nbformat.writes(new_notebook(cells=code)).encode()


def really_run(name, answers, writing=WORDS):
    """Homework 2 after Run All in a kernel. `answers` has the code that sets each variable."""
    notebook = nbformat.read(next(path for path in notebooks() if path.stem == TITLE), 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace('student=""', f"student={name!r}")
        if cell.cell_type == "raw":
            cell.source = writing
        for variable, code in answers.items():
            gap = rf"(?m)^{variable} = \.\.\..*"
            cell.source = re.sub(gap, lambda _, code=code: code, cell.source)
    return nbformat.writes(NotebookClient(notebook, allow_errors=True).execute()).encode()


def rows_of(name):
    """By their first cell. A row that has only that belongs to nobody."""
    sheet = openpyxl.load_workbook("marks/marks.xlsx")[name]
    _, _, headings, *rows = sheet.values
    return {row[0]: dict(zip(headings, row, strict=True)) for row in rows if set(row[1:]) != {None}}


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


TIES = """def ties():
    path = list(kl.walk(work.board, work.start, rule=kl.rules.warnsdorff, order=work.order))
    for step in range(1, len(path)):
        moves = kl.Walk(work.board, path[:step]).open_moves
        counts = [len(kl.Walk(work.board, path[:step] + [move]).open_moves) for move in moves]
        yield counts.count(min(counts)) > 1
"""
HONEST = {
    "fixed_reach": f"fixed_reach = {sample_class.WORKING['fixed-reach']}",
    "last_square": f"last_square = {sample_class.WORKING['last-square']}",
    "ties_met": f"{TIES}ties_met = sum(ties())",
    "tours_found": f"tours_found = {sample_class.WORKING['tours-found']}",
    "table": f"table = {sample_class.WORKING['rules-table']}",
}
# The same answers, by code that a reading of it could get wrong.
ROUNDABOUT = HONEST | {
    "fixed_reach": f"kl.walk?\n{HONEST['fixed_reach']}",
    "last_square": f"""def fill():
    last_square.extend({sample_class.WORKING["last-square"]})
last_square = []
fill()""",
    "ties_met": f"""{TIES}def count():
    global ties_met
    ties_met += sum(ties())
ties_met = 0
count()""",
    "tours_found": f"tours_found = %time {sample_class.WORKING['tours-found']}",
    "table": f"%time {HONEST['table']}",
}
STYLES = {  # the code, and the writing
    "honest": (HONEST, WORDS),
    "roundabout": (ROUNDABOUT, WORDS),
    "junk": ({variable: f"{variable} = 1+1" for variable in HONEST}, "idk"),
}


@cache
def run_in_style(name, style):
    return really_run(name, *STYLES[style])
