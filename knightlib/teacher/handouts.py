"""Turn a solved notebook into the edition that students get."""

import json
import re
from copy import deepcopy
from hashlib import sha256
from itertools import takewhile
from textwrap import wrap

import nbformat
from nbformat import NotebookNode

from knightlib.exercises.functions import GAP
from knightlib.exercises.registry import exercises
from knightlib.teacher.hand_ins import FORMAT, read_submission

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
SOLVED_BLOCK = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION$", re.M | re.S)
SOLVED_VALUE = re.compile(r"^(\w+ = ).*  # SOLUTION$", re.M)
REPORT = re.compile(r'(kl\.report\("[^"]*", name="[^"]*")[^)]*\)')
KEPT = ("tags", "jupyter")  # the second says that a cell is collapsed
FURTHER = "## Going further"
COMPARE = "When you have written yours, open this to compare."
LAST_HELP = "Still stuck after the hints? Here are the lines of one solution, shuffled."
INVITATION = "✎ *Click the box below and type your answer.*"


def is_written(cell: NotebookNode) -> bool:
    return any(tag.startswith("written:") for tag in cell.metadata.get("tags", []))


def cleared(notebook: NotebookNode, lesson: str, edition: str) -> NotebookNode:
    """A copy with no outputs, stamped with what `knightlib collect` should find in it."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in KEPT if cell.metadata.get(key)}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        holds_work = is_written(cell) or re.search(r"\.(check|report|homework)\(", cell.source)
        if edition == "student" and holds_work:
            cell.metadata.deletable = False  # or a stray x, outside the editor, cuts it out

    found, core = read_submission(notebook), _core_ids(notebook)
    further = [id for id in found.statuses if id not in core]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = REPORT.sub(lambda call: _report(call[1], core, further), cell.source)
    predictions = [id for id in found.statuses if id in exercises() and exercises()[id].reply]
    stamp = {
        "format": FORMAT,
        "lesson": lesson,
        "edition": edition,
        "exercises": [id for id in found.statuses if id not in predictions],
        "predictions": predictions,
        "further": further,
        "written": list(found.written),
    }
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        "knightlib": stamp,
    }
    return notebook


def _core_ids(notebook: NotebookNode) -> list[str]:
    core = takewhile(lambda cell: not cell.source.startswith(FURTHER), notebook.cells)
    return list(read_submission({"cells": list(core)}).statuses)


def _report(opening: str, core: list[str], further: list[str]) -> str:
    """The call of kl.report, told which exercises this very notebook has."""
    parts = {"core": core, "further": further}
    lists = [f"{name}={json.dumps(ids)}," for name, ids in parts.items() if ids]
    lines = [line for text in lists for line in wrap(text, 88, break_on_hyphens=False)]
    return "\n          ".join([f"{opening},", *lines]).removesuffix(",") + ")"


def student_edition(solved: NotebookNode, lesson: str) -> NotebookNode:
    """Solutions come out. Each is left folded below its cell: a text whole, and code shuffled."""
    cells: list[NotebookNode] = []
    for cell in deepcopy(solved.cells):
        summary, folded = "", ""
        if is_written(cell):
            cells[-1].source += f"\n\n{INVITATION}"
            summary, folded = COMPARE, cell.source.removeprefix("✎").strip()
            # A raw cell takes typing after one click. In a Markdown cell it becomes shortcuts.
            cell.cell_type, cell.source = "raw", ""
        elif cell.cell_type == "code":
            summary, folded = LAST_HELP, _shuffled(cell.source)
            cell.source = SOLVED_BLOCK.sub(rf"\1{GAP}", cell.source)
            cell.source = SOLVED_VALUE.sub(r"\1...  # your answer here", cell.source)
        cells.append(cell)
        if folded:
            text = f"<details><summary>{summary}</summary>\n\n{folded}\n\n</details>"
            cells.append(nbformat.v4.new_markdown_cell(text, id=f"{cell.id[:50]}-help"))
    return cleared(nbformat.v4.new_notebook(cells=cells), lesson, "student")


def _shuffled(source: str) -> str:
    blocks = (block for _, block in SOLVED_BLOCK.findall(source))
    lines = [line for block in blocks for line in block.splitlines() if line.strip()]
    # Sorting by a hash shuffles alike on every Python, so a rebuild changes nothing.
    mixed = sorted(lines, key=lambda line: sha256(line.encode()).digest())
    mixed = mixed[::-1] if mixed == lines else mixed
    return "\n".join(["```python", *mixed, "```"]) if lines else ""
