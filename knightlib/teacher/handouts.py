"""Turn a solved notebook into the edition that students get."""

import re
from copy import deepcopy

import nbformat
from nbformat import NotebookNode

from knightlib.teacher.hand_ins import FORMAT, read_submission

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
SOLVED_BLOCK = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION$", re.M | re.S)
SOLVED_VALUE = re.compile(r"^(\w+ = ).*  # SOLUTION$", re.M)
INVITATION = "✎ *Click the box below and type your answer.*"


def is_written(cell: NotebookNode) -> bool:
    return any(tag.startswith("written:") for tag in cell.metadata.get("tags", []))


def cleared(notebook: NotebookNode, lesson: str, edition: str) -> NotebookNode:
    """A copy with no outputs, stamped with what `knightlib collect` should find in it."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in ("tags",) if cell.metadata.get(key)}
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        holds_work = is_written(cell) or re.search(r"\.(check|report|homework)\(", cell.source)
        if edition == "student" and holds_work:
            cell.metadata.deletable = False  # or a stray x, outside the editor, cuts it out
    found = read_submission(notebook)
    stamp = {"format": FORMAT, "lesson": lesson, "edition": edition}
    stamp |= {"exercises": list(found.statuses), "written": list(found.written)}
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python"},
        "knightlib": stamp,
    }
    return notebook


def student_edition(solved: NotebookNode, lesson: str) -> NotebookNode:
    cells: list[NotebookNode] = []
    for cell in deepcopy(solved.cells):
        if is_written(cell):
            cells[-1].source += f"\n\n{INVITATION}"
            # A raw cell takes typing after one click. In a Markdown cell it becomes shortcuts.
            cell.cell_type, cell.source = "raw", ""
        elif cell.cell_type == "code":
            cell.source = SOLVED_BLOCK.sub(r"\1...  # your code here", cell.source)
            cell.source = SOLVED_VALUE.sub(r"\1...  # your answer here", cell.source)
        cells.append(cell)
    return cleared(nbformat.v4.new_notebook(cells=cells), lesson, "student")
