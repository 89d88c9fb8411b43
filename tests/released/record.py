"""Record what users store with a release: python -m tests.released.record

Run it in a clean checkout of the release. It needs what `pytest -m site` needs.
"""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import openpyxl
from nbclient import NotebookClient

import knightlib as kl

NAMES = [("Student 01", ""), ("20260042", ""), ("Ñu Łøp", ""), ("Ñu Łøp", "2027 spring")]
LESSON = "04-warnsdorff"
HOMEWORK_ANSWERS = Path(__file__).with_name("homework_answers.txt")


def knightlib(*words):
    subprocess.run([sys.executable, "-m", "knightlib", *map(str, words)], check=True)


def write_json(path, value):
    path.write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", "utf-8")


def homework_answers():
    """The code that gives each variable of a homework its value."""
    blocks = HOMEWORK_ANSWERS.read_text("utf-8").strip().split("\n\n")
    return dict(block.removeprefix("# ").split("\n", 1) for block in blocks)


def hand_in(path, student, share):
    """The notebook after a student has answered that share of it, from the top, and run it."""
    notebook = nbformat.read(path, 4)
    solved = path.parent / "solutions" / path.name
    models = {}
    if solved.exists():
        models = {cell.id: cell.source for cell in nbformat.read(solved, 4).cells}
    for cell in notebook.cells[: round(share * len(notebook.cells))]:
        if any(tag.startswith("written:") for tag in cell.metadata.get("tags", [])):
            cell.source = f"This is what {student} wrote in cell {cell.id}."
        elif cell.cell_type == "code" and "..." in cell.source:
            cell.source = re.sub(
                r"(?m)^ *# \w+ SOLUTION\n|  # SOLUTION$", "", answered(cell, models)
            )
    for cell in notebook.cells:
        cell.source = re.sub(r'\b(name|student)=""', rf'\1="{student}"', cell.source)
    NotebookClient(notebook, record_timing=False).execute()
    notebook.metadata.pop("widgets", None)  # JupyterLab does not save them
    return nbformat.writes(notebook)


def answered(cell, models):
    if cell.id in models:
        return models[cell.id]
    return re.sub(r"(\w+) = \.\.\..*", lambda gap: homework_answers()[gap[1]], cell.source)


def record_hand_ins(folder, scratch):
    """A download for one lesson and for each homework. One student did all, and one did half."""
    knightlib("copy", scratch / "en", "--solutions")
    knightlib("copy", scratch / "es", "--solutions", "--language", "es")
    (folder / "hand-ins").mkdir()
    for path in [scratch / "en" / f"{LESSON}.ipynb", *scratch.glob("en/homework*")]:
        with zipfile.ZipFile(
            folder / f"hand-ins/{path.stem}.zip", "w", zipfile.ZIP_DEFLATED
        ) as zip:
            zip.writestr(f"all/{path.name}", hand_in(path, "Student 01", 1))
            zip.writestr(f"half/{path.name}", hand_in(scratch / "es" / path.name, "Ñu Łøp", 0.5))


def record_grades(folder, scratch):
    grades = {}
    for download in sorted(folder.glob("hand-ins/*.zip")):
        out = scratch / download.stem
        knightlib("mark", download, "--out", out, "--completion")
        grades[download.stem] = (out / "grades.csv").read_text("utf-8-sig").splitlines()[1:]
    write_json(folder / "grades.json", grades)


def record_settings(folder, scratch):
    titles = sorted(path.stem for path in scratch.glob("en/homework*"))
    rows = [
        [title, student, kl.homework(title, student, term=term).settings_text(), term]
        for title in titles
        for student, term in NAMES
    ]
    write_json(folder / "homework.json", rows)


def record_marking(folder, scratch):
    """The sample class, a workbook with something in every kind of yellow cell, and its grades."""
    out = scratch / "marking"
    knightlib("mark", "--sample", "--out", out)
    book = openpyxl.load_workbook(out / "marks.xlsx")
    for sheet in book:
        if "Comment" in [cell.value for cell in sheet[3]]:
            type_into(sheet)
    book.save(out / "marks.xlsx")
    knightlib("mark", "--sample", "--out", out)
    unneeded = shutil.ignore_patterns("feedback.zip", "marks-before.xlsx")
    shutil.copytree(out, folder / "marking", ignore=unneeded)


def type_into(sheet):
    headings = [cell.value for cell in sheet[3]]
    for number, cells in enumerate(sheet.iter_rows(min_row=4)):
        row = dict(zip(headings, cells, strict=True))
        row["Comment"].value = f"Comment {number} on {sheet.title}"
        if "Mark" in row:
            row["Mark"].value = number % 3 / 2
        elif row["Student"].value == "Sample Pawn":
            row["Your total"].value = 7.5
        elif row["Student"].value == "Sample Queen":
            row["Adjustment"].value = -1


def record_browser_storage(folder, scratch):
    """A student has answered one exercise of lesson 1 on the site, and has saved a tally."""
    from tests.browser.lab import chromium, new_page
    from tests.site import offline_pyodide
    from tests.site.test_visiting import KNIGHT_MOVE, answer
    from tests.site.visiting import Visit, hosting

    (scratch / "pyodide").mkdir()
    knightlib("site", scratch / "site", "--pyodide", offline_pyodide.make(scratch / "pyodide"))
    with chromium() as browser, hosting(scratch / "site") as address:
        visit = Visit(new_page(browser), address).run_all()
        cell = visit.cell("def is_knight_move")
        answer(cell, 1, KNIGHT_MOVE)
        cell.get_by_text("✓ Right.").wait_for()
        visit.printed("kl.save_tally(kl.squares_reached(3), 'mine.csv')")
        visit.wait_until_saved()
        (storage,) = visit.page.context.storage_state(indexed_db=True)["origins"]
    del storage["origin"]  # its port is different each time
    write_json(folder / "browser-storage.json", storage)


def record_tally(folder, scratch):
    kl.save_tally(kl.squares_reached(5, walks=100, patience=30, seed=1), folder / "tally.csv")


if __name__ == "__main__":
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    release = Path(__file__).with_name(commit)
    release.mkdir()
    with TemporaryDirectory() as temporary:
        for record in (
            record_hand_ins,
            record_grades,
            record_settings,
            record_marking,
            record_tally,
            record_browser_storage,
        ):
            record(release, Path(temporary))
