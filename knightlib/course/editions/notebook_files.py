"""The one way that a notebook is read, and the one way that it is written."""

import json
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from knightlib.course.editions.notebook_format import STAMP
from knightlib.files.text import read_bytes
from knightlib.files.writing import write_file

MAX_BYTES = 100_000_000
SIGNS_OF_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
UNREADABLE = "{} cannot be read as a notebook. Choose an .ipynb file that opens in JupyterLab."


def notebook_in(data: bytes) -> NotebookNode:
    """Each cell's source is one text. It raises one of SIGNS_OF_DAMAGE if this is no notebook.

    Editors save notebooks that break nbformat's rules in harmless ways, so those are not applied.
    """
    notebook: NotebookNode = nbformat.from_dict(json.loads(data))
    if not isinstance(notebook.setdefault("metadata", NotebookNode()).get(STAMP, {}), dict):
        raise TypeError("stamp")
    for cell in notebook.cells:
        cell.source = "".join(cell.source)
        tags = cell.setdefault("metadata", NotebookNode()).get("tags", [])
        if not all(isinstance(text, str) for text in (cell.cell_type, cell.get("id", ""), *tags)):
            raise TypeError("cell")
    return notebook


def read_notebook(path: Path) -> NotebookNode:
    try:
        return notebook_in(read_bytes(path, MAX_BYTES))
    except SIGNS_OF_DAMAGE:
        raise ValueError(UNREADABLE.format(path)) from None


def write_notebook(notebook: NotebookNode, path: Path, *, replace: bool = False) -> None:
    write_file(path, notebook_bytes(notebook), replace=replace)


def notebook_bytes(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()
