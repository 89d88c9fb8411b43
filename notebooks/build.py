"""Rebuild the notebooks: python notebooks/build.py [the start of a name, such as 03] ...

The lessons in solutions/ are the ones to edit. This runs each, saves it with its outputs, and
writes the student edition. The other notebooks are their own source, and are only stamped and
cleared.
"""

import re
import sys
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from nbclient import NotebookClient
from nbformat import NotebookNode

from knightlib.course.editions.handout import hand_out
from knightlib.course.editions.notebook_files import read_notebook, write_notebook
from knightlib.course.editions.student_edition import (
    ALT,
    cleared,
    student_edition,
)
from knightlib.course.editions.translating import draw_opening_tour

FOLDER = Path(__file__).parent


def code_digest(notebook: NotebookNode) -> str:
    """Saved with the outputs, so that a test can tell when the code has changed since."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return sha256(code.encode()).hexdigest()[:16]


def solved_edition(source: NotebookNode, lesson: str) -> NotebookNode:
    notebook = cleared(source, lesson, "solved")
    metadata = deepcopy(notebook.metadata)
    draw_opening_tour(notebook)
    with TemporaryDirectory() as folder:  # a lesson may save files
        where = {"metadata": {"path": folder}}
        NotebookClient(
            notebook, record_timing=False, coalesce_streams=True, resources=where
        ).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _tidy(output)]
            _describe_figures(cell)
    notebook.metadata = metadata  # without the widgets' state
    notebook.metadata.knightlib.ran = code_digest(notebook)
    return notebook


def _tidy(output: NotebookNode) -> bool:
    """Trim an output to what a code host can show. Returns whether anything is left."""
    if output.output_type == "stream":
        output.text = re.sub(r"(?m)^.*\r", "", output.text)  # progress bars
        return bool(output.text)
    if {
        "image/png",
        "text/html",
    } <= output.data.keys():  # stored once, and not again inside the HTML
        alt = re.search(r'alt="([^"]*)" width="(\d+)"', output.data.pop("text/html"))
        output.metadata = {"image/png": {"alt": alt[1], "width": int(alt[2])}}
    return "application/vnd.jupyter.widget-view+json" not in output.data


def _describe_figures(cell: NotebookNode) -> None:
    """The package's pictures describe themselves. Those drawn with plt get the cell's own words."""
    pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
    bare = [output for output in pictures if "alt" not in output.metadata.get("image/png", {})]
    texts = cell.metadata.get(ALT, [])
    if len(texts) != len(bare):
        sys.exit(f'Cell {cell.id} needs "{ALT}" in its metadata: a list of {len(bare)} alt texts.')
    for output, text in zip(bare, texts, strict=True):
        output.metadata = {"image/png": {"alt": text}}


def main(prefixes: tuple[str, ...]) -> None:
    for path in sorted(FOLDER.glob("*.ipynb")):
        if path.name.startswith(prefixes) and not path.name[0].isdigit():
            write_notebook(student_edition(read_notebook(path), path.stem), path, replace=True)
    for path in sorted(FOLDER.glob("solutions/*.ipynb")):
        if path.name.startswith(prefixes):
            write_notebook(solved_edition(read_notebook(path), path.stem), path, replace=True)
            print("built", path.stem, *hand_out(path, FOLDER / path.name, replace=True))


if __name__ == "__main__":
    main(tuple(sys.argv[1:]) or ("",))
