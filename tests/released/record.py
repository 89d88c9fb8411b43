"""Record a release, in a clean checkout of it: python -m tests.released.record"""

import inspect
import json
import subprocess
import zipfile
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import openpyxl

import knightlib as kl
from knightlib.cli import main
from knightlib.course import notebooks

METHODS = ["Tally.from_lengths", "Board.neighbours", "Board.square", "Board.name", "Board.is_light"]
STUDENTS = [("Student 01", ""), ("20260042", ""), ("Ñu Łøp", ""), ("Ñu Łøp", "2027 spring")]


def default_of(parameter):
    return getattr(parameter.default, "__name__", None) or repr(parameter.default)


class Written(str):
    """A default value, shown in a signature as it is written."""

    __repr__ = str.__str__


def signature_of(name):
    plain = []
    for parameter in inspect.signature(attrgetter(name)(kl)).parameters.values():
        if parameter.default is not parameter.empty:
            parameter = parameter.replace(default=Written(default_of(parameter)))
        plain.append(parameter.replace(annotation=parameter.empty))
    return f"{name}{inspect.Signature(plain)}"


def callables():
    names = [*kl.__all__, *METHODS]
    names += [f"plots.{name}" for name in kl.plots.__all__]
    names += [f"rules.{name}" for name in kl.rules.__all__]
    for name in names:
        value = attrgetter(name)(kl)
        is_error = isinstance(value, type) and issubclass(value, Exception)
        if callable(value) and not is_error:
            yield name


def record_notebooks(folder):
    (folder / "notebooks").mkdir()
    exercises = {}
    for path in [*notebooks(solved=True), *notebooks()[8:]]:
        notebook = nbformat.read(path, 4)
        if path.parent.name == "solutions":
            exercises[path.stem] = notebook.metadata.knightlib.exercises
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        (folder / f"notebooks/{path.stem}.txt").write_text("\n# %%\n".join(code), "utf-8")
    write_table(folder / "exercises.json", exercises)
    with zipfile.ZipFile(folder / "handouts.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in notebooks():
            archive.write(path, path.name)


def record_homework(folder):
    rows = []
    for title in (path.stem for path in notebooks() if path.stem.startswith("homework")):
        for student, term in STUDENTS:
            settings = kl.homework(title, student, term=term).settings_text()
            rows.append([title, student, settings, term])
    write_table(folder / "homework.json", rows)


def record_marking(folder):
    """The sample class, a workbook with something in every kind of yellow cell, and its grades."""
    with TemporaryDirectory() as scratch:
        out = Path(scratch)
        main(["mark", "--sample", "--out", scratch])
        book = openpyxl.load_workbook(out / "marks.xlsx")
        for sheet in book.worksheets[:-1]:
            type_into(sheet)
        book.save(out / "marks.xlsx")
        main(["mark", "--sample", "--out", scratch])
        (folder / "marking").mkdir()
        for name in "sample-download.zip", "sample-worksheet.csv", "marks.xlsx", "grades.csv":
            (folder / "marking" / name).write_bytes((out / name).read_bytes())


def type_into(sheet):
    headings = [cell.value for cell in sheet[3]]
    for number, cells in enumerate(sheet.iter_rows(min_row=4)):
        row = dict(zip(headings, cells, strict=True))
        row["Comment"].value = f"Comment {number} on {sheet.title}"
        if "Mark" in row:
            row["Mark"].value = number % 3 / 2
        elif row["Student"].value == "Sample Pawn":
            row["Your total"].value = 7.5


def write_table(path, table):
    path.write_text(json.dumps(table, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    folder = Path(__file__).with_name(commit)
    folder.mkdir()
    signatures = "".join(f"{signature_of(name)}\n" for name in callables())
    (folder / "signatures.txt").write_text(signatures, "utf-8")
    record_notebooks(folder)
    record_homework(folder)
    record_marking(folder)
    kl.save_tally(kl.squares_reached(5, walks=100, patience=30, seed=1), folder / "tally.csv")
